package assault

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

func (b *Board) barrageIn(h hex.Hex) int {
	if i := slices.IndexFunc(b.Barrages, func(x Barrage) bool { return x.Hex == h }); i >= 0 {
		return b.Barrages[i].Value
	}
	return 0
}

// passThrough attacks a stack that has entered the hex of a marker, as if that were clear [19.D.4].
// It reports whether there was one.
func (f *field) passThrough(stack []*Unit) bool {
	if stack == nil || f.barrageIn(stack[0].Hex) == 0 {
		return false
	}
	var toll casualties
	for _, u := range stack {
		f.pound(u, f.barrageIn(u.Hex), f.Terrain[kit.Clear], &toll)
	}
	f.suffer(toll)
	return true
}

// warnOfBarrage tells the author of a check that a stack would move through shellfire.
func (f *field) warnOfBarrage(stack []*Unit) {
	if value := f.barrageIn(stack[0].Hex); value > 0 {
		f.confide(stack[0].Side, "Shellfire of value %d would attack them in %s [19.D.4].", value, stack[0].Hex)
	}
}
