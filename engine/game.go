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
	// drafts are the plots that wait for their phase, and sealed those that wait
	// to be opened.
	drafts, sealed map[Seat][]Plot
	// riding marks the seats whose waiting turn orders came in a plotting phase.
	riding map[Seat]bool
	trail  trail
	// tried says that the game is a copy on which a letter is being checked.
	tried bool
	progress
}

// progress is how far a game has come.
type progress struct {
	PlayerTurn int `json:"player_turn"` // from 1
	Rolls      int `json:"rolls"`       // dice used in this player-turn
	// Thrown words those dice, for publishing with their key.
	Thrown []string `json:"thrown,omitempty"`
	// SecretRolls counts the secret dice of the whole game. No seat may know it.
	SecretRolls int `json:"secret_rolls,omitempty"`
	// OwnRolls counts each seat's own secret dice.
	OwnRolls map[Seat]int `json:"own_rolls,omitempty"`
	// Phases counts the plotting phases that have ended, and Seals their seals.
	Phases int `json:"phases,omitempty"`
	Seals  int `json:"seals,omitempty"`
	// Resigned lists the seats that have given up while the game plays on.
	Resigned []Seat `json:"resigned,omitempty"`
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
	// SecretDice returns secret die n, counted from 1, of the game. If it is nil,
	// Dice is asked, for player-turn 0.
	SecretDice func(n, sides int) int
	// Salt returns the salt for a seal. If it is nil, seals hide nothing.
	Salt func(unsalted Opening) string
	// AfterStep, if set, is called between any two steps. The game is then
	// whole and can be saved, or replaced by Restore.
	AfterStep func(*Game)
	// watch is AfterStep for a replay, which needs the events too.
	watch func(*Play)
}

// NewGame sets a game up and runs it to its first question.
func NewGame(rules Rules, env Env) (*Game, []Event) {
	g, events := newGame(rules, env)
	return g, withoutPlaceholders(events)
}

func newGame(rules Rules, env Env) (*Game, []Event) {
	position, steps := rules.Start()
	g := blankGame(rules, position)
	p := &Play{game: g, env: env}
	p.Push(steps...)
	p.run()
	return g, p.events
}

func blankGame(rules Rules, position Position) *Game {
	return &Game{
		rules: rules, position: position,
		waiting: map[Seat][]orders.Order{}, standing: map[Seat][]orders.Order{}, written: map[Seat]int{},
		drafts: map[Seat][]Plot{}, sealed: map[Seat][]Plot{}, riding: map[Seat]bool{},
		progress: progress{PlayerTurn: 1, Answered: map[Seat]int{}},
	}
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
	questions := unanswered(decision, g.position, g.plotted())
	for i, q := range questions {
		questions[i] = q.keyed(g.Answered[q.Seat])
	}
	return questions
}

// unanswered returns a decision's questions, but for the seats that have sealed a plot.
func unanswered(d Decision, position Position, plotted []Seat) []Question {
	return slices.DeleteFunc(d.Questions(position), func(q Question) bool { return slices.Contains(plotted, q.Seat) })
}

// Occasion returns the key of the question that a seat may answer now, or "".
// It outlasts the answer if that is a plot, or a letter for a Gatherer, which may still
// be replaced.
func (g *Game) Occasion(seat Seat) string {
	if phase, open := phaseOn(g.stack); open && slices.Contains(phase.Seats, seat) {
		return phase.Name
	}
	if len(g.stack) > 0 {
		if gatherer, gathers := g.stack[len(g.stack)-1].(Gatherer); gathers {
			return gatherer.Occasion(g.position, seat)
		}
	}
	q, _ := g.Question(seat)
	return q.Key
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
