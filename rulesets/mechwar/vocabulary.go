package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

var vocabulary = orders.Vocabulary{
	Family: "MechWar 2", Wordy: true,
	Verbs:      slices.Concat(movementVerbs, statusVerbs, advancedVerbs, answerVerbs, []orders.Verb{commandPlotVerb, firePlotVerb}, airVerbs, signalVerbs, queryVerbs),
	Policies:   unaskable(slices.Concat(firePolicies, policies, []orders.Policy{shortHaltPolicy, minesPolicy, lightPolicy, demolishPolicy}, airPolicies, signalPolicies)),
	Conditions: roster.Conditions(unitStates...),
}

// unaskable says in their help which standing orders refuse `ask`.
func unaskable(all []orders.Policy) []orders.Policy {
	for i, p := range all {
		if covertCase(p.Kind) != "" {
			all[i].Help += discipline.NoAsking
		}
	}
	return all
}

const (
	weaponWords = "gun|missile|rocket|rifles|mg|coax|pods|flak|sam"
	paceWords   = " [double|charge]"
	moveManner  = " [double|charge|push|stacked|column|smoke|bold|cautious|low|noe...] [smoke in HEX...]" + discipline.OnContact
)

var movementVerbs = []orders.Verb{
	{
		Forms: []string{"move UNIT... toward HEX" + moveManner, "move UNIT... HEX..." + moveManner},
		Help: "Moves platoons, companies or battalions that are under Bound, Bounding Overwatch or Withdraw. Give the path hex by hex, or only waypoints. " +
			"A group ends in and around the last hex, unless `stacked`, and `toward` takes it as near as it can get. To end in an enemy's hex is a close assault. " +
			"Infantry can go at the `double` or `charge`, form `column` as it goes, and `push` on when suppressed, for a step. " +
			"`bold` takes infantry straight through minefields, and vehicles with no regard for lanes or plows. " +
			"`on contact` says what to do on spotting an enemy or being fired on, and `on fire` on the latter alone: `halt`, `go on` or `fall back`.",
		Examples: []string{"move 1A toward 2914 on contact halt", "move 1A2 3012 3013", "move 4AI1 2210 double"},
	},
	{
		Forms:    []string{"exit UNIT... HEX..." + moveManner, "exit UNIT" + moveManner},
		Help:     "Moves units off the map for good, from their own hex or from the last of a path, which must be on the edge.",
		Examples: []string{"exit 5A1 2601"},
	},
	{
		Forms: []string{"fire UNIT... at|on UNIT [with " + weaponWords + "]"},
		Help: "Has units on overwatch fire at a face-up enemy in this phase's final fire, whatever their standing orders say. " +
			"Each uses its best weapon unless you name one, and keeps it for that shot.",
		Examples: []string{"fire 1A at 5B1", "fire 4AI1 at 2914 with rifles"},
		Everyday: true,
	},
	deploy.Verb("deploy 1A 2914"),
	{
		Forms:    []string{"phase movement"},
		Help:     "Seals your fire plot and has your artillery fire, so that you can see where it fell before you move. Any other order does that by itself.",
		Examples: []string{"phase movement"},
		Everyday: true,
	},
	{
		Forms: []string{"undo all", "undo [UNIT...]"},
		Help:  "Is refused in this game, since any move may have scouted. `check` tries a letter first.",
	},
	{
		Forms: []string{"done"},
		Help:  "Ends your movement segment. Final fire and close assaults follow. Without it, the segment stays open for another letter.",
	},
}

var statusVerbs = []orders.Verb{
	{
		Forms:    []string{"defilade UNIT... off", "defilade UNIT... [facing HEX]"},
		Help:     "Puts units in defilade, or turns them in it. A vehicle's cover is on three sides, and faces the nearest enemy counter unless you name a hex.",
		Examples: []string{"defilade 1A facing 2914", "defilade 4AI off"},
	},
	{
		Forms:    []string{"column UNIT... [off]"},
		Help:     "Has units form column, which they need for roads, trails and bridges, or leave it. It takes a vehicle its whole move to form.",
		Examples: []string{"column 1A", "column 1A off"},
		Everyday: true,
	},
	{
		Forms:    []string{"mount UNIT... [in UNIT] [double|charge|abandon...]"},
		Help:     "Puts infantry aboard carriers in its hex. With `abandon` it gives up the steps for which there is no room.",
		Examples: []string{"mount 4AI", "mount 4AI1 in 4A2 abandon"},
		Everyday: true,
	},
	{
		Forms:    []string{"dismount UNIT..." + paceWords},
		Help:     "Sets infantry down. Name it, or its carriers.",
		Examples: []string{"dismount 4AI"},
	},
	{
		Forms:    []string{"push UNIT..."},
		Help:     "Has suppressed infantry shed its suppression where it stands, for the loss of a step. It can also be added to a `move`.",
		Examples: []string{"push 4AI1"},
		Everyday: true,
	},
	{
		Forms:    []string{"regroup UNIT..."},
		Help:     "Makes one platoon of several that have had losses and began the phase in one hex. It takes their whole move.",
		Examples: []string{"regroup 1A1, 1A2"},
		Everyday: true,
	},
	{
		Forms:    []string{"dummy UNIT... HEX", "dummy UNIT... off"},
		Help:     "Lifts dummies from the map, and puts them with a face-down unit of yours, or keeps them for later.",
		Examples: []string{"dummy D1 2914", "dummy D2 off"},
		Everyday: true,
	},
	{
		Forms:    []string{"smoke UNIT..."},
		Help:     "With the option `vehicle-smoke`, has vehicles make smoke where they stand. To lay it on the move, add `smoke` to a `move`.",
		Examples: []string{"smoke 5A"},
		Everyday: true,
	},
}

