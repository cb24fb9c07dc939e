package pbem

// DefaultRepliesPerDay is the default of Options.RepliesPerDay.
const DefaultRepliesPerDay = 20

// Multiples of RepliesPerDay.
const (
	// strangersShare is for all strangers together, since a forger can invent any
	// number of them and the mail provider limits what the umpire may send.
	strangersShare = 5
	// queriesShare is for one player's proven letters that do not move a game on.
	// It ends a loop with a program that answers reports and so holds tickets.
	queriesShare = 10
)

// charge counts the letter's answer against the day's allowances. If one is used
// up, the whole letter is undone and goes unanswered. Each kind is counted apart,
// so a forger cannot use up what a player needs for playing.
func (j *job) charge() error {
	address, limit := j.from.player.Address, j.opts.RepliesPerDay
	switch {
	case j.fruitful || j.thawing != "":
		return nil
	case !j.doubtful:
		return j.spend("queries "+address, limit*queriesShare,
			"This is the last letter that I can answer for you today (UTC), unless it carries on a turn.")
	case !j.from.known:
		if err := j.spend("strangers", limit*strangersShare, ""); err != nil {
			return err
		}
	}
	return j.spend("replies "+address, limit,
		"This is the last letter that I can answer for you today (UTC), unless it holds orders and a ticket, and is signed if you have a key on file.")
}

func (j *job) spend(what string, limit int, warning string) error {
	count, err := j.tx.Count(what, j.now)
	switch {
	case err != nil:
		return err
	case count > limit:
		return ignore("today's allowance is used up for " + what)
	case count == limit && warning != "":
		notify(j.reply, "%s", warning)
	}
	return nil
}
