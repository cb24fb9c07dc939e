package firemove

import (
	"slices"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
)

// target is an enemy unit, with what is to be gained from it.
type target struct {
	*Unit
	defense, cover int
	fortified      bool
	// step and whole rate the loss of one step and of the unit, and ground its retreat.
	step, whole, ground int
	// immune lists the results that the game's own rules change, in an attack and in a
	// bombardment.
	immune [2][]rereading
	// survives is the chance in a hundred that it is still there after the orders so far.
	survives int
}

type rereading struct{ printed, effect Result }

// pushWorth is the worth of driving a unit from ground that is no goal.
const pushWorth = StepWorth / 20

func (t *bot) study(u *Unit) *target {
	x := &target{
		Unit: u, defense: u.face().Defense, cover: int(t.rules.atlas.cover[t.index(u.Hex)]), fortified: t.rules.exclusive.Fortified(u.Hex),
		step: t.plan.worth(u, 1), whole: t.plan.worth(u, u.Steps()), survives: 100,
	}
	if t.plan.Hunt {
		x.ground = pushWorth
	}
	if x.fortified {
		x.defense *= 2
	}
	if prize := t.prizes[t.index(u.Hex)]; prize != 0 {
		x.ground += t.plan.Goals[prize-1].Worth
	}
	c := &Combat{Target: u.Hex, Defender: u.ID}
	for i := range x.immune {
		c.Bombardment = i == 1
		for _, r := range results {
			if effect, rule := t.rules.exclusive.Reread(t.Board, c, r); rule != "" {
				x.immune[i] = append(x.immune[i], rereading{r, effect})
			}
		}
	}
	return x
}

// blow is an attack or a bombardment, but for its markers.
type blow struct {
	*target
	bombardment bool
	// differential is the units' alone, and shift that of the ground and any river.
	differential, shift int
	// trapped says that a retreat would cost the defender a step.
	trapped bool
	// loss rates the step that the attackers would give up, and rout all of them.
	loss, rout int
}

// prospect is what a blow is expected to gain, and the chance in a hundred that it clears the hex.
type prospect struct{ gain, clears int }

// foresee rates a blow with some points of support.
func (t *bot) foresee(w *blow, fire int) (o prospect) {
	if w.fortified {
		fire /= 2
	}
	column := t.rules.Table.Shift(t.rules.Table.Column(w.differential+fire), w.shift)
	for die := 1; die <= chart.DieSides; die++ {
		r := t.rules.Table.Result(column, die)
		changed := false
		for _, change := range w.immune[flaw(w.bombardment)] {
			if changed = change.printed == r; changed {
				r = change.effect
				break
			}
		}
		gain, clears := w.rate(r, changed)
		o.gain, o.clears = o.gain+gain, o.clears+100*flaw(clears)
	}
	return prospect{o.gain / chart.DieSides, o.clears / chart.DieSides}
}

func (w *blow) rate(r Result, changed bool) (gain int, clears bool) {
	hurt, last := w.step, w.Steps() == 1
	if last {
		hurt += w.ground
	}
	switch drives := r.DefenderRetreat() > 0; {
	case r == DefenderEliminated:
		return w.whole + w.ground, true
	case drives && w.trapped:
		return hurt, last
	case drives:
		return w.ground, true
	case r == AttackerReduced:
		return -w.loss, false
	case w.bombardment && !changed, r == NoEffect:
		return 0, false
	case r == Exchange:
		return hurt - w.loss, last
	case r == AttackerEliminated:
		return -w.rout, false
	}
	return -w.loss / 4, false // a retreat, which may fall short
}

// exits returns the sides, as bits, by which a unit could retreat two hexes.
func (t *bot) exits(u *Unit) (sides uint8) {
	open := func(from int, side hex.Direction, to int) bool {
		return to >= 0 && t.rules.costs[from][side] > 0 && t.cells[to].zones[t.side] == 0 &&
			(t.cells[to].unit == 0 || t.Units[t.cells[to].unit-1].Side() != t.side)
	}
	for d, first := range t.rules.Map.Around(u.Hex) {
		side := hex.Direction(d)
		if !open(t.index(u.Hex), side, first) {
			continue
		}
		beyond := t.rules.Map.Around(u.Hex.Neighbor(side))
		for _, onward := range [...]hex.Direction{side, (side + 1) % hex.Directions, (side + hex.Directions - 1) % hex.Directions} {
			if open(first, onward, beyond[onward]) {
				sides |= 1 << side
			}
		}
	}
	return sides
}

