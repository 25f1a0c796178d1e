// Package errno knows the C library's error numbers on this platform.
package errno

import (
	"errors"
	"io/fs"
	"os"
	"sync"
	"syscall"
)

// Entry is one error number and its symbolic name.
type Entry struct {
	Name   string
	Number int
}

var numbers = sync.OnceValue(func() map[string]int {
	byName := map[string]int{}
	for _, entry := range All() {
		byName[entry.Name] = entry.Number
	}
	return byName
})

// Named returns the number with a name such as "ENOENT", or zero.
func Named(name string) int { return numbers()[name] }

// Of returns the number behind an error from packages os, net or syscall, or zero.
func Of(err error) int {
	var code syscall.Errno
	switch {
	case errors.As(err, &code):
		return fromSystem(code)
	case errors.Is(err, fs.ErrNotExist):
		return Named("ENOENT")
	case errors.Is(err, fs.ErrExist):
		return Named("EEXIST")
	case errors.Is(err, fs.ErrPermission):
		return Named("EACCES")
	case errors.Is(err, fs.ErrClosed):
		return Named("EBADF")
	case errors.Is(err, fs.ErrInvalid):
		return Named("EINVAL")
	case errors.Is(err, os.ErrDeadlineExceeded):
		return Named("ETIMEDOUT")
	}
	return 0
}
