package kit

import (
	"maps"
	"slices"
)

// Detaching returns the scenario as it is once a platoon has been made an independent command
// [205.24]. Its new company comes last, and all else keeps its number.
func (k *Kit) Detaching(id UnitID) *Kit {
	d := k.copyForces()
	platoon := d.Counter(id)
	rest, force := platoon.Company, platoon.Force
	rest.Units, rest.Weakened = slices.DeleteFunc(slices.Clone(rest.Units), func(other UnitID) bool { return other == id }), true
	platoon.Company = &Company{Index: len(d.Companies), Name: platoon.Name, Force: force, Units: []UnitID{id}, Independent: true, Opening: rest.Opening}
	d.Companies, force.Companies = append(d.Companies, platoon.Company), append(force.Companies, platoon.Company)
	d.names[rest.Name] = rest.Units
	return d
}

// copyForces returns a kit with forces, companies and counters of its own.
func (k *Kit) copyForces() *Kit {
	d := *k
	d.names, d.Forces, d.Companies, d.Counters = maps.Clone(k.names), copies(k.Forces), copies(k.Companies), copies(k.Counters)
	for _, f := range d.Forces {
		if f.Companies = nil; f.Brigade != nil {
			f.Brigade = d.Forces[f.Brigade.Index]
		}
	}
	for _, c := range d.Companies {
		c.Force = d.Forces[c.Force.Index]
		c.Force.Companies = append(c.Force.Companies, c)
	}
	for _, c := range d.Counters {
		if c.Force = d.Forces[c.Force.Index]; c.Company != nil {
			c.Company = d.Companies[c.Company.Index]
		}
	}
	return &d
}

func copies[T any](list []*T) []*T {
	all := make([]*T, len(list))
	for i, item := range list {
		own := *item
		all[i] = &own
	}
	return all
}
