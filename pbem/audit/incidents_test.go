package audit

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/pbem"
)

func (h *host) deliver() {
	h.step++
	_, err := h.Flush(context.Background(), h)
	must(h, err)
}

// idle lets hours pass with the daemon up.
func (h *host) idle(hours int) {
	h.opts.Poll = time.Hour
	h.install(h.opts.Catalog)
	for range hours {
		h.now = h.now.Add(time.Hour)
		_, err := h.Tick(h.now)
		must(h, err)
		h.deliver()
	}
}

func (h *host) replace(seat, address string) {
	must(h, h.Replace("mill", seat, address))
	h.deliver()
}

// signedGame starts a game in which red signs and blue does not.
func signedGame(t testing.TB, scenario string, terms ...string) *host {
	h := newHost(t, 1, "umpire")
	h.register("red")
	h.post("red", "new mill "+scenario+"\nseat red red@example.org\nseat blue blue@example.org\n"+strings.Join(terms, "\n"), pbem.Accepted)
	h.reply("red", "join")
	h.reply("blue", "join")
	return h
}

func (h *host) verifies(phrases ...string) {
	h.Helper()
	accepts(h, h.file, append(h.files(), h.sent...), append(phrases, "VERIFIED")...)
}

func (h *host) rewritten(kind, from, to string) []byte {
	return h.forge(func(r *pbem.Record) {
		e := &r.Ledger[find(h, r, kind, from)]
		e.Text = strings.Replace(e.Text, from, to, 1)
	})
}

func (h *host) without(kind, text string) []byte {
	return h.forge(func(r *pbem.Record) {
		i := find(h, r, kind, text)
		r.Ledger = slices.Delete(r.Ledger, i, i+1)
	})
}

// eventful has a sealed draft, proxy orders, every kind of change of holder, and a draw.
func eventful(t testing.TB) *host {
	h := signedGame(t, "drill/triangle", "seat green bot", "deadline 2 hours", "grace 1 hour", "missed defaults")
	h.reply("blue", "plot nothing")
	h.reply("red", "plot nothing")
	h.idle(4)
	h.reply("red", "handover mill to dora@example.org")
	invitation := h.gameLine("dora")
	h.register("dora")
	h.post("dora", invitation+"join", pbem.Accepted)
	h.reply("dora", "plot 0404")
	h.replace("green", "eve@example.org")
	must(t, h.Extend("mill", "blue", time.Hour))
	h.deliver()
	h.reply("blue", "done")
	h.reply("eve", "done")
	h.reply("blue", "plot nothing")
	h.reply("eve", "plot nothing")
	h.idle(4)
	h.reply("eve", "handover mill to bot")
	h.reply("dora", "draw mill\nstanding advance always")
	h.reply("blue", "draw mill")
	return h
}

func TestAnEventfulGameVerifiesWithEveryonesMail(t *testing.T) {
	t.Parallel()
	h := eventful(t)
	h.verifies("The players agree to a draw.", "red missed 2 deadlines", "the umpire wrote 2 letters for it",
		"red went to another player, at its player's wish", "green went to a player, by the host's order", "green went to the bot",
		"The host has taken the seat green from the bot, and given it to a player. Entry",
		keyOf(t, "red").Fingerprint()+", then by "+keyOf(t, "dora").Fingerprint())
	if r := h.record(); !r.Seats[2].Bot || r.Seats[0].Bot || regexp.MustCompile(`\w@example`).Match(h.file) {
		t.Errorf("the record is wrong about its bots, or holds an address:\n%s", h.file)
	}
	if !strings.Contains(h.latest("eve").text, "Seat: (onlooker)") {
		t.Errorf("no observer's report was checked:\n%s", h.latest("eve").text)
	}
	rejects(t, "where the record has", h.file, h.reword(h.latest("eve"), `\| The player of blue agrees`, "| The player of blue refuses"))

	for want, forged := range map[string][]byte{
		`\(proxy\): red has missed no deadline`:                 h.without(engine.EntryMissed, "policy defaults"),
		`its policy is "defaults", and the game was created`:    h.rewritten(engine.EntryCreated, "missed defaults", "missed bot"),
		`the game has no deadline`:                              h.rewritten(engine.EntryCreated, "\ndeadline ", "\nnote "),
		`could only make the draft of red final`:                h.rewritten(engine.EntryMissed, "policy defaults", "policy draft"),
		`no signed letter hands the seat to a player`:           h.rewritten(pbem.EntryLetterHash, "handover mill to ADDRESS", "handover mill withdraw"),
		`signed a handover to the bot`:                          h.rewritten(pbem.EntryLetterHash, "to ADDRESS", "to bot"),
		`only the host can take a seat from the bot`:            h.rewritten(engine.EntryHolder, "by host", "by player"),
		`green has missed no deadline that gives its seat`:      h.rewritten(engine.EntryHolder, "to bot\nby player", "to bot\nby deadline"),
		`red signed "draw mill", and no notice of that follows`: h.without(engine.EntryNotice, "red offers"),
		`disagree on whether green is a bot`:                    h.forge(func(r *pbem.Record) { r.Seats[2].Bot = false }),
		`\(missed\): the game was not waiting for blue`: h.forge(func(r *pbem.Record) {
			r.Ledger[find(t, r, engine.EntryMissed, "policy defaults")].Seat = "blue"
		}),
	} {
		rejects(t, want, forged)
	}
}

