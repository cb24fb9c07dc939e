package hosting

import (
	"context"

	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/config"
)

// KeyReset names a player who has lost a key.
type KeyReset struct {
	Address string
	Reason  pbem.Reason
}

// ResetPlayerKey takes the key off file, and returns the player's games.
var ResetPlayerKey = define("reset-key", intervenes, func(d desk, k KeyReset) ([]string, error) { return d.ResetKey(k.Address) })

// ResetKey runs ResetPlayerKey with no catalog. With no daemon running, that
// serves only for a player who has no game.
func ResetKey(ctx context.Context, c *config.Config, address string) (games []string, running bool, err error) {
	return ResetPlayerKey.Run(ctx, Site{Config: c}, KeyReset{Address: address})
}
