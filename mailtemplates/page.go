package mailtemplates

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/mailtemplates/mapimage"
)

// page is what the templates receive: a report, sorted into its sections. Hosts
// write templates against these names, so they should not change.
type page struct {
	// setter lends the templates Wrap, WrapList and Guard.
	setter
	format Format
	// faces are the colours of the sides' counters.
	faces map[engine.Seat]string
	draw  func(mapimage.Scene) mapimage.Picture
	// picture is nil until a template has asked for it.
	picture *pictureSection
	putOff  []turn

	Game, Title, Ticket, Headline string
	// GameLine is the order that ties a reply to this report.
	GameLine string
	// Side names the reader's seat.
	Side, Clock, Wanted, Deadline string
	// Asked says that a question is open for the reader.
	Asked bool
	// Resigned says that the reader has given up a game that goes on.
	Resigned bool
	// Watching says that the reader holds no seat.
	Watching bool
	// Awaited names the other seats for which the game waits.
	Awaited []string
	Verdict *verdict

	Notices                    []paragraph
	Refused, Checked, Accepted bool
	Problems                   []orders.Problem
	Halted, Request            []string
	Press                      []message
	// Announced repeats the announcements in History, for the first screen, if History
	// is long. News sums them up for the subject, if nothing else has happened.
	Announced []string
	News      string

	// Topic names the query that is answered, if there is no news.
	Topic string
	// Defaults is set if the standing orders were asked for.
	Defaults []topic

	Preview, History, Past []turn
	Score                  []string
	Map                    *mapSection
	Roster                 []force

	Standing, Waiting, Examples []string
	Plots                       []plot
	Echo, Prose                 []string
	Help                        *helpSection

	Dice                                []string
	Seat, Receipt, LedgerHead, StandIns string
}

// plot is one of the reader's own, with how it stands.
type plot struct {
	Title string
	Lines []string
}

type verdict struct {
	Won     bool // by the reader
	Winners []string
	Text    string
}

// paragraph is a piece of a notice. Kept says that it is laid out already.
type paragraph struct {
	Text string
	Kept bool
}

type message struct {
	From   string
	Public bool
	Lines  []string
	// Sent is the day on which a repeated message was first sent.
	Sent string
}

func newPage(r Report) *page {
	var sheet engine.Sheet
	if r.View != nil {
		sheet = r.View.Sheet()
		r.Seat = r.View.Seat()
	}
	p := layOut(r, sheet)
	if r.View != nil {
		p.addView(*r.View, sheet)
	}
	return p
}

// layOut fills in all that does not need the view itself.
func layOut(r Report, sheet engine.Sheet) *page {
	p := &page{
		setter: setterFor(r, sheet.Examples), format: r.Format,
		Game: r.Game, Title: r.Scenario.Title, Ticket: r.Ticket, Headline: r.Headline,
		Side: sheet.SideName(r.Seat), Clock: sheet.Clock, Wanted: sheet.Wanted,
		Notices: paragraphs(r.Notices), Request: sheet.Request,
		Score: sheet.Score, Examples: sheet.Examples, Help: newHelp(r.Help),
		Seat: string(r.Seat), Receipt: r.Receipt, LedgerHead: r.LedgerHead, StandIns: sheet.StandIns,
	}
	p.faces = map[engine.Seat]string{}
	for i, side := range sheet.Sides {
		p.faces[side.Seat], _ = mapimage.Colours(sheet, i)
	}
	if p.Watching = r.Seat == engine.Onlooker; p.Watching {
		p.Ticket, p.Side, p.Wanted, p.Request, p.Examples = "", "", "", nil, nil
	}
	if p.Game != "" && p.Ticket != "" {
		p.GameLine = OneLine("game " + p.Game + " ticket " + p.Ticket)
	}
	if !r.Deadline.IsZero() {
		p.Deadline = r.Deadline.Format("Monday 2 January 2006, 15:04 MST")
	}
	for _, press := range r.Press {
		lines := strings.Split(strings.TrimSpace(press.Text), "\n")
		m := message{From: sheet.SideName(press.From), Public: press.Public, Lines: lines}
		if !press.Sent.IsZero() {
			m.Sent = press.Sent.Format("2 January")
		}
		p.Press = append(p.Press, m)
	}
	events := r.Events.Events()
	p.History, p.Halted, p.Dice = history(events), texts(events, engine.Halted), texts(events, engine.DiceKey)
	if !r.Recap {
		p.Announced, p.News = announcements(events)
	}
	if p.Past, p.Standing = history(r.Past.Events()), r.Standing; len(events) == 0 {
		p.Topic = r.Topic
	}
	if r.Brief && (len(events) == 0 || p.News != "") {
		p.Score = nil // it has not changed, and would bury the answer
	}
	if r.ListStanding && r.Grammar != nil {
		p.Defaults = policies(r.Grammar)
	}
	var preview []engine.Event
	if reply := r.Reply; reply != nil {
		p.Accepted, p.Refused, p.Checked = reply.Outcome == Accepted, reply.Outcome == Refused, reply.Outcome == Checked
		p.Problems, p.Echo, p.Prose = reply.Problems, reply.Orders, reply.Prose
		preview = reply.Preview.Events()
		p.Preview = history(preview)
	}
	p.Map = newMap(r, sheet, preview)
	if !r.Brief {
		p.Roster = roster(sheet, r.Seat)
	}
	return p
}

