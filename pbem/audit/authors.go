package audit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/pgp"
)

// author is what the ledger shows of who wrote one seat's orders.
type author struct {
	seat engine.Seat
	// createdForBot says who had the seat at first, and changes are its holder entries.
	createdForBot bool
	changes       []ledger.Entry
	// phrase is the seat's part of the dice salt.
	phrase string
	// left is the entry at which the player resigned, or 0.
	left      int
	forfeited bool
	// keys are all its holders', oldest first. key is the present holder's, or nil.
	keys    []*pgp.PublicKey
	key     *pgp.PublicKey
	letters []*signedLetter
	// invites says that the holder has signed an invitation to take over, and not withdrawn it.
	invites bool
	// missed are its missed deadlines, and proxies counts the letters written for it.
	missed  []ledger.Entry
	proxies int
	// unsigned are the player's orders and resignation that came with no signature.
	unsigned []int
	// early is the entry that holds the standing orders given in the lobby, or 0.
	early int
	// earlyEchoes are those of them that saved reports accept.
	earlyEchoes []string
}

func (q *inquiry) author(seat string) *author {
	if i := slices.IndexFunc(q.authors, func(a *author) bool { return string(a.seat) == seat }); i >= 0 {
		return q.authors[i]
	}
	return nil
}

// entry returns an entry by its number, or an empty one.
func (q *inquiry) entry(number int) ledger.Entry {
	if number < 1 || number > len(q.record.Ledger) {
		return ledger.Entry{}
	}
	return q.record.Ledger[number-1]
}

// phrase returns a seat's phrase entry. The first seat's is where the game starts.
func (q *inquiry) phrase(seat engine.Seat) ledger.Entry {
	return q.entry(1 + slices.IndexFunc(q.record.Ledger, func(e ledger.Entry) bool {
		return e.Kind == engine.EntryPhrase && e.Seat == string(seat)
	}))
}

func (q *inquiry) inLobby(number int) bool { return number < q.phrase(q.authors[0].seat).Number }

func isLetter(e ledger.Entry) bool {
	return e.Kind == pbem.EntryLetter || e.Kind == pbem.EntryLetterHash
}

// checkLetters proves that each signed letter was run once and as it was
// written, and that nothing else was run in the name of a seat that signs.
func (q *inquiry) checkLetters() error {
	q.causes, q.offers = map[int]*signedLetter{}, map[string]offer{}
	q.findEarlyOrders()
	for _, e := range q.record.Ledger {
		a := q.author(e.Seat)
		if err := q.takeEntry(a, e); err != nil {
			return faultAt(e, "%w", err)
		}
		if q.spendExcuse(a, e); e.Kind == engine.EntryHolder || e.Kind == engine.EntryResigned {
			clear(q.offers)
		}
	}
	for _, a := range q.authors {
		if err := q.checkJoining(a); err != nil {
			return err
		}
	}
	return nil
}

// takeEntry accounts for who caused an entry. a is nil if it is of no seat.
func (q *inquiry) takeEntry(a *author, e ledger.Entry) error {
	switch kind := e.Kind; {
	case kind == engine.EntryOrders || kind == engine.EntryResigned:
		return q.attribute(a, e)
	case kind == engine.EntryNotice:
		return q.takeNotice(a, e)
	case kind == engine.EntrySettled:
		return q.checkSettlement(e)
	case kind == engine.EntryHolder: // the replay has found its seat
		return q.takeHolder(a, e)
	case kind != pbem.EntryKey && !isLetter(e) && kind != engine.EntryMissed && kind != engine.EntryProxy:
		return nil
	case a == nil || !a.byPlayer(e):
		return fmt.Errorf("no player holds the seat %.40q", e.Seat)
	case kind == engine.EntryMissed:
		return q.takeMissed(a, e)
	case !e.Sealed:
		return errors.New("it should be sealed")
	case kind == engine.EntryProxy:
		return q.takeProxy(a, e)
	case kind == pbem.EntryKey:
		return q.takeKey(a, e)
	}
	return q.takeLetter(a, e)
}

func (q *inquiry) takeKey(a *author, e ledger.Entry) error {
	key, err := readKey(e.Text)
	if err != nil {
		return errors.New("the key is damaged")
	}
	if next := q.entry(e.Number + 1); !isLetter(next) || next.Seat != e.Seat {
		return errors.New("no letter signed by the key follows it")
	}
	a.keys, a.key = append(a.keys, key), key
	return nil
}

func (q *inquiry) takeLetter(a *author, e ledger.Entry) error {
	if a.key == nil {
		return fmt.Errorf("no key of %s comes before it", a.seat)
	}
	l, err := q.readLetter(e, a.key)
	if err != nil {
		return err
	}
	for _, earlier := range q.letters {
		// A signature may cover one text under several line endings.
		if l.digest == earlier.digest || slices.Equal(l.signature.Packet, earlier.signature.Packet) ||
			l.ticket != "" && l.ticket == earlier.ticket && deeds(*l.says) == deeds(*earlier.says) && l.signature.Time.Equal(earlier.signature.Time) {
			return fmt.Errorf("it is the letter of entry %d, applied a second time", earlier.Number)
		}
	}
	a.letters, q.letters = append(a.letters, l), append(q.letters, l)
	if l.says == nil {
		a.invites = true
	} else if to := handoverOf(*l.says); to != "" {
		a.invites = to == pbem.HolderPlayer
	}
	return q.checkRun(l)
}

// firstUnlike quotes the first lines at which two lists part.
func firstUnlike(a, b []string, alike func(x, y string) bool) (inA, inB string, differ bool) {
	i := 0
	for i < min(len(a), len(b)) && alike(a[i], b[i]) {
		i++
	}
	quote := func(lines []string) string {
		if i == len(lines) {
			return "nothing more"
		}
		return fmt.Sprintf("%.200q", lines[i])
	}
	return quote(a), quote(b), i < max(len(a), len(b))
}

// attribute finds who wrote some orders or a resignation.
func (q *inquiry) attribute(a *author, e ledger.Entry) error {
	if a == nil {
		return fmt.Errorf("there is no seat %.40q", e.Seat)
	}
	switch {
	case !a.byPlayer(e) && e.Kind == engine.EntryResigned:
		return errors.New("a bot does not resign")
	case !a.byPlayer(e) || q.causes[e.Number] != nil:
	case e.Kind == engine.EntryResigned && q.excuse(a) == policyForfeit:
		a.forfeited = true
	case e.Number == a.early && a.key != nil: // checkJoining has these
	case q.mustSign(a):
		return fmt.Errorf("%s had to sign, and no signed letter comes before it", a.seat)
	default:
		a.unsigned = append(a.unsigned, e.Number)
	}
	if e.Kind != engine.EntryResigned {
		return nil
	}
	a.left = e.Number
	return q.checkResignation(e)
}

// checkResignation stops a host from ending a game that others could play on, or
// the reverse. The engine cannot tell, since it does not know the bots.
func (q *inquiry) checkResignation(e ledger.Entry) error {
	rivals := q.contenders()
	playsOn := len(rivals) > 1 && slices.ContainsFunc(rivals, func(a *author) bool { return !a.botAt(e.Number) })
	if q.statesFormat() && playsOn != (e.Text != "") {
		return errors.New("a resignation ends the game unless two seats are left and a player holds one, and this one does otherwise")
	}
	return nil
}
