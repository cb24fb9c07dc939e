package pbem

import (
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/umpire/umpire/store"
)

// alphabet is Crockford's: without I, L, O and U, which are taken for others.
const alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

var ticketShape = regexp.MustCompile(`(?i)\b[` + alphabet + `]{4}(-[` + alphabet + `]{4}){2}\b`)

// spell writes random bytes as groups of four characters. It starts with a
// letter, since the order grammar reads groups of digits as a path of hexes.
func spell(random []byte) string {
	const digits = 10
	code := []byte{alphabet[digits+int(random[0])%(len(alphabet)-digits)]}
	for i := 1; i < len(random); i++ {
		if i%4 == 0 {
			code = append(code, '-')
		}
		code = append(code, alphabet[int(random[i])%len(alphabet)])
	}
	return string(code)
}

// issueTicket makes the ticket of a seat's next report. Each seat counts its own,
// so a ticket tells nothing of how much mail the others have had.
func issueTicket(tx *store.Tx, t *table, seat *store.Seat, now time.Time) (string, error) {
	seat.Reports++
	return storeTicket(tx, t, fmt.Sprintf("ticket %s %d", seat.Name, seat.Reports), store.Ticket{
		Game: t.Name, Seat: seat.Name, Address: seat.Address,
		Serial: seat.Reports, Round: seat.Round, Clock: seat.Clock, Phases: t.phases(), Issued: now,
	})
}

// storeTicket gives a ticket a code that no other has, derived from the game's secret.
func storeTicket(tx *store.Tx, t *table, label string, ticket store.Ticket) (string, error) {
	for attempt := 0; ; attempt++ {
		random := t.match.Secret.Derive(fmt.Sprintf("%s %d", label, attempt))
		ticket.Code = spell(random[:12])
		taken, err := tx.Ticket(ticket.Code)
		if err != nil {
			return "", err
		}
		if taken == nil {
			return ticket.Code, tx.PutTicket(ticket)
		}
	}
}

// newKeyCode is shorter than a ticket, so that neither is taken for the other.
func newKeyCode() string {
	random := make([]byte, 8)
	_, _ = rand.Read(random) // documented never to fail
	return spell(random)
}

// Tickets returns all that has the shape of a ticket in a text, in upper case.
func Tickets(text string) []string {
	const most = 20
	codes := ticketShape.FindAllString(text, most)
	for i, code := range codes {
		codes[i] = strings.ToUpper(code)
	}
	return codes
}

// latestTicket returns the newest of the issued tickets that are for the same
// seat as the first, or nil. A long thread may show several.
func latestTicket(tx *store.Tx, codes []string) (*store.Ticket, error) {
	var latest *store.Ticket
	for _, code := range codes {
		t, err := tx.Ticket(code)
		if err != nil {
			return nil, err
		}
		if t != nil && (latest == nil || t.Game == latest.Game && t.Seat == latest.Seat && t.Serial > latest.Serial) {
			latest = t
		}
	}
	return latest, nil
}
