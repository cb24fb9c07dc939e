package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var jamVerb = orders.Verb{
	Forms: []string{"jam UNIT... [off|covertly]"},
	Help: "Has a jammer on Overwatch try to start, once in a movement phase, or stop. While it works the enemy has no radios but those of short range, and none at all " +
		"within 5 hexes of it. He is told whose those are, which hints at where it is: `covertly` spares them. It may break down at the end of any game-turn.",
	Examples: []string{"jam J1", "jam J1 off"},
	Everyday: true,
}

// The command phases that it takes to assemble a jammer, and to take it apart [26.23].
const (
	assemblyPhases    = 6
	disassemblyPhases = 4
)

// repairTurns is the full game-turns for which a jammer is out of action [26.26] [26.27].
const repairTurns = 2

// For each kit.School, the highest die on which a jammer starts [26.25] and on which it breaks down [26.27].
var (
	startsOn = [...]int{kit.Western: 3, kit.Soviet: 4}
	breaksOn = [...]int{kit.Western: 2, kit.Soviet: 1}
)

// Jammer is the state of one that has been tried.
type Jammer struct {
	Unit kit.UnitID `json:"unit"`
	// Covert says that it leaves short-range radio alone [26.72].
	On     bool `json:"on,omitzero"`
	Covert bool `json:"covert,omitzero"`
	// Tried is the clock at its last attempt, and Balked says that that failed.
	Tried  int  `json:"tried,omitzero"`
	Balked bool `json:"balked,omitzero"`
	// Ready is the first game-turn in which it may be tried.
	Ready int `json:"ready,omitzero"`
}

func (b *Board) jammerOf(u *Unit) Jammer {
	if i := slices.IndexFunc(b.Nets.Jammers, func(j Jammer) bool { return j.Unit == u.ID }); i >= 0 {
		return b.Nets.Jammers[i]
	}
	return Jammer{Unit: u.ID}
}

func (b *Board) setJammer(j Jammer) {
	b.Nets.Jammers = lists.With(lists.Except(b.Nets.Jammers, func(old Jammer) bool { return old.Unit == j.Unit }), j)
	slices.SortFunc(b.Nets.Jammers, func(x, y Jammer) int { return int(x.Unit - y.Unit) })
}

// jamming reports whether any jammer of a side is at work. One is as good as two, wherever it is [26.31] [26.32].
func (b *Board) jamming(side *kit.Side) bool {
	return slices.ContainsFunc(b.Nets.Jammers, func(j Jammer) bool { return j.On && b.Counter(j.Unit).Force.Side == side })
}

// mayCommandJammer refuses the commands that a jammer cannot have, or not yet [26.23].
func (b *Board) mayCommandJammer(c *kit.Company, command Command) error {
	const rule = "26.23"
	state := b.Companies[c.Index]
	// The second player has a command phase before his first move.
	opening := c.Force.Arrives == 0 && (b.Turn == 0 || b.Turn == 1 && b.Move == 0 && c.Force.Side != b.acting() && b.Phase < movementPhases[0])
	done := func(drill Command) int {
		if state.Command != drill {
			return 0
		}
		return state.Drilled
	}
	switch {
	case command == Bounding || command == Withdraw || command == Rally:
		return engine.Refuse(rule, "%s is a jammer, and is never given %s", c.Name, command).Try("Give it `bound`, `assemble`, `overwatch` or `disassemble`.")
	case opening || command == state.Command:
	case command == Bound && state.Command != Overwatch && done(Disassemble) < disassemblyPhases:
		return engine.Refuse(rule, "%s has had Disassemble in %d of the %d command phases that it needs before Bound", c.Name, done(Disassemble), disassemblyPhases).
			Try("Give it `disassemble`, and leave it so.")
	case command == Overwatch && done(Assemble) < assemblyPhases:
		return engine.Refuse(rule, "%s has had Assemble in %d of the %d command phases that it needs before Overwatch", c.Name, done(Assemble), assemblyPhases).
			Try("Give it `assemble`, and leave it so.")
	}
	return nil
}

func (r *reading) readJam() error {
	if err := r.needs(kit.OptionJamming, "26.2", "jammers"); err != nil {
		return err
	}
	return r.each(r.mayJam, func(u *Unit) deed {
		return switchJammer{Unit: u.ID, Off: r.order.Has("off"), Covert: r.order.Has("covertly")}
	})
}

func (r *reading) mayJam(u *Unit) error {
	switch {
	case u.Class != kit.Jammer:
		return engine.Refuse("26.21", "%s is no jammer", u).Try("Leave it out.")
	case r.jammerOf(u).On:
		return nil
	case r.order.Has("off"):
		return mishap{engine.Refuse("26.25", "%s is not jamming", u).Try("Leave it out.")}
	}
	return r.mayStartJammer(u)
}

