package engine_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/ledger"
)

// eventful is a finished game with both streams of dice, opened and unopened
// seals, a halted letter, a keeper's entry and a resignation.
func eventful(t *testing.T) *keeper {
	k := startWith(t, open(t, "drill/triangle", "delay", "muster"), 2)
	k.all.Entries = append(k.all.Entries, k.Note("letter", red, "signed", true))
	k.send(red, "plot 0602")
	k.send(blue, "plot 0101\nregardless")
	k.send(green, "plot nothing\nstanding retreat toward 0604")
	k.send(red, "\nmove R1 0202 0302\n\ndone\nplot 0504 final")
	k.all.Add(k.Resign(blue))
	k.send(blue, "done")
	k.send(green, "done\nplot nothing final")
	k.send(blue, "# from the bot\nplot nothing")
	return k.playOut()
}

// rechained is a ledger as a dishonest host would rebuild it.
func rechained(entries []ledger.Entry) []ledger.Entry {
	var head ledger.Head
	var all []ledger.Entry
	for _, e := range entries {
		all = append(all, head.Append(dice.SecretFromSeed(99), e))
	}
	return all
}

func (k *keeper) replaysWhole() {
	k.Helper()
	replayed, err := engine.Replay(k.Rules(), k.all.Entries, k.disclosure(), "letter")
	if err != nil || replayed.Gaps != nil {
		k.Fatalf("%v, %v", replayed, err)
	}
	var events []engine.Event
	for _, act := range replayed.Acts {
		events = append(events, act.Events...)
	}
	if diff := cmp.Diff(k.all.Events, events); diff != "" {
		k.Error(diff)
	}
}

func TestAReplayGivesEveryEventAgain(t *testing.T) {
	eventful(t).replaysWhole()

	halted := startWith(t, open(t, "drill/triangle"), 1)
	halted.send(red, "plot nothing\n\n\nmove R1 0202")
	if halts := told(red, halted.playOut().all.Events, engine.Halted); len(halts) != 1 || !strings.Contains(halts[0], "line 4") {
		t.Errorf("halts %q", halts)
	}
	halted.replaysWhole()

	resigned := start(t, 1)
	resigned.send(red, storm)
	resigned.all.Add(resigned.Resign(blue))
	resigned.replaysWhole()
}

func TestAReplayNamesTheEntryThatWasChanged(t *testing.T) {
	k := eventful(t)
	for _, c := range []struct{ kind, old, new, want string }{
		{"created", "drill/triangle", "drill/duel", "ledger entry 1 (created): it is for the scenario"},
		{"created", "anchor ", "anchor 0", "ledger entry 1 (created): its dice anchor"},
		{"created", "secret-dice ", "secret-dice 0", "does not match its commitment"},
		{"created", "revision 1", "revision one", "not a revision"},
		{"phrase", "mustard", "cress", "ledger entry 2 (phrase): the record's dice salt"},
		{"orders", "plot 0602", "plot 0502", `ledger entry 9 (events): it says "Seal 1, red`},
		{"orders", "plot 0602", "plot 0102", "ledger entry 6 (orders): the rules refuse `plot 0102`"},
		{"orders", "plot 0602", "dance", "not an order of this game"},
		{"orders", "# lines 2", "# lines two", "not a line number"},
		{"events", "die ", "die 1", "where the replay gives"},
		{"events", "\nTurn 1, blue", "", `it lacks "Turn 1, blue"`},
		{"events", "Turn 1, blue", "Turn 1, blue\nRain.", `"Rain.", which the replay does not give`},
		{"resigned", "the bot plays on", "", "where the replay gives"},
	} {
		entries := slices.Clone(k.all.Entries)
		i := slices.IndexFunc(entries, func(e ledger.Entry) bool { return e.Kind == c.kind && strings.Contains(e.Text, c.old) })
		entries[i].Text = strings.Replace(entries[i].Text, c.old, c.new, 1)
		_, err := engine.Replay(k.Rules(), entries, k.disclosure(), "letter")
		failsWith(t, err, fmt.Sprintf("ledger entry %d (%s) does not match its hash", i+1, c.kind))
		_, err = engine.Replay(k.Rules(), rechained(entries), k.disclosure(), "letter")
		failsWith(t, err, c.want)
	}
}

