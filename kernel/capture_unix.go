//go:build unix

package kernel

import (
	"errors"
	"log"
	"os"
	"runtime/debug"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"obtype/kernel/shell"
)

// captureDescriptors sends to the notebook what is written straight to this process's standard
// output and error, as by a subprocess. Our own log keeps going to Jupyter's. The function returned
// passes on whatever has been written so far.
func captureDescriptors(front shell.Frontend) (drain func(), err error) {
	original, err := unix.FcntlInt(os.Stderr.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	logFile := os.NewFile(uintptr(original), "log")
	log.SetOutput(logFile)
	if err := debug.SetCrashOutput(logFile, debug.CrashOptions{}); err != nil {
		return nil, err
	}
	drainOut, errOut := capture(unix.Stdout, func(text []byte) { front.Write(shell.Stdout, text) })
	drainErr, errErr := capture(unix.Stderr, func(text []byte) { front.Write(shell.Stderr, text) })
	return func() { drainOut(); drainErr() }, errors.Join(errOut, errErr)
}

func capture(descriptor int, deliver func([]byte)) (drain func(), err error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = writer.Close() }()
	raw, err := reader.SyscallConn()
	if err != nil {
		return nil, err
	}
	// Programs expect a blocking descriptor, which Fd makes it.
	if err := unix.Dup2(int(writer.Fd()), descriptor); err != nil {
		return nil, err
	}
	var reading sync.Mutex
	buffer := make([]byte, 64<<10) // all that a pipe holds
	read := func(fd uintptr) error {
		reading.Lock()
		defer reading.Unlock()
		n, err := syscall.Read(int(fd), buffer)
		if n > 0 {
			deliver(buffer[:n])
		} else if err == nil {
			return os.ErrClosed
		}
		return err
	}
	go func() {
		_ = raw.Read(func(fd uintptr) (done bool) { // ends when a program closes the descriptor
			for {
				if err := read(fd); err != nil && err != syscall.EINTR {
					return err != syscall.EAGAIN
				}
			}
		})
	}()
	return func() { _ = raw.Control(func(fd uintptr) { _ = read(fd) }) }, nil
}
