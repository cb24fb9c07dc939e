package letter

import (
	"regexp"
	"slices"
	"strings"
)

// passages is a text sorted by who wrote it and why. Body describes the three.
type passages struct{ text, quoted, footer string }

var (
	// A comparison such as ">= +2" can be wrapped onto a line of its own.
	comparison = regexp.MustCompile(`^>= ?[+-]?\d`)
	tagline    = regexp.MustCompile(`(?i)^(sent (from|with|via) |get outlook for |von meinem .* gesendet|gesendet (von|mit) |` +
		`envoyé (de|depuis) m|enviado (desde|do) m|inviato da |verzonden (vanaf|met) )[^"]{0,50}$`)
	disclaimer = regexp.MustCompile(`(?i)^[*_ -]*((confidentiality|legal|privacy) (notice|note|statement|warning)|disclaimer\b|` +
		`(this|the information (contained )?in this) (e-?mail|message|communication)\b.*\b(confidential|privileged|intended)|` +
		`diese (e-?mail|nachricht)\b.*vertraulich|ce (message|courriel)\b.*confidenti)`)
	legalWords = regexp.MustCompile(`(?i)confidenti|privileged|addressee|recipient|liability|vertraulich`)
)

// isDisclaimer wants a lawyer's words as well as the opening, so that orders
// below "Disclaimer: I am new to this game" are still read.
func isDisclaimer(lines []string) bool {
	return disclaimer.MatchString(lines[0]) && slices.ContainsFunc(lines[:min(len(lines), 4)], legalWords.MatchString)
}

// separate sorts lines that have been normalised and trimmed. It goes on past
// lines marked with ">", since an author may answer below or between them.
func separate(lines []string) passages {
	var text, quoted, footer []string
	end := unmarkedQuote(lines)
	inFooter, inString := false, false
	for i := 0; i < end; i++ {
		line := lines[i]
		if isMarkedQuote(line) {
			quoted, inString = append(quoted, unquoted(line)), false
			continue
		}
		if n, _ := attribution(lines[i:]); n > 0 && markedQuoteFollows(lines[i+n:]) {
			i += n - 1
			continue
		}
		// Inside an open double quote, such lines belong to a player's message.
		inFooter = inFooter || !inString && (line == "--" || isDisclaimer(lines[i:end]))
		if inFooter || !inString && tagline.MatchString(line) {
			if line != "--" {
				footer = append(footer, line)
			}
			continue
		}
		text = append(text, line)
		inString = inString != oddQuotes(line)
	}
	for _, line := range lines[end:] {
		quoted = append(quoted, unquoted(line))
	}
	return passages{joinLines(text), joinLines(quoted), joinLines(footer)}
}

func oddQuotes(line string) bool { return strings.Count(line, `"`)%2 == 1 }

func isMarkedQuote(line string) bool {
	return strings.HasPrefix(line, ">") && !comparison.MatchString(line)
}

func unquoted(line string) string { return strings.TrimLeft(line, "> ") }

func markedQuoteFollows(lines []string) bool {
	next := slices.IndexFunc(lines, func(line string) bool { return line != "" })
	return next >= 0 && isMarkedQuote(lines[next])
}

var (
	quoteBanner = regexp.MustCompile(`(?i)^-{2,} ?(original ?(message|mail|nachricht)|(forwarded|reply) message|ursprüngliche nachricht|` +
		`weitergeleitete nachricht|message (d'origine|original|transféré)|mensaje (original|reenviado)|messaggio (originale|inoltrato)|` +
		`mensagem (original|encaminhada)|oorspronkelijk bericht|ursprungligt meddelande|oprindelig meddelelse|wiadomość oryginalna|` +
		`исходное сообщение|元のメッセージ|原始邮件|on .* wrote) ?-{2,}|^begin forwarded message:`)
	rule = regexp.MustCompile(`^(_{8,}|-{8,}|-{2,}[^-]+-{2,})$`)
)

