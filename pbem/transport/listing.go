package transport

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
)

const listBatch = 500 // keeps a command within the line length that servers take

// place says which mail is meant.
type place struct {
	folder   string
	validity uint32
	uid      imap.UID
}

// entry is a mail that is to be handed over.
type entry struct {
	place
	received time.Time
	size     int64
}

// query says which mail to list.
type query struct {
	since  time.Time // may be zero
	marked bool      // the mail that has been handled, in place of the rest
}

// list gives the mail of all watched folders in order of arrival.
func (m *Mailbox) list(ctx context.Context, q query) ([]entry, error) {
	first, err := m.listOnce(ctx, q)
	if err != nil || len(first) == 0 || len(m.Extra) == 0 {
		return first, err
	}
	// While one folder was listed, mail may have come to another. A second round
	// finds all that is older than the newest of the first.
	newest := first[len(first)-1].received
	second, err := m.listOnce(ctx, q)
	return slices.DeleteFunc(second, func(e entry) bool { return e.received.After(newest) }), err
}

func (m *Mailbox) listOnce(ctx context.Context, q query) (entries []entry, err error) {
	err = m.visit(ctx, nil, func() error {
		found, err := m.listOpen(ctx, q)
		entries = append(entries, found...)
		return err
	}, func(name string, err error) error {
		m.warnOnce(name, "a folder is not watched until it can be read again", "error", err)
		return nil
	})
	slices.SortStableFunc(entries, func(a, b entry) int { return a.received.Compare(b.received) })
	return entries, err
}

// listOpen lists the folder that is open, in the order of its UIDs.
func (m *Mailbox) listOpen(ctx context.Context, q query) ([]entry, error) {
	open := m.session.selected
	criteria := open.unhandled()
	if q.marked {
		criteria = &imap.SearchCriteria{Flag: open.marks}
	}
	if !q.since.IsZero() {
		criteria.Since = q.since.AddDate(0, 0, -2) // SINCE compares whole days, in the server's time zone
	}
	uids, err := m.session.search(ctx, criteria)
	if err != nil {
		f := m.fail(fmt.Sprintf("list the mail in %q", open.folder), err)
		f.unsearchable = refused(err)
		return nil, f
	}
	slices.Sort(uids)
	if !q.marked {
		maps.DeleteFunc(m.notes, func(p place, _ *note) bool {
			_, listed := slices.BinarySearch(uids, p.uid)
			return p.folder == open.folder && (p.validity != open.validity || !listed)
		})
		uids = slices.DeleteFunc(uids, func(uid imap.UID) bool { return !m.due(place{open.folder, open.validity, uid}) })
	}
	var entries []entry
	for batch := range slices.Chunk(uids, listBatch) {
		found, err := m.describe(ctx, open, batch)
		if err != nil {
			return nil, err
		}
		entries = append(entries, found...)
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.uid, b.uid) })
	return slices.DeleteFunc(entries, func(e entry) bool {
		early := e.received.Before(q.since.Truncate(time.Second))
		if early && !q.marked {
			m.note(e.place).never = true
		}
		return early
	}), nil
}

// describe halves a batch that fails, to find the one mail that spoils it.
func (m *Mailbox) describe(ctx context.Context, open selection, uids []imap.UID) (entries []entry, err error) {
	first := place{open.folder, open.validity, uids[0]}
	if err := m.reach(ctx, first, false); err != nil {
		return nil, err
	}
	found, err := m.session.describe(ctx, uids)
	switch {
	case err == nil:
		for _, mail := range found {
			entries = append(entries, entry{place{open.folder, open.validity, mail.UID}, mail.InternalDate, mail.RFC822Size})
		}
		return entries, nil
	case len(uids) == 1 || ctx.Err() != nil:
		return nil, m.stumble(ctx, first, err)
	case !refused(err):
		m.drop()
	}
	for half := range slices.Chunk(uids, (len(uids)+1)/2) {
		found, err := m.describe(ctx, open, half)
		if err != nil {
			return nil, err
		}
		entries = append(entries, found...)
	}
	return entries, nil
}
