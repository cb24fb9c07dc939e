package assault_test

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/assault"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// wording is one kind of event that names hexes or moves a counter. read holds its text to the
// plotter's map, moves what it moves, and returns the Hexes that the event must have.
type wording struct {
	pattern *regexp.Regexp
	read    func(p *plotter, words []string) []string
}

// worded takes a pattern for the start of a text, in which UNITS, UNIT and HEX are groups.
func worded(pattern string, read func(*plotter, []string) []string) *wording {
	groups := strings.NewReplacer("UNITS", `(\w+(?:(?:, | and )\w+)*)`, "UNIT", `(\w+)`, "HEX", `(\d{4})`)
	return &wording{regexp.MustCompile("^" + groups.Replace(pattern)), read}
}

var wordings = []*wording{
	worded(`UNITS (move|enter)s? to HEX((?: by [\d ]+)?)`, (*plotter).move),
	worded(`UNITS leaves? the map from HEX`, (*plotter).exit),
	worded(`Face down: (.*)`, (*plotter).tracks),
	worded(`UNITS halted in HEX`, (*plotter).standing),
	worded(`UNITS made contact in HEX`, (*plotter).standing),
	worded(`UNIT gets no further than HEX`, (*plotter).standing),
	worded(`UNIT needs \d+ or less to enter HEX`, (*plotter).beside),
	worded(`UNIT needs a die of \d+ or less to enter HEX`, (*plotter).beside),
	worded(`UNIT is broken, and flees from HEX`, (*plotter).flight),
	worded(`UNITS takes? \w+ formation`, (*plotter).formation),
	worded(`UNITS faces? [NESW]+\.`, (*plotter).marked),
	worded(`UNIT enters cover`, (*plotter).marked),
	worded(`UNIT enters an entrenchment`, (*plotter).marked),
	worded(`UNIT deploys, and`, (*plotter).marked),
	worded(`UNIT leaves deployment`, (*plotter).marked),
	worded(`UNIT mounts UNIT`, (*plotter).mount),
	worded(`UNIT mounts()\.`, (*plotter).mount),
	worded(`UNIT dismounts from UNIT`, (*plotter).dismount),
	worded(`UNIT sets up in HEX`, (*plotter).setUp),
	worded(`UNIT is back, with UNIT`, (*plotter).dummyReturns),
	worded(`UNIT is back in HEX, from UNIT`, (*plotter).replacement),

	worded(`(?:Spotted:|\w+ spots) UNIT \(.*\) in HEX`, (*plotter).spotted),
	worded(`(?:Spotted:|\w+ spots) a dummy in HEX`, (*plotter).dummySpotted),

	worded(`Missiles are declared from (.*)`, (*plotter).launchers),
	worded(`Firing face down: (.*)\.`, (*plotter).firingFaceDown),
	worded(`Opportunity fire on HEX`, (*plotter).opportunity),
	worded(`Close assault in HEX`, (*plotter).closeAssault),
	worded(`.* would fire at UNIT`, func(p *plotter, words []string) []string { return []string{p.hexOf(words[1])} }),
	worded(`(.*?) fires? [\w ,]+ at UNIT(?:, range (\d+))?: \d+ (?:to hit|against)`, (*plotter).shot),
	worded(`UNIT loses a step`, (*plotter).marked),
	worded(`UNIT is suppressed\.`, (*plotter).marked),
	worded(`UNIT \(.*\) is eliminated`, (*plotter).eliminated),

	worded(`(?:Timetable of )?UNIT: [\w ]+ on (\d{4}.*) from turn`, (*plotter).mission),
	worded(`The artillery phase`, func(p *plotter, _ []string) []string { p.aimedAt = nil; return nil }),
	worded(`UNIT fires [\w ]+ on (.*)`, (*plotter).salvo),
	worded(`[\w ,]+ falls? on HEX, with`, (*plotter).fall),
	worded(`[\w ]+ falls on HEX\.`, (*plotter).fall),
	worded(`A guided projectile falls on UNIT`, (*plotter).marked),
	worded(`Shells on UNIT`, (*plotter).marked),
	worded(`Shellfire of value \d+ would attack them in HEX`, (*plotter).warning),
}

