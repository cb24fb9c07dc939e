package config

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// linesOf gives the line of each section and setting, by its dotted name.
func linesOf(text string) map[string]int {
	lines := map[string]int{}
	var parser unstable.Parser
	var note func(section string, node *unstable.Node) string
	note = func(name string, node *unstable.Node) string {
		for keys := node.Key(); keys.Next(); {
			name = strings.TrimPrefix(name+"."+strings.ToLower(string(keys.Node().Data)), ".")
			if lines[name] == 0 {
				lines[name] = parser.Shape(keys.Node().Raw).Start.Line
			}
		}
		if node.Kind == unstable.KeyValue && node.Value().Kind == unstable.InlineTable {
			for inner := node.Value().Children(); inner.Next(); {
				note(name, inner.Node())
			}
		}
		return name
	}
	parser.Reset([]byte(text))
	for section := ""; parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			note(section, node)
		} else {
			section = note("", node)
		}
	}
	return lines
}

var subject = regexp.MustCompile(`^(?:the section )?\[?([\w.]+)`)

// placed gives a fault that begins with a setting or a section the number of its
// line. A setting that is missing gets that of its section.
func (r *reader) placed(fault string) string {
	parts := subject.FindStringSubmatch(fault)
	if parts == nil {
		return fault
	}
	section, _, _ := strings.Cut(parts[1], ".")
	for _, name := range []string{parts[1], section} {
		if line := r.lines[name]; line > 0 {
			return fmt.Sprintf("line %d: %s", line, fault)
		}
	}
	return fault
}
