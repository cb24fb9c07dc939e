package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/pgp"
)

func (s *station) omits(text string, phrases ...string) {
	s.Helper()
	for _, phrase := range phrases {
		if strings.Contains(strings.ToLower(text), strings.ToLower(phrase)) {
			s.Errorf("%q shows in:\n%s", phrase, text)
		}
	}
}

// codes returns every ticket and code that has been mailed.
func (s *station) codes() (codes []string) {
	for _, m := range s.all {
		for _, found := range regexp.MustCompile(`(?:ticket|confirm) (\w{4}-\w{4})`).FindAllStringSubmatch(m.words, -1) {
			codes = append(codes, found[1])
		}
	}
	return codes
}

func (s *station) register(name string) {
	key, err := pgp.Generate(name, name+"@example.org", time.Now().Add(-time.Hour))
	must(s.T, err)
	s.reply(name, stationMail{}, "key\n"+key.Public().Armoured())
	s.keys[name] = key
	s.reply(name, stationMail{}, regexp.MustCompile(`confirm \w{4}-\w{4}`).FindString(s.expect(name, "confirm ").words))
	s.expect(name, "Key on file")
}

// wantHostEntries audits the finished game "mill", and holds its ledger to the host's acts.
func (s *station) wantHostEntries(want ...string) {
	s.Helper()
	s.says("record mill --out "+s.path("record.json"), "umpire verify")
	s.says("verify " + s.path("record.json"))
	var acts []string
	for _, e := range decode[pbem.Record](s.T, s.says("record mill")).Ledger {
		if s.omits(e.Text, "@example.org"); e.Kind == engine.EntryHost && engine.Term(e, "act") != "" {
			acts = append(acts, engine.Term(e, "act"))
		}
	}
	if diff := cmp.Diff(want, acts); diff != "" {
		s.Error(diff)
	}
}

func TestHostRunsAGameFromStartToRecord(t *testing.T) {
	bothWays(t, func(s *station) {
		s.says("games", "No game is in progress")
		annas, bens := s.duel("--deadline 3d --grace 12h --missed defaults")
		s.reply("ben", bens, "standing retreat toward 0504\npress red \"a word in private\"")
		s.expect("ben", "toward 0504")
		s.reply("anna", annas, "move R1 0302\ndraw mill\nextend 1 day")
		s.expect("ben", "draw")
		s.says("games", "mill drill/duel playing turn 1 of 2 red (anna@example.org) 20")
		public := s.says("show mill --map", "red anna@example.org awaited, deadline 20", "3 days", "draw: agreed by red, and waits for blue", "extend by 1 day: agreed by red",
			"Score", "0302", "== Map")
		s.omits(public, append(s.codes(), "toward", "in private")...)

		deadline := func() time.Time { return decode[[]pbem.GameSummary](s.T, s.says("games --json"))[0].Seats[0].Deadline }
		before := deadline()
		s.changes("extend mill 2 days --seat red --reason flu", "put back by 2 days")
		if got := deadline().Sub(before); got < 48*time.Hour || got > 49*time.Hour {
			s.Errorf("the deadline moved by %v", got)
		}
		s.expect("ben", "extended the deadline of red by 2 days", `The host's reason: "flu"`)
		s.changes("pause mill", "paused")
		s.says("games", "mill drill/duel paused")
		s.changes("resume mill", "playing")
		s.expect("anna", "ended the pause")

		secrets := s.says("show mill --secrets --reason dispute", "As blue (ben@example.org) sees it", "standing retreat toward 0504",
			map[bool]string{true: "has been mailed to the players", false: "waits in the outbox"}[s.running])
		s.omits(secrets, append(s.codes(), "in private")...)
		s.expect("anna", "looked at the secrets", "dispute")
		s.expect("ben", "looked at the secrets")

		s.register("ben")
		s.changes("reset-key ben@example.org", "in the ledger of mill")
		s.expect("anna", "reset the OpenPGP key of blue")
		s.changes("replace mill blue cleo@example.org", "blue cleo@example.org")
		s.refuses("record mill", exitFailure, "is not over")
		s.reply("cleo", s.expect("cleo", "ticket"), "resign mill")
		s.expect("anna", "THE GAME IS OVER")

		s.says("games", "No game is in progress")
		s.says("games --all", "mill drill/duel over")
		s.says("show mill --secrets", "Won by red")
		s.refuses("pause mill", exitFailure, "is over")
		s.wantHostEntries("extend", "pause", "resume", "secrets", "reset-key")
		s.refuses("record mill --out "+s.path("record.json"), exitFailure, "name a new file")
	})
}

