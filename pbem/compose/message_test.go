package compose

import (
	"bytes"
	"fmt"
	"io"
	"net/mail"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-message"
	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/pgp"
)

var (
	epoch     = time.Date(2024, 5, 1, 12, 0, 0, 0, time.UTC)
	umpireKey = must(pgp.Generate("Umpire", "umpire@example.org", epoch))
	annaKey   = must(pgp.Generate("Anna", "anna@example.org", epoch))
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func report() Message {
	return Message{
		From: "umpire@example.org", FromName: "Umpire", To: "anna@example.org",
		Subject:   "[sinai] Turn 3: your move, Zoë",
		MessageID: "three@example.org", InReplyTo: "<two@example.org>", References: []string{"one@example.org", "two@example.org"},
		Date:          epoch,
		Text:          "  / 0101 \\  \nFrom the north, 1+1=2\n.\n-- \n" + strings.Repeat("x", 75) + "From é" + strings.Repeat("é ", 99) + "\n",
		HTML:          "<pre>map</pre>\n",
		Attachments:   []Attachment{{"record é.json", "application/json", bytes.Repeat([]byte("{}\x00\n"), 99)}},
		AutoSubmitted: AutoReplied,
	}
}

func TestAnotherReaderFindsEveryPart(t *testing.T) {
	m := report()
	var got []string
	err := must(message.Read(bytes.NewReader(must(Build(m, nil, nil))))).Walk(func(_ []int, part *message.Entity, err error) error {
		if kind, _, _ := part.Header.ContentType(); !strings.HasPrefix(kind, "multipart/") {
			got = append(got, kind, string(must(io.ReadAll(part.Body))))
		}
		return err
	})
	want := []string{"text/plain", crlf(m.Text), "text/html", crlf(m.HTML), "application/json", string(m.Attachments[0].Data)}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestAnImageIsRelatedToTheHTMLInsideTheSignatureAndTheEncryption(t *testing.T) {
	m := report()
	m.Images = []Image{{Attachment{"map.png", "image/png", []byte("\x89PNG\r\n\x1a\n")}, "map-1@example.org"}}
	sealed := must(Build(m, umpireKey, annaKey.Public()))
	if bytes.Contains(sealed, []byte("image/png")) {
		t.Error("the image is outside the encryption")
	}
	var shape []string
	err := must(message.Read(bytes.NewReader(must(Decrypt(sealed, annaKey))))).Walk(func(path []int, part *message.Entity, err error) error {
		kind, params, _ := part.Header.ContentType()
		line := strings.Repeat(" ", len(path)) + strings.TrimSpace(kind+" "+params["type"])
		if kind == "image/png" {
			line += fmt.Sprintf(" %s %s %q", part.Header.Get("Content-ID"), part.Header.Get("Content-Disposition"), must(io.ReadAll(part.Body)))
		}
		shape = append(shape, line)
		return err
	})
	want := []string{
		"multipart/signed",
		" multipart/mixed",
		"  multipart/alternative",
		"   text/plain",
		"   multipart/related text/html",
		"    text/html",
		`    image/png <map-1@example.org> inline; filename=map.png "\x89PNG\r\n\x1a\n"`,
		"  application/json",
		" application/pgp-signature",
	}
	if diff := cmp.Diff(want, shape); diff != "" || err != nil {
		t.Error(diff, err)
	}
	m.Images[0].ID = "map>\r\nBcc: ben@example.org"
	if _, err := Build(m, nil, nil); err == nil || !strings.Contains(err.Error(), "give one like") {
		t.Errorf("a bad ID gives %v", err)
	}
}

func TestSignedReportGivesServersNothingToRewrite(t *testing.T) {
	raw := must(Build(report(), umpireKey, nil))
	for line := range strings.SplitSeq(string(raw), "\r\n") {
		unsafe := strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' })
		if unsafe || len(line) > 78 || strings.HasSuffix(line, " ") || strings.HasPrefix(line, "From ") {
			t.Errorf("line %q", line)
		}
	}
	if !bytes.Equal(raw, must(Build(report(), umpireKey, nil))) {
		t.Error("the same message gave different bytes")
	}
}

func TestDecryptedReportIsStillSigned(t *testing.T) {
	m := report()
	signed, sealed := must(Build(m, umpireKey, nil)), must(Build(m, umpireKey, annaKey.Public()))
	if bytes.Contains(sealed, []byte("the north")) {
		t.Error("the text shows through")
	}
	if !bytes.Equal(must(Decrypt(sealed, annaKey)), signed) || !bytes.Equal(must(Decrypt(signed, nil)), signed) {
		t.Error("Decrypt does not give the signed mail")
	}
	for _, raw := range [][]byte{signed, sealed, bytes.ReplaceAll(signed, []byte("\r\n"), []byte("\n"))} {
		parsed := must(letter.Parse(raw))
		body := must(parsed.Open(annaKey, nil))
		if err := body.Signature.Verify(umpireKey.Public(), epoch); err != nil {
			t.Error(err)
		}
		if parsed.Subject != m.Subject || parsed.InReplyTo != "two@example.org" || parsed.Machine("") == "" || body.Verbatim != m.Text {
			t.Errorf("subject %q, in reply to %q, text %q", parsed.Subject, parsed.InReplyTo, body.Verbatim)
		}
		if len(body.Attachments) != 1 || body.Attachments[0].Name != "record é.json" {
			t.Errorf("attachments %v", body.Attachments)
		}
	}
	for phrase, raw := range map[string][]byte{"another key": sealed, "cut short": sealed[:len(sealed)/2], "not a mail": []byte("hello\n")} {
		if _, err := Decrypt(raw, umpireKey); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got error %v, want %q", err, phrase)
		}
	}
}

func TestClearSignedLetter(t *testing.T) {
	m := report()
	m.Text, m.AutoSubmitted = "standing fpf when differential >= +2\ndone\n", ""
	raw := must(ClearSigned(m, annaKey))
	if !bytes.Contains(raw, []byte(crlf(m.Text))) {
		t.Errorf("the text is not readable in\n%s", raw)
	}
	parsed := must(letter.Parse(raw))
	body := must(parsed.Open(nil, nil))
	if err := body.Signature.Verify(annaKey.Public(), epoch); err != nil || body.Text != m.Text || body.Outside || parsed.Machine("") != "" {
		t.Errorf("got %+v, error %v", body, err)
	}
}

const injection = "x\r\nBcc: eve@example.org\r\n\r\n"

func TestRepeatedTextCannotAddHeaders(t *testing.T) {
	m := report()
	m.Subject, m.FromName, m.InReplyTo, m.Attachments[0].Name = injection+strings.Repeat("é", 2000), injection, injection, injection
	m.References = []string{injection}
	for i := range 100 {
		m.References = append(m.References, fmt.Sprintf("%d@example.org", i))
	}
	raw := must(Build(m, nil, nil))
	header := must(mail.ReadMessage(bytes.NewReader(raw))).Header
	if bytes.Contains(raw, []byte("\nBcc")) || header.Get("In-Reply-To") != "" || header.Get("Content-Type") == "" {
		t.Errorf("got\n%s", raw)
	}
	if ids := strings.Fields(header.Get("References")); len(ids) != maxReferences || ids[0] != "<0@example.org>" || ids[len(ids)-1] != "<99@example.org>" {
		t.Errorf("references %v", ids)
	}
}

func TestBuildRefuses(t *testing.T) {
	for phrase, spoil := range map[string]func(*Message){
		"the sender":     func(m *Message) { m.From += injection },
		"the recipient":  func(m *Message) { m.To += ", eve@example.org" },
		"Message-ID":     func(m *Message) { m.MessageID += injection },
		"Auto-Submitted": func(m *Message) { m.AutoSubmitted += injection },
		"content type":   func(m *Message) { m.Attachments[0].ContentType += injection },
		"no date":        func(m *Message) { m.Date = time.Time{} },
	} {
		m := report()
		spoil(&m)
		if _, err := Build(m, nil, nil); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got error %v, want %q", err, phrase)
		}
	}
}

func crlf(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
}
