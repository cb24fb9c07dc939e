package firemove

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
)

// mission is a combat that the seat could order, with the markers given to it so far.
type mission struct {
	Combat
	// gain rates it with some points of support.
	gain func(fire int) int
	// room is how many more markers it can take, and fire the points that it has.
	room, fire int
	// assault and blow are nil against a site, and assault also in any other bombardment.
	assault *assault
	blow    *blow
}

// fight shares out the markers, and writes the bombardments and the attacks.
func (t *bot) fight(assaults []*assault) {
	var missions []*mission
	if t.Phase <= Bombardment && len(t.hand) > t.plan.Reserve {
		missions = t.bombardments()
	}
	for _, a := range assaults {
		if members := a.members(); slices.ContainsFunc(members, func(p *piece) bool { return p.Seat() == t.seat }) {
			attack, _ := t.blows(a, t.exits(a.Unit) == 0)
			m := t.missionOf(&attack, markersPerCombat)
			for _, p := range members {
				m.Attackers = append(m.Attackers, p.ID)
			}
			m.assault, missions = a, append(missions, m)
		}
	}
	for t.allot(missions) {
	}
	for _, m := range missions {
		switch {
		case !m.Bombardment:
			t.writeAttack(m)
		case m.Chits != nil:
			t.writeBombardment(m)
		}
	}
}

func (t *bot) missionOf(w *blow, room int) *mission {
	return &mission{
		Combat: Combat{Target: w.Hex, Defender: w.ID, Bombardment: w.bombardment}, blow: w, room: room,
		gain: func(fire int) int { return t.foresee(w, fire).gain * w.survives / 100 },
	}
}

// bombardments lists the sites and then the units that markers alone might harm.
func (t *bot) bombardments() (missions []*mission) {
	room := func(h hex.Hex) int {
		return markersPerCombat - len(lists.Where(t.Bombarded, func(fallen hex.Hex) bool { return fallen == h }))
	}
	for _, goal := range t.plan.Sites {
		// A site that one of the side's units stands in is that unit's business.
		if c, err := t.bombard(goal.Hex, true); err == nil && (t.At(goal.Hex) == nil || t.At(goal.Hex).Side() != t.side) {
			missions = append(missions, &mission{Combat: c, room: room(goal.Hex), gain: t.siteGain(c, goal.Worth)})
		}
	}
	for _, x := range t.targets {
		w := &blow{target: x, bombardment: true, differential: -x.defense, shift: x.cover, trapped: t.exits(x.Unit) == 0}
		if t.InEnemyZone(x.Hex, x.Side()) {
			w.loss = StepWorth // friendly fire
		}
		if m := t.missionOf(w, room(x.Hex)); !x.Is(WasAttacked) && m.gain(hex.Unlimited/2) > markerWorth {
			missions = append(missions, m)
		}
	}
	return missions
}

func (t *bot) siteGain(c Combat, worth int) func(fire int) int {
	odds := t.Odds(&c)
	gains := make([]int, t.rules.Table.Columns())
	for column := range gains {
		for die := 1; die <= chart.DieSides; die++ {
			switch r, _ := t.effect(&c, t.rules.Table.Result(column, die)); r {
			case DefenderEliminated:
				gains[column] += worth / chart.DieSides
			case AttackerReduced:
				gains[column] -= StepWorth / chart.DieSides
			}
		}
	}
	return func(fire int) int {
		return gains[t.rules.Table.Shift(t.rules.Table.Column(fire-odds.Defense), odds.Shift)]
	}
}

