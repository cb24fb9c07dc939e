package mechwar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// conditions gives the light, the weather and the optional rules, if the game has any of them.
func (b *Board) conditions() (lines []string) {
	if words := b.climateWords(); words != "" {
		lines = append(lines, "Conditions: "+words+".")
	}
	if options := b.InUse(); b.Turn == 0 && len(options) > 0 {
		lines = append(lines, "Optional rules in play: "+orders.List(options, "and")+".")
	}
	return lines
}

// noteCondition adds what the advanced rules put on the status sheet of one of the reader's units.
func (b *Board) noteCondition(c *engine.Counter, u *Unit) {
	c.NoteIf(b.inAmbush(u) && u.Company.Independent, "in ambush for %s", b.ambushOf(u))
	c.NoteIf(u.Firing, fireAndMoveWord)
	c.NoteIf(u.Camouflaged, "camouflaged")
	c.NoteIf(u.Lurking, "hidden")
	c.NoteIf(u.Fixes != hex.None, "light on %s", u.Fixes)
	if b.dark() && u.lamp() == unlit {
		c.NoteIf(u.Infrared && u.White, "has both lights")
		c.NoteIf(u.Infrared && !u.White, "has infrared")
		c.NoteIf(u.White && !u.Infrared, "has white light")
	}
	c.NoteIf(b.dark() && u.Ambient, "night sight")
	c.NoteIf(b.Uses(kit.OptionRiverCrossing) && u.isReal() && u.Swims != kit.NoSwimmer, "swims")
	c.NoteIf(u.plows() > 0, "%s", orders.Counted(u.plows(), "plow"))
	c.NoteIf(u.Probing > 0, "in mines for %s", orders.Counted(u.Probing, "phase"))
	c.NoteIf(u.Lane != hex.None, "safe only back to %s", u.Lane)
	c.NoteIf(u.Class == kit.Bridger, "%s", orders.Counted(u.sections(), "section"))
	if u.Job.Task != "" {
		done, needed := b.progress(u)
		c.NoteIf(true, "%s (%d of %d)", u.Job, done, needed)
	}
	if levels := b.ammunitionNote(u); levels != "" {
		c.NoteIf(true, "ammunition %s", levels)
	}
	c.Notes = append(c.Notes, b.signalNotes(u)...)
}

// worksRemarks lists a side's minefields, ferries, charges and ramps, as far as a reader knows them.
func (b *Board) worksRemarks(side, reader *kit.Side) (remarks []string) {
	var headings []string
	places := map[string][]string{}
	list := func(heading string, place fmt.Stringer) {
		if places[heading] == nil {
			headings = append(headings, heading)
		}
		places[heading] = append(places[heading], place.String())
	}
	for _, m := range b.Mines {
		if m.Side == side.Index {
			list("Minefields, "+m.status(side == reader), m.Hex)
		}
	}
	for _, s := range b.Spans {
		if s.Ferry && !s.Down && s.Side == side.Index {
			list("Ferries", s)
		}
		if s.Charges[side.Index] && !s.Down {
			list("Prepared for demolition", s)
		}
	}
	for _, r := range b.Ramps {
		if r.Side == side.Index {
			list("Secret firing ramps", r.Hex)
		}
	}
	slices.Sort(headings)
	for _, heading := range headings {
		slices.Sort(places[heading])
		remarks = append(remarks, heading+": "+strings.Join(places[heading], ", "))
	}
	return remarks
}

// status says what a minefield is, for its owner or for one who knows only what is face up.
func (m Minefield) status(own bool) string {
	switch {
	case m.Breached:
		return m.Kind.String() + " and breached"
	case m.Known:
		return m.Kind.String() + " and face up"
	case own:
		return m.Kind.String()
	}
	return "face down"
}

