//go:build unix

package signals

import (
	"math"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"obtype/runtime/object"
)

const (
	count     = 65
	realTimer = 0
)

func names() map[string]int {
	byName := map[string]int{"SIGIOT": int(unix.SIGIOT)}
	for number := 1; number < count; number++ {
		if name := unix.SignalName(syscall.Signal(number)); name != "" {
			byName[name] = number
		}
	}
	return byName
}

func canCatch(number int) bool { return number != int(unix.SIGKILL) && number != int(unix.SIGSTOP) }

func wake(fd, number int) {
	_, _ = unix.Write(fd, []byte{byte(number)}) // a full pipe wakes its reader anyway
}

func definePlatform(m *object.ModuleBuilder) {
	m.Set("ITIMER_REAL", m.T.Int(realTimer))
	m.Func("alarm($module, seconds, /)", "Have SIGALRM arrive after some seconds, and return what the alarm before had left.",
		func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			seconds, err := t.ToInt(args[0])
			if err != nil {
				return object.Nil, err
			}
			return t.Int(int(math.Ceil(Of(t).setAlarm(time.Duration(seconds)*time.Second, 0).Seconds()))), nil
		})
	m.Func("setitimer($module, which, seconds, interval=0.0, /)", "Have SIGALRM arrive after a delay and then at an interval; return those before.", setTimer)
	m.Func("getitimer($module, which, /)", "Return the delay and the interval of the timer.",
		func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			return t.Tuple(t.Float(Of(t).alarmLeft().Seconds()), t.Float(Of(t).alarmInterval.Seconds())), nil
		})
	m.Func("pause($module, /)", "Wait until a signal arrives.", func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
		const patience = 10 * time.Millisecond
		for s, before := Of(t), Of(t).handled; s.handled == before; {
			if err := t.Sleep(patience); err != nil {
				return object.Nil, err
			}
		}
		return object.None, nil
	})
	m.Func("siginterrupt($module, signalnum, flag, /)", "Do nothing: every wait is resumed after a handler returns.",
		withNumber(func(*object.Thread, int, object.Args) (object.Value, error) { return object.None, nil }))
}

func setTimer(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if which, err := t.ToInt(args[0]); err != nil {
		return object.Nil, err
	} else if which != realTimer {
		return object.Nil, t.Unsupported("timers other than ITIMER_REAL")
	}
	var times [2]time.Duration
	for i := range times {
		seconds, err := t.ToFloat(args.Opt(i + 1).Or(object.False))
		if err != nil {
			return object.Nil, err
		}
		times[i] = time.Duration(math.Ceil(seconds * float64(time.Second)))
	}
	s := Of(t)
	interval := s.alarmInterval
	return t.Tuple(t.Float(s.setAlarm(times[0], times[1]).Seconds()), t.Float(interval.Seconds())), nil
}

// setAlarm replaces the alarm, and returns how long the one before had left.
func (s *Table) setAlarm(delay, interval time.Duration) time.Duration {
	left := s.stopAlarm()
	if s.alarmInterval = interval; delay > 0 {
		due := time.Now().Add(delay)
		s.alarmDue = due
		s.alarm = time.AfterFunc(delay, func() {
			s.main.Request(func(t *object.Thread) error {
				if s.alarm == nil || !s.alarmDue.Equal(due) {
					return nil // cancelled meanwhile
				}
				s.setAlarm(interval, interval)
				_, err := raise(t, int(unix.SIGALRM), nil)
				return err
			})
		})
	}
	return left
}
