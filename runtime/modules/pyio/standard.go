package pyio

import (
	"io"

	"obtype/runtime/codec"
	"obtype/runtime/object"
)

// Standard describes sys.stdin, sys.stdout or sys.stderr.
type Standard struct {
	Name string // such as "stdout"
	// Fd is read if it is 0, and otherwise written, unless Reader or Writer stands in for it.
	Fd     int
	Reader io.Reader
	Writer io.Writer
	Errors string // the error handler; by default strict
	// LineBuffered is implied for a terminal. Unbuffered passes every write on at once.
	LineBuffered, Unbuffered bool
}

// NewStandardStream returns a TextIOWrapper in UTF-8, with the usual layers under it.
func NewStandardStream(t *thread, s Standard) (value, error) {
	raw := object.Make[file](t, fileType)
	raw.descriptor, raw.isOpen, raw.blockSize, raw.source, raw.sink = s.Fd, true, defaultBufferSize, s.Reader, s.Writer
	if raw.access = (access{writable: true, purpose: 'w'}); s.Fd == 0 {
		raw.access = access{readable: true, purpose: 'r'}
	}
	buffer := newBuffered(t, raw)
	buffer.attach(t, raw.Value(), defaultBufferSize, raw.readable, raw.writable)
	buffer.eager = s.Unbuffered
	if s.Errors == "" {
		s.Errors = codec.Strict
	}
	w := object.Make[wrapper](t, wrapperType)
	w.readable, w.writable, w.seekable, w.hasRead1 = raw.readable, raw.writable, raw.isSeekable(), true
	// Only on Windows does CPython translate what it reads; elsewhere "\r" is data.
	lines := newline{ending: "\n"}
	if isWindows && raw.readable {
		lines = newline{translating: true}
	}
	err := w.attach(t, buffer.Value(), settings{encoding: "utf-8", errors: s.Errors, newline: lines, lineBuffering: s.LineBuffered || raw.isTerminal()})
	if err == nil {
		err = later(t.SetAttrString(raw.Value(), "name", t.Str("<"+s.Name+">")), t.SetAttrString(w.Value(), "mode", t.Str(string(raw.purpose))))
	}
	return object.OrError(w.Value(), err)
}

var nameWrite = object.NewName("write")

// isPlainText reports whether stream is one of our text streams, working and with its own write.
func isPlainText(t *thread, stream value) bool {
	switch t.TypeOf(stream).Spec() {
	case wrapperType:
		if w := object.As[wrapper](stream); !w.ready || w.detached {
			return false
		}
	case stringIOType:
		if s := object.As[stringIO](stream); !s.ready || s.closed {
			return false
		}
	default:
		return false
	}
	return stream.Header().OwnAttribute(t.Name(nameWrite)).IsNil()
}

// Write is stream.write(s), with no method call where none could be observed.
func Write(t *thread, stream value, s *object.Str) error {
	switch {
	case !isPlainText(t, stream):
		return errorOf(t.CallMethod(stream, "write", s.Value()))
	case t.TypeOf(stream).Spec() == wrapperType:
		return object.As[wrapper](stream).write(t, s)
	}
	return object.As[stringIO](stream).write(t, s)
}
