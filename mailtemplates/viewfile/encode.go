package viewfile

import (
	"bytes"
	"encoding/json"
	"maps"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
)

// Envelope is what a report knows beside its view.
type Envelope struct {
	Game, Ticket, LedgerHead string
	Deadline                 time.Time
}

// Encode returns the file for one view, with the events that its report tells.
func Encode(e Envelope, v engine.View, events engine.Visible) ([]byte, error) {
	sheet, scenario := v.Sheet(), v.Scenario()
	f := File{
		Format: formatVersion, Game: e.Game, Ticket: e.Ticket, LedgerHead: e.LedgerHead, Seat: string(v.Seat()), Clock: sheet.Clock,
		Scenario: Scenario{ID: scenario.ID, Title: scenario.Title, Turns: scenario.Turns},
		Awaited:  words(v.Awaited()), Score: words(sheet.Score), Map: ground(sheet),
		Sides:    each(sheet.Sides, func(s engine.Side) Side { return Side{string(s.Seat), s.Name, s.Letter, s.Remarks} }),
		Markers:  each(sheet.Markers, func(m engine.Marker) Marker { return Marker{m.Hex.String(), m.Label, m.Meaning} }),
		Areas:    each(sheet.Areas, func(a engine.Area) Area { return Area{each(a.Hexes, hex.Hex.String), a.Label, a.Meaning} }),
		Counters: each(sheet.Counters, counter), Events: each(events.Events(), event),
		Standing: []string{}, Waiting: []string{}, Plots: []Plot{},
	}
	if !e.Deadline.IsZero() {
		f.Deadline = new(e.Deadline.UTC().Truncate(time.Second))
	}
	if over := v.Over(); over != nil {
		f.Verdict = &Verdict{words(over.Winners), over.Text}
	} else if !v.HasResigned() { // or the orders in force are the bot's
		f.addOrders(v, sheet)
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(f)
	return out.Bytes(), err
}

func (f *File) addOrders(v engine.View, sheet engine.Sheet) {
	if _, q, asked := v.Asked(); asked {
		f.Question = &Question{q.Kind, sheet.Wanted, words(sheet.Request), words(q.Verbs), words(sheet.Examples)}
	}
	f.Standing, f.Waiting = words(orders.Texts(v.Standing())), words(orders.Texts(v.Waiting()))
	add := func(p engine.Plot, state string) {
		f.Plots = append(f.Plots, Plot{p.Verb, state, words(orders.Texts(p.Lines))})
	}
	for _, p := range v.Sealed() {
		if p.Seal == 0 {
			add(p, "replaceable")
		} else {
			add(p, "sealed")
		}
	}
	for _, p := range v.Drafts() {
		if p.Final {
			add(p, "final")
		} else {
			add(p, "draft")
		}
	}
}

func counter(c engine.Counter) Counter {
	out := Counter{
		Seat: string(c.Seat), Name: c.Name, Label: c.Label, Type: c.Type, Values: c.Values,
		FaceDown: c.FaceDown, Eliminated: c.Eliminated, Notes: words(c.Notes), Group: c.Group, Unlisted: c.Unlisted,
	}
	if c.Hex != hex.None {
		out.Hex = new(c.Hex.String())
	}
	return out
}

func event(e engine.Event) Event {
	return Event{string(e.Kind), string(e.Seat), e.Text, each(e.Hexes, hex.Hex.String), !e.Public()}
}

var sideNames = [hex.Directions]string{"up", "up-right", "down-right", "down", "down-left", "up-left"}

var features = []struct {
	bit  terrain.Feature
	name string
}{
	{terrain.Road, "road"}, {terrain.Trail, "trail"}, {terrain.River, "river"}, {terrain.Stream, "stream"}, {terrain.Lake, "lake"}, {terrain.Bridged, "bridge"},
	{terrain.Escarpment, "escarpment"}, {terrain.Ditch, "ditch"}, {terrain.Embankment, "embankment"}, {terrain.Barrier, "barrier"}, {terrain.Ramp, "ramp"},
}

func ground(sheet engine.Sheet) *Map {
	m := sheet.Map
	if m == nil {
		return nil
	}
	out := &Map{Columns: m.Columns, Rows: m.Rows, Top: m.Top, Key: map[string]string{}}
	maps.Copy(out.Key, sheet.Key)
	for i := range m.Size() {
		h := m.Hex(i)
		out.Hexes = append(out.Hexes, Hex{h.String(), string(m.Kind(h)), m.Place(h), hexsides(m, h), m.Height(h)})
	}
	return out
}

func hexsides(m *terrain.Map, h hex.Hex) (sides []Hexside) {
	for d := range hex.Directions {
		side := Hexside{Side: sideNames[d]}
		for _, f := range features {
			if m.Has(h, d, f.bit) {
				side.Features = append(side.Features, f.name)
			}
		}
		if side.Features == nil {
			continue
		}
		if next := h.Neighbor(d); m.Contains(next) {
			side.To = new(next.String())
		}
		sides = append(sides, side)
	}
	return sides
}

// each never returns nil, which JSON would write as null.
func each[From, To any](items []From, convert func(From) To) []To {
	out := make([]To, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}

func words[S ~string](items []S) []string { return each(items, func(s S) string { return string(s) }) }
