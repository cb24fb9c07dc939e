package transport

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
)

func (s *imapServer) mailbox(t *testing.T) *Mailbox {
	m := NewMailbox(s.account, "")
	t.Cleanup(func() { m.Close() })
	return m
}

func into(list *[]string) func(Incoming) error {
	return func(in Incoming) error {
		*list = append(*list, strings.TrimPrefix(string(in.Raw), header))
		return nil
	}
}

func wantPoll(t *testing.T, m *Mailbox, want ...string) {
	t.Helper()
	var got []string
	if err := m.Poll(t.Context(), into(&got)); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and error %v, want %q", got, err, want)
	}
}

func TestPollHandsEachMailOverOnceOldestFirst(t *testing.T) {
	for _, security := range []Security{None, TLS, StartTLS} {
		s := newIMAPServer(t, security, true)
		s.put("later", epoch.Add(time.Hour))
		s.put("opened in webmail", epoch, imap.FlagSeen)
		wantPoll(t, s.mailbox(t), "opened in webmail", "later")
		wantPoll(t, s.mailbox(t))
		status := must(s.user.Status("INBOX", &imap.StatusOptions{NumMessages: true, NumUnseen: true}))
		if *status.NumMessages != 2 || *status.NumUnseen != 1 {
			t.Errorf("%d mails are left, %d unseen", *status.NumMessages, *status.NumUnseen)
		}
	}
}

func TestWithoutKeywordsNothingThatAReaderDoesHidesAMail(t *testing.T) {
	s := newIMAPServer(t, None, false)
	s.put("opened", epoch, imap.FlagSeen)
	s.put("answered", epoch, imap.FlagSeen, imap.FlagAnswered)
	s.put("starred", epoch, imap.FlagSeen, imap.FlagFlagged)
	s.put("new", epoch)
	wantPoll(t, s.mailbox(t), "opened", "answered", "starred", "new")
	wantPoll(t, s.mailbox(t))
}

func TestMailFromBeforeTheBeginningIsLeftAlone(t *testing.T) {
	s := newIMAPServer(t, None, true)
	s.put("last year", epoch.AddDate(-1, 0, 0))
	s.put("just before", epoch.Add(-time.Second))
	s.put("since", epoch)
	m := s.mailbox(t)
	m.Since = epoch
	wantPoll(t, m, "since")
	s.wantQuiet(t, m)
	wantPoll(t, s.mailbox(t), "last year", "just before")
}

func TestMailIsMarkedOnlyOnceHandled(t *testing.T) {
	s := newIMAPServer(t, None, true)
	m := s.mailbox(t)
	s.put("one", epoch)
	s.put("two", epoch)
	full := errors.New("disk full")
	if err := m.Poll(t.Context(), func(Incoming) error { return full }); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	wantError(t, m.Poll(t.Context(), func(Incoming) error { s.hangUp(); return nil }), "connection was lost")

	ctx, cancel := context.WithCancel(t.Context())
	if err := m.Poll(ctx, func(Incoming) error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	s.hangUp()
	wantPoll(t, m, "two")
}

func TestOversizedMailComesWithoutItsBody(t *testing.T) {
	s := newIMAPServer(t, None, true)
	s.put(strings.Repeat("x", 500), epoch)
	m := s.mailbox(t)
	m.MaxSize = 100
	var got Incoming
	check(m.Poll(t.Context(), func(in Incoming) error { got = in; return nil }))
	if string(got.Raw) != header || !got.Oversized || got.Size != int64(len(header)+500) || !got.Received.Equal(epoch) {
		t.Errorf("got %+v", got)
	}
}

func TestReplay(t *testing.T) {
	s := newIMAPServer(t, None, true)
	s.put("before", epoch.Add(-time.Second), Keyword)
	s.put("since", epoch, Keyword)
	s.put("new", epoch)
	var got []string
	if err := s.mailbox(t).Replay(t.Context(), epoch, into(&got)); err != nil || !slices.Equal(got, []string{"since"}) {
		t.Errorf("got %q, %v", got, err)
	}
	wantPoll(t, s.mailbox(t), "new")
}

func TestNotesAreKeptApartFromLetters(t *testing.T) {
	s := newIMAPServer(t, None, true)
	m := s.mailbox(t)
	notes := func() (got []string) {
		check(m.Notes(t.Context(), epoch, func(raw []byte) error {
			got = append(got, strings.TrimPrefix(string(raw), header))
			return nil
		}))
		return got
	}
	if got := notes(); got != nil {
		t.Errorf("an account with no journal has the notes %q", got)
	}
	s.put("letter", epoch)
	check(m.Poll(t.Context(), func(Incoming) error { return m.FileNote(t.Context(), []byte(header+"first")) }))
	check(m.FileNote(t.Context(), []byte(header+"second")))
	if got := notes(); !slices.Equal(got, []string{"first", "second"}) {
		t.Errorf("the notes are %q", got)
	}
	wantPoll(t, m)
}

// The test server announces nothing during IDLE, so a Wait that missed its mail
// would hang.
func TestWaitMissesNoMail(t *testing.T) {
	s := newIMAPServer(t, None, true)
	m := s.mailbox(t)
	wantPoll(t, m)
	s.put("between", epoch)
	check(m.Wait(t.Context(), time.Hour))
	check(m.Poll(t.Context(), func(Incoming) error { s.put("during", epoch); return nil }))
	check(m.Wait(t.Context(), time.Hour))
	wantPoll(t, m, "during")
	s.hangUp()
	s.put("while away", epoch)
	check(m.Wait(t.Context(), time.Hour))
	wantPoll(t, m, "while away")
}

func TestWaitEnds(t *testing.T) {
	s := newIMAPServer(t, None, true)
	m := s.mailbox(t)
	interrupted := func(ctx context.Context, interrupt func()) error {
		go func() {
			<-s.idling
			interrupt()
		}()
		return m.Wait(ctx, time.Hour)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := interrupted(ctx, cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancel: %v", err)
	}
	check(m.Wait(t.Context(), 0))
	<-s.idling
	wantError(t, interrupted(t.Context(), func() {
		if n := s.hangUp(); n != 1 {
			t.Errorf("%d connections, want 1", n)
		}
	}), "cannot wait for mail")

	wantPoll(t, m)
	m.session.canIdle = false
	check(m.Wait(t.Context(), 0))
	if len(s.idling) != 0 {
		t.Error("IDLE was used though not offered")
	}
	m.session.canIdle = true
	if err := interrupted(t.Context(), func() { m.Close() }); !errors.Is(err, errClosed) {
		t.Errorf("after Close: %v", err)
	}
}

func TestWaitEndsWhenMailIsAnnounced(t *testing.T) {
	s := newIMAPServer(t, None, true)
	go func() {
		w := <-s.idling
		s.put("news", epoch)
		check(w.WriteNumMessages(1))
	}()
	m := s.mailbox(t)
	check(m.Wait(t.Context(), time.Hour))
	wantPoll(t, m, "news")
}

func TestIdleIsRenewedAndUnannouncedMailIsFound(t *testing.T) {
	s := newIMAPServer(t, None, true)
	m := s.mailbox(t)
	m.idleSpan = time.Millisecond
	go func() {
		for range 3 {
			<-s.idling
		}
		s.put("unannounced", epoch)
	}()
	check(m.Wait(t.Context(), time.Hour))
	wantPoll(t, m, "unannounced")
	if n := s.hangUp(); n != 1 {
		t.Errorf("%d connections, want 1", n)
	}
}
