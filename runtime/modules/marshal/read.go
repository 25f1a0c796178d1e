package marshal

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"unicode/utf8"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
	"obtype/runtime/types/code"
)

// reader reads from data, or from file if there is one. After an error it
// yields zeros and Nil.
type reader struct {
	t          *object.Thread
	data       []byte
	file       object.Value
	remembered []object.Value // Nil while an object is incomplete
	depth      int
	err        error
}

func (r *reader) read() (object.Value, error) {
	v := r.required("object")
	return v, r.err
}

func (r *reader) fail(class *object.Spec, format string, args ...any) object.Value {
	if r.err == nil {
		r.err = r.t.Errorf(class, format, args...)
	}
	return object.Nil
}

func (r *reader) corrupt(fault string) object.Value {
	return r.fail(object.ValueError, "bad marshal data (%s)", fault)
}

// keep returns v, or notes err.
func (r *reader) keep(v object.Value, err error) object.Value {
	if err != nil {
		r.err = err
		return object.Nil
	}
	return v
}

// take returns the next n bytes, or nil. shortage words the EOFError.
func (r *reader) take(n int, shortage string) (taken []byte) {
	if r.err == nil && !r.file.IsNil() {
		r.data = r.readFile(n)
	}
	if len(r.data) < n {
		r.fail(object.EOFError, "%s", shortage)
	}
	if r.err != nil {
		return nil
	}
	taken, r.data = r.data[:n], r.data[n:]
	return taken
}

func (r *reader) readFile(n int) []byte {
	chunk := r.keep(r.t.CallMethod(r.file, "read", r.t.Int(n)))
	switch {
	case r.err != nil:
	case chunk.Kind() != object.KindBytes:
		r.fail(object.TypeError, "file.read() returned not bytes but %s", r.t.TypeName(chunk))
	case len(chunk.Bytes().S) > n:
		r.fail(object.ValueError, "read() returned too much data: %d bytes requested, %d returned", n, len(chunk.Bytes().S))
	default:
		return []byte(chunk.Bytes().S)
	}
	return nil
}

func (r *reader) bytes(n int) []byte {
	if r.file.IsNil() {
		return r.take(n, "marshal data too short")
	}
	return r.take(n, "EOF read where not expected")
}

func (r *reader) byte() int {
	if b := r.take(1, "EOF read where object expected"); b != nil {
		return int(b[0])
	}
	return 0
}

func (r *reader) unsigned(size int) uint64 {
	var buffer [8]byte
	copy(buffer[:], r.bytes(size))
	return binary.LittleEndian.Uint64(buffer[:])
}

func (r *reader) int32() int { return int(int32(r.unsigned(4))) }

func (r *reader) size(of string) int {
	n := r.int32()
	if n < 0 {
		r.corrupt(of + " size out of range")
	}
	return max(n, 0)
}

func (r *reader) required(part string) object.Value {
	v := r.object()
	if v.IsNil() {
		r.fail(object.TypeError, "NULL object in marshal data for %s", part)
	}
	return v
}

// object returns Nil for the end of a dict.
func (r *reader) object() object.Value {
	tag := r.byte()
	if r.err != nil {
		return object.Nil
	}
	if r.depth++; r.depth > maxDepth {
		return r.fail(object.ValueError, "recursion limit exceeded")
	}
	defer func() { r.depth-- }()
	number := len(r.remembered)
	remember := func(object.Value) {}
	if tag&rememberedFlag != 0 {
		r.remembered = append(r.remembered, object.Nil)
		remember = func(v object.Value) { r.remembered[number] = v }
	}
	v := r.content(byte(tag&^rememberedFlag), remember)
	if r.err != nil {
		return object.Nil
	}
	remember(v)
	return v
}

// content reads what follows a tag. A mutable container calls remember before
// it reads its items, which may refer to it.
func (r *reader) content(tag byte, remember func(object.Value)) object.Value {
	t := r.t
	switch tag {
	case tagNull:
		return object.Nil
	case tagNone:
		return object.None
	case tagTrue, tagFalse:
		return object.Bool(tag == tagTrue)
	case tagEllipsis:
		return object.Ellipsis
	case tagStopIteration:
		return t.Type(object.StopIteration).Value()
	case tagInt:
		return t.Int(r.int32())
	case tagInt64:
		return t.Int(int(r.unsigned(8)))
	case tagLong:
		return r.long()
	case tagFloat, tagTextFloat:
		return t.Float(r.float(tag == tagTextFloat))
	case tagComplex, tagTextComplex:
		return t.Complex(complex(r.float(tag == tagTextComplex), r.float(tag == tagTextComplex)))
	case tagBytes:
		return t.Bytes(string(r.bytes(r.size("bytes object"))))
	case tagStr, tagInterned:
		return r.str(r.size("string"), "utf-8", tag == tagInterned)
	case tagASCII, tagASCIIInterned:
		return r.str(r.size("string"), "latin-1", tag == tagASCIIInterned)
	case tagShortASCII, tagShortASCIIInterned:
		return r.str(r.byte(), "latin-1", tag == tagShortASCIIInterned)
	case tagShortTuple:
		return t.Tuple(r.items(r.byte(), "tuple")...)
	case tagTuple:
		return t.Tuple(r.items(r.size("tuple"), "tuple")...)
	case tagList:
		list := t.NewList(nil)
		remember(list.Value())
		for _, item := range r.items(r.size("list"), "list") {
			list.Append(item)
		}
		return list.Value()
	case tagDict:
		return r.dict(remember)
	case tagSet:
		return r.set(object.SetType)
	case tagFrozenSet:
		return r.set(object.FrozenSetType)
	case tagCode:
		return r.code()
	case tagReference:
		if n := r.int32(); n >= 0 && n < len(r.remembered) && !r.remembered[n].IsNil() {
			return r.remembered[n]
		}
		return r.corrupt("invalid reference")
	}
	return r.corrupt("unknown type code")
}

