package store

import (
	"errors"
	"testing"
)

func TestAReportIsSentAsTheFileHasIt(t *testing.T) {
	s, _ := opened(t)
	const anna = "anna@example.org"
	wantNext := func(headline string) {
		t.Helper()
		must(t, s.View(func(tx *Tx) error {
			r, err := tx.NextReport(anna)
			if r.Headline != headline || r.Number != 1 {
				t.Errorf("report %d says %q, want %q", r.Number, r.Headline, headline)
			}
			r.Headline = "changed by its reader"
			return err
		}))
	}
	failed := errors.New("failed")
	if err := s.Update(func(tx *Tx) error { return errors.Join(tx.Enqueue(&Report{To: anna, Headline: "undone"}), failed) }); !errors.Is(err, failed) {
		t.Fatal(err)
	}
	must(t, s.Update(func(tx *Tx) error { return tx.Enqueue(&Report{To: anna, Headline: "ask ben@example.org today"}) }))
	wantNext("ask ben@example.org today")
	wantNext("ask ben@example.org today")
	must(t, s.Update(func(tx *Tx) error {
		traces, err := tx.Traces("ben@example.org")
		return errors.Join(err, tx.Erase("ben@example.org", traces))
	}))
	wantNext("ask " + Erased + " today")
}
