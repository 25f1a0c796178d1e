package pyio

import (
	"strings"

	"obtype/runtime/codec"
	"obtype/runtime/object"
	"obtype/runtime/text"
)

// newline is the argument of that name: "" accepts any line ending, and translating turns each into "\n".
type newline struct {
	ending      string
	translating bool
}

func parseNewline(v value) (n newline, ok bool) {
	if v.IsNilOrNone() {
		return newline{translating: true}, true
	}
	n.ending = v.Str().S
	return n, n.ending == "" || n.ending == "\n" || n.ending == "\r" || n.ending == "\r\n"
}

// lineEnd returns the length of the first line of s, or -1 if it has no ending.
func (n newline) lineEnd(s string) int {
	ending := n.ending
	switch {
	case n.translating:
		ending = "\n"
	case ending == "":
		at := indexBreak(s)
		switch {
		case at < 0:
			return -1
		case strings.HasPrefix(s[at:], "\r\n"):
			return at + 2
		}
		return at + 1
	}
	if at := strings.Index(s, ending); at >= 0 {
		return at + len(ending)
	}
	return -1
}

// indexBreak returns where the first "\r" or "\n" is, or -1.
func indexBreak(s string) int {
	at := 0
	for ; at+8 <= len(s); at += 8 {
		if w := text.WordAt(s, at); text.MarkEqual(w, '\r')|text.MarkEqual(w, '\n') != 0 {
			break
		}
	}
	for ; at < len(s); at++ {
		if s[at] == '\r' || s[at] == '\n' {
			return at
		}
	}
	return -1
}

// endings notes which line endings go by, and keeps "\r\n" in one piece.
type endings struct {
	heldCR bool
	seen   [3]bool // "\r", "\n", "\r\n"
}

func (e *endings) pass(s string, translating, final bool) string {
	if e.heldCR && (s != "" || final) {
		s, e.heldCR = "\r"+s, false
	}
	if !final && strings.HasSuffix(s, "\r") {
		s, e.heldCR = s[:len(s)-1], true
	}
	if strings.IndexByte(s, '\r') < 0 {
		e.seen[1] = e.seen[1] || strings.IndexByte(s, '\n') >= 0
		return s
	}
	both := strings.Count(s, "\r\n")
	hasCR := strings.Count(s, "\r") > both
	e.seen = [3]bool{e.seen[0] || hasCR, e.seen[1] || strings.Count(s, "\n") > both, e.seen[2] || both > 0}
	if translating {
		s = strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
	}
	return s
}

// report is the attribute newlines.
func (e *endings) report(t *thread) value {
	var seen []value
	for i, ending := range [...]string{"\r", "\n", "\r\n"} {
		if e.seen[i] {
			seen = append(seen, t.Str(ending))
		}
	}
	switch len(seen) {
	case 0:
		return object.None
	case 1:
		return seen[0]
	}
	return t.Tuple(seen...)
}

// decoder turns bytes into text piece by piece, and deals with line endings.
type decoder struct {
	// Either builtin is set, with its handler and the bytes it has left over, or python is.
	builtin         codec.Codec
	errors, partial string
	python          value

	universal, translating bool
	endings                endings
}

func (d *decoder) decode(t *thread, data string, final bool) (string, error) {
	if d.builtin == nil {
		return d.decodeObject(t, t.Bytes(data), final)
	}
	data = d.partial + data
	s, consumed, err := d.builtin.Decode(t, data, d.errors, final)
	if err != nil {
		return "", err
	}
	d.partial = data[min(consumed, len(data)):]
	return d.finish(s, final), nil
}

func (d *decoder) decodeObject(t *thread, input value, final bool) (_ string, err error) {
	if !d.python.IsNilOrNone() {
		if input, err = t.CallMethod(d.python, "decode", input, object.Bool(final)); err != nil {
			return "", err
		}
	}
	if input.Kind() != object.KindStr {
		return "", t.Errorf(object.TypeError, "decoder should return a string result, not '%s'", t.TypeName(input))
	}
	return d.finish(input.Str().S, final), nil
}

func (d *decoder) finish(s string, final bool) string {
	if d.universal {
		return d.endings.pass(s, d.translating, final)
	}
	return s
}

