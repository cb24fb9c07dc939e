package pbem

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/umpire/umpire/store"
)

var writeSample = flag.Bool("write-sample", false, "write the sample database of the present format version, if there is none")

func samplePath(version int) string {
	return filepath.Join("..", "store", "testdata", fmt.Sprintf("v%d.db.gz", version))
}

// makeSample leaves something in every bucket: a game in the middle of a retreat
// with its reports unsent, a frozen game, a returned invitation, a key, an offer, an open
// seat and a finished game.
func makeSample(c *club) {
	c.opts.SendsPerDay = 1000
	c.anna.mail("new ice drill/duel\nseat red anna@example.org\nseat blue bot\noption faulty", Accepted)
	c.anna.reply("join", Accepted)
	c.anna.reply("sabotage", Failed)
	c.anna.mail("new later drill/duel\nseat red cleo@example.org\nseat blue dana@example.org\nrequire keys", Accepted)
	c.post(bounceOf(c.person("dana@example.org").latest()), Ignored)
	c.cleo.register()
	c.cleo.answer(c.cleo.inbox[0], "join \"early\"\nstanding advance always", Accepted)
	c.cleo.answer(c.cleo.inbox[0], "format text", Accepted)
	c.cleo.mail("key\n"+c.newKey(c.cleo.address).Public().Armoured(), Accepted)
	c.anna.mail("new vacant drill/duel\nseat red anna@example.org\nseat blue open\nobservers anyone", Accepted)
	c.anna.mail("new past drill/duel\nseat red anna@example.org\nseat blue bot", Accepted)
	c.anna.reply("join", Accepted)
	c.anna.reply("resign past", Accepted)
	must(c, c.opts.Store.Update(func(tx *store.Tx) error { return tx.Archive("past") }))
	must(c, c.opts.Store.Snapshot(io.Discard))
	c.duel("deadline 3 days")
	_, err := c.Tick(c.now)
	must(c, err)
	c.ben.reply("standing retreat ask", Accepted)
	c.receive(c.anna.write(c.anna.latest(), takeMillford+"\npress blue \"Mind the mill race.\""), Accepted)
	must(c, c.opts.Store.Close())

	data, err := os.ReadFile(c.path)
	must(c, err)
	file, err := os.OpenFile(samplePath(store.Version), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		c.Fatalf("%v; a sample stands for the files that hosts have, so it is never replaced", err)
	}
	packed := gzip.NewWriter(file)
	_, err = packed.Write(data)
	must(c, err)
	must(c, packed.Close())
	must(c, file.Close())
}

// openSample starts the service on a copy of a sample.
func (c *club) openSample(version int) {
	packed, err := os.ReadFile(samplePath(version))
	must(c, err)
	unpacking, err := gzip.NewReader(bytes.NewReader(packed))
	must(c, err)
	data, err := io.ReadAll(unpacking)
	must(c, err)
	c.path, c.now = filepath.Join(c.TempDir(), "sample.db"), c.now.Add(time.Hour)
	must(c, os.WriteFile(c.path, data, 0o600))
	c.restart()
}

func TestGamesOfEveryFormatVersionPlayOn(t *testing.T) {
	if *writeSample {
		makeSample(clubFor(t))
	}
	for version := 1; version <= store.Version; version++ {
		t.Run(fmt.Sprint("v", version), func(t *testing.T) {
			c := newClub(t)
			c.openSample(version)

			c.flush()
			c.anna.next().says("Waiting for Blue", "6 against 3")
			c.ben.next().says("retreat B1", "Mind the mill race")
			if version >= 3 { // the first to keep reports
				c.anna.mail("game mill\nresend", Accepted).says("This is a copy of your report", "6 against 3")
			}
			c.ben.reply("retreat B1 0401", Accepted).says("R1 advances")
			c.ben.reply("done", Accepted)
			c.anna.reply("done", Accepted)
			if c.ben.reply("done", Accepted).says("Game over").attachment(RecordFile) == nil {
				t.Error("the final report has no record")
			}
			c.anna.mail("game ice\nstatus", Refused).says("frozen")
			c.person("dana@example.org").mail("status", Accepted).says("Invitation to play blue")
		})
	}
}
