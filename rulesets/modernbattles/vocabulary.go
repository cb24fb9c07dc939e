package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/retreat"
)

// Vocabulary implements engine.Ruleset.
func (f *Folio) Vocabulary() orders.Vocabulary {
	// FPF takes a `support` clause only in games where aircraft can defend.
	air, airAlone, useAir := " [support [up to] N]", []string{"fpf support [up to] N"}, []string{"use support [up to] N"}
	airHelp := " `support` adds ground support points."
	if f.air().NoFPFCase != "" {
		air, airAlone, useAir, airHelp = "", nil, nil, ""
	}
	return orders.Vocabulary{
		Family: "Modern Battles",
		Verbs: slices.Concat(movementVerbs, []orders.Verb{exitVerb}, f.Verbs, f.CombatVerbs, combatVerbs, []orders.Verb{{
			Forms: slices.Concat([]string{"fpf all|none" + air}, airAlone, []string{"fpf N" + air, "fpf UNIT..." + air}), Role: orders.Answer,
			Help:     "Gives final protective fire to the combat in hand: from all the guns that can, from none, from the N strongest, or from those named." + airHelp,
			Examples: []string{"fpf Hv3, Lt6", "fpf none"},
		}}, answerVerbs, queryVerbs, f.More.Verbs),
		Policies: slices.Concat([]orders.Policy{{
			Kind: "fpf", Facts: []string{"differential", "attack"},
			Answers: slices.Concat([]string{"none", "use all|none" + air}, useAir, []string{"use N" + air, "use UNIT..." + air}),
			Help: "Final protective fire, `for` the defenders or their hex. The differential is the one before FPF and terrain. " +
				"The default uses the least fire that does as much good as all of it would.",
			Examples: []string{"standing fpf for 2811 use all", "standing fpf when differential >= +2 use 1"},
		}}, policies, f.More.Policies),
		Conditions: slices.Concat(conditions, f.More.Conditions),
	}
}

func (f *Folio) edgeVerbs() []orders.Verb {
	if f.Edges.ExitCase == "" {
		return nil
	}
	return []orders.Verb{exitVerb}
}

func verbNames(verbs []orders.Verb) []string {
	var names []string
	for _, v := range verbs {
		names = append(names, v.Name())
	}
	return names
}

var movementVerbs = []orders.Verb{
	{
		Forms: []string{"move UNIT HEX...", "move UNIT from HEX to HEX [by HEX...]", "move UNIT... to HEX..."},
		Help: "Moves a unit, or brings on a reinforcement. Give the path hex by hex, or only waypoints: the cheapest legal path joins them. " +
			"All moves come before the first attack.",
		Examples: []string{"move 1/Moshe 0613 0713", "move 2/Gur, 3/Gur to 2813"},
	},
	engine.UndoVerb("undo 1/Moshe"),
	deploy.Verb("deploy 1/Uri 0210"),
}

var combatVerbs = []orders.Verb{
	{
		Forms: []string{"table mobile|active"},
		Help: "Chooses the combat results table for this turn, before the first attack. Without it you get the Mobile table, which costs fewer units on both sides. " +
			"Where each attack may have its own table, this sets it for the attacks below, and `table` at the end of an attack for that one alone.",
		Examples: []string{"table active"},
	},
	{
		Forms: []string{"attack HEX... [with UNIT...] [support [up to] N] [table mobile|active]"},
		Help: "Attacks everything in one or more hexes. List artillery in range like any unit. `support` adds ground support points, " +
			"or in Jerusalem airstrikes; with `up to` it takes what the other orders leave.",
		Examples: []string{"attack 0813 with 1/Moshe, 3/Moshe, Hv1", "attack 2818 with 4/Moshe support up to 3"},
	},
	{
		Forms: []string{"barrage HEX [with UNIT...] [support [up to] N]"},
		Help: "Announces fire on a hex without yet attacking. It joins your attack on that hex, or falls alone at `done`. " +
			"Jerusalem fixes all fire before the first die: the fire in one letter is announced for you, so you need this only for attacks in a later letter.",
		Examples: []string{"barrage 2715 with Hv2, SP4"},
	},
	{
		Forms: []string{"done"},
		Help:  "Ends your player-turn. All mandatory attacks must have been made. Without it, the turn stays open for another letter.",
	},
}

var answerVerbs = []orders.Verb{
	retreat.AdvanceVerb("Advances after combat: into the first hex with room", "advance 1/Moshe", "advance 1/Gur, 2/Gur to 2811"),
	retreat.Verb("retreat 1/Ari 2816", "retreat 1/Ari toward 2819"),
	retreat.DisplaceVerb("Says which unit makes way for a retreating friend, and where it goes.", "displace 3/Ari 2817"),
	{
		Forms: []string{"lose UNIT..."}, Role: orders.Answer,
		Help:     "Says which units are lost in an exchange, or in an overfull hex after a retreat. Write it below an attack, or when asked.",
		Examples: []string{"lose 2/JB"},
	},
}

var policies = []orders.Policy{
	{
		Kind: "retreat", Facts: []string{"distance"}, Answers: []string{"toward HEX"},
		Help:     "Retreats, `for` a unit or the hex that it is in. The default takes the legal way that ends furthest from the enemy, and then in the best cover.",
		Examples: []string{"standing retreat toward 0514", "standing retreat for 1/Ari ask"},
	},
	retreat.DisplacePolicy(),
	{
		Kind: "lose", Answers: []string{"fewest|weakest", "spare UNIT...", "first UNIT..."},
		Help:     "Losses: the fewest units, which is the default, or the least attack strength, or with the named units lost last or first.",
		Examples: []string{"standing lose spare 1/Ari, 1/Moshe"},
	},
	retreat.AdvancePolicy("Advances, `for` a unit or a hex that is fought over, in attack or in defense. `all` sends each victor into the first hex with room, and `full` as far as it can go. The default is not to advance.",
		"standing advance for 2912 all"),
}
