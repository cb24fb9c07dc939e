package audit

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/letter"
)

// The host plays the game again on the real service with one thing changed, so
// the forged record is flawless.
func TestOneReportExposesARebuiltRecord(t *testing.T) {
	t.Parallel()
	played := triangle(t, honest)
	for name, c := range map[string]struct {
		change func(*plan)
		// Blue can prove the change from one step, and red from another.
		blue, red int
	}{
		"other dice":                  {func(p *plan) { p.seed++ }, stepInvite, stepInvite},
		"other dice, by the salt":     {func(p *plan) { p.phrase = "a dry Monday" }, stepStart, stepStart},
		"another standing order":      {func(p *plan) { p.standing = "standing retreat toward 0101" }, stepStanding, stepOpened},
		"another plot":                {func(p *plan) { p.plot = "plot 0303" }, stepPlot, stepOpened},
		"another move":                {func(p *plan) { p.march = "move B1 0603" }, stepMarch, stepMarch},
		"the same game, by a new key": {func(p *plan) { p.umpire = "impostor" }, 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			p := honest
			c.change(&p)
			forged := triangle(t, p).file
			accepts(t, forged, nil, "VERIFIED", "only that the record agrees with itself")
			caught := 0
			for _, r := range played.reports {
				_, err := verify(forged, r.File)
				if want := r.step >= map[string]int{"blue": c.blue, "red": c.red}[r.seat]; want != (err != nil) {
					t.Errorf("%s: got %v, want it caught: %v", r.Name, err, want)
				} else if want {
					caught++
				}
			}
			if caught < 6 {
				t.Errorf("only %d reports came after the change", caught)
			}
		})
	}
}

// These forgeries need no report: the replay or a player's signature shows them.
func TestRechainedRecordFailsByItself(t *testing.T) {
	t.Parallel()
	h := triangle(t, honest)
	edit := func(kind, from, to string) func(*pbem.Record) {
		return func(r *pbem.Record) {
			e := &r.Ledger[find(t, r, kind, from)]
			e.Text = strings.Replace(e.Text, from, to, 1)
		}
	}
	for want, change := range map[string]func(*pbem.Record){
		`\(events\)`: func(r *pbem.Record) {
			e := &r.Ledger[find(t, r, engine.EntryEvents, "die ")]
			e.Text = regexp.MustCompile(`die \d`).ReplaceAllString(e.Text, "die 7")
		},
		`\(letter\): the signature of red does not match`:                      edit(pbem.EntryLetter, "move R1 0202", "move R1 0103"),
		`red signed "move R1 0202" where entry \d+ ran "MOVE R1 0202"`:         edit(engine.EntryOrders, "move R1 0202", "MOVE R1 0202"),
		`\(letter-hash\): red signed "plot 0101" where entry \d+ ran "plot no`: edit(pbem.EntryLetterHash, "plot nothing", "plot 0101"),
		`\(letter-hash\): it lacks its hash or its order lines`:                edit(pbem.EntryLetterHash, "\nplot nothing", ""),
		`before the game began red ordered "standing advance always"`:          edit(engine.EntryOrders, "standing advance always", "standing advance for R1 always"),
		`\(letter\): the signature of red does not hold: .* in the future`:     edit(pbem.EntryLetter, "received 2026", "received 2025"),
		`red signed it for the game "mill", not for "pond"`: func(r *pbem.Record) {
			edit(engine.EntryCreated, "game mill", "game pond")(r)
			r.Game = "pond"
		},
		`\(orders\): red had to sign`: func(r *pbem.Record) {
			i := find(t, r, pbem.EntryLetter, "Dear umpire")
			r.Ledger = slices.Delete(r.Ledger, i, i+1)
		},
		`applied a second time`: func(r *pbem.Record) {
			i := find(t, r, pbem.EntryLetter, "join")
			r.Ledger = slices.Insert(r.Ledger, i, r.Ledger[i])
		},
		`the orders that red signed were never run`: func(r *pbem.Record) {
			r.Ledger = append(r.Ledger, h.letterEntry("standing retreat ask"))
		},
		"says `check`": func(r *pbem.Record) {
			r.Ledger[find(t, r, pbem.EntryLetter, "Dear umpire")] = h.letterEntry("check\nmove R1 0202\ndone")
		},
		`red signed the phrase "other"`: func(r *pbem.Record) {
			r.Ledger[find(t, r, pbem.EntryLetter, "join")] = h.letterEntry("join \"other\"\nstanding advance always")
		},
		`the signature of red was made by key`: func(r *pbem.Record) {
			r.Seats[0].Keys[0] = keyOf(t, "impostor").Public().Armoured()
			r.Ledger[find(t, r, pbem.EntryKey, "")].Text = r.Seats[0].Keys[0]
		},
	} {
		rejects(t, want, h.forge(change))
	}
}

