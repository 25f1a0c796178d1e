package object

import (
	"fmt"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"
)

// Thread is one Python thread. Only the goroutine that runs it may use it,
// apart from Request.
type Thread struct {
	*World
	lastInt, lastFloat uintptr

	leaves leafBlock `ref:"-"`

	// Frame is the innermost running frame, and Depth counts the frames.
	Frame *Frame
	Depth int
	// attention is set while there are requests to serve.
	attention atomic.Bool
	// fastDepth is the depth up to which calls need no further check.
	fastDepth   atomic.Int64
	nativeDepth int
	pullDepth   int

	// LoadingLibrary suspends Hooks.Checkpoint: no program sees when an object
	// ends inside an import of the standard library, and finding out is dear.
	LoadingLibrary bool
	traced         bool
	declined       bool // see SetDeclined

	// UnseenUpTo is Watches during a Poll, whose caller may have any object so far in its hands; else zero.
	UnseenUpTo int

	// Returned carries a frame's result out of the virtual machine.
	Returned Value

	// Handling is the innermost level of the exceptions being handled.
	Handling *Handling

	stack []Value // arguments of calls made from Go
	top   int

	inRepr []Value

	spareScratch []*scratchItems `ref:"-"`
	scratchInUse int
	scratchInts  [4]big.Int `ref:"-"`
	// plainSlice is the subscript of SliceFor, where no program could see it.
	plainSlice     Slice           `ref:"-"`
	classStatement *ClassStatement // the innermost one running

	requestLock         sync.Mutex
	requests, postponed []func(*Thread) error
	// wake ends a Wait when there is a request, and turn hands the interpreter lock over.
	wake, turn chan struct{}

	serial    int
	ownStates []any
}

// Handling is the exception that a thread or a generator is handling, if any.
type Handling struct {
	Exception *Exception
	Outer     *Handling
}

const (
	// maxNativeDepth keeps recursion through Go far from its fatal stack limit.
	maxNativeDepth = 10_000
	// maxDepth keeps runaway recursion from using up memory, whatever the recursion limit.
	maxDepth = 1_000_000
)

// NewThread returns a thread with no frames.
func (w *World) NewThread() *Thread {
	const serialsPerThread = 1 << 40
	first := w.threadCount % (1 << 17) * serialsPerThread
	w.threadCount++
	t := &Thread{World: w, lastInt: intBase + first, lastFloat: floatBase + first, Handling: &Handling{}}
	t.stack = make([]Value, 256)
	t.serial, t.wake, t.turn = int(w.threadCount-1), make(chan struct{}, 1), make(chan struct{}, 1)
	return t
}

