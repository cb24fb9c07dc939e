package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var wireVerb = orders.Verb{
	Forms: []string{"wire UNIT... on|off|mend|cut"},
	Help: "Gives an engineer squad under Bound work on telephone lines. With `on` it strings wire wherever it goes, on foot or mounted, until `off` or its 20 hexes are used. " +
		"To `mend` your wire in its hex takes two movement phases, and to `cut` any buried line of the enemy's there takes one.",
	Examples: []string{"wire E1 on", "wire E1 mend"},
	Everyday: true,
}

// The hexes of wire that a squad has [26.64], and the movement phases that it takes to mend one [26.65].
const (
	wireHexes     = 20
	mendingPhases = 2
)

// The work of a Lineman. The values are stored, and each is the keyword of its order.
const (
	stringing = "on"
	mending   = "mend"
	cutting   = "cut"
)

// Lineman is an engineer squad that is at work on a line. One that mends has spent some Phases in a Hex.
type Lineman struct {
	Unit   kit.UnitID `json:"unit"`
	Work   string     `json:"work"`
	Hex    hex.Hex    `json:"hex,omitzero"`
	Phases int        `json:"phases,omitzero"`
}

func (b *Board) linemanOf(u *Unit) Lineman {
	if i := slices.IndexFunc(b.Nets.Linemen, func(l Lineman) bool { return l.Unit == u.ID }); i >= 0 {
		return b.Nets.Linemen[i]
	}
	return Lineman{Unit: u.ID}
}

// setLineman gives a squad its work, or with none has it stop.
func (b *Board) setLineman(l Lineman) {
	if b.Nets.Linemen = lists.Except(b.Nets.Linemen, func(old Lineman) bool { return old.Unit == l.Unit }); l.Work != "" {
		b.Nets.Linemen = lists.With(b.Nets.Linemen, l)
	}
}

func (b *Board) wireLeft(u *Unit) int {
	left := wireHexes
	for _, w := range b.Nets.Wires {
		if w.Unit == u.ID {
			left -= len(w.Hexes)
		}
	}
	return left
}

// busyWithSignals reports whether a unit under Bound is excused from moving by work on a line [5.16].
func (b *Board) busyWithSignals(u *Unit) bool {
	l := b.linemanOf(u)
	return (l.Work == mending || l.Work == cutting) && l.Hex == u.Hex && u.Job.Task == "" && !u.Moved && b.unfitToWork(u) == nil
}

func (r *reading) readWire() error {
	if !r.netted() {
		return r.needs(kit.OptionJamming, "26.6", "field telephones")
	}
	if err := r.needsThreat(r.side, "26.6", "field telephones"); err != nil && !r.order.Has(cutting) {
		return err
	}
	return r.each(r.mayTendWire, func(u *Unit) deed {
		if r.order.Has("off") {
			return tendWire{Unit: u.ID}
		}
		return tendWire{Unit: u.ID, Work: r.order.Keyword()}
	})
}

func (r *reading) mayTendWire(u *Unit) error {
	switch work := r.order.Keyword(); {
	case !u.Engineer:
		return engine.Refuse("26.64", "%s is no engineer squad", u).Try("Name one.")
	case work == "off":
		return nil
	case work == stringing && r.wireLeft(u) == 0:
		return engine.Refuse("26.64", "%s has strung all its %d hexes of wire", u, wireHexes).Try("Use another squad.")
	case work == stringing && r.command(u) != Bound:
		return mishap{engine.Refuse("26.64", "%s is under %s, and strings wire only under Bound", u, r.command(u)).Try("For your next movement phase, plot `command %s bound`.", u)}
	case work == stringing:
		return nil
	case r.unfitToWork(u) != nil:
		return r.unfitToWork(u)
	case u.Moved || u.Spent > 0 || u.Job.Task != "":
		return mishap{engine.Refuse("26.63", "%s has moved or has other work, and a line takes its whole movement phase", u).Try("Order it in your next, or after `work %s off`.", u)}
	case work == mending && !r.isCut(r.side, u.Hex, false):
		return engine.Refuse("26.65", "You have no broken wire in %s", u.Hex).Try("Move %s to a hex that your map marks `cut`. A buried line cannot be mended.", u)
	}
	return nil
}

// tendWire sets a squad to work on a line, or with no work has it stop.
type tendWire struct {
	Unit kit.UnitID `json:"unit"`
	Work string     `json:"work,omitzero"`
}

func (tendWire) StepName() string { return "tend-wire" }

