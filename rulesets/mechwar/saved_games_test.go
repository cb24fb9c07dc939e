package mechwar_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/mechwar"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

// onTable is the game with the components of two sand tables: a crowded map, on which random
// letters soon reach most questions, and a full hex in which infantry can be pinned.
type onTable struct {
	engine.Ruleset
	files component.Set
}

func (r onTable) Components() component.Set { return r.files }

func savedGameTables(t *testing.T) onTable {
	sections := crowdedMap(t, rand.New(rand.NewPCG(1, 1)))
	files, err := sandtable.Files(sections)
	must(t, err)
	pinning, err := sandtable.Files(map[string]string{
		"position": "blue 1A INF 3,3,1 0502\nblue I4 INF 3 0501 bound\nred C1 APC 5 0506\nred C2 APC 5 0606",
	})
	must(t, err)
	rename := strings.NewReplacer("story", "pinning", "map x", "map y", "1bn", "3bn", "1BN", "3BN", "2bn", "4bn", "2BN", "4BN")
	_, formations, _ := strings.Cut(pinning["units.txt"], "[formation")
	files["map_y.txt"] = pinning["map_x.txt"]
	files["units.txt"] += "[formation" + rename.Replace(formations)
	files["scenarios.txt"] += rename.Replace(pinning["scenarios.txt"])
	return onTable{mechwar.Ruleset(), files}
}

// A game is stored only while it waits, so each decision must be sampled, with the steps that
// are pending behind it.
func TestSavedGamesOpenWholeAndPlayOn(t *testing.T) {
	t.Parallel()
	ruleset := savedGameTables(t)
	rules, err := ruleset.Open(ruleset.files, "mechwar/story", everyOption(t))
	must(t, err)
	decisions := slices.DeleteFunc(append(rules.Steps(), engine.Sealing{}), func(s engine.Step) bool {
		_, decides := s.(engine.Decision)
		return !decides
	})
	g := &randomGame{t: t, random: rand.New(rand.NewPCG(1, 1)), orders: randomOrders, accepted: map[string]bool{}}
	g.Game, _ = engine.NewGame(rules, engine.Env{Dice: playtest.Dice("")})
	playtest.SavedGames(t, ruleset, decisions, playtest.Recipe{
		Scenario: "mechwar/story", Options: everyOption(t), OnlyQuestions: true,
		Letter: func(v engine.View) string {
			if g.random.IntN(2) == 0 {
				return ""
			}
			return orders.Apart(strings.Join(orders.Texts(g.letter(v)), "\n"))
		},
	}, playtest.Recipe{
		Scenario: "mechwar/pinning", OnlyQuestions: true,
		Letter: func(v engine.View) string {
			if v.Seat() == "blue" && v.Standing() == nil {
				return "standing lose ask\nmove I4 0502 0503 double\ndone"
			}
			return ""
		},
	})
}

func TestASavedGameThatDoesNotFitItsComponentsIsRefused(t *testing.T) {
	rules := openBuiltIn(t, "first-contact")
	game, _ := engine.NewGame(rules, engine.Env{Dice: playtest.Dice("")})
	for complaint, damage := range map[string]func(*mechwar.Board){
		"the forces of":    func(b *mechwar.Board) { b.Units = b.Units[1:] },
		"sequence of play": func(b *mechwar.Board) { b.Turn = 1 << 30 },
		"a marker":         func(b *mechwar.Board) { b.Clouds = []mechwar.Cloud{{Hex: hex.At(90, 90)}} },
		"says of 5HQ":      func(b *mechwar.Board) { b.Units[0].Rides = 1 },
		"says of 5A1":      func(b *mechwar.Board) { b.Units[1].Spent = -1 << 30 },
	} {
		edited(t, game, func(b *mechwar.Board) {
			whole, err := json.Marshal(b)
			must(t, err)
			position, err := rules.LoadPosition(whole)
			must(t, err)
			damage(position.(*mechwar.Board))
			data, err := json.Marshal(position)
			must(t, err)
			if _, err := rules.LoadPosition(data); err == nil || !strings.Contains(err.Error(), complaint) {
				t.Errorf("want a complaint of %q, got %v", complaint, err)
			}
		})
	}
}
