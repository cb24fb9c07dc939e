package pbem

import "github.com/umpire/umpire/store"

func recallRequests() []request { return nil }

// keepReport is called with each finished report of a seat, just before it is posted.
func (j *job) keepReport(*store.Seat, *store.Report) error { return nil }
