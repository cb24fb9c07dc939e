package audit

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/pbem"
)

// Game is a record in which the audit found nothing wrong, laid out for watching.
type Game struct {
	// Finding may have gaps, and each is then a chapter.
	*Finding
	Record   pbem.Record
	Scenario engine.Scenario
	Chapters []engine.Chapter
}

// Open audits a record as Verify does, and then plays it again in chapters.
func Open(catalog engine.Catalog, record File) (*Game, error) {
	q := &inquiry{catalog: catalog}
	if err := q.checkFiles(record, nil); err != nil {
		return nil, printable{err}
	}
	r := q.record
	chapters, err := engine.Chapters(q.rules, r.Ledger, q.disclosure(), serviceKinds...)
	if err != nil {
		return nil, printable{err}
	}
	return &Game{Finding: &q.Finding, Record: r, Scenario: q.rules.Scenario(), Chapters: chapters}, nil
}
