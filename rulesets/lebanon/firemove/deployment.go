package firemove

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
)

// Deployable returns the units that a seat sets up on the map.
func (b *Board) Deployable(seat engine.Seat) []*Unit {
	return b.Where(func(u *Unit) bool { return u.Seat() == seat && b.PostOf(u).Area != nil })
}

// propose sets a seat's units down as the scenario suggests, or else as near to that
// as there is room.
func (b *Board) propose(seat engine.Seat) {
	units := b.Deployable(seat)
	for _, u := range units {
		b.Put(u, hex.None)
	}
	// Those with the least ground to choose from go first.
	slices.SortStableFunc(units, func(x, y *Unit) int { return len(b.PostOf(x).starts) - len(b.PostOf(y).starts) })
	for _, u := range units {
		post := b.PostOf(u)
		if i := slices.IndexFunc(post.proposal, func(h hex.Hex) bool { return b.mayStart(u, h) && b.At(h) == nil }); i >= 0 {
			b.Put(u, post.proposal[i])
		} else {
			b.Put(u, b.nearestStart(u, lists.With(post.proposal, post.Area.Middle())[0]))
		}
	}
}

// mayStart reports whether a hex is ground that a unit may set up in, if it is vacant.
func (b *Board) mayStart(u *Unit, h hex.Hex) bool {
	_, found := slices.BinarySearch(b.PostOf(u).starts, h)
	return found
}

// nearestStart returns the vacant hex nearest to another in which a unit may set up, or
// hex.None.
func (b *Board) nearestStart(u *Unit, near hex.Hex) hex.Hex {
	return deploy.Nearest(lists.Where(b.PostOf(u).starts, func(h hex.Hex) bool { return b.At(h) == nil }), near, nil)
}

// vetPosts tries the scenario's proposals, since a seat that is late must be able to
// accept them.
func (r *rules) vetPosts() error {
	b := r.newBoard()
	b.fillPosts(func(int) int { return 0 })
	for _, seat := range r.setUp {
		b.propose(seat)
		for _, u := range b.Deployable(seat) {
			if u.Hex == hex.None {
				return b.PostOf(u).row.Errorf("this area has no room for %s: make it larger, or its force smaller", u)
			}
		}
		var refusal *engine.Refusal
		if errors.As(r.exclusive.VetSetUp(b, seat), &refusal) {
			return r.Setup.Scenario.Errorf("the set-up proposed for %s breaks a rule: propose other hexes. %s", seat, refusal.Reason)
		}
	}
	return nil
}

// proposeDeployment sets a seat's units down, and asks it to accept or amend that if it
// has any choice.
type proposeDeployment struct {
	Seat engine.Seat `json:"seat"`
}

func (proposeDeployment) StepName() string { return "propose-deployment" }

func (s proposeDeployment) Do(p *engine.Play) {
	b := BoardOf(p)
	b.Acting = s.Seat
	b.propose(s.Seat)
	p.Push(announceSetUp{})
	if slices.ContainsFunc(b.Deployable(s.Seat), func(u *Unit) bool { return len(b.PostOf(u).starts) > 1 }) {
		p.Push(deployment{})
	}
}

// deployment asks the acting seat where its units start.
type deployment struct{}

func (deployment) StepName() string { return "deployment" }

func (deployment) Questions(position engine.Position) []engine.Question {
	return deploy.Questions(position.(*Board).Acting)
}

func (deployment) Default(engine.View, engine.Question) []engine.Step { return nil }

func (d deployment) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b := Seen(v)
	if o.Verb == "done" {
		return engine.Answer{}, b.rules.exclusive.VetSetUp(b, b.Acting)
	}
	u, err := b.Find(b.Acting, o.Value(orders.Unit))
	if err != nil {
		return engine.Answer{}, err
	}
	if b.PostOf(u).Area == nil {
		return engine.Answer{}, engine.Refuse(b.PostOf(u).Case, "%s starts the game off the map", u).Try("The roster says how it arrives.")
	}
	step, err := b.planDeployment(u, o.Hexes("")[0], v.Waiting()[1:])
	return engine.Answer{Steps: []engine.Step{step, d}}, err
}

