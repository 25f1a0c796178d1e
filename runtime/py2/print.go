package py2

import (
	"cmp"
	"slices"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/stdio"
	"obtype/runtime/text"
	"obtype/runtime/text/ucd"
	"obtype/runtime/types/container"
)

// file is one of the three standard streams. No other can be opened.
type file struct {
	object.Header
	stream    value // Python 3's
	writer    value // the write method of its buffer, once that has been used
	name      string
	softSpace bool
	// These are for writing unicode; empty means UTF-8, and strict.
	encoding, errors string
}

func setEncoding(stream value, encoding, errors string) {
	f := object.As[file](stream)
	f.encoding, f.errors = encoding, errors
}

var fileType = object.Declare[file]("file", nil)

func init() {
	fileType.Define(func(b *builder) {
		of := object.As[file]
		b.Doc("A standard stream.")
		b.Slots.New = func(t *thread, _ *object.Type, _ []value, _ *object.Tuple) (value, error) {
			return fail(unsupported(t, "opening files"))
		}
		mode := func(self value) string { return pick(of(self).name == "<stdin>", "r", "w") }
		b.Slots.Repr = func(t *thread, self value) (value, error) {
			return t.Sprintf("<open file '%s', mode '%s' at %#x>", of(self).name, mode(self), self.ID())
		}
		b.Method("write($self, text, /)", "Write a string.", func(t *thread, self value, args arguments) (value, error) {
			return container.NoneOr(of(self).write(t, args[0]))
		})
		b.Method("writelines($self, lines, /)", "Write each string.", func(t *thread, self value, args arguments) (value, error) {
			return container.NoneOr(t.Each(args[0], func(line value) error { return of(self).write(t, line) }))
		})
		for _, name := range [...]string{"flush", "isatty", "fileno"} {
			b.Method(name+"($self, /)", "", func(t *thread, self value, _ arguments) (value, error) { return t.CallMethod(of(self).stream, name) })
		}
		for _, name := range [...]string{"read", "readline"} {
			b.Method(name+"($self, size=-1, /)", "Return bytes from the stream.", func(t *thread, self value, args arguments) (value, error) {
				read, err := of(self).bufferMethod(t, name)
				if err != nil {
					return fail(err)
				}
				data, err := t.Call(read, args.Opt(0).Or(t.Int(-1)))
				if err != nil {
					return fail(err)
				}
				return newStr(t, data.Bytes().S), nil
			})
		}
		b.Slots.Iter = func(_ *thread, self value) (value, error) { return self, nil }
		b.Slots.Next = func(t *thread, self value) (value, error) {
			line, err := t.CallMethod(self, "readline")
			return pick(isEmptyText(line), object.Nil, line), err
		}
		b.Method("readlines($self, /)", "List the lines that are left.", nullary(listOf))
		for name, get := range map[string]func(value) string{
			"name": func(self value) string { return of(self).name }, "mode": mode,
			"encoding": func(self value) string { return cmp.Or(of(self).encoding, "UTF-8") },
		} {
			b.Member(name, "", func(t *thread, self value) (value, error) { return t.Str(get(self)), nil }, nil)
		}
		b.GetSet("closed", "", func(*thread, value) (value, error) { return object.False, nil }, nil)
		b.Member("softspace", "Whether print owes a space.", func(t *thread, self value) (value, error) { return t.Int(pick(of(self).softSpace, 1, 0)), nil },
			func(t *thread, self, v value) (err error) {
				of(self).softSpace, err = t.Flag(v, false)
				return err
			})
	})
}

func (f *file) bufferMethod(t *thread, name string) (value, error) {
	buffer, err := t.GetAttrString(f.stream, "buffer")
	if err != nil {
		return fail(err)
	}
	return t.GetAttrString(buffer, name)
}

func (f *file) write(t *thread, v value) (err error) {
	if v.Kind() != object.KindStr {
		return t.Errorf(object.TypeError, "expected a string or other character buffer object")
	}
	data := v.Str().S
	if !isUnicode(v) {
		data = narrow(data)
	} else if f.encoding != "" {
		encoded, err := encode(t, data, f.encoding, cmp.Or(f.errors, "strict"))
		if err != nil {
			return err
		}
		data = narrow(encoded.Str().S)
	}
	if f.softSpace = false; t.Observer() != nil {
		t.Emit(&object.Output{Text: readable(v.Str())})
		defer t.Observe(t.Observe(nil)) // the layers below are not the program's business
	}
	if f.writer.IsNil() {
		if f.writer, err = f.bufferMethod(t, "write"); err != nil {
			return err
		}
	}
	_, err = t.Call(f.writer, t.Bytes(data))
	if err == nil && (f.name == "<stderr>" || strings.Contains(data, "\n") && f.flushesLines(t)) {
		_, err = t.CallMethod(f.stream, "flush")
	}
	return err
}

func (f *file) flushesLines(t *thread) bool {
	flag, _ := t.GetAttrString(f.stream, "line_buffering")
	return flag.IsTrue()
}

func destination(t *thread, v value) (value, error) {
	if v.IsNone() {
		if v = stdio.Stream(t, stdio.Out); v.IsNil() {
			return fail(t.Errorf(object.RuntimeError, "lost sys.stdout"))
		}
	}
	return v, nil
}

