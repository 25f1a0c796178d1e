package object

import "unsafe"

// A cursor is a for loop's place in a sequence, packed into the word that a heap
// Value leaves unused; or a counter, which looks like an int. No program sees one.

// WithPlace returns a cursor into the sequence v.
func (v Value) WithPlace(place int) Value { return Value{v.p, uint64(place) + 1} }

// IsCursor tells a cursor from an iterator.
func (v Value) IsCursor() bool { return v.n != 0 || v.IsInt() }

// Place is where a cursor into a sequence stands.
func (v Value) Place() int { return int(v.n - 1) }

// Advance moves a cursor into a sequence on.
func (v *Value) Advance(n int) { v.n += uint64(n) }

// A counter keeps, in place of a serial number, the number that ends it above its step.
const counterStepBits = 16

// NewCounter returns a cursor into range(start, stop, step), or Nil unless those are ints of modest size.
func NewCounter(start, stop, step Value) Value {
	const most = 1 << 44
	first, end, stride := start.Int(), stop.Int(), step.Int()
	switch {
	case !BothInts(start, stop) || !step.IsInt() || uint(first+most) > 2*most || uint(end+most) > 2*most || stride == 0 || stride != int(int16(stride)):
		return Nil
	case first < end != (stride > 0):
		end = first
	case stride != 1 && stride != -1:
		end += (stride - (end-first)%stride) % stride
	}
	return Value{unsafe.Add(nil, intBase|uintptr(end)<<counterStepBits|uintptr(uint16(stride))), uint64(first)}
}

func (v Value) counterStep() int { return int(int16(uintptr(v.p))) }

func (v Value) counterEnd() int {
	return int(uintptr(v.p)) << (64 - tagShift) >> (64 - tagShift + counterStepBits)
}

// Count returns a counter's next number and moves it on.
func (v *Value) Count() (n int, more bool) {
	n = int(v.n)
	v.n += uint64(v.counterStep())
	return n, n != v.counterEnd()
}

// CountLeft tells how many more numbers a counter will give.
func (v Value) CountLeft() int { return (v.counterEnd() - v.Int()) / v.counterStep() }

// ItemsLeft guesses how many more items a cursor or an iterator will give, or is negative. It only serves to make room.
func (v Value) ItemsLeft() int {
	switch kind := v.Exact(); {
	case kind == KindInt:
		return v.CountLeft()
	case !v.IsHeap() || v.Header().Type().spec == nil:
	case kind == KindList || kind == KindTuple:
		return len(v.Tuple().Items) - v.Place()
	case kind == KindStr:
		return v.Str().Len() - v.Place()
	case v.Header().Type().Slots.Left != nil:
		return v.Header().Type().Slots.Left(v)
	}
	return -1
}
