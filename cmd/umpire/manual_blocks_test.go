package main

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/pbem"
)

// These run the blocks of the pages that have no test of their own.

// runBlock runs a block's commands on the site. A file that one reads from has the input.
func (s keptSite) runBlock(block, input string) (all string) {
	s.Helper()
	for _, found := range regexp.MustCompile(`(?m)^(?:\$ )?umpire ([^#<\n]*)`).FindAllStringSubmatch(block, -1) {
		words := csv.NewReader(strings.NewReader(strings.TrimSpace(found[1])))
		words.Comma = ' '
		out, errs := umpire(s.T, input, 0, append(got(words.Read()), "--config", s.config)...)
		all += out + errs
	}
	return all
}

// annaBenAndCleo are the people whom the manual names, with no game yet.
func annaBenAndCleo(t *testing.T) *club {
	c := &club{T: t, now: time.Now()}
	for _, name := range []string{"anna", "ben", "cleo"} {
		c.people = append(c.people, &person{club: c, address: name + "@example.org"})
	}
	return c
}

// lineFor returns the newest `game` line that the person has been sent for a game.
func (p *person) lineFor(game string) string {
	all := regexp.MustCompile(`(?m)^game `+game+` ticket \S+\n`).FindAllString(strings.Join(p.reports, "\n"), -1)
	return all[len(all)-1]
}

func TestTheHostsBlocksInTheManualRun(t *testing.T) {
	t.Parallel()
	s, c := newKeptSite(t), annaBenAndCleo(t)
	_, stop := s.serve(c)
	stop()
	s.runBlock(blockOf(t, "hosting.md", "new"), blockOf(t, "starting.md", "new"))
	_, stop = s.serve(c)
	anna := c.people[0]
	anna.insist("help") // which also sends the invitations
	anna.insist(anna.lineFor("westbank") + "join")
	stop()
	wantIn(t, s.runBlock(blockOf(t, "hosting.md", "commands"), ""), "zagreb1", "turn 1 of 8", "israel (anna@example.org)")
	_, stop = s.serve(c)
	anna.insist("help")
	stop()
	wantIn(t, strings.Join(strings.Fields(strings.Join(anna.reports, " ")), " "), "Anna has flu")

	usb := t.TempDir()
	s.runBlock(strings.ReplaceAll(blockOf(t, "backups.md", "commands"), "/mnt/usb", usb), "")
	if files := got(os.ReadDir(usb)); len(files) != 2 {
		t.Errorf("the backups are %v", files)
	}
	s.run(0, "restore", filepath.Join(usb, "latest.tgz"))
}

func TestTheLettersThatStartGamesInTheManualAreAccepted(t *testing.T) {
	t.Parallel()
	c := annaBenAndCleo(t)
	c.service = newServiceDrawing(t, 1, &c.now, blankPicture)
	c.people[0].insist(blockOf(t, "starting.md", "new"))
	c.people[0].insist(blockOf(t, "starting.md", "lot") + blockOf(t, "deadlines.md", "terms"))
	wantIn(t, c.people[1].latest(), "friday", "3 days")
}

func TestTheManualsSetUpIsAccepted(t *testing.T) {
	t.Parallel()
	out, _ := umpire(t, blockOf(t, "playing.md", "set-up")+"end\n", 0, "play", "jerusalem/jihad", "--seat", "israel", "--seed", "1")
	wantIn(t, out, "| deploy 2/Uri 0211")
}

func TestTheManualsSignedLetterAndItsLetterForThreeGamesAreAccepted(t *testing.T) {
	t.Parallel()
	for page, name := range map[string]string{"openpgp.md": "orders.txt", "letters.md": "parts"} {
		c := annaBenAndCleo(t)
		c.service = newServiceDrawing(t, 1, &c.now, blankPicture)
		anna, text := c.people[0], blockOf(t, page, name)
		for game, terms := range map[string]string{
			"westbank": historical + "\nseat israel anna@example.org\nseat jordan bot",
			"fulda":    "bundeswehr/invasion\noption nuclear\nseat soviet anna@example.org\nseat nato bot",
			"seoul":    "dmz/seoul\nseat north anna@example.org\nseat south bot",
		} {
			anna.insist("new " + game + " " + terms)
			anna.insist(anna.lineFor(game) + "join")
			text = regexp.MustCompile(`(?m)^game `+game+` ticket \S+\n`).ReplaceAllString(text, anna.lineFor(game))
		}
		if anna.register(); !strings.HasPrefix(text, "game ") {
			text = anna.lineFor("westbank") + text
		}
		if outcome := anna.post(text, true); outcome != pbem.Accepted {
			t.Errorf("the letter of %s was %s:\n%s", page, outcome, strings.Join(anna.reports[len(anna.reports)-3:], "\n"))
		}
		wantIn(t, strings.Join(anna.reports, "\n"), "1/Moshe moves from")
	}
}
