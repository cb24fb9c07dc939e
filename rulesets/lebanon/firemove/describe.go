package firemove

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
)

func (r *rules) Clock(v engine.View) string {
	b := Seen(v)
	if b.Phase == Deployment {
		return "set-up"
	}
	return fmt.Sprintf("turn %d of %d", b.Turn, max(b.Turn, r.exclusive.LastTurn(b)))
}

func (r *rules) Describe(v engine.View) engine.Sheet {
	b, seat, over := Seen(v), v.Seat(), v.Over() != nil
	sheet := engine.Sheet{
		Map: r.Map, Key: r.Ground.Key(), Sides: r.sides(), Areas: r.areas(), StandIns: r.standIns,
	}
	sheet.Key["lake"] = "no unit moves or attacks across it"
	if b.Phase == Deployment {
		b.showPosts(seat, &sheet)
	}
	sheet.Ask(b.address(v))
	for _, u := range b.Where(func(*Unit) bool { return true }) {
		sheet.Counters = append(sheet.Counters, b.counter(u, over))
	}
	r.exclusive.Brief(b, seat, &sheet)
	if r.terms != nil {
		b.standing().Brief(&sheet)
	}
	if over {
		sheet.Request, sheet.Examples = nil, nil
		return sheet
	}
	sheet.Score = slices.Concat(sheet.Score, b.timetable(), b.describeHands(seat))
	sheet.Examples = r.worthShowing(v, append(sheet.Examples, b.standingExamples(seat)...))
	return sheet
}

func (r *rules) sides() (sides []engine.Side) {
	for _, seat := range r.Scenario().Seats {
		letter := strings.ToUpper(string(seat[:1]))
		if nations := r.NationsOf(seat); len(nations) == 1 {
			letter = nations[0].Letter
		}
		sides = append(sides, engine.Side{Seat: seat, Name: r.seatName(seat), Letter: letter})
	}
	return sides
}

func (b *Board) counter(u *Unit, over bool) engine.Counter {
	c := engine.Counter{Seat: u.Seat(), Name: u.Name, Label: u.Label, Type: u.Type, Values: u.face().String(), Hex: u.Hex, Eliminated: u.Is(Eliminated)}
	if len(b.rules.NationsOf(u.Seat())) > 1 {
		c.Type += " (" + u.Nation.Name + ")"
	}
	if c.Eliminated {
		c.Values = u.Faces[0].String()
		return c
	}
	if u.LeftAt != hex.None {
		c.Notes = []string{"left the map at " + u.LeftAt.String()}
		return c
	}
	active, unplaced := !over && b.stillToAct(u.Seat()), u.Hex == hex.None && b.PostOf(u).Area != nil
	c.NoteIf(u.Mobile, "mobile")
	c.NoteIf(u.Commando && u.Type != "commando", "commando")
	c.NoteIf(u.NoZone, "no zone")
	c.NoteIf(u.Is(Reduced), "reduced")
	c.NoteIf(u.Steps() > 1 && !unplaced, "back %s", u.Faces[len(u.Faces)-1])
	c.NoteIf(unplaced, "to be set up")
	c.NoteIf(u.Due != 0, "arrives turn %d", u.Due)
	c.NoteIf(active && u.Is(HasMoved), "moved")
	c.NoteIf(active && u.Is(HasAttacked) && !u.Is(Advanced), "has attacked")
	c.NoteIf(active && u.Is(Advanced), "advanced")
	c.NoteIf(active && u.Is(Displaced), "displaced")
	c.NoteIf(!over && u.Is(WasAttacked), "was attacked")
	return c
}

// areas returns the ground that the system rules set apart.
func (r *rules) areas() []engine.Area {
	fortified := engine.Area{Mark: 'F', Meaning: "fortified: a unit defends at double strength, and attacking markers are halved [8.2.3]"}
	out := engine.Area{Mark: 'x', Label: "-out-", Meaning: "out of play in this scenario"}
	for i := range r.Map.Size() {
		switch h := r.Map.Hex(i); {
		case r.Ground[r.Map.Kind(h)].Prohibited:
		case !r.Open(h):
			out.Hexes = append(out.Hexes, h)
		case r.exclusive.Fortified(h):
			fortified.Hexes = append(fortified.Hexes, h)
		}
	}
	return lists.Where([]engine.Area{fortified, out}, func(a engine.Area) bool { return a.Hexes != nil })
}

// describeHands says what a seat knows of each nation's markers, its own first.
func (b *Board) describeHands(seat engine.Seat) (lines []string) {
	own := b.rules.NationsOf(seat)
	for _, n := range slices.Concat(own, lists.Where(b.rules.Nations, func(n *Nation) bool { return n.Seat != seat })) {
		if len(n.Pool) == 0 {
			continue
		}
		line := n.Name + " " + b.describeHand(seat, n) + "."
		for _, gone := range []struct {
			how string
			ids []MarkerID
		}{{"Spent in this turn", b.Spent}, {"Lost for good", b.Lost}} {
			if ids := lists.Where(gone.ids, func(id MarkerID) bool { return b.rules.Markers[id].Nation == n }); ids != nil {
				slices.Sort(ids)
				line += fmt.Sprintf(" %s: %s.", gone.how, b.NameMarkers(ids))
			}
		}
		lines = append(lines, line+b.describeAllotment(n))
	}
	return lines
}

func (b *Board) describeHand(seat engine.Seat, n *Nation) string {
	hand, unseen := b.Hands[n.ID], b.Unseen(n)
	placed := 0
	if !b.Combat.Shown {
		placed = len(lists.Where(b.Combat.Chits, func(c Chit) bool { return c.Nation == n.ID }))
	}
	switch draws := min(n.Allotment(b.Turn), len(unseen)); {
	case b.Phase == Deployment && draws == len(unseen):
		return "will start with all its markers: " + b.NameMarkers(unseen)
	case b.Phase == Deployment:
		return fmt.Sprintf("will start with %s, from among %s", orders.Counted(draws, "marker"), b.NameMarkers(unseen))
	case placed > 0 && !b.rules.sees(seat, n):
		return fmt.Sprintf("has placed %s face down and holds %d more, from among %s", orders.Counted(placed, "marker"), len(hand), b.NameMarkers(unseen))
	case len(hand) == 0:
		return "holds no marker"
	case b.rules.sees(seat, n):
		return "holds " + b.NameMarkers(hand)
	case len(hand) == len(unseen):
		return fmt.Sprintf("holds %s, all that its pool has left: %s", orders.Counted(len(hand), "marker"), b.NameMarkers(unseen))
	}
	return fmt.Sprintf("holds %s, from among %s", orders.Counted(len(hand), "marker"), b.NameMarkers(unseen))
}

// describeAllotment gives notice of the next change in how many markers a nation draws [7.1].
func (b *Board) describeAllotment(n *Nation) string {
	for turn, last := b.Turn+1, b.rules.exclusive.LastTurn(b); turn <= last; turn++ {
		if n.Allotment(turn) != n.Allotment(b.Turn) {
			return fmt.Sprintf(" From turn %d it draws %d.", turn, n.Allotment(turn))
		}
	}
	return ""
}
