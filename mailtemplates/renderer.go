package mailtemplates

import (
	"embed"
	"errors"
	"fmt"
	htmltemplate "html/template"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"text/template"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/mailtemplates/hexmap"
	"github.com/umpire/umpire/mailtemplates/mapimage"
)

//go:embed templates
var embedded embed.FS

// builtInTemplates returns those that are compiled in, which a host may override.
func builtInTemplates() fs.FS {
	folder, err := fs.Sub(embedded, "templates")
	if err != nil {
		panic(err) // only an invalid path fails
	}
	return folder
}

// Renderer words reports. It is safe for concurrent use.
type Renderer struct {
	text   *template.Template
	html   *htmltemplate.Template
	draw   func(mapimage.Scene) mapimage.Picture
	tracer hexmap.Tracer
}

// New readies the templates. A file in overrides, which may be nil, replaces
// the built-in one of the same name. Each is tried on specimen reports, so that
// a mistake stops the daemon from starting instead of stopping a game's mail.
func New(overrides fs.FS) (*Renderer, error) {
	sources, err := readTemplates(builtInTemplates())
	if err != nil {
		return nil, err
	}
	var changed map[string]string
	if overrides != nil {
		if changed, err = readTemplates(overrides); err != nil {
			return nil, err
		}
	}
	known := slices.Sorted(maps.Keys(sources))
	// They go in one at a time, so that a failure is laid to the right file.
	for _, name := range slices.Sorted(maps.Keys(changed)) {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("the template %s replaces nothing: remove it, or rename it to one of %s", name, orders.List(known, "or"))
		}
		sources[name] = changed[name]
		if err := try(sources); err != nil {
			return nil, fmt.Errorf("the template %s is broken: %w. Correct it, or remove it to use the built-in one", name, err)
		}
	}
	return compile(sources)
}

// readTemplates passes over hidden files and editors' backups.
func readTemplates(folder fs.FS) (map[string]string, error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, fmt.Errorf("the folder of templates cannot be read: %w. Check its path and permissions", err)
	}
	sources := map[string]string{}
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") {
			continue
		}
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, fmt.Errorf("the template %s cannot be read: %w. Make it a readable file, or remove it", name, err)
		}
		sources[name] = string(data)
	}
	return sources, nil
}

var functions = map[string]any{
	"capital": capital,
	"list":    func(items []string) string { return orders.List(items, "and") },
	"join":    strings.Join,
	"count":   orders.Counted,
}

func compile(sources map[string]string) (*Renderer, error) {
	r := &Renderer{text: template.New("").Funcs(functions), html: htmltemplate.New("").Funcs(functions), draw: mapimage.Draw}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		var err error
		// The parser would ignore an empty file, which should drop its section.
		source := sources[name] + `{{""}}`
		if strings.HasSuffix(name, ".html") {
			_, err = r.html.New(name).Parse(source)
		} else {
			_, err = r.text.New(name).Parse(source)
		}
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}

func try(sources map[string]string) error {
	r, err := compile(sources)
	if err != nil {
		return err
	}
	r.draw = specimenPicture
	pages, err := specimens()
	if err != nil {
		return err
	}
	for _, p := range pages {
		mail, err := r.execute(p)
		if err != nil {
			return err
		}
		if p.GameLine != "" && !slices.Contains(strings.Split(mail.Text, "\n"), p.GameLine) {
			return errors.New("the text must hold {{.GameLine}} on a line of its own, which signed replies need")
		}
	}
	return nil
}

// Render words one report. The same report always gives the same mail.
func (r *Renderer) Render(report Report) (Mail, error) {
	report.tracer = &r.tracer
	mail, err := r.execute(newPage(report))
	if err != nil {
		return Mail{}, fmt.Errorf("wording a report: %w", err)
	}
	return mail, nil
}

func (r *Renderer) execute(p *page) (Mail, error) {
	p.draw = r.draw
	const usual = 40 << 10
	var subject, text strings.Builder
	if p.Map != nil {
		text.Grow(usual)
	}
	if err := r.text.ExecuteTemplate(&subject, "subject.txt", p); err != nil {
		return Mail{}, err
	}
	if err := r.text.ExecuteTemplate(&text, "report.txt", p); err != nil {
		return Mail{}, err
	}
	// An audit needs the head, even of a host whose templates leave it out.
	if !hasLedgerHead(text.String(), p.LedgerHead) {
		text.WriteString("\n\nLedger head:\n" + p.LedgerHead + "\n")
	}
	// Replies are matched by the ends of the subject, so no template words them.
	parts := []string{subject.String()}
	if p.Game != "" {
		parts = slices.Insert(parts, 0, "["+p.Game+"]")
	}
	if p.Ticket != "" {
		parts = append(parts, "[ticket "+p.Ticket+"]")
	}
	mail := Mail{Subject: OneLine(strings.Join(parts, " ")), Text: p.fit(text.String(), p.GameLine)}
	if p.format == TextOnly {
		return mail, nil
	}
	// This comes last, since it may shorten the page.
	var err error
	if mail.HTML, err = r.unclipped(p); err == nil && p.Pictured() {
		mail.Image = p.picture.image
	}
	return mail, err
}

// hasLedgerHead looks first at the foot of a text, since a search for so long a word is slow.
func hasLedgerHead(text, head string) bool {
	return strings.HasSuffix(strings.TrimSpace(text), head) || strings.Contains(text, head)
}