// swapSoftSpace notes on any object whether print owes it a space, and returns what was noted before.
func swapSoftSpace(t *thread, out value, owed bool) (was bool) {
	if isA(out, fileType) {
		f := object.As[file](out)
		was, f.softSpace = f.softSpace, owed
		return was
	}
	old, _ := t.OptionalAttrString(out, "softspace")
	_ = t.SetAttrString(out, "softspace", t.Int(pick(owed, 1, 0))) // an object may refuse
	return (old.IsInt() || old.IsBool()) && old.Int() != 0
}

// writeObject writes str(v), or a unicode object as it is.
func writeObject(t *thread, out, v value) (err error) {
	write := object.Nil
	if !isA(out, fileType) {
		if write, err = t.GetAttrString(out, "write"); err != nil {
			return err
		}
	}
	if !isUnicode(v) {
		if v, err = object.StrResult(t.ToStr(v)); err != nil {
			return err
		}
	}
	if write.IsNil() {
		return object.As[file](out).write(t, v)
	}
	_, err = t.Call(write, v)
	return err
}

func printItem(t *thread, _ value, args arguments) (value, error) {
	out, err := destination(t, args[0])
	if err == nil && swapSoftSpace(t, out, false) {
		err = writeObject(t, out, t.Str(" "))
	}
	if err == nil {
		err = writeObject(t, out, args[1])
	}
	if err != nil {
		return fail(err)
	}
	if !endsInOddSpace(args[1]) {
		swapSoftSpace(t, out, true)
	}
	return args[0], nil
}

// endsInOddSpace reports whether v is a string that ends in white space other than " ".
func endsInOddSpace(v value) bool {
	if v.Kind() != object.KindStr || v.Str().S == "" {
		return false
	}
	last, _ := text.DecodeLast(v.Str().S)
	if isUnicode(v) {
		return last != ' ' && ucd.Is(last, ucd.Space)
	}
	return last < ' ' && isSpace(byte(last))
}

func printEnd(t *thread, _ value, args arguments) (value, error) {
	if args[1].IsFalse() {
		return object.None, nil
	}
	out, err := destination(t, args[0])
	if err == nil {
		if err = writeObject(t, out, t.Str("\n")); err == nil {
			swapSoftSpace(t, out, false)
		}
	}
	return container.NoneOr(err)
}

// endLine finishes what a print statement with a final comma left open.
func endLine(t *thread, _ value, _ arguments) (value, error) {
	if out := stdio.Stream(t, stdio.Out); !out.IsNil() && swapSoftSpace(t, out, false) {
		return container.NoneOr(writeObject(t, out, t.Str("\n")))
	}
	return object.None, nil
}

func printFunction(t *thread, _ value, args arguments) (value, error) {
	out, err := destination(t, args[2].Or(object.None))
	if err != nil || out.IsNone() {
		return container.NoneOr(err)
	}
	items, wide := args[3:], slices.ContainsFunc(args[:2], isUnicode) || slices.ContainsFunc(args[3:], isUnicode)
	marks := [...]value{textResult(t, " ", wide), textResult(t, "\n", wide)}
	for i, name := range [...]string{"sep", "end"} {
		if args[i].Kind() == object.KindStr {
			marks[i] = args[i]
		} else if !args[i].IsNilOrNone() {
			return typeError(t, "%s must be None, str or unicode, not %s", name, t.TypeName(args[i]))
		}
	}
	for i, item := range items {
		if i > 0 {
			err = writeObject(t, out, marks[0])
		}
		if err == nil {
			err = writeObject(t, out, item)
		}
		if err != nil {
			return fail(err)
		}
	}
	return container.NoneOr(writeObject(t, out, marks[1]))
}

func rawInput(t *thread, _ value, args arguments) (value, error) {
	prompt, err := t.ToStr(args.Opt(0).Or(t.Str("")))
	if err != nil {
		return fail(err)
	}
	in, out := stdio.Stream(t, stdio.In), stdio.Stream(t, stdio.Out)
	if !isA(in, fileType) || !isA(out, fileType) {
		return askStandIn(t, in, out, pick(args.Opt(0).IsNil(), object.Nil, prompt.Value()))
	}
	// Python 3's input knows how to ask a front end, if it finds its own streams.
	for name, stream := range map[string]value{"stdin": in, "__stdin__": in, "stdout": out} {
		defer t.Sys.SetString(t, name, t.Sys.GetString(name).Or(stream))
		t.Sys.SetString(t, name, object.As[file](stream).stream)
	}
	answer, err := callPython3(t, "input", t.Str(pick(swapSoftSpace(t, out, false), " ", "")+readable(prompt)))
	if err != nil {
		return fail(err)
	}
	return newStr(t, answer.Str().S), nil
}

// askStandIn is raw_input where a program has replaced a stream. The prompt may be Nil.
func askStandIn(t *thread, in, out, prompt value) (_ value, err error) {
	if in.IsNil() || out.IsNil() {
		return fail(t.Errorf(object.RuntimeError, "[raw_]input: lost sys.%s", pick(in.IsNil(), "stdin", "stdout")))
	}
	if swapSoftSpace(t, out, false) {
		err = writeObject(t, out, t.Str(" "))
	}
	if err == nil && !prompt.IsNil() {
		err = writeObject(t, out, prompt)
	}
	if err != nil {
		return fail(err)
	}
	switch line, err := t.CallMethod(in, "readline"); {
	case err != nil:
		return fail(err)
	case line.Kind() != object.KindStr:
		return typeError(t, "object.readline() returned non-string")
	case isEmptyText(line):
		return fail(t.Errorf(object.EOFError, "EOF when reading a line"))
	default:
		return textResult(t, strings.TrimSuffix(line.Str().S, "\n"), isUnicode(line)), nil
	}
}
