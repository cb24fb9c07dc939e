package pbem

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/pbem/journal"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

// Memory is a mailbox from which a restored store can be brought up to date: it has
// the letters, and the umpire's notes of all that letters do not tell. A
// transport.Mailbox is one.
type Memory interface {
	// Replay hands over the mail that Poll has marked.
	Replay(ctx context.Context, since time.Time, handle func(transport.Incoming) error) error
	// FileNote may be called while any other method is running.
	FileNote(ctx context.Context, raw []byte) error
	Notes(ctx context.Context, since time.Time, handle func(raw []byte) error) error
}

// newCode and newSecret are a job's only randomness. Its letter would not give the
// same again, so the journal must have what comes of it.
func (j *job) newCode() string {
	j.tx.Unrepeatable()
	return newKeyCode()
}

func (j *job) newSecret() dice.Secret {
	j.tx.Unrepeatable()
	return j.opts.NewSecret()
}

// mostUnfiled is how many changes may wait for the day's note. It bounds a note's size.
const mostUnfiled = 2000

// Scribe keeps the journal. As a Sender it files any urgent note before it sends a
// report, so that no player learns of a thing that a restore would undo. If notes
// cannot be filed, reports go all the same.
type Scribe struct {
	service *Service
	memory  Memory
	sender  Sender

	filing sync.Mutex
	retry  delay
	// failing is since when no note could be filed, and told says that the host knows.
	failing time.Time
	told    bool
}

// Scribe returns one that files notes in memory, and passes reports on to sender.
func (s *Service) Scribe(memory Memory, sender Sender) *Scribe {
	return &Scribe{service: s, memory: memory, sender: sender}
}

// Send implements Sender.
func (c *Scribe) Send(ctx context.Context, from, to string, raw []byte) error {
	c.File(ctx)
	return c.sender.Send(ctx, from, to, raw)
}

// File files a note, if one is due.
func (c *Scribe) File(ctx context.Context) {
	c.filing.Lock()
	defer c.filing.Unlock()
	s := c.service
	now := s.opts.Now()
	if now.Before(c.retry.until) {
		return
	}
	err := guard(func() error { return s.fileNote(ctx, c.memory, now) })
	if err == nil || ctx.Err() != nil {
		c.retry, c.failing, c.told = delay{}, time.Time{}, false
		return
	}
	c.retry, c.failing = c.retry.doubled(now, longestRetry), earliest(c.failing, now)
	s.opts.Log.Warn("the journal cannot be kept, so a restore could set games back", "retry", c.retry.wait, "error", err)
	if now.Sub(c.failing) >= outage && !c.told {
		c.told = true
		s.Alert("The journal cannot be kept", fmt.Errorf("since %s no note has been filed in the mailbox, and until one is, "+
			"restore a backup only with --new-dice: %w", moment(c.failing), err))
	}
}

func (s *Service) fileNote(ctx context.Context, memory Memory, now time.Time) error {
	var inc *store.Increment
	if err := s.opts.Store.View(func(tx *store.Tx) error {
		kept, err := tx.Journal()
		if kept == nil {
			return err
		}
		count, urgent, err := tx.Unfiled()
		if err == nil && (urgent || count >= mostUnfiled || count > 0 && now.Sub(kept.At) >= day) {
			inc, err = tx.Increment(now)
		}
		return err
	}); inc == nil || err != nil {
		return err
	}
	notes, err := journal.Write(inc, s.opts.Key, s.opts.Address)
	if err != nil {
		return err
	}
	for _, note := range notes {
		if err := memory.FileNote(ctx, note); err != nil {
			return err
		}
	}
	return s.opts.Store.Update(func(tx *store.Tx) error { return tx.MarkFiled(inc) })
}
