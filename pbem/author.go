package pbem

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/store"
)

// author is who a letter is from, and how far that is proved.
type author struct {
	// player holds the address on file if there is a ticket, and otherwise the
	// one in From. All answers go there.
	player store.Player
	// known says that the address is on file, or is an organiser's.
	known bool
	// game is the one that the letter is about, if that can be told.
	game string

	ticket *store.Ticket
	// entitled says that the ticket stands where it counts.
	entitled bool
	// signer is the author's key, if the letter bears a good signature by it.
	signer *pgp.PublicKey
	// confirmed is the offered key, if the letter rightly confirms one.
	confirmed *store.KeyOffer
	// renewing says that the letter only brings a fresh copy of an expired key.
	renewing bool
	// barred is why nothing in the letter counts, if that is so.
	barred error
}

// proven reports whether the letter can only have come from its author.
func (a *author) proven() bool { return a.barred == nil && (a.entitled || a.signer != nil) }

// identify finds a letter's author. It changes nothing and holds no lock while
// it checks the signature.
func (s *Service) identify(in *arrival) (*author, error) {
	a := &author{player: store.Player{Address: in.mail.From}}
	inside := false
	err := s.opts.Store.View(func(tx *store.Tx) (err error) {
		if a.ticket, inside, err = findTicket(tx, in); err != nil {
			return err
		}
		if a.ticket != nil {
			a.player.Address = a.ticket.Address
		}
		player, err := tx.Player(a.player.Address)
		if player != nil {
			a.player = *player
		}
		a.known = player != nil || s.isOrganiser(a.player.Address)
		return err
	})
	if err != nil {
		return nil, err
	}
	a.game = a.gameOf(in.lines)
	a.barred = a.verify(in)
	// A header can be changed in the post. So it must not say where a signed text
	// applies, nor to whom an encrypted one is read back.
	a.entitled = a.ticket != nil && (inside || a.signer == nil && !in.body.Encrypted)
	return a, nil
}

// findTicket also says whether the ticket is in the text, rather than the header.
func findTicket(tx *store.Tx, in *arrival) (ticket *store.Ticket, inside bool, err error) {
	var written []string
	if line, ok := in.lines.Find("game"); ok {
		written = Tickets(line.Value(orders.Code))
	}
	quoted := Tickets(in.body.Quoted + in.body.Footer)
	header := Tickets(in.mail.Subject + " " + in.mail.InReplyTo)
	if in.body.Signature == nil && !in.body.Encrypted {
		quoted, header = nil, append(header, quoted...)
	}
	if ticket, err = latestTicket(tx, written); ticket == nil && err == nil {
		ticket, err = latestTicket(tx, quoted)
	}
	if ticket != nil || err != nil {
		return ticket, true, err
	}
	ticket, err = latestTicket(tx, header)
	return ticket, false, err
}

func (a *author) gameOf(l orders.Letter) string {
	line, named := l.Find("game")
	switch {
	case says(l, "new"):
		return ""
	case a.ticket != nil:
		return a.ticket.Game
	case named:
		return line.Value(orders.Name)
	case len(a.player.Games) == 1 && holds(l, needsSeat):
		return a.player.Games[0]
	}
	return ""
}

// verify holds the letter against the key that must have signed it, if any.
func (a *author) verify(in *arrival) error {
	if in.unreadable != nil {
		return fmt.Errorf("it could not be read: %w", in.unreadable)
	}
	if offer := a.offerNamed(in); offer != nil {
		key, err := pgp.ParsePublicKey(offer.Key)
		if err == nil {
			err = in.body.Signature.Verify(key, in.Received)
		}
		if err != nil {
			return fmt.Errorf("`confirm` must be signed by the key that you offered, but %w", err)
		}
		a.signer, a.confirmed = key, offer
		return nil
	}
	if a.player.Key == nil {
		return nil
	}
	key, err := pgp.ParsePublicKey(a.player.Key)
	if err == nil {
		err = in.body.Signature.Verify(key, in.Received)
	}
	if err == nil {
		a.signer = key
		return nil
	}
	if a.renewing = key != nil && renews(in, key); a.renewing {
		return nil
	}
	return fmt.Errorf("you have a key on file, so only text signed by it counts, but %w", err)
}

func (a *author) offerNamed(in *arrival) *store.KeyOffer {
	line, _ := in.lines.Find("confirm")
	i := slices.IndexFunc(a.player.Offers, func(offer store.KeyOffer) bool {
		return strings.EqualFold(offer.Code, line.Value(orders.Code)) && in.Received.Before(offer.Expires)
	})
	if i < 0 {
		return nil
	}
	return &a.player.Offers[i]
}

// renews reports whether a letter says only `key`, and is signed by a newer copy
// of the key on file. The old copy, once expired, can verify nothing.
func renews(in *arrival, old *pgp.PublicKey) bool {
	other := func(o orders.Order) bool { return substantial(o) && o.Verb != "key" }
	return says(in.lines, "key") && !holds(in.lines, other) && slices.ContainsFunc(in.body.Keys, func(k *pgp.PublicKey) bool {
		return k.Fingerprint() == old.Fingerprint() && in.body.Signature.Verify(k, in.Received) == nil
	})
}

func (a *author) plays(game string) bool { return slices.Contains(a.player.Games, game) }
