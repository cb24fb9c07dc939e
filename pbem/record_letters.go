package pbem

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/store"
)

// The kinds of ledger entry that the service writes, all sealed. They are permanent.
const (
	// EntryKey is a seat's armoured public key, before the first letter signed by it.
	EntryKey = "key"
	// EntryLetter is the line `received TIME`, an armoured signature, an empty
	// line, and exactly the text that was signed.
	EntryLetter = "letter"
	// EntryLetterHash has the line `sha256 HEX` in place of that text, and then
	// the letter's order lines. Format 1 left those out.
	EntryLetterHash = "letter-hash"
)

var (
	// mailAddress and headerCopy find a mail address or a copy of a header, which some mail programs
	// put inside the signature.
	mailAddress = regexp.MustCompile(`[^\s@]@[^\s@]`)
	headerCopy  = regexp.MustCompile(`(?i)^(from|to|cc|subject|message-id):`)
	gameLine    = regexp.MustCompile(`(?i)\bgame\s+(\S+)\s+ticket\s+[0-9a-z-]+`)
)

// Addressed returns the game and the ticket that a letter names, in its own text
// or else in what it quotes. Either may be "".
func Addressed(body *letter.Body, l orders.Letter) (game, ticket string) {
	if found := gameLine.FindStringSubmatch(body.Quoted + body.Footer); found != nil {
		game = found[1]
		// Of several tickets the service takes the newest, which only it can tell.
		if codes := slices.Compact(Tickets(body.Quoted + body.Footer)); len(codes) == 1 {
			ticket = codes[0]
		}
	}
	if line, ok := l.Find("game"); ok {
		game, ticket = line.Value(orders.Name), cmp.Or(line.Value(orders.Code), ticket)
	}
	return strings.ToLower(game), strings.ToUpper(ticket)
}

// Attempts reports whether a text was meant as orders. Of the texts in one mail,
// the service reads the first that was.
func Attempts(l orders.Letter) bool { return attempts(l) }

// noteSignature enters the proof of who wrote a letter in the ledger.
func (j *job) noteSignature(seat *store.Seat, l orders.Letter) {
	t, key, body := j.table, j.from.signer, j.in.body
	if key == nil {
		return
	}
	note := func(kind, text string) {
		t.change.Entries = append(t.change.Entries, t.match.Note(kind, seat.Name, text, true))
	}
	// A renewed key has the same fingerprint, and may have a new subkey.
	if digest := fmt.Sprintf("%x", sha256.Sum256(key.Bytes())); seat.Signer != digest {
		seat.Signer = digest
		note(EntryKey, key.Armoured())
	}
	signed := body.Signature.Signed
	head := fmt.Sprintf("received %s\n%s\n\n", j.in.Received.UTC().Format(time.RFC3339), strings.TrimSpace(body.Signature.Armoured()))
	if game, _ := Addressed(body, l); game == t.Name && j.in.share == nil && !namesAnother(body, game) && goesInWhole(body, l) {
		note(EntryLetter, head+string(signed))
		return
	}
	lines := []string{fmt.Sprintf("%ssha256 %x", head, sha256.Sum256(signed))}
	for _, o := range l.Orders {
		if acts(o) || !substantial(o) && o.Verb != "game" {
			lines = append(lines, o.Text)
		}
	}
	note(EntryLetterHash, strings.Join(lines, "\n"))
}

// The two halves of a `game` line, in lower case. One expression for the whole would be
// tried at every byte of a letter.
var (
	beforeGame = regexp.MustCompile(`^\W*$`)
	afterGame  = regexp.MustCompile(`^\s+([a-z0-9_-]+)`)
)

// namesAnother reports whether a text may hold another game's ticket or orders where they
// were not read, as below `end`.
func namesAnother(body *letter.Body, game string) bool {
	text := strings.ToLower(body.Text + "\n" + body.Footer + "\n" + body.Quoted)
	start := 0
	for line := range strings.Lines(text) {
		if before, _, found := strings.Cut(line, "game"); found && beforeGame.MatchString(before) {
			if name := afterGame.FindStringSubmatch(text[start+len(before)+len("game"):]); name != nil && name[1] != game {
				return true
			}
		}
		start += len(line)
	}
	return false
}

// goesInWhole reports whether a signed text is fit for every seat to read.
func goesInWhole(body *letter.Body, l orders.Letter) bool {
	const longest = 64 << 10
	signed, decoded := body.Signature.Signed, body.Text+body.Footer
	// A quoted report may hold another seat's private press.
	quotes := strings.TrimSpace(gameLine.ReplaceAllString(body.Quoted, "")) != "" || isPasted(decoded)
	private := says(l, "press") || quotes || len(body.Attachments) > 0 || body.KeyError != nil || isPersonal(string(signed)) || isPersonal(decoded)
	return !private && len(signed) <= longest && utf8.Valid(signed)
}

// isPasted finds the headings and bars of a report that has no marks of quotation.
func isPasted(text string) bool {
	return strings.Contains("\n"+text, "\n== ") || strings.Contains("\n"+text, "\n|")
}

func isPersonal(text string) bool {
	for line := range strings.Lines(text) {
		if strings.Contains(line, "@") && mailAddress.MatchString(line) || strings.Contains(line, ":") && headerCopy.MatchString(line) {
			return true
		}
	}
	return false
}
