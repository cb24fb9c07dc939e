package assault

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// Morale is the state of a company [17.A.2].
type Morale uint8

// The states.
const (
	Steady Morale = iota
	Shaken
	Broken
)

func (m Morale) String() string { return [...]string{"steady", "shaken", "broken"}[m] }

// morale returns that of a unit's company.
func (b *Board) morale(u *Unit) Morale {
	if !u.isReal() {
		return Steady
	}
	return max(u.Mood, b.state(b.company(u)).Morale)
}

// moraleLevel returns a company's present level [17.A.1].
func (b *Board) moraleLevel(company *kit.Formation) int {
	return company.Morale() - b.state(company).Losses
}

// test rolls against a company's morale level, and words that. The die is secret, since the level
// counts losses that the enemy may not have seen. None is needed where none could fail.
func (f *field) test(company *kit.Formation) (passed bool, sums string) {
	level := f.moraleLevel(company)
	if level >= kit.Die {
		return true, fmt.Sprintf("level %d", level)
	}
	if f.rehearsing() {
		return true, fmt.Sprintf("level %d, if the die allows", level)
	}
	die := f.rollOwn(company.Side)
	return die <= level, fmt.Sprintf("level %d, die %d", level, die)
}

// checkMorale tests a company that has been fired at, once in a phase [17.A].
func (f *field) checkMorale(company *kit.Formation) {
	state, members := f.state(company), f.members(company)
	if state.Checked || members == nil || state.Morale == Broken {
		return
	}
	state.Checked = true
	passed, sums := f.test(company)
	if passed {
		f.confide(company.Side, "%s checks morale, %s: it holds.", company, sums)
		return
	}
	state.Morale++
	f.confide(company.Side, "%s checks morale, %s: it is %s.", company, sums, state.Morale)
	f.showMorale(members, state.Morale)
	for _, u := range members {
		if f.conform(u); state.Morale == Broken && u.inGame() && f.engaged(u) {
			f.surrender(u)
		}
	}
}

// showMorale tells the enemy the new state of those of some units that he can see.
func (f *field) showMorale(units []*Unit, m Morale) {
	if up := lists.Where(units, (*Unit).isUp); up != nil {
		f.publish(engine.Event{Kind: engine.Noted, Spared: true, Text: fmt.Sprintf("%s %s %s.", roster.All(up), are(up), m)}, up[0].Side)
	}
}

// conform takes a unit out of its formation if its company is broken. It then moves as if in march formation.
func (b *Board) conform(u *Unit) {
	if b.morale(u) == Broken {
		u.Combat, u.Facing, u.Escort = false, u.Facing&^1, 0
	}
}

// surrender removes a unit that has broken in the enemy's hex, with all that it carries [17.A.2].
func (f *field) surrender(u *Unit) {
	f.announce(engine.Detail, u.Side, nil, "%s surrenders.", u)
	for _, gone := range append(f.passengers(u), u) {
		f.lose(gone, gone.Strength)
	}
}
