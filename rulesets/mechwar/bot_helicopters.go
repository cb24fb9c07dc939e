package mechwar

import "github.com/umpire/umpire/rulesets/mechwar/kit"

// fly writes the orders and commands of helicopters and their passengers, whose companies it returns.
func (b *bot) fly() []*kit.Company { return nil }
