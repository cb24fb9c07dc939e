// Package lists makes new lists from old ones. Boards, their copies and steps share their
// lists, so nothing here edits its argument or returns the same array. A list of nothing is
// nil, as it is in a game that has been saved and loaded. It knows nothing of any game.
package lists

import "slices"

// With returns a list and some more items.
func With[T any](list []T, more ...T) []T { return slices.Concat(list, more) }

// Where returns the items that pass a test.
func Where[T any](list []T, test func(T) bool) (passed []T) {
	for _, item := range list {
		if test(item) {
			passed = append(passed, item)
		}
	}
	return passed
}

// Except returns the items that do not pass a test. It suits a list of which most will stay.
func Except[T any](list []T, drop func(T) bool) []T {
	if kept := slices.DeleteFunc(slices.Clone(list), drop); len(kept) > 0 {
		return kept
	}
	return nil
}

// Without returns a list less every item that equals one.
func Without[T comparable](list []T, item T) []T {
	return Except(list, func(other T) bool { return other == item })
}

// Every reports whether all the items pass a test, as they do if there are none.
func Every[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !test(item) })
}
