package hosting

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/config"
	"github.com/umpire/umpire/pbem/postoffice"
)

const trialUmpire = "umpire@example.org"

// trialPlayers are enough for a game of three seats.
var trialPlayers = []string{"anna@example.org", "ben@example.org", "cleo@example.org"}

// Trial says where the trial post office keeps its files and listens.
type Trial struct {
	Data string
	// IMAP and SMTP are host:port on loopback. If one is empty, its usual port is
	// taken, or any other if that is in use.
	IMAP, SMTP string
	// Monitor is as in config.Config.
	Monitor string
}

// TrialConfig returns the settings of a trial, but for its mail accounts.
func TrialConfig(data string) *config.Config {
	return &config.Config{
		Address: trialUmpire, Organisers: trialPlayers, Poll: config.DefaultPoll, Data: data,
		// No provider limits this post office, and nobody can forge a sender at it.
		RepliesPerDay: 10 * pbem.DefaultRepliesPerDay,
	}
}

// ServeTrial runs the trial post office, and the umpire at it, until ctx ends.
func (d Daemon) ServeTrial(ctx context.Context, t Trial) (err error) {
	data, err := openFolder(t.Data, trialUmpire, d.Log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, data.store.Close()) }()
	players, err := trialAccounts(filepath.Join(t.Data, passwordsFile))
	if err != nil {
		return err
	}
	office, err := postoffice.Start(postoffice.Options{
		IMAPAddr: cmp.Or(t.IMAP, ifFree("127.0.0.1:1143")), SMTPAddr: cmp.Or(t.SMTP, ifFree("127.0.0.1:1587")),
		Accounts: append([]postoffice.Account{{Address: trialUmpire, Password: rand.Text()}}, players...),
	})
	if err != nil {
		return err
	}
	defer office.Close()
	scenarios, err := d.Catalog.Scenarios()
	if err != nil {
		return err
	}
	c := TrialConfig(t.Data)
	c.IMAP, c.SMTP, c.Monitor = office.IMAP(trialUmpire), office.SMTP(trialUmpire), t.Monitor
	return d.run(ctx, c, data, func() {
		var accounts strings.Builder
		for _, p := range players {
			fmt.Fprintf(&accounts, "    %-18s password %s\n", p.Address, p.Password)
		}
		fmt.Fprintf(d.Out, welcome, office.IMAPAddr(), office.SMTPAddr(), accounts.String(), trialUmpire,
			pbem.FirstLetter(scenarios[0], players[0].Address), t.Data)
	})
}

const welcome = `The trial post office is open, on this computer only.

Add one of its accounts to a mail program. Choose manual set-up, no
encryption and a normal password. The user name is the whole address.

    IMAP (incoming)    %s
    SMTP (outgoing)    %s

%s
To start a game, mail this to %s, and answer the
invitation with "join". For a second player, put an address for "bot".

%s

Games and passwords are kept in %s.
Mail is not: after a restart, send "status" for your latest report.
In another terminal, "umpire games --data %[6]s" lists the games.
Stop with Ctrl-C. For real mail, see docs/hosting.md.

`

// ifFree returns an address if it can be listened on, and otherwise "".
func ifFree(address string) string {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return ""
	}
	listener.Close()
	return address
}

// trialAccounts keeps the passwords that it makes, so that a mail program need
// not be set up again after a restart.
func trialAccounts(path string) ([]postoffice.Account, error) {
	passwords := map[string]string{}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		for _, address := range trialPlayers {
			passwords[address] = strings.ToLower(rand.Text()[:16])
		}
		if data, err = json.MarshalIndent(passwords, "", "  "); err == nil {
			err = os.WriteFile(path, append(data, '\n'), 0o600)
		}
	} else if err == nil {
		err = json.Unmarshal(data, &passwords)
	}
	var accounts []postoffice.Account
	for _, address := range trialPlayers {
		if err == nil && passwords[address] == "" {
			err = errors.New("it has none for " + address)
		}
		accounts = append(accounts, postoffice.Account{Address: address, Password: passwords[address]})
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the passwords in %s: %w; remove the file to have new ones made", path, err)
	}
	return accounts, nil
}
