//go:build unix

package kernel

import (
	"errors"
	"os"
	"syscall"
	"time"
)

// waitForExit returns when the process with the given id has gone.
func waitForExit(pid int) {
	isChild := os.Getppid() == pid // otherwise a wrapper stands between us
	for !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) && (!isChild || os.Getppid() == pid) {
		time.Sleep(time.Second)
	}
}
