package hosting

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/pbem/backup"
	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/config"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/postoffice"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

const anna = "anna@example.org"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type announcer chan string

func (a announcer) Write(text []byte) (int, error) {
	a <- string(text)
	return len(text), nil
}

func daemon() Daemon {
	return Daemon{Catalog: engine.Catalog{drill.Ruleset()}, Out: make(announcer, 1), Log: slog.New(slog.DiscardHandler)}
}

// start runs a daemon until stop is called, and returns what it announced.
func start(t *testing.T, serve func(Daemon, context.Context) error) (announced string, stop func()) {
	t.Helper()
	d := daemon()
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error, 1)
	go func() { done <- serve(d, ctx) }()
	select {
	case announced = <-d.Out.(announcer):
	case err := <-done:
		t.Fatal(err)
	}
	return announced, func() {
		cancel()
		must(t, <-done)
	}
}

// client is anna's mail program.
type client struct {
	*testing.T
	imap, smtp transport.Account
	last       *letter.Mail
	unread     [][]byte
}

func (c *client) write(text string) {
	m := compose.Message{From: anna, To: trialUmpire, MessageID: strconv.FormatInt(time.Now().UnixNano(), 10) + anna, Date: time.Now(), Text: text}
	if c.last != nil {
		m.Subject = "Re: " + c.last.Subject
	}
	raw, err := compose.Build(m, nil, nil)
	must(c.T, err)
	sender := transport.NewSender(c.smtp)
	defer sender.Close()
	must(c.T, sender.Send(c.Context(), anna, trialUmpire, raw))
}

func (c *client) expect(want string) {
	c.Helper()
	mailbox := transport.NewMailbox(c.imap, "")
	defer mailbox.Close()
	for len(c.unread) == 0 {
		must(c.T, mailbox.Wait(c.Context(), time.Second))
		must(c.T, mailbox.Poll(c.Context(), func(in transport.Incoming) error {
			c.unread = append(c.unread, in.Raw)
			return nil
		}))
	}
	var err error
	c.last, err = letter.Parse(c.unread[0])
	must(c.T, err)
	c.unread = c.unread[1:]
	body, err := c.last.Open(nil, nil)
	must(c.T, err)
	if text := c.last.Subject + "\n" + body.Verbatim; !strings.Contains(text, want) {
		c.Fatalf("the report lacks %q:\n%s", want, text)
	}
}

// follow sets a client up as the trial's welcome says.
func (c *client) follow(welcome string) {
	find := func(pattern string) string { return regexp.MustCompile(pattern).FindStringSubmatch(welcome)[1] }
	account := func(protocol string) transport.Account {
		host, port, err := net.SplitHostPort(find(protocol + ` \(\w+\) +(\S+)`))
		must(c.T, err)
		number, err := strconv.Atoi(port)
		must(c.T, err)
		return transport.Account{Host: host, Port: number, Security: transport.None, Username: anna, Password: find(anna + ` +password (\S+)`)}
	}
	c.imap, c.smtp = account("IMAP"), account("SMTP")
}

func TestTrialGameSurvivesARestart(t *testing.T) {
	t.Parallel()
	trial := Trial{Data: filepath.Join(t.TempDir(), "data"), IMAP: "127.0.0.1:0", SMTP: "127.0.0.1:0"}
	serve := func(d Daemon, ctx context.Context) error { return d.ServeTrial(ctx, trial) }
	welcome, stop := start(t, serve)
	c := &client{T: t}
	c.follow(welcome)
	c.write(regexp.MustCompile(`(?m)^    new .*\n(    seat .*\n)+`).FindString(welcome))
	c.expect("Invitation")
	c.write("join")
	c.expect("Your move: turn 1")
	if err := serve(daemon(), t.Context()); !errors.Is(err, store.ErrInUse) {
		t.Errorf("a second daemon on the same folder: %v", err)
	}
	stop()

	password := c.imap.Password
	welcome, stop = start(t, serve)
	if c.follow(welcome); c.imap.Password != password {
		t.Error("the password changed")
	}
	c.write("done")
	// A report that was sent just before the stop may be sent again.
	for c.expect("ticket"); strings.Contains(c.last.Subject, "turn 1"); {
		c.expect("ticket")
	}
	if !strings.Contains(c.last.Subject, "Your move: turn 2") {
		t.Errorf("after the restart came %q", c.last.Subject)
	}
	stop()

	must(t, os.Remove(filepath.Join(trial.Data, keyFile)))
	if err := serve(daemon(), t.Context()); err == nil || !strings.Contains(err.Error(), "restore it") {
		t.Errorf("without its key: %v", err)
	}
}

func outsideAccount(t *testing.T) (*config.Config, *client) {
	office, err := postoffice.Start(postoffice.Options{Accounts: []postoffice.Account{
		{Address: trialUmpire, Password: "umpire's own"}, {Address: anna, Password: "anna's own"},
	}})
	must(t, err)
	t.Cleanup(func() { office.Close() })
	return &config.Config{
		Address: trialUmpire, Host: anna, Organisers: []string{anna}, Data: t.TempDir(), Poll: time.Second,
		IMAP: office.IMAP(trialUmpire), SMTP: office.SMTP(trialUmpire),
	}, &client{T: t, imap: office.IMAP(anna), smtp: office.SMTP(anna)}
}

