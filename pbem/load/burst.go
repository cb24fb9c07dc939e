package load

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/umpire/umpire/pbem/backup"
	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/hosting"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/pbem/postoffice"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

// patience is how long a burst may go without a delivery before the rest counts as lost.
const patience = 30 * time.Second

// burst is letters to different games, sent at once.
type burst struct {
	letters []*Letter
	// keys are the players', by address. They are kept exported, or the daemon's
	// collector would have them all to trace.
	keys   map[string][]byte
	umpire *pgp.PublicKey
	// data is the daemon's folder, and earlier counts each player's reports before the burst.
	data    string
	earlier map[string]int
	office  *postoffice.Office

	mu    sync.Mutex
	watch func() Cost
	// last is the cost up to the last delivery.
	last Cost
	// unanswered are the authors who have had no mail.
	unanswered map[string]bool
}

func (b *burst) openOffice() (err error) {
	accounts := []postoffice.Account{{Address: umpire, Password: rand.Text()}}
	for address := range b.keys {
		accounts = append(accounts, postoffice.Account{Address: address, Password: rand.Text()})
	}
	b.office, err = postoffice.Start(postoffice.Options{Accounts: accounts, Delivered: b.count})
	return err
}

// count is told of each delivery.
func (b *burst) count(to string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.last = b.watch()
	delete(b.unanswered, to)
}

// send mails every letter from its author's account, and returns when all is delivered
// or nothing more comes.
func (b *burst) send(ctx context.Context) (Cost, error) {
	b.mu.Lock()
	b.unanswered, b.watch = map[string]bool{}, Stopwatch()
	for _, l := range b.letters {
		b.unanswered[l.From] = true
	}
	b.mu.Unlock()
	for _, l := range b.letters {
		sender := transport.NewSender(b.office.SMTP(l.From))
		if err := errors.Join(sender.Send(ctx, l.From, umpire, l.Raw), sender.Close()); err != nil {
			return Cost{}, err
		}
	}
	for {
		if err := pause(ctx, 50*time.Millisecond); err != nil {
			return Cost{}, err
		}
		b.mu.Lock()
		last, answered := b.last, len(b.unanswered) == 0
		b.mu.Unlock()
		if b.watch().Wall-last.Wall > patience {
			return last, nil
		}
		if !answered {
			continue
		}
		if status, _, err := hosting.Inspect(ctx, b.data); err != nil || status.Waiting == 0 {
			b.mu.Lock()
			defer b.mu.Unlock()
			return b.last, err
		}
	}
}

// reportsMade counts, by address, the reports that a store has made for the burst's players.
func (b *burst) reportsMade(db *store.Store) (map[string]int, error) {
	made := map[string]int{}
	return made, db.View(func(tx *store.Tx) error {
		for _, l := range b.letters {
			game, err := tx.Game(l.Game)
			if err != nil {
				return err
			}
			for _, seat := range game.Seats {
				made[seat.Address] = seat.Reports
			}
		}
		return nil
	})
}

// check holds every player's mailbox against the store of the stopped daemon.
func (b *burst) check(ctx context.Context) (reports, lost int, err error) {
	db, err := store.OpenToRead(filepath.Join(b.data, backup.DatabaseFile))
	if err != nil {
		return 0, 0, err
	}
	made, err := b.reportsMade(db)
	if err = errors.Join(err, db.Close()); err != nil {
		return 0, 0, err
	}
	accepted := map[string]bool{}
	for address, count := range made {
		key, err := pgp.ParsePrivateKey(address, b.keys[address])
		if err != nil {
			return 0, 0, err
		}
		read := map[string]bool{}
		mailbox := transport.NewMailbox(b.office.IMAP(address), "")
		err = mailbox.Poll(ctx, func(in transport.Incoming) error {
			if mail, text := b.open(in.Raw, key); mail != nil {
				read[mail.MessageID], accepted[mail.InReplyTo] = true, strings.Contains(text, "Your orders, as accepted")
			}
			return nil
		})
		if err = errors.Join(err, mailbox.Close()); err != nil {
			return 0, 0, err
		}
		reports, lost = reports+len(read), lost+max(0, count-b.earlier[address]-len(read))
	}
	for _, l := range b.letters {
		if !accepted[l.MessageID] {
			lost++
		}
	}
	return reports, lost, nil
}

// open returns nil unless a mail is encrypted to its reader and signed by the umpire.
func (b *burst) open(sealed []byte, reader *pgp.PrivateKey) (*letter.Mail, string) {
	raw, err := compose.Decrypt(sealed, reader)
	if err != nil || bytes.Equal(raw, sealed) {
		return nil, ""
	}
	mail, err := letter.Parse(raw)
	if err != nil {
		return nil, ""
	}
	body, err := mail.OpenReport()
	if err != nil || body.Signature.Verify(b.umpire, time.Now()) != nil {
		return nil, ""
	}
	return mail, body.Verbatim
}
