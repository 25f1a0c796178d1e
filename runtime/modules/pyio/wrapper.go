package pyio

import (
	"strings"

	"obtype/runtime/codec"
	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/types/container"
)

// wrapper is a TextIOWrapper.
type wrapper struct {
	finalizing
	buffer value
	// direct is buffer, if all three layers are exactly of our types.
	direct          *buffered `ref:"-"`
	ready, detached bool
	settings
	readable, writable, seekable, hasRead1 bool
	chunkSize                              int

	// encoder is Nil where decoder.builtin encodes too.
	encoder value
	pending []byte

	decoder decoder
	// decoded is the latest chunk, of which used bytes have been read.
	decoded    string
	used       int
	hasDecoded bool
	// telling is off during iteration, which skips the snapshots that tell needs.
	telling  bool
	snapshot snapshot
}

// settings are what reconfigure can change.
type settings struct {
	encoding, errors            string
	newline                     newline
	lineBuffering, writeThrough bool
}

// defaultEncoding is that of text files on every system.
const defaultEncoding = "UTF-8"

func init() { wrapperType.Define(defineWrapper) }

func defineWrapper(b *object.Builder) {
	const signature = "TextIOWrapper(buffer, encoding=None, errors=None, newline=None, line_buffering=False, write_through=False)"
	b.Doc(signature + "\n--\n\nA stream of text over a stream of bytes. The arguments are as for open.")
	b.Slots.New, b.Slots.Repr, b.Slots.Next = object.NewEmpty[wrapper], getter((*wrapper).repr), getter((*wrapper).next)
	b.Initializer(signature, bind((*wrapper).init))
	attached := func(signature string, f func(*wrapper, *thread, arguments) (value, error)) {
		method(b, signature, func(t *thread, self value, args arguments) (value, error) {
			w := object.As[wrapper](self)
			if err := w.checkAttached(t); err != nil {
				return fail(err)
			}
			return f(w, t, args)
		})
	}
	attached("detach", (*wrapper).detach)
	attached("reconfigure($self, /, *, encoding=None, errors=None, newline=None, line_buffering=None, write_through=None)", (*wrapper).reconfigure)
	attached("write($self, text, /)", func(w *wrapper, t *thread, args arguments) (value, error) {
		if args[0].Kind() != object.KindStr {
			return fail(t.ArgumentError("write", "argument", "str", args[0]))
		}
		return object.OrError(t.Int(args[0].Str().Len()), w.write(t, args[0].Str()))
	})
	attached("read($self, size=-1, /)", (*wrapper).read)
	attached("readline($self, size=-1, /)", func(w *wrapper, t *thread, args arguments) (value, error) {
		limit, err := container.IntOr(t, args.Opt(0), -1)
		if err != nil {
			return fail(err)
		}
		return w.readLine(t, limit)
	})
	attached("flush", (*wrapper).flush)
	attached("close", (*wrapper).close)
	for _, name := range [...]string{"fileno", "seekable", "readable", "writable", "isatty"} {
		attached(name, func(w *wrapper, t *thread, _ arguments) (value, error) { return t.CallMethod(w.buffer, name) })
	}
	attached("seek($self, cookie, whence=os.SEEK_SET, /)", (*wrapper).seek)
	attached("tell", (*wrapper).tell)
	attached("truncate($self, pos=None, /)", func(w *wrapper, t *thread, args arguments) (value, error) {
		if _, err := t.CallMethod(w.Value(), "flush"); err != nil {
			return fail(err)
		}
		return t.CallMethod(w.buffer, "truncate", args.Opt(0).Or(object.None))
	})
	defineWrapperAttributes(b)
}

