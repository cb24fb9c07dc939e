package letter

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/quotedprintable"
	"regexp"
	"strings"

	"github.com/emersion/go-message/textproto"
)

var errNoHeader = errors.New("it has no header")

// part is a MIME entity. Parts are slices of the mail and not streams, because
// a signature covers the bytes exactly as they were sent.
type part struct {
	header textproto.Header
	body   []byte
}

func parsePart(raw []byte) (part, error) {
	end := 0
	for line := range bytes.Lines(raw) {
		end += len(line)
		if len(bytes.TrimRight(line, "\r\n")) == 0 {
			break
		}
	}
	if end > maxHeaderSize {
		return part{}, fmt.Errorf("its header is larger than %d KB", maxHeaderSize>>10)
	}
	header, err := textproto.ReadHeader(bufio.NewReader(io.MultiReader(bytes.NewReader(raw[:end]), strings.NewReader("\r\n\r\n"))))
	if err != nil {
		// The library's error repeats the line, which may be secret or huge.
		return part{}, errors.New("a line of its header is malformed")
	}
	return part{header, raw[end:]}, nil
}

func (p part) mediaType() (kind string, params map[string]string) {
	kind, params = parameters(p.header.Get("Content-Type"))
	if !strings.Contains(kind, "/") {
		kind = "text/plain" // RFC 2045 5.2
	}
	return kind, params
}

var looseParameter = regexp.MustCompile(`;\s*([\w-]+)\s*=\s*(?:"([^"]*)"|([^;\s]+))`)

// parameters also reads what the standard forbids and mail programs send, such
// as a boundary with "=" in it and no quotes around it.
func parameters(value string) (string, map[string]string) {
	if kind, params, err := mime.ParseMediaType(value); err == nil {
		return kind, params
	}
	params := map[string]string{}
	for _, match := range looseParameter.FindAllStringSubmatch(value, -1) {
		params[strings.ToLower(match[1])] = match[2] + match[3]
	}
	return keyword(value), params
}

// file gives the part's file name, and whether it is a file at all rather than
// the text of the mail.
func (p part) file() (name string, attached bool) {
	_, typeParams := p.mediaType()
	disposition, params := parameters(p.header.Get("Content-Disposition"))
	name = decodeWords(cmp.Or(params["filename"], typeParams["name"]))
	return name, name != "" || disposition == "attachment"
}

// children cuts a multipart body at its boundaries (RFC 2046 5.1.1).
func (p part) children() ([][]byte, error) {
	_, params := p.mediaType()
	delimiter := []byte("--" + params["boundary"])
	nextDelimiter := append([]byte("\n"), delimiter...)
	var children [][]byte
	start := -1
	for offset := 0; ; {
		if offset > 0 || !bytes.HasPrefix(p.body, delimiter) {
			next := bytes.Index(p.body[max(offset-1, 0):], nextDelimiter)
			if next < 0 {
				break
			}
			offset = max(offset-1, 0) + next + 1
		}
		line := p.body[offset:]
		if end := bytes.IndexByte(line, '\n'); end >= 0 {
			line = line[:end+1]
		}
		rest, found := bytes.CutPrefix(bytes.TrimRight(line, " \t\r\n"), delimiter)
		if last := string(rest) == "--"; found && (last || len(rest) == 0) {
			if start >= 0 {
				// The line break before a boundary belongs to the boundary.
				child := bytes.TrimSuffix(p.body[start:offset], []byte("\n"))
				children = append(children, bytes.TrimSuffix(child, []byte("\r")))
			}
			if len(children) > maxParts {
				return nil, errTooManyParts
			}
			if last {
				return children, nil
			}
			start = offset + len(line)
		}
		offset += len(line)
	}
	// Half an order can be a legal order, so a mail that stops short is not read.
	return nil, brokenMIME(errors.New("it is cut short, or its parts are not marked as its header says"))
}

// decoded is the body without its transfer encoding.
func (p part) decoded() ([]byte, error) {
	var data []byte
	var err error
	switch encoding := keyword(p.header.Get("Content-Transfer-Encoding")); encoding {
	case "base64":
		digits := bytes.Join(bytes.Fields(p.body), nil)
		data, err = base64.RawStdEncoding.AppendDecode(nil, bytes.TrimRight(digits, "="))
	case "quoted-printable":
		// The decoder fails on a line that is longer than its buffer.
		data, err = io.ReadAll(quotedprintable.NewReader(bufio.NewReaderSize(bytes.NewReader(p.body), len(p.body)+4096)))
	default:
		data = p.body
	}
	if err != nil {
		return nil, brokenMIME(err)
	}
	return data, nil
}

func brokenMIME(cause error) error {
	return fmt.Errorf("the mail is damaged (%w); send it again as plain text", cause)
}

// canonical restores the CRLF line ends over which PGP/MIME signs (RFC 3156 5).
func canonical(data []byte) []byte {
	return bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\n"), []byte("\r\n"))
}
