package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var minesPolicy = orders.Policy{
	Kind: "mines", Facts: []string{"turn", "strength"}, Answers: []string{"cautious|bold"},
	Help: "How infantry crosses a minefield if its `move` does not say. The default is `cautious`, which stops it for up to 4 more phases under Bound. " +
		"If `bold` it is attacked, and goes on. Engineers are bold only if their `move` says so.",
	Examples: []string{"standing mines for 4AI bold"},
}

// laneCost is what a vehicle pays to follow the lane through a breached minefield [19.41].
const laneCost = 4

// Minefield is a minefield counter. In the enemy's copy it has no Kind until it is Known.
type Minefield struct {
	Side     int          `json:"side"`
	Hex      hex.Hex      `json:"hex"`
	Kind     kit.MineKind `json:"kind,omitzero"`
	Known    bool         `json:"known,omitzero"`
	Breached bool         `json:"breached,omitzero"`
}

func (m Minefield) String() string {
	if m.Kind == kit.ArtilleryMines {
		return "artillery-delivered minefield"
	}
	return m.Kind.String() + " minefield"
}

func (m Minefield) knownTo(side *kit.Side) bool { return m.Known || m.Side == side.Index }

// delay is the further phases that it costs cautious infantry [19.27].
func (m Minefield) delay() int { return 1 + int(m.Kind) }

// hasMines reports whether the scenario has any minefield counters.
func (b *Board) hasMines() bool {
	return b.Works.Minefields != nil || slices.ContainsFunc(b.Works.Allotments[:], func(a kit.Allotment) bool { return slices.Max(a.Mines[:]) > 0 })
}

func (b *Board) minesIn(h hex.Hex) (Minefield, bool) {
	for _, m := range b.Mines {
		if m.Hex == h {
			return m, true
		}
	}
	return Minefield{}, false
}

func (b *Board) setMines(m Minefield) {
	b.Mines = slices.Clone(b.Mines)
	b.Mines[slices.IndexFunc(b.Mines, func(old Minefield) bool { return old.Hex == m.Hex })] = m
}

// inLane reports whether a unit would keep to the lane of a minefield [19.4]. A vehicle may scorn it to save time [19.44].
func (u *Unit) inLane(m Minefield) bool {
	return m.Breached && u.filesAlong() && (u.Daring != bold || u.OnFoot())
}

// mined reports whether a hex has a minefield counter that a unit has no safe way through.
func (b *Board) mined(u *Unit, h hex.Hex) bool {
	m, found := b.minesIn(h)
	return found && !u.inLane(m) && !u.Flies()
}

// perilous reports whether mines lie in wait for a unit's step: in the hex, in the ditch, or beside the lane that it must back out of.
func (b *Board) perilous(u *Unit, from, to hex.Hex) bool {
	return b.mined(u, to) || u.OnFoot() && b.ditchTakesToll(from, to) || from == u.Hex && u.Lane != hex.None && to != u.Lane
}

// groping reports whether infantry has yet to find its way out of a minefield, and has no lane to follow [19.27] [19.4].
func (b *Board) groping(u *Unit, inColumn bool) bool {
	if u.Probing == 0 {
		return false
	}
	m, _ := b.minesIn(u.Hex)
	return !m.Breached || !inColumn
}

func refuseGroping(u *Unit) *engine.Refusal {
	return engine.Refuse("19.27", "%s needs %s more to find its way through the minefield", u, orders.Counted(u.Probing, "phase"))
}

// daring is how an order has a unit cross minefields. The values are stored, and none leaves it to standing orders.
type daring string

const (
	bold     daring = "bold"
	cautious daring = "cautious"
)

func daringOf(o orders.Order) daring {
	for _, d := range []daring{bold, cautious} {
		if o.Has(string(d)) {
			return d
		}
	}
	return ""
}

// plows counts the mine plows that a unit has left. Each is on a vehicle.
func (u *Unit) plows() int { return min(u.Strength, u.Plows-u.PlowsLost) }

// willPlow reports whether a unit plows the minefield that it is in, and so is safe from it [19.5].
func (u *Unit) willPlow(m Minefield) bool {
	return u.plows() > 0 && u.filesAlong() && u.Daring != bold && !u.Retreated && !m.Breached
}

// meetMines plays a counter's entry into a hex that may be mined [19.2].
func (f *field) meetMines(u *Unit) {
	m, live := f.uncoverMines(u)
	if !live {
		return
	}
	switch dares := u.Daring == bold || u.Daring == "" && u.OnFoot() && !u.Engineer && f.orders(u.side()).says("mines", u, "bold"); {
	case u.OnFoot() && !dares:
		u.Probing = m.delay()
		f.halt([]*Unit{u}, "picks its way into the minefield in %s, and needs %s more under Bound [19.27].", u.Hex, orders.Counted(u.Probing, "phase"))
	case u.willPlow(m):
		f.halt([]*Unit{u}, "stops in %s to plow a lane [19.5].", u.Hex)
	default:
		f.mineAttack(u, m)
	}
}

