package monitor

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/store"
)

// counters start from zero with the process.
type counters struct {
	letters              *prometheus.CounterVec
	sent, failed, missed prometheus.Counter
}

func (m *Monitor) register() *prometheus.Registry {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), gauges{m.watched})
	counter := func(name, help string) prometheus.Counter {
		return promauto.With(registry).NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	m.counters = counters{
		letters: promauto.With(registry).NewCounterVec(
			prometheus.CounterOpts{Name: "umpire_letters_total", Help: "Mails received, by what became of them."}, []string{"outcome"}),
		sent:   counter("umpire_reports_sent_total", "Mails that the SMTP server took."),
		failed: counter("umpire_reports_failed_total", "Tries to send a mail that failed."),
		missed: counter("umpire_deadlines_missed_total", "Deadlines that a seat missed."),
	}
	// A rate cannot see the first event of a series that did not exist before it.
	for _, outcome := range []pbem.Outcome{pbem.Accepted, pbem.Checked, pbem.Refused, pbem.Repeated, pbem.Ignored, pbem.Failed} {
		m.letters.WithLabelValues(string(outcome))
	}
	return registry
}

// CountLetter is for pbem.Options.OnLetter.
func (m *Monitor) CountLetter(outcome pbem.Outcome) { m.letters.WithLabelValues(string(outcome)).Inc() }

// CountMissed is for pbem.Options.OnMissed.
func (m *Monitor) CountMissed() { m.missed.Inc() }

// Counting returns a sender whose mail is counted.
func (m *Monitor) Counting(sender pbem.Sender) pbem.Sender { return countingSender{sender, m.counters} }

type countingSender struct {
	sender pbem.Sender
	counters
}

func (c countingSender) Send(ctx context.Context, from, to string, raw []byte) error {
	err := c.sender.Send(ctx, from, to, raw)
	if err == nil {
		c.sent.Inc()
	} else if ctx.Err() == nil {
		c.failed.Inc()
	}
	return err
}

// gauges are read from the store at each scrape.
type gauges struct{ Watched }

var (
	storeUp     = prometheus.NewDesc("umpire_store_up", "1 if the database could be read for this scrape.", nil, nil)
	games       = prometheus.NewDesc("umpire_games", "Games, in progress or over.", []string{"state"}, nil)
	frozen      = prometheus.NewDesc("umpire_games_frozen", "Games that a fault has stopped.", nil, nil)
	waiting     = prometheus.NewDesc("umpire_outbox_reports", "Mails that wait to be sent.", nil, nil)
	oldest      = prometheus.NewDesc("umpire_outbox_oldest_seconds", "The age of the oldest waiting mail for an address that is not known to fail.", nil, nil)
	unreachable = prometheus.NewDesc("umpire_addresses_unreachable", "Players whom reports do not reach.", nil, nil)
	mailboxRead = prometheus.NewDesc("umpire_mailbox_read_timestamp_seconds", "When the mailbox was last noted as read, or 0.", nil, nil)
	backedUp    = prometheus.NewDesc("umpire_last_backup_timestamp_seconds", "When the newest backup was made, or 0.", nil, nil)
)

func (gauges) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{storeUp, games, frozen, waiting, oldest, unreachable, mailboxRead, backedUp} {
		out <- desc
	}
}

func (g gauges) Collect(out chan<- prometheus.Metric) {
	set := func(desc *prometheus.Desc, value int64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, float64(value), labels...)
	}
	set(backedUp, timestamp(g.LastBackup()))
	var (
		census *store.Census
		pulse  store.Pulse
	)
	status, err := pbem.StatusOf(g.Store, g.Now())
	if err = errors.Join(err, g.Store.View(func(tx *store.Tx) (err error) {
		if census, err = tx.Census(); err == nil {
			pulse, err = tx.Pulse()
		}
		return err
	})); err != nil {
		g.Log.Error("the metrics cannot read the database", "error", err)
		set(storeUp, 0)
		return
	}
	set(storeUp, 1)
	if census != nil {
		set(games, int64(census.InProgress), "in_progress")
		set(games, int64(census.Over), "over")
	}
	set(frozen, int64(len(status.Frozen)))
	set(waiting, int64(status.Waiting))
	var age time.Duration
	if !status.Oldest.IsZero() {
		age = max(0, status.At.Sub(status.Oldest))
	}
	set(oldest, int64(age.Seconds()))
	set(unreachable, int64(len(status.Unreachable)))
	set(mailboxRead, timestamp(pulse.Drained))
}

func timestamp(t time.Time) int64 { return max(0, t.Unix()) }
