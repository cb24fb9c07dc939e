package assault_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/assault"
	"github.com/umpire/umpire/rulesets/assault/kit"
	"github.com/umpire/umpire/rulesets/assault/sandtable"
)

// A story reads only the phrases that it expects, and never the hexes from which a report's picture
// is drawn. So every story is played again before a plotter, and so are random and bot games.
func TestEventsNameTheHexesInWhichTheyHappen(t *testing.T) {
	t.Parallel()
	met := map[*wording]bool{}
	stories, _ := filepath.Glob("testdata/stories/*/*.txtar")
	for _, path := range stories {
		t.Run(filepath.Base(path), func(t *testing.T) { plotStory(t, path, met) })
	}
	for seed := range *randomGames / 4 {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := scribbler(seed)
			rules, err := sandtable.Build(crowdedMap(s.Rand))
			if err != nil {
				t.Fatal(err)
			}
			g := startPlotted(t, rules, playtest.Dice(fmt.Sprint(seed)), met)
			for g.Over() == nil {
				seat := g.Questions()[0].Seat
				events, problems := g.Submit(seat, s.Letter(t, rules, g.View(seat)), g.env)
				if problems != nil {
					t.Fatalf("refused: %v", problems)
				}
				g.plot(events)
				g.playOne(engine.View.DutyLetter)
			}
		})
	}
	for _, scenario := range ownScenarios {
		t.Run(scenario, func(t *testing.T) {
			for g := startPlotted(t, openOwn(t, scenario, kit.OptionGuided), playtest.Dice(scenario), met); g.Over() == nil; {
				g.playOne(engine.View.BotLetter)
			}
		})
	}
	for _, w := range wordings {
		if !met[w] && !t.Failed() {
			t.Errorf("no game had an event like %s", w.pattern)
		}
	}
}

// plotStory plays a story's letters with its dice. What it expects is left to TestStories.
func plotStory(t *testing.T, path string, met map[*wording]bool) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	setUp := map[string]string{}
	var dice []string
	var letters []txtar.File
	for _, section := range txtar.Parse(text).Files {
		switch verb, _, _ := strings.Cut(section.Name, " "); verb {
		case "dice":
			dice = append(dice, strings.Fields(string(section.Data))...)
		case "orders":
			letters = append(letters, section)
		case "refused":
			letters = letters[:len(letters)-1]
		case "expect":
		default:
			setUp[section.Name] += string(section.Data)
		}
	}
	rules, err := sandtable.Build(setUp)
	if err != nil {
		t.Fatal(err)
	}
	g := startPlotted(t, rules, func(int, int, int) int {
		if len(dice) == 0 {
			t.Fatal("the game throws more dice than the story gives")
		}
		die, _ := strconv.Atoi(dice[0])
		dice = dice[1:]
		return die
	}, met)
	for _, section := range letters {
		seat, text := engine.Seat(strings.TrimPrefix(section.Name, "orders ")), string(section.Data)
		if letter := rules.Grammar().Read(text, rules.IsUnit); letter.Check {
			g.preview(g.View(seat).Check(letter.ForRules()).Preview.Events())
		} else {
			g.plot(playtest.Send(t, g.Game, seat, text, g.env))
		}
	}
}

// openBoard is the rules, but for keeping hold of the true board of the game that they start.
type openBoard struct {
	engine.Rules
	engine.Adviser
	board *assault.Board
}

func (r *openBoard) Start() (engine.Position, []engine.Step) {
	position, steps := r.Rules.Start()
	r.board = position.(*assault.Board)
	return position, steps
}

// plottedGame is a game whose events all go before a plotter.
type plottedGame struct {
	*engine.Game
	*plotter
	env engine.Env
}

func startPlotted(t *testing.T, rules engine.Rules, dice func(turn, n, sides int) int, met map[*wording]bool) *plottedGame {
	open := &openBoard{Rules: rules, Adviser: rules.(engine.Adviser)}
	p := &plotter{t: t, met: met, boarded: map[string]string{}, untold: map[[2]string]int{}}
	g := &plottedGame{plotter: p, env: engine.Env{Dice: dice, AfterStep: func(*engine.Game) {
		for _, u := range open.board.Units {
			if u.Rides != 0 {
				p.boarded[u.Name] = open.board.Units[u.Rides-1].Name
			}
		}
	}}}
	start, _ := rules.Start()
	p.copyPlaces(start.(*assault.Board))
	var events []engine.Event
	g.Game, events = engine.NewGame(open, g.env)
	if p.board = open.board; p.board.Turn == 0 { // no event tells of the proposed set-up
		p.copyPlaces(p.board)
	}
	g.plot(events)
	return g
}

// playOne has a seat that is asked write a letter, if the game is not over.
func (g *plottedGame) playOne(write func(engine.View) string) {
	if g.Over() == nil {
		seat := g.Questions()[0].Seat
		g.plot(playtest.Send(g.t, g.Game, seat, write(g.View(seat)), g.env))
	}
}

