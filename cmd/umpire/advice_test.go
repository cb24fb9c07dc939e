package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/playtest"
)

// enquiry puts queries to one view, and tries orders on it.
type enquiry struct {
	*testing.T
	engine.View
	rules  engine.Rules
	random *rand.Rand
}

func (e enquiry) read(text string) []orders.Order {
	letter := e.rules.Grammar().Read(text, e.rules.IsUnit)
	if letter.Problems != nil || letter.Prose != nil {
		e.Fatalf("%q does not parse", text)
	}
	return letter.Orders
}

func (e enquiry) ask(format string, args ...any) (string, error) {
	advice, err := e.Advise(e.read(fmt.Sprintf(format, args...))[0])
	return strings.Join(advice, "\n"), err
}

func (e enquiry) try(text string) (preview string, problems []orders.Problem) {
	trial := e.Check(e.read(text))
	for _, event := range trial.Preview.Events() {
		preview += event.Text + "\n"
	}
	return preview, trial.Problems
}

func TestReachAndOddsAgreeWithTheCheck(t *testing.T) {
	forEachVariant(t, func(t *testing.T, rules engine.Rules, random *rand.Rand) {
		// The double-blind games have shots in place of attacks, and tests of their own.
		if strings.Contains(t.Name(), "drill") || doubleBlind(t.Name()) || strings.Contains(t.Name(), "+") && !strings.HasSuffix(t.Name(), "invasion+nuclear") {
			return
		}
		env := envOf(random)
		game, _ := engine.NewGame(rules, env)
		moves, attacks := 0, 0
		for letters := 0; game.Over() == nil && (letters < 6 || attacks == 0); letters++ {
			q := game.Questions()[0]
			for _, seat := range rules.Scenario().Seats {
				e := enquiry{t, game.View(seat), rules, random}
				counters := e.Sheet().Counters
				random.Shuffle(len(counters), func(i, j int) { counters[i], counters[j] = counters[j], counters[i] })
				for i, c := range counters[:8] {
					switch turn := seat == q.Seat && q.Kind == "turn"; {
					case turn && c.Seat == seat:
						moves += e.compareReach(c)
					case turn && c.Hex != hex.None:
						attacks += e.compareOdds(c.Hex)
					case i < 3:
						if _, err := e.ask("reach %s", c.Name); err != nil {
							t.Errorf("reach %s: %v", c.Name, err)
						}
						_, _ = e.ask("odds %s", max(c.Hex, hex.At(1, 1))) // it may be refused, but must not panic
					}
				}
			}
			playtest.Send(t, game, q.Seat, game.View(q.Seat).BotLetter(), env)
		}
		if moves == 0 || attacks == 0 {
			t.Errorf("only %d moves and %d attacks were compared", moves, attacks)
		}
	})
}

var reachRow = regexp.MustCompile(`(?m)^ +(?:([\d.]+) MP:)?((?: +[\d*()-]+)+)$`)

// readReach returns the cost of each hex in which an answer lets a unit stop.
func readReach(text string) map[hex.Hex]string {
	costs, cost := map[hex.Hex]string{}, ""
	for _, row := range reachRow.FindAllStringSubmatch(text, -1) {
		if row[1] != "" {
			cost = row[1]
		}
		for word := range strings.FieldsSeq(strings.ReplaceAll(row[2], "*", "")) {
			first, _ := hex.Parse(word[:4])
			last, _ := hex.Parse(word[len(word)-4:])
			for h := first; h <= last && word[0] != '('; h++ {
				costs[h] = cost
			}
		}
	}
	return costs
}

// compareReach tries moves to some hexes that are listed, and to some next to them.
func (e enquiry) compareReach(c engine.Counter) (compared int) {
	text, err := e.ask("reach %s", c.Name)
	if err != nil {
		e.Fatalf("reach %s: %v", c.Name, err)
	}
	if strings.Contains(text, "as things stand") || c.Type == "commando" && c.Hex == hex.None {
		return 0
	}
	costs := readReach(text)
	listed := slices.Sorted(maps.Keys(costs))
	if listed == nil && c.Hex == hex.None {
		return 0
	}
	listed = append(listed, c.Hex)
	for range 8 {
		h := listed[e.random.IntN(len(listed))]
		if h == hex.None {
			continue
		}
		for _, h := range []hex.Hex{h, h.Neighbor(hex.Direction(e.random.IntN(int(hex.Directions))))} {
			if h.Column() < 1 || h.Row() < 1 {
				continue
			}
			preview, problems := e.try(fmt.Sprintf("move %s %s", c.Name, h))
			cost, reached := costs[h]
			// A move to an adjacent hex or an entry hex goes straight there, and one that is interrupted is priced in parts.
			priced := strings.Contains(preview, " by ") && strings.Count(preview, " MP)") == 1
			if compared++; reached != (problems == nil) || reached && priced && !strings.Contains(preview, "("+cost+" MP)") {
				e.Fatalf("%s\nbut `move %s %s` gives %s%v", text, c.Name, h, preview, problems)
			}
		}
	}
	return compared
}

