package transport

import (
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-smtp"
)

const anna, report = "anna@example.org", "Subject: turn 3\r\n\r\n.\r\ndone\r\n"

func TestSenderReusesAndRemakesItsConnection(t *testing.T) {
	for _, security := range []Security{None, TLS, StartTLS} {
		s, inbox := newSMTPServer(t, security, nil)
		sender := NewSender(s.account)
		for range 2 {
			for range 3 {
				check(sender.Send(t.Context(), umpire, anna, []byte(report)))
				if got := <-inbox; got != report {
					t.Errorf("%s: got %q", security, got)
				}
			}
			if n := s.hangUp(); n != 1 {
				t.Errorf("%s: %d connections for three mails", security, n)
			}
		}
		check(sender.Close())
		wantError(t, sender.Send(t.Context(), umpire, anna, nil), "closed")
	}
}

func TestKindsOfRefusal(t *testing.T) {
	s, inbox := newSMTPServer(t, None, map[string]error{
		"gone@example.org":   &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: "no such user"},
		"busy@example.org":   &smtp.SMTPError{Code: 451, Message: "greylisted"},
		"quota@example.org":  &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 4, 5}, Message: "enough for today"},
		"relay@example.org":  &smtp.SMTPError{Code: 554, Message: "Relay access denied"},
		"nobody@example.org": &smtp.SMTPError{Code: 530, Message: "log in first"},
		"odd@example.org":    &smtp.SMTPError{Code: 501, Message: "bad syntax"},
		"late@example.org":   &smtp.SMTPError{Code: 421, Message: "closing down"},
	})
	sender := NewSender(s.account)
	defer sender.Close()
	for _, c := range []struct {
		from, to, raw, phrase string
		permanent, all        bool
	}{
		{umpire, "gone@example.org", report, "no such user", true, false},
		{umpire, anna, strings.Repeat(report, 100), "size", true, false},
		{umpire, anna + ">\r\nRSET", report, "not a mail address", true, false},
		{umpire, "zoë@example.org", report, "ASCII", true, false},
		{umpire, "busy@example.org", report, "greylisted", false, false},
		{umpire, "quota@example.org", report, "enough for today", false, true},
		{umpire, "relay@example.org", report, "Relay", false, true},
		{umpire, "nobody@example.org", report, "log in first", false, true},
		{umpire, "odd@example.org", report, "bad syntax", true, false},
		{umpire, "late@example.org", report, "closing down", false, true},
		{"gone@example.org", anna, report, "may send from this address", false, true},
	} {
		err := sender.Send(t.Context(), c.from, c.to, []byte(c.raw))
		wantError(t, err, c.phrase)
		if Permanent(err) != c.permanent || AccountWide(err) != c.all {
			t.Errorf("%v: permanent %v, account-wide %v", err, Permanent(err), AccountWide(err))
		}
		check(sender.Send(t.Context(), umpire, anna, []byte(report)))
		<-inbox
	}
}

func TestSMTPServerThatStallsOrRefusesTheLogin(t *testing.T) {
	stalled := make(chan struct{}, 16)
	s, _ := newSMTPServer(t, None, map[string]error{anna: stall{stalled, t.Context().Done()}})
	// On a loaded machine an earlier command may time out first.
	var err error
	for s.account.Timeout = 100 * time.Millisecond; len(stalled) == 0; s.account.Timeout *= 2 {
		err = NewSender(s.account).Send(t.Context(), umpire, anna, []byte(report))
		wantError(t, err, "did not answer in time")
	}
	if Permanent(err) {
		t.Errorf("%v counts as permanent", err)
	}
	s.account.Username = anna
	if err := NewSender(s.account).Send(t.Context(), umpire, anna, nil); !AccountWide(err) {
		t.Errorf("%v does not count as account-wide", err)
	}
}

func TestAMailArrivesWholeWhateverItsLinesAreLike(t *testing.T) {
	for _, security := range []Security{None, TLS, StartTLS} {
		s, inbox := newSMTPServer(t, security, nil)
		sender := NewSender(s.account)
		for sent, want := range map[string]string{
			"a\r\n\r\nb.\r\n\r\n": "a\r\n\r\nb.\r\n\r\n",
			"a\r\n.\r\nQUIT\r\n":  "a\r\n.\r\nQUIT\r\n",
			".a\r\n":              ".a\r\n",
			"a\nb\r\n":            "a\r\nb\r\n",
			"a\r\nb":              "a\r\nb\r\n",
		} {
			check(sender.Send(t.Context(), umpire, anna, []byte(sent)))
			if got := <-inbox; got != want {
				t.Errorf("%s: %q arrives as %q", security, sent, got)
			}
		}
		check(sender.Close())
	}
}
