package components

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/pbem/components/tiled"
)

// Form is a way to keep a component file.
type Form struct {
	// extensions begin with the one that Export gives.
	extensions []string
}

// The forms.
var (
	Text  = &Form{[]string{".txt"}}
	CSV   = &Form{[]string{".csv", ".tsv"}}
	Tiled = &Form{[]string{tiled.Extension, ".json"}}
)

// formOf returns the form that a file's name gives, or nil.
func formOf(name string) *Form {
	extension := strings.ToLower(filepath.Ext(name))
	for _, form := range []*Form{Text, CSV, Tiled} {
		if slices.Contains(form.extensions, extension) {
			return form
		}
	}
	return nil
}

func stemOf(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

// componentName returns the name by which the rules know a file, whatever its form.
func componentName(name string) string { return stemOf(name) + ".txt" }

// IsMap reports whether a component file is a map.
func IsMap(name string) bool { return name == "map.txt" || strings.HasPrefix(name, "map_") }

func isScenarioFile(name string) bool { return strings.HasPrefix(name, "scenario_") }

// unreadForms gives the cure for each kind of file that an editor saves unless it is told otherwise.
var unreadForms = map[string]string{
	".xlsx": saveAsCSV, ".xls": saveAsCSV, ".ods": saveAsCSV, ".numbers": saveAsCSV,
	".docx": saveAsText, ".doc": saveAsText, ".odt": saveAsText, ".rtf": saveAsText,
	".tmx": "choose Save As in Tiled, and save it as a JSON map file, %s.tmj",
}

const (
	saveAsCSV  = "choose Save As in the spreadsheet, and save it as CSV, %s.csv"
	saveAsText = "save it as plain text, %s.txt"
)
