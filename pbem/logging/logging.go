// Package logging makes the daemon's log, and keeps secrets out of it. A log is
// shipped and shown to others more freely than the data folder. The package must
// not know the service.
package logging

import (
	"fmt"
	"io"
	"log/slog"
	"strings"
)

// Settings say how to log. The zero value is text, from the level info up.
type Settings struct {
	JSON  bool
	Level slog.Level
}

var levels = map[string]slog.Level{"debug": slog.LevelDebug, "info": slog.LevelInfo, "warn": slog.LevelWarn, "error": slog.LevelError}

// SetFormat takes a format's name. An empty one changes nothing.
func (s *Settings) SetFormat(name string) error {
	switch name = strings.ToLower(name); name {
	case "":
	case "text", "json":
		s.JSON = name == "json"
	default:
		return fmt.Errorf("%q is not a format; choose text or json", name)
	}
	return nil
}

// SetLevel takes a level's name. An empty one changes nothing.
func (s *Settings) SetLevel(name string) error {
	switch level, known := levels[strings.Replace(strings.ToLower(name), "warning", "warn", 1)]; {
	case known:
		s.Level = level
	case name != "":
		return fmt.Errorf("%q is not a level; choose debug, info, warn or error", name)
	}
	return nil
}

// New returns a discreet log.
func (s Settings) New(w io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: s.Level}
	if !s.JSON {
		return Discreet(slog.New(slog.NewTextHandler(w, options)))
	}
	return Discreet(slog.New(slog.NewJSONHandler(w, options)))
}
