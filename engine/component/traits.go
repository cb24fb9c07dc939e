package component

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/orders"
)

// Traits are the words of a row that have the form `key=value` or `key`. Each is taken
// once, and the first fault is kept.
type Traits struct {
	Row   Row
	given map[string]string
	asked []string
	fault error
}

// Traits reads some fields of the row as traits.
func (r Row) Traits(fields []string) *Traits {
	t := &Traits{Row: r, given: map[string]string{}}
	for _, field := range fields {
		key, value, _ := strings.Cut(strings.ToLower(field), "=")
		if _, twice := t.given[key]; twice {
			t.Fail(r.Errorf("%+.30q is given twice: remove one", key))
		}
		t.given[key] = value
	}
	return t
}

// Fail keeps an error, unless there was one before.
func (t *Traits) Fail(err error) {
	if t.fault == nil {
		t.fault = err
	}
}

// Fault returns the first fault so far.
func (t *Traits) Fault() error { return t.fault }

// Take returns a key's value, and whether it is given.
func (t *Traits) Take(key string) (string, bool) {
	value, given := t.given[key]
	t.asked = append(t.asked, key)
	delete(t.given, key)
	return value, given
}

// Flag reports whether a key that takes no value is given.
func (t *Traits) Flag(key string) bool {
	value, given := t.Take(key)
	if value != "" {
		t.Fail(t.Row.Errorf("%s takes no value: write it alone, or leave it out", key))
	}
	return given
}

// Need fails unless each of some keys is yet to be taken.
func (t *Traits) Need(keys ...string) {
	for _, key := range keys {
		if _, given := t.given[key]; !given {
			t.Fail(t.Row.Errorf("this row lacks %s: add %[1]s=VALUE", key))
		}
	}
}

// Number reads a number from low to high, or returns otherwise.
func (t *Traits) Number(key string, low, high, otherwise int) int {
	if values := t.Numbers(key, 1, low, high); values != nil {
		return values[0]
	}
	return otherwise
}

// Numbers reads some numbers with hyphens between, or returns nil.
func (t *Traits) Numbers(key string, count, low, high int) []int {
	value, given := t.Take(key)
	if !given {
		return nil
	}
	var numbers []int
	for _, part := range strings.SplitN(value, "-", count) {
		if n, err := strconv.Atoi(part); err == nil && low <= n && n <= high {
			numbers = append(numbers, n)
		}
	}
	if len(numbers) != count {
		t.Fail(t.Row.Errorf("%s=%+.20q will not do: write %[1]s=N%[3]s, with N from %d to %d", key, value, strings.Repeat("-N", count-1), low, high))
		return nil
	}
	return numbers
}

// Choice returns the place of a key's value among some names.
func (t *Traits) Choice(key string, names []string, otherwise int) int {
	value, given := t.Take(key)
	if !given {
		return otherwise
	}
	i, err := t.Row.OneOf(value, names)
	t.Fail(err)
	return i
}

// Done returns the first fault, counting any word that was not taken.
func (t *Traits) Done() error {
	if left := slices.Sorted(maps.Keys(t.given)); left != nil {
		t.Fail(t.Row.Errorf("%+.30q is unknown here: this row takes %s", left[0], orders.List(t.asked, "and")))
	}
	return t.fault
}

// OneOf returns the place of a word of this row among some names, in any letter case.
func (r Row) OneOf(word string, names []string) (int, error) {
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, word) }); i >= 0 {
		return i, nil
	}
	return 0, r.Errorf("%+.30q is unknown here: write %s", word, orders.List(names, "or"))
}
