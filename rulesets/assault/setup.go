package assault

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/fireplot"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

var (
	onlySetUpVerbs = []string{"deploy", "place", "designate"}
	setUpVerbs     = append(strings.Fields("toc attach formation cover face entrench mount dismount limber done"), onlySetUpVerbs...)
)

// openGame draws the force levels, rolls for the wind and the ratings, and proposes a set-up.
type openGame struct{}

func (openGame) StepName() string { return "open-game" }

func (openGame) Do(p *engine.Play) {
	f := fieldOf(p)
	for _, side := range f.Sides { // [24.B]
		f.Levels[side.Index], _ = p.RollSecret(kit.ForceLevels)
		f.confide(side, "You have drawn force level %d, whose multiplier is %s. The enemy does not know it.", f.Levels[side.Index], tenths(f.multiplier(side)))
	}
	toward, speed := f.roll(), f.roll()
	f.Wind = Wind{f.WindToward[toward-1], f.WindSpeed[speed-1]}
	f.announce(engine.Noted, nil, nil, "Dice %d and %d: the wind is %s.", toward, speed, f.Wind)
	for _, side := range f.Sides {
		f.rollRatings(side)
		f.muster(side)
		f.propose(side, f.rollOwn(side)+kit.Die*f.rollOwn(side))
	}
	f.issueDesignators()
	f.refresh()
	p.Push(setUp{})
}

// rollRatings rolls in the open for every headquarters and TOC of the order of battle, in the game or not [4.B.2].
func (f *field) rollRatings(side *kit.Side) {
	var rolls []string
	for i := range f.Units {
		if u := &f.Units[i]; u.Side == side && u.IsStaff() {
			die := f.roll()
			u.Rating = f.Rating(u.Counter, die)
			rolls = append(rolls, fmt.Sprintf("%s %s (die %d)", u, u.Rating, die))
		}
	}
	if rolls != nil {
		f.announce(engine.Noted, side, nil, "Command ratings, %s: %s.", side.Name, strings.Join(rolls, ", "))
	}
}

// muster gives a side the units of its force level, each in its own transport.
func (b *Board) muster(side *kit.Side) {
	for i := range b.Units {
		if u := &b.Units[i]; u.Side == side && b.force(u) != nil {
			u.Absent, u.Strength = false, u.Full
		}
	}
	for u := range b.army(side) {
		if u.Carrier != nil && u.Carrier.ID != 0 && b.force(b.unit(u.Carrier.ID)) == b.force(u) {
			u.Rides = u.Carrier.ID
		}
	}
}

// setUpForces lists those of a side that start on the map.
func (b *Board) setUpForces(side *kit.Side) (forces []*kit.Force) {
	for u := range b.army(side) {
		if force := b.force(u); force != nil && force.Turn == 0 {
			forces = once(forces, force)
		}
	}
	return forces
}

// setUp asks both sides at once. Neither sees the other until both are done, so the Soviet timetable
// is written in ignorance of the Americans [21].
type setUp struct{}

func (setUp) StepName() string { return "set-up" }

func (setUp) Questions(position engine.Position) (questions []engine.Question) {
	b := position.(*Board)
	for _, side := range b.Sides {
		if q := deploy.Questions(side.Seat)[0]; !b.Ready[side.Index] {
			q.Verbs = setUpVerbs
			questions = append(questions, q)
		}
	}
	return questions
}

func (setUp) Default(engine.View, engine.Question) []engine.Step { return nil }

func (s setUp) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	side := seen(v).SideOf(v.Seat())
	switch {
	case o.Verb != "done":
		return carryOut(v, o, s)
	case side.Timetable:
		return engine.Then(engine.Sealing{Seat: side.Seat, Verb: fireplot.Verb, Kind: "timetable", Name: timetableName}, takeTimetable{}, finishSetUp{Side: side.Index})
	}
	return engine.Then(finishSetUp{Side: side.Index})
}

// finishSetUp notes that a side is done, and begins the game if the other is too.
type finishSetUp struct {
	Side int `json:"side"`
}

func (finishSetUp) StepName() string { return "finish-set-up" }

func (s finishSetUp) Do(p *engine.Play) {
	f := fieldOf(p)
	f.Ready[s.Side] = true
	f.announce(engine.Noted, f.Sides[s.Side], nil, "%s has set up.", f.Sides[s.Side].Name)
	if f.Ready != [2]bool{true, true} {
		p.Push(setUp{})
		return
	}
	// The order in which the sides finished must not show in the state.
	f.Entrenchments = slices.SortedStableFunc(slices.Values(f.Entrenchments), func(x, y Entrenchment) int { return int(x.Hex - y.Hex) })
	f.Turn = 1
	p.Push(beginPhase{})
}

func (r *reading) readDeploy() error {
	h := r.order.Hexes("")
	if h == nil {
		h = r.order.Hexes("at")
	}
	r.meant = (*Unit).onMap
	return r.each(func(u *Unit) error {
		start, force := deploy.Start{Unit: u.Name, Hex: h[0]}, r.force(u)
		switch {
		case force.Turn > 0:
			return engine.Refuse("24.B", "%s enters the map in turn %d", u, force.Turn).Try("Leave it out.")
		case u.Rides != 0:
			return r.inHex(u)
		case !force.Area.Contains(h[0]):
			return deploy.Instead(start.Outside("24.B", force.Area), deploy.Nearest(r.sites(u), h[0], nil), u.Hex)
		case !r.Admits(u.Type, h[0]):
			return deploy.Instead(start.Refuse("7.E", "which it could not enter"), deploy.Nearest(r.sites(u), h[0], nil), u.Hex)
		}
		return nil
	}, func(u *Unit) deed { return deployUnit{Unit: u.ID, Hex: h[0]} })
}

// sites lists the hexes in which a unit may set up.
func (b *Board) sites(u *Unit) []hex.Hex {
	return lists.Where(b.force(u).Area.Hexes(), func(h hex.Hex) bool { return b.Admits(u.Type, h) })
}

// deployUnit moves a unit in the set-up. It keeps its formation, facing and cover.
type deployUnit struct {
	Unit kit.UnitID `json:"unit"`
	Hex  hex.Hex    `json:"hex"`
}

func (deployUnit) StepName() string { return "deploy-unit" }

func (s deployUnit) assume(b *Board) {
	u := b.unit(s.Unit)
	u.Hex, u.Entrenched = s.Hex, u.Entrenched && u.Hex == s.Hex
}

func (s deployUnit) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	f.confide(f.unit(s.Unit).Side, "%s sets up in %s.", f.unit(s.Unit), s.Hex)
}
