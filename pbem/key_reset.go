package pbem

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/store"
)

// ResetKey takes a player's key off file, for one who has lost it, so that another
// can be registered by the mailed code. The host could use that to play in the
// player's name, so it is announced in each of the player's games. It returns those.
func (s *Service) ResetKey(address string, reasons ...Reason) (games []string, err error) {
	if err := vetReasons(reasons); err != nil {
		return nil, err
	}
	address = strings.ToLower(address)
	err = s.sit(func(j *job) error {
		player, err := j.tx.Player(address)
		switch {
		case err != nil:
			return err
		case player == nil || player.Key == nil:
			return fmt.Errorf("%q has no key on file; give the bare address to which that player's reports go", address)
		case slices.ContainsFunc(player.Games, j.tx.Frozen):
			return errors.New("a game of that player is frozen, and its held letter may need the key; free it first with `umpire retry`")
		}
		games, player.Key, player.Offers, player.Move = player.Games, nil, nil, nil
		r := &store.Report{Headline: "Your key has been reset", AttachKey: true}
		notify(r, "The host has taken your OpenPGP key off file, and I have told the other players of your games. Send `key` with a new "+
			"public key attached, and confirm it. Until then your reports are not encrypted, and a game in which you have signed "+
			"takes no orders from you. If you did not ask for this, tell the host and your opponents.")
		r.Notices = append(r.Notices, remarks(reasons)...)
		if err := errors.Join(j.tx.PutPlayer(player), s.enqueue(j.tx, r, address, true)); err != nil {
			return err
		}
		for _, name := range games {
			if err := j.announceReset(name, address, reasons); err != nil {
				return err
			}
		}
		return nil
	})
	return games, err
}

func (j *job) announceReset(name, address string, reasons []Reason) error {
	return j.atTable(name, explained(reasons, func(j *job) error {
		t := j.table
		for _, seat := range t.people() {
			if seat.Address != address {
				continue
			}
			who, entered := string(seat.Name), seat.Name
			if hiddenSeat(t.Game, seat.Name) {
				who, entered = "a player", ""
			}
			t.announce(engine.EntryHost, entered, fmt.Sprintf("The host has reset the OpenPGP key of %s, as is done for a player who has lost it. "+
				"That player may now register another.", who), "act reset-key")
		}
		return nil
	}))
}
