// Umpire referees hex-and-counter wargames by email.
//
// This package holds the flags, and wires the rulesets into the service. It must
// hold no rule and no handling of mail.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem/logging"
)

type commands struct {
	Components string `placeholder:"DIR" help:"Play with your own component files, from a folder for each game, as DIR/mechwar."`

	Demo      demoCommand        `cmd:"" help:"Watch bots play a whole game by mail, on this computer."`
	Play      playCommand        `cmd:"" help:"Play against the bots in the terminal."`
	Serve     serveCommand       `cmd:"" help:"Run the daemon. With no configuration, open the trial post office."`
	Doctor    doctorCommand      `cmd:"" help:"Check a configuration, log in to its servers, and send a test letter."`
	Authorize authorizeCommand   `cmd:"" help:"Sign in to a mail account that takes OAuth2, and keep its token for the daemon."`
	Host      hostCommands       `embed:"" group:"For the host, whether or not the daemon is running:"`
	Upkeep    upkeepCommands     `embed:"" group:"For the host, whether or not the daemon is running:"`
	Scenarios scenariosCommand   `cmd:"" help:"List the scenarios."`
	Selfplay  selfplayCommand    `cmd:"" help:"Have bots play many games without mail, for balance and speed."`
	Load      loadCommand        `cmd:"" help:"Measure this machine with many games and a burst of letters, on loopback."`
	Verify    verifyCommand      `cmd:"" help:"Audit the record of a finished game, and hold your saved reports against it."`
	Replay    replayCommand      `cmd:"" help:"Make a web page that steps through the record of a finished game."`
	Orders    ordersCommand      `cmd:"" help:"Print the order lines that the umpire would read from a mail."`
	Owned     componentsCommands `cmd:"" name:"components" help:"Put your own map, counters and tables in place of the built-in ones."`
	Program   programCommands    `embed:""`
}

// The exit codes besides 0.
const (
	exitFailure = 1
	exitUsage   = 2
	// exitIncomplete is verify's, which therefore never gives exitUsage.
	exitIncomplete = 2
	exitIgnored    = 3
)

// world is all that a command touches, so that a test can stand in for it.
type world struct {
	ctx      context.Context
	catalog  engine.Catalog
	in       io.Reader
	out, err io.Writer
	// keyboard says that a person is typing the input.
	keyboard bool
	// components is the folder of --components.
	components string
}

// warnings is the log of a command that has a terminal to itself.
func (w *world) warnings() *slog.Logger {
	return logging.Settings{Level: slog.LevelWarn}.New(w.err)
}

// exitError is an error with an exit code of its own.
type exitError struct {
	error
	code int
}

func main() {
	collectSeldom()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal kills, in case the orderly way out is stuck.
	context.AfterFunc(ctx, stop)
	info, err := os.Stdin.Stat()
	keyboard := err == nil && info.Mode()&os.ModeCharDevice != 0
	os.Exit(run(&world{ctx: ctx, catalog: catalog(), in: os.Stdin, out: os.Stdout, err: os.Stderr, keyboard: keyboard}, os.Args[1:]))
}

func run(w *world, args []string) int {
	if len(args) == 0 || len(args) == 1 && args[0] == "help" {
		args = []string{"--help"}
	}
	helped := false
	given := &commands{}
	parser := kong.Must(given,
		kong.Name("umpire"), kong.Description("Umpire referees hex-and-counter wargames by email."),
		kong.Writers(w.out, w.err), kong.Exit(func(int) { helped = true }))
	command, err := parser.Parse(args)
	if helped {
		return 0
	}
	if err != nil {
		fmt.Fprintf(w.err, "umpire: %v\n`umpire --help` lists the commands, and `umpire COMMAND --help` their flags.\n", err)
		if args[0] == "verify" {
			return exitFailure
		}
		return exitUsage
	}
	if err = w.useComponents(given.Components, command.Command()); err == nil {
		err = command.Run(w)
	}
	if err == nil {
		return 0
	}
	if w.ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	fmt.Fprintf(w.err, "umpire: %v\n", err)
	exit := exitError{code: exitFailure}
	errors.As(err, &exit)
	return exit.code
}
