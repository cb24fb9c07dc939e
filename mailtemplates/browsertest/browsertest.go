// Package browsertest lets tests open pages of their own in headless Chromium. A page
// is written to a temporary folder, and whatever else it asks for is noted and refused.
//
// Only tests may import it.
package browsertest

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// requiredVariable names the environment variable that, when set, makes a missing
// Chromium fail the tests instead of skipping them.
const requiredVariable = "UMPIRE_REQUIRE_PROGRAMS"

// patience is for a busy machine. Nothing that passes waits for it.
const patience = 2 * time.Minute

// Browser is a running Chromium. Starting one costs far more than opening a page, so
// let subtests share it.
type Browser struct {
	ctx context.Context
}

// Start runs the Chromium on the PATH until the test ends, or skips the test.
func Start(t testing.TB) *Browser {
	t.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(find(t)), chromedp.StartTimeout(patience), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		// It looks up its maker's hosts at every start, whatever else it is told.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"),
		// It will not start as root with its sandbox, which everyone else keeps.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	})
	ctx, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	ctx, stop := chromedp.NewContext(ctx)
	t.Cleanup(stop)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	return &Browser{ctx}
}

func find(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const missing = "chromium is not on the PATH (Debian's package is chromium)"
	if os.Getenv(requiredVariable) != "" {
		t.Fatalf("%s, and %s is set", missing, requiredVariable)
	}
	t.Skip(missing)
	return ""
}

// Screen is the size of a window, in CSS pixels.
type Screen struct {
	Width, Height int
	// Mobile gives it a touch screen of twice the density, and a phone's way of fitting a page.
	Mobile bool
}

// The usual screens.
var (
	Desktop = Screen{Width: 1280, Height: 800}
	Phone   = Screen{Width: 375, Height: 667, Mobile: true}
)

func (s Screen) emulate() chromedp.Action[chromedp.Void] {
	var options []chromedp.EmulateViewportOption
	if s.Mobile {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2))
	}
	return chromedp.EmulateViewport(int64(s.Width), int64(s.Height), options...)
}

// Open loads a page in a new window, which closes when the test ends. The test then
// fails if there are complaints that it has not taken.
func (b *Browser) Open(t testing.TB, html []byte, screen Screen) *Page {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, html, 0o600); err != nil {
		t.Fatal(err)
	}
	p := &Page{URL: (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String(), t: t}
	var stop context.CancelFunc
	p.ctx, stop = chromedp.NewContext(b.ctx)
	t.Cleanup(stop)
	if err := p.watch(); err != nil {
		t.Fatalf("opening a window: %v", err)
	}
	p.Do(screen.emulate(), chromedp.Navigate(p.URL))
	t.Cleanup(func() {
		for _, complaint := range p.takeComplaints() {
			t.Errorf("in the browser: %s", complaint)
		}
	})
	return p
}
