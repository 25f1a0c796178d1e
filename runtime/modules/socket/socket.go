package socket

import (
	"errors"
	"strings"
	"syscall"
	"time"

	"obtype/runtime/errno"
	"obtype/runtime/fd"
	"obtype/runtime/object"
	"obtype/runtime/types/exceptions"
)

type socket struct {
	object.Header
	number                 int // -1 once closed
	family, kind, protocol int
	timeout                time.Duration
}

var socketType = object.Declare[socket]("_socket.socket", nil)

var errTimedOut = errors.New("timed out")

func (s *socket) adopt(t *object.Thread, number, family, kind, protocol int) error {
	s.number, s.family, s.kind, s.protocol = number, family, kind, protocol
	if s.timeout = defaultTimeout(t); s.timeout >= 0 {
		return exceptions.FromOS(t, setNonblock(number, true))
	}
	return nil
}

func initSocket(t *object.Thread, self object.Value, args object.Args) (_ object.Value, err error) {
	family, kind, protocol := -1, -1, -1
	var number int
	if err := ints(t, args, &family, &kind, &protocol); err != nil {
		return object.Nil, err
	}
	if protocol = max(protocol, 0); args.Opt(3).IsNilOrNone() {
		if family < 0 {
			family = syscall.AF_INET
		}
		if kind < 0 {
			kind = syscall.SOCK_STREAM
		}
		number, err = open(family, kind, protocol)
	} else if number, err = t.ToInt(args[3]); err == nil {
		family, kind, err = describe(number, family, kind)
	}
	if err != nil {
		return object.Nil, exceptions.FromOS(t, err)
	}
	return object.None, object.As[socket](self).adopt(t, number, family, kind, protocol)
}

// describe asks the system for whichever of family and kind is negative.
func describe(number, family, kind int) (_, _ int, err error) {
	address, err := syscall.Getsockname(handle(number))
	if family < 0 {
		switch address.(type) {
		case *syscall.SockaddrInet4:
			family = syscall.AF_INET
		case *syscall.SockaddrInet6:
			family = syscall.AF_INET6
		default:
			family = syscall.AF_UNIX
		}
	}
	if kind < 0 && err == nil {
		kind, err = syscall.GetsockoptInt(handle(number), syscall.SOL_SOCKET, optionType)
	}
	return family, kind, err
}

// await waits, for no longer than the timeout, until the socket has one of some events.
func (s *socket) await(t *object.Thread, events int16) error {
	if s.number < 0 {
		return syscall.EBADF
	}
	ready, err := fd.Poll(t, []fd.Watch{{Fd: int32(s.number), Events: events}}, s.timeout)
	if err == nil && ready == 0 {
		return errTimedOut
	}
	return err
}

// transfer repeats a call that never waits, doing the waiting where it can be interrupted.
func (s *socket) transfer(t *object.Thread, events int16, flags int, call func(flags int) error) error {
	for {
		err := call(flags | dontWait)
		if err != syscall.EINTR && (err != errWouldBlock || s.timeout == 0 || flags&dontWait != 0) {
			return err
		}
		if err := s.await(t, events); err != nil {
			return err
		}
	}
}

// A method returns Go's errors as well as Python's.
type method func(t *object.Thread, s *socket, args object.Args) (object.Value, error)

func defineSocket(b *object.Builder) {
	add := func(signature, doc string, f method) {
		b.Method(strings.Replace(signature, "(", "($self, ", 1), doc, func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			result, err := f(t, object.As[socket](self), args)
			if err == errTimedOut {
				return object.Nil, t.Errorf(object.TimeoutError, "%v", err)
			}
			return result, exceptions.FromOS(t, err)
		})
	}
	b.Doc("One end of a connection.")
	b.Type.Flags |= object.FlagBaseType
	b.Slots.New = func(t *object.Thread, class *object.Type, _ []object.Value, _ *object.Tuple) (object.Value, error) {
		s := object.New[socket](t, class)
		s.number, s.timeout = -1, object.Forever
		return s.Value(), nil
	}
	b.Initializer("socket(family=-1, type=-1, proto=-1, fileno=None)", initSocket)
	b.Slots.Repr = func(t *object.Thread, self object.Value) (object.Value, error) {
		s := object.As[socket](self)
		return t.Sprintf("<socket object, fd=%d, family=%d, type=%d, proto=%d>", s.number, s.family, s.kind, s.protocol)
	}
	b.Slots.Finalize = func(t *object.Thread, self object.Value) error {
		s := object.As[socket](self)
		if s.number < 0 {
			return nil
		}
		defer func() { _ = closeSocket(s.detach()) }() // nobody is left to tell
		return t.Hooks.WarnAbout(t, object.ResourceWarning, "unclosed "+t.ReprOr(self), self)
	}
	for name, get := range map[string]func(*socket) int{
		"family": func(s *socket) int { return s.family }, "type": func(s *socket) int { return s.kind }, "proto": func(s *socket) int { return s.protocol },
	} {
		b.Member(name, "", func(t *object.Thread, self object.Value) (object.Value, error) {
			return t.Int(get(object.As[socket](self))), nil
		}, nil)
	}
	b.GetSet("timeout", "", func(t *object.Thread, self object.Value) (object.Value, error) {
		return timeoutValue(t, object.As[socket](self).timeout), nil
	}, nil)
	defineSettings(add)
	defineConnections(add)
	defineTransfers(add)
}

func (s *socket) detach() (number int) {
	number, s.number = s.number, -1
	return number
}

func (s *socket) setTimeout(timeout time.Duration) error {
	s.timeout = timeout
	return setNonblock(s.number, timeout >= 0)
}

