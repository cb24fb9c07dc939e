package lebanon

import (
	"github.com/umpire/umpire/engine"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

func (g *game) Brief(b *fm.Board, seat engine.Seat, sheet *engine.Sheet) {
	for _, h := range g.activeSites(b) {
		sheet.Markers = append(sheet.Markers, engine.Marker{Hex: h, Label: "SAM", Meaning: "a SAM site [13.0]"})
	}
	for _, limit := range g.limits {
		if b.Phase == fm.Deployment && b.Acting == seat && len(limit.bound(b, seat)) > 0 {
			sheet.Request = append(sheet.Request, limit.demand+".")
		}
	}
}

func (*game) Request(engine.View) engine.Request {
	return engine.Request{Wanted: "fire your SAMs", Examples: []string{"launch all"}}
}
