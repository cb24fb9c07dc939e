package calendar

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	wordShape = regexp.MustCompile(`\d{4}[-/.]\d\d?[-/.]\d\d?\b|\d\d?-\d\d?-\d{2,4}\b|\d\d?[/.]\d\d?(?:[/.]\d{4}|[/.]\d\d)?\b|` +
		`\d+(?:st|nd|rd|th)\b|\d+:\d+|\d+|\pL+|[^\s,.;!()]`)

	// respellings bring other ways of writing to those that are read.
	respellings = []struct {
		shape *regexp.Regexp
		as    string
	}{
		{regexp.MustCompile(`\b(\d\d?)-([a-z]{3,9})-(?:20)?(\d\d)( |$)`), "$1 $2 20$3 "},
		{regexp.MustCompile(`(^|\b(?:from|to|until|till|on) |- )(\d\d?)-(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`), "$1$2 $3"},
		{regexp.MustCompile(`(\d{4}-\d\d-\d\d) ?/ ?(\d{4}-)`), "$1 to $2"},
		{regexp.MustCompile(`(\w) ?\.{2,3} ?(\w)`), "$1 to $2"},
		{regexp.MustCompile(`\b(?:up to|up until|until+)\b`), "until"},
		{regexp.MustCompile(`\btonight\b`), "today"},
		{regexp.MustCompile(`\bweds\b`), "wed"},
		// A day counts whole, so its hour changes nothing.
		{regexp.MustCompile(`(?:\bat )?\b(?:\d\d?(?::\d\d)? ?[ap]m|\d\d?:\d\d|noon|midday|morning|afternoon|evening|night)\b`), " "},
	}

	fillers = strings.Fields("the of on inclusive between please")
)

// periodWords cuts the text of a period into the words that matter.
func periodWords(text string) []string {
	text = strings.Join(strings.Fields(strings.ToLower(text)), " ")
	for _, r := range respellings {
		text = r.shape.ReplaceAllString(text, r.as)
	}
	words := wordShape.FindAllString(text, -1)
	if i := slices.Index(words, "and"); i >= 0 && words[0] == "between" {
		words[i] = "to"
	}
	return inOneOrder(slices.DeleteFunc(words, func(word string) bool { return slices.Contains(fillers, word) }))
}

// inOneOrder spells out the months of dates in figures, if one of them shows whether
// their author puts the day first, as 17/1 does for 10/1.
func inOneOrder(words []string) (spelt []string) {
	var dayFirst, monthFirst bool
	for _, word := range words {
		if a, b, _, ok := shortFigures(word); ok {
			dayFirst, monthFirst = dayFirst || a > len(months), monthFirst || b > len(months)
		}
	}
	for _, word := range words {
		day, month, year, ok := shortFigures(word)
		if !ok || dayFirst == monthFirst || max(day, month) > len(months) {
			spelt = append(spelt, word)
			continue
		}
		if monthFirst {
			day, month = month, day
		}
		if len(year) == 2 {
			year = "20" + year
		}
		spelt = append(append(spelt, strconv.Itoa(day), months[month-1]), strings.Fields(year)...)
	}
	return spelt
}

// shortFigures parts a date in figures that does not begin with its year.
func shortFigures(word string) (a, b int, year string, ok bool) {
	part := figuresShape.FindStringSubmatch(word)
	if part == nil || len(part[1]) > 2 {
		return 0, 0, "", false
	}
	a, _ = strconv.Atoi(part[1])
	b, _ = strconv.Atoi(part[2])
	return a, b, part[3], a > 0 && b > 0
}
