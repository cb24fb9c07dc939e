package hexmap

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/terrain"
)

const (
	waterPattern = "~~~~~"
	canalPattern = "~-~-~"
)

// patterns fill a hex by the name of its ground: the harder the going, the
// darker. A road may take the middle, so the first two characters and the last
// two must tell the ground by themselves.
var patterns = map[string]string{
	"clear": "     ", "open": "     ",
	"mixed": ". . .", "sand": ".....", "desert": ".....", "dunes": ".n.n.",
	"broken": "-.-.-", "rough": "^ ^ ^", "hill": "n n n", "hills": "n n n",
	"mountain": "^^^^^", "mountains": "^^^^^",
	"grove": "o o o", "orchard": "o o o", "woods": "& & &", "forest": "&&&&&",
	"marsh": `" " "`, "swamp": `"""""`,
	"water": waterPattern, "sea": waterPattern, "lake": waterPattern,
	"town": "TOWN", "hill-town": "^TWN^", "city": "CITY", "village": "VILL", "urban": "URBN", "fort": "FORT",
	"rough-1": ". . .", "rough-2": "^ ^ ^", "rough-3": "^^^^^", "light-woods": "& & &", "heavy-woods": "&&&&&",
	"canal": canalPattern, "fortification": "FORT", "bar-lev": "BLEV", "trench": "TRCH", "prohibited": "XXXXX",
}

// patternsFor gives each kind of ground on a map a pattern of its own. One that
// has none, or whose pattern is taken, shows the start of its name.
func patternsFor(m *terrain.Map) []string {
	chosen := make([]string, 0, len(m.Kinds()))
	for i, kind := range m.Kinds() {
		if first := slices.Index(m.Kinds(), kind); first < i {
			chosen = append(chosen, chosen[first])
			continue
		}
		name := strings.ToLower(string(kind))
		pattern := patterns[name]
		if pattern == "" || slices.Contains(chosen, pattern) {
			pattern = (strings.Map(onlyLetters, name) + "____")[:4]
		}
		for n := 2; slices.Contains(chosen, pattern); n++ {
			digits := fmt.Sprint(n)
			pattern = pattern[:4-len(digits)] + digits
		}
		chosen = append(chosen, pattern)
	}
	return chosen
}

func onlyLetters(r rune) rune {
	if r < 'a' || r > 'z' {
		return -1
	}
	return r
}