// threat is what the enemy can bring to bear in his next turn.
type threat struct {
	// marker is the mean of his markers, and salvo the sum of his two best.
	marker, salvo int
	// answer is the support that he is expected to give a defender now.
	answer int
	// strength is the mean attack strength of his units.
	strength int
	// near has, for each hex, how many of them could come up to it, in quarters.
	near []uint8
}

func (t *bot) readThreat() threat {
	enemy := t.side.Enemy()
	th := threat{near: make([]uint8, t.rules.Map.Size()), answer: t.meanMarker(enemy) * min(markersPerCombat, t.held(enemy))}
	var values []int
	for _, n := range t.rules.Nations {
		for _, id := range n.Pool[:min(len(n.Pool), n.Allotment(t.Turn))] {
			if n.Side == enemy {
				values = append(values, t.rules.Markers[id].Value)
			}
		}
	}
	slices.Sort(values)
	for i, value := range values {
		if th.marker += value; i >= len(values)-markersPerCombat {
			th.salvo += value
		}
	}
	th.marker /= max(1, len(values))
	units := 0
	for u := range t.OnMap(enemy) {
		th.strength, units = th.strength+u.face().Attack, units+1
		allowance := int16(u.face().Movement)
		for i, cost := range t.fieldTo(u.Hex) {
			if cost <= allowance {
				th.near[i] = min(th.near[i]+4, 100)
			} else if cost <= allowance+allowance/2 {
				th.near[i] = min(th.near[i]+1, 100)
			}
		}
	}
	th.strength /= max(1, units)
	return th
}

// meanMarker returns what a marker in a side's hands is worth, as all can reckon it.
func (t *bot) meanMarker(side Side) int {
	sum := 0
	for _, n := range t.rules.Nations {
		if held := len(t.Hands[n.ID]); n.Side == side && held > 0 {
			sum += held * t.Worth(Chit{Nation: n.ID, Marker: FaceDown})
		}
	}
	return sum / max(1, t.held(side))
}

// enlist works out what a unit has to fear in each kind of cover.
func (t *bot) enlist(u *Unit) *piece {
	p := &piece{Unit: u}
	if u.Hex == hex.None && t.plan.Entries != nil {
		p.entries = t.plan.Entries(u)
	}
	x := target{Unit: u, step: t.plan.worth(u, 1), whole: t.plan.worth(u, u.Steps())}
	for shift := range p.peril {
		w := blow{target: &x, bombardment: true, differential: -u.face().Defense, shift: shift}
		p.peril[shift].fire = t.foresee(&w, t.threat.salvo).gain
		w.bombardment, w.trapped, w.loss = false, true, StepWorth/2
		p.peril[shift].attack = max(0, t.foresee(&w, 2*t.threat.strength+t.threat.marker).gain)
	}
	return p
}

// stance rates a hex as the place where a piece ends its turn.
func (t *bot) stance(p *piece, h hex.Hex) int {
	if h == hex.None {
		return 0
	}
	const surrounded = 8 // two units, in quarters
	i := t.index(h)
	peril := p.peril[t.rules.atlas.cover[i]]
	rating := -peril.fire/2 - peril.attack*min(surrounded, int(t.threat.near[i]))/surrounded
	if t.plan.Hunt {
		rating /= 3 // the enemy is the weaker, and cannot strike everywhere
	}
	if prize := t.prizes[i]; prize != 0 && t.plan.Goals[prize-1].concerns(p.Unit) {
		rating += t.plan.Goals[prize-1].Worth
	}
	if t.plan.Shelter != nil {
		rating += t.plan.Shelter(p.Unit, h)
	}
	return rating
}