// planDeployment puts a unit in a hex. One that was only proposed there, or that a later
// order places again, makes way.
func (b *Board) planDeployment(u *Unit, h hex.Hex, later []orders.Order) (deployUnit, error) {
	step, other := deployUnit{Unit: u.ID, Hex: h}, b.At(h)
	start, post := deploy.Start{Unit: u.Name, Hex: h}, b.PostOf(u)
	var refusal *engine.Refusal
	switch {
	case !post.Area.Contains(h):
		refusal = start.Outside(post.Case, post.Area)
	case !b.rules.Open(h):
		refusal = start.Refuse("5.2", "which no unit may enter")
	case !b.mayStart(u, h):
		keeper := slices.IndexFunc(b.rules.Posts, func(p *Post) bool { return slices.Contains(p.starts, h) })
		refusal = start.Refuse(b.rules.Posts[keeper].Case, "which the set-up keeps for another unit")
	case other == nil || other == u:
		return step, nil
	case other.Seat() != u.Seat() || other.Is(HasMoved) && !placesAgain(later, other):
		refusal = start.Refuse("5.3", "which holds %s", other)
	default:
		if step.Aside = u.Hex; !b.mayStart(other, u.Hex) {
			step.Aside = b.nearestStart(other, h)
		}
		if step.Aside != hex.None || placesAgain(later, other) {
			return step, nil
		}
		refusal = start.Refuse("5.3", "since %s has no other hex", other)
	}
	return step, deploy.Instead(refusal, b.nearestStart(u, h), u.Hex)
}

func placesAgain(later []orders.Order, u *Unit) bool {
	return slices.ContainsFunc(orders.UntilDone(later), func(o orders.Order) bool { return o.Verb == "deploy" && u.namedIn(o.Units("")) })
}

// deployUnit sets a unit in its starting hex. Any unit that is there goes to Aside, or
// if that is hex.None, waits off the map for a later order of the letter.
type deployUnit struct {
	Unit  UnitID  `json:"unit"`
	Hex   hex.Hex `json:"hex"`
	Aside hex.Hex `json:"aside,omitempty"`
}

func (deployUnit) StepName() string { return "deploy" }

func (s deployUnit) Do(p *engine.Play) {
	b := BoardOf(p)
	u, text := b.Unit(s.Unit), ""
	b.Put(u, hex.None)
	if other := b.At(s.Hex); other != nil {
		b.Put(other, s.Aside)
		other.Status &^= HasMoved
		if text = fmt.Sprintf(", and %s makes way", other); s.Aside != hex.None {
			text += " to " + s.Aside.String()
		}
	}
	b.Put(u, s.Hex)
	u.Status |= HasMoved
	deploy.Start{Unit: u.Name, Hex: s.Hex}.Announce(p, u.Seat(), text)
}

// announceSetUp puts on record where the acting seat has set up.
type announceSetUp struct{}

func (announceSetUp) StepName() string { return "announce-set-up" }

func (announceSetUp) Do(p *engine.Play) {
	b := BoardOf(p)
	var starts []deploy.Start
	for _, u := range b.Deployable(b.Acting) {
		if u.Status &^= HasMoved; u.Hex == hex.None {
			p.Announce(engine.Noted, b.Acting, nil, "%s takes no part: those who set up earlier have left it no room [5.3]", u)
			u.Post = 0
			continue
		}
		starts = append(starts, deploy.Start{Unit: u.Name, Hex: u.Hex})
		b.rules.exclusive.Entered(p, u, []hex.Hex{u.Hex})
	}
	deploy.AnnounceAll(p, b.Acting, b.rules.seatName(b.Acting), starts)
}

// Duty implements engine.Dutiful. Only a set-up that has been left against the rules
// needs more than `done`: it goes back to the proposal.
func (r *rules) Duty(v engine.View) string {
	b := Seen(v).Clone()
	var letter strings.Builder
	if b.Phase == Deployment && r.exclusive.VetSetUp(b, v.Seat()) != nil {
		b.propose(v.Seat())
		for _, u := range b.Deployable(v.Seat()) {
			if u.Hex != hex.None {
				fmt.Fprintf(&letter, "deploy %s %s\n", u, u.Hex)
			}
		}
	}
	return letter.String() + "done\n"
}
