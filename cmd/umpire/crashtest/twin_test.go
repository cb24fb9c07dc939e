//go:build linux

package crashtest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/rulesets/modernbattles/bundeswehr"
	"github.com/umpire/umpire/rulesets/modernbattles/jerusalem"
	"github.com/umpire/umpire/rulesets/modernbattles/yugoslavia"
	"github.com/umpire/umpire/store"
)

// The files of a data folder, as docs/hosting.md names them.
const databaseFile, keyFile = "umpire.db", "private-key.asc"

var catalog = engine.Catalog{jerusalem.Ruleset(), yugoslavia.Ruleset(), bundeswehr.Ruleset()}

type game struct {
	name, terms string
	players     []string
}

// The players share games, so one address's reports are of several.
var games = []game{
	{"westbank", "jerusalem/historical\nseat israel " + anna + "\nseat jordan " + ben, []string{anna, ben}},
	{"zagreb", "yugoslavia/zagreb\nseat soviet " + ben + "\nseat nato " + cleo + "\nseat yugoslav " + anna, []string{ben, cleo, anna}},
	{"plots", "bundeswehr/invasion\noption nuclear\nseat soviet " + cleo + "\nseat nato " + ben, []string{cleo, ben}},
}

// history is all that happened in the undisturbed games.
type history struct {
	// folder has the games just created, and their invitations in the outbox.
	folder  string
	keys    map[string]*pgp.PrivateKey
	written int

	letters []scripted
	reports []*report
	// stages[n] is how things stand after n letters.
	stages []stage
	// books are those of the finished games.
	books *books
}

// scripted is a letter, with the Message-ID of the report that it answers.
type scripted struct {
	transport.Incoming
	answers string
}

type stage struct {
	// due counts the reports so far, and state is books.state.
	due   int
	state string
}

// rehearsal plays the twin. It calls the service directly, since a bot needs its
// view and a running daemon shares its database with nobody.
type rehearsal struct {
	*history
	db      *store.Store
	service *pbem.Service
	// latest is each player's last report of each game.
	latest map[[2]string]*report
	// lastTurn is each game's last letter of orders.
	lastTurn map[string]scripted
}

func playTwin(scratch string) *history {
	r := &rehearsal{
		history: &history{folder: filepath.Join(scratch, "created"), keys: newKeys()},
		latest:  map[[2]string]*report{}, lastTurn: map[string]scripted{},
	}
	check(os.Mkdir(r.folder, 0o700))
	check(r.keys[umpire].Save(filepath.Join(r.folder, keyFile)))
	r.attend(r.folder)
	r.register(anna)
	r.register(cleo)
	for _, g := range games {
		r.receive(transport.Incoming{Raw: r.compose(anna, nil, "new "+g.name+" "+g.terms)}, pbem.Accepted)
	}
	check(r.db.Close())

	played := filepath.Join(scratch, "played")
	copyFolder(played, r.folder)
	r.attend(played)
	defer r.db.Close()
	r.reports = nil
	r.closeStage()
	for seat := range 3 {
		for _, g := range games {
			if seat < len(g.players) {
				r.write(g, g.players[seat], `join "good luck"`, pbem.Accepted)
			}
		}
	}
	for playing := slices.Clone(games); len(playing) > 0; {
		playing = slices.DeleteFunc(playing, func(g game) bool { return !r.move(g) })
	}
	r.books = readBooks(r.db, true)
	return r.history
}

func copyFolder(to, from string) {
	check(os.MkdirAll(to, 0o700))
	for _, name := range []string{databaseFile, keyFile} {
		check(os.WriteFile(filepath.Join(to, name), must(os.ReadFile(filepath.Join(from, name))), 0o600))
	}
}

func (r *rehearsal) attend(folder string) {
	r.db = must(store.Open(filepath.Join(folder, databaseFile)))
	r.service = pbem.New(pbem.Options{
		Store: r.db, Catalog: catalog, Renderer: must(mailtemplates.New(nil)), Key: r.keys[umpire], Format: mailtemplates.TextOnly,
		Address: umpire, Host: host, Organisers: []string{anna, cleo},
		NewSecret: func() dice.Secret { return dice.SecretFromSeed(*seed<<8 + uint64(r.written)) },
	})
}

