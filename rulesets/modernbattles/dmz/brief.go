package dmz

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

func (r *rules) Brief(b *mb.Board, side mb.Side, sheet *engine.Sheet) {
	mb.Paint(sheet, "north", engine.Red)
	var request mb.Request
	switch {
	case sheet.Wanted == "":
	case b.Phase == mb.Deployment:
		r.briefSetUp(b, side, &request)
	case b.Phasing != side:
	case side == r.north:
		r.briefNorth(b, &request)
	default:
		r.briefSouth(b, &request)
	}
	sheet.Request = append(sheet.Request, request.Text...)
	sheet.Examples = append(request.Examples, sheet.Examples...)
	if r.Scenario.JudgedAsPrinted() {
		sheet.Score = slices.Concat(r.score(b), r.supplies(b))
		sheet.Focus = slices.Concat(sheet.Focus, r.uijongbu.Hexes(), r.chorwon.Hexes())
		if !r.Scenario.Uses(counterstrokeRule) {
			sheet.Focus = append(sheet.Focus, r.seoul.Hexes()...)
		}
	} else {
		sheet.Score = append(r.supplies(b), b.Timetable(nil)...)
	}
	if b.Phase == mb.Deployment && r.Scenario.Uses(zoneRule) {
		sheet.Focus = append(sheet.Focus, r.zone.Hexes()...)
	}
	r.explainGround(sheet)
	for i := range b.Units {
		if note := r.note(b, &b.Units[i]); note != "" {
			sheet.Counters[i].Notes = append(sheet.Counters[i].Notes, note)
		}
	}
}

func (r *rules) note(b *mb.Board, u *mb.Unit) string {
	switch {
	case confined(b, u):
		return "in camp"
	case b.Phase == mb.Deployment && u.Type == mb.Artillery && u.Trait(division) != "":
		return "division " + orders.List(divisions(u), "or")
	}
	return ""
}

func (r *rules) explainGround(sheet *engine.Sheet) {
	zone := "the DMZ, which has no effect in this scenario"
	if r.Scenario.Uses(zoneRule) {
		zone = fmt.Sprintf("the DMZ: %s MP even by road, and attacks from it shift %d more left [16.0]", zoneCost, zoneShift.Columns)
	}
	shelter := ", and no B-52 strikes"
	if r.firstStrike == 0 || r.Scenario.Uses(b1Option) {
		shelter = ""
	}
	sheet.Areas = []engine.Area{
		{Hexes: r.zone.Hexes(), Mark: 'Z', Label: "=DMZ=", Meaning: zone + ". It also counts as n"},
		{Hexes: r.northernAir.Hexes(), Mark: 'n', Meaning: "northwest of the North's air defense line, where the South's ground support is halved" + shelter + " [17.23]"},
		{Hexes: r.southernAir.Hexes(), Mark: 's', Meaning: "southeast of the South's air defense line, where the North's ground support is halved [17.24]"},
	}
	for _, kind := range []string{"rough", "mountain"} {
		sheet.Key[kind] += fmt.Sprintf("; infantry pays %s MP, and armor enters only by road or trail", climbCost)
	}
	sheet.Key["road"] += fmt.Sprintf(", or %s for a southern unit with %s MP", r.truckRoad, lightAllowance)
	sheet.Key["trail"] += fmt.Sprintf(", or %s for a southern unit with %s MP", r.truckTrail, lightAllowance)
	sheet.Key["river"] += fmt.Sprintf("; attacks across it shift %d more left, and no retreat crosses it", riverShift.Columns)
	sheet.Key["bridge"] = "a river in all but its cost"
	sheet.Key["city"] += "; ground support against it is halved"
}

