package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/backup"
	"github.com/umpire/umpire/pbem/integrity"
	"github.com/umpire/umpire/rulesets/modernbattles/yugoslavia"
)

// The game is Zagreb, with 48 player-turns. A deadline is 10 days.
const yearTerms = `new zagreb yugoslavia/zagreb
seat soviet anna@example.org
seat nato ben@example.org
seat yugoslav cleo@example.org
deadline 10 days
grace 2 days
missed defaults
allowance 30 days`

const missedDeadline = "The deadline of yugoslav has passed"

// longGame is the story that is played out on a year.
type longGame struct {
	*year
	anna, ben, cleo, dana *correspondent
	// asked is when each player found that orders were wanted.
	asked  map[*correspondent]time.Time
	turns  int
	backup string
}

func newLongGame(t *testing.T) *longGame {
	t.Parallel()
	y := newYear(t)
	g := &longGame{
		year: y, asked: map[*correspondent]time.Time{}, backup: filepath.Join(t.TempDir(), "old.backup"),
		anna: y.person("anna@example.org"), ben: y.person("ben@example.org"), cleo: y.person("cleo@example.org"), dana: y.person("dana@example.org"),
	}
	g.anna.register()
	g.anna.write(yearTerms)
	g.anna.write(`join "snow"`)
	g.ben.write("join \"sleet\"\ntimezone Pacific/Auckland")
	g.cleo.write(`join "rain"`)
	return g
}

// step moves the clock on. Whoever has been asked for six days or more answers, but
// for those who are silent. Every third answer is late enough for a reminder.
func (g *longGame) step(silent ...*correspondent) {
	g.now = g.now.Truncate(yearStep).Add(yearStep)
	g.attend()
	for _, p := range []*correspondent{g.anna, g.ben, g.cleo, g.dana} {
		switch wait := []time.Duration{144, 156, 222}[g.turns%3] * time.Hour; {
		case !p.isAsked():
			delete(g.asked, p)
		case g.asked[p].IsZero():
			g.asked[p] = g.now
		case g.now.Sub(g.asked[p]) >= wait && (silent == nil || silent[0] != p):
			p.write(p.turn())
			delete(g.asked, p)
			g.turns++
		}
	}
}

func (g *longGame) over() bool { return g.anna.last().record != nil }

func (g *longGame) until(what string, reached func() bool, silent ...*correspondent) {
	g.Helper()
	for !reached() {
		if g.over() || g.day() > 500 {
			g.Fatalf("on day %d, with the game over: %t, there is still no %s", g.day(), g.over(), what)
		}
		g.step(silent...)
	}
}

// untilTurnOf runs to the first time, from a day on, that a player has just been asked.
func (g *longGame) untilTurnOf(p *correspondent, day int) {
	g.Helper()
	g.until("turn of "+p.address, func() bool { return g.day() >= day && g.asked[p].Equal(g.now) })
}

func (g *longGame) wantHeard(p *correspondent, times int, phrases ...string) {
	g.Helper()
	if got := len(p.heard(phrases...)); got != times {
		g.Errorf("by day %d %s has heard %q %d times, want %d. The last mail is:\n%s", g.day(), p.address, phrases, got, times, p.last().text)
	}
}

var replyBy = regexp.MustCompile(`Reply by \w+ (.+)\.\n`)

// deadline returns the one in a player's last report.
func (p *correspondent) deadline(zone string) time.Time {
	p.Helper()
	place, err := time.LoadLocation(zone)
	must(p.T, err)
	due, err := time.ParseInLocation("2 January 2006, 15:04 MST", replyBy.FindStringSubmatch(p.current().text)[1], place)
	must(p.T, err)
	return due
}