// inTheOpen returns the hex of a public event. A note to one side has none.
func (p *plotter) inTheOpen(h string) []string {
	if p.event.Public() {
		return []string{h}
	}
	return nil
}

func (p *plotter) ofActor(u assault.Unit) bool { return u.Side.Seat == p.event.Seat }

func (p *plotter) ofEnemy(u assault.Unit) bool { return !p.ofActor(u) }

func hexesApart(one, other string) int {
	from, _ := hex.Parse(one)
	to, _ := hex.Parse(other)
	return from.Distance(to)
}

// marked is an event that befalls the units of one hex, and does not name that in its text.
func (p *plotter) marked(words []string) []string {
	h := p.hexOf(namesIn(words[1])[0])
	p.standIn(words[1], h)
	return p.inTheOpen(h)
}

// formation has the hex of its first unit, since a drill may change several hexes at once [4.D.2].
func (p *plotter) formation(words []string) []string {
	return p.inTheOpen(p.hexOf(namesIn(words[1])[0]))
}

func (p *plotter) flight(words []string) []string {
	p.require(p.holds(words[2], p.ofEnemy), "no enemy is there")
	return nil
}

func (p *plotter) standing(words []string) []string {
	p.standIn(words[1], words[2])
	return nil
}

func (p *plotter) beside(words []string) []string {
	p.require(hexesApart(p.hexOf(words[1]), words[2]) == 1, "%s is in %s", words[1], p.hexOf(words[1]))
	return nil
}

// move goes hex by hex from where its units stand [7.B].
func (p *plotter) move(words []string) []string {
	names, to := namesIn(words[1]), words[3]
	from, path := offMap, append(hexesIn(words[4]), to)
	if words[2] == "move" {
		from = p.hexOf(names[0])
		path = slices.Insert(path, 0, from)
	}
	p.standIn(words[1], from)
	for i := 1; i < len(path); i++ {
		p.require(hexesApart(path[i-1], path[i]) == 1, "%s is not next to %s", path[i], path[i-1])
	}
	p.shift(names, from, to)
	return path
}

func (p *plotter) exit(words []string) []string {
	p.standIn(words[1], words[2])
	p.shift(namesIn(words[1]), words[2], offMap)
	return p.inTheOpen(words[2])
}

func (p *plotter) shift(names []string, from, to string) {
	for _, name := range names {
		if p.put(name, to); !p.event.Public() {
			p.untold[[2]string{from, to}]++
		}
	}
}

var trackInText = regexp.MustCompile(`(?:(\d{4})-(\d{4})|on to (\d{4})|off from (\d{4}))(?: \((\d+)\))?`)

// tracks shows the enemy the ends of face-down moves. Only those with both on the map are drawn.
func (p *plotter) tracks(words []string) []string {
	var drawn [][2]string
	for _, track := range trackInText.FindAllStringSubmatch(words[1], -1) {
		ends := [2]string{cmp.Or(track[1], track[4], offMap), cmp.Or(track[2], track[3], offMap)}
		count, _ := strconv.Atoi(cmp.Or(track[5], "1"))
		if p.untold[ends] -= count; track[1] != "" {
			drawn = append(drawn, ends)
		}
	}
	p.require(fmt.Sprint(p.event.Tracks) == fmt.Sprint(drawn), "its tracks are %v", p.event.Tracks)
	return nil
}

func (p *plotter) mount(words []string) []string {
	vehicle := cmp.Or(words[2], p.boarded[words[1]])
	h := p.hexOf(vehicle)
	if p.board.Turn > 0 { // at the set-up it is lifted from wherever it stands
		p.standIn(words[1], h)
	}
	p.aboard[words[1]] = vehicle
	return p.inTheOpen(h)
}

