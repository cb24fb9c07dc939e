package postoffice

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"github.com/umpire/umpire/pbem/transport"
)

const anna, ben, mailText = "anna@example.org", "ben@example.org", "Subject: hello\r\n\r\n.done\r\n"

var accounts = []Account{{anna, "apricot"}, {"Ben@example.org", "bramble"}}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func start(t *testing.T) *Office {
	office := must(Start(Options{Accounts: accounts}))
	t.Cleanup(func() { check(office.Close()) })
	return office
}

func send(t *testing.T, office *Office, from, to string) {
	sender := transport.NewSender(office.SMTP(from))
	defer sender.Close()
	check(sender.Send(t.Context(), from, to, []byte(mailText)))
}

func TestMailPassesBetweenAccounts(t *testing.T) {
	office := start(t)
	mailbox := transport.NewMailbox(office.IMAP(ben), "")
	defer mailbox.Close()
	for range 50 {
		sent := make(chan struct{})
		go func() {
			defer close(sent)
			send(t, office, anna, "BEN@example.org")
		}()
		var got []string
		for len(got) == 0 {
			check(mailbox.Wait(t.Context(), time.Hour))
			check(mailbox.Poll(t.Context(), func(in transport.Incoming) error {
				got = append(got, string(in.Raw))
				return nil
			}))
		}
		<-sent
		if !slices.Equal(got, []string{"Return-Path: <anna@example.org>\r\n" + mailText}) {
			t.Fatalf("got %q", got)
		}
	}
}

func TestSMTPRefusals(t *testing.T) {
	client := must(smtp.Dial(start(t).SMTPAddr()))
	defer client.Close()
	want := func(code int, err error) {
		t.Helper()
		if reply := new(smtp.SMTPError); !errors.As(err, &reply) || reply.Code != code {
			t.Errorf("got %v, want %d", err, code)
		}
	}
	want(530, client.Mail(anna, nil))
	want(535, client.Auth(sasl.NewPlainClient("", anna, "bramble")))
	want(535, client.Auth(sasl.NewPlainClient(ben, anna, "apricot")))
	check(client.Auth(sasl.NewPlainClient("", anna, "apricot")))
	want(553, client.Mail(ben, nil))
	want(553, client.Mail("", nil))
	check(client.Mail(anna, nil))
	want(550, client.Rcpt("stranger@example.org", nil))
}

func TestWhatAMailProgramDoes(t *testing.T) {
	office := start(t)
	arrived := make(chan struct{}, 8)
	client := must(imapclient.DialInsecure(office.IMAPAddr(), &imapclient.Options{
		UnilateralDataHandler: &imapclient.UnilateralDataHandler{Mailbox: func(*imapclient.UnilateralDataMailbox) { arrived <- struct{}{} }},
	}))
	defer client.Close()
	if client.Login(ben, "apricot").Wait() == nil {
		t.Fatal("logged in with another's password")
	}
	check(client.Login("BEN@example.org", "bramble").Wait())
	var folders []string
	for _, folder := range must(client.List("", "*", &imap.ListOptions{SelectSubscribed: true}).Collect()) {
		folders = append(folders, folder.Mailbox)
	}
	if !slices.Equal(folders, []string{"Drafts", "INBOX", "Sent", "Trash"}) {
		t.Errorf("folders %v", folders)
	}

	must(client.Select("INBOX", nil).Wait())
	send(t, office, anna, ben) // before IDLE, and still announced by it
	idle := must(client.Idle())
	<-arrived
	check(errors.Join(idle.Close(), idle.Wait()))

	must(client.Copy(imap.UIDSetNum(1), "Trash").Wait())
	if n := must(client.Select("Trash", nil).Wait()).NumMessages; n != 1 {
		t.Errorf("%d mails in Trash", n)
	}
	check(office.Close())
	<-client.Closed()
}

func TestOnlyLoopback(t *testing.T) {
	for address, want := range map[string]string{
		"127.0.0.1:1143": "127.0.0.1:1143", "localhost:0": "127.0.0.1:0", "[::1]:25": "[::1]:25",
		":1143": "", "0.0.0.0:1143": "", "[::]:1143": "", "192.0.2.1:1143": "", "example.org:1143": "", "127.0.0.1": "",
	} {
		if got, err := loopbackAddress(address); got != want || (err == nil) != (want != "") {
			t.Errorf("%s: got %q, %v", address, got, err)
		}
	}
}

func TestStartRefuses(t *testing.T) {
	for phrase, options := range map[string]Options{
		"no accounts":      {},
		"not an address":   {Accounts: []Account{{"anna", "apricot"}}},
		"no password":      {Accounts: []Account{{anna, ""}}},
		"two accounts":     {Accounts: []Account{{anna, "a"}, {strings.ToUpper(anna), "b"}}},
		"only on loopback": {Accounts: accounts, SMTPAddr: "no port"},
		"choose another":   {Accounts: accounts, SMTPAddr: start(t).SMTPAddr()},
	} {
		if _, err := Start(options); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got error %v, want %q", err, phrase)
		}
	}
}
