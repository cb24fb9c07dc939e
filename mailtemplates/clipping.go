package mailtemplates

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/mailtemplates/hexmap"
)

// mostHTML bounds a mail's HTML, in bytes as it is sent. Gmail hides all beyond 102 KB
// behind a link, and the roster and the examples would be the first to go.
const mostHTML = 100_000

// sentSize is no less than the size of a text in quoted-printable.
func sentSize(text string) int {
	size := len(text) + 2*strings.Count(text, " \n") + 2*strings.Count(text, "From ")
	for _, c := range []byte(text) {
		if c == '\n' {
			size++
		} else if c == '=' || c < ' ' || c > '~' {
			size += 2
		}
	}
	const line, softBreak = 73, len("=\r\n")
	return size + (size/line+1)*softBreak
}

// unclipped gives the HTML of a page, which it shortens if it must: a map in characters
// loses its colours, and then the longest sections lose their ends.
func (r *Renderer) unclipped(p *page) (string, error) {
	var shortened []string
	notices := p.Notices
	for {
		var out strings.Builder
		if err := r.html.ExecuteTemplate(&out, "report.html", p); err != nil {
			return "", err
		}
		html := visible(out.String())
		excess := sentSize(html) - mostHTML
		if excess <= 0 {
			return html, nil
		}
		if p.Map != nil && !p.Pictured() && !p.Map.plain {
			p.Map.plain = true
			continue
		}
		answers := listSection("the notices", &notices, func(n paragraph) int { return lineSize(n.Text) })
		longest := slices.MaxFunc(append(p.sections(), answers), func(a, b section) int { return cmp.Compare(a.size, b.size) })
		if longest.size == 0 {
			return html, nil // the rest is a host's template
		}
		// Taking half at most lets two long sections share the loss.
		const room = 1000 // for the notice, and for the error of the estimate
		longest.drop(min(excess+room, longest.size/2+1))
		if !slices.Contains(shortened, longest.name) {
			shortened = append(shortened, longest.name)
		}
		pointer := "This report is too long for some mail programs, so part of " + orders.List(shortened, "and") + " is left out here. " +
			"The plain-text part of this mail has all of it. If you cannot see that part, send `format text` and ask again."
		p.Notices = slices.Concat([]paragraph{{Text: pointer}}, notices)
	}
}

// section is a part of a page that can be shortened. Its size is an estimate.
type section struct {
	name string
	size int
	// drop takes out at least so many bytes.
	drop func(size int)
}

// markup is about what a line or a row takes besides its words.
const markup = 70

func lineSize(line string) int { return len(line) + markup }

func total[T any](items []T, size func(T) int) (sum int) {
	for _, item := range items {
		sum += size(item)
	}
	return sum
}

// dropLast also returns what is still to be dropped.
func dropLast[T any](items []T, size func(T) int, excess int) ([]T, int) {
	for ; len(items) > 0 && excess > 0; items = items[:len(items)-1] {
		excess -= size(items[len(items)-1])
	}
	return items, excess
}

func listSection[T any](name string, items *[]T, size func(T) int) section {
	return section{name, total(*items, size), func(excess int) { *items, _ = dropLast(*items, size, excess) }}
}

func (p *page) sections() []section {
	all := []section{
		eventSection("the history", &p.Past, false), eventSection("what happened", &p.History, true),
		eventSection("what your letter would do", &p.Preview, false), p.rosterSection(),
		listSection("the press", &p.Press, func(m message) int { return markup + total(m.Lines, lineSize) }),
		listSection("the list of wrong lines", &p.Problems, func(w orders.Problem) int { return lineSize(w.Text) + lineSize(w.Reason) }),
		listSection("your plots", &p.Plots, func(own plot) int { return markup + total(own.Lines, lineSize) }),
		listSection("your orders", &p.Echo, lineSize), listSection("the lines not read", &p.Prose, lineSize),
		listSection("your standing orders", &p.Standing, lineSize), listSection("your waiting orders", &p.Waiting, lineSize),
		listSection("the keys and seals", &p.Dice, lineSize),
	}
	if p.Map != nil && !p.Pictured() {
		all = append(all, listSection("the map", &p.Map.Strips, func(s hexmap.Strip) int { return lineSize(s.Text) + len(s.Crowded)*markup }))
	}
	return all
}

// eventSection keeps the latest events of the news, and the earliest of any other list.
func eventSection(name string, turns *[]turn, news bool) section {
	entrySize := func(e entry) int { return lineSize(e.Text) }
	reverse := func() {
		slices.Reverse(*turns)
		for _, t := range *turns {
			slices.Reverse(t.Entries)
		}
	}
	return section{name, total(*turns, func(t turn) int { return total(t.Entries, entrySize) }), func(excess int) {
		if news {
			reverse()
			defer reverse()
		}
		for len(*turns) > 0 && excess > 0 {
			last := &(*turns)[len(*turns)-1]
			if last.Entries, excess = dropLast(last.Entries, entrySize, excess); len(last.Entries) == 0 {
				*turns = (*turns)[:len(*turns)-1]
			}
		}
		if n := len(*turns); n > 0 {
			(*turns)[n-1].Cut, (*turns)[n-1].CutAbove = !news, news
		}
	}}
}

// rosterSection keeps the reader's own units longest.
func (p *page) rosterSection() section {
	unitSize := func(u unit) int { return lineSize(u.Label + u.Name + u.Values + u.Hex + u.Notes) }
	groupSize := func(g group) int { return total(g.Units, unitSize) }
	return section{"the list of units", total(p.Roster, func(f force) int { return total(f.Groups, groupSize) }), func(excess int) {
		for i := range slices.Backward(p.Roster) {
			for f := &p.Roster[i]; len(f.Groups) > 0 && excess > 0; {
				last := &f.Groups[len(f.Groups)-1]
				if last.Units, excess = dropLast(last.Units, unitSize, excess); len(last.Units) == 0 {
					f.Groups = f.Groups[:len(f.Groups)-1]
				}
				f.Cut = true
			}
		}
	}}
}
