package audit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/pgp"
)

// unsignedFormat is the one format of record that has no signature.
const unsignedFormat = 1

// maxRecordSize bounds the work that a stranger's record can cause.
const maxRecordSize = 16 << 20

// read takes in the record, and reports whether it came inside a mail.
func (q *inquiry) read(data []byte) (inMail bool, err error) {
	if data, err = asSent(data); err != nil {
		return false, err
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return false, errors.New("the file is empty; save " + pbem.RecordFile + " again from the final report")
	}
	if mail, err := parseMail(data); err == nil && !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		body, err := openReport(mail)
		if err != nil {
			return true, err
		}
		if data, inMail = attachedRecord(body), true; data == nil {
			return true, errors.New("this mail has no " + pbem.RecordFile + "; give the record or the game's final report first, and other reports after it")
		}
	}
	if len(data) > maxRecordSize {
		return inMail, fmt.Errorf("the file is larger than %d MB, which no record is; give the record first, and any mailbox after it", maxRecordSize>>20)
	}
	q.text = data
	// A later format may have fields that this release does not know.
	var label struct{ Format int }
	if json.Unmarshal(data, &label) == nil && label.Format > pbem.RecordFormat {
		return inMail, fmt.Errorf("the record is of format %d, and this release reads up to %d; upgrade umpire", label.Format, pbem.RecordFormat)
	}
	if err := decodeStrictly(data, &q.record); err != nil {
		return inMail, fmt.Errorf("%w; %s", err, saveAgain)
	}
	return inMail, nil
}

func attachedRecord(body *letter.Body) []byte {
	for _, file := range body.Attachments {
		if file.Name == pbem.RecordFile {
			return file.Data
		}
	}
	return nil
}

func (q *inquiry) term(name string) string { return engine.Term(q.record.Ledger[0], name) }

// statesFormat says that the game was created by a release that signs records.
func (q *inquiry) statesFormat() bool { return q.term("record") != "" }

// createdIn returns the format of the release that created the game, or 0 for the first.
func (q *inquiry) createdIn() int {
	format, _ := strconv.Atoi(q.term("record"))
	return format
}

// checkTerms holds the fields that describe the game against the first entry.
func (q *inquiry) checkTerms() (err error) {
	r := q.record
	if err := q.checkFormat(); err != nil {
		return err
	}
	if q.umpire, err = readKey(r.UmpireKey); err != nil {
		return errors.New(`the field "umpire_key" is damaged`)
	}
	for _, field := range []struct{ what, is, term string }{
		{`the field "game" is`, r.Game, "game"},
		{`the field "scenario" is`, r.Scenario, "scenario"},
		{"the digest of the components is", r.Components.Digest(), "components"},
		{`the fingerprint of "umpire_key" is`, q.umpire.Fingerprint(), "umpire"},
	} {
		if fixed := q.term(field.term); field.is != fixed {
			return fmt.Errorf("%s %.80q, but ledger entry 1 has %.80q", field.what, field.is, fixed)
		}
	}
	if fixed := strings.Fields(q.term("options")); !slices.Equal(r.Options, fixed) {
		return fmt.Errorf(`the field "options" is %q, but ledger entry 1 has %q`, r.Options, fixed)
	}
	q.umpireKey = q.umpire.Fingerprint()
	return nil
}

func (q *inquiry) checkFormat() error {
	r := q.record
	revised := slices.ContainsFunc(r.Ledger, func(e ledger.Entry) bool { return e.Kind == engine.EntryRevision })
	switch {
	case r.Format < unsignedFormat:
		return fmt.Errorf(`the field "format" is %d, and there is no such format`, r.Format)
	case r.Format < q.createdIn() || r.Format == unsignedFormat && (revised || r.Signature != "" || r.Dice.SecretKey != ""):
		return fmt.Errorf(`the field "format" is %d, but this game's record was written in a later format, with a signature`, r.Format)
	case r.Format > unsignedFormat && r.Signature == "":
		return errors.New(`the field "signature" is missing`)
	}
	return nil
}

func readKey(armoured string) (*pgp.PublicKey, error) {
	if !pgp.Pristine(armoured) {
		return nil, errors.New("the key is damaged")
	}
	return pgp.ParsePublicKey([]byte(armoured))
}

func (q *inquiry) openRules() (err error) {
	r := q.record
	ruleset, err := q.catalog.Ruleset(r.Scenario)
	if err != nil {
		return fmt.Errorf("this release does not have the game of %.80q, so cannot check it; use the release that the host runs", r.Scenario)
	}
	// The components are a stranger's, and a ruleset may not have foreseen them.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the record's components cannot be played with: %v", cause)
		}
	}()
	if q.rules, err = ruleset.Open(r.Components, r.Scenario, r.Options); err != nil {
		return fmt.Errorf("the record's components cannot be played with: %w", err)
	}
	q.grammar, q.anyGame = pbem.Grammar(engine.Catalog{ruleset}), pbem.Grammar(q.catalog)
	if r.Format < firstTimedFormat { // the release that wrote it took the service's later orders for prose
		q.grammar, q.anyGame = q.grammar.WithoutErrands(), q.anyGame.WithoutErrands()
	}
	builtIn := ruleset.Components()
	for name := range builtIn.With(r.Components) {
		if builtIn[name] != r.Components[name] {
			q.ownFiles = append(q.ownFiles, name)
		}
	}
	slices.Sort(q.ownFiles)
	return nil
}

// checkSeats holds the list of seats against the scenario and the ledger.
func (q *inquiry) checkSeats() error {
	var names []engine.Seat
	for _, seat := range q.record.Seats {
		names = append(names, seat.Seat)
	}
	if want := q.rules.Scenario().Seats; !slices.Equal(names, want) {
		return fmt.Errorf(`the field "seats" lists %q, but the scenario has %q`, names, want)
	}
	bots := strings.Fields(q.term("bots"))
	for _, seat := range q.record.Seats {
		var keys []string
		a, spoke := &author{seat: seat.Seat, createdForBot: seat.Bot, phrase: q.phrase(seat.Seat).Text}, false
		for _, e := range q.record.Ledger {
			switch {
			case e.Seat != string(seat.Seat):
				continue
			case e.Kind == pbem.EntryKey:
				keys = append(keys, e.Text)
			case e.Kind == engine.EntryHolder:
				a.changes = append(a.changes, e)
			}
			spoke = spoke || a.botAt(e.Number) && (e.Kind == pbem.EntryKey || e.Kind == engine.EntryPhrase && e.Text != "")
		}
		switch {
		case !slices.Equal(seat.Keys, keys):
			return fmt.Errorf(`the keys of %s in the field "seats" are not those in the ledger`, seat.Seat)
		case spoke || q.statesFormat() && seat.Bot != slices.Contains(bots, string(seat.Seat)):
			return fmt.Errorf(`the field "seats" and the ledger disagree on whether %s is a bot`, seat.Seat)
		}
		q.authors = append(q.authors, a)
	}
	return nil
}
