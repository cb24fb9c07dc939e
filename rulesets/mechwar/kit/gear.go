package kit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/component"
)

// MostWeapons is how many systems a type may have.
const MostWeapons = 8

// FullAmmunition is the highest ammunition level [22.0].
const FullAmmunition = 3

// Swimming is how a vehicle crosses water by itself.
type Swimming int

// A FastSwimmer is as the LVTP-7 [24.44].
const (
	NoSwimmer Swimming = iota
	Swimmer
	FastSwimmer
)

// Span is a kind of bridging equipment, in the order of the columns of 24.3.
type Span int

// The kinds of bridging equipment.
const (
	AVLB Span = iota
	TPP
	PMP
)

// Gear is the part of a data sheet that only the advanced rules read.
type Gear struct {
	// Weight is a vehicle's bridge value [24.2].
	Weight   int
	Swims    Swimming
	Snorkels bool
	Span     Span
	// Infrared and White are searchlights. Ambient is an ambient light device, and Passive is passive infrared [23.3].
	Infrared, White, Ambient, Passive bool
	// Lifts is the platoons that a helicopter carries.
	Lifts int
	// Engineer and Commando are kinds of infantry. A TankHunter's rockets fire as three steps [202.11] [202.5].
	Engineer, Commando, TankHunter bool
}

func (t *Type) readGear(data *component.Traits) {
	light := data.Choice("searchlight", []string{"infrared", "white", "both"}, -1)
	t.Infrared, t.White = light == 0 || light == 2, light > 0
	t.Ambient, t.Passive = data.Flag("ambient"), !data.Flag("no-passive")
	switch {
	case t.OnFoot():
		t.Engineer, t.Commando = data.Flag("engineer"), data.Flag("commando")
		if t.TankHunter = data.Flag("tank-hunter") || t.Commando; (t.Engineer || t.Commando) && t.Steps != 1 {
			data.Fail(data.Row.Errorf("engineers and commandos have one step: add steps=1"))
		}
	case t.Flies():
		if t.Lifts > 0 && t.Weapons != nil {
			data.Fail(data.Row.Errorf("a helicopter either carries infantry or has weapons: remove `lifts`, or the weapons"))
		}
	default:
		t.Weight = data.Number("weight", 1, HeaviestClass, [...]int{Chobham: 4, Hard: 4, Protected: 2, Light: 1}[t.Armor])
		t.Swims, t.Snorkels = Swimming(1+data.Choice("swims", []string{"slow", "fast"}, -1)), data.Flag("snorkels")
	}
	if t.Class == Bridger {
		data.Need("span")
		t.Span = Span(data.Choice("span", []string{"avlb", "tpp", "pmp"}, 0))
	}
	for i := range t.Weapons {
		t.Weapons[i].Slot = i
	}
	if t.readDepletion(data); len(t.Weapons) > MostWeapons {
		data.Fail(data.Row.Errorf("this type has more than %d weapons: remove some", MostWeapons))
	}
}

// readDepletion reads the depletion numbers, as in `ammo=gun:1,missile:3`.
func (t *Type) readDepletion(data *component.Traits) {
	value, given := data.Take("ammo")
	for term := range strings.SplitSeq(value, ",") {
		name, digit, _ := strings.Cut(term, ":")
		number, err := strconv.Atoi(digit)
		named := func(w Weapon) bool { return w.Arm.String() == name }
		switch indirect := name == "mortar" && t.Indirect != nil; {
		case !given:
		case err != nil || number < 1 || number > 6 || !indirect && !slices.ContainsFunc(t.Weapons, named):
			data.Fail(data.Row.Errorf("%+.30q will not do: give some of this type's weapons each a number from 1 to 6, as in ammo=gun:1,missile:3", term))
		case indirect:
			t.Indirect.Depletion = number
		default:
			for i, w := range t.Weapons {
				if named(w) {
					t.Weapons[i].Depletion = number
				}
			}
		}
	}
}