// advancedMarkers puts lights, minefields and crossings on a reader's map.
func (b *Board) advancedMarkers(add func(h hex.Hex, label, meaning string)) {
	for _, f := range b.Flares {
		add(f.Hex, fmt.Sprint("star", f.Radius), fmt.Sprintf("starshell: units within %d hexes are seen as by day [23.45]", f.Radius))
	}
	for _, h := range b.Glare {
		add(h, "glare", "fixed by a searchlight: units there see only the next hex [23.26]")
	}
	for _, m := range b.Mines {
		if m.Breached {
			add(m.Hex, "lane", "breached minefield: safe in column, for 4 MP more to a vehicle [19.4]")
		} else {
			add(m.Hex, "mines", "minefield counter, listed with its side [19.2]")
		}
	}
	for _, s := range b.Spans {
		for i, h := range s.Banks {
			toward := points[sideToward(h, s.Banks[1-i])]
			switch {
			case s.Down && !s.Ferry:
				add(h, "-br"+toward, "the bridge on that side is down")
			case s.Down:
			case s.Ferry:
				add(h, "ferry", "one end of a ferry [24.1]")
			case !b.onPrintedBridge(s) || s.Class < kit.HeaviestClass:
				add(h, fmt.Sprintf("b%d %s", s.Class, toward), "a bridge of that class on that side [24.2]")
			}
		}
	}
	for _, g := range b.Gaps {
		if g.Across == hex.None {
			add(g.Hex, "gap", "the canal escarpment here is cleared [201.27]")
		} else {
			add(g.Hex, "sw "+points[sideToward(g.Hex, g.Across)], "the ditch on that side is swept of mines [201.43]")
		}
	}
	for _, r := range b.Ramps {
		add(r.Hex, "ramp", "your secret firing ramp [201.12]")
	}
}

func sideToward(from, to hex.Hex) hex.Direction {
	side, _ := from.Facing(to)
	return side
}

func (b *Board) onPrintedBridge(s Span) bool {
	side, touches := s.Banks[0].Toward(s.Banks[1])
	return touches && b.Map.Has(s.Banks[0], side, terrain.Bridged)
}

// placedWords lists works by their kinds: "hasty mines at 2914 and 2915; 1 ramp at 3012".
func placedWords(all []placement) string {
	var kinds, phrases []string
	places := map[string][]string{}
	for _, s := range all {
		if places[s.What] == nil {
			kinds = append(kinds, s.What)
		}
		place := s.Hex.String()
		if s.isSpan() {
			place += "-" + s.Other.String()
		}
		places[s.What] = append(places[s.What], place)
	}
	for _, kind := range kinds {
		name := orders.Counted(len(places[kind]), kind)
		if slices.Contains(kit.MineNames, kind) {
			name = kind + " mines"
		}
		phrases = append(phrases, name+" at "+orders.List(places[kind], "and"))
	}
	return strings.Join(phrases, "; ")
}

// requestPreparations adds to the request for a set-up what the advanced and special rules allow in it.
func (b *Board) requestPreparations(r *engine.Request, side *kit.Side) {
	if placed := b.placed(side); placed != nil {
		r.Say("I have placed %s. `place` moves any of them.", placedWords(placed))
		if s := placed[0]; s.isSpan() {
			r.Show("place %s %s %s", s.What, s.Hex, s.Other)
		} else {
			r.Show("place %s %s", s.What, s.Hex)
		}
	}
	var ambushers []string
	for _, force := range b.Forces {
		if force.Side == side && force.Short > 0 {
			r.Say("%s lacks %s. `reduce` takes them from other platoons than I have [208.16].", force.Name, orders.Counted(force.Short, "tank"))
		}
		if force.Side == side && force.Ambushes {
			ambushers = append(ambushers, force.Name)
		}
	}
	if ambushers != nil {
		r.Say("The companies of %s may each lie in `ambush` for a hex that they can see [27.0].", orders.List(ambushers, "and"))
	}
	if side.Detaches {
		r.Say("You may `detach` one platoon of each company [205.24].")
	}
}
