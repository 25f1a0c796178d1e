package thread

import (
	"math"
	"slices"
	"time"

	"obtype/runtime/heap"
	"obtype/runtime/object"
)

// maxTimeout is the most whole seconds that a time.Duration holds.
const maxTimeout = 9223372036

type lock struct {
	object.Header
	gate
}

// gate lets one thread through at a time. It needs no mutex: only the running thread touches it.
type gate struct {
	held    bool
	waiting []chan struct{}
	// takenIn is the generator that holds the lock, if one does.
	takenIn *object.Header `ref:"-"`
}

type reentrantLock struct {
	lock
	owner, count int
}

var (
	lockType          = object.Declare[lock]("_thread.lock", nil)
	reentrantLockType = object.Declare[reentrantLock]("_thread.RLock", nil)
)

func init() {
	lockType.Define(defineLock)
	reentrantLockType.Define(defineReentrantLock)
}

func (l *gate) acquire(t *object.Thread, timeout time.Duration) (bool, error) {
	if l.held && timeout != 0 {
		if err := l.awaitRelease(t, timeout); err != nil {
			l.wakeOne() // in case this thread had been chosen
			return false, err
		}
	}
	free := !l.held
	if l.held = true; free && t.Frame != nil {
		l.takenIn = t.Frame.Generator
	}
	return free, nil
}

func (l *gate) awaitRelease(t *object.Thread, timeout time.Duration) error {
	// The holder may be a generator that hot code has dropped. Among threads, looking is worth it only after a while.
	const patience = 50 * time.Millisecond
	if len(t.Threads) > 1 && (timeout < 0 || timeout > patience) {
		if err := l.wait(t, patience); err != nil || !l.held {
			return err
		}
		if timeout > 0 {
			timeout -= patience
		}
	}
	if timeout < 0 || timeout > patience || len(t.Threads) == 1 {
		heap.Of(t).EndDead(t)
	}
	// Under a callback that has spared it, since Go code may hold it. But then nothing would ever end this wait.
	if timeout < 0 && len(t.Threads) == 1 && l.takenIn != nil && heap.Of(t).IsLost(t, l.takenIn) {
		_ = l.takenIn.Type().Slots.Finalize(t, l.takenIn.Value()) // which reports its own errors
	}
	return l.wait(t, timeout)
}

func (l *gate) wait(t *object.Thread, timeout time.Duration) error {
	for start, left := time.Now(), timeout; l.held; {
		woken := make(chan struct{})
		l.waiting = append(l.waiting, woken)
		received, err := t.Wait(woken, left)
		if !received || err != nil {
			l.waiting = slices.DeleteFunc(l.waiting, func(c chan struct{}) bool { return c == woken })
			return err
		}
		if timeout > 0 {
			left = max(timeout-time.Since(start), 0)
		}
	}
	return nil
}

func (l *gate) release() {
	l.held, l.takenIn = false, nil
	l.wakeOne()
}

func (l *gate) wakeOne() {
	if len(l.waiting) > 0 {
		close(l.waiting[0])
		l.waiting = l.waiting[1:]
	}
}

func secondsOf(t *object.Thread, timeout object.Value) (float64, error) {
	if timeout.Kind() != object.KindFloat {
		if _, err := t.Index(timeout); err != nil {
			return 0, err
		}
	}
	seconds, err := t.ToFloat(timeout)
	switch {
	case math.IsNaN(seconds):
		return 0, t.Errorf(object.ValueError, "Invalid value NaN (not a number)")
	case math.Abs(seconds) > maxTimeout:
		return 0, t.Errorf(object.OverflowError, "timestamp too large to convert to C _PyTime_t")
	}
	return seconds, err
}

// timeoutOf reads the arguments of acquire.
func timeoutOf(t *object.Thread, args object.Args) (time.Duration, error) {
	blocking, err := t.Flag(args.Opt(0), true)
	seconds := -1.0
	if err == nil && !args.Opt(1).IsNil() {
		seconds, err = secondsOf(t, args[1])
	}
	switch {
	case err != nil:
		return 0, err
	case !blocking && seconds != -1:
		return 0, t.Errorf(object.ValueError, "can't specify a timeout for a non-blocking call")
	case !blocking:
		return 0, nil
	case seconds == -1:
		return object.Forever, nil
	case seconds < 0:
		return 0, t.Errorf(object.ValueError, "timeout value must be positive")
	}
	return time.Duration(math.Ceil(seconds * float64(time.Second))), nil
}

func (l *gate) state() string {
	if l.held {
		return "locked"
	}
	return "unlocked"
}

