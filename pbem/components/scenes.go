package components

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/mailtemplates/mapimage"
)

// Maps returns each of the game's maps without counters, by the stem of its file.
func (g *Game) Maps() (map[string]mapimage.Scene, error) {
	set, scenes := g.Set(), map[string]mapimage.Scene{}
	for _, name := range slices.DeleteFunc(sortedNames(set), func(name string) bool { return !IsMap(name) }) {
		file, err := set.Parse(name)
		if err != nil {
			return nil, err
		}
		m, err := terrain.Read(file)
		if err != nil {
			return nil, err
		}
		scenes[stemOf(name)] = mapimage.Scene{Sheet: engine.Sheet{Map: m}, Title: g.Name() + ", " + strings.ReplaceAll(stemOf(name), "_", " ")}
	}
	return scenes, nil
}

// mostSetUpLetters is far more than any game's seats need.
const mostSetUpLetters = 50

// SetUp returns a scenario's opening position, with each side as it sees itself. Where the players set up, the bots do.
func (g *Game) SetUp(scenario string, options []string) (mapimage.Scene, error) {
	rules, err := g.Open(g.Set(), scenario, options)
	if err != nil {
		return mapimage.Scene{}, err
	}
	match, _ := engine.NewMatch(rules, dice.SecretFromSeed(1), "show")
	match.Start(nil)
	game := match.Game()
	for range mostSetUpLetters {
		questions := game.Questions()
		if len(questions) == 0 || !strings.Contains(game.View(questions[0].Seat).Clock(), "set-up") {
			break
		}
		seat := questions[0].Seat
		letter := rules.Grammar().Read(game.View(seat).BotLetter(), rules.IsUnit)
		if _, problems := match.Submit(seat, letter.ForRules()); problems != nil {
			return mapimage.Scene{}, fmt.Errorf("the bot cannot set up %s: %s", seat, problems[0].Reason)
		}
	}
	sheet := game.View(engine.Onlooker).Sheet()
	sheet.Counters = nil
	for _, seat := range rules.Scenario().Seats {
		own := game.View(seat).Sheet()
		sheet.Counters = append(sheet.Counters, slices.DeleteFunc(own.Counters, func(c engine.Counter) bool { return c.Seat != seat })...)
		for _, marker := range own.Markers {
			if !slices.Contains(sheet.Markers, marker) {
				sheet.Markers = append(sheet.Markers, marker)
			}
		}
	}
	return mapimage.Scene{Sheet: sheet, Title: rules.Scenario().Title}, nil
}
