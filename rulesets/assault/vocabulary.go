package assault

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/engine/fireplot"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

var vocabulary = orders.Vocabulary{
	Family: "Assault", Wordy: true,
	Verbs:      slices.Concat(movementVerbs, commandVerbs, plotVerbs, preparationVerbs, queryVerbs),
	Policies:   policies(),
	Conditions: roster.Conditions(unitStates...),
}

const moveManner = " [drill|stacked...] [facing HEX]" + discipline.OnContact

var ammoChoice = strings.Join(kit.AmmoWords, "|") + "|missile"

var movementVerbs = []orders.Verb{
	{
		Forms: []string{"move UNIT... toward HEX" + moveManner, "move UNIT... HEX..." + moveManner},
		Help: "Moves units, companies or battalions, and brings them onto the map. Give the path hex by hex, or only waypoints. " +
			"A group ends in and around the last hex, unless `stacked`, and `toward` takes it as near as it can get. To end in an enemy's hex is a close assault. " +
			"In combat formation each stack costs an operations point, or two if no headquarters sees it; with `drill` a Soviet platoon, company or battalion pays once. " +
			"`facing` turns a unit at the end, for a movement point if need be. " +
			"`on contact` says what to do on spotting an enemy or being fired on, and `on fire` on the latter alone: `halt`, `go on` or `fall back`.",
		Examples: []string{"move A1 toward 1811 on contact halt", "move 2A1 1508 1608 facing 2209", "move A4 toward 1910 drill"},
	},
	{
		Forms:    []string{"exit UNIT... HEX..." + moveManner, "exit UNIT" + moveManner},
		Help:     "Moves units off the map for good, from their own hex or from the last of a path, which must be on the edge.",
		Examples: []string{"exit 1A4 0112"},
	},
	{
		Forms: []string{"formation UNIT... march|combat [facing HEX]"},
		Help: "Changes formation, before the units move. Each hex costs an operations point, or two if no headquarters sees it, and a whole Soviet company or battalion " +
			"pays once. Only march formation uses roads and moves free, and only combat formation fires.",
		Examples: []string{"formation A1 combat", "formation 1A4 march"}, Everyday: true,
	},
	{
		Forms:    []string{"cover UNIT... [facing HEX]"},
		Help:     "Has units in combat formation spend the phase entering cover, which they need for opportunity fire. It costs no operations point, but a vehicle that is to face another way must turn first, as with `face`.",
		Examples: []string{"cover A1 facing 2209"}, Everyday: true,
	},
	{
		Forms:    []string{"face UNIT... HEX"},
		Help:     "Turns units where they stand, as their move. It does not turn their cover.",
		Examples: []string{"face 1A1 2209"}, Everyday: true,
	},
	{
		Forms:    []string{"entrench UNIT..."},
		Help:     "Has personnel, weapons or dummies spend the phase entering an entrenchment in their hex.",
		Examples: []string{"entrench 1A2i"}, Everyday: true,
	},
	{
		Forms:    []string{"mount UNIT... [in UNIT]"},
		Help:     "Puts leg or static units aboard a vehicle in their hex. One of the two may have moved there, and neither moves on.",
		Examples: []string{"mount A2", "mount 1A2i in 2A2"}, Everyday: true,
	},
	{
		Forms:    []string{"dismount UNIT..."},
		Help:     "Sets passengers down before their vehicle moves. Name them, or it. Then the one or the other may move.",
		Examples: []string{"dismount A2"},
	},
	{
		Forms:    []string{"limber UNIT..."},
		Help:     "Has artillery spend the phase leaving deployment.",
		Examples: []string{"limber 1M2"}, Everyday: true,
	},
	{
		Forms:    []string{"dummy UNIT... HEX"},
		Help:     "At the start of a movement phase, puts dummies that have been spotted back with a face-down unit of yours.",
		Examples: []string{"dummy Z1 1508"}, Everyday: true,
	},
	{
		Forms: []string{"undo all", "undo [UNIT...]"},
		Help:  "Is refused in this game, since any move may have scouted. `check` tries a letter first.",
	},
	{
		Forms: []string{"done"},
		Help:  "Ends your movement phase. Broken units flee, and spotting and close assaults follow. Orders below the first `done` are for your second movement phase.",
	},
}

var commandVerbs = []orders.Verb{
	{
		Forms:    []string{"toc UNIT command|plan|execute"},
		Help:     "As the first order of your player-turn, says what a TOC does. It goes on doing that until you say otherwise, or it no longer can.",
		Examples: []string{"toc TOC1 plan"}, Everyday: true,
	},
	{
		Forms:    []string{"rally UNIT... [facing HEX]"},
		Help:     "At the start of a movement phase, tries to rally shaken or broken companies, for an operations point each, or two if no headquarters sees them.",
		Examples: []string{"rally A1"}, Everyday: true,
	},
	{
		Forms:    []string{"attach UNIT... to UNIT"},
		Help:     "Cross-attaches platoons or a company to a company or a battalion, or back to their own. It is free in the set-up, and later costs two operations points.",
		Examples: []string{"attach 1A1 to A2", "attach A4 to 6BN"}, Everyday: true,
	},
	{
		Forms:    []string{"replace UNIT [with UNIT]"},
		Help:     "At the start of a movement phase, brings back a lost headquarters: with a step from one of its units, or if it is the senior one, from its TOC.",
		Examples: []string{"replace HQA1 with 2A1", "replace HQ1"},
	},
}

