package mechwar

import (
	"cmp"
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
	// Only a jammer has these [26.23].
	Assemble    Command = "assemble"
	Disassemble Command = "disassemble"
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
	// Drilled counts them for Assemble or Disassemble.
	Drilled int `json:"drilled,omitzero"`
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
	// Ambush is the hex for which it lies in wait. In this phase it may have been Sprung, or Found by the enemy.
	Ambush hex.Hex `json:"ambush,omitzero"`
	Sprung bool    `json:"sprung,omitzero"`
	Found  bool    `json:"found,omitzero"`
}

func (b *Board) newCompany(c *kit.Company) Company {
	state := Company{Command: Overwatch, Basis: b.strengthOf(c)}
	if hasMorale(c) {
		state.Morale = c.Force.Morale
	}
	first := b.Counter(c.Units[0])
	switch {
	case state.Morale == panicked:
		state.Command, state.Retiring = Withdraw, true
	case c.Opening != "":
		state.Command = Command(c.Opening)
		state.Retiring = state.Command == Withdraw || state.Command == Rally
	case first.Snorkeled, first.StartsIn != 0 && b.Counter(first.StartsIn).Flies():
		state.Command = Bound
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
	rule := map[Command]string{Bound: "8.11", Overwatch: "5.2", Bounding: "5.31", Withdraw: "8.11", Rally: "5.5", Assemble: "26.24", Disassemble: "26.24"}[b.command(u)]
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
	case Assemble, Disassemble:
		return engine.Refuse("26.24", "%s is under %s, and cannot %s", u, b.command(u), deed).
			Try("It may have Bound after %d command phases of `command %s disassemble`.", disassemblyPhases, u)
	}
	switch {
	case u.Role == watching:
		return engine.Refuse("5.31", "%s has taken the overwatch part of its company's command, and cannot %s", u, deed).Try("Bound with another platoon of %s.", u.Company.Name)
	case u.Role == undecided && !b.leavesPart(u, bounding):
		return engine.Refuse("5.3", "%s must stay on overwatch, since the rest of %s is bounding", u, u.Company.Name).Try("Leave one platoon where it is.")
	}
	return nil
}

// bounds reports whether a unit is fulfilling a Bound command, by itself or as its part of a bounding overwatch.
func (b *Board) bounds(u *Unit) bool {
	return b.command(u) == Bound || b.command(u) == Bounding && u.Role == bounding
}

// onOverwatch reports whether a unit has, or could take, the command that lets it fire [5.21].
func (b *Board) onOverwatch(u *Unit) bool {
	command := b.command(u)
	return command == Overwatch || command == Bounding && (u.Role == watching || u.Role == undecided && b.leavesPart(u, watching))
}

// mayPlot reports why a company cannot be given a command, if it cannot.
func (b *Board) mayPlot(c *kit.Company, command Command) error {
	return cmp.Or(b.mayEverHave(c, command), b.mayHaveWhereItIs(c, command))
}

// mayDraft is mayPlot for a line that is yet to be sealed. Its author's own orders may first change where the company is.
func (b *Board) mayDraft(c *kit.Company, command Command) error {
	if b.stillActing(c.Force.Side) {
		return b.mayEverHave(c, command)
	}
	return b.mayPlot(c, command)
}

// stillActing reports whether it is a side's movement phase, or its set-up.
func (b *Board) stillActing(side *kit.Side) bool {
	return side == b.acting() && (b.Turn > 0 || !b.Ready[side.Index])
}

// mayHaveWhereItIs refuses the commands that are barred to a platoon in the water or in the air, or with its snorkels up.
func (b *Board) mayHaveWhereItIs(c *kit.Company, command Command) error {
	const cure = "Give it `bound` or `withdraw`."
	for _, u := range b.platoons(c) {
		switch {
		case command == Bound || command == Withdraw:
		case u.onMap() && b.afloat(u):
			return engine.Refuse("201.33", "%s is afloat, and %s cannot be given %s", u, c.Name, command).Try(cure)
		case b.body(u).Flies() && u.Rides != 0:
			return engine.Refuse("20.95", "%s is aboard a helicopter, and %s cannot be given %s", u, c.Name, command).Try(cure)
		case u.Snorkel && command != Rally:
			return engine.Refuse("24.52", "%s has its snorkels up, and %s cannot be given %s", u, c.Name, command).Try("Write `snorkel %s off` in your movement phase.", c.Name)
		}
	}
	return nil
}

// mayEverHave refuses the commands that morale or doctrine forbids.
func (b *Board) mayEverHave(c *kit.Company, command Command) error {
	state, platoons := b.Companies[c.Index], b.platoons(c)
	const cure = "Give it `withdraw` or `rally`."
	switch {
	case len(platoons) == 0:
		return engine.Refuse("5.0", "%s has no unit left to command", c.Name).Try("Leave it out.")
	case platoons[0].Class == kit.Jammer:
		return b.mayCommandJammer(c, command)
	case command == Assemble || command == Disassemble:
		return cmp.Or(b.needs(kit.OptionJamming, "26.23", "jammers"),
			error(engine.Refuse("26.23", "%s is no jammer, and cannot be given %s", c.Name, command).Try("Give it another command.")))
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
