package audit

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem"
)

// Finding is the outcome of an audit that found nothing wrong.
type Finding struct {
	// Gaps are the turns that this release cannot replay. With any, the audit is
	// incomplete.
	Gaps []engine.Gap

	record    pbem.Record
	umpireKey string
	// ownFiles are the components that differ from this release's.
	ownFiles []string
	authors  []*author

	// reports, unrelated and sent count the saved mail: reports of the game,
	// reports of no game, and letters that the ledger has.
	reports, unrelated, sent int
	// notRun names the saved letters of orders that the ledger lacks.
	notRun []string
	// vouched is the last entry to which a saved report binds the host.
	vouched int
	// echoed are the entries that a saved report accepts.
	echoed []int
}

// String gives a short account of what was proved, and what was not.
func (f *Finding) String() string {
	r := f.record
	var out strings.Builder
	verdict := "VERIFIED"
	if len(f.Gaps) > 0 {
		verdict = "INCOMPLETE"
	}
	fmt.Fprintf(&out, "%s: game %s, %s\n\n", verdict, mailtemplates.OneLine(r.Game), mailtemplates.OneLine(strings.Join(append([]string{r.Scenario}, r.Options...), " + ")))
	row := func(label string, sentences ...string) {
		if len(sentences) > 0 {
			out.WriteString(hang(label, strings.Join(sentences, " ")))
		}
	}
	row("Result", r.Verdict.Text)
	row("Ledger", "The hash chain of", count(len(r.Ledger), "entry", "entries"), "is whole.")
	row("Replay", f.replayed())
	row("Dice", f.dice())
	row("New dice", f.newDice()...)
	if n := len(r.Seals); n > 0 {
		row("Seals", count(n, "seal matches its opening.", "seals match their openings."))
	}
	if len(f.ownFiles) == 0 {
		row("Components", "They are this release's built-in ones.")
	} else {
		row("Components", "They were fixed when the game was created, but are NOT this release's built-in ones. They differ in", orders.List(f.ownFiles, "and")+".")
	}
	if r.Format == unsignedFormat {
		row("Umpire", "A record of format 1 is NOT signed. It gives the umpire's key as", f.umpireKey+".")
	} else {
		row("Umpire", "The record is signed by key", f.umpireKey+".")
	}
	row("Host", f.interventions()...)
	row("Deadlines", f.missedDeadlines()...)
	row("Holders", f.changesOfHolder()...)
	for _, a := range f.authors {
		sentences := f.authorship(a)
		if a.phrase != "" || !a.createdForBot {
			sentences = append(sentences, "The phrase was", engine.QuotePhrase(a.phrase)+".")
		}
		row(string(a.seat), sentences...)
	}
	row("Your mail", f.mail()...)
	return out.String()
}

func (f *Finding) replayed() string {
	if len(f.Gaps) == 0 {
		return "The orders and dice give every event in the ledger, and this result."
	}
	var sentences []string
	for _, gap := range f.Gaps {
		sentences = append(sentences, strings.TrimSuffix(orders.Capitalized(gap.String()), ".")+".")
	}
	return strings.Join(sentences, " ") + " Nothing is wrong in the rest."
}

func (f *Finding) dice() string {
	text := count(len(f.record.Dice.Keys), "key leads", "keys lead") + " back to the anchor, and the salt is that of the phrases."
	if f.record.Dice.SecretKey != "" {
		text += " The secret key matches its commitment."
	}
	return text
}

func (f *Finding) authorship(a *author) []string {
	if a.neverPlayers() {
		return []string{"The umpire's bot."}
	}
	var sentences, keys []string
	var hashed []int
	for _, key := range a.keys {
		keys = append(keys, key.Fingerprint())
	}
	for _, l := range a.letters {
		if !l.proved {
			hashed = append(hashed, l.Number)
		}
	}
	echoes := func(entries []int) string {
		unechoed := slices.DeleteFunc(slices.Clone(entries), func(n int) bool { return slices.Contains(f.echoed, n) })
		return fmt.Sprintf("and your reports echo %d.", len(entries)-len(unechoed))
	}
	if len(keys) > 0 {
		sentences = append(sentences, count(len(a.letters)-len(hashed), "letter is", "letters are"), "proved to be by key", strings.Join(slices.Compact(keys), ", then by ")+".")
	}
	if n := len(hashed); n > 0 {
		sentences = append(sentences, count(n, "is", "are"), "in the record only as a hash,", echoes(hashed),
			"The author's copies would prove the signatures.")
	}
	if n := len(a.unsigned); n > 0 {
		sentences = append(sentences, count(n, "letter is", "letters are"), "unsigned,", echoes(a.unsigned))
	}
	if sentences == nil {
		return []string{"No orders by a player."}
	}
	return sentences
}

func (f *Finding) mail() []string {
	sentences := []string{count(f.reports, "report is", "reports are"), "signed by the umpire's key and in agreement with the record."}
	switch all := len(f.record.Ledger); {
	case f.reports == 0:
		sentences = []string{"No report of the game was given, so this shows only that the record agrees with itself. " +
			"To prove that it is the game you played, add the reports that you saved."}
	case f.vouched < all:
		sentences = append(sentences, fmt.Sprintf("That binds the host to entries 1 to %d of %d; a later report would bind more.", f.vouched, all))
	default:
		sentences = append(sentences, "That binds the host to the whole ledger.")
	}
	if f.unrelated > 0 {
		sentences = append(sentences, count(f.unrelated, "more is", "more are"), "about no game.")
	}
	if f.sent > 0 {
		sentences = append(sentences, count(f.sent, "letter is", "letters are"), "in the ledger as signed.")
	}
	if len(f.notRun) > 0 {
		sentences = append(sentences, "NOT in the ledger, so refused or lost:", strings.Join(f.notRun, ", ")+".")
	}
	return sentences
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// hang sets a paragraph beside its label. It drops control characters, since the
// text is a stranger's and goes to a terminal.
func hang(label, text string) string {
	const indent, width = 12, 79
	var out strings.Builder
	line := fmt.Sprintf("%-*s", indent-1, label)
	for i, word := range strings.Fields(mailtemplates.ASCII(text)) {
		if i > 0 && len(line)+1+len(word) > width {
			out.WriteString(line + "\n")
			line = strings.Repeat(" ", indent-1)
		}
		line += " " + word
	}
	return out.String() + line + "\n"
}

// printable is an error that may quote a stranger's text, made fit for a terminal.
type printable struct{ error }

func (p printable) Unwrap() error { return p.error }

func (p printable) Error() string {
	const longest = 2000
	text := []rune(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		} else if !unicode.IsPrint(r) {
			return '?'
		}
		return r
	}, p.error.Error()))
	if len(text) > longest {
		return string(text[:longest/2]) + " ... " + string(text[len(text)-longest/2:])
	}
	return string(text)
}
