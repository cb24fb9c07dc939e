package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/umpire/umpire/pbem/config"
	"github.com/umpire/umpire/pbem/hosting"
)

const (
	configVariable = "UMPIRE_CONFIG"
	localConfig    = "config.toml"
	trialData      = "umpire-data/trial"
)

// systemConfig is where the package installs the configuration. Tests move it.
var systemConfig = "/etc/umpire/config.toml"

// siteFlags tell a host's command where the games are.
type siteFlags struct {
	Config string `placeholder:"FILE" xor:"site" help:"The daemon's configuration (default: $$UMPIRE_CONFIG, config.toml, or /etc/umpire/config.toml)."`
	Data   string `placeholder:"DIR" xor:"site" help:"The trial post office's folder (default: umpire-data/trial, if there is no configuration)."`
}

// site reads no password.
func (f siteFlags) site(w *world) (site hosting.Site, err error) {
	site = hosting.Site{Catalog: w.catalog, Log: w.warnings()}
	switch path := findConfig(f.Config); {
	case f.Data != "", path == "" && exists(trialData):
		site.Config, site.Trial = hosting.TrialConfig(cmp.Or(f.Data, trialData)), true
	case path == "":
		err = fmt.Errorf("there is no %s here and no %s; name the daemon's configuration with --config FILE or %s, "+
			"or a trial's folder with --data DIR", localConfig, systemConfig, configVariable)
	default:
		site.Config, err = config.LoadSettings(path)
		w.preferComponents(site.Config)
	}
	return site, err
}

// findConfig returns the configuration that is meant, or "" if there is none.
func findConfig(flag string) string {
	if path := cmp.Or(flag, os.Getenv(configVariable)); path != "" {
		return path
	}
	for _, path := range []string{localConfig, systemConfig} {
		if exists(path) {
			return path
		}
	}
	return ""
}

// exists counts a file that this user may not look at, so that the error says so.
func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// ask carries out a host's command where the flags point.
func ask[In, Out any](w *world, f siteFlags, command hosting.Command[In, Out], in In) (out Out, running bool, err error) {
	site, err := f.site(w)
	if err != nil {
		return out, false, err
	}
	return command.Run(w.ctx, site, in)
}
