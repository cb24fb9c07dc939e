package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/umpire/umpire/engine/ledger"
)

// A landmark is a ledger head that a game is known to have had, by some witness that
// a restore cannot apply. A restored game that does not come to it has been set back.
// Landmarks are kept in meta until the restoration ends, under the witness and the game.
const (
	byReplaced = restorationKey + " replaced" // the database that the backup replaced
	byJournal  = restorationKey + " journal"  // an increment that did not fit
)

// head is zero if the match cannot be read.
func (g *Game) head() ledger.Head {
	var match struct {
		Ledger ledger.Head `json:"ledger"`
	}
	_ = json.Unmarshal(g.Match, &match)
	return match.Ledger
}

func (t *Tx) landmarks(witness string, visit func(game string, head ledger.Head)) {
	cursor, own := t.bucket(meta).Cursor(), prefix(witness)
	for key, data := cursor.Seek(own); bytes.HasPrefix(key, own); key, data = cursor.Next() {
		if head, err := decode[ledger.Head](meta, key, data); err == nil {
			visit(string(key[len(own):]), *head)
		}
	}
}

func (t *Tx) putLandmark(witness, game string, head ledger.Head) error {
	if head.Entries == 0 {
		return nil
	}
	return t.put(meta, append(prefix(witness), game...), head)
}

// Reached returns how far each game has come, by its name. A store that is itself being
// restored passes on what it was told to expect.
func (t *Tx) Reached() map[string]ledger.Head {
	reached := map[string]ledger.Head{}
	each(t, games, func(name string, g *Game) { reached[name] = g.head() })
	t.landmarks(byReplaced, func(name string, head ledger.Head) { reached[name] = head })
	return reached
}

// Expect gives a restored store what the one that it replaces had Reached.
func (t *Tx) Expect(reached map[string]ledger.Head) (err error) {
	for name, head := range reached {
		if g, _ := t.Game(name); g == nil || g.head() != head {
			err = errors.Join(err, t.putLandmark(byReplaced, name, head))
		}
	}
	return err
}

// heed takes landmarks from an increment that does not fit. One that fits was filed by
// a daemon that knew of those before it, and had dealt with them.
func (t *Tx) heed(inc *Increment, fit Fit) (err error) {
	if fit != Beyond {
		return t.deleteOwned(meta, byJournal)
	}
	for _, r := range inc.Records {
		var g Game
		if bucket(r.Bucket) == games && json.Unmarshal(r.Data, &g) == nil {
			err = errors.Join(err, t.putLandmark(byJournal, string(r.Key), g.head()))
		}
	}
	return err
}

// FallenShort names the games whose ledger lacks one of their landmarks, or that the
// store does not have at all.
func (t *Tx) FallenShort() (names []string) {
	for _, witness := range []string{byReplaced, byJournal} {
		t.landmarks(witness, func(name string, head ledger.Head) {
			entries, _ := t.Ledger(name) // a damaged one proves nothing
			if !slices.ContainsFunc(entries, func(e ledger.Entry) bool { return e.Hash == head.Hash }) {
				names = append(names, name)
			}
		})
	}
	return names
}

const lastLetterKey = "last-letter"

// LastLetter returns when the mail server received the last letter that entered a
// ledger, or zero. A mailbox that has lost it may have lost later ones too.
func (t *Tx) LastLetter() time.Time {
	if at, _ := get[time.Time](t, meta, lastLetterKey); at != nil {
		return *at
	}
	return time.Time{}
}

// PutLastLetter stores it.
func (t *Tx) PutLastLetter(received time.Time) error {
	return t.put(meta, []byte(lastLetterKey), received.UTC())
}

// LastAtWork returns the last time at which the store shows that it was in use, or zero.
func (t *Tx) LastAtWork() time.Time {
	pulse, _ := t.Pulse()
	last := pulse.Drained
	each(t, seen, func(_ string, at *time.Time) {
		if at.After(last) {
			last = *at
		}
	})
	return last
}
