package mechwar

import (
	"testing"

	"github.com/umpire/umpire/engine/hex"
)

func TestAWheelGoesOnceRoundItsRing(t *testing.T) {
	for _, centre := range []hex.Hex{1010, 1110} {
		for radius := 1; radius <= 5; radius++ {
			start := centre - hex.Hex(radius)
			seen, at := map[hex.Hex]bool{}, start
			for range 6 * radius {
				if at = wheel(at, centre); centre.Distance(at) != radius {
					t.Fatalf("%s is off the ring", at)
				}
				seen[at] = true
			}
			if at != start || len(seen) != 6*radius || wheel(start, centre).Column() < centre.Column() {
				t.Errorf("radius %d: %d hexes, ending in %s", radius, len(seen), at)
			}
		}
	}
}
