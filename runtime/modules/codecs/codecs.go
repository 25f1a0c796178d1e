// Package codecs is the module _codecs, which presents package codec to Python.
package codecs

import (
	"fmt"

	"obtype/runtime/codec"
	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/types/container"
)

type (
	thread    = object.Thread
	value     = object.Value
	arguments = object.Args
)

func init() {
	object.DeclareModule("_codecs", func(m *object.ModuleBuilder) error {
		defineRegistry(m)
		defineConversions(m)
		return nil
	})
}

func defineRegistry(m *object.ModuleBuilder) {
	m.Func("register($module, search_function, /)", "Add a function that, given the name of an encoding, returns a CodecInfo or None.",
		func(t *thread, _ value, args arguments) (value, error) {
			return container.NoneOr(codec.Register(t, args[0]))
		})
	m.Func("unregister($module, search_function, /)", "Remove a search function, and forget the codecs found so far.",
		func(t *thread, _ value, args arguments) (value, error) {
			codec.Unregister(t, args[0])
			return object.None, nil
		})
	named := func(function, argument string, use func(*thread, string, arguments) (value, error)) object.Native {
		return func(t *thread, _ value, args arguments) (value, error) {
			name, err := codec.Name(t, args[0], "", function, argument)
			if err != nil {
				return object.Nil, err
			}
			return use(t, name, args)
		}
	}
	m.Func("lookup($module, encoding, /)", "Return the CodecInfo of an encoding.",
		named("lookup", "argument", func(t *thread, name string, _ arguments) (value, error) { return codec.Lookup(t, name) }))
	m.Func("encode($module, /, obj, encoding='utf-8', errors='strict')", "Encode obj with any registered codec.", apply("encode", codec.Encoding))
	m.Func("decode($module, /, obj, encoding='utf-8', errors='strict')", "Decode obj with any registered codec.", apply("decode", codec.Decoding))
	m.Func("register_error($module, errors, handler, /)", "Name an error handler: a function from a UnicodeError to a replacement and\nthe position to go on from.",
		named("register_error", "argument 1", func(t *thread, name string, args arguments) (value, error) {
			return container.NoneOr(codec.RegisterError(t, name, args[1]))
		}))
	m.Func("lookup_error($module, name, /)", "Return the error handler with a name.",
		named("lookup_error", "argument", func(t *thread, name string, _ arguments) (value, error) { return codec.LookupError(t, name) }))
}

func apply(function string, direction codec.Direction) object.Native {
	return func(t *thread, _ value, args arguments) (value, error) {
		encoding, err := codec.Name(t, args.Opt(1), "utf-8", function, "argument 'encoding'")
		if err == nil {
			_, err = codec.Name(t, args.Opt(2), "", function, "argument 'errors'")
		}
		if err != nil {
			return object.Nil, err
		}
		info, err := codec.Lookup(t, encoding)
		if err != nil {
			return object.Nil, err
		}
		return direction.Apply(t, info, args[0], encoding, args.Opt(2))
	}
}

// conversion is a pair of functions NAME_encode and NAME_decode.
type conversion struct {
	name  string
	codec codec.Codec
	// encodeMore and decodeMore are the parameters after errors.
	encodeMore, decodeMore string
}

const (
	encodeDoc = "Return the encoded bytes and the length of the input."
	decodeDoc = "Return the decoded text and how many bytes were used."
	// The last parameters of a decoder that takes input in pieces.
	piecewise, wholeByDefault = "final=False, ", "final=True, "
)

func defineConversions(m *object.ModuleBuilder) {
	conversions := []conversion{
		{"utf_8", codec.UTF8, "", piecewise},
		{"utf_7", codec.UTF7{}, "", piecewise},
		{"unicode_escape", codec.Escape{}, "", wholeByDefault},
		{"raw_unicode_escape", codec.Escape{Raw: true}, "", wholeByDefault},
		{"latin_1", codec.Latin1, "", ""},
		{"ascii", codec.ASCII, "", ""},
		{"charmap", codec.Charmap{}, "mapping=None, ", "mapping=None, "},
	}
	for _, size := range [...]int{2, 4} {
		name := fmt.Sprint("utf_", 8*size)
		conversions = append(conversions,
			conversion{name, codec.Wide{Size: size}, "byteorder=0, ", piecewise},
			conversion{name + "_le", codec.Wide{Size: size, Order: codec.Little}, "", piecewise},
			conversion{name + "_be", codec.Wide{Size: size, Order: codec.Big}, "", piecewise})
		m.Func(name+"_ex_decode($module, data, errors=None, byteorder=0, final=False, /)",
			"Return the decoded text, how many bytes were used, and their order.", decodeWithOrder(name+"_ex_decode", size))
	}
	for _, c := range conversions {
		m.Func(c.name+"_encode($module, str, errors=None, "+c.encodeMore+"/)", encodeDoc, c.encode)
		m.Func(c.name+"_decode($module, data, errors=None, "+c.decodeMore+"/)", decodeDoc, c.decode)
	}
	m.Func("escape_encode($module, data, errors=None, /)", encodeDoc, func(t *thread, _ value, args arguments) (value, error) {
		if args[0].Kind() != object.KindBytes {
			return object.Nil, t.ArgumentError("escape_encode", "argument 1", "bytes", args[0])
		}
		data := args[0].Bytes().S
		return t.Tuple(t.BytesFrom(text.AppendEscapedBytes(nil, data, '\'')), t.Int(len(data))), nil
	})
	m.Func("escape_decode($module, data, errors=None, /)", decodeDoc, func(t *thread, _ value, args arguments) (value, error) {
		data, errors, err := decoderInput(t, "escape_decode", args, true)
		if err != nil {
			return object.Nil, err
		}
		out, err := codec.Unescape(t, data, errors)
		return object.OrError(t.Tuple(t.BytesFrom(out), t.Int(len(data))), err)
	})
	m.Func("readbuffer_encode($module, data, errors=None, /)", encodeDoc, func(t *thread, _ value, args arguments) (value, error) {
		data, _, err := decoderInput(t, "readbuffer_encode", args, true)
		return object.OrError(t.Tuple(t.Bytes(data), t.Int(len(data))), err)
	})
	m.Func("charmap_build($module, map, /)", "Return the mapping for charmap_encode that undoes a table for charmap_decode.", invertTable)
}

