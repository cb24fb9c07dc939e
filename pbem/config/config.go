// Package config reads the host's configuration file, and says exactly what is
// wrong with one. It must not start anything or connect to anything.
package config

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/logging"
	"github.com/umpire/umpire/pbem/oauth"
	"github.com/umpire/umpire/pbem/transport"
)

// DefaultPoll is how often the mailbox is read when its server announces nothing.
const DefaultPoll = time.Minute

// The default limits on sending are under Exchange Online's 30 in a minute and
// Gmail's 500 in a day. A server on loopback gets none.
const (
	defaultSendsPerMinute = 20
	defaultSendsPerDay    = 450
)

// Config is a daemon's settings. Its passwords do not show when it is printed.
type Config struct {
	Address    string
	Host       string
	Organisers []string
	// Data, Templates and Components are folders. The last two may be empty.
	Data, Templates, Components string
	// NoPictures says that reports carry no picture of the map.
	NoPictures    bool
	RepliesPerDay int
	Poll          time.Duration
	// These four are as in pbem.Options.
	AnyoneMayCreate             bool
	InvitationsPerDay           int
	SendsPerMinute, SendsPerDay int

	IMAP, SMTP transport.Account
	Folder     string
	// ExtraFolders are watched besides Folder.
	ExtraFolders []string
	// OAuth2 is nil unless an account takes its tokens from it.
	OAuth2 *oauth.Keeper
	Backup Backup
	Log    logging.Settings
	// Monitor is the HOST:PORT of the health and metrics endpoints, or empty for none.
	Monitor string
	// SecretFiles are those from which a password or a client secret was read.
	SecretFiles []string
}

// file is the shape of config.example.toml.
type file struct {
	Address           string   `toml:"address"`
	HostAddress       string   `toml:"host_address"`
	Organisers        []string `toml:"organisers"`
	Data              string   `toml:"data"`
	Templates         string   `toml:"templates"`
	Components        string   `toml:"components"`
	Pictures          *bool    `toml:"pictures"`
	RepliesPerDay     *int     `toml:"replies_per_day"`
	AnyoneMayCreate   bool     `toml:"anyone_may_create"`
	InvitationsPerDay *int     `toml:"invitations_per_day"`
	IMAP              struct {
		server
		Folder       string   `toml:"folder"`
		ExtraFolders []string `toml:"extra_folders"`
		PollSeconds  *int     `toml:"poll_seconds"`
	} `toml:"imap"`
	SMTP struct {
		server
		PerMinute *int `toml:"per_minute"`
		PerDay    *int `toml:"per_day"`
	} `toml:"smtp"`
	OAuth2  *oauth2Section  `toml:"oauth2"`
	Backup  backupSection   `toml:"backup"`
	Log     logSection      `toml:"log"`
	Monitor *monitorSection `toml:"monitor"`
}

var (
	serverKeys = []string{"host", "port", "security", "username", "password_file", "password_env", "ca_file"}
	keysOf     = map[string][]string{
		"":        {"address", "host_address", "organisers", "data", "templates", "components", "pictures", "replies_per_day", "anyone_may_create", "invitations_per_day", "imap", "smtp", "oauth2", "backup", "log", "monitor"},
		"log":     {"format", "level"},
		"monitor": {"listen"},
		"backup":  backupKeys,
		"imap":    append([]string{"folder", "extra_folders", "poll_seconds"}, serverKeys...),
		"smtp":    append([]string{"per_minute", "per_day"}, serverKeys...),
		"oauth2":  {"provider", "tenant", "client_id", "client_secret_file", "client_secret_env", "auth_url", "token_url", "device_url", "redirect_url", "scopes", "ca_file"},
	}
)

// Load reads a file, and the passwords that it points to. Its error lists every
// fault that it finds. Paths in the file are relative to the file's folder.
func Load(path string, getenv func(string) string) (*Config, error) {
	return (&reader{getenv: getenv}).load(path)
}

// LoadSettings is Load for a command that uses no mail server. It reads no
// password, so none need be set.
func LoadSettings(path string) (*Config, error) { return (&reader{offline: true}).load(path) }

func (r *reader) load(path string) (*Config, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the configuration: %w; copy config.example.toml to make one", err)
	}
	var f file
	r.folder = filepath.Dir(path)
	var config *Config
	if text := asTOML(data); r.decode(text, &f) {
		r.lines = linesOf(text)
		config = r.config(f)
	}
	if len(r.faults) > 0 {
		return nil, fmt.Errorf("%s cannot be used:\n  %s", path, strings.Join(r.faults, "\n  "))
	}
	return config, nil
}

type reader struct {
	folder      string
	getenv      func(string) string
	offline     bool
	lines       map[string]int
	faults      []string
	secretFiles []string
}