func defineProtocol(b *object.Builder, acquire, release object.Native) {
	const acquireDoc = "Take the lock, waiting for it unless blocking is false, and return whether that succeeded."
	b.Method("acquire($self, /, blocking=True, timeout=-1)", acquireDoc, acquire)
	b.Method("release($self, /)", "Give the lock up.", release)
	b.Method("__enter__($self, /, blocking=True, timeout=-1)", acquireDoc, acquire)
	b.Method("__exit__($self, /, *args)", "Give the lock up.", release)
}

func defineLock(b *object.Builder) {
	b.Doc("A lock that one thread holds at a time, and that any thread may release.")
	acquire := func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		timeout, err := timeoutOf(t, args)
		if err != nil {
			return object.Nil, err
		}
		got, err := object.As[lock](self).acquire(t, timeout)
		return object.Bool(got), err
	}
	release := func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		l := object.As[lock](self)
		if !l.held {
			return object.Nil, t.Errorf(object.RuntimeError, "release unlocked lock")
		}
		l.release()
		return object.None, nil
	}
	locked := func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return object.Bool(object.As[lock](self).held), nil
	}
	defineProtocol(b, acquire, release)
	b.Method("locked($self, /)", "Return whether the lock is held.", locked)
	b.Method("acquire_lock($self, /, blocking=True, timeout=-1)", "An old name for acquire.", acquire)
	b.Method("release_lock($self, /)", "An old name for release.", release)
	b.Method("locked_lock($self, /)", "An old name for locked.", locked)
	b.Slots.Repr = func(t *object.Thread, self object.Value) (object.Value, error) {
		return t.Sprintf("<%s %s object at %#x>", object.As[lock](self).state(), t.TypeName(self), self.ID())
	}
}

func (l *reentrantLock) isOwnedBy(t *object.Thread) bool { return l.count > 0 && l.owner == t.Ident() }

func defineReentrantLock(b *object.Builder) {
	b.Doc("A lock that the thread which holds it may take again.")
	b.Slots.New = object.NewEmpty[reentrantLock]
	b.Slots.Repr = func(t *object.Thread, self object.Value) (object.Value, error) {
		l := object.As[reentrantLock](self)
		return t.Sprintf("<%s %s object owner=%d count=%d at %#x>", l.state(), t.TypeName(self), l.owner, l.count, self.ID())
	}
	defineProtocol(b, acquireAgain, releaseOnce)
	b.Method("_is_owned($self, /)", "Return whether the running thread holds the lock.",
		func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return object.Bool(object.As[reentrantLock](self).isOwnedBy(t)), nil
		})
	b.Method("_recursion_count($self, /)", "Return how many times the running thread has taken the lock.",
		func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			if l := object.As[reentrantLock](self); l.isOwnedBy(t) {
				return t.Int(l.count), nil
			}
			return t.Int(0), nil
		})
	b.Method("_release_save($self, /)", "Give the lock up entirely, and return what _acquire_restore needs.",
		func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			l := object.As[reentrantLock](self)
			if l.count == 0 {
				return object.Nil, t.Errorf(object.RuntimeError, "cannot release un-acquired lock")
			}
			saved := t.Tuple(t.Int(l.count), t.Int(l.owner))
			l.owner, l.count = 0, 0
			l.release()
			return saved, nil
		})
	b.Method("_acquire_restore($self, state, /)", "Undo _release_save.",
		func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			if args[0].Kind() != object.KindTuple || args[0].Tuple().Len() != 2 {
				return object.Nil, t.ArgumentError("_acquire_restore", "argument 1", "2-item sequence", args[0])
			}
			l, saved := object.As[reentrantLock](self), args[0].Tuple().Items
			_, err := l.acquire(t, object.Forever)
			if err == nil {
				l.count, l.owner = saved[0].Int(), saved[1].Int()
			}
			return object.None, err
		})
}

func acquireAgain(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	timeout, err := timeoutOf(t, args)
	if err != nil {
		return object.Nil, err
	}
	l := object.As[reentrantLock](self)
	if !l.isOwnedBy(t) {
		if got, err := l.acquire(t, timeout); !got {
			return object.False, err
		}
	}
	l.owner = t.Ident()
	l.count++
	return object.True, nil
}

func releaseOnce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	l := object.As[reentrantLock](self)
	if !l.isOwnedBy(t) {
		return object.Nil, t.Errorf(object.RuntimeError, "cannot release un-acquired lock")
	}
	if l.count--; l.count == 0 {
		l.owner = 0
		l.release()
	}
	return object.None, nil
}
