package object

import "strings"

// Ordering is how two values compare, as one bit; zero if that is not known.
type Ordering uint8

// The orderings. A NaN is Unordered with everything.
const (
	Below Ordering = 1 << iota
	Same
	Above
	Unordered
)

// Orderings returns those that make the comparison true.
func (op CompareOp) Orderings() Ordering { return orderingsOf[op&7] }

var orderingsOf = [8]Ordering{Below, Below | Same, Same, Below | Above | Unordered, Above, Above | Same}

// OrderInts compares two ints.
func OrderInts(x, y int) Ordering {
	ordering := Same
	if x < y {
		ordering = Below
	}
	if x > y {
		ordering = Above
	}
	return ordering
}

// OrderFloats compares two floats.
func OrderFloats(x, y float64) Ordering {
	switch {
	case x < y:
		return Below
	case x > y:
		return Above
	case x == y:
		return Same
	}
	return Unordered
}

// PlainOrder compares exact ints, floats and strs, and short tuples of those.
// For them the rules of dispatch have one outcome, and run no Python code.
func PlainOrder(a, b Value) Ordering {
	const nesting = 3
	return plainOrder(a, b, nesting)
}

func plainOrder(a, b Value, nesting int) Ordering {
	switch {
	case BothInts(a, b):
		return OrderInts(a.Int(), b.Int())
	case a.IsHeap() && b.IsHeap():
		switch {
		case a.Header().Exact() == KindStr && b.Header().Exact() == KindStr:
			x, y := a.Str().S, b.Str().S
			if len(x) > 0 && len(y) > 0 && x[0] != y[0] {
				return OrderInts(int(x[0]), int(y[0]))
			}
			return OrderInts(strings.Compare(x, y), 0)
		case a.Header().actsAsTuple(SlotCompare) && b.Header().actsAsTuple(SlotCompare) && nesting > 0:
			x, y := a.Tuple().Items, b.Tuple().Items
			if len(x) > 0 && len(y) > 0 && x[0].n != y[0].n { // the first items settle most
				if BothInts(x[0], y[0]) {
					return OrderInts(x[0].Int(), y[0].Int())
				} else if x[0].IsFloat() && y[0].IsFloat() && x[0].Float() != y[0].Float() {
					return OrderFloats(x[0].Float(), y[0].Float())
				}
			}
			return plainOrderOfItems(x, y, nesting-1)
		}
	case BothNumbers(a, b) && a.IsExactAsFloat() && b.IsExactAsFloat():
		return OrderFloats(a.Number(), b.Number())
	}
	if x, known := a.comparedInt(); known {
		if y, known := b.comparedInt(); known {
			return OrderInts(x, y)
		}
	}
	if a.Exact() == KindInt && b.Exact() == KindInt {
		return orderBigInts(a, b)
	}
	return 0
}

// orderBigInts takes exact ints, of which at least one does not fit a word.
func orderBigInts(a, b Value) Ordering {
	switch {
	case !a.IsHeap():
		return OrderInts(0, b.Big().Sign())
	case !b.IsHeap():
		return OrderInts(a.Big().Sign(), 0)
	}
	return OrderInts(a.Big().Cmp(b.Big()), 0)
}

// comparedInt knows bools, and instances of a subclass such as an IntEnum that leaves comparing to int.
func (v Value) comparedInt() (n int, known bool) {
	if !v.IsHeap() {
		return v.Int(), v.IsInt() || v.IsBool()
	} else if h := v.Header(); h.Kind() != KindInt || h.Type().slotOwner[SlotCompare] != IntType.index || h.Type().Slots.Compare == nil {
		return 0, false
	}
	return v.Small()
}

const longestPlainTuple = 32

func plainOrderOfItems(a, b []Value, nesting int) Ordering {
	if len(a) > longestPlainTuple {
		return 0
	}
	for i := range min(len(a), len(b)) {
		var ordering Ordering
		switch x, y := a[i], b[i]; {
		case BothInts(x, y):
			ordering = OrderInts(x.Int(), y.Int())
		case x.p == y.p: // an item equals itself, even a NaN
			continue
		case x.IsFloat() && y.IsFloat():
			ordering = OrderFloats(x.Float(), y.Float())
		default:
			ordering = plainOrder(x, y, nesting)
		}
		if ordering != Same {
			return ordering
		}
	}
	return OrderInts(len(a), len(b))
}

// Glance is Same or Unordered if that shows without reading the texts through, and otherwise zero.
func (s *Str) Glance(other *Str) Ordering {
	switch {
	case s == other:
		return Same
	case len(s.S) != len(other.S) || len(s.S) > 0 && s.S[0] != other.S[0] || s.hash != other.hash && min(s.hash, other.hash) != 0:
		return Unordered
	}
	return 0
}

// PlainEquality is PlainOrder for == and !=, which also knows the objects that only equal themselves.
// Unequal ones may be called Unordered.
func (t *Thread) PlainEquality(a, b Value) Ordering {
	const nesting = 3
	return t.plainEquality(a, b, nesting)
}

func (t *Thread) plainEquality(a, b Value, nesting int) Ordering {
	if !a.IsHeap() || !b.IsHeap() {
		if ordering := plainOrder(a, b, 0); ordering != 0 || !a.IsNone() && !b.IsNone() {
			return ordering
		}
	} else if a.Header().Exact() == KindStr && b.Header().Exact() == KindStr {
		return pick(a.Str().S == b.Str().S, Same, Unordered)
	} else if a.Header().actsAsTuple(SlotCompare) && b.Header().actsAsTuple(SlotCompare) {
		return t.plainEqualityOfItems(a.Tuple().Items, b.Tuple().Items, nesting-1)
	}
	if a.IsHeap() && a.Header().Kind() == KindInt {
		return plainOrder(a, b, 0)
	} else if t.Dialect.Compare == nil && t.defersEquality(a, b) && t.defersEquality(b, a) {
		return pick(a.p == b.p, Same, Unordered)
	}
	return 0
}

// defersEquality reports whether a's type is known to leave a == b to identity.
func (t *Thread) defersEquality(a, b Value) bool {
	if a.IsHeap() && a.Header().Exact() != KindStr {
		return a.Header().Type().slotOwner[SlotCompare] == ObjectType.index
	}
	return a.IsNone() || b.IsNone() && (a.IsHeap() || a.IsInt())
}

func (t *Thread) plainEqualityOfItems(a, b []Value, nesting int) Ordering {
	if len(a) > longestPlainTuple || nesting < 0 {
		return 0
	}
	for i := range min(len(a), len(b)) {
		switch x, y := a[i], b[i]; {
		case x.p == y.p:
		case BothInts(x, y):
			if x.n != y.n {
				return Unordered
			}
		default:
			if ordering := t.plainEquality(x, y, nesting); ordering != Same {
				return ordering
			}
		}
	}
	return pick(len(a) == len(b), Same, Unordered)
}
