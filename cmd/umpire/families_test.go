package main

import (
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem"
)

// family returns the games of the catalog that share a vocabulary.
func family(name string) engine.Catalog {
	return slices.DeleteFunc(catalog(), func(r engine.Ruleset) bool { return r.Vocabulary().Family != name })
}

const modernBattles, lebanon82 = "Modern Battles", "Lebanon '82"

// meant gives the lines that a letter has for orders, sound or not.
func meant(l orders.Letter) []string {
	lines := orders.Texts(l.Orders)
	for _, p := range l.Problems {
		lines = append(lines, "WRONG "+p.Text)
	}
	return lines
}

// The grammar of all games keeps one role for a verb, and reads a letter by it. It reads a
// turn order and a plot alike, so one game may seal what another does openly.
func TestAVerbHasOneRoleInEveryGame(t *testing.T) {
	role := func(v orders.Verb) orders.Role {
		if v.Role == orders.Plot {
			return orders.Turn
		}
		return v.Role
	}
	first := map[string]orders.Verb{}
	for _, ruleset := range catalog() {
		vocabulary := ruleset.Vocabulary()
		if vocabulary.Family == "" {
			t.Errorf("%s names no family, so help cannot say whose its orders are", ruleset.Name())
		}
		for _, verb := range vocabulary.Verbs {
			if other, known := first[verb.Name()]; !known {
				first[verb.Name()] = verb
			} else if role(other) != role(verb) || other.Everyday != verb.Everyday {
				t.Errorf("%s declares `%s` otherwise than an earlier game does", ruleset.Name(), verb.Name())
			}
		}
	}
	for _, verb := range pbem.Grammar(nil).Verbs() {
		if _, taken := first[verb.Name()]; taken {
			t.Errorf("`%s` is the service's verb, and a game's too", verb.Name())
		}
	}
}

