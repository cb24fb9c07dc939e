package firemove

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
)

// Copy implements engine.Retractor.
func (part) Copy(position engine.Position) engine.Position { return position.(*Board).Clone() }

// Mover implements engine.Retractor.
func (part) Mover(v engine.View, word string) (string, error) {
	u, err := Seen(v).Find(v.Seat(), word)
	if err != nil {
		return "", err
	}
	return u.Name, nil
}

// TakenBack implements engine.Retractor.
func (part) TakenBack(v engine.View, position engine.Position, names []string) ([]engine.Event, error) {
	units, err := position.(*Board).findAll(v.Seat(), names)
	var news []engine.Event
	for _, u := range units {
		now := Seen(v).Unit(u.ID)
		e := engine.Event{Kind: engine.Moved, Seat: v.Seat(), Hexes: lists.Where([]hex.Hex{now.Hex, u.Hex}, func(h hex.Hex) bool { return h != hex.None })}
		if e.Text = fmt.Sprintf("%s takes back its move to %s, and is in %s again", u, now.Hex, u.Hex); u.Hex == hex.None {
			e.Text = u.Name + " takes back its order, and has yet to arrive"
		} else if now.LeftAt != hex.None {
			e.Text = fmt.Sprintf("%s takes back its march off the map, and is in %s again", u, u.Hex)
		}
		news = append(news, e)
	}
	return news, err
}