// Request has t run f at its next poll; an error from f is raised there.
// Any goroutine may call it.
func (t *Thread) Request(f func(*Thread) error) {
	t.requestLock.Lock()
	defer t.requestLock.Unlock()
	t.requests = append(t.requests, f)
	t.attention.Store(true)
	t.fastDepth.Store(0)
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

// Postpone is for a request that is being served: f is served at the poll after this one.
func (t *Thread) Postpone(f func(*Thread) error) { t.postponed = append(t.postponed, f) }

// NeedsPoll reports whether Poll has work to do.
func (t *Thread) NeedsPoll() bool { return t.attention.Load() || writeBarrier.enabled }

// Poll serves pending requests, such as an interrupt. It costs one load when there are none.
func (t *Thread) Poll() error {
	if t.NeedsPoll() {
		return t.serveSparing()
	}
	return nil
}

// PollInSight is Poll where all that is in use is in a frame or has been given to Hold, so that the dead may be ended.
func (t *Thread) PollInSight() error {
	if t.NeedsPoll() {
		return t.serveRequests()
	}
	return nil
}

func (t *Thread) serveSparing() error {
	defer func(outer int) { t.UnseenUpTo = outer }(t.UnseenUpTo)
	t.UnseenUpTo = t.Watches
	return t.serveRequests()
}

func (t *Thread) serveRequests() error {
	t.awaitMarking()
	for {
		t.requestLock.Lock()
		if len(t.requests) == 0 {
			t.requests, t.postponed = t.postponed, nil
			if t.attention.Store(t.requests != nil); t.requests != nil {
				t.fastDepth.Store(0)
			}
			t.requestLock.Unlock()
			return nil
		}
		f := t.requests[0]
		t.requests = t.requests[1:]
		t.requestLock.Unlock()
		if err := f(t); err != nil {
			return err
		}
	}
}

// CanCallFast reports whether a frame may be pushed without CheckCall. One
// comparison covers the recursion limit, requests and observation.
func (t *Thread) CanCallFast() bool { return int64(t.Depth) < t.fastDepth.Load() }

// CheckCall does what CanCallFast could not rule out.
func (t *Thread) CheckCall(fromGo bool) error {
	limit := min(t.RecursionLimit, maxDepth)
	if t.observer == nil && !t.traced {
		t.fastDepth.Store(int64(limit))
	}
	if t.Depth >= limit {
		return t.Errorf(RecursionError, "maximum recursion depth exceeded")
	} else if fromGo {
		return t.Poll()
	}
	return t.PollInSight()
}

// Traced reports whether the thread has a trace or profile function.
func (t *Thread) Traced() bool { return t.traced }

// SetTraced says so, which sends every call through CheckCall.
func (t *Thread) SetTraced(traced bool) {
	t.traced = traced
	t.fastDepth.Store(0)
}

// SetRecursionLimit is sys.setrecursionlimit without its checks.
func (t *Thread) SetRecursionLimit(limit int) {
	t.RecursionLimit = limit
	t.fastDepth.Store(0)
}

// Enter starts a level of recursion in Go; if it succeeds, Leave must follow.
// The error ends with where, as in " while getting the repr of an object".
func (t *Thread) Enter(where string) error {
	if t.nativeDepth >= maxNativeDepth {
		return t.tooDeep(where)
	}
	t.nativeDepth++
	return nil
}

func (t *Thread) tooDeep(where string) error {
	return t.Errorf(RecursionError, "maximum recursion depth exceeded%s", where)
}

// Leave ends the level that Enter started.
func (t *Thread) Leave() { t.nativeDepth-- }

// CheckSize returns MemoryError unless count items of size bytes may be allocated.
func (t *Thread) CheckSize(count, size int) error {
	if count < 0 || size > 0 && count > t.MemoryLimit/size {
		return t.Raise(MemoryError)
	}
	return nil
}

// Reserve returns scratch space for n values, which the caller must fill and
// then give back with Release(n). The values count as references meanwhile.
func (t *Thread) Reserve(n int) []Value {
	t.top += n
	if t.top > len(t.stack) {
		t.stack = append(t.stack, make([]Value, t.top)...)
	}
	return t.stack[t.top-n : t.top : t.top]
}

// Hold keeps a value that only Go code has from being finalised, as in
// "defer t.Release(t.Hold(v))".
func (t *Thread) Hold(v Value) int {
	if t.top == len(t.stack) {
		t.stack = append(t.stack, t.stack...)
	}
	t.stack[t.top] = v
	t.top++
	return 1
}

// Release undoes Reserve.
func (t *Thread) Release(n int) { t.top -= n }

// EnterRepr reports whether v's repr may be built, which it may not while it is
// being built already. After true, LeaveRepr must follow.
func (t *Thread) EnterRepr(v Value) bool {
	for _, active := range t.inRepr {
		if active.p == v.p {
			return false
		}
	}
	t.inRepr = append(t.inRepr, v)
	return true
}

// LeaveRepr undoes EnterRepr.
func (t *Thread) LeaveRepr() {
	last := len(t.inRepr) - 1
	t.inRepr[last] = Nil
	t.inRepr = t.inRepr[:last]
}

// Protect runs f and turns a Go panic in it into SystemError, leaving the thread usable.
func (t *Thread) Protect(f func() error) (err error) {
	frame, depth, native, handling, top, reprs := t.Frame, t.Depth, t.nativeDepth, t.Handling, t.top, len(t.inRepr)
	handled, pulls := handling.Exception, t.pullDepth
	defer func() {
		if cause := recover(); cause != nil {
			t.Frame, t.Depth, t.nativeDepth, t.Handling, t.top, t.inRepr = frame, depth, native, handling, top, t.inRepr[:reprs]
			handling.Exception, t.pullDepth = handled, pulls
			err = t.Errorf(SystemError, "internal error in obtype, please report it: %v%s", cause, panicPlace())
		}
	}()
	return f()
}

// Import returns the module with a dotted name.
func (t *Thread) Import(name string) (Value, error) { return t.Hooks.Import(t, name) }

// ImportFrom returns an attribute of a module.
func (t *Thread) ImportFrom(module, name string) (Value, error) {
	m, err := t.Import(module)
	if err != nil {
		return Nil, err
	}
	return t.GetAttrString(m, name)
}

// Warnf issues a warning against the running line.
func (t *Thread) Warnf(category *Spec, format string, args ...any) error {
	return t.Hooks.Warn(t, t.Type(category), fmt.Sprintf(format, args...), 1)
}

// Borrowed returns the values in scratch space.
func (t *Thread) Borrowed() []Value {
	t.Walks++
	for _, v := range t.stack[:t.top] {
		v.Expose()
	}
	return t.stack[:t.top]
}

// Roots returns the Go data, apart from frames and modules, through which a world holds objects.
func (w *World) Roots() []any {
	roots := slices.Clone(w.states)
	for _, typ := range w.NativeTypes() {
		if typ.Has(FlagHeapType) {
			roots = append(roots, typ)
		}
	}
	for _, t := range w.Threads {
		roots = append(append(roots, t.ownStates...), t.Handling)
	}
	return roots
}
