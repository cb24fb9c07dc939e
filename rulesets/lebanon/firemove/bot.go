package firemove

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// bot writes one letter. It plays each move on its own copy of the view, by the rules that
// will check it, so it is never refused.
//
// It plans for its whole side from what all can see, and writes its own seat's share.
// Allied bots thus come to the same plan without a word, and can attack together.
type bot struct {
	*Board
	plan   Plan
	seat   engine.Seat
	side   Side
	letter strings.Builder

	pieces  []*piece
	targets []*target
	// claims has the seat whose unit has stood in each hex in this player-turn. An ally
	// keeps out, since he cannot count on its being vacant.
	claims []engine.Seat
	// prizes has one more than the place in Plan.Goals of each hex's goal.
	prizes []int16
	threat threat
	// hand has the seat's markers that no order has yet been given, and spare counts those
	// of the side that no assault has counted on.
	hand  []Chit
	spare int
	// heading is an order that must come before the next, if there is a next.
	heading string
}

// piece is a unit that the bot plans for.
type piece struct {
	*Unit
	reach *hex.Reach
	// entries are where it could arrive, if it is off the map.
	entries []hex.Hex
	// peril is what the enemy's fire, and his attacks, may cost it under each shift of cover.
	peril [mostShift + 1]struct{ fire, attack int }
	// engaged is the target of the assault that it belongs to.
	engaged *target
	// errand is the hex that it is making for.
	errand hex.Hex
}

// Bot implements engine.Rules.
func (r *rules) Bot(v engine.View) string {
	b := Seen(v)
	_, q, asked := v.Asked()
	switch {
	case !asked:
		return ""
	case q.Mode != engine.Turn:
		// The seat has inherited an `ask`, or a letter that has run out.
		return "default\n"
	}
	t := &bot{Board: b.Clone(), plan: r.plan(b, v.Seat()), seat: v.Seat()}
	t.side, _ = r.SideOf(t.seat)
	t.writeStanding(v.Standing())
	if t.survey(); b.Phase == Deployment {
		t.setUp()
		return t.letter.String() + r.Duty(v)
	}
	t.heading = "regardless"
	if t.Phase <= GroundCombat {
		t.firstWave()
		t.Phase, t.heading = MobileMovement, strings.TrimSpace(t.heading+"\nphase mobile")
	}
	t.secondWave()
	return t.letter.String() + "done\n"
}

func (t *bot) writeStanding(inForce []orders.Order) {
	for _, policy := range t.plan.Standing {
		kind, _, _ := strings.Cut(policy, " ")
		if !slices.ContainsFunc(inForce, func(o orders.Order) bool { return o.Keyword() == kind }) {
			t.write("standing %s", policy)
		}
	}
}

// survey lists the forces of both sides.
func (t *bot) survey() {
	t.claims, t.prizes = make([]engine.Seat, t.rules.Map.Size()), make([]int16, t.rules.Map.Size())
	for i, goal := range t.plan.Goals {
		t.prizes[t.index(goal.Hex)] = int16(i + 1)
	}
	t.hand, t.spare, t.threat = t.Hand(t.seat), t.held(t.side)-t.plan.Reserve, t.readThreat()
	for i := range t.Units {
		u := &t.Units[i]
		switch {
		case !u.Alive() || u.Due != 0:
		case u.Side() != t.side:
			if u.Hex != hex.None {
				t.targets = append(t.targets, t.study(u))
			}
		// Once the turn is under way, an ally's letter is written and cannot be guessed.
		case u.Seat() == t.seat || !t.Announced:
			t.pieces = append(t.pieces, t.enlist(u))
		}
		if u.Hex != hex.None && u.Side() == t.side {
			t.claims[t.index(u.Hex)] = u.Seat()
		}
	}
}

// setUp moves units from their proposed hexes into better cover. Hunters stay on their
// start line, and a set-up that a player has left against the rules is for Duty to mend.
func (t *bot) setUp() {
	legal := func() bool { return t.rules.exclusive.VetSetUp(t.Board, t.seat) == nil }
	if t.plan.Hunt || !legal() {
		return
	}
	for _, p := range t.pieces {
		if p.Seat() != t.seat || p.Hex == hex.None || p.Is(HasMoved) {
			continue
		}
		proposed := p.Hex
		for _, h := range t.PostOf(p.Unit).Area.Hexes() {
			if before := p.Hex; t.At(h) == nil && t.stance(p, h) > t.stance(p, before)+inertia && t.mayStart(p.Unit, h) {
				if t.Put(p.Unit, h); !legal() {
					t.Put(p.Unit, before)
				}
			}
		}
		if p.Hex != proposed {
			t.write("deploy %s %s", p.Name, p.Hex)
		}
	}
}

// firstWave writes what is left of the movement, bombardment and combat phases.
func (t *bot) firstWave() {
	if t.Phase == Movement {
		t.runExits()
	}
	assaults := t.formAssaults()
	if t.Phase == Movement {
		// Mobile units that could strike a second blow wait for their own phase.
		t.maneuver(func(p *piece) bool { return p.engaged == nil && (!p.Mobile || !t.withinReach(p, assaults)) })
	}
	t.fight(assaults)
}

// secondWave writes the mobile phases.
func (t *bot) secondWave() {
	for _, x := range t.targets {
		x.Status &^= WasAttacked
	}
	assaults := t.formAssaults()
	if t.Phase == MobileMovement {
		t.maneuver(func(p *piece) bool { return p.engaged == nil || p.Is(HasAttacked) })
	}
	t.fight(assaults)
}

func (t *bot) index(h hex.Hex) int { return t.rules.Map.Index(h) }

// held counts a side's markers, which all can do.
func (t *bot) held(side Side) (markers int) {
	for _, n := range t.rules.Nations {
		if n.Side == side {
			markers += len(t.Hands[n.ID])
		}
	}
	return markers
}

func (t *bot) write(format string, args ...any) {
	if t.heading != "" {
		t.letter.WriteString(t.heading + "\n")
		t.heading = ""
	}
	fmt.Fprintf(&t.letter, format, args...)
	t.letter.WriteByte('\n')
}
