package transport

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
)

// journalFolder is where the umpire keeps notes to itself. It is made when it is
// first needed, under INBOX if the server allows no folder elsewhere.
const journalFolder = "Umpire journal"

// journal returns the server's name for that folder, or "".
func (d directory) journal() string {
	i := slices.IndexFunc(d, func(f *imap.ListData) bool {
		return f.Mailbox == journalFolder || f.Mailbox == "INBOX"+string(f.Delim)+journalFolder
	})
	if i < 0 {
		return ""
	}
	return d[i].Mailbox
}

// FileNote adds a mail to the journal's folder. It uses a connection of its own,
// so it can be called while any other call is running.
func (m *Mailbox) FileNote(ctx context.Context, raw []byte) error {
	return m.inJournal(ctx, "file a note in", func(s *imapSession, all directory) error {
		return s.do(ctx, func() (err error) {
			folder := all.journal()
			if folder == "" {
				if folder, err = s.createJournal(all); err != nil {
					return err
				}
			}
			command := s.client.Append(folder, int64(len(raw)), &imap.AppendOptions{Flags: []imap.Flag{imap.FlagSeen}})
			_, unwritten := command.Write(raw)
			unclosed := command.Close()
			if _, err := command.Wait(); err != nil {
				return err
			}
			return errors.Join(unwritten, unclosed)
		})
	})
}

func (s *imapSession) createJournal(all directory) (folder string, err error) {
	folder = journalFolder
	if err = s.client.Create(folder, nil).Wait(); refused(err) && len(all) > 0 && all[0].Delim != 0 {
		folder = "INBOX" + string(all[0].Delim) + journalFolder
		err = s.client.Create(folder, nil).Wait()
	}
	return folder, err
}

// Notes hands over the mails in the journal's folder, in the order in which they
// were filed, from a day or two before a time. Without the folder there are none.
func (m *Mailbox) Notes(ctx context.Context, since time.Time, handle func(raw []byte) error) error {
	// The caller's own error must not be explained as the server's.
	var unhandled error
	err := m.inJournal(ctx, "read", func(s *imapSession, all directory) error {
		if all.journal() == "" {
			return nil
		}
		if err := s.open(ctx, all.journal(), &imap.SelectOptions{ReadOnly: true}); err != nil {
			return err
		}
		uids, err := s.search(ctx, &imap.SearchCriteria{Since: since.AddDate(0, 0, -2)})
		if err != nil {
			return err
		}
		for _, uid := range slices.Sorted(slices.Values(uids)) {
			raw, err := s.fetch(ctx, uid, false)
			if errors.Is(err, errVanished) {
				continue
			} else if err != nil {
				return err
			}
			if unhandled = handle(raw); unhandled != nil {
				return unhandled
			}
		}
		return nil
	})
	return cmp.Or(unhandled, err)
}

func (m *Mailbox) inJournal(ctx context.Context, task string, work func(*imapSession, directory) error) error {
	var s *imapSession
	if err := m.account.withToken(ctx, func() (err error) {
		s, err = openIMAP(ctx, m.account)
		return err
	}); err != nil {
		return err
	}
	defer s.logout()
	all, err := s.directory(ctx)
	if err == nil {
		err = work(s, all)
	}
	if err != nil {
		return m.account.explain(fmt.Sprintf("%s the folder %q", task, journalFolder), err,
			"check that the account is not full and may make folders, or make that one yourself")
	}
	return nil
}
