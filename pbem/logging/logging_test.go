package logging

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"testing"
	"time"
)

func TestSettingsChooseFormatAndLevel(t *testing.T) {
	var s Settings
	if err := errors.Join(s.SetFormat("JSON"), s.SetLevel("Warning"), s.SetFormat(""), s.SetLevel("")); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	log := s.New(&out)
	log.Info("unseen")
	log.Warn("seen", "retry", 5*time.Second, "limit", 7)
	var line map[string]any
	if err := json.Unmarshal([]byte(out.String()), &line); err != nil || line["msg"] != "seen" || line["retry"] != "5s" || line["limit"] != 7.0 {
		t.Errorf("the log is %s (%v)", &out, err)
	}
	if err := errors.Join(s.SetFormat("xml"), s.SetLevel("loud")); !strings.Contains(fmt.Sprint(err), "text or json") || !strings.Contains(fmt.Sprint(err), "warn or error") {
		t.Errorf("got %v", err)
	}
}

//go:noinline
func stackWith(uint64) string { return string(debug.Stack()) }

func panicOf(work func()) (err error) {
	defer func() { err = Panic{recover()} }()
	work()
	return nil
}

func TestSecretsAreTakenOutAndTheRestIsKept(t *testing.T) {
	var out strings.Builder
	log := Settings{}.New(&out).With("cause", errors.New("550 spam: [ticket K7M3-9QXA-2B4D]"))
	log.Info("a", "id", "<k7m3-9qxa-2b4d.umpire@example.org>", "text", "confirm H4TW-88ZC", "game", "west-bank", "stack", stackWith(0xfeedface))
	log.Info("b", "fault", fmt.Errorf("the bot of red: %w", errors.New("`move R1 0302` was refused: B2 is hidden there")))
	log.Info("c", "fault", panicOf(func() { panic("R1 is a dummy") }))
	log.Info("d", "fault", panicOf(func() { _ = []int{}[out.Len()] }))
	for _, secret := range []string{"9qxa", "88zc", "feedface", "0302", "hidden there", "dummy"} {
		if strings.Contains(strings.ToLower(out.String()), secret) {
			t.Errorf("%q is in:\n%s", secret, &out)
		}
	}
	for _, kept := range []string{"550 spam", "west-bank", "logging.stackWith(...)", "logging_test.go:", "the bot of red", "index out of range"} {
		if !strings.Contains(out.String(), kept) {
			t.Errorf("%q is missing from:\n%s", kept, &out)
		}
	}
}