func TestEachPolicyAllowsOnlyItsOwnConsequence(t *testing.T) {
	t.Parallel()
	late := func(policy string) *host {
		h := signedGame(t, "drill/duel", "deadline 2 hours", "grace 1 hour", "missed "+policy)
		h.idle(4)
		return h
	}
	under := func(h *host, from, to string) []byte {
		return h.forge(func(r *pbem.Record) {
			r.Ledger[0].Text = strings.Replace(r.Ledger[0].Text, "missed "+from, "missed "+to, 1)
			e := &r.Ledger[find(t, r, engine.EntryMissed, "")]
			e.Text = strings.Replace(e.Text, "policy "+from, "policy "+to, 1)
		})
	}
	h := late("forfeit")
	h.verifies("red missed 1 deadline", "and forfeited")
	rejects(t, `\(resigned\): red had to sign`, h.without(engine.EntryMissed, ""))
	rejects(t, `\(resigned\): red had to sign`, under(h, "forfeit", "wait"))

	h = late("bot").finish("blue")
	h.verifies("red went to the bot, for a missed deadline")
	rejects(t, `\(holder\): red has missed no deadline`, under(h, "bot", "defaults"))
	rejects(t, `\(orders\): red had to sign`, h.without(engine.EntryHolder, ""))

	h = late("defaults")
	h.reply("blue", "concede mill")
	h.verifies("The game is conceded to red.")
	rejects(t, `\(proxy\): red has missed no deadline`, under(h, "defaults", "wait"))

	late("wait").finish("red", "blue").verifies("red missed 1 deadline")
}

func TestOneMissedDeadlineExcusesOnePlayerTurn(t *testing.T) {
	t.Parallel()
	h := newHost(t, 1, "umpire")
	h.post("red", "new mill drill/duel\nseat red red@example.org\nseat blue bot\ndeadline 2 hours\ngrace 0 hours\nmissed defaults", pbem.Accepted)
	h.reply("red", "join")
	h.idle(5)
	h.verifies("red missed 2 deadlines")
	rejects(t, `\(proxy\): the deadline that red missed was in an earlier player-turn`, h.forge(func(r *pbem.Record) {
		first := find(t, r, engine.EntryMissed, "")
		r.Ledger = slices.DeleteFunc(r.Ledger, func(e ledger.Entry) bool { return e.Kind == engine.EntryMissed && e.Number > first+1 })
	}))
}

func TestAnEndByAgreementNeedsEveryConsent(t *testing.T) {
	t.Parallel()
	h := signedGame(t, "drill/duel")
	h.reply("red", "draw mill")
	h.reply("blue", "draw mill")
	h.verifies()
	dropping := func(kinds ...string) []byte {
		return h.forge(func(r *pbem.Record) {
			r.Ledger = slices.DeleteFunc(r.Ledger, func(e ledger.Entry) bool {
				return e.Seat == "red" && slices.Contains(kinds, e.Kind) && strings.Contains(e.Text, "draw")
			})
		})
	}
	rejects(t, `red had to sign, and no signed letter agrees to "draw"`, dropping(pbem.EntryLetter))
	rejects(t, `red had not agreed to "draw"`, dropping(pbem.EntryLetter, engine.EntryNotice))
	rejects(t, `red signed "draw mill refuse", and no notice`, h.forge(func(r *pbem.Record) {
		r.Ledger[find(t, r, pbem.EntryLetter, "draw mill")] = h.letterEntry("draw mill refuse")
	}))

	// The host leaves out that red's offer had lapsed, and so needs no second one.
	h = signedGame(t, "drill/duel")
	h.reply("red", "draw mill\ndone")
	h.reply("blue", "done")
	h.reply("red", "Once more:\ndraw mill")
	h.reply("blue", "draw mill")
	h.verifies()
	rejects(t, `red had not agreed to "draw", or that consent had lapsed`, h.forge(func(r *pbem.Record) {
		r.Ledger = slices.Delete(r.Ledger, find(t, r, engine.EntryNotice, "lapsed"), find(t, r, pbem.EntryLetter, "Once more")+2)
	}))
}

