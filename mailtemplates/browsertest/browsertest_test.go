package browsertest

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"
)

func TestBrowser(t *testing.T) {
	browser := Start(t)

	t.Run("a page has its screen's width", func(t *testing.T) {
		page := browser.Open(t, []byte(`<!doctype html><meta name="viewport" content="width=device-width"><p>Hello`), Phone)
		if width, text := Eval[int](page, "innerWidth"), page.Text("p"); width != Phone.Width || text != "Hello" {
			t.Errorf("it is %d wide, and says %q", width, text)
		}
	})

	t.Run("faults are noted and requests refused", func(t *testing.T) {
		server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request left the page") }))
		defer server.Close()
		page := browser.Open(t, fmt.Appendf(nil, `<!doctype html><img src="%s/far.png"><img src="near.png">
			<script>console.error("grumble"); missing()</script>`, server.URL), Desktop)
		got := strings.Join(page.takeComplaints(), "\n")
		for _, want := range []string{"a request for " + server.URL + "/far.png", "/near.png", "grumble", "missing is not defined"} {
			if !strings.Contains(got, want) {
				t.Errorf("the complaints lack %q:\n%s", want, got)
			}
		}
	})
}

func TestItIsNotShipped(t *testing.T) {
	linked, err := exec.Command("go", "list", "-deps", "../../cmd/umpire").Output()
	if err != nil || !bytes.Contains(linked, []byte("/mailtemplates\n")) {
		t.Fatalf("listing the program's packages: %v\n%s", err, linked)
	}
	if bytes.Contains(linked, []byte("chromedp")) {
		t.Error("the program imports chromedp")
	}
}
