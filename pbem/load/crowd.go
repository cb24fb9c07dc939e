package load

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/backup"
	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

// umpire is the address of a crowd's umpire.
const umpire = "umpire@example.org"

// unbounded is a daily limit that no crowd reaches.
const unbounded = 1 << 24

// Crowd is an umpire with many games of one scenario, each with players of its own,
// who take text reports. Game n has the dice of seed n.
type Crowd struct {
	// Store is temporary, and does not wait for the disk, until Settle.
	Store   *store.Store
	Service *pbem.Service
	Key     *pgp.PrivateKey

	options  pbem.Options
	scenario engine.Scenario
	// keys are made when a game's first signed letter is written.
	keys           map[string]*pgp.PrivateKey
	games, letters int
}

// NewCrowd returns one that has no games yet. It must be closed.
func NewCrowd(catalog engine.Catalog, scenario string) (*Crowd, error) {
	rules, err := catalog.Open(scenario, nil)
	if err != nil {
		return nil, err
	}
	c := &Crowd{scenario: rules.Scenario(), keys: map[string]*pgp.PrivateKey{}}
	if c.Key, err = pgp.Generate("Umpire", umpire, time.Now()); err != nil {
		return nil, err
	}
	c.options = pbem.Options{
		Catalog: catalog, Key: c.Key, Address: umpire, AnyoneMayCreate: true, RepliesPerDay: unbounded, InvitationsPerDay: unbounded,
		NewSecret: func() dice.Secret { return dice.SecretFromSeed(uint64(c.games)) },
	}
	if c.options.Renderer, err = mailtemplates.New(nil); err != nil {
		return nil, err
	}
	db, err := store.OpenTemporary()
	if err != nil {
		return nil, err
	}
	c.serve(db)
	// A daemon with metrics has counted its games from the first.
	return c, db.Update((*store.Tx).KeepCensus)
}

func (c *Crowd) serve(db *store.Store) {
	c.Store, c.options.Store = db, db
	c.Service = pbem.New(c.options)
}

// Close closes the store.
func (c *Crowd) Close() error { return c.Store.Close() }

// GameName names a crowd's games, which are numbered from 1.
func GameName(number int) string { return fmt.Sprintf("game%d", number) }

func addressOf(game string, seat engine.Seat) string {
	return fmt.Sprintf("%s.%s@example.org", game, seat)
}

