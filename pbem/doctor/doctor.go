// Package doctor examines a host's set-up from the configuration file to a
// letter that goes out and comes back, and gives the cure for what it finds.
//
// It may run beside a daemon. It must never read, mark or answer a player's
// letter, nor change a game.
package doctor

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/config"
)

// Doctor is what an examination needs besides the configuration file.
type Doctor struct {
	Getenv func(string) string
	// Out gets a line for each finding, as it is made.
	Out io.Writer
	// Wait is how long the test letter may take. With zero, none is sent.
	Wait time.Duration
	// Catalog is the games, whose files the configuration's components replace.
	Catalog engine.Catalog
}

// Examine returns an error if any check fails. A warning is no failure: the
// daemon would work all the same.
func (d Doctor) Examine(ctx context.Context, path string) error {
	e := &examination{Doctor: d}
	var err error
	if e.config, err = config.Load(path, d.Getenv); err != nil {
		e.fail("configuration", err)
		return e.verdict()
	}
	e.settings(path)
	e.templates()
	e.components()
	if e.dataFolder() {
		e.key()
		e.games(ctx)
	}
	e.servers(ctx)
	if err := ctx.Err(); err != nil {
		return err
	}
	return e.verdict()
}

type examination struct {
	Doctor
	config             *config.Config
	running            bool // a daemon is
	failures, warnings int
}

func (e *examination) ok(topic, format string, args ...any) {
	e.say("ok", topic, fmt.Sprintf(format, args...))
}

func (e *examination) warn(topic, format string, args ...any) {
	e.warnings++
	e.say("warning", topic, fmt.Sprintf(format, args...))
}

func (e *examination) fail(topic string, err error) {
	e.failures++
	e.say("FAILED", topic, err.Error())
}

func (e *examination) say(grade, topic, text string) {
	const margin = "\n                      "
	fmt.Fprintf(e.Out, "%-8s%-14s%s\n", grade, topic, strings.ReplaceAll(text, "\n", margin))
}

// log passes on what another package has to warn of.
func (e *examination) log() *slog.Logger {
	return slog.New(slog.NewTextHandler(e.Out, &slog.HandlerOptions{Level: slog.LevelWarn}))
}

func (e *examination) verdict() error {
	switch {
	case e.failures > 0:
		return fmt.Errorf("%s failed; the cure is beside each", orders.Counted(e.failures, "check"))
	case e.warnings > 0:
		fmt.Fprintf(e.Out, "\nNo check failed. See the %s above.\n", orders.Counted(e.warnings, "warning"))
	default:
		fmt.Fprintln(e.Out, "\nAll is well.")
	}
	return nil
}

func moment(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }
