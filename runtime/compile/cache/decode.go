package cache

import (
	"math"
	"math/big"
	"unsafe"

	"obtype/runtime/bytecode"
)

// A decoder reads what encode wrote, as a checksum has shown.
//
// All that it makes lies in room, which is part of the same block of plain bytes as the texts,
// and points only into that block. So a module is one object to Go's collector, which
// does not look inside: nothing may ever store a pointer there.
type decoder struct {
	texts, tree, room []byte
	at                int // in tree
	containers        []bytecode.Const
}

const alignment = 8

// roomFor is the size of n Ts, rounded up.
func roomFor[T any](n int) int {
	var item T
	return (n*int(unsafe.Sizeof(item)) + alignment - 1) &^ (alignment - 1)
}

// decode needs room to be zero and to start the block that holds texts. It keeps nothing of tree.
func decode(texts, tree, room []byte) *bytecode.Code {
	d := decoder{texts: texts, tree: tree, room: room}
	return d.constant().(*bytecode.Code)
}

func (d *decoder) int() int {
	for n, shift, at := 0, 0, d.at; ; shift, at = shift+7, at+1 {
		b := d.tree[at]
		if n |= int(b&0x7f) << (shift & 63); b < 0x80 {
			d.at = at + 1
			return n
		}
	}
}

func (d *decoder) float() float64 { return math.Float64frombits(uint64(d.int())) }

func (d *decoder) bytes() []byte {
	start := d.int()
	end := start + d.int()
	return d.texts[start:end:end]
}

func (d *decoder) string() string {
	b := d.bytes()
	return unsafe.String(unsafe.SliceData(b), len(b))
}

// carve returns n zero Ts.
func carve[T any](d *decoder, n int) []T {
	if n == 0 {
		return []T{}
	}
	first := unsafe.Pointer(&d.room[0])
	d.room = d.room[roomFor[T](n):]
	return unsafe.Slice((*T)(first), n)
}

// box is any(value), without the allocation.
func box[T any](d *decoder, value T) bytecode.Const {
	var zero T
	boxed, place := bytecode.Const(zero), &carve[T](d, 1)[0]
	*place = value
	(*[2]unsafe.Pointer)(unsafe.Pointer(&boxed))[1] = unsafe.Pointer(place)
	return boxed
}

func (d *decoder) constants() []bytecode.Const {
	items := carve[bytecode.Const](d, d.int())
	for i := range items {
		items[i] = d.constant()
	}
	return items
}

func (d *decoder) names() []string {
	names := carve[string](d, d.int())
	for i := range names {
		names[i] = d.string()
	}
	return names
}

func readNumbers[T bytecode.LocalKind | big.Word](d *decoder) []T {
	numbers := carve[T](d, d.int())
	for i := range numbers {
		numbers[i] = T(d.int())
	}
	return numbers
}

func (d *decoder) constant() bytecode.Const {
	switch tag := d.int(); tag {
	case tagNone:
		return nil
	case tagFalse, tagTrue:
		return tag == tagTrue
	case tagEllipsis:
		return bytecode.Ellipsis{}
	case tagInt:
		return box(d, int64(d.int()))
	case tagBigInt:
		n := carve[big.Int](d, 1)[0].SetBits(readNumbers[big.Word](d))
		if d.int() < 0 {
			n.Neg(n)
		}
		return n
	case tagFloat:
		return box(d, d.float())
	case tagComplex:
		return box(d, complex(d.float(), d.float()))
	case tagString:
		return box(d, d.string())
	case tagBytes:
		return box(d, bytecode.Bytes(d.string()))
	case tagCode:
		return d.code()
	case tagAgain:
		return d.containers[d.int()]
	default:
		container := d.container(tag)
		d.containers = append(d.containers, container)
		return container
	}
}

func (d *decoder) container(tag int) bytecode.Const {
	if tag == tagFrozenSet {
		set := &carve[bytecode.FrozenSet](d, 1)[0]
		set.Items = d.constants()
		return set
	}
	tuple := &carve[bytecode.Tuple](d, 1)[0]
	tuple.Items = d.constants()
	return tuple
}

func (d *decoder) code() *bytecode.Code {
	c := &carve[bytecode.Code](d, 1)[0]
	c.FirstLine, c.Flags = d.int(), bytecode.Flags(d.int())
	c.ArgCount, c.PosOnlyArgCount, c.KwOnlyArgCount, c.StackSize = d.int(), d.int(), d.int(), d.int()
	c.Name, c.QualName, c.Filename = d.string(), d.string(), d.string()
	c.Code, c.LineTable, c.ExceptionTable = d.bytes(), d.bytes(), d.bytes()
	c.Consts, c.Names, c.Locals, c.LocalKinds = d.constants(), d.names(), d.names(), readNumbers[bytecode.LocalKind](d)
	return c
}
