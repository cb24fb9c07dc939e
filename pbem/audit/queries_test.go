package audit

import (
	"slices"
	"testing"

	"github.com/umpire/umpire/pbem"
)

func TestAnswersToQueriesAndLettersForSeveralGamesPass(t *testing.T) {
	t.Parallel()
	h := newHost(t, 1, "umpire")
	h.register("red")
	const seats = " drill/duel\nseat red red@example.org\nseat blue "
	h.post("red", "new other"+seats+"bot", pbem.Accepted)
	h.reply("red", "join")
	other := h.gameLine("red")
	h.post("red", "new mill"+seats+"blue@example.org", pbem.Accepted)
	h.reply("red", "join")
	h.reply("blue", "join")
	ask := func(seat string) {
		for _, query := range []string{"resend", "history", "standing list", "json", "resend\nhistory 1"} {
			h.post(seat, "game mill\n"+query, pbem.Accepted)
		}
	}
	h.post("red", other+"move R2 0102\n"+h.gameLine("red")+"move R1 0302\nattack 0402 with R1\npress blue \"hello\"", pbem.Accepted)
	h.reply("blue", "standing advance always")
	ask("red")
	h.reply("red", "done\nresend")
	ask("blue")
	h.reply("blue", "resign mill")
	ask("red")

	h.reports = slices.DeleteFunc(h.reports, func(r saved) bool { return parseReport(r.text).game == "other" })
	accepts(t, h.file, append(h.files(), h.sent...))
}
