package mailtemplates

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

func TestSpellsInASCII(t *testing.T) {
	for text, want := range map[string]string{
		"“Déjà vu” — it’s ½ over…": `"Deja vu" -- it's 1/2 over...`,
		"Łódź, Straße, Øre, ǽ":     "Lodz, Strasse, Ore, ae",
		"Жуков, Đakovo":            "Zhukov, Dakovo",
		"e\u0301\u00a0a\tb\r\nc":   "e a b\nc",
		"\x1b[2J\u202e東\xff":       "[2J??",
	} {
		if got := ASCII(text); got != want {
			t.Errorf("%q is spelled %q, want %q", text, got, want)
		}
	}
}

func TestWraps(t *testing.T) {
	full := strings.Repeat("word ", 13) + "write" // 70 columns
	for name, c := range map[string]struct{ prefix, text, want string }{
		"a hash stands alone":            {"", "Key: " + head + " ends", "Key:\n" + head + "\nends"},
		"a hash gives up a deep indent":  {"            ", head, head},
		"a verb does not start a line":   {"", full + " done and rest", full[:64] + "\nwrite done and rest"},
		"nor is a word left by itself":   {"", full + " resign.", full[:64] + "\nwrite resign."},
		"a quoted order stays whole":     {"", full[:60] + "so `done now` it is", full[:59] + "\nso `done now` it is"},
		"an endless word keeps its bars": {"| ", strings.Repeat("x", 75), "| " + strings.Repeat("x", 70) + "\n| xxxxx"},
	} {
		if got := (setter{orders.NewGrammar(orders.Vocabulary{Verbs: []orders.Verb{{Forms: []string{"done [UNIT...]"}}}})}).Wrap(c.prefix, c.prefix, c.text); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want)
		}
	}
}

func TestNoticesKeepTheirIndentedLines(t *testing.T) {
	game := newTable(t, "drill/duel")
	text := game.render(Report{Grammar: game.grammar(), Notices: []string{"One\nparagraph.\n  a    table\n  done\nMove the units that you wish."}}).Text
	if want := "One paragraph.\n\n  a    table\n  | done\n    (Leave out the bar.)\n\nMove the units that you wish.\n"; text != want {
		t.Errorf("got\n%s\nwant\n%s", text, want)
	}
}

func TestTheHTMLKeepsAccentsAndEscapesMarkup(t *testing.T) {
	game := newTable(t, "drill/duel")
	r := game.report("red")
	r.Press = []Press{{From: "blue", Text: "Zoë <script>&"}}
	r.Format = NoPictures
	mail := game.render(r)
	wantInOrder(t, mail.Text, "| Zoe <script>&")
	wantInOrder(t, mail.HTML, "Zoë &lt;script&gt;&amp;", "<pre", "monospace", "&amp; &amp; &amp;", ">R:R1</b>", "</pre>")
	wantNone(t, mail.HTML, "<script", "<style", "<link", "src=", "url(", "ZgotmplZ")
}

// FuzzAnyText puts one text wherever a report takes words from outside.
func FuzzAnyText(f *testing.F) {
	for _, seed := range []string{
		"done", " done", "Done.", "- done", "1. done", "* - done", "-> done", ", done;", "ｄｏｎｅ", "x\rdone", "x\u2028done",
		"hello\n\n move R1 0302\nend", "done # the rest is a comment", strings.Repeat("a ", 35) + "move R1 0302",
		" " + strings.Repeat("a ", 35) + "move R1 0302", strings.Repeat("x", 72) + "done", strings.Repeat("é", 200),
		strings.Repeat(" ", 90) + "done", "\x00\xff\"", strings.Repeat("done ", 40), head + " done",
	} {
		f.Add(seed)
	}
	game := newTable(f, "drill/duel")
	f.Fuzz(func(t *testing.T, text string) {
		game.TB = t
		r := game.report("red")
		lines := []string{text}
		r.Headline, r.Notices, r.Scenario.Title = text, lines, text
		r.Press = []Press{{From: engine.Seat(text), Text: text}}
		r.Reply = &Reply{Outcome: Refused, Orders: lines, Prose: lines, Problems: []orders.Problem{{Line: 1, Text: text, Reason: text}}}
		r.Help = &Help{Grammar: game.grammar(), Verb: text}
		var events []engine.Event
		for _, kind := range []engine.EventKind{engine.TurnBegan, engine.Attacked, engine.Detail, engine.Unused, engine.Noted, engine.DiceKey} {
			events = append(events, engine.Event{Kind: kind, Text: text})
		}
		r.Events = engine.VisibleTo("red", events)
		if mail := game.render(r); !utf8.ValidString(mail.HTML) {
			t.Error("the HTML is not UTF-8")
		}
	})
}
