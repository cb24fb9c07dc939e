package assault

import "github.com/umpire/umpire/engine"

func (r *rules) Bot(v engine.View) string {
	b := ahead(v)
	side := b.SideOf(v.Seat())
	if _, q, _ := v.Asked(); q.Mode == engine.Choice {
		return "default\n"
	}
	letter := ""
	for u := range b.army(side) {
		if b.Turn == 0 || !side.Soviet() && u.onMap() {
			continue
		}
		text := "move " + u.Name + " toward " + b.Objectives[0].Middle().String()
		if u.onMap() && !u.Combat && u.Hex.Distance(b.Objectives[0].Middle()) < 7 {
			text = "formation " + u.Name + " combat"
		}
		if _, err := b.try(side, text, nil); err == nil {
			letter += text + "\n"
		}
	}
	return letter + "done\n"
}
