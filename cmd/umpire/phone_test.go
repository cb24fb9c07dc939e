package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"image/png"
	"io"
	"mime/quotedprintable"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/emersion/go-message"
	"github.com/emersion/go-message/textproto"

	"github.com/umpire/umpire/mailtemplates/browsertest"
	"github.com/umpire/umpire/pbem"
)

// largest has the scenario of each game whose reports are longest.
var largest = strings.Fields(`jerusalem/non-historical yugoslavia/zagreb bundeswehr/invasion dmz/seoul lebanon/1982-three
	mechwar/breakthrough assault/meeting`)

// gmailClips is the size from which Gmail hides the rest of a mail's HTML.
const gmailClips = 102_000

const tooLong = "too long for some mail programs"

// shown is what a mail program makes of a report.
type shown struct {
	text, html string
	// sent is the size of the HTML in its transfer encoding.
	sent      int
	picture   []byte
	pictureID string
}

func show(t testing.TB, raw []byte) (s shown) {
	t.Helper()
	var walk func(header textproto.Header, body io.Reader) error
	walk = func(header textproto.Header, body io.Reader) error {
		kind, params, _ := (&message.Header{Header: header}).ContentType()
		if strings.HasPrefix(kind, "multipart/") {
			for parts := textproto.NewMultipartReader(body, params["boundary"]); ; {
				part, err := parts.NextPart()
				if errors.Is(err, io.EOF) {
					return nil
				}
				if err == nil {
					err = walk(part.Header, part)
				}
				if err != nil {
					return err
				}
			}
		}
		sent, err := io.ReadAll(body)
		data := sent
		if err == nil && header.Get("Content-Transfer-Encoding") == "quoted-printable" {
			data, err = io.ReadAll(quotedprintable.NewReader(bytes.NewReader(sent)))
		}
		switch kind {
		case "text/plain":
			s.text = string(data)
		case "text/html":
			s.html, s.sent = string(data), len(sent)
		case "image/png":
			s.pictureID = strings.Trim(header.Get("Content-ID"), "<>")
			s.picture, err = base64.StdEncoding.DecodeString(string(sent))
		}
		return err
	}
	body := bufio.NewReader(bytes.NewReader(raw))
	header, err := textproto.ReadHeader(body)
	if err == nil {
		err = walk(header, body)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// ask returns the answer to a query, with its picture really drawn.
func (p *person) ask(text string) shown {
	p.Helper()
	p.draws = true
	p.reply(text)
	p.draws = false
	return show(p.T, p.mail[len(p.mail)-1].Data)
}

// reportsOf plays a game by mail, holds every report to Gmail's limit, and returns some to look at.
func reportsOf(t *testing.T, scenario string) map[string]shown {
	const mostLetters = 24
	c, samples, mostTables := newClub(t, 1, scenario), map[string]shown{}, 0
	samples["invitation"] = show(t, c.mail[0].Data)
	for _, p := range c.people {
		p.reply("join")
	}
	first := c.people[0]
	for letters := 0; letters < mostLetters && first.view().Over() == nil; {
		for _, p := range c.people {
			view := p.view()
			if _, _, asked := view.Asked(); !asked {
				continue
			}
			// Each turn that has thrice the combats of any before it is drawn.
			if tables := strings.Count(show(t, p.latestMail()).html, `<td width="34%"`); tables > 3*mostTables {
				mostTables, samples["turn"] = tables, p.ask("resend")
			}
			p.reply(view.BotLetter())
			letters++
		}
	}
	samples["everything"] = first.ask("history\nmap all\nhelp\nstanding list")
	samples["no-picture"] = first.ask("format html\nhistory\nmap all\nhelp")
	first.post(gameLine.FindString(first.answered())+"format pictures\nmove nobody 0101\n"+strings.Repeat("x", 150), false)
	samples["refusal"] = show(t, first.latestMail())
	for _, file := range c.mail {
		if s := show(t, file.Data); s.sent == 0 || s.sent >= gmailClips {
			t.Errorf("%s has %d bytes of HTML", file.Name, s.sent)
		} else if strings.Contains(s.html, tooLong) && !strings.Contains(s.text, "== History ==") {
			t.Errorf("%s is an ordinary one, and is shortened", file.Name)
		}
	}
	return samples
}

func (p *person) latestMail() []byte {
	for _, file := range slices.Backward(p.mail) {
		if strings.HasSuffix(file.Name, " of "+string(p.seat)) {
			return file.Data
		}
	}
	return nil
}

func TestEveryGamesReportsSuitAPhone(t *testing.T) {
	t.Parallel()
	if len(largest) != len(catalog()) {
		t.Errorf("add a scenario of each game to %q", largest)
	}
	all := map[string]map[string]shown{}
	for _, scenario := range largest {
		game, _, _ := strings.Cut(scenario, "/")
		t.Run(game, func(t *testing.T) {
			samples := reportsOf(t, scenario)
			all[game] = samples
			for _, name := range []string{"turn", "everything"} {
				s := samples[name]
				if _, err := png.Decode(bytes.NewReader(s.picture)); err != nil || !strings.Contains(s.html, `src="cid:`+s.pictureID+`"`) {
					t.Errorf("%s: the picture %q is not shown, or is damaged: %v", name, s.pictureID, err)
				}
				wantIn(t, s.text, "== Map ==", "-- Legend")
			}
			wantIn(t, samples["no-picture"].html, tooLong, "plain-text part")
			for name, s := range samples {
				t.Logf("%s: %d KB of HTML, %d KB of picture", name, s.sent/1000, len(s.picture)/1000)
				wantNoOrderInQuoted(t, name, s.html)
			}
		})
	}
	t.Run("in Chromium", func(t *testing.T) {
		browser := browsertest.Start(t)
		for game, samples := range all {
			for name, s := range samples {
				if name == "turn" || game == "mechwar" {
					t.Run(game+"-"+name, func(t *testing.T) { lookAt(t, browser, game+"-"+name, s) })
				}
			}
		}
	})
}

var cellStart = regexp.MustCompile(`<t[dh]\b[^>]*>`)

// wantNoOrderInQuoted pastes a report under an order with no mark of quotation: as it is, and with
// each cell on a line, as Outlook makes text of a table.
func wantNoOrderInQuoted(t *testing.T, name, page string) {
	t.Helper()
	for _, quoted := range []string{page, cellStart.ReplaceAllString(page, "$0<br>")} {
		raw := "From: anna@example.org\r\nContent-Type: text/html; charset=utf-8\r\n\r\n<div>status</div><br>" + quoted
		lines, problems, err := pbem.ReadOrders(catalog(), "umpire@example.org", []byte(raw))
		lines = slices.DeleteFunc(lines, func(line string) bool { return gameLine.MatchString(line + "\n") })
		if err != nil || problems != nil || !slices.Equal(lines, []string{"status"}) {
			t.Errorf("quoting the report %q gives %.100q, problems %.300s and the error %v", name, lines, fmt.Sprint(problems), err)
		}
	}
}

// faintest gives the lowest contrast of any words with what lies behind them (WCAG 2), and those
// words. Bars are left out, since they are there for the umpire.
const faintest = `(() => {
	const parts = colour => [...colour.match(/[\d.]+/g).map(Number), 1].slice(0, 4)
	const over = (under, [r, g, b, a]) => [r, g, b].map((c, i) => c * a + under[i] * (1 - a))
	const light = rgb => rgb.map(c => (c /= 255) <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
		.reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05)
	let worst = {Contrast: 99}
	const visit = (element, behind, opacity) => {
		const style = getComputedStyle(element), ink = parts(style.color)
		behind = over(behind, parts(style.backgroundColor))
		ink[3] *= opacity *= style.opacity
		for (const node of element.childNodes) {
			if (node.nodeType == Node.ELEMENT_NODE) visit(node, behind, opacity)
			else if (/\w/.test(node.data)) {
				const ratio = light(over(behind, ink)) / light(behind), Contrast = Math.max(ratio, 1 / ratio)
				if (Contrast < worst.Contrast) worst = {Contrast, Words: node.data}
			}
		}
	}
	document.documentElement.style.background = 'Canvas'
	const canvas = parts(getComputedStyle(document.documentElement).backgroundColor)
	visit(document.body, canvas.slice(0, 3), 1)
	return {...worst, Dark: canvas[0] < 128}
})()`

func lookAt(t *testing.T, browser *browsertest.Browser, name string, s shown) {
	const width = 360
	html := strings.Replace(s.html, "cid:"+s.pictureID, "data:image/png;base64,"+base64.StdEncoding.EncodeToString(s.picture), 1)
	page := browser.Open(t, []byte(html), browsertest.Screen{Width: width, Height: 740, Mobile: true})
	wide := browsertest.Eval[[]string](page, fmt.Sprintf(`[...document.querySelectorAll('html, body, body *')]
		.filter(e => e.getBoundingClientRect().right > %d || e.clientWidth && e.scrollWidth > e.clientWidth + 1)
		.map(e => e.tagName + ' ' + e.innerText.slice(0, 60)).slice(-3)`, width))
	if len(wide) > 0 {
		t.Errorf("these are wider than the screen, or scroll sideways: %q", wide)
	}
	if s.picture != nil {
		size, err := png.DecodeConfig(bytes.NewReader(s.picture))
		must(t, err)
		got := browsertest.Eval[[]int](page, `(i => [i.naturalWidth, i.width, i.height])(document.images[0])`)
		if squeeze := got[2] - got[1]*size.Height/size.Width; got[0] != size.Width || got[1] < width-20 || squeeze < -1 || squeeze > 1 {
			t.Errorf("a picture of %d by %d is loaded %d wide, and shown %d by %d", size.Width, size.Height, got[0], got[1], got[2])
		}
	}
	if strings.HasSuffix(name, "turn") {
		tops := browsertest.Eval[[]float64](page, `['//b[starts-with(., "Your move")]', '//img', '//td[@width]', '//th[. = "Unit"]', '//h2[starts-with(., "Orders you could")]']
			.map(path => document.evaluate(path, document).iterateNext()?.getBoundingClientRect().top ?? -1)`)
		if !slices.IsSorted(tops) || tops[0] < 0 || tops[0] > 50 {
			t.Errorf("the request, the picture, a combat, the roster and the examples begin at %v", tops)
		}
	}
	for _, theme := range []string{"light", "dark"} {
		page.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
			_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}})
			return err
		}))
		const leastContrast = 4.5
		got := browsertest.Eval[struct {
			Contrast float64
			Words    string
			Dark     bool
		}](page, faintest)
		if got.Contrast < leastContrast || got.Dark != (theme == "dark") {
			t.Errorf("in the %s theme: %+v", theme, got)
		}
		page.Screenshot(name + "-" + theme)
	}
}
