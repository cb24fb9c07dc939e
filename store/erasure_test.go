package store

import (
	"slices"
	"testing"
)

func TestErasingAnAddressSparesLongerOnes(t *testing.T) {
	db, err := OpenTemporary()
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	const address = "a&b@example.org"
	longer := []string{"la&b@example.org", "a&b@example.org.uk", "x.a&b@example.org"}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(db.Update(func(tx *Tx) error {
		for _, to := range append(longer, address) {
			check(tx.PutPlayer(&Player{Address: to}))
		}
		check(tx.PutGame(&Game{Name: "mill", Organiser: address, Gathering: Gathering{Observers: append(longer, address)}}))
		check(tx.Enqueue(&Report{To: longer[0], Notices: []string{"Ask\n<" + address + ">, " + address + " " + address + ". Not " + longer[1] + "."}}))
		traces, err := tx.Traces(address)
		check(err)
		return tx.Erase(address, traces)
	}))
	check(db.View(func(tx *Tx) error {
		for _, to := range append(longer, address) {
			if player, _ := tx.Player(to); (player == nil) != (to == address) {
				t.Errorf("the file of %s is %v", to, player)
			}
		}
		if game, _ := tx.Game("mill"); game.Organiser != "" || !slices.Equal(game.Observers, longer) {
			t.Errorf("the game is %+v", game)
		}
		r, err := tx.NextReport(longer[0])
		if want := "Ask\n<(forgotten)>, (forgotten) (forgotten). Not " + longer[1] + "."; r.Notices[0] != want {
			t.Errorf("the report says %q", r.Notices[0])
		}
		return err
	}))
}
