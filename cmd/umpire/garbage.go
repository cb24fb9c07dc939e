package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// headroom is the least by which the heap may grow between two collections. The daemon
// keeps a few megabytes and a letter makes as much garbage, so by Go's default it would
// collect for every letter.
const headroom = 64 << 20

// collectSeldom gives the heap that room from now on, unless the host has set GOGC. A
// heap that is larger than the room is collected as usual.
func collectSeldom() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growthPercent(live[0].Value.Uint64()))
	// The next collection finds this unused, and so calls again.
	runtime.AddCleanup(new(*int), func(struct{}) { collectSeldom() }, struct{}{})
}

func growthPercent(live uint64) int {
	const leastHeap = 4 << 20 // the runtime's, which it scales by the same percentage
	return int(max(100, 100*headroom/max(live, leastHeap)))
}
