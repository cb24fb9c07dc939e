package assault

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/fireplot"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// Gun is the state of one indirect fire unit.
type Gun struct {
	// Plans are its observed missions, and Timetable those that were written before the game [21].
	Plans     fireplot.Plans[Mission] `json:"plans,omitempty"`
	Timetable fireplot.Plans[Mission] `json:"timetable,omitempty"`
	// Fired is the last turn in which it did. Maxed says that it has had its turn at the maximum rate [19.D.1].
	Fired int  `json:"fired,omitzero"`
	Maxed bool `json:"maxed,omitzero"`
	// Used counts the ammunition of one that is off the map.
	Used int `json:"used,omitzero"`
}

// Plan is what a gun will fire from a game-turn on.
type Plan = fireplot.Plan[Mission]

// Mission is fire on one hex. Only smoke has several in a plan.
type Mission struct {
	Hex   hex.Hex `json:"hex"`
	Shell Shell   `json:"shell,omitzero"`
	// Max is for the plan's first turn alone.
	Max    bool   `json:"max,omitzero"`
	Vertex Facing `json:"vertex,omitzero"`
}

// Shell is the ammunition of a mission [19.B.1].
type Shell uint8

// The shells.
const (
	HighExplosive Shell = iota
	ICM
	Incendiary
	Chemical
	Guided
)

var shellWords = []string{"he", "icm", "incendiary", "chemical", "clgp"}

func (s Shell) String() string {
	return [...]string{"HE", "ICM", "incendiary smoke", "chemical smoke", "CLGP"}[s]
}

func (s Shell) isSmoke() bool { return s == Incendiary || s == Chemical }

// gunOf returns the state of a unit that has indirect fire.
func (b *Board) gunOf(u *Unit) *Gun { return &b.Guns[b.Battery(u.Name).Index] }

// gunsOf lists the indirect fire units that a side has drawn, and not lost.
func (b *Board) gunsOf(side *kit.Side) []*kit.Battery {
	return those(b.Batteries, func(gun *kit.Battery) bool {
		level := b.Levels[side.Index]
		return gun.Side == side && level > 0 && (gun.Unit == nil && gun.Present[level-1] || gun.Unit != nil && b.unit(gun.Unit.ID).inGame())
	})
}

// gunSteps returns a gun's strength. One off the map is always at full [19.C.2].
func (b *Board) gunSteps(gun *kit.Battery) int {
	if gun.Unit == nil {
		return 2
	}
	return b.unit(gun.Unit.ID).Strength
}

// screens returns how many of some smoke a gun lays in a turn [19.D.3].
func (b *Board) screens(gun *kit.Battery, s Shell) int {
	if s == Chemical {
		return gun.Chemical * b.gunSteps(gun)
	}
	return gun.Incendiary * b.gunSteps(gun)
}

// writesTimetable reports whether a side's plot is now its timetable [21].
func (b *Board) writesTimetable(side *kit.Side) bool {
	return b.Turn == 0 && side.Timetable && !b.Ready[side.Index]
}

// plotTurn returns the game-turn in whose artillery phase the next plot is sealed.
func (b *Board) plotTurn() int { return b.Turn + raised(b.Turn == 0 || b.Phase != ArtilleryPhase) }

func (b *Board) gunIn(side *kit.Side, o orders.Order) (*kit.Battery, error) {
	name, guns := o.Units("")[0], b.gunsOf(side)
	if gun := b.Battery(roster.Bare(name)); slices.Contains(guns, gun) {
		return gun, nil
	}
	if guns == nil {
		return nil, engine.Refuse("19.A", "You have no artillery in this game").Try("Leave the order out.")
	}
	return nil, engine.Refuse("19.A", "You have no artillery called %s", name).Try("Name %s.", roster.Any(guns))
}

// readPlan reads a line of a plot for a gun. Who can observe is judged only in the artillery phase.
func (b *Board) readPlan(gun *kit.Battery, o orders.Order) (plan Plan, observer *Unit, err error) {
	now, earliest := b.plotTurn(), b.plotTurn()
	if !o.Has("none") {
		if plan.Missions, err = b.readMissions(gun, o); err != nil {
			return plan, nil, err
		}
		switch {
		case b.writesTimetable(gun.Side):
			earliest, err = max(1, gun.Ready), b.mayServe(gun, plan.Missions, gun.Ready)
		case now == b.Turn:
			if err = b.mayServe(gun, plan.Missions, now); err == nil {
				observer, earliest, err = b.observe(gun, plan.Missions)
				earliest += now
			}
		case gun.Unit == nil:
			earliest, err = now+1, b.mayServe(gun, plan.Missions, now)
		default:
			earliest++
		}
	}
	if err == nil {
		err = plan.Schedule("19.B.3", gun.Name, o, earliest, b.Turns)
	}
	if err == nil && plan.Missions != nil && !b.writesTimetable(gun.Side) {
		err = b.vetOnCall(gun, plan)
	}
	return plan, observer, err
}

