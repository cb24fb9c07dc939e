package store

import (
	"testing"

	"github.com/umpire/umpire/engine"
)

func TestAKeptReportHasItsOwnNewsAndGoesWithItsRecord(t *testing.T) {
	s, _ := opened(t)
	must(t, s.Update(func(tx *Tx) error {
		must(t, tx.Append(&Game{Name: "mill"}, engine.Change{Events: []engine.Event{
			{Text: "before"}, {Text: "told"}, {Text: "blue's secret", To: []engine.Seat{"blue"}}, {Text: "after"},
		}}))
		must(t, tx.PutLastReport("mill", "red", &LastReport{Kept: true, Report: &Report{Headline: "kept", News: [2]int{1, 3}}}))
		last, err := tx.LastReport("mill", "red")
		must(t, err)
		last.AttachView = true
		must(t, tx.PutLastReport("mill", "red", last))
		if r, err := tx.KeptReport("mill", "red", last); err != nil || r.Headline != "kept" || len(r.Events) != 1 || r.Events[0].Text != "told" {
			t.Errorf("the kept report is %+v (%v)", r, err)
		}
		must(t, tx.DropLastReport("mill", "red"))
		if tx.owns(lastReports, "mill") {
			t.Error("something is still kept")
		}
		return nil
	}))
}
