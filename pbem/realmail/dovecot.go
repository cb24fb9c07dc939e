//go:build unix

package realmail

import (
	"crypto/rand"
	"crypto/tls"
	_ "embed" // for the configuration
	"fmt"
	mathrand "math/rand/v2"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"text/template"
	"time"
)

//go:embed dovecot.conf
var dovecotConf string

// Ports are those of one service, by the way that TLS begins.
type Ports struct{ TLS, StartTLS int }

func address(port int) string { return net.JoinHostPort(Host, strconv.Itoa(port)) }

// OAuth2 has Dovecot take tokens by one SASL mechanism, and ask a URL whose they are.
type OAuth2 struct{ Mechanism, IntrospectionURL string }

// Provider is a mail provider: Dovecot for IMAP, and an SMTP server that delivers
// to it. Every address has an account, with the one password.
type Provider struct {
	IMAP, SMTP  Ports
	Certificate Certificate
	Password    string

	t        testing.TB
	program  string
	dir      string
	uid, gid int
	// stop is nil while Dovecot is not running.
	stop func()
}

// StartProvider runs one until the test ends. oauth may be the zero value.
func StartProvider(t testing.TB, oauth OAuth2) *Provider {
	t.Helper()
	p := &Provider{t: t, program: Need(t, DovecotProgram), Certificate: NewCertificate(t), Password: rand.Text()}
	p.IMAP.TLS = freePort(t, 0)
	p.IMAP.StartTLS = freePort(t, p.IMAP.TLS)
	// Dovecot keeps no mail as root. It runs wholly as one ordinary user, so the
	// same settings serve whoever runs the tests.
	owner, err := user.Current()
	if os.Geteuid() == 0 {
		owner, err = user.Lookup("nobody")
	}
	must(t, err)
	group, err := user.LookupGroupId(owner.Gid)
	must(t, err)
	_, err = fmt.Sscan(owner.Uid+" "+owner.Gid, &p.uid, &p.gid)
	must(t, err)
	p.dir = shortTempDir(t, "dovecot")
	must(t, os.Chown(p.dir, p.uid, p.gid))

	var conf strings.Builder
	must(t, template.Must(template.New("").Parse(dovecotConf)).Execute(&conf, struct {
		Dir, User, Group, Password, Mechanism string
		Ports                                 Ports
	}{p.dir, owner.Username, group.Name, p.Password, oauth.Mechanism, p.IMAP}))
	for name, text := range map[string]string{
		"dovecot.conf": conf.String(), "certificate.pem": string(p.Certificate.leaf), "key.pem": string(p.Certificate.key), "log": "",
		"oauth2.conf": "introspection_mode = auth\nintrospection_url = " + oauth.IntrospectionURL + "\nactive_attribute = active\nactive_value = true\n",
	} {
		must(t, p.write(filepath.Join(p.dir, name), []byte(text)))
	}
	t.Cleanup(func() {
		if p.StopDovecot(); t.Failed() {
			t.Logf("Dovecot's log:\n%s", p.Log())
		}
	})
	p.StartDovecot()
	p.startSMTP()
	return p
}

func (p *Provider) write(path string, data []byte) error {
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return err
	}
	return os.Chown(path, p.uid, p.gid)
}

// freePort picks below the range that the system hands out, so that no
// connection takes the port while Dovecot is stopped.
func freePort(t testing.TB, not int) int {
	for range 100 {
		port := 10000 + mathrand.IntN(20000)
		if listener, err := net.Listen("tcp", address(port)); err == nil {
			if must(t, listener.Close()); port != not {
				return port
			}
		}
	}
	t.Fatal("no port on loopback is free")
	return 0
}

// supervisor runs Dovecot until its input closes, as it does even if the test
// dies. It then ends its own process group, since Dovecot leaves busy sessions running.
const supervisor = `"$0" -F -c dovecot.conf >>log 2>&1 & read _; kill $!; wait; kill -KILL 0`

// StartDovecot starts it again after StopDovecot, and waits until it answers.
func (p *Provider) StartDovecot() {
	p.t.Helper()
	cmd := exec.Command("sh", "-c", supervisor, p.program)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = p.dir, []string{"PATH=" + os.Getenv("PATH")}, &syscall.SysProcAttr{Setpgid: true}
	if os.Geteuid() == 0 {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: uint32(p.uid), Gid: uint32(p.gid)}
	}
	input, err := cmd.StdinPipe()
	must(p.t, err)
	before := len(p.Log())
	must(p.t, cmd.Start())
	p.stop = func() {
		_ = input.Close()
		_ = cmd.Wait() // it always ends by the signal
	}
	Await(p.t, "Dovecot to start", func() bool {
		if strings.Contains(p.Log()[before:], "Fatal") {
			p.t.Fatal("Dovecot did not start")
		}
		conn, err := tls.DialWithDialer(&net.Dialer{Timeout: patience}, "tcp", address(p.IMAP.TLS), p.Certificate.forClient())
		if err == nil {
			_ = conn.Close()
		}
		return err == nil
	})
}

// StopDovecot cuts every IMAP connection. Mail is still delivered meanwhile.
func (p *Provider) StopDovecot() {
	if p.stop != nil {
		p.stop()
		p.stop = nil
	}
}

// Log is all that Dovecot has logged.
func (p *Provider) Log() string {
	log, err := os.ReadFile(filepath.Join(p.dir, "log"))
	must(p.t, err)
	return string(log)
}

// patience is how long anything is waited for, on however slow a machine.
const patience = 2 * time.Minute

// Await returns once a condition holds.
func Await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %v for %s", patience, what)
		}
	}
}
