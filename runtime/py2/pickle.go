package py2

import (
	"cmp"
	"encoding/binary"
	"math"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// defineUnpickling adds what 2.7's pickle has from cStringIO.
func defineUnpickling(m *module) error {
	read, readLine := object.NewNativeDef("read(count, /)", "", readBytes), object.NewNativeDef("readline()", "", readBytes)
	m.function("_readers(data, /)", "Return read and readline for a str.", unary(func(t *thread, data value) (value, error) {
		if data.Kind() != object.KindStr {
			return fail(t.ArgumentError("StringIO", "argument 1", "string or buffer", data))
		}
		data, err := toStr(t, data)
		source := t.NewList([]value{data, t.Int(0)}).Value()
		return object.OrError(t.Tuple(t.NewBuiltin(read, source).Value(), t.NewBuiltin(readLine, source).Value()), err)
	}))
	return defineFloatPacking(m)
}

// readBytes takes so many bytes, or else a line, from a list of a str and an offset in it.
func readBytes(t *thread, source value, args arguments) (value, error) {
	state := source.List().Items
	data, from := state[0].Str(), state[1].Int()
	rest, end := data.S[from:], 0
	if len(args) == 0 {
		end = cmp.Or(strings.IndexByte(rest, '\n')+1, len(rest))
	} else {
		count, err := cInteger(t, args[0])
		if err != nil {
			return fail(err)
		}
		for ; count != 0 && end < len(rest); count-- {
			end += text.Width(rest[end])
		}
	}
	state[1] = t.Int(from + end)
	return t.Substr(data, rest[:end]), nil
}

func defineFloatPacking(m *module) error {
	m.function("_pack_float(x, /)", "Return the 8 bytes of a float, the sign's first.", unary(func(t *thread, x value) (value, error) {
		if x.Kind() != object.KindFloat {
			return typeError(t, "a float is required")
		}
		return newStr(t, string(binary.BigEndian.AppendUint64(nil, math.Float64bits(x.Real())))), nil
	}))
	m.function("_unpack_float(data, /)", "Return the float that 8 such bytes stand for.", unary(func(t *thread, data value) (value, error) {
		if !isStr(data) || data.Str().Len() != 8 {
			return valueError(t, "unpack requires a string argument of length 8")
		}
		return t.Float(math.Float64frombits(binary.BigEndian.Uint64([]byte(narrow(data.Str().S))))), nil
	}))
	return nil
}
