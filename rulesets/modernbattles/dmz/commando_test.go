package dmz_test

import "testing"

// The first step costs 1 MP, so that every move has a cost to show.
const commandoStep = `-- map --
region South-Korea 0503
%s
-- position --
north C 0-1-0 0502 commando
south X 1-1-8 %s
-- orders north --
check
move C 0503 0504
-- expect --
After %d MP
`

func TestEveryCostOfTheCommandosSchedule(t *testing.T) {
	const watching, away = "0505", "1010"
	step := func(ground, enemy string, cost int) { play(t, commandoStep, ground, enemy, 1+cost) }
	for _, g := range grounds { // [20.11]
		ground, watched := g.kind+" 0504\n", 10
		if g.hills {
			watched = 5
		}
		step(ground+"region South-Korea 0504", away, 1)
		step(ground+"region South-Korea 0504", watching, watched)
		step(ground+"region dmz 0504", away, 0)
		step(ground+"region dmz 0504", watching, 15)
	}
	step("river 0503-0504", away, 1)
	step("bridge 0503-0504 Imjin", away, 1)
	step("stream 0503-0504", away, 0)
}

const attackTheCommando = `-- scenario --
first south
-- position --
north C 0-1-0 0505 commando
south X %d-1-8 0504
-- dice --
%d
-- orders south --
attack 0505 with X
-- expect --
%s
X at 0504
%s
`

func TestEveryResultAgainstTheCommando(t *testing.T) {
	const dies, stays = "C eliminated", "C at 0505"
	play(t, attackTheCommando, 13, 1, "De", dies) // [20.22]
	play(t, attackTheCommando, 13, 2, "D4", dies)
	play(t, attackTheCommando, 13, 3, "D3", dies)
	play(t, attackTheCommando, 13, 5, "D2", dies)
	play(t, attackTheCommando, 13, 6, "D1", stays)
	play(t, attackTheCommando, 1, 3, "Br", stays)
	play(t, attackTheCommando, 1, 6, "A1", stays)
}