func handlerName(t *thread, function string, v value) (string, error) {
	switch {
	case v.IsNilOrNone():
		return codec.Strict, nil
	case v.Kind() != object.KindStr:
		return "", t.ArgumentError(function, "argument 2", "str or None", v)
	}
	return codec.Name(t, v, "", function, "")
}

func decoderInput(t *thread, function string, args arguments, acceptsText bool) (data, errors string, err error) {
	if acceptsText && args[0].Kind() == object.KindStr {
		data, err = codec.UTF8.Encode(t, args[0].Str(), codec.Strict)
	} else {
		data, err = codec.Frozen(t, args[0])
	}
	if err == nil {
		errors, err = handlerName(t, function, args.Opt(1))
	}
	return data, errors, err
}

// refine applies the argument mapping or byteorder.
func refine(t *thread, base codec.Codec, argument value) (codec.Codec, error) {
	switch c := base.(type) {
	case codec.Charmap:
		if argument.IsNilOrNone() {
			return codec.Latin1, nil
		}
		return codec.Charmap{Mapping: argument}, nil
	case codec.Wide:
		order, err := container.IntOr(t, argument, int(c.Order))
		return codec.Wide{Size: c.Size, Order: codec.ByteOrder(min(max(order, -1), 1))}, err
	}
	return base, nil
}

func (c conversion) encode(t *thread, _ value, args arguments) (value, error) {
	if args[0].Kind() != object.KindStr {
		return object.Nil, t.ArgumentError(c.name+"_encode", "argument 1", "str", args[0])
	}
	errors, err := handlerName(t, c.name+"_encode", args.Opt(1))
	if err == nil {
		c.codec, err = refine(t, c.codec, args.Opt(2))
	}
	if err != nil {
		return object.Nil, err
	}
	data, err := c.codec.Encode(t, args[0].Str(), errors)
	return object.OrError(t.Tuple(t.Bytes(data), t.Int(args[0].Str().Len())), err)
}

func (c conversion) decode(t *thread, _ value, args arguments) (value, error) {
	data, errors, err := decoderInput(t, c.name+"_decode", args, c.decodeMore == wholeByDefault)
	final := c.decodeMore != piecewise
	switch {
	case err != nil:
	case c.decodeMore == piecewise || c.decodeMore == wholeByDefault:
		final, err = t.Flag(args.Opt(2), final)
	default:
		c.codec, err = refine(t, c.codec, args.Opt(2))
	}
	if err != nil {
		return object.Nil, err
	}
	s, consumed, err := c.codec.Decode(t, data, errors, final)
	if final {
		consumed = len(data)
	}
	return object.OrError(t.Tuple(t.Str(s), t.Int(consumed)), err)
}

func decodeWithOrder(function string, size int) object.Native {
	return func(t *thread, _ value, args arguments) (value, error) {
		data, errors, err := decoderInput(t, function, args, false)
		if err != nil {
			return object.Nil, err
		}
		wide, err := refine(t, codec.Wide{Size: size}, args.Opt(2))
		if err != nil {
			return object.Nil, err
		}
		final, err := t.Flag(args.Opt(3), false)
		if err != nil {
			return object.Nil, err
		}
		s, consumed, err := wide.Decode(t, data, errors, final)
		return object.OrError(t.Tuple(t.Str(s), t.Int(consumed), t.Int(int(wide.(codec.Wide).OrderOf(data)))), err)
	}
}

func invertTable(t *thread, _ value, args arguments) (value, error) {
	if args[0].Kind() != object.KindStr {
		return object.Nil, t.ArgumentError("charmap_build", "argument", "str", args[0])
	}
	mapping := t.NewDict()
	for b, r := range text.Runes(args[0].Str().S) {
		if r == codec.Undefined || b > 0xFF {
			continue
		}
		if err := mapping.Set(t, t.Int(int(r)), t.Int(b)); err != nil {
			return object.Nil, err
		}
	}
	return mapping.Value(), nil
}
