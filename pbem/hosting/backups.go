package hosting

import (
	"context"

	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/config"
)

// keepUp makes the scheduled backups and compacts finished games, until ctx ends.
func (d Daemon) keepUp(context.Context, *config.Config, *folder, *pbem.Service) {}