func (p *plotter) dismount(words []string) []string {
	h := p.hexOf(words[2])
	p.standIn(words[1], h)
	p.put(words[1], h)
	return p.inTheOpen(h)
}

func (p *plotter) setUp(words []string) []string {
	p.put(words[1], words[2])
	return nil
}

func (p *plotter) dummyReturns(words []string) []string {
	p.put(words[1], p.hexOf(words[2]))
	return nil
}

// replacement is in the hex of the unit from which it is drawn, in its jeep if it has one [4.C.3].
func (p *plotter) replacement(words []string) []string {
	p.standIn(words[3], words[2])
	p.put(words[1], words[2])
	if jeep := p.board.Counter(words[1]).Jeep; jeep != nil {
		p.unload(jeep.Name)
		p.put(jeep.Name, words[2])
		p.aboard[words[1]] = jeep.Name
	}
	return nil
}

func (p *plotter) spotted(words []string) []string {
	p.standIn(words[1], words[2])
	return p.inTheOpen(words[2])
}

func (p *plotter) dummySpotted(words []string) []string {
	p.require(p.holds(words[1], func(u assault.Unit) bool { return p.ofEnemy(u) && u.Role == kit.Dummy }), "no enemy dummy is there")
	return p.inTheOpen(words[1])
}

func (p *plotter) launchers(words []string) []string {
	for _, h := range hexesIn(words[1]) {
		p.require(p.holds(h, func(u assault.Unit) bool { return p.ofActor(u) && u.Round(kit.Msl) != nil }), "no launcher is in %s", h)
	}
	return hexesIn(words[1])
}

func (p *plotter) firingFaceDown(words []string) []string {
	for _, firer := range namesIn(words[1]) {
		name, h, _ := strings.Cut(firer, " in ")
		p.standIn(name, h)
		p.hiddenFirers = append(p.hiddenFirers, h)
	}
	return nil
}

func (p *plotter) opportunity(words []string) []string {
	p.fought = words[1]
	return nil
}

func (p *plotter) closeAssault(words []string) []string {
	p.require(p.holds(words[1], p.ofActor) && p.holds(words[1], p.ofEnemy), "the sides do not share that hex")
	return words[1:2]
}

// shot has its target's hex, and then each other hex from which it comes.
func (p *plotter) shot(words []string) []string {
	hexes := []string{p.hexOf(words[2])}
	p.standIn(words[2], cmp.Or(p.fought, hexes[0]))
	p.fought = ""
	for _, firer := range namesIn(words[1]) {
		from := p.hexOf(firer)
		if _, h, hidden := strings.Cut(firer, " unit in "); hidden {
			from = h
			p.require(slices.Contains(p.hiddenFirers, h) && p.holds(h, p.ofActor), "no face-down unit fires from %s", h)
		}
		p.require(words[3] == "" || words[3] == strconv.Itoa(hexesApart(from, hexes[0])), "it is from %s to %s", from, hexes[0])
		if !slices.Contains(hexes, from) {
			hexes = append(hexes, from)
		}
	}
	return hexes
}

func (p *plotter) eliminated(words []string) []string {
	p.unload(words[1])
	return []string{p.hexOf(words[1])}
}

func (p *plotter) mission(words []string) []string {
	for _, h := range hexesIn(words[2]) {
		p.missions = append(p.missions, [2]string{words[1], h})
	}
	return nil
}

func (p *plotter) salvo(words []string) []string {
	for _, h := range hexesIn(words[2]) {
		p.require(slices.Contains(p.missions, [2]string{words[1], h}), "the missions are %v", p.missions)
		p.aimedAt = append(p.aimedAt, h)
	}
	return nil
}

func (p *plotter) fall(words []string) []string {
	p.require(slices.Contains(p.aimedAt, words[1]), "the guns fire on %v", p.aimedAt)
	return words[1:2]
}

func (p *plotter) warning(words []string) []string {
	p.require(slices.ContainsFunc(p.board.Barrages, func(b assault.Barrage) bool { return b.Hex.String() == words[1] }), "no shells fall there")
	return nil
}
