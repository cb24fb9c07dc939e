package engine

import "fmt"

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
