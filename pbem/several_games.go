package pbem

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/store"
)

// A letter for several games is dealt with as several letters by one author, each in a
// transaction of its own and with a fingerprint of its own. So a crash between two
// loses and repeats nothing, and a fault in one stops no other.

// maxGames is how many games one letter may serve.
const maxGames = 20

// share places an arrival that is one game's part of a letter.
type share struct {
	game string
	// author is the address that the whole letter speaks for.
	author string
	// games are those of all the parts. idle are those that had no orders, and only the
	// first part lists them.
	games, idle []string
	last        bool
}

// divide returns a job for each game of the letter, or nil if it is to be read whole.
func (j *job) divide() ([]*job, error) {
	in, from := j.in, j.from
	// Such a letter has one answer, whatever games it names.
	whole := from.barred != nil || from.renewing || !from.known && from.ticket == nil || in.count() > maxOrders ||
		says(in.lines, "new") || holds(in.lines, concernsAddress)
	if whole && j.thawing == "" || !says(in.lines, "game") {
		return nil, nil
	}
	var games, idle []string
	for _, o := range in.lines.Orders {
		if o.Verb == "game" && !slices.Contains(games, o.Value(orders.Name)) {
			games = append(games, o.Value(orders.Name))
		}
	}
	if j.crowded = len(games) > maxGames; j.crowded {
		return nil, nil
	}
	answered, err := j.answeredGame()
	if err != nil || len(games) == 1 && (answered == "" || answered == games[0]) {
		return nil, err
	}
	var jobs []*job
	games = nil
	for _, part := range j.grammar.Divide(in.body.Text, answered) {
		if part.Idle {
			idle = append(idle, part.Game)
			continue
		}
		own, body := *in, *in.body
		body.Text, games = part.Text, append(games, part.Game)
		own.body, own.lines, own.share = &body, j.grammar.Read(part.Text, nil), &share{game: part.Game, author: from.player.Address}
		jobs = append(jobs, &job{Service: j.Service, now: j.now, thawing: j.thawing, in: &own})
	}
	for i, part := range jobs {
		if part.in.share.games, part.in.share.last = games, i == len(jobs)-1; i == 0 {
			part.in.share.idle = idle
		}
	}
	return jobs, nil
}

// repliedGame finds the game in the subject of a reply.
var repliedGame = regexp.MustCompile(`\[([a-z][a-z0-9_-]*)\].*\[ticket `)

// statedGame names the game whose report the letter answers, if the mail says.
func (a *arrival) statedGame() string {
	if found := repliedGame.FindStringSubmatch(a.mail.Subject); found != nil && !a.sealed() {
		return found[1]
	}
	return quotedGame(a.body)
}

// answeredGame goes by the mail alone where it can, so that a letter divides alike each
// time that it is read.
func (j *job) answeredGame() (game string, err error) {
	mail := j.in.mail
	if game = j.in.statedGame(); game != "" || j.in.sealed() {
		return game, nil
	}
	err = j.opts.Store.View(func(tx *store.Tx) error {
		ticket, err := latestTicket(tx, Tickets(mail.Subject+" "+mail.InReplyTo))
		if ticket != nil {
			game = ticket.Game
		}
		return err
	})
	return game, err
}

func quotedGame(body *letter.Body) string {
	game, _ := Addressed(body, orders.Letter{})
	return game
}

// PartFor returns a signed letter as it was read for one game: whole, unless it serves
// several. grammar is that of all games.
func PartFor(grammar *orders.Grammar, body *letter.Body, game string) *letter.Body {
	for _, part := range grammar.Divide(body.Text, quotedGame(body)) {
		if part.Game == game {
			own := *body
			own.Text = part.Text
			return &own
		}
	}
	return body
}

// admits reports whether a ticket may serve the part. One from the subject or the
// quotation serves its own game only. One on the part's own line may be beside a
// mistyped name, of which its author must be told.
func (s *share) admits(t *store.Ticket, written bool) bool {
	if written {
		return t.Game == s.game || !slices.Contains(s.games, t.Game)
	}
	return t.Game == s.game && t.Address == s.author
}

var errOtherAuthor = errors.New("its tickets were sent to different addresses, and a letter speaks for only one. " +
	"Send the orders for this game in a letter of their own")

// remarkOnParts tells of what the author may have meant for a game that gets no answer.
func (j *job) remarkOnParts() error {
	if !j.from.proven() {
		return nil
	}
	if share := j.in.share; share != nil && share.idle != nil {
		notify(j.reply, "Your letter had no orders below the `game` line of %s, so I did nothing there.", orders.List(share.idle, "or"))
	}
	if end, ok := j.in.lines.Find("end"); ok {
		below := strings.Join(strings.Split(j.in.whole, "\n")[end.Line:], "\n")
		for _, found := range gameLine.FindAllStringSubmatch(below, maxGames) {
			if name := strings.ToLower(found[1]); name != j.from.game && j.from.plays(name) {
				notify(j.reply, "Nothing below `end` is read, and that is where your letter names the game %s. "+
					"Send any orders for it again, with `end` only below the last game's.", name)
			}
		}
	}
	return nil
}

// outcomeOfAll is the one that most needs its author's attention.
func outcomeOfAll(outcomes []Outcome) Outcome {
	for _, o := range []Outcome{Failed, Refused, Accepted, Checked, Repeated} {
		if slices.Contains(outcomes, o) {
			return o
		}
	}
	return Ignored
}
