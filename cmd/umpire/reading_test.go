package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem"
)

// FuzzReadAnyGame uses the grammar of every game and of the service. It holds that
// prose cannot hide a sound order, that quoted text counts for nothing, and that
// an audit reads the order lines in a ledger as they were first read.
func FuzzReadAnyGame(f *testing.F) {
	grammar := pbem.Grammar(catalog())
	for _, verb := range grammar.Verbs() {
		f.Add(strings.Join(verb.Examples, "\n"))
	}
	f.Add("Hello,\n\nif differential on 0813 with Yussi, 1/Ari >= 2 then\nattack 0813 else done\nAdvance Yussi\nHelp Desk\nregardless")
	f.Add("attack 2925 with 91a\nsupport 1 answer one\nwith one\nresist\nSupport Team\nsupprt +4\nlnad 96a 1720\nhistroy 3") //nolint:misspell // the slips are the seed
	f.Add("attack 2925 with 91a\n\nsupport jet8 +4")
	isUnit := func(name string) bool {
		return slices.Contains([]string{"yussi", "1/moshe", "1/ari", "hv1", "91a", "91b", "47b"}, strings.ToLower(name))
	}
	f.Fuzz(func(t *testing.T, text string) {
		const sound = "move Yussi 0101"
		for line := range strings.SplitSeq(text, "\n") {
			for _, line := range []string{line, "And so " + line, "iv. " + line, "a / b c " + line, "Then," + line} {
				if l := grammar.Read(line, nil); grammar.Notices(line) != (len(l.Orders)+len(l.Problems) > 0) {
					t.Errorf("a glance at %q does not find what reading it does: %+v", line, l)
				}
			}
		}
		if l := grammar.Read("> "+strings.ReplaceAll(text, "\n", "\n> "), isUnit); len(l.Orders)+len(l.Problems) > 0 {
			t.Errorf("quoted, it gives %+v", l)
		}
		if l := grammar.Read(sound+"\n"+text, isUnit); !mentions(l, sound) {
			t.Errorf("an order above it is lost: %+v", l)
		}
		l := grammar.Read(text+"\n"+sound, isUnit)
		if _, ended := l.Find("end"); !ended && !mentions(l, sound) {
			t.Errorf("an order below it is lost: %+v", l)
		}

		l = grammar.Read(text, isUnit)
		var lines []string
		for _, o := range l.Orders {
			unknown := func(w orders.Word) bool { return w.Slot == orders.Unit && !isUnit(w.Value) }
			if len(l.Problems) > 0 || slices.ContainsFunc(o.Words, unknown) {
				return // such a letter is refused, and enters no ledger
			}
			if o.Role != orders.Service && o.Verb != "game" {
				lines = append(lines, o.Text)
			}
		}
		again := grammar.Read(orders.Apart(strings.Join(lines, "\n")), isUnit)
		if want, got := engine.Transcript(l.ForRules()), engine.Transcript(again.ForRules()); got != want || again.Problems != nil {
			t.Errorf("the orders %q are read again as %q, with the problems %v", want, got, again.Problems)
		}
	})
}

func mentions(l orders.Letter, text string) bool {
	return slices.ContainsFunc(l.Orders, func(o orders.Order) bool { return o.Role <= orders.Answer && strings.Contains(o.Text, text) }) ||
		slices.ContainsFunc(l.Problems, func(p orders.Problem) bool { return strings.Contains(p.Text, text) })
}

// BenchmarkLongestLetter reads the texts, within a mail's limits, that give the
// grammar the most to do.
func BenchmarkLongestLetter(b *testing.B) {
	grammar := pbem.Grammar(catalog())
	for name, unit := range map[string]string{
		"prose":        "Have some more of these fine old words\n",
		"one line":     "*a* 'b' 0101 > ",
		"wrong orders": "standing fpf for A B C when x\n",
		"continued":    "if differential on 0101\n" + strings.Repeat("0101\n", 195),
		"backtracking": "move " + strings.Repeat("0101 to ", 99) + "x\n",
		"wrapped list": "standing fpf for 0101\n" + strings.Repeat("0101\n", 195),
		"open quotes":  "press all \"a\n" + strings.Repeat("move along there, and so on\n", 198),
		"wrapped bid":  "standing defense for 0101\n" + strings.Repeat("0101\n", 38) + "support\n",
		"frames":       "check\n",
	} {
		text := strings.Repeat(unit, min(1<<20/len(unit), 30000/max(1, strings.Count(unit, "\n"))))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				grammar.Read(text, nil)
			}
		})
	}
}
