package strs

import (
	"obtype/runtime/codec"
	"obtype/runtime/format"
	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/text/ucd"
)

func init() {
	object.StrType.Define(defineStr)
	object.DeclareModule("builtins", func(m *object.ModuleBuilder) error {
		m.Func("chr($module, i, /)", "Return the character with the code point i.", chr)
		m.Func("ord($module, c, /)", "Return the code point of a string of one character.", ord)
		return nil
	})
}

func defineStr(b *object.Builder) {
	b.Doc("str(object='') -> str\nstr(bytes_or_buffer[, encoding[, errors]]) -> str\n\n" +
		"An immutable sequence of Unicode characters.\n\n" +
		"With an encoding or errors, decode a bytes-like object; otherwise ask the\nobject's __str__, which falls back on its __repr__.")
	b.Constructor("str(object='', encoding='utf-8', errors='strict')", newStr)
	b.Slots.Repr = func(t *thread, self value) (value, error) {
		var scratch text.Scratch
		defer scratch.Recycle()
		out := text.AppendQuoted(scratch.Start(len(self.Str().S)*9/8+2), self.Str().S)
		return t.CopyStr(out), nil
	}
	b.Slots.Str = func(t *thread, self value) (value, error) { return Text.same(t, self), nil }
	b.Slots.Hash = func(_ *thread, self value) (int64, error) { return self.Str().Hash(), nil }
	b.Method("encode($self, /, encoding='utf-8', errors='strict')",
		"Return the bytes that stand for the text in an encoding.\n\nerrors names the handler for characters that the encoding lacks.", encode)
	Text.Define(b)
	b.Method("casefold($self, /)", "Return a copy fit for comparing without regard to case.", Text.recaser(toFolded))
	b.Method("isdecimal($self, /)", "Tell whether there are decimal digits and nothing else.", Text.classTester(ucd.DecimalDigit, false))
	b.Method("isnumeric($self, /)", "Tell whether there are numerals and nothing else.", Text.classTester(ucd.Numeric, false))
	b.Method("isidentifier($self, /)", "Tell whether the text has the form of a Python name.", func(_ *thread, self value, _ arguments) (value, error) {
		return object.Bool(text.IsIdentifier(self.Str().S)), nil
	})
	b.Method("isprintable($self, /)", "Tell whether repr would show every character as it is.", Text.classTester(ucd.Printable, true))
	b.Method("translate($self, table, /)", "Return a copy with each character replaced by table[ord(character)].\n\n"+
		"That may be a code point, a string, or None to delete; a missing one stays.", translateText)
	b.RawMethod("format", "Return a copy with each {field} replaced by an argument.", formatArguments)
	b.Method("format_map($self, mapping, /)", "Return a copy with each {field} replaced by an item of mapping.", formatMapping)
	b.Method("__format__($self, format_spec, /)", "Return the text laid out as format_spec says.", func(t *thread, self value, args arguments) (value, error) {
		spec, err := Text.namedOperand(t, args[0], "__format__", "argument")
		if err != nil {
			return fail(err)
		}
		return format.Value(t, self, spec)
	})
	b.StaticMethod("maketrans(x, y=<unrepresentable>, z=<unrepresentable>, /)", "Return a table for str.translate.\n\n"+
		"Give a dict, or the characters x to replace by those of y, and z to delete.", makeTextTable)
	b.Method("__sizeof__($self, /)", "Return the bytes of memory that the string takes in CPython.", sizeOfStr)
	b.Method("__getnewargs__($self, /)", "", Text.newArguments)
}

func (f Family) newArguments(t *thread, self value, _ arguments) (value, error) {
	return t.Tuple(f.wrap(t, f.content(self))), nil
}

func newStr(t *thread, class value, args arguments) (result value, err error) {
	switch source := args.Opt(0); {
	case !args.Opt(1).IsNil() || !args.Opt(2).IsNil():
		result, err = decodeObject(t, source.Or(t.Bytes("")), args.Opt(1), args.Opt(2))
	case source.IsInt() && t.Observer() == nil:
		result = format.SmallInt(t, source.Int())
	case source.IsNil():
		result = t.Str("")
	default:
		var s *object.Str
		if s, err = t.ToStr(source); err == nil {
			result = s.Value()
		}
	}
	if err != nil {
		return fail(err)
	}
	return Text.instanceOf(t, class.AsType(), result), nil
}

func decodeObject(t *thread, source, encodingName, errorsName value) (value, error) {
	encoding, errors, err := codecNames(t, "str", encodingName, errorsName)
	if err != nil {
		return fail(err)
	}
	if source.Kind() == object.KindStr {
		return refuse(t, object.TypeError, "decoding str is not supported")
	}
	data, err := codec.Frozen(t, source)
	if err != nil {
		return refuse(t, object.TypeError, "decoding to str: need a bytes-like object, %s found", t.TypeName(source))
	}
	return codec.Decode(t, data, encoding, errors)
}

func encode(t *thread, self value, args arguments) (value, error) {
	encoding, errors, err := codecNames(t, "encode", args.Opt(0), args.Opt(1))
	if err != nil {
		return fail(err)
	}
	return codec.Encode(t, self.Str(), encoding, errors)
}

// sizeOfStr follows PEP 393: one, two or four bytes a character, and one more character to end it.
func sizeOfStr(t *thread, self value, _ arguments) (value, error) {
	const asciiHeader, compactHeader, subclassHeader = 40, 56, 64
	header := compactHeader
	if self.Exact() != object.KindStr {
		header = subclassHeader
	} else if self.Str().IsASCII() {
		header = asciiHeader
	}
	if s := self.Str(); len(s.S) == 2 && t.NewStr(s.S) == s {
		header += len(s.S) + 1 // the shared Latin-1 characters come with their UTF-8
	}
	return t.Int(header + (self.Str().Len()+1)*self.Str().CharSize()), nil
}

func chr(t *thread, _ value, args arguments) (value, error) {
	code, err := toCInt(t, args[0], 0)
	switch {
	case err != nil:
		return fail(err)
	case code < 0 || code > text.MaxRune:
		return refuse(t, object.ValueError, "chr() arg not in range(0x110000)")
	}
	return t.Char(rune(code)).Value(), nil
}

func ord(t *thread, _ value, args arguments) (value, error) {
	f := Text
	switch args[0].Kind() {
	case object.KindStr:
	case object.KindBytes:
		f = Bytes
	case object.KindByteArray:
		f = ByteArray
	default:
		return refuse(t, object.TypeError, "ord() expected string of length 1, but %s found", t.TypeName(args[0]))
	}
	if length := f.length(args[0]); length != 1 {
		return refuse(t, object.TypeError, "ord() expected a character, but string of length %d found", length)
	}
	code, _ := f.first(f.content(args[0]))
	return t.Int(int(code)), nil
}
