package modernbattles_test

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/story"
)

// answer is one way to settle a choice, and lines of a story's `expect`, parted by ";".
type answer struct{ orders, want string }

// tryAnswers plays a story once for each answer, whose orders stand for ANSWER.
func tryAnswers(t *testing.T, text string, answers []answer) {
	t.Helper()
	for _, a := range answers {
		full := strings.Replace(text, "ANSWER", a.orders, 1) + "\n-- expect --\n" + strings.ReplaceAll(a.want, ";", "\n")
		if err := story.Play(full, standardGame); err != nil {
			t.Errorf("%q: %v", a.orders, err)
		}
	}
}

// Before FPF [8.43] the attack is 12 against 1. All of it makes +3, and takes
// every point to get there.
const protectedDefender = `-- scenario --
support red 1 2
-- position --
blue A 12-3-8 0504
red  C 1-1-8 0505
red  D 1-1-8 0909
red  G 1-1-9/1-6 0110
red  H 1-2-9/1-6 0210
red  J 1-3-9/1-6 0310
red  K 1-9-1/1-6 0410
-- dice --
6
`

func TestStandingOrdersForFPF(t *testing.T) {
	const byDefault = "12 against 9"
	tryAnswers(t, protectedDefender+"-- orders red --\nANSWER\n-- orders blue --\nattack 0505 with A", []answer{
		{"standing fpf default", byDefault},
		{"standing fpf none", "12 against 1;!FPF from"},
		{"standing fpf use none", "12 against 1"},
		{"standing fpf use all", "FPF from J, H and G adds 6"},
		{"standing fpf use all support 1", "12 against 8"},
		{"standing fpf use 2", "FPF from J and H adds 5"},
		{"standing fpf use 9", "12 against 7"},
		{"standing fpf use G, K", "FPF from G adds 1"},
		{"standing fpf use K\nstanding fpf for C use K", byDefault},
		{"standing fpf use support 5", "FPF from 2 ground support points adds 2"},
		{"standing fpf use support up to 1", "12 against 2"},
		{"standing fpf for C none", "12 against 1"},
		{"standing fpf for 0505 none", "12 against 1"},
		{"standing fpf for D none", byDefault},
		{"standing fpf when differential >= +11 use 1", "12 against 4"},
		{"standing fpf when differential > +11 use 1", byDefault},
		{"standing fpf when attack = 12 use 1", "12 against 4"},
		{"standing fpf when attack < 12 use 1\nstanding fpf none", "12 against 1"},
		{"standing fpf none\nstanding clear fpf", byDefault},
	})
}

func TestAnswersForFPF(t *testing.T) {
	tryAnswers(t, protectedDefender+"-- orders red --\nstanding fpf ask\n-- orders blue --\nattack 0505 with A\n-- orders red --\nANSWER", []answer{
		{"default", "12 against 9"},
		{"fpf none", "12 against 1"},
		{"fpf all", "12 against 7"},
		{"fpf all support 2", "12 against 9"},
		{"fpf 1", "12 against 4"},
		{"fpf G, 0210", "FPF from G and H adds 3"},
		{"fpf support 1", "12 against 2"},
		{"fpf support up to 5", "12 against 3"},
	})
}

// C must retreat one hex [7.7]: to 0405, 0506 or, by default, the grove.
func TestStandingOrdersForRetreats(t *testing.T) {
	tryAnswers(t, `-- map --
grove 0605
-- position --
blue A 3-3-8 0504
red  C 1-3-8 0505
red  D 1-3-8 0909
-- dice --
1
-- orders red --
ANSWER
-- orders blue --
attack 0505 with A`, []answer{
		{"standing retreat default", "C at 0605"},
		{"standing retreat toward 0510", "C at 0506"},
		{"standing retreat for C toward 0105", "C at 0405"},
		{"standing retreat for 0505 toward 0105", "C at 0405"},
		{"standing retreat for D toward 0105", "C at 0605"},
		{"standing retreat when distance = 1 toward 0105", "C at 0405"},
		{"standing retreat when distance > 1 ask", "C at 0605"},
		{"standing retreat toward 0510\nstanding retreat for C ask", "C at 0505;asked red: retreat"},
	})
}

// A falls back on B, which is displaced [7.81]: to 0402, 0502 or, by default, the grove.
func TestOrdersForDisplacement(t *testing.T) {
	tryAnswers(t, `-- map --
water 0403 0603
grove 0602
-- position --
blue A 3-3-8 0504
blue B 3-3-8 0503
red  C 1-3-8 0505
-- dice --
5
-- orders blue --
attack 0505 with A
ANSWER`, []answer{
		{"", "A at 0503;B at 0602"},
		{"displace B 0402", "B at 0402"},
		{"displace B toward 0501", "B at 0502"},
		{"displace B 0501", "Passed over: displace B 0501;B at 0602"},
		{"standing displace default", "B at 0602"},
		{"standing displace toward 0501", "B at 0502"},
		{"standing displace for B toward 0102", "B at 0402"},
		{"standing displace for A toward 0102", "B at 0602"},
		{"standing displace ask", "asked blue: displace;B can go to 0402, 0502 or 0602."},
	})
}

