package lebanon

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

func (g *game) Brief(b *fm.Board, seat engine.Seat, sheet *engine.Sheet) {
	sheet.Score = g.score(b)
	g.showSites(b, sheet)
	g.showGround(b, sheet)
	for i, c := range sheet.Counters {
		if u, err := b.Find(c.Seat, c.Name); err == nil && inBox(b, u) {
			sheet.Counters[i].Notes = append(sheet.Counters[i].Notes, describeAfloat(b, u))
		}
	}
	switch {
	case sheet.Wanted == "" || b.Acting != seat || b.Combat.Target != hex.None:
	case b.Phase == fm.Deployment:
		g.requestLimits(b, seat, sheet)
	default:
		g.requestLandings(b, seat, sheet)
	}
	if len(g.activeSites(b)) > 1 && seat == g.syria.Seat {
		sheet.Examples = append(sheet.Examples, "standing launch use 1")
	}
}

// inBox reports whether a unit waits in the amphibious box, or is landing from it.
func inBox(b *fm.Board, u *fm.Unit) bool { return afloat(u) && b.PostOf(u).Area == nil }

func describeAfloat(b *fm.Board, u *fm.Unit) string {
	for _, l := range stateOf(b).Landings {
		if l.Unit == u.ID {
			return "landing in " + l.Hex.String()
		}
	}
	return "in the amphibious box"
}

func (g *game) showSites(b *fm.Board, sheet *engine.Sheet) {
	active := g.activeSites(b)
	for _, h := range active {
		m := engine.Marker{Hex: h, Label: "SAM", Meaning: fmt.Sprintf("a SAM site, which defends against bombardment with %d [13.0]", siteDefense)}
		if slices.Contains(stateOf(b).Fired, h) {
			m.Label, m.Meaning = "FIRED", "a SAM site that cannot fire again in this combat phase [13.1]"
		}
		sheet.Markers = append(sheet.Markers, m)
	}
	putFirst(sheet, engine.Area{Hexes: stateOf(b).Destroyed, Mark: 'W', Label: "wreck", Meaning: "a destroyed SAM site"})
	putLast(sheet, engine.Area{Mark: 's', Meaning: "within range of a SAM site, which can shoot down an Israeli jet [13.1]", Hexes: g.hexesWhere(func(h hex.Hex) bool {
		return slices.ContainsFunc(active, func(site hex.Hex) bool { return site.Distance(h) <= siteRange })
	})})
}

func (g *game) showGround(b *fm.Board, sheet *engine.Sheet) {
	putFirst(sheet, engine.Area{Hexes: g.bastions, Mark: 'B', Meaning: fmt.Sprintf(
		"a bastion, in which only De harms a PLO unit [12.0]; its hexsides cost +%s MP except by road or trail", g.Ground[bastionSide].Cost)})
	taken := stateOf(b).Captured
	putFirst(sheet, engine.Area{Hexes: taken, Mark: 'T', Meaning: "an objective that Syria has taken [27.0]"})
	putFirst(sheet, engine.Area{Hexes: except(g.victory.objectives, taken...), Mark: 'V', Meaning: "an objective that Syria has yet to take [27.0]"})
	if sheet.Focus = append(sheet.Focus, g.victory.objectives...); g.victory.kind == byRivalry {
		sheet.Focus = append(sheet.Focus, g.beirut...)
	}
	if !g.Map.HasRegion("israel") {
		return
	}
	israel := g.Map.Region("israel")
	putLast(sheet, engine.Area{Mark: 'i', Meaning: "Israel's side of the border", Hexes: slices.DeleteFunc(slices.Clone(israel.Hexes()), func(h hex.Hex) bool {
		for side := range hex.Directions {
			if beyond := h.Neighbor(side); g.lebanon.Contains(beyond) {
				return false
			}
		}
		return true
	})})
}

// putFirst adds an area of a few hexes, which no other may hide.
func putFirst(sheet *engine.Sheet, area engine.Area) {
	if len(area.Hexes) > 0 {
		sheet.Areas = slices.Insert(sheet.Areas, 0, area)
	}
}

func putLast(sheet *engine.Sheet, area engine.Area) {
	if len(area.Hexes) > 0 {
		sheet.Areas = append(sheet.Areas, area)
	}
}

// hexesWhere returns the hexes in play that pass a test.
func (g *game) hexesWhere(test func(hex.Hex) bool) (hexes []hex.Hex) {
	for i := range g.Map.Size() {
		if h := g.Map.Hex(i); test(h) && g.Open(h) {
			hexes = append(hexes, h)
		}
	}
	return hexes
}

