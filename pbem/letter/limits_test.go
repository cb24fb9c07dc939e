package letter

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

// filled repeats a text to just within the limits.
func filled(unit string) string {
	return strings.Repeat(unit, min(maxTextSize/len(unit), maxLines/max(1, strings.Count(unit, "\n")))-1)
}

// BenchmarkLargestMail reads the mails that give each stage the most to do.
func BenchmarkLargestMail(b *testing.B) {
	for name, entity := range map[string]func() string{
		"prose":        func() string { return plain(filled("Ce que nous avons vu à l'est, hélas\n")) },
		"one line":     func() string { return plain(filled("é a@b.c mailto:x <tel:1 ")) },
		"links":        func() string { return plain(filled(strings.Repeat("mailto:x <tel: [", 250) + "\n")) },
		"attributions": func() string { return plain(filled("On 1 May 2024 I met anna, she said:\n")) },
		"wrapped": func() string {
			return plain(filled(strings.Repeat("é 1 ", 55) + "\n" + strings.Repeat("é 1 ", 55) + ":\n"))
		},
		"headers":     func() string { return plain(filled("To: a\nDate: b\nx: c\ny: d\n")) },
		"notices":     func() string { return plain("done\n" + filled("This message is"+strings.Repeat(" so", 100)+"\n")) },
		"blank lines": func() string { return plain("--------\n" + filled("\n")) },
		"marks":       func() string { return plain(filled("a:\n| b\nU> c\n")) },
		"flowed":      func() string { return typed("text/plain; format=flowed", strings.Repeat("a \n", maxSize/4)) },
		"deep HTML":   func() string { return markup(filled("<b><i>")) },
		"nested HTML": func() string { return markup(strings.Repeat("<div>", 500) + filled("</p>")[4*1000:]) },
		"tables": func() string {
			return markup(strings.Repeat("<table><tr><td>", 120) + strings.Repeat("<b>a</b> ", maxTags-1000))
		},
		"attributes": func() string {
			var names strings.Builder
			for i := 0; names.Len() < maxTextSize-100; i++ {
				names.WriteString(" a" + strconv.Itoa(i))
			}
			return markup("<body" + names.String() + ">")
		},
		"reopened tags": func() string {
			var tags strings.Builder
			for i := range 400 {
				tags.WriteString("<b id=" + strconv.Itoa(i) + ">")
			}
			return markup("<p>" + tags.String() + strings.Repeat("<p>x", maxTags-1000))
		},
		"reopened style": func() string {
			return markup("<p><b style='" + strings.Repeat("a ", maxTextSize/4) + "'>" + strings.Repeat("<p>x", 20000))
		},
		"many texts": func() string {
			return multipart("mixed", slices.Repeat([]string{file("a.txt", filled("Ce que nous avons vu à l'est, hélas\n"))}, 15)...)
		},
		"nested parts": func() string {
			entity := typed("image/png", strings.Repeat("\n", maxSize-4096))
			for range maxDepth - 1 {
				entity = multipart("mixed", entity)
			}
			return entity
		},
	} {
		b.Run(name, func(b *testing.B) {
			mail := must(Parse([]byte(fromAnna + entity())))
			for b.Loop() {
				_, _ = mail.Open(nil, holdsOrders) // to be refused quickly is as good
			}
		})
	}
}
