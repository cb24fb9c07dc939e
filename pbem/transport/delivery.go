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

const (
	// patience is how many times running a mail that cannot be fetched holds up
	// later mail, which is better than letting that overtake it by chance.
	patience = 5
	// rest is how long a mail that cannot be fetched or marked is then left alone.
	rest = 15 * time.Minute
	// mostHandovers bounds how often a mail that keeps no mark is handed over.
	mostHandovers = 2
)

var errRenumbered = errors.New("the server has numbered the folder's mail afresh")

// note is what is remembered of a mail until a search shows it marked or gone.
// It is kept in memory only: a restart gives every mail a fresh chance.
type note struct {
	failures  int
	handovers int
	next      time.Time // when to try again
	never     bool
}

func (m *Mailbox) note(p place) *note {
	if m.notes[p] == nil {
		m.notes[p] = &note{}
	}
	return m.notes[p]
}

func (m *Mailbox) due(p place) bool {
	n := m.notes[p]
	return n == nil || !n.never && !m.now().Before(n.next)
}

func (m *Mailbox) deliver(ctx context.Context, q query, handle func(Incoming) error) error {
	err := m.deliverListed(ctx, q, handle)
	if errors.Is(err, errRenumbered) {
		m.Log.Info("a folder has been numbered afresh, and is listed again")
		err = m.deliverListed(ctx, q, handle)
	}
	return err
}

func (m *Mailbox) deliverListed(ctx context.Context, q query, handle func(Incoming) error) error {
	entries, err := m.list(ctx, q)
	if err != nil {
		return err
	}
	for len(entries) > 0 {
		var handled []place
		batch := m.nextBatch(entries)
		mails := m.fetchTogether(ctx, batch)
		for i, e := range batch {
			var done bool
			if done, err = m.handOver(ctx, q, e, mails[i], handle); err != nil {
				break
			}
			if done && !q.marked {
				handled = append(handled, e.place)
			}
		}
		if err = cmp.Or(err, m.mark(ctx, handled)); err != nil {
			return err
		}
		entries = entries[len(batch):]
	}
	return nil
}

// nextBatch returns the mails to fetch and to mark together. That is one, unless many small
// ones wait: each takes three trips to the server, and one that comes again for want of its
// mark does no harm.
func (m *Mailbox) nextBatch(entries []entry) []entry {
	const backlog, most, small = 32, 16, 256 << 10
	joins := func(e entry) bool {
		return e.folder == entries[0].folder && e.validity == entries[0].validity && e.size <= min(small, m.MaxSize) && m.notes[e.place] == nil
	}
	n := 0
	for len(entries) >= backlog && n < most && joins(entries[n]) {
		n++
	}
	return entries[:max(n, 1)]
}

// fetchTogether leaves every Raw nil unless it gets them all. They are then fetched one by one,
// which finds the mail at fault.
func (m *Mailbox) fetchTogether(ctx context.Context, batch []entry) []Incoming {
	mails, uids := make([]Incoming, len(batch)), make([]imap.UID, len(batch))
	for i, e := range batch {
		mails[i], uids[i] = Incoming{Received: e.received, Size: e.size, Oversized: e.size > m.MaxSize, Junk: e.folder != m.folder}, e.uid
	}
	if len(batch) == 1 || m.reach(ctx, batch[0].place, false) != nil {
		return mails
	}
	fetched, err := m.session.fetchAll(ctx, uids)
	if err != nil {
		m.drop()
	}
	if slices.ContainsFunc(uids, func(uid imap.UID) bool { return fetched[uid] == nil }) {
		return mails
	}
	for i, uid := range uids {
		mails[i].Raw, mails[i].Following = fetched[uid], mails[i+1:]
	}
	return mails
}

// handOver reports whether the mail is done with. It is fetched if it has no Raw.
func (m *Mailbox) handOver(ctx context.Context, q query, e entry, in Incoming, handle func(Incoming) error) (bool, error) {
	if ctx.Err() != nil {
		return false, context.Cause(ctx)
	}
	n := m.note(e.place)
	if !q.marked && n.handovers >= mostHandovers {
		return true, nil
	}
	if in.Raw == nil {
		var err error
		if in.Raw, err = m.fetch(ctx, e, in.Oversized); in.Raw == nil {
			return false, err
		}
	}
	if err := handle(in); err != nil {
		return false, err
	}
	n.handovers++
	return true, nil
}

// fetch returns nil for a mail that is to be passed over for now.
func (m *Mailbox) fetch(ctx context.Context, e entry, headerOnly bool) ([]byte, error) {
	if err := m.reach(ctx, e.place, false); err != nil {
		return nil, err
	}
	raw, err := m.session.fetch(ctx, e.uid, headerOnly)
	switch {
	case errors.Is(err, errVanished):
		m.note(e.place).next = m.now().Add(rest) // in case the server goes on listing it
		return nil, nil
	case err != nil:
		return nil, m.stumble(ctx, e.place, err)
	}
	return raw, nil
}

// stumble counts a failure to fetch a mail. It returns nil once the mail has
// been set aside, so that later mail may go on.
func (m *Mailbox) stumble(ctx context.Context, p place, cause error) error {
	m.drop()
	err := m.account.explain(fmt.Sprintf("fetch the mail with UID %d in %q", p.uid, p.folder), cause,
		"if this keeps happening, find the mail with a mail program, delete it, and ask its sender for another")
	if ctx.Err() != nil {
		return err
	}
	n := m.note(p)
	if n.failures++; n.failures < patience {
		return err
	}
	n.next = m.now().Add(rest)
	m.Log.Error("a mail cannot be fetched, so later mail goes first", "retry", rest, "error", err)
	if n.failures == patience && m.SetAside != nil {
		m.SetAside(err)
	}
	return nil
}

// mark takes mails of one folder. It outlives ctx for a moment, since they have been handled already.
func (m *Mailbox) mark(ctx context.Context, places []place) error {
	if len(places) == 0 {
		return nil
	}
	p := places[0]
	ctx, cancel := withGrace(ctx)
	defer cancel()
	// Under a stale number, the mark would fall on a mail that nobody has read.
	if err := m.reach(ctx, p, true); err != nil {
		return err
	}
	var uids []imap.UID
	markless := len(m.session.selected.marks) == 0
	for _, p := range places {
		n := m.note(p)
		if n.never, uids = markless, append(uids, p.uid); n.handovers >= mostHandovers {
			n.next = m.now().Add(rest)
		}
	}
	if markless {
		m.warnOnce("marks in "+p.folder, "a folder keeps no flags, so its mail is read again at every start; let the account change it", "folder", p.folder)
		return nil
	}
	const task = "mark a mail as handled"
	switch err := m.session.mark(ctx, uids); {
	case refused(err):
		m.warnOnce("marks in "+p.folder, "a mail was handled but keeps no mark, so it is read again at the next start",
			"folder", p.folder, "uid", p.uid, "error", m.account.explain(task, err, "check that the account may change the folder, and is not full"))
	case err != nil:
		return m.fail(task, err)
	}
	return nil
}

// reach leaves a session in which a mail's UID means that mail.
func (m *Mailbox) reach(ctx context.Context, p place, afresh bool) error {
	if err := m.connect(ctx); err != nil {
		return err
	}
	task := fmt.Sprintf("open the folder %q", p.folder)
	if afresh || m.session.selected.folder != p.folder {
		if err := m.session.open(ctx, p.folder, nil); err != nil {
			return m.fail(task, err)
		}
	}
	if m.session.selected.validity != p.validity {
		return m.fail(task, errRenumbered)
	}
	return nil
}
