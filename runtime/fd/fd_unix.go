//go:build unix

package fd

import (
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"obtype/runtime/object"
)

// Open opens a file with the flags of package os. Children do not inherit it.
func Open(t *object.Thread, path string, flags, mode int) (fd int, err error) {
	return Retry(t, func() (int, error) { return unix.Open(path, flags|unix.O_CLOEXEC, uint32(mode)) })
}

// Retry makes a system call while other threads run, again if a signal cut it short.
func Retry(t *object.Thread, call func() (int, error)) (n int, err error) {
	for {
		t.Blocking(func() { n, err = call() })
		if err != unix.EINTR {
			return n, err
		}
		if err := t.Poll(); err != nil {
			return 0, err
		}
	}
}

// Read reads once. It returns 0 and no error at the end of the file.
func Read(t *object.Thread, fd int, buffer []byte) (int, error) {
	if len(buffer) > 0 {
		if err := awaitIfBlocking(t, fd, unix.POLLIN); err != nil {
			return 0, err
		}
	}
	return Retry(t, func() (int, error) { return unix.Read(fd, buffer) })
}

// Write writes once, and perhaps not everything.
func Write(t *object.Thread, fd int, data []byte) (int, error) {
	if fd > unix.Stderr && len(data) > 0 {
		if info, _ := Stat(fd); info.Mode&TypeMask == TypePipe {
			return writePipe(t, fd, data)
		}
	}
	return Retry(t, func() (int, error) { return unix.Write(fd, data) })
}

// writePipe writes in pieces that a ready pipe takes at once, so that a full one cannot hold up an interrupt.
func writePipe(t *object.Thread, fd int, data []byte) (written int, err error) {
	const piece = 4096
	for written < len(data) {
		if err := awaitIfBlocking(t, fd, unix.POLLOUT); err != nil {
			if written == 0 {
				return 0, err
			}
			t.Request(func(*object.Thread) error { return err }) // the caller must learn the count first
			break
		}
		n, err := Retry(t, func() (int, error) { return unix.Write(fd, data[written:min(written+piece, len(data))]) })
		if err != nil && written == 0 {
			return 0, err
		} else if err != nil {
			break
		}
		written += n
	}
	return written, nil
}

// awaitIfBlocking does a call's waiting for it, where an interrupt can be served.
func awaitIfBlocking(t *object.Thread, fd int, events int16) error {
	fds := []unix.PollFd{{Fd: int32(fd), Events: events}}
	if n, _ := unix.Poll(fds, 0); n > 0 || fd < 0 {
		return nil
	}
	flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
	wrongMode := unix.O_WRONLY
	if events == unix.POLLOUT {
		wrongMode = unix.O_RDONLY
	}
	if err != nil || flags&unix.O_NONBLOCK != 0 || flags&unix.O_ACCMODE == wrongMode {
		return nil // the call itself will say what is wrong
	}
	_, err = Poll(t, fds, object.Forever)
	return err
}

// A Watch is a file, the events to wait for, and those that came.
type Watch = unix.PollFd

// The events.
const (
	Readable, Writable, Urgent = unix.POLLIN, unix.POLLOUT, unix.POLLPRI
	Failed, HungUp, Invalid    = unix.POLLERR, unix.POLLHUP, unix.POLLNVAL
)

func pollOnce(watches []Watch, milliseconds int) (int, error) {
	return unix.Poll(watches, milliseconds)
}

// Seek moves the file's position and returns it.
func Seek(fd int, offset int64, whence int) (int64, error) { return unix.Seek(fd, offset, whence) }

// Close closes the file.
func Close(fd int) error { return unix.Close(fd) }

// Truncate sets the file's size.
func Truncate(fd int, size int64) error { return unix.Ftruncate(fd, size) }

// Sync writes the file to its disk.
func Sync(fd int) error { return unix.Fsync(fd) }

// IsTerminal is isatty.
func IsTerminal(fd int) bool { return term.IsTerminal(fd) }

// TerminalSize returns the columns and lines of a terminal.
func TerminalSize(fd int) (columns, lines int, err error) { return term.GetSize(fd) }

// Dup returns another number for the file.
func Dup(fd int) (int, error) { return unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0) }

// Pipe returns the two ends of a new pipe.
func Pipe() (read, write int, err error) {
	var ends [2]int
	if err := unix.Pipe(ends[:]); err != nil {
		return 0, 0, err
	}
	unix.CloseOnExec(ends[0])
	unix.CloseOnExec(ends[1])
	return ends[0], ends[1], nil
}

// Stat describes an open file.
func Stat(fd int) (Info, error) {
	var s unix.Stat_t
	err := unix.Fstat(fd, &s)
	return infoOf(&s), err
}

// StatPath describes a file or, unless follow is set, a symbolic link.
func StatPath(path string, follow bool) (Info, error) {
	stat := unix.Lstat
	if follow {
		stat = unix.Stat
	}
	var s unix.Stat_t
	err := stat(path, &s)
	return infoOf(&s), err
}

func infoOf(s *unix.Stat_t) Info {
	moment := func(ts unix.Timespec) Time { return Time{ts.Sec, ts.Nsec} }
	return Info{
		Mode: int(s.Mode), Links: int(s.Nlink), UID: int(s.Uid), GID: int(s.Gid),
		Inode: s.Ino, Device: uint64(s.Dev), RawDevice: uint64(s.Rdev),
		Size: s.Size, BlockSize: int64(s.Blksize), Blocks: s.Blocks,
		Accessed: moment(s.Atim), Modified: moment(s.Mtim), Changed: moment(s.Ctim),
	}
}
