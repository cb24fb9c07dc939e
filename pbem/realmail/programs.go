// Package realmail lets tests use the programs that players and hosts use: GnuPG,
// and Dovecot behind a small SMTP server. Each runs in a temporary folder, on
// loopback, and stops when its test ends.
//
// It must not use the umpire's own code to write or read mail, since that is
// what it is there to check.
package realmail

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// requiredVariable names the environment variable that, when set, makes a missing
// program fail the tests instead of skipping them.
const requiredVariable = "UMPIRE_REQUIRE_PROGRAMS"

// Program is one that the tests need.
type Program struct {
	name, debianPackage string
	// series is how its version must begin, if that matters.
	series string
}

// The programs.
var (
	GnuPGProgram   = Program{"gpg", "gnupg", ""}
	DovecotProgram = Program{"dovecot", "dovecot-imapd", "2.3"} // 2.4 has other settings
)

func (p Program) find() (string, error) {
	// An ordinary user's PATH leaves out the folders of daemons.
	for _, folder := range []string{"", "/usr/sbin", "/usr/local/sbin"} {
		path, err := exec.LookPath(filepath.Join(folder, p.name))
		if err != nil {
			continue
		}
		if p.series != "" {
			if version, _ := exec.Command(path, "--version").Output(); !bytes.HasPrefix(version, []byte(p.series+".")) {
				return "", fmt.Errorf("%s is version %q, and the tests know only %s", path, bytes.TrimSpace(version), p.series)
			}
		}
		return path, nil
	}
	return "", fmt.Errorf("%s is not installed (Debian's package is %s)", p.name, p.debianPackage)
}

// Need returns a program's path, or ends the test.
func Need(t testing.TB, p Program) string {
	t.Helper()
	path, err := p.find()
	switch {
	case err == nil:
	case os.Getenv(requiredVariable) != "":
		t.Fatalf("%v, and %s is set", err, requiredVariable)
	default:
		t.Skip(err)
	}
	return path
}

// Main runs a package of tests that all need some programs, and returns the exit
// code. `go test ./...` hides both the skips and the output of a package that
// passes. So if a program is missing, the reason goes to the terminal, and no
// test is selected, which go does show.
func Main(m *testing.M, what string, programs ...Program) int {
	flag.Parse()
	for _, p := range programs {
		_, err := p.find()
		if err == nil || os.Getenv(requiredVariable) != "" {
			continue
		}
		// Without this log, go does not cache the skip and repeat it for ever.
		_ = flag.Set("test.testlogfile", "")
		out := os.Stderr
		if !testing.Verbose() {
			_ = flag.Set("test.run", "^$")
			if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
				out = terminal
			}
		}
		fmt.Fprintf(out, "SKIPPED: %s, because %v\n", what, err)
	}
	return m.Run()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// shortTempDir is for sockets, for which t.TempDir can be too long a path, and
// for other users, who may be unable to reach it.
func shortTempDir(t testing.TB, name string) string {
	parent := "/tmp"
	if _, err := os.Stat(parent); err != nil {
		parent = ""
	}
	dir, err := os.MkdirTemp(parent, name)
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}
