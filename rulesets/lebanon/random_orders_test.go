package lebanon_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/lebanon"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

var vocabulary = lebanon.Ruleset().Vocabulary()

func oneOf[T any](random *rand.Rand, list ...T) T { return list[random.IntN(len(list))] }

// scribbler writes random orders from one seat's view. Many of them are illegal.
type scribbler struct {
	*rand.Rand
	view  engine.View
	board *fm.Board
	side  fm.Side
	// near is the hex that its words are mostly about, so that they often make sense together.
	near hex.Hex
}

func scribble(v engine.View, random *rand.Rand) *scribbler {
	b := fm.Seen(v).Clone()
	side, _ := b.Setup().SideOf(v.Seat())
	s := &scribbler{Rand: random, view: v, board: b, side: side, near: b.Combat.Target}
	if s.near == hex.None {
		s.near = s.anyHex()
	}
	return s
}

func (s *scribbler) chance(in int) bool { return s.IntN(in) == 0 }

func (s *scribbler) anyHex() hex.Hex {
	if u := oneOf(s.Rand, s.board.Units...); u.Hex != hex.None {
		return u.Hex
	}
	return s.board.Setup().Map.Hex(s.IntN(s.board.Setup().Map.Size()))
}

func (s *scribbler) hex() hex.Hex {
	h := s.near
	for range s.IntN(4) {
		if next := h.Neighbor(hex.Direction(s.IntN(int(hex.Directions)))); s.board.Setup().Map.Contains(next) {
			h = next
		}
	}
	return h
}

func (s *scribbler) unit() string {
	for range 12 {
		if u := s.board.At(s.hex()); u != nil && u.Seat() == s.view.Seat() {
			return oneOf(s.Rand, u.Name, u.Name, u.Name, u.Hex.String())
		}
	}
	return oneOf(s.Rand, s.board.Units...).Name
}

func (s *scribbler) marker() string {
	markers := s.board.Setup().Markers
	m := oneOf(s.Rand, markers...)
	if hand := s.board.Hand(s.view.Seat()); hand != nil && hand[0].Marker != fm.FaceDown && !s.chance(5) {
		m = markers[oneOf(s.Rand, hand...).Marker]
	}
	return oneOf(s.Rand, m.Name, m.Name, "+"+strconv.Itoa(m.Value))
}

var optional = regexp.MustCompile(`\[[^][]*\]`)

// fill makes an order of one of the vocabulary's forms.
func (s *scribbler) fill(form string) string {
	for optional.MatchString(form) {
		form = optional.ReplaceAllStringFunc(form, func(part string) string { return oneOf(s.Rand, "", part[1:len(part)-1]) })
	}
	var words []string
	for _, word := range strings.Fields(form) {
		word, repeats := strings.CutSuffix(oneOf(s.Rand, strings.Split(word, "|")...), "...")
		if words = append(words, s.word(word)); repeats && s.chance(3) {
			words = append(words, s.word(word))
		}
	}
	return strings.Join(words, " ")
}

func (s *scribbler) word(slot string) string {
	switch slot {
	case "UNIT":
		return s.unit()
	case "HEX":
		return s.hex().String()
	case "MARKER":
		return s.marker()
	case "N":
		return oneOf(s.Rand, "0", "1", "1", "1", "2", "2", "7")
	case "VALUE":
		return fmt.Sprintf("%+d", s.IntN(11)-3)
	case "CMP":
		return oneOf(s.Rand, "<", ">=")
	}
	return slot
}

// order writes any form of one of some verbs.
func (s *scribbler) order(verbs ...string) string {
	name := oneOf(s.Rand, verbs...)
	i := slices.IndexFunc(vocabulary.Verbs, func(v orders.Verb) bool { return v.Name() == name })
	return s.fill(oneOf(s.Rand, vocabulary.Verbs[i].Forms...))
}

func (s *scribbler) anyOrder() string {
	return s.order(oneOf(s.Rand, vocabulary.Verbs...).Name())
}

func (s *scribbler) standing() string {
	policy := oneOf(s.Rand, vocabulary.Policies...)
	scope := oneOf(s.Rand, "", "", "", " for UNIT...", " for HEX")
	if policy.Facts != nil && s.chance(4) {
		scope += " when " + oneOf(s.Rand, policy.Facts...) + " CMP VALUE"
	}
	return s.fill("standing " + policy.Kind + scope + " " + oneOf(s.Rand, slices.Concat(policy.Answers, []string{"ask", "default"})...))
}

// hedge now and then makes an order conditional, or adds `regardless`.
func (s *scribbler) hedge(order string) string {
	switch s.IntN(12) {
	case 0:
		return "if " + s.fill(oneOf(s.Rand, vocabulary.Conditions...)) + " then " + order + oneOf(s.Rand, "", "", " else "+s.anyOrder())
	case 1, 2, 3:
		return order + " regardless"
	}
	return order
}

// letter writes the lines of a letter for whatever the seat is asked, if anything.
func (s *scribbler) letter() (lines []string) {
	switch _, q, asked := s.view.Asked(); {
	case s.board.Phase == fm.Deployment:
		lines = []string{s.order("deploy"), "done"}
	case asked && q.Mode != engine.Turn:
		lines = []string{oneOf(s.Rand, s.order(q.Verbs...), s.order(q.Verbs...), oneOf(s.Rand, s.view.Sheet().Examples...), "default")}
		if s.chance(6) {
			lines = append(lines, s.turn()...)
		}
	default:
		lines = s.turn()
	}
	if s.chance(4) {
		lines = append(lines, s.standing())
	}
	if s.chance(4) {
		lines = slices.Insert(lines, s.IntN(len(lines)+1), s.hedge(s.anyOrder()))
	}
	return lines
}

