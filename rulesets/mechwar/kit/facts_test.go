package kit_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// facts is a scenario in short sentences, to be held against the book.
type facts []string

func (f *facts) add(holds bool, format string, args ...any) {
	if holds {
		*f = append(*f, fmt.Sprintf(format, args...))
	}
}

// sheet has a scenario's facts. The special ones are those that the book would have had to print.
type sheet struct {
	facts
	special facts
}

// counted writes each run of like items once, after its length.
func counted(items []string) string {
	var runs []string
	for _, item := range slices.Compact(slices.Clone(items)) {
		runs = append(runs, fmt.Sprintf("%d %s", len(slices.DeleteFunc(slices.Clone(items), func(other string) bool { return other != item })), item))
	}
	return strings.Join(runs, ", ")
}

func distinct[T int | string](values []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

func factsOf(k *kit.Kit) (f sheet) {
	f.special.add(true, "%d turns, %s, %s first", k.Turns, k.Climate.Moon, k.Seats[0])
	f.add(true, "%s sets up first", k.SetUp[0].Seat)
	f.special.add(k.Smokeless, "no smoke")
	f.add(!k.Smokeless, "smoke allowed")
	f.special.add(k.Works.DitchMined, "the ditch is mined")
	f.add(!k.Works.DitchMined, "the ditch is clear")
	f.add(true, "%d bridges", len(k.Map.Bridges))
	f.special.add(len(k.Works.Cleared) > 0, "cleared %v", k.Works.Cleared)
	if k.Bounds != nil {
		f.special.add(true, "bounds %s", k.Bounds.Words)
	}
	for _, c := range k.Works.Crossings {
		f.special.add(true, "%s ferry in %s to %s", c.Ferry.Seat, k.Channel(c.Banks[0], c.Banks[1]), c.Banks[1])
	}
	for _, s := range k.Air.Screens {
		f.special.add(true, "%s screen %s: %d %s of %d", s.Side.Seat, s.Edge, s.Units, strings.ReplaceAll(s.System.String(), " ", "-"), s.Vehicles)
	}
	f.addVictory(k.Victory)
	for _, side := range k.Sides {
		f.addSide(k, side)
		f.addSupport(k, side)
		f.addUnits(k, side)
	}
	for _, force := range k.Forces {
		f.addForce(k, force)
	}
	return f
}

func (f *sheet) addVictory(v kit.Victory) {
	aims := map[kit.Aim]string{
		kit.Cleared: "clear", kit.Occupy: "occupy", kit.Control: "control", kit.Unseen: "unseen",
		kit.KeepFerry: "keep-ferry", kit.Exit: "exit", kit.Enter: "enter", kit.SinkFerry: "sink-ferry",
	}
	if c := v.Win; c != nil {
		f.special.add(true, "%s wins: %s %s", c.Side.Seat, aims[c.Aim], c.Area.Words)
	}
	for _, c := range v.Awards {
		f.special.add(true, "%s %d: %s %s", c.Side.Seat, c.Points, aims[c.Aim], c.Area.Words)
	}
	for _, c := range v.Exits {
		f.special.add(true, "%s exits %s", c.Side.Seat, c.Area.Words)
	}
}

func (f *sheet) addSide(k *kit.Kit, s *kit.Side) {
	var rules facts
	rules.add(s.Attacks, "attacks")
	rules.add(s.DigsIn, "defilade")
	rules.add(s.Preplots, "preplots")
	rules.add(s.Steady, "no-morale")
	rules.add(s.NoShell, "no-shell")
	rules.add(s.MoraleShift != 0, "shift%+d", s.MoraleShift)
	f.special.add(rules != nil, "%s: %s", s.Seat, strings.Join(rules, " "))
	a := k.Works.Allotments[s.Index]
	f.special.add(a.Bridges+a.Ferries+a.Gaps+a.Ramps > 0, "%s places %d bridges, %d ferries, %d gaps, %d ramps", s.Seat, a.Bridges, a.Ferries, a.Gaps, a.Ramps)
	if a.Ranged != nil {
		f.special.add(true, "%s ramps add %d %s", s.Seat, a.Bonus, a.Ranged.Words)
	}
}

func (f *sheet) addSupport(k *kit.Kit, s *kit.Side) {
	var guns, flights facts
	for _, a := range k.Batteries {
		var limits facts
		limits.add(a.Shots > 0, " x%d", a.Shots)
		limits.add(a.Rests, " resting")
		guns.add(a.Side == s && a.Unit == 0, "%s %s%s", a.Caliber, a.Pattern, strings.Join(limits, ""))
	}
	for _, flight := range k.Air.Flights {
		flights.add(flight.Side == s && flight.Preplots, "%s preplotted %v", flight.Model, flight.Loads)
		flights.add(flight.Side == s && !flight.Preplots, "%s from turn %d %v", flight.Model, flight.From, flight.Loads)
	}
	f.special.add(true, "%s guns: %s", s.Seat, counted(guns))
	f.special.add(flights != nil, "%s aircraft: %s", s.Seat, counted(flights))
}

func (f *sheet) addUnits(k *kit.Kit, s *kit.Side) {
	var forces, garrisons, missiles, engineers facts
	var platoons, morale []int
	for _, c := range k.Counters {
		if c.Force.Side != s || c.Company == nil {
			continue
		}
		forces.add(!slices.Contains(forces, c.Force.Name), "%s", c.Force.Name)
		garrisons.add(c.Type.Name == "GARR", "%s", c.Post)
		engineers.add(c.Engineer, "%s", c.Name)
		f.special.add(c.Commando, "%s has commandos", s.Seat)
		for _, w := range c.Weapons {
			missiles.add(w.Arm == kit.Missile, "%s", w.Name)
		}
		if c.Class == kit.Tank {
			platoons = append(platoons, c.Full)
		}
		if !c.Company.Independent {
			morale = append(morale, c.Force.Morale)
		}
	}
	f.add(true, "%s has %s", s.Seat, strings.Join(forces, " "))
	f.special.add(garrisons != nil, "%s garrisons: %s", s.Seat, strings.Join(garrisons, " "))
	f.add(true, "%s has %d engineers", s.Seat, len(engineers))
	f.add(true, "%s missiles: %v", s.Seat, distinct(missiles))
	f.add(true, "%s tanks in platoons of %v", s.Seat, distinct(platoons))
	f.special.add(slices.Max(morale) > 0, "%s morale %v", s.Seat, distinct(morale))
}

func (f *sheet) addForce(k *kit.Kit, force *kit.Force) {
	var companies []string
	tanks, brigade := 0, "none"
	for _, c := range force.Companies {
		companies = append(companies, c.Name)
	}
	for _, id := range force.Units {
		if c := k.Counter(id); c.Class == kit.Tank {
			tanks += c.Full
		}
	}
	if force.Brigade != nil {
		brigade = force.Brigade.Name
	}
	f.add(true, "%s is %s", force.Name, strings.Join(companies, " "))
	f.add(true, "%s of %s", force.Name, brigade)
	f.add(force.HQ != 0, "%s rated %c", force.Name, kit.RatingLetters[force.Rating])
	entry := fmt.Sprintf("enters turn %d %s", force.Arrives, force.Area.Words)
	if force.InColumn {
		entry += " in column"
	}
	f.add(force.Arrives > 0, "%s %s", force.Name, entry)
	f.special.add(force.Arrives > 0, "%s %s", force.Side.Seat, entry)
	f.special.add(force.Short > 0, "%s lacks %d of %d tanks", force.Name, force.Short, tanks)
	f.special.add(force.Quality == kit.Green && k.Uses(kit.OptionQuality), "%s is green", force.Name)
	f.special.add(force.RoadBound, "%s is road-bound", force.Name)
	f.special.add(force.Ambushes, "%s may ambush", force.Name)
}
