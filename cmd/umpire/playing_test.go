package main

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/mailtemplates/mapimage"
	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/transport"
)

// exchange matches the blocks of the guide: a letter from a player, or lines of
// that player's latest report, with "..." where some are left out.
var exchange = regexp.MustCompile("(?ms)^```text (letter|report) (\\w+)\n(.*?)^```")

// inboxes holds each player's latest report.
type inboxes map[string]*letter.Mail

func (in inboxes) Send(_ context.Context, _, to string, raw []byte) (err error) {
	in[to], err = letter.Parse(raw)
	return err
}

func TestThePlayingGuideShowsRealOutput(t *testing.T) { playGuide(t, "playing.md") }

func TestTheLebanonGuideShowsRealOutput(t *testing.T) { playGuide(t, "playing-lebanon.md") }

func TestTheMechWarGuideShowsRealOutput(t *testing.T) { playGuide(t, "playing-mechwar.md") }

func TestTheAssaultGuideShowsRealOutput(t *testing.T) { playGuide(t, "playing-assault.md") }

func TestTheOrdersOfTheAdvancedGuideAreOrders(t *testing.T) {
	t.Parallel()
	rules, err := catalog().Open("mechwar/static", nil)
	must(t, err)
	guide, err := os.ReadFile("../../docs/playing-mechwar-advanced.md")
	must(t, err)
	blocks := regexp.MustCompile("(?ms)^```text orders\n(.*?)^```").FindAllStringSubmatch(string(guide), -1)
	for _, block := range blocks {
		letter := rules.Grammar().Read(block[1], func(word string) bool { return strings.ContainsAny(word, "0123456789") })
		if lines := strings.Count(block[1], "\n"); letter.Problems != nil || len(letter.Orders) != lines {
			t.Errorf("%d orders are read from %d lines, with the problems %v:\n%s", len(letter.Orders), lines, letter.Problems, block[1])
		}
	}
	if len(blocks) < 5 {
		t.Errorf("the guide has only %d blocks of orders", len(blocks))
	}
}

func playGuide(t *testing.T, name string) {
	t.Helper()
	guide, err := os.ReadFile("../../docs/" + name)
	must(t, err)
	blocks := exchange.FindAllStringSubmatch(string(guide), -1)
	if len(blocks) < 10 {
		t.Fatalf("the guide has only %d letters and reports", len(blocks))
	}
	playExchange(t, blocks, blankPicture)
}

// playExchange sends the letters of some blocks, and wants their reports.
func playExchange(t *testing.T, blocks [][]string, draw func(mapimage.Scene) mapimage.Picture) {
	t.Helper()
	now := time.Date(2026, time.June, 5, 9, 0, 0, 0, time.UTC)
	service := newServiceDrawing(t, 1967, &now, draw)
	latest := inboxes{}
	for i, block := range blocks {
		player, text := block[2]+"@example.org", block[3]
		if block[1] == "report" {
			wantExcerpt(t, latest[player], text)
			continue
		}
		now = now.Add(time.Hour)
		mail := compose.Message{From: player, To: "umpire@example.org", MessageID: fmt.Sprint(i, ".", player), Date: now, Text: text}
		if report := latest[player]; report != nil {
			mail.InReplyTo = report.MessageID
		}
		raw, err := compose.Build(mail, nil, nil)
		if err == nil {
			_, err = service.Receive(transport.Incoming{Raw: raw})
		}
		if err == nil {
			_, err = service.Flush(t.Context(), latest)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func wantExcerpt(t *testing.T, report *letter.Mail, excerpt string) {
	t.Helper()
	body, err := report.Open(nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	whole := "Subject: " + report.Subject + "\n\n" + strings.ReplaceAll(body.Verbatim, "\r\n", "\n")
	rest := whole
	for _, run := range slices.DeleteFunc(strings.Split("\n"+excerpt, "\n...\n"), func(s string) bool { return s == "" }) {
		var found bool
		if _, rest, found = strings.Cut(rest, strings.Trim(run, "\n")); !found {
			t.Errorf("the guide shows\n%s\nbut the report is\n%s", run, whole)
			return
		}
	}
}
