package orders

import "strings"

// Role says who acts on an order, and when.
type Role uint8

// The roles.
const (
	// Turn orders are the turn itself. They run in sequence.
	Turn Role = iota
	// Answer orders answer a question that may or may not arise, such as a retreat.
	Answer
	// Plot orders are the lines of a secret plot, which is sealed in a plotting
	// phase. Each such verb is one kind of plot, and gains the form `VERB nothing`.
	Plot
	// Standing orders take effect when their letter is accepted.
	Standing
	// Frame orders say how to read the letter: game, check, regardless and end.
	Frame
	// Service orders are for the mail service, not for the rules.
	Service
	// Query orders ask the rules about the author's view, and change nothing.
	Query
)

// Verb declares one order. A form starts with the verb. Words in capitals are
// slots, `...` repeats one, `a|b` is a choice and brackets are optional.
type Verb struct {
	Forms    []string
	Role     Role
	Help     string
	Examples []string
	// Group, if set, is the heading under which help lists it.
	Group string
	// Asks says that an errand only asks for something, as every Query does.
	Asks bool
	// After names the verb without which an errand means nothing in a letter.
	After string
	// Everyday says that a verb of the rules is common in chat and signatures, as
	// `support` is. Its line is prose unless it goes on as an order would.
	Everyday bool
	// Unasked says that a verb of the role Plot is sealed as it stands when its phase comes.
	Unasked bool
	// Family is that of its vocabulary. A Grammar fills it in.
	Family string
}

// Name returns the verb itself.
func (v Verb) Name() string {
	name, _, _ := strings.Cut(v.Forms[0], " ")
	return name
}

// Policy declares the standing orders for one kind of question.
type Policy struct {
	Kind string
	// Facts are the figures of the question that `when` can test.
	Facts []string
	// Answers are the forms that may end the order. `ask` and `default` are added.
	Answers  []string
	Help     string
	Examples []string
}

// verb spells a policy out as forms of `standing`.
func (p Policy) verb() Verb {
	head := "standing " + p.Kind + " [for UNIT...] "
	if len(p.Facts) > 0 {
		head += "[when " + strings.Join(p.Facts, "|") + " CMP VALUE] "
	}
	v := Verb{Role: Standing, Help: p.Help, Examples: p.Examples, Forms: []string{head + "ask|default"}}
	for _, answer := range p.Answers {
		v.Forms = append(v.Forms, head+answer)
	}
	return v
}

// Vocabulary is what a ruleset, or the mail service, adds to the grammar.
type Vocabulary struct {
	// Family names the games that share it, for help and reference that cover others too.
	Family string
	// Wordy says that its orders are long and close to English. A count up to three may
	// then be a word, and an order is whole however often it was wrapped.
	Wordy bool

	Verbs    []Verb
	Policies []Policy
	// Conditions are the forms that may follow `if`.
	Conditions []string
	// Plain, if set, has the forms of the role Service that are read as the rules' own
	// orders are. Any other form of that role is then an errand, and so is every Query:
	// its line is prose unless it is plainly meant as an order.
	Plain []string
}

// coreVocabulary is the part of the grammar that every game has.
var coreVocabulary = Vocabulary{Verbs: []Verb{
	{
		Forms: []string{"game NAME [ticket CODE]"}, Role: Frame,
		Help: "Names the game and the report that you are answering. A plain reply needs no such line. A signed letter must hold it, quoted or not. " +
			"To serve several games in one letter, put each game's line above its orders.",
		Examples: []string{"game westbank ticket 7K3M-9QXA-2B4D"},
	},
	{
		Forms: []string{"check"}, Role: Frame,
		Help: "As the first order, tries the letter and changes nothing. The reply shows paths, costs and odds, never a die.",
	},
	{
		Forms: []string{"regardless"}, Role: Frame,
		Help: "If events spoil one of your orders, the letter halts there and you are asked. With `regardless` on a line of its own, or at the end of one order, it carries on as well as it can.",
	},
	{
		Forms: []string{"default"}, Role: Answer,
		Help: "Answers the question now open with the umpire's default.",
	},
	{
		Forms: []string{"standing clear [NAME]"}, Role: Standing,
		Help:     "Withdraws all your standing orders, or those of one kind.",
		Examples: []string{"standing clear lose"},
	},
	{
		Forms: []string{"end"}, Role: Frame,
		Help: "Nothing below this line is read.",
	},
}}
