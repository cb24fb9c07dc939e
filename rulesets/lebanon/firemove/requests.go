package firemove

import "github.com/umpire/umpire/engine"

// request words the question that a view's seat is asked.
func (b *Board) request(v engine.View, decision engine.Decision) engine.Request {
	var r engine.Request
	switch decision.(type) {
	case deployment:
		return engine.Request{Wanted: "deploy", Examples: []string{"done"}}
	case gathering, part:
		return engine.Request{Wanted: "move and attack", Examples: []string{"done"}}
	case bidChoice:
		r.Wanted = "place a marker, or pass"
	case consentChoice:
		r.Wanted = "agree to a joint attack, or refuse"
	case lossChoice:
		r.Wanted = "choose your loss"
	case retreatChoice:
		r.Wanted = "retreat, or resist"
	case displacementChoice:
		r.Wanted = "make way for a retreat"
	case advanceChoice:
		r.Wanted = "advance after combat"
	default:
		return b.rules.exclusive.Request(v)
	}
	r.Show("default")
	return r
}
