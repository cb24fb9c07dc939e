package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/umpire/umpire/pbem/calendar"
	"github.com/umpire/umpire/pbem/hosting"
)

type newCommand struct {
	Name        string   `arg:"" optional:"" help:"A name for the game. Without one, a letter's lines are read from standard input."`
	Scenario    string   `arg:"" optional:"" help:"As \"umpire scenarios\" lists them."`
	Seat        []string `placeholder:"SEAT=HOLDER" help:"Give a seat to an address, to bot, or to open for whoever asks."`
	Lot         []string `placeholder:"HOLDER" help:"Draw the other seats by lot among these."`
	Option      []string `placeholder:"NAME" help:"Turn on an optional rule."`
	Deadline    string   `placeholder:"TIME" help:"How long a player has to answer, like 3d."`
	Grace       string   `placeholder:"TIME" help:"How much later a deadline counts as missed."`
	Missed      string   `placeholder:"POLICY" help:"What then happens: wait, defaults, bot or forfeit."`
	Allowance   string   `placeholder:"TIME" help:"How long each player may be away in all."`
	Observers   []string `placeholder:"WHO" help:"Who may watch: anyone, or addresses."`
	RequireKeys bool     `help:"Let a player join only with an OpenPGP key on file."`
	File        string   `placeholder:"FILE" help:"Read lines as in a letter that creates a game, besides the flags. - is standard input."`
	Check       bool     `help:"Only try it."`
	siteFlags
}

func (*newCommand) Help() string {
	return "Example:\n\n\tumpire new westbank jerusalem/historical --seat israel=anna@example.org --seat jordan=bot --deadline 3d"
}

var endLine = regexp.MustCompile(`(?im)^[ \t]*end[ \t\r.]*(#.*)?$`)

func (c *newCommand) Run(w *world) error {
	lines, err := c.flagLines()
	if err != nil {
		return exitError{err, exitUsage}
	}
	if c.Name == "" || c.File != "" {
		text, err := c.read(w)
		if err != nil {
			return err
		}
		// The flags' lines come after the file's, and must not fall below its `end`.
		lines = append([]string{strings.TrimRight(endLine.Split(text, 2)[0], "\r\n")}, lines...)
	}
	command := hosting.Create
	if c.Check {
		command = hosting.TryTerms
	}
	account, running, err := ask(w, c.siteFlags, command, strings.Join(lines, "\n"))
	if err != nil {
		return err
	}
	if fmt.Fprintln(w.out, account); !c.Check {
		fmt.Fprintf(w.out, "\n%s\n", mailGoes(running))
	}
	return nil
}

func (c *newCommand) read(w *world) (string, error) {
	in := w.in
	switch {
	case c.File != "" && c.File != "-":
		file, err := os.Open(c.File)
		if err != nil {
			return "", fmt.Errorf("%w; name a text file with the lines of a letter, from `new NAME SCENARIO` on", err)
		}
		defer file.Close()
		in = file
	case w.keyboard && c.File == "":
		return "", exitError{errors.New("give the game's name and scenario, or pipe in the lines of a letter; `umpire new --help` has an example"), exitUsage}
	}
	const longest = 64 << 10
	text, err := io.ReadAll(io.LimitReader(in, longest+1))
	if len(text) > longest {
		return "", errors.New("that is too long for the letter that creates a game; give only its lines")
	}
	return strings.TrimPrefix(string(text), "\ufeff"), err
}

// flagLines writes the flags as a letter would have them, and leaves judging them to the service.
func (c *newCommand) flagLines() (lines []string, err error) {
	add := func(verb string, words ...string) {
		if text := strings.Join(strings.Fields(strings.Join(words, " ")), " "); text != "" {
			lines = append(lines, verb+" "+text)
		}
	}
	if c.Name != "" && c.Scenario == "" {
		return nil, errors.New("give a scenario after the game's name; `umpire scenarios` lists them")
	}
	add("new", c.Name, c.Scenario)
	for _, seat := range c.Seat {
		add("seat", strings.Replace(seat, "=", " ", 1))
	}
	add("lot", c.Lot...)
	for _, option := range c.Option {
		add("option", option)
	}
	for _, term := range [][2]string{{"deadline", c.Deadline}, {"grace", c.Grace}, {"allowance", c.Allowance}} {
		length, err := inOrderWords(term[1])
		if err != nil {
			return nil, fmt.Errorf("--%s: %w", term[0], err)
		}
		add(term[0], length)
	}
	add("missed", c.Missed)
	add("observers", c.Observers...)
	if c.RequireKeys {
		add("require", "keys")
	}
	return lines, nil
}

// inOrderWords turns "3d" into "3 days".
func inOrderWords(length string) (string, error) {
	switch {
	case length == "":
		return "", nil
	case strings.TrimRight(length, " adefhknorsuwy") == "0":
		return "0 days", nil
	}
	switch d, err := calendar.ParseDuration(length); {
	case err != nil:
		return "", err
	case d%calendar.Day == 0:
		return fmt.Sprint(int(d/calendar.Day), " days"), nil
	case d%time.Hour == 0:
		return fmt.Sprint(int(d/time.Hour), " hours"), nil
	}
	return "", fmt.Errorf("%q is not a whole number of hours; give one like 12h or 3d", length)
}
