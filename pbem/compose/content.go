package compose

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"mime"
	"regexp"
	"strings"
	"unicode/utf8"
)

// maxLine is the longest line of an encoded body (RFC 2045 6.7, 6.8).
const maxLine = 76

// content is the message as one MIME entity, in 7-bit lines that no mail
// server has reason to rewrite (RFC 3156 3).
func (m Message) content() (string, error) {
	content := textEntity("text/plain", m.Text)
	if m.HTML != "" {
		page, err := m.page()
		if err != nil {
			return "", err
		}
		content = multipartEntity("multipart/alternative", content, page)
	}
	if len(m.Attachments) == 0 {
		return content, nil
	}
	parts := []string{content}
	for _, attachment := range m.Attachments {
		part, err := attachment.entity("attachment", "")
		if err != nil {
			return "", err
		}
		parts = append(parts, part)
	}
	return multipartEntity("multipart/mixed", parts...), nil
}

// page keeps the images with the HTML, inside the alternative (RFC 2387, RFC 2557 8).
// Beside the alternative, mail programs would list them as attachments or show them twice.
func (m Message) page() (string, error) {
	parts := []string{textEntity("text/html", m.HTML)}
	if len(m.Images) == 0 {
		return parts[0], nil
	}
	for _, image := range m.Images {
		if !contentID.MatchString(image.ID) {
			return "", fmt.Errorf("image %q has the bad ID %q; give one like map-1@example.org", image.Name, image.ID)
		}
		part, err := image.entity("inline", field("Content-ID", "<"+image.ID+">"))
		if err != nil {
			return "", err
		}
		parts = append(parts, part)
	}
	return multipartEntity(`multipart/related; type="text/html"`, parts...), nil
}

// contentID matches those that need no escape in a URL.
var contentID = regexp.MustCompile(`^[\w.-]+@[\w.-]+$`)

// multipartEntity takes its boundary from a hash of the parts, which therefore
// cannot contain it.
func multipartEntity(contentType string, parts ...string) string {
	const framing = 200 // bytes of a part, at most
	digest, size := sha256.New(), framing
	var piece [4 << 10]byte // a hash takes no strings, and a copy of a whole part would be garbage
	for _, part := range parts {
		for size += len(part) + framing; part != ""; {
			n := copy(piece[:], part)
			digest.Write(piece[:n])
			part = part[n:]
		}
	}
	boundary := fmt.Sprintf("=_%x", digest.Sum(nil)[:16])
	var out strings.Builder
	out.Grow(size)
	out.WriteString(field("Content-Type", contentType+`; boundary="`+boundary+`"`) + "\r\n")
	for _, part := range parts {
		out.WriteString("--" + boundary + "\r\n")
		out.WriteString(part)
		out.WriteString("\r\n")
	}
	out.WriteString("--" + boundary + "--\r\n")
	return out.String()
}

// textEntity leaves text as it is where that is safe, so that the raw mail can
// be read.
func textEntity(contentType, text string) string {
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	encoding := "7bit"
	for _, line := range lines {
		if !survivesMail(line) {
			encoding = "quoted-printable"
		}
	}
	const header = 200
	var out strings.Builder
	out.Grow(header + len(text) + len(lines))
	out.WriteString(field("Content-Type", contentType+"; charset=utf-8") + field("Content-Transfer-Encoding", encoding) + "\r\n")
	for _, line := range lines {
		if encoding == "7bit" {
			out.WriteString(line)
		} else {
			writeQuotedPrintable(&out, line)
		}
		out.WriteString("\r\n")
	}
	return out.String()
}

func survivesMail(line string) bool {
	for _, c := range []byte(line) {
		if c < ' ' || c > '~' {
			return false
		}
	}
	return len(line) <= maxLine && !strings.HasSuffix(line, " ") && !strings.HasPrefix(line, "From ")
}

// writeQuotedPrintable differs from mime/quotedprintable in also encoding a
// leading "From ", which mailbox files turn into ">From ".
func writeQuotedPrintable(out *strings.Builder, line string) {
	column := 0
	for i := range len(line) {
		c := line[i]
		encode := c < ' ' || c > '~' || c == '=' || c == ' ' && i == len(line)-1
		if column >= maxLine-1 || encode && column+3 >= maxLine {
			out.WriteString("=\r\n")
			column = 0
		}
		if encode || column == 0 && strings.HasPrefix(line[i:], "From ") {
			fmt.Fprintf(out, "=%02X", c)
			column += 3
		} else {
			out.WriteByte(c)
			column++
		}
	}
}

func (a Attachment) entity(disposition, moreFields string) (string, error) {
	kind, params, err := mime.ParseMediaType(cmp.Or(a.ContentType, "application/octet-stream"))
	if err != nil || !strings.Contains(kind, "/") {
		return "", fmt.Errorf("attachment %q has the bad content type %q; give one like application/json", a.Name, a.ContentType)
	}
	name := cmp.Or(oneLine(a.Name, maxName), "attachment")
	if disposition == "inline" {
		params["name"] = name // which older programs read in place of the disposition
	}
	var out strings.Builder
	out.WriteString(field("Content-Type", mime.FormatMediaType(kind, params)) + moreFields +
		field("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": name})) +
		field("Content-Transfer-Encoding", "base64") + "\r\n")
	for encoded := base64.StdEncoding.EncodeToString(a.Data); encoded != ""; {
		n := min(len(encoded), maxLine)
		out.WriteString(encoded[:n])
		out.WriteString("\r\n")
		encoded = encoded[n:]
	}
	return out.String(), nil
}
