package kit

import (
	"cmp"

	"github.com/umpire/umpire/engine/terrain"
)

// Victory is a scenario's victory conditions: an exit, or else points.
type Victory struct {
	// Breaker, if set, wins by taking a unit off the edge Exit, and otherwise loses.
	Breaker *Side
	Exit    Edge
	Awards  []Award
}

// Award is victory points for ground at the end of the game.
type Award struct {
	Side   *Side
	Points int
	// Held says that the side needs a unit in the area, besides there being no enemy.
	Held bool
	Area *terrain.Area
}

func (k *Kit) readVictory() error {
	wins, points := k.rows("win"), k.rows("points")
	if len(wins)+len(points) != 1 {
		return k.section.Errorf("the scenario needs one way to win: give it either `points` or `win SEAT exit EDGE`")
	}
	for _, row := range wins {
		side, err1 := k.seatIn(row)
		_, err2 := oneOf(row, row.Word(2), []string{"exit"})
		edge, err3 := oneOf(row, row.Word(3), edgeNames)
		if err := cmp.Or(row.Exactly(4, "win SEAT exit EDGE"), err1, err2, err3); err != nil {
			return err
		}
		k.Victory.Breaker, k.Victory.Exit = side, Edge(edge)
	}
	for _, row := range points {
		if err := row.Exactly(1, "points"); err != nil {
			return err
		}
	}
	for _, row := range k.rows("award") {
		if err := row.Want(5, "award SEAT POINTS clear|held AREA"); err != nil {
			return err
		}
		if len(points) == 0 {
			return row.Errorf("this scenario is not won on points: remove the award, or the `win` row")
		}
		side, err1 := k.seatIn(row)
		worth, err2 := row.Int(2, 1, 9999)
		held, err3 := oneOf(row, row.Word(3), []string{"clear", "held"})
		area, err4 := k.Map.ReadArea(row, row.Fields[4:])
		if err := cmp.Or(err1, err2, err3, err4); err != nil {
			return err
		}
		k.Victory.Awards = append(k.Victory.Awards, Award{Side: side, Points: worth, Held: held == 1, Area: area})
	}
	return nil
}
