package config

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/pbem/transport"
)

const password = "correct horse"

// load reads the example, with each old text replaced once by the new.
func load(t *testing.T, edits ...string) (*Config, string, error) {
	t.Helper()
	data, err := os.ReadFile("../../config.example.toml")
	if err != nil {
		t.Fatal(err)
	}
	text := string(data)
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(text, edits[i]) {
			t.Fatalf("the example lacks %q", edits[i])
		}
		text = strings.Replace(text, edits[i], edits[i+1], 1)
	}
	folder := t.TempDir()
	for name, content := range map[string]string{"config.toml": text, "secret": password + "\r\n", "empty": ""} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	c, err := Load(filepath.Join(folder, "config.toml"), func(name string) string {
		return map[string]string{"UMPIRE_PASSWORD": password}[name]
	})
	return c, folder, err
}

func TestExampleWorks(t *testing.T) {
	got, folder, err := load(t, `password_env = "UMPIRE_PASSWORD"`, `password_file = "secret"`, "#templates", "templates", "#extra_", "extra_")
	if err != nil {
		t.Fatal(err)
	}
	account := func(host string, port int) transport.Account {
		return transport.Account{Host: host, Port: port, Security: transport.TLS, Username: "umpire@example.org", Password: password}
	}
	want := &Config{
		Address: "umpire@example.org", Host: "anna@example.org", Organisers: []string{"anna@example.org"},
		Data: filepath.Join(folder, "umpire-data"), Templates: filepath.Join(folder, "templates"),
		InvitationsPerDay: 50, SendsPerMinute: 20, SendsPerDay: 450,
		RepliesPerDay: 20, Poll: time.Minute, Folder: "INBOX", ExtraFolders: []string{"Junk"},
		SecretFiles: []string{filepath.Join(folder, "secret")},
		Backup:      Backup{Folder: filepath.Join(folder, "umpire-data", "backups"), Every: 24 * time.Hour, Keep: 7, KeepWeekly: 4, KeepMonthly: 6},
		IMAP:        account("imap.example.org", 993), SMTP: account("smtp.example.org", 465),
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if printed := fmt.Sprintf("%v %+v %#v", got, got, got); strings.Contains(printed, password) {
		t.Errorf("the password shows in %s", printed)
	}
}

func TestExampleShowsEverySetting(t *testing.T) {
	data, err := os.ReadFile("../../config.example.toml")
	if err != nil {
		t.Fatal(err)
	}
	for _, keys := range keysOf {
		for _, key := range keys {
			if !regexp.MustCompile(`(?m)^(#?` + key + ` =|#?\[` + key + `\])`).Match(data) {
				t.Errorf("the example lacks %s", key)
			}
		}
	}
}

func TestMistakesNameTheirCure(t *testing.T) {
	const env = `password_env = "UMPIRE_PASSWORD"`
	for _, c := range []struct {
		edits []string
		want  []string
	}{
		{[]string{"organisers =", "organizers ="}, []string{"line 9", "perhaps you meant organisers", "organisers is missing"}},
		{[]string{env, `password = "correct horse"`}, []string{"imap.password", "keep the password out"}},
		{[]string{env, `password_env = correct horse`}, []string{"double quotes"}},
		{[]string{env, `password_env = "correct horse"`}, []string{"not set"}},
		{[]string{env, `password_file = "correct horse"`}, []string{"does not exist", "only the password"}},
		{[]string{env, `password_file = "empty"`}, []string{"its only line"}},
		{[]string{"#password_file", "password_file"}, []string{"not both"}},
		{[]string{"#folder", "templates"}, []string{"above the first [section]"}},
		{[]string{"#replies_per_day", "per_day", "#per_minute", "poll_seconds"}, []string{"move it under [smtp]", "move it under [imap]"}},
		{[]string{"port = 993", `port = "imaps"`}, []string{"line ", "port takes a whole number"}},
		{[]string{"port = 993", "port: 993"}, []string{"port needs ="}},
		{[]string{"[smtp]", "#[smtp]"}, []string{"host is given twice"}},
		{[]string{"[smtp]", "[smtp"}, []string{"begins with [smtp]"}},
		{[]string{env, "correct horse"}, []string{"neither a setting nor"}},
		{[]string{env, "password = correct horse"}, []string{"keep the password out"}},
		{[]string{`["anna@example.org"]`, `[anna@example.org]`}, []string{"organisers takes a list"}},
		{[]string{`"umpire-data"`, `"$HOME/games"`}, []string{"data: variables are not expanded"}},
		{[]string{"# Settings", `{\rtf1 # Settings`}, []string{"plain text"}},
		{[]string{"port = 993", "", "port = 465", "port = 70000"}, []string{"imap.port is missing", "70000 is not a port"}},
		{[]string{`security = "tls"`, `security = "none"`}, []string{"only on loopback"}},
		{[]string{`username = "umpire@example.org"`, ""}, []string{"imap.username is missing"}},
		{[]string{`address = "umpire@example.org"`, "", `data = "umpire-data"`, ""}, []string{"address is missing", "data is missing"}},
		{[]string{`["anna@example.org"]`, `["Anna <anna@example.org>"]`}, []string{"one bare address"}},
		{[]string{"#replies_per_day = 20", "replies_per_day = 0"}, []string{"from 1 to"}},
		{[]string{`"umpire-data"`, `"~/games"`}, []string{"in full"}},
		{[]string{`#ca_file = "ca.pem"`, `ca_file = "absent"`}, []string{"imap.ca_file", "absent", "BEGIN CERTIFICATE"}},
		{[]string{`#ca_file = "ca.pem"`, `ca_file = "secret"`}, []string{"holds no certificate"}},
		{[]string{`#ca_file = "ca.pem"`, `insecure_skip_verify = true`}, []string{"always verified", "ca_file"}},
		{[]string{`#extra_folders = ["Junk"]`, `extra_folders = [""]`}, []string{"an empty name"}},
		{[]string{"#per_day = 450", "per_day = -1"}, []string{"smtp.per_day", "from 0 to"}},
		{[]string{"[smtp]", "[smpt]"}, []string{"perhaps you meant smtp", "[smtp] is missing"}},
	} {
		_, _, err := load(t, c.edits...)
		for _, want := range c.want {
			if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), password) {
				t.Errorf("%q: got %v, want %q and no password", c.edits, err, want)
			}
		}
	}
}

