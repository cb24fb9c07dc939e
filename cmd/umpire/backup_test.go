package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/backup"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/store"
)

// keptSite is a configuration and its data folder, which has a key and no more.
type keptSite struct {
	*testing.T
	config, data, database string
	key                    *pgp.PrivateKey
}

func newKeptSite(t *testing.T) keptSite {
	folder := t.TempDir()
	s := keptSite{T: t, config: filepath.Join(folder, "config.toml"), data: filepath.Join(folder, "umpire-data")}
	s.database = filepath.Join(s.data, backup.DatabaseFile)
	example, err := os.ReadFile("../../config.example.toml")
	must(t, err)
	must(t, os.WriteFile(s.config, example, 0o600))
	s.key, err = pgp.Generate("Umpire", "umpire@example.org", time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC))
	must(t, err)
	must(t, s.key.Save(filepath.Join(s.data, backup.KeyFile)))
	return s
}

func (s keptSite) run(code int, args ...string) string {
	s.Helper()
	out, errs := umpire(s.T, "", code, append(args, "--config", s.config)...)
	return out + errs
}

// serve gives a club a service on the site's store, until stop is called.
func (s keptSite) serve(c *club) (db *store.Store, stop func()) {
	db, err := store.Open(s.database)
	must(s.T, err)
	renderer, err := mailtemplates.New(nil)
	must(s.T, err)
	c.service = pbem.New(pbem.Options{
		Store: db, Catalog: catalog(), Renderer: renderer, Format: mailtemplates.TextOnly, Key: s.key, Address: "umpire@example.org", Organisers: []string{"anna@example.org"},
		Now: func() time.Time { return c.now }, NewSecret: func() dice.Secret { return dice.SecretFromSeed(1) },
	})
	return db, func() { must(s.T, db.Close()) }
}

func (s keptSite) size(path string) int64 {
	info, err := os.Stat(path)
	must(s.T, err)
	return info.Size()
}

func TestFinishedGameIsCompactedAndStillAnswers(t *testing.T) {
	t.Parallel()
	s, c := newKeptSite(t), &club{T: t, now: time.Date(2026, time.June, 5, 9, 0, 0, 0, time.UTC)}
	db, stop := s.serve(c)
	anna, ben := &person{club: c, address: "anna@example.org", seat: "israel"}, &person{club: c, address: "ben@example.org", seat: "jordan"}
	c.people = []*person{anna, ben}
	anna.insist("new friday " + historical + "\nseat israel anna@example.org\nseat jordan ben@example.org")
	anna.reply("join")
	ben.reply("join")
	for turn := 0; c.record == nil; turn++ {
		if p := c.people[turn%2]; slices.Contains(p.view().Awaited(), p.seat) {
			p.reply(p.view().BotLetter())
		}
	}
	record := c.record
	queries := func() (answers []string) {
		varying := regexp.MustCompile(`\w{4}-\w{4}-\w{4}`)
		for _, query := range []string{"history", "resend", "status"} {
			anna.reply(query)
			answers = append(answers, varying.ReplaceAllString(anna.latest(), ""))
		}
		return answers
	}
	before := queries()
	loose := filepath.Join(t.TempDir(), "loose.db")
	must(t, db.CopyTight(loose))
	stop()

	wantIn(t, s.run(0, "compact"), "Packed 1 finished game.", "and now takes")
	t.Logf("the store takes %d bytes unpacked, and %d packed", s.size(loose), s.size(s.database))
	if size := s.size(s.database); size > 200_000 {
		t.Errorf("the store takes %d bytes", size)
	}
	wantIn(t, s.run(0, "compact"), "No finished game")
	if s.run(0, "record", "friday") != string(record) {
		t.Error("`umpire record` does not give the record that was mailed")
	}
	wantIn(t, s.run(0, "check"), "is sound: 0 games in progress and 1 finished")

	_, stop = s.serve(c)
	defer stop()
	c.record = nil
	for i, answer := range queries() {
		if answer != before[i] {
			t.Errorf("an answer was\n%s\nand is now\n%s", before[i], answer)
		}
	}
	if !bytes.Equal(record, c.record) {
		t.Error("the record has changed")
	}
	anna.reply(`press jordan "Good game."`)
	wantIn(t, ben.latest(), "Good game.")
}

