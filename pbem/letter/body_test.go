package letter

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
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
	{"UTF-7", typed("text/plain; charset=utf-7", "done +ACIA6QAi- +AD4APQ- +-2 +2"), "done \"é\" >= +2 +2\n"},
	{"ISO-2022-JP without a label", plain("done \x1b$B#1\x1b(B"), "done 1\n"},
	{"ISO-2022-KR", typed("text/plain; charset=iso-2022-kr", "\x1b$)Cdone \x0e0!\x0f"), "done 가\n"},
	{"a label that only the web refuses", typed("text/plain; charset=hz-gb-2312", "done \xe9"), "done é\n"},
	{"DOS", typed("text/plain; charset=ibm850", "done \x82"), "done é\n"},
	{"UTF-8 labelled UTF-16", typed("text/plain; charset=utf-16", "done é"), "done é\n"},
	{"UTF-8 encoded twice", plain("doneÂ\u00A0â€œÃ©â€\u009D"), "done \"é\"\n"},
	{"other line breaks", plain("move A 0101\vmove B 0101\u2028done\n> a\u2028resign"), "move A 0101\nmove B 0101\ndone\n"},
	{"autocorrection", plain("move ½ ٠١٠١ 🡪 0102\npress \"½\n½\" ¾"), "move 1/2 0101 -> 0102\npress \"½\n½\" 3/4\n"},
	{"links to addresses", plain("seat a a@example.org<mailto:a@example.org>\nseat b <mailto:b@example.org> b@example.org\n" +
		"seat c [c@example.org](mailto:c@example.org)\nseat d mailto:d@example.org\nseat e e@example.org (mailto:e@example.org)"),
		"seat a a@example.org\nseat b b@example.org\nseat c c@example.org\nseat d d@example.org\nseat e e@example.org\n"},
	{"links to hexes", plain("move A 0613 0713<tel:0613%200713> 0714\nmove B 0613 0713 <0613%200713>\nmove C 0613 0713 <tel:(061)%203-0713>\n" +
		"move D 2024 <x-apple-data-detectors://1>\nmove E 0613 0713 (tel:06130713)\npress \"<https://example.org/a>\""),
		"move A 0613 0713 0714\nmove B 0613 0713\nmove C 0613 0713\nmove D 2024\nmove E 0613 0713\npress \"<https://example.org/a>\"\n"},
	{"HTML links", markup(`move A <a href="tel:06130713">0613 0713</a>&nbsp;&ge;&#50;`), "move A 0613 0713 >=2\n"},
	{"HTML that names its charset", markup("<meta http-equiv=Content-Type content='text/html; charset=koi8-r'>done \xc4\xc1"), "done да\n"},
	{"hidden HTML", markup("done<p hidden>a<p style='mso-hide: all'>b<p style='FONT-SIZE: 0px'>c<b style='font-size:0.9em'>end</b><p style='opacity:0'>d"), "done\nend\n"},
	{"Word's list", markup("<p><![if !supportLists]><span style='mso-list:Ignore'>1.<span>&nbsp;</span></span><![endif]>move A 0101 " +
		"<span style='font-family:Wingdings'>à</span> 0102<o:p></o:p></p>"), "move A 0101 -> 0102\n"},
	{"Word's table", multipart("alternative", plain("move\n\nA\n\n0101\n\ndone"), markup("<table><tr><td><p>move<td><p>A<td><p>0101</table>done")), "move A 0101\ndone\n"},
	{"a table for layout", markup("<table><tr><td><td><p>move A 0101<p>done</table>"), "move A 0101\ndone\n"},
	{"HTML around a picture", multipart("mixed", markup("move A 0101"), typed("image/png", "x"), markup("done")), "move A 0101\ndone\n"},
	{"struck out", multipart("alternative", plain("move A 0101\ndone"), markup("<s>move A 0101</s><br>done")), "done\n"},
	{"all struck out", multipart("alternative", plain("No.\nmove A 0101"), markup("No.<br><s>move A 0101</s>")), "No.\n"},
	{"indented, not quoted", multipart("alternative", plain("move A 0101\n    done"), markup("move A 0101<blockquote>done</blockquote>")), "move A 0101\ndone\n"},
	{"colours", plain("\x1b[1;32mdone\x1b[0m"), "done\n"},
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
	for range maxDepth {
		deep = multipart("mixed", deep)
	}
	whole := multipart("mixed", plain("move A 0101 0102"))
	for phrase, entity := range map[string]string{
		"nested more than 12": deep,
		"more than 200 parts": multipart("mixed", strings.Split(strings.Repeat(plain("done")+"|", maxParts+1), "|")...),
		"1 MB of text":        plain(strings.Repeat("x", maxTextSize+1)),
		"30000 lines":         plain(strings.Repeat("done\n", maxLines+1)),
		"or 30000 lines":      plain(strings.Repeat("done\r", maxLines+2)),
		"1 MB of text or":     markup(strings.Repeat("x", maxTextSize+1)),
		"50000 elements":      markup(strings.Repeat("<p>", maxTags+1)),
		"cut short":           strings.Split(whole, " 0102")[0],
		"illegal base64":      "Content-Transfer-Encoding: base64\n\nZG9u*ZQ",
		"HTML cannot be read": markup(strings.Repeat("<div>", 2000)),
	} {
		_, err := open(entity)
		wantError(t, err, phrase)
	}
}