// mayStartJammer reports why an idle jammer cannot be tried, if it cannot.
func (b *Board) mayStartJammer(u *Unit) error {
	switch j := b.jammerOf(u); {
	case b.command(u) != Overwatch:
		return engine.Refuse("26.24", "%s is under %s, and needs Overwatch to jam", u, b.command(u)).
			Try("It may have that after %d command phases of `command %s assemble`.", assemblyPhases, u)
	case j.Ready > b.Turn && j.Balked:
		return engine.Refuse("26.26", "%s has failed twice, and cannot be tried until turn %d", u, j.Ready).Try("Leave it out until then.")
	case j.Ready > b.Turn:
		return engine.Refuse("26.27", "%s has broken down, and cannot be tried until turn %d", u, j.Ready).Try("Leave it out until then.")
	case j.Tried == b.clock():
		return mishap{engine.Refuse("26.25", "%s has been tried in this phase", u).Try("Try again in your next.")}
	}
	return nil
}

// switchJammer tries to start a jammer, or stops it. Of one that is at work it may change only the manner.
type switchJammer struct {
	Unit   kit.UnitID `json:"unit"`
	Off    bool       `json:"off,omitzero"`
	Covert bool       `json:"covert,omitzero"`
}

func (switchJammer) StepName() string { return "switch-jammer" }

func (s switchJammer) assume(b *Board) {
	j := b.jammerOf(b.unit(s.Unit))
	if !j.On {
		j.Tried = b.clock()
	}
	j.On, j.Covert = j.On && !s.Off, s.Covert
	b.setJammer(j)
}

func (s switchJammer) Do(p *engine.Play) {
	f := fieldOf(p)
	u := f.unit(s.Unit)
	working := f.jammerOf(u).On
	if s.Off {
		f.stopJamming(u)
		return
	}
	switch s.assume(f.Board); {
	case working && s.Covert:
		f.confide(u.side(), "%s goes on jamming, and spares short-range radio.", u)
	case working:
		f.confide(u.side(), "%s goes on jamming, and disturbs short-range radio within %d hexes.", u, disturbedRange)
	case f.rehearsing():
		f.confide(u.side(), "%s would start to jam on a die of %d or less [26.25].", u, startsOn[f.school(u.side())])
	default:
		f.startJamming(u)
	}
}

func (b *Board) school(side *kit.Side) kit.School { return b.Signals.Schools[side.Index] }

// startJamming rolls for a jammer's gear [26.25]. A second failure running puts it out of action [26.26].
func (f *field) startJamming(u *Unit) {
	side, j := u.side(), f.jammerOf(u)
	die, most := f.roll(1), startsOn[f.school(side)]
	const text = "%s tries to jam with %s, die %d against %d: "
	switch again := j.Balked && j.Ready == 0; {
	case die <= most:
		f.announce(engine.Noted, side, nil, text+"%s is jammed", side.Name, u, die, most, side.Enemy.Name)
		j.On, j.Balked, j.Ready, f.Nets.Jammed[side.Index] = true, false, 0, f.Turn
	case again:
		j.Ready = f.Turn + repairTurns + 1
		f.announce(engine.Noted, side, nil, text+"it fails again, and is out until turn %d", side.Name, u, die, most, j.Ready)
	default:
		j.Balked, j.Ready = true, 0
		f.announce(engine.Noted, side, nil, text+"it fails", side.Name, u, die, most)
	}
	if f.setJammer(j); j.On {
		f.dissolveAmbushes(side.Enemy)
	}
}

// stopJamming turns a unit off, if it is a jammer at work.
func (f *field) stopJamming(u *Unit) {
	if j := f.jammerOf(u); j.On {
		j.On, f.Nets.Jammed[u.side().Index] = false, f.Turn
		f.setJammer(j)
		f.announce(engine.Noted, u.side(), nil, "%s stops jamming.", u)
	}
}

// rollBreakdowns tests each jammer that is at work in the record phase [26.27].
func (f *field) rollBreakdowns() {
	for _, j := range f.Nets.Jammers {
		if !j.On {
			continue
		}
		u, die := f.unit(j.Unit), f.roll(1)
		if die > breaksOn[f.school(u.side())] {
			f.announce(engine.Noted, u.side(), nil, "%s checks for breakdown, die %d: it goes on jamming", u, die)
			continue
		}
		j.On, j.Ready = false, f.Turn+repairTurns+1
		f.setJammer(j)
		f.announce(engine.Noted, u.side(), nil, "%s checks for breakdown, die %d: it is out until turn %d", u, die, j.Ready)
	}
}
