package mechwar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var turnVerbs = slices.Concat(signalTurnVerbs,
	strings.Fields("move exit defilade column mount dismount push regroup dummy smoke fire halt light camouflage altitude work span ferry demolish snorkel phase done"))

// movement is the movement segment [4.1].
type movement struct{}

func (movement) StepName() string { return "movement" }

func (movement) Questions(position engine.Position) []engine.Question {
	return position.(*Board).turnQuestions()
}

func (movement) Default(engine.View, engine.Question) []engine.Step { return nil }

func (movement) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b := seen(v)
	if o.Verb == "done" {
		return b.readDone(o)
	}
	r := &reading{Board: b.clone(), side: b.acting(), order: o, lenient: !v.Trial()}
	if err := r.read(); err != nil {
		return engine.Answer{}, err
	}
	return engine.Then(append(r.steps(b.reservedBy(v.Waiting())), movement{})...)
}

// steps returns the deeds that have been read, with some units kept from firing in their course.
func (r *reading) steps(reserved []kit.UnitID) (steps []engine.Step) {
	for _, d := range r.deeds {
		if drawing, draws := d.(drawsFire); draws {
			d = drawing.sparing(reserved)
		}
		steps = append(steps, d)
	}
	return steps
}

// drawsFire is a deed that may start an exchange of fire.
type drawsFire interface {
	// sparing returns the deed with some units kept from answering that fire.
	sparing(reserved []kit.UnitID) deed
}

// reservedBy lists the platoons that could still take either part of a bounding overwatch, and
// which some orders are to bound. To fire would commit them to staying.
func (b *Board) reservedBy(waiting []orders.Order) (reserved []kit.UnitID) {
	if !slices.ContainsFunc(b.Companies, func(c Company) bool { return c.Command == Bounding }) {
		return nil
	}
	for _, waits := range waiting {
		for _, o := range waits.Branches() {
			if !slices.Contains([]string{"move", "exit", "mount", "regroup", "ferry"}, o.Verb) && (o.Verb != "column" || o.Has("off")) && (o.Verb != "defilade" || !o.Has("off")) {
				continue
			}
			for _, word := range o.Units("") {
				units, _ := b.named(b.acting(), word)
				reserved = append(reserved, idsOf(lists.Except(units, func(u *Unit) bool { return b.command(u) != Bounding }))...)
			}
		}
	}
	return reserved
}

// read turns any order of the segment or the set-up, but for `done`, into deeds.
func (r *reading) read() error {
	verb := r.order.Verb
	switch {
	case slices.Contains(signalTurnVerbs, verb):
		return r.readSignalOrder()
	case verb == "phase": // it has done its work by ending the opening
		return nil
	}
	var err error
	if read, spends := statusReaders[verb]; spends {
		err = r.keepingDoctrine(func() error { return read(r) })
	} else if read, known := otherReaders[verb]; known {
		err = read(r)
	} else {
		return engine.ErrOtherQuestion
	}
	return cmp.Or(err, r.vetFireAndMove())
}

// The reader of each verb. An order of statusReaders may use up the move that doctrine needs.
var (
	statusReaders = map[string]func(*reading) error{
		"defilade": (*reading).readDefilade, "column": (*reading).readColumn, "mount": (*reading).readMount, "dismount": (*reading).readDismount,
		"regroup": (*reading).readRegroup, "halt": (*reading).readShortHalt,
	}
	otherReaders = map[string]func(*reading) error{
		"move": (*reading).readMove, "exit": (*reading).readMove, "push": (*reading).readPush, "dummy": (*reading).readDummy, "smoke": (*reading).readScreen,
		"fire": (*reading).readFire, "light": (*reading).readLight, "camouflage": (*reading).readCamouflage, "altitude": (*reading).readAltitude,
		"work": (*reading).readWork, "span": (*reading).readBridge, "ferry": (*reading).readFerry, "demolish": (*reading).readDemolish, "snorkel": (*reading).readSnorkel,
		"deploy": (*reading).readDeploy, "place": (*reading).readPlace, "ambush": (*reading).readAmbush, "detach": (*reading).readDetach, "reduce": (*reading).readReduce,
	}
)

// try reads an order for the side that is acting. If it is sound, the board becomes what it
// would leave, and pointers to its units stay good.
func (b *Board) try(text string) ([]deed, bool) {
	o, err := grammar().Parse(text)
	r := &reading{Board: b.clone(), side: b.acting(), order: o}
	if err != nil || r.read() != nil {
		return nil, false
	}
	for _, d := range r.deeds {
		d.assume(b)
	}
	return r.deeds, true
}

// readDone ends the segment once its duties are met. If events have left one, `regardless`
// has the umpire meet it.
func (b *Board) readDone(o orders.Order) (engine.Answer, error) {
	duties := b.clone().meetDuties()
	if duties != nil && !o.Regardless {
		return engine.Answer{}, refuseDuties(duties)
	}
	var steps []engine.Step
	for _, d := range duties {
		steps = append(steps, remark{Seat: b.acting().Seat, Text: d.refusal.Reason + ", so I have ordered `" + d.order + "`."})
		for _, deed := range d.deeds {
			steps = append(steps, deed)
		}
	}
	return engine.Then(append(steps, endMovement{})...)
}

// refuseDuties explains the first of some duties, and gives orders for the rest too, so that one
// more letter can meet them all.
func refuseDuties(duties []duty) error {
	var cures []string
	for _, d := range duties {
		cures = append(cures, "`"+d.order+"`")
	}
	if len(duties) == 1 {
		return duties[0].refusal.Try("%s would do.", cures[0])
	}
	return duties[0].refusal.Try("That is the first of %d duties, for which %s would do.", len(duties), orders.List(cures, "and"))
}