func TestHostsMistakesNameTheChoices(t *testing.T) {
	bothWays(t, func(s *station) {
		s.duel("--deadline 3d")
		for _, command := range []string{"show mil", "show mil --secrets", "extend mil 1d", "pause mil", "resume mil", "cancel mil", "replace mil red bot", "retry mil", "retry mil --drop", "record mil"} {
			s.refuses(command, exitFailure, "perhaps you meant mill")
		}
		s.refuses("replace mill green bot", exitFailure, "red or blue")
		s.refuses("replace mill red anna", exitFailure, "address")
		s.refuses("extend mill 1d --seat green", exitFailure, "red or blue")
		s.refuses("extend mill 3", exitUsage, "3 days")
		s.refuses("resume mill", exitFailure, "not paused")
		s.refuses("retry mill", exitFailure, "not frozen")
		s.refuses("cancel mill", exitFailure, "has begun")
		s.refuses("pause mill --reason "+strings.Repeat("x", 501), exitFailure, "shorten it")
		s.refuses("show mill --reason curious", exitUsage, "goes with --secrets")
		s.refuses("outbox --drop ben@example.org", exitUsage, "not the number of a mail")
		s.refuses("outbox --drop 999", exitFailure, "no mail in the outbox has the number 999")
		s.refuses("new mill drill/duel --seat red=bot --seat bleu=ben@example.org", exitFailure, `no seat "bleu"`, "red and blue")
		s.refuses("new mill drill/duel --seat red=bot --seat blue=ben@example.org", exitFailure, "mill already")
		s.refuses("new pond drill/duel --deadline 90m", exitUsage, "whole number of hours")
		s.refuses("new pond", exitUsage, "umpire scenarios")
		s.refuses("games --data x", exitUsage, "together")
		s.says("games", "mill drill/duel playing")
	})
}

func TestNewTakesALetterAndFlagsTogether(t *testing.T) {
	t.Parallel()
	s := newStation(t, false)
	const head = "new mill drill/duel\nseat red anna@example.org\n"
	wantIn(t, s.pipe(head+"seat pink bot\n", exitFailure, "new", "--check"), "line 3: seat pink bot")
	wantIn(t, s.pipe(head+"END\r\nRegards, Anna\n", 0, "new", "--check", "--seat", "blue=bot"), "No line is wrong")
	s.says("games --all --json", "[]")
}

func TestALotIsASecret(t *testing.T) {
	bothWays(t, func(s *station) {
		const lines = "new mill drill/duel\nlot anna@example.org bot\n"
		wantIn(s.T, s.pipe(lines, 0, "new", "--check"), "No line is wrong")
		s.says("games --all --json", "[]")
		wantIn(s.T, s.pipe(lines, 0, "new", "--allowance", "0", "--deadline", "1w"), "by lot")
		for _, command := range []string{"games", "games --json", "show mill --map", "show mill --json", "outbox", "outbox --json", "pause mill"} {
			if out := s.says(command); regexp.MustCompile(`\b(red|blue)\b`).MatchString(out) {
				s.Errorf("`%s` names a seat:\n%s", command, out)
			}
		}
		// Whether these work would tell which seat is the bot's.
		s.refuses("replace mill red bot", exitFailure, "lot")
		s.refuses("extend mill 1d --seat blue", exitFailure, "lot")
		s.says("show mill --secrets", "As red (", "As blue (")
		s.expect("anna", "looked at the secrets")
		s.changes("cancel mill --reason mistyped", "called off")
		s.expect("anna", "called the game off", "mistyped")
		s.refuses("record mill", exitFailure, "has no record")
	})
}

// moodyDrill has a bot that panics until it is mended.
type moodyDrill struct {
	engine.Ruleset
	mended *atomic.Bool
}

func (m moodyDrill) Open(files component.Set, id string, options []string) (engine.Rules, error) {
	rules, err := m.Ruleset.Open(files, id, options)
	return moodyRules{rules, m.mended}, err
}

type moodyRules struct {
	engine.Rules
	mended *atomic.Bool
}

func (m moodyRules) Bot(v engine.View) string {
	if !m.mended.Load() {
		panic("B2 is a dummy")
	}
	return m.Rules.Bot(v)
}

func TestFrozenGameIsFreedWithOrWithoutItsLetter(t *testing.T) {
	bothWays(t, func(s *station) {
		mended := new(atomic.Bool)
		s.halt()
		s.catalog = engine.Catalog{moodyDrill{drill.Ruleset(), mended}}
		s.changes("new mill drill/duel --seat red=anna@example.org,blue=bot")
		s.reply("anna", s.expect("anna", "Invitation"), "join")
		s.reply("anna", s.expect("anna", "YOUR MOVE"), "move R2 0104\ndone")
		s.expect("host", "mill is frozen", "umpire retry mill")
		s.says("games", "mill drill/duel frozen")
		s.omits(s.says("show mill", "umpire retry mill"), "dummy")
		s.says("show mill --secrets", "B2 is a dummy")
		s.refuses("pause mill", exitFailure, "umpire retry mill")
		s.refuses("retry mill", exitFailure, "failed again", "--drop")

		s.changes("retry mill --drop", "playing")
		s.reply("anna", s.expect("anna", "dropped the letter", "YOUR MOVE"), "move R1 0302\ndone")
		s.expect("anna", "Game frozen")
		if !s.running {
			s.halt() // or its start would be the retry
		}
		mended.Store(true)
		s.changes("retry mill --reason patched", "The held letter was accepted")
		s.reply("anna", s.expect("anna", "tried again", "patched", "move R1 0302", "turn 2"), "resign mill")
		s.expect("anna", "THE GAME IS OVER")
		s.wantHostEntries("secrets", "drop-letter", "retry")
		s.omits(s.log.String(), "dummy")
	})
}

