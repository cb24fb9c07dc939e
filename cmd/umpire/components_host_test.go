package main

import (
	"os"
	"strings"
	"testing"
)

func editFile(t *testing.T, path, old, now string) {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	wantIn(t, string(text), old)
	must(t, os.WriteFile(path, []byte(strings.Replace(string(text), old, now, 1)), 0o600))
}

// ownersStation has the real games, and a folder of components that its configuration names.
func ownersStation(t *testing.T) *station {
	s := newStation(t, false)
	s.halt()
	s.catalog = catalog()
	umpire(t, "", 0, "components", "export", "jerusalem", s.path("own"), "--csv")
	for _, file := range []string{"daemon.toml", "config.toml"} {
		editFile(t, s.path(file), "organisers = []", "organisers = ['anna@example.org']\ncomponents = 'own'\npictures = false")
	}
	return s
}

func TestANewGameUsesTheOwnersEditsAndARunningGameDoesNot(t *testing.T) {
	t.Parallel()
	s := ownersStation(t)
	begin := func(name string) stationMail {
		s.reply("anna", stationMail{}, "new "+name+" jerusalem/historical\nseat israel ben@example.org\nseat jordan bot")
		s.reply("ben", s.expect("ben", "Invitation", name), "join")
		return s.expect("ben", name, "YOUR MOVE")
	}
	// 0813 is mixed ground until the owner clears it, and 1/Moshe and 3/Moshe bring 10 against its 3.
	const attack = "check\nmove 1/Moshe 0613 0713\nmove 3/Moshe 0714\ntable mobile\nattack 0813 with 1/Moshe, 3/Moshe"
	ask := func(report stationMail, letter string, want ...string) {
		t.Helper()
		s.reply("ben", report, letter)
		wantIn(t, s.expect("ben").words, want...)
	}
	old := begin("before")

	editFile(t, s.path("own/jerusalem/map.txt"), "13 ...t..mm.", "13 ...t..m..")
	editFile(t, s.path("own/jerusalem/charts.csv"), "1,A1,A1,A1,Br,Br,D1,D2,D2,D3,D3,D4,De", "1,A1,A1,A1,Br,Br,D1,D2,D2,De,De,D4,De")
	s.halt()
	fresh := begin("after")
	wantEach := func() {
		t.Helper()
		ask(fresh, attack, "10 against 3, column +6,8. By die: De D3")
		ask(old, attack, "+7 shifted 1 for mixed, column +4,5. By die: D3 D2")
	}
	wantEach()

	s.halt()
	umpire(t, "", 0, "components", "export", "jerusalem", s.path("own"), "--force")
	wantEach()
	for _, mail := range s.all {
		if strings.Contains(string(mail.raw), "image/png") {
			t.Fatalf("%q has a picture, though the configuration wants none", mail.Subject)
		}
	}
}

func TestTheHostsCommandsUseTheConfigurationsFolder(t *testing.T) {
	t.Parallel()
	s := ownersStation(t)
	editFile(t, s.path("own/jerusalem/scenarios.txt"), "[scenario jihad]", "[scenario mine]")
	const create = "new mine jerusalem/mine --seat israel=anna@example.org --seat jordan=bot"
	s.says(create, "mine is created")
	s.says("components check", "Your own values are in scenarios.txt", "is sound")
	doctor := func(code int, phrases ...string) {
		t.Helper()
		out, _ := umpire(t, "", code, "doctor", "--wait", "0", "--config", s.path("daemon.toml"))
		wantIn(t, out, phrases...)
	}
	doctor(0, "jerusalem: your own values are in scenarios.txt")

	editFile(t, s.path("own/jerusalem/units.csv"), "'0614", "'4014")
	const fault = `units.csv row 11: "4014" is not a hex of the map`
	doctor(exitFailure, "FAILED  components", fault)
	s.refuses("components check", exitFailure, fault, "has 1 fault")
	s.refuses(create, exitFailure, fault)
	_, errs := umpire(t, "", exitFailure, "serve", "--config", s.path("daemon.toml"))
	wantIn(t, errs, fault)
	s.says("games", "jerusalem/mine")

	other := ownFolder(t, map[string]string{"jerusalem/terrain.txt": s.catalog[0].Components()["terrain.txt"]})
	s.says("--components " + other + " new third jerusalem/jihad --check --lot anna@example.org --lot bot")
}