var advancedVerbs = []orders.Verb{
	shortHaltVerb, lightVerb, camouflageVerb, altitudeVerb, workVerb, bridgeVerb, ferryVerb, demolishVerb, snorkelVerb, placeVerb, ambushVerb, detachVerb, reduceVerb,
}

var answerVerbs = []orders.Verb{
	{
		Forms: []string{"stay"}, Role: orders.Answer, Everyday: true,
		Help:     "When asked in a close assault, keeps your units in it after the next round.",
		Examples: []string{"stay"},
	},
	{
		Forms: []string{"withdraw [toward HEX]"}, Role: orders.Answer, Everyday: true,
		Help:     "When asked in a close assault, has your units leave it after the next round.",
		Examples: []string{"withdraw toward 2714"},
	},
	{
		Forms: []string{"lose UNIT..."}, Role: orders.Answer,
		Help:     "Says which unit is lost from a hex that ends the segment over the stacking limit.",
		Examples: []string{"lose 1A3"},
	},
}

var firePolicies = []orders.Policy{
	discipline.FirePolicy(discipline.Wording{
		Kinds:   "tanks|carriers|scouts|launchers|mortars|headquarters|infantry|guns|air-defense|bridgers|jammers|helicopters|vehicles",
		Weapons: weaponWords, Lately: "in the phase", Odds: "a loss to vehicles or of any result on infantry",
	}, "standing fire within 8 odds 40", "standing fire for 1A at launchers tanks arc 2908 3016", "standing fire for 4AI return"),
	{
		Kind: "spot", Facts: []string{"turn"}, Answers: []string{"all|none", "within N"},
		Help:     "Whether units try to spot. One that declines may pass for a dummy. The default is to spot all that they can.",
		Examples: []string{"standing spot for S1 none"},
	},
	discipline.ContactPolicy("standing contact for S1 fall back", "standing contact halt under fire"),
}

var policies = []orders.Policy{
	{
		Kind: "assault", Facts: []string{"round", "strength"}, Answers: []string{"stay", "withdraw [toward HEX]"},
		Help:     "Whether your vehicles, and your infantry, leave a close assault after a round. `strength` counts their vehicles or steps. The default is to stay.",
		Examples: []string{"standing assault when strength <= 2 withdraw"},
	},
	{
		Kind: commandVerb, Facts: []string{"turn"},
		Help:     "With `ask`, you are asked for your commands in each command phase, at the cost of a letter. The default seals what you have written.",
		Examples: []string{"standing command when turn >= 5 ask"},
	},
	{
		Kind: "morale", Answers: []string{"overwatch|withdraw|rally"},
		Help:     "The command of a company whose morale no longer allows the one that it had. The default is Overwatch if it may have that, and otherwise Withdraw.",
		Examples: []string{"standing morale for 1A rally"},
	},
	{
		Kind: "column", Answers: []string{"keep|leave"},
		Help:     "Whether units leave column when they are spotted in the enemy's movement phase. They then have no opportunity fire in it. The default is to keep it.",
		Examples: []string{"standing column leave"},
	},
	{
		Kind: "pose", Answers: []string{"infantry|vehicle"},
		Help: "As what a dummy is spotted. The default is infantry while it keeps still, and a vehicle when it moves. " +
			"One that poses as infantry also goes to ground under shellfire, as infantry would.",
		Examples: []string{"standing pose for D1 vehicle"},
	},
	{
		Kind: "relief", Answers: []string{"with UNIT..."},
		Help:     "Where a destroyed headquarters is replaced: with the first of these units that it may join. The default is the one furthest from the enemy.",
		Examples: []string{"standing relief for 1HQ with 1C, 1B"},
	},
	{
		Kind: "lose", Answers: []string{"weakest", "first UNIT..."},
		Help:     "Which unit is lost from a hex over the stacking limit. The default is the one that is worth least.",
		Examples: []string{"standing lose weakest"},
	},
}
