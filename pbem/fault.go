package pbem

import (
	"errors"
	"runtime/debug"

	"github.com/umpire/umpire/pbem/logging"
	"github.com/umpire/umpire/store"
)

// fault is a failure of the umpire's own that trying again at once would not
// cure. It stops one letter, or one game, and never the mailbox.
type fault struct {
	cause error
	stack []byte
}

func (f *fault) Error() string { return f.cause.Error() }

// Discreet words it for the log.
func (f *fault) Discreet() string { return logging.Fault(f.cause) }

// guard turns a panic, or a record that cannot be read or stored, into a fault.
func guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &fault{cause: logging.Panic{Value: cause}, stack: debug.Stack()}
		}
	}()
	if err = work(); errors.Is(err, store.ErrDamaged) || errors.Is(err, store.ErrUnfit) {
		return &fault{cause: err}
	}
	return err
}

// contain follows a letter whose transaction was undone by a fault. If the
// letter could have rolled a die, its game is frozen until that same letter goes
// through, since the fault itself may have shown what the die was.
func (j *job) contain(f *fault) error {
	j.opts.Log.Error("a letter could not be carried out", "fault", f.cause, "stack", string(f.stack))
	if j.thawing != "" {
		return nil
	}
	if j.from == nil {
		return j.passOver(f)
	}
	err := guard(func() error {
		return j.opts.Store.Update(func(tx *store.Tx) error {
			j.tx, j.table, j.fruitful = tx, nil, false
			j.reply = &store.Report{Headline: "Letter failed", Answers: j.in.mail.MessageID}
			if err := j.admit(); err != nil {
				return err
			}
			if j.from.proven() && j.from.entitled && j.from.game != "" && !j.in.lines.Check && holds(j.in.lines, acts) {
				return j.freeze(f)
			}
			notify(j.reply, "A fault in the umpire stopped your letter, and nothing in it was applied. It is no mistake of yours. Tell the host if it happens again.")
			j.doubtful = true
			if err := j.charge(); err != nil {
				return err
			}
			if err := j.tellHost(tx, "A letter failed", "A letter from %s could not be carried out: %v. Nothing was changed. The log has the details.",
				j.from.player.Address, f); err != nil {
				return err
			}
			return j.enqueue(tx, j.reply, j.from.player.Address, false)
		})
	})
	if errors.As(err, &f) {
		j.opts.Log.Error("the author of the letter could not be told", "fault", f.cause)
		return j.passOver(f)
	}
	return err
}

// passOver tells the host, once in a day, of a mail that a fault leaves unanswered.
// It will be marked as handled, and may have been somebody's turn.
func (j *job) passOver(f *fault) error {
	err := guard(func() error {
		return j.opts.Store.Update(func(tx *store.Tx) error {
			if count, err := tx.Count("passed over", j.now); count > 1 || err != nil {
				return err
			}
			return j.tellHost(tx, "A mail was passed over", "A fault stopped a mail on %s, and its author could not be told: %v. It is still in "+
				"the mailbox. If it is a player's, ask for it again. The log has the details, and any more such mail today.", moment(j.now), f)
		})
	})
	if errors.As(err, &f) {
		return nil
	}
	return err
}

func (j *job) freeze(f *fault) error {
	name := j.from.game
	if err := j.tx.Hold(store.Held{Game: name, Raw: j.in.Raw, Received: j.in.Received, Fault: f.Error()}); err != nil {
		return err
	}
	seats := []store.Seat{{Name: j.from.ticket.Seat, Address: j.from.player.Address}}
	if game, _ := j.tx.Game(name); game != nil { // its record may be what is damaged
		seats = game.Seats
	}
	for _, seat := range seats {
		if seat.Address == "" {
			continue
		}
		// The fault's own words may hold a secret of the game, so only the host gets them.
		r := &store.Report{Game: name, Headline: "Game frozen"}
		notify(r, "A fault in the umpire has frozen the game %s. It is no player's mistake, and nothing is lost. The host has been told, "+
			"and you will be sent a report when the game goes on.", name)
		if seat.Name == j.from.ticket.Seat {
			r.Answers = j.in.mail.MessageID
			notify(r, "Your letter is kept, and will be carried out first, with the same dice. Do not send it again.")
		}
		if err := j.enqueue(j.tx, r, seat.Address, false); err != nil {
			return err
		}
	}
	return j.tellHost(j.tx, "Game "+name+" is frozen", "The rules failed on a letter for the game %s: %v. The letter was undone and is kept, and "+
		"the players have been told. No other game is stopped. The log has the details: report them, install a release that mends the "+
		"fault, and start the daemon again. It tries the letter each time it starts, and so does `umpire retry %[1]s`. "+
		"If the game cannot wait, `umpire retry %[1]s --drop` lets it go on without the letter.", name, f)
}
