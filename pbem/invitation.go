package pbem

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// DefaultInvitationsPerDay is the default of Options.InvitationsPerDay.
const DefaultInvitationsPerDay = 50

// unlistedShare is the multiple of InvitationsPerDay for all who create games
// without being organisers, since a forger can invent any number of them.
const unlistedShare = 2

func (s *Service) mayCreate(address string) bool {
	return s.opts.AnyoneMayCreate || s.isOrganiser(address)
}

// invitationAllowances returns those that a game's invitations count against.
func (j *job) invitationAllowances(game *charter) []allowance {
	all := []allowance{{tally: "invitations " + game.Organiser, limit: j.opts.InvitationsPerDay, kind: "for one address"}}
	if !j.isOrganiser(game.Organiser) {
		all = append(all, allowance{tally: "invitations", limit: j.opts.InvitationsPerDay * unlistedShare, kind: "for all who are not organisers"})
	}
	return all
}

// invitations counts the organiser's own seat and the open ones too, so that every
// kind of game has a bound.
func invitations(game *charter) (count int) {
	for _, seat := range game.holders() {
		if !seat.Bot() {
			count++
		}
	}
	return count
}

func (j *job) vetInvitations(game *charter, head orders.Order, wrong *objections) error {
	for _, a := range j.invitationAllowances(game) {
		used, err := j.tx.Tally(a.tally, j.now)
		if err != nil {
			return err
		}
		if used+invitations(game) > a.limit {
			wrong.add(head, "I send %s a day %s. Today %d have gone, and this game needs %d. Send it again after midnight UTC, "+
				"or ask the host to raise invitations_per_day", orders.Counted(a.limit, "invitation"), a.kind, used, invitations(game))
		}
	}
	return nil
}

func (j *job) countInvitations(game *charter) error {
	for _, a := range j.invitationAllowances(game) {
		for range invitations(game) {
			if _, err := j.tx.Count(a.tally, j.now); err != nil {
				return err
			}
		}
	}
	return nil
}

const keysRequired = "This game requires OpenPGP keys. If I do not have yours yet, first reply `key` with your public key attached."

// invitation asks a named player to join.
func (t *table) invitation(seat *store.Seat) []string {
	invited, decline := t.Organiser+" invites you", "To decline, reply `resign "+t.Name+"`."
	switch t.Organiser {
	case "":
		invited = "You are invited"
	case seat.Address:
		invited, decline = "You have created this game, and are", "To call the game off, reply `cancel "+t.Name+"`."
	}
	// Whoever took an open seat could otherwise learn the addresses by handing it to a friend.
	acquainted := !slices.Contains(t.Offered, seat.Name)
	if !acquainted {
		invited = "You are invited"
	}
	return append(t.proposal(invited, seat, decline, acquainted), "My reports are signed, and my public key is attached.")
}

// proposal says what is offered, and how to accept it.
func (t *table) proposal(invited string, seat *store.Seat, decline string, addresses bool) []string {
	scenario, side := t.book.Scenario(), string(seat.Name)
	advice := "Another side may move before you write again. To have a say in what your units do meanwhile, add standing orders " +
		"to your reply: `help standing` explains them."
	if hiddenSeat(t.Game, seat.Name) {
		side, advice = "a side drawn by lot", "You will be told your side when every player has joined. Until then I take no standing orders and no press."
	}
	text := []string{
		fmt.Sprintf("%s to play %s in %s (%s, %d turns).", invited, side, scenario.Title, scenario.ID, scenario.Turns),
		"To accept, reply with this line:",
		`    join "any phrase you like"`,
		"Your phrase is mixed into the dice, so that nobody can have chosen them. " + decline + " `help` lists all the orders.",
		advice,
		t.termsShowing(addresses),
	}
	if t.RequireKeys {
		text = append(text, keysRequired)
	}
	return text
}

// terms lays out who plays, and on what conditions.
func (t *table) terms() string { return t.termsShowing(true) }

func (t *table) termsShowing(addresses bool) string {
	var lines []string
	row := func(name, value string) { lines = append(lines, fmt.Sprintf("    %-10s %s", name, value)) }
	for _, place := range lineUp(t.Game, addresses) {
		row(place[0], place[1])
	}
	if len(t.Options) > 0 {
		row("with", strings.Join(t.Options, ", "))
	}
	t.describeTiming(row)
	if t.RequireKeys {
		row("keys", "every player needs an OpenPGP key")
	}
	t.describeAudience(row, addresses)
	if until := openUntil(t.Game); !until.IsZero() {
		row("open", "until "+until.UTC().Format("2 January")+", and then it is called off")
	}
	return strings.Join(lines, "\n")
}
