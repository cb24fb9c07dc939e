package kit

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// Charts are the game's tables.
type Charts struct {
	Terrain map[terrain.Kind]*Ground
	// spotting has the highest die that spots at up to each range.
	spotting []struct{ within, die int }
	// Spot has the modifiers of the target's status and the spotter's [10.D].
	Spot struct{ Moving, Firing, Missile, Recon, OP, Armored int }
	// Columns are those of the conventional fire table, weakest first.
	Columns []Column
	// Ratings has, for each side and kind of headquarters, those for each die.
	ratings map[string][Die]Rating
	// Delays has, for each side and Observer, the turns of delay, or 0 if it may not call fire.
	Delays [2][Observers]int
	// WindToward and WindSpeed have an entry for each die.
	WindToward [Die]hex.Direction
	WindSpeed  [Die]Speed
}

// Column is one of the conventional fire table [14.C].
type Column struct {
	Fire, Defense int
	Results       [Die]Result
}

func (c Column) String() string { return fmt.Sprintf("%d:%d", c.Fire, c.Defense) }

// Result is a cell of that table [11].
type Result int

// The results.
const (
	NoEffect Result = iota
	Suppress
	Hit
	Eliminate
)

func (r Result) String() string { return [...]string{"no effect", "suppress", "hit", "eliminate"}[r] }

// Rating is what is rolled for a headquarters. Only a TOC has Planning [4.B.2].
type Rating struct {
	Command  int `json:"command,omitzero"`
	Planning int `json:"planning,omitzero"`
}

func (r Rating) String() string {
	if r.Planning > 0 {
		return fmt.Sprintf("%d/%d", r.Command, r.Planning)
	}
	return strconv.Itoa(r.Command)
}

// Observer is a column of the delay chart [19.B.3].
type Observer int

// The observers. Observers is their number.
const (
	BySelf Observer = iota
	ByOwnOP
	ByOP
	ByHQ
	ByOther
	Observers
)

// Speed is that of the wind [20.A.2].
type Speed int

// The speeds.
const (
	Light Speed = iota
	Moderate
	Strong
)

var speeds = []string{"light", "moderate", "strong"}

func (s Speed) String() string { return speeds[s] }

// Spotting returns the highest die that spots at a range, before modifiers.
func (c *Charts) Spotting(distance int) int {
	for _, band := range c.spotting {
		if distance <= band.within {
			return band.die
		}
	}
	return c.spotting[len(c.spotting)-1].die
}

// Column returns the one for a fire value against a defense, rounded in the target's favor,
// or nil if the fire is too weak for any [14.C].
func (c *Charts) Column(fire, defense int) *Column {
	for i := range slices.Backward(c.Columns) {
		if column := &c.Columns[i]; fire*column.Defense >= defense*column.Fire {
			return column
		}
	}
	return nil
}

// Rating returns what a die gives a headquarters or a TOC [4.B.1].
func (c *Charts) Rating(hq *Counter, die int) Rating { return c.ratings[ratingKey(hq)][die-1] }

func ratingKey(hq *Counter) string {
	if hq.Role == TOC {
		return string(hq.Side.Seat) + " toc"
	}
	return string(hq.Side.Seat) + " " + hq.Commands().Level.String()
}
