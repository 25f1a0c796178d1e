package cache

import (
	"encoding/binary"
	"math"
	"math/big"

	"obtype/runtime/bytecode"
)

// A module is stored as its texts, each once, and then a tree of constants whose root is its
// code. A text is referred to by its place, and a tuple that was met before by its number,
// so what was shared stays shared.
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
	tagAgain
)

type encoder struct {
	texts, tree []byte
	places      map[string]int
	numbers     map[bytecode.Const]int
	room        int // that the decoder will take
}

// encode returns the stored form of code, and how many bytes beside its texts it takes when decoded.
func encode(code *bytecode.Code) (texts, tree []byte, room int) {
	e := encoder{places: map[string]int{}, numbers: map[bytecode.Const]int{}}
	e.constant(code)
	return e.texts, e.tree, e.room
}

func (e *encoder) ints(numbers ...int) {
	for _, n := range numbers {
		e.tree = binary.AppendUvarint(e.tree, uint64(n))
	}
}

func (e *encoder) text(s string) {
	place, written := e.places[s]
	if !written {
		place = len(e.texts)
		e.places[s], e.texts = place, append(e.texts, s...)
	}
	e.ints(place, len(s))
}

func (e *encoder) float(x float64) { e.ints(int(math.Float64bits(x))) }

func writeList[T any](e *encoder, items []T, write func(T)) {
	e.ints(len(items))
	e.room += roomFor[T](len(items))
	for _, item := range items {
		write(item)
	}
}

// open starts a constant that the decoder will make a T of.
func open[T any](e *encoder, tag int) {
	e.ints(tag)
	e.room += roomFor[T](1)
}

func (e *encoder) constant(value bytecode.Const) {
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
		open[int64](e, tagInt)
		e.ints(int(v))
	case *big.Int:
		open[big.Int](e, tagBigInt)
		writeList(e, v.Bits(), func(word big.Word) { e.ints(int(word)) })
		e.ints(v.Sign())
	case float64:
		open[float64](e, tagFloat)
		e.float(v)
	case complex128:
		open[complex128](e, tagComplex)
		e.float(real(v))
		e.float(imag(v))
	case string:
		open[string](e, tagString)
		e.text(v)
	case bytecode.Bytes:
		open[bytecode.Bytes](e, tagBytes)
		e.text(string(v))
	case *bytecode.Code:
		open[bytecode.Code](e, tagCode)
		e.code(v)
	default:
		e.container(value)
	}
}

func (e *encoder) container(value bytecode.Const) {
	if number, written := e.numbers[value]; written {
		e.ints(tagAgain, number)
		return
	}
	switch v := value.(type) {
	case *bytecode.Tuple:
		open[bytecode.Tuple](e, tagTuple)
		writeList(e, v.Items, e.constant)
	case *bytecode.FrozenSet:
		open[bytecode.FrozenSet](e, tagFrozenSet)
		writeList(e, v.Items, e.constant)
	}
	e.numbers[value] = len(e.numbers)
}

func (e *encoder) code(c *bytecode.Code) {
	e.ints(c.FirstLine, int(c.Flags), c.ArgCount, c.PosOnlyArgCount, c.KwOnlyArgCount, c.StackSize)
	for _, s := range [...]string{c.Name, c.QualName, c.Filename, string(c.Code), string(c.LineTable), string(c.ExceptionTable)} {
		e.text(s)
	}
	writeList(e, c.Consts, e.constant)
	writeList(e, c.Names, e.text)
	writeList(e, c.Locals, e.text)
	writeList(e, c.LocalKinds, func(kind bytecode.LocalKind) { e.ints(int(kind)) })
}
