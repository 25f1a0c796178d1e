package pyio

import (
	"errors"
	"io"
	"math"
	"os"
	"strings"
	"syscall"

	"obtype/runtime/codec"
	"obtype/runtime/fd"
	"obtype/runtime/fd/writers"
	"obtype/runtime/heap"
	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/types/container"
	"obtype/runtime/types/exceptions"
)

// file is a FileIO.
type file struct {
	finalizing
	access
	descriptor   int
	isOpen, owns bool
	blockSize    int
	// seekability is positive or negative once a seek has told.
	seekability int8
	// source and sink stand in for the descriptor of a standard stream.
	source io.Reader
	sink   io.Writer
}

// access is what a mode such as "r+" allows.
type access struct {
	readable, writable bool
	purpose            byte // r, w, a or x
}

// wouldBlock is the count from a stream that does not wait, and would have had to.
const wouldBlock = -1

func init() { fileType.Define(defineFile) }

func defineFile(b *object.Builder) {
	b.Doc("FileIO(file, mode='r', closefd=True, opener=None)\n--\n\n" +
		"A file of the operating system, with no buffer.\n\nfile is a path or a file descriptor; mode is as for open, and always binary.")
	b.Slots.New, b.Slots.Repr = object.NewEmpty[file], getter((*file).repr)
	b.Initializer("FileIO(file, mode='r', closefd=True, opener=None)", bind((*file).init))
	open := func(signature string, f func(*file, *thread, arguments) (value, error)) {
		method(b, signature, bind(func(self *file, t *thread, args arguments) (value, error) {
			if err := self.check(t, true, ""); err != nil {
				return fail(err)
			}
			return f(self, t, args)
		}))
	}
	open("read($self, size=-1, /)", (*file).read)
	open("readall", func(f *file, t *thread, _ arguments) (value, error) { return f.readAll(t) })
	open("readinto($self, buffer, /)", func(f *file, t *thread, args arguments) (value, error) {
		room, err := target(t, "readinto", args[0])
		if err != nil {
			return fail(err)
		}
		return countOrNone(t)(f.readInto(t, room))
	})
	open("write($self, b, /)", func(f *file, t *thread, args arguments) (value, error) {
		data, err := t.BytesLike(args[0])
		if err != nil {
			return fail(err)
		}
		count, err := f.write(t, data)
		if err == nil && count < len(data) {
			err = t.Poll() // an interrupt may be what cut it short
		}
		return countOrNone(t)(count, err)
	})
	open("seek($self, pos, whence=0, /)", func(f *file, t *thread, args arguments) (value, error) {
		offset, whence, err := seekArguments(t, args)
		if err != nil {
			return fail(err)
		}
		return countOrNone(t)(f.seek(t, offset, whence))
	})
	open("tell", func(f *file, t *thread, _ arguments) (value, error) {
		return countOrNone(t)(f.seek(t, 0, io.SeekCurrent))
	})
	open("truncate($self, size=None, /)", (*file).truncate)
	method(b, "close", bind((*file).close))
	open("seekable", func(f *file, _ *thread, _ arguments) (value, error) { return object.Bool(f.isSeekable()), nil })
	open("readable", func(f *file, _ *thread, _ arguments) (value, error) { return object.Bool(f.readable), nil })
	open("writable", func(f *file, _ *thread, _ arguments) (value, error) { return object.Bool(f.writable), nil })
	open("fileno", func(f *file, t *thread, _ arguments) (value, error) { return t.Int(f.descriptor), nil })
	open("isatty", func(f *file, _ *thread, _ arguments) (value, error) { return object.Bool(f.isTerminal()), nil })
	method(b, "_dealloc_warn($self, source, /)", bind(func(f *file, t *thread, args arguments) (value, error) {
		f.warnUnclosed(t, args[0])
		return object.None, nil
	}))
	b.Member("_blksize", "", getter(func(f *file, t *thread) (value, error) { return t.Int(f.blockSize), nil }), nil)
	defineFinalizing(b)
	b.GetSet("closed", "Whether the file is closed.", getter(func(f *file, _ *thread) (value, error) { return object.Bool(!f.isOpen), nil }), nil)
	b.GetSet("closefd", "Whether close closes the descriptor.", getter(func(f *file, _ *thread) (value, error) { return object.Bool(f.owns), nil }), nil)
	b.GetSet("mode", "How the file was opened.", getter(func(f *file, t *thread) (value, error) { return t.Str(f.mode()), nil }), nil)
}

