package console

import (
	"fmt"
	"io"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem"
)

// Outbox prints the mail that waits, address by address. running says whether a
// daemon is there to send it.
func Outbox(w io.Writer, backlogs []pbem.Backlog, running bool) {
	total := 0
	for _, b := range backlogs {
		total += len(b.Mails)
		fmt.Fprintf(w, "%s: %s waiting\n", printable(b.To), orders.Counted(len(b.Mails), "mail"))
		var rows [][]string
		for _, m := range b.Mails {
			about := "of no game"
			if m.Since.IsZero() {
				about = "damaged"
			} else if m.Game != "" {
				about = "of the game " + m.Game
			}
			rows = append(rows, []string{fmt.Sprint("mail ", m.Number), moment(m.Since), about})
		}
		columns(w, "  ", append(rows, failures(b, running)...))
		fmt.Fprintln(w)
	}
	switch {
	case total == 0:
		fmt.Fprintln(w, "The outbox is empty.")
	case running:
		fmt.Fprintf(w, "The outbox holds %s. --retry tries it all now, and --drop NUMBER gives one up.\n", orders.Counted(total, "mail"))
	default:
		fmt.Fprintf(w, "The outbox holds %s. No daemon is running; the next to start tries it all at once.\n", orders.Counted(total, "mail"))
	}
}

func failures(b pbem.Backlog, running bool) (rows [][]string) {
	if stop := b.Unreachable; stop != nil && stop.Bounced {
		rows = append(rows, []string{"bounced", moment(stop.Since), stop.Reason})
	} else if stop != nil && b.Failure == nil {
		rows = append(rows, []string{"failing since", moment(stop.Since), stop.Reason})
	} else if stop != nil {
		rows = append(rows, []string{"failing since", moment(stop.Since), ""})
	}
	if b.Failure == nil {
		return rows
	}
	rows = append(rows, []string{"last failure", moment(b.Failure.At), b.Failure.Reason})
	switch {
	case !running:
		rows = append(rows, []string{"next try", "at the next start", ""})
	case b.Failure.Next.After(b.Failure.At):
		rows = append(rows, []string{"next try", moment(b.Failure.Next), ""})
	}
	return rows
}
