package monitor

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/store"
)

type watch struct {
	*testing.T
	*Monitor
	now time.Time
	log strings.Builder
}

func newWatch(t *testing.T) *watch {
	db, err := store.OpenTemporary()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	w := &watch{T: t, now: time.Unix(900_000, 0)}
	w.Monitor = New(Watched{
		Store: db, Poll: time.Minute, LastBackup: func() time.Time { return time.Unix(777, 0) },
		Now: func() time.Time { return w.now }, Log: slog.New(slog.NewTextHandler(&w.log, nil)),
	})
	return w
}

func (w *watch) change(work func(*store.Tx) error) {
	w.Helper()
	if err := w.watched.Store.Update(work); err != nil {
		w.Fatal(err)
	}
}

func (w *watch) want(path string, status int, phrases ...string) {
	w.Helper()
	answer := httptest.NewRecorder()
	w.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil))
	for _, phrase := range phrases {
		if answer.Code != status || !strings.Contains(answer.Body.String(), phrase) {
			w.Errorf("%s: want %d and %q, got %d:\n%s", path, status, phrase, answer.Code, answer.Body)
		}
	}
}

func TestHealthFollowsTheMailboxAndTheStore(t *testing.T) {
	w := newWatch(t)
	w.want("/healthz", http.StatusOK, `"starting"`)
	w.now = w.now.Add(time.Hour)
	w.want("/healthz", http.StatusServiceUnavailable, `"stale"`)
	w.change(func(tx *store.Tx) error { return tx.PutPulse(store.Pulse{Drained: w.now}) })
	w.want("/healthz", http.StatusOK, `"healthy":true`, `"mailbox":"ok"`)
	w.now = w.now.Add(22 * time.Minute)
	w.want("/healthz", http.StatusServiceUnavailable, `"stale"`)
	w.change(func(tx *store.Tx) error { return tx.PutRestoration(store.Restoration{Taken: w.now}) })
	w.want("/healthz", http.StatusServiceUnavailable, `"restoring"`)
	w.watched.Store.Close()
	w.want("/healthz", http.StatusServiceUnavailable, `"store":"failing"`)
	w.want("/metrics", http.StatusOK, "umpire_store_up 0", "umpire_reports_sent_total 0")
	w.want("/", http.StatusNotFound, "/metrics")
}

type refusing struct{}

func (refusing) Send(context.Context, string, string, []byte) error { return errors.New("550") }

func TestMetricsFollowGamesAndMail(t *testing.T) {
	w := newWatch(t)
	w.change(func(tx *store.Tx) error {
		return errors.Join(
			tx.PutGame(&store.Game{Name: "a"}), tx.PutGame(&store.Game{Name: "b", Over: true}), tx.TakeCensus(),
			tx.PutGame(&store.Game{Name: "c"}), tx.PutGame(&store.Game{Name: "c"}),
			tx.PutGame(&store.Game{Name: "a", Over: true}), tx.PutGame(&store.Game{Name: "a", Over: true}),
			tx.Enqueue(&store.Report{To: "anna@example.org", Date: w.now.Add(-90 * time.Second)}))
	})
	w.CountMissed()
	if w.Counting(refusing{}).Send(t.Context(), "", "", nil) == nil {
		t.Error("the sender's failure is lost")
	}
	w.want("/metrics", http.StatusOK, `umpire_games{state="in_progress"} 1`, `umpire_games{state="over"} 2`, "umpire_outbox_reports 1",
		"umpire_outbox_oldest_seconds 90", "umpire_deadlines_missed_total 1", "umpire_reports_failed_total 1",
		"umpire_last_backup_timestamp_seconds 777", "umpire_mailbox_read_timestamp_seconds 0", `umpire_letters_total{outcome="accepted"} 0`)
}

func TestOnlyAnAddressOffLoopbackIsWarnedOf(t *testing.T) {
	for ip, want := range map[string]bool{"127.0.0.1": false, "::1": false, "0.0.0.0": true, "192.0.2.7": true} {
		w := newWatch(t)
		if w.announce(&net.TCPAddr{IP: net.ParseIP(ip)}); strings.Contains(w.log.String(), "WARN") != want {
			t.Errorf("for %s the log is %s", ip, &w.log)
		}
	}
}