func defineWrapperAttributes(b *object.Builder) {
	member := func(name string, get func(*wrapper, *thread) value) {
		b.Member(name, "", getter(func(w *wrapper, t *thread) (value, error) { return get(w, t), nil }), nil)
	}
	member("encoding", func(w *wrapper, t *thread) value {
		if w.encoding == "" {
			return object.None
		}
		return t.Str(w.encoding)
	})
	member("buffer", func(w *wrapper, _ *thread) value { return w.buffer.Or(object.None) })
	member("line_buffering", func(w *wrapper, _ *thread) value { return object.Bool(w.lineBuffering) })
	member("write_through", func(w *wrapper, _ *thread) value { return object.Bool(w.writeThrough) })
	defineFinalizing(b)
	for _, name := range [...]string{"name", "closed"} {
		b.GetSet(name, "", getter(func(w *wrapper, t *thread) (value, error) {
			if err := w.checkAttached(t); err != nil {
				return fail(err)
			}
			return t.GetAttrString(w.buffer, name)
		}), nil)
	}
	b.GetSet("newlines", "", getter(func(w *wrapper, t *thread) (value, error) {
		return object.OrError(w.decoder.endings.report(t), w.checkReady(t))
	}), nil)
	b.GetSet("errors", "", getter(func(w *wrapper, t *thread) (value, error) { return object.OrError(t.Str(w.errors), w.checkReady(t)) }), nil)
	b.GetSet("_CHUNK_SIZE", "", getter(func(w *wrapper, t *thread) (value, error) {
		return object.OrError(t.Int(w.chunkSize), w.checkAttached(t))
	}), func(t *thread, self, v value) error {
		if v.IsNil() {
			return t.Errorf(object.AttributeError, "cannot delete attribute")
		}
		size, err := t.ToIndex(v, object.ValueError)
		if err == nil && size <= 0 {
			err = t.Errorf(object.ValueError, "a strictly positive integer is required")
		}
		if err == nil {
			object.As[wrapper](self).chunkSize = size
		}
		return err
	})
}

// nameOrNone converts an argument that is a name, or None for fallback.
func nameOrNone(t *thread, v value, fallback, function, parameter string) (string, error) {
	switch {
	case v.IsNilOrNone():
		return fallback, nil
	case v.Kind() != object.KindStr:
		return "", t.ArgumentError(function, "argument '"+parameter+"'", "str or None", v)
	}
	return codec.Name(t, v, fallback, function, "")
}

// read applies the arguments encoding, errors and newline, of which the last changes nothing if it is Nil.
func (s *settings) read(t *thread, function string, encoding, errors, newline value) (err error) {
	if !encoding.IsNilOrNone() {
		s.errors = codec.Strict
	}
	if s.encoding, err = nameOrNone(t, encoding, s.encoding, function, "encoding"); err != nil {
		return err
	}
	if s.encoding == "locale" {
		s.encoding = defaultEncoding
	}
	if s.errors, err = nameOrNone(t, errors, s.errors, function, "errors"); err != nil || newline.IsNil() {
		return err
	}
	if _, err := nameOrNone(t, newline, "", function, "newline"); err != nil {
		return err
	}
	var ok bool
	if s.newline, ok = parseNewline(newline); !ok {
		return t.Errorf(object.ValueError, "illegal newline value: %s", s.newline.ending)
	}
	return nil
}

func (w *wrapper) init(t *thread, args arguments) (value, error) {
	w.ready, w.detached = false, false
	s, buffer := settings{encoding: defaultEncoding, errors: codec.Strict}, args[0]
	err := s.read(t, "TextIOWrapper", args.Opt(1), args.Opt(2), args.Opt(3).Or(object.None))
	for i, flag := range [...]*bool{&s.lineBuffering, &s.writeThrough} {
		if err == nil {
			*flag, err = t.Flag(args.Opt(4+i), false)
		}
	}
	for i, flag := range [...]*bool{&w.readable, &w.writable, &w.seekable} {
		if err == nil {
			*flag, err = asks(t, buffer, [...]string{"readable", "writable", "seekable"}[i])
		}
	}
	if err != nil {
		return fail(err)
	}
	read1, err := t.OptionalAttrString(buffer, "read1")
	if err == nil {
		w.hasRead1 = !read1.IsNil()
		err = w.attach(t, buffer, s)
	}
	if err == nil {
		watch(t, &w.Header)
	}
	return none(err)
}