// letterEntry is a letter that red did sign, and that the umpire never applied.
func (h *host) letterEntry(text string) ledger.Entry {
	return h.letterFor(h.gameLine("red"), text)
}

func (h *host) letterFor(gameLine, text string) ledger.Entry {
	signature, err := keyOf(h, "red").Sign([]byte(gameLine+text+"\n"), h.now)
	must(h, err)
	return ledger.Entry{
		Kind: pbem.EntryLetter, Seat: "red", Sealed: true,
		Text: "received " + h.now.Format("2006-01-02T15:04:05Z\n") + signature.Armoured() + "\n" + string(signature.Signed),
	}
}

func TestSignatureCannotBeStripped(t *testing.T) {
	t.Parallel()
	h := triangle(t, honest)
	unsigned := regexp.MustCompile(`,\n "signature": ".*"`).ReplaceAll(h.file, nil)
	rejects(t, `"signature" is missing`, unsigned)
	rejects(t, `later format`, []byte(strings.Replace(string(unsigned), `"format": 3`, `"format": 1`, 1)))

	r := h.record()
	byImpostor, err := r.Sign(keyOf(t, "impostor"), h.now)
	must(t, err)
	rejects(t, `signature on the record was made by key`, byImpostor)
	r.UmpireKey = keyOf(t, "impostor").Public().Armoured()
	byImpostor, err = r.Sign(keyOf(t, "impostor"), h.now)
	must(t, err)
	rejects(t, `fingerprint of "umpire_key"`, byImpostor)
}

func duel(t testing.TB) *host {
	h := newHost(t, 1, "umpire")
	h.register("red")
	h.post("red", "new mill drill/duel\nseat red red@example.org\nseat blue blue@example.org", pbem.Accepted)
	h.reply("red", "join")
	h.reply("blue", "join")
	return h
}

// Standing orders move no head, so only the reports that answer them can show
// that they were changed afterwards.
func TestSealedEntriesAfterTheLastHead(t *testing.T) {
	t.Parallel()
	h := duel(t)
	first, second := h.reply("blue", "standing retreat toward 0101"), h.reply("blue", "standing retreat toward 0604")
	h.reply("red", "resign mill")
	accepts(t, h.file, []File{second.File}, "2 letters are unsigned, and your reports echo 1")
	// An older release gave no receipt, and a host might leave it out.
	bare := h.reword(second, `Receipt for your orders:\n\w+\n`, "")
	accepts(t, h.file, []File{bare})

	// A receipt alone shows its reader no orders, so they might be the host's.
	silent := h.reword(second, `== Your orders, as accepted ==\n\n.*\n`, "")
	accepts(t, h.file, []File{silent}, "2 letters are unsigned, and your reports echo 0")

	swapped := h.forge(func(r *pbem.Record) {
		i := find(t, r, engine.EntryOrders, "0101")
		r.Ledger[i].Text, r.Ledger[i+1].Text = r.Ledger[i+1].Text, r.Ledger[i].Text
	})
	dropped := h.forge(func(r *pbem.Record) {
		i := find(t, r, engine.EntryOrders, "0604")
		r.Ledger = slices.Delete(r.Ledger, i, i+1)
	})
	for _, forged := range [][]byte{swapped, dropped} {
		accepts(t, forged, nil)
		rejects(t, "its receipt .* is not in the record", forged, second.File)
	}
	accepts(t, dropped, []File{first.File})
	rejects(t, `it accepts "standing retreat toward 0604" where ledger entry \d+ has "standing retreat toward 0101"`, dropped, bare)
}

