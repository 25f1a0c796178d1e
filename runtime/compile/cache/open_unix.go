//go:build unix

package cache

import (
	"os"
	"syscall"
)

// openToRead spares the five system calls with which os.Open finds that a file cannot be polled.
func openToRead(path string) (*os.File, error) {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), path), nil
}
