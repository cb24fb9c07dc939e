package main

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/rulesets/assault"
	"github.com/umpire/umpire/rulesets/lebanon"
	"github.com/umpire/umpire/rulesets/mechwar"
	"github.com/umpire/umpire/rulesets/modernbattles/bundeswehr"
	"github.com/umpire/umpire/rulesets/modernbattles/dmz"
	"github.com/umpire/umpire/rulesets/modernbattles/jerusalem"
	"github.com/umpire/umpire/rulesets/modernbattles/yugoslavia"
)

// catalog lists the games on offer. The first scenario of the first is the demo's.
func catalog() engine.Catalog {
	return engine.Catalog{
		jerusalem.Ruleset(),
		yugoslavia.Ruleset(),
		bundeswehr.Ruleset(),
		dmz.Ruleset(),
		lebanon.Ruleset(),
		mechwar.Ruleset(),
		assault.Ruleset(),
	}
}
