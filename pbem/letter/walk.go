package letter

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/pbem/pgp"
)

var (
	errTooDeep      = fmt.Errorf("the mail's parts are nested more than %d deep; send it again as plain text", maxDepth)
	errTooManyParts = fmt.Errorf("the mail has more than %d parts; send it without attachments", maxParts)
	errTooMuchText  = fmt.Errorf("the mail has more than %d MB of text or %d lines; send it without the quoted reports", maxTextSize>>20, maxLines)
)

// cover is what surrounds a part.
type cover struct {
	signature *pgp.Signature // the outermost
	encrypted bool
	depth     int
}

func (c cover) signedBy(signature *pgp.Signature) cover {
	if c.signature == nil {
		c.signature = signature
	}
	return c
}

// reading is one text that could be the letter, or the reason why it cannot be read.
type reading struct {
	cover
	passages
	layout
	verbatim string
	html     bool
	attached bool
	name     string // of the attachment
	outside  bool
	armoured bool // it came, or failed to come, out of OpenPGP
	err      error
}

type attachedFile struct {
	Attachment
	signature *pgp.Signature
}

type offeredKey struct {
	data      []byte
	signature *pgp.Signature
}

// walker goes through a mail's parts. Its methods return readings, best first.
type walker struct {
	key    *pgp.PrivateKey
	usable func(text string) bool
	// literal passes over HTML, and looks for nothing inside a text.
	literal bool

	files []attachedFile
	keys  []offeredKey
	// unread is about the first document that came in a form that is not read.
	unread error

	parts, messages int
	textSize        int   // of all the texts so far
	err             error // a limit that was passed
}

// enter counts one more part or layer, and reports whether it may be read.
func (w *walker) enter(c *cover) bool {
	c.depth++
	w.parts++
	switch {
	case c.depth > maxDepth:
		w.err = errTooDeep
	case w.parts > maxParts:
		w.err = errTooManyParts
	}
	return w.err == nil
}

// enterAll counts parts that stand side by side.
func (w *walker) enterAll(parts []part, c cover) bool {
	w.parts += len(parts) - 1
	return w.enter(&c)
}

func (w *walker) entity(raw []byte, c cover) []reading {
	p, err := parsePart(raw)
	if err != nil {
		return []reading{{err: brokenMIME(err)}}
	}
	return w.part(p, c)
}

func (w *walker) part(p part, c cover) []reading {
	if !w.enter(&c) {
		return nil
	}
	kind, params := p.mediaType()
	if !strings.HasPrefix(kind, "multipart/") {
		return w.leaf(p, c)
	}
	children, err := p.children()
	if err != nil {
		return []reading{{err: err}}
	}
	switch {
	case kind == "multipart/signed" && !strings.Contains(strings.ToLower(params["protocol"]), "pkcs7"):
		return w.signed(children, c)
	case kind == "multipart/encrypted":
		return w.encrypted(children, c)
	case kind == "multipart/alternative":
		return w.alternatives(children, c)
	}
	// Exchange relabels encrypted mail as multipart/mixed.
	if i := slices.IndexFunc(children, isEncryptionLabel); i >= 0 && i == len(children)-2 {
		return w.encrypted(children[i:], c)
	}
	return w.detached(children, c)
}

func (w *walker) mixed(children [][]byte, c cover) []reading {
	var inline, attached []reading
	var pieces, pages []part
	for _, child := range children {
		p, err := parsePart(child)
		kind, _ := p.mediaType()
		_, isFile := p.file()
		switch {
		case err != nil:
			attached = append(attached, reading{err: brokenMIME(err)})
		case isFile:
			attached = append(attached, w.part(p, c)...)
		case kind == "text/plain":
			pieces = append(pieces, p)
		case kind == "text/html" && !w.literal:
			pages = append(pages, p)
		default:
			inline = append(inline, w.part(p, c)...)
		}
	}
	if len(pages) > 0 && w.enterAll(pages, c) {
		inline = append(inline, w.html(pages, c))
	}
	if len(pieces) > 0 {
		if text := []reading{w.pieces(pieces, c)}; len(inline) == 0 || isPlainText(children[0]) {
			inline = append(text, inline...)
		} else {
			inline = append(inline, text...)
		}
	}
	return sideBySide(append(inline, attached...), c)
}

func isPlainText(raw []byte) bool { return hasType(raw, "text/plain") }