// shellOf returns the ammunition that a line names. Plain `smoke` is chemical if the gun has that.
func shellOf(gun *kit.Battery, o orders.Order) (Shell, error) {
	named := those(shellWords, o.Has)
	switch {
	case len(named) > 1 || o.Has("smoke") && named != nil && !Shell(slices.Index(shellWords, named[0])).isSmoke():
		return 0, engine.Refuse("19.B.1", "A fire mission has one kind of ammunition").Try("Name one, or none for HE.")
	case named != nil:
		return Shell(slices.Index(shellWords, named[0])), nil
	case o.Has("smoke") && gun.Chemical > 0:
		return Chemical, nil
	case o.Has("smoke"):
		return Incendiary, nil
	}
	return HighExplosive, nil
}

func (b *Board) readMissions(gun *kit.Battery, o orders.Order) (missions []Mission, err error) {
	shell, err := shellOf(gun, o)
	if err != nil {
		return nil, err
	}
	hexes, plain := o.Hexes(""), fmt.Sprintf("Write `plot %s %s` for HE.", gun, o.Hexes("")[0])
	switch {
	case shell == Guided && !b.Uses(kit.OptionGuided):
		return nil, engine.Refuse("22", "This game has no guided projectiles").Try("They need a game with the option `%s`.", kit.OptionGuided)
	case shell == Guided && !gun.Guided:
		return nil, engine.Refuse("22.A", "%s has no guided projectiles, which are for American 155 mm howitzers", gun).Try("%s", plain)
	case shell == ICM && gun.ICM == 0:
		return nil, engine.Refuse("19.D.2", "%s has no ICM", gun).Try("%s", plain)
	case shell == ICM && b.Ground(hexes[0]).NoICM:
		return nil, engine.Refuse("19.D.2", "ICM may not be fired at %s, which is %s", hexes[0], b.Ground(hexes[0]).Kind).Try("%s", plain)
	case shell.isSmoke() && b.Wind.Speed == kit.Strong:
		return nil, engine.Refuse("20.A.2", "The wind is too strong for smoke").Try("%s", plain)
	case shell.isSmoke() && b.screens(gun, shell) == 0:
		return nil, engine.Refuse("19.D.3", "%s has no %s", gun, shell).Try("%s", plain)
	case shell.isSmoke() && len(hexes) > b.screens(gun, shell):
		return nil, engine.Refuse("19.D.3", "%s lays %s of %s in a turn", gun, orders.Counted(b.screens(gun, shell), "screen"), shell).Try("Name no more hexes than that.")
	case !shell.isSmoke() && len(hexes) > 1:
		return nil, engine.Refuse("19.B.1", "Only smoke can be fired at several hexes").Try("%s", plain)
	case !shell.isSmoke() && o.Has("facing"):
		return nil, engine.Refuse("20.A.3", "Only smoke has a facing").Try("Leave `facing` out.")
	case o.Has("max") && (shell.isSmoke() || shell == Guided):
		return nil, engine.Refuse("19.D.1", "The maximum rate of fire is for HE and ICM").Try("Leave `max` out.")
	case o.Has("max") && b.Guns[gun.Index].Maxed:
		return nil, engine.Refuse("19.D.1", "%s has had its one turn at the maximum rate of fire", gun).Try("Leave `max` out.")
	}
	for _, h := range hexes {
		m := Mission{Hex: h, Shell: shell, Max: o.Has("max")}
		if shell.isSmoke() {
			m.Vertex = b.screenVertex(h, cmp.Or(last(o.Hexes("facing")), hex.At(gun.Side.Enemy.Home, h.Row())))
		}
		missions = append(missions, m)
	}
	return missions, nil
}

