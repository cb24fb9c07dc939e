package replay

// pool keeps one of each distinct value.
type pool[T comparable] struct {
	Values []T `json:"values"`
	number map[T]int
}

// picks are values of a pool, each given as the difference of its number from the one before.
// Values that were added together mostly recur together, so these are runs of 1, and compress.
type picks []int

func (p *pool[T]) add(values []T) picks {
	if p.number == nil {
		p.number = map[T]int{}
	}
	chosen, last := make(picks, len(values)), 0
	for i, value := range values {
		n, known := p.number[value]
		if !known {
			n = len(p.Values)
			p.Values, p.number[value] = append(p.Values, value), n
		}
		chosen[i], last = n-last, n
	}
	return chosen
}
