package hosting

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/config"
	"github.com/umpire/umpire/pbem/control"
	"github.com/umpire/umpire/pbem/monitor"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

// Daemon is what a running umpire needs besides its settings.
type Daemon struct {
	Catalog engine.Catalog
	// Out is told once that the daemon is ready. Log gets all that follows.
	Out io.Writer
	Log *slog.Logger
}

// senderWait is how long a command waits to see its mail go.
const senderWait = 20 * time.Second

// Serve runs against the mail account in a configuration until ctx ends.
func (d Daemon) Serve(ctx context.Context, c *config.Config) error {
	d, err := d.withComponents(c)
	if err != nil {
		return err
	}
	if err := noteBeginning(c.Data, time.Now()); err != nil {
		return err
	}
	data, err := openFolder(c.Data, c.Address, d.Log)
	if err != nil {
		return err
	}
	err = d.run(ctx, c, data, func() {
		fmt.Fprintf(d.Out, "Umpire is answering mail to %s. Its games are in %s.\nIts OpenPGP key is %s.\n", c.Address, c.Data, data.key.Fingerprint())
	})
	return errors.Join(err, data.store.Close())
}

func (d Daemon) run(ctx context.Context, c *config.Config, data *folder, ready func()) error {
	renderer, err := Renderer(c)
	if err != nil {
		return err
	}
	if c.OAuth2 != nil {
		c.OAuth2.Log = d.Log
	}
	mailbox, sender := transport.NewMailbox(c.IMAP, c.Folder), transport.NewSender(c.SMTP)
	defer mailbox.Close()
	defer sender.Close()
	mailbox.Extra, mailbox.Log = c.ExtraFolders, d.Log
	if mailbox.Since, err = Beginning(c.Data, time.Now()); err != nil {
		return err
	}
	if !mailbox.Since.IsZero() {
		d.Log.Info("older mail is left alone", "before", mailbox.Since, "file", filepath.Join(c.Data, beginningFile))
	}
	options := d.options(c, data)
	options.Renderer = renderer
	outgoing, stopMonitor, err := d.monitor(c, data, &options, sender)
	if err != nil {
		return err
	}
	defer stopMonitor()
	service := pbem.New(options)
	mailbox.SetAside = func(err error) { service.Alert("A mail cannot be fetched", err) }
	at := desk{Service: service, folder: data, config: c, log: d.Log, awaitSender: func() {
		ctx, cancel := context.WithTimeout(ctx, senderWait)
		defer cancel()
		service.AwaitSender(ctx)
	}}
	if socket, err := control.Listen(c.Data, service, routes(at)...); err != nil {
		d.Log.Warn("the host's commands will not reach this daemon", "error", err)
	} else {
		defer socket.Close()
	}
	if err := d.checkServers(ctx, mailbox.Check, sender.Check); err != nil {
		return err
	}
	ready()
	if service.AwaitRecovery(ctx, mailbox) != nil {
		return nil //nolint:nilerr // it was told to stop
	}
	ctx, stop := context.WithCancel(ctx)
	var chores sync.WaitGroup
	defer chores.Wait()
	defer stop()
	chores.Go(func() { d.keepUp(ctx, c, data, service) })
	if err := service.Run(ctx, mailbox, outgoing, c.Poll); err != nil {
		return err
	}
	d.Log.Info("stopped")
	return nil
}

func (d Daemon) options(c *config.Config, data *folder) pbem.Options {
	format := mailtemplates.Pictures
	if c.NoPictures {
		format = mailtemplates.NoPictures
	}
	return pbem.Options{
		Store: data.store, Catalog: d.Catalog, Key: data.key, Log: d.Log,
		Address: c.Address, Host: c.Host, Organisers: c.Organisers, RepliesPerDay: c.RepliesPerDay,
		AnyoneMayCreate: c.AnyoneMayCreate, InvitationsPerDay: c.InvitationsPerDay,
		SendsPerMinute: c.SendsPerMinute, SendsPerDay: c.SendsPerDay, Poll: c.Poll, Format: format,
	}
}

// monitor serves health and metrics, if the host wants them. It hooks their
// counters into a service's options, and into the sender that it returns.
func (d Daemon) monitor(c *config.Config, data *folder, options *pbem.Options, sender pbem.Sender) (_ pbem.Sender, stop func(), err error) {
	if c.Monitor == "" {
		return sender, func() {}, nil
	}
	if err := data.store.Update((*store.Tx).KeepCensus); err != nil {
		return nil, nil, err
	}
	m := monitor.New(monitor.Watched{
		Store: data.store, Poll: c.Poll, LastBackup: func() time.Time { return lastBackup(c) }, Now: time.Now, Log: d.Log,
	})
	options.OnLetter, options.OnMissed = m.CountLetter, m.CountMissed
	stop, err = m.Listen(c.Monitor)
	return m.Counting(sender), stop, err
}

// checkServers lets a wrong setting stop the host at the terminal, rather than
// fill a log. A failure that may pass stops nothing: at boot, the network is
// often not up yet.
func (d Daemon) checkServers(ctx context.Context, checks ...func(context.Context) error) error {
	failures := make([]error, len(checks))
	var checking sync.WaitGroup
	for i, check := range checks {
		checking.Go(func() {
			switch err := check(ctx); {
			case ctx.Err() != nil:
			case transport.Passing(err):
				d.Log.Warn("a mail server cannot be used yet, and will be tried until it can", "error", err)
			default:
				failures[i] = err
			}
		})
	}
	checking.Wait()
	return errors.Join(failures...)
}
