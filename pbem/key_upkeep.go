package pbem

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/store"
)

const (
	// expiryWarning is how long before a key lapses its holder is told.
	expiryWarning = 14 * 24 * time.Hour
	// longestPost is more than mail servers keep trying. A signature that is older
	// on arrival was made by a slow clock.
	longestPost = 7 * 24 * time.Hour

	resendRestores = "If I withheld a report from you, `resend` now brings it."
)

// fileUpdatedKey stores what a letter added to its author's key, even if the
// letter is then refused.
func (j *job) fileUpdatedKey() error {
	if !j.from.updated {
		return nil
	}
	// Only the key's holder can cause this, so no allowance may undo it.
	j.fruitful = true
	return j.tx.PutPlayer(&j.from.player)
}

// remarkOnKey tells the author of anything about the key that needs attention.
func (j *job) remarkOnKey() error {
	from, body := j.from, j.in.body
	offering := says(j.in.lines, "key") && from.barred == nil
	switch {
	case errors.Is(body.KeyError, pgp.ErrPrivateKey) && !offering:
		notify(j.reply, "Your letter held a key, but %s", sentence(body.KeyError.Error()))
	case from.key == nil && !attempts(j.in.lines) && len(j.newKeys(slices.Concat(body.Keys, body.LooseKeys), false)) > 0:
		notify(j.reply, "A public key came with your letter. To put it on file, send it again with the order `key` on a line of its own.")
	}
	if from.updated {
		j.remarkOnUpdate()
	}
	if from.signer == nil {
		return nil
	}
	if cure := from.signer.Renewal(j.now, j.now.Add(expiryWarning)); cure != "" {
		notify(j.reply, "Your key expires within two weeks, and I could then send you no reports. To keep it, %s.", cure)
	}
	if signed := body.Signature.Time; j.in.Received.Sub(signed) > longestPost {
		notify(j.reply, "Your signature is dated %s. If you wrote the letter since, set your computer's clock: "+
			"I go by that date to tell which of two letters is the newer.", signed.Format("2 January 2006"))
	}
	return nil
}

func (j *job) remarkOnUpdate() {
	key, headline := j.from.key, "Key updated"
	if key.Revoked() {
		headline = "Key revoked"
		notify(j.reply, "I have filed the revocation of your key %s, and nothing signed by it counts any more.", key.Fingerprint())
	} else {
		notify(j.reply, "I have updated your key on file, %s, from the copy in your letter.", key.Fingerprint())
	}
	if j.reply.Headline == confirmHeadline {
		return
	}
	if j.outcome == Accepted && j.reply.Headline == "" {
		j.headlineWithoutGame(headline)
	}
	if !j.remarkOnLapse() && !says(j.in.lines, "status", "resend") {
		notify(j.reply, "%s", resendRestores)
	}
}

// remarkOnLapse says what still keeps the key on file from serving, if anything.
func (j *job) remarkOnLapse() bool {
	err := j.from.key.Vet(j.now)
	if err != nil {
		notify(j.reply, "You cannot play on yet, because %s", sentence(err.Error()))
	}
	return err != nil
}

// withheld stands in for a report that cannot be encrypted. It gives away no
// secret and no ticket.
func (s *Service) withheld(r *store.Report, cause error) *store.Report {
	notice := &store.Report{
		To: r.To, Date: r.Date, Game: r.Game, Answers: r.Answers, Headline: "Your key needs renewing",
		MessageID: s.messageID(fmt.Sprintf("%x", fingerprint("withheld", r.MessageID))[:26]),
	}
	if errors.Is(cause, pgp.ErrRevoked) {
		notice.Headline = "You need a new key"
	}
	if r.Reply != nil {
		notify(notice, "Your letter was %s.", r.Reply.Outcome)
	}
	notify(notice, "I have a report for you, but cannot encrypt it. %s", orders.Capitalized(sentence(cause.Error())))
	notify(notice, "That letter should say only `key`, and needs no signature. Afterwards, `resend` brings the report, with any press.")
	return notice
}