// allot gives one mission the marker, or the pair, that gains most for its points. It
// reports whether any gains at all.
func (t *bot) allot(missions []*mission) bool {
	spare := len(t.hand) - t.plan.Reserve
	values := make([]int, len(t.hand))
	for i, chit := range t.hand {
		values[i] = t.Worth(chit)
	}
	var best struct {
		*mission
		picks      []int
		gain, cost int
	}
	for _, m := range missions {
		room := min(m.room, spare)
		if room <= 0 {
			continue
		}
		now := 0
		if m.Chits != nil || !m.Bombardment {
			now = m.gain(m.fire)
		}
		risks := t.risks(m)
		try := func(picks ...int) {
			const overhead = 4 // a marker is worth more than its points, since a combat takes only two
			fire, gain, cost := m.fire, -now, 0
			for _, i := range picks {
				fire, gain, cost = fire+values[i], gain-risks[i], cost+values[i]+overhead
			}
			if gain += m.gain(fire); gain > 0 && (best.mission == nil || gain*best.cost > best.gain*cost) && t.allows(m, picks) {
				best.mission, best.picks, best.gain, best.cost = m, slices.Clone(picks), gain, cost
			}
		}
		for i := range t.hand {
			if i > 0 && t.hand[i] == t.hand[i-1] {
				continue
			}
			try(i)
			for j := i + 1; j < len(t.hand) && room > 1; j++ {
				if j == i+1 || t.hand[j] != t.hand[j-1] {
					try(i, j)
				}
			}
		}
	}
	if best.mission == nil {
		return false
	}
	for _, i := range best.picks {
		best.Chits, best.fire = append(best.Chits, t.hand[i]), best.fire+values[i]
	}
	for _, i := range slices.Backward(best.picks) {
		t.hand = slices.Delete(t.hand, i, i+1)
	}
	for _, m := range missions {
		// A site and the unit in its hex share the hex's limit [8.1].
		if m == best.mission || m.Bombardment && best.Bombardment && m.Target == best.Target {
			m.room -= len(best.picks)
		}
	}
	return true
}

// risks returns what it may cost to use each marker in hand on a mission.
func (t *bot) risks(m *mission) []int {
	risks := make([]int, len(t.hand))
	for i, chit := range t.hand {
		if t.plan.Risk > 0 && chit.Marker != FaceDown && t.rules.exclusive.Exposed(t.Board, t.rules.Markers[chit.Marker], m.Target) {
			risks[i] = t.plan.Risk
		}
	}
	return risks
}

// allows asks the game's own rules whether a mission may take some more markers.
func (t *bot) allows(m *mission, picks []int) bool {
	c := m.Combat
	for _, i := range picks {
		if t.rules.exclusive.BarsMarker(t.Board, &c, t.rules.Nations[t.hand[i].Nation]) != nil {
			return false
		}
		c.Chits = lists.With(c.Chits, t.hand[i])
	}
	return true
}

// support words the markers of a mission: by name, unless they are drawn blind.
func (t *bot) support(m *mission) string {
	switch {
	case m.Chits == nil:
		return ""
	case t.rules.blind:
		return fmt.Sprintf(" support up to %d", len(m.Chits))
	}
	return " support " + t.nameChits(m.Chits)
}

func (t *bot) bombardOrder(m *mission) string {
	if m.Site {
		return fmt.Sprintf("bombard %s site%s", m.Target, t.support(m))
	}
	return fmt.Sprintf("bombard %s%s", m.Target, t.support(m))
}

func (t *bot) writeBombardment(m *mission) {
	if t.write("%s", t.bombardOrder(m)); m.Site {
		return
	}
	m.blow.survives = m.blow.survives * (100 - t.foresee(m.blow, m.fire).clears) / 100
}

func (t *bot) writeAttack(m *mission) {
	members := m.assault.members()
	ally := slices.IndexFunc(members, func(p *piece) bool { return p.Seat() != t.seat })
	// An ally counts on a joint attack, whatever markers this seat has drawn.
	if ally < 0 && m.gain(m.fire) <= 0 {
		t.hand = append(t.hand, m.Chits...)
		return
	}
	condition := ""
	switch {
	case ally >= 0:
		condition = fmt.Sprintf("if %s is at %s then ", members[ally].Name, members[ally].Hex)
	case m.blow.survives < 100:
		condition = fmt.Sprintf("if %s is enemy then ", m.Target)
	}
	bid := t.support(m)
	// Where the defender's markers could shift the column, the reserve answers them.
	best := t.rules.Table.Least(t.rules.Table.Columns() - 1)
	if len(m.Chits) < markersPerCombat && t.plan.Reserve > 0 && t.threat.answer > 0 && m.blow.differential+m.fire < best+t.threat.answer {
		bid += " answer one with one"
		if m.Chits == nil {
			bid += fmt.Sprintf(" until %+d", best)
		}
	}
	t.write("%sattack %s with %s%s", condition, m.Target, roster.List(t.units(m.Attackers)), bid)
	if ally < 0 && t.prizes[t.index(m.Target)] != 0 && !m.blow.trapped {
		t.write("advance all")
	}
	for _, p := range members {
		p.Status |= HasAttacked
	}
	m.blow.survives = m.blow.survives * (100 - t.foresee(m.blow, m.fire).clears) / 100
}
