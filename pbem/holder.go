package pbem

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/store"
)

// The values of the terms `from`, `to` and `by` in an entry of the kind
// engine.EntryHolder. They are permanent.
const (
	HolderBot    = "bot"
	HolderPlayer = "player"

	ByHost     = "host"
	ByPlayer   = "player"
	ByDeadline = "deadline"
)

// Replace gives a seat at once to an address, or with "bot" to the bot. Before the
// game begins, the address is invited as any player is.
func (s *Service) Replace(game, seat, address string, reasons ...Reason) error {
	address = strings.ToLower(address)
	return s.intervene(game, explained(reasons, func(j *job) error {
		t := j.table
		place, err := findSeat(t.Game, seat)
		switch {
		case err != nil:
			return err
		case hiddenSeat(t.Game, place.Name):
			return fmt.Errorf("the sides of %s are drawn by lot, and secret until all have joined; call it off and create it again, or wait for the start", t.Name)
		case t.resigned(place):
			return fmt.Errorf("%s has resigned, and that cannot be undone; the bot plays the seat to the end", place.Name)
		case address != HolderBot:
			if err := j.vetHolder(place, address); err != nil {
				return err
			}
			return j.handToPlayer(place, address, ByHost)
		case place.Bot():
			return fmt.Errorf("the bot has %s already; give a player's address", place.Name)
		case !t.begun() && t.lastPlayer(place):
			return errors.New("every seat would be the bot's, and nobody would see the game; give a player's address")
		}
		return j.handToBot(place, ByHost)
	}))
}

// lastPlayer reports whether all the other seats are the bot's.
func (t *table) lastPlayer(seat *store.Seat) bool {
	return !slices.ContainsFunc(t.Seats, func(s store.Seat) bool { return s.Name != seat.Name && !s.Bot() })
}

// vetHolder says why an address cannot have a seat, if it cannot.
func (j *job) vetHolder(seat *store.Seat, address string) error {
	switch {
	case !IsAddress(address):
		return fmt.Errorf("%q is not a mail address; give one like anna@example.org, or `bot`", address)
	case strings.EqualFold(address, j.opts.Address):
		return errors.New("that is the umpire's own address; for the umpire to play the seat, give `bot`")
	case address == seat.Address:
		return fmt.Errorf("%s has that seat already; give another address", address)
	case silenced(j.tx, address):
		return fmt.Errorf("%s has asked not to be written to, and must first send me `subscribe`", address)
	case knowsRival(j.table.Game, seat, address):
		return fmt.Errorf("%s holds or has held another seat of this game, and would know the secrets of both; give another address", address)
	}
	return nil
}

// knowsRival reports whether an address holds or has held any seat but the given one.
func knowsRival(game *store.Game, seat *store.Seat, address string) bool {
	return slices.ContainsFunc(game.Seats, func(s store.Seat) bool {
		return s.Name != seat.Name && (s.Address == address || slices.Contains(s.Former, formerMark(game, address)))
	})
}

// formerMark lets a game recognise an address that it no longer keeps.
func formerMark(game *store.Game, address string) string {
	return fmt.Sprintf("%x", fingerprint("former", game.Name, address))[:32]
}

// handToBot has the bot play a seat from now on. by is ByHost, ByPlayer or ByDeadline.
func (j *job) handToBot(seat *store.Seat, by string) error {
	t, old := j.table, seat.Address
	sentence, why := "The host has given the seat %s to the umpire's bot.", "The host has given your seat to my bot."
	switch by {
	case ByPlayer:
		sentence, why = "The player of %s has handed the seat to the umpire's bot.", "My bot has your seat now, as you asked."
	case ByDeadline:
		sentence, why = "The umpire's bot takes over the seat %s.", "You have missed your deadline, so by the terms of the game my bot has your seat now."
	}
	t.announceHolder(seat, HolderBot, by, sentence)
	farewell := j.farewell(seat, why)
	press, err := j.reseat(seat, "")
	if err == nil && t.begun() && old != "" {
		notify(farewell, "You are now an observer, and will be sent the public news, the result and the record. Until the end the host can give you the seat back.")
		err = j.addObserver(old)
	}
	if err != nil {
		return err
	}
	farewell.Press = append(farewell.Press, press...)
	if err := j.sendFarewell(farewell, old); err != nil {
		return err
	}
	return t.playOn()
}

// handToPlayer gives a seat, with all that it knows, to an address that vetHolder has passed.
func (j *job) handToPlayer(seat *store.Seat, address, by string) error {
	t, old := j.table, seat.Address
	sentence, why := "The player of %s has handed the seat to another player.", address+" has accepted, and has your seat now."
	switch {
	case by == ByHost && seat.Bot():
		sentence = "The host has taken the seat %s from the bot, and given it to a player."
	case by == ByHost && seat.Open:
		sentence = "The host has given the open seat %s to a player."
	case by == ByHost:
		sentence, why = "The host has given the seat %s to another address.", "The host has given your seat to another address. If that is a surprise, ask the host."
	}
	t.announceHolder(seat, HolderPlayer, by, sentence)
	if err := j.sendFarewell(j.farewell(seat, why), old); err != nil {
		return err
	}
	return j.welcome(seat, address, by)
}

