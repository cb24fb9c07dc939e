package modernbattles

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// Plan is what a game tells the bot about winning it. Its weights are on one
// scale, on which driving an enemy from unimportant ground is worth 1.
type Plan struct {
	Goals []Goal
	// Loss and Kill are the worth of a unit of the bot's own, and of the enemy's. If Loss is
	// the greater, the bot moves up in line and counts the enemy's reply against each attack.
	// If Kill is, its units go far out of their way to attack.
	Loss, Kill int
	// Reserves says that units which no goal needs stay where they are. Otherwise
	// each joins the nearest goal.
	Reserves bool
	// Regardless has the letter carry on whatever the dice do to it.
	Regardless bool
	// Aside, if set, picks the units that the bot is not to move.
	Aside func(*Unit) bool
	// Spares, if set, picks the enemy units with which the bot starts no fight.
	Spares func(*Unit) bool
	// Peril, if set, is what it costs a unit to end its move in a hex. A step of half
	// a movement point toward its goal is worth 2.
	Peril func(*Unit, hex.Hex) int
	// BeforeMoves, AfterMoves and AfterDone, if set, return orders for those places in
	// the letter. They get the bot's own board, and should do to it what a check of
	// those orders would.
	BeforeMoves, AfterMoves, AfterDone func(*Board) []string
}

// wary reports whether the side would rather keep its units than trade them.
func (p *Plan) wary() bool { return p.Loss > p.Kill }

// Goal is ground to take or to hold.
type Goal struct {
	Hex hex.Hex
	// Worth is what it means to drive the enemy from it.
	Worth int
	// Units is how many to send, artillery apart.
	Units int
	// Turns, if set, leaves out units that are further off than this.
	Turns int
	// Fits, if set, says which units are of use there.
	Fits func(*Unit) bool
	// Errand, if set, is something to do on arriving.
	Errand *Errand
	// Exit says that the units sent there are to leave the map by it.
	Exit bool
}

// Errand is an order of the folio's own, of the form `VERB UNIT`.
type Errand struct {
	Verb string
	Cost MP
	// Do shows the bot what the order will do to the board.
	Do func(*Board, *Unit)
}

// Plan sends the bot against the enemy's units.
func (Standard) Plan(v engine.View) Plan {
	b, side := Seen(v)
	plan := Plan{Loss: 6, Kill: 6}
	for u := range b.Enemies(side) {
		plan.Goals = append(plan.Goals, Goal{Hex: u.Hex, Worth: 2, Units: 2})
	}
	return plan
}

// away returns how far a unit is from a goal, in tenths of a turn's march.
func (t *bot) away(u *Unit, g *Goal) int {
	cost := t.rules.distances(u.Counter, g.Hex).from(t.whereabouts(u))
	if cost == far || u.Movement == 0 && cost > 0 || g.Fits != nil && !g.Fits(u) {
		return far
	}
	turns := 10 * cost / max(1, int(u.Movement/halfMP))
	if g.Turns > 0 && turns > 10*g.Turns {
		return far
	}
	return turns
}

// whereabouts returns a unit's hex, or one at which it could come on.
func (t *bot) whereabouts(u *Unit) hex.Hex {
	if h := cmp.Or(u.Hex, u.Start); h != hex.None {
		return h
	}
	return append(t.rules.exclusive.Entries(t.Board, u), hex.None)[0]
}

// own returns the bot's units that are on the map or due to arrive.
func (t *bot) own() []*Unit {
	return t.Where(func(u *Unit) bool {
		return u.Side == t.Phasing && (u.Hex != hex.None || t.due(u)) && (t.plan.Aside == nil || !t.plan.Aside(u))
	})
}

// assign pairs units with goals, the closest pairs first, until each goal has
// its number. Artillery, and whatever is left, goes to the nearest.
func (t *bot) assign() {
	type pair struct {
		unit       *Unit
		goal, away int
	}
	var pairs []pair
	for _, u := range t.own() {
		for i := range t.plan.Goals {
			if away := t.away(u, &t.plan.Goals[i]); away < far {
				pairs = append(pairs, pair{u, i, away})
			}
		}
	}
	slices.SortStableFunc(pairs, func(x, y pair) int { return x.away - y.away })
	t.tasks = make([]*Goal, len(t.Units))
	sent := make([]int, len(t.plan.Goals))
	for _, p := range pairs {
		if g := &t.plan.Goals[p.goal]; t.tasks[p.unit.ID] == nil && p.unit.Type != Artillery && sent[p.goal] < g.Units {
			t.tasks[p.unit.ID] = g
			sent[p.goal]++
		}
	}
	for _, p := range pairs {
		if g := &t.plan.Goals[p.goal]; t.tasks[p.unit.ID] == nil && g.Turns == 0 && (p.unit.Type == Artillery || !t.plan.Reserves) {
			t.tasks[p.unit.ID] = g
		}
	}
	t.fields = make([]*field, len(t.Units))
	for id, g := range t.tasks {
		if g != nil {
			t.fields[id] = t.rules.distances(t.Units[id].Counter, g.Hex)
		}
	}
}

// progress returns how much nearer to its goal a unit would be in a hex, in
// halves of a movement point.
func (t *bot) progress(u *Unit, h hex.Hex) int {
	field := t.fields[u.ID]
	if field == nil {
		return 0
	}
	return field.from(t.whereabouts(u)) - field.from(h)
}

// posted reports whether a unit stands on its goal, and is needed there.
func (t *bot) posted(u *Unit) bool { return t.tasks[u.ID] != nil && t.tasks[u.ID].Hex == u.Hex }
