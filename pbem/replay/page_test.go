package replay

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/mailtemplates/browsertest"
	"github.com/umpire/umpire/pbem/audit"
)

// reader is somebody looking at a page.
type reader struct {
	*testing.T
	*browsertest.Page
}

func read(t *testing.T, browser *browsertest.Browser, game *audit.Game, screen browsertest.Screen) reader {
	html, err := Page(game)
	must(t, err)
	r := reader{t, browser.Open(t, html, screen)}
	browsertest.Eval[any](r.Page, "ready")
	return r
}

func (r reader) click(selector string) { r.Do(chromedp.Click(chromedp.CSS(selector))) }

func (r reader) follow(fragment string) {
	browsertest.Eval[any](r.Page, fmt.Sprintf(`new Promise(done => { addEventListener("hashchange", () => done()); location.hash = %q })`, fragment))
}

func (r reader) isAt(step, viewpoint string) {
	r.Helper()
	got := browsertest.Eval[string](r.Page, `$("step").value + ", " + $("viewpoint").value`)
	if want := step + ", " + viewpoint; strings.Join(strings.Fields(got), " ") != want {
		r.Errorf("the page is at %q, want %q", got, want)
	}
}

// sees holds a tab to some phrases. Those that start with "not " must be missing.
func (r reader) sees(tab string, phrases ...string) {
	r.Helper()
	text := browsertest.Eval[string](r.Page, fmt.Sprintf(`$(%q).click(), $("panel").innerText`, tab))
	for _, phrase := range phrases {
		if phrase, barred := strings.CutPrefix(phrase, "not "); strings.Contains(text, phrase) == barred {
			r.Errorf("%s: has %q is %t in:\n%s", tab, phrase, barred, text)
		}
	}
}

type place struct{ X, Y, Width, Height float64 }

// find returns where the first element with some text is on the screen.
func (r reader) find(selector, text string) place {
	r.Helper()
	return browsertest.Eval[place](r.Page, fmt.Sprintf(`{
		const box = [...document.querySelectorAll(%q)].find(e => e.textContent.includes(%q)).getBoundingClientRect();
		({ X: box.x + box.width / 2, Y: box.y + box.height / 2, Width: box.width, Height: box.height }) }`, selector, text))
}

func (r reader) touch(kind input.DispatchTouchEventType, fingers ...place) {
	points := []*input.TouchPoint{}
	for i, f := range fingers {
		points = append(points, &input.TouchPoint{X: f.X, Y: f.Y, ID: new(float64(i))})
	}
	r.Do(browsertest.Command(input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points}))
}

func (r reader) gesture(from, to []place) {
	r.touch("touchStart", from...)
	r.touch("touchMove", to...)
	r.touch("touchEnd")
}

func (r reader) near(what string, got, want, slack float64) {
	r.Helper()
	if math.Abs(got-want) > slack {
		r.Errorf("%s is %.1f, want %.1f", what, got, want)
	}
}

// triangle is a game of three with face-down units, a hidden one, plots and a standing order.
func triangle(t *testing.T, rules engine.Rules) *audit.Game {
	return start(t, rules).
		send("red", "plot 0602").send("blue", "plot nothing").send("green", "plot nothing\nstanding retreat toward 0604").
		send("red", "move R1 0103\ndone\nplot 0504").finish(rules)
}

func TestInChromium(t *testing.T) {
	browser := browsertest.Start(t)
	game := triangle(t, open(t, "drill/triangle"))

	for name, screen := range map[string]browsertest.Screen{"desktop": browsertest.Desktop, "phone": browsertest.Phone} {
		t.Run(name, func(t *testing.T) {
			r := read(t, browser, game, screen)
			testFit(r, screen)
			testStepping(r)
			testViewpoints(r)
			testZoom(r, screen)
		})
	}
	t.Run("a stranger's text stays text", func(t *testing.T) { testMarkup(t, browser) })
	t.Run("turns of another revision", func(t *testing.T) { testGap(t, browser) })
}

