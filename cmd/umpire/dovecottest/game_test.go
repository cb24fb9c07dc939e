//go:build unix

package dovecottest

import (
	"bytes"
	"context"
	"fmt"
	"net/mail"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/rulesets/modernbattles/jerusalem"
	"github.com/umpire/umpire/store"
)

func TestWholeGameThroughARestartOfDovecot(t *testing.T) {
	h := serving(t, settings{})
	israel, jordan := h.player(anna), h.player(ben)
	israel.register("rsa3072 sign", "rsa2048 encr")
	jordan.register("ed25519 cert", "ed25519 sign", "cv25519 encr")
	israel.send(israel.signed("new westbank jerusalem/historical\nseat israel " + anna + "\nseat jordan " + ben + "\nrequire keys\n"))
	israel.next().Says("Invitation")
	jordan.next().Says("Invitation")

	h.stop()
	twin := newTwin(h, israel, jordan)
	h.start()
	twin.play(israel, "join \"heads\"\n")
	twin.play(jordan, "join \"tails\"\n")
	letters := 0
	for p, orders := twin.nextTurn(); p != nil; p, orders = twin.nextTurn() {
		if letters++; letters != 3 {
			twin.play(p, orders)
			continue
		}
		h.provider.StopDovecot()
		raw := p.sendOrders(orders)
		h.provider.StartDovecot()
		twin.follow(raw)
	}
	t.Logf("the game took %d letters of orders", letters)
	if !strings.Contains(h.log(), "cut short") && !strings.Contains(h.log(), "could not be received") {
		t.Error("the daemon did not notice that Dovecot stopped")
	}

	h.write("record.json", jordan.latest().Says("THE GAME IS OVER").Files[pbem.RecordFile])
	files := []string{"verify", "record.json"}
	for _, p := range twin.players {
		for i, r := range p.reports {
			if !r.Encrypted && i > 0 {
				t.Errorf("%q to %s is not encrypted", r.Subject, p.address)
			}
			files = append(files, fmt.Sprintf("%s-%02d.eml", p.address, i))
			h.write(files[len(files)-1], r.Saved)
		}
	}
	finding := h.run(0, files...)
	t.Log(finding)
	wantText(t, finding, "VERIFIED")

	wantText(t, h.run(0, "check", "--config", "config.toml"), "0 games in progress and 1 finished")
	backups, _ := filepath.Glob(filepath.Join(h.dir, "data", "backups", "scheduled-*"))
	if len(backups) != 1 {
		t.Fatalf("two starts have made the backups %q", backups)
	}
	wantText(t, h.run(0, "check", backups[0]), "is sound")
}

// twin is a service that begins with a copy of the daemon's store, and is handed
// the same letters directly. The bot needs a view to write orders from, and takes
// it from here. The twin also tells which reports the daemon owes.
type twin struct {
	*testing.T
	service *pbem.Service
	players []*player
	// owed has the Message-IDs of those reports, by address.
	owed map[string][]string
}

func newTwin(h *host, players ...*player) *twin {
	h.write("twin.db", h.read("data/umpire.db"))
	db, err := store.Open(filepath.Join(h.dir, "twin.db"))
	must(h, err)
	h.Cleanup(func() { db.Close() })
	key, err := pgp.LoadPrivateKey(filepath.Join(h.dir, "data", "private-key.asc"))
	must(h, err)
	renderer, err := mailtemplates.New(nil)
	must(h, err)
	w := &twin{T: h.T, players: players, service: pbem.New(pbem.Options{
		Store: db, Catalog: engine.Catalog{jerusalem.Ruleset()}, Renderer: renderer, Format: mailtemplates.TextOnly, Key: key, Address: umpire,
	})}
	w.flush()
	return w
}

func (w *twin) flush() {
	w.owed = map[string][]string{}
	_, err := w.service.Flush(w.Context(), w)
	must(w, err)
}

func (w *twin) Send(_ context.Context, _, to string, raw []byte) error {
	m, err := mail.ReadMessage(bytes.NewReader(raw))
	must(w, err)
	w.owed[to] = append(w.owed[to], m.Header.Get("Message-Id"))
	return nil
}

func (p *player) sendOrders(orders string) []byte {
	return p.send(p.signed(p.latest().GameLine() + orders))
}

func (w *twin) play(p *player, orders string) { w.follow(p.sendOrders(orders)) }

// follow takes a letter that was mailed, and has the players read what it causes.
func (w *twin) follow(raw []byte) {
	if outcome, err := w.service.Receive(transport.Incoming{Raw: raw}); outcome != pbem.Accepted {
		w.Fatalf("the letter was %s (%v):\n%s", outcome, err, raw)
	}
	w.flush()
	for _, reader := range w.players {
		for _, id := range w.owed[reader.address] {
			if r := reader.next().Omits("REFUSED"); r.MessageID != id {
				w.Fatalf("%s got %s, want %s:\n%s", reader.address, r.MessageID, id, r.Text)
			}
		}
	}
}

// nextTurn returns a player who is asked for orders, and the bot's, or else nil.
func (w *twin) nextTurn() (*player, string) {
	for _, p := range w.players {
		view, err := w.service.View(pbem.Tickets(p.latest().GameLine())[0])
		must(w, err)
		if _, _, asked := view.Asked(); asked {
			return p, view.BotLetter()
		}
	}
	return nil, ""
}
