package hosting

import (
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/console"
)

// These are the methods of pbem.Service of the same names.
var (
	Games  = define("games", reads, func(d desk, all bool) ([]pbem.GameSummary, error) { return d.Games(all) })
	Record = define("record", reads, func(d desk, game string) ([]byte, error) { return d.Record(game) })
)

// Outbox lists the mail that waits. Given true, a daemon first tries all of it.
var Outbox = define("outbox", reads, func(d desk, retry bool) ([]pbem.Backlog, error) {
	if retry {
		d.Hasten()
		d.awaitSender()
	}
	return d.Backlogs()
})

// Look says what to show of a game.
type Look struct {
	Game   string
	Events int
	Map    bool
	// Reason is for ShowSecrets.
	Reason pbem.Reason
}

// Show gives a game's public facts.
var Show = define("show", reads, show)

func show(d desk, l Look) (page console.Page, err error) {
	if page.GameFacts, err = d.Facts(l.Game, l.Events); err == nil && l.Map && page.View != nil {
		page.Map, err = console.Map(*page.View)
	}
	return page, err
}

// ShowSecrets adds what each seat knows, once the players' mail has had its chance to go.
var ShowSecrets = define("show-secrets", intervenes, func(d desk, l Look) (console.Page, error) {
	secrets, err := d.Secrets(l.Game, l.Reason)
	if err != nil {
		return console.Page{}, err
	}
	d.awaitSender()
	page, err := show(d, Look{Game: l.Game, Events: l.Events})
	if err != nil {
		return page, err
	}
	if page.Secrets, err = console.LayOutSecrets(secrets, l.Map); err != nil {
		return page, err
	}
	page.Secrets.Untold, err = d.Untold(secrets)
	return page, err
})
