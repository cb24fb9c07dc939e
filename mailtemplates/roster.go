package mailtemplates

import (
	"html/template"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// force is one side's part of the roster.
type force struct {
	Name, Letter string
	Own          bool
	// Style is the colours of its counters.
	Style  template.CSS
	OnMap  int
	Groups []group
	// Eliminated gives each lost unit's name and values.
	Eliminated []string
	Remarks    []string
	// HasNotes says that some unit has any, and Cut that the HTML leaves some units out.
	HasNotes, Cut bool
}

// group is the units of one type, which saves a column, or under one heading.
type group struct {
	Type string
	// Heading is the ruleset's own. A group has this or a Type.
	Heading string
	Units   []unit
}

type unit struct {
	Label, Name, Values, Hex, Notes string
}

// roster lists the reader's side first, and units in the ruleset's order.
func roster(sheet engine.Sheet, reader engine.Seat) []force {
	var forces []force
	for i, side := range sheet.Sides {
		f := force{Name: side.Name, Letter: side.Letter, Own: side.Seat == reader, Style: template.CSS(sideStyle(sheet, i)), Remarks: side.Remarks}
		present := len(side.Remarks) > 0
		for i := range sheet.Counters {
			if c := &sheet.Counters[i]; c.Seat == side.Seat {
				f.add(c)
				present = true
			}
		}
		switch {
		case !present:
		case f.Own:
			forces = slices.Insert(forces, 0, f)
		default:
			forces = append(forces, f)
		}
	}
	return forces
}

func (f *force) add(c *engine.Counter) {
	if !c.Eliminated && c.Hex != hex.None {
		f.OnMap++
	}
	if c.Unlisted {
		return
	}
	if c.Eliminated {
		f.Eliminated = append(f.Eliminated, strings.TrimSpace(c.Name+" "+c.Values))
		return
	}
	notes := c.Notes
	if c.FaceDown && !slices.Contains(notes, "face down") {
		notes = slices.Concat([]string{"face down"}, notes)
	}
	u := unit{Label: c.Label, Name: c.Name, Values: c.Values, Hex: "----", Notes: strings.Join(notes, ", ")}
	if c.Hex != hex.None {
		u.Hex = c.Hex.String()
	}
	f.HasNotes = f.HasNotes || u.Notes != ""
	own := group{Heading: c.Group}
	if c.Group == "" {
		own.Type = c.Type
	}
	i := slices.IndexFunc(f.Groups, func(g group) bool { return g.Type == own.Type && g.Heading == own.Heading })
	if i < 0 {
		i, f.Groups = len(f.Groups), append(f.Groups, own)
	}
	f.Groups[i].Units = append(f.Groups[i].Units, u)
}

// Rows sets each unit on a line, in columns as narrow as the group allows. Names
// are left out of a group in which they only repeat the labels.
func (g group) Rows() []string {
	var label, name, values int
	for _, u := range g.Units {
		label, name, values = max(label, len(OneLine(u.Label))), max(name, len(OneLine(u.Name))), max(values, len(u.Values))
	}
	named := slices.ContainsFunc(g.Units, func(u unit) bool { return u.Name != u.Label })
	rows := make([]string, len(g.Units))
	for i, u := range g.Units {
		row := padded(make([]byte, 0, width), OneLine(u.Label), label)
		if named {
			row = padded(row, OneLine(u.Name), name)
		}
		row = padded(padded(row, OneLine(u.Values), values), u.Hex, 0)
		rows[i] = strings.TrimRight(string(append(row, OneLine(u.Notes)...)), " ")
	}
	return rows
}

// padded adds a cell to a row, in a column of so many characters, and a space.
func padded(row []byte, cell string, column int) []byte {
	row = append(row, cell...)
	for range 1 + max(0, column-len(cell)) {
		row = append(row, ' ')
	}
	return row
}

// Lines sets the rows two abreast, except where their notes need the room.
func (g group) Lines() []string { return abreast(g.Rows(), 2, width-len("  ")) }

// WrapGroups sets each group's type or heading, and its lines, each after a newline.
func (s setter) WrapGroups(groups []group) string {
	var out strings.Builder
	out.Grow(len(groups) * 4 * width)
	for _, g := range groups {
		if g.Type != "" {
			out.WriteString("\n" + capital(g.Type) + ":")
		}
		if g.Heading != "" {
			out.WriteByte('\n')
			s.wrapTo(&out, "", "    ", g.Heading)
		}
		for _, line := range g.Lines() {
			out.WriteString("\n  ")
			out.WriteString(line)
		}
	}
	return out.String()
}

// row is a unit in a table. Name is empty where it would repeat the label.
type row struct {
	unit
	// Short says that a phone has room for its name and its values unbroken.
	Short bool
}

// Row sets a unit so that neither a cell nor the whole row reads as an order.
func (p *page) Row(u unit) row {
	const short = 28
	if u.Label == "" || u.Label == u.Name {
		u.Label, u.Name = u.Name, ""
	}
	if name := u.Label + " " + u.Name; p.wouldRead(name) || p.wouldRead(strings.Join([]string{name, u.Values, u.Hex, u.Notes}, " ")) {
		u.Label = bar + " " + u.Label
	}
	u.Values, u.Notes = p.Guard(u.Values), p.Guard(u.Notes)
	return row{u, len(u.Label+u.Name+u.Values) <= short}
}
