package audit

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/pgp"
)

// signedLetter is a `letter` or `letter-hash` entry, read.
type signedLetter struct {
	ledger.Entry
	key       *pgp.PublicKey
	received  time.Time
	signature *pgp.Signature
	// digest is the SHA-256 of the signed text, in hex.
	digest string
	// proved says that the signed text is at hand, and that the signature holds.
	proved bool
	// says is nil if the orders cannot be told: format 1 kept only a hash, or the
	// letter is in the words of another revision.
	says   *orders.Letter
	ticket string
}

var (
	letterEntry = regexp.MustCompile(`(?s)^received (\S+)\n(.*?` + pgp.EndSignature + `\n)\n(.*)$`)
	hashedText  = regexp.MustCompile(`(?s)^sha256 ([0-9a-f]{64})(?:\n(.+))?$`)
	// withheld finds the line that needs some address put back in order to be read.
	withheld = regexp.MustCompile(`(?m)^(handover \S+ to )` + pbem.WithheldAddress + `$`)
)

func digestOf(signed []byte) string { return fmt.Sprintf("%x", sha256.Sum256(signed)) }

// signedBy is Signature.Verify, worded for an audit and not for the signer. Its
// error continues a sentence.
func signedBy(signature *pgp.Signature, key *pgp.PublicKey, at time.Time) error {
	err := signature.Verify(key, at)
	switch {
	case err == nil:
		return nil
	case !key.Issued(signature):
		return fmt.Errorf("was made by key %s, not by key %s", signature.Issuer, key.Fingerprint())
	case errors.Is(err, pgp.ErrAltered):
		return errors.New("does not match: the text was changed after it was signed")
	}
	return fmt.Errorf("does not hold: %s", causeOf(err))
}

// causeOf drops from an error the cure, which is meant for the sender of a letter.
func causeOf(err error) string {
	cause, _, _ := strings.Cut(err.Error(), ";")
	return cause
}

func (q *inquiry) readLetter(e ledger.Entry, key *pgp.PublicKey) (*signedLetter, error) {
	parts := letterEntry.FindStringSubmatch(e.Text)
	if parts == nil {
		return nil, errors.New("it is not a time, a signature and a text")
	}
	l, text := &signedLetter{Entry: e, key: key}, parts[3]
	var err error
	if l.received, err = time.Parse(time.RFC3339, parts[1]); err != nil {
		return nil, errors.New("its time of arrival is damaged")
	}
	if l.signature, err = pgp.ParseSignature([]byte(text), []byte(parts[2])); err != nil || l.signature.Armoured() != parts[2] {
		return nil, errors.New("its signature is damaged")
	}
	if e.Kind == pbem.EntryLetterHash {
		return l, q.readHashed(l, text)
	}
	if err := signedBy(l.signature, key, l.received); err != nil {
		return nil, fmt.Errorf("the signature of %s %w", e.Seat, err)
	}
	l.digest, l.proved = digestOf(l.signature.Signed), true
	if q.inGap(e.Number, e.Number+1) {
		return l, nil
	}
	body, err := letter.OpenSigned(l.signature, q.holdsOrders)
	if err != nil {
		return nil, fmt.Errorf("its text cannot be read: %w", err)
	}
	l.says = new(q.readOrders(body.Text))
	var game string
	if game, l.ticket = pbem.Addressed(body, *l.says); game != q.record.Game {
		return nil, fmt.Errorf("%s signed it for the game %q, not for %q", e.Seat, game, q.record.Game)
	}
	return l, runnable(*l.says)
}

// readOrders reads a signed text. In a game from before format 3, a line that is now a
// wrong order of the service's may have been prose when it was sent.
func (q *inquiry) readOrders(text string) orders.Letter {
	l := q.grammar.Read(text, q.rules.IsUnit)
	misnames := slices.ContainsFunc(l.Orders, func(o orders.Order) bool {
		return (o.Verb == "draw" || o.Verb == "concede") && o.Value(orders.Name) != q.record.Game
	})
	if q.createdIn() < firstTimedFormat && (misnames || len(l.Problems) > 0) {
		return q.grammar.WithoutErrands().Read(text, q.rules.IsUnit)
	}
	return l
}

// readHashed can check little, since the signature covers a text that is not here.
func (q *inquiry) readHashed(l *signedLetter, text string) error {
	parts := hashedText.FindStringSubmatch(text)
	switch {
	case parts == nil || parts[2] == "" && q.statesFormat():
		return errors.New("it lacks its hash or its order lines")
	case !l.key.Issued(l.signature):
		return fmt.Errorf("its signature is not by the key of %s", l.Seat)
	}
	if l.digest = parts[1]; parts[2] == "" || q.inGap(l.Number, l.Number+1) {
		return nil
	}
	l.says = new(q.grammar.Read(orders.Apart(withheld.ReplaceAllString(parts[2], "${1}withheld@example.invalid")), q.rules.IsUnit))
	return runnable(*l.says)
}

// holdsOrders picks among a mail's texts as the service does.
func (q *inquiry) holdsOrders(text string) bool { return pbem.Attempts(q.anyGame.Read(text, nil)) }

// runnable returns an error for a letter that an honest umpire never applies.
func runnable(l orders.Letter) error {
	switch {
	case l.Check:
		return errors.New("the letter says `check`, so it was not to be applied")
	case len(l.Problems) > 0:
		return fmt.Errorf("the letter has the wrong line %.80q, so it was not to be applied", l.Problems[0].Text)
	case len(deeds(l)) == 0:
		return errors.New("the letter has no orders for the game")
	}
	return nil
}
