package mechwar

import "github.com/umpire/umpire/rulesets/mechwar/kit"

// engineer writes the orders and commands of bridging units and engineers, and of companies that
// have an obstacle to cross. It returns those that it has taken charge of for this letter.
func (b *bot) engineer() []*kit.Company { return nil }
