package main

import (
	"path/filepath"
	"testing"
)

func TestTheManualsAssaultScenarioPlaysAndVerifiesWithoutItsFolder(t *testing.T) {
	t.Parallel()
	const page = "components-assault.md"
	own := ownFolder(t, map[string]string{"assault/scenario_ridge.txt": blockOf(t, page, "scenario_ridge.txt")})
	all := commandsOn(t, page, own)
	wantIn(t, all, "assault/ridge", "assault/probe", "A rearguard at Sattelrod")
	out, _ := umpire(t, "plot G1 0912 max\ndone\nend\ndefault\nend\n", 0, "play", "assault/ridge", "--seat", "soviet", "--seed", "1", "--components", own)
	wantIn(t, out, "Timetable of G1: HE on 0912", "HE falls on 0912, with a fire value of 48") // [21] [19.D.1]

	played := t.TempDir()
	umpire(t, "", 0, "--components", own, "demo", "assault/ridge", "--seed", "1", "--out", played, "--text-only")
	umpire(t, "", 0, "verify", filepath.Join(played, "record.json"))
}
