package pyio

import (
	"bytes"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// closedMark is the attribute that IOBase.close sets.
const closedMark = "__IOBase_closed"

func init() {
	ioBaseType.Define(defineIOBase)
	rawBaseType.Define(func(b *object.Builder) {
		b.Doc("The base of binary streams with no buffer.")
		method(b, "read($self, size=-1, /)", readThroughReadinto)
		method(b, "readall", readAllThroughRead)
		for _, name := range [...]string{"readinto", "write"} {
			method(b, name+"($self, /, *args)", func(t *thread, _ value, _ arguments) (value, error) {
				return fail(t.Raise(object.NotImplementedError))
			})
		}
	})
	bufferedBaseType.Define(func(b *object.Builder) {
		b.Doc("The base of binary streams that read and write as much as they are asked to.")
		method(b, "detach", lacking("detach"))
		method(b, "read($self, size=-1, /)", lacking("read"))
		method(b, "read1($self, size=-1, /)", lacking("read1"))
		method(b, "readinto($self, buffer, /)", readintoThrough("readinto", "read"))
		method(b, "readinto1($self, buffer, /)", readintoThrough("readinto1", "read1"))
		method(b, "write($self, b, /)", lacking("write"))
	})
	textBaseType.Define(func(b *object.Builder) {
		b.Doc("The base of streams of text.")
		method(b, "detach", lacking("detach"))
		method(b, "read($self, size=-1, /)", lacking("read"))
		method(b, "readline($self, size=-1, /)", lacking("readline"))
		method(b, "write($self, s, /)", lacking("write"))
		absent := func(*thread, value) (value, error) { return object.None, nil }
		b.GetSet("encoding", "The name of the encoding.", absent, nil)
		b.GetSet("newlines", "The line endings translated so far.", absent, nil)
		b.GetSet("errors", "The name of the error handler.", absent, nil)
	})
}

func lacking(name string) object.Native {
	return func(t *thread, _ value, _ arguments) (value, error) { return fail(unsupported(t, name)) }
}

func defineIOBase(b *object.Builder) {
	b.Doc("The base of all streams.\n\nA stream iterates over its lines, and closes itself at the end of a with statement.")
	b.Slots.Iter, b.Slots.Next, b.Slots.Finalize = ifOpen, nextLine, finalize
	method(b, "seek($self, offset, whence=os.SEEK_SET, /)", lacking("seek"))
	method(b, "tell", func(t *thread, self value, _ arguments) (value, error) {
		return t.CallMethod(self, "seek", t.Int(0), t.Int(1))
	})
	method(b, "truncate($self, size=None, /)", lacking("truncate"))
	method(b, "flush", func(t *thread, self value, _ arguments) (value, error) {
		closed, err := isMarkedClosed(t, self)
		if closed.IsTrue() {
			err = closedError(t)
		}
		return none(err)
	})
	method(b, "close", func(t *thread, self value, _ arguments) (value, error) { return none(closeBase(t, self)) })
	for _, name := range [...]string{"seekable", "readable", "writable"} {
		method(b, name, func(*thread, value, arguments) (value, error) { return object.False, nil })
	}
	method(b, "_checkClosed", func(t *thread, self value, _ arguments) (value, error) { return none(checkOpen(t, self)) })
	for _, names := range [...][2]string{{"_checkSeekable", "seekable"}, {"_checkReadable", "readable"}, {"_checkWritable", "writable"}} {
		method(b, names[0], func(t *thread, self value, _ arguments) (value, error) {
			return object.OrError(object.True, checkAble(t, self, names[1]))
		})
	}
	method(b, "fileno", lacking("fileno"))
	method(b, "isatty", func(t *thread, self value, _ arguments) (value, error) {
		return object.OrError(object.False, checkOpen(t, self))
	})
	method(b, "__enter__", func(t *thread, self value, _ arguments) (value, error) { return ifOpen(t, self) })
	method(b, "__exit__($self, /, *args)", func(t *thread, self value, _ arguments) (value, error) { return t.CallMethod(self, "close") })
	method(b, "readline($self, size=-1, /)", readlineThroughRead)
	method(b, "readlines($self, hint=-1, /)", func(t *thread, self value, args arguments) (value, error) {
		hint, err := sizeOrNone(t, args.Opt(0))
		if err != nil {
			return fail(err)
		}
		return readLines(t, self, hint)
	})
	method(b, "writelines($self, lines, /)", func(t *thread, self value, args arguments) (value, error) {
		if err := checkOpen(t, self); err != nil {
			return fail(err)
		}
		return none(t.Each(args[0], func(line value) error {
			if line.Kind() == object.KindStr && isPlainText(t, self) {
				return Write(t, self, line.Str())
			}
			return errorOf(retrying(t, self, "write", line))
		}))
	})
	b.DictAttribute()
	b.GetSet("closed", "", isMarkedClosed, nil)
}

func isMarkedClosed(t *thread, self value) (value, error) {
	mark, err := t.OptionalAttrString(self, closedMark)
	return object.OrError(object.Bool(!mark.IsNil()), err)
}

func isClosed(t *thread, stream value) (bool, error) {
	closed, err := t.GetAttrString(stream, "closed")
	if err != nil {
		return false, err
	}
	return t.Truth(closed)
}

func checkOpen(t *thread, self value) error {
	closed, err := isClosed(t, self)
	switch {
	case closed:
		return closedError(t)
	case t.Matches(err, object.AttributeError):
		return nil
	}
	return err
}

func ifOpen(t *thread, self value) (value, error) { return object.OrError(self, checkOpen(t, self)) }

// checkAble requires a stream to be readable, writable or seekable.
func checkAble(t *thread, stream value, ability string) error {
	answer, err := t.CallMethod(stream, ability)
	if err == nil && !answer.IsTrue() {
		return unsupported(t, "File or stream is not "+ability+".")
	}
	return err
}

func closeBase(t *thread, self value) error {
	if closed, err := isMarkedClosed(t, self); err != nil || closed.IsTrue() {
		return err
	}
	_, err := t.CallMethod(self, "flush")
	return later(err, t.SetAttrString(self, closedMark, object.True))
}

// finalize closes a stream that was dropped. As in CPython, a failure is silent.
func finalize(t *thread, self value) error {
	if closed, err := isClosed(t, self); err == nil && !closed {
		_ = t.SetAttrString(self, "_finalizing", object.True)
		_, _ = t.CallMethod(self, "close")
	}
	return nil
}

// finalizing is embedded by the streams that warn when they are dropped while open.
type finalizing struct {
	object.Header
	dropped bool
}

func defineFinalizing(b *object.Builder) {
	refusePickle := func(t *thread, self value, _ arguments) (value, error) {
		return refuse(t, object.TypeError, "cannot pickle '%s' instances", t.TypeOf(self).ShortName())
	}
	method(b, "__reduce__($self, /, *args)", refusePickle)
	method(b, "__reduce_ex__($self, /, *args)", refusePickle)
	b.Member("_finalizing", "", func(_ *thread, self value) (value, error) {
		return object.Bool(object.As[finalizing](self).dropped), nil
	}, func(t *thread, self, v value) error {
		if !v.IsBool() {
			return t.Errorf(object.TypeError, "attribute value type must be bool")
		}
		object.As[finalizing](self).dropped = v.IsTrue()
		return nil
	})
}

// describeOnce builds a repr that shows attributes, which could hold the stream itself.
func describeOnce(t *thread, self value, describe func() (value, error)) (value, error) {
	if !t.EnterRepr(self) {
		return refuse(t, object.RuntimeError, "reentrant call inside %s.__repr__", t.TypeName(self))
	}
	defer t.LeaveRepr()
	return describe()
}

// describeAttribute returns " name=value" for a repr, or "" if there is no such attribute.
func describeAttribute(t *thread, self value, name string) (string, error) {
	attribute, err := t.OptionalAttrString(self, name)
	if attribute.IsNil() {
		if t.Matches(err, object.ValueError) {
			err = nil // the stream is detached
		}
		return "", err
	}
	shown, err := t.Repr(attribute)
	if err != nil {
		return "", err
	}
	return " " + name + "=" + shown.S, nil
}

func nextLine(t *thread, self value) (value, error) {
	line, err := t.CallMethod(self, "readline")
	if err != nil {
		return fail(err)
	}
	if length, err := t.Len(line); length <= 0 {
		return fail(err)
	}
	return line, nil
}

func readLines(t *thread, self value, hint int) (value, error) {
	lines, total := t.NewList(nil), 0
	iterator, err := t.Iter(self)
	for err == nil && (hint <= 0 || total <= hint) {
		var line value
		if line, err = t.Next(iterator); line.IsNil() {
			break
		}
		if lines.Append(line); hint > 0 {
			var length int
			length, err = t.Len(line)
			total += length
		}
	}
	return object.OrError(lines.Value(), err)
}

// fetch calls peek or read on behalf of readline.
func fetch(t *thread, self value, method string, size int) ([]byte, error) {
	data, err := retrying(t, self, method, t.Int(size))
	if err != nil {
		return nil, err
	}
	if data.Kind() != object.KindBytes {
		return nil, t.Errorf(object.OSError, "%s() should have returned a bytes object, not '%s'", method, t.TypeName(data))
	}
	return t.BytesLike(data)
}

// lineLength returns the length of the first line of data, but at most limit unless that is negative.
func lineLength(data []byte, limit int) (length int, complete bool) {
	if limit >= 0 && len(data) >= limit {
		data, complete = data[:limit], true
	}
	if at := bytes.IndexByte(data, '\n'); at >= 0 {
		return at + 1, true
	}
	return len(data), complete
}

func readlineThroughRead(t *thread, self value, args arguments) (value, error) {
	limit, err := sizeOrNone(t, args.Opt(0))
	if err != nil {
		return fail(err)
	}
	peek, err := t.OptionalAttrString(self, "peek")
	var line []byte
	for err == nil && (limit < 0 || len(line) < limit) && !bytes.HasSuffix(line, []byte("\n")) {
		var data []byte
		if !peek.IsNil() {
			if data, err = fetch(t, self, "peek", 1); err != nil {
				break
			}
		}
		size, _ := lineLength(data, limit-len(line))
		if data, err = fetch(t, self, "read", max(size, 1)); len(data) == 0 {
			break
		}
		line = append(line, data...)
	}
	return object.OrError(t.BytesFrom(line), err)
}

func readThroughReadinto(t *thread, self value, args arguments) (value, error) {
	size, err := container.IntOr(t, args.Opt(0), -1)
	if size < 0 {
		return t.CallMethod(self, "readall")
	}
	if err = later(err, t.CheckSize(size, 1)); err != nil {
		return fail(err)
	}
	room := t.NewByteArray(make([]byte, size))
	result, err := t.CallMethod(self, "readinto", room.Value())
	if err != nil || result.IsNone() {
		return result, err
	}
	count, err := t.ToIndex(result, object.ValueError)
	switch {
	case err != nil:
		return fail(err)
	case count < 0 || count > len(room.B):
		return refuse(t, object.ValueError, "readinto returned %d outside buffer size %d", count, size)
	}
	return t.CopyBytes(room.B[:count]), nil
}

// drain calls read until it gives nothing more, and returns that after all. It is None if there is nothing yet.
func drain(t *thread, stream value, all []byte, args ...value) (value, error) {
	for {
		data, err := retrying(t, stream, "read", args...)
		switch {
		case err != nil || data.IsNone() && len(all) == 0:
			return data, err
		case !data.IsNone() && data.Kind() != object.KindBytes:
			return refuse(t, object.TypeError, "read() should return bytes")
		case data.IsNone() || data.Bytes().S == "":
			return t.BytesFrom(all), nil
		}
		all = append(all, data.Bytes().S...)
		if err := later(t.CheckSize(len(all), 1), t.Poll()); err != nil {
			return fail(err)
		}
	}
}

func readAllThroughRead(t *thread, self value, _ arguments) (value, error) {
	return drain(t, self, nil, t.Int(defaultBufferSize))
}

func readintoThrough(name, read string) object.Native {
	return func(t *thread, self value, args arguments) (value, error) {
		room, err := target(t, name, args[0])
		if err != nil {
			return fail(err)
		}
		data, err := t.CallMethod(self, read, t.Int(len(room)))
		switch {
		case err != nil:
			return fail(err)
		case data.Kind() != object.KindBytes:
			return refuse(t, object.TypeError, "read() should return bytes")
		case len(data.Bytes().S) > len(room):
			return refuse(t, object.ValueError, "read() returned too much data: %d bytes requested, %d returned", len(room), len(data.Bytes().S))
		}
		return t.Int(copy(room, data.Bytes().S)), nil
	}
}
