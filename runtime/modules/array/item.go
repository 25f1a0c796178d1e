package array

import (
	"cmp"
	"encoding/binary"
	"math"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/types/numbers"
)

// The type codes, with the sizes they have on 64-bit Unix. Items are little-endian.
const (
	typeCodes = "bBuhHiIlLqQfd"
	itemSizes = "\x01\x01\x04\x02\x02\x04\x04\x08\x08\x08\x08\x04\x08"
)

// itemType is a type code and the size of its items.
type itemType struct {
	code byte
	size int
}

func itemTypeOf(code rune) (itemType, bool) {
	at := strings.IndexRune(typeCodes, code)
	if at < 0 {
		return itemType{}, false
	}
	return itemType{byte(code), int(itemSizes[at])}, true
}

func (k itemType) word(b []byte) uint64 {
	switch k.size {
	case 1:
		return uint64(b[0])
	case 2:
		return uint64(binary.LittleEndian.Uint16(b))
	case 4:
		return uint64(binary.LittleEndian.Uint32(b))
	}
	return binary.LittleEndian.Uint64(b)
}

func (k itemType) store(b []byte, word uint64) {
	switch k.size {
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

func (k itemType) decode(t *object.Thread, b []byte) (object.Value, error) {
	word := k.word(b)
	switch k.code {
	case 'd':
		return t.Float(math.Float64frombits(word)), nil
	case 'f':
		return t.Float(float64(math.Float32frombits(uint32(word)))), nil
	case 'u':
		if word > text.MaxRune {
			return object.Nil, t.Errorf(object.ValueError, "chr() arg not in range(0x110000)")
		}
		return t.Char(rune(word)).Value(), nil
	case 'b', 'h', 'i', 'l', 'q':
		unused := 64 - 8*k.size
		return t.Int64(int64(word) << unused >> unused), nil
	}
	return t.Uint64(word), nil
}

// encode converts an item, which can run Python code.
func (k itemType) encode(t *object.Thread, v object.Value) (uint64, error) {
	switch k.code {
	case 'd':
		x, err := t.ToFloat(v)
		return math.Float64bits(x), err
	case 'f':
		x, err := t.ToFloat(v)
		return uint64(math.Float32bits(float32(x))), err
	case 'u':
		if v.Kind() != object.KindStr || v.Str().Len() != 1 {
			return 0, t.Errorf(object.TypeError, "array item must be unicode character")
		}
		return uint64(v.Str().At(0)), nil
	}
	v, err := t.Index(v)
	if err != nil {
		return 0, err
	}
	if problem := k.outOfRange(v); problem != "" {
		return 0, t.Errorf(object.OverflowError, "%s", problem)
	}
	return numbers.ToWord(t, v)
}

// outOfRange words why an int does not fit. CPython narrows it in stages, and names the first that fails.
func (k itemType) outOfRange(v object.Value) string {
	n, fits := v.Small()
	outside := func(name string, low, high int) string {
		switch {
		case n < low:
			return name + " is less than minimum"
		case n > high:
			return name + " is greater than maximum"
		}
		return ""
	}
	switch code := k.code; {
	case n < 0 && code == 'Q':
		return "can't convert negative int to unsigned"
	case n < 0 && (code == 'I' || code == 'L'):
		return "can't convert negative value to unsigned int"
	case fits || (code == 'I' || code == 'L' || code == 'Q') && v.Big().IsUint64():
	case code == 'q' || code == 'Q':
		return "int too big to convert"
	case code == 'I' || code == 'L':
		return "Python int too large to convert to C unsigned long"
	default:
		return "Python int too large to convert to C long"
	}
	switch k.code {
	case 'b':
		return cmp.Or(outside("signed short integer", math.MinInt16, math.MaxInt16), outside("signed char", math.MinInt8, math.MaxInt8))
	case 'B':
		return outside("unsigned byte integer", 0, math.MaxUint8)
	case 'h':
		return outside("signed short integer", math.MinInt16, math.MaxInt16)
	case 'H':
		return cmp.Or(outside("signed integer", math.MinInt32, math.MaxInt32), outside("unsigned short", 0, math.MaxUint16))
	case 'i':
		return outside("signed integer", math.MinInt32, math.MaxInt32)
	case 'I':
		return outside("unsigned int", 0, math.MaxUint32)
	}
	return ""
}