// uncoverMines turns up any minefield in a counter's hex, and returns it if it is a danger to that.
func (f *field) uncoverMines(u *Unit) (m Minefield, live bool) {
	m, found := f.minesIn(u.Hex)
	switch {
	case !found || u.inLane(m) || u.Flies():
		return m, false
	case u.isDummy():
		f.announce(engine.Noted, u.side(), []hex.Hex{u.Hex}, "A dummy enters the minefield in %s, and is removed [19.2].", u.Hex)
		f.remove(u)
		return m, false
	case !m.knownTo(u.side()) && f.rehearsing():
		f.confide(u.side(), "%s would turn up the minefield in %s [19.2].", u, u.Hex)
		return m, false
	case m.Kind == kit.DummyMines:
		f.announce(engine.Noted, u.side(), []hex.Hex{u.Hex}, "The minefield in %s is a dummy, and is removed [19.21].", u.Hex)
		f.Mines = lists.Except(f.Mines, func(other Minefield) bool { return other.Hex == m.Hex })
		return m, false
	case !m.Known:
		m.Known = true
		f.setMines(m)
		f.announce(engine.Noted, u.side(), []hex.Hex{u.Hex}, "There is a real %s in %s.", m, u.Hex)
	}
	return m, true
}

// leaveMines attacks a unit that quits a minefield unsafely: infantry that has tired of caution [19.28],
// or a vehicle with no plow left that does not back out [19.51]. It reports whether the unit survives.
func (f *field) leaveMines(u *Unit, to hex.Hex) bool {
	strength, lost := u.Strength, u.Lost
	if m, found := f.minesIn(u.Hex); found && (f.groping(u, u.Column) || u.Lane != hex.None && to != u.Lane) {
		u.Probing, u.Lane = 0, hex.None
		f.mineAttack(u, m)
	}
	return u.Lost-lost < strength // a headquarters is replaced at once
}

// mineAttack has no loss die [19.31]. The dice for a face-down unit are its owner's secret, as those
// of shells are, since the result would tell what it is.
func (f *field) mineAttack(u *Unit, m Minefield) {
	if f.rehearsing() {
		f.confide(u.side(), "%s would be attacked by %s mines in %s [19.3].", u, m.Kind, u.Hex)
		return
	}
	side, open := u.side(), u.Up
	dice := f.rollFor(side, open, 2)
	h := harm{lost: f.MinesOnInfantry.At(dice, int(m.Kind))}
	if column := 2 * int(m.Kind); u.Class == kit.Tank {
		h.lost = f.MinesOnVehicles.At(dice, column+1)
	} else if !u.OnFoot() {
		h.lost = f.MinesOnVehicles.At(dice, column)
	}
	text := fmt.Sprintf("Mines on %s in %s, %s, dice %d: %s", u, u.Hex, m.Kind, dice, h.words(u))
	if open {
		f.announce(engine.Fought, side.Enemy, []hex.Hex{u.Hex}, "%s", text)
	} else {
		f.confide(side, "%s", text)
	}
	f.suffer(u, h, open)
}

// probe counts a phase that cautious infantry has spent in its minefield [19.27].
func (f *field) probe(u *Unit) {
	if u.Probing == 0 || u.Moved || u.Alighted || f.mayBound(u, "") != nil {
		return
	}
	u.take(bounding)
	if u.Probing--; u.Probing == 0 {
		f.confide(u.side(), "%s has found its way through the minefield in %s, and may leave it.", u, u.Hex)
	}
}

// settleMines follows the mover's final fire. Plows finish their lanes [19.5], and then vehicles
// that stand in a minefield are attacked again [19.33] [19.43].
func (f *field) settleMines() {
	if len(f.Mines) == 0 {
		return
	}
	vehicles := f.counters(f.acting(), func(u *Unit) bool { return u.isReal() && !u.OnFoot() && !u.Flies() })
	for _, u := range vehicles {
		if m, live := f.uncoverMines(u); live && u.willPlow(m) {
			f.finishPlowing(u, m)
		}
	}
	for _, u := range vehicles {
		u.Daring = "" // one that came in haste is in the lane by now
		if m, live := f.uncoverMines(u); live {
			f.mineAttack(u, m)
		}
	}
}

func (f *field) finishPlowing(u *Unit, m Minefield) {
	if f.breach(m, u.side()); f.PlowDamage[m.Kind] == 0 {
		return
	}
	die := f.rollFor(u.side(), false, 1)
	if die < f.PlowDamage[m.Kind] {
		f.confide(u.side(), "%s plow, die %d: unharmed", u, die)
		return
	}
	if u.PlowsLost = u.Plows - u.plows() + 1; u.plows() == 0 && len(u.Path) > 1 {
		u.Lane = u.Path[len(u.Path)-2]
	}
	f.confide(u.side(), "%s plow, die %d: destroyed [19.51]", u, die)
}

// breach opens a lane. The squads that have cleared it, and infantry in column, need probe no more.
func (f *field) breach(m Minefield, by *kit.Side) {
	m.Breached = true
	f.setMines(m)
	f.announce(engine.Noted, by, []hex.Hex{m.Hex}, "The %s in %s is breached [19.4].", m, m.Hex)
	for _, u := range f.stack(by, m.Hex) {
		if u.Engineer || u.Column {
			u.Probing = 0
		}
	}
}
