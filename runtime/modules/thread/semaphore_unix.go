//go:build unix

package thread

import (
	"math"
	"syscall"
	"time"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// semaphore is _multiprocessing.SemLock, which that package's pools of threads need.
// It is for one process, since multiprocessing is refused any other.
type semaphore struct {
	object.Header
	// spent is held while the value is zero.
	spent             gate
	kind, value, most int
	// taken is how many more times it was acquired than released, last by owner.
	taken, owner int
}

const recursiveMutex = 0

var semaphoreType = object.Declare[semaphore]("_multiprocessing.SemLock", nil)

func init() {
	semaphoreType.Define(defineSemaphore)
	object.DeclareModule("_multiprocessing", func(m *object.ModuleBuilder) error {
		m.Doc("The semaphores under multiprocessing, for the threads of one process.")
		m.Type(semaphoreType)
		m.Func("sem_unlink($module, name, /)", "Fail, since no semaphore has a name.", func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			return object.Nil, t.Unsupported("named semaphores")
		})
		return nil
	})
}

func defineSemaphore(b *object.Builder) {
	b.Doc("A semaphore, or a mutex that its owner may take again.")
	b.Constructor("SemLock(kind, value, maxvalue, name, unlink)", newSemaphore)
	b.Set("SEM_VALUE_MAX", b.T.Int(math.MaxInt32))
	method := func(signature, doc string, f func(*semaphore, *object.Thread, object.Args) (object.Value, error)) {
		b.Method(signature, doc, func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return f(object.As[semaphore](self), t, args)
		})
	}
	method("acquire($self, /, block=True, timeout=None)", "Lower the value, waiting while it is zero, and return whether that succeeded.", (*semaphore).acquire)
	method("release($self, /)", "Raise the value.", (*semaphore).release)
	method("__enter__($self, /)", "Acquire.", (*semaphore).acquire)
	method("__exit__($self, /, *args)", "Release.", (*semaphore).release)
	query := func(name, doc string, f func(*semaphore, *object.Thread) object.Value) {
		method(name+"($self, /)", doc, func(s *semaphore, t *object.Thread, _ object.Args) (object.Value, error) { return f(s, t), nil })
	}
	query("_count", "Count the acquisitions that have not been released.", func(s *semaphore, t *object.Thread) object.Value { return t.Int(s.taken) })
	query("_is_mine", "Tell whether this thread holds it.", func(s *semaphore, t *object.Thread) object.Value { return object.Bool(s.isOwnedBy(t)) })
	query("_get_value", "Return the value.", func(s *semaphore, t *object.Thread) object.Value { return t.Int(s.value) })
	query("_is_zero", "Tell whether the value is zero.", func(s *semaphore, _ *object.Thread) object.Value { return object.Bool(s.value == 0) })
	number := func(name string, get func(*semaphore) int) {
		b.Member(name, "", func(t *object.Thread, self object.Value) (object.Value, error) {
			return t.Int(get(object.As[semaphore](self))), nil
		}, nil)
	}
	number("handle", func(s *semaphore) int { return s.Value().ID() })
	number("kind", func(s *semaphore) int { return s.kind })
	number("maxvalue", func(s *semaphore) int { return s.most })
	container.DefineMember(b, "name", "", func(*semaphore) object.Value { return object.None })
}

func newSemaphore(t *object.Thread, class object.Value, args object.Args) (_ object.Value, err error) {
	s := object.New[semaphore](t, class.AsType())
	for i, field := range [...]*int{&s.kind, &s.value, &s.most} {
		if *field, err = t.ToInt(args[i]); err != nil {
			return object.Nil, err
		}
	}
	if s.value < 0 {
		return object.Nil, t.Raise(object.OSError, t.Int(int(syscall.EINVAL)), t.Str("Invalid argument"))
	}
	s.spent.held = s.value == 0
	return s.Value(), nil
}

func (s *semaphore) isOwnedBy(t *object.Thread) bool { return s.taken > 0 && s.owner == t.Ident() }

func (s *semaphore) acquire(t *object.Thread, args object.Args) (object.Value, error) {
	block, err := t.Flag(args.Opt(0), true)
	timeout := object.Forever
	if err == nil && !args.Opt(1).IsNilOrNone() {
		var seconds float64
		seconds, err = secondsOf(t, args[1])
		timeout = time.Duration(max(seconds, 0) * float64(time.Second))
	}
	if err != nil {
		return object.Nil, err
	} else if !block {
		timeout = 0
	}
	if s.kind != recursiveMutex || !s.isOwnedBy(t) {
		if got, err := s.spent.acquire(t, timeout); !got {
			return object.False, err
		}
		if s.value--; s.value > 0 {
			s.spent.release()
		}
	}
	s.taken, s.owner = s.taken+1, t.Ident()
	return object.True, nil
}

func (s *semaphore) release(t *object.Thread, _ object.Args) (object.Value, error) {
	switch recursive := s.kind == recursiveMutex; {
	case recursive && !s.isOwnedBy(t):
		return object.Nil, t.Errorf(object.AssertionError, "attempt to release recursive lock not owned by thread")
	case recursive && s.taken > 1:
	case s.value >= s.most:
		return object.Nil, t.Errorf(object.ValueError, "semaphore or lock released too many times")
	default:
		s.value++
		s.spent.release()
	}
	s.taken--
	return object.None, nil
}
