package audit

import (
	"fmt"
	"strconv"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem"
)

// The ledger can show that these things were announced and within the game's terms,
// but not that they were called for. So the finding lists them for the reader to judge.

func (f *Finding) interventions() (sentences []string) {
	for _, e := range f.record.Ledger {
		if e.Kind == engine.EntryHost || e.Kind == engine.EntryHolder && engine.Term(e, "by") == pbem.ByHost {
			sentences = append(sentences, fmt.Sprintf("Entry %d: %.300s", e.Number, engine.Sentence(e)))
		}
	}
	return sentences
}

func (f *Finding) missedDeadlines() (sentences []string) {
	for _, a := range f.authors {
		if len(a.missed) == 0 {
			continue
		}
		var entries []string
		for _, e := range a.missed {
			entries = append(entries, strconv.Itoa(e.Number))
		}
		where := "entry"
		if len(entries) > 1 {
			where = "entries"
		}
		sentence := fmt.Sprintf("%s missed %s (%s %s)", a.seat, count(len(entries), "deadline", "deadlines"), where, orders.List(entries, "and"))
		if a.proxies > 0 {
			sentence += ", and the umpire wrote " + count(a.proxies, "letter", "letters") + " for it"
		}
		if a.forfeited {
			sentence += ", and forfeited"
		}
		sentences = append(sentences, sentence+".")
	}
	if sentences == nil {
		return nil
	}
	return append(sentences, "Only the dates of your own mail can show that a letter was late.")
}

// changesOfHolder goes by each entry's terms, which were checked, and not by its sentence.
func (f *Finding) changesOfHolder() (sentences []string) {
	for _, e := range f.record.Ledger {
		if e.Kind == engine.EntryHolder {
			sentences = append(sentences, fmt.Sprintf("Entry %d: %s went to %s, %s.", e.Number, e.Seat, newHolder(e), authority(e)))
		}
	}
	return sentences
}

func newHolder(e ledger.Entry) string {
	switch {
	case engine.Term(e, "to") == pbem.HolderBot:
		return "the bot"
	case engine.Term(e, "from") == pbem.HolderBot:
		return "a player"
	}
	return "another player"
}

func authority(e ledger.Entry) string {
	switch by, cause := engine.Term(e, "by"), engine.Term(e, pbem.TermCause); {
	case by == pbem.ByHost:
		return "by the host's order"
	case by == pbem.ByDeadline:
		return "for a missed deadline"
	case cause == pbem.CauseDeparture:
		return "when its player unsubscribed, which no signature shows"
	case cause == pbem.CauseReturn:
		return "who had subscribed again, which no signature shows"
	}
	return "at its player's wish"
}

// newDice lists the entries at which a restore made the game take up another chain.
func (f *Finding) newDice() (sentences []string) {
	for _, e := range f.record.Ledger {
		if e.Kind == engine.EntryDice {
			sentences = append(sentences, fmt.Sprintf("At entry %d the game was given new dice, after a restore from a backup.", e.Number))
		}
	}
	if sentences == nil {
		return nil
	}
	return append(sentences, "Whatever had been played since that backup is not in the record, and may have been played again with other rolls. "+
		"The host made the new chain knowing any phrases that were in by then, so they do not guard it.")
}
