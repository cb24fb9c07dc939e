package pbem

import "testing"

func endsWithRecord(r *received, phrases ...string) {
	r.Helper()
	if r.says("THE GAME IS OVER").says(phrases...).attachment(RecordFile) == nil {
		r.Error("the final report has no record")
	}
}

func TestADrawTakesEveryPlayersConsent(t *testing.T) {
	c := newClub(t)
	c.triangle()
	c.anna.reply("draw three", Accepted).says("waits for blue and green", "draw three withdraw")
	c.ben.next().says("The player of red offers to call the game a draw.", "To agree", "draw three refuse")
	c.anna.reply("draw three", Refused).says("agreed to that already")
	c.ben.reply("draw three", Accepted).says("waits for green").omits("GAME IS OVER")
	c.cleo.reply("status", Accepted).says("To agree")
	c.cleo.reply("draw three\nplot nothing", Refused).says("would end the game")
	c.readAll()
	endsWithRecord(c.cleo.reply("draw three", Accepted), "Nobody wins", "The players agree to a draw.")
	endsWithRecord(c.anna.next(), "Nobody wins")
	c.ben.reply("draw three", Refused).says("The game is over")
}

func TestAnOfferCanBeRefusedOrWithdrawn(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.ben.reply("draw mill refuse", Refused).says("No such offer")
	c.anna.reply("draw mill", Accepted)
	c.ben.reply("draw mill refuse", Accepted).omits("To agree")
	c.anna.next().says("blue refuses the offer").omits("waits for blue")
	c.ben.reply("draw mill", Accepted).omits("GAME IS OVER")
	c.ben.reply("draw mill withdraw", Accepted).says("blue withdraws the offer")
	c.anna.reply("draw mill", Accepted).omits("GAME IS OVER")
}

func TestAnOfferLapsesOnceEachSeatHasHadATurn(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.anna.reply("done\ndraw mill", Accepted)
	c.ben.next().says("YOUR MOVE", "To agree")
	// What a seat does in secret does not touch it.
	c.ben.reply("standing retreat ask", Accepted).says("To agree")
	c.anna.hearsNothing()
	c.ben.reply("done", Accepted).says("has lapsed")
	c.ben.reply("draw mill", Accepted).omits("GAME IS OVER")
}

func TestAnOfferLapsesWithAChangeOfHolder(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.ben.reply("draw mill", Accepted)
	c.replace("mill", "blue", c.cleo.address)
	c.anna.next().says("All offers and proposals lapse").omits("To agree")
	c.anna.reply("draw mill", Accepted).omits("GAME IS OVER")
}

func TestProseAndMisnamedGamesEndNothing(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new later drill/duel\nseat red anna@example.org\nseat blue ben@example.org", Accepted)
	c.anna.reply("draw later", Refused).says("has not begun")
	c.duel()
	defer c.unchanged()()
	c.anna.reply("draw later", Refused).says("This game is called mill")
	c.anna.reply("Concede defeat", Refused)
	c.anna.reply("concede mill to red", Refused).says("Choose blue")
	c.anna.reply("draw mill\nconcede mill", Refused).says("one line about")
	c.anna.mail("game mill\nconcede mill", Refused).says("no ticket")
	c.anna.reply("check\nconcede mill", Checked)
	c.ben.hearsNothing()
}

func TestAConcessionEndsADuelAtOnce(t *testing.T) {
	c := newClub(t)
	c.duel()
	endsWithRecord(c.ben.reply("concede mill", Accepted), "won by Red")
	endsWithRecord(c.anna.next(), "You win", "The game is conceded to red.")
}

func TestThreeSeatsMustConcedeToTheSameOne(t *testing.T) {
	c := newClub(t)
	c.triangle()
	c.anna.reply("concede three", Refused).says("Say who wins", "blue or green")
	c.anna.reply("concede three to green", Accepted).says("waits for blue")
	c.cleo.next().says("offers to concede the game to green").omits("To agree")
	c.ben.next().says("To agree", "concede three to green")
	c.ben.reply("concede three to red", Accepted).omits("GAME IS OVER")
	c.readAll()
	c.ben.reply("concede three to green", Accepted)
	endsWithRecord(c.cleo.next(), "You win")
}

func TestARefusalThatNamesNoGameIsNotToldToAgree(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.anna.reply("draw mill", Accepted)
	c.ben.reply("draw refuse", Refused).says("To offer or accept a draw, write `draw mill`", "`draw mill refuse`")
	c.ben.reply("concede withdraw", Refused).says("To give it up, write `concede mill`", "`concede mill refuse`")
}
