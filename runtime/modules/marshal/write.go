package marshal

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"obtype/runtime/object"
)

// writer does nothing more after an error.
type writer struct {
	t       *object.Thread
	version int
	out     []byte
	numbers map[object.Value]int // of the objects written so far
	depth   int
	err     error
}

func dumps(t *object.Thread, v, version object.Value) (_ object.Value, err error) {
	w := writer{t: t, numbers: map[object.Value]int{}}
	if w.version, err = t.ToInt(version.Or(t.Int(currentVersion))); err != nil {
		return object.Nil, err
	}
	w.object(v)
	return t.BytesFrom(w.out), w.err
}

func (w *writer) int32(numbers ...int) {
	for _, n := range numbers {
		w.out = binary.LittleEndian.AppendUint32(w.out, uint32(n))
	}
}

func (w *writer) tag(tag byte) { w.out = append(w.out, tag) }

func (w *writer) sized(tag byte, content string) {
	w.tag(tag)
	w.int32(len(content))
	w.out = append(w.out, content...)
}

func (w *writer) object(v object.Value) {
	if w.err != nil {
		return
	}
	if w.depth++; w.depth > maxDepth {
		w.err = w.t.Errorf(object.ValueError, "object too deeply nested to marshal")
		return
	}
	switch number, written := w.numbers[v]; {
	case v.IsNone():
		w.tag(tagNone)
	case v.IsTrue():
		w.tag(tagTrue)
	case v.IsFalse():
		w.tag(tagFalse)
	case v.Is(object.Ellipsis):
		w.tag(tagEllipsis)
	case v.Is(w.t.Type(object.StopIteration).Value()):
		w.tag(tagStopIteration)
	case written:
		w.tag(tagReference)
		w.int32(number)
	case w.version < 3:
		w.content(v)
	default:
		w.numbers[v] = len(w.numbers)
		start := len(w.out)
		if w.content(v); w.err == nil {
			w.out[start] |= rememberedFlag
		}
	}
	if w.depth--; w.err == nil {
		w.err = w.t.CheckSize(len(w.out), 1)
	}
}

func (w *writer) content(v object.Value) {
	switch v.Exact() {
	case object.KindInt:
		w.integer(v)
	case object.KindFloat:
		w.floats(tagTextFloat, tagFloat, v.Real())
	case object.KindComplex:
		z := object.As[object.Complex](v).C
		w.floats(tagTextComplex, tagComplex, real(z), imag(z))
	case object.KindStr:
		w.str(v.Str())
	case object.KindTuple:
		if items := v.Tuple().Items; w.version >= 4 && len(items) <= math.MaxUint8 {
			w.out = append(w.out, tagShortTuple, byte(len(items)))
			w.objects(items...)
		} else {
			w.collection(tagTuple, items)
		}
	case object.KindList:
		w.collection(tagList, v.List().Items)
	case object.KindSet:
		w.collection(tagSet, w.sortedMembers(v))
	case object.KindFrozenSet:
		w.collection(tagFrozenSet, w.sortedMembers(v))
	case object.KindDict:
		w.tag(tagDict)
		for key, value := range v.Dict().All {
			w.objects(key, value)
		}
		w.tag(tagNull)
	case object.KindCode:
		w.code(object.As[object.Code](v).Finished())
	default:
		data, err := w.t.BytesLike(v)
		if w.sized(tagBytes, string(data)); err != nil {
			w.err = w.t.Errorf(object.ValueError, "unmarshallable object")
		}
	}
}

func (w *writer) objects(values ...object.Value) {
	for _, v := range values {
		w.object(v)
	}
}

func (w *writer) collection(tag byte, items []object.Value) {
	w.tag(tag)
	w.int32(len(items))
	w.objects(items...)
}

// sortedMembers orders a set by encoding, so that equal sets give equal bytes.
func (w *writer) sortedMembers(set object.Value) (members []object.Value) {
	members, w.err = w.t.Collect(set)
	encodings := map[object.Value][]byte{}
	for _, member := range members {
		alone := writer{t: w.t, version: w.version, numbers: map[object.Value]int{}, depth: w.depth, err: w.err}
		alone.object(member)
		encodings[member], w.err = alone.out, alone.err
	}
	slices.SortStableFunc(members, func(a, b object.Value) int { return bytes.Compare(encodings[a], encodings[b]) })
	return members
}

func (w *writer) integer(v object.Value) {
	if n, fits := v.Small(); fits && n == int(int32(n)) {
		w.tag(tagInt)
		w.int32(n)
		return
	}
	magnitude := new(big.Int).Abs(v.Big())
	digits := (magnitude.BitLen() + digitBits - 1) / digitBits
	w.tag(tagLong)
	w.int32(digits * v.Big().Sign())
	for i := range digits {
		digit := uint16(0)
		for bit := range digitBits {
			digit |= uint16(magnitude.Bit(i*digitBits+bit)) << bit
		}
		w.out = binary.LittleEndian.AppendUint16(w.out, digit)
	}
}

func (w *writer) floats(textTag, binaryTag byte, numbers ...float64) {
	if w.version > 1 {
		w.tag(binaryTag)
		for _, x := range numbers {
			w.out = binary.LittleEndian.AppendUint64(w.out, math.Float64bits(x))
		}
		return
	}
	w.tag(textTag)
	for _, x := range numbers {
		text := strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(x, 'g', 17, 64), "+"))
		w.out = append(append(w.out, byte(len(text))), text...)
	}
}

func (w *writer) str(s *object.Str) {
	pick := func(plain, interned byte) byte {
		if w.version >= 3 && w.t.IsInterned(s) {
			return interned
		}
		return plain
	}
	switch {
	case w.version < 4 || !s.IsASCII():
		w.sized(pick(tagStr, tagInterned), s.S)
	case len(s.S) > math.MaxUint8:
		w.sized(pick(tagASCII, tagASCIIInterned), s.S)
	default:
		w.out = append(append(w.out, pick(tagShortASCII, tagShortASCIIInterned), byte(len(s.S))), s.S...)
	}
}

func (w *writer) code(c *object.Code) {
	t := w.t
	locals, kinds := t.MakeTuple(len(c.LocalStrs)), make([]byte, len(c.LocalStrs))
	for i, name := range c.LocalStrs {
		locals.Items[i], kinds[i] = name.Value(), byte(c.LocalKinds[i])
	}
	w.tag(tagCode)
	w.int32(c.ArgCount, c.PosOnlyArgCount, c.KwOnlyArgCount, c.StackSize, int(c.Flags))
	w.objects(t.Bytes(string(c.Code.Code)), c.Constants.Value(), c.NameStrs.Value(), locals.Value(), t.BytesFrom(kinds),
		c.FilenameStr.Value(), c.NameStr.Value(), c.QualNameStr.Value())
	w.int32(c.FirstLine)
	w.objects(t.Bytes(string(c.LineTable)), t.Bytes(string(c.ExceptionTable)))
}
