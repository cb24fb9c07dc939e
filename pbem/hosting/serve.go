package hosting

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/config"
	"github.com/umpire/umpire/pbem/transport"
)

// Daemon is what a running umpire needs besides its settings.
type Daemon struct {
	Catalog engine.Catalog
	// Out is told once that the daemon is ready. Log gets all that follows.
	Out io.Writer
	Log *slog.Logger
}

// Serve runs against the mail account in a configuration until ctx ends.
func (d Daemon) Serve(ctx context.Context, c *config.Config) error {
	data, err := openFolder(c.Data, c.Address)
	if err != nil {
		return err
	}
	err = d.run(ctx, c, data, func() {
		fmt.Fprintf(d.Out, "Umpire is answering mail to %s. Its games are in %s.\nIts OpenPGP key is %s.\n", c.Address, c.Data, data.key.Fingerprint())
	})
	return errors.Join(err, data.store.Close())
}

func (d Daemon) run(ctx context.Context, c *config.Config, data *folder, ready func()) error {
	var overrides fs.FS
	if c.Templates != "" {
		overrides = os.DirFS(c.Templates)
	}
	renderer, err := mailtemplates.New(overrides)
	if err != nil {
		return fmt.Errorf("in %s: %w", c.Templates, err)
	}
	mailbox, sender := transport.NewMailbox(c.IMAP, c.Folder), transport.NewSender(c.SMTP)
	defer mailbox.Close()
	defer sender.Close()
	// A wrong setting should stop the host at the terminal, not fill a log.
	err = errors.Join(mailbox.Wait(ctx, time.Millisecond), sender.Check(ctx))
	if err != nil && ctx.Err() == nil {
		return err
	}
	service := pbem.New(pbem.Options{
		Store: data.store, Catalog: d.Catalog, Renderer: renderer, Key: data.key, Log: d.Log,
		Address: c.Address, Host: c.Host, Organisers: c.Organisers, RepliesPerDay: c.RepliesPerDay,
	})
	ready()
	if err := service.Run(ctx, mailbox, sender, c.Poll); err != nil {
		return err
	}
	d.Log.Info("stopped")
	return nil
}
