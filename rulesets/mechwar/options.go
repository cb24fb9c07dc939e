package mechwar

import "github.com/umpire/umpire/engine"

// needs refuses an order for a rule that is switched off, and names the option that turns it on.
func (b *Board) needs(option, rule, what string) error {
	if b.Uses(option) {
		return nil
	}
	return engine.Refuse(rule, "This game has no %s", what).Try("It needs a game with the option `%s`.", option)
}
