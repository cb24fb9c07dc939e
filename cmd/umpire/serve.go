package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/umpire/umpire/pbem/config"
	"github.com/umpire/umpire/pbem/hosting"
)

// serveCommand has no seed: whoever knew it would know a real game's dice.
type serveCommand struct {
	Config    string `placeholder:"FILE" xor:"data,imap,smtp" help:"Use an outside mail account (default: $$UMPIRE_CONFIG). See config.example.toml."`
	Data      string `placeholder:"DIR" xor:"data" help:"Where the trial keeps its games (default: umpire-data/trial)."`
	IMAP      string `placeholder:"HOST:PORT" xor:"imap" name:"imap" help:"Where the trial listens for IMAP (default: 127.0.0.1:1143, if it is free)."`
	SMTP      string `placeholder:"HOST:PORT" xor:"smtp" name:"smtp" help:"Where the trial listens for SMTP (default: 127.0.0.1:1587, if it is free)."`
	LogFormat string `placeholder:"FORMAT" help:"Log as text or json (default: as configured, or text)."`
	LogLevel  string `placeholder:"LEVEL" help:"Log from debug, info, warn or error up (default: as configured, or info)."`
	Monitor   string `placeholder:"[HOST:]PORT" help:"Serve /healthz and Prometheus /metrics there. A bare port is on loopback."`
}

func (c *serveCommand) Run(w *world) (err error) {
	path, settings := c.Config, hosting.TrialConfig(cmp.Or(c.Data, trialData))
	if c.Data+c.IMAP+c.SMTP == "" {
		// A file that merely lies here must not put a trial in touch with real mail.
		path = cmp.Or(path, os.Getenv(configVariable))
	}
	if path != "" {
		if settings, err = config.Load(path, os.Getenv); err != nil {
			return err
		}
	}
	w.preferComponents(settings)
	if err := c.override(settings); err != nil {
		return exitError{err, exitUsage}
	}
	daemon := hosting.Daemon{Catalog: w.catalog, Out: w.out, Log: settings.Log.New(w.err)}
	if path == "" {
		return daemon.ServeTrial(w.ctx, hosting.Trial{Data: settings.Data, IMAP: c.IMAP, SMTP: c.SMTP, Monitor: settings.Monitor})
	}
	return daemon.Serve(w.ctx, settings)
}

// override lets the flags win over the configuration.
func (c *serveCommand) override(settings *config.Config) (err error) {
	if c.Monitor != "" {
		if settings.Monitor, err = config.ListenAddress(c.Monitor); err != nil {
			return fmt.Errorf("--monitor: %w", err)
		}
	}
	return errors.Join(settings.Log.SetFormat(c.LogFormat), settings.Log.SetLevel(c.LogLevel))
}
