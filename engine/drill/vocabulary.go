package drill

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

var vocabulary = orders.Vocabulary{
	Verbs: []orders.Verb{
		{Forms: []string{"move UNIT HEX..."}, Help: "Moves a unit through every hex named.", Examples: []string{"move R1 0302"}},
		{Forms: []string{"attack HEX with UNIT"}, Help: "Attacks an adjacent enemy.", Examples: []string{"attack 0402 with R1"}},
		engine.UndoVerb("undo R1"),
		{Forms: []string{"done"}, Help: "Ends your player-turn."},
		{Forms: []string{"plot HEX"}, Role: orders.Plot, Help: "Names in secret a hex whose unit cannot move for a game-turn.", Examples: []string{"plot 0602"}},
		{Forms: []string{"sabotage"}, Help: "With the option faulty, breaks a rule's code."},
		{Forms: []string{"retreat UNIT HEX"}, Role: orders.Answer, Help: "Says where a beaten unit goes.", Examples: []string{"retreat B1 0403"}},
		{Forms: []string{"advance UNIT"}, Role: orders.Answer, Help: "Takes the hex that the defender left.", Examples: []string{"advance R1"}},
		{Forms: []string{"odds HEX [with UNIT]"}, Role: orders.Query, Help: "Gives the chances of an attack.", Examples: []string{"odds 0402 with R1"}},
		{Forms: []string{"reach UNIT"}, Role: orders.Query, Help: "Lists where a unit can go.", Examples: []string{"reach R1"}},
	},
	Policies: []orders.Policy{
		{
			Kind: "retreat", Facts: []string{"differential"}, Answers: []string{"toward HEX"},
			Help: "Says where beaten units go.", Examples: []string{"standing retreat toward 0404"},
		},
		{Kind: "advance", Answers: []string{"always"}, Help: "Says whether victors advance.", Examples: []string{"standing advance always"}},
		{Kind: "fire", Answers: []string{"hold"}, Help: "Says whether a hidden unit fires.", Examples: []string{"standing fire hold"}},
	},
	Conditions: []string{"HEX is empty"},
}