func TestLetterKeptBackAndRunLater(t *testing.T) {
	t.Parallel()
	h := duel(t)
	opening, oldLine := h.latest("red"), h.gameLine("red")
	h.reply("red", "move R1 0302\ndone")
	h.reply("blue", "done")
	h.reply("red", "DONE")
	h.reply("blue", "done")
	forged := h.forge(func(r *pbem.Record) { r.Ledger[find(t, r, pbem.EntryLetter, "DONE")] = h.letterFor(oldLine, "DONE") })
	accepts(t, forged, nil)
	rejects(t, "was run after the game had moved on", forged, opening.File)
}

func TestHashedLetterKeptBackAndRunLater(t *testing.T) {
	t.Parallel()
	h := duel(t)
	opening := h.latest("red")
	// The honest umpire refuses the stale letter, and runs its twin.
	const text = "DONE\npress blue \"between ourselves\""
	stale := h.mail("red", h.gameLine("red")+text)
	h.reply("red", "move R1 0302\ndone")
	h.reply("blue", "done")
	h.reply("red", text)
	h.reply("blue", "done")
	mail, err := letter.Parse(stale.Data)
	must(t, err)
	body, err := mail.Open(nil, nil)
	must(t, err)
	forged := h.forge(func(r *pbem.Record) {
		e := &r.Ledger[find(t, r, pbem.EntryLetterHash, "DONE")]
		received, _, _ := strings.Cut(e.Text, "\n")
		e.Text = received + "\n" + body.Signature.Armoured() + "\nsha256 " + digestOf(body.Signature.Signed) + "\nDONE"
	})
	accepts(t, forged, []File{opening.File})
	rejects(t, "was run after the game had moved on", forged, opening.File, stale)
}

// A change to a phrase that no report shows would let the host choose the dice.
func TestPhraseCannotBeChangedUnseen(t *testing.T) {
	t.Parallel()
	for _, phrase := range []string{"a wet Tuesd\u0430y", "a wet Tüesday", "a wet| Tuesday", "aw et Tuesday"} {
		h := newHost(t, 1, "umpire")
		h.post("red", "new mill drill/duel\nseat red red@example.org\nseat blue bot", pbem.Accepted)
		first := h.reply("red", `join "`+phrase+`"`)
		h.reply("red", "resign mill")
		accepts(t, h.file, h.files(), "The phrase was "+engine.QuotePhrase(phrase))
		rejects(t, `its footer has "Phrase of red`, h.file, h.reword(first, `(Phrase of red:|\| join) ".*"`, `$1 "a wet Tuesday"`))
	}
	if got := mailtemplates.OneLine(engine.QuotePhrase("a   b")); got != `"a \x20 b"` {
		t.Errorf("three spaces are shown as %s", got)
	}
}

func TestRegardlessCannotBeAddedOrDropped(t *testing.T) {
	t.Parallel()
	h := duel(t)
	careless, careful := h.reply("blue", "standing retreat ask\nregardless"), h.reply("blue", "standing retreat toward 0604")
	h.reply("red", "move R1 0302 regardless")
	h.reply("red", "resign mill")
	accepts(t, h.file, h.files())
	rejects(t, "whether the letter said `regardless`", h.file, h.reword(careless, `\| regardless\n`, ""))
	rejects(t, "whether the letter said `regardless`", h.file, h.reword(careful, `(accepted ==\n\n)`, "$1| regardless\n"))
}

