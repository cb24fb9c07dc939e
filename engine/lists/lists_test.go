package lists

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func odd(n int) bool { return n%2 == 1 }

func TestANewListLeavesTheOldOneWholeAndIsNilIfEmpty(t *testing.T) {
	for name, c := range map[string]struct {
		derive    func([]int) []int
		old, want []int
	}{
		"with":            {func(l []int) []int { return With(l, 3, 1) }, []int{1, 2}, []int{1, 2, 3, 1}},
		"with no more":    {func(l []int) []int { return With(l) }, []int{1, 2}, []int{1, 2}},
		"with, of none":   {func(l []int) []int { return With(l) }, []int{}, nil},
		"where":           {func(l []int) []int { return Where(l, odd) }, []int{3, 2, 1}, []int{3, 1}},
		"where none is":   {func(l []int) []int { return Where(l, odd) }, []int{2}, nil},
		"except":          {func(l []int) []int { return Except(l, odd) }, []int{4, 1, 2}, []int{4, 2}},
		"except all":      {func(l []int) []int { return Except(l, odd) }, []int{1, 3}, nil},
		"without":         {func(l []int) []int { return Without(l, 1) }, []int{1, 2, 1}, []int{2}},
		"without another": {func(l []int) []int { return Without(l, 7) }, []int{1, 2}, []int{1, 2}},
	} {
		// The spare room is where a careless append would write.
		array := append(slices.Clone(c.old), 9, 9)
		got := c.derive(array[:len(c.old)])
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
		if clear(got); !slices.Equal(array, append(c.old, 9, 9)) {
			t.Errorf("%s: the old list's array became %v", name, array)
		}
	}
}

func TestEvery(t *testing.T) {
	if !Every(nil, odd) || !Every([]int{1, 3}, odd) || Every([]int{1, 2}, odd) {
		t.Error("Every should fail just the list that has an even number")
	}
}