func (w *wrapper) attach(t *thread, buffer value, s settings) error {
	w.buffer, w.direct, w.chunkSize, w.telling, w.pending = buffer, nil, defaultBufferSize, w.seekable, nil
	w.forgetInput()
	spec := t.TypeOf(buffer).Spec()
	if (spec == readerType || spec == writerType || spec == randomType) && w.Type().Spec() != nil && object.As[buffered](buffer).file != nil {
		w.direct = object.As[buffered](buffer)
	}
	err := w.configure(t, s)
	w.ready = err == nil
	return err
}

// configure adopts settings, with a new encoder and decoder.
func (w *wrapper) configure(t *thread, s settings) (err error) {
	d := decoder{builtin: codec.Builtin(s.encoding), errors: s.errors, universal: s.newline.ending == "", translating: s.newline.translating}
	var encoder value
	if wide, ok := d.builtin.(codec.Wide); d.builtin == nil || ok && wide.Order == codec.Marked {
		info, err := codec.LookupText(t, s.encoding, "codecs.open()")
		if d.builtin = nil; err == nil && w.readable {
			d.python, err = t.CallMethod(info, "incrementaldecoder", t.Str(s.errors))
		}
		if err == nil && w.writable {
			encoder, err = t.CallMethod(info, "incrementalencoder", t.Str(s.errors))
		}
		if err != nil {
			return err
		}
	}
	w.settings, w.decoder, w.encoder = s, d, encoder
	if !w.seekable || encoder.IsNil() {
		return nil
	}
	position, err := t.CallMethod(w.buffer, "tell")
	if err != nil || position.Is(t.Int(0)) {
		return err
	}
	return w.restartEncoder(t, false)
}

// restartEncoder tells the encoder whether it is at the start, where some write a mark.
func (w *wrapper) restartEncoder(t *thread, atStart bool) error {
	switch {
	case w.encoder.IsNil():
		return nil
	case atStart:
		return errorOf(t.CallMethod(w.encoder, "reset"))
	}
	return errorOf(t.CallMethod(w.encoder, "setstate", t.Int(0)))
}

func (w *wrapper) reconfigure(t *thread, args arguments) (value, error) {
	s := w.settings
	if err := s.read(t, "reconfigure", args.Opt(0), args.Opt(1), args.Opt(2)); err != nil {
		return fail(err)
	}
	recodes := !args.Opt(0).IsNilOrNone() || !args.Opt(1).IsNilOrNone() || !args.Opt(2).IsNil()
	if recodes && w.hasDecoded {
		return fail(unsupported(t, "It is not possible to set the encoding or newline of stream after the first read"))
	}
	for i, flag := range [...]*bool{&s.lineBuffering, &s.writeThrough} {
		if v := args.Opt(3 + i); !v.IsNilOrNone() {
			n, err := t.ToInt(v)
			if err != nil {
				return fail(err)
			}
			*flag = n != 0
		}
	}
	if _, err := t.CallMethod(w.Value(), "flush"); err != nil {
		return fail(err)
	}
	if recodes {
		return none(w.configure(t, s))
	}
	w.settings = s
	return object.None, nil
}

func (w *wrapper) checkReady(t *thread) error {
	if !w.ready {
		return t.Errorf(object.ValueError, "I/O operation on uninitialized object")
	}
	return nil
}

func (w *wrapper) checkAttached(t *thread) error {
	if w.detached {
		return t.Errorf(object.ValueError, "underlying buffer has been detached")
	}
	return w.checkReady(t)
}

