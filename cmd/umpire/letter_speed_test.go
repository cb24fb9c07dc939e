package main

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/audit"
	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/load"
	"github.com/umpire/umpire/store"
)

func got[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var asInMain = sync.OnceFunc(collectSeldom)

// crowdOf returns an umpire with so many live games, whose store is not yet on the disk.
func crowdOf(tb testing.TB, scenario string, games int) *load.Crowd {
	asInMain()
	c := got(load.NewCrowd(catalog(), scenario))
	tb.Cleanup(func() { _ = c.Close() })
	must(tb, c.Grow(tb.Context(), games))
	return c
}

// rehearsal is one letter that can be sent again and again, to its game as it then stood.
type rehearsal struct {
	*load.Crowd
	letter *load.Letter
	game   *store.Game
	ticket *store.Ticket
	// reports are those of the last time, by address, and costs those of every time.
	reports map[string][]byte
	costs   costs
}

// rehearseGame has the bots play a game to its end, or until a certain letter is due, and
// returns the letters.
func rehearseGame(tb testing.TB, c *load.Crowd, game string, until func(*load.Letter) bool) (all []*rehearsal) {
	for l := got(c.Turn(game)); l != nil; l = got(c.Turn(game)) {
		r := &rehearsal{Crowd: c, letter: l}
		must(tb, c.Store.View(func(tx *store.Tx) error {
			r.game, r.ticket = got(tx.Game(game)), got(tx.Ticket(l.Ticket))
			return nil
		}))
		if all = append(all, r); until != nil && until(l) {
			break
		}
		must(tb, c.Play(l))
	}
	return all
}

// rewind puts the game back, with a ticket that has not been used, and signs the letter anew.
func (r *rehearsal) rewind(tb testing.TB) {
	must(tb, r.Store.Update(func(tx *store.Tx) error {
		for i, seat := range got(tx.Game(r.game.Name)).Seats {
			r.game.Seats[i].Reports, r.game.Seats[i].LastReport = seat.Reports, seat.LastReport
		}
		r.ticket.Code = pbem.Tickets(r.game.Seat(r.letter.Seat).LastReport)[0]
		return errors.Join(tx.PutGame(r.game), tx.PutTicket(*r.ticket))
	}))
	r.letter = got(r.Write(r.game.Name, r.letter.Seat, r.letter.Orders))
}

func (r *rehearsal) Send(_ context.Context, _, to string, raw []byte) error {
	r.reports[to] = raw
	return nil
}

// deliver takes the letter from its raw bytes to the reports' raw bytes, and empties the outbox.
func (r *rehearsal) deliver(tb testing.TB) {
	r.reports = map[string][]byte{}
	must(tb, r.Hand(r.letter))
	if retry := got(r.Service.Flush(tb.Context(), r)); !retry.IsZero() || len(r.reports) != 2 {
		tb.Fatalf("%d reports were sent for these orders:\n%s", len(r.reports), r.letter.Orders)
	}
}

func (r *rehearsal) once(tb testing.TB) {
	r.rewind(tb)
	r.costs.take(func() { r.deliver(tb) })
}

// costs are those of the same work, done many times.
type costs struct {
	cpu  time.Duration
	wall []time.Duration
}

func (c *costs) take(work func()) {
	watch := load.Stopwatch()
	work()
	cost := watch()
	c.cpu, c.wall = c.cpu+cost.CPU, append(c.wall, cost.Wall)
}

// milliseconds gives the mean of the CPU time, which has the collector's share in it, and
// the median of the wall time, which other programs disturb.
func (c *costs) milliseconds() (cpu, wall float64) {
	return c.cpu.Seconds() * 1000 / float64(len(c.wall)), slices.Sorted(slices.Values(c.wall))[len(c.wall)/2].Seconds() * 1000
}

func (c *costs) report(b *testing.B, prefix string) {
	cpu, wall := c.milliseconds()
	b.ReportMetric(cpu, prefix+"cpu-ms")
	b.ReportMetric(wall, prefix+"wall-ms")
	b.ReportMetric(0, "ns/op") // which would count the rewinding
}

// reportAgainst also reports another's costs, and how many times those these are.
func (c *costs) reportAgainst(b *testing.B, name string, other *costs) {
	c.report(b, "")
	other.report(b, name+"-")
	cpu, wall := c.milliseconds()
	otherCPU, otherWall := other.milliseconds()
	b.ReportMetric(cpu/otherCPU, "cpu-ratio")
	b.ReportMetric(wall/otherWall, "wall-ratio")
}

func orderCount(l *load.Letter) int { return strings.Count(l.Orders, "\n") + 1 }

// thirtyOrders returns the first turn of the bots' games that has exactly 30 orders, and an attack.
func thirtyOrders(tb testing.TB, c *load.Crowd) *rehearsal {
	fits := func(l *load.Letter) bool { return orderCount(l) == 30 && strings.Contains(l.Orders, "attack ") }
	for number := 1; ; number++ {
		must(tb, c.Grow(tb.Context(), number))
		if all := rehearseGame(tb, c, load.GameName(number), fits); fits(all[len(all)-1].letter) {
			return all[len(all)-1]
		}
	}
}

// floor returns the work that any referee must do for a letter that has been delivered:
// check its signature, commit once, and sign and encrypt texts as long as its reports.
func (r *rehearsal) floor(tb testing.TB) func() {
	signature := got(got(letter.Parse(r.letter.Raw)).Open(nil, nil)).Signature
	author, texts := r.PlayerKey(r.letter.From).Public(), map[string][]byte{}
	for to, raw := range r.reports {
		texts[to] = []byte(got(got(letter.Parse(got(compose.Decrypt(raw, r.PlayerKey(to))))).OpenReport()).Verbatim)
	}
	return func() {
		now := time.Now()
		must(tb, signature.Verify(author, now))
		must(tb, r.Store.Update(func(tx *store.Tx) error { return tx.PutLastLetter(now) }))
		for to, text := range texts {
			got(r.PlayerKey(to).Public().Encrypt(append(got(r.Key.Sign(text, now)).Packet, text...), now))
		}
	}
}

// BenchmarkLetter takes a signed turn of Jerusalem to two signed and encrypted text reports,
// through a store on the disk, by turns with the floor.
func BenchmarkLetter(b *testing.B) {
	r := thirtyOrders(b, crowdOf(b, historical, 10))
	must(b, r.Settle(b.TempDir()))
	r.deliver(b)
	floor, least := r.floor(b), costs{}
	for b.Loop() {
		r.once(b)
		least.take(floor)
	}
	r.costs.reportAgainst(b, "floor", &least)
}

// BenchmarkMechWarLetter is the same for the letter with the most moves in a whole game of the
// scenario with the most units.
func BenchmarkMechWarLetter(b *testing.B) {
	all := rehearseGame(b, crowdOf(b, "mechwar/breakthrough", 1), load.GameName(1), nil)
	moves := func(r *rehearsal) int { return strings.Count(r.letter.Orders, "move ") }
	r := slices.MaxFunc(all, func(a, b *rehearsal) int { return moves(a) - moves(b) })
	must(b, r.Settle(b.TempDir()))
	for b.Loop() {
		r.once(b)
	}
	r.costs.report(b, "")
	b.ReportMetric(float64(orderCount(r.letter)), "orders")
}

// BenchmarkLastTurn sends one text to a game in its last turn and to another in its first. No
// move is legal in both, so it gives a standing order and writes to the enemy.
func BenchmarkLastTurn(b *testing.B) {
	for scenario, standing := range map[string]string{historical: "standing retreat toward 0514", "mechwar/breakthrough": "standing fire within 8"} {
		b.Run(scenario, func(b *testing.B) {
			c := crowdOf(b, scenario, 2)
			all := rehearseGame(b, c, load.GameName(1), nil)
			last := all[len(all)-1]
			all = rehearseGame(b, c, load.GameName(2), func(l *load.Letter) bool {
				return l.Seat == last.letter.Seat && strings.HasSuffix(l.Orders, "done") && !strings.Contains(l.Orders, "deploy ")
			})
			first := all[len(all)-1]
			must(b, c.Settle(b.TempDir()))
			last.letter.Orders = standing + "\npress all \"Good luck.\""
			first.letter.Orders = last.letter.Orders
			for b.Loop() {
				first.once(b)
				last.once(b)
			}
			last.costs.reportAgainst(b, "first", &first.costs)
		})
	}
}

// BenchmarkManyGames sends BenchmarkLetter's letter to an umpire with 10,000 live games and to one with 10.
func BenchmarkManyGames(b *testing.B) {
	few, many := thirtyOrders(b, crowdOf(b, historical, 10)), thirtyOrders(b, crowdOf(b, historical, 10_000))
	must(b, errors.Join(few.Settle(b.TempDir()), many.Settle(b.TempDir())))
	for b.Loop() {
		few.once(b)
		many.once(b)
	}
	many.costs.reportAgainst(b, "ten", &few.costs)
}

// BenchmarkVerify audits the record of a game of Jerusalem whose letters are all signed.
func BenchmarkVerify(b *testing.B) {
	c := crowdOf(b, historical, 1)
	rehearseGame(b, c, load.GameName(1), nil)
	record := audit.File{Name: pbem.RecordFile, Data: got(c.Service.Record(load.GameName(1)))}
	var all costs
	for b.Loop() {
		all.take(func() {
			if finding := got(audit.Verify(catalog(), record)); len(finding.Gaps) > 0 {
				b.Fatal(finding)
			}
		})
	}
	all.report(b, "")
}
