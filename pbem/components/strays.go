package components

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
)

func sortedNames(set component.Set) []string { return slices.Sorted(maps.Keys(set)) }

// takeOther reads a file that replaces no built-in one if the rules want it, and otherwise says why it is passed
// over. Pictures, tile sets and editors' copies get no word.
func (g *Game) takeOther(name string) {
	extension := strings.ToLower(filepath.Ext(name))
	meant, cure := componentName(name), unreadForms[extension]
	switch like := g.nameLike(name); {
	case isWellNamed(name) && g.reads(meant):
		g.take(name)
	case isWellNamed(name) && strings.HasPrefix(name, "map_") && g.builtIn["map.txt"] == "" && !copyMarks.MatchString(stemOf(name)):
		g.take(name)
		if g.files[meant] != nil {
			g.note(Warning, name, "no scenario uses this map: name it in the `map` row of one")
		}
	case cure != "" && like != "":
		if grade, stale := g.isNewer(name, like+".txt"); stale {
			g.note(grade, name, "it is not read: "+cure, like)
		}
	case formOf(name) == nil && (extension != "" || like == ""), extension == ".json" && !IsMap(like+".txt"):
	case like != "":
		if formOf(name) == nil || formOf(name) == Tiled && !IsMap(like+".txt") {
			extension = ".txt"
		}
		if file, _, err := g.read(name); file != nil || err != nil {
			g.note(Misplaced, name, "it is not read under that name: call it %s%s, or move it away", like, extension)
		}
	default:
		g.note(Warning, name, "it is not read: this game's files are %s, and scenario_NAME.txt", strings.Join(sortedNames(g.builtIn), ", "))
	}
}

var (
	// copyMarks are what people and their systems add to the name of a copy.
	copyMarks   = regexp.MustCompile(`(?i)^copy of |( \(\d+\)| - \pL+| copy( \d+)?|[-_ ](new|old|mine|edited|v?\d+)|\.(txt|csv|tmj))+$`)
	hasScenario = regexp.MustCompile(`(?im)^\W*\[scenario `)
)

// nameLike returns the stem that a file was probably meant to have, or "".
func (g *Game) nameLike(name string) string {
	var stems []string
	for _, known := range sortedNames(g.Set()) {
		stems = append(stems, stemOf(known))
	}
	stem := strings.ToLower(copyMarks.ReplaceAllString(stemOf(name), ""))
	if like := orders.Nearest(stem, stems); like != "" {
		return like
	}
	if formOf(name) != nil {
		if data, err := os.ReadFile(filepath.Join(g.Path, name)); err == nil && hasScenario.Match(data) {
			return "scenario_" + strings.TrimLeft(strings.TrimPrefix(stem, "scenario"), "s-_ ")
		}
	}
	return ""
}

// isNewer reports whether a working copy may hold edits that the file saved from it lacks.
func (g *Game) isNewer(name, meant string) (Grade, bool) {
	file := g.files[meant]
	if file == nil || !file.edited {
		return Misplaced, true
	}
	working, err1 := os.Stat(filepath.Join(g.Path, name))
	saved, err2 := os.Stat(filepath.Join(g.Path, file.name))
	return Warning, err1 == nil && err2 == nil && working.ModTime().After(saved.ModTime())
}

// reads asks the rules whether they want a file, by giving them one that is wrong.
func (g *Game) reads(name string) bool {
	for _, own := range []component.Set{nil, g.own()} {
		faults := g.openAll(g.builtIn.With(own).With(component.Set{name: "[unclosed"}), false)
		if slices.ContainsFunc(faults, func(err error) bool { return strings.Contains(err.Error(), fmt.Sprint(name, " line 1:")) }) {
			return true
		}
	}
	return false
}
