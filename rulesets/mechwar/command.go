package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Command is what a company has been told to do [5.0]. The values are stored.
type Command string

// The commands. Each is the keyword of its order.
const (
	Bound     Command = "bound"
	Overwatch Command = "overwatch"
	Bounding  Command = "bounding"
	Withdraw  Command = "withdraw"
	Rally     Command = "rally"
)

const commandVerb = "command"

func (c Command) String() string {
	if c == Bounding {
		return "Bounding Overwatch"
	}
	return orders.Capitalized(string(c))
}

// Company is the status that a company's platoons share.
type Company struct {
	Command Command `json:"command,omitzero"`
	// Rallies counts the command phases running in which it has been told to rally.
	Rallies int `json:"rallies,omitzero"`
	// Retiring says that it has had Withdraw or Rally, and its morale has not been 0 since.
	Retiring bool `json:"retiring,omitzero"`
	// Shaken is what will be added to its Morale state as the phase ends.
	Morale int `json:"morale,omitzero"`
	Shaken int `json:"shaken,omitzero"`
	// Basis is the strength on which its morale checks rest, and Losses what it has lost of that.
	Basis   int  `json:"basis,omitzero"`
	Losses  int  `json:"losses,omitzero"`
	Rallied bool `json:"rallied,omitzero"`
	// Hurt and Upset are the clock at its last loss, and when events last spoiled its moves.
	Hurt  int `json:"hurt,omitzero"`
	Upset int `json:"upset,omitzero"`
}

func (b *Board) newCompany(c *kit.Company) Company {
	state := Company{Command: Overwatch, Basis: b.strengthOf(c)}
	if !c.Independent {
		state.Morale = c.Force.Morale
	}
	first := b.Counter(c.Units[0])
	switch {
	case state.Morale == panicked:
		state.Command, state.Retiring = Withdraw, true
	case c.Opening != "":
		state.Command = Command(c.Opening)
		state.Retiring = state.Command == Withdraw || state.Command == Rally
	case state.Morale < wavering && first.StartsIn == 0 && (c.Force.Arrives > 0 || c.Force.Side.Attacks && !c.Independent):
		state.Command = Bound
	}
	return state
}

func (b *Board) company(u *Unit) *Company { return &b.Companies[u.Company.Index] }

// platoons lists those of a company's units that are still in the game.
func (b *Board) platoons(c *kit.Company) []*Unit {
	return slices.DeleteFunc(b.units(c.Units), func(u *Unit) bool { return !u.inGame() })
}

func (b *Board) strengthOf(c *kit.Company) (total int) {
	for _, id := range c.Units {
		total += b.unit(id).Strength
	}
	return total
}

// command returns the one that a unit obeys. A dummy may do as it likes [6.81], and a
// reinforcement comes on with Bound [206.6].
func (b *Board) command(u *Unit) Command {
	if u.isDummy() || b.arriving(u) {
		return Bound
	}
	return b.company(u).Command
}

// arriving reports whether a unit, or the carrier that brings it, is off the map or has come on in this phase.
func (b *Board) arriving(u *Unit) bool {
	body := b.body(u)
	return body.waiting() || u.Began == hex.None && (body.Moved || u.Alighted) && u.side() == b.acting()
}

// refuseCommand cites the rule by which a unit's command keeps it from doing something.
func (b *Board) refuseCommand(u *Unit, deed string, wanted Command) *engine.Refusal {
	rule := map[Command]string{Bound: "8.11", Overwatch: "5.2", Bounding: "5.31", Withdraw: "8.11", Rally: "5.5"}[b.command(u)]
	return engine.Refuse(rule, "%s is under %s, and cannot %s", u, b.command(u), deed).
		Try("For your next movement phase, plot `command %s %s`.", u.Company.Name, string(wanted))
}

// mayBound reports why a unit cannot do what takes a Bound command, if it cannot.
func (b *Board) mayBound(u *Unit, deed string) error {
	switch b.command(u) {
	case Bound, Withdraw:
		return nil
	case Overwatch, Rally:
		return b.refuseCommand(u, deed, Bound)
	}
	switch {
	case u.Role == watching:
		return engine.Refuse("5.31", "%s has taken the overwatch part of its company's command, and cannot %s", u, deed).Try("Bound with another platoon of %s.", u.Company.Name)
	case u.Role == undecided && !b.leavesPart(u, bounding):
		return engine.Refuse("5.3", "%s must stay on overwatch, since the rest of %s is bounding", u, u.Company.Name).Try("Leave one platoon where it is.")
	}
	return nil
}

