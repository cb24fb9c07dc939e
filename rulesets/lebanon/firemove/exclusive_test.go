package firemove_test

import (
	"fmt"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/story"
	"github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// depots is a little game of the series. Its map has depots that can be bombarded, at
// which aircraft are at risk and Green's markers barred. Its score tells who has
// eliminated whom.
type depots struct{ firemove.System }

func (d depots) holds(h hex.Hex) bool { return d.Map.Region("depots").Contains(h) }

func (d depots) Site(_ *firemove.Board, _ firemove.Side, h hex.Hex) *firemove.Site {
	if !d.holds(h) {
		return nil
	}
	return &firemove.Site{Name: "the depot", Defense: 3}
}

func (d depots) Exposed(_ *firemove.Board, m *firemove.Marker, target hex.Hex) bool {
	return m.Aircraft && d.holds(target)
}

func (d depots) BarsMarker(_ *firemove.Board, c *firemove.Combat, n *firemove.Nation) *engine.Refusal {
	if d.holds(c.Target) && n.Word == "green" {
		return engine.Refuse("8.1.1", "Green's markers do not reach a depot").Try("Leave them out.")
	}
	return nil
}

func (d depots) Brief(b *firemove.Board, _ engine.Seat, sheet *engine.Sheet) {
	for _, u := range b.Where(func(u *firemove.Unit) bool { return u.Victor != 0 }) {
		sheet.Score = append(sheet.Score, fmt.Sprintf("%s fell to %s", u, d.Nations[u.Victor-1].Name))
	}
}

func TestAGameOfTheSeries(t *testing.T) {
	table := system
	table.Regions = []string{"depots"}
	table.Game = &firemove.Folio{Game: "depots", Exclusive: func(s *firemove.Setup) (firemove.Exclusive, error) {
		return depots{firemove.System{Setup: s}}, nil
	}}
	story.Run(t, "testdata/depots/*.txtar", table.Build)
}
