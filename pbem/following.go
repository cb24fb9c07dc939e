package pbem

import (
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// An address follows the games that it watches or has organised. Its player's record
// names them, so that nothing needs a search of all games.

// concerns reports whether an address has a part in a game, and so knows of it.
func concerns(game *store.Game, address string) bool {
	return seatOf(game, address) != nil || game.Organiser == address ||
		slices.Contains(game.Observers, address) || slices.Contains(game.Guests, address)
}

// isPublic reports whether anyone may learn that a game exists.
func isPublic(game *store.Game) bool { return game.AnyoneMayWatch || len(game.Offered) > 0 }

// unknownGame refuses a name, and offers the nearest among the author's own games and
// the open ones. Its words are the same for another's private game as for none.
func (j *job) unknownGame(name, none string) string {
	const mostSearched = 1000
	own := slices.Concat(j.from.player.Games, j.from.player.Follows)
	if gameName.MatchString(name) {
		none += " called " + name
	} else {
		none += " of that name"
	}
	for _, names := range [][]string{own, j.tx.Vacancies("", mostSearched)} {
		if meant := orders.Nearest(name, names); meant != "" && meant != name {
			return fmt.Sprintf("%s. Perhaps you meant %s", none, meant)
		}
	}
	return none + ". `games` lists yours, and `games open` those that anyone may join"
}

// editLists changes which games an address plays or follows. It keeps the author's copy
// in step, since a later line of the letter may store that.
func (j *job) editLists(address string, edit func(*store.Player)) error {
	if j.from != nil && j.from.player.Address == address {
		edit(&j.from.player)
	}
	return j.editPlayer(address, edit)
}

func (j *job) follow(address, game string) error {
	return j.editLists(address, func(p *store.Player) { p.Follows = including(p.Follows, game) })
}

func (j *job) unfollow(address, game string) error {
	if player, err := j.tx.Player(address); player == nil {
		return err
	}
	return j.editLists(address, func(p *store.Player) { p.Follows = excluding(p.Follows, game) })
}

// unfollowAll takes an address out of every game that it watches or has organised.
func (j *job) unfollowAll(address string) error { return j.refollow(address, "") }

// refollow passes all that an address follows to another, or with "" to nobody.
func (j *job) refollow(from, to string) error {
	player, err := j.tx.Player(from)
	if player == nil {
		return err
	}
	for _, name := range player.Follows {
		if err := errors.Join(j.unfollow(from, name), j.passOn(name, from, to)); err != nil {
			return err
		}
	}
	return nil
}

// passOn leaves the match alone, so it serves a frozen game too.
func (j *job) passOn(name, from, to string) error {
	game, err := j.tx.Game(name)
	if j.table != nil && j.table.Name == name {
		game = j.table.Game
	}
	if game == nil {
		return err
	}
	if game.Organiser == from {
		game.Organiser = to
	}
	for _, list := range []*[]string{&game.Observers, &game.Guests} {
		if slices.Contains(*list, from) {
			*list = excluding(excluding(including(*list, to), from), "")
		}
	}
	if to != "" {
		err = j.follow(to, name)
	}
	return errors.Join(err, j.tx.PutGame(game))
}

func including(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(slices.Clone(names), name)
}

func excluding(names []string, name string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(n string) bool { return n == name })
}
