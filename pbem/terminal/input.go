package terminal

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/umpire/umpire/engine/orders"
)

// typed is one letter, or with no text the end of the input.
type typed struct {
	text string
	err  error
}

// readLetters reads apart from its caller, since a read cannot be interrupted.
// The last letter needs no `end`.
func readLetters(ctx context.Context, in io.Reader, grammar *orders.Grammar) <-chan typed {
	letters := make(chan typed)
	offer := func(t typed) {
		select {
		case letters <- t:
		case <-ctx.Done():
		}
	}
	go func() {
		defer close(letters)
		var text strings.Builder
		send := func() {
			if strings.TrimSpace(text.String()) != "" {
				offer(typed{text: text.String()})
			}
			text.Reset()
		}
		lines := bufio.NewScanner(in)
		for ctx.Err() == nil && lines.Scan() {
			if o, err := grammar.Parse(lines.Text()); err == nil && o.Verb == "end" {
				send()
			} else {
				text.WriteString(lines.Text() + "\n")
			}
		}
		if err := lines.Err(); err != nil {
			offer(typed{err: fmt.Errorf("cannot read the input: %w; give plain text, one order to a line", err)})
			return
		}
		send()
	}()
	return letters
}
