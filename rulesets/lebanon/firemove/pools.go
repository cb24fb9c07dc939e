package firemove

import "slices"

// lessOne returns a pool less the first of its items that equals one, since it may hold several alike.
func lessOne[T comparable](list []T, item T) []T {
	i := slices.Index(list, item)
	if i < 0 {
		return list
	}
	return slices.Concat(list[:i], list[i+1:])
}

// remaining returns a pool less one of each item of another.
func remaining[T comparable](list, taken []T) []T {
	for _, item := range taken {
		list = lessOne(list, item)
	}
	if len(list) == 0 {
		return nil
	}
	return list
}
