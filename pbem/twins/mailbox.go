package twins

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/emersion/go-message"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/mailtemplates/mapimage"
)

// mailbox keeps of each report all that its reader could learn anything from:
// the headers, the text, the HTML, the picture and the kinds of its other parts.
type mailbox struct {
	reports []string
	fault   error
}

// withoutHashes masks each run of 64 hexadecimal digits. Tickets need no mask: twins
// share their secret, and a seat's tickets hang on nothing but how many it has had.
func withoutHashes(text string) string {
	const length = 64
	var masked strings.Builder
	copied, run := 0, 0
	for i, c := range []byte(text) {
		if run++; (c < '0' || c > '9') && (c < 'a' || c > 'f') {
			run = 0
		} else if run == length {
			masked.WriteString(text[copied:i+1-length] + "HASH")
			copied, run = i+1, 0
		}
	}
	return masked.String() + text[copied:]
}

func (b *mailbox) Send(_ context.Context, _, _ string, raw []byte) error {
	var kept strings.Builder
	var picture string
	mail, err := message.Read(bytes.NewReader(raw))
	if err == nil {
		for field := mail.Header.Fields(); field.Next(); {
			if field.Key() != "Content-Type" { // its boundary is a hash of the content
				fmt.Fprintf(&kept, "%s: %s\n", field.Key(), field.Value())
			}
		}
		err = mail.Walk(func(_ []int, part *message.Entity, err error) error {
			kind, _, _ := part.Header.ContentType()
			switch kept.WriteString(kind + "\n"); {
			case err != nil:
			case strings.HasPrefix(kind, "text/"):
				_, err = io.Copy(&kept, part.Body)
			case strings.HasPrefix(kind, "image/"):
				digest := sha256.New()
				_, err = io.Copy(digest, part.Body)
				// It is too short to be masked as a hash.
				picture = fmt.Sprintf("the picture %x\n", digest.Sum(nil)[:16])
			}
			return err
		})
	}
	// The picture goes before the HTML, which differs whenever it does, but after the text, which says more.
	before, after, _ := strings.Cut(withoutHashes(kept.String()), "text/html\n")
	b.reports, b.fault = append(b.reports, before+picture+after), err
	return err
}

// sketch stands in for a picture with all that it would be drawn from, which takes far less
// time. The map is left out, since the text has the same ground.
func sketch(scene mapimage.Scene) mapimage.Picture {
	last := scene.Sheet.Map.Last()
	scene.Sheet.Map = nil
	data, err := json.Marshal(scene)
	if err != nil {
		panic(err) // a scene is plain data
	}
	return mapimage.Picture{PNG: []byte(withoutHashes(string(data))), Width: 1, Height: 1, First: hex.At(1, 1), Last: last}
}

// firstDifference says how two lists of reports differ, or returns nil.
func firstDifference(one, other []string) error {
	if len(one) != len(other) {
		return fmt.Errorf("one game sends %d reports and its twin %d", len(one), len(other))
	}
	for i := range one {
		if one[i] == other[i] {
			continue
		}
		a, b := strings.Split(one[i], "\n"), strings.Split(other[i], "\n")
		a, b = append(a, "(the end)"), append(b, "(the end)")
		for line := range min(len(a), len(b)) {
			if a[line] != b[line] {
				return fmt.Errorf("a report has %q in one game and %q in its twin", strings.TrimSpace(a[line]), strings.TrimSpace(b[line]))
			}
		}
	}
	return nil
}
