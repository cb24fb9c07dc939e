package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"

	"github.com/umpire/umpire/engine/selfplay"
)

// playOnCores plays the games from 0 on, several at once, and tells how many have ended after
// each. It adds them up in their own order, so the tally does not hang on the number of cores.
func playOnCores(ctx context.Context, cores, games int, play func(game int) selfplay.Tally, ended func(games int)) (selfplay.Tally, error) {
	type result struct {
		game int
		selfplay.Tally
	}
	var next atomic.Int64
	results := make(chan result)
	for range min(cores, games) {
		go func() {
			for game := int(next.Add(1) - 1); game < games && ctx.Err() == nil; game = int(next.Add(1) - 1) {
				select {
				case results <- result{game, play(game)}:
				case <-ctx.Done():
				}
			}
		}()
	}
	var tally selfplay.Tally
	early := map[int]selfplay.Tally{}
	for added := 0; added < games; {
		select {
		case r := <-results:
			early[r.game] = r.Tally
			ended(added + len(early))
		case <-ctx.Done():
			// The engine knows nothing of signals, so the games in hand are abandoned.
			return tally, ctx.Err()
		}
		for t, ok := early[added]; ok; t, ok = early[added] {
			tally.Add(t)
			delete(early, added)
			added++
		}
	}
	return tally, nil
}

// progressLine is one line of a terminal that counts the games, written over in place.
type progressLine struct {
	out   io.Writer
	games int
}

func (p progressLine) text(ended int) string { return fmt.Sprintf("%d of %d games", ended, p.games) }

func (p progressLine) show(ended int) { fmt.Fprint(p.out, "\r", p.text(ended)) }

func (p progressLine) erase() {
	fmt.Fprint(p.out, "\r", strings.Repeat(" ", len(p.text(p.games))), "\r")
}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