func testFit(r reader, screen browsertest.Screen) {
	for _, id := range []string{"map", "panel", "viewpoint", "step", "slider", "back", "next", "in", "events", "key"} {
		p := r.find("#"+id, "")
		if p.Width < 20 || p.Height < 20 || p.X+p.Width/2 > float64(screen.Width)+1 || p.Y+p.Height/2 > float64(screen.Height)+1 {
			r.Errorf("%s is at %+v", id, p)
		}
	}
}

func testStepping(r reader) {
	const all = "All secrets open"
	r.click("#back")
	r.isAt("1/8 Set-up", all)
	before := r.find("#overlay text", "R1")
	r.click("#next")
	r.isAt("2/8 Turn 1, red", all)
	r.sees("events", "0103")
	if after := r.find("#overlay text", "R1"); after.Y <= before.Y {
		r.Errorf("R1 should have gone down the map, and went from %v to %v", before, after)
	}
	r.Do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft))
	r.isAt("3/8 Turn 1, blue", all)
	slider := r.find("#slider", "")
	r.Do(chromedp.MouseClickXY(slider.X+slider.Width/2-2, slider.Y), chromedp.KeyEvent(kb.ArrowRight))
	r.isAt("8/8 The result", all)

	r.Do(chromedp.KeyEvent(kb.Home + kb.ArrowRight + "v"))
	browsertest.Run(r.Page, chromedp.Poll[bool](`location.hash === "#step=2&as=red"`))
	r.Do(chromedp.Reload())
	browsertest.Eval[any](r.Page, "ready")
	r.isAt("2/8 Turn 1, red", "As Red")
	r.follow("step=99&as=nobody")
	r.isAt("8/8 The result", all)
}

func testViewpoints(r reader) {
	r.follow("step=2&as=all")
	r.sees("roster", "Lancers", "Pikemen", "Snipers")
	r.sees("orders", "Red wrote", "move R1 0103", "Red: draft", "plot 0504", "Green: standing orders", "toward 0604")
	r.follow("step=2&as=green")
	r.sees("roster", "Snipers", "R1", "not Lancers", "not Pikemen")
	r.sees("orders", "toward 0604", "not move R1", "not 0504")
	browsertest.Eval[any](r.Page, `$("viewpoint").value = "As an onlooker"; $("viewpoint").dispatchEvent(new Event("change"))`)
	r.isAt("2/8 Turn 1, red", "As an onlooker")
	r.sees("roster", "R1", "not G2", "not Lancers", "not Rangers")
	r.sees("orders", "sees no orders")
	r.sees("score", "Millford")
	r.sees("key", "Woods", "2 MP")
	r.follow("step=1&as=all")
	r.sees("events", "Opened: red's", "plot 0602")
}

func testZoom(r reader, screen browsertest.Screen) {
	width := func() float64 { return r.find("#terrain", "").Width }
	fitted, middle := width(), r.find("#map", "")
	r.click("#in")
	r.near("the width after a zoom", width(), 1.5*fitted, 2)
	r.click("#fit")
	r.near("the width after a fit", width(), fitted, 2)

	at := func(x float64) place { return place{X: middle.X + x, Y: middle.Y} }
	var before float64
	if screen.Mobile {
		r.gesture([]place{at(-40), at(40)}, []place{at(-80), at(80)})
		r.near("the width after a pinch", width(), 2*fitted, 4)
		before = r.find("#terrain", "").X
		r.gesture([]place{at(0)}, []place{at(30)})
	} else {
		// The protocol wants both deltas, and the library leaves out a zero.
		wheel := input.DispatchMouseEventParams{Type: "mouseWheel", X: middle.X, Y: middle.Y, DeltaX: 1, DeltaY: -200}
		r.Do(browsertest.Command(input.DispatchMouseEvent, wheel))
		browsertest.Run(r.Page, chromedp.Poll[bool](fmt.Sprintf(`$("terrain").getBoundingClientRect().width > %f`, 1.5*fitted)))
		r.click("#in")
		before = r.find("#terrain", "").X
		r.Do(chromedp.DragAndDropXY(middle.X, middle.Y, middle.X+30, middle.Y))
	}
	r.near("the way that a drag went", r.find("#terrain", "").X-before, 30, 1)

	// A row of the roster finds its counter, and the counter its row.
	r.click("#roster")
	row := r.find("#panel .unit", "R1")
	r.Do(chromedp.MouseClickXY(row.X, row.Y))
	ring, label := r.find("#ring", ""), r.find("#overlay text", "R1")
	r.near("the ring's distance from the counter", math.Hypot(ring.X-label.X, ring.Y-label.Y), 0, ring.Width/6)
	r.Do(chromedp.MouseClickXY(label.X, label.Y))
	if stack := r.Text("#stack"); !strings.Contains(stack, "0102") {
		r.Errorf("a tap on R1 lists %q", stack)
	}
}

