package mailtemplates

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
)

// chapter is the verbs of one role or group.
type chapter struct {
	Title, About string
	Topics       []topic
}

// topic is one verb, or one kind of standing order, as some games have it.
type topic struct {
	Name            string // "move", "standing retreat"
	Forms, Examples []string
	Help            string
	// Conditions is set for `if` alone.
	Conditions []string
	// Answers are what ANSWER stands for, in a standing order whose forms are very long.
	Answers []string

	// families are those that have it so, or nil if all do.
	families []string
}

// Games names the families that have it so, unless all do.
func (t topic) Games() string { return orders.List(t.families, "and") }

// Summary returns the first sentence of the help, unless that only sets a scene.
func (t topic) Summary() string {
	summary := t.Help
	if first, _, more := strings.Cut(t.Help, ". "); more && !strings.HasPrefix(first, "If ") {
		summary = first + "."
	}
	if t.families != nil {
		return "(" + t.Games() + ") " + summary
	}
	return summary
}

// Synopsis returns the forms, or only the start of a standing order's long ones.
func (t topic) Synopsis() []string {
	if t.isPolicy() {
		return []string{t.Name + " ..."}
	}
	return t.Forms
}

func (t topic) isPolicy() bool {
	return t.Answers != nil || strings.HasSuffix(t.Forms[0], askOrDefault)
}

// longestForm is the length from which a standing order's forms are hard to tell apart.
const longestForm = 100

// shorten gives the start of a standing order once, if its forms are very long.
func (t *topic) shorten() {
	head, isPolicy := strings.CutSuffix(t.Forms[0], askOrDefault)
	if !isPolicy || !slices.ContainsFunc(t.Forms, func(form string) bool { return len(form) > longestForm }) {
		return
	}
	for _, form := range t.Forms {
		t.Answers = append(t.Answers, strings.TrimPrefix(form, head+" "))
	}
	t.Forms = []string{head + " ANSWER"}
}

// askOrDefault ends the form that the grammar adds to every policy.
const askOrDefault = " ask|default"

var roleChapters = [...]chapter{
	orders.Turn:     {Title: "Playing a turn", About: "These run in the order written."},
	orders.Answer:   {Title: "Answering a question", About: "Write one in reply to the question, or ahead of it, below the order that may raise it."},
	orders.Plot:     {Title: "Plotting in secret", About: "All the lines of one letter that have the same verb are one plot. Sent ahead of its phase it is a draft, which you are asked to confirm unless it is `final`. You may replace a plot until the last seat has sealed."},
	orders.Standing: {Title: "Standing orders", About: "These answer for you while you are away, and stay in force until replaced or cleared. The first that matches answers. `ask` has the question mailed to you, and `default` leaves it to the umpire."},
	orders.Frame:    {Title: "Framing a letter", About: "These say how the rest of the letter is to be read."},
	orders.Service:  {Title: "Writing to the umpire", About: "These are for the mail service, not for the rules."},
	orders.Query:    {Title: "Asking about the position", About: "These are answered from what you may know. They change nothing, and nobody else learns that you asked."},
}

// chapters sorts a grammar by role and by group.
func chapters(g *orders.Grammar) []chapter {
	all := slices.Clone(roleChapters[:])
	for _, verb := range g.Verbs() {
		i := int(verb.Role)
		if verb.Group != "" {
			if i = slices.IndexFunc(all, func(c chapter) bool { return c.Title == verb.Group }); i < 0 {
				i, all = len(all), append(all, chapter{Title: verb.Group})
			}
		}
		all[i].add(verb)
	}
	// Queries and conditions are about the game, so they go with its orders, ahead of the service's.
	all = slices.Concat(all[:orders.Frame], all[orders.Query:orders.Query+1], all[orders.Frame:orders.Query], all[orders.Query+1:])
	conditional := chapter{Title: "Conditions", About: "An order can allow for what is not yet known."}
	families := familiesOf(g)
	for _, family := range append(slices.Clone(families), "") {
		if conditions := withoutRepeats(g.ConditionsOf(family)); conditions != nil {
			conditional.Topics = append(conditional.Topics, topic{
				Name: "if", Forms: []string{"if CONDITION then ORDER [else ORDER]"}, Conditions: conditions, families: []string{family},
				Help: "Chooses an order when its moment comes, by what you may know then. " +
					"Both orders must play a turn, or both answer a question.",
			})
		}
	}
	all = slices.Insert(all, int(orders.Frame), conditional)
	for i := range all {
		all[i].settle(families)
	}
	return slices.DeleteFunc(all, func(c chapter) bool { return c.Topics == nil })
}

