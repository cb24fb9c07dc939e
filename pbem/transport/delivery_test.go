package transport

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
)

// renumber makes the INBOX anew, with another UIDVALIDITY.
func (s *imapServer) renumber(bodies ...string) {
	check(s.user.Delete("INBOX"))
	check(s.user.Create("INBOX", nil))
	for _, body := range bodies {
		s.put(body, epoch)
	}
}

func TestNewUIDValidityBetweenPolls(t *testing.T) {
	s := newIMAPServer(t, None, true)
	m := s.mailbox(t)
	s.put("old", epoch)
	wantPoll(t, m, "old")
	s.renumber("new, under the old one's number")
	check(m.Wait(t.Context(), time.Hour))
	wantPoll(t, m, "new, under the old one's number")
}

func TestNewUIDValidityWhileAMailIsHandled(t *testing.T) {
	s := newIMAPServer(t, None, true)
	s.put("one", epoch)
	s.put("two", epoch)
	var got []string
	check(s.mailbox(t).Poll(t.Context(), func(in Incoming) error {
		if len(got) == 0 {
			s.renumber("two", "one")
		}
		return into(&got)(in)
	}))
	if want := []string{"one", "two", "one"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	wantPoll(t, s.mailbox(t))
}

func TestMailThatCannotBeFetchedIsSetAsideAndTriedLater(t *testing.T) {
	for _, verb := range []string{"DESCRIBE", "FETCH"} {
		for _, hangsUp := range []bool{false, true} {
			s := newIMAPServer(t, None, true)
			for _, body := range []string{"one", "damaged", "three"} {
				s.put(body, epoch)
			}
			s.before(func(c command) error {
				if c.verb != verb || !c.uids.Contains(2) {
					return nil
				}
				if hangsUp {
					s.hangUp()
				}
				return errNo
			})
			m, now := s.mailbox(t), epoch
			m.now = func() time.Time { return now }
			log := logOf(m)
			alerts := 0
			m.SetAside = func(error) { alerts++ }
			var got []string
			for range patience - 1 {
				wantError(t, m.Poll(t.Context(), into(&got)), "UID 2")
			}
			if slices.Contains(got, "three") {
				t.Errorf("%s: later mail did not wait", verb)
			}
			check(m.Poll(t.Context(), into(&got)))
			if !slices.Equal(got, []string{"one", "three"}) || !strings.Contains(log.String(), "later mail goes first") {
				t.Errorf("%s: got %q and the log %q", verb, got, log)
			}
			now = now.Add(rest)
			if wantPoll(t, m); alerts != 1 {
				t.Errorf("%s: %d alerts", verb, alerts)
			}
			s.wantQuiet(t, m)
			s.before(func(command) error { return nil })
			wantPoll(t, m)
			now = now.Add(rest)
			wantPoll(t, m, "damaged")
		}
	}
}

func TestMailThatKeepsNoMarkHoldsUpNoOtherAndDoesNotComeForEver(t *testing.T) {
	for fault, store := range map[string]func(*imapServer) error{
		"refuses":  func(*imapServer) error { return errNo },
		"forgets":  func(*imapServer) error { return errIgnore },
		"hangs up": func(s *imapServer) error { s.hangUp(); return errNo },
	} {
		s := newIMAPServer(t, None, true)
		s.put("one", epoch)
		s.put("two", epoch)
		s.before(func(c command) error {
			if c.verb == "STORE" && c.uids.Contains(1) {
				return store(s)
			}
			return nil
		})
		m, now := s.mailbox(t), epoch
		m.now = func() time.Time { return now }
		var got []string
		for range 5 {
			_ = m.Poll(t.Context(), into(&got))
		}
		if slices.Sort(got); !slices.Equal(got, []string{"one", "one", "two"}) {
			t.Errorf("a server that %s: got %q", fault, got)
		}
		s.wantQuiet(t, m)
		s.before(func(command) error { return nil })
		now = now.Add(rest)
		wantPoll(t, m)
		wantPoll(t, s.mailbox(t)) // it has its mark at last
	}
}

func TestFolderThatKeepsOnlySeenIsReadOnceInEachRun(t *testing.T) {
	s := newIMAPServer(t, None, false)
	s.permanent = []imap.Flag{imap.FlagSeen}
	s.put("opened", epoch, imap.FlagSeen)
	m := s.mailbox(t)
	log := logOf(m)
	wantPoll(t, m, "opened")
	s.wantQuiet(t, m)
	s.put("new", epoch)
	wantPoll(t, m, "new")
	if n := strings.Count(log.String(), "keeps no flags"); n != 1 {
		t.Errorf("%d warnings in %s", n, log)
	}
}

func TestEveryIMAPCommandTimesOut(t *testing.T) {
	for _, verb := range []string{"LOGIN", "LIST", "SELECT", "SEARCH", "DESCRIBE", "FETCH", "STORE"} {
		t.Run(verb, func(t *testing.T) {
			t.Parallel()
			s := newIMAPServer(t, None, true)
			s.put("one", epoch)
			stalled := make(chan struct{}, 16)
			s.before(func(c command) error {
				if c.verb == verb {
					stalled <- struct{}{}
					<-t.Context().Done()
				}
				return nil
			})
			// On a loaded machine an earlier command may time out first.
			for s.account.Timeout = 100 * time.Millisecond; len(stalled) == 0; s.account.Timeout *= 2 {
				m := s.mailbox(t)
				m.Extra = []string{"INBOX"}
				err := m.Poll(t.Context(), into(new([]string)))
				if wantError(t, err, "did not answer in time"); !Passing(err) {
					t.Fatalf("%v does not count as passing", err)
				}
			}
		})
	}
}

func TestABacklogComesInOrderWithFewCommandsAndLosesNothingToAFailure(t *testing.T) {
	s := newIMAPServer(t, None, true)
	var want []string
	for n := range 100 {
		want = append(want, fmt.Sprint(n))
		s.put(want[n], epoch)
	}
	var stores atomic.Int32
	var damaged atomic.Bool
	s.before(func(c command) error {
		if c.verb == "STORE" {
			stores.Add(1)
		} else if c.verb == "FETCH" && c.uids.Contains(40) && !damaged.Swap(true) {
			return errNo
		}
		return nil
	})
	var got []string
	full, take := errors.New("disk full"), into(&got)
	err := s.mailbox(t).Poll(t.Context(), func(in Incoming) error {
		if len(got) == 0 && (len(in.Following) != 15 || string(in.Following[14].Raw) != header+"15") {
			t.Errorf("%d mails follow the first", len(in.Following))
		}
		if len(got) == 20 {
			return full
		}
		return take(in)
	})
	if !errors.Is(err, full) || stores.Load() != 2 {
		t.Errorf("got %v after %d commands to mark, want 2", err, stores.Load())
	}
	if err := s.mailbox(t).Poll(t.Context(), take); err != nil || !slices.Equal(got, want) || !damaged.Load() {
		t.Errorf("got %q and error %v", got, err)
	}
	wantPoll(t, s.mailbox(t))
}
