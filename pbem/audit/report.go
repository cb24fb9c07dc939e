package audit

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/mailtemplates"
)

// hearing is one report, placed in the ledger and read as one seat's.
type hearing struct {
	*inquiry
	report
	file   string
	reader *author
	// The report was written while the ledger's last entry was one of these: its
	// head, or a sealed entry that follows it.
	first, last int
}

func (q *inquiry) checkReport(file string, r report) error {
	switch {
	case r.game != "" && r.game != q.record.Game:
		return fmt.Errorf("it is a report of the game %s, and the record is of %s", r.game, q.record.Game)
	case r.head == "":
		return errors.New("it states no ledger head, so it binds the host to nothing; the host's templates must keep the footer")
	}
	h := hearing{inquiry: q, report: r, file: file}
	h.first = 1 + slices.IndexFunc(q.record.Ledger, func(e ledger.Entry) bool { return e.Hash == r.head && !e.Sealed })
	if h.first == 0 && q.newDice() != nil {
		return fmt.Errorf("its ledger head %s is not in the record. The game was restored from a backup, as was announced. If this report is "+
			"from the stretch that was lost, leave it out. If not, the umpire signed two different histories of this game", r.head)
	}
	if h.first == 0 {
		return fmt.Errorf("its ledger head %s is not in the record: the umpire signed two different histories of this game", r.head)
	}
	for h.last = h.first; q.entry(h.last + 1).Sealed; {
		h.last++
	}
	// An older report does not name its seat, so it must fit one of them. The seat
	// that it fits best has the error that makes most sense.
	failure, furthest := fmt.Errorf("it is addressed to %.40q, which is no player's seat in the record", h.addressee()), -1
	readers := q.authors
	if h.addressee() == string(engine.Onlooker) {
		readers = []*author{{seat: engine.Onlooker}}
	}
	for _, h.reader = range readers {
		if seat := h.addressee(); h.reader.neverPlayers() || seat != "" && seat != string(h.reader.seat) {
			continue
		}
		passed, err := h.check()
		if err == nil {
			q.vouched, q.heard = max(q.vouched, h.first), append(q.heard, h)
			return nil
		}
		if passed > furthest {
			failure, furthest = err, passed
		}
	}
	return failure
}

func (h *hearing) check() (passed int, err error) {
	for _, check := range []func() error{h.checkFooter, h.checkHistory, h.checkEcho} {
		if err := check(); err != nil {
			return passed, err
		}
		passed++
	}
	return passed, nil
}

// addressee returns the seat that the footer names, or "".
func (h *hearing) addressee() string {
	for _, line := range h.footer[:h.firstCommitment()] {
		if seat, ok := strings.CutPrefix(line, "Seat: "); ok {
			return seat
		}
	}
	return ""
}

var commitment = regexp.MustCompile(`^(Dice|Phrase|Seal|Opening|Secret) `)

// firstCommitment returns where the footer's dice, phrases and seals begin.
func (h *hearing) firstCommitment() int {
	if i := slices.IndexFunc(h.footer, commitment.MatchString); i >= 0 {
		return i
	}
	return len(h.footer)
}

// past returns the acts that may have been done when the report was written.
func (h *hearing) past() []engine.Act {
	if i := slices.IndexFunc(h.acts, func(a engine.Act) bool { return a.LastEntry > h.last }); i >= 0 {
		return h.acts[:i]
	}
	return h.acts
}

