package store

import "testing"

func TestACensusThatIsKeptIsNotTakenAgain(t *testing.T) {
	s, _ := opened(t)
	must(t, s.Update(func(tx *Tx) error {
		must(t, tx.PutGame(&Game{Name: "before"}))
		must(t, tx.KeepCensus())
		must(t, tx.PutGame(&Game{Name: "after", Over: true}))
		// Only a reading of every game would find this one.
		must(t, tx.put(games, []byte("unseen"), Game{Name: "unseen"}))
		must(t, tx.KeepCensus())
		census, err := tx.Census()
		if *census != (Census{InProgress: 1, Over: 1}) {
			t.Errorf("the count is %+v", census)
		}
		return err
	}))
}
