package audit

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/integrity"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

var medleys = flag.Int("medleys", 12, "how many random games TestRandomComingsAndGoings plays")

// medley is one game in which players, strangers and the host act at random.
type medley struct {
	*host
	*rand.Rand
	crowd []*member
	// kept is every report, and every signed letter.
	kept     []File
	revision int
}

// member is an address, with the mail that came to it.
type member struct {
	address string
	key     *pgp.PrivateKey
	signs   bool
	inbox   []string
	// lines are the `game ... ticket ...` lines of that mail.
	lines []string
	// left says that the member has stopped all mail, and will come back.
	left, forgotten bool
}

const medleyHost = "host@example.org"

func TestRandomComingsAndGoings(t *testing.T) {
	t.Parallel()
	for seed := range uint64(*medleys) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := newMedley(t, seed)
			for range 60 {
				if m.act(); m.game().Over {
					break
				}
			}
			m.playOut()
			for range 4 {
				m.act()
			}
			m.examine()
		})
	}
}

func newMedley(t *testing.T, seed uint64) *medley {
	m := &medley{host: newHost(t, seed, "umpire"), Rand: rand.New(rand.NewPCG(seed, 0)), revision: 1}
	m.opts.Host, m.opts.Poll, m.opts.RepliesPerDay = medleyHost, day, 1000
	m.install(drills)
	for _, name := range []string{"red", "anna", "ben", "cleo", "dora", "eve"} {
		m.admit(name+"@example.org", keyOf(t, name))
	}
	scenario, seats := "triangle\noption long", []string{"red", "blue", "green"}
	if m.IntN(3) == 0 {
		scenario, seats = "duel\noption long\noption faulty", seats[:2]
	}
	terms, lot := []string{"new mill drill/" + scenario, m.oneOf("observers anyone", "observers anyone", "observers eve@example.org")}, m.IntN(3) == 0
	for i, seat := range seats {
		holder := m.crowd[i+int(seed%2)].address
		if i > 0 {
			holder = m.oneOf(holder, holder, holder, "open", "open", "bot")
		}
		if lot && i >= len(seats)-2-int(seed%3%2) {
			terms = append(terms, "lot "+holder)
		} else {
			terms = append(terms, "seat "+seat+" "+holder)
		}
	}
	if m.IntN(4) > 0 {
		terms = append(terms, "deadline 2 days", "missed "+m.oneOf("wait", "defaults", "defaults", "bot", "bot", "forfeit"))
	}
	if m.IntN(6) == 0 {
		terms = append(terms, "require keys")
	}
	if m.write(m.crowd[0], strings.Join(terms, "\n")) != pbem.Accepted {
		t.Fatal(m.crowd[0].inbox)
	}
	return m
}

const day = 24 * time.Hour

func (m *medley) admit(address string, key *pgp.PrivateKey) *member {
	m.crowd = append(m.crowd, &member{address: address, key: key})
	return m.crowd[len(m.crowd)-1]
}

func (m *medley) oneOf(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m *medley) anyone() *member { return m.crowd[m.IntN(len(m.crowd))] }

func (m *medley) at(address string) *member {
	if i := slices.IndexFunc(m.crowd, func(p *member) bool { return p.address == address }); i >= 0 {
		return m.crowd[i]
	}
	return nil
}

func (m *medley) game() (game *store.Game) {
	must(m, m.opts.Store.View(func(tx *store.Tx) (err error) {
		game, err = tx.Game("mill")
		return err
	}))
	return game
}

// Send holds each mail against who has which seat at that moment.
func (m *medley) Send(_ context.Context, _, to string, sealed []byte) error {
	p := cmp.Or(m.at(to), &member{})
	raw, err := compose.Decrypt(sealed, p.key)
	must(m, err)
	mail, err := letter.Parse(raw)
	must(m, err)
	body, err := mail.OpenReport()
	must(m, err)
	text, name := body.Verbatim, fmt.Sprintf("mail %d to %s", len(m.kept), to)
	m.Logf("  %s: %s", name, mail.Subject)
	if to == medleyHost && !strings.Contains(text, "sabotage") {
		m.Errorf("the host was told:\n%s", text)
	}
	if seat := regexp.MustCompile(`(?m)^Seat: (\w+)`).FindStringSubmatch(text); seat != nil {
		if game := m.game(); game.Seat(engine.Seat(seat[1])).Address != to || inLobby(game) && slices.Contains(game.Lot, engine.Seat(seat[1])) {
			m.Errorf("%s is for the seat %s:\n%s", name, seat[1], text)
		}
	}
	if line := ticketLine.FindString(text); line != "" {
		p.lines = append(p.lines, line)
	}
	if data := attachedRecord(body); data != nil {
		m.file = data
	}
	p.inbox, m.kept = append(p.inbox, text), append(m.kept, File{name, raw})
	return nil
}

