package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var commandPlotVerb = orders.Verb{
	Forms: []string{
		"command UNIT... bounding [overwatch] [fire-and-move] [with UNIT...]", "command UNIT... bound fire-and-move [with UNIT...]",
		"command UNIT... bound|overwatch|withdraw|rally|assemble|disassemble",
	},
	Role: orders.Plot, Unasked: true, Everyday: true,
	Help: "Gives companies or battalions a new command, in secret. It is sealed as the enemy's next movement phase opens, and governs that and your own next. " +
		"A company keeps its command until you change it. Until it is sealed, a later letter can give a company another, and `command nothing` withdraws them all. " +
		"With the option `fire-and-move`, that word has vehicles, or the platoons after `with`, fire last in the enemy's final fire at -2, and then move with half their points. " +
		"A jammer needs 6 command phases of `assemble` before Overwatch, and once it has begun that, 4 of `disassemble` before Bound.",
	Examples: []string{"command 1A, 1B bound", "command 2BN overwatch", "command 1C bounding overwatch", "command 1B bounding fire-and-move with 1B1"},
}

// readCommand returns the companies to which a line of a plot gives its command. Of a
// battalion, those that cannot take it keep the one they have.
func (b *Board) readCommand(side *kit.Side, o orders.Order) (companies []*kit.Company, command Command, err error) {
	command = Command(o.Keyword())
	for _, name := range o.Units("") {
		units, err := b.named(side, name)
		if err != nil {
			return nil, command, err
		}
		if _, byHex := hex.Parse(name); byHex && units[0].isReal() {
			return nil, command, engine.Refuse("5.0", "A command names its company, since a hex may be left before it is sealed, and is shown to the enemy after").
				Try("Write `command %s %s`.", units[0].Company.Name, string(command))
		}
		var named []*kit.Company
		for _, u := range units {
			switch {
			case u.isDummy():
				return nil, command, engine.Refuse("6.81", "%s is a dummy, and takes no command", u).Try("Move it as you like.")
			case len(units) == 1 && len(u.Company.Units) > 1 && (b.Turn > 0 || !side.Detaches || !b.stillActing(side)): // the same letter may detach it
				return nil, command, engine.Refuse("5.0", "%s is a platoon, and commands are given to whole companies", u).Try("Write `command %s %s`.", u.Company.Name, string(command))
			case !slices.Contains(named, u.Company):
				named = append(named, u.Company)
			}
		}
		refusal := func(c *kit.Company) error {
			if err := b.mayDraft(c, command); err != nil {
				return err
			}
			_, err := b.firingIn(c, o)
			return err
		}
		able := lists.Except(named, func(c *kit.Company) bool { return refusal(c) != nil })
		if len(able) == 0 {
			return nil, command, refusal(named[0])
		}
		companies = append(companies, able...)
	}
	return companies, command, nil
}

// sealCommands returns the steps of a side's command phase.
func (b *Board) sealCommands(side *kit.Side) []engine.Step {
	name := "opening commands"
	if b.Turn > 0 {
		name = fmt.Sprintf("commands of turn %d, phase %c", b.Turn, phaseLetters[movementPhases[b.Move]-1])
	}
	steps := []engine.Step{engine.Sealing{Seat: side.Seat, Verb: commandVerb, Name: name, Turn: b.Turn}}
	if b.threatened(side) {
		steps = append(steps, engine.Sealing{Seat: side.Seat, Verb: signalVerb, Name: signalsName(name), Turn: b.Turn})
	}
	return append(steps, takeCommands{Side: side.Index, Name: name})
}

// takeCommands puts a sealed plot in force. A company that it leaves out keeps its command.
type takeCommands struct {
	Side int    `json:"side"`
	Name string `json:"name"`
}

func (takeCommands) StepName() string { return "take-commands" }

