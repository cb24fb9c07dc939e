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
	case t == Executing && u.Saved == 0:
		return engine.Refuse("6.A.3", "%s has accumulated no points", u).Try("Have it plan first.")
	}
	return nil
}

func (r *reading) readTask() error {
	task := Task(slices.IndexFunc(taskWords, r.order.Has))
	if r.Turn > 0 && (!r.Phase.isFirstMove() || r.Begun || r.Purse.Charges != nil) {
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
	// A shaken staff has spent a point on itself already, and a broken one has none.
	old := b.Purse.Sources
	b.Purse = b.newPurse()
	for i, source := range b.Purse.Sources {
		if source.Unit != 0 && source.Plans == 0 && b.state(b.unit(source.Unit).Company).Rallied {
			if at := slices.IndexFunc(old, func(was Source) bool { return was.Unit == source.Unit }); at >= 0 {
				b.Purse.Sources[i].Points = old[at].Points
			}
		}
	}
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
		case u.Task == Planning && f.inPlay(u) && !f.body(u).Moved && f.mayDo(u, Planning) == nil:
			u.Saved = min(u.Rating.Planning, u.Saved+u.Rating.Command)
			f.confide(u.Side, "%s has planned, and has %s of at most %d.", u, orders.Counted(u.Saved, "point"), u.Rating.Planning)
		}
	}
}
