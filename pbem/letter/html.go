package letter

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	unseenElements = strings.Fields("head title style script template s strike del")
	blockElements  = strings.Fields("address article aside blockquote center dd div dl dt footer h1 h2 h3 h4 h5 h6 header hr li main ol p pre section table tr ul")

	quoteNames     = regexp.MustCompile(`\b(yahoo_quoted|protonmail_quote|moz-forward-container|zmail_extra)\b`)
	quoteFollows   = regexp.MustCompile(`divRplyFwdMsg|OLK_SRC_BODY_SECTION`) // Outlook: all that comes after
	signatureNames = regexp.MustCompile(`\b(moz-signature|composer_signature)\b`)
	hiddenStyle    = regexp.MustCompile(`(?i)display\s*:\s*none|line-through`)
	keptSpaceStyle = regexp.MustCompile(`(?i)white-space(-collapse)?\s*:\s*(pre|break-spaces)`)
)

// htmlToText gives the lines that a reader would see, with "> " before the
// quoted ones. Text that is hidden or struck out is left out.
func htmlToText(source string) (string, error) {
	document, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return "", fmt.Errorf("the mail's HTML cannot be read (%w); send it again as plain text", err)
	}
	var p page
	p.render(document, textStyle{})
	p.endBlock()
	return p.text.String(), nil
}

type textStyle struct{ quoted, keepsSpace bool }

// page is text being laid out.
type page struct {
	text       strings.Builder
	midLine    bool
	spaceDue   bool
	restQuoted bool
}

func (p *page) render(n *html.Node, style textStyle) {
	if n.Type == html.TextNode {
		p.write(n.Data, style)
		return
	}
	if n.Type == html.ElementNode {
		css, names := attribute(n, "style"), attribute(n, "class")+" "+attribute(n, "id")
		if slices.Contains(unseenElements, n.Data) || hiddenStyle.MatchString(css) {
			return
		}
		style.quoted = style.quoted || n.Data == "blockquote" || quoteNames.MatchString(names)
		style.keepsSpace = style.keepsSpace || n.Data == "pre" || keptSpaceStyle.MatchString(css)
		p.restQuoted = p.restQuoted || quoteFollows.MatchString(names)
		switch {
		case n.Data == "br":
			p.endLine()
		case n.Data == "td" || n.Data == "th":
			p.spaceDue = true
		case slices.Contains(blockElements, n.Data) || quoteNames.MatchString(names):
			p.endBlock()
			defer p.endBlock()
		}
		if signatureNames.MatchString(names) {
			p.endBlock()
			p.write("--", style)
			p.endLine()
		}
	}
	for child := range n.ChildNodes() {
		p.render(child, style)
	}
}

func (p *page) write(text string, style textStyle) {
	// Editors write a run of spaces as no-break ones, and a clear signature was
	// made over the spaces.
	for _, r := range guillemetSpace.ReplaceAllString(text, `"`) {
		switch {
		case r == '\n' && style.keepsSpace:
			p.endLine()
		case !style.keepsSpace && strings.ContainsRune(" \t\r\n\f", r):
			p.spaceDue = true
		default:
			if !p.midLine && (style.quoted || p.restQuoted) {
				p.text.WriteString("> ")
			}
			if p.midLine && p.spaceDue {
				p.text.WriteByte(' ')
			}
			if r == '\u00A0' {
				r = ' '
			}
			p.text.WriteRune(r)
			p.midLine, p.spaceDue = true, false
		}
	}
}

func (p *page) endLine() {
	p.text.WriteByte('\n')
	p.midLine, p.spaceDue = false, false
}

func (p *page) endBlock() {
	if p.midLine {
		p.endLine()
	}
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