var plotVerbs = []orders.Verb{
	{
		Forms: []string{
			"plot abort", fireplot.Cease, "plot UNIT emplace", "plot UNIT HEX... [he|icm|clgp|smoke|incendiary|chemical|max...] [screens N] [facing HEX] [turn N]",
		},
		Role: orders.Plot, Unasked: true,
		Help: "Plots indirect fire in secret. Both sides' plots are sealed in the next artillery phase, when the hex must be in an observer's sight. The fire comes after its delay, " +
			"and goes on until the gun is given another plot, or `none`. `max` is the maximum rate of fire, for the first turn. A gun deals its smoke `screens` to the hexes in turn: all that it has, unless you say. " +
			"A gun on the map must `emplace` a turn before. In a Soviet set-up with a timetable, these lines are the timetable, `none` puts a gun on call, and `abort` later ends it.",
		Examples: []string{"plot G1 1811", "plot G2 2209 icm max", "plot 1M2 2010 2011 smoke", "plot 1M2 emplace", "plot G1 none"},
	},
	{
		Forms: []string{"fire UNIT... none|default", "fire UNIT... at|on UNIT... [with " + ammoChoice + "] [shots N]"}, Role: orders.Plot, Unasked: true, Everyday: true,
		Help: "Gives units their targets for the next fire phase, whatever their standing orders say. Both sides' orders are sealed, and take effect at once. " +
			"A unit uses its best rounds and its whole rate of fire unless you say, and deals its attacks in turn to several targets. " +
			"`none` holds its fire, and a unit without an order fires by its standing orders. " +
			"A unit heeds only the lines that name it most narrowly, so `fire 1A1 none` is an exception to `fire A1 at A4`. " +
			"Lines sent ahead serve the next fire phase in which you have an enemy in sight.",
		Examples: []string{"fire A1 at A4", "fire 1A1 at 1A4, 2A4 with kp", "fire 2A2 at 2209 with missile shots 1", "fire 1S1 none"},
	},
}

var preparationVerbs = []orders.Verb{
	deploy.Verb("deploy 1A1 1508"),
	{
		Forms:    []string{"place entrenchment|entrenchments HEX...", "place off HEX..."},
		Help:     "In the set-up, places your entrenchments. If you have no more, the one that was placed first is moved. `off` takes one up.",
		Examples: []string{"place entrenchment 1811"}, Everyday: true,
	},
	{
		Forms:    []string{"designate UNIT..."},
		Help:     "In the set-up, with the option `guided-projectiles`, says which counter has its company's laser designator. The default is its observation post, or else its headquarters.",
		Examples: []string{"designate 1A1"}, Everyday: true,
	},
}

// covertKinds has the standing orders for choices that a pause would betray, each with its case.
var covertKinds = map[string]string{"fire": "15.A", "contact": "7.B", "roofs": "12.B.2"}

func policies() []orders.Policy {
	all := []orders.Policy{
		discipline.FirePolicy(discipline.Wording{
			Kinds: strings.Join(kit.Kinds, "|") + "|vehicles", Weapons: ammoChoice, Lately: "in this turn or the last",
			Odds: "a loss to an AFV or of any result on another target",
		}, "standing fire within 8 odds 40", "standing fire for A1 at launchers tanks arc 2005 2016", "standing fire for 1S1 hold"),
		discipline.ContactPolicy("standing contact for S1 fall back", "standing contact halt under fire"),
		{
			Kind: "roofs", Answers: []string{"never|allowed"},
			Help:     "Whether personnel in a town fire from the roofs when they have no other line of fire. They can then be seen there until they move. The default allows it.",
			Examples: []string{"standing roofs for A2 never"},
		},
		{
			Kind: targetsKind, Facts: []string{"turn"},
			Help: "Whether you are asked for `fire` orders while an enemy is in sight. Without this you are asked in your own player-turn only, together with your second move. " +
				"With `ask` you are also asked in the enemy's, and when a launcher is spotted, at the cost of a letter. With `default` you never are.",
			Examples: []string{"standing targets when turn >= 3 ask"},
		},
		{
			Kind: fireplot.Verb, Facts: []string{"turn"},
			Help: "Whether you are asked for your `plot` in the artillery phase. Without this the Soviet side is asked, together with its first move, and the American " +
				"side's is sealed as it stands. With `ask` either is asked, and with `default` neither.",
			Examples: []string{"standing plot when turn >= 2 ask"},
		},
	}
	for i, p := range all {
		if covertKinds[p.Kind] != "" {
			all[i].Help += discipline.NoAsking
		}
	}
	return all
}