// checkFooter holds the anchor, phrases, keys, rolls and seals that the report
// gives against the replay. The head alone would not do: a player cannot tell
// during the game whether it commits to what the report says.
func (h *hearing) checkFooter() error {
	lines := h.footer[h.firstCommitment():]
	if h.inGap(1, h.last) {
		return h.checkHashes(lines)
	}
	var known []string
	for _, act := range h.past() {
		for _, e := range engine.VisibleTo(h.reader.seat, act.Events).Events() {
			if e.Kind == engine.DiceKey {
				known = append(known, mailtemplates.OneLine(e.Text))
			}
		}
	}
	if !h.statesFormat() {
		// The reports of such a game may give a phrase without its accents.
		for _, a := range h.authors {
			known = append(known, mailtemplates.OneLine(fmt.Sprintf(`Phrase of %s: "%s"`, a.seat, a.phrase)))
		}
	}
	for len(lines) > 0 {
		taken := 0
		for _, text := range known {
			taken = max(taken, linesOf(text, lines))
		}
		if taken == 0 {
			return fmt.Errorf("its footer has %q, and the record has no such line by then", strings.Join(lines[:min(len(lines), 2)], " "))
		}
		lines = lines[taken:]
	}
	return nil
}

// checkHashes is what is left of checkFooter without a replay.
func (h *hearing) checkHashes(lines []string) error {
	for _, line := range lines {
		states := func(e ledger.Entry) bool { return !e.Sealed && strings.Contains(e.Text, line) }
		if hashLine.MatchString(line) && line != h.record.Dice.Salt && !slices.ContainsFunc(h.record.Ledger[:h.first], states) {
			return fmt.Errorf("its footer has the hash %s, which the record does not have by then", line)
		}
	}
	return nil
}

// checkHistory proves that what the reader was told had happened is a run of
// whole acts that ends where the report stands. So no two seats were told two
// different games under one head.
func (h *hearing) checkHistory() error {
	if len(h.history) == 0 || h.inGap(h.first, h.last) {
		return nil
	}
	// The history may reach back into a gap, and is then checked from its end.
	since := 0
	for _, gap := range h.Gaps {
		if gap.LastEntry < h.first {
			since = gap.LastEntry
		}
	}
	var seen []engine.Event
	var failure error
	starts := map[int]bool{}
	for _, act := range h.past() {
		if act.LastEntry <= since {
			continue
		}
		starts[len(seen)] = true
		for _, e := range engine.VisibleTo(h.reader.seat, act.Events).Events() {
			if e.Kind != engine.DiceKey && bare(e.Text) != "" {
				seen = append(seen, e)
			}
		}
		if act.LastEntry < h.first {
			continue
		}
		err := endsWith(seen, h.history, starts, since > 0)
		if err == nil {
			return nil
		}
		failure = cmp.Or(failure, err)
	}
	return cmp.Or(failure, errors.New("its ledger head is one that no report can have"))
}

// endsWith holds a history against the last of some events, back to one of the starts. If
// they follow a gap, it may go back further than they do.
func endsWith(seen []engine.Event, history []string, starts map[int]bool, afterGap bool) error {
	// A report drops an interim event once a die of the same player-turn has followed it.
	left, fought := len(seen), false
	dropped := func() bool { return left > 0 && fought && seen[left-1].Kind == engine.Interim }
	for _, told := range slices.Backward(history) {
		for dropped() {
			left--
		}
		switch {
		case left == 0 && afterGap:
			return nil
		case left == 0:
			return fmt.Errorf("it tells of %.200q, which the record does not have", told)
		}
		e := seen[left-1]
		if idle := e.Kind == engine.TurnBegan && (left == len(seen) || seen[left].Kind == engine.TurnBegan); idle && told == mailtemplates.IdleTurn {
			continue
		}
		// Remarks on the reader's own letter are in no ledger, and a release may reword them.
		if e.Kind != engine.Unused && e.Kind != engine.Halted && !alike(told, e.Text) {
			return fmt.Errorf("it tells of %.200q where the record has %.200q", told, e.Text)
		}
		left, fought = left-1, e.Kind == engine.Fought || fought && e.Kind != engine.TurnBegan
	}
	for !starts[left] && dropped() {
		left--
	}
	if !starts[left] {
		return fmt.Errorf("it leaves out %.200q from what happened", seen[left-1].Text)
	}
	return nil
}
