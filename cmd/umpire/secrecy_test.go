package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/pbem/twins"
)

// The test below compares what each picture would be drawn from. This one draws them.
func TestNoSecretMakesADifferenceToThePictures(t *testing.T) {
	t.Parallel()
	const scenario = "mechwar/first-contact"
	ruleset, err := catalog().Ruleset(scenario)
	must(t, err)
	_, err = twins.Test{Ruleset: ruleset, Scenario: scenario, Seed: 1, Quick: true, Draw: true}.Run()
	must(t, err)
}

// A ruleset is held to this by being in the catalog.
func TestNoSecretMakesADifferenceToTheOtherSeats(t *testing.T) {
	scenarios, err := catalog().Scenarios()
	if err != nil {
		t.Fatal(err)
	}
	for i, scenario := range scenarios {
		ruleset, err := catalog().Ruleset(scenario.ID)
		if err != nil {
			t.Fatal(err)
		}
		for _, options := range variantsOf(scenario) {
			t.Run(strings.Join(append([]string{scenario.ID}, options...), "+"), func(t *testing.T) {
				t.Parallel()
				// Every Lebanon scenario can be played blind, to the same effect, so one is tried at length. So is the shortest of each double-blind game.
				quick := testing.Short() || slices.Contains(options, "blind") && scenario.ID != "lebanon/1982" ||
					doubleBlind(scenario.ID) && scenario.ID != "mechwar/first-contact" && scenario.ID != "assault/probe"
				tally, err := twins.Test{Ruleset: ruleset, Scenario: scenario.ID, Options: options, Seed: uint64(i + 1), Quick: quick}.Run()
				if err != nil {
					t.Error(err)
				}
				// An ally's letter always waits for the other's.
				if scenario.ID == "lebanon/1982-three" && tally["the rest of a letter that waits"] == 0 {
					t.Error("no twins differed in a waiting letter")
				}
				t.Log("reports compared:", tally)
			})
		}
	}
}
