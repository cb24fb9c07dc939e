package transport

import (
	"context"
	"errors"
	"fmt"
	"time"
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
	for _, e := range entries {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		n := m.note(e.place)
		if q.marked || n.handovers < mostHandovers {
			in, err := m.fetch(ctx, e)
			if err != nil {
				return err
			}
			if in == nil {
				continue
			}
			if err := handle(*in); err != nil {
				return err
			}
			n.handovers++
		}
		if q.marked {
			continue
		}
		if err := m.mark(ctx, e.place); err != nil {
			return err
		}
	}
	return nil
}

// fetch returns nil for a mail that is to be passed over for now.
func (m *Mailbox) fetch(ctx context.Context, e entry) (*Incoming, error) {
	if err := m.reach(ctx, e.place, false); err != nil {
		return nil, err
	}
	in := &Incoming{Received: e.received, Size: e.size, Oversized: e.size > m.MaxSize, Junk: e.folder != m.folder}
	var err error
	switch in.Raw, err = m.session.fetch(ctx, e.uid, in.Oversized); {
	case errors.Is(err, errVanished):
		m.note(e.place).next = m.now().Add(rest) // in case the server goes on listing it
		return nil, nil
	case err != nil:
		return nil, m.stumble(ctx, e.place, err)
	}
	return in, nil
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

// mark outlives ctx for a moment, since the mail has been handled already.
func (m *Mailbox) mark(ctx context.Context, p place) error {
	ctx, cancel := withGrace(ctx)
	defer cancel()
	// Under a stale number, the mark would fall on a mail that nobody has read.
	if err := m.reach(ctx, p, true); err != nil {
		return err
	}
	n := m.note(p)
	if len(m.session.selected.marks) == 0 {
		n.never = true
		m.warnOnce("marks in "+p.folder, "a folder keeps no flags, so its mail is read again at every start; let the account change it", "folder", p.folder)
		return nil
	}
	if n.handovers >= mostHandovers {
		n.next = m.now().Add(rest)
	}
	const task = "mark a mail as handled"
	switch err := m.session.mark(ctx, p.uid); {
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
