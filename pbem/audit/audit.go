// Package audit checks the record of a finished game, and holds saved mail
// against it. It trusts nothing that the host wrote, and needs no database, no
// network and no clock. It must not know any game by name.
//
// docs/fairness.md says what each check proves.
package audit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/pgp"
)

// File is a record or a saved mail. Its name is only for messages.
type File struct {
	Name string
	Data []byte
}

// inquiry is one audit under way.
type inquiry struct {
	Finding
	catalog engine.Catalog
	// text is the record's JSON.
	text   []byte
	umpire *pgp.PublicKey
	rules  engine.Rules
	// grammar reads this game's letters, and anyGame tells a letter from prose.
	grammar, anyGame *orders.Grammar
	acts             []engine.Act
	letters          []*signedLetter
	heard            []hearing
	// causes has the signed letter that brought an entry about, by the entry's number.
	causes map[int]*signedLetter
	// offers and late are as of the entry in hand: the open offers by their kind, and
	// the missed deadline that the umpire is acting on, if any.
	offers map[string]offer
	late   ledger.Entry
}

// Verify audits a record, or a final report that carries one, and then the mail
// that a player kept. The error names the first thing that is wrong. Without
// one, the finding may still be incomplete.
func Verify(catalog engine.Catalog, record File, saved ...File) (*Finding, error) {
	q := &inquiry{catalog: catalog}
	if err := q.checkFiles(record, saved); err != nil {
		return nil, printable{err}
	}
	return &q.Finding, nil
}

func (q *inquiry) checkFiles(record File, saved []File) error {
	inMail, err := q.read(record.Data)
	if err == nil {
		err = q.checkRecord()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", record.Name, err)
	}
	if inMail && !slices.ContainsFunc(saved, func(f File) bool { return f.Name == record.Name }) {
		saved = append(slices.Clip(saved), record)
	}
	for _, file := range saved {
		if file.Data, err = asSent(file.Data); err != nil {
			return fmt.Errorf("%s: %w", file.Name, err)
		}
		for _, mail := range mailsIn(file) {
			if err := q.checkMail(mail); err != nil {
				return fmt.Errorf("%s: %w", mail.Name, err)
			}
		}
	}
	return q.checkTickets()
}

// checkRecord leaves the signature until last, since any other check can say
// where a record was changed.
func (q *inquiry) checkRecord() error {
	for _, check := range []func() error{q.checkChain, q.checkTerms, q.openRules, q.checkSeats, q.replay, q.checkLetters} {
		if err := check(); err != nil {
			return q.withCause(err)
		}
	}
	if err := q.checkSignature(); err != nil {
		return fmt.Errorf("%w; %s", err, saveAgain)
	}
	return nil
}

const saveAgain = "save " + pbem.RecordFile + " again from the final report, or give that mail in its place"

// withCause tells a file that was altered on its way from a record that the umpire
// signed as it is, so that an editor's doing is not laid to the host.
func (q *inquiry) withCause(fault error) error {
	var err error
	if q.umpire, err = readKey(q.record.UmpireKey); err == nil && q.checkSignature() == nil {
		return fault
	}
	return fmt.Errorf("%w. The file is not as an umpire signed it, so an editor or a mail program may have altered it; %s", fault, saveAgain)
}

func (q *inquiry) checkChain() error {
	if len(q.record.Ledger) == 0 || q.record.Ledger[0].Kind != engine.EntryCreated {
		return errors.New("ledger entry 1 is not the creation of the game")
	}
	_, err := ledger.Verify(q.record.Ledger)
	return err
}

// serviceKinds are the entries that the service writes, and the engine passes over.
var serviceKinds = []string{pbem.EntryKey, pbem.EntryLetter, pbem.EntryLetterHash}

func (q *inquiry) disclosure() engine.Disclosure {
	r := q.record
	return engine.Disclosure{
		Verdict: r.Verdict, Anchor: r.Dice.Anchor, Salt: r.Dice.Salt, Keys: r.Dice.Keys, SecretKey: r.Dice.SecretKey,
		Retired: r.Dice.Retired, Seals: r.Seals,
	}
}

func (q *inquiry) replay() error {
	r := q.record
	replayed, err := engine.Replay(q.rules, r.Ledger, q.disclosure(), serviceKinds...)
	if err != nil {
		return err
	}
	q.acts, q.Gaps = replayed.Acts, replayed.Gaps
	// Where the end was not replayed, the verdict must at least be the one announced.
	if last := r.Ledger[len(r.Ledger)-1]; q.inGap(last.Number, last.Number) && !strings.Contains("\n"+last.Text+"\n", "\n"+r.Verdict.Text+"\n") {
		return faultAt(last, "it does not announce the record's verdict")
	}
	return nil
}

// inGap reports whether any of a run of entries could not be replayed.
func (q *inquiry) inGap(first, last int) bool {
	return slices.ContainsFunc(q.Gaps, func(g engine.Gap) bool { return g.FirstEntry <= last && first <= g.LastEntry })
}

func (q *inquiry) checkSignature() error {
	if q.record.Format == unsignedFormat {
		return nil
	}
	part, err := pbem.SignedPart(q.text)
	if err != nil {
		return err
	}
	signature, err := pgp.ParseSignature(part, []byte(q.record.Signature))
	if err != nil || signature.Armoured() != q.record.Signature {
		return errors.New(`the field "signature" is damaged`)
	}
	if err := signedBy(signature, q.umpire, signature.Time); err != nil {
		return fmt.Errorf("the umpire's signature on the record %w", err)
	}
	return nil
}

// faultAt words an error about a ledger entry as the engine does.
func faultAt(e ledger.Entry, format string, args ...any) error {
	return fmt.Errorf("ledger entry %d (%s): %w", e.Number, e.Kind, fmt.Errorf(format, args...))
}