// readyWriter says when a daemon has printed that it is ready.
type readyWriter chan struct{}

func (r readyWriter) Write(text []byte) (int, error) {
	close(r)
	return len(text), nil
}

func TestUpkeepUnderARunningDaemon(t *testing.T) {
	t.Parallel()
	data, file := t.TempDir(), filepath.Join(t.TempDir(), "mine.tar.gz")
	ctx, stop := context.WithCancel(t.Context())
	ready, stopped := make(readyWriter), make(chan int, 1)
	go func() {
		stopped <- run(&world{ctx: ctx, catalog: catalog(), out: ready, err: io.Discard}, []string{"serve", "--data", data, "--imap", "127.0.0.1:0", "--smtp", "127.0.0.1:0"})
	}()
	select {
	case <-ready:
	case code := <-stopped:
		t.Fatal("the daemon exits with ", code)
	}
	say := func(code int, args ...string) string {
		out, errs := umpire(t, "", code, append(args, "--data", data)...)
		return out + errs
	}
	wantIn(t, say(0, "backup", file), "Wrote "+file)
	wantIn(t, say(0, "backup"), "Wrote "+filepath.Join(data, "backups", "umpire-"))
	wantIn(t, say(0, "check"), "umpire.db is sound")
	wantIn(t, say(0, "check", file), "The backup is of umpire@example.org", "is sound")
	wantIn(t, say(0, "compact"), "stop the daemon first")
	wantIn(t, say(1, "restore", file), "stop it, and restore again")
	stop()
	<-stopped
	wantIn(t, say(0, "restore", file, "--new-dice"), "before-restore-", "Every game in progress")
	wantIn(t, say(1, "backup"), "let the daemon do that")
}

func TestHostUpgradesBacksUpAndMendsAStore(t *testing.T) {
	t.Parallel()
	s := newKeptSite(t)
	wantIn(t, s.run(1, "backup"), "has no database")
	packed, err := os.ReadFile("../../store/testdata/v2.db.gz")
	must(t, err)
	unpacking, err := gzip.NewReader(bytes.NewReader(packed))
	must(t, err)
	older, err := io.ReadAll(unpacking)
	must(t, err)
	must(t, os.WriteFile(s.database, older, 0o600))
	// The sample's games are of a ruleset that only tests have.
	wantIn(t, s.run(1, "check"), "Game mill: it does not load", "Run the release that")

	_, errs := umpire(t, "", 1, "backup", "--data", s.data)
	wantIn(t, errs, "name the configuration with --config")
	file := filepath.Join(t.TempDir(), "mine.tar.gz")
	wantIn(t, s.run(0, "backup", file), "the database was converted", s.database+".format-2", "Wrote")
	if kept, _ := os.ReadFile(s.database + ".format-2"); !bytes.Equal(kept, older) {
		t.Error("the copy is not the older file")
	}
	must(t, os.Truncate(s.database, 10_000))
	must(t, os.Remove(filepath.Join(s.data, backup.KeyFile)))
	wantIn(t, s.run(1, "check"), "the file is cut short", "`umpire restore`", "key cannot be used", "has 2 faults")
	wantIn(t, s.run(1, "check", s.database), "the file is cut short")
	wantIn(t, s.run(1, "check", s.config), "not a backup")
	wantIn(t, s.run(1, "restore", file), "--despite-faults")
	wantIn(t, s.run(0, "restore", file, "--despite-faults"), "It mails no old turn", "cannot be reproduced")
	must(t, os.WriteFile(filepath.Join(s.data, "restore-unfinished"), nil, 0o600))
	_, errs = umpire(t, "", 1, "serve", "--data", s.data)
	wantIn(t, errs, "run `umpire restore` again")
}
