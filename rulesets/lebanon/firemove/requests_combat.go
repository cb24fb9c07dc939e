package firemove

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/retreat"
	"github.com/umpire/umpire/engine/roster"
)

// DescribeCombat says who attacks what, and how the combat stands.
func (b *Board) DescribeCombat(c *Combat) string {
	text := fmt.Sprintf("%s attacks %s with %s", b.rules.seatName(b.Acting), b.nameTarget(c), roster.List(b.units(c.Attackers)))
	if c.Bombardment {
		text = fmt.Sprintf("%s bombards %s", b.rules.seatName(b.Acting), b.nameTarget(c))
	}
	if len(c.Chits) > 0 {
		text += ". Markers placed: " + b.nameInOrder(c.Chits)
	}
	return fmt.Sprintf("%s. That is %s. By die: %s.", text, b.Odds(c), b.outcomes(c))
}

func (b *Board) requestBid(c bidChoice) engine.Request {
	r := engine.Request{Wanted: "place a marker or pass"}
	r.Say("%s", b.DescribeCombat(&b.Combat))
	step := "This is the first of your two steps"
	switch {
	case c.Last && c.Side == b.Phasing:
		step = "This is your last step, and the defender has one more"
	case c.Last:
		step = "This is the last step of the bid"
	}
	seat := c.seat(b)
	choices := b.describeChoices(b.usable(seat))
	if one, both := b.supported(b.Combat, seat, 1), b.supported(b.Combat, seat, markersPerCombat); !c.Last && b.Odds(&both).Column != b.Odds(&one).Column {
		choices += fmt.Sprintf(" With %s over both steps the column %s.", b.nameChits(both.Chits[len(b.Combat.Chits):]), b.describeChange(&both))
	}
	r.Say("%s: you may place one marker face down [8.2.1]. %s", step, choices)
	if b.Odds(&b.Combat).Guessed || b.rules.blind {
		r.Say("A face-down marker counts here at the mean of those that it could be, which the score lists.")
	}
	r.Text = append(r.Text, b.rules.exclusive.Caveats(b, &b.Combat)...)
	if best := b.pickChit(Bid{}, c.Side, b.usable(seat)); best.Marker == FaceDown {
		r.Show("marker strongest")
	} else {
		r.Show("marker %s", b.rules.Markers[best.Marker].Name)
	}
	r.Show("marker none")
	if !c.Last {
		r.Say("`marker` answers this step alone. `support` answers both, and saves a letter.")
		r.Show("support answer one with one")
		r.Show("support up to 2")
		r.Show("support none")
	}
	return r
}

// describeChange says what the column of Board.Combat would do, with the markers of another.
func (b *Board) describeChange(c *Combat) string {
	if o := b.Odds(c); o.Column != b.Odds(&b.Combat).Column {
		return fmt.Sprintf("is %s: %s", o.heading, b.outcomes(c))
	}
	return "stays as it is"
}

// describeChoices says what each of some markers would make of Board.Combat.
func (b *Board) describeChoices(chits []Chit) string {
	var columns []Combat
	names := map[int][]string{}
	for _, chit := range chits {
		c := b.Combat
		c.Chits = lists.With(c.Chits, chit)
		column, name := b.Odds(&c).Column, b.nameChits([]Chit{chit})
		if names[column] == nil {
			columns = append(columns, c)
		}
		if !slices.Contains(names[column], name) {
			names[column] = append(names[column], name)
		}
	}
	var sentences []string
	for _, c := range columns {
		sentences = append(sentences, fmt.Sprintf("With %s the column %s.", orders.List(names[b.Odds(&c).Column], "or"), b.describeChange(&c)))
	}
	return strings.Join(sentences, " ")
}

func (b *Board) requestConsent(c consentChoice) engine.Request {
	r := engine.Request{Wanted: "join an attack or refuse"}
	leader, proposed := b.rules.seatName(b.Acting), &b.Pact.Combat
	r.Say("%s asks for %s in a joint attack on %s, by %s. Before markers that is %s. By die: %s.", leader, roster.All(b.lent(c.Ally)),
		b.nameTarget(proposed), roster.All(b.units(proposed.Attackers)), b.Odds(proposed), b.outcomes(proposed))
	r.Say("A unit that joins can make no other attack in this turn [8.2], and %s chooses which attacker takes any loss. You retreat and advance your own.", leader)
	r.Show("consent yes")
	r.Show("consent no")
	return r
}