func TestOutboxShowsFailuresAndDropsMail(t *testing.T) {
	bothWays(t, func(s *station) {
		s.says("outbox", "The outbox is empty")
		s.changes("new mill drill/duel --seat red=anna@example.org --seat blue=nobody@example.org")
		s.expect("anna", "Invitation")
		s.expect("host", "nobody@example.org fails")
		failed := func(command string) pbem.Backlog {
			for _, b := range decode[[]pbem.Backlog](s.T, s.says(command)) {
				if b.To == "nobody@example.org" {
					return b
				}
			}
			return pbem.Backlog{}
		}
		before := failed("outbox --json --retry")
		s.omits(s.says("outbox", "nobody@example.org: 1 mail waiting", "of the game mill", "last failure", "550", "next try"), "Invitation", "ticket")
		if after := failed("outbox --json --retry"); after.Failure.At.After(before.Failure.At) != s.running {
			s.Errorf("tried at %v, and after --retry at %v", before.Failure.At, after.Failure.At)
		}

		s.says("show mill --secrets", map[bool]string{true: "Not every player's mail", false: "waits in the outbox"}[s.running])
		mails := failed("outbox --json").Mails
		number := func(i int) string { return strconv.FormatUint(mails[i].Number, 10) }
		s.refuses("outbox --drop "+number(0)+","+number(1), exitFailure, "cannot be dropped")
		s.changes("outbox --drop "+number(0), "Dropped 1 mail", "in the ledger of mill")
		s.expect("anna", "dropped mail of this game")
		if left := failed("outbox --json").Mails; len(left) != 2 || left[0].Number != mails[1].Number {
			s.Errorf("of %v there is left %v", mails, left)
		}
	})
}

func TestCommandsThatReadLeaveTheStoreAsItIs(t *testing.T) {
	t.Parallel()
	s := newStation(t, false)
	s.duel("")
	s.halt()
	database := s.path("data/umpire.db")
	unchanged := func(use func(command string)) {
		before, err := os.ReadFile(database)
		must(t, err)
		for _, command := range []string{"games", "show mill --map", "outbox", "outbox --retry"} {
			use(command)
		}
		if after, _ := os.ReadFile(database); !bytes.Equal(before, after) {
			t.Error("the database changed")
		}
	}
	unchanged(func(command string) { s.says(command) })
	must(t, os.WriteFile(database, olderStore(t), 0o600))
	unchanged(func(command string) { s.refuses(command, exitFailure, "older format") })
}

func olderStore(t *testing.T) []byte {
	file, err := os.Open("../../store/testdata/v2.db.gz")
	must(t, err)
	defer file.Close()
	unpacking, err := gzip.NewReader(file)
	must(t, err)
	data, err := io.ReadAll(unpacking)
	must(t, err)
	return data
}

func TestCommandsFindTheirData(t *testing.T) {
	s := newStation(t, true)
	s.changes("new mill drill/duel --seat red=anna@example.org --seat blue=bot")
	was := systemConfig
	t.Cleanup(func() { systemConfig = was })
	systemConfig = filepath.Join(t.TempDir(), "config.toml")
	t.Setenv(configVariable, "")
	t.Chdir(t.TempDir())
	games := func(code int, want string, flags ...string) {
		t.Helper()
		out, errs := umpire(t, "", code, append([]string{"games"}, flags...)...)
		wantIn(t, out+errs, want)
	}
	games(exitFailure, "--config FILE or UMPIRE_CONFIG")
	games(0, "mill", "--data", s.path("data"))
	games(exitFailure, "database", "--data", ".")

	ctx, stop := context.WithCancel(t.Context())
	run(&world{ctx: ctx, catalog: catalog(), out: &stopper{stop: stop}, err: io.Discard}, []string{"serve", "--imap", "127.0.0.1:0", "--smtp", "127.0.0.1:0"})
	umpire(t, "", 0, "new", "trial1", historical, "--seat", "israel=anna@example.org,jordan=bot")
	games(0, "trial1")
	systemConfig = s.path("config.toml")
	games(0, "mill")
	must(t, os.WriteFile(localConfig, []byte("addresz = 'x'"), 0o600))
	games(exitFailure, "line 1: there is no setting addresz; perhaps you meant address")
	t.Setenv(configVariable, s.path("config.toml"))
	games(0, "mill")
	games(0, "trial1", "--data", trialData)

	s.halt()
	_, errs := umpire(t, "", exitFailure, "pause", "mill", "--data", s.path("data"))
	wantIn(t, errs, "not a trial's folder")
}
