package pbem

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/calendar"
	"github.com/umpire/umpire/store"
)

// mostOpenListed is how many open games one answer describes.
const mostOpenListed = 25

func listingRequests() []request {
	return []request{{
		forms:         []string{"games", "games open [from NAME]"},
		help:          "Lists your games, with whose turn it is and by when, and those that you watch or have organised. `games open` lists the games that have a seat free for anyone. Neither needs a ticket.",
		examples:      []string{"games", "games open"},
		fromStrangers: true, answer: answerGames,
	}}
}

func answerGames(c call) error {
	// Each list is given once, however often it is asked for.
	same := func(o orders.Order) bool {
		return o.Verb == c.Verb && o.Has("open") == c.Has("open") && o.Line < c.Line
	}
	switch {
	case holds(c.letter, same):
		return nil
	case c.Has("open"):
		return c.listOpenGames(c.Value(orders.Name))
	}
	return c.listGames()
}

// rank orders the parts of a list of games.
type rank int

const (
	wantsReader rank = iota
	playing
	following
)

// listed is one game in its reader's list.
type listed struct {
	name string
	rank rank
	// due is the reader's deadline, or zero.
	due   time.Time
	lines []string
}

// add sets a sentence under the game's name. Reports wrap no line that is indented.
func (l *listed) add(format string, args ...any) {
	const indent, columns = "       ", 72
	line := indent
	for word := range strings.FieldsSeq(fmt.Sprintf(format, args...)) {
		if len(line)+len(word) >= columns {
			l.lines, line = append(l.lines, line), indent
		}
		line += " " + word
	}
	l.lines = append(l.lines, line)
}

// listGames tells the author of every game in progress in which they have a part.
func (j *job) listGames() error {
	player := j.from.player
	var list []listed
	wanting := 0
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(player.Games, player.Follows)))) {
		entry, err := j.listGame(name)
		if err != nil {
			return err
		}
		if list = append(list, entry); entry.rank == wantsReader {
			wanting++
		}
	}
	if list == nil {
		j.headlineList("Your games")
		notify(j.reply, "No game is in progress for %s. If you were invited at another address, write from that one. "+
			"`games open` lists the games that anyone may join.", player.Address)
		return nil
	}
	slices.SortStableFunc(list, func(a, b listed) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Or(a.due, farOff).Compare(cmp.Or(b.due, farOff)))
	})
	if wanting == 0 {
		j.headlineList("Your games: none waits for you")
	} else {
		j.headlineList("Your games: " + orders.Counted(wanting, "answer") + " wanted")
	}
	for _, entry := range list {
		notify(j.reply, "%s", strings.Join(entry.lines, "\n"))
	}
	if list[0].rank != following {
		notify(j.reply, "Your seats are in: %s. For the latest report of one, send two lines like these:", strings.Join(player.Games, ", "))
		notify(j.reply, "    game %s\n    status", list[0].name)
	}
	return nil
}

// farOff sorts a game without a deadline after those with one.
var farOff = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)

// headlineList makes a list its answer's subject, unless something else is already.
func (j *job) headlineList(headline string) {
	if j.reply.Seat == "" && j.reply.Headline == "" && j.outcome != Refused {
		j.reply.Headline = headline
	} else {
		notify(j.reply, "%s.", headline)
	}
}

func (j *job) listGame(name string) (listed, error) {
	address, entry := j.from.player.Address, listed{name: name, rank: playing}
	game, _ := j.tx.Game(name) // one damaged game must not hide the rest
	if game == nil {
		entry.lines = []string{"    " + name}
		entry.add("It cannot be read. Please tell the host.")
		return entry, nil
	}
	if seatOf(game, address) == nil {
		entry.rank = following
	}
	entry.lines = []string{fmt.Sprintf("    %s (%s)", name, game.Scenario)}
	entry.add("%s.", orders.Capitalized("you "+orders.List(partsIn(game, address), "and")))
	var err error
	switch {
	case j.tx.Frozen(name):
		entry.add("It is frozen by a fault, and the host has been told.")
	case j.table != nil && j.table.Name == name && holds(j.in.lines, acts):
		entry.add("This report says how it stands after your letter.")
	default:
		err = j.listStanding(&entry, game)
	}
	if n := len(game.Observers); n > 0 {
		entry.add("It has %s.", orders.Counted(n, "observer"))
	}
	return entry, err
}