func countOrNone(t *thread) func(int, error) (value, error) {
	return func(count int, err error) (value, error) {
		if count == wouldBlock {
			return none(err)
		}
		return object.OrError(t.Int(count), err)
	}
}

func seekArguments(t *thread, args arguments) (offset, whence int, err error) {
	if offset, err = t.ToInt(args[0]); err == nil {
		whence, err = container.IntOr(t, args.Opt(1), io.SeekStart)
	}
	return offset, whence, err
}

func parseAccess(t *thread, mode string) (a access, err error) {
	purposes, updates := 0, 0
	for _, c := range []byte(mode) {
		switch c {
		case 'r', 'w', 'a', 'x':
			a.purpose = c
			purposes++
		case '+':
			updates++
		case 'b':
		default:
			return a, t.Errorf(object.ValueError, "invalid mode: %s", mode)
		}
	}
	if purposes != 1 || updates > 1 {
		return a, t.Errorf(object.ValueError, "Must have exactly one of create/read/write/append mode and at most one plus")
	}
	a.readable, a.writable = a.purpose == 'r' || updates > 0, a.purpose != 'r' || updates > 0
	return a, nil
}

func (a access) flags() int {
	flags := os.O_RDONLY
	switch {
	case a.readable && a.writable:
		flags = os.O_RDWR
	case a.writable:
		flags = os.O_WRONLY
	}
	switch a.purpose {
	case 'w':
		flags |= os.O_CREATE | os.O_TRUNC
	case 'a':
		flags |= os.O_CREATE | os.O_APPEND
	case 'x':
		flags |= os.O_CREATE | os.O_EXCL
	}
	return flags
}

func (a access) mode() string {
	switch {
	case a.readable && a.writable && a.purpose == 'w':
		return "rb+"
	case a.readable && a.writable:
		return string(a.purpose) + "b+"
	case a.purpose == 0:
		return "wb"
	}
	return string(a.purpose) + "b"
}

func (f *file) init(t *thread, args arguments) (value, error) {
	name := args[0]
	mode, err := codec.Name(t, args.Opt(1), "r", "FileIO", "argument 'mode'")
	if err != nil {
		return fail(err)
	}
	owns, err := t.Flag(args.Opt(2), true)
	if err == nil {
		err = f.release(t)
	}
	if err != nil {
		return fail(err)
	}
	path, descriptor, isDescriptor := "", 0, false
	if t.HasIndex(name) {
		descriptor, err = t.ToInt(name)
		isDescriptor = err == nil && descriptor <= math.MaxInt32 && descriptor >= math.MinInt32
	}
	if !isDescriptor {
		path, err = fd.Path(t, name)
	} else if descriptor < 0 {
		err = t.Errorf(object.ValueError, "negative file descriptor")
	}
	if err == nil {
		f.access, err = parseAccess(t, mode)
	}
	switch opener := args.Opt(3); {
	case err != nil || isDescriptor:
	case !owns:
		err = t.Errorf(object.ValueError, "Cannot use closefd=False with file name")
	case opener.IsNilOrNone():
		descriptor, err = fd.Open(t, path, f.flags(), 0o666)
		err = exceptions.FromOS(t, err, name)
	default:
		descriptor, err = callOpener(t, opener, name, f.flags())
	}
	if err != nil {
		return fail(err)
	}
	f.descriptor, f.isOpen, f.owns, f.seekability, f.source, f.sink = descriptor, true, !isDescriptor, 0, nil, nil
	if err := f.prepare(t, name); err != nil {
		_ = f.release(t) // the first error is the one to report
		return fail(err)
	}
	if f.owns = owns; owns {
		watch(t, &f.Header)
	}
	return object.None, nil
}

