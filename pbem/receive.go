package pbem

import (
	"errors"
	"log/slog"
	"time"

	"github.com/umpire/umpire/pbem/transport"
)

// Outcome is what became of a mail.
type Outcome string

// The outcomes. Only Accepted changes a game. A letter for several games has the first
// of Failed, Refused, Accepted, Checked and Repeated that any of its parts has.
const (
	Accepted Outcome = "accepted"
	Checked  Outcome = "checked"
	Refused  Outcome = "refused"
	Repeated Outcome = "repeated"
	Ignored  Outcome = "ignored" // and not answered
	Failed   Outcome = "failed"  // through a fault of the umpire's
)

// Receive deals with one mail, and leaves the answers in the outbox. Unless it
// returns an error, the mail is done with and may be marked. An error means
// that the store failed, and that nothing has changed but the games whose parts
// of the letter came earlier. What comes again has no further effect.
func (s *Service) Receive(in transport.Incoming) (Outcome, error) {
	s.receiving.Lock()
	defer s.receiving.Unlock()
	outcome, err := s.receive(in, "")
	if err == nil {
		s.opts.OnLetter(outcome)
	}
	return outcome, err
}

// receive is given the name of a frozen game when it tries that game's held letter.
func (s *Service) receive(in transport.Incoming, thawing string) (Outcome, error) {
	j := &job{Service: s, now: s.opts.Now(), thawing: thawing}
	parts, err := j.open(in)
	if parts == nil {
		if err == nil {
			err = guard(func() error { return s.opts.Store.Update(j.run) })
		}
		return j.conclude(err, j.received)
	}
	var outcomes []Outcome
	for _, part := range parts {
		outcome, err := part.conclude(guard(part.runPart), j.received)
		if err != nil {
			return "", err
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomeOfAll(outcomes), nil
}

// open does all that comes before a letter's transaction, and changes nothing. If the letter
// is for several games, it returns a job for each.
func (j *job) open(in transport.Incoming) (parts []*job, err error) {
	if in.Received.IsZero() {
		in.Received = j.now
	}
	j.received = in.Received
	err = guard(func() (err error) {
		if j.in, err = readArrival(in, j.grammar, j.opts.Address, j.opts.Key); err != nil {
			return err
		}
		if j.from, err = j.identify(j.in); err != nil {
			return err
		}
		parts, err = j.divide()
		return err
	})
	return parts, err
}

// runPart reads the author's file afresh, since an earlier part may have changed it.
func (j *job) runPart() (err error) {
	if j.from, err = j.identify(j.in); err != nil {
		return err
	}
	if j.thawing != "" && j.from.game != j.thawing {
		return ignore("it is another game's part of a held letter")
	}
	return j.opts.Store.Update(j.run)
}

// conclude follows a letter's transaction, which ended with err.
func (j *job) conclude(err error, received time.Time) (Outcome, error) {
	var broken *fault
	if errors.As(err, &broken) {
		j.outcome, err = Failed, j.contain(broken)
	}
	var spent *allowance
	if errors.As(err, &spent) {
		err = j.refuseOnce(spent)
	}
	var ignored *IgnoredError
	switch {
	case errors.As(err, &ignored):
		j.log().Info("mail ignored", "reason", ignored.Reason)
		return Ignored, j.noteBounce(ignored.machine, received)
	case err != nil:
		return "", err
	}
	j.applied()
	j.wakeSender()
	return j.outcome, nil
}

// applied follows a transaction that is on the disk.
func (j *job) applied() {
	j.log().Info("letter " + string(j.outcome))
	if j.absent {
		j.heard.Store(j.from.player.Address, true)
	}
}

func (j *job) log() *slog.Logger {
	log := j.opts.Log
	if j.from != nil {
		log = log.With("from", j.from.player.Address)
		if j.from.game != "" {
			log = log.With("game", j.from.game)
		}
		if j.from.barred != nil {
			log = log.With("cause", j.from.barred)
		}
	}
	return log
}
