package jerusalem

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

var (
	outOfZone     = &mb.Bar{Case: "15.15", Reason: "armor and mechanized units attack out of rough and mountain hexes only along a road or trail"}
	cityTarget    = &mb.Bar{Case: "15.15", Reason: "armor and mechanized units attack only into their zone of control, and none reaches into Jerusalem"}
	ruggedTarget  = &mb.Bar{Case: "15.14", Reason: "armor and mechanized units attack rough and mountain hexes only along a road or trail"}
	holyGround    = &mb.Bar{Case: "19.33", Reason: "no artillery may fire in a fight for the Old City"}
	holyGroundAir = &mb.Bar{Case: "19.32", Reason: "the Old City may not be bombed"}
)

// Obliges follows the zones of control, which leaves a fight voluntary in rugged
// ground [15.23], in Jerusalem [19.12] and against a garrison [20.11]. Tel Aviv
// has a rule for each side [16.25] [16.26].
func (r *rules) Obliges(_ *mb.Board, u, _ *mb.Unit, inZones bool) bool {
	switch {
	case r.telAviv.Contains(u.Hex):
		return false
	case u.Side == r.jordan && slices.ContainsFunc(r.telAviv.Hexes(), u.Hex.Touches):
		return true
	}
	return inZones
}

func (r *rules) BarsAttack(b *mb.Board, u *mb.Unit, x mb.Crossing) *mb.Bar {
	inCity := r.city.Contains(x.From) || r.city.Contains(x.To)
	switch {
	case x.River:
		return unbridged
	case u.Type != mb.Armor && u.Type != mb.Mechanized, b.Controls(u, x.To):
		return nil
	case u.Has(company) && inCity && (x.Road || x.Trail || !r.rugged(x.To)):
		// The companies belong in the city [19.22], where nobody has a zone.
		return nil
	case r.rugged(x.To):
		return ruggedTarget
	case inCity:
		return cityTarget
	}
	return outOfZone
}

func (r *rules) BarsArtillery(h hex.Hex) *mb.Bar {
	if r.oldCity.Contains(h) {
		return holyGround
	}
	return nil
}

func (r *rules) BarsAir(h hex.Hex) *mb.Bar {
	if r.oldCity.Contains(h) {
		return holyGroundAir
	}
	return nil
}

// Pursuit opens the way to Mount Scopus when Ammunition Hill is stormed on the
// first game-turn [22.0].
func (r *rules) Pursuit(b *mb.Board, paths [][]hex.Hex) [][]hex.Hex {
	c := b.Combat
	if b.Turn != 1 || b.Phasing != r.israel || !c.Result.Routs() || b.ByFireAlone(c) {
		return paths
	}
	for _, id := range c.Defenders {
		if u := b.Unit(id); u.Type == mb.Garrison && r.ammunitionHill.Contains(u.Start) && u.Is(mb.Eliminated) {
			return slices.Concat(paths, [][]hex.Hex{slices.Concat([]hex.Hex{u.Start}, r.scopus.Hexes())})
		}
	}
	return paths
}