// absence has ben away for two weeks of his own turn, which then takes 21 days.
func (g *longGame) absence() {
	g.untilTurnOf(g.ben, 50)
	due, reminders := g.ben.deadline("Pacific/Auckland"), len(g.ben.heard("Reminder"))
	g.ben.write("away for 14 days")
	if gained := g.ben.deadline("Pacific/Auckland").Sub(due); gained < 13*oneDay || gained > 15*oneDay {
		g.Errorf("two weeks away gained %v", gained)
	}
	g.wantHeard(g.anna, 1, "Absence: nato is away")
	back := g.day() + 21
	g.until("return", func() bool { return g.day() == back }, g.ben)
	g.wantHeard(g.ben, reminders, "Reminder")
	g.wantHeard(g.anna, 0, "The deadline of nato has passed")
}

// lapse has cleo say nothing for a whole turn.
func (g *longGame) lapse() {
	g.untilTurnOf(g.cleo, 100)
	due, reminders := g.cleo.deadline("UTC"), len(g.cleo.heard("Reminder"))
	g.until("missed deadline", func() bool { return len(g.anna.heard(missedDeadline)) > 0 }, g.cleo)
	if late := g.now.Sub(due); late < 2*oneDay || late > 2*oneDay+yearStep {
		g.Errorf("the defaults were played %v after the deadline, with 2 days of grace", late)
	}
	g.wantHeard(g.cleo, reminders+1, "Reminder")
	g.wantHeard(g.cleo, 1, "Overdue")
	if g.cleo.isAsked() {
		g.Errorf("cleo's turn was not played:\n%s", g.cleo.last().text)
	}
}

// replacement has cleo hand her seat, with a secret standing order, to dana.
func (g *longGame) replacement() {
	g.untilTurnOf(g.cleo, 140)
	old := g.cleo.write("standing retreat toward 2020")
	orders := g.cleo.turn()
	g.cleo.write("handover zagreb to dana@example.org")
	g.dana.write("join")
	g.wantHeard(g.dana, 1, "YOUR MOVE", "standing retreat toward 2020", "Turn 1")
	g.cleo.post(old, orders)
	if g.attend(); !strings.Contains(g.cleo.last().text, "REFUSED") || !g.dana.isAsked() {
		g.Errorf("cleo's old ticket got:\n%s", g.cleo.last().text)
	}
}

// downtime stops the daemon for a week, in which anna's deadline and grace would have run out.
func (g *longGame) downtime() {
	g.untilTurnOf(g.anna, 180)
	due, stop := g.anna.deadline("UTC"), g.day()+6
	g.until("stop", func() bool { return g.day() == stop }, g.anna)
	g.stop()
	g.now = g.now.Add(3 * oneDay)
	g.ben.post(g.ben.current(), `press soviet "Is the umpire down?"`)
	g.now = g.now.Add(4 * oneDay)
	g.start()
	g.attend()
	g.wantHeard(g.anna, 1, "Is the umpire down?")
	g.wantHeard(g.anna, 0, "Overdue")
	if gained := g.anna.deadline("UTC").Sub(due); gained < 7*oneDay || gained > 7*oneDay+yearStep {
		g.Errorf("a week of downtime gave back %v", gained)
	}
}

func revisedCatalog() engine.Catalog {
	folio := *yugoslavia.Ruleset()
	folio.Changes++
	return engine.Catalog{&folio}
}

func (g *longGame) upgrade() {
	g.untilTurnOf(g.ben, 220)
	g.stop()
	g.catalog, g.release = revisedCatalog(), "v1.1.0"
	g.start()
	g.until("word of the revision", func() bool { return len(g.dana.heard("go from revision")) > 0 })
}

func (g *longGame) backUp() {
	g.until("backup", func() bool { return g.day() >= 20 })
	_, err := backup.Make(g.Context(), g.backup, backup.Source{Data: g.data, Address: yearUmpire, Release: g.release, Snapshot: g.db.Snapshot}, g.now)
	must(g.T, err)
}

