package kit

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// traits are the words of a row that have the form `key=value` or `key`. Each is taken
// once, and the first fault is kept.
type traits struct {
	row   component.Row
	given map[string]string
	asked []string
	fault error
}

func traitsOf(row component.Row, fields []string) *traits {
	t := &traits{row: row, given: map[string]string{}}
	for _, field := range fields {
		key, value, _ := strings.Cut(strings.ToLower(field), "=")
		if _, twice := t.given[key]; twice {
			t.fail(row.Errorf("%+.30q is given twice: remove one", key))
		}
		t.given[key] = value
	}
	return t
}

func (t *traits) fail(err error) {
	if t.fault == nil {
		t.fault = err
	}
}

func (t *traits) take(key string) (string, bool) {
	value, given := t.given[key]
	t.asked = append(t.asked, key)
	delete(t.given, key)
	return value, given
}

func (t *traits) flag(key string) bool {
	value, given := t.take(key)
	if value != "" {
		t.fail(t.row.Errorf("%s takes no value: write it alone, or leave it out", key))
	}
	return given
}

// need fails unless each of some keys is yet to be taken.
func (t *traits) need(keys ...string) {
	for _, key := range keys {
		if _, given := t.given[key]; !given {
			t.fail(t.row.Errorf("this row lacks %s: add %[1]s=VALUE", key))
		}
	}
}

func (t *traits) number(key string, low, high, otherwise int) int {
	if values := t.numbers(key, 1, low, high); values != nil {
		return values[0]
	}
	return otherwise
}

// numbers reads some numbers with hyphens between, or returns nil.
func (t *traits) numbers(key string, count, low, high int) []int {
	value, given := t.take(key)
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
		t.fail(t.row.Errorf("%s=%+.20q will not do: write %[1]s=N%[3]s, with N from %d to %d", key, value, strings.Repeat("-N", count-1), low, high))
		return nil
	}
	return numbers
}

// choice returns the place of a key's value among some names.
func (t *traits) choice(key string, names []string, otherwise int) int {
	value, given := t.take(key)
	if !given {
		return otherwise
	}
	i, err := oneOf(t.row, value, names)
	t.fail(err)
	return i
}

func (t *traits) hex(key string, grid hex.Grid) hex.Hex {
	value, given := t.take(key)
	if !given {
		return hex.None
	}
	h, err := t.row.Hex(value, grid)
	t.fail(err)
	return h
}

// hexes reads some hexes with commas between, or returns nil.
func (t *traits) hexes(key string, grid hex.Grid) (hexes []hex.Hex) {
	value, given := t.take(key)
	if !given {
		return nil
	}
	for word := range strings.SplitSeq(value, ",") {
		h, err := t.row.Hex(word, grid)
		t.fail(err)
		hexes = append(hexes, h)
	}
	return hexes
}

// done returns the first fault, counting any word that was not taken.
func (t *traits) done() error {
	if left := slices.Sorted(maps.Keys(t.given)); left != nil {
		t.fail(t.row.Errorf("%+.30q is unknown here: this row takes %s", left[0], orders.List(t.asked, "and")))
	}
	return t.fault
}

func letters(all string) []string { return strings.Split(all, "") }
