package assault

import (
	"maps"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
)

// readers has the reader of each verb of a movement phase or the set-up, but for `done`.
var readers = map[string]func(*reading) error{
	"toc": (*reading).readTask, "rally": (*reading).readRally, "attach": (*reading).readAttach, "replace": (*reading).readReplace, "dummy": (*reading).readDummy,
	"formation": (*reading).readFormation, "cover": (*reading).readCover, "face": (*reading).readFace, "entrench": (*reading).readEntrench,
	"mount": (*reading).readMount, "dismount": (*reading).readDismount, "limber": (*reading).readLimber, "move": (*reading).readMove, "exit": (*reading).readMove,
	"deploy": (*reading).readDeploy, "place": (*reading).readPlace, "designate": (*reading).readDesignate,
}

// turnVerbs are those of a movement phase.
var turnVerbs = append(lists.Where(slices.Sorted(maps.Keys(readers)), func(verb string) bool { return !slices.Contains(onlySetUpVerbs, verb) }), "done")

// movement is the part of a movement phase in which the phasing side gives its orders [7.B].
type movement struct{}

func (movement) StepName() string { return "movement" }

func (movement) Questions(position engine.Position) []engine.Question {
	b := position.(*Board)
	return []engine.Question{{Seat: b.phasing().Seat, Kind: "turn", Mode: engine.Turn, Key: b.occasion(), Verbs: turnVerbs}}
}

func (movement) Default(engine.View, engine.Question) []engine.Step { return nil }

func (s movement) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	if o.Verb == "done" {
		return engine.Then(flee{}, endMovement{})
	}
	return carryOut(v, o, s)
}

// carryOut answers with the deeds of an order, and then some decision again.
func carryOut(v engine.View, o orders.Order, again engine.Decision) (engine.Answer, error) {
	b := seen(v)
	deeds, err := b.read(b.SideOf(v.Seat()), o, !v.Trial(), routes{})
	if err != nil {
		return engine.Answer{}, err
	}
	var steps []engine.Step
	for _, d := range deeds {
		steps = append(steps, d)
	}
	return engine.Then(append(steps, again)...)
}

// openMovement does what needs no order at the start of a movement phase.
func (f *field) openMovement() {
	f.reviewTasks()
	f.Purse = f.newPurse()
	f.rallyStaffs()
	f.rallySuppressed()
	f.relievePlanners()
	f.autospot(nil)
}

// atOutset refuses what belongs to the start of a movement phase, once that is past.
func (r *reading) atOutset(rule, what string) error {
	if r.Begun {
		return engine.Refuse(rule, "%s only at the start of a movement phase, and a unit has already moved or changed its state", what).
			Try("Put this order above those, or leave it for your next movement phase.")
	}
	return nil
}

// endMovement closes a movement phase.
type endMovement struct{}

func (endMovement) StepName() string { return "end-movement" }

func (endMovement) Do(p *engine.Play) {
	f := fieldOf(p)
	f.Tracks.Tell(p, f.phasing().Seat)
	f.markFatigue()
	f.settlePlans()
	if f.rehearsing() {
		return
	}
	f.attemptSpotting(anyUnit)
	f.closeAssaults()
	f.unspot()
	f.claimObjectives()
}

// markFatigue tires the leg units that have climbed, or moved in the second phase. The others
// are rested when the first ends [7.D] [7.E.2].
func (b *Board) markFatigue() {
	for u := range b.army(b.phasing()) {
		if b.Phase.isFirstMove() {
			u.Fatigued, u.Ran = u.Climbed, u.Moved
		} else if u.onFoot() && u.Moved && b.body(u).Hex != u.Began {
			u.Fatigued = true
		}
	}
}