// turn writes all that is left of a player-turn, or the first part of that.
func (s *scribbler) turn() (lines []string) {
	if s.view.Revocable() != nil && s.chance(2) {
		lines = append(lines, oneOf(s.Rand, "undo", "undo all", "undo "+oneOf(s.Rand, s.view.Revocable()...)))
	}
	for phase := s.board.Phase; phase <= fm.MobileCombat; phase++ {
		switch s.board.Phase = phase; phase {
		case fm.Movement, fm.MobileMovement:
			lines = append(lines, s.moves()...)
		case fm.Bombardment:
			s.near = s.anyHex()
			lines = append(lines, s.hedge(s.order("bombard")))
		default:
			lines = append(lines, s.attacks()...)
		}
	}
	if lines = append(lines, "done"); s.chance(3) {
		lines = lines[:1+s.IntN(len(lines))]
	}
	return lines
}

// moves takes some units up to the enemy.
func (s *scribbler) moves() (lines []string) {
	b := s.board
	for _, u := range b.Where(func(u *fm.Unit) bool { return u.Seat() == s.view.Seat() && u.Alive() && b.MayMove(u) == nil }) {
		if s.near = s.anyHex(); u.Hex == hex.None {
			coast, _ := b.Setup().Region("coast")
			lines = append(lines, fmt.Sprint("land ", u, " ", oneOf(s.Rand, coast.Hexes()...)))
			continue
		}
		if s.chance(2) || b.InEnemyZone(u.Hex, s.side) && !s.chance(3) {
			continue
		}
		open := slices.DeleteFunc(b.Reach(u).Hexes(), func(h hex.Hex) bool { return b.At(h) != nil })
		if len(open) == 0 {
			continue
		}
		goal := oneOf(s.Rand, open...)
		for try := 0; try < 20 && !b.InEnemyZone(goal, s.side); try++ {
			goal = oneOf(s.Rand, open...)
		}
		lines = append(lines, s.hedge(fmt.Sprintf("move %s %s%s", u, oneOf(s.Rand, "", "", "toward "), goal)))
		b.Put(u, goal)
		u.Status |= fm.HasMoved
	}
	return lines
}

// attacks orders some of those that are open. Half name every unit of the side that could
// take part, so that allies often write the same.
func (s *scribbler) attacks() (lines []string) {
	b := s.board
	for enemy := range b.OnMap(s.side.Enemy()) {
		var names []string
		together := (b.Turn+int(enemy.ID))%2 == 0
		if b.Assailants(s.view.Seat(), enemy.Hex) == nil || !together && s.chance(3) {
			continue
		}
		for _, u := range b.Adjacent(enemy.Hex, s.side) {
			if b.MayAttack(u, enemy.Hex) == nil && (together || !s.chance(3)) {
				names, u.Status = append(names, u.Name), u.Status|fm.HasAttacked
			}
		}
		s.near = enemy.Hex
		bid := oneOf(s.Rand, "", "", "support up to N", s.order("support"))
		lines = append(lines, s.hedge(s.fill(fmt.Sprintf("attack %s with %s %s", enemy.Hex, strings.Join(names, ", "), bid))))
		if s.chance(2) {
			lines = append(lines, s.order("advance", "advance", "lose", "retreat", "resist", "support", "marker"))
		}
	}
	return lines
}

// crowdedMap returns the sections of a little game for three, with every special rule.
// Such maps bring on the rare cases: chains of displacement, trapped units, joint attacks.
func crowdedMap(random *rand.Rand) map[string]string {
	grid := hex.Grid{Columns: 7, Rows: 6}
	ground := "size 7 6\nroad 0103 0203 0303 0403 0503 0603 0703\nriver 0402-0502 0404-0504\nregion coast 0106 0206 0306 0406 0506 0606 0706\n" +
		"region bastions 0404 0502\nregion sam-sites 0503 0601 0605\nregion lebanon 0401-0406\n"
	position := "israel L1 8-7-7/4-4-7 hold mobile\nisrael L2 4-2-5 hold\n"
	for i := range grid.Size() {
		h := grid.Hex(i)
		if random.IntN(5) == 0 {
			ground += fmt.Sprintln(oneOf(random, "rough", "town", "mountain", "city"), h)
		}
		nation := oneOf(random, "plo", "syria")
		if h.Column() < 3 || h.Column() < 6 && random.IntN(3) == 0 {
			nation = "israel"
		}
		if random.IntN(3) > 0 && (nation != "israel" || !slices.Contains([]string{"0503", "0601", "0605"}, h.String())) {
			position += fmt.Sprintf("%s U%d %d-%d-5%s %s %s\n", nation, i, 2+random.IntN(5), 2+random.IntN(4),
				oneOf(random, "", "/1-2-5", "/1-2-5"), h, oneOf(random, "", "", "mobile", "commando"))
		}
	}
	return map[string]string{
		"map": ground, "position": position, "options": oneOf(random, "", "blind") + " " + oneOf(random, "", "syria-first"),
		"markers":  "israel jet6 jet4 jet4 gun4 gun2 gun1\nsyria mig5 arty3 arty2 arty1\nplo rocket4 rocket3 mortar2 mortar1\n",
		"scenario": "rule bastions\nrule sams\nrule victory rivals\nmarkers israel 1 5\nmarkers syria 1 3\nmarkers plo 1 3\n",
	}
}
