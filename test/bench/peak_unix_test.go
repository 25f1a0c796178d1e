//go:build unix

package bench

import (
	"os"
	"syscall"
)

func peakMemory(state *os.ProcessState) int64 { return state.SysUsage().(*syscall.Rusage).Maxrss }
