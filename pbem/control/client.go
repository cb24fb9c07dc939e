package control

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"syscall"

	"github.com/umpire/umpire/pbem"
)

// ErrNotRunning means that no daemon listens in a folder.
var ErrNotRunning = errors.New("no daemon is running on this data folder")

// Ask returns the status of the daemon that is running on a data folder.
func Ask(ctx context.Context, folder string) (pbem.Status, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return call[pbem.Status](ctx, folder, http.MethodGet, "/status", nil)
}

// Call has that daemon carry out a command. It waits for as long as ctx allows,
// since some commands read the whole store.
func Call[Out any](ctx context.Context, folder, name string, in any) (out Out, err error) {
	question, err := json.Marshal(in)
	if err != nil {
		return out, err
	}
	return call[Out](ctx, folder, http.MethodPost, "/commands/"+name, question)
}

func call[T any](ctx context.Context, folder, method, path string, body []byte) (answer T, err error) {
	client := http.Client{Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (conn net.Conn, err error) {
			err = reach(folder, func(name string) (err error) {
				conn, err = new(net.Dialer).DialContext(ctx, "unix", name)
				return err
			})
			return conn, err
		},
	}}
	request, err := http.NewRequestWithContext(ctx, method, "http://umpire"+path, bytes.NewReader(body))
	if err != nil {
		return answer, err
	}
	response, err := client.Do(request)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ECONNREFUSED):
		return answer, ErrNotRunning
	case err != nil:
		return answer, fmt.Errorf("cannot ask the daemon in %s: %w; run this as the user who runs the daemon", folder, errors.Unwrap(err))
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
		err = json.NewDecoder(response.Body).Decode(&answer)
		return answer, err
	case http.StatusNotFound:
		return answer, errOtherRelease
	}
	// A refusal reads the same whether or not a daemon made it.
	text, _ := io.ReadAll(response.Body)
	return answer, errors.New(string(bytes.TrimSpace(text)))
}
