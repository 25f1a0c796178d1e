//go:build unix

package errno

import (
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

const highest = 200

// All lists the error numbers. Of two names for one number, the usual one comes last.
func All() []Entry {
	entries := []Entry{
		{"EWOULDBLOCK", int(unix.EWOULDBLOCK)}, {"EOPNOTSUPP", int(unix.EOPNOTSUPP)},
	}
	for n := 1; n <= highest; n++ {
		if name := unix.ErrnoName(syscall.Errno(n)); name != "" {
			entries = append(entries, Entry{name, n})
		}
	}
	return append(entries, Entry{"EAGAIN", int(unix.EAGAIN)}, Entry{"ENOTSUP", int(unix.ENOTSUP)})
}

// Text is strerror.
func Text(number int) string {
	if number == 0 {
		return "Success"
	}
	// Go keeps the C library's sentences, with the capital removed.
	text := syscall.Errno(number).Error()
	if strings.HasPrefix(text, "errno ") {
		return "Unknown error " + strconv.Itoa(number)
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

func fromSystem(code syscall.Errno) int { return int(code) }
