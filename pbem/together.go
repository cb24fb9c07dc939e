package pbem

import (
	"bytes"
	"errors"
	"reflect"
	"slices"

	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

// Of a backlog, letters that have nothing to do with each other share a transaction, and so
// one wait for the disk. If anything at all goes wrong with it, each is dealt with alone.

// mostTogether keeps the sender from waiting long for the write lock.
const mostTogether = 8

var errEntangled = errors.New("an earlier letter has changed its author's file")

// intake takes the mail of one poll.
type intake struct {
	*Service
	// done is the mail that was dealt with before its turn.
	done []transport.Incoming
	// singly says that a shared transaction has failed, and that the batch is not over.
	singly bool
}

func (i *intake) take(in transport.Incoming) error {
	defer i.keepInStep()
	if len(i.done) > 0 && !bytes.Equal(i.done[0].Raw, in.Raw) {
		i.done = nil // the folder has been listed again, and those will be known when they come
	}
	more := len(in.Following) > 0
	if len(i.done) == 0 && more && !i.singly {
		i.done, i.singly = i.receiveTogether(append([]transport.Incoming{in}, in.Following...))
	}
	if i.singly = i.singly && more; len(i.done) > 0 {
		i.done = i.done[1:]
		return nil
	}
	_, err := i.Receive(in)
	return err
}

// receiveTogether is Receive for the first few of some mails, which it returns. They may be none.
func (s *Service) receiveTogether(mails []transport.Incoming) (done []transport.Incoming, failed bool) {
	s.receiving.Lock()
	defer s.receiving.Unlock()
	var jobs []*job
	for _, in := range mails[:min(len(mails), mostTogether)] {
		j := &job{Service: s, now: s.opts.Now()}
		if parts, err := j.open(in); err != nil || parts != nil || !j.apartFrom(jobs) {
			break
		}
		jobs = append(jobs, j)
	}
	if jobs == nil {
		return nil, false
	}
	if guard(func() error { return s.opts.Store.Update(func(tx *store.Tx) error { return runAll(tx, jobs) }) }) != nil {
		return nil, true
	}
	for _, j := range jobs {
		j.applied()
		s.opts.OnLetter(j.outcome)
	}
	s.wakeSender()
	return mails[:len(jobs)], false
}

// apartFrom reports whether a letter is a plain reply, with another author and game than some others.
func (j *job) apartFrom(others []*job) bool {
	return j.from.ticket != nil && j.from.proven() && !j.from.updated && !slices.ContainsFunc(others, func(other *job) bool {
		return other.from.game == j.from.game || other.from.player.Address == j.from.player.Address
	})
}

func runAll(tx *store.Tx, jobs []*job) error {
	for i, j := range jobs {
		if i > 0 {
			if player, _ := tx.Player(j.from.player.Address); !reflect.DeepEqual(player, &j.from.player) {
				return errEntangled
			}
		}
		if err := j.run(tx); err != nil {
			return err
		}
	}
	return nil
}