func (r *reader) long() object.Value {
	signed := r.int32()
	count := max(signed, -signed)
	data := r.bytes(2 * count)
	if r.err != nil {
		return object.Nil
	}
	words := make([]big.Word, count*digitBits/bits.UintSize+2)
	for i := range count {
		digit := big.Word(binary.LittleEndian.Uint16(data[2*i:]))
		if digit>>digitBits != 0 {
			return r.corrupt("digit out of range in long")
		} else if digit == 0 && i == count-1 {
			return r.corrupt("unnormalized long data")
		}
		word, shift := i*digitBits/bits.UintSize, i*digitBits%bits.UintSize
		words[word] |= digit << shift
		words[word+1] |= digit >> (bits.UintSize - shift)
	}
	n := new(big.Int).SetBits(words)
	if signed < 0 {
		n.Neg(n)
	}
	return r.t.BigInt(n)
}

func (r *reader) float(asText bool) float64 {
	if !asText {
		return math.Float64frombits(r.unsigned(8))
	}
	text := string(r.bytes(r.byte()))
	x, err := strconv.ParseFloat(text, 64)
	if err != nil && !math.IsInf(x, 0) {
		r.fail(object.ValueError, "could not convert string to float: %q", text)
	}
	return x
}

func (r *reader) str(size int, encoding string, interned bool) object.Value {
	t, data := r.t, r.bytes(size)
	var v object.Value
	if utf8.Valid(data) && (encoding == "utf-8" || utf8.RuneCount(data) == len(data)) {
		v = t.Str(string(data))
	} else {
		v = r.keep(t.CallMethod(t.Bytes(string(data)), "decode", t.Str(encoding), t.Str("surrogatepass")))
	}
	if interned && r.err == nil {
		return t.InternStr(v.Str()).Value()
	}
	return v
}

func (r *reader) items(n int, of string) (items []object.Value) {
	for range n {
		if items = append(items, r.required(of)); r.err != nil {
			return nil
		}
	}
	return items
}

func (r *reader) dict(remember func(object.Value)) object.Value {
	dict := r.t.NewDict()
	remember(dict.Value())
	for key := r.object(); !key.IsNil(); key = r.object() {
		value := r.object()
		if value.IsNil() {
			break
		}
		r.err = dict.Set(r.t, key, value)
	}
	return dict.Value()
}

func (r *reader) set(spec *object.Spec) object.Value {
	members := r.items(r.size("set"), "set")
	if r.err != nil {
		return object.Nil
	}
	return r.keep(r.t.Call(r.t.Type(spec).Value(), r.t.Tuple(members...)))
}

func (r *reader) code() object.Value {
	// part stands empty in for an object of another kind, having noted the error.
	part := func(empty object.Value) object.Value {
		if v := r.required("code"); v.Kind() == empty.Kind() {
			return v
		}
		r.fail(object.SystemError, "bad argument to internal function")
		return empty
	}
	data := func() []byte { return []byte(part(r.t.Bytes("")).Bytes().S) }
	text := func() string { return part(r.t.Str("")).Str().S }
	names := func() []string {
		list, err := code.Names(r.t, part(r.t.Tuple()).Tuple())
		r.keep(object.Nil, err)
		return list
	}
	c := &bytecode.Code{ArgCount: r.int32(), PosOnlyArgCount: r.int32(), KwOnlyArgCount: r.int32(), StackSize: r.int32()}
	c.Flags, c.Code = bytecode.Flags(r.int32()), data()
	constants := part(r.t.Tuple()).Tuple()
	c.Names, c.Locals = names(), names()
	for _, kind := range data() {
		c.LocalKinds = append(c.LocalKinds, bytecode.LocalKind(kind))
	}
	c.Filename, c.Name, c.QualName, c.FirstLine = text(), text(), text(), r.int32()
	c.LineTable, c.ExceptionTable = data(), data()
	if r.err != nil {
		return object.Nil
	}
	return r.keep(code.New(r.t, c, constants))
}
