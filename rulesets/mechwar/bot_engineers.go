package mechwar

import (
	"cmp"
	"math"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// engineer writes the orders and commands of bridging units and engineers, and of companies that
// have an obstacle to cross. It returns those that it has taken charge of for this letter.
func (b *bot) engineer() []*kit.Company {
	p := &pioneers{bot: b}
	for u := range b.army(b.side) {
		switch {
		case !u.inGame() || u.isDummy() || u.Force.Arrives > b.Turn || !b.leads(u.Company):
		case u.Class == kit.Bridger:
			p.layers = append(p.layers, u)
		case u.Engineer:
			p.squads = append(p.squads, u)
		}
	}
	for _, u := range p.layers {
		p.lay(u)
	}
	for _, u := range p.squads {
		p.employ(u)
	}
	p.crossObstacles()
	for _, c := range p.taken {
		p.insist(c)
	}
	return p.taken
}

// pioneers is the bot while it deals with obstacles.
type pioneers struct {
	*bot
	layers, squads []*Unit
	// sites has the near bank of each bridge that is to be laid, and pontoon that of the one which needs a crew.
	sites   []hex.Hex
	pontoon hex.Hex
	// taken has the companies that have had their orders, and busy those of them that are to have Bound.
	taken, busy []*kit.Company
}

// isAtHand reports whether a company is the bot's, and has had no orders yet.
func (p *pioneers) isAtHand(c *kit.Company) bool { return p.leads(c) && !slices.Contains(p.taken, c) }

func (p *pioneers) takeCharge(c *kit.Company, busy bool) {
	if !slices.Contains(p.taken, c) {
		p.taken = append(p.taken, c)
	}
	if busy {
		p.busy = append(p.busy, c)
	}
}

// insist gives a company its command for the next phase, or the next best.
func (p *pioneers) insist(c *kit.Company) {
	commands := []Command{Bound, Overwatch, Withdraw}
	if !slices.Contains(p.busy, c) {
		commands = commands[1:]
	}
	i := slices.IndexFunc(commands, func(command Command) bool { return p.mayPlot(c, command) == nil })
	if i >= 0 && (commands[i] != p.Companies[c.Index].Command || slices.ContainsFunc(p.platoons(c), func(u *Unit) bool { return u.Firing })) {
		p.write("command %s %s", c.Name, string(commands[i]))
	}
}

// approach takes a unit to a hex, or as near as it can get. A vehicle forms column for a lane or a bridge on the way.
func (p *pioneers) approach(u *Unit, h hex.Hex) {
	if !u.OnFoot() && !u.filesAlong() && u.Hex != h {
		if way := p.obstacleAhead(u, h, formingUp).passage; (way == byLane || way == byBridge) && p.order("column %s", u) {
			return
		}
	}
	if u.Hex != h && !p.order("move %s %s", u, h) && !p.order("move %s toward %s", u, h) && u.OnFoot() {
		p.order("move %s toward %s double", u, h)
	}
}

// lay has a bridging unit make for the best place for a bridge, and work there.
func (p *pioneers) lay(u *Unit) {
	bank, far := u.Hex, u.Job.Far
	if u.Job.Task != bridging {
		bank, far = p.siteFor(u)
	}
	if far == hex.None {
		if u.onMap() && u.Laid > 0 {
			p.takeCharge(u.Company, false)
		}
		return
	}
	if p.sites = append(p.sites, bank); u.Span != kit.AVLB {
		p.pontoon = bank
	}
	if p.approach(u, bank); u.Hex == bank && u.Job.Task == "" {
		p.order("span %s %s", u, far)
	}
	p.takeCharge(u.Company, true)
}

// siteFor returns the hexside at which a bridge would best shorten the way to the goal, if one is wanted.
func (p *pioneers) siteFor(u *Unit) (bank, far hex.Hex) {
	const enough, apart, worthwhile = 3, 2, 20
	others := p.otherSites(u)
	if !advances(u.Force) || u.sections() == 0 || len(others) >= enough || u.Span != kit.AVLB && (len(p.squads) < fullCrew || p.pontoon != hex.None) {
		return hex.None, hex.None
	}
	// The bridges that its side has laid would make any other seem needless.
	natural, there, start := *p.Board, *u, cmp.Or(u.Hex, u.Force.Near)
	natural.Units, natural.Spans, there.Column = nil, lists.Except(p.Spans, func(s Span) bool { return s.Mobile }), true
	toGoal, least := natural.distances(&there, p.side.Goal), math.MaxInt
	for i := range p.Map.Size() {
		there.Hex = p.Map.Hex(i)
		for side := range hex.Directions {
			h, next := there.Hex, there.Hex.Neighbor(side)
			if !p.Map.Has(h, side, terrain.River|terrain.Ditch) || min(toGoal(h), toGoal(start)+worthwhile/2) < toGoal(next)+worthwhile || nearest(h, others) < apart {
				continue
			}
			badness := 4*start.Distance(h) + toGoal(next) + p.exposure(h)
			if badness < least && p.mayBridge(&there, next) == nil && p.acrossEdge(u, h).bar == nil && !p.mined(u, h) && !p.mined(u, next) && nearest(h, p.contacts) > 0 {
				bank, far, least = h, next, badness
			}
		}
	}
	return bank, far
}

// exposure rates the fire that a hex can expect.
func (p *pioneers) exposure(h hex.Hex) (danger int) {
	for _, enemy := range p.contacts {
		if distance := h.Distance(enemy); distance <= gunRange+2 && p.openGround(enemy, h) {
			danger += gunRange + 4 - distance
		}
	}
	return danger
}

// otherSites lists the near banks of the mobile bridges that stand, or that other units are to lay.
func (p *pioneers) otherSites(u *Unit) []hex.Hex {
	banks := slices.Clone(p.sites)
	for _, s := range p.Spans {
		if s.Mobile && !s.Down {
			banks = append(banks, s.Banks[0])
		}
	}
	for _, other := range p.layers {
		if other != u && other.Job.Task == bridging && !slices.Contains(banks, other.Hex) {
			banks = append(banks, other.Hex)
		}
	}
	return banks
}
