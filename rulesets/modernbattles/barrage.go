package modernbattles

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

// barrage is fire that has been announced on a hex and has not yet fallen. It
// joins the attack on that hex, or falls alone when the turn ends.
type barrage struct {
	Hex     hex.Hex  `json:"hex"`
	Guns    []UnitID `json:"guns,omitempty"`
	Support int      `json:"support,omitempty"`
	// Optional marks fire that may follow a displaced unit [7.83]. It falls only
	// if an order names it.
	Optional bool `json:"optional,omitempty"`
}

// barragesFixed reports whether it is too late to announce another barrage.
func (b *Board) barragesFixed() bool { return b.Firing && b.rules.folio.BarragesFixedBy != "" }

func (b *Board) refuseLateBarrage(what string) error {
	return engine.Refuse(b.rules.folio.BarragesFixedBy, "%s was not among the barrages fixed before the first die", what).
		Try("Leave it out. To attack in several letters, announce later fire with `barrage` in the first.")
}

// aimOf returns the hex on which a gun's fire is announced, or hex.None.
func (b *Board) aimOf(gun *Unit) hex.Hex {
	for _, br := range b.Barrages {
		if slices.Contains(br.Guns, gun.ID) {
			return br.Hex
		}
	}
	return hex.None
}

// underBarrage reports whether announced fire is sure to fall on a hex.
func (b *Board) underBarrage(h hex.Hex) bool {
	return slices.ContainsFunc(b.Barrages, func(br barrage) bool {
		able := slices.ContainsFunc(br.Guns, func(id UnitID) bool { return !b.Unit(id).Is(displaced | Eliminated) })
		return br.Hex == h && !br.Optional && (able || br.Support > 0)
	})
}

// announcedSupport returns the support that must fall on some hexes, and that
// together with what may.
func (b *Board) announcedSupport(targets []hex.Hex) (announced, permitted int) {
	for _, br := range b.Barrages {
		if slices.Contains(targets, br.Hex) {
			if permitted += br.Support; !br.Optional {
				announced += br.Support
			}
		}
	}
	return announced, permitted
}

// inRange returns the first of some hexes that a gun can reach [8.12] [8.61].
func inRange(gun *Unit, targets []hex.Hex) (hex.Hex, bool) {
	for _, h := range targets {
		if gun.Hex.Distance(h) <= gun.Range {
			return h, true
		}
	}
	return hex.None, false
}

// mayBarrage says why a gun cannot fire on some hexes from afar, if it cannot.
// One hex in range is enough [8.22].
func (b *Board) mayBarrage(gun *Unit, targets []hex.Hex) error {
	if near := b.targetsOf(gun); gun.Is(mustAttack) && near != nil {
		return engine.Refuse("8.32", "%s is engaged with an adjacent enemy, and cannot fire at a distant one", gun).
			Try("It must attack %s.", orders.ListHexes(near, "or"))
	}
	if aim := b.aimOf(gun); aim != hex.None && !slices.Contains(targets, aim) {
		if slices.ContainsFunc(b.Barrages, func(br barrage) bool { return br.Optional && slices.Contains(br.Guns, gun.ID) }) {
			return engine.Refuse("7.83", "The barrage by %s was called off when its target was displaced", gun).
				Try("It may now fire only on %s.", aim)
		}
		return engine.Refuse("7.14", "%s is committed to the barrage on %s", gun, aim).Try("Use it in one attack only.").ForGood()
	}
	for _, h := range targets {
		if bar := b.rules.exclusive.BarsArtillery(h); bar != nil {
			return engine.Refuse(bar.Case, "%s cannot fire on %s: %s", gun, h, bar.Reason).Try("Leave it out.").ForGood()
		}
	}
	if bar := b.rules.exclusive.BarsFire(b, gun.Side, gun, targets); bar != nil {
		return engine.Refuse(bar.Case, "%s cannot fire on %s: %s", gun, orders.ListHexes(targets, "and"), bar.Reason).Try("Leave it out.")
	}
	if _, ok := inRange(gun, targets); !ok {
		return engine.Refuse("8.11", "%s has a range of %d, and %s is %s from %s",
			gun, gun.Range, targets[0], orders.Counted(gun.Hex.Distance(targets[0]), "hex"), gun.Hex).Try("Leave it out, or move it nearer first.").ForGood()
	}
	return nil
}

