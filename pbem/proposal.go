package pbem

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/calendar"
	"github.com/umpire/umpire/store"
)

// An extension or a pause needs every player's consent, so that nobody can stall a
// lost game. Each is a motion, of the kind that its verb names. An extension's terms
// are its length and the turn that it is for. A pause's are its end, if it has one.
const (
	motionExtend = "extend"
	motionPause  = "pause"
)

var proposalNames = map[string]string{motionExtend: "extension", motionPause: "pause"}

func timeRequests() []request {
	return []request{
		timezoneRequest(), awayRequest(),
		{
			forms: []string{"extend [by] N hours|hour|days|day|weeks|week", "extend [by] a|an|one hour|day|week", "extend no|cancel"}, needs: needsTicket,
			help: "Proposes to put back the present deadline, or accepts that. It takes effect once every player has sent the same line, " +
				"and lapses when the turn ends. `extend no` refuses or withdraws it.",
			examples: []string{"extend 3 days", "extend no"},
			vet:      vetExtend, apply: applyExtend,
		},
		{
			forms: []string{"pause", "pause no|cancel", "pause until|till|for DATE..."}, needs: needsTicket,
			help: "Proposes to stop every clock, until a date or until someone sends `resume`. It takes effect once every other player has " +
				"answered `pause`. Orders are still taken meanwhile. `pause no` refuses or withdraws it.",
			examples: []string{"pause", "pause until 10 January", "pause no"},
			vet:      vetPause, apply: applyPause,
		},
		{
			forms: []string{"resume"}, needs: needsTicket,
			help: "Ends a pause, unless it is the host's. Whoever is to move then has the full time for it.",
			vet:  vetResume, apply: applyResume,
		},
	}
}

func refuses(o orders.Order) bool { return o.Has("no") || o.Has("cancel") }

// unfitProposal says why a line about the game's clocks cannot be taken, or "".
func (c call) unfitProposal() string {
	switch t := c.table; {
	case t.ended():
		return "The game is over, and has no clocks. Leave this line out"
	case t.resigned(c.seat):
		return "You have resigned this game, and have no say in its clocks"
	case c.repeated():
		return fmt.Sprintf("Keep one `%s` line in a letter", c.Verb)
	case refuses(c.Order) && t.liveMotion(c.Verb, c.now) == nil:
		cure := "Leave this line out"
		if c.Verb == motionPause && t.Pause.Covers(c.now) {
			cure = "To end the one in force, write `resume`"
		}
		return fmt.Sprintf("No %s is proposed. %s", proposalNames[c.Verb], cure)
	}
	return ""
}

// extension returns the length that an order asks for, or 0 if that is out of range.
func extension(o orders.Order) time.Duration {
	var words []string
	for _, w := range o.Words {
		words = append(words, w.Value)
	}
	by, _ := calendar.ParseDuration(strings.TrimPrefix(strings.Join(words, " "), "by "))
	return by
}

func vetExtend(c call) error {
	switch by := extension(c.Order); {
	case c.unfitProposal() != "":
		return c.object("%s", c.unfitProposal())
	case refuses(c.Order):
	case c.table.DeadlineHours == 0:
		return c.object("This game has no deadline, so there is none to extend. Take your time")
	case by == 0:
		return c.object("An extension is between an hour and %s long", calendar.Length(calendar.Longest))
	}
	return nil
}

func vetPause(c call) error {
	switch {
	case c.unfitProposal() != "":
		return c.object("%s", c.unfitProposal())
	case refuses(c.Order):
	case len(c.Words) > 0:
		switch pause, err := c.period(); {
		case isIdle(c.Order, err):
		case err != nil:
			return c.refuseFor(err)
		case pause.From.After(c.now):
			return c.object("A pause begins when all have agreed. Give only its end, or use `away` for days that lie ahead")
		}
	case c.table.Pause.Covers(c.now) && c.table.Pause.Until.IsZero() && c.table.liveMotion(motionPause, c.now) == nil:
		return c.object("The game is paused already. `resume` ends that")
	}
	return nil
}

func vetResume(c call) error {
	switch t := c.table; {
	case c.unfitProposal() != "":
		return c.object("%s", c.unfitProposal())
	case says(c.letter, motionPause):
		return c.object("A letter cannot both pause and resume. Keep one of the lines")
	case !t.HostPause.IsZero() && !t.Pause.Covers(c.now):
		return c.object("The host has paused this game, and only the host can end that. Leave this line out: orders are still taken")
	}
	return nil
}

// occasion tells one turn's deadlines from the next one's.
func (t *table) occasion() string {
	if !t.begun() {
		return "lobby"
	}
	return fmt.Sprint(t.match.Game().PlayerTurn, ".", t.phases())
}