// Whoever gives a second game a word must look up what it means in the first.
func TestTheWordsThatGamesShareHaveOneMeaningInTheManual(t *testing.T) {
	families := map[string][]string{}
	for _, ruleset := range catalog() {
		vocabulary := ruleset.Vocabulary()
		for _, verb := range vocabulary.Verbs {
			families[verb.Name()] = append(families[verb.Name()], vocabulary.Family)
		}
		for _, policy := range vocabulary.Policies {
			families["standing "+policy.Kind] = append(families["standing "+policy.Kind], vocabulary.Family)
		}
	}
	maps.DeleteFunc(families, func(_ string, users []string) bool { return len(slices.Compact(users)) < 2 })

	page, err := os.ReadFile("../../docs/adding-a-game.md")
	must(t, err)
	_, table, _ := strings.Cut(string(page), "\n## Words that games share\n")
	var listed []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(.*?)` \\|").FindAllStringSubmatch(table, -1) {
		listed = append(listed, strings.Split(row[1], "`, `")...)
	}
	if diff := cmp.Diff(slices.Sorted(maps.Keys(families)), slices.Sorted(slices.Values(listed))); diff != "" {
		t.Errorf("the words that games share (-) are not those of docs/adding-a-game.md (+):\n%s", diff)
	}
}

var remarks = []string{
	"Support", "Support Team", "SUPPORT TEAM", "Support: 0800 1234 567", "Support: +44 20 7946 0958", "Support 24/7", "Support our troops!",
	"Support is on its way.", "support is on its way", "Customer Support", "Support one another",
	"Marker pens at half price", "Mark", "mark", "Marek", "Parker", "Market Street 2", "Mark my words", "Master of the Rolls",
	"Phase 2", "Phase one is complete.", "Phase two:", "phase out the old ones", "Chase me if you can",
	"Land Rover", "Land Rover 2019", "Land Registry", "Land ahoy!", "land of the free", "Lane 5", "Sand everywhere", "Hand over Beirut",
	"Launch party on 3 May", "Launch Date", "Lunch at 1230?", "lunch now", "Punch",
	"Consent is required.", "Consent Form", "Content", "Resist temptation", "Resist me", "resist it", "resist if you can", "I cannot resist", "Rest well",
	"rest", "Rest", "Bombard me with questions", "Yes", "No problem", "Until next time", "until next time", "Always yours", "Late again, sorry",
	"Cover letter attached", "Face the music", "Formation dancing on Friday", "Rally round", "Designate a driver", "Place your bets",
	"Limber up first", "Mount Pleasant",
	"Answer soon", "Reserve a table", "Allowance two weeks", "Grace one day", "Site Manager",
}

func TestRemarksWithAGamesEverydayVerbsAreProse(t *testing.T) {
	for name, games := range map[string]engine.Catalog{"all games": catalog(), lebanon82: family(lebanon82)} {
		grammar := pbem.Grammar(games)
		lasts := []string{"done", "attack 2925 with 91a"}
		if name == lebanon82 { // Modern Battles joins a line that starts with `support` to a list of units
			lasts = append(lasts, "advance 91a")
		}
		for _, last := range lasts {
			turn := "move 91a 3324\n" + last + "\n"
			want := meant(grammar.Read(turn, nil))
			for _, remark := range remarks {
				for _, text := range []string{remark + "\n" + turn, turn + remark, turn + "\nRegards,\n" + remark, "move 91a 3324\n\n" + remark + "\n\n" + last, remark} {
					if got := meant(grammar.Read(text, nil)); got != nil && !slices.Equal(got, want) {
						t.Errorf("in %s, %q gives %q", name, text, got)
					}
				}
			}
			for _, slogan := range []string{"Resist!", "Launch 2027", "Support: 24", "Consent: yes", "Support 365", "Help Support", "Help Market", "History two"} {
				if got := meant(grammar.Read(turn+"\nAnna\n"+slogan, nil)); !slices.Equal(got, want) {
					t.Errorf("in %s, a signature with %q gives %q", name, slogan, got)
				}
			}
		}
	}
}

func TestEveryExampleOfAGameIsReadBeforeItsGameIsKnown(t *testing.T) {
	const chat = "Hello,\nSorry for the wait.\nI was away.\nIt rained.\nHere it is.\n\n"
	grammar := pbem.Grammar(catalog())
	for _, verb := range grammar.Verbs() {
		if verb.Role > orders.Standing {
			continue
		}
		for _, example := range verb.Examples {
			for _, line := range []string{example, orders.Capitalized(example), strings.ToUpper(example), orders.Capitalized(example) + "."} {
				for _, text := range []string{line, "- " + line, chat + line + "\n\nThanks,\nAnna"} {
					if got := meant(grammar.Read(text, nil)); !slices.Equal(got, []string{line}) {
						t.Errorf("%q gives %q", text, got)
					}
				}
			}
		}
	}
}

// Letters are put together from the orders of Modern Battles and from remarks.
func TestOtherGamesChangeNoReadingOfAModernBattlesLetter(t *testing.T) {
	own, all := pbem.Grammar(family(modernBattles)), pbem.Grammar(catalog())
	lines := slices.Concat(remarks, []string{"", "", "", "done", "table active", "regardless", "fpf two", "Help Support", "Help Market", "History two", "and so on",
		`press all "We shall` + "\nresist forever\n" + `and ever."`})
	for _, verb := range own.Verbs() {
		lines = append(lines, verb.Examples...)
	}
	lines = append(lines, "move 1/Moshe 0613 0713\nSupport: +44 20 7946 0958", "exit T1 0110\nSupport our troops!")
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		var letter []string
		for range 1 + random.IntN(5) {
			letter = append(letter, lines[random.IntN(len(lines))])
		}
		text := strings.Replace(strings.Join(letter, "\n"), "Moshe support", "Moshe\nsupport", 1)
		// A remark that was taken for a slip, as "Resist me" for `resign`, may now be prose.
		was, is := own.Read(text, nil), all.Read(text, nil)
		added := slices.ContainsFunc(meant(is), func(line string) bool { return !slices.Contains(meant(was), line) })
		if added || !slices.Equal(orders.Texts(was.Orders), orders.Texts(is.Orders)) {
			t.Errorf("%q gave %q, and gives %q", text, meant(was), meant(is))
		}
	}
}

var longBids = []string{
	"attack 2925 with 91a, 91b, 36a support up to 2 answer one with one late weakest until +6 budget 12 reserve 2",
	"attack 2616 with 36a support jet8, +4 answer 1 with 1 until -1 reserve one",
	"bombard 0908 site support up to two weakest until +4 budget 8 reserve 3",
	"bombard 0908 site with jet8, +4",
	"odds 2925 with 91a, 91b support jet8 +4",
	"support gun4 +2 answer one with one weakest late reserve jet8",
	"standing defense for 47B, C1, 0908 when differential >= +4 support up to 2 answer one with one budget 8 reserve 1",
	"standing ally when markers >= 3 answer two with one late until 0",
	"standing retreat for 47B, C1 when steps = 2 resist always",
	"if differential on 2925 with 91a, 91b >= +2 then attack 2925 with 91a, 91b support jet8 reserve 2 else bombard 2925 support 2",
}

func TestABidSurvivesWrappingAtAnyPoint(t *testing.T) {
	rules, err := catalog().Open("lebanon/1982", nil)
	must(t, err)
	own, all := pbem.Grammar(family(lebanon82)), pbem.Grammar(catalog())
	for _, bid := range longBids {
		words := strings.Fields(bid)
		try := func(breaks func(i int) bool) {
			text := words[0]
			for i, word := range words[1:] {
				text += map[bool]string{false: " ", true: "\n"}[breaks(i)] + word
			}
			if strings.Contains(text, "\n>=\n") {
				return // that is a quoted line, and the order is refused
			}
			text = "Hello,\n\nmove 91a 3324\n" + text + "\nresist\n\nAnna"
			want := []string{"move 91a 3324", bid, "resist"}
			for _, l := range []orders.Letter{own.Read(text, rules.IsUnit), all.Read(text, nil)} {
				if got := meant(l); !slices.Equal(got, want) {
					t.Errorf("%q gives %q", text, got)
				}
			}
		}
		for first := range len(words) - 1 {
			for second := first; second < len(words)-1; second++ {
				try(func(i int) bool { return i == first || i == second })
			}
			try(func(i int) bool { return i%(first+2) == 0 })
		}
	}
}

// A signed letter with an address enters the record as its order lines alone, without the
// blank line that kept these two from being one order.
func TestABidApartFromItsAttackPassesTheAudit(t *testing.T) {
	t.Parallel()
	c := newClub(t, 1, "lebanon/1982")
	israel, arab := c.people[0], c.people[1]
	israel.register()
	israel.reply("join")
	arab.reply("join")
	for range 4 { // the set-up of each nation, and then the first turn
		for _, p := range c.people {
			if _, q, asked := p.view().Asked(); asked && q.Kind == "deploy" {
				p.reply("done")
			}
		}
	}
	israel.reply("move 91a 3024\nattack 2925 with 91a\n\nsupport 1\n\nAnna, anna@example.org")
	arab.reply("resign friday")
	wantIn(t, c.verify(), "VERIFIED")
	if record := string(c.record); strings.Contains(record, "Anna, ") || !strings.Contains(record, `with 91a\nsupport 1`) {
		t.Error("the record has the letter whole, or lacks its order lines")
	}
}
