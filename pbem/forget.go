package pbem

import "github.com/umpire/umpire/store"

func forgetRequest() request {
	return request{
		forms: []string{"forget [me] [CODE]", "forget my address"}, fromStrangers: true,
		help: "Does what `unsubscribe` does, and erases your address and key from my database. It cannot be taken back, " +
			"so I first mail you a code to confirm it with.",
		examples: []string{"forget", "forget M4TQ-8ZC2"},
		vet:      vetAboutAddress, apply: forget,
	}
}

const whatRemains = "What I cannot erase: your letters and my encrypted journal in my mailbox, and the logs and backups, which are the host's to delete; " +
	"mail and records that others have been sent; and in the ledgers of your games, your orders, your phrase, and any public key that signed " +
	"them, with the name and address inside that key. I keep digests of your address, so that nobody can have me write to it again."

func forget(c call) error {
	if ahead, err := c.confirmed("I would then erase your address and your key, and write to you no more. That cannot be taken back.",
		c.fateOfGames(), whatRemains); !ahead || err != nil {
		return err
	}
	c.reply.Headline = "You are forgotten"
	notify(c.reply, "This is my last mail to you. Once it has left, your address and your key are gone from my database.")
	if _, err := c.depart(); err != nil {
		return err
	}
	notify(c.reply, "%s If you ever want to play here again, send `subscribe`.", whatRemains)
	return c.tx.RequestErasure(c.from.player.Address)
}

// erase finishes `forget` for each address whose last mail has left. It has to read
// the whole store, so it is not done in the letter's transaction.
func (s *Service) erase() error {
	found := map[string][]store.Trace{}
	if err := s.opts.Store.View(func(tx *store.Tx) (err error) {
		for _, address := range tx.Erasures() {
			if tx.LastNumber(address) == 0 && err == nil {
				found[address], err = tx.Traces(address)
			}
		}
		return err
	}); err != nil || len(found) == 0 {
		return err
	}
	return s.opts.Store.Update(func(tx *store.Tx) error {
		for _, address := range tx.Erasures() {
			if traces, searched := found[address]; searched && tx.LastNumber(address) == 0 {
				if err := tx.Erase(address, traces); err != nil {
					return err
				}
			}
		}
		return nil
	})
}