func TestNoEntryCanBeDroppedOrRelabelled(t *testing.T) {
	k := eventful(t)
	for i, e := range k.all.Entries {
		if e.Kind == "letter" {
			continue
		}
		edited := func(edit func(*ledger.Entry)) []ledger.Entry {
			entries := slices.Clone(k.all.Entries)
			edit(&entries[i])
			return entries
		}
		for what, entries := range map[string][]ledger.Entry{
			"cut off":  k.all.Entries[:i],
			"dropped":  slices.Concat(k.all.Entries[:i], k.all.Entries[i+1:]),
			"unsealed": edited(func(e *ledger.Entry) { e.Sealed = !e.Sealed }),
			"reseated": edited(func(e *ledger.Entry) { e.Seat = "grey" }),
			"renamed":  edited(func(e *ledger.Entry) { e.Kind = engine.EntrySnapshot }),
		} {
			if _, err := engine.Replay(k.Rules(), rechained(entries), k.disclosure(), "letter"); err == nil || strings.Contains(err.Error(), "rules failed") {
				t.Errorf("entry %d (%s) %s: %v", e.Number, e.Kind, what, err)
			}
		}
	}
	_, err := engine.Replay(k.Rules(), k.all.Entries, k.disclosure())
	failsWith(t, err, "ledger entry 5 (letter): the replay gives no such entry")
}

func TestNoPartOfADisclosureCanBeChanged(t *testing.T) {
	k := eventful(t)
	for want, edit := range map[string]func(*engine.Disclosure){
		"dice key 3 does not lead":          func(d *engine.Disclosure) { d.Keys[2] = d.Keys[3] },
		"lacks dice key 6":                  func(d *engine.Disclosure) { d.Keys = d.Keys[:5] },
		"lacks the key of the secret dice":  func(d *engine.Disclosure) { d.SecretKey = "" },
		"dice salt":                         func(d *engine.Disclosure) { d.Salt = "0" },
		"lacks the opening of seal 6":       func(d *engine.Disclosure) { d.Seals = d.Seals[:5] },
		"opens 7 seals":                     func(d *engine.Disclosure) { d.Seals = append(d.Seals, d.Seals[0]) },
		"opening of seal 4 is not what red": func(d *engine.Disclosure) { d.Seals[3].Text = "plot nothing" },
		"Seal 5, blue":                      func(d *engine.Disclosure) { d.Seals[4].Salt = "0" },
		"verdict is not":                    func(d *engine.Disclosure) { d.Verdict = nil },
		"the winners": func(d *engine.Disclosure) {
			d.Verdict = &engine.Verdict{Text: d.Verdict.Text, Winners: []engine.Seat{"grey"}}
		},
	} {
		d := k.disclosure()
		edit(&d)
		_, err := engine.Replay(k.Rules(), k.all.Entries, d, "letter")
		failsWith(t, err, want)
	}
}

func TestARuleThatPanicsInAReplayIsAnError(t *testing.T) {
	k := startWith(t, open(t, "drill/duel", "faulty"), 1).playOut()
	entries := slices.Clone(k.all.Entries)
	entries[4].Text = "sabotage"
	_, err := engine.Replay(k.Rules(), rechained(entries), k.disclosure())
	failsWith(t, err, "ledger entry 5 (orders): the rules failed on it: drill: sabotage")
}

type revised struct {
	engine.Rules
	revision int
}

func (r revised) Revision() int { return r.revision }

// upgrade loads the match under a revision, as a new release would.
func (k *keeper) upgrade(revision int) engine.Change {
	k.Helper()
	data, err := k.MarshalJSON()
	if err == nil {
		k.Match, err = engine.LoadMatch(revised{k.Rules(), revision}, data)
	}
	if err != nil {
		k.Fatal(err)
	}
	change := k.Revise(fmt.Sprint("v", revision))
	k.all.Add(change)
	return change
}

