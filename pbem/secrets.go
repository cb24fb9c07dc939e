package pbem

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/store"
)

// secretsSeen is what the players are told. The outbox knows such mail by it.
const secretsSeen = "The host has looked at the secrets of every seat."

// Secrets is what only the seats of a game know. It holds no key of the dice, no
// ticket and no press.
type Secrets struct {
	Seats []SeatSecrets
	// Fault is the full wording of what froze the game, if anything did.
	Fault string
	// Told holds, for each player, the number in the outbox of the report that tells of it.
	Told map[string]uint64
}

// SeatSecrets is one seat's share.
type SeatSecrets struct {
	Seat   engine.Seat
	Holder string
	// View is nil before the game begins. Early has the standing orders given until then.
	View  *engine.View
	Early []string
}

// Secrets opens a game to the host. It returns nothing unless the ledger's entry
// and the players' reports are stored. A finished game's record has opened it all
// already, and nobody is told of that.
func (s *Service) Secrets(name string, reasons ...Reason) (Secrets, error) {
	secrets := Secrets{Told: map[string]uint64{}}
	err := s.sit(func(j *job) error {
		game, err := findGame(j.tx, name)
		switch {
		case err != nil:
			return err
		case stateOf(j.tx, game, j.now) == StateCalledOff:
			return fmt.Errorf("the game %s was called off before it began, and its secrets stay shut", game.Name)
		case !game.Over:
			if err := j.atTable(game.Name, explained(reasons, announceLook)); err != nil {
				return err
			}
		}
		return j.readSecrets(game.Name, &secrets)
	})
	if err != nil {
		return Secrets{}, err
	}
	return secrets, nil
}

func announceLook(j *job) error {
	j.table.announce(engine.EntryHost, "", secretsSeen, "act secrets")
	return nil
}

func (j *job) readSecrets(name string, secrets *Secrets) error {
	game, match, err := j.loadMatch(j.tx, name)
	if err != nil {
		return err
	}
	for _, seat := range game.Seats {
		own := SeatSecrets{Seat: seat.Name, Holder: holderOf(&seat), Early: seat.Early}
		if match.Game() != nil {
			own.View = new(match.Game().View(seat.Name))
		}
		secrets.Seats = append(secrets.Seats, own)
		if seat.Address != "" && !game.Over {
			secrets.Told[seat.Address] = j.tx.LastNumber(seat.Address)
		}
	}
	held, err := heldLetter(j.tx, name)
	if held != nil {
		secrets.Fault = held.Fault
	}
	return err
}

// Untold counts the players whose report of a look has yet to leave.
func (s *Service) Untold(secrets Secrets) (count int, err error) {
	err = s.opts.Store.View(func(tx *store.Tx) error {
		for address, number := range secrets.Told {
			if r, _ := tx.NextReport(address); r != nil && r.Number <= number {
				count++
			}
		}
		return nil
	})
	return count, err
}
