package pbem

import (
	"fmt"
	"slices"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/store"
)

// What the host may read without anyone being told. None of it is a seat's secret.

// The states of a game, as the host is shown them.
const (
	StateGathering = "gathering"
	StatePlaying   = "playing"
	StatePaused    = "paused"
	StateFrozen    = "frozen"
	StateOver      = "over"
	StateCalledOff = "called off"
	StateDamaged   = "damaged"
)

// GameSummary is what can be said of a game without loading its match.
type GameSummary struct {
	Name     string    `json:"name"`
	Scenario string    `json:"scenario"`
	State    string    `json:"state"`
	Created  time.Time `json:"created,omitzero"`
	// Clock is where the game stands: "turn 3 of 8".
	Clock string        `json:"clock,omitempty"`
	Seats []SeatSummary `json:"seats"`
}

// SeatSummary is who holds a seat, and how its time stands.
type SeatSummary struct {
	// Seat is empty while the lot that gave it is secret.
	Seat engine.Seat `json:"seat"`
	// Holder is an address, "bot" or "open".
	Holder   string    `json:"holder"`
	Joined   bool      `json:"joined"`
	Awaited  bool      `json:"awaited"`
	Deadline time.Time `json:"deadline,omitzero"`
	Remark   string    `json:"remark,omitempty"`
}

// Games lists the games in progress, or all, by name.
func (s *Service) Games(all bool) ([]GameSummary, error) {
	games := []GameSummary{}
	err := s.opts.Store.View(func(tx *store.Tx) error {
		for _, name := range tx.GameNames() {
			var summary GameSummary
			game, err := tx.Game(name)
			if err == nil && game.Over && !all {
				continue
			}
			if err == nil {
				summary, err = summarize(tx, game, s.opts.Now())
			}
			if err != nil { // one damaged game must not hide the others
				summary = GameSummary{Name: name, State: StateDamaged, Seats: []SeatSummary{}}
			}
			games = append(games, summary)
		}
		return nil
	})
	return games, err
}

func summarize(tx *store.Tx, game *store.Game, now time.Time) (GameSummary, error) {
	g := GameSummary{Name: game.Name, Scenario: game.Scenario, State: stateOf(tx, game, now), Created: game.Created}
	var newest time.Time
	for _, seat := range inPublicOrder(game) {
		st, err := readTime(tx, game, seat, now)
		if err != nil {
			return g, err
		}
		row := SeatSummary{Seat: seat.Name, Holder: holderOf(seat), Joined: seat.Joined, Awaited: st.Awaited, Deadline: st.Deadline, Remark: st.Remark}
		if hiddenSeat(game, seat.Name) {
			row.Seat = ""
		}
		g.Seats = append(g.Seats, row)
		// A seat that has left play gets no news, and its clock falls behind.
		if seat.Address != "" && seat.Clock != "" && !seat.Since.Before(newest) {
			g.Clock, newest = seat.Clock, seat.Since
		}
	}
	return g, nil
}

// inPublicOrder puts the seats of a hidden lot last, as their holders were named.
func inPublicOrder(game *store.Game) (seats []*store.Seat) {
	for i := range game.Seats {
		if !hiddenSeat(game, game.Seats[i].Name) {
			seats = append(seats, &game.Seats[i])
		}
	}
	for _, name := range game.Lot {
		if hiddenSeat(game, name) {
			seats = append(seats, game.Seat(name))
		}
	}
	return seats
}

func holderOf(seat *store.Seat) string {
	switch {
	case seat.Bot():
		return HolderBot
	case seat.Open:
		return "open"
	}
	return seat.Address
}

func stateOf(tx *store.Tx, game *store.Game, now time.Time) string {
	switch gathering := slices.ContainsFunc(game.Seats, func(s store.Seat) bool { return !s.Joined }); {
	case game.Over && gathering:
		return StateCalledOff
	case game.Over:
		return StateOver
	case tx.Frozen(game.Name):
		return StateFrozen
	case game.HostPause.Covers(now) || game.Pause.Covers(now):
		return StatePaused
	case gathering:
		return StateGathering
	}
	return StatePlaying
}

// Record returns the record of a finished game, as its players were sent it.
func (s *Service) Record(name string) (record []byte, err error) {
	err = guard(func() error {
		return s.opts.Store.View(func(tx *store.Tx) error {
			game, err := findGame(tx, name)
			switch {
			case err != nil:
				return err
			case !game.Over:
				return fmt.Errorf("the game %s is not over, and its record would open its secrets and its dice; `umpire show %[1]s` gives what is public", game.Name)
			case stateOf(tx, game, s.opts.Now()) == StateCalledOff:
				return fmt.Errorf("the game %s was called off before it began, and has no record", game.Name)
			}
			record, err = s.record(tx, game.Name)
			return err
		})
	})
	return record, err
}
