package cache

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"unsafe"

	"obtype/runtime/bytecode"
)

// A module is stored as a list of constants that ends with its code. Each
// refers to earlier ones by number, so what was shared stays shared.
const (
	tagNone = iota
	tagFalse
	tagTrue
	tagEllipsis
	tagInt
	tagBigInt
	tagFloat
	tagComplex
	tagString
	tagBytes
	tagTuple
	tagFrozenSet
	tagCode
)

type encoder struct {
	out     []byte
	count   int
	numbers map[bytecode.Const]int
}

func encode(code *bytecode.Code) []byte {
	e := encoder{numbers: map[bytecode.Const]int{}}
	e.number(code)
	return append(binary.AppendVarint(nil, int64(e.count)), e.out...)
}

func (e *encoder) ints(numbers ...int) {
	for _, n := range numbers {
		e.out = binary.AppendVarint(e.out, int64(n))
	}
}

func (e *encoder) bytes(b []byte) {
	e.ints(len(b))
	e.out = append(e.out, b...)
}

// list writes the values that are new, and returns their count and numbers.
func list[T any](e *encoder, values []T) []int {
	numbers := append(make([]int, 0, len(values)+1), len(values))
	for _, value := range values {
		numbers = append(numbers, e.number(value))
	}
	return numbers
}

func floatBits(x float64) int { return int(math.Float64bits(x)) }

// number writes value if it is new, and returns its number.
func (e *encoder) number(value bytecode.Const) int {
	key := value
	switch v := value.(type) { // 0.0 equals -0.0
	case float64:
		key = floatBits(v)
	case complex128:
		key = [2]int{floatBits(real(v)), floatBits(imag(v))}
	}
	if n, written := e.numbers[key]; written {
		return n
	}
	e.write(value)
	e.numbers[key] = e.count
	e.count++
	return e.count - 1
}

func (e *encoder) write(value bytecode.Const) {
	switch v := value.(type) {
	case nil:
		e.ints(tagNone)
	case bool:
		if v {
			e.ints(tagTrue)
		} else {
			e.ints(tagFalse)
		}
	case bytecode.Ellipsis:
		e.ints(tagEllipsis)
	case int64:
		e.ints(tagInt, int(v))
	case *big.Int:
		e.ints(tagBigInt, v.Sign())
		e.bytes(v.Bytes())
	case float64:
		e.ints(tagFloat, floatBits(v))
	case complex128:
		e.ints(tagComplex, floatBits(real(v)), floatBits(imag(v)))
	case string:
		e.ints(tagString)
		e.bytes([]byte(v))
	case bytecode.Bytes:
		e.ints(tagBytes)
		e.bytes([]byte(v))
	case *bytecode.Tuple:
		e.ints(append([]int{tagTuple}, list(e, v.Items)...)...)
	case *bytecode.FrozenSet:
		e.ints(append([]int{tagFrozenSet}, list(e, v.Items)...)...)
	case *bytecode.Code:
		references := slices.Concat(
			[]int{e.number(v.Name), e.number(v.QualName), e.number(v.Filename)}, list(e, v.Consts), list(e, v.Names), list(e, v.Locals))
		e.ints(tagCode, v.FirstLine, int(v.Flags), v.ArgCount, v.PosOnlyArgCount, v.KwOnlyArgCount, v.StackSize)
		e.bytes(v.Code)
		e.bytes(v.LineTable)
		e.bytes(v.ExceptionTable)
		e.ints(references...)
		for _, kind := range v.LocalKinds {
			e.ints(int(kind))
		}
	}
}

// decoder reads what encode wrote, as a checksum has shown. What it returns
// points into the data, which must not change.
type decoder struct {
	data   []byte
	values []bytecode.Const
}

func decode(data []byte) *bytecode.Code {
	d := decoder{data: data}
	d.values = make([]bytecode.Const, d.int())
	for i := range d.values {
		d.values[i] = d.value()
	}
	return d.values[len(d.values)-1].(*bytecode.Code)
}

func (d *decoder) int() int {
	if first := d.data[0]; first < 0x80 && first&1 == 0 { // most are small, and not negative
		d.data = d.data[1:]
		return int(first >> 1)
	}
	n, size := binary.Varint(d.data)
	d.data = d.data[size:]
	return int(n)
}

func (d *decoder) float() float64 { return math.Float64frombits(uint64(d.int())) }

func (d *decoder) bytes() (b []byte) {
	n := d.int()
	b, d.data = d.data[:n:n], d.data[n:]
	return b
}

func (d *decoder) string() string {
	b := d.bytes()
	return unsafe.String(unsafe.SliceData(b), len(b))
}

func (d *decoder) constant() bytecode.Const { return d.values[d.int()] }

func (d *decoder) name() string { return d.constant().(string) }

func readList[T any](n int, read func() T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = read()
	}
	return items
}

func (d *decoder) value() bytecode.Const {
	switch tag := d.int(); tag {
	case tagFalse, tagTrue:
		return tag == tagTrue
	case tagEllipsis:
		return bytecode.Ellipsis{}
	case tagInt:
		return int64(d.int())
	case tagBigInt:
		sign := big.NewInt(int64(d.int()))
		return sign.Mul(sign, new(big.Int).SetBytes(d.bytes()))
	case tagFloat:
		return d.float()
	case tagComplex:
		return complex(d.float(), d.float())
	case tagString:
		return d.string()
	case tagBytes:
		return bytecode.Bytes(d.string())
	case tagTuple:
		return &bytecode.Tuple{Items: readList(d.int(), d.constant)}
	case tagFrozenSet:
		return &bytecode.FrozenSet{Items: readList(d.int(), d.constant)}
	case tagCode:
		code := &bytecode.Code{
			FirstLine: d.int(), Flags: bytecode.Flags(d.int()),
			ArgCount: d.int(), PosOnlyArgCount: d.int(), KwOnlyArgCount: d.int(), StackSize: d.int(),
			Code: d.bytes(), LineTable: d.bytes(), ExceptionTable: d.bytes(),
			Name: d.name(), QualName: d.name(), Filename: d.name(),
			Consts: readList(d.int(), d.constant), Names: readList(d.int(), d.name), Locals: readList(d.int(), d.name),
		}
		code.LocalKinds = readList(len(code.Locals), func() bytecode.LocalKind { return bytecode.LocalKind(d.int()) })
		return code
	}
	return nil
}
