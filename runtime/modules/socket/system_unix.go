//go:build unix

package socket

import (
	"syscall"

	"golang.org/x/sys/unix"

	"obtype/runtime/fd"
	"obtype/runtime/object"
	"obtype/runtime/types/exceptions"
)

type handle = int

const (
	optionError, optionType      = syscall.SO_ERROR, syscall.SO_TYPE
	dontWait, waitAll            = syscall.MSG_DONTWAIT, syscall.MSG_WAITALL
	errWouldBlock, errInProgress = syscall.EAGAIN, syscall.EINPROGRESS
)

func platformConstants() map[string]int {
	return map[string]int{"AF_UNIX": syscall.AF_UNIX, "SO_REUSEPORT": unix.SO_REUSEPORT, "MSG_DONTWAIT": dontWait, "MSG_WAITALL": waitAll}
}

func definePlatform(m *object.ModuleBuilder) {
	m.Func("socketpair($module, family=1, type=1, proto=0, /)", "Return two sockets that are connected to each other.", socketPair)
}

func open(family, kind, protocol int) (int, error) {
	number, err := syscall.Socket(family, kind, protocol)
	if err == nil {
		syscall.CloseOnExec(number)
	}
	return number, err
}

func acceptOne(t *object.Thread, listener int) (number int, from syscall.Sockaddr, err error) {
	number, err = fd.Retry(t, func() (number int, err error) {
		number, from, err = syscall.Accept(listener)
		return number, err
	})
	if err == nil {
		syscall.CloseOnExec(number)
	}
	return number, from, err
}

func closeSocket(number int) error          { return fd.Close(number) }
func duplicate(number int) (int, error)     { return fd.Dup(number) }
func setNonblock(number int, on bool) error { return syscall.SetNonblock(number, on) }

func setPackedOption(number, level, option int, value []byte) error {
	return syscall.SetsockoptString(number, level, option, string(value))
}

func receiveFrom(number int, buffer []byte, flags int) (int, syscall.Sockaddr, error) {
	return syscall.Recvfrom(number, buffer, flags)
}

func sendTo(number int, data []byte, to syscall.Sockaddr, flags int) (int, error) {
	return syscall.SendmsgN(number, data, nil, to, flags)
}

func socketPair(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	family, kind, protocol := syscall.AF_UNIX, syscall.SOCK_STREAM, 0
	if err := ints(t, args, &family, &kind, &protocol); err != nil {
		return object.Nil, err
	}
	ends, err := syscall.Socketpair(family, kind, protocol)
	if err != nil {
		return object.Nil, exceptions.FromOS(t, err)
	}
	pair := t.MakeTuple(len(ends))
	for i, number := range ends {
		s := object.Make[socket](t, socketType)
		syscall.CloseOnExec(number)
		if err := s.adopt(t, number, family, kind, protocol); err != nil {
			return object.Nil, err
		}
		pair.Items[i] = s.Value()
	}
	return pair.Value(), nil
}
