package mechwar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/facedown"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

func (r *rules) Clock(v engine.View) string { return seen(v).clockWords() }

func (r *rules) Describe(v engine.View) engine.Sheet {
	b, over := seen(v), v.Over() != nil
	own := b.SideOf(v.Seat())
	sheet := engine.Sheet{
		Map: b.Map, Key: b.key(), StandIns: b.StandIns,
		Score: append(b.score(own, over), b.conditions()...), Markers: b.markers(own), Areas: b.areas(own), Ground: b.groundToShow(own),
	}
	for _, side := range b.Sides {
		shown := engine.Side{Seat: side.Seat, Name: side.Name, Letter: side.Name[:1], Colour: b.colourOf(side)}
		if side == own {
			sheet.Counters, shown.Remarks = append(sheet.Counters, b.ownCounters(side)...), b.gunRemarks(side)
		} else {
			contacts := b.contacts(side)
			sheet.Counters, shown.Remarks = append(sheet.Counters, contacts...), facedown.Remarks(contacts)
		}
		shown.Remarks = slices.Concat(shown.Remarks, b.worksRemarks(side, own), b.airRemarks(side, own), b.signalRemarks(side, own))
		sheet.Sides = append(sheet.Sides, shown)
	}
	if !over && own != nil {
		sheet.Ask(b.address(v))
	}
	return sheet
}

// colourOf gives blue to a side of the Western school that fights one of the other.
func (b *Board) colourOf(side *kit.Side) engine.Colour {
	if b.Signals.Schools[side.Index] == kit.Western && b.Signals.Schools[side.Enemy.Index] != kit.Western {
		return engine.Blue
	}
	return 0
}

// showDefilade gives a counter its defilade for a picture. One on foot has it all round.
func showDefilade(c *engine.Counter, defilade, allRound bool, facing hex.Direction) {
	if c.Covered = defilade; defilade && !allRound {
		c.Facing = (2*int(facing)+11)%12 + 1
	}
}

func (b *Board) clockWords() string {
	if b.Turn == 0 {
		return "set-up"
	}
	return fmt.Sprintf("turn %d%c of %d", b.Turn, phaseLetters[movementPhases[b.Move]], b.Turns)
}

func counterOf(u *Unit, group string) engine.Counter {
	c := engine.Counter{Seat: u.side().Seat, Name: u.Name, Label: u.Name, Type: u.Class.String(), Values: face(u), Group: group, Hex: u.Hex}
	if c.Eliminated = u.Strength == 0; c.Eliminated {
		c.Values = u.Type.Name
	}
	return c
}

// noteMarkers adds what anyone can see of a face-up unit.
func (b *Board) noteMarkers(c *engine.Counter, u *Unit) {
	showDefilade(c, u.Defilade, u.OnFoot(), u.Facing)
	c.Hampered = u.Suppressed
	c.NoteIf(u.onMap() && b.engaged(u), "engaged")
	c.NoteIf(u.Suppressed, "suppressed")
	c.NoteIf(u.Column, "column")
	c.NoteIf(u.Defilade && u.OnFoot(), "defilade")
	c.NoteIf(u.Defilade && !u.OnFoot(), "defilade %s", points[u.Facing])
	c.NoteIf(u.Left, "left the map")
	c.NoteIf(u.Paused, "short halt")
	c.NoteIf(u.Snorkel, "snorkels")
	c.NoteIf(u.Swimming, "amphibious")
	c.NoteIf(u.Flies() && u.onMap(), "at %s", altitudeWords(u.Low))
	c.NoteIf(u.lamp() != unlit, "%s light on", u.lamp())
}

var points = [hex.Directions]string{"N", "NE", "SE", "S", "SW", "NW"}

// ownCounters lists the reader's units by company. The independent commands of a force share a heading.
func (b *Board) ownCounters(side *kit.Side) (counters []engine.Counter) {
	for u := range b.army(side) {
		c := counterOf(u, b.heading(u))
		if c.Eliminated && u.isDummy() {
			continue
		}
		if u.inGame() {
			b.noteOwn(&c, u)
		}
		b.noteMarkers(&c, u)
		counters = append(counters, c)
	}
	return counters
}

func (b *Board) heading(u *Unit) string {
	switch {
	case u.isDummy():
		return "Dummies"
	case u.Company.Independent:
		return u.Force.Name + ", independent commands"
	}
	state := b.company(u)
	heading := fmt.Sprintf("%s of %s: %s", u.Company.Name, u.Force.Name, state.Command)
	if state.Ambush != hex.None {
		heading += fmt.Sprintf(" in ambush for %s", state.Ambush)
	}
	if state.Morale > 0 {
		heading += fmt.Sprintf(", morale state %d", state.Morale)
	}
	return heading
}

