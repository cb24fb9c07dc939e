//go:build linux

package crashtest

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

const configuration = `address = %[1]q
organisers = [%[2]q, %[7]q]
host_address = %[3]q
data = %[4]q
pictures = false

[imap]
host = "127.0.0.1"
port = %[5]d
security = "none"
username = %[1]q
password_env = "UMPIRE_PASSWORD"

[smtp]
host = "127.0.0.1"
port = %[6]d
security = "none"
username = %[1]q
password_env = "UMPIRE_PASSWORD"
# Limits that are never reached, so that sent mail is counted as with a provider.
per_minute = 5000
per_day = 5000
`

// daemon is one run of `umpire serve`.
type daemon struct {
	process *exec.Cmd
	gate    io.Closer
	out     *os.File
	// gone is closed when the process has ended.
	gone       chan struct{}
	imap, smtp *relay

	mu  sync.Mutex
	log strings.Builder
	// blow is the kind of the kill that came first.
	blow      string
	tripwires []int
}

// prepare makes a daemon that waits for start, so that limits and tripwires can be
// set on it first. at is called at each moment of its life, and may be nil.
func (w *world) prepare(at func(*daemon, event) fate) *daemon {
	d := &daemon{gone: make(chan struct{})}
	decide := func(e event) fate {
		w.note(e)
		if at == nil || d.dead() {
			return fate{}
		}
		return at(d, e)
	}
	d.imap, d.smtp = startRelay(w.office.IMAPAddr(), talkIMAP, decide), startRelay(w.office.SMTPAddr(), talkSMTP, decide)
	settings := filepath.Join(w.scratch, "config.toml")
	check(os.WriteFile(settings, fmt.Appendf(nil, configuration, umpire, anna, host, w.data, d.imap.port(), d.smtp.port(), cleo), 0o600))

	out, in, err := os.Pipe()
	check(err)
	defer in.Close()
	d.process = exec.Command("sh", "-c", `read -r _; exec "$@"`, "sh", program, "serve", "--config", settings)
	d.process.Env = append(os.Environ(), "UMPIRE_PASSWORD="+password)
	d.process.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	d.process.Stdout, d.process.Stderr, d.out = in, d, out
	d.gate = must(d.process.StdinPipe())
	check(d.process.Start())
	go func() {
		_ = d.process.Wait() // ProcessState says how it ended
		close(d.gone)
	}()
	w.daemon = d
	return d
}

func (d *daemon) start() { d.gate.Close() }

// ready reports whether the daemon has announced itself. It asks the pipe, where
// a reader of the pipe could lag behind the daemon's next command.
func (d *daemon) ready() bool { return must(unix.IoctlGetInt(int(d.out.Fd()), unix.TIOCINQ)) > 0 }

func (d *daemon) dead() bool {
	select {
	case <-d.gone:
		return true
	default:
		return false
	}
}

// kill sends SIGKILL, and returns when the daemon is dead.
func (d *daemon) kill(kind string) fate {
	d.mu.Lock()
	if d.blow == "" && !d.dead() {
		d.blow = kind
	}
	d.mu.Unlock()
	_ = d.process.Process.Kill() // it may be dead already
	<-d.gone
	return fate{cut: true}
}

// killed reports whether SIGKILL is what ended the daemon.
func (d *daemon) killed() bool {
	status := d.process.ProcessState.Sys().(syscall.WaitStatus)
	return status.Signaled() && status.Signal() == syscall.SIGKILL
}

// tripwire has the kernel send SIGKILL from within the system call that next
// causes one of the inotify events, so the daemon gets no further however busy
// the machine is.
func (d *daemon) tripwire(path string, events uint32) {
	fd := must(unix.InotifyInit1(unix.IN_CLOEXEC))
	d.mu.Lock()
	d.tripwires = append(d.tripwires, fd)
	d.mu.Unlock()
	must(unix.FcntlInt(uintptr(fd), unix.F_SETOWN, d.process.Process.Pid))
	must(unix.FcntlInt(uintptr(fd), unix.F_SETSIG, int(unix.SIGKILL)))
	must(unix.FcntlInt(uintptr(fd), unix.F_SETFL, unix.O_ASYNC))
	must(unix.InotifyAddWatch(fd, path, events|unix.IN_ONESHOT))
}

// bury kills the daemon if need be, and waits until nothing more can come of it.
func (w *world) bury() {
	d := w.daemon
	if d == nil {
		return
	}
	d.kill("")
	d.imap.stop()
	d.smtp.stop()
	d.out.Close()
	for _, fd := range d.tripwires {
		unix.Close(fd)
	}
	w.daemon, w.lastLog = nil, d.logged()
}

// Write takes the daemon's log.
func (d *daemon) Write(text []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.log.Write(text)
}

func (d *daemon) logged() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.log.String()
}
