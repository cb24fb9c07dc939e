package logging

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"runtime"
	"strings"
	"time"
)

// Panic is the error of a recovered panic.
type Panic struct{ Value any }

func (p Panic) Error() string { return fmt.Sprintf("panic: %v", p.Value) }

var (
	// A mail server's answer may repeat a subject or a Message-ID, in any case. Only
	// capitals are taken for the shorter code, which is the shape of many a name.
	codes = regexp.MustCompile(`\b(?i:[A-Z][0-9A-HJKMNP-TV-Z]{3}(-[0-9A-HJKMNP-TV-Z]{4}){2})\b|\b[A-Z][0-9A-Z]{3}-[0-9A-Z]{4}\b`)
	// arguments are the words of memory that a stack shows after each function.
	arguments = regexp.MustCompile(`(?m)\([^()\n]*\)$`)
)

// Mask replaces all that has the shape of a ticket or a mailed code.
func Mask(text string) string { return codes.ReplaceAllString(text, "...") }

// Fault words a failure of the umpire's without what it may quote of a game: the
// value of a panic that is not the runtime's, or an order, which is in backquotes,
// and the reason that follows it.
func Fault(cause error) string {
	if p := (Panic{}); errors.As(cause, &p) {
		if _, plain := p.Value.(runtime.Error); !plain {
			return "panic (its words are withheld)"
		}
	}
	if before, _, quotes := strings.Cut(cause.Error(), "`"); quotes {
		return Mask(before) + "an order could not be carried out (its words are withheld)"
	}
	return Mask(cause.Error())
}

// Discreet wraps a log, so that every value passes through Mask, an error under the
// key "fault" through Fault, and a "stack" loses its arguments. An error with a
// method `Discreet() string` words itself.
func Discreet(log *slog.Logger) *slog.Logger {
	if _, already := log.Handler().(discreet); already {
		return log
	}
	return slog.New(discreet{log.Handler()})
}

type discreet struct{ slog.Handler }

func (d discreet) Handle(ctx context.Context, r slog.Record) error {
	clean := slog.NewRecord(r.Time, r.Level, Mask(r.Message), r.PC)
	r.Attrs(func(a slog.Attr) bool {
		clean.AddAttrs(censor(a))
		return true
	})
	return d.Handler.Handle(ctx, clean)
}

func (d discreet) WithAttrs(attrs []slog.Attr) slog.Handler {
	return discreet{d.Handler.WithAttrs(censorAll(attrs))}
}

func (d discreet) WithGroup(name string) slog.Handler { return discreet{d.Handler.WithGroup(name)} }

func censorAll(attrs []slog.Attr) []slog.Attr {
	clean := make([]slog.Attr, len(attrs))
	for i, a := range attrs {
		clean[i] = censor(a)
	}
	return clean
}

func censor(a slog.Attr) slog.Attr {
	a.Value = a.Value.Resolve()
	switch value := a.Value.Any().(type) {
	case bool, int64, uint64, float64, time.Time:
		return a
	case []slog.Attr:
		return slog.GroupAttrs(a.Key, censorAll(value)...)
	case error:
		var careful interface{ Discreet() string }
		if errors.As(value, &careful) {
			return slog.String(a.Key, careful.Discreet())
		}
		if a.Key == "fault" {
			return slog.String(a.Key, Fault(value))
		}
	case string:
		if a.Key == "stack" {
			return slog.String(a.Key, arguments.ReplaceAllString(value, "(...)"))
		}
	}
	return slog.String(a.Key, Mask(a.Value.String()))
}
