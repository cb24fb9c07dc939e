package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/ledger"
)

// keeper holds a match and all that it has given out.
type keeper struct {
	*testing.T
	*engine.Match
	all engine.Change
}

func create(t *testing.T, seed uint64) *keeper {
	k := &keeper{T: t}
	k.Match, k.all = engine.NewMatch(open(t, "drill/duel"), dice.SecretFromSeed(seed), "the terms")
	return k
}

func start(t *testing.T, seed uint64) *keeper {
	k := create(t, seed)
	k.all.Add(k.Start(map[engine.Seat]string{blue: "pepper", red: "mustard"}))
	return k
}

func (k *keeper) send(seat engine.Seat, text string) engine.Change {
	k.Helper()
	change, problems := k.Submit(seat, read(k.T, k.Rules(), text))
	if len(problems) > 0 {
		k.Fatalf("%s's letter was refused: %v", seat, problems)
	}
	k.all.Add(change)
	return change
}

// published returns what follows a prefix in the public events that have it.
func (k *keeper) published(prefix string) []string {
	var values []string
	for _, text := range told("nobody", k.all.Events, engine.DiceKey) {
		if strings.HasPrefix(text, prefix) {
			_, value, _ := strings.Cut(text, ": ")
			values = append(values, value)
		}
	}
	return values
}

// skirmish has one or two dice in the first player-turn and one in the second,
// and no result can spoil it.
var skirmish = []post{
	{red, "move R2 0203 0303\nmove R1 0302\nattack 0402 with R2\nif 0402 is empty then done else attack 0402 with R1\ndone"},
	{blue, "move B1 0402\nattack 0302 with B1\ndone"},
	{red, "done"},
	{blue, "done"},
}

func TestPlayersCanCheckEveryDie(t *testing.T) {
	checked := 0
	for seed := range uint64(20) {
		k := start(t, seed)
		for turn, p := range skirmish {
			if keys := k.published("Dice key"); len(keys) != turn {
				t.Fatalf("%d keys are out before player-turn %d", len(keys), turn+1)
			}
			k.send(p.seat, p.text)
		}
		keys, salt := k.published("Dice key"), k.published("Dice salt")[0]
		if len(keys) != 4 || salt != dice.Salt([]string{"mustard", "pepper"}) {
			t.Fatalf("keys %q, salt %s", keys, salt)
		}
		for i, previous := range append(k.published("Dice anchor"), keys[:3]...) {
			if dice.Key(keys[i]).Previous() != dice.Key(previous) {
				t.Errorf("key %d does not hash to the one before", i+1)
			}
		}
		turn, n := -1, 0
		for _, e := range k.all.Events {
			switch e.Kind {
			case engine.TurnBegan:
				turn, n = turn+1, 0
			case engine.Fought:
				n, checked = n+1, checked+1
				if want := fmt.Sprintf("die %d:", dice.Roll(dice.Key(keys[turn]), salt, n, 6)); !strings.Contains(e.Text, want) {
					t.Errorf("seed %d: %q should have %s", seed, e.Text, want)
				}
			}
		}
	}
	if checked <= 40 {
		t.Errorf("only %d dice fell, so no turn had a second", checked)
	}
}

func TestTheLedgerHoldsTheWholeGame(t *testing.T) {
	k := start(t, 1)
	k.send(red, "regardless\n"+storm+"advance R2\ndone")
	k.send(blue, "")
	k.all.Add(k.Resign(blue))
	if head, err := ledger.Verify(k.all.Entries); err != nil || head != k.Ledger {
		t.Errorf("the ledger gives %v, %v; the match holds %v", head, err, k.Ledger)
	}
	var outline, public []string
	for _, e := range k.all.Entries {
		if e.Kind == engine.EntryEvents {
			public, e.Text = append(public, strings.Split(e.Text, "\n")...), ""
		}
		outline = append(outline, fmt.Sprintf("%s|%s|%t|%s", e.Kind, e.Seat, e.Sealed, e.Text))
	}
	same(t, "entries", outline,
		"created||false|scenario drill/duel\nthe terms\nrevision 1\nsecret-dice "+k.published("Secret dice commitment")[0]+"\nanchor "+string(k.Anchor()),
		"phrase|red|false|mustard", "phrase|blue|false|pepper", "events||false|",
		"orders|red|true|"+storm+"advance R2\ndone\nregardless\n# lines 2 3 4 5", "events||false|",
		"orders|blue|true|", "resigned|blue|false|", "events||false|")
	all := slices.DeleteFunc(told("nobody", k.all.Events), func(text string) bool { return text == "Dice of key 1: #1=6" })
	same(t, "public events", public, all[slices.Index(all, "Turn 1, red"):]...)
}

