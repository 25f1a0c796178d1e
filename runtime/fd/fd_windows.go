package fd

import (
	"errors"
	"hash/maphash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/windows"
	"golang.org/x/term"

	"obtype/runtime/object"
)

// Temporary is O_TEMPORARY: the file is deleted when it is closed.
const Temporary = windows.O_FILE_FLAG_DELETE_ON_CLOSE

// table numbers the open files, as the C runtime does for a process.
var table = struct {
	sync.Mutex
	files []*os.File
}{files: []*os.File{os.Stdin, os.Stdout, os.Stderr}}

// Adopt gives a file a number.
func Adopt(file *os.File) int {
	table.Lock()
	defer table.Unlock()
	if free := slices.Index(table.files, nil); free >= 0 {
		table.files[free] = file
		return free
	}
	table.files = append(table.files, file)
	return len(table.files) - 1
}

// File returns the file with a number. If there is none it is nil, whose methods all fail.
func File(fd int) *os.File {
	table.Lock()
	defer table.Unlock()
	if fd < 0 || fd >= len(table.files) {
		return nil
	}
	return table.files[fd]
}

func checked(err error) error {
	if errors.Is(err, os.ErrInvalid) {
		return syscall.EBADF
	}
	return err
}

// Open opens a file with the flags of package os.
func Open(_ *object.Thread, path string, flags, mode int) (fd int, err error) {
	file, err := os.OpenFile(path, flags, fs.FileMode(mode&0o777))
	if err != nil {
		return -1, err
	}
	return Adopt(file), nil
}

// Read reads once. It returns 0 and no error at the end of the file.
func Read(t *object.Thread, fd int, buffer []byte) (n int, err error) {
	t.Blocking(func() { n, err = File(fd).Read(buffer) })
	if err == io.EOF {
		err = nil
	}
	return n, checked(err)
}

// Write writes once, and perhaps not everything.
func Write(t *object.Thread, fd int, data []byte) (n int, err error) {
	t.Blocking(func() { n, err = File(fd).Write(data) })
	return n, checked(err)
}

// Seek moves the file's position and returns it.
func Seek(fd int, offset int64, whence int) (int64, error) {
	position, err := File(fd).Seek(offset, whence)
	return position, checked(err)
}

// Close closes the file.
func Close(fd int) error {
	file := File(fd)
	if file == nil {
		return syscall.EBADF
	}
	table.Lock()
	table.files[fd] = nil
	table.Unlock()
	return file.Close()
}

// Truncate sets the file's size.
func Truncate(fd int, size int64) error { return checked(File(fd).Truncate(size)) }

// Sync writes the file to its disk.
func Sync(fd int) error { return checked(File(fd).Sync()) }

// IsTerminal is isatty.
func IsTerminal(fd int) bool { return term.IsTerminal(int(File(fd).Fd())) }

// TerminalSize returns the columns and lines of a terminal.
func TerminalSize(fd int) (columns, lines int, err error) { return term.GetSize(int(File(fd).Fd())) }

// Dup returns another number for the file.
func Dup(fd int) (int, error) {
	file, self := File(fd), windows.CurrentProcess()
	if file == nil {
		return -1, syscall.EBADF
	}
	var handle windows.Handle
	if err := windows.DuplicateHandle(self, windows.Handle(file.Fd()), self, &handle, 0, false, windows.DUPLICATE_SAME_ACCESS); err != nil {
		return -1, err
	}
	return Adopt(os.NewFile(uintptr(handle), file.Name())), nil
}

// Pipe returns the two ends of a new pipe.
func Pipe() (read, write int, err error) {
	r, w, err := os.Pipe()
	if err != nil {
		return 0, 0, err
	}
	return Adopt(r), Adopt(w), nil
}

// Stat describes an open file.
func Stat(fd int) (Info, error) {
	file := File(fd)
	info, err := file.Stat()
	if err != nil {
		return Info{}, checked(err)
	}
	return infoOf(file.Name(), info), nil
}

// StatPath describes a file or, unless follow is set, a symbolic link.
func StatPath(path string, follow bool) (Info, error) {
	stat := os.Lstat
	if follow {
		stat = os.Stat
	}
	info, err := stat(path)
	if err != nil {
		return Info{}, err
	}
	return infoOf(path, info), nil
}

var inodeSeed = maphash.MakeSeed()

func infoOf(path string, file fs.FileInfo) Info {
	info := Info{Mode: int(file.Mode().Perm()), Links: 1, Size: file.Size(), BlockSize: 8192}
	switch mode := file.Mode(); {
	case mode&fs.ModeSymlink != 0:
		info.Mode |= TypeLink
	case mode.IsDir():
		info.Mode |= TypeDirectory
	case mode&fs.ModeNamedPipe != 0:
		info.Mode |= TypePipe
	case mode&fs.ModeCharDevice != 0:
		info.Mode |= TypeCharacter
	default:
		info.Mode |= TypeRegular
	}
	// Go hides the file's index, so its full path stands in when files are compared.
	if absolute, err := filepath.Abs(path); err == nil {
		info.Inode = maphash.String(inodeSeed, strings.ToLower(absolute))
	}
	if data, ok := file.Sys().(*syscall.Win32FileAttributeData); ok {
		moment := func(ft syscall.Filetime) Time { return Time{ft.Nanoseconds() / 1e9, ft.Nanoseconds() % 1e9} }
		info.Accessed, info.Modified, info.Changed = moment(data.LastAccessTime), moment(data.LastWriteTime), moment(data.CreationTime)
	}
	return info
}
