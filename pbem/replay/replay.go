// Package replay makes one self-contained HTML page that steps through a finished game,
// as any seat saw it, as an onlooker did, or with all secrets open. It knows no game by
// name, and trusts no text of a record.
package replay

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/mailtemplates/mapimage"
	"github.com/umpire/umpire/pbem/audit"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed map.js
	mapJS string
	//go:embed page.js
	pageJS string

	pageTemplate = template.Must(template.New("page").Parse(pageHTML))
)

// Page returns the page of a game. It fails if no part of the game could be replayed.
func Page(game *audit.Game) (page []byte, err error) {
	first := slices.IndexFunc(game.Chapters, func(c engine.Chapter) bool { return c.Gap == nil })
	if first < 0 {
		return nil, fmt.Errorf("this release can replay no part of the game. %s Use that release", GapNotice(game.Gaps...))
	}
	// The components are a stranger's, and a ruleset may not have foreseen them.
	defer func() {
		if cause := recover(); cause != nil {
			page, err = nil, fmt.Errorf("the record's components cannot be drawn: %s", mailtemplates.OneLine(fmt.Sprint(cause)))
		}
	}()
	opening := game.Chapters[first].Views[engine.Onlooker].Sheet()
	ground := mapimage.Terrain(opening.Map)
	packed, err := pack(newBook(game, opening, ground))
	if err != nil {
		return nil, err
	}
	script := mapJS + pageJS
	digest := sha256.Sum256([]byte(script))
	var out bytes.Buffer
	err = pageTemplate.Execute(&out, map[string]any{
		"Game": game.Record.Game, "Title": game.Scenario.Title, "Incomplete": len(game.Gaps) > 0,
		"Style": template.CSS(pageCSS), "Script": template.JS(script), "ScriptHash": base64.StdEncoding.EncodeToString(digest[:]),
		"Width": ground.Width, "Height": ground.Height,
		// As text in an attribute, every plus sign would grow fivefold.
		"Terrain": template.HTMLAttr(`href="` + pngURL(ground.PNG) + `"`),
		"Book":    template.HTMLAttr(`data-book="` + base64.StdEncoding.EncodeToString(packed) + `"`),
	})
	return out.Bytes(), err
}

func pngURL(png []byte) string {
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(png)
}

func pack(b *book) ([]byte, error) {
	var out bytes.Buffer
	zip := gzip.NewWriter(&out)
	encoder := json.NewEncoder(zip)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(b); err != nil {
		return nil, err
	}
	err := zip.Close()
	return out.Bytes(), err
}

// GapNotice says which turns another revision of the rules played, and which release has it.
func GapNotice(gaps ...engine.Gap) (text string) {
	for i, gap := range gaps {
		if i > 0 {
			text += " "
		}
		turns := fmt.Sprintf("Player-turns %d to %d were", gap.FirstTurn, gap.LastTurn)
		if gap.FirstTurn == gap.LastTurn {
			turns = fmt.Sprintf("Player-turn %d was", gap.FirstTurn)
		}
		text += fmt.Sprintf("%s played under revision %d of the rules", turns, gap.Revision)
		if gap.Release != "" {
			text += ", which release " + mailtemplates.OneLine(gap.Release) + " has"
		}
		text += "."
	}
	return text
}
