// Package demo has bots play a whole game by mail: through the real daemon, with
// signed letters, over SMTP and IMAP on loopback. It must not know any game by
// name, and takes no short cut but one: a bot is handed its view, since it
// cannot read a map.
package demo

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/pbem/postoffice"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

const (
	umpire      = "umpire@example.org"
	gameName    = "demo"
	pictureFile = "map.png"
	// poll only backs up IDLE.
	poll = time.Second
)

// Demo is one game between bots.
type Demo struct {
	Catalog  engine.Catalog
	Scenario string
	Options  []string
	Seed     uint64
	// TextOnly sends reports without HTML or pictures, which is quicker.
	TextOnly bool
	// Folder gets the record, every mail and the picture of the report that is shown, if it is set.
	Folder string
	Out    io.Writer
	// Log gets the daemon's log. It may be nil.
	Log *slog.Logger
}

// run is a demo under way.
type run struct {
	Demo
	service *pbem.Service
	bots    []*bot

	mu sync.Mutex // guards Out and specimen
	// specimen is the report that will be shown.
	specimen *report
}

// Run plays the game, and prints its progress, one report and the result.
func (d Demo) Run(ctx context.Context) error {
	rules, err := d.Catalog.Open(d.Scenario, d.Options)
	if err != nil {
		return err
	}
	scenario := rules.Scenario()
	if err := prepareFolder(d.Folder, scenario.Seats); err != nil {
		return err
	}
	accounts := []postoffice.Account{{Address: umpire, Password: rand.Text()}}
	for _, seat := range scenario.Seats {
		accounts = append(accounts, postoffice.Account{Address: addressOf(seat), Password: rand.Text()})
	}
	office, err := postoffice.Start(postoffice.Options{Accounts: accounts})
	if err != nil {
		return err
	}
	defer office.Close()
	db, err := store.OpenTemporary()
	if err != nil {
		return err
	}
	defer db.Close()
	r := &run{Demo: d}
	if r.service, err = d.newService(db, scenario.Seats); err != nil {
		return err
	}
	for i, seat := range scenario.Seats {
		b, err := newBot(r, office, seat, i%2 == 0)
		if err != nil {
			return err
		}
		defer b.close()
		r.bots = append(r.bots, b)
	}
	r.say("%s (%s), seed %d\nThe post office is open: IMAP on %s, SMTP on %s.\n", scenario.Title,
		strings.Join(append([]string{scenario.ID}, d.Options...), " + "), d.Seed, office.IMAPAddr(), office.SMTPAddr())

	mailbox, sender := transport.NewMailbox(office.IMAP(umpire), ""), transport.NewSender(office.SMTP(umpire))
	defer mailbox.Close()
	defer sender.Close()
	serving, stop := context.WithCancel(ctx)
	stopped := make(chan error)
	go func() { stopped <- r.service.Run(serving, mailbox, sender, poll) }()
	err = r.play(ctx)
	stop()
	if err = errors.Join(err, <-stopped); err != nil {
		return err
	}
	return r.conclude()
}

func addressOf(seat engine.Seat) string { return string(seat) + "@example.org" }

func (d Demo) newService(db *store.Store, seats []engine.Seat) (*pbem.Service, error) {
	key, err := pgp.Generate("Umpire", umpire, time.Now())
	if err != nil {
		return nil, err
	}
	renderer, err := mailtemplates.New(nil)
	if err != nil {
		return nil, err
	}
	var organisers []string
	for _, seat := range seats {
		organisers = append(organisers, addressOf(seat))
	}
	format := mailtemplates.Pictures
	if d.TextOnly {
		format = mailtemplates.TextOnly
	}
	return pbem.New(pbem.Options{
		Store: db, Catalog: d.Catalog, Renderer: renderer, Key: key, Address: umpire, Organisers: organisers, Log: d.Log, Format: format,
		NewSecret: func() dice.Secret { return dice.SecretFromSeed(d.Seed) },
	}), nil
}

func (r *run) play(ctx context.Context) error {
	opening := []string{"new " + gameName + " " + r.Scenario, "require keys"}
	for _, option := range r.Options {
		opening = append(opening, "option "+option)
	}
	for _, b := range r.bots {
		if err := b.register(ctx); err != nil {
			return fmt.Errorf("%s: %w", b.seat, err)
		}
		opening = append(opening, "seat "+string(b.seat)+" "+addressOf(b.seat))
	}
	if err := r.bots[0].write(ctx, nil, strings.Join(opening, "\n")); err != nil {
		return err
	}
	r.say("%s creates the game, and every seat is invited.\n", r.bots[0].seat)
	players, ctx := errgroup.WithContext(ctx)
	for _, b := range r.bots {
		players.Go(func() error {
			if err := b.play(ctx); err != nil {
				return fmt.Errorf("%s: %w", b.seat, err)
			}
			return nil
		})
	}
	return players.Wait()
}

func (r *run) say(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	fmt.Fprintf(r.Out, format+"\n", args...)
}

// offer keeps the first report that it is given.
func (r *run) offer(specimen *report) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.specimen == nil {
		r.specimen = specimen
	}
}

func (r *run) conclude() error {
	first := r.bots[0]
	r.offer(first.last)
	rule := strings.Repeat("#", 72)
	r.say("\nOne of the reports, as its reader saw it:\n\n%s\nSubject: %s\n\n%s\n%s\n", rule, r.specimen.Subject, r.specimen.text, rule)
	letters, reports := 0, 0
	for _, b := range r.bots {
		letters, reports = letters+b.letters, reports+b.reports
	}
	r.say("Result: %s", first.verdict.Text)
	r.say("It took %d letters and %d reports. The bots checked the umpire's signature on each report.", letters, reports)
	picture := r.specimen.picture()
	if r.Folder == "" {
		if picture != nil {
			r.say("The reports carry pictures of the map. To keep the mail and see them, add --out DIR.")
		}
		return nil
	}
	if picture != nil {
		if err := save(r.Folder, pictureFile, picture); err != nil {
			return err
		}
		r.say("That report's picture is %s. A mail program shows any of the reports whole.", filepath.Join(r.Folder, pictureFile))
	}
	if err := save(r.Folder, pbem.RecordFile, first.last.attachment(pbem.RecordFile)); err != nil {
		return err
	}
	record := filepath.Join(r.Folder, pbem.RecordFile)
	r.say("The record and all the mail are in %s. To audit the game, and to watch it in a browser:\n\n    umpire verify %s %s\n    umpire replay %s",
		r.Folder, record, filepath.Join(r.Folder, "*", "*.eml"), record)
	return nil
}