// liveMotion returns the motion of a kind, unless its time has gone by.
func (t *table) liveMotion(kind string, now time.Time) *store.Motion {
	m := t.motion(kind)
	if m == nil || kind == motionExtend && !strings.HasSuffix(m.Terms, " in "+t.occasion()) || kind == motionPause && passed(pauseEnd(m.Terms), now) {
		return nil
	}
	return m
}

func (t *table) dropLapsedProposals(now time.Time) {
	for kind := range proposalNames {
		if t.liveMotion(kind, now) == nil {
			t.dropMotion(kind)
		}
	}
}

func pauseEnd(terms string) time.Time {
	end, _ := time.Parse(time.RFC3339, terms) // zero for a pause without one
	return end
}

// consent puts the author behind a proposal, and reports whether that carries it.
func (c call) consent(terms, what string) (carried bool) {
	t := c.table
	t.dropLapsedProposals(c.now)
	m, verb := t.motion(c.Verb), "proposes"
	if m != nil && m.Terms == terms {
		if verb = "agrees to"; slices.Contains(m.For, c.seat.Name) && t.undecided(m) != nil {
			return false
		}
	}
	if t.second(c.seat.Name, c.Verb, terms) == nil {
		return true
	}
	t.announceNotice(c.seat.Name, orders.Capitalized(fmt.Sprintf("%s %s %s.", seatLabel(t.Game, c.seat.Name), verb, what)), "act propose "+c.Verb)
	return false
}

func (c call) dissent() error {
	t, verb := c.table, "refuses"
	if m := t.motion(c.Verb); m != nil && slices.Contains(m.For, c.seat.Name) {
		verb = "withdraws from"
	}
	t.dropMotion(c.Verb)
	sentence := fmt.Sprintf("%s %s the proposed %s, so it is off.", seatLabel(t.Game, c.seat.Name), verb, proposalNames[c.Verb])
	t.announceNotice(c.seat.Name, orders.Capitalized(sentence), "act refuse "+c.Verb)
	return nil
}

func applyExtend(c call) error {
	if refuses(c.Order) {
		return c.dissent()
	}
	t, length := c.table, calendar.Length(extension(c.Order))
	if !c.consent(length+" in "+t.occasion(), "an extension of "+length) {
		return nil
	}
	t.announceNotice("", fmt.Sprintf("All agree, so the deadline is extended by %s.", length), "act extend", "by "+length)
	return c.extend(t.awaitedSeats(), extension(c.Order))
}

func applyPause(c call) error {
	if refuses(c.Order) {
		return c.dissent()
	}
	t, terms := c.table, ""
	open := t.liveMotion(motionPause, c.now)
	if open != nil {
		terms = open.Terms
	}
	if len(c.Words) > 0 {
		pause, err := c.period()
		if isIdle(c.Order, err) {
			return c.passOver(err)
		}
		// The same date ends at another hour in another player's zone.
		if open == nil || slices.Contains(open.For, c.seat.Name) || pauseEnd(terms).Sub(pause.Until).Abs() >= day {
			terms = pause.Until.Format(time.RFC3339)
		}
	}
	if c.consent(terms, "a pause") {
		c.endPause(&t.Pause)
		t.Pause = store.Span{From: c.now, Until: pauseEnd(terms)}
		t.announceNotice("", "All agree, so the game is paused.", "act pause")
	}
	return nil
}

// applyResume lets a game that is not paused pass, since the pause may have run out
// while the letter was being written.
func applyResume(c call) error {
	t := c.table
	if !t.Pause.Covers(c.now) {
		notify(c.reply, "The game is not paused, so `resume` changed nothing.")
		return nil
	}
	t.announceNotice(c.seat.Name, orders.Capitalized(seatLabel(t.Game, c.seat.Name))+" has ended the players' pause.", "act resume")
	return c.cutPauseShort()
}

// describeProposals adds to a report those that are open, with the answers to them.
func (j *job) describeProposals(reader *store.Seat, r *store.Report) {
	t := j.table
	for _, kind := range []string{motionExtend, motionPause} {
		m := t.liveMotion(kind, j.now)
		if m == nil || t.resigned(reader) {
			continue
		}
		what, accept := "A pause until someone sends `resume`", kind
		if length, _, _ := strings.Cut(m.Terms, " in "); kind == motionExtend {
			what, accept = "An extension of the present deadline by "+length, kind+" "+length
		} else if m.Terms != "" {
			what = "A pause until " + calendar.End(pauseEnd(m.Terms), j.zoneOf(reader.Address))
		}
		var wanted []*store.Seat
		for _, name := range t.undecided(m) {
			wanted = append(wanted, t.Seat(engine.Seat(name)))
		}
		if wanted == nil || slices.Contains(wanted, reader) {
			notify(r, "%s is proposed. To refuse it, reply `%s no`. To accept it, reply:\n    %s", what, kind, accept)
		} else {
			notify(r, "%s is proposed, and waits for %s. Until then the clocks run. To withdraw, reply `%s no`.", what, t.listSeats(wanted), kind)
		}
	}
}
