package main

import (
	"cmp"
	"log/slog"
	"os"

	"github.com/umpire/umpire/pbem/config"
	"github.com/umpire/umpire/pbem/hosting"
)

// serveCommand has no seed: whoever knew it would know a real game's dice.
type serveCommand struct {
	Config string `placeholder:"FILE" xor:"data,imap,smtp" help:"Use an outside mail account. See config.example.toml."`
	Data   string `placeholder:"DIR" xor:"data" help:"Where the trial keeps its games (default: umpire-data/trial)."`
	IMAP   string `placeholder:"HOST:PORT" xor:"imap" name:"imap" help:"Where the trial listens for IMAP (default: 127.0.0.1:1143, if it is free)."`
	SMTP   string `placeholder:"HOST:PORT" xor:"smtp" name:"smtp" help:"Where the trial listens for SMTP (default: 127.0.0.1:1587, if it is free)."`
}

func (c *serveCommand) Run(w *world) error {
	daemon := hosting.Daemon{Catalog: w.catalog, Out: w.out, Log: w.log(slog.LevelInfo)}
	if c.Config == "" {
		return daemon.ServeTrial(w.ctx, hosting.Trial{Data: cmp.Or(c.Data, "umpire-data/trial"), IMAP: c.IMAP, SMTP: c.SMTP})
	}
	settings, err := config.Load(c.Config, os.Getenv)
	if err != nil {
		return err
	}
	return daemon.Serve(w.ctx, settings)
}
