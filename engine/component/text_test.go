package component

import (
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/umpire/umpire/engine/hex"
)

const typed = "# counters\n[units red]\nsource printed 23.12\nmark * stand-in a guess\nMöwe's 1-2-6 1/2* ... # a comment\nMark 0102\n"

func utf16(order unicode.Endianness, mark unicode.BOMPolicy) string {
	text, _ := unicode.UTF16(order, mark).NewEncoder().String(typed) // it can spell any text
	return text
}

func retyped(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(typed) }

var resaved = map[string]string{
	"as typed":              typed,
	"byte order marks":      "\ufeff" + retyped("[units", "\ufeff[units"),
	"UTF-16":                utf16(unicode.LittleEndian, unicode.UseBOM),
	"UTF-16, big-endian":    utf16(unicode.BigEndian, unicode.UseBOM),
	"UTF-16 with no mark":   utf16(unicode.LittleEndian, unicode.IgnoreBOM),
	"the same, big-endian":  utf16(unicode.BigEndian, unicode.IgnoreBOM),
	"Latin-1 in a comment":  retyped("a comment", "gr\xfcn"),
	"CRLF":                  retyped("\n", "\r\n"),
	"CRLF converted twice":  retyped("\n", "\r\r\n"),
	"CR":                    retyped("\n", "\r"),
	"line separators":       retyped("\n", "\u2028"),
	"DOS's end of file":     typed + "\x1a",
	"no last line end":      strings.TrimSpace(typed),
	"tabs":                  retyped(" ", "\t", "\n", "\t\t\n"),
	"no-break spaces":       retyped(" ", "\u00a0", "\n", "\u202f\n"),
	"invisible characters":  retyped("0102", "\u200e01\u200b02", "source", "sou\u00adrce"),
	"typography":            retyped("1-2-6", "1–2−6", "stand-in", "stand‑in", "'", "’", "1/2", "½", "...", "…"),
	"full-width characters": retyped("0102", "０１０２", "[", "［", "]", "］", "# a", "＃ a", " ", "\u3000", "*", "＊"),
	"a separate accent":     retyped("ö", "o\u0308"),
	"capitals":              retyped("units red", "UNITS Red", "source printed", "Source Printed", "mark *", "Mark *"),
}

func TestAFileReadsAlikeHoweverItWasSaved(t *testing.T) {
	printed := Source{Printed, "23.12"}
	want := []Row{
		{[]string{"Möwe's", "1-2-6", "1/2", "..."}, []Source{printed, printed, {StandIn, "a guess"}, printed}, Place{"f", 5}},
		{[]string{"Mark", "0102"}, []Source{printed, printed}, Place{"f", 6}},
	}
	for how, text := range resaved {
		set, err := Read(fstest.MapFS{"c/f.txt": {Data: []byte(text)}}, "c")
		if err != nil {
			t.Fatalf("%s: %v", how, err)
		}
		// JSON would alter anything else, and the digest in a record with it.
		if !utf8.ValidString(set["f.txt"]) {
			t.Errorf("%s: the set is not UTF-8", how)
		}
		for _, text := range []string{text, set["f.txt"]} {
			if f, err := Parse("f", text); err != nil {
				t.Errorf("%s: %v", how, err)
			} else if diff := cmp.Diff(want, f.Rows("units", "red")); diff != "" {
				t.Errorf("%s: %s", how, diff)
			}
		}
	}
}

func TestUTF8KeepsItsDigest(t *testing.T) {
	text := "\ufeff" + retyped("\n", " \r\n", "-", "–")
	if set, err := Read(fstest.MapFS{"c/f.txt": {Data: []byte(text)}}, "c"); err != nil || set["f.txt"] != text {
		t.Errorf("got %q, %v", set["f.txt"], err)
	}
}

func TestWhatCannotBeReadSafelyIsRefused(t *testing.T) {
	for want, text := range map[string]string{
		"f line 5: \"M\ufffdwe's\" is in some other encoding: save the file again as UTF-8": retyped("ö", "\xf6"),
		`f line 6: "0102\x00" holds the control character U+0000: remove it`:                retyped("0102", "0102\x00"),
		`f line 6: "\x1b[32mMark" holds the control character U+001B`:                       retyped("Mark", "\x1b[32mMark"),
		`f line 6: "\u202e0102" holds the control character U+202E`:                         retyped("0102", "\u202e0102"),
		`f line 2: ",,," follows the heading`:                                               retyped("red]", "red],,,"),
		"f is a document or a spreadsheet":                                                  `{\rtf1\ansi ` + typed,
		"f is larger than 1 MB":                                                             strings.Repeat("\n", maxSize+1),
		"f line 6: this line is longer than 10000":                                          retyped("0102", strings.Repeat("0102 ", 2000)),
		"f line 6: the value that begins":                                                   retyped("0102", strings.Repeat("0", 201)),
	} {
		if _, err := Parse("f", text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestDoubtfulFiguresAreNotGuessed(t *testing.T) {
	f, err := Parse("f", "[a]\nsource printed 1\n4² 1½ 614 O614 2.0")
	if err != nil {
		t.Fatal(err)
	}
	row := f.Rows("a", "")[0]
	for _, i := range []int{0, 1, 4} {
		if n, err := row.Int(i, 0, 99); err == nil {
			t.Errorf("%s was read as %d", row.Fields[i], n)
		}
	}
	for i, want := range map[int]string{2: "write 0614 if it has lost its leading zero", 3: `"O614" is not a hex of the map`} {
		if h, err := row.Hex(row.Fields[i], hex.Grid{Columns: 20, Rows: 20}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %s, %v; want %s", h, err, want)
		}
	}
}
