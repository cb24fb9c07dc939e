package pbem

import (
	"sync"
	"time"

	"github.com/umpire/umpire/store"
)

// builtAhead is how many more reports are built while one is built and sent.
const builtAhead = 3

// lookAhead builds the oldest reports of the recipients that a round is coming to. It
// decides nothing: what is sent is still read from the store when its turn comes.
type lookAhead struct {
	service  *Service
	early    map[string]func() builtReport
	builders sync.WaitGroup
}

type builtReport struct {
	report *store.Report
	raw    []byte
}

// start is given the recipients that follow the one in hand.
func (a *lookAhead) start(recipients []string) {
	s, now := a.service, a.service.opts.Now()
	for i, to := range recipients[:min(len(recipients), builtAhead)] {
		if a.early[to] != nil || !s.roomFor(i+2, now) || now.Before(s.nextTry(to)) {
			continue
		}
		build := sync.OnceValue(func() (b builtReport) {
			// A fault will be met again, by those who can deal with it.
			if r, err := s.reportAfter(to, 0, false, now); r != nil && err == nil {
				b.report = r
				b.raw, _ = s.build(r)
			}
			return b
		})
		a.early[to] = build
		a.builders.Go(func() { build() })
	}
}

// build is Service.build, unless that has been done for the report as it now stands. All
// that can change in the outbox during a round is a deadline, which a report gives to the minute.
func (a *lookAhead) build(r *store.Report) ([]byte, error) {
	if early := a.early[r.To]; early != nil {
		delete(a.early, r.To)
		if b := early(); b.raw != nil && b.report.Number == r.Number && b.report.Deadline.Truncate(time.Minute).Equal(r.Deadline.Truncate(time.Minute)) {
			return b.raw, nil
		}
	}
	return a.service.build(r)
}
