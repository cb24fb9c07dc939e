package lebanon

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// readObjectives reads `rule victory capture HEX...`. The city goes without saying.
func (g *game) readObjectives(row component.Row) error {
	objectives := slices.Clone(g.beirut)
	for _, text := range row.Fields[3:] {
		h, err := row.Hex(text, g.Map.Grid)
		if err != nil {
			return err
		}
		objectives = append(except(objectives, h), h)
	}
	if i := slices.IndexFunc(objectives, func(h hex.Hex) bool { return !g.Open(h) }); i >= 0 {
		return row.Errorf("no unit may enter the objective %s: name land that is in play, and keep the city in play", objectives[i])
	}
	if g.victory.objectives = objectives; len(objectives) == 0 {
		return row.Errorf("the map has no city, so there is nothing to capture: write `rule victory capture HEX...`")
	}
	return nil
}

// capture notes who was the last to enter each objective, even in passing [27.0].
func (g *game) capture(p *engine.Play, u *fm.Unit, path []hex.Hex) {
	b := fm.BoardOf(p)
	for _, h := range path {
		s := stateOf(b)
		switch taken := slices.Contains(s.Captured, h); {
		case !slices.Contains(g.victory.objectives, h) || taken == (u.Nation == g.syria):
			continue
		case taken:
			s.Captured = except(s.Captured, h)
		default:
			s.Captured = append(slices.Clip(s.Captured), h)
		}
		p.Announce(engine.Detail, u.Seat(), []hex.Hex{h}, "%s takes %s [27.0]", u.Nation.Name, g.Place(h))
	}
	// A combat is judged when its result has been taken, and its advance here.
	if g.holdsObjectives(b) {
		p.Push(fm.Judge())
	}
}

func (g *game) holdsObjectives(b *fm.Board) bool {
	return len(g.victory.objectives) > 0 && len(stateOf(b).Captured) == len(g.victory.objectives)
}

func (g *game) judgeCapture(b *fm.Board) engine.Verdict {
	switch {
	case wipedOut(b, g.syria.Side):
		return wins(g.plo, "Syria has no unit left [27.0]")
	case g.holdsObjectives(b):
		return wins(g.syria, "it has taken all its objectives [27.0]")
	case wipedOut(b, g.plo.Side):
		return wins(g.syria, "every PLO unit has been eliminated [27.0]")
	}
	return wins(g.plo, "Syria has taken %d of its %d objectives [27.0]", len(stateOf(b).Captured), len(g.victory.objectives))
}