func familiesOf(g *orders.Grammar) (families []string) {
	for _, verb := range g.Verbs() {
		if verb.Family != "" && !slices.Contains(families, verb.Family) {
			families = append(families, verb.Family)
		}
	}
	return families
}

// add joins the declarations of a verb that the games of a family share. Another
// family's goes below them.
func (c *chapter) add(verb orders.Verb) {
	name := verb.Name()
	if words := strings.Fields(verb.Forms[0]); name == "standing" && len(words) > 1 {
		name += " " + words[1]
	}
	i := slices.IndexFunc(c.Topics, func(t topic) bool { return t.Name == name && t.families[0] == verb.Family })
	if i < 0 {
		i = len(c.Topics)
		for at, t := range c.Topics {
			if t.Name == name {
				i = at + 1
			}
		}
		c.Topics = slices.Insert(c.Topics, i, topic{Name: name, families: []string{verb.Family}})
	}
	t := &c.Topics[i]
	t.Forms = withoutRepeats(slices.Concat(t.Forms, verb.Forms))
	t.Examples = withoutRepeats(slices.Concat(t.Examples, verb.Examples))
	if strings.Contains(verb.Help, t.Help) {
		t.Help = verb.Help
	} else if !strings.Contains(t.Help, verb.Help) {
		t.Help = strings.TrimSpace(t.Help + " " + verb.Help)
	}
}

// settle makes one topic of those that families declare alike, and takes the names off
// any that all of them have.
func (c *chapter) settle(families []string) {
	var topics []topic
	for _, t := range c.Topics {
		i := slices.IndexFunc(topics, func(other topic) bool {
			return other.Help == t.Help && slices.Equal(other.Forms, t.Forms) && slices.Equal(other.Conditions, t.Conditions)
		})
		if i < 0 {
			topics = append(topics, t)
			continue
		}
		topics[i].families = append(topics[i].families, t.families...)
		topics[i].Examples = withoutRepeats(slices.Concat(topics[i].Examples, t.Examples))
	}
	for i, t := range topics {
		if len(t.families) >= len(families) || slices.Contains(t.families, "") {
			topics[i].families = nil
		}
		topics[i].shorten()
	}
	c.Topics = topics
}

// policies returns the kinds of standing order, whose help says what the default is.
func policies(g *orders.Grammar) []topic {
	return slices.DeleteFunc(topicsOf(chapters(g)), func(t topic) bool { return !t.isPolicy() })
}

func withoutRepeats(items []string) []string {
	var once []string
	for _, item := range items {
		if !slices.Contains(once, item) {
			once = append(once, item)
		}
	}
	return once
}

func topicsOf(chapters []chapter) []topic {
	var topics []topic
	for _, c := range chapters {
		topics = append(topics, c.Topics...)
	}
	return topics
}

// helpSection has either Topics, in full, or Chapters, in brief.
type helpSection struct {
	Verb     string
	Topics   []topic
	Chapters []chapter
	Slots    []slot
	// Nearest is the verb that may have been meant, if Verb is not one.
	Nearest string
}

func newHelp(h *Help) *helpSection {
	if h == nil || h.Grammar == nil {
		return nil
	}
	section := &helpSection{Verb: strings.ToLower(OneLine(h.Verb))}
	all := chapters(h.Grammar)
	var names []string
	for _, t := range topicsOf(all) {
		// `help retreat` gives `standing retreat` too.
		words := strings.Fields(t.Name)
		if t.Name == section.Verb || slices.Contains(words, section.Verb) {
			section.Topics = append(section.Topics, t)
		}
		names = append(names, words...)
	}
	if section.Topics != nil {
		section.Slots = slotsIn(section.Topics)
		return section
	}
	section.Chapters, section.Slots = all, slotsIn(topicsOf(all))
	if section.Verb != "" {
		section.Nearest = orders.Nearest(section.Verb, names)
	}
	return section
}
