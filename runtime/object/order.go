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

// PlainOrder compares numbers held inline, exact strs, and short exact tuples of those.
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
		switch kind := a.Header().Exact(); {
		case kind != b.Header().Exact():
		case kind == KindStr:
			return OrderInts(strings.Compare(a.Str().S, b.Str().S), 0)
		case kind == KindTuple && nesting > 0:
			return plainOrderOfItems(a.Tuple().Items, b.Tuple().Items, nesting-1)
		}
	case a.IsFloat() && b.IsFloat():
		return OrderFloats(a.Float(), b.Float())
	case a.IsFloat() && b.IsInt() && b.Int() == int(int32(b.Int())):
		return OrderFloats(a.Float(), float64(b.Int()))
	case a.IsInt() && b.IsFloat() && a.Int() == int(int32(a.Int())):
		return OrderFloats(float64(a.Int()), b.Float())
	}
	return 0
}

func plainOrderOfItems(a, b []Value, nesting int) Ordering {
	const longest = 32
	if len(a) > longest {
		return 0
	}
	for i := range min(len(a), len(b)) {
		var ordering Ordering
		switch x, y := a[i], b[i]; {
		case BothInts(x, y):
			ordering = OrderInts(x.Int(), y.Int())
		case x.p == y.p: // an item equals itself, even a NaN
			continue
		default:
			ordering = plainOrder(x, y, nesting)
		}
		if ordering != Same {
			return ordering
		}
	}
	return OrderInts(len(a), len(b))
}
