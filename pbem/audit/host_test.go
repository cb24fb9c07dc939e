package audit

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

var (
	drills = engine.Catalog{drill.Ruleset()}
	epoch  = time.Date(2026, 6, 5, 9, 0, 0, 0, time.UTC)
	keys   sync.Map
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// keyOf returns the same key for a name in every game.
func keyOf(t testing.TB, name string) *pgp.PrivateKey {
	fresh, err := pgp.Generate(name, name+"@example.org", epoch)
	must(t, err)
	key, _ := keys.LoadOrStore(name, fresh)
	return key.(*pgp.PrivateKey)
}

// host runs one game, called mill, on the real service, and keeps all its mail.
// A player's name is that of the seat.
type host struct {
	testing.TB
	*pbem.Service
	opts  pbem.Options
	now   time.Time
	signs map[string]bool
	// reports and sent are in order. step counts the letters so far.
	reports []saved
	sent    []File
	step    int
	file    []byte
}

// saved is a report, decrypted, with the step that caused it.
type saved struct {
	File
	seat, text string
	step       int
}

func newHost(t testing.TB, seed uint64, umpire string) *host {
	db, err := store.OpenTemporary()
	must(t, err)
	t.Cleanup(func() { db.Close() })
	renderer, err := mailtemplates.New(nil)
	must(t, err)
	h := &host{TB: t, now: epoch, signs: map[string]bool{}}
	h.opts = pbem.Options{
		Store: db, Renderer: renderer, Format: mailtemplates.TextOnly, Key: keyOf(t, umpire), Address: "umpire@example.org", Organisers: []string{"red@example.org"},
		Now: func() time.Time { return h.now }, NewSecret: func() dice.Secret { return dice.SecretFromSeed(seed) },
	}
	h.install(drills)
	return h
}

func (h *host) install(catalog engine.Catalog) {
	h.opts.Catalog = catalog
	h.Service = pbem.New(h.opts)
}

func (h *host) Send(_ context.Context, _, to string, sealed []byte) error {
	seat, _, _ := strings.Cut(to, "@")
	raw, err := compose.Decrypt(sealed, keyOf(h, seat))
	must(h, err)
	mail, err := letter.Parse(raw)
	must(h, err)
	body, err := mail.OpenReport()
	must(h, err)
	if data := attachedRecord(body); data != nil {
		h.file = data
	}
	h.reports = append(h.reports, saved{File{fmt.Sprintf("%s-%d.eml", seat, h.step), raw}, seat, body.Verbatim, h.step})
	return nil
}

func (h *host) latest(seat string) saved {
	for _, r := range slices.Backward(h.reports) {
		if r.seat == seat {
			return r
		}
	}
	return saved{}
}

// mail is a player's letter, which is not yet posted.
func (h *host) mail(seat, text string) File {
	h.now = h.now.Add(time.Minute)
	var key *pgp.PrivateKey
	if h.signs[seat] {
		key = keyOf(h, seat)
	}
	name := fmt.Sprintf("letter%d", h.now.Unix())
	raw, err := compose.Build(compose.Message{
		From: seat + "@example.org", To: h.opts.Address, MessageID: name + "@example.org", Date: h.now, Text: text + "\n",
	}, key, nil)
	must(h, err)
	return File{name + ".eml", raw}
}

func (h *host) post(seat, text string, want pbem.Outcome) saved {
	h.Helper()
	h.step++
	file := h.mail(seat, text)
	if h.signs[seat] {
		h.sent = append(h.sent, file)
	}
	got, err := h.Receive(transport.Incoming{Raw: file.Data, Received: h.now})
	must(h, err)
	_, err = h.Flush(context.Background(), h)
	must(h, err)
	if got != want {
		h.Fatalf("%q was %s:\n%s", text, got, h.latest(seat).text)
	}
	return h.latest(seat)
}

func (h *host) gameLine(seat string) string { return ticketLine.FindString(h.latest(seat).text) + "\n" }

func (h *host) reply(seat, text string) saved {
	h.Helper()
	return h.post(seat, h.gameLine(seat)+text, pbem.Accepted)
}

func (h *host) register(seat string) {
	offer := h.post(seat, "key\n"+keyOf(h, seat).Public().Armoured(), pbem.Accepted)
	h.signs[seat] = true
	h.post(seat, regexp.MustCompile(`confirm \w{4}-\w{4}`).FindString(offer.text), pbem.Accepted)
}

// finish has the players follow the bot's advice until the game ends.
func (h *host) finish(seats ...string) *host {
	for i := 0; h.file == nil; i++ {
		if i > 200 {
			h.Fatal("the game does not end")
		}
		seat := seats[i%len(seats)]
		view, err := h.View(parseReport(h.latest(seat).text).ticket)
		must(h, err)
		if _, _, asked := view.Asked(); asked {
			h.reply(seat, view.BotLetter())
		}
	}
	return h
}

// plan is what can differ between two games of triangle.
type plan struct {
	seed                                  uint64
	umpire, phrase, standing, plot, march string
}

var honest = plan{1, "umpire", "a wet Tuesday", "standing retreat toward 0604", "plot 0404", "move B1 0502"}

// The steps of triangle at which things happen.
const (
	stepInvite = 3 + iota
	_
	stepStart
	stepStanding
	stepPlot
	stepOpened
	_
	stepMarch
)

// triangle plays a game with every kind of seat and letter. Red signs, blue does
// not, and green is a bot.
func triangle(t testing.TB, p plan) *host {
	h := newHost(t, p.seed, p.umpire)
	h.register("red")
	h.post("red", "new mill drill/triangle\nseat red red@example.org\nseat blue blue@example.org\nseat green bot", pbem.Accepted)
	h.reply("red", "join \"Señor Ωmega\"\nstanding advance always")
	h.reply("blue", "join \""+p.phrase+"\"")
	h.reply("blue", p.standing)
	h.reply("blue", p.plot)
	h.reply("red", "plot nothing\npress blue \"between ourselves\"")
	h.reply("red", "Dear umpire,\n\nmove R1 0202\ndone")
	h.reply("blue", p.march+"\ndone")
	return h.finish("red", "blue")
}

func (h *host) record() pbem.Record {
	var r pbem.Record
	must(h, json.Unmarshal(h.file, &r))
	return r
}

func (h *host) files() []File {
	var files []File
	for _, r := range h.reports {
		files = append(files, r.File)
	}
	return files
}

// rechain numbers and hashes a ledger again, as docs/fairness.md specifies.
func rechain(entries []ledger.Entry) {
	previous := ""
	for i := range entries {
		e, sum := &entries[i], sha256.New()
		e.Number = i + 1
		for _, field := range []string{previous, strconv.Itoa(e.Number), e.Kind, e.Seat, strconv.FormatBool(e.Sealed), e.Salt, e.Text} {
			fmt.Fprintf(sum, "%d:%s\n", len(field), field)
		}
		e.Hash = fmt.Sprintf("%x", sum.Sum(nil))
		previous = e.Hash
	}
}

// forge is the host changing the record, and mending its chain and signature.
func (h *host) forge(change func(*pbem.Record)) []byte {
	r := h.record()
	change(&r)
	rechain(r.Ledger)
	data, err := r.Sign(h.opts.Key, h.now)
	must(h, err)
	return data
}

// find returns the index of the first entry of a kind that holds some text.
func find(t testing.TB, r *pbem.Record, kind, text string) int {
	t.Helper()
	i := slices.IndexFunc(r.Ledger, func(e ledger.Entry) bool { return e.Kind == kind && strings.Contains(e.Text, text) })
	if i < 0 {
		t.Fatalf("no %s entry holds %q", kind, text)
	}
	return i
}

func verify(record []byte, mail ...File) (*Finding, error) {
	return Verify(drills, File{"record.json", record}, mail...)
}

func words(text string) string { return strings.Join(strings.Fields(text), " ") }

func accepts(t testing.TB, record []byte, mail []File, phrases ...string) {
	t.Helper()
	finding, err := verify(record, mail...)
	must(t, err)
	for _, phrase := range phrases {
		if !strings.Contains(words(finding.String()), phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, finding)
		}
	}
}

func rejects(t testing.TB, want string, record []byte, mail ...File) {
	t.Helper()
	if _, err := verify(record, mail...); err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
		t.Errorf("got %v, want an error like %q", err, want)
	}
}