// partsIn says what an address does in a game, as verbs.
func partsIn(game *store.Game, address string) (parts []string) {
	for _, seat := range game.Seats {
		switch {
		case seat.Address != address:
		case hiddenSeat(game, seat.Name):
			parts = append(parts, "play a side drawn by lot")
		case seat.Resigned:
			parts = append(parts, "have resigned "+string(seat.Name))
		default:
			parts = append(parts, "play "+string(seat.Name))
		}
	}
	if slices.Contains(game.Observers, address) && (parts == nil || seatOf(game, address).Resigned) {
		parts = append(parts, "watch")
	}
	if game.Organiser == address || parts == nil {
		parts = append(parts, "organise")
	}
	return parts
}

// listStanding adds where a game stands, and for whom it waits. Only the reader's own
// deadline is given: another's moves when mail fails, which may have been private press.
func (j *job) listStanding(entry *listed, game *store.Game) error {
	address, missing := j.from.player.Address, absent(game)
	var own *seatTime
	var others []string
	clock := ""
	for i := range game.Seats {
		seat := &game.Seats[i]
		reading, err := readTime(j.tx, game, seat, j.now)
		for _, absence := range seat.Absences {
			if absence.Covers(j.now) && strings.HasPrefix(reading.Remark, stopAway) {
				reading.Remark = stopAway + " until " + calendar.End(absence.Until, j.zoneOf(address))
			}
		}
		switch {
		case err != nil:
			return err
		case !reading.Awaited:
			continue
		case seat.Address == address:
			own = &reading
		default:
			others = append(others, string(seat.Name)+remarked(reading))
		}
		clock = seat.Clock
	}
	wanted := "YOUR MOVE"
	if missing != nil {
		wanted, others = "YOU ARE INVITED, and have not joined", nil
		entry.add("Not begun: %s to join.", orders.List(missing, "and"))
	} else if clock != "" {
		entry.add("%s.", orders.Capitalized(clock))
	}
	if own != nil {
		entry.rank, entry.due = wantsReader, own.Deadline
		entry.add("%s%s.", wanted, remarked(*own))
	}
	if !entry.due.IsZero() {
		entry.add("Reply by %s.", j.localTime(address, entry.due))
	}
	for _, other := range others {
		entry.add("Waiting for %s.", other)
	}
	return nil
}

func remarked(reading seatTime) string {
	if reading.Remark == "" {
		return ""
	}
	return " (" + reading.Remark + ")"
}

// listOpenGames describes the games that have a free seat, from a name on. It is for
// anyone, so it gives no address.
func (j *job) listOpenGames(from string) error {
	names := j.tx.Vacancies(from, mostOpenListed+1)
	j.headlineList("Open games")
	example := ""
	for _, name := range names[:min(len(names), mostOpenListed)] {
		game, _ := j.tx.Game(name)
		if game == nil || j.closed(game) != "" {
			continue
		}
		heading := fmt.Sprintf("%s (%s) has room for %s.", name, game.Scenario, describeVacancies(game))
		if seatOf(game, j.from.player.Address) != nil {
			heading += " You have a seat in it."
		} else {
			example = cmp.Or(example, name)
		}
		notify(j.reply, "The game %s\n%s", heading, (&table{Game: game}).termsShowing(false))
	}
	if len(names) > mostOpenListed {
		notify(j.reply, "There are more. `games open from %s` lists them.", names[mostOpenListed])
	}
	switch {
	case example != "":
		notify(j.reply, "To be invited, send a line like `join %s`. Where several seats are free by name, add `as SEAT` to choose.", example)
	case names == nil:
		notify(j.reply, "No game has a free seat now. An organiser offers one with `seat SEAT open` in the letter that creates a game.")
	}
	return nil
}
