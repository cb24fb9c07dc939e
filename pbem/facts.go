package pbem

import (
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/store"
)

// GameFacts is all that is public of one game.
type GameFacts struct {
	GameSummary
	Title string `json:"title,omitempty"`
	// Organiser is empty if the host created the game.
	Organiser string `json:"organiser,omitempty"`
	// Terms are names and values, as in an invitation.
	Terms     [][2]string   `json:"terms,omitempty"`
	Observers []string      `json:"observers,omitempty"`
	Proposals []Proposal    `json:"proposals,omitempty"`
	Resigned  []engine.Seat `json:"resigned,omitempty"`
	Score     []string      `json:"score,omitempty"`
	// Verdict is nil until the game is over.
	Verdict *engine.Verdict `json:"verdict,omitempty"`
	// Events are the latest public ones, but for those that only serve an audit.
	Events     []string `json:"events,omitempty"`
	LedgerHead string   `json:"ledger_head,omitempty"`
	// Trouble says why some facts are missing, if they are.
	Trouble string `json:"trouble,omitempty"`
	// View is an onlooker's, or nil if the game has not begun.
	View *engine.View `json:"-"`
}

// Proposal is a motion that some seats have yet to agree to.
type Proposal struct {
	What   string        `json:"what"`
	For    []engine.Seat `json:"for"`
	Awaits []string      `json:"awaits"`
}

// Facts describes a game, with at most so many of its events.
func (s *Service) Facts(name string, events int) (facts GameFacts, err error) {
	err = s.opts.Store.View(func(tx *store.Tx) error {
		game, err := findGame(tx, name)
		if err != nil {
			return err
		}
		if facts.GameSummary, err = summarize(tx, game, s.opts.Now()); err != nil {
			return err
		}
		facts.Organiser, facts.Observers = game.Organiser, game.Observers
		// The host looks at a game most of all when its rules are failing.
		if err := guard(func() error { return s.readFacts(tx, game.Name, events, &facts) }); err != nil {
			facts.Trouble = (&fault{cause: err}).Discreet()
		}
		return nil
	})
	return facts, err
}

func (s *Service) readFacts(tx *store.Tx, name string, events int, facts *GameFacts) error {
	game, match, err := s.loadMatch(tx, name)
	if err != nil {
		return err
	}
	if facts.Events, err = latestPublic(tx, game, events); err != nil {
		return err
	}
	t := &table{Game: game, match: match}
	facts.Title, facts.LedgerHead = match.Rules().Scenario().Title, match.Ledger.Published
	row := func(name, value string) {
		if name != "dates" { // that is advice for a player
			facts.Terms = append(facts.Terms, [2]string{name, value})
		}
	}
	for _, option := range game.Options {
		row("option", option)
	}
	if game.RequireKeys {
		row("keys", "required")
	}
	t.describeTiming(row)
	t.describeAudience(row, true)
	for _, motion := range game.Motions {
		if !game.Over && !lotHidden(game) && t.liveMotion(motion.Kind, s.opts.Now()) != nil {
			facts.Proposals = append(facts.Proposals, Proposal{What: wordMotion(motion), For: motion.For, Awaits: t.undecided(&motion)})
		}
	}
	if !t.begun() {
		return nil
	}
	view := match.Game().View(engine.Onlooker)
	facts.Verdict, facts.Resigned = view.Over(), match.Game().Resigned
	sheet := view.Sheet()
	facts.Clock, facts.Score, facts.View = sheet.Clock, sheet.Score, &view
	return nil
}

func wordMotion(m store.Motion) string {
	switch {
	case m.Kind == motionExtend:
		length, _, _ := strings.Cut(m.Terms, " in ")
		return "extend by " + length
	case m.Kind == motionPause && m.Terms != "":
		return "pause until " + moment(pauseEnd(m.Terms))
	}
	return strings.Replace(m.Kind, "concede ", "concede to ", 1)
}

func latestPublic(tx *store.Tx, game *store.Game, most int) (texts []string, err error) {
	if most <= 0 {
		return nil, nil
	}
	events, err := tx.Events(game.Name, 0)
	for _, e := range events {
		if e.Public() && e.Kind != engine.DiceKey {
			texts = append(texts, e.Text)
		}
	}
	return texts[max(0, len(texts)-most):], err
}
