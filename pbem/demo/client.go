package demo

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/letter"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/pbem/postoffice"
	"github.com/umpire/umpire/pbem/transport"
)

// patience ends a demo that has stalled.
const patience = 2 * time.Minute

// client is a bot's mail program.
type client struct {
	run        *run
	seat       engine.Seat
	key        *pgp.PrivateKey
	clearSigns bool
	mailbox    *transport.Mailbox
	sender     *transport.Sender

	// umpireKey is taken from the first report, as a player would take it.
	umpireKey *pgp.PublicKey
	unread    [][]byte
	// unanswered is the Message-ID of the letter that awaits its report.
	unanswered       string
	letters, reports int
}

// report is a mail from the umpire, decrypted and verified.
type report struct {
	*letter.Mail
	text        string
	encrypted   bool
	attachments []letter.Attachment
}

func newBot(r *run, office *postoffice.Office, seat engine.Seat, clearSigns bool) (*bot, error) {
	address := addressOf(seat)
	key, err := pgp.Generate(string(seat), address, time.Now())
	if err != nil {
		return nil, err
	}
	return &bot{client: &client{
		run: r, seat: seat, key: key, clearSigns: clearSigns,
		mailbox: transport.NewMailbox(office.IMAP(address), ""), sender: transport.NewSender(office.SMTP(address)),
	}}, nil
}

func (c *client) close() {
	c.mailbox.Close()
	c.sender.Close()
}

// write signs and sends a letter. answering may be nil.
func (c *client) write(ctx context.Context, answering *report, text string, files ...compose.Attachment) error {
	c.letters++
	c.unanswered = fmt.Sprintf("letter%d.%s", c.letters, addressOf(c.seat))
	m := compose.Message{
		From: addressOf(c.seat), To: umpire, Subject: strings.SplitN(text, "\n", 2)[0], MessageID: c.unanswered,
		Date: time.Now(), Text: text + "\n", Attachments: files,
	}
	if answering != nil {
		m.Subject, m.InReplyTo = "Re: "+answering.Subject, answering.MessageID
		m.References = append(m.References, append(answering.References, answering.MessageID)...)
	}
	var raw []byte
	var err error
	if c.clearSigns {
		raw, err = compose.ClearSigned(m, c.key)
	} else {
		raw, err = compose.Build(m, c.key, nil)
	}
	if err != nil {
		return err
	}
	if err := c.keep("letter", raw); err != nil {
		return err
	}
	return c.sender.Send(ctx, m.From, m.To, raw)
}

// read waits for the next report.
func (c *client) read(ctx context.Context) (*report, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errors.New("no report came from the umpire"))
	defer cancel()
	for len(c.unread) == 0 {
		err := c.mailbox.Poll(ctx, func(in transport.Incoming) error {
			c.unread = append(c.unread, in.Raw)
			return nil
		})
		if err == nil && len(c.unread) == 0 {
			err = c.mailbox.Wait(ctx, poll)
		}
		if err != nil {
			return nil, err
		}
	}
	raw := c.unread[0]
	c.unread = c.unread[1:]
	c.reports++
	return c.open(raw)
}

func (c *client) open(sealed []byte) (*report, error) {
	raw, err := compose.Decrypt(sealed, c.key)
	if err != nil {
		return nil, err
	}
	if err := c.keep("report", raw); err != nil {
		return nil, err
	}
	mail, err := letter.Parse(raw)
	if err != nil {
		return nil, err
	}
	body, err := mail.OpenReport()
	if err != nil {
		return nil, err
	}
	r := &report{
		Mail: mail, text: strings.TrimSpace(strings.ReplaceAll(body.Verbatim, "\r\n", "\n")),
		encrypted: string(raw) != string(sealed), attachments: body.Attachments,
	}
	if mail.InReplyTo == c.unanswered {
		c.unanswered = ""
	}
	if c.umpireKey == nil {
		if len(body.Keys) == 0 {
			return nil, fmt.Errorf("%s is not attached: %w", pbem.KeyFile, r.unexpected())
		}
		c.umpireKey = body.Keys[0]
	}
	return r, body.Signature.Verify(c.umpireKey, time.Now())
}

// keep numbers a seat's letters and reports together, in the order it saw them.
func (c *client) keep(kind string, raw []byte) error {
	if c.run.Folder == "" {
		return nil
	}
	return save(c.run.Folder, fmt.Sprintf("%s/%04d-%s.eml", c.seat, c.letters+c.reports, kind), raw)
}

func (r *report) attachment(name string) []byte {
	for _, a := range r.attachments {
		if a.Name == name {
			return a.Data
		}
	}
	return nil
}

func (r *report) picture() []byte {
	for _, a := range r.attachments {
		if a.ContentType == "image/png" {
			return a.Data
		}
	}
	return nil
}

func (r *report) unexpected() error {
	return fmt.Errorf("the bot cannot go on from this report:\n\n%s\n\n%s", r.Subject, r.text)
}
