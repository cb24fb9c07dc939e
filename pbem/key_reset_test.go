package pbem

import (
	"slices"
	"strings"
	"testing"
)

func TestHostResetsALostKeyAndAllAreTold(t *testing.T) {
	c := newClub(t)
	c.duel()
	report := c.anna.latest()
	if _, err := c.ResetKey(c.anna.address); err == nil || !strings.Contains(err.Error(), "no key on file") {
		t.Errorf("with no key: %v", err)
	}
	c.anna.register()
	report = c.anna.answer(report, "move R1 0302", Accepted)
	c.readAll()

	games, err := c.ResetKey("Anna@example.org")
	if err != nil || !slices.Equal(games, []string{"mill"}) {
		t.Fatal(games, err)
	}
	c.flush()
	c.ben.next().says("has reset the OpenPGP key of red", "mill")
	if c.anna.inbox[c.anna.read].says("key off file").encrypted {
		t.Error("the notice is encrypted to the lost key")
	}

	// The audit wants a seat that has signed to go on signing, and the old key is void.
	check := c.unchanged()
	c.anna.answer(report, "attack 0402 with R1\ndone", Refused).says("You have signed in this game")
	c.anna.signs = false
	c.anna.answer(report, "attack 0402 with R1\ndone", Refused).says("You have signed in this game")
	check()
	c.anna.key = c.newKey(c.anna.address)
	c.anna.register()
	c.anna.answer(report, "attack 0402 with R1\ndone", Accepted)
}