// state returns the bytes not yet decoded, and a number for all else that the decoder remembers.
func (d *decoder) state(t *thread) (partial string, flags int, err error) {
	if partial = d.partial; !d.python.IsNilOrNone() {
		state, err := t.CallMethod(d.python, "getstate")
		if err == nil {
			partial, flags, err = parseDecoderState(t, state)
		}
		if err != nil {
			return "", 0, err
		}
	}
	if d.universal {
		if flags <<= 1; d.endings.heldCR {
			flags |= 1
		}
	}
	return partial, flags, nil
}

func parseDecoderState(t *thread, state value) (partial string, flags int, err error) {
	if state.Kind() != object.KindTuple || state.Tuple().Len() != 2 {
		return "", 0, t.Errorf(object.TypeError, "illegal decoder state")
	}
	items := state.Tuple().Items
	if items[0].Kind() != object.KindBytes {
		return "", 0, t.Errorf(object.TypeError, "illegal decoder state: the first item should be a bytes object, not '%s'", t.TypeName(items[0]))
	}
	flags, err = t.ToInt(items[1])
	return items[0].Bytes().S, flags, err
}

func (d *decoder) setState(t *thread, partial string, flags int) error {
	if d.universal {
		d.endings.heldCR, flags = flags&1 != 0, flags>>1
	}
	if d.python.IsNilOrNone() {
		d.partial = partial
		return nil
	}
	return errorOf(t.CallMethod(d.python, "setstate", t.Tuple(t.Bytes(partial), t.Int(flags))))
}

func (d *decoder) reset(t *thread) error {
	if d.partial, d.endings = "", (endings{}); d.python.IsNilOrNone() {
		return nil
	}
	return errorOf(t.CallMethod(d.python, "reset"))
}

// newlineDecoder is an IncrementalNewlineDecoder.
type newlineDecoder struct {
	object.Header
	decoder
}

func init() { newlineType.Define(defineNewlineDecoder) }

func (d *newlineDecoder) check(t *thread) error {
	if d.python.IsNil() {
		return t.Errorf(object.ValueError, "IncrementalNewlineDecoder.__init__() not called")
	}
	return nil
}

func defineNewlineDecoder(b *object.Builder) {
	const signature = "IncrementalNewlineDecoder(decoder, translate, errors='strict')"
	b.Doc(signature + "\n--\n\nWraps an incremental decoder, or None, to note line endings and perhaps turn\nthem all into \\n.")
	b.Slots.New = object.NewEmpty[newlineDecoder]
	b.Initializer(signature, bind(func(d *newlineDecoder, t *thread, args arguments) (value, error) {
		translating, err := t.Truth(args[1])
		d.decoder = decoder{python: args[0], universal: true, translating: translating}
		return none(err)
	}))
	ready := func(signature, doc string, f func(*newlineDecoder, *thread, arguments) (value, error)) {
		b.Method(signature, doc, bind(func(d *newlineDecoder, t *thread, args arguments) (value, error) {
			if err := d.check(t); err != nil {
				return fail(err)
			}
			return f(d, t, args)
		}))
	}
	ready("decode($self, /, input, final=False)", "Return the text of the next piece of input.", func(d *newlineDecoder, t *thread, args arguments) (value, error) {
		final, err := t.Flag(args.Opt(1), false)
		if err != nil {
			return fail(err)
		}
		s, err := d.decodeObject(t, args[0], final)
		return object.OrError(t.Str(s), err)
	})
	ready("getstate($self, /)", "Return the input held back, and a number for the rest of the state.", func(d *newlineDecoder, t *thread, _ arguments) (value, error) {
		partial, flags, err := d.state(t)
		return object.OrError(t.Tuple(t.Bytes(partial), t.Int(flags)), err)
	})
	ready("setstate($self, state, /)", "Restore what getstate returned.", func(d *newlineDecoder, t *thread, args arguments) (value, error) {
		if args[0].Kind() != object.KindTuple {
			return refuse(t, object.TypeError, "state argument must be a tuple")
		}
		partial, flags, err := parseDecoderState(t, args[0])
		if err != nil {
			return fail(err)
		}
		return none(d.setState(t, partial, flags))
	})
	ready("reset($self, /)", "Forget all input.", func(d *newlineDecoder, t *thread, _ arguments) (value, error) { return none(d.reset(t)) })
	b.GetSet("newlines", "", getter(func(d *newlineDecoder, t *thread) (value, error) {
		return object.OrError(d.endings.report(t), d.check(t))
	}), nil)
}

// prefix returns the first count characters of s, or all if count is negative.
func prefix(s string, count int) string {
	if count < 0 || count >= len(s) {
		return s
	}
	return s[:text.Skip(s, count)]
}
