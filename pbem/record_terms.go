package pbem

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/store"
)

// termsOf words what the first ledger entry fixes besides the scenario and the
// dice. Every report's ledger head then vouches for these fields of the record.
// Its `record` line keeps a record from being passed off as an unsigned one of
// format 1.
func termsOf(game *store.Game, umpire string) string {
	var bots []string
	for _, seat := range game.Seats {
		if seat.Bot() {
			bots = append(bots, string(seat.Name))
		}
	}
	keys := "optional"
	if game.RequireKeys {
		keys = "required"
	}
	return fmt.Sprintf("game %s\noptions %s\ncomponents %s\numpire %s\nbots %s\nkeys %s\nrecord %d",
		game.Name, strings.Join(game.Options, " "), game.Components, umpire, strings.Join(bots, " "), keys, RecordFormat) + timingTerms(game)
}
