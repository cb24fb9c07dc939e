// Package drill is a tiny but real ruleset for tests of the engine and of all
// that is built on it. It is offered to no player.
//
// # The map
//
// The map runs from 0101 to 0604. A river parts columns 03 and 04, and only Mill
// Bridge, 0302-0402, crosses it. A road runs along row 02, and a trail from 0103
// by 0203 to 0303. The town of Millford is 0402, and 0601 is a lake. 0101, 0203,
// 0304 and 0504 are woods. Whoever stands in Millford at the end wins; if nobody
// does, it is a draw.
//
// # drill/duel
//
// Red and then blue take a player-turn in each of 2 game-turns. Red has R1
// (strength 6) in 0202 and R2 (2) in 0103. Blue has B1 (3) in 0402 and B2 (2) in
// 0603. In its player-turn each unit may move once and attack once.
//
//	move UNIT HEX...      every hex of the path. A unit has 3 MP; a hex costs 1,
//	                      woods 2 unless by road or trail. No hex holds two units.
//	attack HEX with UNIT  an adjacent enemy, even across the river. If one die plus
//	                      the differential (attacker less defender) is 4 or more,
//	                      the defender retreats one hex, or is lost if it cannot.
//	undo [UNIT...|all]    takes moves back, but none made before a unit came next
//	                      to a face-down enemy
//	done                  ends the player-turn
//	retreat UNIT HEX      the defender's Choice; by default the lowest-numbered
//	                      hex of those furthest from the attacker
//	advance UNIT          the attacker's Offer; by default it stays
//	if HEX is empty then ORDER [else ORDER]
//	standing retreat [for UNIT...] [when differential CMP VALUE] toward HEX|ask|default
//	standing advance [for UNIT...] always|ask|default
//	odds HEX [with UNIT], reach UNIT
//	sabotage              with the option faulty, passes the check, rolls a die
//	                      and panics; without it, is refused
//
// The option long makes the game 4 game-turns. R1 beats B1 whatever the die, so
// this first letter always takes Millford and sends B1 to 0403, unless blue has
// a standing order:
//
//	move R1 0302
//	attack 0402 with R1
//	advance R1
//	done
//
// # drill/triangle
//
// Red, blue and green play 2 game-turns, with the orders above and these:
//
//	plot HEX, plot nothing
//	standing fire hold|default
//
// Each game-turn opens with all three plotting in secret, in any order. When the
// last has plotted the plots are opened, and a unit in a plotted hex cannot move
// in that game-turn. Then red, blue and green each take a player-turn. A seat
// has 3 shells in all, and may not aim at its own unit. With the option delay a
// plot is opened a game-turn later, so that the last is never opened. With muster,
// secret dice give the face-down units their strengths.
//
// R1 (Lancers, 6) in 0102, B1 (Pikemen, 3) in 0602 and G1 (Rangers, 4) in 0404
// are face down: the others see the handle, but no name or strength until the
// unit fights. Green's G2 (Snipers, 1) in 0301 is wholly hidden, and cannot move
// or attack while it is. Unless told to hold, it fires at the first enemy that
// moves next to it, which reveals it and ends that move; a 6 also eliminates the
// mover. So `move R1 0202 0302 0402` stops in 0302.
//
// The set-ups are in the component file units.txt, which a test may replace.
package drill

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
)

//go:embed components
var embedded embed.FS

const (
	duel     = "drill/duel"
	triangle = "drill/triangle"
)

// Ruleset returns the ruleset named "drill".
func Ruleset() engine.Ruleset { return ruleset{} }

type ruleset struct{}

func (ruleset) Name() string { return "drill" }

func (ruleset) Vocabulary() orders.Vocabulary { return vocabulary }

func (ruleset) Components() component.Set { return component.BuiltIn(embedded) }

func (ruleset) Scenarios(component.Set) ([]engine.Scenario, error) { return scenarios(), nil }

func scenarios() []engine.Scenario {
	return []engine.Scenario{
		{ID: duel, Title: "Duel at Millford", Seats: []engine.Seat{"red", "blue"}, Turns: 2, PlayerTurns: 4, Options: []string{"long", "faulty"}},
		{ID: triangle, Title: "Three roads to Millford", Seats: []engine.Seat{"red", "blue", "green"}, Turns: 2, PlayerTurns: 6, Options: []string{"long", "delay", "muster"}},
	}
}

func (ruleset) Open(files component.Set, id string, options []string) (engine.Rules, error) {
	offered := scenarios()
	i := slices.IndexFunc(offered, func(s engine.Scenario) bool { return s.ID == id })
	if i < 0 {
		return nil, engine.UnknownScenario(id, offered)
	}
	r := &rules{scenario: offered[i], grammar: orders.NewGrammar(vocabulary), faulty: slices.Contains(options, "faulty")}
	if err := r.scenario.VetOptions(options); err != nil {
		return nil, err
	}
	r.muster = slices.Contains(options, "muster")
	if slices.Contains(options, "delay") {
		r.delay = 1
	}
	if slices.Contains(options, "long") {
		r.scenario.Turns *= 2
		r.scenario.PlayerTurns *= 2
	}
	file, err := files.Parse("map.txt")
	if err != nil {
		return nil, err
	}
	if r.ground, err = terrain.Read(file); err != nil {
		return nil, err
	}
	if file, err = files.Parse("units.txt"); err != nil {
		return nil, err
	}
	for _, row := range file.Rows("units", strings.TrimPrefix(id, "drill/")) {
		if err := r.readUnit(row); err != nil {
			return nil, err
		}
	}
	if len(r.setUp) == 0 {
		return nil, fmt.Errorf("units.txt has no units for %s", id)
	}
	return r, nil
}

func (r *rules) readUnit(row component.Row) (err error) {
	if err = row.Want(6, "red R1 Guards 6 0202 face-up"); err != nil {
		return err
	}
	u := unit{Seat: engine.Seat(row.Fields[0]), Handle: row.Fields[1], Name: row.Fields[2], Face: face(row.Fields[5])}
	if !slices.Contains([]face{faceUp, faceDown, hidden}, u.Face) {
		return row.Errorf("a unit is face-up, face-down or hidden, not %q", u.Face)
	}
	if u.Strength, err = row.Int(3, 1, 9); err != nil {
		return err
	}
	u.Hex, err = row.Hex(row.Fields[4], r.ground.Grid)
	r.setUp = append(r.setUp, u)
	return err
}
