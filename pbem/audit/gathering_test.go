package audit

import (
	"regexp"
	"testing"

	"github.com/umpire/umpire/pbem"
)

func TestAGameWithALotAnOpenSeatAndAnObserver(t *testing.T) {
	t.Parallel()
	h := newHost(t, 1, "umpire")
	_, err := h.Create("new mill drill/triangle\nlot anna@example.org open bot\nobservers anyone")
	must(t, err)
	h.post("dora", regexp.MustCompile(`watch mill \S+`).FindString(h.post("dora", "watch mill", pbem.Accepted).text), pbem.Accepted)
	for _, name := range []string{"ben", "cleo"} {
		h.post(name, "join mill", pbem.Accepted)
		offer := h.reply(name, "key\n"+keyOf(h, name).Public().Armoured())
		h.signs[name] = true
		h.reply(name, regexp.MustCompile(`confirm \w{4}-\w{4}`).FindString(offer.text))
	}
	// Ben's signed phrase and resignation are in the ledger under the seat that Cleo plays.
	h.reply("ben", `join "not for long"`)
	h.reply("ben", "resign mill")
	h.reply("cleo", `join "to the end"`)
	h.reply("anna", "join")
	h.finish("anna", "cleo")

	var kept []File
	observed := 0
	for _, r := range h.reports {
		if parseReport(r.text).head != "" {
			kept = append(kept, r.File)
			if r.seat == "dora" {
				observed++
			}
		}
	}
	if observed < 3 {
		t.Errorf("the observer has %d reports", observed)
	}
	accepts(t, h.file, kept)
	if _, err := verify(h.file, h.reword(h.latest("dora"), `(Dice key \d+:\n)\w`, "${1}x")); err == nil {
		t.Error("a false report to an observer passed")
	}
}
