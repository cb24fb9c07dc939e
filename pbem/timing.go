package pbem

import (
	"strings"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

var hoursIn = map[string]int{"hour": 1, "day": 24, "week": 7 * 24}

func timeTerms() []request {
	return []request{
		{
			forms: []string{"deadline N hours|hour|days|day|weeks|week"}, needs: needsNew,
			help:     "After `new`, sets how long a player has to answer. Reports show the date, but nothing happens to a player who misses it.",
			examples: []string{"deadline 3 days"},
			vet:      readDeadline,
		},
	}
}

func timeRequests() []request { return nil }

func readDeadline(c call) error {
	n, _ := c.Number("")
	if n == 0 || c.repeated() {
		return c.object("Give one deadline, of an hour or more, or leave it out to have none")
	}
	c.game.DeadlineHours = n * hoursIn[strings.TrimSuffix(c.Keyword(), "s")]
	return nil
}

// settleTiming holds a new game's terms of time against one another, and fills
// in those that were left out.
func settleTiming(*store.Game, orders.Letter, *objections) {}

// timingTerms are the lines that the first ledger entry has for them.
func timingTerms(*store.Game) string { return "" }

// describeTiming adds them to an invitation.
func (t *table) describeTiming(row func(name, value string)) {
	if t.DeadlineHours > 0 {
		row("time", span(t.DeadlineHours)+" for each answer")
	}
}

func span(hours int) string {
	if hours%24 == 0 {
		return orders.Counted(hours/24, "day")
	}
	return orders.Counted(hours, "hour")
}
