//go:build linux

package crashtest

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/umpire/umpire/pbem/control"
)

func TestSIGTERMInMidGameStopsCleanlyAndLosesNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	w.limit = min(12, len(twin.letters))
	games := func() string {
		out, err := exec.Command(program, "games", "--all", "--config", filepath.Join(w.scratch, "config.toml")).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return string(out)
	}
	// The signal comes while a report is on its way, with more letters to follow.
	w.prepare(func(d *daemon, e event) fate {
		if letters, _ := w.handled(); e.moment == afterDelivery && letters >= 3 {
			d.mu.Lock()
			defer d.mu.Unlock()
			if d.blow == "" { // a second would kill
				d.blow = "SIGTERM"
				check(d.process.Process.Signal(syscall.SIGTERM))
			}
		}
		return fate{}
	}).start()
	d := w.daemon
	w.until("the daemon to stop", d.dead)
	if w.bury(); !d.process.ProcessState.Success() || !strings.HasSuffix(w.lastLog, "msg=stopped\n") {
		t.Fatalf("the daemon ended: %v", d.process.ProcessState)
	}
	if _, err := os.Lstat(filepath.Join(w.data, control.SocketFile)); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the socket is still there (%v)", err)
	}
	if list := games(); !strings.Contains(list, "jerusalem/") {
		t.Errorf("with no daemon, the games are:\n%s", list)
	}
	w.prepare(nil).start()
	w.finish()
}
