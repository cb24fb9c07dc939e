package firemove

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

// pact is what allies have said to each other of joint attacks in this player-turn. The
// enemy learns none of it until an attack is declared.
type pact struct {
	// Combat is the attack that the acting seat has proposed, and Agreed who has consented.
	Combat Combat        `json:"combat,omitzero"`
	Agreed []engine.Seat `json:"agreed,omitempty"`
	// Regardless says that it goes ahead without those who refuse. The leader alone knows.
	Regardless bool `json:"regardless,omitempty"`
	// Declined has the attacks that an ally has refused in this phase.
	Declined []Combat `json:"declined,omitempty"`
}

// pactSeenBy returns what a seat may know of Board.Pact.
func (b *Board) pactSeenBy(seat engine.Seat) pact {
	if !slices.Contains(b.rules.Seats[b.Phasing], seat) {
		return pact{}
	}
	seen := b.Pact
	seen.Regardless = seen.Regardless && seat == b.Acting
	return seen
}

// declined reports whether the attack that is proposed has been refused before.
func (t pact) declined() bool {
	return slices.ContainsFunc(t.Declined, func(old Combat) bool {
		return old.Target == t.Combat.Target && len(old.Attackers) == len(t.Combat.Attackers) && remaining(old.Attackers, t.Combat.Attackers) == nil
	})
}

// lent returns an ally's units in the attack that is proposed.
func (b *Board) lent(ally engine.Seat) []*Unit {
	return lists.Where(b.units(b.Pact.Combat.Attackers), func(u *Unit) bool { return u.Seat() == ally })
}

// proposeAttack declares an attack, once every ally that has a unit in it has consented.
// It holds a secret, and so always runs before the game next waits.
type proposeAttack struct {
	Combat     Combat `json:"combat"`
	Regardless bool   `json:"regardless,omitempty"`
}

func (proposeAttack) StepName() string { return "propose-attack" }

func (s proposeAttack) Do(p *engine.Play) {
	b := BoardOf(p)
	b.Pact = pact{Combat: s.Combat, Regardless: s.Regardless, Declined: b.Pact.Declined}
	seekConsent(p)
}

// seekConsent asks the next ally whose units are wanted. A trial takes the answer for granted.
func seekConsent(p *engine.Play) {
	b := BoardOf(p)
	for _, ally := range b.rules.Seats[b.Phasing] {
		switch {
		case ally == b.Acting || b.lent(ally) == nil || slices.Contains(b.Pact.Agreed, ally):
		case p.Trial():
			p.Tell(engine.Noted, p.Author(), "The next attack needs the consent of %s.", b.rules.seatName(ally))
		default:
			p.Push(consentChoice{Ally: ally})
			return
		}
	}
	p.Push(declareCombat{b.Pact.Combat})
	b.Pact = pact{Declined: b.Pact.Declined}
}

// consentChoice asks an ally for its units. Its own order for the same attack answers.
type consentChoice struct {
	Ally engine.Seat `json:"ally"`
}

func (consentChoice) StepName() string { return "consent-choice" }

func (c consentChoice) Questions(position engine.Position) []engine.Question {
	b := position.(*Board)
	q := engine.Question{Seat: c.Ally, Kind: "consent", Mode: engine.Choice, Verbs: []string{"consent"}}
	if proposed := &b.Pact.Combat; proposed.Attackers != nil {
		q.About = append(About(b.lent(c.Ally)), proposed.Target.String())
		q.Facts = map[string]int{"differential": b.Odds(proposed).Differential()}
	}
	switch {
	case b.Pact.declined():
		// Each question by mail starts a clock, so asking again and again could hold up a game.
		q.Mode = engine.Covert
	case b.stillToAct(c.Ally):
		q.Mode, q.Key = engine.Offer, b.turnKey()
	}
	return []engine.Question{q}
}

