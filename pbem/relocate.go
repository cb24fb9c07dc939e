package pbem

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// A change of address takes two codes. The one mailed to the address on file proves
// that its holder wants it. The one mailed to the new address catches a typing
// mistake, and keeps a player from putting a key on file for someone else.

// mostRelocations bounds the codes that one player can have mailed to others in a day.
const mostRelocations = 5

func addressRequests() []request {
	return []request{
		{
			forms: []string{"relocate ADDRESS [CODE CODE]"}, needs: needsTicket,
			help:     "Moves your games in progress, those that you watch, your key, your time zone, your format and your absences to a new mail address. Send it in reply to a report. I mail one code to each address, and you send the line again with both.",
			examples: []string{"relocate anna@example.net", "relocate anna@example.net M4TQ-8ZC2 K7RW-2HXD"},
			vet:      vetRelocation, apply: applyRelocation,
		},
		unsubscribeRequest(), subscribeRequest(), forgetRequest(),
	}
}

func codesOf(o orders.Order) []string {
	var codes []string
	for _, w := range o.Words {
		if w.Slot == orders.Code {
			codes = append(codes, strings.ToUpper(w.Value))
		}
	}
	slices.Sort(codes)
	return codes
}

func vetRelocation(c call) error {
	j, o := c.job, c.Order
	player, to, codes := j.from.player, o.Value(orders.Address), codesOf(o)
	asked, _ := j.tx.Tally("relocations "+player.Address, j.now)
	there, _ := j.tx.Player(to)
	switch move := player.Move; {
	case c.repeated() || says(c.letter, "key", "confirm", "timezone", "format", "watch", "unwatch", "away"):
		return c.object("A letter changes one address or one key. Send this line in a letter of its own")
	case !IsAddress(to) || to == player.Address || strings.EqualFold(to, j.opts.Address):
		return c.object("Give the new address at which you want your reports, like anna@example.org")
	case silenced(j.tx, to):
		return c.object("That address has asked not to be written to. Send `subscribe` from it first")
	case j.heldRivalSeat(to):
		return c.object("That address has held another seat in one of your games, and knows its secrets. Choose another")
	case codes == nil && asked >= mostRelocations:
		return c.object("I mail codes for %d changes of address a day. Ask again after midnight UTC", mostRelocations)
	case codes == nil:
	case move == nil || move.Address != to || !slices.Equal(codes, move.Codes) || j.in.Received.After(move.Expires):
		return c.object("Those codes are wrong, used or more than a week old. Copy both exactly, or send `relocate %s` for new ones", to)
	case there != nil && (len(there.Games) > 0 || there.Key != nil && !bytes.Equal(there.Key, player.Key)):
		return c.object("That address has games or a key of its own here. Choose another")
	case slices.ContainsFunc(player.Games, j.tx.Frozen):
		return c.object("One of your games is frozen by a fault. Change your address once it goes on")
	}
	return nil
}

// applyRelocation carries out `relocate`, in either of its steps.
func applyRelocation(c call) error {
	j, o := c.job, c.Order
	player, to := j.from.player, o.Value(orders.Address)
	if codesOf(o) != nil {
		return j.relocate(player, to)
	}
	here, there := j.newCode(), j.newCode()
	player.Move = &store.Move{Address: to, Codes: slices.Sorted(slices.Values([]string{here, there})), Expires: j.now.Add(offerLife)}
	notify(j.reply, "I have mailed a code to %s. To move all your games there, reply to this report within a week with this line, "+
		"and that code at its end:", to)
	notify(j.reply, "    relocate %s %s", to, here)
	notify(j.reply, "If you did not ask for that, show this report to nobody, and tell the host.")
	second := &store.Report{Headline: "Your code for a change of address"}
	notify(second, "%s has asked me to send their wargame reports to this address. If that is you, add this code to the line "+
		"that I sent there. If not, do nothing.", player.Address)
	notify(second, "    %s", there)
	_, err := j.tx.Count("relocations "+player.Address, j.now)
	return errors.Join(err, j.tx.PutPlayer(&player), j.enqueue(j.tx, second, to, false))
}

// relocate moves all that a player has, and sends the position of each game to the
// new address. The old one keeps the key too, since it may be an organiser's.
func (j *job) relocate(player store.Player, to string) error {
	from, moved := player.Address, player
	moved.Address, moved.Offers, moved.Move, moved.Follows = to, nil, nil, nil
	if err := errors.Join(
		j.editPlayer(to, func(p *store.Player) { moved.Follows = p.Follows; *p = moved }),
		j.tx.PutPlayer(&store.Player{Address: from, Key: player.Key, Zone: player.Zone, Format: player.Format, Follows: player.Follows}),
		j.refollow(from, to), j.tx.Reach(to),
	); err != nil {
		return err
	}
	for _, name := range player.Games {
		if err := j.atTable(name, func(there *job) error { return there.rehome(from, to) }); err != nil {
			return err
		}
	}
	farewell := &store.Report{Headline: "Your games have moved"}
	notify(farewell, "Your reports now go to %s, and those that I sent here no longer take orders. If you did not ask for that, tell the host.", to)
	return j.enqueue(j.tx, farewell, from, false)
}

// rehome is no change of holder: the clock, the key and any consent stay as they are.
func (j *job) rehome(from, to string) error {
	t := j.table
	for _, seat := range t.people() {
		if seat.Address != from {
			continue
		}
		if err := moveLastReport(j.tx, t.Name, seat, to); err != nil {
			return err
		}
		press, err := j.redirect(seat, to)
		if err != nil {
			return err
		}
		t.recap(seat)
		r := t.draft(seat.Name)
		r.Press = append(r.Press, press...)
		notify(r, "Your reports now come to this address. Reply to this one, and not to any that went to %s.", from)
	}
	return nil
}

// heldRivalSeat reports whether an address has had a seat opposed to one of the
// author's. A change of address must not be a way round the rule for handovers.
func (j *job) heldRivalSeat(address string) bool {
	return slices.ContainsFunc(j.from.player.Games, func(name string) bool {
		game, _ := j.tx.Game(name)
		return game != nil && slices.ContainsFunc(game.Seats, func(s store.Seat) bool {
			return s.Address != j.from.player.Address && slices.Contains(s.Former, formerMark(game, address))
		})
	})
}
