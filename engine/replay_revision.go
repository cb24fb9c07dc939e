package engine

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/ledger"
)

// A replay across changes of revision: what it passes over, and how it takes the game up again.

// Gap is a stretch of a game that the rules at hand cannot replay.
type Gap struct {
	FirstEntry, LastEntry int
	// FirstTurn and LastTurn are player-turns.
	FirstTurn, LastTurn int
	// Revision is that of the rules which can, and Release names a program that
	// has them, if the ledger does.
	Revision int
	Release  string
}

func (g Gap) String() string {
	turns := fmt.Sprintf("Player-turns %d to %d were", g.FirstTurn, g.LastTurn)
	if g.FirstTurn == g.LastTurn {
		turns = fmt.Sprintf("Player-turn %d was", g.FirstTurn)
	}
	release := "a release of that revision"
	if g.Release != "" {
		release = "release " + g.Release
	}
	return fmt.Sprintf("%s played under revision %d of the rules, and not replayed (ledger entries %d to %d). Verify the record with %s too.",
		turns, g.Revision, g.FirstEntry, g.LastEntry, release)
}

func revisionIn(e ledger.Entry) (int, error) {
	revision, err := strconv.Atoi(cmp.Or(Term(e, "revision"), "1"))
	if err != nil {
		return 0, fmt.Errorf("%q is not a revision", Term(e, "revision"))
	}
	return revision, nil
}

// openGap starts to pass over entries, if the revision that an entry has just
// brought in is not the one at hand.
func (r *replay) openGap(e ledger.Entry, playerTurn int) {
	if r.gap = nil; r.match.Revision != revisionOf(r.rules) {
		r.gap = &Gap{FirstEntry: e.Number + 1, FirstTurn: playerTurn, Revision: r.match.Revision, Release: Term(e, "release")}
	}
}

func (r *replay) closeGap(lastEntry, playerTurn int) {
	r.gap.LastEntry, r.gap.LastTurn = lastEntry, playerTurn
	r.Gaps = append(r.Gaps, *r.gap)
	r.narrator.passOver(*r.gap)
}

// revise follows a change of revision, and takes the game up from its snapshot.
func (r *replay) revise() error {
	m, snapshot := r.match, r.at
	began := progress{PlayerTurn: 1}
	if snapshot.Kind == EntrySnapshot {
		if err := r.vetSnapshot(&began); err != nil {
			return err
		}
		r.at, r.rest = r.rest[1], r.rest[1:]
	}
	e := r.at
	now, err := revisionIn(e)
	if err != nil {
		return err
	}
	if now == m.Revision {
		return errors.New("it changes no revision")
	}
	r.narrator.close(m.game)
	if m.game = nil; now == revisionOf(r.rules) && snapshot.Kind == EntrySnapshot {
		if m.game, err = LoadGame(r.rules, []byte(snapshot.Text)); err != nil {
			r.at = snapshot
			return err
		}
		// The chain was sized under the old rules, and what was sealed then is in
		// the disclosure alone.
		m.Keys, m.Openings = r.turns, slices.Clone(r.opened.Seals[:began.Seals])
	}
	if err := r.hold(m.announceRevision(m.Revision, now, Term(e, "release"))); err != nil {
		return err
	}
	r.Acts[len(r.Acts)-1].FirstEntry = snapshot.Number
	r.openGap(e, began.PlayerTurn)
	return nil
}

// vetSnapshot reads how far a snapshot's game had come, and holds it to the replay
// if that has got so far.
func (r *replay) vetSnapshot(began *progress) error {
	e := r.at
	switch err := json.Unmarshal([]byte(e.Text), began); {
	case err != nil:
		return fmt.Errorf("it is not a saved game: %w", err)
	case !e.Sealed || e.Seat != "":
		return errors.New("it should be sealed, and of no seat")
	case len(r.rest) < 2 || r.rest[1].Kind != EntryRevision:
		return errors.New("no change of revision follows it")
	case began.Seals < 0 || began.Seals > len(r.opened.Seals):
		return fmt.Errorf("it has %d seals, and the record opens %d", began.Seals, len(r.opened.Seals))
	case r.gap != nil:
		r.closeGap(e.Number-1, began.PlayerTurn)
		return nil
	}
	// Saving both again evens out how two releases of one revision may spell a game.
	saved, err := LoadGame(r.rules, []byte(e.Text))
	if err != nil {
		return err
	}
	if saved.Thrown == nil {
		saved.Thrown = r.match.game.Thrown
	}
	if saved.trail.Untracked {
		saved.trail = r.match.game.trail
	}
	got, err1 := saved.MarshalJSON()
	want, err2 := r.match.game.MarshalJSON()
	if err := errors.Join(err1, err2); err != nil || bytes.Equal(got, want) {
		return err
	}
	return errors.New("it is not the game that the replay has reached")
}

// skim checks what can be checked of public events without their rules: the keys,
// seals and openings that they publish.
func (r *replay) skim(e ledger.Entry) error {
	d := r.opened
	for line := range strings.SplitSeq(e.Text, "\n") {
		var n int
		scans := func(format string) bool { _, err := fmt.Sscanf(line, format, &n); return err == nil && n > 0 }
		want := line
		switch {
		case scans("Dice key %d:"):
			want = r.match.keyEvent(n).Text
		case strings.HasPrefix(line, secretKeyLabel):
			want = secretKeyLabel + string(d.secretKey())
		case scans("Seal %d,"):
			d.sealSalt(n)
			want = d.Seals[n-1].sealLine()
			r.match.Openings = append(r.match.Openings, d.Seals[n-1])
		case scans("Opening %d:"):
			d.sealSalt(n)
			want = d.Seals[n-1].openingLine()
		}
		if line != want {
			return fmt.Errorf("it says %q where the record gives %q", line, want)
		}
	}
	return nil
}