func (b *Board) noteOwn(c *engine.Counter, u *Unit) {
	if u.isReal() {
		c.NoteIf(u.Company.Independent, "%s", b.company(u).Command)
		c.NoteIf(b.command(u) == Bounding && u.Role == watching, "overwatching")
		c.NoteIf(b.command(u) == Bounding && u.Role == bounding, "bounding")
	}
	if u.IsHQ() {
		staff := b.Staffs[u.Force.Index]
		c.NoteIf(true, "value %d", staff.Value)
		c.NoteIf(staff.Broken, "broken")
	}
	c.NoteIf(u.Up, "spotted")
	c.NoteIf(u.Rides != 0, "in %s", b.body(u))
	c.NoteIf(u.Lifted, "lifted")
	c.NoteIf(u.waiting() && u.Force.Arrives > b.Turn, "arrives turn %d", u.Force.Arrives)
	c.NoteIf(u.waiting() && !u.Lifted && u.Force.Arrives > 0 && u.Force.Arrives <= b.Turn, "may enter")
	c.NoteIf(u.onMap() && b.dispersed(u) && u.isReal(), "dispersed")
	c.NoteIf(u.Fatigue > 0, "fatigue %d", u.Fatigue)
	c.NoteIf(u.Disarmed, "missiles wrecked")
	c.NoteIf(u.Screens > 0, "smoke used %d of %d", u.Screens, mostScreens)
	b.noteCondition(c, u)
	c.NoteIf(u.Spent > 0 && u.side() == b.acting() && !u.Flies() && !u.Paused, "%d MP spent", u.Spent)
	var fired []string
	for i, w := range u.Weapons {
		if u.Fired&(1<<i) != 0 {
			fired = append(fired, w.Arm.String())
		}
	}
	c.NoteIf(fired != nil, "fired %s", orders.List(fired, "and"))
}

// contacts lists what is known of another side: units in sight, those seen before, and face-down counters.
func (b *Board) contacts(side *kit.Side) (counters []engine.Counter) {
	var earlier []engine.Counter
	for u := range b.army(side) {
		switch c := counterOf(u, "In sight"); {
		case u.Up:
			b.noteMarkers(&c, u)
			c.NoteIf(u.seemsMoving(), "moving")
			if u.isReal() {
				c.NoteIf(b.company(u).Morale > 0, "morale state %d", b.company(u).Morale)
			}
			counters = append(counters, c)
		case u.isReal() && (u.Known.Hex != hex.None || c.Eliminated || u.Left):
			c.Group = "Out of sight"
			c.NoteIf(u.inGame(), "%s", u.Known.Note())
			c.NoteIf(u.Left, "left the map")
			earlier = append(earlier, c)
		}
	}
	for _, blip := range b.Blips {
		if blip.Side == side.Index {
			c := facedown.Counter(side.Seat, blip.Hex, blip.markers())
			showDefilade(&c, blip.Defilade, false, blip.Facing)
			earlier = append(earlier, c)
		}
	}
	return append(counters, earlier...)
}

func (blip Blip) markers() []string {
	switch {
	case blip.Flies:
		return []string{"the air"}
	case blip.Column:
		return []string{"column"}
	case blip.Defilade:
		return []string{"defilade " + points[blip.Facing]}
	}
	return nil
}

// gunRemarks gives the reader's artillery and what it is doing.
func (b *Board) gunRemarks(side *kit.Side) (remarks []string) {
	for _, gun := range b.gunsOf(side) {
		g := b.Guns[gun.Index]
		if gun.Unit != 0 && !b.unit(gun.Unit).inGame() {
			continue
		}
		facts := []string{fmt.Sprintf("%s %s", gun.Caliber, gun.Pattern)}
		add := func(holds bool, format string, args ...any) {
			if holds {
				facts = append(facts, fmt.Sprintf(format, args...))
			}
		}
		add(gun.Longest < kit.Unlimited, "range %d to %d", gun.Shortest, gun.Longest)
		add(gun.Smoke && !b.Windy, "has smoke")
		add(gun.Starshell && b.dark(), "has starshell")
		add(gun.Splits, "may split")
		add(b.shells(gun) < kit.FullAmmunition, "ammunition %d", b.shells(gun))
		add(gun.Shots > 0, "%s left", orders.Counted(gun.Shots-g.Shots, "salvo"))
		doing := missionWords(g.Missions)
		for _, plan := range g.Plans {
			doing += ", then " + planWords(plan)
		}
		remarks = append(remarks, fmt.Sprintf("Artillery %s (%s): %s.", gun.Name, strings.Join(facts, ", "), doing))
	}
	if targets := b.OnCall[side.Index]; targets != nil {
		remarks = append(remarks, "On-call targets: "+hex.Join(targets, " "))
	}
	return remarks
}
