package errno

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// table holds the numbers of Microsoft's C runtime and of Winsock. Go's own
// constants of these names are invented on Windows.
var table = []struct {
	Entry
	text  string
	codes []syscall.Errno
}{
	{Entry{"EPERM", 1}, "Operation not permitted", []syscall.Errno{syscall.EPERM}},
	{Entry{"ENOENT", 2}, "No such file or directory", []syscall.Errno{
		windows.ERROR_FILE_NOT_FOUND, windows.ERROR_PATH_NOT_FOUND, windows.ERROR_INVALID_DRIVE, windows.ERROR_BAD_NETPATH, windows.ERROR_BAD_PATHNAME}},
	{Entry{"ESRCH", 3}, "No such process", []syscall.Errno{syscall.ESRCH}},
	{Entry{"EINTR", 4}, "Interrupted function call", []syscall.Errno{syscall.EINTR}},
	{Entry{"EIO", 5}, "Input/output error", []syscall.Errno{syscall.EIO}},
	{Entry{"ENOEXEC", 8}, "Exec format error", []syscall.Errno{windows.ERROR_BAD_EXE_FORMAT}},
	{Entry{"EBADF", 9}, "Bad file descriptor", []syscall.Errno{syscall.EBADF, windows.ERROR_INVALID_HANDLE}},
	{Entry{"ECHILD", 10}, "No child processes", []syscall.Errno{syscall.ECHILD}},
	{Entry{"EAGAIN", 11}, "Resource temporarily unavailable", []syscall.Errno{syscall.EAGAIN}},
	{Entry{"ENOMEM", 12}, "Not enough space", []syscall.Errno{windows.ERROR_NOT_ENOUGH_MEMORY}},
	{Entry{"EACCES", 13}, "Permission denied", []syscall.Errno{
		syscall.EACCES, windows.ERROR_ACCESS_DENIED, windows.ERROR_SHARING_VIOLATION, windows.ERROR_LOCK_VIOLATION}},
	{Entry{"EBUSY", 16}, "Resource device", []syscall.Errno{syscall.EBUSY}},
	{Entry{"EEXIST", 17}, "File exists", []syscall.Errno{syscall.EEXIST, windows.ERROR_FILE_EXISTS, windows.ERROR_ALREADY_EXISTS}},
	{Entry{"EXDEV", 18}, "Improper link", []syscall.Errno{windows.ERROR_NOT_SAME_DEVICE}},
	{Entry{"ENODEV", 19}, "No such device", []syscall.Errno{syscall.ENODEV}},
	{Entry{"ENOTDIR", 20}, "Not a directory", []syscall.Errno{windows.ERROR_DIRECTORY}},
	{Entry{"EISDIR", 21}, "Is a directory", []syscall.Errno{syscall.EISDIR}},
	{Entry{"EINVAL", 22}, "Invalid argument", nil},
	{Entry{"EMFILE", 24}, "Too many open files", []syscall.Errno{windows.ERROR_TOO_MANY_OPEN_FILES}},
	{Entry{"ENOTTY", 25}, "Inappropriate I/O control operation", []syscall.Errno{syscall.ENOTTY}},
	{Entry{"EFBIG", 27}, "File too large", nil},
	{Entry{"ENOSPC", 28}, "No space left on device", []syscall.Errno{windows.ERROR_DISK_FULL}},
	{Entry{"ESPIPE", 29}, "Invalid seek", []syscall.Errno{syscall.ESPIPE}},
	{Entry{"EROFS", 30}, "Read-only file system", nil},
	{Entry{"EPIPE", 32}, "Broken pipe", []syscall.Errno{syscall.EPIPE, windows.ERROR_BROKEN_PIPE, windows.ERROR_NO_DATA}},
	{Entry{"EDOM", 33}, "Domain error", nil},
	{Entry{"ERANGE", 34}, "Result too large", nil},
	{Entry{"ENAMETOOLONG", 38}, "Filename too long", nil},
	{Entry{"ENOSYS", 40}, "Function not implemented", []syscall.Errno{syscall.ENOSYS, syscall.EWINDOWS}},
	{Entry{"ENOTEMPTY", 41}, "Directory not empty", []syscall.Errno{windows.ERROR_DIR_NOT_EMPTY}},
	{Entry{"ENOTSUP", 129}, "not supported", nil},
	{Entry{"EWOULDBLOCK", 10035}, "A non-blocking socket operation could not be completed immediately", nil},
	{Entry{"EINPROGRESS", 10036}, "A blocking operation is currently executing", nil},
	{Entry{"EALREADY", 10037}, "An operation is already in progress", nil},
	{Entry{"ENOTSOCK", 10038}, "Not a socket", nil},
	{Entry{"EOPNOTSUPP", 10045}, "Operation not supported", nil},
	{Entry{"EADDRINUSE", 10048}, "Address in use", nil},
	{Entry{"EADDRNOTAVAIL", 10049}, "Address not available", nil},
	{Entry{"ECONNABORTED", 10053}, "Connection aborted", nil},
	{Entry{"ECONNRESET", 10054}, "Connection reset", nil},
	{Entry{"ENOTCONN", 10057}, "Not connected", nil},
	{Entry{"ESHUTDOWN", 10058}, "Cannot send after socket shutdown", nil},
	{Entry{"ETIMEDOUT", 10060}, "Connection timed out", nil},
	{Entry{"ECONNREFUSED", 10061}, "Connection refused", nil},
	{Entry{"ELOOP", 10062}, "Too many levels of symbolic links", nil},
}

// All lists the error numbers.
func All() []Entry {
	entries := make([]Entry, len(table))
	for i, row := range table {
		entries[i] = row.Entry
	}
	return entries
}

// Text is strerror.
func Text(number int) string {
	for _, row := range table {
		if row.Number == number {
			return row.text
		}
	}
	return "Unknown error"
}

func fromSystem(code syscall.Errno) int {
	const firstWinsock, lastWinsock = 10000, 11999
	if code >= firstWinsock && code <= lastWinsock {
		return int(code)
	}
	for _, row := range table {
		for _, known := range row.codes {
			if known == code {
				return row.Number
			}
		}
	}
	return Named("EINVAL")
}
