package main

import (
	"testing"
	"time"

	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/mailtemplates"
	"github.com/umpire/umpire/mailtemplates/mapimage"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/pgp"
	"github.com/umpire/umpire/store"
)

// blankPicture saves the time of drawing, in tests that do not look at it.
func blankPicture(s mapimage.Scene) mapimage.Picture {
	return mapimage.Picture{PNG: []byte("blank"), Width: 1, Height: 1, First: hex.At(1, 1), Last: s.Sheet.Map.Last()}
}

// newServiceDrawing starts an umpire at which anna may create games.
func newServiceDrawing(t testing.TB, seed uint64, now *time.Time, draw func(mapimage.Scene) mapimage.Picture) *pbem.Service {
	t.Helper()
	db, err := store.OpenTemporary()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	key, err := pgp.Generate("Umpire", "umpire@example.org", *now)
	if err != nil {
		t.Fatal(err)
	}
	renderer, err := mailtemplates.New(nil)
	if err != nil {
		t.Fatal(err)
	}
	return pbem.New(pbem.Options{
		Store: db, Catalog: catalog(), Renderer: renderer.DrawingWith(draw), Key: key, Address: "umpire@example.org",
		Organisers: []string{"anna@example.org"},
		Now:        func() time.Time { return *now },
		NewSecret:  func() dice.Secret { return dice.SecretFromSeed(seed) },
	})
}
