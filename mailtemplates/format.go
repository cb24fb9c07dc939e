package mailtemplates

import "slices"

// Format says which parts a mail has. The values are stored, so they are permanent.
type Format string

// The formats, from the richest to the plainest.
const (
	// Pictures is text, and HTML whose map is a picture.
	Pictures Format = ""
	// NoPictures is text, and HTML whose map is the text's in colour.
	NoPictures Format = "html"
	// TextOnly has no HTML.
	TextOnly Format = "text"
)

// Plainer returns whichever of two formats has less.
func (f Format) Plainer(other Format) Format {
	order := []Format{Pictures, NoPictures, TextOnly}
	return order[max(0, slices.Index(order, f), slices.Index(order, other))]
}
