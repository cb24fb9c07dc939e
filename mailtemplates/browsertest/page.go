package browsertest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// screenshotsVariable names the environment variable that gives a folder for Page.Screenshot.
const screenshotsVariable = "UMPIRE_SCREENSHOTS"

// Page is an open page. Its methods end the test if they fail.
type Page struct {
	URL string

	t   testing.TB
	ctx context.Context

	mu         sync.Mutex
	complaints []string
}

// watch notes what the page should not do, and holds back every request but for itself.
func (p *Page) watch() error {
	err := chromedp.Listen(p.ctx, func(event any) {
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			p.complain("%v", &chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails})
		case *runtime.EventConsoleAPICalled:
			var words []string
			for _, arg := range e.Args {
				words = append(words, string(arg.Value)+arg.Description)
			}
			p.complain("console.%s: %s", e.Type, strings.Join(words, " "))
		case *log.EventEntryAdded:
			if e.Entry.Level == "error" || e.Entry.Level == "warning" {
				p.complain("%s: %s", e.Entry.Level, e.Entry.Text)
			}
		case *fetch.EventRequestPaused:
			// A listener may not wait for a command. One that fails finds the window closed.
			if e.Request.URL == p.URL {
				go chromedp.Call(p.ctx, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID}) //nolint:errcheck // see above
				return
			}
			p.complain("a request for %s", e.Request.URL)
			go chromedp.Call(p.ctx, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonAborted}) //nolint:errcheck // see above
		}
	})
	if err == nil {
		_, err = chromedp.Call(p.ctx, fetch.Enable, fetch.EnableParams{})
	}
	return err
}

func (p *Page) complain(format string, args ...any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.complaints = append(p.complaints, fmt.Sprintf(format, args...))
}

// takeComplaints takes the exceptions, console messages, warnings and refused requests so far.
func (p *Page) takeComplaints() []string {
	p.t.Helper()
	// Events come in order, so all that were sent before this answer have been heard.
	Eval[int](p, "0")
	p.mu.Lock()
	defer p.mu.Unlock()
	taken := p.complaints
	p.complaints = nil
	return taken
}

// Run runs an action on a page, and returns its result.
func Run[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatalf("in the browser: %v", err)
	}
	return result
}

// Do runs actions in order.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	Run(p, chromedp.Steps(actions...))
}

// Command makes an action of a command of the DevTools protocol.
func Command[P, R any](command cdp.Command[P, R], params P) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, command, params)
		return err
	})
}

// Eval returns the value of a JavaScript expression, waiting for it if it is a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return Run(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Text returns the text that the first match of a CSS selector shows.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	return Eval[string](p, fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

// Screenshot saves the whole page as NAME.png, if the environment names a folder for it.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	if folder := os.Getenv(screenshotsVariable); folder != "" {
		if err := os.WriteFile(filepath.Join(folder, name+".png"), Run(p, chromedp.FullScreenshot(100)), 0o644); err != nil {
			p.t.Fatal(err)
		}
	}
}
