package store

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/ledger"
)

// chronicle writes a game's history, and remembers what it wrote.
type chronicle struct {
	Game
	head ledger.Head
	all  engine.Change
}

func (c *chronicle) extend(t *testing.T, tx *Tx, n int) {
	for range n {
		text := fmt.Sprintf("%s <%d> \u2192", c.Name, c.Events)
		change := engine.Change{
			Entries: []ledger.Entry{c.head.Append(dice.SecretFromSeed(1), ledger.Entry{Kind: "orders", Text: text, Sealed: n%2 == 0})},
			Events:  []engine.Event{{Kind: engine.Noted, To: []engine.Seat{"red"}, Text: text}},
		}
		c.all.Add(change)
		must(t, tx.Append(&c.Game, change))
	}
	must(t, tx.PutGame(&c.Game))
}

func (c *chronicle) wantWhole(t *testing.T, tx *Tx) {
	t.Helper()
	all, err := tx.Ledger(c.Name)
	must(t, err)
	if diff := cmp.Diff(c.all.Entries, all); diff != "" {
		t.Error(diff)
	}
	for from := range c.Events + 2 {
		got, err := tx.Events(c.Name, from)
		must(t, err)
		if want := c.all.Events[min(from, c.Events):]; len(got)+len(want) > 0 && !cmp.Equal(want, got) {
			t.Errorf("from event %d there are %d, want %d", from, len(got), len(want))
		}
	}
}

func TestArchivedHistoryReadsAsBeforeAndCanGrow(t *testing.T) {
	s, _ := opened(t)
	must(t, s.Update(func(tx *Tx) error {
		over, running := &chronicle{Game: Game{Name: "war", Over: true}}, &chronicle{Game: Game{Name: "war2"}}
		running.extend(t, tx, 3)
		for _, n := range []int{40, 3} {
			over.extend(t, tx, n)
			over.wantWhole(t, tx)
			if names := tx.Unarchived(); !slices.Equal(names, []string{"war"}) {
				t.Errorf("%q wait to be archived", names)
			}
			must(t, errors.Join(tx.Archive("war"), tx.Archive("war2"), tx.PutGame(&over.Game)))
			over.wantWhole(t, tx)
			if tx.owns(entries, "war") || tx.owns(events, "war") || len(tx.Unarchived()) > 0 || !tx.owns(entries, "war2") {
				t.Error("the finished game is not packed, or the other is")
			}
		}
		running.wantWhole(t, tx)
		return nil
	}))
}

func TestArchiveDropsWhatOnlyPlayNeeds(t *testing.T) {
	s, _ := opened(t)
	must(t, s.Update(func(tx *Tx) error {
		game := Game{Name: "war", Over: true, Motions: []Motion{{Kind: "draw"}}, Seats: []Seat{{Early: []string{"standing retreat ask"}}}}
		(&chronicle{Game: game}).extend(t, tx, 1)
		must(t, errors.Join(tx.SetVacant("war", true), tx.SetAlarm(Alarm{Game: "war", At: time.Unix(1, 0)}), tx.Archive("war")))
		g, err := tx.Game("war")
		if alarm, _ := tx.Alarm("war"); alarm != nil || tx.Vacancies("", 1) != nil || g.Motions != nil || g.Seats[0].Early != nil {
			t.Errorf("the alarm is %v, and the game %+v", alarm, g)
		}
		return err
	}))
}

func TestHistoryWithAGapIsNotArchived(t *testing.T) {
	for _, name := range []bucket{entries, events} {
		s, _ := opened(t)
		err := s.Update(func(tx *Tx) error {
			(&chronicle{Game: Game{Name: "war", Over: true}}).extend(t, tx, 5)
			must(t, tx.delete(name, numbered("war", 2)))
			return tx.Archive("war")
		})
		if !errors.Is(err, ErrDamaged) {
			t.Errorf("with a gap in %s: %v", name, err)
		}
	}
}

func TestTightCopyKeepsRecordsAndSequences(t *testing.T) {
	s, _ := opened(t)
	c := &chronicle{Game: Game{Name: "war"}}
	must(t, s.Update(func(tx *Tx) error {
		c.extend(t, tx, 5)
		return errors.Join(tx.bucket(outbox).SetSequence(7), tx.bucket(changed).SetSequence(9))
	}))
	path := filepath.Join(t.TempDir(), "tight.db")
	must(t, s.CopyTight(path))
	tight, err := OpenToRead(path)
	must(t, err)
	defer tight.Close()
	must(t, tight.View(func(tx *Tx) error {
		c.wantWhole(t, tx)
		if tx.bucket(outbox).Sequence() != 7 || tx.bucket(changed).Sequence() != 9 {
			t.Error("the sequences are lost")
		}
		return nil
	}))
}
