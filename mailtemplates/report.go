// Package mailtemplates turns views and events into mail: a subject, text with
// ASCII maps, and an HTML alternative with a picture. It knows no game by name, and nothing of
// storage or transport. It is never handed a game's state, only a view.
package mailtemplates

import (
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/mailtemplates/hexmap"
)

// Mail is a rendered report. Its text is ASCII within 72 columns.
type Mail struct {
	Subject, Text string
	// HTML is empty in the format TextOnly.
	HTML string
	// Image is zero if the HTML shows no picture.
	Image Image
}

// Report is everything that one mail to one reader may say. Any part may be
// absent: an invitation has no view, and a reply to a stranger no game.
type Report struct {
	// Game is the name of the game, and Scenario what it plays.
	Game     string
	Scenario engine.Scenario
	// Seat is the reader's. A report to engine.Onlooker asks for nothing, and has no ticket.
	Seat engine.Seat
	// Ticket goes at the end of the subject as [ticket CODE], and into the text
	// as the order line `game NAME ticket CODE`.
	Ticket string
	// Headline replaces the subject's own account of whose turn it is.
	Headline string
	// Topic names the query that the report answers. The subject gives it if there is no news.
	Topic string
	// Format says which parts the mail has.
	Format Format
	// Deadline is when the reader's answer is due. Zero means that none is set.
	Deadline time.Time

	// Grammar is the one that will read the reply. It lets the report keep every
	// line from being taken for an order when it is quoted without marks. Without
	// it, only the verbs that the view and the help show are known.
	Grammar *orders.Grammar

	// Notices are paragraphs from the service, shown right under the opening
	// lines. A line that starts with a space is kept as it is, but for a bar
	// before it if it would run as an order.
	Notices []string
	// Reply answers the reader's own letter.
	Reply *Reply
	Press []Press

	// View gives the request, the score, the map, the roster and the examples.
	View *engine.View
	// Brief leaves out the map and the roster.
	Brief bool
	// Events are what happened since the reader's last report.
	Events engine.Visible
	// Recap says that Events reach back further, so that they are not all news.
	Recap bool
	// Past is earlier events, retold on request.
	Past engine.Visible
	// ListStanding puts the standing orders first, with what Grammar says of the
	// defaults. Standing gives them if there is no view.
	ListStanding bool
	Standing     []string
	// Maps asks for particular ground in place of the usual map.
	Maps []MapRequest
	// Help, if set, adds the reference of a grammar.
	Help *Help

	// Receipt is the hash of the ledger entry that holds the reader's letter.
	Receipt string
	// LedgerHead is the published head of the game's ledger.
	LedgerHead string

	// tracer is the renderer's.
	tracer *hexmap.Tracer
}

// Outcome is what became of a letter.
type Outcome string

// The outcomes.
const (
	Accepted Outcome = "accepted"
	Refused  Outcome = "refused" // nothing was applied
	Checked  Outcome = "checked" // it began with `check`; Problems may be set too
)

// Reply is the umpire's account of one letter.
type Reply struct {
	Outcome Outcome
	// Orders echoes the lines that were accepted.
	Orders   []string
	Problems []orders.Problem
	// Prose lists the lines that were not read.
	Prose []string
	// Preview is what a checked letter would do.
	Preview engine.Visible
}

// Press is a message from another seat.
type Press struct {
	From   engine.Seat
	Public bool // sent to all seats
	Text   string
	// Sent dates a message that is repeated from an earlier report.
	Sent time.Time
}

// MapRequest is a `map` order: the ground round one hex, or with hex.None the
// whole map.
type MapRequest struct {
	Around hex.Hex
}

// Help asks for the reference of a grammar: all of it, or one verb in full.
type Help struct {
	Grammar *orders.Grammar
	Verb    string
}
