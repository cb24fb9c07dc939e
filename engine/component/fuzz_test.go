package component

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

var located = regexp.MustCompile(`^f( line [1-9]\d*:| is larger| is a document) `)

// FuzzParse holds every file to a located refusal, or to clean values that are the
// same once the file is in a set, and once Windows has changed its line ends.
func FuzzParse(f *testing.F) {
	for _, text := range resaved {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Parse("f", text)
		if err != nil {
			if !located.MatchString(err.Error()) || strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Fatalf("the refusal is %q", err)
			}
			return
		}
		for _, section := range file.Sections {
			for _, row := range section.Rows {
				if len(row.Fields) == 0 || len(row.Sources) != len(row.Fields) || row.Line <= section.Line {
					t.Fatalf("the row is %+v", row)
				}
				for i, field := range row.Fields {
					unseen := func(r rune) bool { return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf) }
					if field == "" || !utf8.ValidString(field) || strings.ContainsFunc(field, unseen) || row.Sources[i].Note == "" {
						t.Fatalf("the value %q is from %+v", field, row.Sources[i])
					}
				}
			}
		}
		set, err := Read(fstest.MapFS{"c/f.txt": {Data: []byte(text)}}, "c")
		if err != nil || !utf8.ValidString(set["f.txt"]) {
			t.Fatalf("the set holds %q, %v", set["f.txt"], err)
		}
		copies := []string{set["f.txt"]}
		if !strings.ContainsAny(set["f.txt"], "\r\x00") {
			copies = append(copies, "\ufeff"+strings.ReplaceAll(set["f.txt"], "\n", "\r\n"))
		}
		for _, copied := range copies {
			if again, err := Parse("f", copied); err != nil || !cmp.Equal(file, again) {
				t.Fatalf("%q reads otherwise: %v\n%s", copied, err, cmp.Diff(file, again))
			}
		}
	})
}
