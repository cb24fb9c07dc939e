package firemove

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

func adviseOnOdds(v engine.View, o orders.Order) (engine.Advice, error) {
	b := Seen(v)
	q, err := b.readInquiry(v.Seat(), o)
	if err != nil {
		return nil, err
	}
	if c := &b.Combat; c.Target == q.target && c.Result == "" && q.units == nil && !o.Has("support") {
		return b.describeFight(c), nil
	}
	var first error
	for _, k := range outlooks(v, q.side) {
		advice, err := k.answer(q)
		if err == nil {
			return advice, nil
		}
		first = cmp.Or(first, err)
	}
	if first == nil {
		first = engine.Refuse("4.1", "%s has no turn left in which to attack", b.rules.sideName(q.side)).Try("Leave the line out.")
	}
	return nil, first
}

// answer works out what an inquiry's side could do to its hex in the outlook's player-turn.
func (k outlook) answer(q inquiry) (advice engine.Advice, err error) {
	var last *Board
	if !q.site {
		var m *muster
		if m, err = k.muster(q); err == nil {
			last = m.Board
			if advice, err = k.describeAttack(q, m); err != nil {
				return nil, err
			}
		}
	}
	if q.units == nil {
		firing, lines, failure := k.describeBombardment(q, advice == nil)
		if err = cmp.Or(err, failure); failure == nil {
			last, advice = firing, append(advice, lines...)
		}
	}
	if last == nil {
		return nil, err
	}
	return append(advice, k.rules.exclusive.Caveats(last, &last.Combat)...), nil
}

// muster gathers an attack in the first combat phase in which it could be made.
func (k outlook) muster(q inquiry) (*muster, error) {
	var first error
	for _, phase := range []Phase{GroundCombat, MobileCombat} {
		if !slices.ContainsFunc(q.seats, func(seat engine.Seat) bool { return k.hasPart(seat, phase) }) {
			continue
		}
		m, err := newMuster(k.Board, q.target, phase)
		for _, id := range q.units {
			if err == nil {
				err = m.add(id)
			}
		}
		if err == nil && q.units == nil {
			m.addAll(q.seats)
		}
		if err == nil && m.combat.Attackers != nil {
			m.Combat = m.combat
			return m, nil
		}
		first = cmp.Or(first, err)
	}
	return nil, cmp.Or[error](first, engine.Refuse("8.2", "No unit of %s can get to attack %s%s", k.nameSeats(q.seats), q.target, k.when()).
		Try("`reach UNIT` shows what a unit can attack."))
}

func (b *Board) nameSeats(seats []engine.Seat) string {
	if len(seats) == 1 {
		return b.rules.seatName(seats[0])
	}
	side, _ := b.rules.SideOf(seats[0])
	return b.rules.sideName(side)
}

func (k outlook) describeAttack(q inquiry, m *muster) (advice engine.Advice, err error) {
	bids, err := m.tryMarkers(q)
	if err != nil {
		return nil, err
	}
	when := k.when()
	if m.Phase == MobileCombat {
		when = " in the mobile combat phase" + when
	}
	advice.Say("The odds for %s against %s%s.%s", k.nameSeats(q.seats), m.nameTarget(&m.Combat), when, m.describeApproach())
	var strengths []string
	for _, u := range m.units(m.Combat.Attackers) {
		strengths = append(strengths, fmt.Sprintf("%s (%d)", u, u.face().Attack))
	}
	advice.Say("The attack is %s. The defense is %s (%d).", orders.List(strengths, "and"), m.Defender(&m.Combat), m.Odds(&m.Combat).Defense)
	for _, c := range m.distinct(bids) {
		advice.Say("%s", m.describeChances(c, "With %s", c.Chits))
	}
	return append(advice, m.describeDefense(bids)...), nil
}

// describeBombardment returns also the board on which it is Board.Combat. alone says that
// no attack has been described.
func (k outlook) describeBombardment(q inquiry, alone bool) (b *Board, advice engine.Advice, err error) {
	b = k.inPhase(Bombardment)
	if b.Combat, err = b.bombard(q.target, q.site); err != nil {
		return nil, nil, err
	}
	bids, err := b.tryMarkers(q)
	bids = lists.Where(bids, func(c Combat) bool { return len(c.Chits) > 0 })
	if err != nil || bids == nil || !slices.ContainsFunc(q.seats, func(seat engine.Seat) bool { return k.hasPart(seat, Bombardment) }) {
		return nil, nil, cmp.Or[error](err, engine.Refuse("8.1", "%s has no marker to bombard %s with%s", k.nameSeats(q.seats), q.target, k.when()).Try("Leave the line out."))
	}
	if alone {
		heading := fmt.Sprintf("The odds for %s against %s%s.", k.nameSeats(q.seats), b.nameTarget(&b.Combat), k.when())
		if !b.Combat.Site {
			heading += " No unit can get there to attack."
		}
		advice.Say("%s", heading)
	}
	for _, c := range b.distinct(bids) {
		advice.Say("%s", b.describeChances(c, "A bombardment with %s", c.Chits))
	}
	if near := b.Adjacent(q.target, b.Phasing); near != nil && !b.Combat.Site && slices.ContainsFunc(bids, func(c Combat) bool {
		effects := b.effects(&c)
		return slices.Contains(effects[:], AttackerReduced)
	}) {
		advice.Say("In a bombardment (A) is friendly fire, which takes a step from %s [8.1.3].", roster.Any(near))
	}
	if site := b.rules.exclusive.Site(b, b.Phasing, q.target); site != nil && !b.Combat.Site {
		advice.Say("For %s in the same hex, ask `odds %s site`.", site.Name, q.target)
	}
	return b, advice, nil
}

