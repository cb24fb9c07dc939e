package letter

import (
	"cmp"
	"regexp"
	"strings"
)

// Bounce is a mail server's notice that it has given up on a mail.
type Bounce struct {
	// Reason is the server's account, on one short line. It is a stranger's text.
	Reason string
	// Original is all that the notice shows of the mail that failed, its header
	// first, for finding out which one that was.
	Original string
}

var (
	statusField = regexp.MustCompile(`(?im)^(action|status|diagnostic-code)[ \t]*:(.*(?:\r?\n[ \t].*)*)`)
	// Servers that send no status part word a warning in these ways.
	delayWarning = regexp.MustCompile(`(?i)\bdelay|\bwarning\b|will (be retried|retry|keep trying|continue)|not yet been delivered|still (being )?(trying|retried)`)
	smtpReply    = regexp.MustCompile(`(?m)\b[45]\d\d[ -][^\r\n]+`)
	headerOfOurs = regexp.MustCompile(`(?im)^(message-id|subject|return-path|received):`)
)

// Bounce returns nil unless the mail is such a notice, whether in the standard
// form (RFC 3464) or in a server's own. A warning of delay, a notice of success,
// a read receipt and an automatic reply are none.
func (m *Mail) Bounce() *Bounce {
	kind, params := m.root.mediaType()
	report := kind == "multipart/report" && strings.Contains(strings.ToLower(params["report-type"]), "delivery-status")
	if !report && !m.fromServer() {
		return nil
	}
	var n notice
	n.read(m.root, 0)
	fields, failed := map[string]string{}, false
	for _, match := range statusField.FindAllStringSubmatch(n.status, -1) {
		name, value := strings.ToLower(match[1]), strings.TrimSpace(match[2])
		fields[name] = value
		failed = failed || name == "action" && strings.EqualFold(keyword(value), "failed")
	}
	// Without a status part, the mail that failed may follow the server's own words.
	words := n.words
	if at := headerOfOurs.FindStringIndex(words); at != nil {
		words = words[:at[0]]
	}
	if fields["action"] == "" {
		failed = m.root.header.Has("X-Failed-Recipients") || !autoReplySubject.MatchString(m.Subject) &&
			!m.root.header.Has("X-Autoreply") && !delayWarning.MatchString(m.Subject+"\n"+words)
	}
	if !failed {
		return nil
	}
	const longest = 300
	reason := []rune(strings.Join(strings.Fields(cmp.Or(
		strings.TrimPrefix(fields["diagnostic-code"], "smtp;"), fields["status"], smtpReply.FindString(words), m.Subject, "none was given")), " "))
	return &Bounce{
		Reason:   string(reason[:min(len(reason), longest)]),
		Original: strings.Join([]string{n.original, m.InReplyTo, m.Subject, n.words}, "\n"),
	}
}

func (m *Mail) fromServer() bool {
	account, _, _ := strings.Cut(m.From, "@")
	// The bare name MAILER-DAEMON, which some servers use, is no address.
	bare := m.From == "" && strings.Contains(strings.ToLower(m.root.header.Get("From")), "mailer-daemon")
	return account == "mailer-daemon" || account == "postmaster" || bare || m.root.header.Has("X-Failed-Recipients")
}

// notice is the text of a bounce, by the kind of its parts.
type notice struct {
	words, status, original string
	parts                   int
}

func (n *notice) read(p part, depth int) {
	const mostRead = 64 << 10 // the header of the mail that failed comes early
	if n.parts++; depth > maxDepth || n.parts > maxParts {
		return
	}
	kind, _ := p.mediaType()
	if strings.HasPrefix(kind, "multipart/") {
		children, err := p.children()
		if err != nil { // servers cut a large mail short, and its last boundary with it
			n.words += string(p.body[:min(len(p.body), mostRead)])
			n.status += n.words
		}
		for _, raw := range children {
			if child, err := parsePart(raw); err == nil {
				n.read(child, depth+1)
			}
		}
		return
	}
	data, _ := p.decoded()
	text := string(data[:min(len(data), mostRead)]) + "\n"
	switch {
	case strings.HasSuffix(kind, "delivery-status"):
		n.status += text
	case strings.HasPrefix(kind, "message/"), kind == "text/rfc822-headers":
		n.original += text
	case strings.HasPrefix(kind, "text/"):
		n.words += text
	}
}