// unmarkedQuote finds where a quotation without ">" marks begins, or gives
// len(lines). Nothing shows where such a quotation ends, so it takes all the rest.
func unmarkedQuote(lines []string) int {
	for i, line := range lines {
		if line == "" || isMarkedQuote(line) {
			continue
		}
		if quoteBanner.MatchString(line) && !markedQuoteFollows(lines[i+1:]) {
			return i
		}
		if isHeaderBlock(lines[i:]) {
			if i > 0 && rule.MatchString(lines[i-1]) {
				return i - 1
			}
			return i
		}
		if n, certain := attribution(lines[i:]); certain && !markedQuoteFollows(lines[i+n:]) {
			return i
		}
	}
	return len(lines)
}

var (
	headerLine = regexp.MustCompile(`^\*?([\pL\pM-]{1,16}(?: \pL{1,8})?) ?\*?:`)
	fromLabel  = regexp.MustCompile(`(?i)^(from|von|de|da|van|från|fra|od|lähettäjä|feladó|kimden|от|від|από|מאת|差出人|发件人|寄件者|보낸 사람)$`)
	anAddress  = regexp.MustCompile(`[^\s@<>]+@[^\s@<>]+\.\pL+`)
)

// isHeaderBlock knows Outlook's "From: Sent: To: Subject:" by its first word, or
// in any other language by its shape.
func isHeaderBlock(lines []string) bool {
	if !strings.Contains(lines[0], ":") || !headerLine.MatchString(lines[0]) {
		return false
	}
	var labels []string
	for _, line := range lines[:min(len(lines), 7)] { // some are double-spaced or wrapped
		if match := headerLine.FindStringSubmatch(line); match != nil && !slices.Contains(labels, match[1]) {
			labels = append(labels, match[1])
		}
	}
	if fromLabel.MatchString(labels[0]) {
		return len(labels) >= 2
	}
	return len(labels) >= 4 && !strings.Contains(labels[0], " ") && anAddress.MatchString(lines[0])
}

var (
	dateFirst = regexp.MustCompile(`(?i)^((on|am|le|el|il|op|em|den|på|dne|dnia|w dniu|la) .*\d|\pL{2,4}\.?,? \d{1,2}\.? \pL+\.? \d{4}|\d{4}[-/年]|\d{1,2}[./]\d{1,2}[./]\d{2})`)
	wrote     = regexp.MustCompile(`(?i)(^|\PL)(wrote|writes|schrieb|a écrit|escribió|ha scritto|escreveu|schreef|skrev|kirjoitti|` +
		`napisał|pisze|napsal|írta|yazdı|написал|пишет)(\PL|$)|写道|書きました|작성`)
	clockOrYear = regexp.MustCompile(`\b\d{1,2}[:.h]\d\d\b|\b\d{1,2}/\d{1,2}/\d{2}|[ ,.]20\d\d\b`)
)

// attribution gives the number of lines taken by an "On Monday, Anna wrote:" at
// the start of lines, or 0. It is certain if it could hardly be anything else.
func attribution(lines []string) (n int, certain bool) {
	const maxLines, maxLength = 3, 300
	joined := ""
	for i, line := range lines[:min(len(lines), maxLines)] {
		if line == "" || isMarkedQuote(line) && !strings.HasSuffix(line, ":") || len(line) > maxLength {
			break
		}
		joined = strings.TrimSpace(joined + " " + line)
		if !strings.HasSuffix(line, ":") {
			continue
		}
		// An order on the line above an attribution must not be taken for its start.
		wraps := dateFirst.MatchString(lines[0]) || strings.Contains(lines[0], "<") && wrote.MatchString(lines[0])
		if oddQuotes(joined) || i > 0 && (!wraps || dateFirst.MatchString(line) && dateFirst.MatchString(lines[0])) {
			break
		}
		hasVerb, hasAddress, hasTime := wrote.MatchString(joined), anAddress.MatchString(joined), clockOrYear.MatchString(joined)
		if hasVerb || hasAddress || hasTime && dateFirst.MatchString(joined) {
			return i + 1, hasVerb && (hasAddress || hasTime) || hasAddress && hasTime
		}
		break
	}
	return 0, false
}
