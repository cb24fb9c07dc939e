// Package letter reads incoming mail: who sent it, whether a person did, what
// that person wrote as opposed to quoted, and which part of it is signed.
//
// It must not know the order language, the games or the players. So it neither
// tells orders from prose nor decides whose key a signature must match.
package letter

import (
	"bytes"
	"fmt"
	"io"
	"mime"
	"net/mail"
	"regexp"
	"strings"
	"time"
)

// Limits on what is read. A mail beyond them gets an error that says so.
const (
	maxSize     = 16 << 20 // bytes in a mail
	maxTextSize = 1 << 20  // bytes in one text part, quotations included
	maxLines    = 30000    // in one text part
	maxDepth    = 12       // MIME parts and OpenPGP layers inside one another
	maxParts    = 200

	maxHeaderSize  = 128 << 10
	maxAllText     = 3 * maxTextSize // in all the texts of a mail
	maxPGPMessages = 4               // each can unpack to pgp.MaxMessageSize
)

// Mail is an incoming mail whose header has been read. No signature covers the
// header, so anyone can forge these fields.
type Mail struct {
	From       string    // a bare address in lower case; empty unless there is exactly one
	Subject    string    // decoded, on one line
	MessageID  string    // without angle brackets, like the two below
	InReplyTo  string    // the first, if there are several
	References []string  // oldest first
	Date       time.Time // by the sender's clock; zero if missing or unreadable

	root part
}

// Parse reads a mail's header. It keeps raw, which must not change afterwards.
// A header alone is enough, so a mail too large to fetch can still be answered.
func Parse(raw []byte) (*Mail, error) {
	if len(raw) > maxSize {
		return nil, fmt.Errorf("the mail is larger than %d MB; send it without large attachments", maxSize>>20)
	}
	raw = bytes.TrimPrefix(raw, []byte(byteOrderMark))
	if bytes.HasPrefix(raw, []byte("From ")) { // the separator line of a mailbox file
		_, raw, _ = bytes.Cut(raw, []byte("\n"))
	}
	root, err := parsePart(raw)
	if err == nil && root.header.Len() == 0 {
		err = errNoHeader
	}
	if err != nil {
		return nil, fmt.Errorf("this is not a readable mail (%w); it must be whole, with its headers, as in an .eml file", err)
	}
	header := root.header
	m := &Mail{
		From:       sender(header.Values("From")),
		Subject:    strings.Join(strings.Fields(normalise(decodeWords(header.Get("Subject")))), " "),
		MessageID:  firstID(header.Get("Message-Id")),
		InReplyTo:  firstID(header.Get("In-Reply-To")),
		References: messageIDs(header.Get("References")),
		root:       root,
	}
	if date, err := mail.ParseDate(header.Get("Date")); err == nil {
		m.Date = date
	}
	return m, nil
}

var wordDecoder = &mime.WordDecoder{CharsetReader: func(label string, r io.Reader) (io.Reader, error) {
	data, err := io.ReadAll(r)
	return strings.NewReader(decodeCharset(data, label)), err
}}

// decodeWords reads a header's text, whether encoded (RFC 2047) or raw.
func decodeWords(value string) string {
	value = decodeCharset([]byte(value), "")
	if decoded, err := wordDecoder.DecodeHeader(value); err == nil {
		return decoded
	}
	return value
}

var addressAfterName = regexp.MustCompile(`^[^<>@]*(<[^<>]+>)\s*$`)

func sender(fields []string) string {
	if len(fields) != 1 {
		return ""
	}
	value := decodeCharset([]byte(fields[0]), "")
	// Some programs fail to quote a name like "Meyer, Anna".
	if match := addressAfterName.FindStringSubmatch(value); match != nil {
		value = match[1]
	}
	address, err := (&mail.AddressParser{WordDecoder: wordDecoder}).Parse(value)
	if err != nil {
		return ""
	}
	// An address that needs quoting is not the same address once bare.
	if bare, err := mail.ParseAddress(address.Address); err != nil || bare.Address != address.Address {
		return ""
	}
	return strings.ToLower(address.Address)
}

var (
	bracketedID = regexp.MustCompile(`<([!-;=?-~]+)>`)
	bareID      = regexp.MustCompile(`^[!-;=?-~]+$`)
)

func messageIDs(value string) []string {
	if bareID.MatchString(value) {
		return []string{value}
	}
	var ids []string
	// Folding can put a space inside a long ID.
	for _, match := range bracketedID.FindAllStringSubmatch(strings.Join(strings.Fields(value), ""), -1) {
		ids = append(ids, match[1])
	}
	return ids
}

func firstID(value string) string {
	if ids := messageIDs(value); len(ids) > 0 {
		return ids[0]
	}
	return ""
}
