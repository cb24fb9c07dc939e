package scenario

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
)

// Authored reports whether a scenario stands in an author's own file.
func Authored(section component.Section) bool { return section.File != ListFile }

// Beside returns the other sections of an author's file, such as his own units. Only that
// file's scenarios see them, so that two authors need not agree on names.
func Beside(set component.Set, section component.Section) ([]component.Section, error) {
	if !Authored(section) {
		return nil, nil
	}
	file, err := set.Parse(section.File)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(file.Sections, func(s component.Section) bool { return s.Name == "scenario" }), nil
}

// Perhaps begins the cure for an unknown word with the known one that it resembles, if any does.
func Perhaps(word string, known []string) string {
	if near := orders.Nearest(word, known); near != "" && !strings.EqualFold(near, word) {
		return "write " + near + ", or "
	}
	return ""
}

// VetTurn refuses a row about a game-turn that a scenario of some length does not have.
func VetTurn(row component.Row, turn, turns int) error {
	if turn > turns {
		return row.Errorf("the scenario ends with turn %d, so turn %d never comes: name an earlier one, or raise `turns`", turns, turn)
	}
	return nil
}