func (p *page) addView(v engine.View, sheet engine.Sheet) {
	p.Title = cmp.Or(p.Title, v.Scenario().Title)
	for _, seat := range v.Awaited() {
		if seat == v.Seat() {
			p.Asked = true
		} else {
			p.Awaited = append(p.Awaited, sheet.SideName(seat))
		}
	}
	if over := v.Over(); over != nil {
		p.Verdict = &verdict{Won: slices.Contains(over.Winners, v.Seat()), Text: capital(over.Text)}
		for _, seat := range over.Winners {
			p.Verdict.Winners = append(p.Verdict.Winners, sheet.SideName(seat))
		}
		return // no order is in force any more
	}
	if p.Resigned = v.HasResigned(); p.Resigned {
		p.Request, p.Examples = nil, nil
		return // the seat's orders are the bot's now
	}
	for _, sealed := range v.Sealed() {
		switch {
		case v.SealsUnasked(sealed.Verb):
			// There is one for every phase, and the sheet shows what is in force.
		case sealed.Seal == 0:
			p.addPlot(sealed, "%s, sealed but still open to change", sealed.Name)
		default:
			p.addPlot(sealed, "%s, under seal %d", sealed.Name, sealed.Seal)
		}
	}
	for _, draft := range v.Drafts() {
		if draft.Final || v.SealsUnasked(draft.Verb) {
			p.addPlot(draft, "final draft, to be sealed when its phase comes")
		} else {
			p.addPlot(draft, "draft, to be confirmed with `final`")
		}
	}
	p.Standing, p.Waiting = orders.Texts(v.Standing()), orders.Texts(v.Waiting())
}

func (p *page) addPlot(own engine.Plot, format string, args ...any) {
	p.Plots = append(p.Plots, plot{capital(fmt.Sprintf(format, args...)), strings.Split(own.Text(), "; ")})
}

// paragraphs parts notices at blank lines, and wherever indented lines begin or
// end.
func paragraphs(notices []string) []paragraph {
	var all []paragraph
	for _, notice := range notices {
		open := false
		for line := range strings.SplitSeq(notice, "\n") {
			switch kept := strings.HasPrefix(line, " "); {
			case strings.TrimSpace(line) == "":
				open = false
			case open && all[len(all)-1].Kept == kept:
				all[len(all)-1].Text += "\n" + line
			default:
				all, open = append(all, paragraph{line, kept}), true
			}
		}
	}
	return all
}

// OneLine is a text as a report sets it on one line.
func OneLine(text string) string {
	if text = ASCII(text); text == "" || orders.IsEven(text) {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}