func TestServeTakesWaitingMailAndReportsABadAddress(t *testing.T) {
	t.Parallel()
	settings, c := outsideAccount(t)
	settings.Templates = t.TempDir()
	must(t, os.WriteFile(filepath.Join(settings.Templates, "footer.txt"), []byte("Run for the Tuesday club."), 0o600))
	c.write("new mill drill/duel\nseat red anna@example.org\nseat blue nobody@example.org")
	_, stop := start(t, func(d Daemon, ctx context.Context) error { return d.Serve(ctx, settings) })
	defer stop()
	c.expect("Run for the Tuesday club.")
	c.expect("The invitation to the game mill did not reach")
	c.expect("clock is stopped")
	if !strings.Contains(c.last.Subject, "nobody@example.org fails") {
		t.Errorf("the host was sent %q", c.last.Subject)
	}
}

func TestWrongSettingsStopTheStart(t *testing.T) {
	t.Parallel()
	const wrong = "not the password"
	for want, spoil := range map[string]func(*config.Config){
		"password":  func(c *config.Config) { c.IMAP.Password = wrong },
		"user name": func(c *config.Config) { c.SMTP.Password = wrong },
		"Orders":    func(c *config.Config) { c.Folder = "Orders" },
		`"Sent"`:    func(c *config.Config) { c.ExtraFolders = []string{"Junk"} },
		"absent":    func(c *config.Config) { c.Templates = filepath.Join(c.Data, "absent") },
	} {
		settings, _ := outsideAccount(t)
		spoil(settings)
		if err := daemon().Serve(t.Context(), settings); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), wrong) {
			t.Errorf("got %v, want %q and no password", err, want)
		}
	}
}

func TestServeOutlastsAServerThatIsDownAtTheStart(t *testing.T) {
	t.Parallel()
	settings, c := outsideAccount(t)
	// The door hangs up on every caller until it is opened.
	door, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer door.Close()
	var open atomic.Bool
	server := net.JoinHostPort(settings.IMAP.Host, strconv.Itoa(settings.IMAP.Port))
	go func() {
		for caller, err := door.Accept(); err == nil; caller, err = door.Accept() {
			go func() {
				defer caller.Close()
				if inner, err := net.Dial("tcp", server); err == nil {
					defer inner.Close()
					if open.Load() {
						go func() { _, _ = io.Copy(caller, inner) }()
						_, _ = io.Copy(inner, caller)
					}
				}
			}()
		}
	}()
	settings.IMAP.Port = door.Addr().(*net.TCPAddr).Port
	c.write("new mill drill/duel\nseat red anna@example.org\nseat blue bot")
	_, stop := start(t, func(d Daemon, ctx context.Context) error { return d.Serve(ctx, settings) })
	defer stop()
	open.Store(true)
	c.expect("Invitation")
}

func TestOnlyAFirstStartSetsOlderMailAside(t *testing.T) {
	t.Parallel()
	first := time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
	wantBeginning := func(data string, now, want time.Time) {
		t.Helper()
		must(t, noteBeginning(data, now))
		if got, err := Beginning(data, now); err != nil || !got.Equal(want) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	}
	data := filepath.Join(t.TempDir(), "new")
	wantBeginning(data, first, first.AddDate(0, 0, -1))
	must(t, os.WriteFile(filepath.Join(data, databaseFile), nil, 0o600))
	wantBeginning(data, first.AddDate(0, 1, 0), first.AddDate(0, 0, -1))
	path := filepath.Join(data, beginningFile)
	must(t, os.WriteFile(path, []byte("2026-01-31\r\n"), 0o600))
	wantBeginning(data, first, time.Date(2026, 1, 31, 0, 0, 0, 0, time.UTC))
	must(t, os.WriteFile(path, []byte("last week"), 0o600))
	if _, err := Beginning(data, first); err == nil || !strings.Contains(err.Error(), "remove the file") {
		t.Errorf("got %v", err)
	}
	must(t, os.Remove(path))
	wantBeginning(data, first, time.Time{})
}

func TestARestoredTrialGameGetsNewDice(t *testing.T) {
	t.Parallel()
	trial := Trial{Data: filepath.Join(t.TempDir(), "data"), IMAP: "127.0.0.1:0", SMTP: "127.0.0.1:0"}
	serve := func(d Daemon, ctx context.Context) error { return d.ServeTrial(ctx, trial) }
	site := Site{Config: TrialConfig(trial.Data), Trial: true, Catalog: daemon().Catalog}
	welcome, stop := start(t, serve)
	c := &client{T: t}
	c.follow(welcome)
	c.write("new mill drill/duel\nseat red anna@example.org\nseat blue bot")
	c.expect("Invitation")
	c.write("join")
	c.expect("Your move: turn 1")
	path, err := BackUp(t.Context(), site, t.TempDir(), time.Now())
	must(t, err)
	c.write("done")
	c.expect("Dice key 1:")
	stop()

	must(t, os.Remove(filepath.Join(trial.Data, databaseFile)))
	_, err = Restore(t.Context(), site, path, backup.Target{}, time.Now())
	must(t, err)
	welcome, stop = start(t, serve)
	defer stop()
	c.follow(welcome)
	c.expect("The game goes on with new dice")
}
