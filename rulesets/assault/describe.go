package assault

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/facedown"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

func (r *rules) Clock(v engine.View) string { return seen(v).clockWords() }

func (r *rules) Describe(v engine.View) engine.Sheet {
	b := seen(v)
	own := b.SideOf(v.Seat())
	sheet := engine.Sheet{
		Map: b.Map, Key: b.key(), StandIns: b.StandIns,
		Score: b.scoreLines(), Markers: b.markers(), Areas: b.areas(own), Ground: b.groundToShow(own),
	}
	for _, side := range b.Sides {
		shown := engine.Side{Seat: side.Seat, Name: side.Name, Letter: side.Name[:1], Colour: []engine.Colour{engine.Red, engine.Blue}[side.Index]}
		if side == own || b.Over {
			sheet.Counters, shown.Remarks = append(sheet.Counters, b.ownCounters(side)...), b.gunRemarks(side)
		} else {
			contacts := b.contacts(side)
			sheet.Counters, shown.Remarks = append(sheet.Counters, contacts...), facedown.Remarks(contacts)
		}
		sheet.Sides = append(sheet.Sides, shown)
	}
	if v.Over() == nil && own != nil {
		sheet.Ask(b.address(v))
	}
	return sheet
}

func (b *Board) clockWords() string {
	if b.Turn == 0 {
		return "set-up"
	}
	return fmt.Sprintf("turn %d of %d", b.Turn, b.Turns)
}

func counterOf(u *Unit, group string) engine.Counter {
	c := engine.Counter{Seat: u.Side.Seat, Name: u.Name, Label: u.Label, Type: cmp.Or(u.Kind, "dummy"), Values: u.Type.Name, Group: group, Hex: u.Hex, Eliminated: u.eliminated()}
	if u.isReal() && !c.Eliminated {
		c.Values += fmt.Sprintf(" x%d", u.Strength)
	}
	return c
}

// words gives a formation, its facing, and any cover.
func (s Stance) words() string {
	words := formationWord(s.Combat) + " " + s.Facing.String()
	switch {
	case s.Cover && s.Combat && s.Shield == s.Facing:
		words = "cover " + s.Shield.String()
	case s.Cover:
		words += " and cover " + s.Shield.String()
	}
	if s.Entrenched {
		words += ", entrenched"
	}
	return words
}

// show gives a counter its facing and cover for a picture.
func (s Stance) show(c *engine.Counter) {
	if c.Hex != hex.None {
		c.Facing, c.Covered = int(s.Facing.turned(-1))+1, s.sheltered()
	}
}

// noteMarkers adds what anyone can see of a face-up unit.
func (b *Board) noteMarkers(c *engine.Counter, u *Unit) {
	u.show(c)
	c.Hampered = u.Suppressed || b.morale(u) != Steady
	c.NoteIf(u.onMap(), "%s", u.words())
	c.NoteIf(u.onMap() && b.engaged(u), "engaged")
	c.NoteIf(u.Suppressed, "suppressed")
	c.NoteIf(u.Deployed, "deployed")
	c.NoteIf(u.Aloft, "on the roofs")
	c.NoteIf(u.IsStaff() && u.inGame(), "rating %s", u.Rating)
	c.NoteIf(u.Left != hex.None, "left the map")
}

// ownCounters lists the reader's units by the company with which they check morale.
func (b *Board) ownCounters(side *kit.Side) (counters []engine.Counter) {
	for _, alike := range grouped(slices.Collect(b.army(side)), b.heading) {
		for _, u := range alike {
			c := counterOf(u, b.heading(u))
			if b.noteMarkers(&c, u); u.Strength > 0 {
				b.noteOwn(&c, u)
			}
			counters = append(counters, c)
		}
	}
	return counters
}

func (b *Board) heading(u *Unit) string {
	if !u.isReal() {
		return "Dummies"
	}
	company := b.company(u)
	if company.Level == kit.Staff {
		return "Headquarters"
	}
	heading := fmt.Sprintf("%s of %s: morale %d", company, b.above(company), b.moraleLevel(company))
	if m := b.state(company).Morale; m != Steady {
		heading += ", " + m.String()
	}
	return heading
}

