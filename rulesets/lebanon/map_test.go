package lebanon_test

import (
	"slices"
	"testing"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// survey holds the stand-in map against the rulebook.
type survey struct{ *terrain.Map }

func newSurvey(t *testing.T) survey { return survey{shippedSetup(t, "1982").Map} }

func (s survey) in(region string, h hex.Hex) bool { return s.Region(region).Contains(h) }

func (s survey) land(h hex.Hex) bool { return s.Contains(h) && s.Kind(h) != "sea" }

func (s survey) town(h hex.Hex) bool { return s.Kind(h) == "town" || s.Kind(h) == "hill-town" }

// where lists the hexes of which something holds, in order of number.
func (s survey) where(holds func(hex.Hex) bool) (found []hex.Hex) {
	for i := range s.Size() {
		if h := s.Hex(i); holds(h) {
			found = append(found, h)
		}
	}
	return found
}

// spread lists all the land that can be reached from a hex by the steps allowed.
func (s survey) spread(start hex.Hex, allowed func(from hex.Hex, side hex.Direction) bool) []hex.Hex {
	reach := s.Search(hex.Unlimited, func(from hex.Hex, side hex.Direction, to hex.Hex) (int, bool) {
		return 1, s.land(to) && allowed(from, side)
	}, start)
	return s.where(func(h hex.Hex) bool {
		_, ok := reach.Cost(h)
		return ok
	})
}

func (s survey) unbroken(region string) bool {
	hexes := s.Region(region).Hexes()
	within := func(from hex.Hex, side hex.Direction) bool { return s.in(region, from.Neighbor(side)) }
	return len(hexes) > 0 && slices.Equal(s.spread(hexes[0], within), hexes)
}

func (s survey) touches(h hex.Hex, holds func(hex.Hex) bool) bool {
	for side := range hex.Directions {
		if next := h.Neighbor(side); s.Contains(next) && holds(next) {
			return true
		}
	}
	return false
}

func (s survey) wantRegion(t *testing.T, region string, want []hex.Hex) {
	t.Helper()
	if got := s.Region(region).Hexes(); !s.HasRegion(region) || !slices.Equal(got, want) {
		t.Errorf("the region %s is %v, want %v", region, got, want)
	}
}

func TestMapHasTheNamedPlaces(t *testing.T) {
	s := newSurvey(t)
	for h, name := range map[hex.Hex]string{
		708:  "Zahle",                                                                        // [10.4]
		2925: "Tyre", 3119: "Alras Jouaiya", 1820: "Sidon", 2518: "Nabatiya", 1219: "Damour", // [10.5]
		1018: "Khalob", 818: "Beirut Airport", 2008: "Rashayyah", 2312: "Hasbaita",
		2923: "Shemli", 2616: "Beaufort Castle", 1921: "Ein Hilweh", 719: "PLO HQ", // [12.0]
		3224: "Mansouri", 3418: "Bent Jubail", // [20.2]
	} {
		if s.Place(h) != name || !s.in("lebanon", h) {
			t.Errorf("%s is %q, and must be %s in Lebanon", h, s.Place(h), name)
		}
	}
	for _, h := range []hex.Hex{708, 1820} { // [10.4] [25.2]
		if !s.town(h) {
			t.Errorf("%s is %s, and must be a town", s.Place(h), s.Kind(h))
		}
	}
	if nameless := s.where(func(h hex.Hex) bool { return s.town(h) && s.Place(h) == "" }); nameless != nil {
		t.Errorf("the towns in %v have no names", nameless)
	}
	if s.Left != "north" || s.Top != "east" {
		t.Errorf("the left is %s and the top %s", s.Left, s.Top)
	}
}

func TestBeirutIsSixCityHexesBesideTheAirportAndTheHeadquarters(t *testing.T) { // [25.2] [27.0]
	s := newSurvey(t)
	city := s.where(func(h hex.Hex) bool { return s.Kind(h) == "city" })
	if s.wantRegion(t, "beirut", city); len(city) != 6 || !s.unbroken("beirut") {
		t.Errorf("the city is %v, and must be six hexes together", city)
	}
	for _, h := range []hex.Hex{719, 818} {
		if s.in("beirut", h) || !s.touches(h, s.Region("beirut").Contains) {
			t.Errorf("%s must lie next to the city", s.Place(h))
		}
	}
}

func TestBastionsStandOnClearGround(t *testing.T) { // [12.0]
	s := newSurvey(t)
	s.wantRegion(t, "bastions", []hex.Hex{719, 1921, 2616, 2923, 3119})
	for _, h := range s.Region("bastions").Hexes() {
		if s.Kind(h) != "clear" {
			t.Errorf("%s is %s, where no attack can reach De", s.Place(h), s.Kind(h))
		}
	}
}

func TestSixSAMSitesCoverTheBekaa(t *testing.T) { // [10.4] [13.0]
	s := newSurvey(t)
	sites := s.Region("sam-sites").Hexes()
	if len(sites) != 6 || slices.MinFunc(sites, func(a, b hex.Hex) int { return a.Distance(708) - b.Distance(708) }) != 908 {
		t.Fatalf("the sites are %v, and must be six, with 0908 the nearest to Zahle", sites)
	}
	for _, h := range sites {
		banks := s.where(func(n hex.Hex) bool {
			return n.Distance(h) <= 2 && s.Passes(n, terrain.River) && s.in("south-litani", n)
		})
		if !s.in("lebanon", h) || s.Kind(h) != "clear" || banks == nil {
			t.Errorf("the site in %s must be on the floor of the Litani's valley", h)
		}
	}
	covered := func(times int) []hex.Hex {
		return s.where(func(h hex.Hex) bool {
			return len(slices.DeleteFunc(slices.Clone(sites), func(site hex.Hex) bool { return site.Distance(h) > 2 })) >= times
		})
	}
	if covered(2) == nil {
		t.Error("no two envelopes overlap")
	}
	// Syria sets up first, and must not be able to take a hex that the PLO has to fill.
	for _, h := range []hex.Hex{818, 1018, 1219, 2008, 2312, 3119} {
		if slices.Contains(covered(1), h) {
			t.Errorf("%s lies in an envelope", s.Place(h))
		}
	}
}

func TestTheCoastRunsByEinHilwehAndTyre(t *testing.T) { // [10.5] [11.1]
	s := newSurvey(t)
	s.wantRegion(t, "coast", s.where(func(h hex.Hex) bool {
		return s.land(h) && s.touches(h, func(n hex.Hex) bool { return !s.land(n) })
	}))
	const run = "coast-from-1921-to-2925"
	s.wantRegion(t, run, s.where(func(h hex.Hex) bool { return s.in("coast", h) && 1921 <= h && h <= 2925 }))
	if !s.in(run, 1921) || !s.in(run, 2925) || !s.unbroken(run) || !s.unbroken("coast") {
		t.Errorf("the coast must run unbroken through 1921 and 2925: %v", s.Region("coast").Hexes())
	}
}

func TestFiveSectorsLieSideBySideInIsrael(t *testing.T) { // [10.3] [20.1]
	s := newSurvey(t)
	if both := s.where(func(h hex.Hex) bool { return s.in("israel", h) && s.in("lebanon", h) }); both != nil {
		t.Errorf("%v are in both countries", both)
	}
	for _, country := range []string{"israel", "lebanon", "golan"} {
		if !s.unbroken(country) {
			t.Errorf("%s must be one piece of land", country)
		}
	}
	taken := map[hex.Hex]bool{}
	for _, name := range []string{"sector-91", "sector-162", "sector-36", "sector-90", "sector-252"} {
		hexes := s.Region(name).Hexes()
		onBorder := slices.ContainsFunc(hexes, func(h hex.Hex) bool { return s.touches(h, s.Region("lebanon").Contains) })
		if !s.unbroken(name) || !onBorder || len(hexes) < 8 {
			t.Errorf("%s must be one band that reaches Lebanon, with room for two divisions", name)
		}
		if slices.ContainsFunc(hexes, s.Region("coast").Contains) != (name == "sector-91") {
			t.Errorf("%s: the 91st's sector must be on the coast, and no other", name)
		}
		for _, h := range hexes {
			if taken[h] || !s.in("israel", h) || s.in("golan", h) != (name == "sector-252") {
				t.Errorf("%s of %s must be in Israel and in no other sector, and in the Golan only if it is the 252nd's", h, name)
			}
			taken[h] = true
		}
	}
	if out := s.where(func(h hex.Hex) bool { return s.in("golan", h) && !s.in("israel", h) }); out != nil {
		t.Errorf("%v of the Golan must count as Israel", out)
	}
}

func TestTheLitaniBoundsTheGroundOf2006(t *testing.T) { // [20.0] [20.2]
	s := newSurvey(t)
	if !s.unbroken("south-litani") || s.in("south-litani", 2616) || s.in("south-litani", 2518) {
		t.Error("the ground must be in one piece, with Beaufort and Nabatiya on the far bank")
	}
	for _, h := range s.Region("south-litani").Hexes() {
		for side := range hex.Directions {
			if next := h.Neighbor(side); s.land(next) && !s.in("south-litani", next) && !s.Has(h, side, terrain.River|terrain.Lake) {
				t.Errorf("no water parts %s from %s", h, next)
			}
		}
	}
	if out := s.where(func(h hex.Hex) bool { return s.in("israel", h) && !s.in("south-litani", h) }); out != nil {
		t.Errorf("%v of Israel are out of play", out)
	}
	s.wantRegion(t, "lebanon-in-2006", s.where(func(h hex.Hex) bool { return s.in("lebanon", h) && s.in("south-litani", h) }))
	for _, h := range []hex.Hex{2925, 3224, 3222, 3220, 3420, 3116, 3418, 3217, 2816, 3119, 3121, 3519} {
		if !s.in("lebanon-in-2006", h) {
			t.Errorf("%s must be in Lebanon, south of the Litani", h)
		}
	}
}

func TestEachNationHasItsEdge(t *testing.T) { // [8.3] [25.1]
	s := newSurvey(t)
	north := func(h hex.Hex) bool { return h.Column() == 1 && s.land(h) }
	east := func(h hex.Hex) bool { return h.Row() == 1 && s.land(h) && !s.in("golan", h) }
	s.wantRegion(t, "entry-1976", s.where(func(h hex.Hex) bool { return north(h) || east(h) }))
	s.wantRegion(t, "home-plo", s.where(north))
	s.wantRegion(t, "home-syria", s.where(east))
	s.wantRegion(t, "home-israel", s.where(func(h hex.Hex) bool { return h.Column() == s.Columns && s.in("israel", h) }))
	if !slices.ContainsFunc(s.Region("golan").Hexes(), func(h hex.Hex) bool { return h.Row() == 1 }) {
		t.Error("the Golan must reach the east edge")
	}
}

func TestRoutesJoinEveryTownAndKeepOutOfTheWater(t *testing.T) { // [10.2] [15.0]
	s := newSurvey(t)
	if s.Bridges != nil || s.where(func(h hex.Hex) bool { return s.Passes(h, terrain.Lake) }) == nil {
		t.Error("the map must have a lake, and list no bridge")
	}
	const route, water = terrain.Road | terrain.Trail, terrain.River | terrain.Lake
	for _, h := range s.where(func(h hex.Hex) bool { return s.Passes(h, route|water) }) {
		if !s.land(h) {
			t.Errorf("a route or a river runs in the sea at %s", h)
		}
		for side := range hex.Directions {
			if s.Has(h, side, terrain.Lake) && s.Has(h, side, route|terrain.River) {
				t.Errorf("a route or a river shares the lake's hexside at %s", h)
			}
		}
	}
	joined := s.spread(718, func(from hex.Hex, side hex.Direction) bool { return s.Has(from, side, route) })
	if apart := s.where(func(h hex.Hex) bool { return (s.town(h) || s.Passes(h, route)) && !slices.Contains(joined, h) }); apart != nil {
		t.Errorf("no route leads from Beirut to %v", apart)
	}
}

// Israel must be able to hunt down every unit [19.0].
func TestAllLandCanBeReached(t *testing.T) {
	s := newSurvey(t)
	reached := s.spread(s.Region("home-israel").Hexes()[0], func(from hex.Hex, side hex.Direction) bool {
		return !s.Has(from, side, terrain.Lake)
	})
	if land := s.where(s.land); !slices.Equal(reached, land) {
		t.Errorf("Israel can reach %d of the %d land hexes", len(reached), len(land))
	}
}

func TestMapHasNoEmptyPlain(t *testing.T) {
	s := newSurvey(t)
	blank := func(h hex.Hex) bool {
		return s.Kind(h) == "clear" && !s.Passes(h, terrain.Road|terrain.Trail|terrain.River)
	}
	for _, h := range s.where(blank) {
		if s.where(func(n hex.Hex) bool { return n.Distance(h) <= 2 && !blank(n) }) == nil {
			t.Errorf("there is nothing within two hexes of %s", h)
		}
	}
}
