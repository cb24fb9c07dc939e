package yugoslavia_test

import (
	"slices"
	"testing"

	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/modernbattles/sandtable"
)

func TestBotsFinishEveryGameInAboutOneLetterATurn(t *testing.T) {
	for _, name := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sandtable.SelfPlay(t, open(t, name))
		})
	}
}

func TestBotsUseTheSpecialRules(t *testing.T) {
	everywhere := []string{
		`is revealed`, `arrives in`, `\(Active table\)`, `\(Mobile table\)`, `attacks .* ground support point`,
		`FPF from .*ground support point`, `SP\d drops on`, `drifts`, `for river`, `UH1 (moves|arrives)`,
	}
	for name, own := range map[string][]string{
		"thrust":    {`UP1 drops on`, `may enter from turn`, `will never come`, `attacks .* with .*(Y[ITM]\d.*U[TMC]\d|U[TMC]\d.*Y[ITM]\d)`, `with .*UH1`},
		"relief":    {`Y\w+ leaves the map`, `may enter from turn`},
		"zagreb":    {`Withheld`, `NATO attacks S`, `Yugoslavia attacks`, `Soviet attacks U`, `Soviet attacks Y`},
		"civil-war": {`For Croatia`, `NATO joins Serbia`, `NATO joins Croatia`, `for the uprising`, `UP1 drops on`},
	} {
		playtest.BotsShow(t, open(t, name), slices.Concat(everywhere, own)...)
	}
}

func TestEveryExampleInAReportWouldBeAccepted(t *testing.T) {
	for _, name := range scenarios {
		playtest.ExamplesHold(t, open(t, name))
	}
}

func TestTheBotBeatsRandomPlay(t *testing.T) {
	for _, name := range scenarios {
		playtest.BeatsRandom(t, open(t, name), 4, 3)
	}
}

func TestTheRandomPlayerUsesTheSpecialRules(t *testing.T) {
	playtest.RandomPlayShows(t, open(t, "thrust"), `deploys in`, `SP\d drops on`, `arrives in`, `attacks .* ground support point`)
}
