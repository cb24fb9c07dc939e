//go:build unix

package dovecottest

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/pbem/realmail"
)

func TestIdleWakesTheDaemon(t *testing.T) {
	for name, s := range map[string]settings{"TLS": {}, "STARTTLS": {startTLS: true}} {
		t.Run(name, func(t *testing.T) {
			// A backup starts the journal, which has a login of its own.
			s.backup = "[backup]\nevery_hours = 0\n"
			h := serving(t, s)
			p := h.player(anna)
			// The first may be found by the poll with which the daemon starts.
			for _, verb := range []string{"join", "resign", "press"} {
				p.ask(verb)
			}
			// Dovecot would let a client on loopback log in without TLS.
			logins := 0
			for line := range strings.Lines(h.provider.Log()) {
				if strings.Contains(line, "Login: user=<"+umpire) {
					logins++
					wantText(t, line, ", TLS")
				}
			}
			if logins != 1 {
				t.Errorf("the daemon logged in %d times, want once", logins)
			}
		})
	}
}

func TestCertificateIsVerified(t *testing.T) {
	h := newHost(t, realmail.OAuth2{})
	h.write("ca.pem", string(realmail.NewCertificate(t).Authority))
	for _, s := range []settings{{}, {startTLS: true}} {
		h.configure(s)
		wantText(t, h.run(1, "serve", "--config", "config.toml"), "IMAP", "SMTP", "certificate", "ca_file")
	}
	if strings.Contains(h.provider.Log(), umpire) {
		t.Error("the daemon gave its name to a server that it could not trust")
	}
}

func TestLetterThatWasOpenedInWebmailFirst(t *testing.T) {
	h := newHost(t, realmail.OAuth2{})
	h.configure(settings{})
	p := h.player(anna)
	p.send(question("join"))
	h.provider.Visit(umpire, func(inbox *realmail.Inbox) {
		if inbox.Next(); inbox.Unread() != 0 {
			t.Fatal("opening the letter did not mark it")
		}
	})
	h.start()
	p.isAnswered("join")
}

func TestLetterInJunk(t *testing.T) {
	h := serving(t, settings{junk: true})
	p := h.player(anna)
	p.ask("join")
	p.send(realmail.Plain("new siege jerusalem/historical\nseat israel bot\nseat jordan " + anna + "\n"))
	p.next().Says("Invitation")
	h.provider.DeliverToJunk(umpire, p.letter(realmail.Plain("join\n")))
	p.next().Says("YOUR MOVE")
}

func TestChangedUIDValidity(t *testing.T) {
	h := serving(t, settings{})
	p := h.player(anna)
	p.ask("join")
	p.ask("resign")
	var before uint32
	h.provider.Visit(umpire, func(inbox *realmail.Inbox) { before = inbox.UIDValidity })
	h.provider.Migrate(umpire)
	h.provider.Visit(umpire, func(inbox *realmail.Inbox) {
		if inbox.UIDValidity == before {
			t.Fatal("UIDVALIDITY is as it was")
		}
	})
	// The old letter comes again and must get no answer, and the new one has a UID
	// that the daemon has seen.
	p.ask("press")
	wantText(t, h.log(), "dealt with already")
}

func TestABacklogIsFetchedAndMarkedInBatches(t *testing.T) {
	h := newHost(t, realmail.OAuth2{})
	h.configure(settings{})
	p, verbs := h.player(anna), []string{"join", "resign", "press"}
	const filler = 20
	for _, verb := range verbs {
		p.send(question(verb))
		for range filler {
			p.send("Auto-Submitted: auto-replied\r\n" + realmail.Plain("I am away.\n"))
		}
	}
	h.start()
	for _, verb := range verbs {
		p.isAnswered(verb)
	}
	p.ask("status")
	h.stop()
	h.start()
	p.ask("map")
	if ignored := strings.Count(h.log(), "mail ignored"); ignored != len(verbs)*filler {
		t.Errorf("%d mails were passed over in two runs, want each of %d once", ignored, len(verbs)*filler)
	}
}
