package console

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/pbem"
)

// Each folder of templates picks some sections of a report, so that the host sees
// a position just as a player would.
//
//go:embed templates
var templates embed.FS

func sections(folder string, view engine.View) (string, error) {
	overrides, err := fs.Sub(templates, "templates/"+folder)
	if err != nil {
		return "", err
	}
	renderer, err := mailtemplates.New(overrides)
	if err != nil {
		return "", err
	}
	mail, err := renderer.Render(mailtemplates.Report{View: &view})
	return strings.TrimSpace(mail.Text), err
}

// Map draws the map of a view.
func Map(view engine.View) (string, error) { return sections("map", view) }

// Secrets is pbem.Secrets in words.
type Secrets struct {
	Seats []SeatSecrets `json:"seats"`
	Fault string        `json:"fault,omitempty"`
	// Untold counts the players whose mail about this look was still in the outbox.
	Untold int `json:"untold"`
}

// SeatSecrets is what one seat knows, and has ordered.
type SeatSecrets struct {
	Seat   engine.Seat `json:"seat"`
	Holder string      `json:"holder"`
	Text   string      `json:"text"`
}

// LayOutSecrets words each seat's view, with or without its map.
func LayOutSecrets(secrets pbem.Secrets, maps bool) (*Secrets, error) {
	out := &Secrets{Fault: secrets.Fault}
	for _, seat := range secrets.Seats {
		text, err := seatText(seat, maps)
		if err != nil {
			return nil, err
		}
		out.Seats = append(out.Seats, SeatSecrets{Seat: seat.Seat, Holder: seat.Holder, Text: text})
	}
	return out, nil
}

func seatText(seat pbem.SeatSecrets, withMap bool) (string, error) {
	switch {
	case seat.View == nil && len(seat.Early) == 0:
		return "It has given no orders.", nil
	case seat.View == nil:
		return "Its standing orders, for when the game begins:\n| " + strings.Join(seat.Early, "\n| "), nil
	}
	text, err := sections("seat", *seat.View)
	if err != nil || !withMap {
		return text, err
	}
	drawn, err := Map(*seat.View)
	return text + "\n\n" + drawn, err
}
