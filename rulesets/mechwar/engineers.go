package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var workVerb = orders.Verb{
	Forms: []string{"work UNIT... breach|prepare|defuse HEX", "work UNIT... breach|clear|abatis|off"},
	Help: "Sets squads of engineers under Bound to a job, which goes on by itself while they keep still: `breach` the minefield in their hex, or the mined ditch toward a hex; " +
		"`clear` abatis or the canal escarpment; build `abatis`; `prepare` the bridge to a hex for demolition, or `defuse` the enemy's charges. `off` stops any unit's job.",
	Examples: []string{"work E1, E2 breach", "work E1 prepare 2914"},
	Everyday: true,
}

// breachingPhases has the phases of one squad's work that each kind of minefield takes [29.6].
var breachingPhases = map[kit.MineKind]int{kit.ArtilleryMines: 1, kit.HastyMines: 2, kit.DefensiveMines: 3, kit.BarrierMines: 6}

// Gap is a hex whose canal escarpment has been cleared [201.27], or with Across a side of the
// anti-tank ditch that has been swept [201.43]. Side is the one that Placed it in its set-up.
type Gap struct {
	Hex    hex.Hex `json:"hex"`
	Across hex.Hex `json:"across,omitzero"`
	Side   int     `json:"side,omitzero"`
	Placed bool    `json:"placed,omitzero"`
}

func (b *Board) gapIn(h hex.Hex) bool {
	return slices.ContainsFunc(b.Gaps, func(g Gap) bool { return g.Hex == h && g.Across == hex.None })
}

// escarped reports whether a hexside has an escarpment that has not been cleared.
func (b *Board) escarped(h hex.Hex, side hex.Direction) bool {
	return b.Map.Has(h, side, terrain.Escarpment) && !b.gapIn(h) && !b.gapIn(h.Neighbor(side))
}

func (r *reading) readWork() error {
	return r.each(func(u *Unit) error {
		switch off := r.order.Has("off"); {
		case off && u.Job.Task == "":
			return mishap{engine.Refuse("29.16", "%s has no job to stop", u).Try("Leave it out.")}
		case off:
			return nil
		case !u.Engineer:
			return engine.Refuse("29.0", "%s is no squad of engineers", u).Try("Name one from the roster. Only a scenario can give you those.")
		}
		return r.mayStart(u, r.jobOf(u))
	}, func(u *Unit) deed { return startJob{Unit: u.ID, Job: r.jobOf(u)} })
}

// jobOf returns the job that a `work` order means for a squad where it stands.
func (r *reading) jobOf(u *Unit) (job Job) {
	if job.Far, _ = hex.Parse(r.order.Value(orders.Hex)); !r.order.Has("off") {
		job.Task = task(r.order.Keyword())
	}
	switch {
	case job.Task == breaching && job.Far != hex.None:
		job.Task = sweeping
	case job.Task == clearing && u.onMap() && !r.abatis(u.Hex):
		job.Task = digging
	}
	return job
}

// mayEngineer reports why a squad's hex has no such job in it, if it has not.
func (b *Board) mayEngineer(u *Unit, job Job) error {
	h, side := u.Hex, u.side()
	m, mined := b.minesIn(h)
	span, bridged := b.bridgeOver(h, job.Far)
	switch kind := b.ground(h).Kind; {
	case job.Task == breaching && (!mined || m.Breached || m.Kind == kit.DummyMines):
		return mishap{engine.Refuse("29.6", "There is no minefield to breach in %s", h).Try("Move %s into one first.", u)}
	case job.Task == sweeping && !b.ditchMined(h, job.Far):
		return mishap{engine.Refuse("201.43", "There is no mined ditch between %s and %s", h, job.Far).Try("Put %s beside the ditch, and name the hex across it.", u)}
	case job.Task == digging && (!b.OnCanalEscarpment(h) || b.gapIn(h)), job.Task == clearing && !b.abatis(h):
		return mishap{engine.Refuse("29.46", "There is neither abatis nor canal escarpment to clear in %s", h).Try("Move %s to some first.", u)}
	case job.Task == felling && (kind != kit.LightWoods && kind != kit.HeavyWoods || b.abatis(h)):
		return mishap{engine.Refuse("29.4", "%s has no standing woods to make abatis of", h).Try("Move %s into light or heavy woods.", u)}
	case job.Task != charging && job.Task != defusing:
	case !bridged:
		return refuseNoBridge("29.51", u, job.Far)
	case job.Task == charging && span.Charges[side.Index]:
		return mishap{engine.Refuse("29.51", "The %s is prepared already", span).Try("`demolish %s %s` blows it.", u, job.Far)}
	case job.Task == defusing && !span.Charges[side.Enemy.Index]:
		return mishap{engine.Refuse("29.53", "The enemy has no charges on the %s", span).Try("Leave the order out.")}
	}
	return nil
}