func defineSettings(add func(signature, doc string, f method)) {
	add("fileno(/)", "Return the descriptor, or -1.", func(t *object.Thread, s *socket, _ object.Args) (object.Value, error) { return t.Int(s.number), nil })
	add("detach(/)", "Give up the descriptor without closing it, and return it.", func(t *object.Thread, s *socket, _ object.Args) (object.Value, error) {
		return t.Int(s.detach()), nil
	})
	add("close(/)", "Close the socket.", func(_ *object.Thread, s *socket, _ object.Args) (object.Value, error) {
		if s.number < 0 {
			return object.None, nil
		}
		return object.None, closeSocket(s.detach())
	})
	add("gettimeout(/)", "Return how many seconds an operation may wait, or None.", func(t *object.Thread, s *socket, _ object.Args) (object.Value, error) {
		return timeoutValue(t, s.timeout), nil
	})
	add("settimeout(timeout, /)", "Set how many seconds an operation may wait; None is for ever.", func(t *object.Thread, s *socket, args object.Args) (object.Value, error) {
		timeout, err := timeoutOf(t, args[0])
		if err != nil {
			return object.Nil, err
		}
		return object.None, s.setTimeout(timeout)
	})
	add("getblocking(/)", "Return whether operations may wait.", func(_ *object.Thread, s *socket, _ object.Args) (object.Value, error) {
		return object.Bool(s.timeout != 0), nil
	})
	add("setblocking(flag, /)", "Let operations wait for ever, or not at all.", func(t *object.Thread, s *socket, args object.Args) (object.Value, error) {
		if blocking, err := t.Truth(args[0]); err != nil {
			return object.Nil, err
		} else if blocking {
			return object.None, s.setTimeout(object.Forever)
		}
		return object.None, s.setTimeout(0)
	})
	add("getsockopt(level, option, /)", "Return an option that is a number.", func(t *object.Thread, s *socket, args object.Args) (object.Value, error) {
		var level, option int
		if err := ints(t, args, &level, &option); err != nil {
			return object.Nil, err
		}
		value, err := syscall.GetsockoptInt(handle(s.number), level, option)
		return t.Int(value), err
	})
	add("setsockopt(level, option, value, /)", "Set an option to a number or to bytes.", func(t *object.Thread, s *socket, args object.Args) (object.Value, error) {
		var level, option, value int
		if err := ints(t, args, &level, &option); err != nil {
			return object.Nil, err
		}
		if packed, err := t.BytesLike(args[2]); err == nil {
			return object.None, setPackedOption(s.number, level, option, packed)
		} else if err := ints(t, args[2:], &value); err != nil {
			return object.Nil, err
		}
		return object.None, syscall.SetsockoptInt(handle(s.number), level, option, value)
	})
}

func defineConnections(add func(signature, doc string, f method)) {
	add("getsockname(/)", "Return the address of this end.", func(t *object.Thread, s *socket, _ object.Args) (object.Value, error) {
		address, err := syscall.Getsockname(handle(s.number))
		return fromSystem(t, address), err
	})
	add("getpeername(/)", "Return the address of the other end.", func(t *object.Thread, s *socket, _ object.Args) (object.Value, error) {
		address, err := syscall.Getpeername(handle(s.number))
		return fromSystem(t, address), err
	})
	add("bind(address, /)", "Give this end an address.", func(t *object.Thread, s *socket, args object.Args) (object.Value, error) {
		address, err := s.toSystem(t, args[0], "bind")
		if err != nil {
			return object.Nil, err
		}
		return object.None, syscall.Bind(handle(s.number), address)
	})
	add("listen(backlog=128, /)", "Start to take connections.", func(t *object.Thread, s *socket, args object.Args) (object.Value, error) {
		backlog := 128
		if err := ints(t, args, &backlog); err != nil {
			return object.Nil, err
		}
		return object.None, syscall.Listen(handle(s.number), max(backlog, 0))
	})
	add("shutdown(how, /)", "End reading, writing or both.", func(t *object.Thread, s *socket, args object.Args) (object.Value, error) {
		how, err := t.ToInt(args[0])
		if err != nil {
			return object.Nil, err
		}
		return object.None, syscall.Shutdown(handle(s.number), how)
	})
	add("_accept(/)", "Wait for a connection, and return its descriptor and its address.", accept)
	add("connect(address, /)", "Connect to an address.", connect)
	add("connect_ex(address, /)", "Connect to an address, and return 0 or the number of the error.", func(t *object.Thread, s *socket, args object.Args) (object.Value, error) {
		_, err := connect(t, s, args)
		if err == errTimedOut {
			err = errWouldBlock
		}
		if number := errno.Of(err); number != 0 {
			return t.Int(number), nil
		}
		return t.Int(0), err
	})
}

func accept(t *object.Thread, s *socket, _ object.Args) (object.Value, error) {
	if s.timeout != 0 {
		if err := s.await(t, fd.Readable); err != nil {
			return object.Nil, err
		}
	}
	number, address, err := acceptOne(t, s.number)
	return t.Tuple(t.Int(number), fromSystem(t, address)), err
}

func connect(t *object.Thread, s *socket, args object.Args) (object.Value, error) {
	address, err := s.toSystem(t, args[0], "connect")
	if err != nil {
		return object.Nil, err
	}
	if s.timeout < 0 && setNonblock(s.number, true) == nil {
		defer func() { _ = setNonblock(s.number, false) }() // fails only if it was closed meanwhile
	}
	if err := syscall.Connect(handle(s.number), address); err != errInProgress || s.timeout == 0 {
		return object.None, err
	}
	if err := s.await(t, fd.Writable); err != nil {
		return object.Nil, err
	}
	code, err := syscall.GetsockoptInt(handle(s.number), syscall.SOL_SOCKET, optionError)
	if code != 0 {
		err = syscall.Errno(code)
	}
	return object.None, err
}
