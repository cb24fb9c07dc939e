package pbem

import (
	"fmt"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/store"
)

// openDays is how long a game looks for players. Nobody is awaited in an open seat, so
// no deadline would take the game off the list, and whoever found it a year later would
// join players who have long forgotten it.
const openDays = 60

// openUntil returns when a game is called off for want of players, or zero if no seat is open.
func openUntil(game *store.Game) time.Time {
	if vacancies(game) == nil {
		return time.Time{}
	}
	return game.Created.Add(openDays * day)
}

// callOffUnfilled ends a game that still had an open seat when its time was up.
func (t *table) callOffUnfilled(drained time.Time) {
	if passed(openUntil(t.Game), drained) {
		t.callOff(engine.EntryNotice, fmt.Sprintf("A seat is still open after %d days, so the game is called off.", openDays))
	}
}
