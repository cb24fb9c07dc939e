package control_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/control"
)

type daemon struct {
	status pbem.Status
	err    error
}

func (d daemon) Status() (pbem.Status, error) { return d.status, d.err }

func TestDaemonAnswersOnAPrivateSocket(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux reaches a socket by a long path")
	}
	for _, name := range []string{"data", strings.Repeat("long", 40)} {
		folder := filepath.Join(t.TempDir(), name)
		socket := filepath.Join(folder, control.SocketFile)
		// A daemon that was killed leaves its socket behind.
		if err := errors.Join(os.Mkdir(folder, 0o700), os.WriteFile(socket, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
		if _, err := control.Ask(t.Context(), folder); !errors.Is(err, control.ErrNotRunning) {
			t.Errorf("before the start: %v", err)
		}
		server, err := control.Listen(folder, daemon{status: pbem.Status{Waiting: 7}},
			control.Handle("games", func(address string) ([]string, error) { return []string{"of " + address}, nil }))
		if err != nil {
			t.Fatal(err)
		}
		if status, err := control.Ask(t.Context(), folder); status.Waiting != 7 || err != nil {
			t.Errorf("the status is %+v (%v)", status, err)
		}
		if games, err := control.Call[[]string](t.Context(), folder, "games", "a+b@example.org"); len(games) != 1 || games[0] != "of a+b@example.org" || err != nil {
			t.Errorf("the command gives %q (%v)", games, err)
		}
		if info, err := os.Stat(socket); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("the socket is %v (%v)", info, err)
		}
		if err := server.Close(); err != nil {
			t.Error(err)
		}
		if _, err := control.Ask(t.Context(), folder); !errors.Is(err, control.ErrNotRunning) {
			t.Errorf("after the stop: %v", err)
		}
	}
}

func TestDaemonsErrorIsPassedOn(t *testing.T) {
	folder := t.TempDir()
	server, err := control.Listen(folder, daemon{err: errors.New("a record is damaged")})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	if _, err := control.Ask(t.Context(), folder); err == nil || !strings.Contains(err.Error(), "a record is damaged") {
		t.Errorf("the error is %v", err)
	}
}