// nameLosses says what a step would cost each of some units.
func nameLosses(units []*Unit) string {
	var fates []string
	for _, u := range units {
		if u.Steps() > 1 {
			fates = append(fates, fmt.Sprintf("%s (%s) would be reduced to %s", u, u.face(), u.Faces[1]))
		} else {
			fates = append(fates, fmt.Sprintf("%s (%s) would be eliminated", u, u.face()))
		}
	}
	return strings.Join(fates, "; ")
}

func (b *Board) requestLoss(c lossChoice) engine.Request {
	r := engine.Request{Wanted: "choose your loss"}
	units := b.units(c.Units)
	if b.Combat.Bombardment {
		r.Say("Friendly fire takes a step from one unit next to %s [8.1.3]: %s.", b.Combat.Target, nameLosses(units))
	} else {
		r.Say("The attack on %s takes a step from one attacker [8.2.4]: %s.", b.Combat.Target, nameLosses(units))
	}
	r.Show("lose %s", leastLoss(units))
	return r
}

func (b *Board) requestRetreat(c retreatChoice) engine.Request {
	r := engine.Request{Wanted: "retreat"}
	units := c.movers(b)
	for _, u := range units {
		routes := c.routes(b, u)
		r.Say("%s must retreat %s from %s [8.3]. %s", u, orders.Counted(c.Distance, "hex"), u.Hex, describeRoutes(u, routes))
		if path := b.pickRoute(u, routes, hex.None).Path; path.Steps() > 0 {
			r.Show("retreat %s %s", u, hex.Join(path[1:], " "))
		}
	}
	if len(units) > 1 {
		r.Say("They go one at a time, in the order of your lines, and may be in each other's way.")
	}
	if !c.Begun {
		r.Wanted = "retreat or resist"
		r.Say("With `resist` one unit loses a step instead, and none retreats [8.4]: %s.", nameLosses(units))
		r.Show("resist %s", leastLoss(units))
	}
	if r.Examples == nil {
		r.Show("default")
	}
	return r
}

func describeRoutes(u *Unit, routes []route) string {
	if routes[0].Steps() == 0 {
		return "It has no way out, and a retreat would eliminate it."
	}
	ends := func(test func(route) bool) string {
		return orders.ListHexes(retreat.Ends(lists.Where(routes, test)), "or")
	}
	fate := "reduced"
	if u.Steps() == 1 {
		fate = "eliminated"
	}
	var ways []string
	for _, way := range []struct{ ends, words string }{
		{ends(func(r route) bool { return !r.Short && !r.Displaces }), "go to %s"},
		{ends(func(r route) bool { return !r.Short && r.Displaces }), "go to %s and displace the unit there [8.3.1]"},
		{ends(func(r route) bool { return r.Short && r.Displaces }), "stop short in %s, displace the unit there and be " + fate},
		{ends(func(r route) bool { return r.Short && !r.Displaces && r.Steps() > 0 }), "stop short in %s and be " + fate},
		{ends(func(r route) bool { return r.Stays }), "stay in %s and be " + fate},
	} {
		if way.ends != "" {
			ways = append(ways, fmt.Sprintf(way.words, way.ends))
		}
	}
	return "It can " + strings.Join(ways, ", or ") + "."
}

func (b *Board) requestDisplacement(c displacementChoice) engine.Request {
	r := engine.Request{Wanted: "make way for a retreat"}
	u, shoves := b.At(c.Hex), b.shoves(c.gangway)
	r.Say("A retreating unit needs %s, so %s must be displaced by one hex [8.3.1]. %s", c.Hex, u, describeRoutes(u, shoves))
	r.Show("displace %s %s", u, b.pickRoute(u, shoves, hex.None).End())
	return r
}

func (b *Board) requestAdvance(c advanceChoice) engine.Request {
	r := engine.Request{Wanted: "advance after combat"}
	var ways []string
	for _, u := range b.units(c.Units) {
		ways = append(ways, fmt.Sprintf("%s to %s", u, orders.ListHexes(retreat.Ends(b.advances(u)), "or")))
	}
	r.Say("You may advance along the path of retreat, one unit to a hex: %s. A unit that does can do no more in this turn [8.5].", strings.Join(ways, "; "))
	first := b.Unit(c.Units[0])
	r.Show("advance %s to %s", first, b.advances(first)[0].End())
	if len(c.Units) > 1 {
		r.Show("advance all")
	}
	r.Show("advance none")
	return r
}
