package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/audit"
	"github.com/umpire/umpire/pbem/replay"
)

type replayCommand struct {
	Record string `arg:"" help:"The record.json of the final report, or that report as an .eml file."`
	Out    string `placeholder:"FILE" help:"Where to write the page, or - for standard output. The default is beside the record, with .html for its ending."`
}

func (*replayCommand) Help() string {
	return "Writes one HTML page that needs no network. It steps through the game as any seat saw it, as an onlooker, or with all " +
		"secrets open. A record that does not verify is refused. Turns that another revision of the rules played are shown only as text."
}

func (c *replayCommand) Run(w *world) error {
	info, err := os.Stat(c.Record)
	if err != nil {
		return fmt.Errorf("%w; give the %s of a finished game, or its final report as an .eml file", err, pbem.RecordFile)
	}
	if info.IsDir() {
		return fmt.Errorf("%s is a folder; name the record, as %s", c.Record, filepath.Join(c.Record, pbem.RecordFile))
	}
	out := c.Out
	switch {
	case out != "":
	case info.Mode().IsRegular():
		out = strings.TrimSuffix(c.Record, filepath.Ext(c.Record)) + ".html"
	default:
		return fmt.Errorf("%s is not a file beside which the page could go; give --out FILE", c.Record)
	}
	if target, err := os.Stat(out); err == nil && os.SameFile(info, target) {
		return fmt.Errorf("the page would overwrite the record %s; give --out with another name", c.Record)
	}
	data, err := readSaved(c.Record)
	if err != nil {
		return err
	}
	game, err := audit.Open(w.catalog, audit.File{Name: c.Record, Data: data})
	if err != nil {
		return fmt.Errorf("NOT VERIFIED, so no page was written: %w", err)
	}
	page, err := replay.Page(game)
	if err != nil {
		return fmt.Errorf("no page was written: %w", err)
	}
	if len(game.Gaps) > 0 {
		fmt.Fprintf(w.err, "INCOMPLETE: %s The page shows that part only as text, unchecked. For its maps, run replay with a release of that revision.\n",
			replay.GapNotice(game.Gaps...))
	}
	if out == "-" {
		_, err := w.out.Write(page)
		return err
	}
	if err := os.WriteFile(out, page, 0o644); err != nil {
		return fmt.Errorf("%w; give --out with a file that you can write", err)
	}
	fmt.Fprintf(w.out, "Wrote %s: %d steps, %d KB. Open it in a browser.\n", out, len(game.Chapters), (len(page)+1023)/1024)
	return nil
}