// An exchange costs 3 [7.65], from strengths of 1, 2, 4 and 5.
func TestOrdersForLosses(t *testing.T) {
	tryAnswers(t, `-- position --
blue A 1-3-8 0504
blue B 2-3-8 0404
blue D 4-3-8 0604
blue E 5-3-8 0405
red  C 1-3-8 0505
-- dice --
5
-- orders blue --
table active
attack 0505 with A, B, D, E
ANSWER`, []answer{
		{"lose E", "E eliminated;D at 0604"},
		{"lose A, 0404", "A eliminated;B eliminated;D at 0604"},
		{"lose A", "Passed over: lose A;A at 0504;D eliminated"},
		{"standing lose default", "D eliminated;A at 0504"},
		{"standing lose fewest", "D eliminated;A at 0504"},
		{"standing lose weakest", "A eliminated;B eliminated;D at 0604"},
		{"standing lose spare D", "E eliminated;D at 0604"},
		{"standing lose spare D, E", "A eliminated;B eliminated;D at 0604;E at 0405"},
		{"standing lose first E", "E eliminated;D at 0604"},
		{"standing lose for B weakest", "B eliminated"},
	})
}

// C retreats by 0506 and 0507 to 0508, and two victors may follow [7.92].
func TestOrdersForAdvances(t *testing.T) {
	const stay = "A at 0504;B at 0404"
	tryAnswers(t, `-- position --
blue A 5-3-8 0504
blue B 4-3-8 0404
red  C 1-3-8 0505
-- dice --
1
-- orders red --
standing retreat toward 0510
-- orders blue --
attack 0505 with A, B
ANSWER
done`, []answer{
		{"", stay + ";asked red: turn"},
		{"advance none", stay},
		{"advance B", "A at 0504;B at 0505"},
		{"advance all", "A at 0505;B at 0506"},
		{"advance all full", "A at 0507;B at 0506"},
		{"advance all toward 0506", "A at 0506;B at 0505"},
		{"advance B, A full", "B at 0507;A at 0506"},
		{"advance A toward 0510", "A at 0507;B at 0404"},
		{"advance A, B to 0506", "A at 0506;B at 0505"},
		{"advance A to 0605", "A at 0505;B at 0404"},
		{"advance B\nstanding advance full", "B at 0505;A at 0504"},
		{"standing advance default", stay},
		{"standing advance none", stay},
		{"standing advance all", "A at 0505;B at 0506"},
		{"standing advance full", "A at 0507;B at 0506"},
		{"standing advance toward 0510", "A at 0507;B at 0506"},
		{"standing advance for B all", "A at 0504;B at 0505"},
		{"standing advance for B all\nstanding advance for A full", "A at 0507;B at 0505"},
		{"standing advance for 0505 all", "A at 0505;B at 0506"},
		{"standing advance for 0909 all", stay},
		{"standing advance ask", stay + ";asked blue: advance"},
	})
}

// The attacker retreats from 0504 and 0404, and the defender may follow [7.91].
func TestStandingOrdersForTheDefendersAdvance(t *testing.T) {
	tryAnswers(t, `-- position --
blue A 1-3-8 0504
blue B 1-3-8 0404
red  C 1-3-8 0505
-- dice --
5
-- orders red --
ANSWER
-- orders blue --
attack 0505 with A, B
done`, []answer{
		{"standing retreat ask", "C at 0505;asked red: turn"},
		{"standing advance none", "C at 0505"},
		{"standing advance all", "C at 0504"},
		{"standing advance full", "C at 0504"},
		{"standing advance for C toward 0104", "C at 0404"},
		{"standing advance ask", "asked red: advance;C may advance to 0404 or 0504."},
	})
}

// After Ax the attackers who are left may follow the defender [7.65].
func TestAdvanceAfterAttackerExchange(t *testing.T) {
	tryAnswers(t, `-- position --
blue A 2-3-8 0504
blue B 3-3-8 0404
red  C 1-2-8 0505
-- dice --
3
-- orders blue --
table active
attack 0505 with A, B
ANSWER`, []answer{
		{"advance B", "die 3: Ax;C retreats to;A eliminated;B at 0505"},
		{"lose B\nadvance B, A", "B has been eliminated;A at 0505"},
	})
}
