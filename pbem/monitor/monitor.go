// Package monitor serves a daemon's health and its Prometheus metrics over HTTP.
// Neither names a player or a game, and neither reads every game. The package
// must not change anything.
package monitor

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/umpire/umpire/store"
)

// Watched is the daemon, as a monitor sees it.
type Watched struct {
	// Store must have had a census.
	Store *store.Store
	// Poll is how often the mailbox is read at the least.
	Poll time.Duration
	// LastBackup returns zero if there has been none.
	LastBackup func() time.Time
	Now        func() time.Time
	Log        *slog.Logger
}

// Monitor counts what a daemon does, and answers questions about it.
type Monitor struct {
	watched Watched
	started time.Time
	counters
	routes *http.ServeMux
}

// New returns a monitor that does not listen yet.
func New(w Watched) *Monitor {
	m := &Monitor{watched: w, started: w.Now(), routes: http.NewServeMux()}
	m.routes.HandleFunc("GET /healthz", m.serveHealth)
	// If the store fails, the counters are wanted all the more.
	m.routes.Handle("GET /metrics", promhttp.HandlerFor(m.register(), promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError}))
	m.routes.HandleFunc("GET /", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "The umpire serves /healthz and /metrics.", http.StatusNotFound)
	})
	return m
}

// ServeHTTP answers /healthz and /metrics.
func (m *Monitor) ServeHTTP(w http.ResponseWriter, r *http.Request) { m.routes.ServeHTTP(w, r) }

// Listen serves on HOST:PORT until stop is called.
func (m *Monitor) Listen(address string) (stop func(), err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot serve health and metrics: %w; give another address as listen under [monitor], or with --monitor", err)
	}
	m.announce(listener.Addr().(*net.TCPAddr))
	const timeout = 30 * time.Second
	server := &http.Server{
		Handler: m, ReadTimeout: timeout, WriteTimeout: timeout,
		ErrorLog: slog.NewLogLogger(m.watched.Log.Handler(), slog.LevelWarn),
	}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			m.watched.Log.Error("health and metrics are no longer served", "error", err)
		}
	}()
	return func() { server.Close() }, nil
}

func (m *Monitor) announce(at *net.TCPAddr) {
	m.watched.Log.Info("health and metrics are served", "url", "http://"+at.String())
	if !at.IP.IsLoopback() {
		m.watched.Log.Warn("other computers can read health and metrics, with no password; give a bare port to keep them on loopback", "address", at.String())
	}
}

// health is the answer of /healthz.
type health struct {
	Healthy     bool      `json:"healthy"`
	Store       string    `json:"store"`
	Mailbox     string    `json:"mailbox"`
	MailboxRead time.Time `json:"mailbox_read,omitzero"`
}

// leeway is how overdue a reading of the mailbox may be. Its time is not stored at
// every poll, and a short outage needs nobody woken.
const leeway = 20 * time.Minute

func (m *Monitor) health() health {
	var (
		pulse    store.Pulse
		restored *store.Restoration
	)
	if err := m.watched.Store.View(func(tx *store.Tx) (err error) {
		if restored, err = tx.Restoration(); err == nil {
			pulse, err = tx.Pulse()
		}
		return err
	}); err != nil {
		m.watched.Log.Error("the health check cannot read the database", "error", err)
		return health{Store: "failing", Mailbox: "unknown"}
	}
	if restored != nil {
		return health{Store: "restoring", Mailbox: "unknown"}
	}
	// The pulse is written to the store, so a full disk stops it too.
	h := health{Healthy: true, Store: "ok", Mailbox: "ok", MailboxRead: pulse.Drained}
	switch lately := m.watched.Now().Add(-m.watched.Poll - leeway); {
	case pulse.Drained.After(lately):
	case m.started.After(lately):
		h.Mailbox = "starting"
	default:
		h.Healthy, h.Mailbox = false, "stale"
	}
	return h
}

func (m *Monitor) serveHealth(w http.ResponseWriter, _ *http.Request) {
	h := m.health()
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	if !h.Healthy {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	_ = json.NewEncoder(w).Encode(h) // it fails only if the asker has gone
}