func (r *reader) fault(format string, args ...any) {
	r.faults = append(r.faults, r.placed(fmt.Sprintf(format, args...)))
}

func (r *reader) config(f file) *Config {
	c := &Config{
		Address: r.address("address", f.Address), Data: r.path("data", f.Data), Templates: r.path("templates", f.Templates),
		Components:        r.path("components", f.Components),
		NoPictures:        f.Pictures != nil && !*f.Pictures,
		RepliesPerDay:     r.count("replies_per_day", f.RepliesPerDay, 1, pbem.DefaultRepliesPerDay),
		InvitationsPerDay: r.count("invitations_per_day", f.InvitationsPerDay, 1, pbem.DefaultInvitationsPerDay),
		AnyoneMayCreate:   f.AnyoneMayCreate,
		Poll:              time.Duration(r.count("imap.poll_seconds", f.IMAP.PollSeconds, 1, int(DefaultPoll.Seconds()))) * time.Second,
		Folder:            cmp.Or(f.IMAP.Folder, "INBOX"),
		ExtraFolders:      f.IMAP.ExtraFolders,
	}
	if slices.Contains(c.ExtraFolders, "") {
		r.fault(`imap.extra_folders has an empty name; list folders, as in extra_folders = ["Junk"]`)
	}
	if f.HostAddress != "" {
		c.Host = r.address("host_address", f.HostAddress)
	}
	for _, organiser := range f.Organisers {
		c.Organisers = append(c.Organisers, r.address("organisers", organiser))
	}
	if f.Organisers == nil && !f.AnyoneMayCreate {
		r.fault(`organisers is missing; list who may create games, as in organisers = ["anna@example.org"], or write [] for nobody`)
	}
	if f.Data == "" {
		r.fault(`data is missing; name the folder for the games and the umpire's key, as in data = "umpire-data"`)
	}
	if f.OAuth2 != nil {
		c.OAuth2 = oauth.NewKeeper(r.client(*f.OAuth2), c.Data)
	}
	c.IMAP, c.SMTP = r.account("imap", f.IMAP.server, c.OAuth2), r.account("smtp", f.SMTP.server, c.OAuth2)
	if !transport.IsLoopback(c.SMTP.Host) {
		c.SendsPerMinute, c.SendsPerDay = defaultSendsPerMinute, defaultSendsPerDay
	}
	c.SendsPerMinute = r.count("smtp.per_minute", f.SMTP.PerMinute, 0, c.SendsPerMinute)
	c.SendsPerDay = r.count("smtp.per_day", f.SMTP.PerDay, 0, c.SendsPerDay)
	if c.OAuth2 != nil && c.IMAP.Tokens == nil && c.SMTP.Tokens == nil {
		r.fault("[oauth2] is not used; remove password_file and password_env from [imap] and [smtp], or remove [oauth2]")
	}
	c.Backup = r.backup(f.Backup, c)
	c.Log, c.Monitor = r.log(f.Log), r.monitor(f.Monitor)
	c.SecretFiles = r.secretFiles
	return c
}

func (r *reader) address(key, value string) string {
	switch value = tidy(value); {
	case value == "" && key == "address":
		r.fault(`address is missing; give the umpire's own, as in address = "umpire@example.org"`)
	case !pbem.IsAddress(value):
		r.fault("%s: %q is not a mail address; write one bare address, like anna@example.org", key, value)
	}
	return strings.ToLower(value)
}

func (r *reader) count(key string, value *int, least, otherwise int) int {
	const most = 1_000_000
	if value == nil {
		return otherwise
	}
	if *value < least || *value > most {
		r.fault("%s is %d; give a number from %d to %d, or leave it out for %d", key, *value, least, most, otherwise)
	}
	return *value
}

var (
	windowsRoot = regexp.MustCompile(`^([A-Za-z]:[\\/]|\\\\)`)
	variable    = regexp.MustCompile(`^(\$\{?\w+\}?|%\w+%)([\\/]|$)`)
)

// path names its key in a fault, and not its value, which may be a password.
func (r *reader) path(key, path string) string {
	whole := func(path string) string {
		if path == "" || filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(r.folder, path)
	}
	switch _, err := os.Stat(whole(path)); {
	case strings.HasPrefix(path, "~"):
		r.fault("%s: ~ is not expanded here; write the path in full", key)
	case err == nil:
		return whole(path)
	case variable.MatchString(path):
		r.fault("%s: variables are not expanded here; write the path in full", key)
	case runtime.GOOS != "windows" && windowsRoot.MatchString(path):
		r.fault("%s is a Windows path, and this is not Windows; give the place on this computer", key)
	}
	return whole(strings.ReplaceAll(tidy(path), `\`, string(filepath.Separator)))
}
