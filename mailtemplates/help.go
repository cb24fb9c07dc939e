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

// topic is one verb, or one kind of standing order.
type topic struct {
	Name            string // "move", "standing retreat"
	Forms, Examples []string
	Help            string
	// Conditions is set for `if` alone.
	Conditions []string
}

// Summary returns the first sentence of the help, unless that only sets a scene.
func (t topic) Summary() string {
	if first, _, more := strings.Cut(t.Help, ". "); more && !strings.HasPrefix(first, "If ") {
		return first + "."
	}
	return t.Help
}

// Synopsis returns the forms, or only the start of a standing order's long ones.
func (t topic) Synopsis() []string {
	if strings.HasSuffix(t.Forms[0], askOrDefault) {
		return []string{t.Name + " ..."}
	}
	return t.Forms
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
	if conditions := withoutRepeats(g.Conditions()); len(conditions) > 0 {
		all = slices.Insert(all, int(orders.Frame), chapter{Title: "Conditions", About: "An order can allow for what is not yet known.", Topics: []topic{{
			Name: "if", Forms: []string{"if CONDITION then ORDER [else ORDER]"}, Conditions: conditions,
			Help: "Chooses an order when its moment comes, by what you may know then. " +
				"Both orders must play a turn, or both answer a question.",
		}}})
	}
	return slices.DeleteFunc(all, func(c chapter) bool { return c.Topics == nil })
}

// add joins the declarations of a verb that several games share.
func (c *chapter) add(verb orders.Verb) {
	name := verb.Name()
	if words := strings.Fields(verb.Forms[0]); name == "standing" && len(words) > 1 {
		name += " " + words[1]
	}
	i := slices.IndexFunc(c.Topics, func(t topic) bool { return t.Name == name })
	if i < 0 {
		i, c.Topics = len(c.Topics), append(c.Topics, topic{Name: name})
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

// policies returns the kinds of standing order, whose help says what the default is.
func policies(g *orders.Grammar) []topic {
	return slices.DeleteFunc(topicsOf(chapters(g)), func(t topic) bool { return !strings.HasSuffix(t.Forms[0], askOrDefault) })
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

// slot explains a word in capitals.
type slot struct {
	Name    orders.Slot
	Meaning string
}

var slots = []slot{
	{orders.Unit, "a unit's name, its label on the map, or its hex if it is alone there"},
	{orders.Hex, "four digits, the column and then the row"},
	{orders.Count, "a whole number"},
	{orders.Range, "a range of numbers, such as 2-4"},
	{orders.Signed, "a whole number that may have a sign"},
	{orders.Comparison, "one of < <= = >= >"},
	{orders.Marker, "a support marker in your hand, such as jet8, or its value, such as +4"},
	{orders.Name, "one word"},
	{orders.Seat, "one side of the game"},
	{orders.Code, "a code that the umpire sent you"},
	{orders.Date, "a date as you would write it, such as 3 March or 2027-03-03"},
	{orders.Zone, "a time zone, such as Europe/Paris"},
	{orders.Case, "the number of a case in the rulebook, such as 7.65"},
	{orders.Scenario, "a scenario, as game/name"},
	{orders.Address, "a mail address"},
	{orders.Text, "anything between double quotes"},
}

// slotsIn picks out the slots that some topics use.
func slotsIn(topics []topic) []slot {
	used := map[string]bool{}
	for _, t := range topics {
		for _, form := range slices.Concat(t.Forms, t.Conditions) {
			for word := range strings.FieldsSeq(form) {
				used[strings.Trim(word, `[]."`)] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(slots), func(s slot) bool { return !used[string(s.Name)] })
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
