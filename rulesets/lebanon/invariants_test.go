package lebanon_test

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// wholeBoard returns the position of a saved game, secrets and all.
func (g *randomGame) wholeBoard(saved []byte) *fm.Board {
	var game struct{ Position json.RawMessage }
	if err := json.Unmarshal(saved, &game); err != nil {
		g.failf("%v", err)
	}
	position, err := g.Rules().LoadPosition(game.Position)
	if err != nil {
		g.failf("%v", err)
	}
	return position.(*fm.Board)
}

// publicSteps say nothing but what every seat knows. Each view has the steps that are
// pending while the game waits for mail, so no other may be among them.
var publicSteps = []string{
	"propose-deployment", "deployment", "announce-set-up", "begin-game-turn", "gathering", "open-part", "part", "next-phase", "judge", "consent-choice",
	"bid-turn", "bid-choice", "show-markers", "resolve-combat", "after-result", "end-combat", "lose-step", "loss-choice",
	"retreat-units", "retreat-choice", "retreat", "displacement-choice", "displace", "offer-advance", "advance-choice",
	"launch-choice", "finish-landings", "reload-sites",
}

func (g *randomGame) wantNoSecretInSteps(saved []byte) {
	var game struct{ Steps []struct{ Name string } }
	if err := json.Unmarshal(saved, &game); err != nil {
		g.failf("%v", err)
	}
	for _, step := range game.Steps {
		if !slices.Contains(publicSteps, step.Name) {
			g.failf("the step %s is pending while the game waits", step.Name)
		}
	}
}

// watch holds a game to its invariants from one step to the next.
type watch struct {
	*randomGame
	was        *fm.Board
	playerTurn int
	// deeds lists what may happen only once in a player-turn, and has.
	deeds []string
}

func (w *watch) afterStep(game *engine.Game, b *fm.Board) {
	if game.PlayerTurn != w.playerTurn {
		w.playerTurn, w.deeds = game.PlayerTurn, nil
	}
	if w.was != nil && w.was.Phase != fm.Deployment {
		w.checkUnits(b)
		w.checkMarkers(b)
		w.checkCombat(b, &b.Combat)
	}
	w.was = b
}

func (w *watch) once(format string, args ...any) {
	deed := fmt.Sprintf(format, args...)
	if slices.Contains(w.deeds, deed) {
		w.failf("%s twice in player-turn %d", deed, w.playerTurn)
	}
	w.deeds = append(w.deeds, deed)
}

// checkUnits wants each unit alone in its hex, dead or in the box [5.3].
func (w *watch) checkUnits(b *fm.Board) {
	for i := range b.Units {
		switch u, was := &b.Units[i], &w.was.Units[i]; {
		case u.Steps() > was.Steps():
			w.failf("%s has regained a step", u)
		case u.Hex != hex.None && (!u.Alive() || b.At(u.Hex) != u || !b.Setup().Open(u.Hex)):
			w.failf("%s is in %s, where it cannot be", u, u.Hex)
		case u.Hex == hex.None && u.Alive() && b.PostOf(u).Area != nil:
			w.failf("%s has vanished", u)
		case u.Is(fm.Eliminated) && u.Victor != 0 && b.Setup().Nations[u.Victor-1].Side == u.Side():
			w.failf("the loss of %s is put down to its own side", u)
		case u.Hex != was.Hex && b.Combat.Target == hex.None && u.Seat() != b.Acting:
			w.failf("%s has moved in the part of %s", u, b.Acting)
		}
	}
}

// drawn returns a nation's markers that are out of its pool, in order.
func drawn(b *fm.Board, n *fm.Nation) []fm.MarkerID {
	out := slices.Concat(b.Hands[n.ID], b.Spent, b.Lost)
	for _, chit := range b.Combat.Chits {
		if !b.Combat.Shown {
			out = append(out, chit.Marker)
		}
	}
	slices.Sort(out)
	return slices.DeleteFunc(out, func(id fm.MarkerID) bool { return !slices.Contains(n.Pool, id) })
}

// undrawn returns the rest of its pool, and false if more are out than it has.
func undrawn(b *fm.Board, n *fm.Nation) ([]fm.MarkerID, bool) {
	pool := slices.Clone(n.Pool)
	for _, id := range drawn(b, n) {
		i := slices.Index(pool, id)
		if i < 0 {
			return nil, false
		}
		pool = slices.Delete(pool, i, i+1)
	}
	return pool, true
}

// checkMarkers wants none made or mislaid, from one draw to the next [7.1] [7.2].
func (w *watch) checkMarkers(b *fm.Board) {
	for _, n := range b.Setup().Nations {
		_, fits := undrawn(b, n)
		if !fits || len(b.Hands[n.ID]) > n.Allotment(b.Turn) || len(b.Lost) < len(w.was.Lost) ||
			b.Turn == w.was.Turn && !slices.Equal(drawn(b, n), drawn(w.was, n)) {
			w.failf("%s had the markers %s, and has %s", n.Name, b.NameMarkers(drawn(w.was, n)), b.NameMarkers(drawn(b, n)))
		}
	}
	for _, h := range b.Bombarded {
		if count(b.Bombarded, func(other hex.Hex) bool { return other == h }) > 2 {
			w.failf("more than two markers have fallen on %s", h)
		}
	}
}

func count[T any](list []T, test func(T) bool) int {
	return len(slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !test(item) }))
}

// checkCombat holds a combat to its limits [8.0] [8.2.1] [14.0].
func (w *watch) checkCombat(b *fm.Board, c *fm.Combat) {
	if c.Target == hex.None {
		return
	}
	for _, n := range b.Setup().Nations {
		fighters, placed := b.Fighters(c, n.Side), b.Placed(c, n.Side)
		own := count(placed, func(chit fm.Chit) bool { return chit.Nation == n.ID })
		lends := len(fighters) > 0 && count(fighters, func(u *fm.Unit) bool { return u.Nation == n }) == 0
		if len(placed) > 2 || lends && own > 1 || c.Bombardment && own > 0 && n.Seat != b.Acting {
			w.failf("%s has %d of its side's %d markers in the combat at %s", n.Name, own, len(placed), c.Target)
		}
	}
	if w.was.Combat.Target != hex.None {
		return
	}
	if c.Site {
		w.once("the site in %s has been bombarded", c.Target)
	} else {
		w.once("%s has been attacked in the %s phase", b.Defender(c), b.Phase)
	}
	for _, u := range b.Fighters(c, b.Phasing) {
		if w.once("%s has attacked", u); u.Hex != hex.None && u.Hex.Distance(c.Target) != 1 || b.Phase == fm.MobileCombat && !u.Mobile {
			w.failf("%s in %s attacks %s in the %s phase", u, u.Hex, c.Target, b.Phase)
		}
	}
}
