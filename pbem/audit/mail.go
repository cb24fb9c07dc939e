package audit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/pgp"
)

var errEncrypted = errors.New("this mail is encrypted, and verify has no private key. " +
	"Decrypt it with `gpg --output plain.eml --decrypt FILE`, which keeps the umpire's signature, and give plain.eml in its place")

const blanks = " \t\r\n"

// parseMail reads a saved mail, as it stands unless its lines have been padded. Only
// padding leaves a blank at the end of its first line.
func parseMail(data []byte) (*letter.Mail, error) {
	data = bytes.TrimLeft(data, blanks)
	if first, _, _ := bytes.Cut(data, []byte("\n")); paddedLine.Match(first[max(0, len(first)-3):]) {
		data = withoutTrailingBlanks(data)
	}
	return letter.Parse(data)
}

var paddedLine = regexp.MustCompile(`[^:][ \t\r]\r$|[^:][ \t]$`)

func openReport(mail *letter.Mail) (*letter.Body, error) {
	body, err := mail.OpenReport()
	if errors.Is(err, pgp.ErrNoPrivateKey) {
		return nil, errEncrypted
	}
	if err != nil {
		return nil, fmt.Errorf("%s; save the mail again, whole, as an .eml file", causeOf(err))
	}
	return body, nil
}

// nextMail finds the line that opens a mail in an mbox file, with its first header.
var nextMail = regexp.MustCompile(`(?m)^From .*\d\d:\d\d.*\n[\w-]+:`)

// mailsIn returns the one mail in a file, or each of those in an mbox.
func mailsIn(file File) []File {
	file.Data = bytes.TrimLeft(file.Data, blanks)
	if !bytes.HasPrefix(file.Data, []byte("From ")) {
		return []File{file}
	}
	starts := nextMail.FindAllIndex(file.Data, -1)
	if len(starts) < 2 || starts[0][0] > 0 {
		return []File{file}
	}
	var mails []File
	starts = append(starts, []int{len(file.Data)})
	for i, next := range starts[1:] {
		mails = append(mails, File{fmt.Sprintf("%s, mail %d", file.Name, i+1), file.Data[starts[i][0]:next[0]]})
	}
	return mails
}

// checkMail holds a saved report, or a letter that a player signed, against the record.
func (q *inquiry) checkMail(file File) error {
	mail, err := parseMail(file.Data)
	if err != nil {
		return err
	}
	body, err := openReport(mail)
	if err != nil || body.Signature == nil || !q.umpire.Issued(body.Signature) {
		if sent, err := mail.Open(nil, q.holdsOrders); err == nil && q.isPlayers(sent) {
			return q.checkSent(file.Name, sent)
		}
	}
	if err != nil {
		return err
	}
	if body.Signature == nil {
		return errors.New("this mail is not signed, so it proves nothing. Give the umpire's reports, each saved whole as an .eml file")
	}
	if err := signedBy(body.Signature, q.umpire, body.Signature.Time); err != nil {
		if !q.umpire.Issued(body.Signature) {
			return fmt.Errorf("its signature %w, which the record calls the umpire's. If it is a report of this game, the record is forged", err)
		}
		return fmt.Errorf("the umpire's signature on it %w; if a program may have altered the file, save the mail again, whole, as an .eml file", err)
	}
	r := parseReport(body.Verbatim)
	if r.game == "" && r.head == "" {
		q.unrelated++
		return nil
	}
	if err := q.checkReport(file.Name, r); err != nil {
		return err
	}
	if data := attachedRecord(body); data != nil {
		var other struct{ Ledger []ledger.Entry }
		if json.Unmarshal(data, &other) != nil || !slices.Equal(other.Ledger, q.record.Ledger) {
			return errors.New("it carries a record with another ledger")
		}
	}
	q.reports++
	return nil
}

// isPlayers reports whether a mail is a player's letter. A report is never one,
// even if a forged record calls its key a player's.
func (q *inquiry) isPlayers(body *letter.Body) bool {
	if body.Signature == nil || parseReport(body.Verbatim).head != "" && !q.holdsOrders(body.Text) {
		return false
	}
	return slices.ContainsFunc(q.authors, func(a *author) bool {
		return slices.ContainsFunc(a.keys, func(key *pgp.PublicKey) bool { return key.Issued(body.Signature) })
	})
}

// checkSent finds a player's own copy of a letter in the ledger. The copy
// supplies the text of one that went in by its hash.
func (q *inquiry) checkSent(name string, body *letter.Body) error {
	body = pbem.PartFor(q.anyGame, body, q.record.Game)
	says, digest := q.readOrders(body.Text), digestOf(body.Signature.Signed)
	i := slices.IndexFunc(q.letters, func(l *signedLetter) bool {
		return l.digest == digest || slices.Equal(l.signature.Packet, body.Signature.Packet)
	})
	game, ticket := pbem.Addressed(body, says)
	if i < 0 {
		if game == q.record.Game && runnable(says) == nil {
			q.notRun = append(q.notRun, name)
		}
		return nil
	}
	l := q.letters[i]
	if err := signedBy(body.Signature, l.key, l.received); err != nil {
		return fmt.Errorf("the signature on it %w", err)
	}
	if q.sent++; l.proved || q.inGap(l.Number, l.Number+1) {
		return nil
	}
	err := runnable(says)
	switch {
	case err != nil:
	case game != "" && game != q.record.Game:
		err = fmt.Errorf("%s signed it for the game %q", l.Seat, game)
	case l.digest != digest || l.says != nil && deeds(*l.says) != deeds(says):
		err = errors.New("it does not have the hash and the orders of this letter")
	default:
		l.says, l.ticket, l.proved = &says, ticket, true
		err = errors.Join(q.checkRun(l), q.checkJoining(q.author(l.Seat)))
	}
	if err != nil {
		return faultAt(l.Entry, "%w", err)
	}
	return nil
}