func (s takeCommands) Do(p *engine.Play) {
	f := fieldOf(p)
	side := f.Sides[s.Side]
	if !p.Trial() || p.Author() == side.Seat {
		signals := p.SealedPlot(side.Seat, signalsName(s.Name))
		f.setSignals(side, signals)
		arrived, links := f.conveyCommands(side, f.commandsIn(side, p.SealedPlot(side.Seat, s.Name)))
		f.obey(side, arrived)
		f.sendMessengers(side, signals)
		f.fallSilent(side, signals)
		if f.intercept(links) {
			f.endPhase()
		}
		f.Nets.Relays = nil
	}
	// The last commands of a turn govern the first movement phase of the next.
	opens := max(f.Turn, 1)
	if f.Move == kit.MovementPhases-1 {
		opens++
	}
	f.Unopened = lists.With(f.Unopened, unopened{Side: s.Side, Name: s.Name, Turn: opens})
}

// commandsIn returns the last word of a plot for each company, in the order written.
func (b *Board) commandsIn(side *kit.Side, plot []orders.Order) (written []Dispatch) {
	for _, o := range plot {
		companies, command, _ := b.readCommand(side, o)
		for _, c := range companies {
			firing, _ := b.firingIn(c, o)
			written = slices.DeleteFunc(written, func(d Dispatch) bool { return d.To == c.Name })
			written = append(written, Dispatch{Side: side.Index, To: c.Name, Directive: &Directive{command, firing}, Written: b.clock()})
		}
	}
	return written
}

// obey starts each of a side's companies on the last command that has reached it, or on the one that it has.
func (f *field) obey(side *kit.Side, arrived []Dispatch) {
	given := map[string]*Directive{}
	for _, d := range arrived {
		given[d.To] = d.Directive
	}
	for _, c := range f.Kit.Companies {
		if c.Force.Side != side {
			continue
		}
		state := &f.Companies[c.Index]
		if directive := given[c.Name]; directive != nil {
			f.direct(c, *directive)
		} else if state.Command == Bounding && len(f.platoons(c)) == 1 {
			f.give(c, Overwatch)
			f.confide(side, "%s is down to one platoon, and goes on Overwatch [5.32].", c.Name)
		}
		if f.mayHaveWhereItIs(c, state.Command) != nil { // a bounding overwatch has taken to the water or the air
			f.mendCommand(c)
		}
		if state.Rallies++; state.Command != Rally {
			state.Rallies = 0
		}
		if (state.Command == Assemble || state.Command == Disassemble) && f.fielded(c) {
			state.Drilled++
		}
		for _, u := range f.units(c.Units) {
			if u.Role = undecided; u.Firing {
				u.Role = bounding
			}
		}
	}
}

// Directive is a command, with the platoons that are to fire and move under it.
type Directive struct {
	Command Command      `json:"command"`
	Firing  []kit.UnitID `json:"firing,omitempty"`
}

func (f *field) direct(c *kit.Company, d Directive) {
	f.give(c, d.Command)
	for _, u := range f.units(d.Firing) {
		u.Firing = u.inGame()
	}
}

// give changes a company's command. That ends an ambush [27.16], unless it is the Overwatch of the opening plot.
func (f *field) give(c *kit.Company, command Command) {
	state := &f.Companies[c.Index]
	if state.Ambush != hex.None && (f.Turn > 0 || command != Overwatch) {
		state.Ambush = hex.None
		f.confide(c.Force.Side, "%s gives up its ambush.", c.Name)
	}
	for _, u := range f.units(c.Units) {
		if u.Firing = false; command != Overwatch {
			f.stopJamming(u) // [26.24]
		}
	}
	if command != state.Command {
		state.Drilled = 0
	}
	state.Command, state.Retiring = command, command == Withdraw || command == Rally
	if battery := f.Battery(c.Name); battery != nil && command != Overwatch && f.Guns[battery.Index].busy() {
		f.Guns[battery.Index].cease()
		f.confide(c.Force.Side, "%s gives up its fire mission, since it is no longer on Overwatch [14.62].", c.Name)
	}
}

// unopened is a sealed command plot, and the game-turn at whose end it is shown.
type unopened struct {
	Side int    `json:"side"`
	Name string `json:"name"`
	Turn int    `json:"turn"`
}

// openCommands shows both sides' command plots up to a game-turn.
func (f *field) openCommands(turn int) {
	due := func(plot unopened) bool { return plot.Turn <= turn }
	for _, plot := range f.Unopened {
		if due(plot) {
			f.play.OpenPlot(f.Seats[plot.Side], plot.Name)
		}
	}
	f.Unopened = lists.Except(f.Unopened, due)
}
