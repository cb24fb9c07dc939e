package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/umpire/umpire/engine/nested"
	"github.com/umpire/umpire/engine/orders"
)

// savedGame is a storage format: its field names are permanent.
type savedGame struct {
	progress
	Position json.RawMessage       `json:"position"`
	Steps    []savedStep           `json:"steps"`
	Waiting  map[Seat][]savedOrder `json:"waiting,omitempty"`
	Standing map[Seat][]savedOrder `json:"standing,omitempty"`
	Written  map[Seat]int          `json:"written,omitempty"`
	Drafts   map[Seat][]savedPlot  `json:"drafts,omitempty"`
	Sealed   map[Seat][]savedPlot  `json:"sealed,omitempty"`
	Riding   map[Seat]bool         `json:"riding,omitempty"`
	Undo     *savedTrail           `json:"undo"`
}

type savedPlot struct {
	Verb  string   `json:"verb"`
	Lines []string `json:"lines,omitempty"`
	Final bool     `json:"final,omitempty"`
	Name  string   `json:"name,omitempty"`
	Seal  int      `json:"seal,omitempty"`
	Salt  string   `json:"salt,omitempty"`
}

type savedStep struct {
	Name string          `json:"name"`
	Data json.RawMessage `json:"data"`
}

// savedOrder keeps an order in the player's words, which every later release
// must parse anyway.
type savedOrder struct {
	Line       int    `json:"line"`
	Text       string `json:"text"`
	Regardless bool   `json:"regardless,omitempty"`
}

// MarshalJSON saves the whole game, secrets included.
func (g *Game) MarshalJSON() ([]byte, error) {
	saved := savedGame{
		progress: g.progress, Waiting: saveOrders(g.waiting), Standing: saveOrders(g.standing), Written: g.written,
		Drafts: savePlots(g.drafts), Sealed: savePlots(g.sealed), Riding: g.riding,
	}
	var err error
	if saved.Position, err = json.Marshal(g.position); err != nil {
		return nil, err
	}
	if saved.Undo, err = g.trail.save(); err != nil {
		return nil, err
	}
	for _, step := range g.stack {
		data, err := json.Marshal(step)
		if err != nil {
			return nil, fmt.Errorf("saving step %s: %w", step.StepName(), err)
		}
		saved.Steps = append(saved.Steps, savedStep{Name: step.StepName(), Data: data})
	}
	return nested.Marshal(&saved, "position", &saved.Position)
}

func saveOrders(bySeat map[Seat][]orders.Order) map[Seat][]savedOrder {
	saved := map[Seat][]savedOrder{}
	for seat, list := range bySeat {
		for _, o := range list {
			saved[seat] = append(saved[seat], savedOrder{Line: o.Line, Text: o.Text, Regardless: o.Regardless})
		}
	}
	return saved
}

func savePlots(bySeat map[Seat][]Plot) map[Seat][]savedPlot {
	saved := map[Seat][]savedPlot{}
	for seat, list := range bySeat {
		for _, plot := range list {
			s := savedPlot{Verb: plot.Verb, Final: plot.Final, Name: plot.Name, Seal: plot.Seal, Salt: plot.salt}
			s.Lines = orders.Texts(plot.Lines)
			saved[seat] = append(saved[seat], s)
		}
	}
	return saved
}

// LoadGame reads a game that MarshalJSON saved.
func LoadGame(rules Rules, data []byte) (*Game, error) {
	g := &Game{rules: rules}
	return g, g.Restore(data)
}

// Restore replaces the game's state with a saved one.
func (g *Game) Restore(data []byte) error {
	saved := savedGame{progress: progress{Answered: map[Seat]int{}}, Written: map[Seat]int{}, Riding: map[Seat]bool{}}
	err := nested.Unmarshal(data, &saved, "position", &saved.Position)
	if err != nil {
		return fmt.Errorf("reading a saved game: %w", err)
	}
	loaded := Game{rules: g.rules, written: saved.Written, riding: saved.Riding, progress: saved.progress}
	if loaded.position, err = g.rules.LoadPosition(saved.Position); err != nil {
		return fmt.Errorf("reading a saved position: %w", err)
	}
	if loaded.stack, err = loadSteps(append(slices.Clip(g.rules.Steps()), Plotting{}, Sealing{}, sealDraft{}, rewind{}), saved.Steps); err != nil {
		return err
	}
	if loaded.waiting, err = loadOrders(g.rules.Grammar(), saved.Waiting); err != nil {
		return err
	}
	if loaded.standing, err = loadOrders(g.rules.Grammar(), saved.Standing); err != nil {
		return err
	}
	if loaded.drafts, err = loadPlots(g.rules.Grammar(), saved.Drafts); err != nil {
		return err
	}
	if loaded.sealed, err = loadPlots(g.rules.Grammar(), saved.Sealed); err != nil {
		return err
	}
	if err = loaded.loadTrail(saved.Undo); err != nil {
		return err
	}
	*g = loaded
	return nil
}

// mostStepBytes is far more than any game has pending. It keeps a record that a dishonest
// host has padded from holding up the audit.
const mostStepBytes = 1 << 18

func loadSteps(known []Step, saved []savedStep) ([]Step, error) {
	var stack []Step
	size := 0
	for _, s := range saved {
		if size += len(s.Name) + len(s.Data); size > mostStepBytes {
			return nil, errors.New("the saved game has more steps pending than any game could")
		}
		i := slices.IndexFunc(known, func(step Step) bool { return step.StepName() == s.Name })
		if i < 0 {
			return nil, fmt.Errorf("the saved game has a step %q that this release does not know: upgrade umpire", s.Name)
		}
		step := reflect.New(reflect.TypeOf(known[i]))
		if err := json.Unmarshal(s.Data, step.Interface()); err != nil {
			return nil, fmt.Errorf("reading saved step %s: %w", s.Name, err)
		}
		stack = append(stack, step.Elem().Interface().(Step))
	}
	return stack, nil
}

func loadOrders(grammar *orders.Grammar, saved map[Seat][]savedOrder) (map[Seat][]orders.Order, error) {
	bySeat := map[Seat][]orders.Order{}
	for seat, list := range saved {
		for _, s := range list {
			o, err := grammar.Parse(s.Text)
			if err != nil {
				return nil, fmt.Errorf("reading a saved order of %s: %w", seat, err)
			}
			o.Line, o.Regardless = s.Line, s.Regardless
			bySeat[seat] = append(bySeat[seat], o)
		}
	}
	return bySeat, nil
}

func loadPlots(grammar *orders.Grammar, saved map[Seat][]savedPlot) (map[Seat][]Plot, error) {
	bySeat := map[Seat][]Plot{}
	for seat, list := range saved {
		for _, s := range list {
			plot := Plot{Verb: s.Verb, Final: s.Final, Name: s.Name, Seal: s.Seal, salt: s.Salt}
			for _, line := range s.Lines {
				o, err := grammar.Parse(line)
				if err != nil {
					return nil, fmt.Errorf("reading a saved plot of %s: %w", seat, err)
				}
				plot.Lines = append(plot.Lines, o)
			}
			bySeat[seat] = append(bySeat[seat], plot)
		}
	}
	return bySeat, nil
}