func (b *Board) noteOwn(c *engine.Counter, u *Unit) {
	staff := u.isReal() && u.Company.Level == kit.Staff
	c.NoteIf(staff && b.morale(u) != Steady, "%s", b.morale(u))
	c.NoteIf(u.Up, "spotted")
	c.NoteIf(u.Rides != 0, "in %s", b.body(u))
	c.NoteIf(u.Lifted, "removed")
	if u.waiting() {
		c.NoteIf(b.force(u).Turn > b.Turn, "arrives turn %d", b.force(u).Turn)
		c.NoteIf(b.force(u).Turn <= b.Turn, "may enter")
	}
	c.NoteIf(u.Attached != 0, "attached to %s", b.superior(u))
	c.NoteIf(u.Fatigued, "fatigued")
	c.NoteIf(u.Role == kit.TOC, "to %s", u.Task)
	c.NoteIf(u.Saved > 0, "%d planned", u.Saved)
	c.NoteIf(u.Designator, "designator")
	c.NoteIf(b.Phase.isMove() && u.Side == b.phasing() && u.onMap() && idle(u) != nil, "moved")
	c.NoteIf(b.Phase.isFire() && u.Side == b.phasing() && u.Ran, "moved")
	load := b.loadWords(u)
	c.NoteIf(load != nil, "%s left", strings.Join(load, " "))
}

// contacts lists what is known of another side: units in sight, those seen before, and face-down counters.
func (b *Board) contacts(side *kit.Side) (counters []engine.Counter) {
	var earlier []engine.Counter
	for u := range b.army(side) {
		switch c := counterOf(u, "In sight"); {
		case u.Up:
			b.noteMarkers(&c, u)
			c.NoteIf(u.Mood != Steady, "%s", u.Mood)
			counters = append(counters, c)
		case u.Known.Hex != hex.None:
			c.Group = "Out of sight"
			c.NoteIf(u.inGame(), "%s", u.Known.Note())
			c.NoteIf(u.Known.Left, "left the map")
			earlier = append(earlier, c)
		}
	}
	for _, blip := range b.Blips {
		if blip.Side == side.Index {
			c := facedown.Counter(side.Seat, blip.Hex, []string{blip.words()})
			blip.show(&c)
			earlier = append(earlier, c)
		}
	}
	return append(counters, earlier...)
}

// gunRemarks gives the reader's artillery and what it is doing.
func (b *Board) gunRemarks(side *kit.Side) (remarks []string) {
	for _, gun := range b.gunsOf(side) {
		g, facts := b.Guns[gun.Index], []string{fmt.Sprintf("%s, value %d", gun.Type, gun.Value*b.gunSteps(gun))}
		add := func(holds bool, format string, args ...any) {
			if holds {
				facts = append(facts, fmt.Sprintf(format, args...))
			}
		}
		add(!g.Maxed && gun.Max > 1, "max x%d", gun.Max)
		add(gun.ICM > 0, "ICM x%d", gun.ICM)
		add(gun.Guided && b.Uses(kit.OptionGuided), "CLGP")
		for _, smoke := range []Shell{Incendiary, Chemical} {
			add(b.screens(gun, smoke) > 0 && b.Wind.Speed != kit.Strong, "%d %s", b.screens(gun, smoke), shellWords[smoke])
		}
		add(gun.Unit != nil, "range %d", gun.Range)
		add(gun.Unit == nil && gun.Range-gun.Behind < b.Map.Columns, "reaches %d columns", gun.Range-gun.Behind)
		add(side.Soviet(), "%s level", b.levelOf(gun))
		add(gun.Ready > max(1, b.Turn), "from turn %d", gun.Ready)
		add(b.counts(gun.Supply), "ammunition %d", b.shellsLeft(gun))
		remarks = append(remarks, fmt.Sprintf("Artillery %s (%s): %s.", gun, strings.Join(facts, ", "), g.doing(max(1, b.Turn), b.Turns)))
	}
	return remarks
}

// doing words what a gun fires in a turn and after it.
func (g Gun) doing(turn, lastTurn int) string {
	was := g.planFor(turn)
	parts := []string{missionWords(was.Missions)}
	for t := turn + 1; t <= lastTurn; t++ {
		if plan := g.planFor(t); !slices.Equal(plan.Missions, was.Missions) {
			parts, was = append(parts, planWords(plan)), plan
		}
	}
	if g.bound(turn) {
		parts[0] = "by the timetable, " + parts[0]
	}
	return strings.Join(parts, ", then ")
}

// typeWords gives the data of a type for direct fire and movement.
func typeWords(y *kit.Type) string {
	var rounds []string
	for _, round := range y.Rounds {
		rounds = append(rounds, fmt.Sprintf("%s x%d to %d", round.Ammo, round.Rate, round.Reach()))
	}
	facts := []string{[]string{"tracked", "wheeled", "road-bound", "leg", "static"}[y.Mobility]}
	if y.IsVehicle() {
		facts[0] += fmt.Sprintf(", %s MP", y.Allowance)
	}
	if y.Amphibious {
		facts = append(facts, "amphibious")
	}
	if y.Class == kit.AFV {
		facts = append(facts, fmt.Sprintf("armor %d and %d", y.Front.Value, y.Flank.Value))
	}
	return fmt.Sprintf("%s: %s; %s; %s a step.", y.Name, strings.Join(facts, ", "), cmp.Or(strings.Join(rounds, ", "), "unarmed"), orders.Counted(y.Worth, "point"))
}
