// Package load measures what a machine can carry. It makes many games, starts the real
// daemon on them, and sends it a burst of signed letters. It talks only to a trial post
// office of its own, on loopback, and must not know any game by name.
package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem/backup"
	"github.com/umpire/umpire/pbem/config"
	"github.com/umpire/umpire/pbem/hosting"
	"github.com/umpire/umpire/pbem/postoffice"
)

// Trial is one measurement.
type Trial struct {
	Catalog  engine.Catalog
	Scenario string
	// Games is how many are live. The first Letters of them each get one letter.
	Games, Letters int
	// Idle is how long the daemon is watched with nothing to do.
	Idle time.Duration
	// Folder is where a data folder is made, and then removed. Empty means the system's
	// for temporary files.
	Folder string
	// Progress is told of each stage, and Log is the daemon's.
	Progress io.Writer
	Log      *slog.Logger
}

// Cost is the time that something took, by the clock and of all processors.
type Cost struct{ Wall, CPU time.Duration }

// Stopwatch returns a function that gives the whole process's cost since now.
func Stopwatch() func() Cost {
	wall, cpu := time.Now(), cpuTime()
	return func() Cost { return Cost{time.Since(wall), cpuTime() - cpu} }
}

// Result is what a trial found. The post office and the players run in the daemon's
// process, so the figures include them.
type Result struct {
	// Database is the size of its file.
	Database int64
	// Start lasts from opening the data folder until the daemon is ready.
	Start, Idle Cost
	// Burst lasts from the first letter's sending until the last report's delivery.
	Burst Cost
	// Reports counts those delivered. Lost counts the letters without a good answer, and
	// the reports that were made and that no player can read.
	Reports, Lost int
	// Heap is the memory in use while idle. Held is the daemon's own after the burst: what
	// its stopping frees, and so not the mail that the post office keeps.
	Heap, Held int64
}

// Run makes the games and measures.
func (t Trial) Run(ctx context.Context) (r Result, err error) {
	data, err := os.MkdirTemp(t.Folder, "umpire-load-")
	if err != nil {
		return r, fmt.Errorf("cannot make a data folder: %w; choose a place where this user may write", err)
	}
	defer os.RemoveAll(data)
	b, err := t.prepare(ctx, data)
	if err != nil {
		return r, err
	}
	info, err := os.Stat(filepath.Join(data, backup.DatabaseFile))
	if err != nil {
		return r, err
	}
	r.Database = info.Size()
	if err := b.openOffice(); err != nil {
		return r, err
	}
	defer b.office.Close()

	starting := Stopwatch()
	serving, stop, err := t.serve(ctx, data, b.office)
	if err != nil {
		return r, err
	}
	r.Start = starting()
	err = t.watch(serving, b, &r)
	running := heap()
	if err = errors.Join(stop(), err); err != nil {
		return r, err
	}
	r.Held = running - heap()
	fmt.Fprintln(t.Progress, "Reading the reports.")
	r.Reports, r.Lost, err = b.check(ctx)
	return r, err
}

// prepare fills a data folder, and writes the letters.
func (t Trial) prepare(ctx context.Context, data string) (*burst, error) {
	c, err := NewCrowd(t.Catalog, t.Scenario)
	if err != nil {
		return nil, err
	}
	defer func() { _ = c.Close() }() // nothing is left to write
	fmt.Fprintf(t.Progress, "Starting %d games of %s.\n", t.Games, c.scenario.ID)
	if err := c.Grow(ctx, t.Games); err != nil {
		return nil, err
	}
	fmt.Fprintf(t.Progress, "Writing %d letters.\n", t.Letters)
	b := &burst{umpire: c.Key.Public(), keys: map[string][]byte{}, data: data}
	for len(b.letters) < t.Letters {
		l, err := c.Turn(GameName(len(b.letters) + 1))
		if err = errors.Join(err, ctx.Err()); err != nil {
			return nil, err
		}
		b.letters = append(b.letters, l)
	}
	for address, key := range c.keys {
		if b.keys[address], err = key.Export(); err != nil {
			return nil, err
		}
	}
	if b.earlier, err = b.reportsMade(c.Store); err != nil {
		return nil, err
	}
	return b, c.Settle(data)
}

// ready is closed by the daemon's greeting.
type ready chan struct{}

func (r ready) Write(greeting []byte) (int, error) {
	close(r)
	return len(greeting), nil
}

// serve returns when the daemon is ready, with a context that ends if it stops. It has
// metrics on, as a large host would, and neither limits on sending nor backups.
func (t Trial) serve(ctx context.Context, data string, office *postoffice.Office) (_ context.Context, stop func() error, err error) {
	ctx, cancel := context.WithCancel(ctx)
	greeted, stopped := make(ready), make(chan error, 1)
	go func() {
		defer cancel()
		stopped <- hosting.Daemon{Catalog: t.Catalog, Out: greeted, Log: t.Log}.Serve(ctx, &config.Config{
			Address: umpire, Data: data, Poll: config.DefaultPoll, Monitor: "127.0.0.1:0",
			IMAP: office.IMAP(umpire), SMTP: office.SMTP(umpire),
		})
	}()
	select {
	case <-greeted:
		return ctx, func() error { cancel(); return <-stopped }, nil
	case err := <-stopped:
		return nil, nil, errors.Join(errors.New("the daemon did not start"), err)
	}
}

// watch measures the running daemon.
func (t Trial) watch(ctx context.Context, b *burst, r *Result) error {
	fmt.Fprintf(t.Progress, "The daemon has started, and is left idle for %s.\n", t.Idle)
	// Its first look at the mailbox and its first chores belong to neither figure.
	if err := pause(ctx, t.Idle/10); err != nil {
		return err
	}
	r.Heap = heap()
	idling := Stopwatch()
	if err := pause(ctx, t.Idle); err != nil {
		return err
	}
	r.Idle = idling()
	fmt.Fprintln(t.Progress, "Sending the letters.")
	var err error
	r.Burst, err = b.send(ctx)
	return err
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// heap also gives back the memory that is free, which the runtime would otherwise do
// while the daemon is being watched.
func heap() int64 {
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
