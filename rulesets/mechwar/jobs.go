package mechwar

import (
	"errors"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// A job is work that takes a unit whole movement phases. It goes on without further orders for as
// long as the unit stays where it is, and excuses it from moving [5.16] [29.16].

// task is a kind of job. The values are stored.
type task string

const (
	breaching task = "breach"
	sweeping  task = "sweep"
	digging   task = "dig"
	felling   task = "abatis"
	clearing  task = "clear"
	charging  task = "prepare"
	defusing  task = "defuse"
	bridging  task = "bridge"
	ferrying  task = "ferry"
)

// pooled reports whether squads add their phases together, and keep them when one stops [29.62] [29.63].
func (t task) pooled() bool { return t == breaching || t == sweeping || t == digging }

// delicate reports whether direct fire undoes it [29.41] [29.46] [29.51] [29.53].
func (t task) delicate() bool { return t == felling || t == clearing || t == charging || t == defusing }

// Job is what a unit is working at: in its own hex, or on the hexside toward Far.
type Job struct {
	Task   task    `json:"task,omitzero"`
	Far    hex.Hex `json:"far,omitzero"`
	Phases int     `json:"phases,omitzero"`
}

func (j Job) String() string {
	return strings.ReplaceAll(map[task]string{
		breaching: "breaching the minefield", sweeping: "sweeping the ditch toward @", digging: "clearing the escarpment", felling: "building abatis",
		clearing: "removing abatis", charging: "preparing the bridge to @", defusing: "defusing the bridge to @", bridging: "bridging to @", ferrying: "crossing to @",
	}[j.Task], "@", j.Far.String())
}

// Labor is the phases that a side's squads have put into one pooled job.
type Labor struct {
	Side int     `json:"side"`
	Hex  hex.Hex `json:"hex"`
	Job
	// Last is the movement phase in which they last worked on it.
	Last int `json:"last"`
}

// movesMade counts both sides' movement phases from the start of the game.
func (b *Board) movesMade() int { return b.Turn*kit.MovementPhases + b.Move }

func (l Labor) isOf(u *Unit) bool {
	return l.Side == u.side().Index && l.Task == u.Job.Task && sameBanks([2]hex.Hex{l.Hex, l.Far}, u.Hex, u.Job.Far)
}

// progress returns the phases that a unit's job has had, and those that it takes.
func (b *Board) progress(u *Unit) (done, needed int) {
	const turn = kit.MovementPhases / 2
	done = u.Job.Phases
	for _, l := range b.Labors {
		if lapsed := l.Task == digging && b.movesMade()-l.Last > len(b.Sides); l.isOf(u) && !lapsed { // [201.27]
			done = l.Phases
		}
	}
	switch u.Job.Task {
	case breaching:
		m, _ := b.minesIn(u.Hex)
		return done, breachingPhases[m.Kind]
	case bridging:
		return done, bridgingPhases[u.Span][b.WidthAt(u.Hex, u.Job.Far)]
	case ferrying:
		return done, b.ferryPhases(u.Hex, u.Job.Far)
	}
	return done, map[task]int{
		sweeping: breachingPhases[kit.DefensiveMines], digging: breachingPhases[kit.BarrierMines], // [201.43] [201.27]
		felling: 12 * turn, clearing: turn, charging: 3 * turn, defusing: 2 * turn,
	}[u.Job.Task]
}

// pointless reports why there is no such job to be done where a unit stands, if there is not.
func (b *Board) pointless(u *Unit, job Job) error {
	switch job.Task {
	case bridging:
		return b.mayBridge(u, job.Far)
	case ferrying:
		return b.mayFerry(u)
	}
	return b.mayEngineer(u, job)
}

// unfitToWork reports why a unit can do no work as it stands [29.15] [29.16].
func (b *Board) unfitToWork(u *Unit) error {
	const rule = "29.15"
	switch err := b.inHex(u); {
	case u.Engineer && u.Rides != 0:
		return mishap{engine.Refuse(rule, "%s is mounted", u).Try("Write `dismount %s` first.", u)}
	case err != nil:
		return err
	case b.command(u) != Bound && b.command(u) != Bounding && u.Engineer:
		return refuseWorker("29.16", u, b.command(u))
	case b.command(u) != Bound && b.command(u) != Bounding && u.Class == kit.Bridger:
		return refuseWorker("24.3", u, b.command(u))
	case b.engaged(u):
		return mishap{engine.Refuse(rule, "%s is in close assault", u).Try("Leave it out.")}
	case u.OnFoot() && u.Suppressed:
		return mishap{engine.Refuse(rule, "%s is suppressed", u).Try("Wait until the enemy's indirect fire phase has passed.")}
	case u.Engineer && u.Defilade:
		return mishap{engine.Refuse(rule, "%s is in defilade", u).Try("Write `defilade %s off` first.", u)}
	}
	return b.mayBound(u, "work")
}

func refuseWorker(rule string, u *Unit, command Command) error {
	return mishap{engine.Refuse(rule, "%s is under %s, and works only under Bound", u, command).Try("For your next movement phase, plot `command %s bound`.", u.Company.Name)}
}

// stalled reports why a job could make no headway in this phase.
func (b *Board) stalled(u *Unit, job Job) error {
	switch err := b.unfitToWork(u); {
	case err != nil:
		return err
	case job.Task == ferrying:
		return b.shortHanded("29.22", "The ferry", u, u.Hex, job.Far)
	case job.Task == bridging && u.Span != kit.AVLB:
		return b.shortHanded("29.21", u.Name, u, u.Hex)
	}
	return nil
}

func (b *Board) mayStart(u *Unit, job Job) error {
	if err := b.unfitToWork(u); err != nil {
		return err
	}
	return b.pointless(u, job)
}

// laboring reports whether a unit is at work: on its own job, or as the crew of a ferry or a pontoon bridge.
func (b *Board) laboring(u *Unit) bool {
	if u.Job.Task == "" && !u.Engineer || b.unfitToWork(u) != nil {
		return false
	}
	_, mansFerry := b.ferryAt(u.side(), u.Hex)
	return u.Job.Task != "" || mansFerry || slices.ContainsFunc(b.stack(u.side(), u.Hex), func(other *Unit) bool { return other.Job.Task == bridging })
}

// startJob sets a unit to work, or with no task has it stop.
type startJob struct {
	Unit kit.UnitID `json:"unit"`
	Job  Job        `json:"job,omitzero"`
}

func (startJob) StepName() string { return "start-job" }

func (s startJob) assume(b *Board) {
	u := b.unit(s.Unit)
	if u.Job.Task != s.Job.Task || u.Job.Far != s.Job.Far {
		u.Job = s.Job
	}
	if s.Job.Task != "" {
		u.take(bounding)
	}
	if s.Job.Task == ferrying {
		b.upset([]*Unit{u}) // a company cannot keep together over a ferry
	}
}

func (s startJob) Do(p *engine.Play) {
	f := fieldOf(p)
	u := f.unit(s.Unit)
	if s.assume(f.Board); s.Job.Task == "" {
		f.confide(u.side(), "%s stops work.", u)
		return
	}
	if s.Job.Task == breaching {
		if _, live := f.uncoverMines(u); !live {
			return
		}
	}
	done, needed := f.progress(u)
	from := ""
	if u.Moved || u.Spent > 0 {
		from = " after this"
	}
	f.confide(u.side(), "%s starts %s, which takes %s%s.", u, u.Job, orders.Counted(needed-done, "whole phase"), from)
	f.lookAfter([]*Unit{u})
}

// labor counts the phase for a unit that has a job, as the movement segment ends.
func (f *field) labor(u *Unit) {
	if u.Job.Task == "" {
		return
	}
	if refusal := (*engine.Refusal)(nil); errors.As(f.pointless(u, u.Job), &refusal) {
		f.confide(u.side(), "%s stops %s: %s.", u, u.Job, refusal.Reason)
		u.Job = Job{}
		return
	} else if errors.As(f.stalled(u, u.Job), &refusal) {
		f.confide(u.side(), "%s makes no headway in %s: %s [%s].", u, u.Job, refusal.Reason, refusal.Case)
		u.Job.Phases = 0
		return
	}
	if u.take(bounding); u.Moved || u.Spent > 0 {
		u.Job.Phases = 0
		return
	}
	done, needed := f.progress(u)
	if done++; done >= needed && u.Job.Task == ferrying && !f.fits(u.Job.Far, u) {
		f.confide(u.side(), "%s stays aboard the ferry, since %s has no room for it [6.4].", u, u.Job.Far)
		return
	} else if done >= needed {
		f.finishJob(u)
		return
	}
	if u.Job.Task.pooled() {
		f.Labors = lists.With(lists.Except(f.Labors, func(l Labor) bool { return l.isOf(u) }), Labor{u.side().Index, u.Hex, Job{u.Job.Task, u.Job.Far, done}, f.movesMade()})
	} else {
		u.Job.Phases = done
	}
	f.confide(u.side(), "%s is %s: %d of %d phases done.", u, u.Job, done, needed)
}

func (f *field) finishJob(u *Unit) {
	job, site := u.Job, Labor{Side: u.side().Index, Hex: u.Hex, Job: u.Job}
	f.Labors = lists.Except(f.Labors, func(l Labor) bool { return l.isOf(u) })
	for _, fellow := range f.counters(u.side(), site.isOf) {
		fellow.Job = Job{}
	}
	switch job.Task {
	case bridging:
		f.layBridge(u, job.Far)
	case ferrying:
		f.upset([]*Unit{u})
		f.report(u, "%s crosses by the ferry [24.1].", u)
		march{Units: []kit.UnitID{u.ID}, Path: []hex.Hex{job.Far}, Pace: walk, Ferry: true}.Do(f.play)
	default:
		f.finishEngineering(u, job)
	}
}

// disturb starts afresh the job of a unit that direct fire has been aimed at, if that is delicate.
func (f *field) disturb(u *Unit) {
	if u.Job.Task.delicate() && u.Job.Phases > 0 {
		u.Job.Phases = 0
		f.confide(u.side(), "%s has been fired on, and must begin %s again.", u, u.Job)
	}
}
