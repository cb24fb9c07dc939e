//go:build linux

package crashtest

import (
	"bufio"
	"bytes"
	"io"
	"net"
	"net/mail"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// moment is a point in the daemon's talk with a mail server. The relay holds back
// the command or the reply until the test has had its say.
type moment string

const (
	imapLogin     moment = "at the IMAP login"
	beforeSearch  moment = "before a search"
	beforeFetch   moment = "before a fetch"
	duringFetch   moment = "in the middle of a fetch"
	afterFetch    moment = "at the end of a fetch"
	beforeFlag    moment = "between the commit and the flag"
	afterFlag     moment = "after the flag"
	inIdle        moment = "in IDLE"
	smtpGreeting  moment = "at the SMTP greeting"
	smtpHello     moment = "at EHLO"
	smtpLogin     moment = "at the SMTP login"
	beforeReset   moment = "at RSET or NOOP"
	beforeMail    moment = "at MAIL"
	beforeRcpt    moment = "at RCPT"
	beforeData    moment = "before DATA"
	duringData    moment = "in the middle of DATA"
	beforeTheDot  moment = "at the final dot"
	afterDelivery moment = "after the server took a report"
)

// event is a moment, with the mail that it concerns, if any.
type event struct {
	moment
	uid       int    // of a letter
	messageID string // of a report
}

// fate is what becomes of the command or reply. The zero value passes it on.
type fate struct {
	cut bool
	// reply answers an SMTP command in the server's place.
	reply string
}

// relay stands between one run of the daemon and one server.
type relay struct {
	listener net.Listener
	working  sync.WaitGroup
}

type decider func(event) fate

func startRelay(server string, talk func(daemon, server *net.TCPConn, at decider), at decider) *relay {
	r := &relay{listener: must(net.Listen("tcp", "127.0.0.1:0"))}
	r.working.Go(func() {
		for {
			daemon, err := r.listener.Accept()
			if err != nil {
				return
			}
			r.working.Go(func() {
				defer daemon.Close()
				upstream := must(net.Dial("tcp", server))
				defer upstream.Close()
				talk(daemon.(*net.TCPConn), upstream.(*net.TCPConn), at)
			})
		}
	})
	return r
}

func (r *relay) port() int { return r.listener.Addr().(*net.TCPAddr).Port }

// stop follows the daemon's death. It returns once the server has dealt with all
// that the daemon sent.
func (r *relay) stop() {
	r.listener.Close()
	r.working.Wait()
}

var (
	imapCommand = regexp.MustCompile(`^(\S+) (?:UID )?([A-Z]+) ?(\d*)`)
	imapLiteral = regexp.MustCompile(`\{(\d+)\}\r\n$`)
	// imapMoments has those before a command and before its last reply.
	imapMoments = map[string][2]moment{
		"LOGIN": {imapLogin}, "AUTHENTICATE": {imapLogin}, "SEARCH": {beforeSearch},
		"FETCH": {beforeFetch, afterFetch}, "STORE": {beforeFlag, afterFlag}, "IDLE": {},
	}
)

// talkIMAP counts on the daemon to send one command at a time.
func talkIMAP(daemon, server *net.TCPConn, at decider) {
	var (
		mu        sync.Mutex
		tag, verb string
		uid       int
		commands  sync.WaitGroup
	)
	cuts := func(m moment, uid int) bool { return m != "" && at(event{moment: m, uid: uid}).cut }
	commands.Go(func() {
		defer server.CloseWrite() //nolint:errcheck // the server may have gone first
		for lines := bufio.NewReader(daemon); ; {
			line, err := lines.ReadString('\n')
			if err != nil {
				return
			}
			if found := imapCommand.FindStringSubmatch(line); found != nil {
				if found[2] == "FETCH" && !strings.Contains(line, "BODY.PEEK[]") {
					found[2] = "LIST"
				}
				number, _ := strconv.Atoi(found[3])
				mu.Lock()
				tag, verb, uid = found[1], found[2], number
				mu.Unlock()
				if cuts(imapMoments[found[2]][0], number) {
					return
				}
			}
			_, _ = io.WriteString(server, line)
		}
	})
	defer commands.Wait()
	defer daemon.Close()
	for lines := bufio.NewReader(server); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return
		}
		mu.Lock()
		last, verb, uid := strings.HasPrefix(line, tag+" OK"), verb, uid
		mu.Unlock()
		if last && cuts(imapMoments[verb][1], uid) {
			return
		}
		_, _ = io.WriteString(daemon, line)
		if verb == "IDLE" && line[0] == '+' && cuts(inIdle, 0) {
			return
		}
		if found := imapLiteral.FindStringSubmatch(line); found != nil {
			literal := make([]byte, must(strconv.Atoi(found[1])))
			if _, err := io.ReadFull(lines, literal); err != nil {
				return
			}
			_, _ = daemon.Write(literal[:len(literal)/2])
			if verb == "FETCH" && cuts(duringFetch, uid) {
				return
			}
			_, _ = daemon.Write(literal[len(literal)/2:])
		}
	}
}

var smtpMoments = map[string]moment{
	"EHLO": smtpHello, "AUTH": smtpLogin, "RSET": beforeReset, "NOOP": beforeReset, "MAIL": beforeMail, "RCPT": beforeRcpt, "DATA": beforeData,
}

func talkSMTP(daemon, server *net.TCPConn, at decider) {
	commands, replies := bufio.NewReader(daemon), bufio.NewReader(server)
	ask := func(text []byte) (reply string) {
		_, _ = server.Write(text)
		for {
			line, err := replies.ReadString('\n')
			if reply += line; err != nil || line[3] != '-' {
				return reply
			}
		}
	}
	// step passes one command, and gives the reply for the daemon, or "" to hang up.
	step := func(m moment, text []byte) string {
		switch f := at(event{moment: m}); {
		case f.cut:
			return ""
		case f.reply != "":
			return f.reply + "\r\n"
		}
		return ask(text)
	}
	loggedIn := false
	for reply := step(smtpGreeting, nil); reply != ""; {
		if _, err := io.WriteString(daemon, reply); err != nil || strings.HasPrefix(reply, "421") {
			return
		}
		if !strings.HasPrefix(reply, "354") {
			line, err := commands.ReadBytes('\n')
			if err != nil {
				return
			}
			m := smtpMoments[string(line[:min(4, len(line))])]
			if loggedIn = loggedIn || m == smtpLogin; m == beforeReset && !loggedIn {
				m = "" // a NOOP that only completes the greeting
			}
			reply = step(m, line)
			continue
		}
		var text []byte
		for !bytes.HasSuffix(text, []byte("\r\n.\r\n")) {
			line, err := commands.ReadBytes('\n')
			if text = append(text, line...); err != nil {
				return
			}
		}
		_, _ = server.Write(text[:len(text)/2])
		if at(event{moment: duringData}).cut {
			return
		}
		if reply = step(beforeTheDot, text[len(text)/2:]); !strings.HasPrefix(reply, "250") {
			// The server has half a mail, which only hanging up makes it forget.
			_, _ = io.WriteString(daemon, reply)
			return
		}
		id := must(mail.ReadMessage(bytes.NewReader(text))).Header.Get("Message-ID")
		if at(event{moment: afterDelivery, messageID: strings.Trim(id, "<>")}).cut {
			return
		}
	}
}
