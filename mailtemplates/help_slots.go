package mailtemplates

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
)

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
		for _, form := range slices.Concat(t.Forms, t.Conditions, t.Answers) {
			for word := range strings.FieldsSeq(form) {
				used[strings.Trim(word, `[]."`)] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(slots), func(s slot) bool { return !used[string(s.Name)] })
}
