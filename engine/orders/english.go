package orders

import (
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/hex"
)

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

// Counted writes "1 hex" or "2 hexes".
func Counted(n int, thing string) string {
	switch {
	case n == 1:
		return "1 " + thing
	case strings.HasSuffix(thing, "ry"):
		return strconv.Itoa(n) + " " + strings.TrimSuffix(thing, "y") + "ies"
	case strings.HasSuffix(thing, "x"):
		return strconv.Itoa(n) + " " + thing + "es"
	}
	return strconv.Itoa(n) + " " + thing + "s"
}

// ListHexes writes hexes as "0101, 0102 or 0103".
func ListHexes(hexes []hex.Hex, conjunction string) string {
	return List(strings.Fields(hex.Join(hexes, " ")), conjunction)
}