// announceBarrages commits guns and support to their hexes.
type announceBarrages struct {
	Barrages []barrage `json:"barrages"`
}

func (announceBarrages) StepName() string { return "announce-barrages" }

func (s announceBarrages) Do(p *engine.Play) {
	b := BoardOf(p)
	for _, br := range s.Barrages {
		b.announce(br)
	}
	for _, br := range byHex(s.Barrages) {
		p.Announce(engine.Noted, b.seat(b.Phasing), []hex.Hex{br.Hex}, "Barrage announced on %s: %s", br.Hex, b.nameFire(br.Guns, br.Support))
	}
}

// byHex merges the barrages on each hex.
func byHex(barrages []barrage) []barrage {
	var merged []barrage
	for _, br := range barrages {
		i := slices.IndexFunc(merged, func(m barrage) bool { return m.Hex == br.Hex && m.Optional == br.Optional })
		if i < 0 {
			merged = append(merged, br)
			continue
		}
		merged[i].Guns, merged[i].Support = lists.With(merged[i].Guns, br.Guns...), merged[i].Support+br.Support
	}
	return merged
}

// nameFire lists units, and then an amount of support.
func (b *Board) nameFire(units []UnitID, support int) string {
	names := roster.Names(b.units(units))
	if support > 0 {
		names = append(names, orders.Counted(support, b.rules.air.Name))
	}
	return orders.List(names, "and")
}

// suppressArtillery takes the FPF from every enemy gun under an announced barrage.
func suppressArtillery(p *engine.Play) {
	b := BoardOf(p)
	for gun := range b.Enemies(b.Phasing) {
		if gun.Type == Artillery && b.underBarrage(gun.Hex) {
			gun.Status |= suppressed
			p.Announce(engine.Noted, b.seat(b.Phasing), []hex.Hex{gun.Hex}, "%s in %s is suppressed, and can give no FPF [%s]",
				gun, gun.Hex, b.rules.folio.BarragesFixedBy)
		}
	}
}

// unfiredBarrage returns the next announced barrage that no attack has used.
func (b *Board) unfiredBarrage() (Combat, bool) {
	for _, br := range b.Barrages {
		if b.underBarrage(br.Hex) && b.attackable(br.Hex) {
			c := Combat{Targets: []hex.Hex{br.Hex}}
			if b.complete(&c); b.rules.exclusive.VetAttack(b, c) == nil {
				return c, true
			}
		}
	}
	return Combat{}, false
}

// cancelBarrages calls off the fire on a hex from which its target has just been
// displaced. That fire may be aimed at the unit's new hex instead [7.83].
func cancelBarrages(p *engine.Play, from hex.Hex, u *Unit) {
	b := BoardOf(p)
	if u.Side == b.Phasing || !slices.ContainsFunc(b.Barrages, func(br barrage) bool { return br.Hex == from }) {
		return
	}
	var kept []barrage
	for _, br := range b.Barrages {
		if br.Hex == from && b.barragesFixed() {
			br.Hex, br.Optional = u.Hex, true
		}
		if br.Hex == from {
			b.SupportUsed[b.Phasing] -= br.Support
		} else {
			kept = append(kept, br)
		}
	}
	b.Barrages = kept
	p.Announce(engine.Detail, b.seat(b.Phasing), []hex.Hex{from}, "The barrage on %s is called off, and may be aimed at %s instead [7.83]", from, u.Hex)
}

// describeBarrages says what fire is announced and has not fallen.
func (b *Board) describeBarrages() []string {
	var lines []string
	for _, br := range byHex(b.Barrages) {
		when := "joins your attack on that hex, or falls alone at `done`"
		if br.Optional {
			when = "falls only if you order it"
		}
		if b.attackable(br.Hex) {
			lines = append(lines, fmt.Sprintf("The barrage on %s by %s %s.", br.Hex, b.nameFire(br.Guns, br.Support), when))
		}
	}
	return lines
}