func inLobby(game *store.Game) bool {
	return slices.ContainsFunc(game.Seats, func(s store.Seat) bool { return !s.Joined })
}

func (m *medley) deliver() {
	_, err := m.Flush(context.Background(), m)
	must(m, err)
}

func (m *medley) write(p *member, text string) pbem.Outcome {
	m.now, p.forgotten = m.now.Add(time.Minute), false
	var key *pgp.PrivateKey
	if p.signs {
		key = p.key
	}
	id := fmt.Sprint(m.now.Unix(), "@example.com")
	raw, err := compose.Build(compose.Message{From: p.address, To: m.opts.Address, MessageID: id, Date: m.now, Text: text + "\n"}, key, nil)
	must(m, err)
	outcome, err := m.Receive(transport.Incoming{Raw: raw, Received: m.now})
	must(m, err)
	m.Logf("%s (signed: %v) writes %.120q: %s", p.address, p.signs, text, outcome)
	if outcome == pbem.Failed && !strings.Contains(text, "sabotage") {
		m.Errorf("%q met a fault", text)
	}
	m.deliver()
	return outcome
}

// reply answers the member's latest mail that had a ticket.
func (m *medley) reply(p *member, text string) pbem.Outcome {
	if len(p.lines) > 0 {
		text = p.lines[len(p.lines)-1] + "\n" + text
	}
	return m.write(p, text)
}

// lineFor returns the line with a code that a member has just been sent.
func (m *medley) lineFor(p *member, start string) string {
	if len(p.inbox) == 0 {
		return ""
	}
	return regexp.MustCompile(start + ` \w{4}-\w{4}`).FindString(p.inbox[len(p.inbox)-1])
}

// confirm sends an order, and then again with its code if one comes back.
func (m *medley) confirm(p *member, order string) bool {
	return m.write(p, order) == pbem.Accepted && m.lineFor(p, order) != "" && m.write(p, m.lineFor(p, order)) == pbem.Accepted
}

func (m *medley) register(p *member) {
	if m.reply(p, "key\n"+p.key.Public().Armoured()) == pbem.Accepted && m.lineFor(p, "confirm") != "" {
		p.signs = true
		m.write(p, m.lineFor(p, "confirm"))
	}
}

// intervene lets the host be refused, but not meet a fault.
func (m *medley) intervene(what string, err error) {
	m.Logf("the host: %s: %v", what, err)
	if broken := new(interface{ Discreet() string }); errors.As(err, broken) {
		m.Errorf("%s: %v", what, err)
	}
	m.deliver()
}

// advance has a seat's player do what the game asks, if anything.
func (m *medley) advance(seat store.Seat) {
	p := m.at(seat.Address)
	if seat.Open {
		p = m.anyone()
		m.write(p, "join mill")
	}
	if p == nil {
		return
	}
	if !p.signs && (m.game().RequireKeys || seat.Signer != "" || m.IntN(5) == 0) {
		m.register(p)
	}
	if !seat.Joined {
		m.reply(p, m.oneOf("join", `join "a phrase"`, "join\nstanding retreat ask"))
		return
	}
	view, err := m.View(pbem.Tickets(p.lines[len(p.lines)-1])[0])
	if must(m, err); view == nil {
		m.write(p, "game mill\nstatus")
	} else if _, _, asked := view.Asked(); asked {
		m.reply(p, view.BotLetter())
	}
}

func (m *medley) act() {
	game := m.game()
	seat, other := game.Seats[m.IntN(len(game.Seats))], m.anyone()
	p, rival := cmp.Or(m.at(seat.Address), m.anyone()), string(game.Seats[m.IntN(len(game.Seats))].Name)
	roll := m.IntN(100)
	if inLobby(game) && m.IntN(3) > 0 {
		roll = 0
	}
	// The bot would finish the game at once, so the last player seldom leaves.
	players := slices.DeleteFunc(slices.Clone(game.Seats), func(s store.Seat) bool { return s.Bot() || s.Resigned })
	bot, mayLeave := other.address, len(players) > 1 && !inLobby(game) || m.IntN(8) == 0
	if mayLeave {
		bot = "bot"
	}
	switch {
	case roll < 22:
		m.advance(seat)
	case roll < 36:
		m.reply(p, m.oneOf("draw mill", "draw mill\ndone", "draw mill refuse", "concede mill to "+rival, "pause", "pause", "resume", "extend 1 day",
			"away for 3 days", "away cancel", "standing retreat ask", "plot 0404", `press all "hello"`, "games", "resend", "history", "timezone Tokyo"))
	case roll < 44:
		m.reply(p, "handover mill to "+m.oneOf(other.address, other.address, other.address, bot))
		m.reply(other, m.oneOf("join", "join", "join", "status", "unsubscribe"))
	case roll < 54:
		to := m.oneOf(other.address, other.address, bot)
		m.intervene("replace "+string(seat.Name)+" "+to, m.Replace("mill", string(seat.Name), to))
	case roll < 59:
		m.confirm(other, m.oneOf("watch mill", "watch mill", "unwatch mill"))
	case roll < 64:
		m.relocate(p)
	case roll < 67 && mayLeave:
		p.left = m.confirm(p, "unsubscribe") || p.left
	case roll < 69 && mayLeave:
		if other = m.at(m.oneOf(p.address, other.address)); m.confirm(other, "forget") {
			other.forgotten, other.left, other.signs = true, m.IntN(3) == 0, false
		}
	case roll < 75:
		for _, p := range m.crowd {
			if p.left {
				p.left = !m.confirm(p, "subscribe")
			}
		}
	case roll < 77 && mayLeave:
		m.reply(p, "resign mill")
	case roll < 85:
		m.wait(1 + m.IntN(3))
	case roll < 87:
		m.intervene("pause", m.Pause("mill"))
	case roll < 90:
		m.intervene("resume", m.Unpause("mill"))
		m.intervene("drop", m.DropHeld("mill"))
	case roll < 92:
		m.revision++
		m.Log("the rules are revised")
		m.install(engine.Catalog{amended{Ruleset: drills[0], revision: m.revision}})
	case roll < 93:
		m.reply(p, "sabotage")
	case roll < 94:
		m.register(p)
	case roll < 95:
		_, err := m.ResetKey(p.address)
		m.intervene("reset "+p.address, err)
		p.signs = p.signs && err != nil
	default:
		m.intrude(other)
	}
}

