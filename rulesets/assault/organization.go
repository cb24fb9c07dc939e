package assault

import (
	"slices"

	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// Formation is the state of a company, a staff or a larger formation.
type Formation struct {
	// Attached is the battalion to which a whole company is cross-attached [4.C.4].
	Attached kit.FormationID `json:"attached,omitzero"`
	Morale   Morale          `json:"morale,omitzero"`
	// Losses counts steps [17.A.1].
	Losses int `json:"losses,omitzero"`
	// Checked and Rallied say that it has had its morale check, and its attempt to rally, in this phase.
	Checked bool `json:"checked,omitzero"`
	Rallied bool `json:"rallied,omitzero"`
}

func (b *Board) formation(id kit.FormationID) *kit.Formation { return b.Kit.Formations[id-1] }

func (b *Board) state(f *kit.Formation) *Formation { return &b.Formations[f.ID-1] }

// above returns the formation to which one is now subordinate, or nil.
func (b *Board) above(f *kit.Formation) *kit.Formation {
	if id := b.state(f).Attached; id != 0 {
		return b.formation(id)
	}
	return f.Parent
}

// superior returns the smallest formation to which a unit is now subordinate, or nil for a dummy.
func (b *Board) superior(u *Unit) *kit.Formation {
	if u.Attached != 0 {
		return b.formation(u.Attached)
	}
	return u.Company
}

// isUnder reports whether a unit is subordinate to a formation [3.A] [4.C.4].
func (b *Board) isUnder(u *Unit, f *kit.Formation) bool {
	for over := b.superior(u); over != nil; over = b.above(over) {
		if over == f {
			return true
		}
	}
	return false
}

// company returns the one with which a real unit checks morale [17.A].
func (b *Board) company(u *Unit) *kit.Formation {
	if over := b.superior(u); over.Level <= kit.Company {
		return over
	}
	return u.Company
}

// members lists the units that check morale with a company, and are on the map.
func (b *Board) members(company *kit.Formation) []*Unit {
	return lists.Where(slices.Collect(b.army(company.Side)), func(u *Unit) bool { return u.isReal() && b.inPlay(u) && b.company(u) == company })
}

// platoon lists the units in the game that share a real unit's designation.
func (b *Board) platoon(u *Unit) []*Unit {
	return lists.Where(slices.Collect(b.army(u.Side)), func(mate *Unit) bool { return mate.Platoon == u.Platoon && mate.inGame() })
}

// staff returns a formation's headquarters or TOC if that is on the map, or nil.
func (b *Board) staff(c *kit.Counter) *Unit {
	if c == nil || !b.inPlay(b.unit(c.ID)) {
		return nil
	}
	return b.unit(c.ID)
}
