package engine

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine/orders"
)

// Request is how a report puts a question. Its fields are those of Sheet, and each
// example would be accepted now.
type Request struct {
	Wanted         string
	Text, Examples []string
}

// Say adds a paragraph.
func (r *Request) Say(format string, args ...any) {
	r.Text = append(r.Text, fmt.Sprintf(format, args...))
}

// Show adds an example.
func (r *Request) Show(format string, args ...any) {
	r.Examples = append(r.Examples, fmt.Sprintf(format, args...))
}

// Ask puts a request on the sheet, in place of any that it had.
func (s *Sheet) Ask(r Request) { s.Wanted, s.Request, s.Examples = r.Wanted, r.Text, r.Examples }

// KeepLegal drops the examples that a view's seat could not send now, each by itself.
func (r *Request) KeepLegal(v View) {
	r.Examples = slices.DeleteFunc(r.Examples, func(example string) bool {
		o, err := v.rules.Grammar().Parse(example)
		return err != nil || o.Role != orders.Query && v.problems([]orders.Order{o}) != nil
	})
}
