package pbem

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// The lobby is a game between its creation and the last `join`.

const (
	longestPhrase = 200
	mostEarly     = 200
)

func lobbyRequests() []request {
	return slices.Concat([]request{
		{
			forms: []string{`join ["TEXT"]`, `join NAME ["TEXT"]`, `join NAME [as] SEAT ["TEXT"]`}, needs: needsTurn,
			help:          "Takes the seat to which you were invited. The phrase, if you give one, is shown to all and mixed into the dice, so that the host cannot have chosen them. Standing orders may come in the same letter. With the name of an open game, it asks for an invitation to a free seat there. Anyone may do that.",
			examples:      []string{"join", `join "a wet Tuesday in March"`, "join friday", "join friday as red"},
			fromStrangers: true, vet: vetJoin,
		},
	}, listingRequests(), watchRequests(), callOffRequests())
}

func vetJoin(c call) error {
	name, side := c.Value(orders.Name), engine.Seat(c.Value(orders.Seat))
	switch phrase := c.Value(orders.Text); {
	case name != "" && name != c.table.Name:
		return c.object("This letter is about the game %s. To ask for a seat in another, send this line in a letter of its own", c.table.Name)
	case c.seat.Joined || c.repeated():
		return c.object("You have joined already. Leave this line out")
	case side != "" && hiddenSeat(c.table.Game, c.seat.Name):
		return c.object("Your side is drawn by lot, and cannot be chosen. Write `join` alone")
	case side != "" && side != c.seat.Name:
		return c.object("This invitation is for %s. Write `join` alone to take that seat", c.seat.Name)
	case c.table.RequireKeys && c.from.signer == nil:
		return c.object("This game requires a key of every player. First send `key` with your OpenPGP public key attached, and confirm it")
	case len(phrase) > longestPhrase:
		return c.object("A phrase may have %d characters at most. Shorten it", longestPhrase)
	case ticketShape.MatchString(phrase):
		return c.object("The phrase is shown to all, and this one holds what looks like a ticket. Choose another")
	}
	return nil
}

// vetEarly checks orders for a game that has not begun. Standing orders are tried
// on a copy of its opening position, and then wait. Others cannot be checked,
// since the dice that may come before them are not yet fixed.
func (t *table) vetEarly(seat *store.Seat, l orders.Letter, wrong *objections) {
	var standing []orders.Order
	for _, o := range l.ForRules() {
		switch {
		case hiddenSeat(t.Game, seat.Name):
			wrong.add(o, "%s", afterTheLot)
		case o.Role != orders.Standing:
			wrong.add(o, "The game has not begun. Until it does, I take only `join`, standing orders and press. Send this in reply to the first report")
		case !seat.Joined && !says(l, "join"):
			wrong.add(o, "You have not joined yet. Add the line `join`")
		case len(seat.Early)+len(standing) >= mostEarly:
			wrong.add(o, "I keep %d standing orders at most before the game begins. Send this one afterwards", mostEarly)
		default:
			standing = append(standing, o)
		}
	}
	opening, _ := engine.NewGame(t.book.Rules, engine.Env{Dice: func(int, int, int) int { return 1 }})
	*wrong = append(*wrong, opening.View(seat.Name).Check(standing).Problems...)
}

func (t *table) applyInLobby(seat *store.Seat, l orders.Letter) error {
	for _, o := range l.ForRules() {
		seat.Early = append(seat.Early, o.Text)
	}
	if o, ok := l.Find("join"); ok {
		seat.Joined, seat.Phrase = true, o.Value(orders.Text)
	}
	return t.beginIfFull()
}

// beginIfFull starts a game that is in the lobby, if every seat has joined.
func (t *table) beginIfFull() error {
	if t.begun() || t.ended() || absent(t.Game) != nil {
		return nil
	}
	t.revealLot()
	phrases := map[engine.Seat]string{}
	for _, s := range t.Seats {
		phrases[s.Name] = s.Phrase
	}
	t.change.Add(t.match.Start(phrases))
	for _, s := range t.people() {
		if err := t.submitEarly(s); err != nil {
			return &fault{cause: err}
		}
	}
	return t.playBots()
}

// submitEarly puts in force the standing orders that a seat gave in the lobby, but
// for any that the opening dice have made wrong.
func (t *table) submitEarly(seat *store.Seat) error {
	var sound []string
	view := t.match.Game().View(seat.Name)
	for _, text := range seat.Early {
		l := t.book.Grammar().Read(text, t.book.IsUnit)
		if problems := slices.Concat(l.Problems, view.Check(l.ForRules()).Problems); len(problems) > 0 {
			notify(t.draft(seat.Name), "Your order `%s`, given before the game began, is not in force: %s", text, problems[0].Reason)
		} else {
			sound = append(sound, text)
		}
	}
	if seat.Early = nil; sound == nil {
		return nil
	}
	return t.submitText(t.match.Submit, seat.Name, strings.Join(sound, "\n"))
}

// absent says who has not joined: seats by name, and then how many others.
func absent(game *store.Game) []string {
	var names []string
	unnamed := 0
	for _, s := range game.Seats {
		switch {
		case s.Joined:
		case hiddenSeat(game, s.Name):
			unnamed++
		default:
			names = append(names, string(s.Name))
		}
	}
	if unnamed > 0 {
		names = append(names, orders.Counted(unnamed, "more player"))
	}
	return names
}

// describeLobby says what is wanted of a seat, as a view does once there is one.
func (t *table) describeLobby(seat *store.Seat, r *store.Report) {
	r.SeatHidden = hiddenSeat(t.Game, seat.Name)
	headline, awaited := "", orders.List(absent(t.Game), "and")
	switch {
	case t.ended():
		headline = "Called off"
		notify(r, "The game was called off before it began.")
	case seat.Joined:
		headline = "Waiting for " + awaited + " to join"
		joined := "You have joined as " + string(seat.Name) + "."
		if r.SeatHidden {
			joined = "You have joined, and will learn your side at the start."
		}
		notify(r, "%s The game begins when every player has joined, and is waiting for %s. You will be sent a report then.", joined, awaited)
		if slices.Contains(t.Offered, seat.Name) {
			notify(r, "Until then, `resign %s` frees your seat for someone else.", t.Name)
		}
	default:
		headline, r.AttachKey = t.invitationHeadline(seat), true
		r.Notices = append(r.Notices, t.invitation(seat)...)
	}
	if r.Headline == "" && (r.Reply == nil || r.Reply.Outcome == string(Accepted)) {
		r.Headline = headline
	}
}

func (t *table) invitationHeadline(seat *store.Seat) string {
	if hiddenSeat(t.Game, seat.Name) {
		return "Invitation to play, sides by lot"
	}
	return "Invitation to play " + string(seat.Name)
}
