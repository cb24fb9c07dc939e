package pbem

import "testing"

// FuzzLetter holds that no text breaks the service, that a letter with a ticket
// is never passed over, and that only an accepted one has any effect.
func FuzzLetter(f *testing.F) {
	for _, text := range []string{
		takeMillford, "check\n" + takeMillford, "join \"x\"\nresign mill", "press all \"a\nb\"\nmap 0000\nhelp if",
		"new x drill/duel\nseat red a@example.org\nseat blue bot\ndeadline 999 weeks", "key\nconfirm A", "game mill ticket\nstatus",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c := clubFor(t)
		c.duel()
		unchanged := c.unchanged()
		outcome, err := c.Receive(incoming(c.anna.write(c.anna.latest(), text)))
		if err != nil || outcome == Failed || outcome == Ignored || !c.flush().IsZero() {
			t.Fatalf("the letter was %s, with the error %v", outcome, err)
		}
		if outcome != Accepted {
			unchanged()
			c.anna.next()
			c.ben.hearsNothing()
		}
	})
}
