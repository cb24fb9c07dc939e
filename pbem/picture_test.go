package pbem

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/mailtemplates/mapimage"
	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/letter"
)

// picture returns the one that the report's signature covers.
func (r *received) picture() letter.Attachment {
	r.Helper()
	i := slices.IndexFunc(r.body.Attachments, func(a letter.Attachment) bool { return a.ContentType == "image/png" })
	if i < 0 {
		r.Fatalf("%q has no signed picture", r.Subject)
	}
	return r.body.Attachments[i]
}

func TestThePictureIsSignedAndEncrypted(t *testing.T) {
	c := newClub(t)
	c.drawPictures()
	c.duel()
	c.ben.register()
	c.anna.reply(takeMillford, Accepted)
	turn := c.ben.next()
	if !turn.encrypted || !bytes.Equal(turn.picture().Data, c.ben.reply("resend", Accepted).picture().Data) {
		t.Error("the report is in clear, or its copy has another picture")
	}
	c.ben.reply("map 0402", Accepted).picture()
	c.ben.reply("standing list", Accepted).isIn(mailtemplates.NoPictures)

	at := bytes.Index(turn.raw, []byte(base64.StdEncoding.EncodeToString(turn.picture().Data[:12])))
	mail, err := letter.Parse(slices.Concat(turn.raw[:at], []byte("AAAA"), turn.raw[at+4:]))
	must(t, err)
	body, err := mail.OpenReport()
	must(t, err)
	if body.Signature.Verify(c.opts.Key.Public(), c.now) == nil {
		t.Error("the signature holds for another picture")
	}
}

func TestAReplyMayCarryThePictureBack(t *testing.T) {
	c := newClub(t)
	c.drawPictures()
	c.duel()
	invited := c.ben.latest()
	c.ben.register()
	picture := c.anna.latest().picture()
	multi := func(kind string, parts ...string) string {
		return fmt.Sprintf("Content-Type: multipart/%[1]s; boundary=%[1]s\n\n--%[1]s\n%s\n--%[1]s--\n", kind, strings.Join(parts, "\n--"+kind+"\n"))
	}
	image := fmt.Sprintf("Content-Type: image/png; name=%s\nContent-ID: <back@example.org>\nContent-Disposition: inline\nContent-Transfer-Encoding: base64\n\n%s",
		picture.Name, base64.StdEncoding.EncodeToString(picture.Data))
	const order, plain = "standing advance always", "Content-Type: text/plain\n\n"
	text := plain + order + "\n\nOn Friday, Umpire wrote:\n> YOUR MOVE\n> [image: A picture of the ground]\n> done\n"
	html := "Content-Type: text/html\n\n<div>" + order + `</div><blockquote type="cite"><img src="cid:back@example.org"><div>done</div></blockquote>`
	for name, body := range map[string]string{
		"round the alternative":  multi("related", multi("alternative", text, html), image),
		"inside the alternative": multi("alternative", text, multi("related", html, image)),
		"with HTML alone":        multi("related", html, image),
		"between two texts":      multi("mixed", text, image, plain+"> done\n"),
	} {
		m := c.anna.message(c.anna.latest(), "")
		head := fmt.Sprintf("From: %s\nMessage-ID: <%s>\nIn-Reply-To: <%s>\nX-Shape: %s\n", m.From, m.MessageID, m.InReplyTo, name)
		c.post([]byte(strings.ReplaceAll(head+body, "\n", "\r\n")), Accepted)
		c.anna.next().says("Your move", "as accepted == "+order).omits("attachment")
	}

	m := c.ben.message(invited, invited.gameLine()+"\n"+order)
	m.HTML, m.Images = `<img src="cid:back@example.org">`, []compose.Image{{Attachment: compose.Attachment(picture), ID: "back@example.org"}}
	c.post(c.signed(m, c.ben.key), Accepted)
	c.ben.next().says("as accepted == " + order)
}

func TestAFaultInDrawingCostsOnlyThePicture(t *testing.T) {
	c := newClub(t)
	c.drawPictures()
	c.opts.Renderer = c.opts.Renderer.DrawingWith(func(mapimage.Scene) mapimage.Picture { panic("out of ink") })
	c.duel()
	c.anna.latest().isIn(mailtemplates.NoPictures).says("Your move", "keeps the picture out", "R:R1")
}
