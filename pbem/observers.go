package pbem

// tellObservers is called once a table's seats have their reports, before the game is stored.
func (j *job) tellObservers() error { return nil }
