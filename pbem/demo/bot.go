package demo

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/compose"
)

// bot is a player: it answers each report that asks it something.
type bot struct {
	*client
	// turns counts its letters of game orders.
	turns   int
	last    *report
	verdict *engine.Verdict
}

var confirmLine = regexp.MustCompile(`confirm [0-9A-Z]{4}-[0-9A-Z]{4}`)

// register puts the bot's key on file, as a player would.
func (b *bot) register(ctx context.Context) error {
	key := compose.Attachment{Name: "key.asc", ContentType: "application/pgp-keys", Data: []byte(b.key.Public().Armoured())}
	if err := b.write(ctx, nil, "key", key); err != nil {
		return err
	}
	code, err := b.read(ctx)
	if err != nil {
		return err
	}
	if err := b.write(ctx, code, confirmLine.FindString(code.text)); err != nil {
		return err
	}
	receipt, err := b.read(ctx)
	if err != nil {
		return err
	}
	if !receipt.encrypted {
		return receipt.unexpected()
	}
	style := "signs with PGP/MIME"
	if b.clearSigns {
		style = "clear-signs its letters"
	}
	b.run.say("%s has registered its key by mail, and %s.", b.seat, style)
	return nil
}

// play reads reports until the last.
func (b *bot) play(ctx context.Context) error {
	for joined := false; b.verdict == nil; joined = true {
		r, err := b.read(ctx)
		if err != nil {
			return err
		}
		tickets := pbem.Tickets(r.Subject)
		if len(tickets) == 0 || strings.Contains(r.Subject, "Refused") {
			return r.unexpected()
		}
		b.last = r
		text := fmt.Sprintf("join \"good luck from %s\"", b.seat)
		if joined {
			if text, err = b.consider(r, tickets[0]); err != nil {
				return err
			}
		}
		if text == "" {
			continue
		}
		if err := b.write(ctx, r, fmt.Sprintf("game %s ticket %s\n%s", gameName, tickets[0], text)); err != nil {
			return err
		}
	}
	return nil
}

// consider returns the orders that a report calls for, if any.
func (b *bot) consider(r *report, ticket string) (string, error) {
	// A report that crossed the bot's own letter in the post asks for nothing new.
	if b.unanswered != "" {
		return "", nil
	}
	view, err := b.run.service.View(ticket)
	if view == nil {
		return "", err
	}
	if b.verdict = view.Over(); b.verdict != nil {
		if r.attachment(pbem.RecordFile) == nil {
			return "", errors.New("the final report came without the record")
		}
		return "", nil
	}
	if _, _, asked := view.Asked(); !asked {
		return "", nil
	}
	if b.turns++; b.turns == 2 {
		b.run.offer(r)
	}
	text, sheet := strings.TrimSpace(view.BotLetter()), view.Sheet()
	count := "1 order"
	if n := strings.Count(text, "\n") + 1; n > 1 {
		count = fmt.Sprintf("%d orders", n)
	}
	b.run.say("  %-14s %-8s mails %s: %s", sheet.Clock, b.seat, count, sheet.Wanted)
	return text, nil
}
