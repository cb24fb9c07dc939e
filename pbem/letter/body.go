package letter

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/pbem/pgp"
)

// Body is what a mail says. If it is signed, every field but Outside and
// LooseKeys comes only from inside the signature.
type Body struct {
	// Text is what the author wrote, in lines that end in "\n" and have no space
	// at either end. Typographic and invisible characters are made plain.
	Text string
	// Quoted is what the author quoted, without its ">" marks. It must never be
	// run, but it may hold the line that names the game and the ticket.
	Quoted string
	// Footer is the signature block or disclaimer that was cut from Text.
	Footer string
	// Verbatim is the part from which those three came, only decoded. It is for
	// reading the umpire's own reports, where layout matters.
	Verbatim string
	// Note is what the author wrote in the mail itself, if Text is an attachment's.
	Note string
	// PassedOver describes the attachments that are usable too, and were not read.
	PassedOver []string

	// Signature is nil if the mail is unsigned. It has not been verified.
	Signature *pgp.Signature
	// Outside is set if the mail is signed and also has text, other than
	// quotations, that the signature does not cover.
	Outside bool
	// Encrypted is set if the text was decrypted. Anyone can send again a mail
	// that they cannot read, so be careful to whom such text is repeated.
	Encrypted bool

	// Keys are the public keys that were attached or pasted, not yet vetted.
	Keys []*pgp.PublicKey
	// LooseKeys are those outside the signature of a signed mail. Anyone may have
	// added them, so they must not replace a key on file.
	LooseKeys []*pgp.PublicKey
	// Revocations are the revocation certificates, inside the signature or not.
	Revocations []*pgp.Revocation
	// KeyError says what was wrong, if the mail offers a key and none can be read,
	// or if it holds a private key.
	KeyError error

	Attachments []Attachment
}

// Attachment is a file that came with a mail. Its name is the sender's choice
// and is not safe to use as a path.
type Attachment struct {
	Name        string
	ContentType string
	Data        []byte
}

// Open reads the body. key is the umpire's, to decrypt with, and may be nil.
//
// A mail can hold several texts: plain, HTML and attached files. Open takes the
// first for which usable is true, or else the first that is not empty. usable
// may be nil. If any text is signed, only signed ones are considered.
//
// Errors are worded for the sender. A damaged signature is an error, never an
// unsigned letter. So is a mail that has nothing usable, and a document such as
// a PDF that might be.
func (m *Mail) Open(key *pgp.PrivateKey, usable func(text string) bool) (*Body, error) {
	w := &walker{key: key, usable: usable}
	return w.body(w.part(m.root, cover{}))
}

// OpenSigned reads a letter again from its signature alone, as an audit must.
// Given the same usable it finds the same Text as Open, except that characters
// beyond ASCII may differ if clear-signed text was not in UTF-8.
func OpenSigned(signature *pgp.Signature, usable func(text string) bool) (*Body, error) {
	w := &walker{usable: usable}
	return w.body([]reading{w.inner(signature.Signed, "", cover{signature: signature})})
}

// OpenReport reads a mail from the umpire. It takes the first plain text as it
// stands, since players' words in it may look like armour or like a quotation.
// That text is both Text and Verbatim.
func (m *Mail) OpenReport() (*Body, error) {
	w := &walker{literal: true}
	return w.body(w.part(m.root, cover{}))
}

func (w *walker) body(readings []reading) (*Body, error) {
	if w.err != nil {
		return nil, w.err
	}
	chosen := choose(readings, w.usable)
	if chosen.err != nil {
		return nil, chosen.err
	}
	if w.unread != nil && w.usable != nil && len(w.keys) == 0 && !w.usable(chosen.text) {
		return nil, w.unread
	}
	body := &Body{
		Text:      chosen.text,
		Quoted:    chosen.quoted,
		Footer:    chosen.footer,
		Verbatim:  chosen.verbatim,
		Signature: chosen.signature,
		Outside:   chosen.outside && chosen.signature != nil,
		Encrypted: chosen.encrypted,
	}
	w.accountForOthers(body, chosen, readings)
	for _, file := range w.files {
		if file.signature == chosen.signature {
			body.Attachments = append(body.Attachments, file.Attachment)
		}
	}
	body.sortKeys(w.keys)
	return body, nil
}

// accountForOthers keeps what matters of the texts that were not chosen.
func (w *walker) accountForOthers(body *Body, chosen reading, readings []reading) {
	noted := !chosen.attached
	for _, r := range readings {
		switch {
		case r.signature != chosen.signature || r.encrypted != chosen.encrypted || r.err != nil:
		case !r.attached && !noted:
			body.Note, body.Quoted, noted = r.text, body.Quoted+r.quoted, true
		case r.attached && r.text != "" && r.text != chosen.text && w.usable != nil && w.usable(r.text):
			body.PassedOver = append(body.PassedOver, describeFile(r.name))
		}
	}
}

func choose(readings []reading, usable func(string) bool) reading {
	if len(readings) == 1 {
		return readings[0]
	}
	for _, good := range []func(reading) bool{
		func(r reading) bool { return r.text != "" && (usable == nil || usable(r.text)) },
		func(r reading) bool { return r.err != nil }, // the orders may be in there
		func(r reading) bool { return r.text != "" },
		func(reading) bool { return true },
	} {
		if i := slices.IndexFunc(readings, good); i >= 0 {
			return readings[i]
		}
	}
	return reading{}
}

// joinLines makes a text of lines, without empty ones at either end.
func joinLines(lines []string) string {
	text := strings.Trim(strings.Join(lines, "\n"), "\n")
	if text == "" {
		return ""
	}
	return text + "\n"
}
