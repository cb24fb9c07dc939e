package mechwar

import (
	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// targetKinds has the words by which a standing order knows each class.
var targetKinds = map[kit.Class]string{
	kit.Tank: "tanks", kit.Carrier: "carriers", kit.Scout: "scouts", kit.Launcher: "launchers", kit.Mortar: "mortars",
	kit.BattalionHQ: "headquarters", kit.BrigadeHQ: "headquarters", kit.Infantry: "infantry",
	kit.TowedGun: "guns", kit.AirDefense: "air-defense", kit.Bridger: "bridgers", kit.Jammer: "jammers", kit.Helicopter: "helicopters",
}

// fire returns when and at what a unit will fire, since it is never forced to [8.23].
func (s *standingOrders) fire(u *Unit) *discipline.Fire {
	now := plight{u.ID, u.Strength, s.board.body(u).Hex}
	if s.disciplines[now] == nil {
		if s.disciplines == nil {
			s.disciplines = map[plight]*discipline.Fire{}
		}
		s.disciplines[now] = s.board.subject(u).Fire(s.list)
	}
	return s.disciplines[now]
}

// rank places a target among the priorities of a discipline, lowest first, and says if it is one at all.
func (b *Board) rank(d *discipline.Fire, target *Unit) (int, bool) {
	return d.Rank(func(words []string) bool { return b.among(words, target) }, func(kind string) bool {
		return kind == targetKinds[target.Class] || kind == "vehicles" && !target.OnFoot() && !target.Flies()
	})
}
