package engine_test

import (
	"slices"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/ledger"
)

func TestNewDiceOweNothingToTheOld(t *testing.T) {
	differ := 0
	for seed := range uint64(12) {
		kept, changed := start(t, seed), start(t, seed)
		changed.all.Add(changed.NewDice(dice.SecretFromSeed(100 + seed)))
		kept.send(red, storm)
		changed.send(red, storm)
		if !slices.Equal(told(red, kept.all.Events, engine.Fought), told(red, changed.all.Events, engine.Fought)) {
			differ++
		}
		d := changed.playOut().disclosure()
		if old := kept.playOut().disclosure(); d.Retired[0].Anchor != old.Anchor || !slices.Equal(d.Retired[0].Keys, old.Keys[:1]) ||
			d.Anchor == old.Anchor || d.SecretKey == old.SecretKey {
			t.Errorf("seed %d: the record opens %+v", seed, d)
		}
		changed.replaysWhole()
	}
	if differ < 6 {
		t.Errorf("the first die changed in %d games of 12", differ)
	}
}

// setBack is a finished game that took new dice twice, between seals and their
// openings and in mid-turn, and that has every kind of announcement.
func setBack(t *testing.T) *keeper {
	k := startWith(t, open(t, "drill/triangle", "delay", "muster"), 2)
	k.send(red, "plot 0602")
	k.all.Add(k.Announce(engine.EntryMissed, blue, "Blue is late.", "policy defaults"))
	change, _ := k.SubmitFor(blue, k.Rules().Grammar().Read("plot nothing", nil).ForRules())
	k.all.Add(change)
	k.send(green, "plot 0101")
	k.all.Add(k.NewDice(dice.SecretFromSeed(7)))
	k.send(red, "move R1 0202 0302\ndone")
	k.all.Add(k.Announce(engine.EntryHost, "", "The host has restored the game."))
	k.all.Add(k.NewDice(dice.SecretFromSeed(8)))
	k.send(blue, "done")
	k.all.Add(k.Settle(engine.Verdict{Winners: []engine.Seat{green}, Text: "The others concede."}))
	return k
}

func TestAGameWithNewDiceReplays(t *testing.T) {
	k := setBack(t)
	k.replaysWhole()
	if over := k.Game().Over(); !slices.Equal(over.Winners, []engine.Seat{green}) {
		t.Errorf("the verdict is %+v", over)
	}
}

func TestEveryDiceChainMustBeOpened(t *testing.T) {
	k := setBack(t)
	for want, edit := range map[string]func(*engine.Disclosure){
		"its dice anchor is not the record's": func(d *engine.Disclosure) { d.Retired = nil },
		"does not lead to its anchor":         func(d *engine.Disclosure) { d.Retired[1].Keys[0] = d.Keys[0] },
		"keys of the chain that ends here": func(d *engine.Disclosure) {
			d.Retired[0].Keys = append(d.Retired[0].Keys, dice.Chain{Secret: dice.SecretFromSeed(2), Turns: k.Keys}.Key(2))
		},
		"where the replay gives": func(d *engine.Disclosure) { d.Retired[1].SecretKey = d.SecretKey },
		"that the game never took up": func(d *engine.Disclosure) {
			d.Retired = append(d.Retired, engine.RetiredChain{Anchor: d.Anchor, Keys: d.Keys, SecretKey: d.SecretKey})
		},
	} {
		d := k.disclosure()
		edit(&d)
		_, err := engine.Replay(k.Rules(), k.all.Entries, d)
		failsWith(t, err, want)
	}
	quiet := slices.DeleteFunc(slices.Clone(k.all.Entries), func(e ledger.Entry) bool { return e.Kind == engine.EntryDice })
	_, err := engine.Replay(k.Rules(), rechained(quiet), k.disclosure())
	failsWith(t, err, "the replay gives no such entry here")
}