func (w *wrapper) checkOpen(t *thread) error {
	if w.direct != nil && w.direct.file != nil && w.direct.file.isOpen {
		return nil
	}
	return checkOpen(t, w.Value())
}

func (w *wrapper) encode(t *thread, s *object.Str) (string, error) {
	if w.encoder.IsNil() {
		return w.decoder.builtin.Encode(t, s, w.errors)
	}
	data, err := t.CallMethod(w.encoder, "encode", s.Value())
	if err != nil {
		return "", err
	}
	if data.Kind() != object.KindBytes {
		return "", t.Errorf(object.TypeError, "encoder should return a bytes object, not '%s'", t.TypeName(data))
	}
	return data.Bytes().S, nil
}

func (w *wrapper) write(t *thread, s *object.Str) error {
	if err := w.checkOpen(t); err != nil {
		return err
	}
	if !w.writable {
		return unsupported(t, "not writable")
	}
	endsLine := w.lineBuffering && indexBreak(s.S) >= 0
	if ending := w.newline.ending; strings.HasPrefix(ending, "\r") {
		s = t.NewStr(strings.ReplaceAll(s.S, "\n", ending))
	} else if w.newline.translating && isWindows {
		s = t.NewStr(strings.ReplaceAll(s.S, "\n", "\r\n"))
	}
	data, err := w.encode(t, s)
	if err == nil && len(data) >= w.chunkSize {
		err = w.sendPending(t)
	}
	if err != nil {
		return err
	}
	w.pending = append(w.pending, data...)
	if endsLine || w.writeThrough || len(w.pending) >= w.chunkSize || w.direct != nil && w.direct.eager {
		err = w.sendPending(t)
	}
	if err == nil && endsLine {
		_, err = t.CallMethod(w.buffer, "flush")
	}
	if err == nil && w.readable {
		w.forgetInput()
		err = w.decoder.reset(t)
	}
	return err
}

func (w *wrapper) sendPending(t *thread) (err error) {
	data := w.pending
	if len(data) == 0 {
		return nil
	}
	w.pending = nil // the buffer's write may come back here
	if w.direct == nil {
		return errorOf(retrying(t, w.buffer, "write", t.BytesFrom(data)))
	}
	if err = w.direct.write(t, data); w.pending == nil && cap(data) <= 4*defaultBufferSize {
		w.pending = data[:0]
	}
	return err
}

func (w *wrapper) flush(t *thread, _ arguments) (value, error) {
	err := w.checkOpen(t)
	if err == nil {
		w.telling, err = w.seekable, w.sendPending(t)
	}
	if err != nil {
		return fail(err)
	}
	return t.CallMethod(w.buffer, "flush")
}

func (w *wrapper) close(t *thread, _ arguments) (value, error) {
	buffer := w.buffer
	if closed, err := isClosed(t, buffer); closed || err != nil {
		return none(err)
	}
	if w.dropped {
		_, _ = t.CallMethod(buffer, "_dealloc_warn", w.Value()) // few buffers have it
	}
	return none(later(errorOf(t.CallMethod(w.Value(), "flush")), errorOf(t.CallMethod(buffer, "close"))))
}

func (w *wrapper) detach(t *thread, _ arguments) (value, error) {
	if _, err := t.CallMethod(w.Value(), "flush"); err != nil {
		return fail(err)
	}
	buffer := w.buffer
	w.buffer, w.direct, w.detached = object.None, nil, true
	return buffer, nil
}

func (w *wrapper) repr(t *thread) (value, error) {
	if err := w.checkReady(t); err != nil {
		return fail(err)
	}
	return describeOnce(t, w.Value(), func() (value, error) {
		name, err := describeAttribute(t, w.Value(), "name")
		if err != nil {
			return fail(err)
		}
		mode, err := describeAttribute(t, w.Value(), "mode")
		return object.OrError(t.Str("<_io.TextIOWrapper"+name+mode+" encoding="+text.Quote(w.encoding)+">"), err)
	})
}
