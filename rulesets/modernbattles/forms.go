package modernbattles

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/lists"
)

// form returns how a trait or a special rule is written, and whether the game says.
func (f *Folio) form(name, sign string) (form string, declared bool) {
	for _, form := range f.Forms {
		if strings.HasPrefix(form, name+sign) {
			return form, true
		}
	}
	return name, f.Forms != nil
}

// readRule reads a `rule` or an `option` row. A value that the game would not
// look at is refused: `rule tried no` must not turn that rule on.
func (f *Folio) readRule(s *Scenario, row component.Row) error {
	name := row.Word(1)
	if !slices.Contains(f.SpecialRules, name) {
		return row.Errorf("unknown rule %q: this game has %q", row.Fields[1], f.SpecialRules)
	}
	row.Fields[1] = name
	form, declared := f.form(name, " ")
	if row.Word(0) == "option" {
		if form != name {
			return row.Errorf("%s takes values, so it cannot be an option: write `rule %s`", name, form)
		}
		if !slices.Contains(s.Options, name) {
			s.Options = append(s.Options, name)
		}
		return row.Exactly(2, "option "+name)
	}
	s.special = append(s.special, row)
	if n := 1 + len(strings.Fields(form)); declared && len(row.Fields) > n && !strings.HasSuffix(form, "...") {
		return row.Exactly(n, "rule "+form)
	}
	return nil
}

// readTraits checks the traits of a row, and puts their names in lower case.
func (f *Folio) readTraits(row component.Row, fields []string) ([]string, error) {
	known := lists.With([]string{"alias", "pool", Stacked}, f.Traits...)
	traits, values := []string{}, map[string]string{}
	for _, field := range fields {
		key, value, valued := strings.Cut(field, "=")
		if key = strings.ToLower(key); !slices.Contains(known, key) {
			return nil, row.Errorf("unknown trait %q: this game has %q", field, known)
		}
		form, declared := f.form(key, "=")
		if key == "alias" || key == "pool" {
			form, declared = key+"=NAME", true
		}
		if declared && (valued != (form != key) || valued && value == "") {
			return nil, row.Errorf("%q is not how this trait is written: write %s, with no spaces", field, form)
		}
		if earlier, twice := values[key]; twice && earlier != value {
			return nil, row.Errorf("%s is both %s and %s: remove one", key, earlier, value)
		} else if twice {
			continue
		}
		if values[key] = value; valued {
			key += "=" + value
		}
		traits = append(traits, key)
	}
	return traits, nil
}

// spellings holds the first spelling of each trait, by its lower case.
type spellings map[string]string

// unify respells traits, so that reserve=Iraqi and reserve=iraqi are one formation.
func (s spellings) unify(traits []string) {
	for i, trait := range traits {
		key := strings.ToLower(trait)
		if s[key] == "" {
			s[key] = trait
		}
		traits[i] = s[key]
	}
}