func TestASignedHandoverCannotBeAltered(t *testing.T) {
	t.Parallel()
	h := signedGame(t, "drill/duel")
	h.reply("red", "handover mill to dora@example.org")
	h.reply("red", "handover mill withdraw\npress blue \"I stay.\"")
	h.reply("red", "handover mill to bot")
	h.finish("blue").verifies("red went to the bot, at its player's wish")
	rejects(t, `signed a handover to the bot`, h.rewritten(engine.EntryHolder, "to bot", "to player"))
	rejects(t, `no signed letter hands the seat to a bot`, h.without(pbem.EntryLetter, "to bot"))
	// A letter that went in by its hash is held to its author's copy.
	rejects(t, `does not have the hash and the orders`, h.rewritten(pbem.EntryLetterHash, "mill withdraw", "mill to ADDRESS"), h.sent...)
}

func TestSeatsThatChangeHandsInTheLobbyVerify(t *testing.T) {
	t.Parallel()
	h := newHost(t, 1, "umpire")
	h.register("red")
	h.post("red", "new mill drill/triangle\nseat red red@example.org\nseat blue blue@example.org\nseat green bot", pbem.Accepted)
	h.reply("red", "join \"first\"\nstanding advance always")
	h.replace("red", "dora@example.org")
	h.replace("green", "eve@example.org")
	h.reply("dora", "join \"second\"\nstanding retreat ask")
	h.reply("eve", "join \"third\"")
	h.replace("blue", "bot")
	h.reply("dora", "concede mill to green")
	h.verifies(`The phrase was "second"`, `The phrase was "third"`)
}

func TestAGameVerifiesAfterItsPlayerLeavesReturnsAndIsForgotten(t *testing.T) {
	t.Parallel()
	h := signedGame(t, "drill/triangle", "seat green bot")
	confirm := func(verb string) {
		h.post("red", regexp.MustCompile(verb+` \w{4}-\w{4}`).FindString(h.post("red", verb, pbem.Accepted).text), pbem.Accepted)
	}
	confirm("unsubscribe")
	confirm("subscribe")
	h.post("red", "game mill\nstatus", pbem.Accepted)
	h.reply("red", "standing advance always")
	confirm("forget")
	h.finish("blue").verifies("when its player unsubscribed, which no signature shows", "who had subscribed again")
}

func TestAPlayerChangesKeyInMidGame(t *testing.T) {
	t.Parallel()
	h := signedGame(t, "drill/duel")
	h.reply("red", "draw mill")
	_, err := h.ResetKey("red@example.org")
	must(t, err)
	h.signs["red"] = false
	h.register("red")
	h.post("red", "game mill\nstatus", pbem.Accepted)
	h.reply("red", "concede mill")
	h.verifies("3 letters are proved")
}

func TestAnOlderGamesProseIsNotReadAsALaterOrder(t *testing.T) {
	t.Parallel()
	h := duel(t)
	h.reply("red", "done")
	h.finish("blue", "red")
	for _, prose := range []string{"draw", "draw nearer"} {
		written := func(created string, format int) []byte {
			return h.forge(func(r *pbem.Record) {
				r.Format, r.Ledger[0].Text = format, strings.Replace(r.Ledger[0].Text, "record 3", created, 1)
				r.Ledger[find(t, r, pbem.EntryLetter, "done")] = h.letterEntry("done\n" + prose)
			})
		}
		accepts(t, written("record 2", 2), nil, "VERIFIED")
		accepts(t, written("record 2", 3), nil, "VERIFIED")
		rejects(t, "draw", written("record 3", 3))
	}
}
