package letter

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/umpire/umpire/pbem/pgp"
)

const (
	beginMessage = "-----BEGIN PGP MESSAGE-----"
	endMessage   = "-----END PGP MESSAGE-----"
)

// An editor may have turned some of the hyphens into dashes.
var beginsSigned = regexp.MustCompile(`^-+BEGIN PGP SIGNED MESSAGE-`)

// text reads plain text, which may hold blocks of OpenPGP armour.
func (w *walker) text(data []byte, charset string, c cover) reading {
	if len(data) > maxTextSize || bytes.Count(data, []byte("\n")) > maxLines {
		return reading{err: errTooMuchText}
	}
	if isUTF16(data, charset) {
		data, charset = []byte(decodeCharset(data, charset)), "utf-8"
	}
	verbatim := func() string { return strings.ReplaceAll(decodeCharset(data, charset), "\r\n", "\n") }
	if w.literal {
		return reading{cover: c, passages: passages{text: verbatim()}, verbatim: verbatim()}
	}
	// A clear signature covers the bytes before their charset is decoded, so each
	// line is kept in both forms.
	raw := strings.Split(strings.TrimPrefix(string(data), byteOrderMark), "\n")
	lines := make([]string, len(raw))
	for i, line := range raw {
		lines[i] = strings.TrimSpace(normalise(decodeCharset([]byte(line), charset)))
	}
	own := lines[:unmarkedQuote(lines)]
	begin := slices.IndexFunc(own, func(line string) bool {
		return beginsSigned.MatchString(line) || strings.HasPrefix(line, beginMessage)
	})
	if begin < 0 {
		return reading{cover: c, passages: separate(w.takeKeys(lines, c)), verbatim: verbatim()}
	}

	read, last := w.clearSigned, pgp.EndSignature
	if strings.HasPrefix(lines[begin], beginMessage) {
		read, last = w.message, endMessage
	}
	end := len(lines)
	if i := slices.Index(lines[begin:], last); i >= 0 {
		end = begin + i + 1
	}
	r := read([]byte(strings.Join(raw[begin:end], "\n")), charset, c)
	around := separate(w.takeKeys(slices.Concat(lines[:begin], lines[end:]), c))
	r.outside = r.outside || around.text != ""
	return r
}

func (w *walker) clearSigned(block []byte, charset string, c cover) reading {
	signature, err := pgp.ParseClearSigned(block)
	if err != nil || !signature.Intact() {
		if restored, its := restore(block, charset); restored != nil {
			signature, charset, err = restored, its, nil
		}
	}
	if err != nil {
		return reading{armoured: true, err: err}
	}
	return w.inner(signature.Signed, charset, c.signedBy(signature))
}

var charsetHeader = regexp.MustCompile(`(?m)^Charset: (\S+)`)

// restore undoes what mail programs do to a pasted block: they change its
// charset, write spaces as no-break ones, and double its line breaks. It returns
// the form that was signed and its charset, or nil. A guess risks nothing, since
// only what the signature covers is read.
func restore(block []byte, charset string) (*pgp.Signature, string) {
	charsets := []string{"utf-8", "windows-1252"}
	if named := charsetHeader.FindSubmatch(block); named != nil {
		charsets = append(charsets, string(named[1]))
	}
	text := strings.ReplaceAll(decodeCharset(block, charset), "\r\n", "\n")
	spaced := strings.ReplaceAll(text, "\u00A0", " ")
	for _, form := range slices.Compact([]string{text, spaced, strings.ReplaceAll(spaced, "\n\n", "\n")}) {
		for _, label := range charsets {
			encoding, err := htmlindex.Get(label)
			if err != nil {
				continue
			}
			encoded, err := encoding.NewEncoder().String(form)
			if signature := intact([]byte(encoded)); err == nil && signature != nil {
				return signature, label
			}
		}
	}
	return nil, ""
}

// intact returns the first clear signature in a text if it matches, or nil.
func intact(text []byte) *pgp.Signature {
	begin := bytes.Index(text, []byte(pgp.BeginSignedMessage))
	if begin < 0 {
		return nil
	}
	signature, err := pgp.ParseClearSigned(text[begin:])
	if err != nil || !signature.Intact() {
		return nil
	}
	return signature
}

// unflowedUnlessSigned leaves a text flowed if it was signed that way, as by
// mail programs that sign last of all.
func unflowedUnlessSigned(data []byte, params map[string]string) []byte {
	if strings.EqualFold(params["format"], "flowed") && len(data) <= maxTextSize && intact(data) != nil {
		return data
	}
	return unflowed(data, params)
}

func (w *walker) message(block []byte, charset string, c cover) reading {
	data, c, err := w.decrypt(block, c)
	if err != nil {
		return reading{armoured: true, err: err}
	}
	return w.inner(data, charset, c)
}

// inner reads what was inside armour. A signature does not say whether it was
// made for PGP/MIME, so a MIME part is read as one even here. Otherwise anyone
// could send a signed part again as text, and have its quotations run.
func (w *walker) inner(data []byte, charset string, c cover) reading {
	if p, err := parsePart(data); err == nil && (p.header.Has("Content-Type") || p.header.Has("Content-Transfer-Encoding")) {
		return choose(w.layer(data, c), w.usable)
	}
	if !w.enter(&c) {
		return reading{}
	}
	r := w.text(data, charset, c)
	r.armoured = true
	return r
}

func (w *walker) decrypt(block []byte, c cover) ([]byte, cover, error) {
	if w.messages++; w.messages > maxPGPMessages {
		w.err = fmt.Errorf("the mail holds more than %d OpenPGP messages; send one", maxPGPMessages)
		return nil, c, w.err
	}
	opened, err := pgp.Decrypt(block, w.key)
	if err != nil {
		return nil, c, err
	}
	c.encrypted = c.encrypted || opened.Encrypted
	return opened.Data, c.signedBy(opened.Signature), nil
}
