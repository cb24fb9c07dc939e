package hosting

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/pbem"
)

// Act is an intervention in one game. Each command reads the fields that it needs.
type Act struct {
	Game   string
	Reason pbem.Reason
	Seat   string
	// Holder is an address, or "bot".
	Holder string
	By     time.Duration
}

// act makes a command that answers with how its game then stands.
func act(name string, do func(desk, Act) error) Command[Act, pbem.GameSummary] {
	return define(name, intervenes, func(d desk, a Act) (pbem.GameSummary, error) {
		if err := do(d, a); err != nil {
			return pbem.GameSummary{}, err
		}
		facts, err := d.Facts(a.Game, 0)
		return facts.GameSummary, err
	})
}

// These are the methods of pbem.Service of the same names.
var (
	Extend   = act("extend", extend)
	Pause    = act("pause", func(d desk, a Act) error { return d.Pause(a.Game, a.Reason) })
	Unpause  = act("resume", func(d desk, a Act) error { return d.Unpause(a.Game, a.Reason) })
	Replace  = act("replace", func(d desk, a Act) error { return d.Replace(a.Game, a.Seat, a.Holder, a.Reason) })
	CallOff  = act("cancel", func(d desk, a Act) error { return d.CallOff(a.Game, a.Reason) })
	DropHeld = act("drop-letter", func(d desk, a Act) error { return d.DropHeld(a.Game, a.Reason) })
	Retry    = define("retry", intervenes, func(d desk, a Act) (pbem.Retrial, error) { return d.Retry(a.Game, a.Reason) })
	Create   = define("new", intervenes, func(d desk, lines string) (string, error) { return d.Create(lines) }).creating()
	TryTerms = define("try-new", tends, func(d desk, lines string) (string, error) { return d.TryTerms(lines) }).creating()
)

// extend takes no seat of a hidden lot, since whether that one is awaited would tell who has it.
func extend(d desk, a Act) error {
	facts, err := d.Facts(a.Game, 0)
	if err != nil {
		return err
	}
	shows := func(name string) bool {
		return slices.ContainsFunc(facts.Seats, func(s pbem.SeatSummary) bool { return strings.EqualFold(string(s.Seat), name) })
	}
	if shows("") && !shows(a.Seat) {
		return fmt.Errorf("the sides of %s are drawn by lot, and secret until all have joined; name no seat", facts.Name)
	}
	return d.Extend(a.Game, a.Seat, a.By, a.Reason)
}

// Discard names mails in the outbox.
type Discard struct {
	Numbers []uint64
	Reason  pbem.Reason
}

// DropMail takes them out unsent, and returns the games that were told.
var DropMail = define("drop-mail", intervenes, func(d desk, m Discard) ([]string, error) { return d.DropMail(m.Numbers, m.Reason) })

// KeyReset names a player who has lost a key.
type KeyReset struct {
	Address string
	Reason  pbem.Reason
}

// ResetPlayerKey takes the key off file, and returns the player's games.
var ResetPlayerKey = define("reset-key", intervenes, func(d desk, k KeyReset) ([]string, error) { return d.ResetKey(k.Address, k.Reason) })
