package letter

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// These lists need not be complete. What they miss stays in the text, where it
// is prose like any other.
var (
	tagline = regexp.MustCompile(`(?i)^(sent (from|with|via|using) |(get|download|hent|skaffa|hanki|obtener|obter|baixar|scarica|ottieni|` +
		`télécharger|obtenir|pobierz|uzyskaj|získat|obțineți) (outlook|bluemail|typeapp)|outlook (für|voor) |` +
		`(von meinem|mit der|diese nachricht wurde) .* gesendet|gesendet (von|mit|über) |envoyé (de|depuis|avec|à partir) |` +
		`enviado (desde|do|de|a partir|con|com) |inviato (da|dal|con) |(verzonden|verstuurd) (vanaf|met|vanuit|via) |` +
		`skickat (från|med) |sendt (fra|med) |lähetetty |wysłan[eo] (z|ze|za pomocą) |odesláno (z|ze|pomocí) |.{0,30}(ról|ről) küldve|` +
		`trimis (de pe|din|cu) |(στάλθηκε|εστάλη|αποστολή) από |отправлено (с|из) |(надіслано|відправлено) (з|із) |.{0,30}[dt][ae]n gönderildi)[^"]{0,60}$`)

	// A gateway's word on where a mail came from, or a scanner's on what it found.
	warning = regexp.MustCompile(`(?i)^[*\[ !-]*((caution|warning|attention|achtung|vorsicht|atención|attenzione|atenção|let op|varning|` +
		`advarsel|varoitus|uwaga|pozor|figyelem|atenție|προσοχή|внимание|увага|dikkat)[]*! ]*[:!-].*` +
		`(extern|outside|außerhalb|extérieur|estern|buiten|ekstern|ulkopuol|zewn|spoza|külső|εξωτερικ|внешн|зовнішн|dışından)|` +
		`external( e?-?mail| sender| message)?[]*! ]*($|[:-])|this (e-?mail|message) (originated|came|comes|is|was sent) from (an? )?(outside|external)|` +
		`you don't often get e-?mail from)`)
	virusWords = strings.Fields("virus viren wirus vírus virüs вирус вірус")
	scanWords  = strings.Fields("www. avast avg scanned checked geprüft")

	legalOpening = regexp.MustCompile(`(?i)^[*_ -]*((confidentiality|legal|privacy|important) (notice|note|statement|warning)|disclaimer\b|` +
		`vertraulichkeitshinweis|avis de confidentialité|aviso (legal|de confidenci)|` +
		`(this|the (information|contents?) (contained |transmitted )?(in|of) this|diese|der inhalt dieser|ce|cet|este|esta|questo|questa|` +
		`il presente|le informazioni contenute in quest[oa]|dit|deze|de informat\pL+ in d(it|eze)|detta|denne|dette|tämä|ta|niniejsza|treść tej|` +
		`tato|tento|ez az|acest|αυτό το|το παρόν|это|данное|настоящее|це|цей|bu) ` +
		`(e-?mail|e-?post|mail|message|communication|transmission|nachricht|courriel|mensaje|correo|mensagem|messaggio|comunicazione|bericht|` +
		`meddelande|meddelelse|melding|viesti|sähköposti|wiadomoś|zpráva|üzenet|mesaj|μήνυμα|сообщение|письмо|повідомлення|лист|ileti))`)
	legalStems = strings.Fields("confiden privileg addressee recipient liability prohibited unauthori error mistake " +
		"vertraulich adressat adresat empfänger irrtümlich destinat riservat vertrouwelijk geadresseerde konfidenti mottagare fortrolig " +
		"mottaker modtager luottamukselli vastaanottaj poufn důvěrn bizalmas címzett εμπιστευτικ παραλήπτ конфиденциальн конфіденційн " +
		"адресат gizli alıcı")

	// Orders have hexes or messages in them.
	orderly = regexp.MustCompile(`\b\d{4}\b|"`)
)

// opening is as much of a line as is worth searching.
func opening(line string) string { return line[:min(len(line), 400)] }

// isDrawn picks out the lines of a report's map and its barred lines, which a reply may
// hold by the hundred, and which none of the patterns above can match.
func isDrawn(line string) bool {
	text := strings.TrimLeft(line, "_ ")
	return (text == "" || strings.ContainsAny(text[:1], `|/\`)) && !strings.ContainsFunc(line, func(c rune) bool { return c > unicode.MaxASCII })
}

// isTerse picks out most orders, which none of those patterns can match either: a short
// word, and then one such as 0613 or SP4.
func isTerse(line string) bool {
	const longestVerb, figureBy = 8, 3
	verb, rest, _ := strings.Cut(line, " ")
	figure := strings.IndexAny(rest[:min(len(rest), figureBy)], "0123456789")
	isLetters := func(text string) bool {
		return !strings.ContainsFunc(text, func(c rune) bool { return c|0x20 < 'a' || c|0x20 > 'z' })
	}
	return verb != "" && len(verb) <= longestVerb && figure >= 0 && isLetters(verb) && isLetters(rest[:figure]) &&
		!strings.ContainsFunc(line, func(c rune) bool { return c > unicode.MaxASCII })
}

// legalWords counts the lawyer's words in a passage that opens as a disclaimer does.
func legalWords(lines []string) int {
	if isDrawn(lines[0]) || isTerse(lines[0]) || !legalOpening.MatchString(lines[0][:min(len(lines[0]), 100)]) {
		return 0
	}
	var passage strings.Builder
	for _, line := range lines[:min(len(lines), 5)] {
		if isMarkedQuote(line) || passage.Len() > 600 {
			break
		}
		passage.WriteString(strings.ToLower(opening(line)) + " ")
	}
	n := 0
	for _, stem := range legalStems {
		if strings.Contains(passage.String(), stem) {
			n++
		}
	}
	return n
}

// isDisclaimer reports whether lines begin with the kind of footer below which
// nothing is the author's. It wants two of a lawyer's words, so that orders below
// "This message is confidential, Ben" are still read.
func isDisclaimer(lines []string) bool { return legalWords(lines) >= 2 }

// noticeLength gives the number of lines taken by a tagline, a warning or the like at
// the start of lines, or 0. The author's text may go on below it.
func noticeLength(lines []string) int {
	const shortest, mostLines = len("EXTERNAL"), 6
	first := opening(lines[0])
	switch {
	case len(first) < shortest || strings.ContainsAny(first, `"#`):
		return 0
	case (isDrawn(first) || isTerse(first)) && !isScannerNote(first):
		return 0
	case len(first) < 150 && tagline.MatchString(first):
		return 1
	case !warning.MatchString(first) && legalWords(lines) == 0 && !isScannerNote(first):
		return 0
	}
	// It takes the rest of its sentence, if that plainly is one.
	for i, line := range lines[:min(len(lines), mostLines)] {
		if line == "" || isMarkedQuote(line) || i > 0 && orderly.MatchString(opening(line)) {
			break
		}
		if strings.ContainsAny(line[len(line)-1:], ".!") && (i == 0 || strings.Contains(line, " ")) {
			return i + 1
		}
		if !strings.Contains(line, " ") || len(line) < 30 {
			break
		}
	}
	return 1
}

func isScannerNote(line string) bool {
	lower := strings.ToLower(line)
	mentions := func(word string) bool { return strings.Contains(lower, word) }
	return slices.ContainsFunc(virusWords, mentions) && slices.ContainsFunc(scanWords, mentions) && !orderly.MatchString(line)
}