const markup = `</title></text></script>"'><img id=planted src=x onerror=alert(1)><script>alert(1)</script>`

// defaced is rules whose components were written by one who means harm.
type defaced struct{ engine.Rules }

func (d defaced) Describe(v engine.View) engine.Sheet {
	s := d.Rules.Describe(v)
	s.Clock, s.StandIns, s.Score, s.Key["clear"] = markup, markup, []string{markup}, markup
	for i := range s.Sides {
		s.Sides[i].Name, s.Sides[i].Remarks = markup, []string{markup}
	}
	for i := range s.Counters {
		c := &s.Counters[i]
		c.Name, c.Label, c.Type, c.Values, c.Notes = markup, markup, markup, markup, []string{markup}
	}
	s.Markers = []engine.Marker{{Hex: s.Focus[0], Label: markup, Meaning: markup}}
	s.Areas = []engine.Area{{Hexes: s.Focus, Mark: '<', Label: markup, Meaning: markup}}
	return s
}

func testMarkup(t *testing.T, browser *browsertest.Browser) {
	game := triangle(t, defaced{open(t, "drill/triangle")})
	game.Record.Game, game.Scenario.Title = markup, markup
	first := &game.Chapters[0]
	first.Events = append(first.Events, engine.Event{Kind: markup, Text: markup})
	first.Letters = append(first.Letters, engine.Letter{Seat: "red", Lines: []string{markup}})
	r := read(t, browser, game, browsertest.Phone)
	testFit(r, browsertest.Phone)
	for _, tab := range []string{"events", "orders", "score", "roster", "key"} {
		r.sees(tab, markup)
		if browsertest.Eval[int](r.Page, `document.querySelectorAll("#planted, script").length`) != 1 {
			t.Errorf("%s: the text became markup", tab)
		}
	}
	for _, text := range browsertest.Eval[[]string](r.Page, `[document.title, document.querySelector("h1").textContent, $("overlay").textContent, $("viewpoint").textContent]`) {
		if !strings.Contains(text, markup) {
			t.Errorf("the text is not whole in %q", text)
		}
	}
}

func testGap(t *testing.T, browser *browsertest.Browser) {
	rules := open(t, "drill/duel")
	game := start(t, rules).send("red", "move R1 0302\ndone").upgrade(revised{rules, 2}).send("blue", "move B2 0604\ndone").finish(rules)
	r := read(t, browser, game, browsertest.Desktop)
	r.Do(chromedp.KeyEvent(kb.End))
	r.isAt("4/4 Not replayed: revision 2", "All secrets open")
	r.sees("events", "Player-turns 2 to 4 were played under revision 2 of the rules, which release v2 has.", "B2 moves", "not Dice key")
	r.sees("orders", "move B2 0604")
	if got := []string{r.Text("#incomplete"), browsertest.Eval[string](r.Page, `$("overlay").innerHTML`)}; !slices.Equal(got, []string{"Incomplete", ""}) {
		t.Errorf("the flag and the overlay are %q", got)
	}
}

func TestAGameOfWhichNothingCanBeReplayedHasNoPage(t *testing.T) {
	rules := open(t, "drill/duel")
	_, err := Page(start(t, rules).finish(revised{rules, 2}))
	if err == nil || !strings.Contains(err.Error(), "no part of the game. Player-turns 1 to 4 were played under revision 1") {
		t.Errorf("got %v", err)
	}
}
