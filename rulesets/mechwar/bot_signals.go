package mechwar

import (
	"slices"

	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// workSignals writes the bot's orders for its signals, in the set-up and before each move. It
// returns the companies that it has taken charge of, which the rest of the bot then leaves alone.
func (b *bot) workSignals() (detailed []*kit.Company) {
	if !b.netted() || b.Turn == 0 {
		return nil
	}
	var lost []*kit.Company
	if b.offTheAir(b.side) {
		names, _ := b.netOf(b.side).unreached()
		for _, name := range names {
			lost = append(lost, b.companyCalled(name))
		}
	}
	for _, c := range b.Kit.Companies {
		if !b.leads(c) {
			continue
		}
		taken := false
		switch u := b.platoons(c)[0]; {
		case u.Class == kit.Jammer:
			b.runJammer(u)
			taken = true
		case u.IsHQ():
			taken = b.regainTouch(u, lost) || b.listen(u)
		case slices.Contains(lost, c):
			taken = b.pressOn(c)
		}
		if taken {
			detailed = append(detailed, c)
		}
	}
	return detailed
}

// runJammer brings a jammer on, assembles it where it stands, and keeps it at work.
func (b *bot) runJammer(u *Unit) {
	if u.waiting() && u.Force.Arrives <= b.Turn {
		b.order("move %s toward %s", u, b.shelter(u))
	}
	switch command := b.company(u).Command; {
	case !u.onMap():
	case command == Overwatch:
		if !b.jammerOf(u).On {
			b.order("jam %s", u)
		}
		b.hold(u.Company, []*Unit{u})
	case b.mayPlot(u.Company, Overwatch) == nil:
		b.write("command %s overwatch", u)
	case command != Assemble && b.mayPlot(u.Company, Assemble) == nil:
		b.write("command %s assemble", u)
	}
}

// listen keeps a brigade's direction finder on Overwatch, while it is safe.
func (b *bot) listen(hq *Unit) bool {
	if b.gearOf(hq) < 0 || hq.Class != kit.BrigadeHQ || !hq.onMap() || b.endangered(hq) || b.mayPlot(hq.Company, Overwatch) != nil {
		return false
	}
	if b.command(hq) != Overwatch {
		b.maneuver(hq.Company)
		b.write("command %s overwatch", hq)
	}
	return true
}

// regainTouch sends the headquarters of an advancing force after a company that it cannot reach.
func (b *bot) regainTouch(hq *Unit, lost []*kit.Company) bool {
	i := slices.IndexFunc(lost, func(c *kit.Company) bool {
		return b.chief(c) == hq && b.fights(c) && advances(c.Force) && len(b.afield(c)) > 0
	})
	if i < 0 || b.endangered(hq) || b.mayPlot(hq.Company, Bound) != nil {
		return false
	}
	if b.command(hq) == Bound {
		rear := slices.MaxFunc(b.afield(lost[i]), func(x, y *Unit) int { return nearest(x.Hex, b.contacts) - nearest(y.Hex, b.contacts) })
		b.order("move %s toward %s", hq, rear.Hex)
	} else {
		b.write("command %s bound", hq)
	}
	return true
}

// pressOn keeps a company that is cut off under Bound until it has something to fire on, since it could not be given that again.
func (b *bot) pressOn(c *kit.Company) bool {
	units := b.afield(c)
	if len(units) == 0 || !b.fights(c) || units[0].OnFoot() || units[0].Flies() || !advances(c.Force) || b.Companies[c.Index].Command != Bound ||
		b.shots(c) > 0 || gap(b.station(c), units) <= units[0].Allowance/2 {
		return false
	}
	b.maneuver(c)
	return true
}
