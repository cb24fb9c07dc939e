package modernbattles

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

func (b *Board) requestDeployment(d deployment) Request {
	r := Request{Wanted: "deploy"}
	units := b.deployable(d.Side)
	var places []string
	for _, group := range b.byEntries(units) {
		places = append(places, roster.Many(group)+" "+b.describeEntries(group[0]))
	}
	r.Say("Before the first turn you may place %s. The map shows a proposal: change it with `deploy`, and end with `done`.",
		strings.Join(places, "; "))
	if u := units[0]; u.Area == nil && b.quietEntry(u) != hex.None {
		r.Show("deploy %s %s", u, b.quietEntry(u))
	} else if free := b.freeEntry(u, u.Hex); free != hex.None {
		r.Show("deploy %s %s", u, free)
	}
	if err := b.rules.exclusive.VetSetUp(b, d.Side); err != nil {
		r.Say("As it stands the set-up is not allowed. %s", err)
	} else {
		r.Show("done")
	}
	return r
}

func (b *Board) requestArrivals(r *Request) {
	due := b.Where(b.due)
	var arrivals []string
	for _, group := range b.byEntries(due) {
		if len(b.rules.exclusive.Entries(b, group[0])) == 0 {
			r.Say("With no hex in which to arrive: %s.", roster.Many(group))
		} else {
			arrivals = append(arrivals, fmt.Sprintf("Arriving %s: %s.", b.describeEntries(group[0]), roster.Many(group)))
		}
	}
	if arrivals == nil {
		return
	}
	edges, how := b.rules.folio.Edges, "Bring them on with `move`, or they are placed for you where there is room outside enemy zones."
	if edges.WithholdCase != "" {
		how = fmt.Sprintf("Bring them on with `move`, naming the entry hex first or leaving it to me. Those that you do not move wait for a later turn [%s].", edges.WithholdCase)
	}
	if edges.ColumnCase != "" {
		how += fmt.Sprintf(" Each pays for its entry hex, and for one hex more for each unit that has entered there before it [%s].", edges.ColumnCase)
	}
	r.Say("%s %s", strings.Join(arrivals, " "), how)
	if edges.WithholdCase != "" {
		b.showArrival(r, due)
	}
}

// showArrival gives a move that brings a unit on and starts no fight, if there is one.
func (b *Board) showArrival(r *Request, due []*Unit) {
	for _, u := range due {
		if h := b.quietEntry(u); h != hex.None && b.mayLeave(u) == nil && b.entryCost(u, h) <= u.left() {
			r.Show("move %s %s", u, h)
			return
		}
	}
}

// mostListed is how many hexes of entry a report spells out.
const mostListed = 12

// arrivalHexes returns where a side's reinforcements may come on now, for its map.
// A long stretch of the edge is shown by its middle.
func (b *Board) arrivalHexes(side Side) []hex.Hex {
	var hexes []hex.Hex
	for i := range b.Units {
		if u := &b.Units[i]; u.Side == side && b.due(u) {
			entries := b.rules.exclusive.Entries(b, u)
			if len(entries) > mostListed {
				entries = entries[len(entries)/2:][:1]
			}
			hexes = append(hexes, entries...)
		}
	}
	slices.Sort(hexes)
	return slices.Compact(hexes)
}

// describeEntries says where a unit may come on or set up: "in 0101 or 0102".
func (b *Board) describeEntries(u *Unit) string {
	entries := b.rules.exclusive.Entries(b, u)
	if len(entries) <= 1+int(hex.Directions) {
		return "in " + orders.ListHexes(entries, "or")
	}
	scheduled := u.Area != nil && u.Deploys == (b.Phase == Deployment)
	var others []hex.Hex
	if scheduled {
		others = slices.DeleteFunc(slices.Clone(entries), u.Area.Contains)
	}
	switch {
	case scheduled && len(others) == 0:
		return u.Area.Words
	case scheduled && len(others) < len(entries) && len(others) <= mostListed:
		return u.Area.Words + ", or in " + orders.ListHexes(others, "or")
	case len(entries) <= mostListed:
		return "in " + orders.ListHexes(entries, "or")
	}
	return "wherever the rules for reinforcements allow"
}

// byEntries groups the units whose hexes of entry read the same.
func (b *Board) byEntries(units []*Unit) [][]*Unit {
	var groups [][]*Unit
	var words []string
	for _, u := range units {
		where := b.describeEntries(u)
		i := slices.Index(words, where)
		if i < 0 {
			i, groups, words = len(groups), append(groups, nil), append(words, where)
		}
		groups[i] = append(groups[i], u)
	}
	return groups
}

// Timetable says where the reinforcements of this game-turn and the next two will
// enter, and in the first turn all of them. doubt, if set, words what else a unit's
// coming hangs on.
func (b *Board) Timetable(doubt func(*Unit) string) []string {
	return b.TimetableOf(func(u *Unit) string { return b.rules.SideName(u.Side) }, doubt)
}

// TimetableOf is Timetable for a game in which it may not yet be known whose a unit is.
func (b *Board) TimetableOf(whose, doubt func(*Unit) string) (lines []string) {
	const notice = 2
	var headings []string
	sets := map[string][]*Unit{}
	for turn := b.Turn; turn <= b.rules.Setup.Scenario.Turns && (b.Turn == 1 || turn <= b.Turn+notice); turn++ {
		for i := range b.Units {
			u := &b.Units[i]
			if u.Arrives != turn || u.Hex != hex.None || u.Is(Gone) {
				continue
			}
			heading := fmt.Sprintf("%s, due on turn %d", whose(u), turn)
			if doubt != nil {
				heading += doubt(u)
			}
			if u.Area != nil {
				heading += ", " + u.Area.Words
			} else {
				heading += ", in " + u.Start.String()
			}
			if sets[heading] == nil {
				headings = append(headings, heading)
			}
			sets[heading] = append(sets[heading], u)
		}
	}
	for _, heading := range headings {
		lines = append(lines, heading+": "+roster.Many(sets[heading])+".")
	}
	return lines
}