func (f *field) finishEngineering(u *Unit, job Job) {
	h, side := u.Hex, u.side()
	span, _ := f.bridgeOver(h, job.Far)
	switch job.Task {
	case breaching:
		m, _ := f.minesIn(h)
		f.breach(m, side)
	case sweeping:
		f.Gaps = lists.With(f.Gaps, Gap{Hex: h, Across: job.Far})
		f.announce(engine.Noted, side, []hex.Hex{h, job.Far}, "The ditch between %s and %s is cleared of mines [201.43].", h, job.Far)
	case digging:
		f.Gaps = lists.With(f.Gaps, Gap{Hex: h})
		f.announce(engine.Noted, side, []hex.Hex{h}, "The canal escarpment at %s is cleared [201.27].", h)
	case felling:
		f.setAbatis(h, true)
		f.announce(engine.Noted, side, []hex.Hex{h}, "Engineers build abatis in %s [29.4].", h)
	case clearing:
		f.setAbatis(h, false)
		f.announce(engine.Noted, side, []hex.Hex{h}, "Engineers remove the abatis in %s [29.46].", h)
	case charging:
		span.Charges[side.Index] = true
		f.setSpan(span)
		f.announce(engine.Noted, side, span.Banks[:], "%s has prepared the %s for demolition [29.51].", side.Name, span)
	case defusing:
		f.defuse(span, side)
	}
}

// sheltered reports whether a squad is part of some dismounted infantry in its hex, and so no target [29.1].
func (b *Board) sheltered(u *Unit) bool { return u.Engineer && b.escortIn(u.side(), u.Hex) != nil }

// escortIn returns the first of a side's infantry in a hex that is not a squad of engineers, or nil.
func (b *Board) escortIn(side *kit.Side, h hex.Hex) *Unit {
	if escorts := lists.Except(b.stack(side, h), func(u *Unit) bool { return !u.OnFoot() || u.Engineer }); len(escorts) > 0 {
		return escorts[0]
	}
	return nil
}

// sappersWith returns a squad that helps dismounted infantry in a close assault in a town or a
// fortification, or nil. More than one is of no more use [29.31] [29.32] [201.11].
func (b *Board) sappersWith(u *Unit) *Unit {
	if !u.OnFoot() || u.Engineer || !u.onMap() {
		return nil
	}
	if g := b.ground(u.Hex); g.Kind != kit.Town && g.Kind != kit.Devastated && !isFort(g) {
		return nil
	}
	if squads := lists.Except(b.stack(u.side(), u.Hex), func(other *Unit) bool { return !other.Engineer }); len(squads) > 0 {
		return squads[0]
	}
	return nil
}

// sapperModifier is what engineers add to the loss die of a shot within one hex: for infantry
// that is clearing the place [29.31], and for infantry that defends it [29.32].
func (b *Board) sapperModifier(firer, target *Unit) (sum int) {
	const help = 2
	if firer.Flies() { // [20.59]
		return 0
	}
	if firer.Intruder && b.sappersWith(firer) != nil {
		sum += help
	}
	if !target.Intruder && b.sappersWith(target) != nil {
		sum -= help
	}
	return sum
}
