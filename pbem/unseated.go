package pbem

// answerUnseated deals with a letter whose ticket no seat honours, if the ticket has
// died or invites its reader to take over. Other such letters are of no game.
func (j *job) answerUnseated() (answered bool, err error) {
	ticket, l := j.from.ticket, j.in.lines
	switch {
	case ticket == nil || ticket.Serial == 0 && !ticket.Takeover:
		return false, nil
	case j.from.barred != nil:
		return true, j.answerWithoutGame()
	case ticket.Takeover:
		return j.answerSuccessor()
	}
	game, err := j.tx.Game(ticket.Game)
	if game == nil || attempts(l) && !holds(l, needsSeat) {
		// A dead ticket may be in anyone's hands, and proves nothing.
		j.from.entitled = false
		return false, err
	}
	j.reply.Game, j.doubtful = game.Name, true
	switch seat := game.Seat(ticket.Seat); {
	case hiddenSeat(game, seat.Name):
		j.refuse("The seat for which that report was written has changed hands or address, so the report takes no more orders. `games` lists your games.")
	case seatOf(game, ticket.Address) != nil:
		j.refuse("It answers a report from before the seat %s last changed hands, and such a report takes no orders. "+
			"Reply to a newer one. To have one sent, write a new mail of these two lines:", seat.Name)
		notify(j.reply, "    game %s\n    status", game.Name)
	case game.Over:
		j.refuse("You no longer had the seat %s when the game %s ended, and its reports take no more orders.", seat.Name, game.Name)
	case seat.Bot():
		j.refuse("My bot has the seat %s of the game %s now, so your reports take no more orders. The host can give you the seat back.", seat.Name, game.Name)
	default:
		j.refuse("The seat %s of the game %s has gone to another address, so the reports that came here take no more orders. "+
			"If that address is yours, reply to a report that went there. If this is a surprise, ask the host.", seat.Name, game.Name)
	}
	return true, nil
}
