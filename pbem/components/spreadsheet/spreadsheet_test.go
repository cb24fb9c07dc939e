package spreadsheet

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/umpire/umpire/engine/component"
)

const sample = `# A sample, with a comma.

[table active]
source printed 7.60
mark ? second-hand a "friend", by letter
die -6,5 -1,0 +1 +4,5
1   A1   -    Ex? D2

[units blue]
source stand-in for tests
# name  type  values  hex
25+   armor 3-1-8 0614 alias=25(+) slow
1/27  guns  1/2   2809 at=9:20
1-Mar foot  9:20  0101 # marines
`

func parsed(t *testing.T, text string) *component.File {
	t.Helper()
	file, err := component.Parse("units.txt", text)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func written(t *testing.T, separator rune) string {
	t.Helper()
	data, err := Write(sample, separator)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestWriteGuardsWhatASpreadsheetWouldChange(t *testing.T) {
	const want = "\ufeff" + `# A sample, with a comma.

[table active]
source;printed 7.60
mark;?;"second-hand a ""friend"", by letter"
die;'-6,5;'-1,0;'+1;'+4,5
1;A1;-;Ex?;D2

[units blue]
source;stand-in for tests
# name;type;values;hex
'25+;armor;'3-1-8;'0614;alias=25(+);slow
'1/27;guns;'1/2;'2809;at=9:20
'1-Mar;foot;'9:20;'0101;# marines
`
	if diff := cmp.Diff(want, strings.ReplaceAll(written(t, ';'), "\r\n", "\n")); diff != "" {
		t.Error(diff)
	}
}

func TestEveryWayOfSavingGivesTheSameValuesSourcesAndLines(t *testing.T) {
	semicolons := strings.TrimPrefix(written(t, ';'), "\ufeff")
	edited := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(semicolons) }
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.TrimPrefix(written(t, '\t'), "\ufeff"))
	for name, text := range map[string]string{
		"commas":           written(t, ','),
		"UTF-16 with tabs": wide,
		"old Mac":          edited("\r\n", "\r"),
		"padded rows":      edited("\r\n", ";;;;\r\n"),
		"a margin":         ";" + edited("\r\n", "\r\n;"),
		"quoted":           edited("source;", `"source";`, "armor", `" armor "`),
		"Excel's hint":     edited("# A sample, with a comma.", "sep=;"),
		"text formulas":    edited("'3-1-8", `"=""3-1-8"""`, "'0614", `="0614"`),
		"curled guards":    edited("'3-1-8", "’3-1-8"),
		"no guards":        edited("'", ""),
		"numbers":          edited("'0614", "614", "'0101", "101,00", "'+1;", "1;", "'+4,5", "4.5", "'-6,5", "-6,50", "'1/2;", "0,5;", "'9:20", "09:20"),
		"a trait's gap":    edited(";slow", ";;slow"),
		"a broken cell":    edited("stand-in for tests", "\"stand-in\nfor tests\""),
	} {
		sheet, err := Read("units.csv", []byte(text), parsed(t, sample))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := cmp.Diff(parsed(t, sample), parsed(t, sheet.Text)); diff != "" || sheet.Doubts != nil {
			t.Errorf("%s: %v %s", name, sheet.Doubts, diff)
		}
	}
}

func TestANewRowGetsItsZeroBackOnlyWhereHexesBelong(t *testing.T) {
	sheet, err := Read("units.csv", []byte("[units red]\nsource,printed 1\n101,foot,120,305\n"), parsed(t, sample))
	if want := "101 foot 120 0305\n"; err != nil || !strings.HasSuffix(sheet.Text, want) {
		t.Errorf("got %q, %v", sheet.Text, err)
	}
}

func TestALegacyCodePageIsReadAndOwnedUpTo(t *testing.T) {
	text, _ := charmap.Windows1252.NewEncoder().String("[units red]\nsource;printed Lüneburg\nA;foot;3–1–8\n")
	sheet, err := Read("units.csv", []byte(text), &component.File{})
	if err != nil {
		t.Fatal(err)
	}
	if row := parsed(t, sheet.Text).Sections[0].Rows[0]; row.Fields[2] != "3-1-8" || row.Sources[2].Note != "Lüneburg" {
		t.Errorf("got %+v", row)
	}
	if len(sheet.Doubts) != 1 || !strings.Contains(sheet.Doubts[0].Error(), "line 2: this is not UTF-8") {
		t.Errorf("got %v", sheet.Doubts)
	}
}

func TestASpoiltCellIsNamedWithItsCure(t *testing.T) {
	wantFault := func(old, now, want string) {
		t.Helper()
		_, err := Read("units.csv", []byte(strings.Replace(written(t, ';'), old, now, 1)), parsed(t, sample))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", now, err, want)
		}
	}
	for _, date := range []string{"3/1/2008", "03.01.08", "3/1/08", "2003-01-08", "39508", "1-Mar-08", "01. Mrz", "Mar 1, 2008"} {
		wantFault("'3-1-8", date, `line 12: the spreadsheet has turned cell C12 into "`+date+`": format the cell as text, and type the value again with ' before it, as in '3-1-8`)
	}
	for _, failure := range []string{"#NAME?", "#WERT!", "Err:509", "=+4,5"} {
		wantFault("'+4,5", failure, "cell E6 into")
	}
	wantFault("'9:20", "09:20:00 AM", "as in '9:20")
	wantFault("'1/2;", "2-Jan;", "as in '1/2")
	wantFault("A1;-;", "A1;;", "line 7: cell C7 is empty")
	wantFault(";armor;", `;"armor;`, "line 12: a quotation mark opens")
	wantFault("\ufeff", "PK\x03\x04", "choose CSV under Save As")
}

func FuzzRead(f *testing.F) {
	data, _ := Write(sample, ',')
	f.Add(data)
	was, _ := component.Parse("units.txt", sample)
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := Read("units.csv", data, was); err != nil && !strings.HasPrefix(err.Error(), "units.csv") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}
