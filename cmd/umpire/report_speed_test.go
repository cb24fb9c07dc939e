package main

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/mailtemplates/mapimage"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/transport"
)

// soloist plays against bots, and keeps only the last report.
type soloist struct {
	*testing.B
	service *pbem.Service
	now     time.Time
	last    []byte
}

func (s *soloist) Send(_ context.Context, _, _ string, raw []byte) error {
	s.last = raw
	return nil
}

func (s *soloist) check(err error) {
	if err != nil {
		s.Fatal(err)
	}
}

func (s *soloist) lastID() string {
	if s.last == nil {
		return ""
	}
	mail, err := letter.Parse(s.last)
	s.check(err)
	return mail.MessageID
}

func (s *soloist) write(text string) {
	s.now = s.now.Add(time.Hour)
	raw, err := compose.Build(compose.Message{
		From: "anna@example.org", To: "umpire@example.org", MessageID: fmt.Sprint(s.now.Unix(), "@example.org"), InReplyTo: s.lastID(), Date: s.now, Text: text,
	}, nil, nil)
	s.check(err)
	outcome, err := s.service.Receive(transport.Incoming{Raw: raw})
	if s.check(err); outcome != pbem.Accepted {
		s.Fatalf("this letter was %s:\n%s", outcome, text)
	}
	_, err = s.service.Flush(s.Context(), s)
	s.check(err)
}

// BenchmarkWholeReport times a `resend` after a seat's fourth letter: from the letter, through the
// store, to the signed mail. The terrain has been drawn before the clock starts.
func BenchmarkWholeReport(b *testing.B) {
	for _, scenario := range largest {
		rules, err := catalog().Open(scenario, nil)
		s := &soloist{B: b, now: time.Date(2026, time.June, 5, 9, 0, 0, 0, time.UTC)}
		s.check(err)
		s.service = newServiceDrawing(b, 1, &s.now, mapimage.Draw)
		lines, holder := []string{"new friday " + scenario}, "anna@example.org"
		for _, seat := range rules.Scenario().Seats {
			lines, holder = append(lines, fmt.Sprintf("seat %s %s", seat, holder)), "bot"
		}
		s.write(strings.Join(lines, "\n"))
		s.write("join")
		for range 4 {
			view, err := s.service.View(pbem.Tickets(s.lastID())[0])
			s.check(err)
			s.write(view.BotLetter())
		}
		for _, format := range []string{"pictures", "text"} {
			b.Run(scenario+"/"+format, func(b *testing.B) {
				s.B = b
				s.write("format " + format)
				for b.Loop() {
					s.write("resend")
				}
				if report := show(b, s.last); !strings.Contains(report.text, "== Map ==") || (report.picture != nil) != (format == "pictures") {
					b.Fatalf("this is not a whole report:\n%s", report.text)
				}
				b.ReportMetric(float64(len(s.last))/1000, "KB")
			})
		}
	}
}