// tryMarkers returns Board.Combat with each set of markers that an inquiry is about.
func (b *Board) tryMarkers(q inquiry) (bids []Combat, err error) {
	if q.named != nil {
		trial := b.forBidding()
		for _, chit := range q.named {
			if refusal := trial.barsChit(chit); refusal != nil {
				return nil, refusal
			}
			trial.Combat.Chits = lists.With(trial.Combat.Chits, chit)
		}
		return []Combat{trial.Combat}, nil
	}
	for _, n := range q.counts {
		c := b.Combat
		for _, seat := range q.seats {
			c = b.supported(c, seat, n-len(c.Chits))
		}
		bids = append(bids, c)
	}
	return bids, nil
}

// distinct leaves out each combat that has the same results as the one before it.
func (b *Board) distinct(bids []Combat) []Combat {
	return slices.CompactFunc(slices.Clone(bids), func(x, y Combat) bool { return b.effects(&x) == b.effects(&y) })
}

// describeChances gives a combat's sums and results, after a lead that names some markers.
func (b *Board) describeChances(c Combat, lead string, chits []Chit) string {
	var faces [chart.DieSides]string
	for i, effect := range b.effects(&c) {
		if faces[i] = string(effect); effect == NoEffect {
			faces[i] = "no effect"
		}
	}
	return fmt.Sprintf(lead+": %s. By die: %s. That is %s.", cmp.Or(b.nameChits(chits), "no marker"), b.Odds(&c), b.outcomes(&c), chart.Chances(faces))
}

// strongestDefense returns the most that the defender might add to Board.Combat, as far as
// the reader knows his markers.
func (b *Board) strongestDefense() []Chit {
	var stock []Chit
	for _, n := range b.nationsOn(b.Phasing.Enemy()) {
		hand := b.Hands[n.ID]
		if slices.Contains(hand, FaceDown) {
			hand = b.Unseen(n)[:len(hand)]
		}
		for _, id := range hand {
			stock = append(stock, Chit{Nation: n.ID, Marker: id})
		}
	}
	slices.SortStableFunc(stock, func(x, y Chit) int { return b.Worth(y) - b.Worth(x) })
	trial := b.forBidding()
	for _, chit := range stock {
		if trial.barsChit(chit) == nil {
			trial.Combat.Chits = lists.With(trial.Combat.Chits, chit)
		}
	}
	return trial.Combat.Chits[len(b.Combat.Chits):]
}

// describeDefense says what the defender's best markers would make of some bids.
func (b *Board) describeDefense(bids []Combat) (advice engine.Advice) {
	fire := b.strongestDefense()
	if len(fire) == 0 {
		return engine.Advice{"The defender has no marker to add."}
	}
	points := 0
	for _, chit := range fire {
		points += b.Worth(chit)
	}
	var met []Combat
	changes := false
	for _, bid := range bids {
		c := bid
		c.Chits = lists.With(c.Chits, fire...)
		met, changes = append(met, c), changes || b.Odds(&c).Column != b.Odds(&bid).Column
	}
	most := fmt.Sprintf("The defender could add up to %d, with %s", points, b.nameChits(fire))
	if !changes {
		return engine.Advice{most + ", which would not change the column."}
	}
	advice.Say("%s.", most)
	for _, c := range b.distinct(met) {
		advice.Say("%s", b.describeChances(c, "With %s against that", b.Placed(&c, b.Phasing)))
	}
	return advice
}

// describeFight is for the combat in hand, whose die has yet to fall.
func (b *Board) describeFight(c *Combat) (advice engine.Advice) {
	advice.Say("The odds of the combat in hand, by %s against %s.", b.rules.seatName(b.Acting), b.nameTarget(c))
	advice.Say("%s", b.describeChances(*c, "With %s so far", c.Chits))
	return append(advice, b.rules.exclusive.Caveats(b, c)...)
}
