package store

import "errors"

// Census counts the games, so that whoever watches a daemon need not read them all.
type Census struct {
	InProgress int `json:"in_progress"`
	Over       int `json:"over"`
}

const censusKey = "census"

func (c *Census) add(g *Game, n int) {
	if g.Over {
		c.Over += n
	} else {
		c.InProgress += n
	}
}

// Census returns the count, or nil if TakeCensus has never been called.
func (t *Tx) Census() (*Census, error) { return get[Census](t, meta, censusKey) }

// TakeCensus reads every game that is not damaged. From then on PutGame keeps the count.
func (t *Tx) TakeCensus() error {
	var c Census
	for _, name := range t.GameNames() {
		switch game, err := t.Game(name); {
		case errors.Is(err, ErrDamaged):
		case err != nil:
			return err
		default:
			c.add(game, 1)
		}
	}
	return t.put(meta, []byte(censusKey), c)
}

// KeepCensus is TakeCensus unless a count is being kept, so that a start reads no game.
func (t *Tx) KeepCensus() error {
	if c, _ := t.Census(); c != nil { // a damaged one is written over
		return nil
	}
	return t.TakeCensus()
}

// recount follows a game that is about to be stored.
func (t *Tx) recount(g *Game) error {
	known := t.bucket(games).Get([]byte(g.Name)) != nil
	if known && !g.Over {
		return nil
	}
	c, _ := t.Census() // a damaged count must stop no game
	if c == nil {
		return nil
	}
	if old, _ := t.Game(g.Name); old != nil {
		c.add(old, -1)
	}
	c.add(g, 1)
	return t.put(meta, []byte(censusKey), c)
}
