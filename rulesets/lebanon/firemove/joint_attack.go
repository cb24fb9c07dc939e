package firemove

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

// pact has the allies' answers about the attack that is being read.
type pact struct {
	Agreed  []engine.Seat `json:"agreed,omitempty"`
	Refused []engine.Seat `json:"refused,omitempty"`
}

// awaitedAlly returns a seat whose units a combat needs, and which has not agreed.
func (b *Board) awaitedAlly(c Combat) (engine.Seat, bool) {
	for _, u := range b.units(c.Attackers) {
		if seat := u.Seat(); seat != b.Acting && (b.Pact == nil || !slices.Contains(b.Pact.Agreed, seat)) {
			return seat, true
		}
	}
	return "", false
}

func (b *Board) refuseWithoutConsent(ally engine.Seat) *engine.Refusal {
	return engine.Refuse("8.2", "%s has not agreed to this joint attack", b.rules.SeatName(ally)).
		Try("Attack with your own units, or have your ally give the same order, or `standing consent yes`.")
}

// seekConsent asks an ally for its units. A trial takes the answer for granted.
type seekConsent struct {
	Combat Combat      `json:"combat"`
	Ally   engine.Seat `json:"ally"`
	// Regardless says that the attack goes ahead without them if need be.
	Regardless bool `json:"regardless,omitempty"`
}

func (seekConsent) StepName() string { return "seek-consent" }

func (s seekConsent) Do(p *engine.Play) {
	if p.Trial() {
		p.Tell(engine.Noted, p.Author(), "The next attack needs the consent of %s.", BoardOf(p).rules.SeatName(s.Ally))
		p.Push(giveConsent{seekConsent: s, Given: true})
		return
	}
	p.Push(consentChoice(s))
}

// consentChoice is that question. The ally's own order for the same attack answers it.
type consentChoice seekConsent

func (consentChoice) StepName() string { return "consent-choice" }

func (c consentChoice) lent(b *Board) []*Unit {
	return where(b.units(c.Combat.Attackers), func(u *Unit) bool { return u.Seat() == c.Ally })
}

func (c consentChoice) Questions(position engine.Position) []engine.Question {
	b := position.(*Board)
	q := engine.Question{
		Seat: c.Ally, Kind: "consent", Mode: engine.Choice, Verbs: []string{"consent"},
		About: append(About(c.lent(b)), c.Combat.Target.String()), Facts: map[string]int{"differential": b.Odds(&c.Combat).Differential()},
	}
	if b.StillToAct(c.Ally) {
		q.Mode, q.Key = engine.Offer, b.TurnKey()
	}
	return []engine.Question{q}
}

// Claims implements engine.Claimer.
func (c consentChoice) Claims(v engine.View, o orders.Order) bool {
	if o.Verb != "attack" || o.Hexes("")[0] != c.Combat.Target {
		return false
	}
	// Either letter may still name a unit that events have taken from the attack.
	names, attackers := o.Units("with"), Seen(v).units(c.Combat.Attackers)
	return !slices.ContainsFunc(attackers, func(u *Unit) bool { return !u.namedIn(names) })
}

func (c consentChoice) Default(engine.View, engine.Question) []engine.Step {
	return []engine.Step{giveConsent{seekConsent: seekConsent(c)}}
}

func (c consentChoice) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b, answer := Seen(v), giveConsent{seekConsent: seekConsent(c), Given: !o.Has("no")}
	// Consent `for` some units does not cover others.
	if named := o.Units("for"); answer.Given && named != nil && !slices.Contains(named, c.Combat.Target.String()) &&
		slices.ContainsFunc(c.lent(b), func(u *Unit) bool { return !u.namedIn(named) }) {
		return engine.Answer{}, engine.ErrOtherQuestion
	}
	if _, _, bids := parseBid(o); !bids || o.Verb != "attack" {
		return engine.Then(answer)
	}
	b.Combat = c.Combat
	bid, err := b.readBid(c.Ally, o, v.Waiting())
	return engine.Answer{Steps: []engine.Step{setBid{bid}, answer}}, err
}

// giveConsent notes an ally's answer. A refusal halts the leader's letter.
type giveConsent struct {
	seekConsent
	Given bool `json:"given,omitempty"`
}

func (giveConsent) StepName() string { return "give-consent" }

func (s giveConsent) Do(p *engine.Play) {
	b := BoardOf(p)
	var answers pact
	if b.Pact != nil {
		answers = *b.Pact
	}
	switch {
	case s.Given:
		answers.Agreed = with(answers.Agreed, s.Ally)
		b.Pact = &answers
	case s.Regardless:
		answers.Refused = with(answers.Refused, s.Ally)
		b.Pact = &answers
	default:
		b.Pact, b.Combat = nil, Combat{}
		p.Halt(b.Acting, b.refuseWithoutConsent(s.Ally))
	}
	if !s.Given {
		p.Tell(engine.Noted, s.Ally, "%s asked for %s in an attack on %s, and did not have your consent.",
			b.rules.SeatName(b.Acting), NameAll(consentChoice(s.seekConsent).lent(b)), s.Combat.Target)
	}
}