var (
	supposedMoves = regexp.MustCompile(`(\S+) to (\d{4})`)
	attackSum     = regexp.MustCompile(`The attack is (.*)\. The defense`)
	strengthOf    = regexp.MustCompile(` \([^)]*\)(?: and)?`)
	tableLine     = regexp.MustCompile(`(Mobile|Active) table: (.*)\. That is`)
)

// compareOdds checks the letter that an answer supposes, on each table that it gives.
func (e enquiry) compareOdds(target hex.Hex) (compared int) {
	text, err := e.ask("odds %s", target)
	if err != nil {
		return 0
	}
	var letter string
	opening, _, _ := strings.Cut(text, "\n")
	for _, move := range supposedMoves.FindAllStringSubmatch(opening, -1) {
		letter += fmt.Sprintf("move %s %s\n", move[1], move[2])
	}
	if sum := attackSum.FindStringSubmatch(text); sum != nil {
		letter += fmt.Sprintf("attack %s with %s", target, strengthOf.ReplaceAllString(sum[1], ""))
	}
	if e.rules.Grammar().Verbs()[0].Family == lebanon82 {
		return e.compareBids(text, letter, target)
	}
	bare, withFire, _ := strings.Cut(text, "With all of it")
	for i, line := range tableLine.FindAllStringSubmatch(bare, -1) {
		preview, problems := e.try(letter + " table " + line[1])
		want := []string{line[2]}
		if withFire != "" {
			sums, _, _ := strings.Cut(tableLine.FindAllStringSubmatch(withFire, -1)[i][2], ". By die")
			want = append(want, "With all the FPF in reach it would be "+sums)
		}
		agrees := problems == nil && !slices.ContainsFunc(want, func(phrase string) bool { return !strings.Contains(preview, phrase) })
		switch {
		case problems != nil && strings.Contains(problems[0].Reason, "[22.1"): // DMZ wants other moves first
		case agrees == strings.Contains(text, "would be refused"):
			e.Fatalf("%s\nbut\n%s\ngives %s%v", text, letter, preview, problems)
		case agrees:
			compared++
		}
	}
	return compared
}

var bidLine = regexp.MustCompile(`(?m)^(With|A bombardment with) (no marker|(?:[a-z]+\d+(?:, )?)+): (.*)\. That is`)

// compareBids checks an attack and a bombardment with each set of markers that an answer gives.
func (e enquiry) compareBids(text, attack string, target hex.Hex) (compared int) {
	if strings.Contains(text, "as things stand") {
		return 0
	}
	for _, line := range bidLine.FindAllStringSubmatch(text, -1) {
		letter := attack + " support " + strings.Replace(line[2], "no marker", "none", 1)
		if line[1] != "With" {
			letter = fmt.Sprintf("bombard %s with %s", target, line[2])
		}
		if preview, problems := e.try(letter); problems != nil || !strings.Contains(preview, line[3]) {
			e.Fatalf("%s\nbut\n%s\ngives %s%v", text, letter, preview, problems)
		}
		compared++
	}
	return compared
}

func TestQueriesBeforeTheFirstMoveAreAnswered(t *testing.T) {
	c := newClub(t, 1, "jerusalem/historical")
	for _, p := range c.people {
		p.reply("join")
	}
	israel := c.people[0]
	israel.reply("history\nodds 0813")
	for _, want := range []string{"\nNothing has happened yet", "\nFinal protective fire from Hv3"} {
		if !strings.Contains(israel.latest(), want) {
			t.Errorf("the report lacks %q:\n%s", want, israel.latest())
		}
	}
}