func callOpener(t *thread, opener, name value, flags int) (int, error) {
	result, err := t.Call(opener, name, t.Int(flags|syscall.O_CLOEXEC))
	if err != nil {
		return 0, err
	}
	if result.Kind() != object.KindInt {
		return 0, t.Errorf(object.TypeError, "expected integer from opener")
	}
	descriptor, err := t.ToInt(result)
	if descriptor < 0 {
		err = t.Errorf(object.ValueError, "opener returned %d", descriptor)
	}
	return descriptor, err
}

func (f *file) prepare(t *thread, name value) error {
	f.blockSize = defaultBufferSize
	switch info, err := fd.Stat(f.descriptor); {
	case errors.Is(err, syscall.EBADF):
		return exceptions.FromOS(t, err)
	case info.IsDir():
		return exceptions.FromOS(t, syscall.EISDIR, name)
	case info.BlockSize > 1:
		f.blockSize = int(info.BlockSize)
	}
	if f.purpose == 'a' {
		_, _ = f.seek(t, 0, io.SeekEnd) // a pipe has no end to go to
	}
	return t.SetAttrString(f.Value(), "name", name)
}

// check requires the file to be open, and allowed to do an action.
func (f *file) check(t *thread, allowed bool, action string) error {
	switch {
	case !f.isOpen:
		return t.Errorf(object.ValueError, "I/O operation on closed file")
	case !allowed:
		return unsupported(t, "File not open for "+action)
	}
	return nil
}

func transferred(t *thread, count int, err error) (int, error) {
	switch {
	case err == nil || err == io.EOF:
		return count, nil
	case errors.Is(err, syscall.EAGAIN):
		return wouldBlock, nil
	}
	return 0, exceptions.FromOS(t, err)
}

func (f *file) readInto(t *thread, room []byte) (count int, err error) {
	if err := f.check(t, f.readable, "reading"); err != nil {
		return 0, err
	}
	if f.source != nil {
		t.Blocking(func() { count, err = f.source.Read(room) })
	} else {
		count, err = fd.Read(t, f.descriptor, room)
	}
	return transferred(t, count, err)
}

func (f *file) write(t *thread, data []byte) (count int, err error) {
	if err := f.check(t, f.writable, "writing"); err != nil {
		return 0, err
	}
	if f.sink != nil {
		count, err = f.sink.Write(data)
	} else {
		count, err = fd.Write(t, f.descriptor, data)
	}
	return transferred(t, count, err)
}

func (f *file) read(t *thread, args arguments) (value, error) {
	size, err := sizeOrNone(t, args.Opt(0))
	if size < 0 {
		return f.readAll(t)
	}
	if err = later(err, t.CheckSize(size, 1)); err != nil {
		return fail(err)
	}
	room := text.Uninitialized(size)
	count, err := f.readInto(t, room)
	if count == wouldBlock || err != nil {
		return none(err)
	}
	return trimmed(t, room[:count]), nil
}

// trimmed returns bytes that take over data, unless most of its room would be wasted.
func trimmed(t *thread, data []byte) value {
	if len(data) < cap(data)/2 {
		return t.CopyBytes(data)
	}
	return t.BytesFrom(data)
}

// remaining guesses how much there is left to read.
func (f *file) remaining() int {
	if f.isSeekable() {
		position, _ := fd.Seek(f.descriptor, 0, io.SeekCurrent)
		info, _ := fd.Stat(f.descriptor)
		return int(max(info.Size-position, 0))
	}
	return 0
}