func (g *game) requestLimits(b *fm.Board, seat engine.Seat, sheet *engine.Sheet) {
	var demands []string
	for _, limit := range g.limits {
		// The system has already said what is wrong with a set-up that breaks a limit.
		if units := limit.bound(b, seat); len(units) > 0 && limit.broken(units) == nil && !slices.Contains(demands, limit.demand+".") {
			demands = append(demands, limit.demand+".")
		}
	}
	if demands != nil {
		sheet.Request = append(sheet.Request, strings.Join(demands, " "))
	}
}

func (g *game) requestLandings(b *fm.Board, seat engine.Seat, sheet *engine.Sheet) {
	for _, l := range stateOf(b).Landings {
		sheet.Request = append(sheet.Request, fmt.Sprintf("%s is landing in %s. It joins any attack on that hex, and otherwise attacks alone [11.3].", b.Unit(l.Unit), l.Hex))
	}
	units := b.Where(func(u *fm.Unit) bool { return u.Seat() == seat && inBox(b, u) && b.MayMove(u) == nil })
	if len(units) == 0 || b.Phase != fm.Movement && b.Phase != fm.MobileMovement {
		return
	}
	sheet.Request = append(sheet.Request, fmt.Sprintf("%s may `land` on the coast outside Beirut, among your moves, or wait [11.2].", roster.All(units)))
	if beaches := slices.DeleteFunc(g.vacantBeaches(b, units[0]), func(h hex.Hex) bool { return !g.lebanon.Contains(h) }); len(beaches) > 0 {
		sheet.Examples = slices.Insert(sheet.Examples, 0, fmt.Sprintf("land %s %s", units[0], beaches[len(beaches)/2]))
	}
}

// Arrivals returns the beaches that are open to a unit in the amphibious box.
func (g *game) Arrivals(b *fm.Board, u *fm.Unit) ([]hex.Hex, string) {
	return g.beaches(b, u), fmt.Sprintf("`land %s HEX` is its whole move [11.2]. If the enemy holds the hex it must attack, and goes back to the box unless the hex is cleared [11.3].", u)
}

// Request words Syria's choice of SAM fire.
func (g *game) Request(v engine.View) engine.Request {
	b := fm.Seen(v)
	decision, _, _ := v.Asked()
	jets, sites := decision.(launchChoice).Jets, g.readySites(b, b.Combat.Target)
	r := engine.Request{Wanted: "fire your SAMs or hold them"}
	r.Say("%s", b.DescribeCombat(&b.Combat))
	r.Say("You may fire at %s from %s. %s", b.NameMarkers(jets[:1]), orders.ListHexes(sites, "and"), describeShots(len(sites)))
	if len(jets) > 1 {
		r.Say("You are asked next about the second jet, %s, if you hold a site back.", b.NameMarkers(jets[1:]))
	}
	r.Show("launch all")
	if len(sites) > 1 {
		r.Show("launch %s", sites[0])
	}
	r.Show("launch none")
	return r
}

// describeShots gives the chance that some sites bring one jet down.
func describeShots(sites int) string {
	misses, throws := 1, 1
	for range min(sites, 12) { // more would not change the percentage
		misses, throws = misses*(6-highestHit), throws*6
	}
	return fmt.Sprintf("A site fires once in a combat phase, and destroys a jet for good on a 1 or 2 [13.1]. With %s that is %d%%.",
		orders.Counted(sites, "site"), (100*(throws-misses)+throws/2)/throws)
}

// Caveats warns of bastions and SAMs, and says what becomes of a site.
func (g *game) Caveats(b *fm.Board, c *fm.Combat) (caveats []string) {
	if c.Site {
		caveats = append(caveats, "A site is destroyed by Ex or De, both shown as De, and never retreats [13.0].")
	} else if _, rule := g.againstBastion(b, c, "D2"); rule != "" {
		caveats = append(caveats, "The defender is in a bastion, where only De harms it: a retreat is shown as no effect, and Ex as the attacker's loss alone [12.0].")
	}
	if sites := g.readySites(b, c.Target); sites != nil {
		caveats = append(caveats, fmt.Sprintf("An Israeli jet here can be fired at from %s, and adds nothing if it is hit. %s", orders.ListHexes(sites, "and"), describeShots(len(sites))))
	}
	return caveats
}
