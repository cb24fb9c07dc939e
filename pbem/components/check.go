package components

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// Check opens every scenario of the folder's games, bare and with each option, and sets it up.
// It returns all that it finds, the worst first.
func (f *Folder) Check() []Finding {
	findings := slices.Clone(f.findings)
	for _, g := range f.Games {
		findings = append(findings, g.check()...)
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return int(b.Grade) - int(a.Grade) })
	return findings
}

// mostRounds bounds the search for further faults.
const mostRounds = 30

// check gets past each fault to find the next, since the rules stop at their first.
func (g *Game) check() []Finding {
	findings, set := slices.Clone(g.findings), g.Set()
	var setAside string
	for name, onDisk := range g.onDisk {
		if g.files[name] == nil && (setAside == "" || onDisk[0] < setAside) {
			setAside = onDisk[0]
		}
	}
	seen, sound := map[string]bool{}, g.Set()
	for range mostRounds {
		faults, aside := faultsOfFiles(set), ""
		for _, thorough := range []bool{false, true} {
			if faults == nil {
				faults, aside = g.openAll(set, thorough), setAside
			}
		}
		progress := false
		for _, fault := range faults {
			at := placeOf(fault)
			delete(sound, at.File)
			if !seen[fault.Error()] {
				finding := g.finding(Fault, fault)
				if aside != "" {
					finding.Text += " (unless that follows from what is wrong in " + aside + ")"
				}
				seen[fault.Error()], findings = true, append(findings, finding)
			}
			if g.files[at.File] == nil || set[at.File] == g.builtIn[at.File] {
				continue
			}
			if progress = true; !g.passOver(set, at) {
				setAside = g.files[at.File].name
				if set[at.File] = g.builtIn[at.File]; set[at.File] == "" {
					delete(set, at.File)
				}
			}
		}
		if !progress {
			break
		}
	}
	return append(findings, g.doubts(sound)...)
}

// faultsOfFiles returns what is wrong with each file by itself.
func faultsOfFiles(set component.Set) (faults []error) {
	for _, name := range sortedNames(set) {
		file, err := set.Parse(name)
		if err == nil && IsMap(name) {
			_, err = terrain.Read(file)
		}
		if err != nil {
			faults = append(faults, err)
		}
	}
	return faults
}

// openAll returns each different fault of the scenarios. To be thorough it also tries each option.
func (g *Game) openAll(set component.Set, thorough bool) (faults []error) {
	scenarios, err := g.Scenarios(set)
	if err != nil {
		return []error{err}
	}
	for _, s := range scenarios {
		err := g.try(set, s.ID, nil, thorough)
		for i := 0; thorough && err == nil && i < len(s.Options); i++ {
			err = g.try(set, s.ID, s.Options[i:i+1], true)
		}
		if err != nil && !slices.ContainsFunc(faults, func(other error) bool { return other.Error() == err.Error() }) {
			faults = append(faults, err)
		}
	}
	return faults
}

func (g *Game) try(set component.Set, scenario string, options []string, start bool) (err error) {
	with := ""
	if options != nil {
		with = " with the option " + options[0]
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s cannot be set up%s (%v): that is a fault in the umpire, so report it with these files", scenario, with, cause)
		}
	}()
	rules, err := g.Open(set, scenario, options)
	switch {
	case err != nil && with != "":
		return fmt.Errorf("%w (in a game%s)", err, with)
	case err == nil && start:
		match, _ := engine.NewMatch(rules, dice.SecretFromSeed(1), "check")
		match.Start(nil)
	}
	return err
}

// dispensable are the sections of a map on whose rows no other row hangs.
var dispensable = []string{"roads", "trails", "streams", "lakes", "escarpments", "embankments", "barriers", "ramps", "places"}

// passOver puts the built-in row in place of a wrong one, or drops one that nothing needs. It reports whether it could.
func (g *Game) passOver(set component.Set, at component.Place) bool {
	file, err := set.Parse(at.File)
	if err != nil {
		return false
	}
	for _, section := range file.Sections {
		i := slices.IndexFunc(section.Rows, func(r component.Row) bool { return r.Line == at.Line })
		if i < 0 {
			continue
		}
		row, mended := section.Rows[i], ""
		if !IsMap(at.File) || !slices.Contains(dispensable, section.Name) {
			like := namesakes(g.builtInFile(at.File).Rows(section.Name, section.Argument), row)
			if len(like) != 1 || slices.Equal(like[0].Fields, row.Fields) {
				return false
			}
			mended = like[0].Rest(0)
		}
		lines := component.Lines(set[at.File])
		lines[at.Line-1] = mended
		set[at.File] = strings.Join(lines, "\n")
		return true
	}
	return false
}

// namesakes returns the rows that begin as one does.
func namesakes(rows []component.Row, row component.Row) []component.Row {
	return slices.DeleteFunc(slices.Clone(rows), func(r component.Row) bool { return r.Word(0) != row.Word(0) })
}

// doubts returns what is probably not meant in those of the owner's files that a set has.
func (g *Game) doubts(set component.Set) (findings []Finding) {
	for _, name := range sortedNames(g.own()) {
		file, err := set.Parse(name)
		if err != nil || !g.files[name].edited {
			continue
		}
		doubts := staleSources(changes(file, g.builtInFile(name)))
		if IsMap(name) {
			doubts = append(doubts, deadEnds(file, g.builtInFile(name))...)
		}
		for _, doubt := range doubts {
			findings = append(findings, g.finding(Warning, doubt))
		}
	}
	return findings
}

// deadEnds names the roads and trails that lead nowhere, except where the built-in map has the same.
func deadEnds(file, builtIn *component.File) (doubts []error) {
	m, err := terrain.Read(file)
	if err != nil {
		return nil
	}
	var old []hex.Hex
	if was, err := terrain.Read(builtIn); err == nil {
		old = was.DeadEnds()
	}
	values := terrain.Values(file)
	for _, h := range m.DeadEnds() {
		i := slices.IndexFunc(values, func(v terrain.Value) bool {
			return (v.Section == "roads" || v.Section == "trails") && slices.Contains(strings.Split(v.Key, "-"), h.String())
		})
		if i >= 0 && !slices.Contains(old, h) {
			doubts = append(doubts, values[i].Errorf("the %s leads nowhere from %s: take it on to another road, a town or the edge, or put a place there",
				strings.TrimSuffix(values[i].Section, "s"), h))
		}
	}
	return doubts
}
