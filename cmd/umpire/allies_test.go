package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/pbem"
)

// alliance is a game of Lebanon '82 for three, with a deadline of one hour.
type alliance struct {
	*club
	israel, plo, syria *person
}

// newAlliance plays as far as the first turn that the PLO and Syria share.
func newAlliance(t *testing.T, policy string) alliance {
	c := silentClub(t, engine.Scenario{ID: "lebanon/1982-three", Seats: []engine.Seat{"israel", "plo", "syria"}}, policy)
	a := alliance{c, c.people[0], c.people[1], c.people[2]}
	a.syria.reply("done")
	a.plo.reply("done")
	a.israel.reply("done\ndone")
	return a
}

// ticketLine is the `game` line of the latest report.
func (p *person) ticketLine() string { return gameLine.FindString(p.answered()) }

// told reports whether any report since some has a phrase.
func (p *person) told(since int, phrase string) bool {
	return strings.Contains(strings.Join(strings.Fields(strings.ReplaceAll(strings.Join(p.reports[since:], " "), "|", " ")), " "), phrase)
}

// nearest returns the seat's unit that is nearest to a hex.
func (p *person) nearest(h hex.Hex) engine.Counter {
	units := slices.DeleteFunc(p.view().Sheet().Counters, func(c engine.Counter) bool { return c.Seat != p.seat || c.Hex == hex.None })
	return slices.MinFunc(units, func(x, y engine.Counter) int { return x.Hex.Distance(h) - y.Hex.Distance(h) })
}

// hasbaiya has a PLO unit from the start, and lies between Israel and the Syrians [10.5].
var hasbaiya = hex.At(23, 12)

// An Israeli unit comes up to Hasbaiya. The allies close in on it and attack together, each
// in reply to the report that asked them both [19.1].
func TestThreePlayByMailAlikeWhicheverAllyWritesFirst(t *testing.T) {
	t.Parallel()
	play := func(syriaWritesFirst bool) []string {
		a := newAlliance(t, "wait")
		for turn := 1; !a.israel.told(0, "PLO attacks"); turn++ {
			if turn > 5 {
				t.Fatalf("the allies have not attacked:\n%s", a.plo.latest())
			}
			target := a.israel.nearest(hasbaiya).Hex
			fighter, tank := a.plo.nearest(target), a.syria.nearest(target)
			attack := fmt.Sprintf("attack %s with %s, %s support up to 1\ndone", target, fighter.Name, tank.Name)
			letters := []string{a.plo.ticketLine() + attack, a.syria.ticketLine() + attack}
			if fighter.Hex.Distance(target) > 1 || tank.Hex.Distance(target) > 1 {
				letters = []string{a.plo.ticketLine() + "done", a.syria.ticketLine() + fmt.Sprintf("move %s toward %s\ndone", tank.Name, target)}
			}
			allies := []*person{a.plo, a.syria}
			if syriaWritesFirst {
				slices.Reverse(allies)
				slices.Reverse(letters)
			}
			before := len(a.israel.reports) + len(allies[1].reports)
			if allies[0].insist(letters[0]); len(a.israel.reports)+len(allies[1].reports) != before || !allies[0].told(len(allies[0].reports)-1, "Your orders wait") {
				t.Fatalf("the first letter should wait, and only its author be told:\n%s", allies[0].latest())
			}
			allies[1].insist(letters[1])
			a.israel.reply(fmt.Sprintf("move %s toward %s\ndone", a.israel.nearest(hasbaiya).Name, hasbaiya))
		}
		seen := slices.Clone(a.israel.reports)
		a.israel.reply("resign friday")
		a.plo.reply("resign friday")
		if finding := a.verify(); !strings.HasPrefix(finding, "VERIFIED") {
			t.Error(finding)
		}
		// The ledger has the sealed letters in the order of their arrival, so its hashes differ.
		return strings.Split(regexp.MustCompile(`[0-9a-f]{16,}`).ReplaceAllString(strings.Join(seen, ""), "HASH"), "\n")
	}
	if diff := cmp.Diff(play(false), play(true)); diff != "" {
		t.Errorf("Israel's reports depend on which ally wrote first:\n%s", diff)
	}
}