// Grow adds games until there are so many. Each is created and joined by letters,
// and has a deadline running.
func (c *Crowd) Grow(ctx context.Context, games int) error {
	for c.games < games && ctx.Err() == nil {
		c.games++
		if err := c.create(GameName(c.games)); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (c *Crowd) create(game string) error {
	lines := []string{"new " + game + " " + c.scenario.ID, "deadline 7 days"}
	for _, seat := range c.scenario.Seats {
		lines = append(lines, fmt.Sprintf("seat %s %s", seat, addressOf(game, seat)))
	}
	opening := Letter{From: addressOf(game, c.scenario.Seats[0]), Orders: strings.Join(lines, "\n")}
	if err := c.post(&opening, opening.Orders); err != nil {
		return err
	}
	if err := c.Play(&opening); err != nil {
		return err
	}
	for _, seat := range c.scenario.Seats {
		l, err := c.reply(game, seat, "join\nformat text")
		if err == nil {
			err = c.Play(l)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Letter is a player's mail.
type Letter struct {
	Game   string
	Seat   engine.Seat
	Ticket string
	Orders string

	From, MessageID string
	Raw             []byte
}

// Turn returns the bot's orders for a seat that a game awaits, as a signed letter.
// It returns nil if the game is over.
func (c *Crowd) Turn(game string) (*Letter, error) {
	for _, seat := range c.scenario.Seats {
		ticket, err := c.ticket(game, seat)
		if err != nil {
			return nil, err
		}
		view, err := c.Service.View(ticket)
		if err != nil {
			return nil, err
		}
		if _, _, asked := view.Asked(); asked {
			return c.Write(game, seat, strings.TrimSpace(view.BotLetter()))
		}
	}
	return nil, nil
}

// Write returns a signed reply to a seat's last report.
func (c *Crowd) Write(game string, seat engine.Seat, orders string) (*Letter, error) {
	for _, seat := range c.scenario.Seats {
		if err := c.giveKey(addressOf(game, seat)); err != nil {
			return nil, err
		}
	}
	return c.reply(game, seat, orders)
}

// PlayerKey returns the key of a player of a game that has been written to.
func (c *Crowd) PlayerKey(address string) *pgp.PrivateKey { return c.keys[address] }

// giveKey puts a key straight on file, which spares two letters.
func (c *Crowd) giveKey(address string) error {
	if c.keys[address] != nil {
		return nil
	}
	key, err := pgp.Generate("Player", address, time.Now())
	if err != nil {
		return err
	}
	c.keys[address] = key
	return c.Store.Update(func(tx *store.Tx) error {
		player, err := tx.Player(address)
		if err != nil {
			return err
		}
		player.Key = key.Public().Bytes()
		return tx.PutPlayer(player)
	})
}

func (c *Crowd) ticket(game string, seat engine.Seat) (ticket string, err error) {
	err = c.Store.View(func(tx *store.Tx) error {
		g, err := tx.Game(game)
		if g == nil {
			return errors.Join(err, fmt.Errorf("the crowd has no game %s", game))
		}
		ticket = pbem.Tickets(g.Seat(seat).LastReport)[0]
		return nil
	})
	return ticket, err
}

func (c *Crowd) reply(game string, seat engine.Seat, orders string) (l *Letter, err error) {
	l = &Letter{Game: game, Seat: seat, From: addressOf(game, seat), Orders: orders}
	if l.Ticket, err = c.ticket(game, seat); err != nil {
		return nil, err
	}
	return l, c.post(l, fmt.Sprintf("game %s ticket %s\n%s", game, l.Ticket, orders))
}

// post puts a text in its envelope, signed if its author has a key.
func (c *Crowd) post(l *Letter, text string) (err error) {
	c.letters++
	l.MessageID = fmt.Sprintf("letter%d.%s", c.letters, l.From)
	l.Raw, err = compose.Build(compose.Message{
		From: l.From, To: umpire, Subject: "Orders", MessageID: l.MessageID, Date: time.Now(), Text: text + "\n",
	}, c.keys[l.From], nil)
	return err
}

// Hand gives the service a letter that it must accept. The reports stay in the outbox.
func (c *Crowd) Hand(l *Letter) error {
	outcome, err := c.Service.Receive(transport.Incoming{Raw: l.Raw})
	if err == nil && outcome != pbem.Accepted {
		err = fmt.Errorf("this letter from %s was %s:\n%s", l.From, outcome, l.Orders)
	}
	return err
}

// Play applies a letter, and drops its reports unwritten.
func (c *Crowd) Play(l *Letter) error {
	if err := c.Hand(l); err != nil {
		return err
	}
	return c.Store.Update(func(tx *store.Tx) error {
		for _, to := range tx.Recipients() {
			r, err := tx.NextReport(to)
			if err = errors.Join(err, tx.Dequeue(r)); err != nil {
				return err
			}
		}
		return nil
	})
}

// Settle moves the umpire to an empty data folder. From then on every transaction
// waits for the disk, and is journalled as it is after a daemon's first backup.
func (c *Crowd) Settle(data string) error {
	path := filepath.Join(data, backup.DatabaseFile)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(c.Store.Snapshot(file), file.Sync(), file.Close(), c.Key.Save(filepath.Join(data, backup.KeyFile))); err != nil {
		return err
	}
	db, err := store.Open(path)
	if err != nil {
		return err
	}
	defer c.serve(db)
	return c.Store.Close()
}