// plotter moves counters on a map of his own, as the events of both sides tell him. He holds each
// event to that map, and after each letter holds the map to the true board.
type plotter struct {
	t     *testing.T
	board *assault.Board
	met   map[*wording]bool
	event engine.Event
	// at has each unit's hex, and aboard the passengers' vehicles.
	at, aboard map[string]string
	// boarded has the vehicle that each unit last rode, for the one event that does not name it.
	boarded map[string]string
	// untold counts the face-down moves between two hexes that the enemy has yet to be shown.
	untold map[[2]string]int
	// missions has each gun and hex of which a side has been told.
	missions [][2]string
	// aimedAt has the hexes on which guns fire in this artillery phase, and hiddenFirers those
	// from which face-down units have fired.
	aimedAt, hiddenFirers []string
	// fought is the hex in which the next shot must fall, if one has been announced.
	fought string
}

const offMap = "0000"

func (p *plotter) copyPlaces(b *assault.Board) {
	p.at, p.aboard = map[string]string{}, map[string]string{}
	for _, u := range b.Units {
		if p.at[u.Name] = u.Hex.String(); u.Rides != 0 {
			p.aboard[u.Name] = b.Units[u.Rides-1].Name
		}
	}
}

func (p *plotter) hexOf(name string) string {
	if vehicle, rides := p.aboard[name]; rides {
		return p.at[vehicle]
	}
	return p.at[name]
}

func (p *plotter) put(name, h string) {
	p.at[name] = h
	delete(p.aboard, name)
}

// unload leaves a vehicle's passengers in its hex.
func (p *plotter) unload(vehicle string) {
	for name, in := range p.aboard {
		if in == vehicle {
			p.put(name, p.at[vehicle])
		}
	}
}

func (p *plotter) require(holds bool, format string, args ...any) {
	if !holds {
		p.t.Fatalf("%q, with the hexes %v: %s", p.event.Text, p.event.Hexes, fmt.Sprintf(format, args...))
	}
}

// standIn requires all the units that a phrase names to be in a hex.
func (p *plotter) standIn(phrase, h string) {
	for _, name := range namesIn(phrase) {
		p.require(p.hexOf(name) == h, "%s is in %s, and not %s", name, p.hexOf(name), h)
	}
}

// holds reports whether some unit in a hex passes a test.
func (p *plotter) holds(h string, test func(assault.Unit) bool) bool {
	return slices.ContainsFunc(p.board.Units, func(u assault.Unit) bool { return p.hexOf(u.Name) == h && test(u) })
}

// plot reads the events of one letter.
func (p *plotter) plot(events []engine.Event) {
	for _, e := range events {
		p.read(e)
	}
	for _, u := range p.board.Units {
		h := u.Hex.String()
		if u.Rides != 0 {
			h = p.board.Units[u.Rides-1].Hex.String()
		}
		if h != offMap && h != p.hexOf(u.Name) {
			p.t.Fatalf("%s is in %s, but the events leave it in %s", u.Name, h, p.hexOf(u.Name))
		}
	}
	for ends, n := range p.untold {
		if n != 0 && p.board.Tracks == nil {
			p.t.Fatalf("face-down moves from %s to %s, less those that the enemy is shown, come to %d", ends[0], ends[1], n)
		}
	}
}

// preview reads the events of a check, which leave nothing changed.
func (p plotter) preview(events []engine.Event) {
	p.at, p.aboard, p.untold = maps.Clone(p.at), maps.Clone(p.aboard), maps.Clone(p.untold)
	for _, e := range events {
		p.read(e)
	}
}

func (p *plotter) read(e engine.Event) {
	p.event = e
	for _, w := range wordings {
		if words := w.pattern.FindStringSubmatch(e.Text); words != nil {
			p.met[w] = true
			want := fmt.Sprint(w.read(p, words))
			p.require(fmt.Sprint(e.Hexes) == want, "its hexes should be %s", want)
			return
		}
	}
	inText := hexInText.MatchString(e.Text) && e.Kind != engine.DiceKey && e.Kind != engine.Unused && !quotation.MatchString(e.Text)
	p.require(e.Hexes == nil && e.Tracks == nil && !inText, "no wording says which hexes it should name")
}

var (
	hexInText = regexp.MustCompile(`\b\d{4}\b`)
	// quotation begins an event whose hexes are those of an order, a refusal or an objective's name.
	quotation = regexp.MustCompile(`^(Your draft|Your entrenchments|Left out of|Not done|No fire this turn|You hold|[\w ]+ holds \d)`)
)

func hexesIn(phrase string) []string { return hexInText.FindAllString(phrase, -1) }

func namesIn(list string) []string {
	return strings.Split(strings.ReplaceAll(list, " and ", ", "), ", ")
}
