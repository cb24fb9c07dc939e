//go:build unix

package load

import (
	"syscall"
	"time"
)

// cpuTime returns the processor time, user and system, that this process has had.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
