//go:build unix

package time

import "syscall"

func processTime() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // which fails only on bad arguments
	return usage.Utime.Nano() + usage.Stime.Nano()
}
