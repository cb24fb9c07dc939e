package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// signalNotes returns what the roster says of the signals of one of the reader's units.
func (b *Board) signalNotes(u *Unit) []string {
	if !b.netted() || u.isDummy() {
		return nil
	}
	c, j, state := &engine.Counter{}, b.jammerOf(u), b.company(u)
	c.NoteIf(b.gearOf(u) >= 0, "direction finder")
	c.NoteIf(u.Radio.SearchRadar && b.detection(u) > 0 && b.Finds(u.side().Enemy), "radar %s", onOrOff(!b.radarOff(u)))
	c.NoteIf(j.On && !j.Covert, "jamming")
	c.NoteIf(j.On && j.Covert, "jamming covertly")
	c.NoteIf(j.Ready > b.Turn, "out until turn %d", j.Ready)
	c.NoteIf(state.Command == Assemble, "assembled %d of %d", min(state.Drilled, assemblyPhases), assemblyPhases)
	c.NoteIf(state.Command == Disassemble, "disassembled %d of %d", min(state.Drilled, disassemblyPhases), disassemblyPhases)
	c.NoteIf(slices.Contains(b.Nets.Furled, u.ID), "flags off")
	c.NoteIf(u.IsHQ() && b.offTheAir(u.side()), "%s", orders.Counted(b.motorcyclesAt(u), "motorcycle"))
	c.NoteIf(b.lineWords(u) != "", "%s", b.lineWords(u))
	for _, d := range b.Nets.Dispatches {
		c.NoteIf(d.Bearer == u.ID && d.Held, "carries %s", d)
	}
	return c.Notes
}

// signalRemarks tells a reader, who may be nil, of a side's signals.
func (b *Board) signalRemarks(side, reader *kit.Side) (remarks []string) {
	add := func(holds bool, format string, args ...any) {
		if holds {
			remarks = append(remarks, fmt.Sprintf(format, args...))
		}
	}
	add(b.jamming(side.Enemy), "Jammed by %s.", side.Enemy.Name)
	add(b.Nets.Silent[side.Index], "Keeping radio silence.")
	for _, r := range b.Nets.Radars {
		u := b.unit(r.Unit)
		add(u.side() == side && side != reader && u.inGame(), "%s has its search radar off.", u)
	}
	for _, x := range b.freshFixes(side) {
		add(true, "Located by radio: %s %s, turn %d.", b.unit(x.Unit), b.fixWords(x), x.Turn)
	}
	for _, d := range b.Nets.Dispatches {
		switch {
		case d.Side != side.Index || d.Held:
		case d.Bearer != 0:
			add(true, "Waiting at %s for %s: %s.", b.unit(d.From), b.unit(d.Bearer), d)
		case d.Due > 0:
			add(true, "With a messenger, to be read in %s: %s.", orders.Counted(d.Due, "command phase"), d)
		default:
			add(true, "To go by messenger in your next command phase: %s.", d)
		}
	}
	return remarks
}

// signalMarkers returns those for a reader's map.
func (b *Board) signalMarkers(own *kit.Side) (markers []engine.Marker) {
	if own == nil || !b.netted() {
		return nil
	}
	add := func(h hex.Hex, label, meaning string) {
		if m := (engine.Marker{Hex: h, Label: label, Meaning: meaning}); !slices.Contains(markers, m) {
			markers = append(markers, m)
		}
	}
	for _, x := range b.freshFixes(own.Enemy) {
		add(x.Hex, "fix", "an enemy that direction finding has located [26.1]")
	}
	for _, line := range b.linesOf(own) {
		for _, h := range line.Hexes {
			switch {
			case b.isCut(own, h, line.Buried):
				add(h, "cut", "a break in your telephone line [26.63]")
			case !line.Buried:
				add(h, "wire", "your telephone wire, which heavy vehicles break [26.65]")
			case slices.Contains(line.Posts, h):
				add(h, "phone", "a telephone of your buried line [26.62]")
			}
		}
	}
	for i := 0; i < b.Map.Size() && b.Uses(kit.OptionObservatories); i++ {
		if h := b.Map.Hex(i); b.Signals.Observatories[h] > 0 {
			add(h, "tower", fmt.Sprintf("an observatory, %d levels high for flags and lamps [26.86]", b.storeys(h)))
		}
	}
	return markers
}

// requestSignals adds to the request for a side's set-up or move.
func (b *Board) requestSignals(r *engine.Request, side *kit.Side) {
	if !b.netted() {
		return
	}
	if b.Turn == 0 && b.Finds(side) {
		r.Say("Your direction finders listen at the end of each game-turn, if they are on Overwatch [26.1].")
		r.Show("standing locate at headquarters artillery")
	}
	if b.Turn == 0 && b.Finds(side.Enemy) {
		r.Say("%s can locate your headquarters and mortars by radio. `help signal` tells of radio silence [26.16].", side.Enemy.Name)
	}
	if b.Turn == 0 && b.Jams(side.Enemy) {
		r.Say("%s can jam your radios. Keep each company within %d hexes of its headquarters, or of a unit that can relay [26.71], and plot your guns ahead [26.52].", side.Enemy.Name, radioRange)
	}
	for _, u := range b.counters(side, func(u *Unit) bool { return u.Class == kit.Jammer && b.Turn > 0 }) {
		if !b.jammerOf(u).On && b.mayStartJammer(u) == nil {
			r.Say("%s is ready to try to jam [26.25].", u)
			r.Show("jam %s", u)
		}
	}
	if !b.offTheAir(side) {
		return
	}
	companies, guns := b.netOf(side).unreached()
	if companies != nil {
		r.Say("Cut off as they stand: %s. They can be given only Overwatch, Withdraw or the command that they have [26.41]. Any other goes by messenger.", orders.List(companies, "and"))
	} else {
		r.Say("You have no long-range radio, but every company is in touch with its headquarters as it stands.")
	}
	if guns != nil {
		text := "No fire plot can reach %s, except by messenger [26.51]."
		if slices.ContainsFunc(guns, func(name string) bool { return b.Battery(name).Unit != 0 }) {
			text += " A mortar can still be plotted on a hex that it sees."
		}
		r.Say(text, orders.List(guns, "or"))
	}
}

// unreached names the companies and the guns that have no link with their headquarters.
func (n *net) unreached() (companies, guns []string) {
	for _, c := range n.Kit.Companies {
		if c.Force.Side != n.side {
			continue
		}
		if _, linked := n.reach(c, ""); !linked {
			companies = append(companies, c.Name)
		}
	}
	for _, gun := range n.gunsOf(n.side) {
		if _, linked := n.reachGun(gun, ""); !linked && (gun.Unit == 0 || n.body(n.unit(gun.Unit)).onMap()) {
			guns = append(guns, gun.Name)
		}
	}
	return companies, guns
}
