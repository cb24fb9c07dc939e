package mechwar_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/hex"
)

// crowdedMap has a little of everything on a field of 9 by 7, with every option on.
func crowdedMap(t *testing.T, random *rand.Rand) map[string]string {
	ground := "size 9 7\nroad 0104 0204 0304 0404 0504 0604 0704 0804 0904\nriver 0502-0602 0503-0603\nbridge 0504-0604 Ford\nescarpment 0406-0506\n"
	for _, i := range random.Perm(63)[:24] {
		kinds := []string{"town", "light-woods", "heavy-woods", "rough-1", "rough-3", "trench", "fortification", "height 1", "height 2"}
		ground += fmt.Sprintf("%s %s\n", kinds[random.IntN(len(kinds))], hex.At(1+i/7, 1+i%7))
	}
	army := func(seat string, n int) string {
		return strings.NewReplacer("@", seat, "#", fmt.Sprint(n)).Replace(`@ B# BDEHQ 1 - of=#BDE
@ #HQ HQ 1 -
@ #A TANK 3,3,2 - bound
@ #B IFV 3,2 - bound
@ #BI INF 3,2 - rides=#B
@ #C INF 3,3 -
@ #T TOW 2 -
@ #M MORT 1 -
@ #R TANK 2,2 - of=#RES
`)
	}
	return map[string]string{
		"map": ground, "position": army("blue", 1) + army("red", 2), "options": strings.Join(everyOption(t), " "),
		"forces": "blue 1BDE in 0101-0307\nblue 1BN under=1BDE dummies=2 in 0101-0407\nblue 1RES turn=2 dummies=1 in 0101-0107\n" +
			"red 2BDE in 0701-0907\nred 2BN under=2BDE dummies=2 morale=1 in 0601-0907\nred 2RES turn=1 column in 0901-0907",
		"scenario": "turns 4\nside blue spacing=3 defilade smoke on-call=1 preplot\nside red spacing=2 smoke\n" +
			"guns blue G1 medium-howitzer battalion smoke split\nguns red G2 light-howitzer battery smoke\nguns red G3 lance battery shots=1",
	}
}

// In these U is one of the author's names, E one of the enemy's, H any hex, N one next to the last that
// was named, X one with an enemy in sight, G his artillery, and F an aircraft.
var randomOrders = strings.Split(`move U H|move U H|move U H H|move U toward H|move U toward H on contact halt|move U H on fire fall back|move U H stacked|`+
	`move U H charge|move U H double push|move U H smoke|move U H column|move U X|move U X|move U X charge|exit U H|defilade U|defilade U facing H|defilade U off|column U|column U off|`+
	`mount U|mount U|mount U|mount U abandon|dismount U|regroup U|push U|dummy U H|dummy U off|smoke U|fire U at E|fire U at X|phase movement|deploy U H|deploy U H|`+
	`if H is enemy then move U H else defilade U|command U bound|command U bound|command U overwatch|command U bounding|command U withdraw|command U rally|`+
	`plot G H|plot G H smoke|plot G H H|plot G none|plot call H|standing fire for U hold|standing fire odds 0|standing fire for U at infantry any arc H H|`+
	`standing spot for U none|standing contact halt|standing assault ask|standing assault for U withdraw|standing command when turn = 2 ask|standing lose ask|`+
	`standing column leave|standing morale rally|standing relief with U|standing clear|stay|withdraw|withdraw toward H|lose U|sight H|odds E|reach U`, "|")

const advancedScenario = "turns 4\nside blue spacing=3 defilade smoke starshell detaches preplot\nside red spacing=2 starshell defilade\n" +
	"guns blue G1 medium-howitzer battalion smoke starshell\nguns red G2 light-howitzer battery starshell rests\n" +
	"places blue hasty=1 dummy=1 ramps=1 ferries=1 gaps=2\nplaces red artillery=1 barrier=1 bridges=1\nranged blue 3 0601-0907\nditch-mines\n" +
	"ferry 0506-0606 of=blue\nbridge 0507-0607 class=2 charged=red\n" +
	"aircraft blue F1 F4 loads=bombs,smart-bombs,mavericks preplot\naircraft blue F2 A4 preplot\naircraft red F3 MIG17\nair-defenses red east 1 gun-2 vehicles=2\n" +
	"telephone red buried 0902 1105\ntelephone blue wire 0102 0404\nobservatory high 0303\n"

