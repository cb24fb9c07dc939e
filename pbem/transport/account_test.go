package transport

import (
	"bytes"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"
)

func TestValidate(t *testing.T) {
	for phrase, account := range map[string]Account{
		"no host":          {Port: 993, Security: TLS},
		"not a host name":  {Host: "mail.example.org:993", Port: 993, Security: TLS},
		"not a port":       {Host: "mail.example.org", Security: TLS},
		"kind of security": {Host: "mail.example.org", Port: 993},
		"only on loopback": {Host: "localhost.example.org", Port: 143, Security: None},
	} {
		wantError(t, account.Validate(), phrase)
	}
	for _, host := range []string{"localhost", "127.0.0.1", "::1"} {
		if err := (Account{Host: host, Port: 143, Security: None}).Validate(); err != nil {
			t.Error(err)
		}
	}
}

func TestAccountIsPrintedWithoutItsPassword(t *testing.T) {
	account := Account{Host: "mail.example.org", Username: umpire, Password: password}
	var out bytes.Buffer
	fmt.Fprintf(&out, "%v %+v %#v", account, account, account)
	slog.New(slog.NewJSONHandler(&out, nil)).Info("start", "account", account)
	if strings.Contains(out.String(), password) {
		t.Error(out.String())
	}
}

func TestFailuresToConnectNameTheirCure(t *testing.T) {
	for _, c := range []struct {
		security Security
		spoil    func(*Account)
		phrase   string
	}{
		{None, func(a *Account) { a.Username = anna }, "app password"},
		{TLS, func(a *Account) { a.RootCAs = nil }, "server's certificate"},
		{StartTLS, func(a *Account) { a.RootCAs = nil }, "server's certificate"},
		{None, func(a *Account) { a.Security = TLS }, "try security starttls"},
		{None, func(a *Account) { a.Security = StartTLS }, "offers the chosen security"},
		{TLS, func(a *Account) { a.Security, a.Timeout = None, 20*time.Millisecond }, "did not answer in time"},
		{None, func(a *Account) { a.Security = "ssl" }, "kind of security"},
	} {
		account := newIMAPServer(t, c.security, true).account
		c.spoil(&account)
		wantError(t, NewMailbox(account, "").Poll(t.Context(), nil), c.phrase)

		s, _ := newSMTPServer(t, c.security, nil)
		account = s.account
		c.spoil(&account)
		err := NewSender(account).Check(t.Context())
		wantError(t, err, c.phrase)
		if Permanent(err) {
			t.Errorf("%v counts as permanent", err)
		}
	}
	wantError(t, NewMailbox(newIMAPServer(t, None, true).account, "Games").Poll(t.Context(), nil), `folder "Games"`)
}
