package object

import (
	"slices"
	"sync"
	"time"
)

// interpreterLock lets one thread of a world run at a time. Threads get it in
// the order that they asked. The main thread is made holding it.
type interpreterLock struct {
	mutex    sync.Mutex
	holder   *Thread
	waiting  []*Thread
	interval time.Duration
}

const defaultSwitchInterval = 5 * time.Millisecond

// Forever is the timeout of a wait that has none.
const Forever time.Duration = -1

// SwitchInterval is how long a thread may run while another waits.
func (w *World) SwitchInterval() time.Duration { return w.lock.interval }

// SetSwitchInterval changes SwitchInterval.
func (w *World) SetSwitchInterval(d time.Duration) {
	w.lock.mutex.Lock()
	defer w.lock.mutex.Unlock()
	w.lock.interval = d
}

// Running returns the thread that holds the lock, or nil. Any goroutine may call it.
func (w *World) Running() *Thread {
	w.lock.mutex.Lock()
	defer w.lock.mutex.Unlock()
	return w.lock.holder
}

// Pause lets other threads run. Until Resume, t must not touch any object.
func (t *Thread) Pause() {
	l := &t.lock
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.holder = nil
	if len(l.waiting) > 0 {
		l.holder = l.waiting[0]
		l.waiting = slices.Delete(l.waiting, 0, 1)
		l.holder.turn <- struct{}{}
	}
}

// Resume waits for t's turn to run.
func (t *Thread) Resume() {
	l := &t.lock
	l.mutex.Lock()
	if l.holder == nil {
		l.holder = t
		l.mutex.Unlock()
		return
	}
	l.waiting = append(l.waiting, t)
	patience := time.NewTicker(l.interval)
	defer patience.Stop()
	for seen := l.holder; ; {
		l.mutex.Unlock()
		select {
		case <-t.turn:
			return
		case <-patience.C:
		}
		l.mutex.Lock()
		if l.holder == seen && seen != t && !seen.NeedsPoll() {
			seen.Request(yield)
		}
		seen = l.holder
	}
}

func yield(t *Thread) error {
	t.Pause()
	t.Resume()
	return nil
}

// Blocking runs f, which must not touch any object, while other threads run.
func (t *Thread) Blocking(f func()) {
	t.Pause()
	defer t.Resume()
	f()
}

// Wait lets other threads run until it can receive from ready, which may be
// nil, or until the timeout. It serves interrupts meanwhile.
func (t *Thread) Wait(ready <-chan struct{}, timeout time.Duration) (received bool, err error) {
	var expired <-chan time.Time
	if timeout >= 0 {
		timer := time.NewTimer(timeout)
		defer timer.Stop()
		expired = timer.C
	}
	for done := false; !done; {
		if err := t.Poll(); err != nil {
			return false, err
		}
		t.Pause()
		select {
		case <-ready:
			received, done = true, true
		case <-expired:
			done = true
		case <-t.wake:
		}
		t.Resume()
	}
	// An interrupt belongs to the wait, not to whatever cleans up after it.
	return received, t.Poll()
}

// Sleep is time.sleep.
func (t *Thread) Sleep(d time.Duration) error {
	_, err := t.Wait(nil, max(d, 0))
	return err
}

// Go runs f on a new thread, which it returns.
func (t *Thread) Go(f func(*Thread)) *Thread {
	started := t.NewThread()
	t.Threads = append(t.Threads, started)
	go func() {
		started.Resume()
		defer started.Pause()
		f(started)
		t.Threads = slices.DeleteFunc(t.Threads, func(other *Thread) bool { return other == started })
	}()
	return started
}

// Ident is threading.get_ident().
func (t *Thread) Ident() int {
	const first, stride = 0x7F00_0000_0740, 0x80_1000 // as pthreads might number them
	return first + t.serial*stride
}

// Serial counts the threads that the world made before this one.
func (t *Thread) Serial() int { return t.serial }

// ThreadState returns the thread's one T, made zero on first use.
func ThreadState[T any](t *Thread) *T {
	for _, state := range t.ownStates {
		if own, ok := state.(*T); ok {
			return own
		}
	}
	state := new(T)
	t.ownStates = append(t.ownStates, state)
	return state
}
