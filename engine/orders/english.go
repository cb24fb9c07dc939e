package orders

import "strings"

// List joins items as English does: "a, b or c".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Capitalized gives a text that is not empty a capital first letter.
func Capitalized(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
