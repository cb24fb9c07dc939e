package kit_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/umpire/umpire/rulesets/assault/kit"
)

// damage puts some text for the first match of a pattern, in which a space stands for any number of them.
// The refusal must name the line on which that text ends, unless blame matches another.
type damage struct{ old, now, want, blame string }

var damages = map[string][]damage{
	"charts.txt": {
		{`\[wind\]`, "[weather]", "unknown section [weather]", ""},
		{`(?s)\[wind\].*`, "[wind]", "there are no rows under [wind]: add that chart", ""},
		{`^clear 1`, "clear 0", "must be a whole number from 1 to 30, 1/2 or 1/4", ""},
		{`^trail .*`, "trail 1 1", "write `KIND TRACKED WHEELED ROAD-BOUND LEG`", ""},
		{`^trail .*`, "trail 1 1 1 11", "from 1 to 10", ""},
		{`^trail .*`, "trail 1 1 1 - boggy", `"boggy" is unknown here: this row takes swim`, ""},
		{`^trail .*`, "road 1 1 1 -", "already: remove one of the two rows", ""},
		{`^trail .*`, "", "this chart lacks a row: add one for `trail`", `^clear`},
		{`^2 \d$`, "1 7", "list them from the shortest", ""},
		{`^2 \d$`, "2 7 7", "write `RANGE DIE`", ""},
		{`^lake auto/auto`, "lake 1auto/0", "write N/N, with N from -99 to 99 or `auto`", ""},
		{`^lake auto/auto`, "swamp auto/auto", `"swamp" is unknown here: write clear, lake`, ""},
		{`^recon .*`, "recon much", "must be a whole number", ""},
		{`^recon .*`, "", "add one for `recon`", `^moving`},
		{`^entrenchment \S+`, "entrenchment 20", "write N/N, with N from 1 to 999", ""},
		{`^entrenchment \S+`, "entrenchment 0/0", "write N/N, with N from 1 to 999", ""},
		{`^odds 1:2`, "odds 3:1", "list the odds from the weakest", ""},
		{`^odds 1:2`, "odds 1:0", "write N:N, with N from 1 to 99", ""},
		{`^2 S .*`, "", "one for each die from 1 to 10", `^odds`},
		{`^2 S`, "3 S", "the row for a die of 2 should come here", ""},
		{`^2 S`, "2 D", "write -, S, H or E", ""},
		{`^us toc \S+`, "us toc 2", "write N/N", ""},
		{`^us company \d`, "us company", "a rating for each die from 1 to 10", ""},
		{`^us 1`, "us 0", "from 1 to 20", ""},
		{`^toward n`, "toward e", "write n, ne, se, s, sw or nw", ""},
		{`^speed light`, "speed gale", "write light, moderate or strong", ""},
	},
	"units.txt": {
		{`^M151 soft`, "M151 car", "write personnel, weapon, soft or afv", ""},
		{`^M151 soft trucks`, "M151 soft jeeps", "write tanks, carriers", ""},
		{`^M151 soft .*`, "M151 soft trucks 1 move=X7", "write T, W or R with an allowance", ""},
		{`^M151 soft .*`, "M151 soft trucks 1 move=L", "only the classes soft and afv are vehicles", ""},
		{`^M151 soft .*`, "M151 afv trucks 1 move=W7", "add armor=VALUE", ""},
		{`^M151 soft .*`, "M1 soft trucks 1 move=W7", "there is a type M1 above: rename one", ""},
		{`^M151 soft .*`, "M151 soft trucks 1 move=W7", "HQ1j cannot carry HQ1: give it a type that can", `^M151 1`},
		{`^0 1 2`, "0 2 2", "from 3 to 199", ""},
		{`^M577 sa`, "M578 sa", "add it under [types]", ""},
		{`^M577 sa`, "M577 laser", "write kp, tp, msl", ""},
		{`^M577 sa`, "M981 sa", "M981 has SA above: remove one row", ""},
		{`^M577 sa .*`, "M577 sa 1 8 2", "a cell for each column of [ranges]", ""},
		{`^M577 sa \d \d+`, "M577 sa 1 shells", "or `shells` if it is under [indirect]", ""},
		{`^M577 sa`, "M577 kp", "write N:N", ""},
		{`^M110 value=\d+`, "M110", "add value=VALUE", ""},
		{`^M110 value`, "M109 value", "has indirect fire data above: remove one row", ""},
		{`\[counters us\]`, "[counters nato]", "write [counters soviet] or [counters us]", ""},
		{`^M577 1`, "M577 3", "from 1 to 2", ""},
		{`^M577 1 .*`, "M577 1", "write `TYPE STEPS DESIGNATION...`", ""},
		{`^M577 1`, "M577 1 Alpha", "is no designation: write a platoon, company and battalion", ""},
		{`^M577 1`, "M577 1 21", "has no company: put a letter", ""},
		{`^M577 1`, "M577 1 12AB12", "give it a shorter designation", ""},
		{`^M577 1`, "M577 1 TOC1", "rename one", ""},
		{`^M577 1`, "M577 1 TOCA1", "only a battalion has a TOC", ""},
		{`^BTR-PU 1`, "BTR-PU 1 TOC4", "only a regiment has a TOC", ""},
		{`^BTR-PU 1`, "BTR-PU 1 HQA4", "Soviet companies have no headquarters", ""},
		{`^BTR-PU 1`, "BTR-PU 1 9A1", "the other side has a formation numbered 1: give 9A1 another number", ""},
		{`^M577 1`, "M577 1 9A91 ", "the other side has a formation numbered 91", `^SOV-HQ 1`},
		{`^BTR-PU 1`, "BTR-PU 1" + manyCounters(), "more than 1000 counters: remove some", ""},
	},
	"map_a.txt": {
		{`^m marsh`, "m bog", "charts.txt has no ground called bog: add it there", `^\[legend`},
		{`^m marsh`, "m road", "charts.txt has no ground called road", `^\[legend`},
	},
	"scenario_own.txt": {
		{`^turns 4`, "length 4", `"length" is unknown here: write title, turns`, ""},
		{`^turns 4`, "", "a scenario needs one row `turns`", `^\[scenario`},
		{`^maps a`, "maps c", "there is no file map_c.txt: name a map by its letter", ""},
		{`^maps a`, "maps a b a b", "too wide together", ""},
		{`^regiment 91`, "regiment 19", "from 90 to 99", ""},
		{`^regiment 91 4`, "regiment 92 4\nregiment 91 4", "a regiment to battalion 4 already", ""},
		{`^side us`, "side nato", "write soviet or us", ""},
		{`^side us`, "side soviet", "already: remove one", ""},
		{`^side us`, "side us timetable", `"timetable" is unknown here`, ""},
		{`1\.5`, "1,5", "write it with one decimal", ""},
		{` 0\.5`, "", "write `multipliers SEAT", ""},
		{`^zone pond`, "zone east", "already: remove one", ""},
		{`2203`, "3301", "which runs from 0101 to 3222", ""},
		{`erlenau`, "berlin", "add it under [regions]", ""},
		{`none 5`, "none", "write `objective PLACE soviet|us|none POINTS`", ""},
		{`2,4-5`, "4-7", "write some of 1 to 6", ""},
		{`2,4-5 2`, "2,4-5 5", "from 0 to 4", ""},
		{`2 east`, "2 north", "add a row `zone NAME AREA`", ""},
		{`1A4`, "1A1", `this side has no unit or formation "1A1": add it under [counters]`, ""},
		{`1A4`, "2A6", "force level 2 has 2A6 already: take it out of one row", ""},
		{`east 1A4`, "pond 1A4", "1A4 could stand in no hex of this zone: give it another", ""},
		{`east 1A4`, "pond 1B6i", "1B6i could stand in no hex of this zone", ""},
		{`dummies=2`, "dummies=40", "force level 2 has more than 40 dummies: give it fewer", ""},
		{`G1 D-30`, "G1 D-20", "add it under [indirect]", ""},
		{`G2`, "G1", "give them a letter and number of their own", ""},
		{`G2`, "0101", "give them a letter and number of their own", ""},
		{`G2`, "A6", "give them a letter and number of their own", ""},
		{`level=army`, "level=corps", "write battery, battalion, regiment, division, army or front", ""},
		{`op=OP91`, "op=OPA2", "name one that a force has", ""},
		{`ready=2`, "ready=5", "from 1 to 4", ""},
	},
}

