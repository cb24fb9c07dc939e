package firemove

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/retreat"
)

// Vocabulary implements engine.Ruleset.
func (f *Folio) Vocabulary() orders.Vocabulary {
	return orders.Vocabulary{
		Family: f.Title, Wordy: true,
		Verbs:      slices.Concat(movementVerbs, f.Verbs, combatVerbs, answerVerbs, f.More.Verbs, queryVerbs),
		Policies:   slices.Concat(bidPolicies, policies, f.More.Policies),
		Conditions: conditions,
	}
}

// turnVerbs returns the orders of a player-turn.
func (f *Folio) turnVerbs() []string {
	verbs := []string{"move", "exit", "undo", "bombard", "attack", "phase", "done"}
	for _, v := range f.Verbs {
		verbs = append(verbs, v.Name())
	}
	return verbs
}

func (f *Folio) hasVerb(name string) bool {
	return slices.ContainsFunc(f.Verbs, func(v orders.Verb) bool { return v.Name() == name })
}

// The terms of a bid that may follow how many markers it places, or which.
const (
	bidLimits = " [until VALUE] [budget N] [reserve N] [reserve MARKER...]"
	bidManner = " [late|weakest...]" + bidLimits
	bidTerms  = " [answer N with N]" + bidManner
)

var movementVerbs = []orders.Verb{
	{
		Forms: []string{"move UNIT HEX...", "move UNIT from HEX to HEX [by HEX...]", "move UNIT... toward HEX", "move UNIT to HEX..."},
		Help: "Moves a unit. Give the path hex by hex, or only waypoints: the cheapest legal path joins them. `toward` takes each unit as near as it can get. " +
			"A move below a bombardment or an attack falls in the mobile movement phase, for a mobile unit that has not moved.",
		Examples: []string{"move 91a 3324 3224", "move 36a, 36b toward 2616"},
	},
	exitVerb,
	engine.UndoVerb("undo 91a"),
	deploy.Verb("deploy C1 0909"),
}

var combatVerbs = []orders.Verb{
	{
		Forms: []string{"bombard HEX [site] [support|with [up to] N] [weakest]" + bidLimits, "bombard HEX [site] support|with MARKER..."},
		Help: "Attacks a unit anywhere on the map with one or two markers alone, after your moves and before your attacks. " +
			"Unless you say which or how many, it takes your two strongest, or one if your later orders need the rest. `site` aims at a site instead of the unit in its hex.",
		Examples: []string{"bombard 2925 support 2", "bombard 0908 site with jet8, gun4"},
		Everyday: true,
	},
	{
		Forms: []string{
			"attack HEX [with UNIT...] [support [up to] N]" + bidTerms, "attack HEX [with UNIT...] [support MARKER...]" + bidTerms,
			"attack HEX [with UNIT...] support none",
		},
		Help: "Attacks the unit in a hex. The rest is your bid of markers: see `support`. An attack below a mobile move falls in the mobile combat phase. " +
			"To attack with an ally, both write the same hex and units.",
		Examples: []string{"attack 2925 with 91a, 91b support 1 answer one with one", "attack 2616 with 36a support jet8, gun4"},
	},
	{
		Forms: []string{"phase movement|bombardment|combat", "phase mobile [movement|combat]"},
		Help: "Goes on to a phase. Each order does that by itself, so you need it only to attack a unit again in the mobile combat phase, " +
			"or to be asked again when an ally has had his part of a phase.",
		Examples: []string{"phase mobile"},
		Everyday: true,
	},
	{
		Forms: []string{"done"},
		Help:  "Ends your player-turn. Without it, the turn stays open for another letter.",
	},
}

