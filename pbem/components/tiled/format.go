// Package tiled turns a map's component file into a hexagonal map in the JSON format of
// the editor Tiled, and back. Ground, heights and regions are painted, and the rest is
// drawn as lines and points. It must not know any game, nor touch a disk.
package tiled

import (
	"encoding/json"
	"fmt"
	"strings"
)

// The names of the layers that are no section of a map, and of the properties.
const (
	groundLayer = "ground"

	sourceProperty     = "source"
	nameSourceProperty = "source of name"
	groundProperty     = "ground"
	letterProperty     = "letter"
	heightProperty     = "height"
)

// shape is how the things of one section are drawn.
type shape uint8

const (
	throughHexes shape = iota // a line from centre to centre
	alongSides                // a line from corner to corner
	acrossSide                // a line from one hex into the next
	inHex                     // a point
)

type drawnSection struct {
	name, colour string
	shape        shape
}

var drawnSections = []drawnSection{
	{"rivers", "#0050ff", alongSides},
	{"streams", "#00b4ff", alongSides},
	{"lakes", "#002080", alongSides},
	{"escarpments", "#7a3c00", alongSides},
	{"ditches", "#008060", alongSides},
	{"embankments", "#b08000", alongSides},
	{"barriers", "#ff00ff", alongSides},
	{"trails", "#ff9000", throughHexes},
	{"roads", "#e00000", throughHexes},
	{"ramps", "#8000ff", acrossSide},
	{"bridges", "#000000", acrossSide},
	{"places", "#ffe000", inHex},
}

// document is a map, as https://doc.mapeditor.org/en/stable/reference/json-map-format/ has it.
type document struct {
	Type          string     `json:"type"`
	Version       any        `json:"version"`
	Orientation   string     `json:"orientation"`
	RenderOrder   string     `json:"renderorder"`
	StaggerAxis   string     `json:"staggeraxis"`
	StaggerIndex  string     `json:"staggerindex"`
	Infinite      bool       `json:"infinite"`
	Width         int        `json:"width"`
	Height        int        `json:"height"`
	TileWidth     int        `json:"tilewidth"`
	TileHeight    int        `json:"tileheight"`
	HexSideLength int        `json:"hexsidelength"`
	Background    string     `json:"backgroundcolor,omitempty"`
	NextLayerID   int        `json:"nextlayerid"`
	NextObjectID  int        `json:"nextobjectid"`
	Properties    properties `json:"properties,omitempty"`
	Tilesets      []tileset  `json:"tilesets"`
	Layers        []layer    `json:"layers"`
}

type layer struct {
	ID          int             `json:"id"`
	Type        string          `json:"type"`
	Name        string          `json:"name"`
	Visible     bool            `json:"visible"`
	Locked      bool            `json:"locked,omitempty"`
	Opacity     float64         `json:"opacity"`
	OffsetX     float64         `json:"offsetx,omitempty"`
	OffsetY     float64         `json:"offsety,omitempty"`
	Colour      string          `json:"color,omitempty"`
	Image       *string         `json:"image,omitempty"`
	Width       int             `json:"width,omitempty"`
	Height      int             `json:"height,omitempty"`
	Encoding    string          `json:"encoding,omitempty"`
	Compression string          `json:"compression,omitempty"`
	Properties  properties      `json:"properties,omitempty"`
	Data        json.RawMessage `json:"data,omitempty"`
	Objects     []object        `json:"objects,omitzero"`
	Layers      []layer         `json:"layers,omitzero"`
}

type object struct {
	ID         int        `json:"id"`
	Name       string     `json:"name"`
	Visible    bool       `json:"visible"`
	X          float64    `json:"x"`
	Y          float64    `json:"y"`
	Width      float64    `json:"width"`
	Height     float64    `json:"height"`
	Rotation   float64    `json:"rotation"`
	Point      bool       `json:"point,omitempty"`
	Polyline   []pixel    `json:"polyline,omitempty"`
	Polygon    []pixel    `json:"polygon,omitempty"`
	Properties properties `json:"properties,omitempty"`
}

type pixel struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// tileset has XML tags too, since Tiled saves one by itself as XML unless told otherwise.
type tileset struct {
	FirstGID    uint32 `json:"firstgid" xml:"-"`
	Source      string `json:"source,omitempty" xml:"-"`
	Name        string `json:"name" xml:"-"`
	Image       string `json:"image" xml:"-"`
	ImageWidth  int    `json:"imagewidth" xml:"-"`
	ImageHeight int    `json:"imageheight" xml:"-"`
	TileWidth   int    `json:"tilewidth" xml:"-"`
	TileHeight  int    `json:"tileheight" xml:"-"`
	TileCount   int    `json:"tilecount" xml:"-"`
	Columns     int    `json:"columns" xml:"-"`
	Tiles       []tile `json:"tiles" xml:"tile"`
}

type tile struct {
	ID         uint32     `json:"id" xml:"id,attr"`
	Properties properties `json:"properties" xml:"properties>property"`
}

type property struct {
	Name  string  `json:"name" xml:"name,attr"`
	Type  string  `json:"type" xml:"-"`
	Value anyText `json:"value" xml:"value,attr"`
}

// anyText is a property's value, of whatever type it was given.
type anyText string

func (t *anyText) UnmarshalJSON(data []byte) error {
	var value any
	err := json.Unmarshal(data, &value)
	*t = anyText(fmt.Sprint(value))
	return err
}

type properties []property

func (p properties) get(name string) string {
	for _, property := range p {
		if strings.EqualFold(property.Name, name) {
			return strings.TrimSpace(string(property.Value))
		}
	}
	return ""
}

func (p *properties) set(name, value string) {
	*p = append(*p, property{name, "string", anyText(value)})
}
