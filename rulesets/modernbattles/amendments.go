package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
)

// amendments are the ways in which play has made a unit differ from its row of
// units.txt. The unit's Counter is made from both, and made anew at each change.
type amendments struct {
	Owner *Side `json:"owner,omitempty"`
	// Marks are traits that the rules have given it.
	Marks []string `json:"marks,omitempty"`
	// Drawn is the place in its pool, from 1, of the strengths that it has shown.
	Drawn int32 `json:"drawn,omitempty"`
	// Due is its game-turn of arrival, if the rules have set one.
	Due int32 `json:"due,omitempty"`
}

// amend makes a unit's counter. The old one stays whole for other copies of the board.
func (b *Board) amend(u *Unit) {
	printed := b.rules.Counters[u.ID]
	c := *printed
	if u.Owner != nil {
		c.Side = *u.Owner
		c.name(c.Label, b.rules.sideLetter(c.Side))
	}
	if u.Due != 0 {
		c.Arrives = int(u.Due)
	}
	if u.Marks != nil {
		c.traits = lists.With(c.traits, u.Marks...)
	}
	if u.Drawn > 0 {
		s := c.Pool.Strengths[u.Drawn-1]
		c.Attack, c.Defense, c.Untried = s.Attack, s.Defense, false
	} else if c.Untried {
		mean := b.mean(c.Pool)
		c.Attack, c.Defense = rounded(mean.Attack), rounded(mean.Defense)
		c.attackRest, c.defenseRest = mean.Attack-100*c.Attack, mean.Defense-100*c.Defense
	}
	c.printed = Strength{c.Attack, c.Defense}
	b.rules.exclusive.Adjust(&c)
	if c.figures() != printed.figures() || c.Untried != printed.Untried {
		c.Values = c.face()
	}
	if c.Side != printed.Side || c.Movement != printed.Movement || u.Marks != nil {
		c.class = b.rules.classOf(&c)
	}
	u.Counter = &c
}

func (c *Counter) figures() [5]int {
	return [...]int{c.Attack, c.Defense, c.FPF, c.Range, int(c.Movement)}
}

// Mark gives a unit a trait, which the hooks then see on its counter.
func (b *Board) Mark(u *Unit, trait string) {
	if !u.Has(trait) {
		u.Marks = lists.With(u.Marks, trait)
		b.amend(u)
	}
}

// Unmark takes away a trait that Mark gave.
func (b *Board) Unmark(u *Unit, trait string) {
	if !slices.Contains(u.Marks, trait) {
		return
	}
	u.Marks = lists.Without(u.Marks, trait)
	b.amend(u)
}

// Transfer hands a unit to a side. It must not share its hex.
func (b *Board) Transfer(u *Unit, side Side) {
	u.Owner = &side
	b.amend(u)
}

// Schedule makes a unit that is off the map a reinforcement of some game-turn, or
// Held. One that was gone is back in play.
func (b *Board) Schedule(u *Unit, turn int) {
	u.Due, u.Status, u.Spent, u.departure = int32(turn), 0, 0, departure{}
	b.amend(u)
}

// departure says when and where a unit that is Gone went.
type departure struct {
	LeftOn int16   `json:"left_on,omitempty"`
	LeftAt hex.Hex `json:"left_at,omitempty"`
}

// Remove takes a unit out of play, as Eliminated, Exited or Removed. The caller
// tells the players.
func (b *Board) Remove(u *Unit, how Status) {
	b.departed(u, how)
	u.Status, u.departure = how, departure{LeftOn: int16(b.Turn), LeftAt: u.Hex}
	b.put(u, hex.None)
}
