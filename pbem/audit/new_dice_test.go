package audit

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

// emptyMailbox has nothing from which to bring a backup up to date.
type emptyMailbox struct{}

func (emptyMailbox) Replay(context.Context, time.Time, func(transport.Incoming) error) error {
	return nil
}
func (emptyMailbox) FileNote(context.Context, []byte) error                     { return nil }
func (emptyMailbox) Notes(context.Context, time.Time, func([]byte) error) error { return nil }

func TestAGameThatWasSetBackVerifiesWithoutItsLostReports(t *testing.T) {
	t.Parallel()
	h := duel(t)
	h.reply("red", "move R1 0302\nattack 0402 with R1\ndone")
	var backup bytes.Buffer
	must(t, h.opts.Store.Snapshot(&backup))
	kept := slices.Clone(h.reports)
	lost := h.reply("blue", "done")

	path := filepath.Join(t.TempDir(), "umpire.db")
	must(t, os.WriteFile(path, backup.Bytes(), 0o600))
	db, err := store.Open(path)
	must(t, err)
	defer db.Close()
	must(t, db.Update(func(tx *store.Tx) error { return tx.PutRestoration(store.Restoration{Taken: h.now, NewDice: true}) }))
	h.reports, h.opts.Store, h.opts.NewSecret = kept, db, func() dice.Secret { return dice.SecretFromSeed(2) }
	h.install(drills)
	must(t, h.Recover(t.Context(), emptyMailbox{}))
	h.deliver()

	h.finish("blue", "red").verifies("the game was given new dice", "Host Entry")
	rejects(t, "If this report is from the stretch that was lost, leave it out", h.file, lost.File)
	rejects(t, "anchor", h.forge(func(r *pbem.Record) { r.Dice.Retired = nil }))
}