// Claims implements engine.Claimer. The order must be for this phase, and name the same
// units. With `regardless` it may name more, if events have taken those from the attack.
func (c consentChoice) Claims(v engine.View, earlier []orders.Order, o orders.Order) bool {
	b := Seen(v)
	proposed, names := b.Pact.Combat, o.Units("with")
	if o.Verb != "attack" || o.Hexes("")[0] != proposed.Target || !b.stillToAct(c.Ally) || b.phaseAfter(earlier) > b.Phase {
		return false
	}
	attackers := b.units(proposed.Attackers)
	for _, name := range names {
		u, err := b.findFriend(c.Ally, name)
		if !slices.Contains(attackers, u) && (!o.Regardless || err == nil && b.MayAttack(u, proposed.Target) == nil) {
			return false
		}
	}
	return !slices.ContainsFunc(attackers, func(u *Unit) bool { return !u.namedIn(names) })
}

func (c consentChoice) Default(engine.View, engine.Question) []engine.Step {
	return []engine.Step{giveConsent{Ally: c.Ally}}
}

func (c consentChoice) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b, answer := Seen(v).forBidding(), giveConsent{Ally: c.Ally, Given: !o.Has("no")}
	// Consent `for` some units does not cover others.
	if named := o.Units("for"); answer.Given && named != nil && !slices.Contains(named, b.Pact.Combat.Target.String()) &&
		slices.ContainsFunc(b.lent(c.Ally), func(u *Unit) bool { return !u.namedIn(named) }) {
		return engine.Answer{}, engine.ErrOtherQuestion
	}
	if _, _, bids := parseBid(o); !bids || o.Verb != "attack" {
		return engine.Then(answer)
	}
	b.Combat = b.Pact.Combat
	bid, err := b.readBid(c.Ally, o, v.Waiting())
	return engine.Answer{Steps: []engine.Step{setBid{bid}, answer}}, err
}

// giveConsent acts on an ally's answer. A refusal halts the leader's letter, unless that
// says `regardless`.
type giveConsent struct {
	Ally  engine.Seat `json:"ally"`
	Given bool        `json:"given,omitempty"`
}

func (giveConsent) StepName() string { return "give-consent" }

func (s giveConsent) Do(p *engine.Play) {
	b := BoardOf(p)
	t, ally := &b.Pact, b.rules.seatName(s.Ally)
	if s.Given || p.Author() == b.Acting {
		t.Agreed = lists.With(t.Agreed, s.Ally)
		seekConsent(p)
		return
	}
	lent := b.lent(s.Ally)
	p.Tell(engine.Noted, s.Ally, "%s asked for %s in an attack on %s, by %s, and did not have your consent.",
		b.rules.seatName(b.Acting), roster.All(lent), t.Combat.Target, roster.All(b.units(t.Combat.Attackers)))
	if !t.declined() {
		t.Declined = lists.With(t.Declined, t.Combat)
	}
	if t.Regardless {
		p.Tell(engine.Unused, b.Acting, "Left out of the attack: %s, since %s has not agreed to it [8.2].", roster.All(lent), ally)
		t.Combat.Attackers = remaining(t.Combat.Attackers, idsOf(lent))
		seekConsent(p)
		return
	}
	p.Halt(b.Acting, engine.Refuse("8.2", "%s has not agreed to the joint attack on %s", ally, t.Combat.Target).
		Try("Attack with your own units, or order it again once your ally has given the same order, or `standing consent yes`."))
	b.Pact, b.Combat = pact{Declined: t.Declined}, Combat{}
}

// vetConsent refuses a `consent` that no question awaits, since its author would take it
// to hold for the turn.
func vetConsent(v engine.View, o orders.Order) error {
	if _, q, _ := v.Asked(); o.Verb != "consent" || q.Kind == "consent" {
		return nil
	}
	return engine.Refuse("8.2", "No ally is waiting for your consent to a joint attack").
		Try("To agree in advance, write the same `attack` as he does, or `standing consent yes`.")
}