func (m *medley) relocate(p *member) {
	to := m.admit(fmt.Sprintf("moved%d@example.net", len(m.crowd)), p.key)
	if m.reply(p, "relocate "+to.address) == pbem.Accepted && len(to.inbox) > 0 {
		line := m.lineFor(p, "relocate "+to.address) + m.lineFor(to, " ")
		to.signs = m.reply(p, line) == pbem.Accepted && p.signs
	}
}

func (m *medley) wait(days int) {
	m.Logf("%d days pass", days)
	for range days {
		m.now = m.now.Add(day)
		_, err := m.Tick(m.now)
		must(m, err)
		m.deliver()
	}
}

// intrude sends orders with no ticket, or with one that has died. Neither may do anything.
func (m *medley) intrude(p *member) {
	before, line := m.game(), "game mill"
	must(m, m.opts.Store.View(func(tx *store.Tx) error {
		for _, old := range p.lines {
			if ticket, _ := tx.Ticket(pbem.Tickets(old)[0]); ticket != nil && ticket.Serial > 0 && !before.Seat(ticket.Seat).Honours(ticket) {
				line = old
			}
		}
		return nil
	}))
	order := m.oneOf("done", "join", "resign mill", "draw mill", "handover mill to bot", "pause", "away for 2 days", "relocate x@example.net")
	if m.write(p, line+"\n"+order) == pbem.Accepted {
		m.Errorf("%q was accepted under %q", order, line)
	}
}

// playOut has everyone do as asked, which must bring the game to an end.
func (m *medley) playOut() {
	m.intervene("drop", m.DropHeld("mill"))
	for turn := 0; !m.game().Over; turn++ {
		if turn > 200 {
			m.Fatalf("nobody can move the game on: %+v", m.game().Seats)
		}
		seats := m.game().Seats
		m.advance(seats[turn%len(seats)])
	}
}

func (m *medley) examine() {
	must(m, m.opts.Store.Update(func(tx *store.Tx) error {
		for _, p := range m.crowd {
			if player, _ := tx.Player(p.address); player != nil && len(player.Games)+len(player.Follows) > 0 {
				m.Errorf("the game is over, and still on file: %+v", player)
			}
			if traces, _ := tx.Traces(p.address); p.forgotten && traces != nil {
				m.Errorf("%s is forgotten, and still in %q", p.address, traces)
			}
		}
		return tx.Archive("mill")
	}))
	if facts, err := m.Facts("mill", 10); err != nil || facts.Trouble != "" {
		m.Errorf("the host cannot look at the game: %v %s", err, facts.Trouble)
	}
	path := filepath.Join(m.TempDir(), "copy.db")
	must(m, m.opts.Store.CopyTight(path))
	if report, err := integrity.Check(path, m.opts.Catalog); err != nil || report.Faults != nil {
		m.Errorf("the store is unsound: %v %v", err, report.Faults)
	}
	if inLobby(m.game()) {
		return
	}
	record, err := m.Record("mill")
	must(m, err)
	if regexp.MustCompile(`\w@example`).Match(record) {
		m.Errorf("the record holds an address:\n%s", record)
	}
	finding, err := Verify(m.opts.Catalog, File{"record.json", record}, m.kept...)
	if must(m, err); finding.Gaps != nil && m.revision == 1 {
		m.Errorf("the audit is incomplete:\n%s", finding)
	}
}
