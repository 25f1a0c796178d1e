package kernel

import "syscall"

// waitForExit returns when the process with the given handle has gone.
func waitForExit(handle int) {
	if _, err := syscall.WaitForSingleObject(syscall.Handle(handle), syscall.INFINITE); err != nil {
		select {} // the handle was not inherited, so we shall never know
	}
}
