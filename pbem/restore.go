package pbem

import (
	"context"
	"slices"

	"github.com/umpire/umpire/pbem/journal"
	"github.com/umpire/umpire/store"
)

// Recover brings a store that was restored from a backup up to date. It applies
// the journal, then the letters that came after its last note, and then tells the
// seats. Nothing that this makes due is mailed, since it was mailed before.
//
// It does nothing to any other store, and can be called again after any failure.
// Nothing else may use the service until it has returned nil.
func (s *Service) Recover(ctx context.Context, memory Memory) error {
	r := &recovery{Service: s, memory: memory}
	if err := s.opts.Store.View(func(tx *store.Tx) (err error) {
		r.Restoration, err = tx.Restoration()
		return err
	}); r.Restoration == nil || err != nil {
		return err
	}
	s.opts.Log.Info("the store was restored from a backup, and is being brought up to date", "taken", r.Taken)
	for _, stage := range []func(context.Context) error{r.readJournal, r.readMail, r.tellSeats}[r.Stage:] {
		if err := stage(ctx); err != nil {
			return err
		}
	}
	return nil
}

// recovery is one attempt at that. Its Restoration is stored with each step.
type recovery struct {
	*Service
	*store.Restoration
	memory Memory
}

func (r *recovery) readJournal(ctx context.Context) error {
	since := r.Taken
	if err := r.opts.Store.View(func(tx *store.Tx) error {
		kept, err := tx.Journal()
		if kept != nil {
			since = earliest(since, kept.At)
		}
		return err
	}); err != nil {
		return err
	}
	reader := journal.Reader{Key: r.opts.Key}
	if err := r.memory.Notes(ctx, since, func(note []byte) error {
		inc, err := reader.Read(note)
		if err != nil {
			r.opts.Log.Warn("a mail in the journal's folder is passed over", "reason", err)
		}
		if inc == nil {
			return nil
		}
		return r.opts.Store.Update(func(tx *store.Tx) error { return r.extend(tx, inc) })
	}); err != nil {
		return err
	}
	return r.opts.Store.Update(func(tx *store.Tx) error { return tx.EndJournal(r.Restoration) })
}

func (r *recovery) extend(tx *store.Tx, inc *store.Increment) error {
	fit, err := tx.Extend(inc)
	if fit == store.Earlier || err != nil {
		return err
	}
	if r.Vouched = fit != store.Beyond; fit == store.Next {
		r.Increments++
	}
	return tx.PutRestoration(*r.Restoration)
}

// stray notes games that may not have come out as they were.
func (r *recovery) stray(games ...string) {
	r.Astray = slices.Compact(slices.Sorted(slices.Values(append(r.Astray, games...))))
}