func TestAWrongKeyOrValueNamesItsLine(t *testing.T) {
	const env = `password_env = "UMPIRE_PASSWORD"`
	for _, c := range []struct{ old, wrong, want string }{
		{"#templates", "templetes", "perhaps you meant templates"},
		{"#templates", "colour", "choose address, host_address"},
		{"#templates", "log_level", "write it as level, under [log]"},
		{"#templates", "listen", "move it under [monitor]"},
		{"#[log]", "[log]\nformta = 'json'", "perhaps you meant format"},
		{"#[log]", "[log]\nformat = 'xml'", "text or json"},
		{"#[log]", "[log]\nlevel = 'loud'", "warn or error"},
		{"#[monitor]", "[monitor]\nlisten = 'everywhere'", "like 9464"},
		{"#[monitor]", "[monitor]\nlisten = 94640", "up to 65535"},
		{"#templates", "log = {level = 'loud'} #", "warn or error"},
		{"#templates", "log.level = 'loud' #", "warn or error"},
		{`address = "umpire@example.org"`, `address = "umpire"`, "not a mail address"},
		{`["anna@example.org"]`, `["anna"]`, "not a mail address"},
		{`"umpire-data"`, `"~/games"`, "in full"},
		{"#replies_per_day = 20", "replies_per_day = 0", "from 1 to"},
		{"#poll_seconds = 60", "poll_seconds = -1", "from 1 to"},
		{"port = 465", "port = 70000", "not a port"},
		{"smtp.example.org", "smtp.example.org:465", "not a host name"},
		{`security = "tls"`, `security = "strong"`, "not a kind of security"},
		{env, `password_env = "UNSET"`, "not set"},
		{`#ca_file = "ca.pem"`, `ca_file = "absent"`, "BEGIN CERTIFICATE"},
		{"#[oauth2]", "[oauth2]\nprovider = 'yahoo'", "is not known"},
	} {
		_, folder, err := load(t, c.old, c.wrong)
		text, _ := os.ReadFile(filepath.Join(folder, "config.toml"))
		line := 1 + strings.Count(string(text[:strings.Index(string(text), c.wrong)])+c.wrong, "\n")
		if !regexp.MustCompile(fmt.Sprintf(`line %d: .*%s`, line, regexp.QuoteMeta(c.want))).MatchString(fmt.Sprint(err)) {
			t.Errorf("%q: got %v, want line %d and %q", c.wrong, err, line, c.want)
		}
	}
}

