package pbem

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
)

// answerWithoutGame deals with a letter that concerns no game that exists, or
// none that can be told.
func (j *job) answerWithoutGame() error {
	l := j.in.lines
	switch {
	case j.from.barred != nil:
		j.refuseBarred()
	case says(l, "new"):
		return j.create(l)
	case asksForSeat(l, j.from.ticket):
		return j.answerSeatRequest(l)
	case isOffer(j.from.ticket) && !j.from.renewing:
		return j.answerOffer(l)
	case !attempts(l):
		j.doubtful = true
		j.refuse("I found no orders in it. To play, reply to your latest report. `status` sends that again, and `help` lists the orders.")
	case holds(l, speaks):
		j.refuse("It bears no ticket that I issued. Send your orders as a reply to the latest report of their game.")
		return j.listGames()
	default:
		return j.answerRequests(l)
	}
	return nil
}

func startsWithNew(p orders.Problem) bool {
	return strings.HasPrefix(strings.ToLower(p.Text)+" ", "new ")
}

// answerRequests serves the orders that need no game: help, keys, and a status
// that can only list the author's games.
func (j *job) answerRequests(l orders.Letter) error {
	wrong := objections(l.Problems)
	for _, o := range l.Orders {
		switch {
		case setsUp(o) && slices.ContainsFunc(l.Problems, startsWithNew):
			// The line that creates the game is the one at fault.
		case setsUp(o):
			wrong.add(o, "`%s` belongs after the line that creates a game: `new NAME SCENARIO`", o.Verb)
		case o.Verb == "game" && !j.from.renewing && !isOffer(j.from.ticket):
			wrong.add(o, "%s", j.unknownGame(o.Value(orders.Name), "You have no seat in a game"))
		default:
			if err := j.vetRequest(nil, l, o, &wrong); err != nil {
				return err
			}
		}
	}
	accepted := j.settle(l, wrong)
	if err := j.answerQueries(nil, l, wrong); err != nil {
		return err
	}
	if holds(l, needsSeat) && !says(l, "games") {
		if err := j.listGames(); err != nil {
			return err
		}
	}
	if j.reply.Help && j.reply.HelpVerb == "" {
		if err := j.introduce(); err != nil {
			return err
		}
	}
	if !accepted {
		return nil
	}
	if err := j.applyKeys(l); err != nil {
		return err
	}
	return j.applyRequests(nil, l, needsNothing)
}

// introduce opens the help for someone who is not writing about a game.
func (j *job) introduce() error {
	scenarios, err := j.opts.Catalog.Scenarios()
	if err != nil || len(scenarios) == 0 {
		return err
	}
	r := j.reply
	notify(r, "I am a program that referees wargames by mail. These are the scenarios that I know, with their seats:")
	var lines []string
	for _, s := range scenarios {
		lines = append(lines, "    "+s.ID+": "+strings.Join(seatNames(s), ", "))
		if len(s.Options) > 0 {
			lines = append(lines, "        options: "+strings.Join(s.Options, ", "))
		}
	}
	notify(r, "%s", strings.Join(lines, "\n"))
	notify(r, "`games open` lists the games that have a seat free for anyone, and `join NAME` asks for one. `games` lists your own.")
	if !j.mayCreate(j.from.player.Address) {
		notify(r, "To play in any other, ask the host of this umpire to have you invited.")
		return nil
	}
	notify(r, "To start a game against my bot, send a letter like this. To play a person, put an address in place of `bot`, or `open` for whoever asks first.")
	notify(r, "%s", FirstLetter(scenarios[0], j.from.player.Address))
	return nil
}
