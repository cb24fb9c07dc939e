package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem"
)

var sloppyGames = flag.Int("sloppy-games", 0, "play so many long games of each scenario between careless people")

// Careless people write untidily, out of turn, twice and with old tickets, ask to
// be asked, and resign at any question. Some letter must always carry the game on,
// private press must stay private, and the game must verify with all its mail.
func TestGamesBetweenCarelessPeopleVerify(t *testing.T) {
	games := [][]string{{"bundeswehr/invasion", "nuclear"}, {"yugoslavia/zagreb"}, {"lebanon/1982-three"}}
	seeds, letters := 1, 40
	if *sloppyGames > 0 {
		games = append(games, []string{"yugoslavia/civil-war"}, []string{"dmz/seoul", "b1"}, []string{"jerusalem/historical"},
			[]string{"lebanon/1982"}, []string{"lebanon/2006", "blind"})
		seeds, letters = *sloppyGames, 150
	}
	for _, game := range games {
		for seed := range uint64(seeds) {
			t.Run(fmt.Sprint(game[0], " ", seed), func(t *testing.T) {
				t.Parallel()
				s := sloppy{newClub(t, seed, game[0], game[1:]...), rand.New(rand.NewPCG(seed, uint64(len(game[0]))))}
				s.join()
				s.play(letters)
				wantIn(t, s.verify(), "VERIFIED", "binds the host to the whole ledger")
				s.checkPrivacy()
			})
		}
	}
}

type sloppy struct {
	*club
	*rand.Rand
}

func (s sloppy) oneIn(n int) bool { return s.IntN(n) == 0 }

func pick[T any](s sloppy, from ...T) T { return from[s.IntN(len(from))] }

func (s sloppy) words() string {
	return pick(s, "Živela Jugoslavija", "Слава | 日本語 #1", `he said "go" \ `+"`move`", "＂ˮ ❝x❞ é", "== What happened == Ledger head:",
		strings.Repeat("long", 25), strings.Repeat("and then done ", 9)+"| end")
}

func (s sloppy) join() {
	for i, p := range s.people {
		if i == 0 || s.oneIn(3) {
			p.register()
		}
		s.write(p, append(s.standing(), `join "`+s.words()+`"`))
	}
	for _, p := range s.people {
		if strings.Contains(p.answered(), "To accept, reply") {
			p.reply("join")
		}
	}
}

func (s sloppy) play(letters int) {
	for n := 0; s.record == nil; n++ {
		p := pick(s, s.people...)
		asked := slices.DeleteFunc(slices.Clone(s.people), func(p *person) bool { _, _, asked := p.view().Asked(); return !asked })
		if len(asked) == 0 || slices.ContainsFunc(asked, func(p *person) bool { return p.view().HasResigned() }) {
			s.Fatalf("the game waits for nobody who can answer:\n%s", p.latest())
		}
		switch {
		case n >= letters || len(s.people) > 2 && n == letters*2/3:
			pick(s, asked...).reply("resign friday")
		case s.oneIn(4):
			s.write(p, s.asides(p))
		default:
			p = pick(s, asked...)
			if s.write(p, append(s.turn(p), s.asides(p)...)) != pbem.Accepted {
				p.reply(p.view().BotLetter())
			}
		}
	}
}

// turn is the bot's letter, with a person's changes of mind.
func (s sloppy) turn(p *person) []string {
	view := p.view()
	lines := strings.Split(strings.TrimSpace(view.BotLetter()), "\n")
	examples := slices.Concat(view.Sheet().Examples, []string{"default"})
	i := s.IntN(len(lines))
	switch s.IntN(9) {
	case 0:
		return lines[:i+1]
	case 1:
		return slices.Delete(lines, i, i+1)
	case 2:
		return []string{pick(s, examples...)}
	case 3:
		return slices.Insert(lines, 0, pick(s, examples...))
	case 4:
		lines[i] = "if 1010 is empty then " + lines[i]
	case 5:
		lines[i] += " regardless"
	case 6:
		return append(lines, "regardless")
	case 7:
		// The bot's plot is last, and final.
		return slices.Insert(lines[:len(lines)-1], 0, strings.TrimSuffix(lines[len(lines)-1], "final"))
	}
	return lines
}

// askEverything returns a standing order to be asked, for each kind of question.
func askEverything(grammar *orders.Grammar) []string {
	var lines []string
	for _, verb := range grammar.Verbs() {
		if head, _, policy := strings.Cut(verb.Forms[0], " [for "); policy {
			lines = append(lines, head+" ask")
		}
	}
	return lines
}

func (s sloppy) standing() []string {
	return slices.DeleteFunc(askEverything(s.grammar), func(string) bool { return !s.oneIn(3) })
}

// asides are lines that need no turn.
func (s sloppy) asides(p *person) []string {
	switch other := pick(s, s.people...); s.IntN(9) {
	case 0:
		return s.standing()
	case 1:
		return []string{pick(s, "status", "help plot", "map 1010", "standing clear", "default")}
	case 2:
		return []string{`press all "` + s.words() + `"`}
	case 3, 4:
		if other != p {
			return []string{fmt.Sprintf(`press %s "%s %s"`, other.seat, whisper(p.seat, other.seat), s.words())}
		}
	case 5:
		if strings.Contains(p.answered(), "nuclear") {
			return []string{pick(s, "plot nothing", "plot 2010 with 5kt", "plot 2920, 20 kt final", "final")}
		}
	}
	return nil
}

func whisper(from, to engine.Seat) string { return fmt.Sprintf("psst-%s-%s", from, to) }

// write sends some orders as a person and a mail program might.
func (s sloppy) write(p *person, lines []string) pbem.Outcome {
	if len(lines) == 0 {
		lines = []string{"status"}
	}
	for i, line := range lines {
		if !strings.Contains(line, `"`) && s.oneIn(5) {
			lines[i] = pick(s, strings.ToUpper(line), "  "+line+".", line+"  # trust me", "- "+line, strings.Replace(line, " with ", " with\n", 1),
				strings.Replace(line, " support ", "\nsupport ", 1), line+"\n")
		}
	}
	if s.oneIn(12) {
		lines = slices.Insert(lines, 0, "check")
	}
	report := p.answered()
	if s.oneIn(10) {
		if old := pick(s, p.reports...); gameLine.MatchString(old) {
			report = old
		}
	}
	text, address := strings.Join(lines, "\n"), gameLine.FindString(report)
	text = pick(s,
		address+text,
		"Grüß Gott,\n\n"+address+text+"\n\nYours,\nZoë\n-- \nSent from a tram",
		"> "+address+"\n"+text,
		text+"\n\nOn 5 June 2026 at 10:00, Umpire wrote:\n> "+strings.ReplaceAll(report, "\n", "\n> "),
		address+text+"\nend\n"+report,
	)
	outcome := p.post(text, s.oneIn(2))
	if s.oneIn(12) && outcome == pbem.Accepted && s.record == nil {
		p.post(text, s.oneIn(2))
	}
	return outcome
}

func (s sloppy) checkPrivacy() {
	if strings.Contains(string(s.record), "psst") {
		s.Error("the record holds private press")
	}
	for _, reader := range s.people {
		for _, found := range regexp.MustCompile(`psst-\w+-\w+`).FindAllString(strings.Join(reader.reports, ""), -1) {
			if !slices.Contains(strings.Split(found, "-"), string(reader.seat)) {
				s.Errorf("%s was sent %s", reader.seat, found)
			}
		}
	}
}
