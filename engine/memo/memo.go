// Package memo remembers the results of pure functions, within a bound. It must not
// know what they are, and nothing may depend on whether it still has one.
package memo

import "sync"

// Table keeps the results that were used last. It is safe for concurrent use.
type Table[K comparable, V any] struct {
	mu    sync.Mutex
	limit int
	// When recent is full it becomes older, and what was older is dropped.
	recent, older map[K]V
}

// New returns a table that keeps at least so many results, and at most twice as many.
func New[K comparable, V any](limit int) *Table[K, V] {
	return &Table[K, V]{limit: limit, recent: map[K]V{}}
}

// Get returns a result, if it is kept.
func (t *Table[K, V]) Get(key K) (V, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	value, kept := t.recent[key]
	if !kept {
		if value, kept = t.older[key]; kept {
			t.put(key, value)
		}
	}
	return value, kept
}

// Put keeps a result.
func (t *Table[K, V]) Put(key K, value V) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.put(key, value)
}

// Drop lets go of a result that will not be wanted again.
func (t *Table[K, V]) Drop(key K) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.recent, key)
	delete(t.older, key)
}

func (t *Table[K, V]) put(key K, value V) {
	if len(t.recent) >= t.limit {
		t.recent, t.older = map[K]V{}, t.recent
	}
	t.recent[key] = value
}
