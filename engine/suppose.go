package engine

// Suppose runs some steps, in place of those pending, on a copy of the seat's
// position, and returns that copy. As in a check no die falls, and it stops at the
// first question that would wait for mail.
func (v View) Suppose(steps ...Step) Position {
	g := blankGame(v.rules, v.position.SeenBy(v.seat))
	g.PlayerTurn, g.Resigned = v.playerTurn, v.resigned
	p := &Play{game: g, trial: &trial{author: v.seat, moved: true}}
	p.Push(steps...)
	p.run()
	return g.position
}
