package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/pbem/postoffice"
	"github.com/umpire/umpire/pbem/transport"
)

const stationPassword = "quince-jelly"

// station is a post office and an umpire's folder, with or without a daemon on it.
// Its people are called by the part of their address before the @.
type station struct {
	*testing.T
	catalog engine.Catalog
	folder  string
	office  *postoffice.Office
	// running says whether commands meet a daemon. For mail, one is always started.
	running bool
	flags   []string
	stop    func()
	log     sharedText
	keys    map[string]*pgp.PrivateKey
	// unread is the mail that no expect has taken, and all is every mail to anyone.
	unread map[string][]stationMail
	all    []stationMail
	posts  int
}

type stationMail struct {
	*letter.Mail
	raw   []byte
	words string
}

type sharedText struct {
	sync.Mutex
	text strings.Builder
}

func (s *sharedText) Write(text []byte) (int, error) {
	s.Lock()
	defer s.Unlock()
	return s.text.Write(text)
}

func (s *sharedText) String() string {
	s.Lock()
	defer s.Unlock()
	return s.text.String()
}

func bothWays(t *testing.T, test func(*station)) {
	t.Parallel()
	for name, running := range map[string]bool{"daemon running": true, "daemon stopped": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(newStation(t, running))
		})
	}
}

func newStation(t *testing.T, running bool, flags ...string) *station {
	s := &station{
		T: t, catalog: engine.Catalog{drill.Ruleset()}, folder: t.TempDir(), running: running, flags: flags,
		unread: map[string][]stationMail{}, keys: map[string]*pgp.PrivateKey{},
	}
	var accounts []postoffice.Account
	for _, name := range []string{"umpire", "host", "anna", "ben", "cleo"} {
		accounts = append(accounts, postoffice.Account{Address: name + "@example.org", Password: stationPassword})
	}
	var err error
	s.office, err = postoffice.Start(postoffice.Options{Accounts: accounts})
	must(t, err)
	t.Cleanup(func() { s.halt(); s.office.Close() })
	const own = "umpire@example.org"
	for file, password := range map[string]string{"daemon.toml": "password_file = 'password'", "config.toml": "password_env = 'UMPIRE_TEST_UNSET'"} {
		server := "host = '127.0.0.1'\nsecurity = 'none'\nusername = '" + own + "'\n" + password
		must(t, os.WriteFile(s.path(file), fmt.Appendf(nil, "address = %q\nhost_address = 'host@example.org'\norganisers = []\ndata = 'data'\n"+
			"[imap]\n%s\nport = %d\n[smtp]\n%[2]s\nport = %[4]d\n", own, server, s.office.IMAP(own).Port, s.office.SMTP(own).Port), 0o600))
	}
	must(t, os.WriteFile(s.path("password"), []byte(stationPassword), 0o600))
	s.start()
	return s
}

func (s *station) path(name string) string { return filepath.Join(s.folder, name) }

func (s *station) start() {
	if s.stop != nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	ready, exit := make(chan struct{}), make(chan int, 1)
	w := &world{ctx: ctx, catalog: s.catalog, out: &stopper{stop: func() { close(ready) }}, err: &s.log}
	go func() { exit <- run(w, append([]string{"serve", "--config", s.path("daemon.toml")}, s.flags...)) }()
	select {
	case <-ready:
	case code := <-exit:
		s.Fatalf("the daemon ended with %d:\n%s", code, &s.log)
	}
	s.stop = func() {
		if cancel(); <-exit != 0 {
			s.Errorf("the daemon did not stop cleanly:\n%s", &s.log)
		}
	}
}

func (s *station) halt() {
	if s.stop != nil {
		s.stop()
		s.stop = nil
	}
}

// pipe runs a host's command, with a configuration whose password is not set, and
// returns all that it prints.
func (s *station) pipe(input string, code int, args ...string) string {
	s.Helper()
	if s.running {
		s.start()
	} else {
		s.halt()
	}
	var out strings.Builder
	w := &world{ctx: s.Context(), catalog: s.catalog, in: strings.NewReader(input), out: &out, err: &out}
	if args[0] != "verify" {
		args = append(args, "--config", s.path("config.toml"))
	}
	if got := run(w, args); got != code {
		s.Fatalf("umpire %v: exit %d, want %d\n%s", args, got, code, &out)
	}
	s.Logf("$ umpire %s\n%s", strings.Join(args[:len(args)-2], " "), &out)
	return out.String()
}

