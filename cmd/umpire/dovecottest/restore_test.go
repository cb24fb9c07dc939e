//go:build unix

package dovecottest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/realmail"
)

func TestAGameOutlivesItsDisk(t *testing.T) {
	h := serving(t, settings{})
	h.run(0, "backup", "old.backup")
	p := h.player(anna)
	p.send(realmail.Plain("new siege jerusalem/historical\nseat israel bot\nseat jordan " + anna + "\ndeadline 3 days\n"))
	p.next().Says("Invitation")
	p.send(realmail.Plain("join\n"))
	p.next().Says("YOUR MOVE")
	h.run(0, "extend", "siege", "2 days")
	p.next().Says("host")
	p.send(realmail.Plain("standing retreat ask\n"))
	p.next().Says("standing retreat ask")
	// Once this is answered, the letter before it has been marked.
	p.ask("join")

	h.stop()
	must(t, os.RemoveAll(filepath.Join(h.dir, "data")))
	h.run(0, "restore", "old.backup")
	h.start()
	p.next().Says("restored the umpire", "stands where it stood", "standing retreat ask")
	wantText(t, h.log(), "the restore is complete")

	p.send(realmail.Plain("resign siege\n"))
	h.write("record.json", p.next().Says("THE GAME IS OVER").Files[pbem.RecordFile])
	files := []string{"verify", "record.json"}
	for i, r := range p.reports {
		files = append(files, fmt.Sprintf("%02d.eml", i))
		h.write(files[len(files)-1], r.Saved)
	}
	wantText(t, h.run(0, files...), "VERIFIED", "restored the umpire")
}
