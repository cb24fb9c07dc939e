package pbem

import (
	"cmp"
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
	// key is the one on file, if any, and updated says that the letter added to it.
	key     *pgp.PublicKey
	updated bool
	// renewing says that the letter is only about keys, and that its author may be
	// unable to use the one on file. It is answered in clear, and outside any game.
	renewing bool
	// unsigned is why the key on file does not vouch for such a letter, if so.
	unsigned error
	// barred is why nothing in the letter counts, if that is so.
	barred error
}

// proven reports whether the letter can only have come from its author.
func (a *author) proven() bool {
	return a.barred == nil && !a.renewing && (a.entitled || a.signer != nil)
}

// identify finds a letter's author. It changes nothing and holds no lock while
// it checks the signature.
func (s *Service) identify(in *arrival) (*author, error) {
	a := &author{player: store.Player{Address: in.mail.From}}
	inside := false
	err := s.opts.Store.View(func(tx *store.Tx) (err error) {
		if a.ticket, inside, err = findTicket(tx, in); err != nil {
			return err
		}
		switch {
		case in.share != nil:
			if a.player.Address = in.share.author; a.ticket != nil && a.ticket.Address != in.share.author {
				a.ticket, a.barred = nil, errOtherAuthor
			}
		case a.ticket != nil:
			if a.player.Address = a.ticket.Address; turnsElsewhere(tx, in.lines, a.ticket) {
				a.ticket = nil
			}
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
	if in.share != nil && a.ticket == nil && !says(in.lines, "game") && holds(in.lines, needsSeat) {
		a.game = in.share.game
	}
	a.barred = cmp.Or(a.verify(in, s.keys), a.barred)
	// A header can be changed in the post. So it must not say where a signed text
	// applies, nor to whom an encrypted one is read back.
	a.entitled = a.ticket != nil && (inside || a.signer == nil && !in.body.Encrypted)
	return a, nil
}

// findTicket also says whether the ticket is in the text, rather than the header.
func findTicket(tx *store.Tx, in *arrival) (ticket *store.Ticket, inside bool, err error) {
	var written []string
	for _, o := range in.lines.Orders {
		if o.Verb == "game" && len(written) < maxGames {
			written = append(written, Tickets(o.Value(orders.Code))...)
		}
	}
	quoted := Tickets(in.body.Quoted + in.body.Footer)
	header := Tickets(in.mail.Subject + " " + in.mail.InReplyTo)
	if !in.sealed() {
		quoted, header = nil, append(header, quoted...)
	}
	for i, codes := range [][]string{written, quoted, header} {
		if in.share != nil {
			codes = slices.DeleteFunc(codes, func(code string) bool {
				t, _ := tx.Ticket(code) // latestTicket meets any error again
				return t != nil && !in.share.admits(t, i == 0)
			})
		}
		if ticket, err = latestTicket(tx, codes); ticket != nil || err != nil {
			return ticket, i < 2, err
		}
	}
	return nil, false, nil
}

// turnsElsewhere reports whether a reply to one game's report is about another of its
// author's games, for which that report's ticket is no good.
func turnsElsewhere(tx *store.Tx, l orders.Letter, ticket *store.Ticket) bool {
	line, named := l.Find("game")
	if !named || line.Has("ticket") || line.Value(orders.Name) == ticket.Game {
		return false
	}
	game, _ := tx.Game(line.Value(orders.Name))
	return game != nil && seatOf(game, ticket.Address) != nil
}

func (a *author) gameOf(l orders.Letter) string {
	line, named := l.Find("game")
	switch {
	case says(l, "new"), asksForSeat(l, a.ticket):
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
func (a *author) verify(in *arrival, keys pgp.Ring) error {
	if in.unreadable != nil {
		return fmt.Errorf("it could not be read: %w", in.unreadable)
	}
	var unconfirmed error
	if offer := a.offerNamed(in); offer != nil {
		if unconfirmed = a.confirm(in, offer); unconfirmed == nil {
			return nil
		}
	}
	if a.player.Key == nil {
		return unconfirmed
	}
	if err := a.loadKey(in, keys); err != nil {
		return fmt.Errorf("your key on file cannot be read, which the host must mend: %w", err)
	}
	err := in.body.Signature.Verify(a.key, in.Received)
	if err == nil {
		a.signer = a.key
	} else if lapsed := a.key.Vet(in.Received); lapsed != nil {
		// That is why gpg would not sign, or signed with another key.
		err = lapsed
	}
	other := func(o orders.Order) bool { return substantial(o) && o.Verb != "key" && o.Verb != "confirm" }
	a.renewing = says(in.lines, "key", "confirm") && !holds(in.lines, other) && (err != nil || a.key.VetRecipient(in.Received) != nil)
	switch {
	case unconfirmed != nil:
		return unconfirmed
	case err == nil || a.renewing:
		a.unsigned = err
		return nil
	}
	return fmt.Errorf("you have a key on file, so only text signed by it counts, but %w", err)
}

// confirm checks that a letter is signed by the key whose code it bears.
func (a *author) confirm(in *arrival, offer *store.KeyOffer) error {
	key, err := pgp.ParsePublicKey(offer.Key)
	switch signature := in.body.Signature; {
	case err != nil:
	case signature != nil && !key.Issued(signature):
		err = fmt.Errorf("it is signed by key %s; %s", signature.Issuer, key.SignWith())
	default:
		err = signature.Verify(key, in.Received)
	}
	if err != nil {
		return fmt.Errorf("`confirm` must be signed by the key that you offered, but %w", err)
	}
	a.key, a.signer, a.confirmed = key, key, offer
	return nil
}

// loadKey reads the key on file, and adds what the letter brings of it: a new
// subkey, a later expiry or a revocation. The key itself has signed those, so the
// letter need not be signed, as it cannot be once the key has lapsed.
func (a *author) loadKey(in *arrival, keys pgp.Ring) (err error) {
	if a.key, err = keys.Parse(a.player.Key); err != nil {
		return err
	}
	if key := a.key.Updated(pgp.KeyFile{Keys: in.allKeys(), Revocations: in.body.Revocations}); key != nil {
		// An offer may have been signed by a part that is now revoked.
		a.key, a.updated, a.player.Key, a.player.Offers = key, true, key.Bytes(), nil
	}
	return nil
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

func (a *author) plays(game string) bool { return slices.Contains(a.player.Games, game) }