// welcome seats a newcomer, whose first report tells the game from its start.
func (j *job) welcome(seat *store.Seat, address, by string) error {
	t := j.table
	press, err := j.reseat(seat, address)
	if err != nil {
		return err
	}
	j.passClock(seat, by == ByHost)
	r := t.draft(seat.Name)
	r.Press = append(r.Press, press...)
	if !t.begun() {
		return nil
	}
	seat.Recap, r.AttachKey = 0, true
	t.recap(seat)
	notify(r, "You now play %s in the game %s. This report has all that the seat has seen, and any orders and plots that it has "+
		"in force. Reply to it to play: `help` lists the orders.", seat.Name, t.Name)
	// Among strangers, nobody has agreed to have an address shown.
	acquainted := len(t.Offered) == 0
	notify(r, "%s", t.termsShowing(acquainted))
	if t.RequireKeys {
		notify(r, keysRequired)
	}
	for _, other := range t.people() {
		if other != seat && acquainted && !t.resigned(other) {
			notify(t.draft(other.Name), "The reports of %s now go to %s.", seat.Name, address)
		}
	}
	return nil
}

// announceHolder is given a sentence with a place for the seat's name.
func (t *table) announceHolder(seat *store.Seat, to, by, sentence string, more ...string) {
	from := HolderPlayer
	if seat.Bot() {
		from = HolderBot
	}
	t.announce(engine.EntryHolder, seat.Name, fmt.Sprintf(sentence, seat.Name), append([]string{"from " + from, "to " + to, "by " + by}, more...)...)
}

// farewell begins the last mail to a seat's holder, which is not of the table and
// has no ticket. It takes over the answer to that player's letter, if there is one.
func (j *job) farewell(seat *store.Seat, why string) *store.Report {
	t, r := j.table, &store.Report{}
	if j.reply != nil && t.drafts[seat.Name] == j.reply {
		r, j.reply.Seat = j.reply, ""
	}
	delete(t.drafts, seat.Name)
	r.Game, r.Headline = t.Name, "You no longer have your seat"
	if seat.FirstReport != "" {
		r.References = []string{seat.FirstReport}
	}
	notify(r, "%s Your reports of the game %s take no more orders.", why, t.Name)
	return r
}

func (j *job) sendFarewell(r *store.Report, to string) error {
	if to == "" || r == j.reply {
		return nil
	}
	return j.enqueue(j.tx, r, to, false)
}

// reseat puts an address in a seat, or with "" the bot. Of the old holder's
// correspondence nothing stays but the press that never left, which it returns.
func (j *job) reseat(seat *store.Seat, address string) ([]store.Press, error) {
	t, old := j.table, seat.Address
	press, err := j.redirect(seat, address)
	if err := errors.Join(err, j.tx.DropLastReport(t.Name, seat.Name)); err != nil {
		return nil, err
	}
	seat.Open, seat.Joined, seat.Signer, seat.Successor = false, t.begun() || address == "", "", nil
	seat.Question, seat.Round, seat.Latest = "", seat.Round+1, store.Postmark{}
	t.lapseMotions()
	if !t.begun() {
		seat.Phrase, seat.Early = "", nil
	}
	if old != "" && seatOf(t.Game, old) == nil {
		if err := j.editLists(old, t.unlist); err != nil {
			return nil, err
		}
	}
	if address == "" {
		j.passClock(seat, true)
		return press, nil
	}
	return press, errors.Join(j.editLists(address, t.list), j.dropObserver(address))
}

// redirect changes a seat's address, notes that the old one knows its secrets, kills its
// tickets, and withdraws its reports from the outbox. It returns their press, which no
// later report would repeat.
func (j *job) redirect(seat *store.Seat, address string) (press []store.Press, err error) {
	old := seat.Address
	if old != "" && j.table.begun() {
		seat.Former = including(seat.Former, formerMark(j.table.Game, old))
	}
	seat.Address, seat.Voided, seat.FirstReport, seat.LastReport = address, seat.Reports, "", ""
	for after := uint64(0); ; {
		r, err := j.tx.ReportAfter(old, after)
		if r == nil {
			return press, err
		}
		// A damaged report names no game, and is the sender's to give up.
		if after = r.Number; r.Game == j.table.Name && r.Seat == seat.Name {
			if err := j.tx.Dequeue(r); err != nil {
				return nil, err
			}
			press = append(press, r.Press...)
		}
	}
}

// playOn follows the bot's taking a seat, which may be all that the game waited for.
func (t *table) playOn() error {
	if !t.begun() {
		return t.beginIfFull()
	}
	return t.playBots()
}
