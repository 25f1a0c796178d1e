// Package multibyte is the modules under the library's Chinese codecs:
// _multibytecodec, _codecs_cn and _codecs_tw. Their fellows for other
// East Asian encodings are here only to refuse those by name.
package multibyte

import (
	"obtype/runtime/codec"
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

type (
	thread    = object.Thread
	value     = object.Value
	arguments = object.Args
)

// converter is a codec, or one of the four objects that use one on input in pieces.
type converter struct {
	object.Header
	codec  *codec.Multibyte
	errors string
	stream value
	// partial is the start of a sequence whose end has yet to come.
	partial string
}

var (
	codecType   = object.Declare[converter]("_multibytecodec.MultibyteCodec", nil)
	encoderType = object.Declare[converter]("_multibytecodec.MultibyteIncrementalEncoder", nil)
	decoderType = object.Declare[converter]("_multibytecodec.MultibyteIncrementalDecoder", nil)
	readerType  = object.Declare[converter]("_multibytecodec.MultibyteStreamReader", nil)
	writerType  = object.Declare[converter]("_multibytecodec.MultibyteStreamWriter", nil)
)

func init() {
	codecType.Define(defineCodec)
	encoderType.Define(defineEncoder)
	decoderType.Define(defineDecoder)
	readerType.Define(defineReader)
	writerType.Define(defineWriter)
	object.DeclareModule("_multibytecodec", func(m *object.ModuleBuilder) error {
		for _, spec := range [...]*object.Spec{encoderType, decoderType, readerType, writerType} {
			m.Type(spec)
		}
		return nil
	})
	for _, name := range [...]string{"_codecs_cn", "_codecs_tw", "_codecs_hk", "_codecs_jp", "_codecs_kr", "_codecs_iso2022"} {
		object.DeclareModule(name, func(m *object.ModuleBuilder) error {
			m.Func("getcodec($module, name, /)", "Return the codec with a name.", getCodec)
			return nil
		})
	}
}

func getCodec(t *thread, _ value, args arguments) (value, error) {
	name, err := codec.Name(t, args[0], "", "getcodec", "argument")
	if err != nil {
		return object.Nil, err
	}
	c := object.Make[converter](t, codecType)
	if c.codec = codec.Chinese(name); c.codec == nil {
		return object.Nil, t.Errorf(object.LookupError, "obtype does not support the encoding %s", name)
	}
	return c.Value(), nil
}

func method(b *object.Builder, signature, doc string, f func(*converter, *thread, arguments) (value, error)) {
	b.Method(signature, doc, func(t *thread, self value, args arguments) (value, error) {
		return f(object.As[converter](self), t, args)
	})
}

func handlerName(t *thread, function string, v value) (string, error) {
	if v.IsNone() {
		return codec.Strict, nil
	}
	return codec.Name(t, v, codec.Strict, function, "argument 'errors'")
}

func (c *converter) encode(t *thread, input value) (data value, length int, err error) {
	s, err := t.ToStr(input)
	if err != nil {
		return object.Nil, 0, err
	}
	encoded, err := c.codec.Encode(t, s, c.errors)
	return t.Bytes(encoded), s.Len(), err
}

func (c *converter) decode(t *thread, data string, final bool) (value, error) {
	data = c.partial + data
	s, consumed, err := c.codec.Decode(t, data, c.errors, final)
	if err == nil {
		c.partial = data[min(consumed, len(data)):]
	}
	return object.OrError(t.Str(s), err)
}

func defineCodec(b *object.Builder) {
	method(b, "encode($self, /, input, errors=None)", "Return the encoded bytes and the length of the input.", func(c *converter, t *thread, args arguments) (value, error) {
		errors, err := handlerName(t, "encode", args.Opt(1))
		if err != nil {
			return object.Nil, err
		}
		data, length, err := (&converter{codec: c.codec, errors: errors}).encode(t, args[0])
		return object.OrError(t.Tuple(data, t.Int(length)), err)
	})
	method(b, "decode($self, /, input, errors=None)", "Return the decoded text and the length of the input.", func(c *converter, t *thread, args arguments) (value, error) {
		data, err := codec.Frozen(t, args[0])
		if err != nil {
			return object.Nil, err
		}
		errors, err := handlerName(t, "decode", args.Opt(1))
		if err != nil {
			return object.Nil, err
		}
		s, err := (&converter{codec: c.codec, errors: errors}).decode(t, data, true)
		return object.OrError(t.Tuple(s, t.Int(len(data))), err)
	})
}

// defineUser starts a type whose subclasses name their codec in a class attribute.
func defineUser(b *object.Builder, hasStream bool) {
	parameters, errorsAt := "(errors='strict')", 0
	if hasStream {
		parameters, errorsAt = "(stream, errors='strict')", 1
		container.DefineMember(b, "stream", "", func(c *converter) value { return c.stream })
	}
	b.Constructor(b.Type.ShortName()+parameters, func(t *thread, class value, args arguments) (value, error) {
		named, err := t.GetAttrString(class, "codec")
		if err != nil {
			return object.Nil, err
		}
		if !t.HasType(named, codecType) {
			return object.Nil, t.Errorf(object.TypeError, "codec is unexpected type")
		}
		c := object.New[converter](t, class.AsType())
		if c.codec = object.As[converter](named).codec; hasStream {
			c.stream = args[0]
		}
		c.errors, err = handlerName(t, t.TypeName(c.Value()), args.Opt(errorsAt))
		return object.OrError(c.Value(), err)
	})
	b.Slots.Init = func(*thread, value, []value, *object.Tuple) error { return nil }
	method(b, "reset($self, /)", "Forget any unfinished input.", func(c *converter, _ *thread, _ arguments) (value, error) {
		c.partial = ""
		return object.None, nil
	})
	b.GetSet("errors", "The name of the error handler.", func(t *thread, self value) (value, error) {
		return t.Str(object.As[converter](self).errors), nil
	}, func(t *thread, self, v value) error {
		switch {
		case v.IsNil():
			return t.Errorf(object.AttributeError, "cannot delete attribute")
		case v.Kind() != object.KindStr:
			return t.Errorf(object.TypeError, "errors must be a string")
		}
		object.As[converter](self).errors = v.Str().S
		return nil
	})
}

func defineEncoder(b *object.Builder) {
	defineUser(b, false)
	method(b, "encode($self, /, input, final=False)", "Return the bytes of the next piece of text.", func(c *converter, t *thread, args arguments) (value, error) {
		data, _, err := c.encode(t, args[0])
		return object.OrError(data, err)
	})
	method(b, "getstate($self, /)", "Return 0, since these encodings remember nothing.", func(_ *converter, t *thread, _ arguments) (value, error) {
		return t.Int(0), nil
	})
	method(b, "setstate($self, state, /)", "Restore what getstate returned.", func(_ *converter, t *thread, args arguments) (value, error) {
		if args[0].Kind() != object.KindInt {
			return object.Nil, t.ArgumentError("setstate", "argument", "int", args[0])
		}
		return object.None, nil
	})
}

func defineDecoder(b *object.Builder) {
	defineUser(b, false)
	method(b, "decode($self, /, input, final=False)", "Return the text of the next piece of input.", func(c *converter, t *thread, args arguments) (value, error) {
		data, err := codec.Frozen(t, args[0])
		if err != nil {
			return object.Nil, err
		}
		final, err := t.Flag(args.Opt(1), false)
		if err != nil {
			return object.Nil, err
		}
		return c.decode(t, data, final)
	})
	method(b, "getstate($self, /)", "Return the input held back, and 0.", func(c *converter, t *thread, _ arguments) (value, error) {
		return t.Tuple(t.Bytes(c.partial), t.Int(0)), nil
	})
	method(b, "setstate($self, state, /)", "Restore what getstate returned.", func(c *converter, t *thread, args arguments) (value, error) {
		state := args[0]
		if state.Kind() != object.KindTuple || state.Tuple().Len() != 2 || state.Tuple().Items[0].Kind() != object.KindBytes {
			return object.Nil, t.Errorf(object.TypeError, "setstate(): illegal state argument")
		}
		c.partial = state.Tuple().Items[0].Bytes().S
		return object.None, nil
	})
}

func defineReader(b *object.Builder) {
	defineUser(b, true)
	method(b, "read($self, sizeobj=None, /)", "Read about so many bytes, or all, as text.", func(c *converter, t *thread, args arguments) (value, error) {
		return c.read(t, "read", args.Opt(0))
	})
	method(b, "readline($self, sizeobj=None, /)", "Read a line, or about so many bytes of it, as text.", func(c *converter, t *thread, args arguments) (value, error) {
		return c.read(t, "readline", args.Opt(0))
	})
	method(b, "readlines($self, sizehintobj=None, /)", "Read about so many bytes, or all, as lines.", func(c *converter, t *thread, args arguments) (value, error) {
		s, err := c.read(t, "read", args.Opt(0))
		if err != nil {
			return object.Nil, err
		}
		return t.CallMethod(s, "splitlines", object.True)
	})
}

// read asks the stream for more until it has a whole character or the end.
func (c *converter) read(t *thread, method string, size value) (value, error) {
	var args []value
	if !size.IsNilOrNone() {
		if size.Kind() != object.KindInt {
			return object.Nil, t.Errorf(object.TypeError, "arg 1 must be an integer")
		}
		if n, _ := size.Small(); n == 0 {
			return t.Str(""), nil
		} else if n > 0 {
			args = []value{size}
		}
	}
	for ; ; args[0] = t.Int(1) {
		data, err := t.CallMethod(c.stream, method, args...)
		if err != nil {
			return object.Nil, err
		}
		if data.Kind() != object.KindBytes {
			return object.Nil, t.Errorf(object.TypeError, "stream function returned a non-bytes object (%s)", t.TypeName(data))
		}
		final := args == nil || data.Bytes().S == ""
		if s, err := c.decode(t, data.Bytes().S, final); err != nil || final || s.Str().S != "" {
			return s, err
		}
	}
}

func defineWriter(b *object.Builder) {
	defineUser(b, true)
	method(b, "write($self, strobj, /)", "Encode text and write it.", func(c *converter, t *thread, args arguments) (value, error) {
		return container.NoneOr(c.write(t, args[0]))
	})
	method(b, "writelines($self, lines, /)", "Write each item of a sequence.", func(c *converter, t *thread, args arguments) (value, error) {
		return container.NoneOr(t.Each(args[0], func(line value) error { return c.write(t, line) }))
	})
}

func (c *converter) write(t *thread, input value) error {
	data, _, err := c.encode(t, input)
	if err == nil {
		_, err = t.CallMethod(c.stream, "write", data)
	}
	return err
}
