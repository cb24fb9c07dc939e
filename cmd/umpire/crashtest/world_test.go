//go:build linux

package crashtest

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"github.com/umpire/umpire/pbem/postoffice"
)

const password = "apricot-jam"

// world is a copy of the games as they were created, a post office, and the
// daemon of the moment.
type world struct {
	*testing.T
	scratch, data string
	office        *postoffice.Office
	// inbox is the umpire's, for putting letters there.
	inbox   *imapclient.Client
	daemon  *daemon
	lastLog string

	// Of the twin's letters, posted are in the mailbox, and limit may be.
	posted, limit int
	// echoes chooses the letters that the post office delivers twice.
	echoes *rand.Rand

	mu sync.Mutex
	// mail has the number of the twin's letter for each UID from 1, or echo.
	mail    []int
	flagged map[int]bool   // by UID
	arrived map[string]int // copies, by Message-ID
	// excused is the subject of a notice to the host that may come, though the twin has none.
	excused string
}

// echo is an exact copy of an earlier letter.
const echo = -1

// newWorld leaves the data folder to its caller if it is given one.
func newWorld(t *testing.T, data string) *world {
	noteSources()
	w := &world{
		T: t, scratch: t.TempDir(), data: data, echoes: rand.New(rand.NewPCG(*seed, 1)),
		flagged: map[int]bool{}, arrived: map[string]int{},
	}
	if data == "" {
		w.data = filepath.Join(w.scratch, "data")
		copyFolder(w.data, twin.folder)
	}
	accounts := []postoffice.Account{{Address: umpire, Password: password}}
	for _, address := range readers {
		accounts = append(accounts, postoffice.Account{Address: address, Password: password})
	}
	w.office = must(postoffice.Start(postoffice.Options{Accounts: accounts}))
	w.inbox = w.login(umpire)
	t.Cleanup(func() {
		w.bury()
		w.inbox.Close()
		check(w.office.Close())
		if lines := strings.Split(w.lastLog, "\n"); t.Failed() {
			t.Logf("with seed %d, the last daemon's log ends:\n%s", *seed, strings.Join(lines[max(0, len(lines)-20):], "\n"))
		}
	})
	return w
}

func (w *world) login(address string) *imapclient.Client {
	client := must(imapclient.DialInsecure(w.office.IMAPAddr(), nil))
	check(client.Login(address, password).Wait())
	return client
}

// note keeps track of what the servers have done.
func (w *world) note(e event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch e.moment {
	case afterFlag:
		w.flagged[e.uid] = true
	case afterDelivery:
		w.arrived[e.messageID]++
	}
}

func (w *world) deliver(number int, raw []byte, received time.Time) {
	w.mu.Lock()
	w.mail = append(w.mail, number)
	w.mu.Unlock()
	command := w.inbox.Append("INBOX", int64(len(raw)), &imap.AppendOptions{Time: received})
	must(command.Write(raw))
	check(command.Close())
	must(command.Wait())
}

// post delivers, in the twin's order, the letters that the players can have written.
func (w *world) post() {
	for w.posted < w.limit && w.copies(twin.letters[w.posted].answers) > 0 {
		l := twin.letters[w.posted]
		w.deliver(w.posted, l.Raw, l.Received)
		if w.posted++; w.echoes.IntN(5) == 0 {
			w.deliver(echo, twin.letters[max(0, w.posted-1-w.echoes.IntN(8))].Raw, l.Received)
		}
	}
}

func (w *world) copies(messageID string) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.arrived[messageID]
}

func (w *world) letterAt(uid int) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.mail[uid-1]
}

// handled returns how many of the twin's letters lead up to the last that is
// flagged, and whether all the mail is.
func (w *world) handled() (letters int, all bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for uid := range w.flagged {
		letters = max(letters, w.mail[uid-1]+1)
	}
	return letters, len(w.flagged) == len(w.mail)
}

// reported reports whether all has arrived that the first letters call for.
func (w *world) reported(letters int) bool {
	return !slices.ContainsFunc(twin.reports[:twin.stages[letters].due], func(r *report) bool { return w.copies(r.id) == 0 })
}

// settled reports whether the daemon has done all that the limit allows.
func (w *world) settled() bool {
	_, all := w.handled()
	return all && w.posted == w.limit && w.reported(w.limit)
}

// until keeps posting letters until a condition holds.
func (w *world) until(what string, holds func() bool) {
	w.Helper()
	progress, since := -1, time.Now()
	for {
		dead := w.daemon.dead()
		if w.post(); holds() {
			return
		}
		if dead {
			w.Fatalf("waiting for %s, the daemon ended: %v", what, w.daemon.process.ProcessState)
		}
		if letters, _ := w.handled(); letters != progress {
			progress, since = letters, time.Now()
		} else if time.Since(since) > patience {
			w.Fatalf("waiting for %s, nothing happens: %d letters are posted and %d flagged", what, w.posted, letters)
		}
		select {
		case <-w.daemon.gone:
		case <-time.After(4 * time.Millisecond):
		}
	}
}

// stop ends the daemon as a host would.
func (w *world) stop() {
	w.Helper()
	d := w.daemon
	check(d.process.Process.Signal(syscall.SIGTERM))
	w.until("the daemon to stop", d.dead)
	if w.bury(); !d.process.ProcessState.Success() {
		w.Fatalf("after SIGTERM, the daemon ended: %v", d.process.ProcessState)
	}
}

// finish lets the running daemon deal with all up to the limit, and holds the
// outcome against the twin.
func (w *world) finish() {
	w.Helper()
	w.until("every letter and report", func() bool { return w.settled() && w.daemon.ready() })
	// A report that came already may still be in the outbox, if the daemon did not
	// hear that it was taken.
	w.until("an empty outbox", w.outboxEmpty)
	w.stop()
	w.compare()
}
