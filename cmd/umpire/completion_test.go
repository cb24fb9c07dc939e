package main

import (
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/store"
)

func TestCompletionFollowsTheCommands(t *testing.T) {
	for line, want := range map[string]string{
		"rest":                                  "words restore",
		"--ver":                                 "words --version",
		"restore --new":                         "words --new-dice",
		"restore --new-dice ":                   "files",
		"serve --config ":                       "files",
		"serve --config=et":                     "files",
		"serve --data = ":                       "folders",
		"verify record.json a.eml ":             "files",
		"completion ":                           "words bash zsh fish",
		"demo --seed 3 jerusalem/hi":            "words " + historical,
		"demo --seed = 3 jerusalem/hi":          "words " + historical,
		"demo --seed ":                          "words",
		"play " + historical + " --seat ":       "words israel jordan",
		"play " + historical + " --seat=j":      "words jordan",
		"play " + historical + " --seat =":      "words israel jordan",
		"nonsense ":                             "words",
		"scenarios --nonsense=1 --nonsense --j": "words --json",
	} {
		out, _ := umpire(t, "", 0, append([]string{"completion", "bash", "--"}, strings.Split(line, " ")...)...)
		var got []string
		for answer := range strings.Lines(out) {
			got = append(got, strings.Fields(answer)[0])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q offers %q, want %q", line, got, want)
		}
	}
	for _, shell := range []string{"bash", "zsh", "fish"} {
		out, _ := umpire(t, "", 0, "completion", shell)
		wantIn(t, out, "completion "+shell+" -- ")
	}
}

func TestVersionNamesTheFormatsAndTheCommit(t *testing.T) {
	for _, word := range []string{"version", "--version"} {
		out, _ := umpire(t, "", 0, word)
		wantIn(t, out, fmt.Sprintf("store format   %d\nrecord format  %d\n", store.Version, pbem.RecordFormat))
	}
	for want, build := range map[string]debug.BuildInfo{
		"abc, with changes":     {Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: "abc"}, {Key: "vcs.modified", Value: "true"}}},
		"0123456789ab":          {Main: debug.Module{Version: "v0.0.0-20260605090000-0123456789ab", Sum: "h1:"}},
		"the one tagged v1.2.0": {Main: debug.Module{Version: "v1.2.0", Sum: "h1:"}},
		"unknown":               {Main: debug.Module{Version: "(devel)"}},
	} {
		if got := commitOf(&build); got != want {
			t.Errorf("the commit is %q, want %q", got, want)
		}
	}
}