var answerVerbs = []orders.Verb{
	{
		Forms: []string{
			"support none", "support N" + bidTerms, "support up to N" + bidTerms, "support MARKER..." + bidTerms, "support answer N with N" + bidManner,
		}, Role: orders.Answer,
		Help: "Your whole bid in a combat, in which each side may twice place a marker face down. Give how many markers, which takes your strongest that are not at risk, or name them. " +
			"`up to` leaves what your later orders need. `answer one with one` adds a marker for each of the enemy's. `late` waits for your second step if one marker will do, " +
			"and `weakest` bluffs. `until` stops at a differential before terrain, counting a face-down marker at its mean. `budget` caps the points of this combat. " +
			"`reserve` keeps that many markers in hand, or those named, besides what your later orders need.",
		Examples: []string{"support 1 answer one with one reserve 2", "support up to 2 until +6 reserve jet8"},
		Everyday: true,
	},
	{
		Forms: []string{"marker none|strongest|weakest", "marker MARKER"}, Role: orders.Answer,
		Help:     "One step of a bid, when you are asked: places a marker face down, or passes.",
		Examples: []string{"marker gun4", "marker none"},
		Everyday: true,
	},
	{
		Forms: []string{"consent yes|no"}, Role: orders.Answer,
		Help:     "Says whether your units join the attack that your ally has ordered.",
		Examples: []string{"consent yes"},
		Everyday: true,
	},
	retreat.AdvanceVerb("Advances after the defender has retreated: into the first vacant hex", "advance 91a", "advance 91a, 91b full"),
	retreat.Verb("retreat P3 2723", "retreat P3 toward 1820"),
	{
		Forms: []string{"resist [UNIT]"}, Role: orders.Answer,
		Help:     "Stiff resistance: one unit loses a step, and none retreats. Write it below an attack, or when asked.",
		Examples: []string{"resist 47B"},
		Everyday: true,
	},
	retreat.DisplaceVerb("Says where a unit goes to make way for a retreating friend.", "displace P4 2622"),
	{
		Forms: []string{"lose UNIT..."}, Role: orders.Answer,
		Help:     "Says which unit loses a step, in an attack or by friendly fire: the first of those named that can. Write it below the attack, or when asked.",
		Examples: []string{"lose 91b"},
	},
}

func bidPolicy(kind, help string, examples ...string) orders.Policy {
	return orders.Policy{
		Kind: kind, Facts: []string{"differential", "placed", "markers"}, Help: help, Examples: examples,
		Answers: []string{"none", "support [up to] N" + bidTerms, "support MARKER..." + bidTerms, "answer N with N" + bidManner},
	}
}

var bidPolicies = []orders.Policy{
	bidPolicy("defense", "Your bid when attacked, `for` a unit or its hex, in the words of `support`. It is read at both your steps. "+
		"The differential is the units' alone, `placed` counts the enemy's markers so far, and `markers` those in your hand. "+
		"The default, if your unit could be hurt, places the weakest marker that does as much good as any.",
		"standing defense answer one with one reserve 1", "standing defense when differential >= +4 support 2 budget 8"),
	bidPolicy("attack", "Your bid in an attack whose order gives none. The default is no marker.", "standing attack support up to 2 until +10"),
	bidPolicy("ally", "Your bid in an ally's combat, at each step at which he places nothing. The default is no marker.", "standing ally support 1 reserve 2"),
}

var policies = []orders.Policy{
	{
		Kind: "retreat", Facts: []string{"distance", "steps"}, Answers: []string{"toward HEX", "resist [always]"},
		Help: "Retreats, `for` a unit or the hex that it is in. `resist` gives up a step instead, but not the last of a unit that could get away, unless `always`. " +
			"The default resists if the retreat would cost a step too, and otherwise ends furthest from the enemy and in the best cover.",
		Examples: []string{"standing retreat toward 0719", "standing retreat for 47B resist"},
	},
	retreat.DisplacePolicy(),
	{
		Kind: "lose", Answers: []string{"weakest", "spare UNIT...", "first UNIT..."},
		Help:     "The step that an attack costs: from the weakest unit, or with the named units last or first. The default is the weakest that would survive it.",
		Examples: []string{"standing lose weakest"},
	},
	retreat.AdvancePolicy("Advances, `for` a unit or a hex that is fought over. `all` sends each victor into the first vacant hex, and `full` as far as it can go. The default is not to advance.",
		"standing advance for 2925 all"),
	{
		Kind: "consent", Facts: []string{"differential"}, Answers: []string{"yes|no"},
		Help:     "Joint attacks that your ally orders and you have not, `for` the units that he may use or the hex attacked. The default is no.",
		Examples: []string{"standing consent when differential >= +4 yes"},
	},
}
