package engine

import (
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/ledger"
)

// Chapter is a part of a finished game: its set-up, a player-turn, what followed the
// last one, or a gap.
type Chapter struct {
	// SetUp marks all that came before the first turn's heading.
	SetUp bool
	// Gap, if set, says that the chapter was not replayed. It then has no views, and its
	// events are the ledger's own lines.
	Gap *Gap
	// Letters are those that were accepted in it, even if their orders ran later.
	Letters []Letter
	// Events are all that happened, whoever may see them, but for those of the kind DiceKey.
	Events []Event
	// Views are each seat's and the onlooker's, as it ends. They are asked nothing.
	Views map[Seat]View
}

// Letter is the orders of one ledger entry, as they were written.
type Letter struct {
	Seat Seat
	// Proxy says that the keeper wrote them for a seat that was late.
	Proxy bool
	Lines []string
}

// Chapters is Replay for one who wants to watch. It fails where Replay does.
func Chapters(rules Rules, entries []ledger.Entry, d Disclosure, foreign ...string) ([]Chapter, error) {
	n := &narrator{entries: entries, open: Chapter{SetUp: true}}
	if _, err := runReplay(rules, entries, d, foreign, n); err != nil {
		return nil, err
	}
	return n.chapters, nil
}

// narrator divides a replay into chapters. One letter may play several turns, so it
// must look on between the steps. A nil one does nothing.
type narrator struct {
	entries  []ledger.Entry
	chapters []Chapter
	open     Chapter
	// Of the act in hand, read counts the events that afterStep has read, and told those that it kept.
	read, told int
}

func worthTelling(e Event) bool { return e.Kind != DiceKey && e.Kind != turnEnded }

// letter notes an entry of orders that is about to be played.
func (n *narrator) letter(e ledger.Entry) {
	if n != nil {
		text, _, _ := strings.Cut(e.Text, lineNumbers)
		n.open.Letters = append(n.open.Letters, Letter{Seat: Seat(e.Seat), Proxy: e.Kind == EntryProxy, Lines: strings.Split(text, "\n")})
	}
}

func (n *narrator) afterStep(p *Play) {
	for _, e := range p.events[n.read:] {
		switch {
		case e.Kind == turnEnded:
			n.close(p.game)
		case e.Kind == TurnBegan && n.open.SetUp:
			n.closeSetUp(p.game, e.Seat)
		}
		if worthTelling(e) {
			n.open.Events, n.told = append(n.open.Events, e), n.told+1
		}
	}
	n.read = len(p.events)
}

// closeSetUp leaves the letter in hand to the first turn, if it has done nothing but begin it.
func (n *narrator) closeSetUp(g *Game, mover Seat) {
	var first []Letter
	if last := len(n.open.Letters) - 1; n.told == 0 && last >= 0 && n.open.Letters[last].Seat == mover {
		n.open.Letters, first = n.open.Letters[:last:last], n.open.Letters[last:]
	}
	n.close(g)
	n.open.Letters = first
}

// acted takes those of an act's events that came of no step.
func (n *narrator) acted(events []Event) {
	if n != nil {
		events = slices.DeleteFunc(slices.Clone(events), func(e Event) bool { return !worthTelling(e) })
		n.open.Events, n.read, n.told = append(n.open.Events, events[n.told:]...), 0, 0
	}
}

// close ends the open chapter with the game as it stands, unless there is nothing to show.
func (n *narrator) close(g *Game) {
	if n == nil || g == nil || !n.open.SetUp && n.open.Events == nil && n.open.Letters == nil {
		return
	}
	n.open.Views = map[Seat]View{}
	for _, seat := range append([]Seat{Onlooker}, g.rules.Scenario().Seats...) {
		v := g.View(seat)
		v.stack = nil
		n.open.Views[seat] = v
	}
	n.chapters, n.open = append(n.chapters, n.open), Chapter{}
}

// hashLine tells an event of the kind DiceKey, which the ledger does not mark.
var hashLine = regexp.MustCompile(`[0-9a-f]{32}`)

// passOver makes a chapter of what the ledger says of a gap.
func (n *narrator) passOver(gap Gap) {
	if n == nil {
		return
	}
	n.open = Chapter{Gap: &gap}
	for _, e := range n.entries[gap.FirstEntry-1 : gap.LastEntry] {
		switch {
		case e.Kind == EntryOrders || e.Kind == EntryProxy:
			n.letter(e)
		case isAnnouncement(e.Kind):
			n.open.Events = append(n.open.Events, Event{Kind: Announced, Seat: Seat(e.Seat), Text: Sentence(e)})
		case e.Kind == EntryEvents:
			for line := range strings.SplitSeq(e.Text, "\n") {
				if !hashLine.MatchString(line) {
					n.open.Events = append(n.open.Events, Event{Kind: Noted, Text: line})
				}
			}
		}
	}
	n.chapters, n.open = append(n.chapters, n.open), Chapter{}
}
