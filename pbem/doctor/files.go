package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/components"
	"github.com/umpire/umpire/pbem/hosting"
	"github.com/umpire/umpire/store"
)

// notice is how long before a key or a certificate runs out the host is warned.
const notice = 14 * 24 * time.Hour

func (e *examination) settings(path string) {
	const topic = "configuration"
	c := e.config
	e.ok(topic, "%s, for %s", path, c.Address)
	switch {
	case c.AnyoneMayCreate:
		e.warn(topic, "anyone may create games, and so have invitations sent to any address; remove anyone_may_create unless you mean that")
	case len(c.Organisers) == 0:
		e.warn(topic, "nobody may create games; list who may in organisers")
	}
	switch c.Host {
	case "":
		e.warn(topic, "only the log will tell you of a fault; set host_address to be mailed")
	case c.Address:
		e.warn(topic, "word of a fault will go to the umpire's own mailbox; set host_address to one that you read")
	}
	for _, file := range c.SecretFiles {
		if hosting.IsExposed(file) {
			e.warn("secrets", "other users may open %s; run chmod 600 on it", file)
		}
	}
}

func (e *examination) templates() {
	if _, err := hosting.Renderer(e.config); err != nil {
		e.fail("templates", fmt.Errorf("%w; mend that, or remove templates from the configuration to use the built-in ones", err))
		return
	}
	e.ok("templates", "%s", cmp.Or(e.config.Templates, "built in"))
}

func (e *examination) components() {
	const topic = "components"
	if e.config.Components == "" {
		e.ok(topic, "built in")
		return
	}
	folder, err := components.Open(e.Catalog, e.config.Components)
	if err != nil {
		e.fail(topic, fmt.Errorf("%w; or remove components from the configuration to use the built-in ones", err))
		return
	}
	before := e.failures
	for _, finding := range folder.Check() {
		if finding.Grade == components.Fault {
			e.fail(topic, errors.New(finding.Text))
		} else {
			e.warn(topic, "%s", finding.Text)
		}
	}
	if e.failures > before {
		return
	}
	e.ok(topic, "%s, which the daemon reads when it starts", folder.Path)
	for _, game := range folder.Games {
		e.ok(topic, "%s: %s", game.Name(), game.Summary())
	}
}

// dataFolder reports whether there is a folder to look into. It makes none.
func (e *examination) dataFolder() bool {
	const topic = "data folder"
	data := e.config.Data
	nearest := data
	for {
		if _, err := os.Stat(nearest); !errors.Is(err, fs.ErrNotExist) || nearest == filepath.Dir(nearest) {
			break
		}
		nearest = filepath.Dir(nearest)
	}
	if err := tryWriting(nearest); err != nil {
		e.fail(topic, fmt.Errorf("cannot write in %s: %w; data must name a folder on a disk with room, and you must be the user who owns it", nearest, err))
		return false
	}
	if nearest != data {
		e.ok(topic, "%s will be made at the first start, with the umpire's key", data)
		return false
	}
	e.ok(topic, "%s", data)
	for _, path := range hosting.Exposed(data) {
		e.warn(topic, "other users may open %s; run chmod go= on it", path)
	}
	return true
}

func tryWriting(folder string) error {
	file, err := os.CreateTemp(folder, ".doctor-*")
	if err != nil {
		return cmp.Or(errors.Unwrap(err), err)
	}
	_, err = file.Write(make([]byte, 64<<10))
	return cmp.Or(err, file.Sync(), errors.Join(file.Close(), os.Remove(file.Name())))
}

func (e *examination) key() {
	const (
		topic = "key"
		cure  = "extend it with gpg and export it again to the same file, since the games in progress name this key"
	)
	key, err := hosting.Key(e.config.Data)
	switch {
	case err != nil:
		e.fail(topic, err)
		return
	case key == nil:
		e.ok(topic, "it will be made at the first start")
		return
	}
	now := time.Now()
	if _, err := key.Sign([]byte("test"), now); err != nil {
		e.fail(topic, fmt.Errorf("%w; %s", err, cure))
	} else if err := key.Public().Vet(now); err != nil {
		e.warn(topic, "it signs, but players cannot encrypt letters to it: %v", err)
	} else if key.Public().Vet(now.Add(notice)) != nil {
		e.warn(topic, "%s runs out within two weeks; %s", key.Fingerprint(), cure)
	} else {
		e.ok(topic, "%s", key.Fingerprint())
	}
}

func (e *examination) games(ctx context.Context) {
	const topic = "daemon"
	status, running, err := hosting.Inspect(ctx, e.config.Data)
	switch e.running = running; {
	case err != nil && running:
		e.warn(topic, "one holds the database but has no socket, so its games were not checked; its log says why")
		return
	case errors.Is(err, store.ErrOlder):
		e.warn(topic, "not running, and its games were not checked: %v", err)
		return
	case err != nil:
		e.fail(topic, err)
		return
	case running:
		e.ok(topic, "running, with %s to send", orders.Counted(status.Waiting, "report"))
	default:
		e.ok(topic, "not running, with %s to send", orders.Counted(status.Waiting, "report"))
	}
	for _, trouble := range status.Troubles() {
		e.warn(topic, "%s", trouble)
	}
}