func (r *rules) briefSetUp(b *mb.Board, side mb.Side, request *mb.Request) {
	var terms []string
	for u := range b.OnMap(side) {
		if tether(u.Counter) == 0 {
			continue
		}
		term := fmt.Sprintf("a unit within %d hexes of another of its division", tether(u.Counter))
		if u.Has(nearInfantry) {
			term = fmt.Sprintf("infantry within %d hexes of other infantry of its division", tether(u.Counter))
		} else if len(terms) > 0 && terms[0] != term {
			term = fmt.Sprintf("a gun within %d hexes of any unit of its division", tether(u.Counter))
		}
		if !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	if terms != nil {
		request.Say("Divisions keep together: place %s [%s].", orders.List(terms, "and"), r.setUpCase(side))
	}
}

func (r *rules) briefNorth(b *mb.Board, request *mb.Request) {
	if columns := r.surprise[b.Turn]; columns > 0 {
		request.Say("Surprise shifts each of your attacks %s right in this turn [22.17].", orders.Counted(columns, "column"))
	}
	exposed := b.Where(func(u *mb.Unit) bool {
		return u.Side == r.north && u.Type == mb.Artillery && r.southKorea.Contains(u.Hex)
	})
	if exposed != nil && r.Scenario.Uses(ammunitionRule) {
		request.Say("An attack whose guns are all south of the DMZ loses one of them on a %d [18.0]: the weakest, unless you write `deplete UNIT` below it.", dryDie)
	}
	if b.Phase != mb.MovementPhase {
		return
	}
	for _, id := range r.commandos {
		r.briefCommando(b, b.Unit(id), request)
	}
	if units := r.affordable(b); units != nil {
		var offers []string
		for _, u := range units {
			offers = append(offers, fmt.Sprintf("%s (%d)", u, price(u)))
		}
		request.Say("Your %s can bring back %s [21.1]. Write `replace`, and then `move` the unit on by a road or trail north of the DMZ: %s.",
			orders.Counted(r.replacementPoints(b), "replacement point"), orders.List(offers, "or"), orders.ListHexes(r.northernTracks(), "or"))
		request.Show("replace %s", units[0])
	}
}

func (r *rules) briefCommando(b *mb.Board, u *mb.Unit, request *mb.Request) {
	switch gap := r.infiltration(b, u); {
	case gap != hex.None:
		request.Say("%s must move into or through a southern zone of control in this turn [22.17].", u)
		request.Show("move %s %s", u, gap)
	case u.Hex == hex.None && (!u.Is(mb.Gone) || r.mayReplace(b, u) == nil):
		request.Say("As a replacement, %s may also start next to any unit of yours, outside enemy zones [20.26].", u)
	}
	if u.Hex != hex.None && !u.Is(mb.HasMoved) {
		request.Say("%s moves any distance, through zones of control, and then rolls to survive [20.12]: `check` shows the cost and the risk. "+
			"It stops the South's traffic beside it and blocks retreats, but never attacks, and takes neither Seoul nor a city.", u)
	}
}

func (r *rules) warnOfCommandos(b *mb.Board, request *mb.Request) {
	for _, id := range r.commandos {
		if u := b.Unit(id); u.Hex != hex.None {
			request.Say("%s in %s stops a unit that comes next to it by road or trail [20.25], and no retreat enters its hex. "+
				"You may attack it, by itself and with no guns or support, and D2 or better kills it [20.22].", u, u.Hex)
		}
	}
}

func (r *rules) briefSouth(b *mb.Board, request *mb.Request) {
	r.warnOfCommandos(b, request)
	if r.BarsActive(b) != nil {
		request.Say("The Active table is closed to you until every U.S. unit is released [22.17].")
	}
	if b.Phase != mb.MovementPhase {
		return
	}
	if targets := r.strikeTargets(b); r.mayStrike(b) == nil && len(targets) > 0 {
		reach := "outside rough and mountain hexes and those marked n or Z [19.11]"
		if r.Scenario.Uses(b1Option) {
			reach = "anywhere [19.3]"
		}
		request.Say("You have a %s strike, on one unit %s. Write `bomb` above your first move.", r.bomber(), reach)
		request.Show("bomb %s", r.bestStrike(b, targets).Hex)
	}
	if limit, limited := reserveMoves[b.Turn]; limited && b.Where(func(u *mb.Unit) bool { return u.Has(readyReserve) }) != nil {
		request.Say("Of the Ready Reserve you may move %s in this turn, and all from turn %d [22.14].",
			someOrNone(limit-movedWith(b, readyReserve)), reserveFreeTurn)
	}
	if waiting := stillConfined(b); waiting != nil {
		request.Say("Of the %s in camp you may move %s. A unit that moves is released for good, and releases that you do not use are kept [22.14].",
			orders.Counted(len(waiting), "U.S. unit"), someOrNone(stateOf(b).Releases))
	}
	if moves := r.dispersal(b); moves != nil {
		request.Say("Released U.S. units may not stay stacked: leave one at most in each camp [22.12]. The first moves among the examples would do it.")
		for _, d := range moves {
			request.Show("%s", d.order())
		}
	}
	if b.Where(func(u *mb.Unit) bool { return u.Has(threeFirst) && u.Arrives == b.Turn }) != nil {
		request.Say("Only %d of the U.S. units may enter in this turn [22.24].", vanguard)
	}
	if late := b.Where(func(u *mb.Unit) bool { return u.Arrives == b.Turn && closedEntry(b, u) != hex.None }); late != nil {
		request.Say("If they wait a turn, %s may enter at %s instead [22.34].", roster.All(late), late[0].Trait(lateAt))
	}
}

func someOrNone(units int) string {
	if units == 0 {
		return "none"
	}
	return fmt.Sprintf("any %d", units)
}
