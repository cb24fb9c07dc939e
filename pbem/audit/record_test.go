package audit

import (
	"archive/zip"
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/pbem"
)

var writeSample = flag.Bool("write-sample", false, "write the sample record of the present format, if there is none")

func samplePath(format int) string { return fmt.Sprintf("testdata/format%d.zip", format) }

// incidentsPath is a sample of format 3 that has the announcements, a proxy and a draw.
const incidentsPath = "testdata/format3-incidents.zip"

func sample(t testing.TB, format int) (record []byte, reports []File) {
	return readSample(t, samplePath(format))
}

func readSample(t testing.TB, path string) (record []byte, reports []File) {
	archive, err := zip.OpenReader(path)
	must(t, err)
	defer archive.Close()
	for _, file := range archive.File {
		data, err := fs.ReadFile(archive, file.Name)
		must(t, err)
		if file.Name == pbem.RecordFile {
			record = data
		} else {
			reports = append(reports, File{file.Name, data})
		}
	}
	return record, reports
}

func makeSample(t *testing.T, path string, h *host) {
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	must(t, err)
	archive := zip.NewWriter(out)
	for _, file := range append(h.files(), File{pbem.RecordFile, h.file}) {
		w, err := archive.Create(file.Name)
		must(t, err)
		_, err = w.Write(file.Data)
		must(t, err)
	}
	must(t, archive.Close())
	must(t, out.Close())
}

func TestRecordsOfEveryFormatVerify(t *testing.T) {
	if *writeSample {
		makeSample(t, samplePath(pbem.RecordFormat), triangle(t, honest))
	}
	for format := 1; format <= pbem.RecordFormat; format++ {
		record, reports := sample(t, format)
		signed := "The record is signed"
		if format == unsignedFormat {
			signed = "NOT signed"
		}
		accepts(t, record, reports, "VERIFIED", signed, "the whole ledger")
	}
	record, reports := readSample(t, incidentsPath)
	accepts(t, record, reports, "VERIFIED", "red missed 2 deadlines", "green went to the bot", "agree to a draw")
}

func TestHonestGameVerifies(t *testing.T) {
	t.Parallel()
	h := triangle(t, honest)
	accepts(t, h.file, append(h.files(), h.sent...), "VERIFIED: game mill, drill/triangle", "this release's built-in ones",
		"6 seals match", "green The umpire's bot", keyOf(t, "red").Fingerprint(), "the whole ledger", "2 more are about no game")
	accepts(t, h.latest("blue").Data, nil, "1 report is")
}

func TestRecordSurvivesMailProgramsAndEditors(t *testing.T) {
	t.Parallel()
	record, reports := sample(t, pbem.RecordFormat)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(record)
	must(t, err)
	windows := append([]byte("\uFEFF"), bytes.ReplaceAll(record, []byte("\n"), []byte("\r\n"))...)
	for i, r := range reports {
		reports[i].Data = append([]byte("From umpire Fri Jun  5\n"), bytes.ReplaceAll(r.Data, []byte("\r\n"), []byte("\n"))...)
	}
	for _, data := range [][]byte{wide, windows, bytes.ReplaceAll(record, []byte("Ω"), []byte(`\u03a9`))} {
		accepts(t, data, reports, "VERIFIED")
	}
}

func TestEveryMailOfAnMboxIsChecked(t *testing.T) {
	t.Parallel()
	record, reports := sample(t, pbem.RecordFormat)
	var mbox []byte
	for _, r := range reports {
		mbox = fmt.Appendf(mbox, "From - Fri Jun  5 09:00:00 2026\r\n%s\r\n", r.Data)
	}
	for _, lineEnd := range []string{"\r\n", "\n", "\r"} {
		accepts(t, record, []File{{"inbox", bytes.ReplaceAll(mbox, []byte("\r\n"), []byte(lineEnd))}}, fmt.Sprint(len(reports)-2, " reports are"))
	}
	rejects(t, `inbox, mail \d+: .* was changed .* save the mail again`, record, File{"inbox", bytes.ReplaceAll(mbox, []byte("B1 moves"), []byte("B2 moves"))})
}

