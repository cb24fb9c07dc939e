package hexmap

import (
	"bytes"
	"iter"
)

// Ink says what a character depicts.
type Ink uint8

// The inks. A unit's is FirstSide plus the index of its side in Sheet.Sides.
const (
	Plain Ink = iota // outlines, numbers and ground
	Route            // roads, trails and bridges
	Water
	Landmark // places, markers, flags and the labels of areas
	FirstSide
)

// Run is a stretch of a strip in one ink. Spaces and line ends join any run.
type Run struct {
	Ink Ink
	// Text belongs to the strip, and must not be changed.
	Text []byte
}

// canvas is a grid of characters, each with its ink.
type canvas struct {
	text []byte
	inks []Ink
}

// stride leaves room for a newline after each line.
const stride = lineWidth + 1

func newCanvas(lines int) *canvas {
	return &canvas{text: bytes.Repeat([]byte{' '}, lines*stride), inks: make([]Ink, lines*stride)}
}

func (c *canvas) put(x, y int, ink Ink, text string) {
	at := y*stride + x
	chars, inks := c.text[at:][:len(text)], c.inks[at:][:len(text)]
	for i := range len(text) {
		chars[i], inks[i] = text[i], ink
	}
}

func (c *canvas) blank(x, y int) bool { return c.text[y*stride+x] == ' ' }

// finish closes the grid up into lines with no trailing space and none empty.
func (c *canvas) finish() {
	end := 0
	for at := 0; at < len(c.text); at += stride {
		n := len(bytes.TrimRight(c.text[at:at+lineWidth], " "))
		if n == 0 {
			continue
		}
		copy(c.text[end:], c.text[at:at+n])
		copy(c.inks[end:], c.inks[at:at+n])
		c.text[end+n] = '\n'
		end += n + 1
	}
	c.text = c.text[:end-1]
}

// Runs yields the drawing piece by piece.
func (s Strip) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		text, start, ink := s.canvas.text, 0, Plain
		for i, char := range text {
			if char == ' ' || char == '\n' || s.canvas.inks[i] == ink {
				continue
			}
			if !yield(Run{ink, text[start:i]}) {
				return
			}
			start, ink = i, s.canvas.inks[i]
		}
		yield(Run{ink, text[start:]})
	}
}