// mayServe reports why a gun could not fire some missions in a turn, as things stand [19.E] [19.F].
func (b *Board) mayServe(gun *kit.Battery, missions []Mission, turn int) error {
	switch {
	case gun.Unit == nil && turn < gun.Ready:
		return engine.Refuse("19.E", "%s is not deployed, and takes no mission, before turn %d", gun, gun.Ready).Try("Plot its fire then.")
	case gun.Unit != nil && !b.unit(gun.Unit.ID).Deployed:
		return engine.Refuse("19.E", "%s is not deployed", gun).Try("Write `plot %s emplace`, and its mission in a later turn.", gun)
	case b.shellsLeft(gun) == 0:
		return engine.Refuse("23.B", "%s has no ammunition left", gun).Try("Leave it out.")
	}
	for _, m := range missions {
		distance := gun.Behind + 1 + max(m.Hex.Column()-gun.Side.Home, gun.Side.Home-m.Hex.Column())
		if gun.Unit != nil {
			distance = b.unit(gun.Unit.ID).Hex.Distance(m.Hex)
		}
		if distance > gun.Range {
			return engine.Refuse("19.F", "%s is %d hexes from %s, whose range is %d", m.Hex, distance, gun, gun.Range).Try("Name a nearer hex.")
		}
	}
	return nil
}

// vetPlot judges a line of a fire plot, below some others.
func (b *Board) vetPlot(side *kit.Side, above []orders.Order, o orders.Order) error {
	if o.Nothing() {
		return nil
	}
	if err := b.vetAbort(side, above, o); err != nil || o.Has("abort") {
		return err
	}
	gun, err := b.gunIn(side, o)
	if err != nil {
		return err
	}
	if o.Has("emplace") {
		return b.vetEmplace(gun)
	}
	plan, _, err := b.readPlan(gun, o)
	for _, line := range above {
		if err != nil || line.Has("abort") || line.Has("emplace") || b.Battery(roster.Bare(line.Units("")[0])) != gun {
			continue
		}
		if line.Has("max") && o.Has("max") {
			return engine.Refuse("19.D.1", "%s has only one turn at the maximum rate of fire, and that is above", gun).Try("Leave `max` out.")
		}
		old, _, _ := b.readPlan(gun, line)
		err = plan.Follows("19.B.1", gun.Name, old)
	}
	return err
}

// artillerySteps returns those of an artillery phase. The Soviet side is offered the question, since it
// must be asked for its movement anyway. Whether a side seals cannot hang on its force level [19.B].
func (b *Board) artillerySteps() (steps []engine.Step) {
	for _, side := range b.Sides {
		if slices.ContainsFunc(b.Batteries, func(gun *kit.Battery) bool { return gun.Side == side }) {
			steps = append(steps, engine.Sealing{Seat: side.Seat, Verb: fireplot.Verb, Name: b.plotName(), Turn: b.Turn, Offered: side.Soviet()})
		}
	}
	return append(steps, takeMissions{}, fallOfShot{})
}

func (b *Board) plotName() string { return fmt.Sprintf("fire plot of turn %d", b.Turn) }

// takeMissions puts both sides' sealed plots in force. Only the record opens them.
type takeMissions struct{}

func (takeMissions) StepName() string { return "take-missions" }

func (takeMissions) Do(p *engine.Play) {
	f := fieldOf(p)
	for _, side := range f.Sides {
		for _, o := range p.SealedPlot(side.Seat, f.plotName()) {
			if o.Has("abort") {
				f.abortTimetable(side)
			} else if gun, err := f.gunIn(side, o); err == nil && !o.Has("emplace") {
				f.takePlan(gun, o)
			}
		}
	}
}

func (f *field) takePlan(gun *kit.Battery, o orders.Order) {
	plan, observer, err := f.readPlan(gun, o)
	if err != nil {
		return // it was judged as it was sealed
	}
	g, by := &f.Guns[gun.Index], ""
	if f.writesTimetable(gun.Side) {
		g.Timetable = g.Timetable.With(plan)
	} else {
		g.Plans = g.Plans.With(plan)
	}
	if observer != nil {
		by = ", observed by " + observer.Name
	}
	f.confide(gun.Side, "%s: %s%s.", gun, planWords(plan), by)
}

func planWords(p Plan) string {
	return fmt.Sprintf("%s from turn %d", missionWords(p.Missions), p.Turn)
}

func missionWords(missions []Mission) string {
	if missions == nil {
		return "no fire"
	}
	var hexes []hex.Hex
	for _, m := range missions {
		hexes = once(hexes, m.Hex)
	}
	words := missions[0].Shell.String() + " on " + orders.ListHexes(hexes, "and")
	if missions[0].Max {
		words += " (at first at the maximum rate)"
	}
	return words
}
