// Package control is how a host's command reaches a running daemon: HTTP over a
// socket in the data folder, which only the host's user can open. bbolt allows
// one process, so a command cannot read the store for itself.
//
// It must not know what a letter says, and it never listens on a network.
package control

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/umpire/umpire/pbem"
)

// SocketFile is the socket's name in the data folder.
const SocketFile = "umpire.sock"

var errOtherRelease = errors.New("the running daemon is of another release, and does not know this command; restart it")

const timeout = 30 * time.Second

// Daemon is what every socket gives access to, besides its commands.
type Daemon interface {
	Status() (pbem.Status, error)
}

// Server answers on the socket until it is closed.
type Server struct {
	http *http.Server
	path string
}

// Listen opens the socket. The caller must hold the folder's store, whose lock
// proves that any socket already there is a dead daemon's.
func Listen(folder string, daemon Daemon, commands ...Route) (*Server, error) {
	path := filepath.Join(folder, SocketFile)
	var listener *net.UnixListener
	err := reach(folder, func(name string) (err error) {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if listener, err = net.ListenUnix("unix", &net.UnixAddr{Name: name}); err != nil {
			return err
		}
		listener.SetUnlinkOnClose(false) // the name may be good only for now
		if err := os.Chmod(path, 0o600); err != nil {
			return errors.Join(err, listener.Close())
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("cannot open the socket %s: %w; put the data folder on a local disk, at a short path", path, err)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /status", answering(func(*http.Request) (pbem.Status, error) { return daemon.Status() }))
	for _, command := range commands {
		routes.HandleFunc("POST /commands/"+command.name, command.serve)
	}
	s := &Server{http: &http.Server{Handler: routes, ReadHeaderTimeout: timeout}, path: path}
	go func() { _ = s.http.Serve(listener) }() // it returns only on Close
	return s, nil
}

// Route is one command that a daemon takes.
type Route struct {
	name  string
	serve http.HandlerFunc
}

// Handle makes a route for Call. Its question and its answer travel as JSON.
func Handle[In, Out any](name string, do func(In) (Out, error)) Route {
	return Route{name: name, serve: answering(func(r *http.Request) (out Out, err error) {
		var in In
		decoder := json.NewDecoder(r.Body)
		// A daemon that passed over a newer release's flag would do something else than was asked.
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&in); err != nil {
			return out, errOtherRelease
		}
		return do(in)
	})}
}

func answering[T any](serve func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		answer, err := serve(r)
		if err == nil {
			err = json.NewEncoder(w).Encode(answer)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	}
}

// Close removes the socket, and lets the commands that have begun finish.
func (s *Server) Close() error {
	removed := os.Remove(s.path)
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	return errors.Join(removed, s.http.Shutdown(ctx), s.http.Close())
}

// reach calls use with a name for the socket. Such a name has room for about a
// hundred bytes, so a longer one goes by way of the open folder, as Linux allows.
func reach(folder string, use func(name string) error) error {
	const longest = 100
	if path := filepath.Join(folder, SocketFile); len(path) <= longest {
		return use(path)
	}
	open, err := os.Open(folder)
	if err != nil {
		return err
	}
	defer open.Close()
	return use(fmt.Sprintf("/proc/self/fd/%d/%s", open.Fd(), SocketFile))
}
