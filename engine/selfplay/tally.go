package selfplay

import "github.com/umpire/umpire/engine"

// Tally is what some games came to.
type Tally struct {
	Games       int                 `json:"games"`
	Finished    int                 `json:"finished"`
	Wins        map[engine.Seat]int `json:"wins"`
	PlayerTurns int                 `json:"player_turns"`
	Letters     int                 `json:"letters"`
	Orders      int                 `json:"orders"`
	Refused     int                 `json:"refused"`
	Combats     int                 `json:"combats"`
	// Bot has, for each seat that the bot took against random players, how it did there.
	Bot map[engine.Seat]Score `json:"bot,omitempty"`
	// Verdicts counts the games by the words of their result.
	Verdicts map[string]int `json:"-"`
	// Faults says why each unfinished game stopped.
	Faults []string `json:"-"`
}

// Score is how many of some games were won. A draw, or a game that did not finish, is no win.
type Score struct {
	Games int `json:"games"`
	Wins  int `json:"wins"`
}

func (s Score) plus(other Score) Score { return Score{s.Games + other.Games, s.Wins + other.Wins} }

// BotScore returns how the bot did against random players, over all seats.
func (t Tally) BotScore() (all Score) {
	for _, score := range t.Bot {
		all = all.plus(score)
	}
	return all
}

// Add counts later games in.
func (t *Tally) Add(more Tally) {
	if t.Wins == nil {
		t.Wins, t.Verdicts = map[engine.Seat]int{}, map[string]int{}
	}
	if t.Bot == nil && more.Bot != nil {
		t.Bot = map[engine.Seat]Score{}
	}
	t.Games += more.Games
	t.Finished += more.Finished
	t.PlayerTurns += more.PlayerTurns
	t.Letters += more.Letters
	t.Orders += more.Orders
	t.Refused += more.Refused
	t.Combats += more.Combats
	t.Faults = append(t.Faults, more.Faults...)
	for seat, n := range more.Wins {
		t.Wins[seat] += n
	}
	for seat, score := range more.Bot {
		t.Bot[seat] = t.Bot[seat].plus(score)
	}
	for text, n := range more.Verdicts {
		t.Verdicts[text] += n
	}
}

func (t *Tally) count(change engine.Change) {
	for _, e := range change.Events {
		switch e.Kind {
		case engine.TurnBegan:
			t.PlayerTurns++
		case engine.Fought:
			t.Combats++
		}
	}
}
