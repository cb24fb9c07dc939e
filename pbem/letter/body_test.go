package letter

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

var holdsOrders = regexp.MustCompile(`(?m)^(move|done)`).MatchString

func typed(contentType, body string) string { return "Content-Type: " + contentType + "\n\n" + body }
func plain(body string) string              { return typed("text/plain", body) }
func markup(body string) string             { return typed("text/html", body) }
func file(name, body string) string         { return typed("application/octet-stream; name="+name, body) }

func multipart(subtype string, parts ...string) string {
	boundary := fmt.Sprint("=", len(strings.Join(parts, "")), "=")
	return typed("multipart/"+subtype+"; boundary="+boundary,
		"--"+boundary+"\n"+strings.Join(parts, "\n--"+boundary+"\n")+"\n--"+boundary+"--\n")
}

func open(entity string) (*Body, error) {
	return must(Parse([]byte(fromAnna+entity))).Open(umpireKey, holdsOrders)
}

const longOrder = "attack 0813 with 1/Golani, 2/Golani, 3/Golani, 1/Harel, 2/Harel, 3/Harel"

var texts = []struct{ name, entity, want string }{
	{"no MIME", "\r\n\tmove A\t0101 \r\ndone", "move A 0101\ndone\n"},
	{"quoted-printable", "Content-Transfer-Encoding: Quoted-Printable\n\nmo=\nve A=C2=A00101", "move A 0101\n"},
	{"base64", "Content-Transfer-Encoding: base64\n\nZG9u\nZQ==\n", "done\n"},
	{"typography", plain("\uFEFFmo\u200Bve Ａ ０１０１ ≥ −2\npress «\u00A0l’e\u0301té…\u00A0» – „ja“"), "move A 0101 >= -2\npress \"l'été...\" - \"ja\"\n"},
	{"true label", typed("text/plain; charset=koi8-r", "done \xc4\xc1"), "done да\n"},
	{"UTF-8 labelled Latin-1", typed("text/plain; charset=iso-8859-1", "done é"), "done é\n"},
	{"windows-1252 labelled UTF-8", typed("text/plain; charset=utf-8", "done \x93\xe9\x94"), "done \"é\"\n"},
	{"unknown label", typed("text/plain; charset=unknown-8bit", "done \xe9"), "done é\n"},
	{"ISO-2022-JP", typed("text/plain; charset=ISO-2022-JP", "done \x1b$B#1\x1b(B"), "done 1\n"},
	{"flowed", typed("text/plain; format=flowed", "> old \nmove A \n0101\n>> very \n>> old\ndone\n-- \nAnna"), "move A 0101\ndone\n"},
	{"flowed with DelSp", typed("text/plain; format=Flowed; delsp=yes", "move A 01 \n01"), "move A 0101\n"},
	{"HTML", markup("<style>p{}</style><p>move <b>A</b>\n01<i>01</i><br>move B <s>0202</s> 0203<pre>done\nend</pre>"), "move A 0101\nmove B 0203\ndone\nend\n"},
	{"HTML table", markup("<table><tr><td>move A<td>0101<tr><td>done</table><p style='display: none'>resign"), "move A 0101\ndone\n"},
	{"HTML blockquote", markup("<div>Umpire wrote:</div><blockquote>move A 0101</blockquote>done"), "done\n"},
	{"HTML from Outlook", markup("done<hr><div id=divRplyFwdMsg>Umpire</div><div>move A 0101</div>"), "done\n"},
	{"plain before HTML", multipart("alternative", markup("move A 0101"), plain("done")), "done\n"},
	{"HTML when plain has no orders", multipart("alternative", plain("See the HTML."), markup("done")), "done\n"},
	{"plain that lost its breaks", multipart("alternative", plain("move A 0101done"), markup("move A 0101<br>done")), "move A 0101\ndone\n"},
	{"plain that was wrapped", multipart("alternative", plain(longOrder+"\nsupport 3\ndone"), markup(longOrder+" support 3<br>done")), longOrder + " support 3\ndone\n"},
	{"HTML that lost its breaks", multipart("alternative", plain("move A 0101\ndone"), markup("move A 0101\ndone")), "move A 0101\ndone\n"},
	{"text around a picture", multipart("mixed", plain("move A 0101"), typed("image/png", "x"), plain("done")), "move A 0101\ndone\n"},
	{"UTF-16 attachment", multipart("mixed", plain("Attached."), file("Orders.TXT", "\xff\xfed\x00o\x00n\x00e\x00")), "done\n"},
	{"body before attachment", multipart("mixed", file("old.txt", "move A 0101"), plain("done")), "done\n"},
	{"forwarded mail", multipart("mixed", plain("Look."), typed("message/rfc822; name=a.txt", fromAnna+"\ndone")), "Look.\n"},
	{"S/MIME counts as unsigned", multipart(`signed; protocol="application/pkcs7-signature"`, plain("done"), typed("application/pkcs7-signature", "x")), "done\n"},
	{"no text", typed("image/png", "done"), ""},
}

func TestText(t *testing.T) {
	for _, c := range texts {
		t.Run(c.name, func(t *testing.T) {
			if body := must(open(c.entity)); body.Text != c.want || body.Signature != nil || body.Outside {
				t.Errorf("got %+v, want text %q", body, c.want)
			}
		})
	}
}

func TestOpenRefuses(t *testing.T) {
	deep := plain("done")
	for range MaxDepth {
		deep = multipart("mixed", deep)
	}
	whole := multipart("mixed", plain("move A 0101 0102"))
	for phrase, entity := range map[string]string{
		"nested more than 12": deep,
		"more than 200 parts": multipart("mixed", strings.Split(strings.Repeat(plain("done")+"|", MaxParts+1), "|")...),
		"1 MB of text":        plain(strings.Repeat("x", MaxTextSize+1)),
		"30000 lines":         plain(strings.Repeat("done\n", MaxLines+1)),
		"cut short":           strings.Split(whole, " 0102")[0],
		"illegal base64":      "Content-Transfer-Encoding: base64\n\nZG9u*ZQ",
		"HTML cannot be read": markup(strings.Repeat("<div>", 2000)),
	} {
		_, err := open(entity)
		wantError(t, err, phrase)
	}
}

func FuzzOpen(f *testing.F) {
	for _, c := range texts {
		f.Add([]byte(fromAnna + c.entity))
	}
	for _, entity := range signedForms() {
		f.Add([]byte(fromAnna + entity))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		m, err := Parse(raw)
		if err != nil {
			return
		}
		if header := m.From + m.Subject + m.MessageID + m.InReplyTo; strings.ContainsAny(header, "\r\n") {
			t.Errorf("a line break in %q", header)
		}
		if m.Machine("") == "" && m.From == "" {
			t.Error("a letter from nobody")
		}
		body, err := m.Open(umpireKey, holdsOrders)
		if err != nil {
			return
		}
		if !utf8.ValidString(body.Text) || strings.ContainsAny(body.Text, "\r\t\x00") {
			t.Errorf("text %q is not plain", body.Text)
		}
		if body.Signature.Verify(annaKey.Public(), epoch) == nil && holdsOrders(body.Text) && body.Text != signedOrders {
			t.Errorf("%q passes for signed", body.Text)
		}
	})
}