func hasType(raw []byte, want string) bool {
	p, err := parsePart(raw)
	kind, _ := p.mediaType()
	return err == nil && kind == want
}

// pieces reads several parts as one text, since Apple Mail cuts a letter in two
// wherever a picture is placed in it.
func (w *walker) pieces(pieces []part, c cover) reading {
	if len(pieces) == 1 {
		return choose(w.part(pieces[0], c), nil)
	}
	if !w.enterAll(pieces, c) {
		return reading{}
	}
	var whole bytes.Buffer
	for _, p := range pieces {
		data, err := p.decoded()
		if err != nil {
			return reading{err: err}
		}
		_, params := p.mediaType()
		whole.WriteString(decodeCharset(unflowed(data, params), params["charset"]) + "\n")
	}
	return w.limitedText(whole.Bytes(), "utf-8", c)
}

// leaf never reads message/rfc822: a forwarded mail is not the sender's words.
func (w *walker) leaf(p part, c cover) []reading {
	kind, params := p.mediaType()
	name, attached := p.file()
	extension := strings.ToLower(path.Ext(name))
	isKey := kind == "application/pgp-keys" || extension == ".rev"
	isHTML := kind == "text/html" && !attached && !w.literal
	isText := kind == "text/plain" || kind == "application/pgp" ||
		!strings.HasPrefix(kind, "message/") && slices.Contains(textExtensions, extension)
	data, err := p.decoded()
	if err == nil && attached {
		w.files = append(w.files, attachedFile{Attachment{name, kind, data}, c.signature})
	}
	unread := unreadDocument(kind, name, data)
	switch {
	case unread != nil && !isHTML:
		w.unread = cmp.Or(w.unread, unread)
		return nil
	case !isKey && !isHTML && !isText && !isKeyFile(data):
		return nil
	case err != nil:
		return []reading{{err: err}}
	case isKey || attached && isBinaryKey(data) || !isHTML && !isText:
		w.keys = append(w.keys, offeredKey{data, c.signature})
		return nil
	case (extension == ".gpg" || extension == ".pgp") && len(data) > 0 && data[0]&0x80 != 0:
		return []reading{w.message(data, "", c)}
	case isHTML:
		return []reading{w.html([]part{p}, c)}
	}
	r := w.limitedText(unflowedUnlessSigned(data, params), params["charset"], c)
	r.attached, r.name = attached, name
	return []reading{r}
}

// limitedText reads a text if its own size and that of the mail's other texts allow.
func (w *walker) limitedText(data []byte, charset string, c cover) reading {
	if !w.affords(data) || countBreaks(data) > maxLines {
		return reading{err: errTooMuchText}
	}
	return w.text(data, charset, c)
}

func (w *walker) affords(data []byte) bool {
	if len(data) > maxTextSize || w.textSize+len(data) > maxAllText {
		return false
	}
	w.textSize += len(data)
	return true
}

// countBreaks counts line breaks of every kind that normalise knows.
func countBreaks(data []byte) int {
	n := -bytes.Count(data, []byte("\r\n")) - bytes.Count(data, []byte("\r\x00\n"))
	for _, mark := range []string{"\n", "\r", "\v", "\f", "\u0085", "\u2028", "\u2029"} {
		n += bytes.Count(data, []byte(mark))
	}
	return n
}

// html reads one page, or as one text the several that a picture has parted.
func (w *walker) html(pages []part, c cover) reading {
	var whole bytes.Buffer
	var shown layout
	for _, p := range pages {
		data, err := p.decoded()
		if err != nil {
			return reading{html: true, err: err}
		}
		if !w.affords(data) {
			return reading{html: true, err: errTooMuchText}
		}
		_, params := p.mediaType()
		text, l, err := htmlToText(decodeCharset(data, htmlCharset(data, params["charset"])))
		if err != nil {
			return reading{html: true, err: err}
		}
		whole.WriteString(text)
		shown = layout{shown.cites || l.cites, shown.struck || l.struck, shown.rows || l.rows}
	}
	r := w.limitedText(whole.Bytes(), "utf-8", c)
	r.html, r.layout = true, shown
	return r
}

func putFirst(readings []reading, first func(reading) bool) []reading {
	var front, back []reading
	for _, r := range readings {
		if first(r) {
			front = append(front, r)
		} else {
			back = append(back, r)
		}
	}
	return append(front, back...)
}
