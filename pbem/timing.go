package pbem

import (
	"fmt"
	"strings"
	"time"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/calendar"
	"github.com/umpire/umpire/store"
)

// The terms of time with which a game is created.

const (
	usualAwayDays = 21
	mostAwayDays  = 90
	longestGrace  = 14 * day
)

var hoursIn = map[string]int{"hour": 1, "day": 24, "week": 7 * 24}

func timeTerms() []request {
	return []request{
		{
			forms: []string{"deadline N hours|hour|days|day|weeks|week"}, needs: needsNew,
			help:     "After `new`, sets how long a player has to answer. There is one reminder before the deadline, and one after. Without this line the game waits for ever.",
			examples: []string{"deadline 3 days"},
			vet:      readDeadline,
		},
		{
			forms: []string{"grace N hours|hour|days|day|weeks|week"}, needs: needsNew,
			help:     "After `new`, sets how long after a deadline it counts as missed. Without this line that is a third of the deadline, and a day at most.",
			examples: []string{"grace 2 days", "grace 0 hours"},
			vet:      readGrace,
		},
		{
			forms: []string{"missed wait|defaults|bot|forfeit"}, needs: needsNew,
			help:     "After `new`, says what a missed deadline does. The game waits, which is usual; or the umpire plays only what the rules demand for that turn; or the bot takes the seat for good; or the player forfeits.",
			examples: []string{"missed defaults"},
			vet:      readPolicy,
		},
		{
			forms: []string{"allowance N days|day|weeks|week"}, needs: needsNew,
			help:     fmt.Sprintf("After `new`, sets for how long each player may be `away` in the whole game: %d days without this line, and %d at most.", usualAwayDays, mostAwayDays),
			examples: []string{"allowance 30 days"},
			vet:      readAllowance,
		},
	}
}

// hoursOf reads the `N days` of an order.
func hoursOf(o orders.Order) int {
	n, _ := o.Number("")
	return n * hoursIn[strings.TrimSuffix(o.Keyword(), "s")]
}

func readDeadline(c call) error {
	if c.game.DeadlineHours = hoursOf(c.Order); c.game.DeadlineHours == 0 || c.repeated() {
		return c.object("Give one deadline, of an hour or more, or leave it out to have none")
	}
	return nil
}

func readGrace(c call) error {
	if c.game.GraceHours = hoursOf(c.Order); c.game.Grace() > longestGrace || c.repeated() {
		return c.object("Give one grace period, of %s at most", calendar.Length(longestGrace))
	}
	return nil
}

func readPolicy(c call) error {
	if c.repeated() {
		return c.object("A game has one rule for a missed deadline. Keep one of the `missed` lines")
	}
	if c.Keyword() != policyWait {
		c.game.Missed = c.Keyword()
	}
	return nil
}

func readAllowance(c call) error {
	if c.game.AwayDays = new(hoursOf(c.Order) / 24); *c.game.AwayDays > mostAwayDays || c.repeated() {
		return c.object("Give one allowance, of %d days at most. For a longer break the players can agree on a `pause`", mostAwayDays)
	}
	return nil
}

func awayDays(game *store.Game) int {
	if game.AwayDays == nil {
		return usualAwayDays
	}
	return *game.AwayDays
}

// settleTiming holds a new game's terms of time against one another, and fills
// in those that were left out.
func settleTiming(game *store.Game, l orders.Letter, wrong *objections) {
	if !says(l, "deadline") {
		for _, verb := range []string{"grace", "missed", "allowance"} {
			if o, given := l.Find(verb); given && !o.Has(policyWait) {
				wrong.add(o, "`%s` means nothing in a game without a deadline. Add a line like `deadline 3 days`, or take this one out", verb)
			}
		}
		return
	}
	if !says(l, "grace") {
		game.GraceHours = max(1, int(warning(game)/time.Hour))
	}
	game.AwayDays = new(awayDays(game))
}

// timingTerms are the lines that the first ledger entry has for them.
func timingTerms(game *store.Game) string {
	if game.DeadlineHours == 0 {
		return ""
	}
	terms := fmt.Sprintf("\ndeadline %d\ngrace %d\nallowance %d", game.DeadlineHours, game.GraceHours, awayDays(game))
	if policy := policyOf(game); policy != policyWait {
		terms += "\nmissed " + policy
	}
	return terms
}

// describeTiming adds them to an invitation.
func (t *table) describeTiming(row func(name, value string)) {
	if t.DeadlineHours == 0 {
		return
	}
	grace := "no grace"
	if t.GraceHours > 0 {
		grace = span(t.GraceHours) + " of grace"
	}
	row("time", span(t.DeadlineHours)+" for each answer, and "+grace)
	row("if late", map[string]string{
		policyWait: "the game waits", policyDefaults: "the umpire plays only what the rules demand",
		policyBot: "the bot takes the seat for good", policyForfeit: "the player forfeits",
	}[policyOf(t.Game)])
	row("absence", orders.Counted(awayDays(t.Game), "day")+" for each player, in all")
	row("dates", "to see them in your time zone: timezone CITY")
}

func span(hours int) string { return calendar.Length(time.Duration(hours) * time.Hour) }
