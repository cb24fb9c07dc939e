package mailtemplates

import (
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/mailtemplates/mapimage"
)

const specimenMap = `[grid]
source stand-in a specimen
size 12 2
top north
[legend]
source stand-in a specimen
. clear
[terrain]
source stand-in a specimen
01 ............
02 ............
[places]
source stand-in a specimen
0102 Farm
`

// specimens are pages that between them have every section both full and empty.
// A host's templates are tried on them.
func specimens() ([]*page, error) {
	sheet, err := specimenSheet()
	if err != nil {
		return nil, err
	}
	var events []engine.Event
	for _, kind := range []engine.EventKind{
		engine.TurnBegan, engine.Moved, engine.Attacked, engine.Fought, engine.Detail,
		engine.Unused, engine.Noted, engine.Halted, engine.DiceKey, engine.Announced,
	} {
		events = append(events, engine.Event{Kind: kind, Text: "Something happened."})
	}
	seen, lines := engine.VisibleTo("blue", events), []string{"default"}
	grammar := orders.NewGrammar(orders.Vocabulary{Conditions: []string{"HEX is empty"}})
	problems := []orders.Problem{{Line: 1, Text: "default", Reason: "Nothing is asked."}}

	pages := []*page{layOut(Report{}, engine.Sheet{}), layOut(Report{Headline: "Invitation"}, engine.Sheet{})}
	pages = append(pages, layOut(Report{Seat: engine.Onlooker, Events: engine.VisibleTo(engine.Onlooker, events[len(events)-1:])}, sheet))
	for _, outcome := range []Outcome{Accepted, Refused, Checked} {
		for i, verb := range []string{"", "standing", "if", "chek"} {
			p := layOut(Report{
				Game: "specimen", Scenario: engine.Scenario{Title: "Specimen"}, Seat: "blue", Ticket: "7K3M-9QXA-2B4D",
				Deadline: time.Unix(1, 0).UTC(), Notices: []string{"A notice.\n  A line."}, LedgerHead: "0",
				Reply:  &Reply{Outcome: outcome, Orders: lines, Prose: lines, Preview: seen, Problems: problems[:i%2]},
				Press:  []Press{{From: "red", Text: "Hello."}, {From: "red", Public: true, Text: "Hello."}},
				Events: seen, Maps: []MapRequest{{hex.At(1, 1)}, {hex.At(99, 99)}}, Help: &Help{grammar, verb},
				Format: []Format{Pictures, NoPictures}[i%2],
			}, sheet)
			if i == 0 {
				p.Past, p.Topic, p.Press[0].Sent = p.History, "History", "1 January"
				p.Defaults = []topic{{Name: "standing retreat", Help: "The default is to run."}}
			}
			p.Standing, p.Waiting = lines, lines
			p.Plots, p.Receipt, p.Resigned = []plot{{"Draft", lines}}, "0", i == 1 && outcome == Accepted
			switch i {
			case 0:
				p.Asked, p.Awaited = true, []string{"Red"}
			case 1:
				p.Awaited = []string{"Red"}
			default:
				p.Verdict = &verdict{Won: i == 2, Winners: []string{"Blue"}, Text: "Blue holds the farm."}
			}
			pages = append(pages, p)
		}
	}
	return pages, nil
}

// specimenPicture saves drawing one at every start.
func specimenPicture(s mapimage.Scene) mapimage.Picture {
	return mapimage.Picture{Width: 1, Height: 1, First: hex.At(1, 1), Last: s.Sheet.Map.Last()}
}

func specimenSheet() (engine.Sheet, error) {
	file, err := component.Parse("specimen", specimenMap)
	if err != nil {
		return engine.Sheet{}, err
	}
	ground, err := terrain.Read(file)
	return engine.Sheet{
		Clock: "turn 1 of 1", Wanted: "move", Request: []string{"Your orders, please."},
		Examples: []string{"default"}, Score: []string{"Level."}, StandIns: "The map is a stand-in.",
		Map: ground, Key: map[string]string{"clear": "1 MP"},
		Sides: []engine.Side{{Seat: "blue", Name: "Blue", Letter: "B"}, {Seat: "red", Name: "Red", Letter: "R"}},
		Counters: []engine.Counter{
			{Seat: "blue", Name: "A", Label: "A", Type: "armor", Values: "3-1-8", Hex: hex.At(1, 1), Notes: []string{"must attack"}},
			{Seat: "blue", Name: "B", Label: "B", Hex: hex.At(1, 1)},
			{Seat: "red", Name: "C", Eliminated: true},
		},
	}, err
}
