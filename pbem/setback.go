package pbem

import "github.com/umpire/umpire/store"

// noteSetback keeps a failure to send for the host to see, for as long as mail to
// that address waits. The caller holds the lock on flushing, and has set the delay.
func (s *Service) noteSetback(to string, failure error) {
	err := s.opts.Store.Update(func(tx *store.Tx) error {
		if tx.LastNumber(to) == 0 {
			return tx.ClearSetback(to)
		}
		next := latest(s.limitsOpen(to), latest(s.pace.server.until, s.pace.recipients[to].until))
		return tx.PutSetback(to, store.Setback{At: s.opts.Now(), Reason: failure.Error(), Next: next})
	})
	if err != nil {
		s.opts.Log.Warn("a failure to send could not be stored", "error", err)
	}
}
