package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"slices"
	"testing"

	"github.com/umpire/umpire/mailtemplates/mapimage"
)

func decoded(t *testing.T, data []byte) image.Image {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(data))
	must(t, err)
	return picture
}

func TestTheReadmeShowsARealReportAndItsPicture(t *testing.T) {
	t.Parallel()
	opening := [][]string{
		{"", "letter", "anna", "new westbank jerusalem/historical\nseat israel anna@example.org\nseat jordan ben@example.org\ndeadline 3 days"},
		{"", "letter", "ben", "join"},
		{"", "letter", "anna", "join"},
	}
	readme, err := os.ReadFile(readmePath)
	must(t, err)
	blocks := exchange.FindAllStringSubmatch(string(readme), -1)
	if len(blocks) < 2 {
		t.Fatal("the README has no letter and report")
	}
	var last mapimage.Scene
	playExchange(t, slices.Concat(opening, blocks), func(s mapimage.Scene) mapimage.Picture {
		if s.Sheet.Wanted != "" {
			last = s
		}
		return blankPicture(s)
	})

	const path = "../../docs/map.png"
	part := image.Rect(0, 440, 1500, 880)
	want := decoded(t, mapimage.Draw(last).PNG).(interface {
		SubImage(image.Rectangle) image.Image
	}).SubImage(part)
	if *update {
		var file bytes.Buffer
		must(t, (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, want))
		must(t, os.WriteFile(path, file.Bytes(), 0o644))
	}
	file, err := os.ReadFile(path)
	must(t, err)
	got, differing := decoded(t, file), 0
	for i := range part.Dx() * part.Dy() {
		at := image.Pt(i%part.Dx(), i/part.Dx())
		r1, g1, b1, _ := got.At(at.X, at.Y).RGBA()
		if r2, g2, b2, _ := want.At(part.Min.X+at.X, part.Min.Y+at.Y).RGBA(); r1 != r2 || g1 != g2 || b1 != b2 {
			differing++
		}
	}
	// Another processor may round a few edges otherwise.
	if differing > 500 {
		t.Errorf("%d pixels of docs/map.png are not the report's: run `go test ./cmd/umpire -run Readme -update`", differing)
	}
}
