package memo_test

import (
	"testing"

	"github.com/umpire/umpire/engine/memo"
)

func TestWhatIsUsedStaysAndTheRestIsDropped(t *testing.T) {
	const limit, favourite = 10, -1
	table := memo.New[int, int](limit)
	table.Put(favourite, 7)
	for n := range 100 {
		table.Put(n, n*n)
		if value, kept := table.Get(favourite); !kept || value != 7 {
			t.Fatalf("after %d others, the one in use is %d, kept %v", n+1, value, kept)
		}
	}
	if value, kept := table.Get(95); !kept || value != 95*95 {
		t.Errorf("a recent one is %d, kept %v", value, kept)
	}
	table.Drop(favourite)
	if _, kept := table.Get(favourite); kept {
		t.Error("a dropped one is still kept")
	}
	for n := range 100 - 2*limit {
		if _, kept := table.Get(n); kept {
			t.Errorf("%d is still kept", n)
		}
	}
}
