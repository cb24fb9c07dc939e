//go:build linux

package crashtest

import (
	"strings"
	"sync/atomic"
	"testing"
)

func TestAFullDiskLosesNothing(t *testing.T) {
	t.Parallel()
	onEachDisk(t, func(t *testing.T, disk disk) {
		copyFolder(disk.folder, twin.folder)
		w := newWorld(t, disk.folder)
		// A daemon that starts on a full disk says so, if the notice fits in the file's free pages.
		w.excused = "A finished game cannot be compacted"
		complains := func(times int) func() bool {
			return func() bool { return strings.Count(w.daemon.logged(), disk.cause) >= times }
		}
		inspect := func() {
			applied, _ := w.inspect()
			if t.Logf("the disk has stopped the games after %d letters", applied); applied == len(twin.letters) {
				t.Error("they have ended, so nothing was at stake")
			}
		}

		// The disk fills just as the server takes a report, which so stays in the outbox.
		w.limit = len(twin.letters) / 4
		var full atomic.Bool
		due := w.limit
		d := w.prepare(func(d *daemon, e event) fate {
			if e.moment == afterDelivery && !full.Load() && w.reported(due) {
				disk.fill(d, 0)
				full.Store(true)
			}
			return fate{}
		})
		d.start()
		w.until("the disk to fill", full.Load)
		w.limit = len(twin.letters)
		w.until("the log to give the cause again and again", complains(3))
		w.whileStopped(inspect)

		// With room, the same daemon goes on by itself.
		w.limit = min(w.posted+6, w.limit)
		disk.free(d)
		w.until("the daemon to go on", w.settled)
		for _, r := range twin.reports {
			if copies := w.copies(r.id); copies > 1 {
				t.Errorf("one daemon sent the report %q %d times", r.subject, copies)
			}
		}

		// Now a commit gets some of its pages written, and the daemon is killed.
		before := strings.Count(d.logged(), disk.cause)
		disk.fill(d, 64<<10)
		w.limit = len(twin.letters)
		w.until("the log to give the cause", complains(before+1))
		w.bury()
		inspect()

		// On a disk that is still full, the next may refuse to start or may wait.
		disk.free(d)
		d = w.prepare(nil)
		disk.fill(d, 0)
		d.start()
		w.until("a new daemon to give the cause", complains(1))
		w.bury()
		inspect()

		disk.free(d)
		w.prepare(nil).start()
		w.finish()
	})
}