func manyCounters() (text string) {
	for i := range 1000 {
		text += fmt.Sprintf(" %d%c%d", i%10, 'A'+i/10%10, 10+i/100)
	}
	return text
}

func find(t *testing.T, text, pattern string) []int {
	t.Helper()
	at := regexp.MustCompile("(?m)" + strings.ReplaceAll(pattern, " ", " +")).FindStringIndex(text)
	if at == nil {
		t.Fatalf("nothing matches %s", pattern)
	}
	return at
}

func TestAWrongFileIsRefusedWithItsLineAndTheCure(t *testing.T) {
	t.Parallel()
	for name, all := range damages {
		for _, d := range all {
			files := own(sound)
			at := find(t, files[name], d.old)
			text, blamed := files[name][:at[0]]+d.now+files[name][at[1]:], at[0]+len(d.now)
			if files[name] = text; d.blame != "" {
				blamed = find(t, text, d.blame)[0]
			}
			place := fmt.Sprintf("%s line %d: ", name, 1+strings.Count(text[:blamed], "\n"))
			if _, err := kit.Open(files, ownID, nil); err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), d.want) {
				t.Errorf("%.40q for %s\n got %v\nwant %s... %s", d.now, d.old, err, place, d.want)
			}
		}
	}
}

func TestADummyNeedsGroundToStandOn(t *testing.T) {
	t.Parallel()
	files := own(sound + "force us 1 0 pond dummies=1\n")
	open(t, files)
	files["charts.txt"] = regexp.MustCompile(`swim=\d+`).ReplaceAllString(files["charts.txt"], "")
	if _, err := kit.Open(files, ownID, nil); err == nil || !strings.Contains(err.Error(), "a dummy could stand in no hex") {
		t.Errorf("a dummy that cannot swim is set up in a lake: %v", err)
	}
}