func TestOnlyPublicEventsMoveThePublishedHead(t *testing.T) {
	k := start(t, 1)
	before := k.Ledger
	if change, problems := k.Submit(red, read(t, k.Rules(), storm+"move R1 0301")); len(problems) != 1 || !cmp.Equal(change, engine.Change{}) || k.Ledger != before {
		t.Errorf("a refused letter gave %v, %v", change, problems)
	}
	k.send(blue, "standing retreat ask")
	if k.Ledger.Published != before.Published || k.Ledger.Hash == before.Hash {
		t.Errorf("standing orders took the ledger from %v to %v", before, k.Ledger)
	}
	k.send(red, "move R1 0302")
	if k.Ledger.Published != k.Ledger.Hash {
		t.Error("a move left the published head behind")
	}
}

func TestResigningEndsTheGameOnceAndOpensTheTurnsDice(t *testing.T) {
	k := start(t, 1)
	k.send(red, "done")
	k.all.Add(k.Resign(red))
	want := &engine.Verdict{Winners: []engine.Seat{blue}, Text: "Red resigns."}
	if len(k.published("Dice key")) != 2 || len(k.Game().Questions()) > 0 {
		t.Errorf("keys %q, questions %v", k.published("Dice key"), k.Game().Questions())
	}
	if change := k.Resign(blue); !cmp.Equal(change, engine.Change{}) || !cmp.Equal(k.Game().Over(), want) {
		t.Errorf("a second resignation gave %v and the verdict %v", change, k.Game().Over())
	}
}

func TestAMatchTakesNoOrdersBeforeItStarts(t *testing.T) {
	k := create(t, 1)
	before := k.Ledger
	_, problems := k.Submit(red, read(t, k.Rules(), "done"))
	if k.Resign(red); len(problems) != 1 || k.Ledger != before {
		t.Errorf("problems %v, ledger %v", problems, k.Ledger)
	}
}

func TestAMatchLoadedBeforeEveryActGivesTheSameGame(t *testing.T) {
	plain, loaded := start(t, 3), create(t, 3)
	reload := func() {
		data, err := loaded.MarshalJSON()
		if err == nil {
			loaded.Match, err = engine.LoadMatch(plain.Rules(), data)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	reload()
	loaded.all.Add(loaded.Start(map[engine.Seat]string{blue: "pepper", red: "mustard"}))
	for _, p := range skirmish {
		reload()
		plain.send(p.seat, p.text)
		loaded.send(p.seat, p.text)
	}
	if diff := cmp.Diff(plain.all, loaded.all); diff != "" {
		t.Error(diff)
	}
	_, err := engine.LoadMatch(plain.Rules(), []byte("{}"))
	failsWith(t, err, "no dice chain")
}

func TestACheckVouchesOnlyForThatLetterOfThatSeatAtThatMoment(t *testing.T) {
	for name, then := range map[string]func(*keeper) (engine.Seat, string){
		"another letter": func(*keeper) (engine.Seat, string) { return red, "move B1 0402" },
		"another seat":   func(*keeper) (engine.Seat, string) { return blue, "move R1 0302" },
		"a later moment": func(k *keeper) (engine.Seat, string) { k.Resign(blue); return red, "move R1 0302" },
	} {
		k := start(t, 1)
		if problems := k.Vet(red, read(t, k.Rules(), "move R1 0302")); len(problems) > 0 {
			t.Fatal(problems)
		}
		seat, text := then(k)
		if _, problems := k.Submit(seat, read(t, k.Rules(), text)); len(problems) == 0 {
			t.Errorf("it let %s through", name)
		}
	}
}
