package pbem

import (
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/store"
)

func formatRequest() request {
	return request{
		forms: []string{"format [pictures|html|text]", "format text only"}, needs: needsTicket,
		help: "Chooses text only, or pictures, for your reports in all your games. `pictures` is the default. `html` has tables, with the map in " +
			"characters and no picture. `text` is plain text alone, which needs a font of fixed width. By itself, it says which you have.",
		examples: []string{"format text", "format html", "format pictures"},
		vet:      vetFormat, apply: applyFormat,
	}
}

var formatWords = map[string]mailtemplates.Format{
	"pictures": mailtemplates.Pictures, "html": mailtemplates.NoPictures, "text": mailtemplates.TextOnly,
}

func vetFormat(c call) error {
	if c.repeated() {
		return c.object("Your reports have one format. Keep one of the `format` lines")
	}
	return nil
}

func applyFormat(c call) error {
	author := &c.from.player
	if format, given := formatWords[c.Keyword()]; given {
		author.Format = string(format)
		if err := c.editPlayer(author.Address, func(p *store.Player) { p.Format = author.Format }); err != nil {
			return err
		}
	}
	switch chosen := mailtemplates.Format(author.Format); {
	case chosen == mailtemplates.TextOnly:
		notify(c.reply, "Your reports come as plain text only, in all your games. Read them in a font of fixed width. To go back, send `format pictures`.")
	case c.opts.Format == mailtemplates.TextOnly:
		notify(c.reply, "This umpire sends plain text only. Your choice is kept, in case that changes.")
	case chosen == mailtemplates.NoPictures:
		notify(c.reply, "Your reports come with the map in characters and no picture, in all your games. To go back, send `format pictures`.")
	case c.opts.Format == mailtemplates.NoPictures:
		notify(c.reply, "The host has switched pictures off, so your reports come with the map in characters. You will have pictures if that changes.")
	default:
		notify(c.reply, "Your reports come with a picture of the map, in all your games. For plain text only, send `format text`.")
	}
	return nil
}
