package pbem

import (
	"time"

	"github.com/umpire/umpire/store"
)

// job is the handling of one letter.
type job struct {
	*Service
	now time.Time
	// received is when the mail came, even if it cannot be read.
	received time.Time
	in       *arrival
	from     *author
	thawing  string
	// crowded says that the letter names more than maxGames.
	crowded bool

	tx *store.Tx
	// table is the game that the letter concerns, once it is loaded.
	table *table
	// reply is the author's answer. It is one of the table's drafts if the
	// author has a seat there.
	reply   *store.Report
	outcome Outcome
	// fruitful says that a proven letter moved a game on. Doubtful says that the
	// letter could be a copy, or a program's. Both decide what its answer costs.
	fruitful, doubtful bool
	// absent says that reports have not been reaching the author. If this letter
	// ends that, missed is when it began.
	absent bool
	missed time.Time
	// past is the author's history, once a line has asked for it, and wantedTurns the part to send.
	past        []gameTurn
	wantedTurns []int
}

// run is the letter's transaction.
func (j *job) run(tx *store.Tx) error {
	j.tx = tx
	for _, stage := range []func() error{
		j.admit, j.weed, j.foresee, // whether it is to be read
		j.welcomeBack, j.fileUpdatedKey, j.thaw, // what it changes by arriving
		j.dispatch, j.remarkOnKey, j.remarkOnBounce, j.remarkOnParts, j.remarkOnAbsence, j.charge, j.post,
	} {
		if err := stage(); err != nil {
			return err
		}
	}
	return nil
}

// admit records that the mail has come, unless it has come before.
func (j *job) admit() error {
	j.doubtful = !j.from.proven()
	if j.thawing != "" {
		return nil
	}
	switch again, err := j.sightMail(); {
	case err != nil:
		return err
	case again:
		return ignore("it has been dealt with already")
	case j.from.signer == nil:
		return nil
	}
	signature := j.in.body.Signature
	signed := []string{j.from.signer.Fingerprint(), signature.Time.UTC().String(), string(signature.Signed)}
	if j.in.share != nil {
		signed = append(signed, j.in.share.game)
	}
	again, err := j.sight(fingerprint("signature", signed...))
	j.doubtful = j.doubtful || again
	return err
}

// sightMail is sight for the mail, or for one part of it. The last part stands for all.
func (j *job) sightMail() (bool, error) {
	whole, share := fingerprint("mail", string(j.in.Raw)), j.in.share
	if share == nil || share.last {
		return j.sight(whole)
	}
	if at, err := j.tx.Seen(whole); at != nil || err != nil {
		return true, err
	}
	return j.sight(fingerprint("part", share.game, string(whole[:])))
}

// sight records a fingerprint, and reports whether it had been seen before.
func (j *job) sight(f store.Fingerprint) (bool, error) {
	at, err := j.tx.Seen(f)
	if at != nil || err != nil {
		return true, err
	}
	return false, j.tx.MarkSeen(f, j.now)
}

func (j *job) dispatch() error {
	j.reply = &store.Report{}
	if answered, err := j.answerAboutAddress(); answered || err != nil {
		return err
	}
	switch from := j.from; {
	case j.crowded:
		j.refuse("It names more than %d games, and I take no more in one letter. Divide it.", maxGames)
		return nil
	case j.in.count() > maxOrders:
		j.refuse("It has %d orders, and I take %d at most in one letter. Divide it, and put `done` only in the last part.", j.in.count(), maxOrders)
		return nil
	case from.renewing:
		return j.answerWithoutGame()
	case from.game == "":
	case j.tx.Frozen(from.game) && (from.ticket != nil || from.plays(from.game)):
		j.reply.Game, j.reply.Headline = from.game, "Game frozen"
		j.refuse("The game is frozen by a fault in the umpire, and the host has been told. You will be sent a report when it " +
			"goes on. Send your letter again then.")
		return nil
	default:
		seat, err := j.takeSeat()
		if err != nil {
			return err
		}
		if seat != nil {
			return j.answerSeat(seat)
		}
		if answered, err := j.answerUnseated(); answered || err != nil {
			return err
		}
	}
	return j.answerWithoutGame()
}

// takeSeat loads the author's game and returns the author's seat, or nil.
func (j *job) takeSeat() (*store.Seat, error) {
	if j.table == nil {
		game, err := j.tx.Game(j.from.game)
		if game == nil || seatOf(game, j.from.player.Address) == nil {
			return nil, err
		}
		if j.table, err = j.loadTable(game); err != nil {
			return nil, err
		}
	}
	if j.from.ticket == nil {
		return seatOf(j.table.Game, j.from.player.Address), nil
	}
	if seat := j.table.Seat(j.from.ticket.Seat); seat.Honours(j.from.ticket) {
		return seat, nil
	}
	return nil, nil // the seat has moved, and its old tickets are void
}

// seatOf returns an address's seat, or nil. If it holds several, the one that
// is being asked something has the report that matters.
func seatOf(game *store.Game, address string) *store.Seat {
	var found *store.Seat
	for i := range game.Seats {
		if seat := &game.Seats[i]; seat.Address == address && (found == nil || found.Question == "" && seat.Question != "") {
			found = seat
		}
	}
	return found
}

// post stores the game and puts every report that is due in the outbox.
func (j *job) post() error {
	j.reply.Answers = j.in.mail.MessageID
	if j.table != nil {
		if err := j.closeTable(); err != nil {
			return err
		}
		if len(j.table.change.Entries) > 0 {
			if err := j.tx.PutLastLetter(j.in.Received); err != nil {
				return err
			}
		}
	}
	if j.reply.Seat != "" {
		return nil
	}
	if share := j.in.share; share != nil && j.reply.Game == "" && gameName.MatchString(share.game) {
		notify(j.reply, "This answers the part of your letter that is for %s. The other parts have answers of their own.", share.game)
	}
	return j.enqueue(j.tx, j.reply, j.from.player.Address, j.from.renewing)
}
