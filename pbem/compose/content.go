package compose

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"mime"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxLine is the longest line of an encoded body (RFC 2045 6.7, 6.8).
const maxLine = 76

// content is the message as one MIME entity, in 7-bit lines that no mail
// server has reason to rewrite (RFC 3156 3).
func (m Message) content() ([]byte, error) {
	content := textEntity("text/plain", m.Text)
	if m.HTML != "" {
		page, err := m.page()
		if err != nil {
			return nil, err
		}
		content = multipartEntity("multipart/alternative", content, page)
	}
	if len(m.Attachments) == 0 {
		return content, nil
	}
	parts := [][]byte{content}
	for _, attachment := range m.Attachments {
		part, err := attachment.entity("attachment", "")
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return multipartEntity("multipart/mixed", parts...), nil
}

// page keeps the images with the HTML, inside the alternative (RFC 2387, RFC 2557 8).
// Beside the alternative, mail programs would list them as attachments or show them twice.
func (m Message) page() ([]byte, error) {
	parts := [][]byte{textEntity("text/html", m.HTML)}
	if len(m.Images) == 0 {
		return parts[0], nil
	}
	for _, image := range m.Images {
		if !contentID.MatchString(image.ID) {
			return nil, fmt.Errorf("image %q has the bad ID %q; give one like map-1@example.org", image.Name, image.ID)
		}
		part, err := image.entity("inline", field("Content-ID", "<"+image.ID+">"))
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return multipartEntity(`multipart/related; type="text/html"`, parts...), nil
}

// contentID matches those that need no escape in a URL.
var contentID = regexp.MustCompile(`^[\w.-]+@[\w.-]+$`)

// textEntity leaves text as it is where that is safe, so that the raw mail can
// be read.
func textEntity(contentType, text string) []byte {
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	text = strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	header := func(encoding string) []byte {
		fields := field("Content-Type", contentType+"; charset=utf-8") + field("Content-Transfer-Encoding", encoding) + "\r\n"
		return append(make([]byte, 0, len(fields)+len(text)+strings.Count(text, "\n")+2), fields...)
	}
	out := header("7bit")
	for line := range strings.SplitSeq(text, "\n") {
		if !survivesMail(line) {
			return appendQuotedPrintable(header("quoted-printable"), text)
		}
		out = append(append(out, line...), "\r\n"...)
	}
	return out
}

func survivesMail(line string) bool {
	var strays byte // whose top bit any byte outside the range sets
	for _, c := range []byte(line) {
		strays |= (c - ' ') | ('~' - c)
	}
	return strays < 0x80 && len(line) <= maxLine && !strings.HasSuffix(line, " ") && !strings.HasPrefix(line, "From ")
}

// appendQuotedPrintable differs from mime/quotedprintable in also encoding a
// leading "From ", which mailbox files turn into ">From ".
func appendQuotedPrintable(out []byte, text string) []byte {
	for line := range strings.SplitSeq(text, "\n") {
		column := 0
		for i := range len(line) {
			c := line[i]
			encode := c < ' ' || c > '~' || c == '=' || c == ' ' && i == len(line)-1
			if column >= maxLine-1 || encode && column+3 >= maxLine {
				out, column = append(out, "=\r\n"...), 0
			}
			if encode || column == 0 && strings.HasPrefix(line[i:], "From ") {
				out, column = fmt.Appendf(out, "=%02X", c), column+3
			} else {
				out, column = append(out, c), column+1
			}
		}
		out = append(out, "\r\n"...)
	}
	return out
}

func (a Attachment) entity(disposition, moreFields string) ([]byte, error) {
	kind, params, err := mime.ParseMediaType(cmp.Or(a.ContentType, "application/octet-stream"))
	if err != nil || !strings.Contains(kind, "/") {
		return nil, fmt.Errorf("attachment %q has the bad content type %q; give one like application/json", a.Name, a.ContentType)
	}
	name := cmp.Or(oneLine(a.Name, maxName), "attachment")
	if disposition == "inline" {
		params["name"] = name // which older programs read in place of the disposition
	}
	header := field("Content-Type", mime.FormatMediaType(kind, params)) + moreFields +
		field("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": name})) +
		field("Content-Transfer-Encoding", "base64") + "\r\n"
	const bytesToLine = maxLine / 4 * 3
	out := append(make([]byte, 0, len(header)+(len(a.Data)/bytesToLine+1)*(maxLine+2)), header...)
	for chunk := range slices.Chunk(a.Data, bytesToLine) {
		out = append(base64.StdEncoding.AppendEncode(out, chunk), "\r\n"...)
	}
	return out, nil
}
