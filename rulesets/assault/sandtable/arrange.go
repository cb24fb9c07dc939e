package sandtable

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/story"
	"github.com/umpire/umpire/rulesets/assault"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// table is the rules, begun from a story's position.
type table struct {
	engine.Rules
	engine.Adviser
	position []byte
}

func (t table) Start() (engine.Position, []engine.Step) {
	position, err := t.LoadPosition(t.position)
	if err != nil {
		panic(err) // it has been loaded once
	}
	steps := t.Steps()
	i := slices.IndexFunc(steps, func(s engine.Step) bool { return s.StepName() == "begin-phase" })
	return position, steps[i : i+1]
}

func arranged(rules engine.Rules, sections map[string]string) (engine.Rules, error) {
	position, _ := rules.Start()
	b := position.(*assault.Board)
	start := component.Row{Place: component.Place{File: "start"}}.Traits(strings.Fields(sections["start"]))
	b.Ready, b.Levels, b.Turn = [2]bool{true, true}, [2]int{1, 1}, start.Number("turn", 1, b.Turns, 1)
	b.Phase = assault.Phase(start.Choice("phase", strings.Fields("artillery soviet-1 soviet-fire soviet-2 us-1 us-fire us-2"), 1))
	b.Wind.Toward = hex.Direction(start.Choice("wind", strings.Fields("n ne se s sw nw"), int(hex.Down)))
	b.Wind.Speed = kit.Speed(start.Choice("speed", strings.Fields("light moderate strong"), 0))
	rows, dummies := story.Rows(sections["position"]), 0
	slices.SortStableFunc(rows, func(x, y []string) int { return strings.Compare(x[0], y[0]) })
	for _, fields := range rows {
		c, _ := readCounter(fields) // Files has read it
		if c.name == "dummy" {
			dummies++
			c.name = fmt.Sprint("Z", dummies)
		}
		if b.Counter(c.name) == nil {
			return nil, fmt.Errorf("%s is not in the game", c.name)
		}
		start.Fail(place(b, &b.Units[b.Counter(c.name).ID-1], c))
	}
	t := table{Rules: rules, Adviser: rules.(engine.Adviser)}
	var err error
	if t.position, err = json.Marshal(b); err == nil {
		_, err = rules.LoadPosition(t.position)
	}
	return t, cmp.Or(start.Done(), err)
}

func place(b *assault.Board, u *assault.Unit, c counter) error {
	if strings.HasSuffix(c.name, "j") && c.hex == hex.None { // a jeep that waits for a replacement
		return nil
	}
	t := component.Row{Place: component.Place{File: c.name}}.Traits(c.states)
	u.Absent, u.Hex, u.Strength = false, c.hex, u.Full
	if c.hex != hex.None {
		u.Facing = assault.Facing(slices.Index(assault.Compass[:], []string{"W", "E"}[u.Side.Index]))
		for f, point := range assault.Compass {
			if t.Flag(strings.ToLower(point)) {
				u.Facing = assault.Facing(f)
			}
		}
		u.Combat = u.Facing%2 == 1
	}
	if u.Cover = t.Flag("cover"); u.Cover {
		u.Shield = u.Facing
	}
	if u.Entrenched = t.Flag("entrenched"); u.Entrenched {
		b.Entrenchments = append(b.Entrenchments, assault.Entrenchment{Hex: u.Hex, Side: u.Side.Index})
	}
	u.Up, u.Suppressed, u.Fatigued, u.Deployed, u.Designator = t.Flag("up"), t.Flag("suppressed"), t.Flag("fatigued"), t.Flag("deployed"), t.Flag("designator")
	if t.Flag("half") {
		u.Strength = 1
	}
	if t.Flag("dead") {
		u.Strength, u.Hex, u.Stance, u.Known.Strength = 0, hex.None, assault.Stance{}, 0
	}
	if name, rides := t.Take("in"); rides && b.Counter(name) != nil {
		u.Rides = b.Counter(name).ID
	} else if rides {
		return fmt.Errorf("%s is not in the game", name)
	}
	t.Take("turn")
	if u.Company != nil {
		command(u, &b.Formations[u.Company.ID-1], t)
	}
	return t.Done()
}

// command gives a unit its rating, and its company its morale.
func command(u *assault.Unit, company *assault.Formation, t *component.Traits) {
	switch u.Role {
	case kit.HQ:
		u.Rating.Command = t.Number("rating", 0, 99, 3)
	case kit.TOC:
		u.Rating = kit.Rating{Command: 2, Planning: 6}
		if n := t.Numbers("rating", 2, 1, 99); n != nil {
			u.Rating = kit.Rating{Command: n[0], Planning: n[1]}
		}
		u.Saved, u.Task = t.Number("saved", 0, 99, 0), assault.Task(t.Choice("task", []string{"command", "plan", "execute"}, 0))
	}
	if t.Flag("shaken") {
		company.Morale = assault.Shaken
	}
	if t.Flag("broken") {
		company.Morale, u.Combat, u.Facing = assault.Broken, false, u.Facing&^1
	}
	company.Losses += t.Number("losses", 0, 99, 0)
}
