package pbem

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// tellSeats enters the restore in the ledger of every game in progress, gives new
// dice to those that may have been set back, and ends the recovery.
func (r *recovery) tellSeats(ctx context.Context) error {
	var names []string
	if err := r.opts.Store.View(func(tx *store.Tx) error {
		names = tx.GameNames()
		return nil
	}); err != nil {
		return err
	}
	for _, name := range names {
		if name <= r.Told {
			continue
		}
		err := guard(func() error { return r.opts.Store.Update(func(tx *store.Tx) error { return r.tellGame(tx, name) }) })
		if broken := new(fault); errors.As(err, &broken) {
			r.Alert("Game "+name+" could not be told of the restore",
				fmt.Errorf("%w; it may have been set back and has no new dice, so restore again with a release that can load it", broken))
		} else if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
	}
	r.opts.Log.Info("the restore is complete", "increments", r.Increments, "letters", r.Letters, "astray", len(r.Astray))
	return r.opts.Store.Update(func(tx *store.Tx) error {
		return errors.Join(tx.EndRestoration(), r.tellHost(tx, "The restore is complete", "%s", r.account(tx)))
	})
}

func (r *recovery) tellGame(tx *store.Tx, name string) error {
	if game, err := tx.Game(name); err != nil || game.Over {
		return err
	}
	return (&job{Service: r.Service, now: r.opts.Now(), tx: tx}).atTable(name, func(j *job) error {
		// A deadline can play a turn, and so publish a key, with no letter to show it.
		acted, err := j.wouldHaveActed()
		if r.NewDice || r.MailLost || acted && !r.Vouched {
			r.stray(name)
		}
		r.Told = name
		j.announceRestore(r.Taken, slices.Contains(r.Astray, name))
		return errors.Join(err, tx.PutRestoration(*r.Restoration))
	})
}

func (j *job) announceRestore(taken time.Time, astray bool) {
	t := j.table
	restored := "The host has restored the umpire from a backup of " + taken.UTC().Format("2 January 2006") + ". "
	if !astray {
		t.announce(engine.EntryHost, "", restored+"The game stands where it stood.", "act restore")
		for _, seat := range t.people() {
			notify(t.draft(seat.Name), "If you are waiting for a report that has not come, send `resend`.")
		}
		return
	}
	t.announce(engine.EntryHost, "", restored+"The game may have been set back.", "act restore")
	t.change.Add(t.match.NewDice(j.newSecret()))
	for _, seat := range t.people() {
		// A ticket of the old history may have been issued again for another position.
		seat.Round++
		j.resetClock(seat)
		t.recap(seat)
		notify(t.draft(seat.Name), "This report shows where the game now stands. Orders that you sent after this point are void, "+
			"as are their results. Reply to this report, and to no earlier one.")
	}
}

func (r *recovery) account(tx *store.Tx) string {
	text := fmt.Sprintf("I have brought the backup of %s up to date, from %s of the journal and %s. No old report was mailed again, "+
		"and every game in progress has been told.", moment(r.Taken), orders.Counted(r.Increments, "note"), orders.Counted(r.Letters, "letter"))
	if !r.Vouched {
		text += "\n\nThe journal in the mailbox did not reach to the end, so whatever you did by command since may be lost. " +
			"`umpire games` shows how things stand."
	}
	if r.MailLost {
		text += "\n\nThe mailbox lacks the letters that came last before the backup or the journal's end, so later ones may be gone too."
	}
	var setBack, lost []string
	for _, name := range r.Astray {
		if game, _ := tx.Game(name); game == nil {
			lost = append(lost, name)
		} else if !game.Over {
			setBack = append(setBack, name)
		}
	}
	if setBack != nil {
		text += "\n\nThese games may have been set back, and go on with new dice: " + orders.List(setBack, "and") + "."
	}
	if lost != nil {
		text += "\n\nI have found traces of these games, but do not have them: " + orders.List(lost, "and") + ". If they are real, create them again."
	}
	return text
}
