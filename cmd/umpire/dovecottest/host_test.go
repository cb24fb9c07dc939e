//go:build unix

// Package dovecottest runs the built program against a real Dovecot, with players
// who use real gpg. It holds only tests.
package dovecottest

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/umpire/umpire/pbem/realmail"
)

const umpire = "umpire@example.org"

var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "dovecottest"); err != nil {
		panic(err)
	}
	code := realmail.Main(m, "the tests over Dovecot", realmail.DovecotProgram, realmail.GnuPGProgram)
	_ = os.RemoveAll(scratch)
	os.Exit(code)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var build = sync.OnceValues(func() (string, error) {
	// `go test` caches a result until something changes that the test has looked at.
	for _, folder := range []string{"..", "../../../pbem", "../../../rulesets"} {
		if err := filepath.WalkDir(folder, func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			return "", err
		}
	}
	program := filepath.Join(scratch, "umpire")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s", "-o", program, "..").CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot build the program: %w\n%s", err, out)
	}
	return program, nil
})

// settings are the ways in which a test's configuration differs from the usual:
// TLS from the start, a password, and an hour between polls, so that only IDLE
// can bring a letter in time.
type settings struct {
	startTLS bool
	// junk has the junk folder read too, every second.
	junk bool
	// oauth2 is that section, with which IMAP takes no password.
	oauth2 string
	// backup is that section.
	backup string
}

// host has an account at a provider, and a folder for the umpire.
type host struct {
	*testing.T
	provider     *realmail.Provider
	dir, program string
	daemon       *exec.Cmd
	exited       chan error
}

func newHost(t *testing.T, oauth realmail.OAuth2) *host {
	t.Parallel()
	realmail.Need(t, realmail.GnuPGProgram)
	h := &host{T: t, provider: realmail.StartProvider(t, oauth), dir: t.TempDir()}
	var err error
	h.program, err = build()
	must(t, err)
	h.write("ca.pem", string(h.provider.Certificate.Authority))
	h.write("password", h.provider.Password+"\n")
	h.write("log", "")
	t.Cleanup(func() {
		if h.daemon != nil {
			h.stop()
		}
		if strings.Contains(h.log(), h.provider.Password) {
			t.Error("the password is in the log")
		}
		if t.Failed() {
			t.Logf("the daemon's log:\n%s", h.log())
		}
	})
	return h
}

// serving returns a host whose daemon is running.
func serving(t *testing.T, s settings) *host {
	h := newHost(t, realmail.OAuth2{})
	h.configure(s)
	h.start()
	return h
}

func (h *host) write(name, text string) {
	must(h, os.WriteFile(filepath.Join(h.dir, name), []byte(text), 0o600))
}

func (h *host) read(name string) string {
	data, err := os.ReadFile(filepath.Join(h.dir, name))
	must(h, err)
	return string(data)
}

func (h *host) log() string { return h.read("log") }

func (h *host) configure(s settings) {
	server := func(name string, ports realmail.Ports) string {
		security, port := "tls", ports.TLS
		if s.startTLS {
			security, port = "starttls", ports.StartTLS
		}
		text := fmt.Sprintf("[%s]\nhost = %q\nport = %d\nsecurity = %q\nca_file = \"ca.pem\"\nusername = %q\n", name, realmail.Host, port, security, umpire)
		if name == "smtp" || s.oauth2 == "" {
			text += "password_file = \"password\"\n"
		}
		return text
	}
	polling := "poll_seconds = 3600\n"
	if s.junk {
		polling = "poll_seconds = 1\nextra_folders = [\"Junk\"]\n"
	}
	h.write("config.toml", fmt.Sprintf("address = %q\norganisers = [%q, %q]\ndata = \"data\"\n", umpire, anna, ben)+
		server("imap", h.provider.IMAP)+polling+server("smtp", h.provider.SMTP)+s.oauth2+s.backup)
}

// command has its output added to the log.
func (h *host) command(args ...string) *exec.Cmd {
	log, err := os.OpenFile(filepath.Join(h.dir, "log"), os.O_APPEND|os.O_WRONLY, 0)
	must(h, err)
	h.Cleanup(func() { log.Close() })
	cmd := exec.Command(h.program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = h.dir, log, log
	return cmd
}

// run returns what a command prints, and fails the test unless it exits as wanted.
func (h *host) run(wantExit int, args ...string) string {
	h.Helper()
	before, cmd := len(h.log()), h.command(args...)
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != wantExit {
		h.Fatalf("umpire %s: %v, want exit status %d", args[0], err, wantExit)
	}
	return h.log()[before:]
}

func (h *host) start() {
	h.Helper()
	before, cmd, exited := len(h.log()), h.command("serve", "--config", "config.toml"), make(chan error, 1)
	must(h, cmd.Start())
	go func() { exited <- cmd.Wait() }()
	h.daemon, h.exited = cmd, exited
	realmail.Await(h, "the daemon to start", func() bool {
		if len(exited) > 0 {
			h.Fatal("the daemon has exited")
		}
		return strings.Contains(h.log()[before:], "Umpire is answering mail")
	})
}

func (h *host) stop() {
	h.Helper()
	_ = h.daemon.Process.Signal(syscall.SIGTERM)
	if err := <-h.exited; err != nil {
		h.Errorf("the daemon ended with %v", err)
	}
	h.daemon = nil
}

func wantText(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}
