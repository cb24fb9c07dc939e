package main

import (
	"cmp"
	"fmt"
	"regexp"
	"runtime"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/hosting"
	"github.com/umpire/umpire/store"
)

type programCommands struct {
	Version     versionCommand    `cmd:"" help:"Print the release, and the formats that it reads."`
	Completion  completionCommand `cmd:"" help:"Print a script with which a shell completes commands, flags and scenarios."`
	VersionFlag versionFlag       `name:"version" help:"Print the release."`
}

type versionCommand struct{}

func (versionCommand) Run(w *world) error {
	_, err := fmt.Fprint(w.out, versionText())
	return err
}

type versionFlag bool

// BeforeReset is kong's hook for a flag that needs no command.
func (versionFlag) BeforeReset(app *kong.Kong) error {
	_, err := fmt.Fprint(app.Stdout, versionText())
	app.Exit(0)
	return err
}

func versionText() string {
	build, _ := debug.ReadBuildInfo()
	return fmt.Sprintf("umpire %s\ncommit         %s\nbuilt with     %s for %s/%s\nstore format   %d\nrecord format  %d\n",
		hosting.Release(), commitOf(cmp.Or(build, &debug.BuildInfo{})), runtime.Version(), runtime.GOOS, runtime.GOARCH, store.Version, pbem.RecordFormat)
}

var pseudoVersion = regexp.MustCompile(`\d{14}-([0-9a-f]{12})`)

// commitOf falls back on the version, since `go install` records no commit.
func commitOf(build *debug.BuildInfo) string {
	settings := map[string]string{}
	for _, s := range build.Settings {
		settings[s.Key] = s.Value
	}
	switch commit, untagged := settings["vcs.revision"], pseudoVersion.FindStringSubmatch(build.Main.Version); {
	case commit != "" && settings["vcs.modified"] == "true":
		return commit + ", with changes"
	case commit != "":
		return commit
	case untagged != nil:
		return untagged[1]
	case build.Main.Sum != "":
		return "the one tagged " + build.Main.Version
	}
	return "unknown"
}
