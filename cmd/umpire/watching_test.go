package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func (s *station) get(path string) (status int, text string) {
	s.Helper()
	url := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(s.log.String())
	response, err := http.Get(url + path)
	must(s.T, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(s.T, err)
	return response.StatusCode, string(body)
}

const bounceOf = `From: MAILER-DAEMON@example.org
To: umpire@example.org
Subject: Undelivered Mail Returned to Sender
Auto-Submitted: auto-replied
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b
Content-Type: message/delivery-status

Reporting-MTA: dns; example.org

Final-Recipient: rfc822; ben@example.org
Action: failed
Status: 5.7.1
Diagnostic-Code: smtp; 550 spam: <%[1]s>

--b
Content-Type: text/rfc822-headers

Message-ID: <%[1]s>

--b--
`

func TestLogAndMetricsOfAWholeGameHoldNoSecret(t *testing.T) {
	t.Parallel()
	s := newStation(t, true, "--log-format", "json", "--log-level", "debug", "--monitor", "0")
	s.changes("new pond drill/duel --seat red=cleo@example.org,blue=bot")
	s.expect("cleo", "Invitation")
	s.register("cleo")
	annas, bens := s.duel("--option faulty --deadline 3d")
	s.send("ben", []byte(strings.ReplaceAll(fmt.Sprintf(bounceOf, bens.MessageID), "\n", "\r\n")))
	s.reply("anna", annas, "move R1 0604\natack 0402 with R1")
	s.expect("anna", "REFUSED")
	s.expect("host", "ben@example.org fails")
	s.says("outbox", "ben@example.org", "bounced")
	s.reply("ben", bens, "standing retreat toward 0504\npress red \"the owl flies at noon\"")
	s.expect("anna", "the owl flies")
	s.reply("anna", stationMail{}, "game mill ticket AAAA-BBBB-CCCC\nmove R1 0302")
	s.expect("anna", "REFUSED")
	s.reply("cleo", stationMail{}, "confirm WXYZ-2345")
	s.expect("cleo", "REFUSED")
	s.reply("anna", annas, "move R1 0302\nsabotage")
	s.expect("host", "mill is frozen")
	_, metrics := s.get("/metrics")
	wantIn(t, metrics, `umpire_games{state="in_progress"} 2`, "umpire_games_frozen 1")
	s.changes("retry mill --drop --reason unmentionable")
	s.reply("anna", s.expect("anna", "dropped the letter"), "move R1 0302\nattack 0402 with R1\nadvance R1\ndone")
	for _, turn := range [][2]string{{"ben", "turn 1"}, {"anna", "turn 2"}, {"ben", "turn 2"}} {
		s.reply(turn[0], s.expect(turn[0], "YOUR MOVE", turn[1]), "done")
	}
	end := s.expect("anna", "THE GAME IS OVER")
	s.says("backup")
	s.says("outbox --retry", "is empty")

	status, health := s.get("/healthz")
	if wantIn(t, health, `"store":"ok"`, `"mailbox":"ok"`); status != http.StatusOK {
		t.Errorf("health is %d", status)
	}
	_, metrics = s.get("/metrics")
	wantIn(t, metrics, `umpire_letters_total{outcome="refused"} 3`, `umpire_letters_total{outcome="failed"} 1`, `umpire_letters_total{outcome="ignored"} 1`,
		`umpire_games{state="in_progress"} 1`, `umpire_games{state="over"} 1`, "umpire_games_frozen 0", "umpire_outbox_reports 0",
		"umpire_reports_failed_total 0", fmt.Sprintln("umpire_reports_sent_total", strings.Count(s.log.String(), `"report sent"`)))
	s.omits(metrics, "example.org", `"mill"`, "umpire_last_backup_timestamp_seconds 0")

	s.halt()
	log := s.log.String()
	for line := range strings.Lines(log) {
		if !json.Valid([]byte(line)) {
			t.Errorf("this is not JSON: %s", line)
		}
	}
	wantIn(t, log, "letter accepted", "letter refused", "a report has bounced", "550 spam", "could not be carried out", "the host gave a command", "stopped")
	// The record has the keys of the dice, and the salts of the ledger.
	secrets := regexp.MustCompile(`[0-9a-f]{32,}`).FindAllString(s.says("record mill")+end.words, -1)
	if len(secrets) < 10 || len(s.codes()) < 10 {
		t.Fatalf("only %d secrets and %d codes were found to look for", len(secrets), len(s.codes()))
	}
	s.omits(log, append(append(secrets, s.codes()...), stationPassword, "AAAA-BBBB", "WXYZ-2345", "owl flies", "toward", "R1 0", "with R1", "atack",
		"drill: sabotage", "unmentionable", "BEGIN PGP")...)
}

func TestServeRefusesBadLogAndMonitorFlags(t *testing.T) {
	for flag, want := range map[string]string{"--log-format=xml": "text or json", "--log-level=loud": "warn or error", "--monitor=here": "like 9464"} {
		_, errs := umpire(t, "", exitUsage, "serve", "--data", t.TempDir(), flag)
		wantIn(t, errs, want)
	}
}
