package firemove

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/engine"
)

func (r *rules) Describe(v engine.View) engine.Sheet {
	b := Seen(v)
	sheet := engine.Sheet{Clock: fmt.Sprintf("turn %d of %d", b.Turn, r.exclusive.LastTurn(b)), Map: r.Map, Key: r.Ground.Key(), StandIns: r.standIns}
	if b.Phase == Deployment {
		sheet.Clock = "set-up"
	}
	if decision, _, asked := v.Asked(); asked {
		request := b.request(v, decision)
		sheet.Wanted, sheet.Request, sheet.Examples = request.Wanted, request.Text, request.Examples
	}
	for _, seat := range r.Scenario().Seats {
		letter := strings.ToUpper(string(seat[:1]))
		if nations := r.NationsOf(seat); len(nations) == 1 {
			letter = nations[0].Letter
		}
		sheet.Sides = append(sheet.Sides, engine.Side{Seat: seat, Name: r.SeatName(seat), Letter: letter})
	}
	for _, u := range b.Where(func(*Unit) bool { return true }) {
		c := engine.Counter{Seat: u.Seat(), Name: u.Name, Label: u.Label, Type: u.Type, Values: u.Face().String(), Hex: u.Hex, Eliminated: u.Is(Eliminated)}
		if u.Is(Reduced) && u.Alive() {
			c.Notes = append(c.Notes, "reduced")
		}
		sheet.Counters = append(sheet.Counters, c)
	}
	for _, n := range r.Nations {
		if hand := where(b.Hand(n.Seat), func(c Chit) bool { return c.Nation == n.ID }); hand != nil && v.Over() == nil {
			sheet.Score = append(sheet.Score, fmt.Sprintf("%s holds %s.", n.Name, b.nameChits(hand)))
		}
	}
	r.exclusive.Brief(b, v.Seat(), &sheet)
	return sheet
}
