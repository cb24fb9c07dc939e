package tiled

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
)

// row is a line of the component file that an import writes.
type row struct {
	fields  []string
	sources []component.Source
	where   string
}

func (r *row) add(source component.Source, texts ...string) {
	for _, field := range strings.Fields(strings.Join(texts, " ")) {
		r.fields, r.sources = append(r.fields, field), append(r.sources, source)
	}
}

func (im *importer) add(section, where string, source component.Source, texts ...string) {
	r := row{where: where}
	r.add(source, texts...)
	im.rows[section] = append(im.rows[section], r)
}

func (im *importer) text() Map {
	sections := []string{"grid", "legend", "terrain", "heights"}
	for _, section := range drawnSections {
		sections = append(sections, section.name)
	}
	lines, where := []string{"# Read from a map that Tiled saved."}, map[int]string{}
	for _, section := range append(sections, "regions") {
		rows := im.rows[section]
		if rows == nil {
			continue
		}
		lines = append(lines, "", "["+section+"]")
		where[len(lines)] = section
		// A sign that ends some value would be taken for its mark.
		signs := slices.DeleteFunc([]string{"*", "!", "?", "~"}, func(sign string) bool {
			return slices.ContainsFunc(rows, func(r row) bool { return strings.Contains(strings.Join(r.fields, " ")+" ", sign+" ") })
		})
		var current component.Source
		marks := map[string]component.Source{}
		for _, r := range rows {
			if r.sources[0] != current {
				current = r.sources[0]
				lines = append(lines, "source "+current.String())
			}
			var others []component.Source
			for i, source := range r.sources {
				if source == current {
					continue
				}
				if !slices.Contains(others, source) {
					others = append(others, source)
				}
				n := slices.Index(others, source)
				if n >= len(signs) {
					im.fail(r.where, "the row that begins %s has more than %d sources: let some of its hexes share one", r.fields[0], len(signs)+1)
					break
				}
				if r.fields[i] += signs[n]; marks[signs[n]] != source {
					marks[signs[n]] = source
					lines = append(lines, "mark "+signs[n]+" "+source.String())
				}
			}
			lines = append(lines, strings.Join(r.fields, " "))
			where[len(lines)] = r.where
		}
	}
	return Map{Text: strings.Join(lines, "\n") + "\n", Where: where}
}
