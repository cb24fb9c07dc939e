// Package terminal lets one person play against the bots without mail. What is
// typed goes to the real service as a letter, and its reports are printed. The
// package must not know any game by name, nor what an order means.
package terminal

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/store"
)

const (
	umpire   = "umpire@example.org"
	player   = "player@example.org"
	gameName = "solo"
)

// Game is one sitting.
type Game struct {
	Catalog  engine.Catalog
	Scenario string
	Options  []string
	Seat     engine.Seat
	Secret   dice.Secret

	In  io.Reader
	Out io.Writer
	// Prompt asks for each letter, for a person at a keyboard.
	Prompt bool
	// Log gets the details of a fault. It may be nil.
	Log *slog.Logger
}

// Play runs until the game, the input or ctx ends, and returns how many letters
// were refused.
func (g Game) Play(ctx context.Context) (refused int, err error) {
	opening, err := g.openingLetter()
	if err != nil {
		return 0, err
	}
	db, err := store.OpenTemporary()
	if err != nil {
		return 0, err
	}
	defer db.Close()
	d := &desk{}
	if d.service, err = g.service(db); err != nil {
		return 0, err
	}
	for _, text := range []string{opening, "join"} {
		if outcome, err := d.write(ctx, text); err != nil {
			return 0, err
		} else if outcome != pbem.Accepted {
			return 0, fmt.Errorf("the game could not be started:\n%s", d.report)
		}
	}
	fmt.Fprint(g.Out, d.report)

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	letters := readLetters(ctx, g.In, pbem.Grammar(g.Catalog))
	for !d.over {
		if g.Prompt {
			fmt.Fprint(g.Out, "Type your letter, one order to a line, and `end` to send it. Ctrl-D quits.\n")
		}
		var next typed
		select {
		case next = <-letters:
		case <-ctx.Done():
		}
		if next.text == "" {
			return refused, next.err
		}
		outcome, err := d.write(ctx, next.text)
		if err != nil {
			return refused, err
		}
		fmt.Fprint(g.Out, d.report)
		switch outcome {
		case pbem.Failed:
			return refused, fmt.Errorf("a fault in the rules of %s stopped the game; please report it, with the details above", g.Scenario)
		case pbem.Refused, pbem.Ignored:
			refused++
		}
	}
	return refused, nil
}

func (g Game) openingLetter() (string, error) {
	rules, err := g.Catalog.Open(g.Scenario, g.Options)
	if err != nil {
		return "", err
	}
	var seats []string
	lines := []string{"new " + gameName + " " + g.Scenario}
	for _, seat := range rules.Scenario().Seats {
		holder := "bot"
		if seat == g.Seat {
			holder = player
		}
		seats, lines = append(seats, string(seat)), append(lines, "seat "+string(seat)+" "+holder)
	}
	if !slices.Contains(seats, string(g.Seat)) {
		return "", fmt.Errorf("%s has no seat %q: choose %s", g.Scenario, g.Seat, orders.List(seats, "or"))
	}
	for _, option := range g.Options {
		lines = append(lines, "option "+option)
	}
	return strings.Join(lines, "\n"), nil
}

func (g Game) service(db *store.Store) (*pbem.Service, error) {
	key, err := pgp.Generate("Umpire", umpire, time.Now())
	if err != nil {
		return nil, err
	}
	renderer, err := mailtemplates.New(nil)
	if err != nil {
		return nil, err
	}
	return pbem.New(pbem.Options{
		Store: db, Catalog: g.Catalog, Renderer: renderer, Key: key, Address: umpire, Log: g.Log, Format: mailtemplates.TextOnly,
		Organisers: []string{player}, RepliesPerDay: math.MaxInt16, NewSecret: func() dice.Secret { return g.Secret },
	}), nil
}
