package fd

import (
	"syscall"
	"time"

	"obtype/runtime/object"
)

// Poll waits until one of fds is ready or the timeout passes, and counts those that are.
func Poll(t *object.Thread, fds []Watch, timeout time.Duration) (int, error) {
	// Go restarts system calls after a signal, so interrupts are looked for between short waits.
	const slice = 20 * time.Millisecond
	for start := time.Now(); ; {
		wait := slice
		left := max(timeout-time.Since(start), 0)
		last := timeout >= 0 && left <= slice
		if last {
			wait = left
		}
		var n int
		var err error
		t.Blocking(func() { n, err = pollOnce(fds, int((wait+time.Millisecond-1)/time.Millisecond)) })
		if err != syscall.EINTR && (err != nil || n > 0 || last) {
			return n, err
		}
		if err := t.Poll(); err != nil {
			return 0, err
		}
	}
}
