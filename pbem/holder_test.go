package pbem

import (
	"strings"
	"testing"
)

func (c *club) replace(game, seat, address string) {
	c.Helper()
	c.readAll()
	must(c, c.Replace(game, seat, address))
	c.flush()
}

func TestTheHostGivesASeatToAnotherAddressWithItsHistoryAndSecrets(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.ben.reply("standing retreat ask", Accepted)
	c.anna.reply("move R1 0302\ndone", Accepted)

	c.replace("mill", "blue", "Cleo@example.org")
	c.cleo.next().says("YOUR MOVE", "You now play blue", "standing retreat ask", "0302", "Dice anchor")
	c.ben.next().says("You no longer have your seat").omits("ticket")
	c.anna.next().says("The host has given the seat blue to another address.", "now go to cleo@example.org")
	c.cleo.reply("done", Accepted).says("WAITING")
	c.ben.hearsNothing()
}

func TestTheHostGivesASeatToTheBotAndBack(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.replace("mill", "red", "bot")
	c.ben.next().says("The host has given the seat red to the umpire's bot.", "YOUR MOVE")
	c.replace("mill", "red", c.anna.address)
	c.anna.next().says("You now play red")
	c.ben.reply("done", Accepted)
	c.anna.next().says("YOUR MOVE")
}

func TestTheHostIsRefusedAWrongReplacement(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.replace("mill", "blue", c.cleo.address)
	defer c.unchanged()()
	for _, wrong := range [][4]string{
		{"mil", "red", "bot", "perhaps you meant mill"},
		{"mill", "rod", "bot", "choose red or blue"},
		{"mill", "red", "dora", "not a mail address"},
		{"mill", "red", umpire, "umpire's own address"},
		{"mill", "red", c.anna.address, "has that seat already"},
		{"mill", "red", c.cleo.address, "secrets of both"},
		{"mill", "red", c.ben.address, "secrets of both"},
	} {
		if err := c.Replace(wrong[0], wrong[1], wrong[2]); err == nil || !strings.Contains(err.Error(), wrong[3]) {
			t.Errorf("%v gave %v", wrong, err)
		}
	}
}