func (r *rehearsal) register(player string) {
	key := compose.Attachment{Name: "key.asc", ContentType: "application/pgp-keys", Data: []byte(r.keys[player].Public().Armoured())}
	r.receive(transport.Incoming{Raw: r.compose(player, nil, "key", key)}, pbem.Accepted)
	must(r.service.Flush(context.Background(), r))
	code := r.reports[len(r.reports)-1]
	confirm := regexp.MustCompile(`confirm [0-9A-Z]{4}-[0-9A-Z]{4}`).FindString(code.content)
	r.receive(transport.Incoming{Raw: r.compose(player, code, confirm)}, pbem.Accepted)
	must(r.service.Flush(context.Background(), r))
}

// move has a player who is being asked write a letter, unless the game is over.
func (r *rehearsal) move(g game) bool {
	for _, player := range g.players {
		view := must(r.service.View(ticketOf(r.latest[[2]string{g.name, player}])))
		if _, _, asked := view.Asked(); !asked {
			continue
		}
		// A turn that came twice would be refused for its ticket. Nothing but the
		// mail's fingerprint keeps these other letters from being answered twice.
		switch last, begun := r.lastTurn[g.name]; len(r.letters) % 25 {
		case 0:
			r.write(g, player, `press all "Good evening."`, pbem.Accepted)
		case 5:
			r.write(g, player, "status", pbem.Accepted)
		case 10:
			r.write(g, player, "move 9999 9998", pbem.Refused)
		case 15:
			r.write(g, player, "check\n"+view.BotLetter(), pbem.Checked)
		case 20:
			if begun {
				last.Raw = append([]byte("Received: by a second relay.example.org\r\n"), last.Raw...)
				r.post(last, pbem.Repeated)
				break
			}
			fallthrough
		default:
			r.write(g, player, view.BotLetter(), pbem.Accepted)
			r.lastTurn[g.name] = r.letters[len(r.letters)-1]
		}
		return true
	}
	return false
}

func ticketOf(r *report) string { return pbem.Tickets(r.subject)[0] }

func (r *rehearsal) write(g game, player, orders string, want pbem.Outcome) {
	last := r.latest[[2]string{g.name, player}]
	raw := r.compose(player, last, fmt.Sprintf("game %s ticket %s\n%s", g.name, ticketOf(last), orders))
	r.post(scripted{transport.Incoming{Raw: raw}, last.id}, want)
}

// post keeps the time at which a letter came, since that enters the ledger.
func (r *rehearsal) post(l scripted, want pbem.Outcome) {
	l.Received, l.Size = time.Now().Truncate(time.Second), int64(len(l.Raw))
	if n := len(r.letters); n > 0 && l.Received.Before(r.letters[n-1].Received) { // the clock was set back
		l.Received = r.letters[n-1].Received
	}
	r.letters = append(r.letters, l)
	r.receive(l.Incoming, want)
	r.closeStage()
}

func (r *rehearsal) receive(in transport.Incoming, want pbem.Outcome) {
	if got := must(r.service.Receive(in)); got != want {
		must(r.service.Flush(context.Background(), r))
		panic(fmt.Sprintf("a letter of the twin was %s, not %s:\n%s\n\nThe last report:\n%s", got, want, in.Raw, r.reports[len(r.reports)-1].content))
	}
}

func (r *rehearsal) closeStage() {
	if retry := must(r.service.Flush(context.Background(), r)); len(readBooks(r.db, false).waiting) > 0 {
		panic(fmt.Sprintf("the twin keeps a report until %v", retry))
	}
	r.stages = append(r.stages, stage{due: len(r.reports), state: readBooks(r.db, false).state})
}

// Send takes the twin's reports.
func (r *rehearsal) Send(_ context.Context, _, to string, raw []byte) error {
	opened := must(r.open(to, raw))
	r.reports = append(r.reports, opened)
	if codes := pbem.Tickets(opened.subject); len(codes) > 0 {
		check(r.db.View(func(tx *store.Tx) error {
			r.latest[[2]string{must(tx.Ticket(codes[0])).Game, to}] = opened
			return nil
		}))
	}
	return nil
}