func (s tendWire) assume(b *Board) {
	u := b.unit(s.Unit)
	if l := b.linemanOf(u); l.Work != s.Work || l.Hex != u.Hex {
		b.setLineman(Lineman{Unit: s.Unit, Work: s.Work, Hex: u.Hex})
	}
}

func (s tendWire) Do(p *engine.Play) {
	f := fieldOf(p)
	u := f.unit(s.Unit)
	s.assume(f.Board)
	f.confide(u.side(), "%s is %s.", u, cmp.Or(f.lineWords(u), "no longer at work on a line"))
}

func (b *Board) lineWords(u *Unit) string {
	switch l := b.linemanOf(u); l.Work {
	case stringing:
		return "stringing wire, with " + orders.Counted(b.wireLeft(u), "hex") + " left"
	case mending:
		return "mending wire, with " + orders.Counted(mendingPhases-l.Phases, "phase") + " to go"
	case cutting:
		return "digging for a buried line"
	}
	return ""
}

// payOutWire has a squad that is stringing wire carry it from one hex into the next. It crosses water only by a bridge [26.64].
func (f *field) payOutWire(u *Unit, from, to hex.Hex) {
	if f.linemanOf(u).Work != stringing || f.command(u) != Bound || u.Suppressed || u.side() != f.acting() || f.engaged(u) {
		return
	}
	joined := from != hex.None && f.carriesWire(from, to)
	if joined {
		if _, begun := f.wireEndingAt(u, from); !begun && f.wireLeft(u) > 1 {
			f.Nets.Wires = lists.With(f.Nets.Wires, Wire{u.ID, []hex.Hex{from}})
			f.splice(u.side(), from)
		}
	}
	if i, begun := f.wireEndingAt(u, from); joined && begun {
		f.Nets.Wires = slices.Clone(f.Nets.Wires)
		f.Nets.Wires[i].Hexes = lists.With(f.Nets.Wires[i].Hexes, to)
	} else if f.dryForWire(to) {
		f.Nets.Wires = lists.With(f.Nets.Wires, Wire{u.ID, []hex.Hex{to}})
	}
	f.splice(u.side(), to)
	if f.wireLeft(u) == 0 {
		f.setLineman(Lineman{Unit: u.ID})
		f.confide(u.side(), "%s has strung the last of its wire, in %s [26.64].", u, to)
	}
}

func (b *Board) wireEndingAt(u *Unit, h hex.Hex) (int, bool) {
	i := slices.IndexFunc(b.Nets.Wires, func(w Wire) bool { return w.Unit == u.ID && w.Hexes[len(w.Hexes)-1] == h })
	return i, i >= 0
}

// dryForWire reports whether a hex is land, or water that a bridge crosses.
func (b *Board) dryForWire(h hex.Hex) bool {
	return !b.IsWater(h) || slices.ContainsFunc(b.Map.Neighbors(h), func(bank hex.Hex) bool {
		_, bridged := b.canalBridge(bank, h)
		return bridged
	})
}

func (b *Board) carriesWire(from, to hex.Hex) bool {
	side, touches := from.Toward(to)
	if !touches || !b.dryForWire(from) || !b.dryForWire(to) {
		return false
	}
	_, bridged := b.bridgeOver(from, to)
	return bridged || !b.Map.Has(from, side, terrain.River|terrain.Lake)
}

func (b *Board) splice(side *kit.Side, h hex.Hex) {
	b.Nets.Cuts = lists.Except(b.Nets.Cuts, func(c Cut) bool { return c == Cut{Side: side.Index, Hex: h} })
}

// workOnLines counts a movement phase for each of a side's squads that is mending or cutting [26.63] [26.65].
func (f *field) workOnLines(side *kit.Side) {
	for _, l := range f.Nets.Linemen {
		u := f.unit(l.Unit)
		if u.side() != side || l.Work == stringing {
			continue
		}
		busy := f.busyWithSignals(u)
		u.Stirred = u.Stirred || busy // [7.18]
		switch l.Phases++; {
		case !busy:
			f.confide(side, "%s has given up its work on the line in %s.", u, l.Hex)
		case l.Work == mending && l.Phases < mendingPhases:
			f.setLineman(l)
			continue
		case l.Work == mending:
			f.splice(side, u.Hex)
			f.confide(side, "%s has mended the wire in %s [26.65].", u, u.Hex)
		case f.rehearsing():
		case f.sever(side.Enemy, u.Hex, true, "26.63"):
			f.confide(side, "%s has cut a buried line in %s [26.63].", u, u.Hex)
		default:
			f.confide(side, "%s finds no buried line in %s.", u, u.Hex)
		}
		f.setLineman(Lineman{Unit: l.Unit})
	}
}
