package pbem

import (
	"fmt"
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
	return []request{
		{
			forms: []string{`join ["TEXT"]`}, needs: needsTurn,
			help:     "Takes the seat to which you were invited. The phrase, if you give one, is shown to all and mixed into the dice, so that the host cannot have chosen them. Standing orders may come in the same letter.",
			examples: []string{"join", `join "a wet Tuesday in March"`},
			vet:      vetJoin,
		},
	}
}

func vetJoin(c call) error {
	switch phrase := c.Value(orders.Text); {
	case c.seat.Joined || c.repeated():
		return c.object("You have joined already. Leave this line out")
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
	if len(t.absent()) > 0 {
		return nil
	}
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
	return t.submitText(seat.Name, strings.Join(sound, "\n"))
}

// absent lists the seats that have not joined.
func (t *table) absent() []string {
	var names []string
	for _, s := range t.Seats {
		if !s.Joined {
			names = append(names, string(s.Name))
		}
	}
	return names
}

// describeLobby says what is wanted of a seat, as a view does once there is one.
func (t *table) describeLobby(seat *store.Seat, r *store.Report) {
	var headline string
	switch {
	case t.ended():
		headline = "Called off"
		notify(r, "The game was called off before it began.")
	case seat.Joined:
		headline = "Waiting for " + orders.List(t.absent(), "and") + " to join"
		notify(r, "You have joined as %s. The game begins when every player has, and is waiting for %s. You will be sent a report then.",
			seat.Name, orders.List(t.absent(), "and"))
	default:
		headline, r.AttachKey = "Invitation to play "+string(seat.Name), true
		r.Notices = append(r.Notices, t.invitation(seat)...)
	}
	if r.Headline == "" && (r.Reply == nil || r.Reply.Outcome == string(Accepted)) {
		r.Headline = headline
	}
}

func (t *table) invitation(seat *store.Seat) []string {
	scenario := t.book.Scenario()
	invited := t.Organiser + " invites you"
	if seat.Address == t.Organiser {
		invited = "You have created this game, and are"
	}
	text := []string{
		fmt.Sprintf("%s to play %s in %s (%s, %d turns).", invited, seat.Name, scenario.Title, scenario.ID, scenario.Turns),
		"To accept, reply with this line:",
		`    join "any phrase you like"`,
		"Your phrase is mixed into the dice, so that nobody can have chosen them. To decline, reply `resign " + t.Name + "`. " +
			"`help` lists all the orders.",
		"Another side may move before you write again. To have a say in what your units do meanwhile, add standing orders " +
			"to your reply: `help standing` explains them.",
		t.terms(),
	}
	if t.RequireKeys {
		text = append(text, "This game requires OpenPGP keys. If I do not have yours yet, first reply `key` with your public key attached.")
	}
	return append(text, "My reports are signed, and my public key is attached.")
}

// terms lays out who plays, and on what conditions.
func (t *table) terms() string {
	var lines []string
	row := func(name, value string) { lines = append(lines, fmt.Sprintf("    %-10s %s", name, value)) }
	for _, s := range t.Seats {
		if s.Bot() {
			row(string(s.Name), "the umpire's bot")
		} else {
			row(string(s.Name), s.Address)
		}
	}
	if len(t.Options) > 0 {
		row("with", strings.Join(t.Options, ", "))
	}
	t.describeTiming(row)
	return strings.Join(lines, "\n")
}
