package hosting

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"runtime/debug"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/config"
	"github.com/umpire/umpire/pbem/control"
	"github.com/umpire/umpire/pbem/logging"
	"github.com/umpire/umpire/store"
)

// Site is the umpire at which a host's command is aimed.
type Site struct {
	// Config needs no passwords.
	Config *config.Config
	// Trial says that Config is TrialConfig's, and so a guess unless the folder is a trial's.
	Trial   bool
	Catalog engine.Catalog
	// Log, which may be nil, gets what a daemon would have logged.
	Log *slog.Logger
}

// desk is what a command works on, in the daemon's process or in its own.
type desk struct {
	*pbem.Service
	*folder
	config *config.Config
	log    *slog.Logger
	// awaitSender gives the daemon, if there is one, a while to try the mail that is due.
	awaitSender func()
}

// access is what a command does to the store.
type access uint8

const (
	// reads leaves the file exactly as it is, and so cannot open an older format.
	reads access = iota
	// tends changes the store, but no game.
	tends
	// intervenes changes a game, or writes to a player.
	intervenes
)

// Command is something that a host can do whether or not the daemon is running.
// In and Out must survive JSON, and a path in them must be absolute.
type Command[In, Out any] struct {
	name   string
	access access
	do     func(desk, In) (Out, error)
	// creates says that it begins a game, and so needs the host's components.
	creates bool
}

func (c Command[In, Out]) creating() Command[In, Out] {
	c.creates = true
	return c
}

// defined holds every command, for the daemon's socket.
var defined []func(desk) control.Route

// define makes a command. It is for the initialisers of package variables.
func define[In, Out any](name string, a access, do func(desk, In) (Out, error)) Command[In, Out] {
	c := Command[In, Out]{name: name, access: a, do: do}
	defined = append(defined, func(d desk) control.Route {
		return control.Handle(name, func(in In) (Out, error) { return c.at(d, in) })
	})
	return c
}

func routes(d desk) []control.Route {
	var all []control.Route
	for _, route := range defined {
		all = append(all, route(d))
	}
	return all
}

// Run has the daemon carry the command out. If none is running it does so itself,
// and any mail waits in the outbox.
func (c Command[In, Out]) Run(ctx context.Context, site Site, in In) (out Out, running bool, err error) {
	// A daemon that is starting or stopping holds the store and has no socket, and
	// so does another command. Each try of the store waits a second.
	const tries = 3
	for range tries {
		if out, err = control.Call[Out](ctx, site.Config.Data, c.name, in); !errors.Is(err, control.ErrNotRunning) {
			return out, true, err
		}
		if out, err = c.alone(site, in); !errors.Is(err, store.ErrInUse) {
			return out, false, err
		}
	}
	return out, false, fmt.Errorf("the database in %s is busy (%w), and no daemon answers there; try again in a moment, "+
		"and if that fails look for a warning about the socket in the daemon's log", site.Config.Data, store.ErrInUse)
}

func (c Command[In, Out]) alone(site Site, in In) (out Out, err error) {
	path := site.Config.Data
	if _, err := site.database(); err != nil {
		return out, err
	}
	if c.access == intervenes && site.guessed() {
		return out, fmt.Errorf("%s is not a trial's folder, and mail needs the umpire's own address; name the configuration with --config", path)
	}
	handBack := watchOwner(path)
	defer func() { err = errors.Join(err, handBack()) }()
	daemon := Daemon{Catalog: site.Catalog, Log: cmp.Or(site.Log, slog.New(slog.DiscardHandler))}
	// A stored game has its own components, so a wrong file must not stop the commands that tend it.
	if c.creates {
		if daemon, err = daemon.withComponents(site.Config); err != nil {
			return out, err
		}
	}
	var data *folder
	if c.access == reads {
		data, err = openFolderToRead(path)
	} else {
		data, err = openFolder(path, site.Config.Address, daemon.Log)
	}
	if err != nil {
		return out, err
	}
	defer func() { err = errors.Join(err, data.store.Close()) }()
	options := daemon.options(site.Config, data)
	// The host's templates are for mail, which only a daemon sends.
	if options.Renderer, err = Renderer(&config.Config{}); err != nil {
		return out, err
	}
	return c.at(desk{Service: pbem.New(options), folder: data, config: site.Config, log: daemon.Log, awaitSender: func() {}}, in)
}

func (c Command[In, Out]) at(d desk, in In) (out Out, err error) {
	// Left to the runtime or to net/http, a panic would be printed with all that it quotes.
	defer func() {
		if cause := recover(); cause != nil {
			d.log.Error("a command failed", "command", c.name, "fault", logging.Panic{Value: cause}, "stack", string(debug.Stack()))
			err = errors.New("a fault in the umpire stopped the command; report the stack in the log")
		}
	}()
	if out, err = c.do(d, in); err == nil && c.access == intervenes {
		d.log.Info("the host gave a command", "command", c.name)
	}
	return out, err
}

func openFolderToRead(path string) (*folder, error) {
	key, err := Key(path)
	if err != nil {
		return nil, err
	}
	db, err := store.OpenToRead(filepath.Join(path, databaseFile))
	if err != nil {
		return nil, err
	}
	return &folder{store: db, key: key}, nil
}
