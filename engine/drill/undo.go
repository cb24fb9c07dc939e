package drill

import (
	"fmt"
	"maps"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

func (turn) Copy(position engine.Position) engine.Position {
	c := *position.(*board)
	c.Units, c.Fired, c.Shelled = slices.Clone(c.Units), maps.Clone(c.Fired), slices.Clone(c.Shelled)
	return &c
}

// Mover is given only what Vet has passed.
func (turn) Mover(v engine.View, word string) (string, error) { return seen(v).unit(word).Handle, nil }

func (turn) TakenBack(v engine.View, after engine.Position, handles []string) (news []engine.Event, err error) {
	for _, handle := range handles {
		from, to := seen(v).unit(handle).Hex, after.(*board).unit(handle).Hex
		news = append(news, engine.Event{
			Kind: engine.Moved, Seat: v.Seat(), Hexes: []hex.Hex{from, to},
			Text: fmt.Sprintf("%s takes back its move to %s, and is in %s again.", handle, from, to),
		})
	}
	return news, nil
}

// noteProbe fixes a move that comes next to a face-down enemy, whose silence tells
// the mover something. A hidden one cannot count, since a refusal would betray it.
func noteProbe(p *engine.Play, mover *unit) {
	if enemy := inPlay(p).find(func(u unit) bool { return u.Face == faceDown && u.Seat != mover.Seat && u.Hex.Touches(mover.Hex) }); enemy != nil {
		p.BarUndo(fmt.Sprintf("%s has come next to the face-down %s, and seen whether it fires", mover.Handle, enemy.Handle))
	}
}
