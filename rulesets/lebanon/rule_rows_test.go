package lebanon_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/rulesets/lebanon"
)

// The last row of each scenario is the wrong one.
func TestAWrongRuleRowIsRefusedWithItsLineAndCure(t *testing.T) {
	const (
		head    = "[scenario own]\nsource stand-in a test\ntitle Our own\nturns 3\n"
		all     = "side israel\nside plo syria\nseat israel israel\nseat arab plo syria\nplace 91st at sector-91\nplace commandos at 0908+2\nhold 96th\n"
		won     = all + "rule victory elimination\n"
		noSyria = "side israel\nside plo\nseat israel israel\nseat plo plo\n"
		rivals  = "side syria\nside plo\nseat syria syria\nseat plo plo\n"
		allied  = "side israel syria\nside plo\nseat israel israel syria\nseat plo plo\n"
	)
	for _, c := range []struct{ rows, want string }{
		{won + "rule", "rule VALUE"},
		{won + "rule supply", `unknown rule "supply": this game has`},
		{won + "rule bastions 0719", "rule bastions"},
		{won + "rule sams 3", "rule sams"},
		{won + "rule pressure 2", "rule pressure"},
		{won + "rule news-cycle 2", "rule news-cycle"},
		{won + "rule pressure\nrule news-cycle", "remove this row, or `rule pressure`"},
		{noSyria + "rule victory die-roll\nrule sams", "needs the nation syria: add it"},
		{noSyria + "rule victory die-roll\nrule pressure", "needs the nation syria: add it"},
		{allied + "rule victory die-roll\nrule sams", "sets israel against syria: put them in different `side` rows"},
		{"side israel\nside syria\nseat israel israel\nseat syria syria\nrule victory elimination\nrule bastions", "needs the nation plo: add it"},

		{won + "rule quota 10 commandos", "rule quota N GROUP AREA..."},
		{won + "rule quota ten commandos 0908+2", "from 1 to"},
		{won + "rule quota 0 commandos 0908+2", "from 1 to"},
		{won + "rule quota 4 91st sector-91", "from 1 to"},
		{won + "rule quota 1 marines 0908+2", `sets up no group "marines": name one`},
		{won + "rule quota 1 96th 0908+2", `sets up no group "96th": name one`},
		{won + "rule quota 1 commandos Atlantis", "Atlantis"},
		{won + "rule one-sector 91st", "rule one-sector GROUP REGION..."},
		{won + "rule one-sector 91st sector-7", `no region "sector-7": name one`},
		{won + "rule one-sector 880th sector-91", `sets up no group "880th": name one`},
		{won + "rule together", "rule together GROUP..."},
		{won + "rule together 91st 36th", `sets up no group "36th": name one`},

		{won + "rule victory rivals", "has its victory conditions already: remove one row"},
		{all + "rule victory", "not victory conditions: write `rule victory elimination`"},
		{all + "rule victory points", "not victory conditions: write `rule victory elimination`"},
		{all + "rule victory elimination 1820", "not victory conditions: write `rule victory elimination`"},
		{all + "rule victory capture 1820", "sets syria against plo: put them in different `side` rows"},
		{noSyria + "rule victory rivals", "needs the nation syria: add it"},
		{rivals + "rule victory elimination", "needs the nation israel: add it"},
		{rivals + "rule victory die-roll", "needs the nation israel: add it"},
		{rivals + "rule victory capture 4021", "4021"},
		{rivals + "rule victory capture 0126", "no unit may enter the objective 0126: name land"},
		{rivals + "ground south-Litani\nrule victory capture", "keep the city in play"},
	} {
		text := head + c.rows + "\n"
		wantRefusal(t, component.Set{"scenarios.txt": text}, "own", fmt.Sprintf("scenarios.txt line %d:", strings.Count(text, "\n")), c.want)
	}
	wantRefusal(t, component.Set{"scenarios.txt": head + all}, "own", "scenarios.txt line 1:", "needs victory conditions: write `rule victory")
	wantRefusal(t, component.Set{"scenarios.txt": head + won + "rule quota 1 91st sector-36\n"}, "own", "scenarios.txt line 1:", "propose other hexes")
}

func TestWhatARuleNeedsOfTheOtherFilesIsAskedFor(t *testing.T) {
	for _, c := range []struct{ file, row, want string }{
		{"map.txt", "bastions", "the rules need the region bastions: list its hexes"},
		{"map.txt", "sam-sites", "the rules need the region sam-sites: list its hexes"},
		{"map.txt", "coast", "the rules need the region coast: list its hexes"},
		{"map.txt", "Lebanon", "the rules need the region lebanon: list its hexes"},
		{"charts.txt", "bastion", "bastion"},
	} {
		lines := strings.Split(lebanon.Ruleset().Components()[c.file], "\n")
		lines = slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, c.row+" ") })
		wantRefusal(t, component.Set{c.file: strings.Join(lines, "\n")}, "1982", c.file, c.want)
	}
}

func TestThereMustBeSomethingToCapture(t *testing.T) { // [27.0]
	_, err := exclusive.Build(map[string]string{"scenario": "side syria\nside plo\nrule victory capture"})
	if err == nil || !strings.Contains(err.Error(), "nothing to capture: write `rule victory capture HEX...`") {
		t.Errorf("a map with no city gave %v", err)
	}
}

// wantRefusal opens a scenario with some files in place of the built-in ones.
func wantRefusal(t *testing.T, files component.Set, scenario string, phrases ...string) {
	t.Helper()
	game := lebanon.Ruleset()
	_, err := game.Open(game.Components().With(files), "lebanon/"+scenario, nil)
	if err == nil || slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(err.Error(), phrase) }) {
		t.Errorf("got %v, want an error with %q", err, phrases)
	}
}
