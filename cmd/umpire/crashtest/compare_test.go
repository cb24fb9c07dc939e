//go:build linux

package crashtest

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/audit"
	"github.com/umpire/umpire/pbem/transport"
)

// compare holds the database and the mailboxes against the twin at the limit.
func (w *world) compare() {
	w.Helper()
	if applied, waiting := w.inspect(); applied != w.limit || waiting {
		w.Fatalf("%d letters of %d are applied; reports still wait: %t", applied, w.limit, waiting)
	}
	w.compareLetters()
	var kept []*report
	for _, reader := range readers {
		kept = append(kept, w.compareReports(reader)...)
	}
	if w.limit < len(twin.letters) {
		return
	}
	if diff := cmp.Diff(twin.books.ledgers, w.books(true).ledgers); diff != "" {
		w.Errorf("the ledgers differ (-twin +this):\n%s", diff)
	}
	for _, g := range games {
		w.audit(g, kept)
	}
}

// mailbox returns what an account holds, as the server itself tells it.
func (w *world) mailbox(address string) []*imapclient.FetchMessageBuffer {
	client := w.login(address)
	defer client.Close()
	if must(client.Select("INBOX", &imap.SelectOptions{ReadOnly: true}).Wait()).NumMessages == 0 {
		return nil
	}
	options := &imap.FetchOptions{Flags: true, BodySection: []*imap.FetchItemBodySection{{Peek: true}}}
	return must(client.Fetch(imap.SeqSet{{Start: 1}}, options).Collect())
}

func (w *world) compareLetters() {
	letters := w.mailbox(umpire)
	if len(letters) != len(w.mail) {
		w.Errorf("the umpire's mailbox has %d letters of the %d that were delivered", len(letters), len(w.mail))
	}
	for _, l := range letters {
		has := func(flag imap.Flag) bool {
			return slices.ContainsFunc(l.Flags, func(f imap.Flag) bool { return strings.EqualFold(string(f), string(flag)) })
		}
		if !has(transport.Keyword) || has(imap.FlagDeleted) {
			w.Errorf("mail %d has the flags %v", l.SeqNum, l.Flags)
		}
	}
}

// compareReports wants the twin's reports, in its order, and nothing else. One may
// come again, but only the same in every way and before the next.
func (w *world) compareReports(reader string) []*report {
	var got, want []*report
	for _, mail := range w.mailbox(reader) {
		r, err := twin.open(reader, mail.BodySection[0].Bytes)
		if err != nil {
			w.Fatalf("mail %d for %s: %v", mail.SeqNum, reader, err)
		}
		if w.excused != "" && r.subject == w.excused {
			continue
		}
		if len(got) == 0 || got[len(got)-1].id != r.id {
			got = append(got, r)
		} else if first := got[len(got)-1]; !bytes.Equal(first.signed, r.signed) {
			w.Errorf("two copies of a report for %s differ:\n%s", reader, cmp.Diff(string(first.signed), string(r.signed)))
		}
	}
	for _, r := range twin.reports[:twin.stages[w.limit].due] {
		if r.to == reader {
			want = append(want, r)
		}
	}
	if diff := cmp.Diff(headings(want), headings(got)); diff != "" {
		w.Fatalf("%s has other reports (-twin +this):\n%s", reader, diff)
	}
	for i, r := range got {
		if r.content != want[i].content {
			w.Fatalf("a report for %s differs (-twin +this):\n%s", reader, cmp.Diff(want[i].content, r.content))
		}
		// A record's signature is dated, and the audit checks it.
		if want[i].record != nil && !bytes.Equal(must(pbem.SignedPart(want[i].record)), must(pbem.SignedPart(r.record))) {
			w.Errorf("the record in %q differs from the twin's", r.subject)
		}
	}
	return got
}

func headings(reports []*report) []string {
	var lines []string
	for _, r := range reports {
		lines = append(lines, r.id+" "+r.subject)
	}
	return lines
}

func (w *world) audit(g game, kept []*report) {
	var (
		record []byte
		saved  []audit.File
	)
	for _, r := range kept {
		if strings.Contains(r.subject, g.name) {
			saved = append(saved, audit.File{Name: r.subject, Data: r.signed})
			if r.record != nil {
				record = r.record
			}
		}
	}
	finding, err := audit.Verify(catalog, audit.File{Name: "the record of " + g.name, Data: record}, saved...)
	if err != nil || len(finding.Gaps) > 0 {
		w.Fatalf("the audit of %s: %v %v", g.name, err, finding)
	}
	var opened pbem.Record
	check(json.Unmarshal(record, &opened))
	if len(opened.Seats) != len(g.players) || g.name == "plots" && len(opened.Seals) == 0 || len(opened.Seats[0].Keys)+len(opened.Seats[1].Keys) == 0 {
		w.Errorf("%s lacks the seats, the plots or the signatures for which it was chosen", g.name)
	}
}
