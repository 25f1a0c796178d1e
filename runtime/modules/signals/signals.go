// Package signals is the _signal module, and the way that an interrupt reaches a program.
package signals

import (
	"math/bits"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"obtype/runtime/object"
	"obtype/runtime/types/exceptions"
)

// Interrupt is SIGINT. Whoever runs the interpreter catches it, and calls Trip.
const Interrupt = int(syscall.SIGINT)

// The handlers that are not functions.
const (
	defaultAction = 0
	ignoreAction  = 1
)

// Table holds a world's handlers and its signals that are yet to be handled.
type Table struct {
	main     *object.Thread `ref:"-"`
	pending  atomic.Uint64  // bit n-1 is signal n
	wakeupFD atomic.Int64   // plus one, so that zero is none
	handled  int
	handlers [count]object.Value
	caught   [count]chan os.Signal

	alarm         *time.Timer
	alarmDue      time.Time
	alarmInterval time.Duration
}

// Of returns the world's table.
func Of(t *object.Thread) *Table {
	table := object.State[Table](t)
	if table.main == nil {
		table.main = t.Main
	}
	return table
}

// Trip has the main thread handle a signal at its next poll. Any goroutine may call it.
func (s *Table) Trip(number int) {
	s.pending.Or(1 << (number - 1))
	s.main.Request(s.handlePending)
	if fd := s.wakeupFD.Load(); fd > 0 {
		wake(int(fd-1), number)
	}
}

// Forget drops a signal that has not been handled yet. Any goroutine may call it.
func (s *Table) Forget(number int) { s.pending.And(^(1 << (number - 1))) }

// Close gives the process's signals back.
func (s *Table) Close() {
	s.stopAlarm()
	for number := range s.caught {
		s.release(number)
	}
}

// handlePending handles one signal; each Trip made a request of its own.
func (s *Table) handlePending(t *object.Thread) error {
	pending := s.pending.Load()
	if pending == 0 {
		return nil
	}
	number := bits.TrailingZeros64(pending) + 1
	s.Forget(number)
	s.handled++
	switch handler := s.handlers[number]; {
	case !handler.IsNil() && !handler.IsInt():
		frame := object.None
		if t.Frame != nil {
			frame = t.Frame.Keep()
		}
		_, err := t.Call(handler, t.Int(number), frame)
		return err
	case number == Interrupt && (handler.IsNil() || handler.Int() == defaultAction):
		return t.Raise(object.KeyboardInterrupt)
	}
	return nil
}

// Deliver handles a signal that the program sends to itself. It reports false if that is left to the system.
func Deliver(t *object.Thread, number int) (handled bool, err error) {
	s := Of(t)
	if number != Interrupt && (number <= 0 || number >= count || s.caught[number] == nil) {
		return false, nil
	}
	s.Trip(number)
	return true, t.Poll()
}

// Simulate runs the program's handler for a signal, if it has one, as if the signal had arrived.
func Simulate(t *object.Thread, number int) error {
	if number < 1 || number >= count {
		return t.Errorf(object.ValueError, "signal number out of range")
	}
	if s := Of(t); !s.handlers[number].IsInt() {
		s.Trip(number)
	}
	return t.Poll()
}

func (s *Table) catch(number int) {
	if number == Interrupt || s.caught[number] != nil {
		return
	}
	arrivals := make(chan os.Signal, 1)
	s.caught[number] = arrivals
	signal.Notify(arrivals, syscall.Signal(number))
	go func() {
		for range arrivals {
			s.Trip(number)
		}
	}()
}

func (s *Table) release(number int) {
	if arrivals := s.caught[number]; arrivals != nil {
		signal.Stop(arrivals)
		close(arrivals)
		s.caught[number] = nil
	}
}

