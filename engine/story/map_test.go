package story_test

import (
	"testing"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/story"
	"github.com/umpire/umpire/engine/terrain"
)

func TestAMapMayHaveRelief(t *testing.T) {
	text, _, err := story.MapFile("height 2 0203 1010\nescarpment 0101-0102\nembankment 0201-0202\nbarrier 0301-0302\n" +
		"ramp 0401-0402\nditch 0501-0502\nbridge 0502-0501 Culvert\nbridge 0601-0602 Span")
	if err != nil {
		t.Fatal(err)
	}
	f, err := component.Parse("map.txt", text)
	if err != nil {
		t.Fatal(err)
	}
	m, err := terrain.Read(f)
	if err != nil {
		t.Fatal(err)
	}
	if m.Height(203) != 2 || m.Height(1010) != 2 || m.Height(204) != 0 {
		t.Errorf("the heights are wrong in\n%s", text)
	}
	for h, want := range map[hex.Hex]terrain.Feature{
		101: terrain.Escarpment, 201: terrain.Embankment, 301: terrain.Barrier, 401: terrain.Ramp, 501: terrain.Ditch, 601: terrain.River,
	} {
		if !m.Has(h, hex.Down, want) || m.Has(h, hex.Down, ^(want|terrain.Bridged)) {
			t.Errorf("the lower side of %s is wrong in\n%s", h, text)
		}
	}
}