func TestDamageIsLocated(t *testing.T) {
	t.Parallel()
	record, _ := sample(t, pbem.RecordFormat)
	for _, c := range []struct{ from, to, want string }{
		{`"game": "mill",`, `"game": "mill", "game": "mill",`, `line 3, column 18: the field "game" is given twice`},
		{`"game"`, `"Game"`, `line 3, column 2: a record has no field "Game"`},
		{`"game": "mill",`, ``, `the field "game" is missing`},
		{`"mill"`, `7`, `line 3, column 10, in game: a string belongs here`},
		{`"mill"`, `null`, `in game: a string belongs here`},
		{`"mill"`, "\"m\xffll\"", `line 3, column 12, in game: the byte 0xff is not UTF-8`},
		{`"mill",`, `"mill"`, `line 4, column 2: this is not JSON`},
		{`"mill"`, "\"mi\nll\"", `line 3, column 13, in game: this is not JSON`},
		{`"options": []`, `"options": null`, `in options: a list belongs here`},
		{`"options": []`, `"options": ` + strings.Repeat("[", 1e5), `in options\[0\]: a string belongs here`},
		{`"number": 9,`, `"number": 9.0,`, `in the number of ledger entry 9: a whole number`},
		{`"number": 9,`, `"number": 9, "note": "",`, `in ledger entry 9: a record has no field "note"`},
		{`"bot": true`, `"bot": "true"`, `in seats\[2\].bot: true or false`},
		{`"map.txt"`, `"units.txt"`, `in components: the field "units.txt" is given twice`},
		{"\n}\n", "\n}\n{}", `column 1: more text follows`},
		{`"format": 3`, `"format": 4, "new": 1`, `upgrade umpire`},
		{`"text": "a wet Tuesday"`, `"text": "a dry Tuesday"`, `ledger entry \d+ \(phrase\) does not match its hash`},
		{`"kind": "created",`, `"kind": "created", "sealed": false,`, `changed after it was signed`},
	} {
		if !bytes.Contains(record, []byte(c.from)) {
			t.Fatalf("the sample lacks %q", c.from)
		}
		rejects(t, c.want, bytes.Replace(record, []byte(c.from), []byte(c.to), 1))
	}
	rejects(t, "the file is empty", nil)
	rejects(t, "line 1, column 1", []byte("\x89PNG"))
}

func TestCutOffFilesSayWhere(t *testing.T) {
	t.Parallel()
	record, reports := sample(t, pbem.RecordFormat)
	record = bytes.TrimSpace(record)
	for n := 1; n < len(record); n += 1 + n/150 {
		rejects(t, fmt.Sprintf(`line %d, column \d+.*cut off`, 1+bytes.Count(record[:n], []byte("\n"))), record[:n])
	}
	final := bytes.TrimSpace(reports[len(reports)-1].Data)
	for n := 0; n < len(final); n += 1 + n/10 {
		rejects(t, "^record.json: ", final[:n])
		rejects(t, "^cut.eml: ", record, File{"cut.eml", final[:n]})
	}
}

func TestMailThatProvesNothing(t *testing.T) {
	t.Parallel()
	h := duel(t)
	opening := h.latest("blue")
	h.reply("blue", "resign mill")
	rejects(t, "this mail has no record.json", opening.Data)
	rejects(t, "is not signed", h.file, h.mail("blue", "done"))
	rejects(t, "changed after it was signed", h.file, File{"a.eml", bytes.Replace(opening.Data, []byte("Turn 1"), []byte("Turn 2"), 1)})
	sealed, err := keyOf(t, "blue").Public().Encrypt(opening.Data, h.now)
	must(t, err)
	encrypted := "Content-Type: multipart/encrypted; boundary=b\n\n--b\nContent-Type: application/pgp-encrypted\n\nVersion: 1\n--b\n\n" + sealed + "--b--\n"
	rejects(t, "gpg .*--decrypt", h.file, File{"a.eml", []byte(encrypted)})
	rejects(t, "gpg .*--decrypt", []byte(encrypted))
}

// A player must not be able to make an honest host look guilty.
func TestPlayersWordsCannotImitateTheReport(t *testing.T) {
	t.Parallel()
	pad := strings.Repeat("x", 70)
	for _, phrase := range []string{
		pad + " Ledger head: " + strings.Repeat("a", 64),
		pad + " == Your orders, as accepted == " + pad,
		pad + " game pond ticket none " + pad,
		pad + " Seat: green " + pad,
		pad + " -----BEGIN PGP SIGNED MESSAGE----- " + pad,
		strings.Repeat("Щ", 90) + " | done",
	} {
		h := newHost(t, 1, "umpire")
		h.post("red", "new mill drill/duel\nseat red red@example.org\nseat blue bot", pbem.Accepted)
		h.reply("red", `join "`+phrase+`"`)
		h.reply("red", `press all "`+phrase+"\"\nstanding advance always")
		h.post("red", h.gameLine("red")+"move R1 0604", pbem.Refused)
		h.post("red", h.gameLine("red")+"check\nmove R1 0302", pbem.Checked)
		h.finish("red").post("red", "game mill\nstatus", pbem.Accepted)
		accepts(t, h.file, h.files(), "VERIFIED")
	}
}

func TestOwnComponentsAreNamed(t *testing.T) {
	t.Parallel()
	h := newHost(t, 1, "umpire")
	h.install(engine.Catalog{retyped{drills[0]}})
	h.post("red", "new mill drill/duel\nseat red red@example.org\nseat blue bot", pbem.Accepted)
	h.reply("red", "join")
	accepts(t, h.finish("red").file, h.files(), "NOT this release's built-in ones. They differ in units.txt.")
	if _, err := Verify(nil, File{"record.json", h.file}); err == nil || !regexp.MustCompile("does not have the game").MatchString(err.Error()) {
		t.Errorf("without the ruleset: %v", err)
	}
}

// retyped is a ruleset whose owner has edited a file.
type retyped struct{ engine.Ruleset }

func (r retyped) Components() component.Set {
	files := r.Ruleset.Components()
	return files.With(component.Set{"units.txt": files["units.txt"] + "# checked against the box\n"})
}