func (f *file) readAll(t *thread) (value, error) {
	var all []byte
	for more := f.remaining() + 1; ; more = len(all) + defaultBufferSize {
		if len(all) == cap(all) {
			if err := later(t.CheckSize(len(all)+more, 1), t.Poll()); err != nil {
				return fail(err)
			}
			all = append(text.Uninitialized(len(all) + more)[:0], all...)
		}
		count, err := f.readInto(t, all[len(all):cap(all)])
		switch {
		case err != nil || count == wouldBlock && len(all) == 0:
			return none(err)
		case count <= 0:
			return trimmed(t, all), nil
		}
		all = all[:len(all)+count]
	}
}

func (f *file) isVirtual() bool { return f.source != nil || f.sink != nil }

func (f *file) isTerminal() bool { return !f.isVirtual() && fd.IsTerminal(f.descriptor) }

func (f *file) trySeek(offset, whence int) (position int64, err error) {
	if f.isVirtual() {
		return 0, syscall.ESPIPE
	}
	position, err = fd.Seek(f.descriptor, int64(offset), whence)
	if err == nil {
		f.seekability = 1
	}
	return position, err
}

func (f *file) seek(t *thread, offset, whence int) (int, error) {
	if err := f.check(t, true, ""); err != nil {
		return 0, err
	}
	position, err := f.trySeek(offset, whence)
	return int(position), exceptions.FromOS(t, err)
}

func (f *file) isSeekable() bool {
	if f.seekability == 0 {
		f.seekability = -1
		_, _ = f.trySeek(0, io.SeekCurrent)
	}
	return f.seekability > 0
}

func (f *file) truncate(t *thread, args arguments) (value, error) {
	var size int
	err := f.check(t, f.writable, "writing")
	switch {
	case err != nil:
	case args.Opt(0).IsNilOrNone() || f.isVirtual():
		size, err = f.seek(t, 0, io.SeekCurrent)
	default:
		size, err = t.ToInt(args[0])
	}
	if err != nil {
		return fail(err)
	}
	return object.OrError(t.Int(size), exceptions.FromOS(t, fd.Truncate(f.descriptor, int64(size))))
}

func (f *file) release(t *thread) error {
	writers.Remove(t, &f.Header)
	mustClose := f.isOpen && f.owns
	if f.isOpen = false; mustClose {
		return exceptions.FromOS(t, fd.Close(f.descriptor))
	}
	return nil
}

func (f *file) close(t *thread, _ arguments) (value, error) {
	err := closeBase(t, f.Value())
	if f.dropped {
		f.warnUnclosed(t, f.Value())
	}
	return none(later(err, f.release(t)))
}

// warnUnclosed follows the dropping of the file, or of source, a stream above it.
func (f *file) warnUnclosed(t *thread, source value) {
	if f.isOpen && f.writable {
		heap.Of(t).NoteDrop()
	}
	if !f.isOpen || !f.owns {
		return
	}
	if err := t.Hooks.WarnAbout(t, object.ResourceWarning, "unclosed file "+t.ReprOr(source), source); t.Matches(err, object.Warning) {
		t.Hooks.Unraisable(t, err, "", f.Value())
	}
}

func (f *file) repr(t *thread) (value, error) {
	if !f.isOpen {
		return t.Str("<_io.FileIO [closed]>"), nil
	}
	return describeOnce(t, f.Value(), func() (value, error) {
		name, err := describeAttribute(t, f.Value(), "name")
		switch {
		case err != nil:
			return fail(err)
		case name == "":
			return t.Sprintf("<_io.FileIO fd=%d mode='%s' closefd=%s>", f.descriptor, f.mode(), object.Bool(f.owns))
		}
		return t.Sprintf("<_io.FileIO %s mode='%s' closefd=%s>", strings.TrimSpace(name), f.mode(), object.Bool(f.owns))
	})
}
