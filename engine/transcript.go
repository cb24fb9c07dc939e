package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/engine/orders"
)

// Transcript words a letter's orders as the ledger does, one to a line.
func Transcript(letter []orders.Order) string {
	lines := orders.Texts(letter)
	if len(letter) > 0 && !slices.ContainsFunc(letter, func(o orders.Order) bool { return !o.Regardless }) {
		lines = append(lines, "regardless")
	}
	return strings.Join(lines, "\n")
}

const lineNumbers = "\n# lines "

// numberedTranscript adds where the orders stood in their letter, which a halt
// cites, unless that is plain.
func numberedTranscript(letter []orders.Order) string {
	var numbers []string
	plain := true
	for i, o := range letter {
		numbers, plain = append(numbers, strconv.Itoa(o.Line)), plain && o.Line == i+1
	}
	if plain {
		return Transcript(letter)
	}
	return Transcript(letter) + lineNumbers + strings.Join(numbers, " ")
}

// EnteredOrders reads back the letter of an entry of the kind EntryOrders or EntryProxy.
func EnteredOrders(grammar *orders.Grammar, e ledger.Entry) ([]orders.Order, error) {
	text, numbered, _ := strings.Cut(e.Text, lineNumbers)
	text, regardless := strings.CutSuffix(text, "\nregardless")
	numbers := strings.Fields(numbered)
	var letter []orders.Order
	for line := range strings.Lines(text) {
		o, err := grammar.Parse(line)
		if err != nil || o.Role > orders.Standing {
			return nil, fmt.Errorf("%q is not an order of this game", strings.TrimSpace(line))
		}
		o.Line, o.Regardless = len(letter)+1, o.Regardless || regardless
		if len(letter) < len(numbers) {
			if o.Line, err = strconv.Atoi(numbers[len(letter)]); err != nil {
				return nil, fmt.Errorf("%q is not a line number", numbers[len(letter)])
			}
		}
		letter = append(letter, o)
	}
	return letter, nil
}

// Term returns the value of the line `NAME VALUE` in an entry that has such
// lines, or "".
func Term(e ledger.Entry, name string) string {
	for line := range strings.SplitSeq(e.Text, "\n") {
		if value, found := strings.CutPrefix(line, name+" "); found {
			return value
		}
	}
	return ""
}