// restore loses the machine in the middle of a turn, and starts another a day later
// from the backup of day 20.
func (g *longGame) restore(newDice bool) {
	g.untilTurnOf(g.dana, 300)
	g.dana.write("standing advance none")
	had, before := map[*correspondent]int{}, g.dana.turn()
	for _, p := range g.people {
		had[p] = len(p.mail)
	}
	g.stop()
	g.data, g.now = g.TempDir(), g.now.Add(oneDay)
	_, err := backup.Restore(g.Context(), g.backup, backup.Target{Data: g.data, Address: yearUmpire, Catalog: g.catalog, NewDice: newDice}, g.now)
	must(g.T, err)
	g.start()
	g.attend()
	for p, n := range had {
		want := 1
		if p == g.cleo {
			want = 0
		}
		if len(p.mail)-n != want || want == 1 && !strings.Contains(p.last().words(), "restore") {
			g.Errorf("the restore sent %s %d mails, want %d. The last is:\n%s", p.address, len(p.mail)-n, want, p.last().text)
		}
		if !newDice && want == 1 && regexp.MustCompile(`(?m)^-- Turn|Dice key`).MatchString(p.last().text) {
			g.Errorf("the restore told %s of old turns:\n%s", p.address, p.last().text)
		}
	}
	if after := g.dana.turn(); after != before {
		g.Errorf("dana would have ordered\n%s\nand after the restore orders\n%s", before, after)
	}
	g.wantHeard(g.person(yearHost), 1, "The restore is complete")
}

// finish plays to the end, and returns the arguments that verify the record against
// every report that anyone saved.
func (g *longGame) finish() []string {
	for !g.over() && g.day() < 500 {
		g.step()
	}
	if !g.over() || g.day() < 365 {
		g.Fatalf("on day %d the game is over: %t", g.day(), g.over())
	}
	g.wantHeard(g.ben, 1, missedDeadline)
	g.stop()
	checked, err := integrity.Check(filepath.Join(g.data, backup.DatabaseFile), g.catalog)
	if err != nil || len(checked.Faults) > 0 {
		g.Errorf("the store has faults: %v, %v", checked, err)
	}
	record := filepath.Join(g.TempDir(), pbem.RecordFile)
	must(g.T, os.WriteFile(record, g.anna.last().record, 0o600))
	reports, err := filepath.Glob(filepath.Join(g.saved, "*.eml"))
	must(g.T, err)
	g.Logf("%d days, %d letters, %d reports, %d notes in the journal", g.day(), len(g.letters), len(reports), len(g.notes))
	return append([]string{"verify", record}, reports...)
}

func (g *longGame) verify(with engine.Catalog, args []string, code int, phrases ...string) {
	g.Helper()
	var out strings.Builder
	if got := run(&world{ctx: g.Context(), catalog: with, out: &out, err: &out}, args); got != code {
		g.Errorf("verify exits %d, want %d", got, code)
	}
	wantIn(g.T, strings.Join(strings.Fields(out.String()), " "), phrases...)
}

func TestAGameThatLastsAYear(t *testing.T) {
	g := newLongGame(t)
	g.backUp()
	g.absence()
	g.lapse()
	g.replacement()
	g.downtime()
	g.upgrade()
	g.restore(false)
	args := g.finish()
	g.wantHeard(g.anna, 0, "new dice")
	// Each release replays its own turns, and names the other.
	g.verify(revisedCatalog(), args, exitIncomplete, "INCOMPLETE", "Player-turns 1 to", "release v1.0.0", "restored the umpire")
	g.verify(catalog(), args, exitIncomplete, "INCOMPLETE", "release v1.1.0")
	g.verify(revisedCatalog(), []string{"replay", args[1]}, 0, "INCOMPLETE: Player-turns 1 to", "release v1.0.0", "only as text", "Wrote ")
}

func TestAYearUnderOneRevisionVerifiesWithNewDice(t *testing.T) {
	g := newLongGame(t)
	g.backUp()
	g.lapse()
	g.replacement()
	g.restore(true)
	g.verify(catalog(), g.finish(), 0, "VERIFIED", "given new dice", "yugoslav missed 1 deadline")
}