// advancedMap has the units and the ground of the advanced rules on a field of 12 by 7, in any light and weather.
func advancedMap(t *testing.T, random *rand.Rand) map[string]string {
	ground := "size 12 7\nroad 0104 0204 0304 0404 0504 0604 0704 0804 0904 1004 1104 1204\ncanal 0701 0702 0703\nescarpment 0701-0801 0702-0801 0702-0802\n" +
		"river 0505-0605 0506-0605 0506-0606 0507-0606 0507-0607 0505-0604\nbridge 0504-0604 Ford\nditch 0805-0905 0805-0906 0806-0906 0806-0907\n"
	for _, i := range random.Perm(84)[:24] {
		kinds := []string{"town", "light-woods", "heavy-woods", "rough-1", "trench", "height 1", "height 2"}
		if h := hex.At(1+i/7, 1+i%7); h.Column() != 7 {
			ground += fmt.Sprintf("%s %s\n", kinds[random.IntN(len(kinds))], h)
		}
	}
	army := func(seat string, n int) string {
		return strings.NewReplacer("@", seat, "#", fmt.Sprint(n)).Replace(`@ #HQ HQ 1 -
@ #A LAMP 3,3,2 - bound plows=1
@ #B DUCK 3,3 - bound
@ #BI INF 3,2 - rides=#B
@ #S LAMP 2 - snorkeled
@ #C INF 3,3 - bound
@ #E1 ENG 1 - bound
@ #E2 ENG 1 - bound
@ #E3 ENG 1 - bound
@ #K RAID 1 -
@ #P SPAN 3 - bound
@ #M MORT 1 -
@ #H LIFT 1 - bound
@ #HI INF 3 - rides=#H
@ #G GUNS 1 - bound
@ #Z FLAK 2 -
@ B# BDEHQ 1 - of=#BDE
`)
	}
	pick := func(rows ...string) string { return rows[random.IntN(len(rows))] + "\n" }
	return map[string]string{
		"map": ground, "position": army("blue", 1) + army("red", 2), "options": strings.Join(everyOption(t), " "),
		"types": `LAMP tank 5 profile=C armor=hard mp=10 gun=laser mg=external searchlight=both ambient snorkels ammo=gun:4
DUCK carrier 3 profile=A armor=protected mp=12 gun=class-2 missile=tow carries=mixed searchlight=infrared ammo=missile:6 swims=` + pick("slow", "fast") + `
ENG infantry 2 rifles=3-1-0-0 steps=1 engineer
RAID infantry 1 rifles=3-2-1-0 steps=1 rocket=R commando
SPAN bridger 4 profile=D armor=protected mp=8 span=` + pick("avlb", "pmp") + `
FLAK air-defense 5 profile=C armor=protected mp=10 flak=gun-1 sam=missile-3 search-radar rabfac ammo=sam:5
LIFT helicopter 30 lifts=2
GUNS helicopter 30 pods missile=tow ammo=pods:3
`,
		"forces":   "blue 1BDE in 0101-0207\nblue 1BN under=1BDE dummies=2 short=2 in 0101-0507\nred 2BDE in 1101-1207\nred 2BN under=2BDE dummies=2 in 0801-1207",
		"scenario": advancedScenario + pick("", "night full", "night quarter", "night overcast") + pick("", "", "fog light varies", "fog medium varies", "rain until=3\nmud"),
	}
}

var advancedOrders = strings.Split(`move U H bold|move U N|move U N|move U N charge|move U N bold charge|move U N column|move U H low|move U H noe|halt U|halt U|altitude U low|altitude U noe|`+
	`light U white|light U white on H|light U infrared|light U off|camouflage U off|snorkel U off|work U breach|work U breach N|work U clear|work U abatis|work U prepare N|`+
	`work U defuse N|work U off|span U N|ferry U|demolish U N|place hasty H|place barrier H|place bridge H N|place ferry H N|place ramp H|place gap H|place off H|`+
	`ambush U H|ambush U off|detach U|reduce U U|reduce 1A1 1A2|command U bound fire-and-move|command U bounding fire-and-move with U|plot G H starshell|`+
	`standing halt always|standing halt sighted|standing mines bold|standing light dazzle|standing light for U infrared|standing demolish never|`+
	`jam U|jam U|jam U off|jam U covertly|transfer U to U|wire U on|wire U mend|wire U cut|wire U off|collect U|collect U from U|deliver U|signal silence|signal silence off|`+
	`signal U flags off|signal U radar off|signal U by U|signal G by motorcycle|command U assemble|command U disassemble|standing locate target E|standing bearing toward H|`+
	`standing ambush dissolve|strike F H|strike F H guns|strike F H mavericks|strike F H smart-bombs|strike F none|strike control U|route F|`+
	`standing flight low from H via H out H|standing flight hunt H passes 2 at infantry|standing air-defense hold|standing air-defense odds 0`, "|")
