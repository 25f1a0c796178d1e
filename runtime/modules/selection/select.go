// Package selection is the select module. On Windows it waits only for sockets.
package selection

import (
	"math"
	"runtime"
	"slices"
	"syscall"
	"time"

	"obtype/runtime/fd"
	"obtype/runtime/object"
	"obtype/runtime/types/exceptions"
)

type poller struct {
	object.Header
	fds []fd.Watch
}

var pollerType = object.Declare[poller]("select.poll", nil)

func init() {
	pollerType.Define(definePoller)
	object.DeclareModule("select", func(m *object.ModuleBuilder) error {
		t := m.T
		m.Doc("Waiting until files or sockets are ready.")
		m.Set("error", t.Type(object.OSError).Value())
		m.Func("select($module, rlist, wlist, xlist, timeout=None, /)",
			"Wait, and return those of three lists of files that can be read, can be written, or have urgent data.", selectReady)
		if runtime.GOOS == "windows" {
			return nil
		}
		atomicWrite := 512
		if runtime.GOOS == "linux" {
			atomicWrite = 4096
		}
		for name, n := range map[string]int{"POLLIN": fd.Readable, "POLLPRI": fd.Urgent, "POLLOUT": fd.Writable,
			"POLLERR": fd.Failed, "POLLHUP": fd.HungUp, "POLLNVAL": fd.Invalid, "PIPE_BUF": atomicWrite} {
			m.Set(name, t.Int(n))
		}
		m.Func("poll($module, /)", "Return an object that waits for the files registered with it.",
			func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return object.Make[poller](t, pollerType).Value(), nil
			})
		return nil
	})
}

// descriptor converts an int, or an object with a fileno method.
func descriptor(t *object.Thread, v object.Value) (int32, error) {
	if v.Kind() != object.KindInt {
		method, err := t.OptionalAttr(v, t.Intern("fileno"))
		if err != nil {
			return 0, err
		} else if method.IsNil() {
			return 0, t.Errorf(object.TypeError, "argument must be an int, or have a fileno() method.")
		}
		if v, err = t.Call(method); err != nil {
			return 0, err
		} else if v.Kind() != object.KindInt {
			return 0, t.Errorf(object.TypeError, "fileno() returned a non-integer")
		}
	}
	switch n, _ := v.Small(); {
	case n > math.MaxInt32:
		return 0, t.Errorf(object.OverflowError, "Python int too large to convert to C int")
	case n < 0:
		return 0, t.Errorf(object.ValueError, "file descriptor cannot be a negative integer (%d)", n)
	default:
		return int32(n), nil
	}
}

// timeoutOf converts a number of units, or None.
func timeoutOf(t *object.Thread, v object.Value, unit time.Duration, wanted string) (time.Duration, error) {
	if v.IsNilOrNone() {
		return object.Forever, nil
	}
	count, err := t.ToFloat(v)
	if t.Matches(err, object.TypeError) {
		return 0, t.Errorf(object.TypeError, "timeout must be %s or None", wanted)
	} else if err == nil && math.Abs(count*float64(unit)) >= math.MaxInt64 {
		return 0, t.Errorf(object.OverflowError, "timeout is too large")
	}
	return time.Duration(math.Ceil(count * float64(unit))), err
}

func selectReady(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	timeout, err := timeoutOf(t, args.Opt(3), time.Second, "a float")
	if err != nil {
		return object.Nil, err
	} else if timeout < 0 && !args.Opt(3).IsNilOrNone() {
		return object.Nil, t.Errorf(object.ValueError, "timeout must be non-negative")
	}
	var fds []fd.Watch
	var files [3][]object.Value
	for i, events := range [...]int16{fd.Readable, fd.Writable, fd.Urgent} {
		if !t.IsIterable(args[i]) {
			return object.Nil, t.Errorf(object.TypeError, "arguments 1-3 must be sequences")
		}
		if files[i], err = t.Collect(args[i]); err != nil {
			return object.Nil, err
		}
		for _, file := range files[i] {
			number, err := descriptor(t, file)
			if err != nil {
				return object.Nil, err
			}
			fds = append(fds, fd.Watch{Fd: number, Events: events})
		}
	}
	if _, err := fd.Poll(t, fds, timeout); err != nil {
		return object.Nil, exceptions.FromOS(t, err)
	}
	result := t.MakeTuple(len(files))
	for i, ready := range [...]int16{fd.Readable | fd.HungUp | fd.Failed, fd.Writable | fd.Failed, fd.Urgent} {
		list := t.NewList(nil)
		for _, file := range files[i] {
			if fds[0].Revents&fd.Invalid != 0 {
				return object.Nil, exceptions.FromOS(t, syscall.EBADF)
			} else if fds[0].Revents&ready != 0 {
				list.Append(file)
			}
			fds = fds[1:]
		}
		result.Items[i] = list.Value()
	}
	return result.Value(), nil
}

// registration makes a method that takes a file and perhaps events; at is where the file is registered, or -1.
func registration(change func(t *object.Thread, p *poller, at int, entry fd.Watch) error) object.Native {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		number, err := descriptor(t, args[0])
		if err != nil {
			return object.Nil, err
		}
		events, err := t.ToInt(args.Opt(1).Or(t.Int(fd.Readable | fd.Urgent | fd.Writable)))
		if err != nil {
			return object.Nil, err
		}
		p := object.As[poller](self)
		at := slices.IndexFunc(p.fds, func(entry fd.Watch) bool { return entry.Fd == number })
		return object.None, change(t, p, at, fd.Watch{Fd: number, Events: int16(events)})
	}
}

func definePoller(b *object.Builder) {
	b.Method("register($self, fd, eventmask=7, /)", "Wait for events of a file.", registration(func(_ *object.Thread, p *poller, at int, entry fd.Watch) error {
		if at < 0 {
			p.fds = append(p.fds, entry)
		} else {
			p.fds[at] = entry
		}
		return nil
	}))
	b.Method("modify($self, fd, eventmask, /)", "Wait for other events of a registered file.", registration(func(t *object.Thread, p *poller, at int, entry fd.Watch) error {
		if at < 0 {
			return exceptions.FromOS(t, syscall.ENOENT)
		}
		p.fds[at] = entry
		return nil
	}))
	b.Method("unregister($self, fd, /)", "Stop waiting for a file.", registration(func(t *object.Thread, p *poller, at int, entry fd.Watch) error {
		if at < 0 {
			return t.Raise(object.KeyError, t.Int(int(entry.Fd)))
		}
		p.fds = slices.Delete(p.fds, at, at+1)
		return nil
	}))
	b.Method("poll($self, timeout=None, /)", "Wait for at most some milliseconds, and return pairs of a descriptor and its events.",
		func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			timeout, err := timeoutOf(t, args.Opt(0), time.Millisecond, "an integer")
			if err != nil {
				return object.Nil, err
			}
			fds, ready := slices.Clone(object.As[poller](self).fds), t.NewList(nil)
			_, err = fd.Poll(t, fds, timeout)
			for _, entry := range fds {
				if entry.Revents != 0 {
					ready.Append(t.Tuple(t.Int(int(entry.Fd)), t.Int(int(entry.Revents))))
				}
			}
			return ready.Value(), exceptions.FromOS(t, err)
		})
}
