package config

import (
	"cmp"
	"crypto/x509"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/pbem/oauth"
	"github.com/umpire/umpire/pbem/transport"
)

// server is the [imap] or the [smtp] section.
type server struct {
	Host         string `toml:"host"`
	Port         int    `toml:"port"`
	Security     string `toml:"security"`
	Username     string `toml:"username"`
	PasswordFile string `toml:"password_file"`
	PasswordEnv  string `toml:"password_env"`
	CAFile       string `toml:"ca_file"`
}

func (r *reader) account(section string, s server, tokens *oauth.Keeper) transport.Account {
	account := transport.Account{
		Host: keyword(s.Host), Port: s.Port, Username: tidy(s.Username),
		Security: cmp.Or(transport.Security(keyword(s.Security)), transport.TLS),
	}
	if slices.Contains([]transport.Security{"ssl", "ssl/tls"}, account.Security) { // as providers' pages call it
		account.Security = transport.TLS
	}
	switch err := account.Validate(); {
	case s == server{}:
		r.fault("the section [%s] is missing or empty; copy it from config.example.toml", section)
		return account
	case s.Host != "" && s.Port == 0:
		r.fault("%s.port is missing; with tls, IMAP is usually on 993 and SMTP on 465", section)
	case err != nil:
		r.fault("%s.%s: %v", section, culprit(account), err)
	}
	if s.CAFile != "" {
		account.RootCAs = r.authorities(section, r.path(section+".ca_file", s.CAFile))
	}
	switch {
	case s.Username != "" && tokens != nil && s.PasswordFile == "" && s.PasswordEnv == "":
		account.Tokens = tokens
	case s.Username != "":
		account.Password = r.secret(section, "password", s.PasswordFile, s.PasswordEnv)
	case section == "imap" || s.PasswordFile != "" || s.PasswordEnv != "":
		r.fault("%s.username is missing; it is usually the umpire's whole address", section)
	}
	return account
}

// culprit names the setting for which an account is not valid.
func culprit(a transport.Account) string {
	switch {
	case transport.Account{Host: a.Host, Port: 1, Security: transport.TLS}.Validate() != nil:
		return "host"
	case transport.Account{Host: a.Host, Port: a.Port, Security: transport.TLS}.Validate() != nil:
		return "port"
	}
	return "security"
}

// secret reads what the keys KEY_file and KEY_env of a section point to.
func (r *reader) secret(section, key, file, env string) string {
	what := strings.ReplaceAll(key, "_", " ")
	if (file == "") == (env == "") {
		r.fault("[%s] needs either %[2]s_file or %[2]s_env, and not both", section, key)
		return ""
	}
	if r.offline {
		return ""
	}
	if env != "" {
		secret := r.getenv(env)
		if secret == "" {
			// The value is not repeated, in case it is the secret itself.
			r.fault("%s.%s_env names a variable that is not set; give the variable's name here, and export the %s in it", section, key, what)
		}
		return secret
	}
	path := r.path(section+"."+key+"_file", file)
	data, err := os.ReadFile(path)
	secret := secretIn(plain(data))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		// Nor is this value repeated.
		r.fault("%s.%s_file names a file that does not exist; make one that holds only the %s, and give its path in full or from %s",
			section, key, what, r.wholeFolder())
	case err != nil:
		r.fault("%s.%s_file: %v; make a file that holds only the %s", section, key, err, what)
	case secret == "" || strings.Contains(secret, "\n"):
		r.fault("%s.%s_file: %s must hold the %s on its only line", section, key, path, what)
	case !slices.Contains(r.secretFiles, path):
		r.secretFiles = append(r.secretFiles, path)
	}
	return secret
}

// secretIn passes over blank lines. It keeps the spaces on the secret's own
// line, which may be part of it. It also reads the JSON in which Google's console
// gives out a client.
func secretIn(text string) string {
	var download struct {
		Installed struct {
			Secret string `json:"client_secret"`
		} `json:"installed"`
	}
	if json.Unmarshal([]byte(text), &download) == nil && download.Installed.Secret != "" {
		return download.Installed.Secret
	}
	return strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return tidy(line) == "" }), "\n")
}

func (r *reader) wholeFolder() string {
	whole, _ := filepath.Abs(r.folder)
	return cmp.Or(whole, r.folder)
}

// authorities gives those that the system trusts, and those in a file.
func (r *reader) authorities(section, path string) *x509.CertPool {
	const cure = "name a file with the server's certificate or that of its authority, which begins -----BEGIN CERTIFICATE-----"
	data, err := os.ReadFile(path)
	if err != nil {
		r.fault("%s.ca_file: %v; %s", section, err, cure)
		return nil
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		pool = x509.NewCertPool()
	}
	if binary, err := x509.ParseCertificate(data); err == nil {
		pool.AddCert(binary)
	} else if !pool.AppendCertsFromPEM([]byte(plain(data))) {
		r.fault("%s.ca_file: %s holds no certificate; %s", section, path, cure)
	}
	return pool
}