func TestMonitorIsOnLoopbackUnlessAnotherAddressIsNamed(t *testing.T) {
	for listen, want := range map[string]string{
		`9464`: "127.0.0.1:9464", `"9464"`: "127.0.0.1:9464", `":9464"`: "127.0.0.1:9464", `"[::1]:80"`: "[::1]:80", `"0.0.0.0:9464"`: "0.0.0.0:9464", `""`: "",
	} {
		c, _, err := load(t, "#[monitor]", "[monitor]\nlisten = "+listen, "#[log]", "[log]\nformat = 'JSON'\nlevel = 'warn'")
		if err != nil || c.Monitor != want || !c.Log.JSON || c.Log.Level != slog.LevelWarn {
			t.Errorf("%s: got %+v, %v", listen, c, err)
		}
	}
}

func TestCAFileVouchesForItsServerAlone(t *testing.T) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), DNSNames: []string{"imap.example.org"}}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		t.Fatal(err)
	}
	certificate, err := x509.ParseCertificate(der)
	if err != nil {
		t.Fatal(err)
	}
	for _, content := range [][]byte{der, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})} {
		path := filepath.Join(t.TempDir(), "ca")
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
		c, _, err := load(t, `#ca_file = "ca.pem"`, fmt.Sprintf("ca_file = %q", path))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := certificate.Verify(x509.VerifyOptions{Roots: c.IMAP.RootCAs}); err != nil || c.SMTP.RootCAs != nil {
			t.Errorf("for IMAP: %v; for SMTP: %v", err, c.SMTP.RootCAs)
		}
	}
}

func TestLimits(t *testing.T) {
	c, _, err := load(t, "smtp.example.org", "localhost", "#per_minute = 20", "per_minute = 5",
		`organisers = ["anna@example.org"]`, "", "#anyone_may_create = false", `anyone_may_create = "Yes"`)
	if err != nil || c.SendsPerMinute != 5 || c.SendsPerDay != 0 || !c.AnyoneMayCreate {
		t.Errorf("on loopback: got %+v, %v", c, err)
	}
	c, _, err = load(t, "#per_day = 450", "per_day = 0", "#invitations_per_day = 50", "invitations_per_day = 7")
	if err != nil || c.SendsPerMinute != 20 || c.SendsPerDay != 0 || c.InvitationsPerDay != 7 {
		t.Errorf("got %+v, %v", c, err)
	}
}

// Loading connects to nothing, so the providers' real names are only data here.
func TestSettingsInTheProvidersPageLoad(t *testing.T) {
	page, err := os.ReadFile("../../docs/providers.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```toml\n(\\[imap\\].*?)```").FindAllStringSubmatch(string(page), -1)
	if len(blocks) != 4 {
		t.Errorf("the page has %d set-ups, want 4", len(blocks))
	}
	for _, block := range blocks {
		if _, err := loadFrom(t, t.TempDir(), "address = 'umpire@example.org'\norganisers = []\ndata = 'data'\n"+block[1], password); err != nil {
			t.Errorf("%v in:\n%s", err, block[1])
		}
	}
}
