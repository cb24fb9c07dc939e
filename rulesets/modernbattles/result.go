package modernbattles

import "fmt"

// Result is a cell of a combat results table [7.65].
type Result string

// The results, apart from D1 to D4.
const (
	AttackerEliminated Result = "Ae"
	AttackerRetreats   Result = "A1"
	BothRetreat        Result = "Br"
	AttackerExchange   Result = "Ax"
	Exchange           Result = "Ex"
	DefenderEliminated Result = "De"
	// NoEffect is in no table, but a Rereading may give it.
	NoEffect Result = "-"
)

var meanings = map[Result]string{
	AttackerEliminated: "attacker eliminated",
	AttackerRetreats:   "attacker retreats",
	BothRetreat:        "both retreat",
	AttackerExchange:   "defender retreats, attacker takes losses",
	Exchange:           "exchange",
	"D1":               "defender retreats",
	"D2":               "defender retreats 2 hexes",
	"D3":               "defender retreats 3 hexes",
	"D4":               "defender retreats 4 hexes",
	DefenderEliminated: "defender eliminated",
}

// Routs reports whether the result is De, or one of D1 to D4.
func (r Result) Routs() bool { return r != "" && r[0] == 'D' }

// DefenderRetreat returns how far the result drives the defender.
func (r Result) DefenderRetreat() int {
	switch {
	case r == BothRetreat || r == AttackerExchange:
		return 1
	case r.Routs() && r != DefenderEliminated:
		return int(r[1] - '0')
	}
	return 0
}

// needsAssault reports whether the defender ignores the result when only fire
// attacks him [8.15].
func (r Result) needsAssault() bool { return r != DefenderEliminated && r.DefenderRetreat() < 2 }

// Meaning says in a few words what a result of the tables does.
func (r Result) Meaning() string { return meanings[r] }

// Strike reads one of the tables for an attack that is no combat, such as a bomb's.
// It returns the result, and the column and die in words.
func (b *Board) Strike(t Table, differential, die int, shifts ...Shift) (Result, string) {
	results := b.rules.charts.tables[t]
	column := columnOf(results, differential, shifts)
	words := fmt.Sprintf("%s table, column %s, die %d", t.title(), results.Heading(column), die)
	if shifted := describeShifts(shifts); shifted != "" {
		words = fmt.Sprintf("%+d %s, %s", differential, shifted, words)
	}
	return results.Result(column, die), words
}
