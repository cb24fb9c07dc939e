package ledger

import (
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/dice"
)

func chain(seed uint64) []Entry {
	var head Head
	secret := dice.SecretFromSeed(seed)
	return []Entry{
		head.Append(secret, Entry{Kind: "created", Text: "a game"}),
		head.Append(secret, Entry{Kind: "letter", Seat: "red", Text: "done"}),
		head.Append(secret, Entry{Kind: "letter", Seat: "blue", Text: "standing fpf none", Sealed: true}),
	}
}

func TestSealedEntriesLeaveThePublishedHead(t *testing.T) {
	entries := chain(1)
	head, err := Verify(entries)
	if want := (Head{Entries: 3, Hash: entries[2].Hash, Published: entries[1].Hash}); err != nil || head != want {
		t.Errorf("Verify = %+v, %v; want %+v", head, err, want)
	}
}

func TestEqualEntriesOfTwoGamesDiffer(t *testing.T) {
	a := chain(1)
	b := chain(2)
	if a[0].Hash == b[0].Hash || a[0].Salt == a[1].Salt {
		t.Error("entries are not salted apart")
	}
}

func TestVerifyNamesTheAlteredEntry(t *testing.T) {
	for name, alter := range map[string]func([]Entry) []Entry{
		"text":    func(e []Entry) []Entry { e[1].Text = "resign"; return e },
		"seat":    func(e []Entry) []Entry { e[1].Seat = "blue"; return e },
		"kind":    func(e []Entry) []Entry { e[1].Kind = "press"; return e },
		"sealing": func(e []Entry) []Entry { e[1].Sealed = true; return e },
		"removal": func(e []Entry) []Entry { return slices.Delete(e, 1, 2) },
	} {
		entries := chain(1)
		if _, err := Verify(alter(entries)); err == nil || !strings.Contains(err.Error(), "entry 2 ") {
			t.Errorf("%s: got %v, want an error about entry 2", name, err)
		}
	}
}
