package letter

import (
	"fmt"
	"strings"

	"golang.org/x/net/html"
)

// maxTags is the most elements that one HTML part may open.
const maxTags = 50000

var (
	errTooManyTags = fmt.Errorf("the mail's HTML has more than %d elements; send it as plain text, or without the quoted reports", maxTags)

	// HTML's rules open each of these again in every paragraph until it is closed,
	// so a few hundred in a small page can make many millions of nodes.
	reopened       = setOf("a, b, big, code, em, font, i, nobr, small, strong, tt, u")
	readAttributes = setOf("class, face, hidden, id, name, style, type")
)

// simplified writes a page again with only what the reader needs, in a form that
// the parser cannot make much larger.
func simplified(source string) (string, error) {
	var out strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(source))
	for opened := 0; opened <= maxTags; {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken: // a string can only end
			return out.String(), nil
		case html.TextToken:
			out.WriteString(html.EscapeString(string(tokens.Text())))
		case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
			token := tokens.Token()
			if token.Data == "noscript" {
				tokens.NextIsNotRawText()
			}
			// The parser makes an element of </br> too.
			if kind != html.EndTagToken || token.Data == "br" {
				opened++
			}
			out.WriteString(simpleTag(token).String())
		}
	}
	return "", errTooManyTags
}

func simpleTag(token html.Token) html.Token {
	if reopened[token.Data] {
		token.Data = "x-" + token.Data
	}
	attributes, seen := token.Attr, map[string]bool{}
	token.Attr = nil
	for _, a := range attributes {
		// Striking out must outlast a paragraph. Without attributes, three at most are opened again.
		if readAttributes[a.Key] && !seen[a.Key] && token.Data != "s" && token.Data != "strike" {
			token.Attr, seen[a.Key] = append(token.Attr, a), true
		}
	}
	return token
}