// onOverwatch reports whether a unit has, or could take, the command that lets it fire [5.21].
func (b *Board) onOverwatch(u *Unit) bool {
	command := b.command(u)
	return command == Overwatch || command == Bounding && (u.Role == watching || u.Role == undecided && b.leavesPart(u, watching))
}

// mayPlot reports why a company cannot be given a command, if it cannot.
func (b *Board) mayPlot(c *kit.Company, command Command) error {
	state, platoons := b.Companies[c.Index], b.platoons(c)
	const cure = "Give it `withdraw` or `rally`."
	switch {
	case len(platoons) == 0:
		return engine.Refuse("5.0", "%s has no unit left to command", c.Name).Try("Leave it out.")
	case command == Withdraw || command == Rally:
		return nil
	case platoons[0].IsHQ() && b.Staffs[c.Force.Index].Broken:
		return engine.Refuse("18.88", "%s is broken, and cannot be given %s", c.Name, command).Try(cure)
	case state.Morale == panicked:
		rule := map[Command]string{Bound: "18.51", Overwatch: "18.52", Bounding: "18.44"}[command]
		return engine.Refuse(rule, "%s is in morale state 3, and cannot be given %s", c.Name, command).Try(cure)
	case state.Retiring && state.Morale > 0:
		rule := map[Command]string{Withdraw: "5.4", Rally: "5.5"}[state.Command]
		return engine.Refuse(rule, "%s is under %s, and can be given no %s until its morale state is 0", c.Name, state.Command, command).Try(cure)
	case command == Overwatch:
		return nil
	case state.Morale == wavering:
		rule := map[Command]string{Bound: "18.41", Bounding: "18.44"}[command]
		return engine.Refuse(rule, "%s is in morale state 2, and cannot be given %s", c.Name, command).Try("Give it `overwatch`, or `withdraw` to move it.")
	case command == Bounding && !c.Force.Side.Bounding:
		return engine.Refuse("5.33", "%s does not use bounding overwatch", c.Force.Side.Name).Try("Give one company `bound`, and another `overwatch`.")
	case command == Bounding && len(platoons) == 1:
		return engine.Refuse("5.32", "%s is a single unit, and cannot both bound and overwatch", c.Name).Try("Give it `bound` or `overwatch`.")
	}
	return nil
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
			case len(units) == 1 && len(u.Company.Units) > 1:
				return nil, command, engine.Refuse("5.0", "%s is a platoon, and commands are given to whole companies", u).Try("Write `command %s %s`.", u.Company.Name, string(command))
			case !slices.Contains(named, u.Company):
				named = append(named, u.Company)
			}
		}
		able := without(named, func(c *kit.Company) bool { return b.mayPlot(c, command) != nil })
		if len(able) == 0 {
			return nil, command, b.mayPlot(named[0], command)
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
	return []engine.Step{engine.Sealing{Seat: side.Seat, Verb: commandVerb, Name: name, Turn: b.Turn}, takeCommands{Side: side.Index, Name: name}}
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
	given := map[*kit.Company]Command{}
	for _, o := range p.SealedPlot(side.Seat, s.Name) {
		companies, command, _ := f.readCommand(side, o)
		for _, c := range companies {
			given[c] = command
		}
	}
	for _, c := range f.Kit.Companies {
		if c.Force.Side != side || p.Trial() && p.Author() != side.Seat {
			continue
		}
		state := &f.Companies[c.Index]
		if command, changed := given[c]; changed {
			f.give(c, command)
		} else if state.Command == Bounding && len(f.platoons(c)) == 1 {
			f.give(c, Overwatch)
			f.confide(side, "%s is down to one platoon, and goes on Overwatch [5.32].", c.Name)
		}
		if state.Rallies++; state.Command != Rally {
			state.Rallies = 0
		}
		for _, u := range f.units(c.Units) {
			u.Role = undecided
		}
	}
	// The last commands of a turn govern the first movement phase of the next.
	opens := max(f.Turn, 1)
	if f.Move == kit.MovementPhases-1 {
		opens++
	}
	f.Unopened = with(f.Unopened, unopened{Side: s.Side, Name: s.Name, Turn: opens})
}

func (f *field) give(c *kit.Company, command Command) {
	state := &f.Companies[c.Index]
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
	f.Unopened = without(f.Unopened, due)
}
