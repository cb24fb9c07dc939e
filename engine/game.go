package engine

import (
	"slices"
	"strconv"

	"github.com/umpire/umpire/engine/orders"
)

// Game is the whole state of one game, secrets included.
type Game struct {
	rules    Rules
	position Position
	stack    []Step // the last is next
	waiting  map[Seat][]orders.Order
	standing map[Seat][]orders.Order
	// written is the player-turn in which each seat last sent turn orders.
	written map[Seat]int
	progress
}

// progress is how far a game has come.
type progress struct {
	PlayerTurn int `json:"player_turn"` // from 1
	Rolls      int `json:"rolls"`       // dice used in this player-turn
	// Answered counts each seat's answers, to tell one question from the next.
	// Some are covert, so a seat may know only its own count.
	Answered map[Seat]int `json:"answered,omitempty"`
	Verdict  *Verdict     `json:"verdict,omitempty"`
}

// Verdict is how a game ended.
type Verdict struct {
	Winners []Seat `json:"winners"`
	Text    string `json:"text"`
}

// Env is what a game needs from outside while it runs.
type Env struct {
	// Dice returns die n, counted from 1, of a player-turn.
	Dice func(playerTurn, n, sides int) int
	// AfterStep, if set, is called between any two steps. The game is then
	// whole and can be saved, or replaced by Restore.
	AfterStep func(*Game)
}

// NewGame sets a game up and runs it to its first question.
func NewGame(rules Rules, env Env) (*Game, []Event) {
	position, steps := rules.Start()
	g := &Game{
		rules: rules, position: position,
		waiting: map[Seat][]orders.Order{}, standing: map[Seat][]orders.Order{}, written: map[Seat]int{},
		progress: progress{PlayerTurn: 1, Answered: map[Seat]int{}},
	}
	p := &Play{game: g, env: env}
	p.Push(steps...)
	p.run()
	return g, p.events
}

// Rules returns the rules that the game is played by.
func (g *Game) Rules() Rules { return g.rules }

// Over returns the verdict, or nil while the game runs.
func (g *Game) Over() *Verdict { return g.Verdict }

// Questions returns what the game is waiting for.
func (g *Game) Questions() []Question {
	if g.Verdict != nil || len(g.stack) == 0 {
		return nil
	}
	decision, ok := g.stack[len(g.stack)-1].(Decision)
	if !ok {
		return nil
	}
	questions := decision.Questions(g.position)
	for i, q := range questions {
		questions[i] = q.keyed(g.Answered[q.Seat])
	}
	return questions
}

// keyed gives a question a key if it has none, from how many its seat has answered.
func (q Question) keyed(answered int) Question {
	if q.Key == "" {
		q.Key = q.Kind + " " + strconv.Itoa(answered+1)
	}
	return q
}

func indexOf(questions []Question, seat Seat) int {
	return slices.IndexFunc(questions, func(q Question) bool { return q.Seat == seat })
}

// Question returns what the game is waiting for from one seat, if anything.
func (g *Game) Question(seat Seat) (Question, bool) {
	questions := g.Questions()
	i := indexOf(questions, seat)
	if i < 0 {
		return Question{}, false
	}
	return questions[i], true
}

// Resign ends the game against one seat.
func (g *Game) Resign(seat Seat) []Event {
	if g.Verdict != nil {
		return nil
	}
	winners := slices.DeleteFunc(slices.Clone(g.rules.Scenario().Seats), func(s Seat) bool { return s == seat })
	p := &Play{game: g}
	p.Finish(Verdict{Winners: winners, Text: orders.Capitalized(string(seat)) + " resigns."})
	return p.events
}
