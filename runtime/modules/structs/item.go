package structs

import (
	"encoding/binary"
	"math"
	"math/bits"

	"obtype/runtime/numeric"
	"obtype/runtime/object"
)

func (l *layout) store(b []byte, word uint64) {
	if l.bigEndian {
		word = bits.ReverseBytes64(word << (64 - 8*len(b)))
	}
	switch len(b) {
	case 1:
		b[0] = byte(word)
	case 2:
		binary.LittleEndian.PutUint16(b, uint16(word))
	case 4:
		binary.LittleEndian.PutUint32(b, uint32(word))
	default:
		binary.LittleEndian.PutUint64(b, word)
	}
}

func (l *layout) load(b []byte) (word uint64) {
	switch len(b) {
	case 1:
		word = uint64(b[0])
	case 2:
		word = uint64(binary.LittleEndian.Uint16(b))
	case 4:
		word = uint64(binary.LittleEndian.Uint32(b))
	default:
		word = binary.LittleEndian.Uint64(b)
	}
	if l.bigEndian {
		return bits.ReverseBytes64(word) >> (64 - 8*len(b))
	}
	return word
}

func isSigned(code byte) bool { return code >= 'a' }

// encode fills b with values, of which there are as many as the layout has items.
func (l *layout) encode(t *object.Thread, b []byte, values []object.Value) error {
	clear(b)
	for _, f := range l.fields {
		for i, v := range values[:f.count] {
			if err := l.encodeItem(t, f.code, b[f.offset+i*f.size:][:f.size], v); err != nil {
				if v.Kind() == object.KindInt && t.Matches(err, object.OverflowError) {
					return fail(t, "int too large to convert")
				}
				return err
			}
		}
		values = values[f.count:]
	}
	return nil
}

func (l *layout) encodeItem(t *object.Thread, code byte, b []byte, v object.Value) (err error) {
	var word uint64
	switch code {
	case 's', 'p':
		return encodeString(t, code, b, v)
	case 'c':
		if v.Kind() != object.KindBytes || len(v.Bytes().S) != 1 {
			return fail(t, "char format requires a bytes object of length 1")
		}
		word = uint64(v.Bytes().S[0])
	case '?':
		var truth bool
		truth, err = t.Truth(v)
		word = uint64(object.Bool(truth).Int())
	case 'e', 'f', 'd':
		word, err = l.floatBits(t, code, v)
	default:
		word, err = intBits(t, code, len(b), v)
	}
	l.store(b, word)
	return err
}

func encodeString(t *object.Thread, code byte, b []byte, v object.Value) error {
	if v.Kind() != object.KindBytes && v.Kind() != object.KindByteArray {
		return fail(t, "argument for '%c' must be a bytes object", code)
	}
	data, err := t.BytesLike(v)
	if code == 's' {
		copy(b, data)
	} else if len(b) > 0 {
		b[0] = byte(min(copy(b[1:], data), math.MaxUint8))
	}
	return err
}

func (l *layout) floatBits(t *object.Thread, code byte, v object.Value) (uint64, error) {
	x, err := t.ToFloat(v)
	if err != nil {
		return 0, fail(t, "required argument is not a float")
	}
	word, fits := math.Float64bits(x), true
	switch code {
	case 'e':
		var half uint16
		half, fits = numeric.ToHalf(x)
		word = uint64(half)
	case 'f':
		word = uint64(math.Float32bits(float32(x)))
		fits = l.native || math.IsInf(x, 0) || !math.IsInf(float64(float32(x)), 0)
	}
	if !fits {
		return 0, t.Errorf(object.OverflowError, "float too large to pack with %c format", code)
	}
	return word, nil
}

func intBits(t *object.Thread, code byte, size int, v object.Value) (_ uint64, err error) {
	if !v.IsInt() {
		if !t.HasIndex(v) {
			return 0, fail(t, "required argument is not an integer")
		} else if v, err = t.Index(v); err != nil {
			return 0, err
		}
	}
	low, high := 0, uint64(math.MaxUint64)>>(64-8*size)
	if isSigned(code) {
		low, high = -int(high/2)-1, high/2
	}
	switch n, fits := v.Small(); {
	case fits && (n >= low || code == 'P') && (n < 0 || uint64(n) <= high):
		return uint64(n), nil
	case v.Big().IsUint64() && v.Big().Uint64() <= high:
		return v.Big().Uint64(), nil
	case code == 'P':
		return 0, fail(t, "int too large to convert")
	}
	return 0, fail(t, "'%c' format requires %d <= number <= %d", code, low, high)
}

func (l *layout) decode(t *object.Thread, b []byte) (object.Value, error) {
	const valueSize = 16
	if err := t.CheckSize(l.items, valueSize); err != nil {
		return object.Nil, err
	}
	tuple, next := t.MakeTuple(l.items), 0
	for _, f := range l.fields {
		for i := range f.count {
			tuple.Items[next] = l.decodeItem(t, f.code, b[f.offset+i*f.size:][:f.size])
			next++
		}
	}
	return tuple.Value(), nil
}

func (l *layout) decodeItem(t *object.Thread, code byte, b []byte) object.Value {
	switch code {
	case 'B':
		return t.Int(int(b[0]))
	case 'p':
		if len(b) > 0 {
			b = b[1:min(1+int(b[0]), len(b))]
		}
		return t.CopyBytes(b)
	case 's', 'c':
		return t.CopyBytes(b)
	case '?':
		return object.Bool(b[0] != 0)
	case 'e':
		return t.Float(numeric.FromHalf(uint16(l.load(b))))
	case 'f':
		return t.Float(float64(math.Float32frombits(uint32(l.load(b)))))
	case 'd':
		return t.Float(math.Float64frombits(l.load(b)))
	}
	if unused := 64 - 8*len(b); isSigned(code) {
		return t.Int64(int64(l.load(b)) << unused >> unused)
	}
	return t.Uint64(l.load(b))
}

// Native is the struct code of one item, in the machine's own size and byte order.
type Native byte

var nativeLayout = layout{native: true}

// Load returns the item that b holds.
func (code Native) Load(t *object.Thread, b []byte) object.Value {
	return nativeLayout.decodeItem(t, byte(code), b)
}

// Store makes b hold v, or reports that v does not suit the code.
func (code Native) Store(t *object.Thread, b []byte, v object.Value) (suits bool, err error) {
	err = nativeLayout.encodeItem(t, byte(code), b, v)
	if e, failed := err.(*object.Exception); failed && e.Type() == errorType(t) {
		return false, nil
	}
	return err == nil, err
}