func init() {
	object.DeclareModule("_signal", func(m *object.ModuleBuilder) error {
		t := m.T
		m.Doc("Handlers for signals, under the signal module.")
		m.Set("SIG_DFL", t.Int(defaultAction))
		m.Set("SIG_IGN", t.Int(ignoreAction))
		m.Set("NSIG", t.Int(count))
		for name, number := range names() {
			m.Set(name, t.Int(number))
		}
		m.Func("default_int_handler($module, signalnum, frame, /)", "Raise KeyboardInterrupt.",
			func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return object.Nil, t.Raise(object.KeyboardInterrupt)
			})
		if s := Of(t); s.handlers[Interrupt].IsNil() {
			s.handlers[Interrupt] = m.Module.Dict().GetString("default_int_handler")
		}
		m.Func("signal($module, signalnum, handler, /)", "Set the handler of a signal, and return the one before.", withNumber(setHandler))
		m.Func("getsignal($module, signalnum, /)", "Return the handler of a signal.",
			withNumber(func(t *object.Thread, number int, _ object.Args) (object.Value, error) {
				return Of(t).handlers[number].Or(t.Int(defaultAction)), nil
			}))
		m.Func("strsignal($module, signalnum, /)", "Describe a signal.",
			withNumber(func(t *object.Thread, number int, _ object.Args) (object.Value, error) {
				return t.CallMethod(t.Str(syscall.Signal(number).String()), "capitalize")
			}))
		m.Func("raise_signal($module, signalnum, /)", "Send a signal to this process.", withNumber(raise))
		m.Func("valid_signals($module, /)", "Return the set of signal numbers.",
			func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				numbers := t.NewList(nil)
				for _, number := range names() {
					numbers.Append(t.Int(number))
				}
				return t.Call(t.Type(object.SetType).Value(), numbers.Value())
			})
		m.Func("set_wakeup_fd($module, fd, /, *, warn_on_full_buffer=True)", "Have the number of each signal written to a file, and return the file before.", setWakeupFD)
		definePlatform(m)
		return nil
	})
}

func withNumber(f func(t *object.Thread, number int, args object.Args) (object.Value, error)) object.Native {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		number, err := t.ToInt(args[0])
		if err != nil {
			return object.Nil, err
		}
		if number < 1 || number >= count {
			return object.Nil, t.Errorf(object.ValueError, "signal number out of range")
		}
		return f(t, number, args)
	}
}

func setHandler(t *object.Thread, number int, args object.Args) (object.Value, error) {
	s, handler := Of(t), args[1]
	switch {
	case t != t.Main:
		return object.Nil, t.Errorf(object.ValueError, "signal only works in main thread of the main interpreter")
	case !t.IsCallable(handler) && (!handler.IsInt() || handler.Int() != defaultAction && handler.Int() != ignoreAction):
		return object.Nil, t.Errorf(object.TypeError, "signal handler must be signal.SIG_IGN, signal.SIG_DFL, or a callable object")
	case !canCatch(number):
		return object.Nil, exceptions.FromOS(t, syscall.EINVAL)
	case handler.IsInt() && handler.Int() == defaultAction:
		s.release(number)
	default:
		s.catch(number)
	}
	previous := s.handlers[number].Or(t.Int(defaultAction))
	s.handlers[number] = handler
	return previous, nil
}

func raise(t *object.Thread, number int, _ object.Args) (object.Value, error) {
	if handled, err := Deliver(t, number); handled {
		return object.None, err
	}
	self, err := os.FindProcess(os.Getpid())
	if err == nil {
		err = self.Signal(syscall.Signal(number))
	}
	return object.None, exceptions.FromOS(t, err)
}

func setWakeupFD(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	fd, err := t.ToInt(args[0])
	if err != nil {
		return object.Nil, err
	}
	if t != t.Main {
		return object.Nil, t.Errorf(object.ValueError, "set_wakeup_fd only works in main thread of the main interpreter")
	}
	return t.Int64(Of(t).wakeupFD.Swap(int64(fd)+1) - 1), nil
}

// stopAlarm cancels the alarm, and returns how long it had left.
func (s *Table) stopAlarm() time.Duration {
	left := s.alarmLeft()
	if s.alarm != nil {
		s.alarm.Stop()
		s.alarm = nil
	}
	return left
}

func (s *Table) alarmLeft() time.Duration {
	if s.alarm == nil {
		return 0
	}
	return max(time.Until(s.alarmDue), 0)
}