// says runs a command line that must work, and print some phrases.
func (s *station) says(line string, phrases ...string) string {
	s.Helper()
	out := s.pipe("", 0, strings.Fields(line)...)
	wantIn(s.T, strings.Join(strings.Fields(out), " "), phrases...)
	return out
}

// changes is says for a command that mails someone, and must say when.
func (s *station) changes(line string, phrases ...string) {
	s.Helper()
	s.says(line, append(phrases, map[bool]string{true: "daemon is sending", false: "waits in the outbox"}[s.running])...)
}

func (s *station) refuses(line string, code int, phrases ...string) {
	s.Helper()
	wantIn(s.T, s.pipe("", code, strings.Fields(line)...), phrases...)
}

func (s *station) send(from string, raw []byte) {
	s.start()
	sender := transport.NewSender(s.office.SMTP(from + "@example.org"))
	defer sender.Close()
	must(s.T, sender.Send(s.Context(), from+"@example.org", "umpire@example.org", raw))
}

// reply answers a report, or with a zero one, nothing.
func (s *station) reply(from string, to stationMail, text string) {
	s.posts++
	m := compose.Message{From: from + "@example.org", To: "umpire@example.org", MessageID: fmt.Sprint(s.posts, "@example.org"), Date: time.Now(), Text: text + "\n"}
	if to.Mail != nil {
		m.Subject, m.InReplyTo = "Re: "+to.Subject, to.MessageID
	}
	raw, err := compose.Build(m, s.keys[from], nil)
	must(s.T, err)
	s.send(from, raw)
}

// expect waits for a mail with some phrases, and passes over those before it.
func (s *station) expect(name string, phrases ...string) stationMail {
	s.Helper()
	s.start()
	mailbox := transport.NewMailbox(s.office.IMAP(name+"@example.org"), "")
	defer mailbox.Close()
	ctx, cancel := context.WithTimeout(s.Context(), 30*time.Second) // only a test that fails waits so long
	defer cancel()
	for {
		err := mailbox.Poll(ctx, func(in transport.Incoming) error {
			s.take(name, in.Raw)
			return nil
		})
		for i, m := range s.unread[name] {
			if !slices.ContainsFunc(phrases, func(p string) bool { return !strings.Contains(m.words, p) }) {
				s.unread[name] = s.unread[name][i+1:]
				return m
			}
		}
		if err != nil || mailbox.Wait(ctx, time.Second) != nil {
			for _, m := range s.unread[name] {
				s.Log(m.words)
			}
			s.Fatalf("no mail to %s says %q; the log is:\n%s", name, phrases, &s.log)
		}
	}
}

func (s *station) take(name string, raw []byte) {
	var err error
	if key := s.keys[name]; key != nil {
		raw, err = compose.Decrypt(raw, key)
		must(s.T, err)
	}
	mail, err := letter.Parse(raw)
	must(s.T, err)
	body, err := mail.OpenReport()
	must(s.T, err)
	// A report that left just before a stop may leave again.
	if !slices.ContainsFunc(s.all, func(m stationMail) bool { return m.MessageID == mail.MessageID }) {
		m := stationMail{mail, raw, strings.Join(strings.Fields(strings.ReplaceAll(mail.Subject+" "+body.Verbatim, "|", " ")), " ")}
		s.unread[name], s.all = append(s.unread[name], m), append(s.all, m)
	}
}

// duel has the host create "mill", and returns the first reports of anna, who is red
// and to move, and of ben.
func (s *station) duel(flags string) (annas, bens stationMail) {
	s.Helper()
	s.changes("new mill drill/duel --seat red=anna@example.org --seat blue=ben@example.org "+flags, "mill is created")
	s.reply("anna", s.expect("anna", "Invitation"), "join")
	s.reply("ben", s.expect("ben", "Invitation"), "join")
	return s.expect("anna", "YOUR MOVE"), s.expect("ben", "WAITING for Red")
}
