package lebanon_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/lebanon"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// secrets change one thing that a nation hides on the board, if it has such a thing.
var secrets = []struct {
	name string
	vary func(*fm.Board, *fm.Nation, *rand.Rand) bool
}{
	{"hand", func(b *fm.Board, n *fm.Nation, random *rand.Rand) bool {
		hand := b.Hands[n.ID]
		return len(hand) > 0 && redraw(b, n, &hand[random.IntN(len(hand))], random)
	}},
	{"face-down marker", func(b *fm.Board, n *fm.Nation, random *rand.Rand) bool {
		i := slices.IndexFunc(b.Combat.Chits, func(chit fm.Chit) bool { return chit.Nation == n.ID })
		return i >= 0 && !b.Combat.Shown && redraw(b, n, &b.Combat.Chits[i].Marker, random)
	}},
	{"bid", func(b *fm.Board, n *fm.Nation, random *rand.Rand) bool {
		i := slices.IndexFunc(b.Combat.Bids, func(bid fm.Bid) bool { return bid.Seat == n.Seat })
		if i >= 0 {
			b.Combat.Bids[i] = fm.Bid{Seat: n.Seat, Count: (b.Combat.Bids[i].Count + 1) % 3, Weakest: random.IntN(2) == 0}
		}
		return i >= 0
	}},
	{"`regardless` of a joint attack", func(b *fm.Board, n *fm.Nation, _ *rand.Rand) bool {
		b.Pact.Regardless = !b.Pact.Regardless
		return b.Pact.Combat.Attackers != nil && b.Acting == n.Seat
	}},
}

// redraw changes a marker for one that is still in the pool.
func redraw(b *fm.Board, n *fm.Nation, marker *fm.MarkerID, random *rand.Rand) bool {
	pool, _ := undrawn(b, n)
	if pool = slices.DeleteFunc(pool, func(id fm.MarkerID) bool { return id == *marker }); len(pool) > 0 {
		*marker = oneOf(random, pool...)
	}
	return len(pool) > 0
}

// Wherever a random game waits, a copy gets another secret for one nation. No other seat
// may be able to tell, and in a game that is played blind nor may its owner [8.2.1].
func TestNobodyCanTellWhatANationHides(t *testing.T) {
	t.Parallel()
	tried := map[string]int{}
	for seed, few := 0, 8**randomGames; seed < few || len(tried) < len(secrets); seed++ {
		if seed > few+mostSeeds {
			t.Fatalf("some secret is never there to be varied, only %v", tried)
		}
		for g := crowdedGame(t, 2000+seed); g.Over() == nil; g.playLetter() {
			saved := g.save(g.Game)
			for i, secret := range secrets {
				b := g.wholeBoard(saved)
				n := oneOf(g.random, b.Setup().Nations...)
				if i == 0 && g.random.IntN(6) > 0 || !secret.vary(b, n, g.random) {
					continue
				}
				blind := b.Setup().Scenario.Uses(fm.Blind) && i < 2
				readers := slices.DeleteFunc(append(slices.Clone(g.Rules().Scenario().Seats), engine.Onlooker), func(s engine.Seat) bool { return s == n.Seat && !blind })
				varied := g.withBoard(saved, b)
				g.wantAlike(secret.name, g.Game, g.load(varied), readers)
				if i < 3 && b.Combat.Attackers != nil && !b.Combat.Shown {
					for _, answer := range g.probes() {
						g.wantSameBidding(secret.name, n, saved, varied, readers, answer)
					}
				}
				tried[secret.name]++
			}
		}
	}
}

// The same, for hands that come of other secret dice, through whole turns on the real map.
func TestOtherSecretDiceShowOnlyInTheHandThatTheyDraw(t *testing.T) {
	t.Parallel()
	const syrianPool = 6 // the PLO's is smaller, and Israel draws all of its own
	rules := playtest.Open(t, lebanon.Ruleset(), "1982-three")
	g, readers := newRandomGame(t, rules, 1), []engine.Seat{"israel", "plo", engine.Onlooker}
	env := engine.Env{Dice: g.env.Dice, SecretDice: func(n, sides int) int {
		if die := g.env.Dice(0, n, sides); sides < syrianPool-1 {
			return die
		}
		return 1
	}}
	other, _ := engine.NewGame(rules, env)
	differed := false
	for g.PlayerTurn <= 4 {
		g.wantAlike("hand", g.Game, other, readers)
		differed = differed || !slices.Equal(fm.Seen(g.View("syria")).Hand("syria"), fm.Seen(other.View("syria")).Hand("syria"))
		seat := g.Questions()[0].Seat
		news, otherNews := playtest.Send(t, g.Game, seat, "done", g.env), playtest.Send(t, other, seat, "done", env)
		for _, reader := range readers {
			if diff := cmp.Diff(engine.VisibleTo(reader, news).Events(), engine.VisibleTo(reader, otherNews).Events()); diff != "" {
				t.Errorf("%s is told of Syria's draw:\n%s", reader, diff)
			}
		}
	}
	if !differed {
		t.Error("Syria drew the same in both games")
	}
}

