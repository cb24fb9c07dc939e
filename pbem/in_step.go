package pbem

import (
	"sync/atomic"
	"time"
)

// The reading of a burst of letters waits for the sender, once in each of its rounds. Reports
// then leave while they are fresh in memory, and the first to write are answered first.
const (
	mostLead    = 32
	longestLead = 100 * time.Millisecond
)

// lead counts the letters that have come during one round of sending.
type lead struct {
	letters atomic.Int32
	over    chan struct{}
}

// beginRound returns the function that ends it.
func (s *Service) beginRound() (end func()) {
	l := &lead{over: make(chan struct{})}
	s.lead.Store(l)
	return func() { close(l.over) }
}

// keepInStep follows each letter.
func (s *Service) keepInStep() {
	if l := s.lead.Load(); l != nil && l.letters.Add(1) == mostLead {
		select {
		case <-l.over:
		case <-time.After(longestLead):
		}
	}
}
