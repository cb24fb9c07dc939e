package hex

import (
	"math/bits"
	"slices"
	"sync"
)

// window is how many costs a frontier holds apart, from the lowest up.
const window = 64

// frontier has the hexes that a search has yet to leave, by their indexes. It gives up
// the cheapest first, and of those the lowest. Searching is most of a bot's time, and a
// set of bits for each cost is several times quicker than a heap.
type frontier struct {
	// sets has a bit for each hex, for each cost in the window, at the cost modulo window.
	sets  []uint64
	words int // in one set
	// filled has a bit for each set that may not be empty.
	filled uint64
	// cost is the lowest in the window, and its set has nothing below the word next.
	cost, next int
	// beyond has the hexes that cost too much for the window.
	beyond []waiting
}

type waiting struct{ cost, index int }

// A frontier that has run out is blank, and so serves the next search.
var frontiers = sync.Pool{New: func() any { return new(frontier) }}

func newFrontier(hexes int) *frontier {
	f := frontiers.Get().(*frontier)
	f.words, f.cost, f.next = (hexes+63)/64, 0, 0
	if len(f.sets) < window*f.words {
		f.sets = make([]uint64, window*f.words)
	}
	return f
}

// push adds a hex, which costs no less than the last one taken.
func (f *frontier) push(cost, index int) {
	if cost-f.cost >= window {
		f.beyond = append(f.beyond, waiting{cost, index})
		return
	}
	set := cost & (window - 1)
	f.sets[set*f.words+index>>6] |= 1 << (index & 63)
	f.filled |= 1 << set
	if cost == f.cost {
		f.next = min(f.next, index>>6)
	}
}

func (f *frontier) pop() (cost, index int, ok bool) {
	for {
		set := f.sets[f.cost&(window-1)*f.words:][:f.words]
		for i := f.next; i < len(set); i++ {
			if word := set[i]; word != 0 {
				set[i], f.next = word&(word-1), i
				return f.cost, i<<6 + bits.TrailingZeros64(word), true
			}
		}
		if !f.rise() {
			return 0, 0, false
		}
	}
}

// rise moves the window up to the next cost that any hex has.
func (f *frontier) rise() bool {
	set := f.cost & (window - 1)
	f.filled &^= 1 << set
	switch {
	case f.filled != 0:
		f.cost += bits.TrailingZeros64(bits.RotateLeft64(f.filled, -set))
	case len(f.beyond) > 0:
		f.cost = slices.MinFunc(f.beyond, func(a, b waiting) int { return a.cost - b.cost }).cost
	default:
		return false
	}
	all := f.beyond
	f.beyond, f.next = all[:0], 0
	for _, w := range all {
		f.push(w.cost, w.index)
	}
	return true
}
