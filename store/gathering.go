package store

// Gathering is how a game finds its players, and who else follows it.
type Gathering struct {
	// Observers are the addresses that are sent what is public.
	Observers []string `json:"observers,omitempty"`
}