func TestAnAllyCanReplaceHisLetterOnItsTicketUntilTheOtherHasWritten(t *testing.T) {
	t.Parallel()
	a := newAlliance(t, "wait")
	ticket, unit := a.plo.ticketLine(), a.plo.nearest(hasbaiya)
	move := fmt.Sprintf("move %s toward 0719\n", unit.Name)
	a.plo.insist(ticket + move + "done")
	a.plo.insist(ticket + "phase combat\ndone")
	a.syria.reply("phase movement")
	if outcome := a.plo.post(ticket+move+"phase mobile", false); outcome == pbem.Accepted || !a.plo.told(0, "the game has moved on") {
		t.Errorf("a letter that crossed the ally's was %s:\n%s", outcome, a.plo.latest())
	}
	if now := a.plo.nearest(hasbaiya); now.Hex != unit.Hex {
		t.Errorf("%s has moved to %s, by a letter that was replaced", unit.Name, now.Hex)
	}
}

func TestOnlyTheAllyWhoIsLateIsRemindedAndCharged(t *testing.T) {
	for _, policy := range []string{"wait", "defaults", "bot", "forfeit"} {
		t.Run(policy, func(t *testing.T) {
			t.Parallel()
			a := newAlliance(t, policy)
			unit := a.plo.nearest(hasbaiya).Name
			a.plo.reply(fmt.Sprintf("move %s toward 0719\ndone", unit))
			written := len(a.plo.reports)
			if a.runFor(40 * time.Minute); len(a.plo.reports) != written || !a.syria.told(0, "If I have no answer") || a.plo.told(0, "If I have no answer") {
				t.Fatalf("Syria alone should be reminded:\n%s\n%s", a.plo.latest(), a.syria.latest())
			}
			a.runFor(30 * time.Minute)
			if !a.israel.told(0, "The deadline of syria") || a.israel.told(0, "The deadline of plo") {
				t.Fatalf("Syria alone has missed a deadline:\n%s", a.israel.latest())
			}
			if moved := a.israel.told(0, unit+" moves"); moved != (policy != "wait") {
				t.Errorf("the PLO's letter has run: %v\n%s", moved, a.israel.latest())
			}
		})
	}
}

func TestTwoAlliesWhoAreLateEachMissTheDeadline(t *testing.T) {
	for policy, outcome := range map[string]string{"defaults": "Turn 1: PLO and Syria", "bot": "Turn 1: PLO and Syria", "forfeit": "Syria resigns"} {
		t.Run(policy, func(t *testing.T) {
			t.Parallel()
			a := newAlliance(t, policy)
			a.runFor(time.Hour)
			for _, phrase := range []string{"The deadline of plo", "The deadline of syria", outcome} {
				if !a.israel.told(0, phrase) {
					t.Errorf("Israel has not read %q:\n%s", phrase, a.israel.latest())
				}
			}
		})
	}
}

// Syria wants to see the PLO's moves first, and both write when most of the hour has gone.
func TestAnAllyWhoIsAskedAgainHasAFullTermWhicheverWroteFirst(t *testing.T) {
	for _, first := range []engine.Seat{"plo", "syria"} {
		t.Run(string(first), func(t *testing.T) {
			t.Parallel()
			a := newAlliance(t, "defaults")
			a.runFor(30 * time.Minute)
			letters := []func(){func() { a.plo.reply("phase combat\ndone") }, func() { a.syria.reply("phase movement") }}
			if first == "syria" {
				slices.Reverse(letters)
			}
			letters[0]()
			letters[1]()
			if a.runFor(50 * time.Minute); a.israel.told(0, "The deadline of") {
				t.Fatalf("a deadline has passed too soon:\n%s", a.israel.latest())
			}
			if a.runFor(20 * time.Minute); !a.israel.told(0, "The deadline of syria") || a.israel.told(0, "The deadline of plo") {
				t.Errorf("Syria alone has missed a deadline:\n%s", a.israel.latest())
			}
		})
	}
}

// The bot writes as soon as it is asked, so its letter always comes first.
func TestASharedTurnGoesOnWhenAnAllyLeavesItToTheBot(t *testing.T) {
	for _, leaving := range []string{"resign friday", "handover friday to bot"} {
		for _, written := range []bool{false, true} {
			t.Run(fmt.Sprint(leaving, written), func(t *testing.T) {
				t.Parallel()
				a := newAlliance(t, "wait")
				ticket := a.syria.ticketLine()
				if written {
					a.plo.reply("phase combat")
				}
				a.plo.reply(leaving)
				a.syria.insist(ticket + "done")
				a.israel.reply("done")
				a.syria.reply("phase movement")
				a.syria.reply("done")
				if v := a.israel.view(); !slices.Equal(v.Awaited(), []engine.Seat{"israel"}) || !strings.HasPrefix(v.Sheet().Clock, "turn 3") {
					t.Errorf("in %s the game waits for %v", v.Sheet().Clock, v.Awaited())
				}
			})
		}
	}
}
