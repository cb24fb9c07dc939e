package orders

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Slot is a kind of value in a form, written there in capitals.
type Slot string

// The slots.
const (
	Keyword    Slot = ""         // a fixed word, or one of several: `mobile|active`
	Unit       Slot = "UNIT"     // a designation, a map label or a hex
	Hex        Slot = "HEX"      // four digits
	Count      Slot = "N"        // a number from 0; in a Wordy vocabulary also zero, one, two or three
	Range      Slot = "N-N"      // two such numbers with a hyphen between
	Signed     Slot = "VALUE"    // a number that may have a sign
	Comparison Slot = "CMP"      // <, <=, =, >= or >
	Marker     Slot = "MARKER"   // a support marker, by its name or its value, given in lower case
	Name       Slot = "NAME"     // any one word, given in lower case
	Seat       Slot = "SEAT"     // likewise
	Code       Slot = "CODE"     // likewise
	Date       Slot = "DATE"     // likewise: one word of a date, however it is written
	Zone       Slot = "ZONE"     // likewise: one word of a time zone
	Case       Slot = "CASE"     // likewise: a rulebook's case number
	Scenario   Slot = "SCENARIO" // game/name, given in lower case
	Address    Slot = "ADDRESS"  // a mail address, given in lower case
	Text       Slot = "TEXT"     // anything between double quotes
)

var slotNames = map[Slot]string{
	Unit: "a unit", Hex: "a four-digit hex", Count: "a number", Signed: "a number", Range: "a range such as 2-4",
	Comparison: "one of < <= = >= >", Marker: "a marker", Name: "a name", Seat: "a seat", Code: "a code",
	Date: "a date", Zone: "a time zone", Case: "a case number",
	Scenario: "a scenario, as game/name", Address: "a mail address", Text: "text in double quotes",
}

var (
	spacedBrackets = strings.NewReplacer("[", " [ ", "]", " ] ", `"`, "")
	rangeShape     = regexp.MustCompile(`^\d{1,3}-\d{1,3}$`)
	markerShape    = regexp.MustCompile(`^([a-z]+|\+)\d{1,2}$`)
	// smallNumbers may be written out where a wordy form wants a count.
	smallNumbers = []string{"zero", "one", "two", "three"}
)

// element is one word or one bracketed group of a form.
type element struct {
	slot     Slot
	keywords []string
	repeats  bool
	optional []element // the group's contents, if it is one
	clause   string
}

// form is a compiled pattern such as `attack HEX... [with UNIT...]`.
type form struct {
	text     string
	role     Role
	wordy    bool
	family   string
	sequence []element
	// floating holds the bracketed groups that start with a keyword. They may
	// come in any order, anywhere after the first element that precedes them.
	floating [][]element
	keywords []string
	slots    []Slot
}

// compile reads a form, less the first skip words. A malformed form is a
// mistake in a declaration, so it panics.
func compile(text string, skip int) *form {
	f := &form{text: text}
	words := strings.Fields(spacedBrackets.Replace(text))[skip:]
	clause := ""
	for len(words) > 0 {
		var e element
		e, words = f.element(words)
		switch {
		case e.optional != nil && e.optional[0].keywords != nil && len(e.optional) > 1:
			f.floating = append(f.floating, inClause(e.optional, e.optional[0].keywords[0]))
			continue
		case e.keywords != nil:
			clause = e.keywords[0]
		}
		f.sequence = append(f.sequence, inClause([]element{e}, clause)...)
	}
	return f
}

func (f *form) element(words []string) (element, []string) {
	first, words := words[0], words[1:]
	var e element
	first, e.repeats = strings.CutSuffix(first, "...")
	switch _, isSlot := slotNames[Slot(first)]; {
	case first == "[":
		for words[0] != "]" {
			var inner element
			inner, words = f.element(words)
			e.optional = append(e.optional, inner)
		}
		words = words[1:]
	case isSlot:
		e.slot = Slot(first)
		f.slots = append(f.slots, e.slot)
	case first != strings.ToLower(first):
		panic(fmt.Sprintf("orders: unknown slot %s in the form %q", first, f.text))
	default:
		e.keywords = strings.Split(first, "|")
		f.keywords = append(f.keywords, e.keywords...)
	}
	return e, words
}

func inClause(elements []element, clause string) []element {
	for i := range elements {
		elements[i].clause = clause
		inClause(elements[i].optional, clause)
	}
	return elements
}

// value returns what a token gives an element, if it fits.
func (f *form) value(e element, t token) (string, bool) {
	if t.quoted || e.slot == Text {
		return t.text, t.quoted && e.slot == Text
	}
	switch e.slot {
	case Keyword:
		return t.lower, slices.Contains(e.keywords, t.lower)
	case Hex:
		return t.text, t.isHex()
	case Count, Signed:
		if n := slices.Index(smallNumbers, t.lower); n >= 0 && e.slot == Count && f.wordy {
			return strconv.Itoa(n), true
		}
		n, err := strconv.Atoi(t.text)
		return t.text, err == nil && len(t.text) < len("0101") && (n >= 0 || e.slot == Signed)
	case Range:
		return t.text, rangeShape.MatchString(t.text)
	case Comparison:
		return t.text, t.isComparison()
	case Scenario:
		return t.lower, strings.Contains(t.text, "/")
	case Address:
		return t.lower, strings.Contains(t.text, "@")
	case Marker:
		return t.lower, t.isMarker()
	case Unit:
		return t.text, !slices.Contains(f.keywords, t.lower) && !t.isFiller() && !strings.ContainsAny(t.text, `"<>=`)
	default:
		return t.lower, !strings.ContainsAny(t.text, `"<>=`)
	}
}

func (e element) describe() []string {
	if e.slot != Keyword {
		return []string{slotNames[e.slot]}
	}
	var quoted []string
	for _, k := range e.keywords {
		quoted = append(quoted, "`"+k+"`")
	}
	return quoted
}
