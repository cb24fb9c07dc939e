package yugoslavia_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
	"github.com/umpire/umpire/rulesets/modernbattles/sandtable"
	"github.com/umpire/umpire/rulesets/modernbattles/yugoslavia"
)

// ending is a game's last position, and what it must come to.
type ending struct {
	// soviet and nato are the hexes of Zagreb that each holds.
	soviet, nato int
	// lost has a letter of casualties for each unit destroyed.
	lost             string
	verdict, winners string
}

var casualties = map[rune]string{
	'T': "soviet X 1-1-12 - armor soviet", 'G': "soviet X 1-1-1/1-9 - soviet",
	'M': "soviet X 1-1-12 - mechanized soviet", 'P': "soviet X 1-1-4 - paratroop soviet",
	'A': "nato X 1-1-12 - armor american", 'I': "nato X 1-1-8 - italian", 'Y': "LAST X 1-1-8 - yugoslav",
}

// check lays the Soviets along a road in row 02, and NATO along another in row 06.
func (e ending) check(t *testing.T, victory string, seats ...engine.Seat) {
	t.Helper()
	ground, position := "size 12 8\nregion zagreb 0604\n", ""
	for column := 1; column < 12; column++ {
		east, west := hex.At(column, 2), hex.At(column, 6)
		ground += fmt.Sprintf("road %s %s\nroad %s %s\n", east, hex.At(column+1, 2), west, hex.At(column+1, 6))
		if column <= e.soviet {
			ground, position = ground+fmt.Sprintln("region zagreb", east), position+fmt.Sprintf("soviet S%d 1-1-12 %s soviet\n", column, east)
		}
		if column <= e.nato {
			ground, position = ground+fmt.Sprintln("region zagreb", west), position+fmt.Sprintf("nato N%d 1-1-12 %s american\n", column, west)
		}
	}
	for i, letter := range e.lost {
		position += strings.NewReplacer("X", fmt.Sprint("X", i), "LAST", string(seats[len(seats)-1])).Replace(casualties[letter]) + " held\n"
	}
	game := yugoslavia.Ruleset()
	rules, err := sandtable.Builder(game, seats...)(map[string]string{"map": ground, "position": position, "scenario": "turns 1\nrule victory " + victory})
	if err != nil {
		t.Fatal(err)
	}
	start, _ := rules.Start()
	b := start.(*mb.Board)
	for i := range b.Units {
		if u := &b.Units[i]; u.Hex == hex.None {
			b.Remove(u, mb.Eliminated)
		}
	}
	exclusive, err := game.Exclusive(b.Setup())
	if err != nil {
		t.Fatal(err)
	}
	b.Phasing = mb.Side(len(seats) - 1)
	if got := exclusive.Judge(b); !strings.Contains(got.Text, e.verdict) || fmt.Sprint(got.Winners) != "["+e.winners+"]" {
		t.Errorf("%+v: got %v", e, *got)
	}
}

func TestVictoryInTheReliefColumn(t *testing.T) {
	for _, e := range []ending{ // [21.29]
		{0, 0, "", "drawn. Victory points: Soviet 0, NATO 0", ""},
		{0, 0, "T", "NATO wins a decisive victory. Victory points: Soviet 0, NATO 6", "nato"},
		{0, 0, "GA", "drawn. Victory points: Soviet 5, NATO 6", ""},
		{0, 0, "MI", "Soviet 3, NATO 4", ""},
		{0, 0, "PY", "Soviet 3, NATO 4", ""},
		{2, 2, "III", "drawn. Victory points: Soviet 29, NATO 20", ""},
		{3, 2, "", "Soviet wins a marginal victory. Victory points: Soviet 30, NATO 20", "soviet"},
		{3, 2, "III", "a marginal victory. Victory points: Soviet 39", "soviet"},
		{2, 4, "", "NATO wins a substantive victory", "nato"},
		{3, 1, "III", "a substantive victory. Victory points: Soviet 39, NATO 10", "soviet"},
		{4, 1, "", "a decisive victory", "soviet"},
		{0, 2, "YYYYYYYYI", "Soviet 27, NATO 20", ""},
		{0, 2, "YYYYYYYYA", "Soviet 29, NATO 20", ""},
		{0, 2, "YYYYYYYYY", "Soviet 57, NATO 20", "soviet"},
	} {
		e.check(t, "points", "soviet", "nato")
	}
}

func TestVictoryForThreePlayers(t *testing.T) {
	for _, e := range []ending{ // [21.39]
		{0, 0, "YYYYYYYYY", "Yugoslavia wins by stalemate. Victory points: Soviet 0, NATO 0", "yugoslav"},
		{7, 6, "TAI", "Soviet 78, NATO 66", "yugoslav"},
		{4, 6, "", "NATO wins a marginal victory and Yugoslavia wins by stalemate", "nato yugoslav"},
		{6, 3, "", "Soviet wins a substantive victory. Victory", "soviet"},
		{5, 0, "", "Soviet wins a marginal victory and Yugoslavia wins", "soviet yugoslav"},
		{0, 4, "MMM", "NATO wins a decisive victory. Victory points: Soviet 0, NATO 52", "nato"},
	} {
		e.check(t, "stalemate", "soviet", "nato", "yugoslav")
	}
}
