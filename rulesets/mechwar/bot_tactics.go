package mechwar

import "github.com/umpire/umpire/rulesets/mechwar/kit"

// prepareGround writes the bot's ambushes, detachments and standing orders, in the set-up.
func (b *bot) prepareGround() {}

// afterMoves writes what follows the bot's moves, such as short halts and lights.
func (b *bot) afterMoves() {}

// commandTail returns any words that are to follow a company's new command.
func (b *bot) commandTail(*kit.Company, Command) string { return "" }

// illuminate plots starshell for a gun if that is its best use, and reports whether it is.
func (b *bot) illuminate(*kit.Artillery) bool { return false }