func TestOwnCopyOpensAHashedLetter(t *testing.T) {
	t.Parallel()
	h := duel(t)
	h.reply("red", "standing advance always\npress blue \"between ourselves\"")
	own := h.sent[len(h.sent)-1]
	lost := h.mail("red", h.gameLine("red")+"move R1 0302")
	h.reply("blue", "resign mill")
	accepts(t, h.file, nil, "1 letter is proved", "1 is in the record only as a hash, and your reports echo 0")
	accepts(t, h.file, h.files(), "only as a hash, and your reports echo 1")
	accepts(t, h.file, []File{own, lost}, "2 letters are proved", "refused or lost: "+lost.Name)
	forged := h.forge(func(r *pbem.Record) {
		for i := range r.Ledger {
			r.Ledger[i].Text = strings.Replace(r.Ledger[i].Text, "advance always", "advance ask", 1)
		}
	})
	accepts(t, forged, nil)
	rejects(t, "does not have the hash and the orders of this letter", forged, own)
}

// reword is the host signing a report that says something else.
func (h *host) reword(r saved, pattern, replacement string, files ...compose.Attachment) File {
	h.Helper()
	text := regexp.MustCompile(pattern).ReplaceAllString(r.text, replacement)
	if text == r.text && files == nil {
		h.Fatalf("%q is not in:\n%s", pattern, r.text)
	}
	mail, err := letter.Parse(r.Data)
	must(h, err)
	raw, err := compose.Build(compose.Message{
		From: h.opts.Address, To: r.seat + "@example.org", MessageID: mail.MessageID, Date: mail.Date, Text: text, Attachments: files,
	}, h.opts.Key, nil)
	must(h, err)
	return File{r.Name, raw}
}

// The host keeps the true head in a report, and tells that seat another story.
func TestEquivocationUnderATrueHead(t *testing.T) {
	t.Parallel()
	h := triangle(t, honest)
	other := strings.Repeat("5", 64)
	for _, c := range []struct{ pattern, replacement, want string }{
		{`die \d`, "die 7", `it tells of .*die 7.* where the record has`},
		{`\| B1 moves.*\n`, "", `it tells of|it leaves out`},
		{`(== What happened ==\n\n)\| R1 moves.*\n`, "$1", `it leaves out "R1 moves`},
		{`(Dice anchor:\n)\w+`, "${1}" + other, `its footer has "Dice anchor`},
		{`(Secret dice commitment:\n)\w+`, "${1}" + other, `its footer has "Secret dice commitment`},
		{`(Dice key \d:\n)\w+`, "${1}" + other, `its footer has "Dice key`},
		{`(Seal \d, red:\n)\w+`, "${1}" + other, `its footer has "Seal`},
		{`(Opening \d: \w+ blue plot) 0404`, "$1 0303", `its footer has "Opening`},
		{`#1=\d`, "#1=7", `its footer has "Dice of key`},
		{`(Phrase of blue: "a) wet`, "$1 dry", `its footer has "Phrase of blue`},
		{`\| join "a wet`, `| join "a dry`, `has the phrase "a wet Tuesday"`},
		{`(accepted ==\n\n\| move B1) 0502`, "$1 0603", `it accepts "move B1 0603" where`},
		{`(\| join .*\n\| standing advance) always`, "$1 ask", `before the game began red ordered "standing advance ask"`},
		{`(Ledger head:\n)\w+`, "${1}" + other, `two different histories`},
		{`Ledger head:\n\w+`, "", `states no ledger head`},
		{`game mill`, "game pond", `a report of the game pond`},
		{`Seat: \w+`, "Seat: green", `no player's seat`},
	} {
		i := slices.IndexFunc(h.reports, func(r saved) bool {
			return r.step >= stepInvite && regexp.MustCompile(c.pattern).MatchString(r.text)
		})
		if i < 0 {
			t.Fatalf("no report has %q", c.pattern)
		}
		rejects(t, c.want, h.file, h.reword(h.reports[i], c.pattern, c.replacement))
	}
	rejects(t, "a record with another ledger", h.file, h.reword(h.latest("red"), "^", "",
		compose.Attachment{Name: pbem.RecordFile, Data: h.forge(func(r *pbem.Record) { r.Ledger[3].Salt += "0" })}))
}
