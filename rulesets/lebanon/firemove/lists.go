package firemove

import "slices"

// where returns, in a new list, the items that pass a test. It is nil if none does.
func where[T any](list []T, test func(T) bool) []T {
	var passed []T
	for _, item := range list {
		if test(item) {
			passed = append(passed, item)
		}
	}
	return passed
}

// with returns a list and more, in a new array, since boards and steps share lists.
func with[T any](list []T, more ...T) []T { return slices.Concat(list, more) }

// without returns a list less the first of its items that equals one, in a new array.
func without[T comparable](list []T, item T) []T {
	i := slices.Index(list, item)
	if i < 0 {
		return list
	}
	return slices.Concat(list[:i], list[i+1:])
}

// remaining returns a list less one of each item of another.
func remaining[T comparable](list, taken []T) []T {
	for _, item := range taken {
		list = without(list, item)
	}
	if len(list) == 0 {
		return nil
	}
	return list
}
