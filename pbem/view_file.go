package pbem

import (
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/mailtemplates/viewfile"
	"github.com/umpire/umpire/pbem/compose"
)

// viewFileName is the name under which a report carries its view as JSON.
const viewFileName = "view.json"

func viewRequest() request {
	return request{
		forms: []string{"json", "json on|always|off"}, needs: needsGame,
		help: "Attaches what you may know as " + viewFileName + ", for a program to read. " +
			"`json on`, in reply to a report, attaches it to every report of that game until `json off`.",
		examples: []string{"json", "json on"},
		vet:      vetJSON, answer: answerJSON,
		variant: func(o orders.Order) (request, bool) {
			return request{needs: needsTicket, apply: setJSON}, o.Keyword() != ""
		},
	}
}

func vetJSON(c call) error {
	if !c.table.begun() {
		return c.object("There is no position until every player has joined. `json on` will have it sent from the first turn")
	}
	return nil
}

func answerJSON(c call) error {
	c.table.recap(c.seat)
	c.reply.AttachView = true
	return nil
}

func setJSON(c call) error {
	last, err := lastReport(c.tx, c.table.Name, c.seat)
	if err != nil {
		return err
	}
	if last.AttachView = !c.Has("off"); last.AttachView {
		notify(c.reply, "Your reports of this game will carry %s, until you send `json off`.", viewFileName)
	} else {
		notify(c.reply, "Your reports of this game will no longer carry %s.", viewFileName)
	}
	return c.tx.PutLastReport(c.table.Name, c.seat.Name, last)
}

// viewAttachment takes what the templates take, so it can hold no more than they may show.
func viewAttachment(r mailtemplates.Report) (compose.Attachment, error) {
	data, err := viewfile.Encode(viewfile.Envelope{Game: r.Game, Ticket: r.Ticket, Deadline: r.Deadline, LedgerHead: r.LedgerHead}, *r.View, r.Events)
	return compose.Attachment{Name: viewFileName, ContentType: "application/json", Data: data}, err
}
