package main

import (
	"cmp"
	"os"
	"time"

	"github.com/umpire/umpire/pbem/doctor"
)

type doctorCommand struct {
	Config string        `placeholder:"FILE" help:"The configuration to check (default: $$UMPIRE_CONFIG, config.toml, or /etc/umpire/config.toml)."`
	Wait   time.Duration `placeholder:"TIME" default:"2m" help:"How long to wait for the test letter, like 90s or 10m (default: ${default}). With 0, none is sent."`
}

func (c *doctorCommand) Run(w *world) error {
	return doctor.Doctor{Getenv: os.Getenv, Out: w.out, Wait: c.Wait, Catalog: w.catalog}.Examine(w.ctx, cmp.Or(findConfig(c.Config), localConfig))
}
