package letter

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

const fromAnna = "From: anna@example.org\n"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Errorf("got error %v, want %q", err, phrase)
	}
}

func TestParse(t *testing.T) {
	got := must(Parse([]byte("From anna@example.org Wed May  1 12:00:00 2024\n" +
		"From: Berg, =?koi8-r?B?4c7OwQ==?= <Anna@Example.ORG>\n" +
		"Subject: =?windows-1252?Q?Re=3A_=93sinai=94=0D=0A?=\n 7A\xe2\x80\x932B\n" +
		"Date: Wed, 1 May 2024 14:00:00 +0200\n" +
		"Message-ID: three@example.org\n" +
		"In-Reply-To: <two@example.org> (the umpire's report)\n" +
		"References: <one@example.org>\n\t<two@exam\n ple.org>")))
	want := &Mail{
		From:       "anna@example.org",
		Subject:    `Re: "sinai" 7A-2B`,
		MessageID:  "three@example.org",
		InReplyTo:  "two@example.org",
		References: []string{"one@example.org", "two@example.org"},
		Date:       time.Date(2024, 5, 1, 12, 0, 0, 0, time.UTC),
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(Mail{})); diff != "" {
		t.Error(diff)
	}
}

func TestParseRefuses(t *testing.T) {
	for phrase, raw := range map[string]string{
		"no header":        "",
		"malformed":        "move 3/Golani 0714\n",
		"header is larger": strings.Repeat("Received: by example.org\n", 6000),
		"than 16 MB":       fromAnna + "\n" + strings.Repeat("x", maxSize),
	} {
		_, err := Parse([]byte(raw))
		wantError(t, err, phrase)
	}
}

func TestMachine(t *testing.T) {
	for header, want := range map[string]string{
		fromAnna: "",
		fromAnna + "Auto-Submitted: No (a person)":                 "",
		fromAnna + "X-Auto-Response-Suppress: All":                 "",
		fromAnna + "Disposition-Notification-To: anna@example.org": "",
		fromAnna + "Subject: Re: out of office next week":          "",
		fromAnna + "Auto-Submitted: auto-replied; owner=x":         "a program",
		fromAnna + "Subject: Automatic reply: turn 3":              "automatic reply",
		fromAnna + "X-Autoreply: yes":                              "automatic reply",
		fromAnna + "Return-Path: < >":                              "Return-Path",
		fromAnna + "Content-Type: multipart/report; boundary=b":    "delivery report",
		fromAnna + "List-Id: <club.example.org>":                   "mailing list",
		fromAnna + "Precedence: Bulk":                              "bulk",
		fromAnna + "From: ben@example.org":                         "one sender",
		"From: anna@example.org, Ben <ben@example.org>":            "one sender",
		"From: <>":                        "one sender",
		"From: Mailer-Daemon@example.org": "mail server",
		"From: no-reply@example.org":      "no replies",
		"From: U <UMPIRE@example.org>":    "own address",
	} {
		got := must(Parse([]byte(header))).Machine("umpire@example.org")
		if (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%q: reason %q, want %q", header, got, want)
		}
	}
}
