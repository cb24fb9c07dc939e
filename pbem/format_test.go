package pbem

import (
	"bytes"
	"testing"

	"github.com/umpire/umpire/mailtemplates"
)

// drawPictures undoes the club's economy.
func (c *club) drawPictures() { c.opts.Format = mailtemplates.Pictures }

func (r *received) isIn(want mailtemplates.Format) *received {
	r.Helper()
	got := mailtemplates.TextOnly
	if bytes.Contains(r.raw, []byte("Content-Type: text/html")) {
		got = mailtemplates.NoPictures
	}
	if bytes.Contains(r.raw, []byte("Content-Type: image/png")) {
		got = mailtemplates.Pictures
	}
	if got != want {
		r.Errorf("%q has the format %q, want %q", r.Subject, got, want)
	}
	return r
}

func TestAPlayerChoosesTextOnlyForAllHisGamesAndGoesBack(t *testing.T) {
	c := newClub(t)
	c.drawPictures()
	c.duel()
	c.anna.latest().isIn(mailtemplates.Pictures)
	c.anna.reply("help", Accepted).says("format text only", "Chooses text only")
	c.anna.reply("format text only\nmap", Accepted).isIn(mailtemplates.TextOnly).says("plain text only", "`format pictures`", "R:R1")
	c.ben.hearsNothing()

	c.restart()
	c.triangle()
	c.anna.latest().isIn(mailtemplates.TextOnly).says("[three]", "Legend")
	c.ben.latest().isIn(mailtemplates.Pictures)
	c.anna.reply("format", Accepted).isIn(mailtemplates.TextOnly).says("plain text only")
	c.anna.reply("format html\nmap", Accepted).isIn(mailtemplates.NoPictures).says("no picture")
	c.anna.reply("format pictures\nmap", Accepted).isIn(mailtemplates.Pictures).says("with a picture")
}

func TestAWrongFormatChangesNothing(t *testing.T) {
	c := newClub(t)
	c.drawPictures()
	c.duel()
	c.anna.reply("format txt", Refused).says("pictures", "html", "text")
	c.anna.reply("format text\nformat html", Refused).says("Keep one of the `format` lines")
	c.anna.reply("check\nformat text", Checked)
	c.anna.mail("format text", Refused).says("ticket")
	c.anna.reply("format", Accepted).says("with a picture")
}

func TestAHostSwitchesPicturesOff(t *testing.T) {
	c := newClub(t)
	c.opts.Format = mailtemplates.NoPictures
	c.duel()
	c.anna.reply("format pictures\nmap", Accepted).isIn(mailtemplates.NoPictures).says("The host has switched pictures off")
	c.anna.reply("format text", Accepted).isIn(mailtemplates.TextOnly)
}