// withBoard returns a saved game with another position.
func (g *randomGame) withBoard(saved []byte, b *fm.Board) []byte {
	var game map[string]json.RawMessage
	err := json.Unmarshal(saved, &game)
	if err == nil {
		game["position"] = []byte(g.spell(b))
		saved, err = json.Marshal(game)
	}
	if err != nil {
		g.failf("%v", err)
	}
	return saved
}

func (g *randomGame) spell(position engine.Position) string {
	text, err := json.Marshal(position)
	if err != nil {
		g.failf("%v", err)
	}
	return string(text)
}

// wantAlike gives some readers the same sheet in two games, and the same answers to a
// letter and a query.
func (g *randomGame) wantAlike(secret string, one, other *engine.Game, readers []engine.Seat) {
	for _, reader := range readers {
		var letter []orders.Order
		query := ""
		if reader != engine.Onlooker {
			s := scribble(one.View(reader), g.random)
			letter, query = g.parse(s.letter()...), s.order("odds")
		}
		knowledge := func(v engine.View) []any {
			sheet := v.Sheet()
			sheet.Map = nil
			known := []any{g.spell(v.Position()), sheet, v.Awaited()}
			if reader != engine.Onlooker {
				known = append(known, checked(v, letter), g.advice(v, query), v.BotLetter())
			}
			return known
		}
		if known, otherwise := knowledge(one.View(reader)), knowledge(other.View(reader)); !reflect.DeepEqual(known, otherwise) {
			g.failf("%q can tell the %s of another:\n%s", reader, secret, cmp.Diff(known, otherwise))
		}
	}
}

// probes returns answers for a bid in hand: one at random, and those whose limit is so near
// that a look at a face-down marker would change what they do.
func (g *randomGame) probes() []string {
	v := g.View(g.Questions()[0].Seat)
	b := fm.Seen(v)
	answers := []string{scribble(v, g.random).order("support", "marker")}
	for _, margin := range []int{-2, 0, 2} {
		answers = append(answers, fmt.Sprintf("support up to 2 until %+d", b.Odds(&b.Combat).Differential()+margin))
	}
	return answers
}

// wantSameBidding plays a bid on in two games, whose steps run on the whole board. Up to
// the reveal, the readers must place the same markers, for as long as they see the owner
// of the secret place as many.
func (g *randomGame) wantSameBidding(secret string, owner *fm.Nation, one, other []byte, readers []engine.Seat, answer string) {
	seat := g.Questions()[0].Seat
	if !slices.Contains(readers, seat) {
		return
	}
	letter := mend(g.parse(answer, "default"), func(l []orders.Order) []orders.Problem { return g.View(seat).Check(l).Problems })
	type moment struct {
		Placed int
		Views  []string
	}
	watch := func(saved []byte) (moments []moment) {
		shown := false
		g.load(saved).Submit(seat, letter, engine.Env{Dice: g.env.Dice, AfterStep: func(game *engine.Game) {
			c := fm.Seen(game.View(engine.Onlooker)).Combat
			if shown = shown || c.Shown; shown {
				return
			}
			m := moment{Placed: count(c.Chits, func(chit fm.Chit) bool { return chit.Nation == owner.ID })}
			for _, reader := range readers {
				m.Views = append(m.Views, g.spell(game.View(reader).Position()))
			}
			if moments == nil || !slices.Equal(moments[len(moments)-1].Views, m.Views) {
				moments = append(moments, m)
			}
		}})
		return moments
	}
	first, second := watch(one), watch(other)
	for i := range min(len(first), len(second)) {
		if first[i].Placed != second[i].Placed && !slices.Contains(readers, owner.Seat) {
			return
		}
		if diff := cmp.Diff(first[i], second[i]); diff != "" {
			g.failf("the bidding hangs on the %s of %s:\n%s", secret, owner.Name, diff)
		}
	}
}
