package pyio

import (
	"strings"

	"obtype/runtime/codec"
	"obtype/runtime/fd"
	"obtype/runtime/fd/writers"
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

const openDoc = `Open a file, given by its path or descriptor, and return a stream.

mode has one of r (read), w (write from empty), x (create) and a (append),
perhaps with + (read and write), and b for bytes rather than text.

buffering is the size of the buffer: 0 for none, 1 for a line of text.

For text, encoding (by default UTF-8) and errors are as for bytes.decode.
With newline None, every line ending reads as \n; with '' endings are left
as they are; with '\n', '\r' or '\r\n', that is the ending read and written.

With closefd false, closing the stream leaves a given descriptor open.
opener(file, flags), if given, returns the descriptor to use.`

// openFunction returns the one object that is both builtins.open and _io.open.
func openFunction(t *thread) value {
	s := object.State[state](t)
	if s.open.IsNil() {
		const signature = "open($module, /, file, mode='r', buffering=-1, encoding=None, errors=None, newline=None, closefd=True, opener=None)"
		function := t.NewBuiltin(object.NewNativeDef(signature, openDoc, open), object.Nil)
		function.Module = t.Str("_io")
		s.open = function.Value()
	}
	return s.open
}

// request is the arguments of open.
type request struct {
	mode      string
	buffering int
	// textual holds encoding, errors and newline.
	textual [3]value
}

func (r *request) has(c rune) bool { return strings.ContainsRune(r.mode, c) }

func parseRequest(t *thread, args arguments) (r request, err error) {
	if r.mode, err = codec.Name(t, args.Opt(1), "r", "open", "argument 'mode'"); err != nil {
		return r, err
	}
	if r.buffering, err = container.IntOr(t, args.Opt(2), -1); err != nil {
		return r, err
	}
	for i, name := range [...]string{"encoding", "errors", "newline"} {
		r.textual[i] = args.Opt(3 + i).Or(object.None)
		if _, err := nameOrNone(t, r.textual[i], "", "open", name); err != nil {
			return r, err
		}
	}
	return r, nil
}

func (r *request) check(t *thread) error {
	purposes := 0
	for _, c := range r.mode {
		if !strings.ContainsRune("xrwa+tb", c) || strings.Count(r.mode, string(c)) > 1 {
			return t.Errorf(object.ValueError, "invalid mode: '%s'", r.mode)
		}
		purposes += strings.Count("xrwa", string(c))
	}
	switch {
	case r.has('t') && r.has('b'):
		return t.Errorf(object.ValueError, "can't have text and binary mode at once")
	case purposes > 1:
		return t.Errorf(object.ValueError, "must have exactly one of create/read/write/append mode")
	case !r.has('b'):
		return nil
	}
	for i, name := range [...]string{"an encoding", "an errors", "a newline"} {
		if !r.textual[i].IsNone() {
			return t.Errorf(object.ValueError, "binary mode doesn't take %s argument", name)
		}
	}
	if r.buffering == 1 {
		return t.Warnf(object.RuntimeWarning, "line buffering (buffering=1) isn't supported in binary mode, the default buffer size will be used")
	}
	return nil
}

func open(t *thread, _ value, args arguments) (value, error) {
	r, err := parseRequest(t, args)
	name := args[0]
	if err == nil && !t.HasIndex(name) && name.Kind() != object.KindFloat {
		name, err = fd.FSPath(t, name)
	}
	if err == nil {
		err = r.check(t)
	}
	if err != nil {
		return fail(err)
	}
	path := ""
	if kind := name.Kind(); kind == object.KindStr || kind == object.KindBytes {
		path, _ = fd.Path(t, name) // init reports a bad one
		writers.Settle(t, path)
	}
	raw := object.Make[file](t, fileType)
	if _, err := raw.init(t, arguments{name, t.Str(strings.ReplaceAll(r.mode, "t", "")), args.Opt(6), args.Opt(7)}); err != nil {
		return fail(err)
	}
	stream, err := r.layer(t, raw)
	if err != nil {
		return fail(later(err, errorOf(raw.close(t, nil))))
	}
	if raw.writable && r.buffering != 0 {
		writers.Add(t, &raw.Header, stream, path, r.holdsData(stream))
	}
	return stream, nil
}

// holdsData returns a test of whether the buffered stream that layer made has anything to flush.
func (r *request) holdsData(stream value) func() bool {
	if r.has('b') {
		return func() bool { return len(object.As[buffered](stream).pending) > 0 }
	}
	w := object.As[wrapper](stream)
	buffer := object.As[buffered](w.buffer)
	return func() bool { return len(w.pending)+len(buffer.pending) > 0 }
}

// layer puts a buffer over a file, and text over that, as far as the request goes.
func (r *request) layer(t *thread, raw *file) (value, error) {
	size, byLine := r.buffering, r.buffering == 1 || r.buffering < 0 && raw.isTerminal()
	switch {
	case size == 0 && r.has('b'):
		return raw.Value(), nil
	case size == 0:
		return refuse(t, object.ValueError, "can't have unbuffered text I/O")
	case size < 0 || byLine:
		size = raw.blockSize
	}
	buffer := newBuffered(t, raw)
	if err := buffer.init(t, raw.Value(), size, raw.readable, raw.writable); err != nil || r.has('b') {
		return object.OrError(buffer.Value(), err)
	}
	w := object.Make[wrapper](t, wrapperType)
	if _, err := w.init(t, arguments{buffer.Value(), r.textual[0], r.textual[1], r.textual[2], object.Bool(byLine)}); err != nil {
		return fail(err)
	}
	return object.OrError(w.Value(), t.SetAttrString(w.Value(), "mode", t.Str(r.mode)))
}

func newBuffered(t *thread, raw *file) *buffered {
	switch {
	case !raw.writable:
		return object.Make[buffered](t, readerType)
	case !raw.readable:
		return object.Make[buffered](t, writerType)
	}
	return object.Make[buffered](t, randomType)
}

func openCode(t *thread, _ value, args arguments) (value, error) {
	if args[0].Kind() != object.KindStr {
		return fail(t.ArgumentError("open_code", "argument 'path'", "str", args[0]))
	}
	return open(t, object.Nil, arguments{args[0], t.Str("rb")})
}

func textEncoding(t *thread, _ value, args arguments) (value, error) {
	if args[0].IsNone() {
		return t.Str("locale"), nil
	}
	return args[0], nil
}
