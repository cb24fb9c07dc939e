package pbem

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

// longestHistory is in bytes of text. With its HTML and armour, the mail stays under 2 MB.
const longestHistory = 200 << 10

func historyRequest() request {
	return request{
		forms: []string{"history [all]", "history [turn|turns] N [to N]", "history [turn|turns] N-N"}, needs: needsGame,
		help: "Retells all that you have seen happen, or some game-turns of it. Turn 0 is what came before the first. " +
			"It needs no ticket, and with `game NAME` above it serves a game that is over.",
		examples: []string{"history", "history 3", "history 2 to 4"},
		vet:      vetHistory, answer: answerHistory,
	}
}

// gameTurn is what a seat saw in one game-turn.
type gameTurn struct {
	number int
	events []engine.Event
}

// turnNumber finds the game-turn in the heading of a player-turn.
var turnNumber = regexp.MustCompile(`\d+`)

// gameTurns sorts events by game-turn, and leaves out the keys and seals.
func gameTurns(seen engine.Visible) (turns []gameTurn) {
	number := 0
	for _, e := range seen.Events() {
		if e.Kind == engine.DiceKey {
			continue
		}
		if e.Kind == engine.TurnBegan {
			if n, err := strconv.Atoi(turnNumber.FindString(e.Text)); err == nil {
				number = n
			}
		}
		if len(turns) == 0 || turns[len(turns)-1].number != number {
			turns = append(turns, gameTurn{number: number})
		}
		turns[len(turns)-1].events = append(turns[len(turns)-1].events, e)
	}
	return turns
}

// seenTurns reads the game's events once for a letter, however many lines ask.
func (c call) seenTurns() ([]gameTurn, error) {
	if c.past != nil {
		return c.past, nil
	}
	events, err := c.tx.Events(c.table.Name, 0)
	c.past = gameTurns(engine.VisibleTo(c.seat.Name, events))
	return c.past, err
}

// turnsAsked returns false for a line that asks for all.
func turnsAsked(o orders.Order) (first, last int, named bool) {
	if first, last, named = o.Span(); !named {
		if first, named = o.Number(""); named {
			var ranged bool
			if last, ranged = o.Number("to"); !ranged {
				last = first
			}
		}
	}
	return min(first, last), max(first, last), named
}

func turnsPhrase(first, last int) string {
	if first == last {
		return fmt.Sprintf("turn %d", first)
	}
	return fmt.Sprintf("turns %d to %d", first, last)
}

func vetHistory(c call) error {
	turns, err := c.seenTurns()
	if err != nil {
		return err
	}
	if !c.table.begun() {
		return c.object("Play has not begun, so there is no history yet. Leave this line out until it has")
	}
	if len(turns) == 0 {
		return nil
	}
	earliest, newest := turns[0].number, turns[len(turns)-1].number
	if first, last, named := turnsAsked(c.Order); named {
		for _, n := range []int{first, last} {
			if n < earliest || n > newest {
				return c.object("There has been no turn %d. The history has %s, and `history` by itself sends all of it", n, turnsPhrase(earliest, newest))
			}
		}
	}
	return nil
}

// answerHistory adds the turns of one line to those of the lines above it.
func answerHistory(c call) error {
	first, last, named := turnsAsked(c.Order)
	turns, err := c.seenTurns()
	if err != nil {
		return err
	}
	r := c.reply
	if len(turns) == 0 && !c.repeated() {
		notify(r, "Nothing has happened yet, so there is no history.")
	}
	for _, turn := range turns {
		if (!named || first <= turn.number && turn.number <= last) && !slices.Contains(c.wantedTurns, turn.number) {
			c.wantedTurns = append(c.wantedTurns, turn.number)
		}
	}
	turns = slices.DeleteFunc(slices.Clone(turns), func(t gameTurn) bool { return !slices.Contains(c.wantedTurns, t.number) })
	if len(turns) > 0 {
		var told int
		r.Past, told = retell(turns, longestHistory)
		r.Topic = "History of " + turnsPhrase(turns[0].number, turns[told-1].number)
	}
	return nil
}

// retell joins as many whole turns as fit in a size, and says how to get the rest.
// Only a turn that is too long by itself is cut.
func retell(turns []gameTurn, room int) (events []engine.Event, told int) {
	remark := func(format string, args ...any) {
		events = append(events, engine.Event{Kind: engine.Noted, Text: fmt.Sprintf(format, args...)})
	}
	for ; told < len(turns); told++ {
		turn := turns[told]
		fits := slices.IndexFunc(turn.events, func(e engine.Event) bool { room -= len(e.Text); return room < 0 })
		switch {
		case fits < 0:
			events = append(events, turn.events...)
		case told == 0:
			events = append(events, turn.events[:fits]...)
			remark("(The rest of this turn is too long for a mail. The record will hold it.)")
		default:
			remark("(That is as much as one mail carries. For the rest, send `history %s`.)", turnsPhrase(turn.number, turns[len(turns)-1].number))
			return events, told
		}
	}
	return events, told
}