func TestEachRevisionReplaysItsOwnTurnsAndNamesTheOthers(t *testing.T) {
	rules := open(t, "drill/triangle", "delay", "muster")
	k := startWith(t, rules, 2)
	for k.Game().PlayerTurn < 3 {
		seat := k.Game().Questions()[0].Seat
		k.send(seat, k.Game().View(seat).BotLetter())
	}
	if change := k.upgrade(1); change.Entries != nil {
		t.Errorf("the same revision gave %v", change)
	}
	snapshot := len(k.all.Entries) + 1
	if news := told(green, k.upgrade(2).Events); len(news) != 1 || !strings.Contains(news[0], "from revision 1 to revision 2") {
		t.Errorf("green is told %q", news)
	}
	if k.upgrade(2).Entries != nil || k.playOut().upgrade(3).Entries != nil {
		t.Error("a change was announced twice, or to a game that is over")
	}
	first := engine.Gap{FirstEntry: 2, LastEntry: snapshot - 1, FirstTurn: 1, LastTurn: 3, Revision: 1, Release: "v1"}
	second := engine.Gap{FirstEntry: snapshot + 2, LastEntry: len(k.all.Entries), FirstTurn: 3, LastTurn: 6, Revision: 2, Release: "v2"}
	for revision, want := range map[int][]engine.Gap{1: {second}, 2: {first}, 3: {first, second}} {
		replayed, err := engine.Replay(revised{rules, revision}, k.all.Entries, k.disclosure())
		if err != nil || !cmp.Equal(replayed.Gaps, want) {
			t.Errorf("revision %d: %+v, %v", revision, replayed, err)
		}
	}

	for _, c := range []struct {
		revision       int
		old, new, want string
	}{
		{1, `"hex":"0301"`, `"hex":"0101"`, "(snapshot): it is not the game that the replay has reached"},
		{2, `"name":"turn"`, `"name":"dance"`, "(snapshot): the saved game has a step"},
		{2, `{"player_turn"`, `["player_turn"`, "(snapshot): it is not a saved game"},
		{2, "Dice key 1: ", "Dice key 1: 0", "where the record gives"},
		{2, "Seal 2, blue: ", "Seal 2, blue: 0", "where the record gives"},
		{1, "red plot 0402", "red plot 0401", "where the record gives"},
		{2, "Dice key 5: ", "Dice key 5: 0", "where the replay gives"},
	} {
		entries := slices.Clone(k.all.Entries)
		i := slices.IndexFunc(entries, func(e ledger.Entry) bool { return strings.Contains(e.Text, c.old) })
		entries[i].Text = strings.Replace(entries[i].Text, c.old, c.new, 1)
		_, err := engine.Replay(revised{rules, c.revision}, rechained(entries), k.disclosure())
		failsWith(t, err, c.want)
	}
}

func TestARevisionBeforeTheStartLeavesNoGap(t *testing.T) {
	k := create(t, 1)
	k.upgrade(2)
	k.all.Add(k.Start(nil))
	k.playOut().replaysWhole()
}

func TestAnAnnouncementBeforeTheStartIsReplayedUnderAnyRevision(t *testing.T) {
	k := create(t, 1)
	k.all.Add(k.Announce(engine.EntryHost, "", "The host created this game."))
	k.upgrade(2)
	k.all.Add(k.Start(nil))
	k.playOut().replaysWhole()
}

func TestAMatchFromBeforeSecretDicePlaysOnAndReplays(t *testing.T) {
	rules, secret := open(t, "drill/duel"), dice.SecretFromSeed(1)
	anchor := string(dice.Chain{Secret: secret, Turns: 4}.Key(0))
	var head ledger.Head
	k := &keeper{T: t, all: engine.Change{
		Entries: []ledger.Entry{head.Append(secret, ledger.Entry{Kind: "created", Text: "scenario drill/duel\ngame old\nanchor " + anchor})},
		Events:  []engine.Event{{Kind: engine.DiceKey, Text: "Dice anchor: " + anchor}},
	}}
	saved, err := json.Marshal(map[string]any{"secret": secret, "keys": 4, "ledger": head})
	if err == nil {
		k.Match, err = engine.LoadMatch(rules, saved)
	}
	if err != nil {
		t.Fatal(err)
	}
	k.all.Add(k.Revise("v1"))
	k.all.Add(k.Start(nil))
	k.playOut().replaysWhole()
	same(t, "secret dice", k.published("Secret"))
}

func TestATurnSavedWithoutItsListOfDiceStillReplays(t *testing.T) {
	for _, revision := range []int{1, 2} {
		k := start(t, 2)
		k.send(red, "move R2 0203 0303\nmove R1 0302\nattack 0402 with R2")
		saved, err := k.MarshalJSON()
		if err == nil {
			k.Match, err = engine.LoadMatch(k.Rules(), regexp.MustCompile(`"thrown":\[.*?\],`).ReplaceAll(saved, nil))
		}
		if err != nil {
			t.Fatal(err)
		}
		k.upgrade(revision)
		if change := k.send(red, "attack 0402 with R1\ndone"); len(told(red, change.Events, engine.Fought)) == 0 {
			t.Fatal("the turn has no second die")
		}
		same(t, "a list of some of the turn's dice", k.published("Dice of key 1"))
		if _, err := engine.Replay(open(t, "drill/duel"), k.playOut().all.Entries, k.disclosure()); err != nil {
			t.Error(err)
		}
	}
}
