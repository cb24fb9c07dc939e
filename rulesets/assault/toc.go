package assault

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// Task is what a TOC does in a player-turn [6.A]. It keeps it until it is given another.
type Task uint8

// The tasks.
const (
	Commanding Task = iota
	Planning
	Executing
)

var taskWords = []string{"command", "plan", "execute"}

func (t Task) String() string { return taskWords[t] }

// planDecay is what the plan of a lost TOC loses in each later turn [6.B.3].
const planDecay = 2

// mayDo reports why a TOC cannot take a task, if it cannot.
func (b *Board) mayDo(u *Unit, t Task) error {
	const cure = "It can still command."
	switch {
	case u.Role != kit.TOC:
		return engine.Refuse("6.A", "%s is no TOC", u).Try("Name one.")
	case t == Commanding:
		return nil
	case b.Turn > 0 && b.staff(u.Commands().HQ) == nil:
		return engine.Refuse("6.B.4", "%s cannot %s while the headquarters of %s is not in play", u, t, u.Commands()).Try(cure)
	case t == Planning && u.Suppressed:
		return engine.Refuse("6.B.1", "%s is suppressed, and cannot plan", u).Try(cure)
	case b.morale(u) != Steady:
		return engine.Refuse("17.C", "%s is %s, and must rally before it can %s", u, b.morale(u), t).Try("Leave the order out.")
	case b.state(u.Company).Rallied:
		return engine.Refuse("17.C", "%s has spent a point to rally itself, so it commands in this turn", u).Try("Give the order in your next turn.")
	case t == Executing && u.Saved == 0:
		return engine.Refuse("6.A.3", "%s has accumulated no points", u).Try("Have it plan first.")
	}
	return nil
}

func (r *reading) readTask() error {
	task := Task(slices.IndexFunc(taskWords, r.order.Has))
	if r.Turn > 0 && (!r.Phase.isFirstMove() || r.Begun || len(r.Purse.Charges) > len(r.selfRallies())) {
		return engine.Refuse("6.A", "A TOC's action is declared at the very start of your first movement phase").Try("Make this the first order of that phase.")
	}
	return r.each(func(u *Unit) error { return r.mayDo(u, task) }, func(u *Unit) deed { return assignTask{Unit: u.ID, Task: task} })
}

// assignTask declares a TOC's action.
type assignTask struct {
	Unit kit.UnitID `json:"unit"`
	Task Task       `json:"task"`
}

func (assignTask) StepName() string { return "assign-task" }

func (s assignTask) assume(b *Board) {
	if b.unit(s.Unit).Task = s.Task; b.Turn == 0 {
		return
	}
	b.Purse = b.newPurse()
	b.Purse.Charges = b.selfRallies()
}

// selfRallies returns the charges that shaken staffs have had to pay before any order [17.C].
func (b *Board) selfRallies() (charges []Charge) {
	for i, s := range b.Purse.Sources {
		if s.Unit != 0 && s.Plans == 0 && s.Points > 0 && b.state(b.unit(s.Unit).Company).Rallied {
			charges = append(charges, Charge{Over: 1 << i, Sees: 1 << i, Paid: []int{i}, What: "to rally itself"})
		}
	}
	return charges
}

func (s assignTask) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	f.confide(f.unit(s.Unit).Side, "%s will %s.", f.unit(s.Unit), s.Task)
}

// reviewTasks has a TOC command once it can no longer do what it did.
func (f *field) reviewTasks() {
	for u := range f.army(f.phasing()) {
		// One that plans may yet shed its suppression in this phase, and one whose plan is spent waits for the next turn.
		able := *u
		able.Suppressed = false
		if !f.Phase.isFirstMove() {
			able.Saved++
		}
		if u.Role == kit.TOC && f.inPlay(u) && f.mayDo(&able, u.Task) != nil {
			f.confide(u.Side, "%s can no longer %s, and commands.", u, u.Task)
			u.Task = Commanding
		}
	}
}

// relievePlanners has a TOC command if it begins its player-turn suppressed, and has failed to rally [6.B.1].
func (f *field) relievePlanners() {
	for u := range f.army(f.phasing()) {
		if u.Task == Planning && u.Suppressed && f.Phase.isFirstMove() {
			assignTask{Unit: u.ID, Task: Commanding}.assume(f.Board)
			f.confide(u.Side, "%s is suppressed, so it cannot plan, and commands.", u)
		}
	}
}

// settlePlans takes from each plan what was spent, and adds what was planned [6.A.2] [6.B.3].
func (f *field) settlePlans() {
	for i, left := range f.Purse.left() {
		if s := f.Purse.Sources[i]; s.Plans != 0 {
			f.unit(s.Plans).Saved = left
		}
	}
	for u := range f.army(f.phasing()) {
		switch {
		case u.Role != kit.TOC:
		case u.eliminated() && u.Saved > 0 && f.Phase.isSecondMove() && f.Turn > u.Fell:
			u.Saved = max(0, u.Saved-planDecay)
			f.confide(u.Side, "The plan of %s is down to %s.", u, orders.Counted(u.Saved, "point"))
		case u.Task != Planning || !f.inPlay(u):
		case f.body(u).Moved:
			f.confide(u.Side, "%s has moved, and has planned nothing in this phase.", u)
		case f.mayDo(u, Planning) != nil:
			f.confide(u.Side, "Nothing is planned in this phase: %s", reasonOf(f.mayDo(u, Planning)))
		default:
			u.Saved = min(u.Rating.Planning, u.Saved+u.Rating.Command)
			f.confide(u.Side, "%s has planned, and has %s of at most %d.", u, orders.Counted(u.Saved, "point"), u.Rating.Planning)
		}
	}
}
