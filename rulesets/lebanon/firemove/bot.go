package firemove

import "github.com/umpire/umpire/engine"

// Plan is what a game tells the bot of one seat.
type Plan struct{}

func (r *rules) Bot(v engine.View) string { return v.DutyLetter() }
