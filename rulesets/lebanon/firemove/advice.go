package firemove

import "github.com/umpire/umpire/engine/orders"

// queryVerbs are the questions that a player may put to the rules.
var queryVerbs []orders.Verb
