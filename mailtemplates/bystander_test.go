package mailtemplates

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

func TestAnOnlookerIsAskedForNothing(t *testing.T) {
	game := newTable(t, "drill/duel")
	game.send("red", takeMillford)
	r := game.report(engine.Onlooker)
	mail, err := game.renderer.Render(r)
	if err != nil {
		t.Fatal(err)
	}
	if want := "[mill] Watching, waiting for Blue: turn 1 of 2"; mail.Subject != want {
		t.Errorf("the subject is %q, want %q", mail.Subject, want)
	}
	wantInOrder(t, mail.Text, "YOU ARE WATCHING: turn 1 of 2. The game waits for Blue.", "R1 attacks B1", "== Map ==", "== Units")
	for _, text := range []string{mail.Text, asText(mail.HTML)} {
		wantNone(t, strings.ToLower(text), "your move", "ticket", "could send now", "your side", "wanted of you")
	}
}

func TestAnAnnouncementIsOnTheFirstScreen(t *testing.T) {
	game := newTable(t, "drill/duel")
	const paused = "The host has paused the game. No deadline runs."
	game.events = game.match.Announce(engine.EntryHost, "", paused).Events
	for seat, subject := range map[engine.Seat]string{"red": "Your move", "blue": "Waiting for Red"} {
		mail := game.render(game.report(seat))
		wantInOrder(t, mail.Subject, subject+": The host has paused the game [ticket")
		if wantInOrder(t, firstScreen(mail.Text), "== What happened ==", paused); strings.Count(mail.Text, paused) != 1 {
			t.Errorf("short news is not told once:\n%s", mail.Text)
		}
	}

	for range 4 {
		game.events = append(game.events, engine.Event{Kind: engine.Moved, Text: "R1 moves to 0302."})
	}
	r := game.report("red")
	mail := game.render(r)
	wantInOrder(t, mail.Subject, "Your move: turn 1 of 2")
	wantInOrder(t, mail.Text, paused, "== What happened ==", paused)
	wantInOrder(t, asText(mail.HTML), paused, "What happened", paused)
	r.Recap = true
	if n := strings.Count(game.render(r).Text, paused); n != 1 {
		t.Errorf("old news is told %d times", n)
	}
}

func TestQueriesHaveAChapter(t *testing.T) {
	grammar := orders.NewGrammar(orders.Vocabulary{Verbs: []orders.Verb{{Forms: []string{"sight HEX"}, Role: orders.Query, Help: "Looks."}}})
	wantInOrder(t, Reference(grammar), "## Asking about the position", "### sight", "## Framing a letter")
	wantInOrder(t, newTable(t, "drill/duel").render(Report{Help: &Help{Grammar: grammar}}).Text, "-- Asking about the position\n| sight HEX")
}
