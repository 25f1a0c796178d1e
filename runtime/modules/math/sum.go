package math

import (
	"math"

	"obtype/runtime/numeric"
	"obtype/runtime/object"
)

func defineSums(m *object.ModuleBuilder) {
	m.Func("fsum($module, seq, /)", "Add floats exactly, and round only the total.", fsum)
	m.Func("prod($module, iterable, /, *, start=1)", "Multiply start by each of the items.", prod)
	m.Func("sumprod($module, p, q, /)", "Add up the products of the items of p and q, taken in pairs.", sumProd)
	m.Func("hypot($module, *coordinates)", "Return the distance of a point from the origin.", hypot)
	m.Func("dist($module, p, q, /)", "Return the distance between two points.", dist)
}

// expansion is an exact sum as floats that share no bits, smallest first (Shewchuk's method).
type expansion []float64

// add reports false if the sum overflows.
func (e *expansion) add(x float64) bool {
	kept := (*e)[:0]
	for _, y := range *e {
		if math.Abs(x) < math.Abs(y) {
			x, y = y, x
		}
		sum := x + y
		if lost := y - (sum - x); lost != 0 {
			kept = append(kept, lost)
		}
		x = sum
	}
	if *e = kept; x != 0 {
		*e = append(kept, x)
	}
	return isFinite(x)
}

func (e expansion) rounded() (total float64) {
	for i := len(e) - 1; i >= 0; i-- {
		sum := total + e[i]
		lost := e[i] - (sum - total)
		if total = sum; lost == 0 {
			continue
		}
		// What looked like a tie is none if smaller parts push the same way.
		if i > 0 && (lost < 0) == (e[i-1] < 0) && total+2*lost-total == 2*lost {
			total += 2 * lost
		}
		break
	}
	return total
}

func fsum(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	var parts expansion
	var infinities, specials float64
	err := t.Each(args[0], func(item object.Value) error {
		x, err := t.ToFloat(item)
		switch {
		case err != nil:
			return err
		case !isFinite(x):
			if parts, specials = nil, specials+x; math.IsInf(x, 0) {
				infinities += x
			}
		case !parts.add(x):
			return t.Errorf(object.OverflowError, "intermediate overflow in fsum")
		}
		return nil
	})
	switch {
	case err != nil:
		return object.Nil, err
	case math.IsNaN(infinities):
		return object.Nil, t.Errorf(object.ValueError, "-inf + inf in fsum")
	case specials != 0:
		return t.Float(specials), nil
	}
	return t.Float(parts.rounded()), nil
}

func prod(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	held := t.Reserve(1)
	defer t.Release(1)
	held[0] = args.Opt(1).Or(t.Int(1))
	err := t.Each(args[0], func(item object.Value) (err error) {
		held[0], err = t.Binary(object.Mul, held[0], item)
		return err
	})
	if err != nil {
		return object.Nil, err
	}
	return held[0], nil
}

// productSum adds a run of products of ints, then one of floats with extra
// precision, and then whatever follows by the usual operators.
type productSum struct {
	total          *object.Value
	dot            numeric.Dot
	inDot, pastDot bool
}

func (s *productSum) add(t *object.Thread, p, q object.Value) error {
	plain := func(v object.Value) bool { return v.IsFloat() || v.IsBool() || v.Exact() == object.KindInt }
	if !s.pastDot && (s.inDot || !object.BothInts(p, q)) {
		if (p.IsFloat() || q.IsFloat()) && plain(p) && plain(q) {
			if x, y, err := twoFloats(t, p, q); err == nil && s.dot.Add(x, y) {
				s.inDot = true
				return nil
			}
		}
		if err := s.endDot(t); err != nil {
			return err
		}
	}
	product, err := t.Binary(object.Mul, p, q)
	if err == nil {
		*s.total, err = t.Binary(object.Add, *s.total, product)
	}
	return err
}

func (s *productSum) endDot(t *object.Thread) (err error) {
	if s.inDot {
		*s.total, err = t.Binary(object.Add, *s.total, t.Float(s.dot.Sum()))
	}
	s.inDot, s.pastDot = false, true
	return err
}

func sumProd(t *object.Thread, _ object.Value, args object.Args) (_ object.Value, err error) {
	held := t.Reserve(5)
	defer t.Release(len(held))
	clear(held)
	iterators, pair, sum := held[:2], held[2:4], productSum{total: &held[4]}
	*sum.total = t.Int(0)
	for i := range iterators {
		if iterators[i], err = t.Iter(args[i]); err != nil {
			return object.Nil, err
		}
	}
	for {
		for i := range pair {
			if pair[i], err = t.Next(iterators[i]); err != nil {
				return object.Nil, err
			}
		}
		switch {
		case pair[0].IsNil() != pair[1].IsNil():
			return object.Nil, t.Errorf(object.ValueError, "Inputs are not the same length")
		case pair[0].IsNil():
			err = sum.endDot(t)
			return *sum.total, err
		}
		if err := sum.add(t, pair[0], pair[1]); err != nil {
			return object.Nil, err
		}
	}
}

func hypot(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	coordinates := make([]float64, 0, 4)
	for _, arg := range args {
		x, err := t.ToFloat(arg)
		if err != nil {
			return object.Nil, err
		}
		coordinates = append(coordinates, x)
	}
	return t.Float(numeric.Hypot(coordinates...)), nil
}

func dist(t *object.Thread, _ object.Value, args object.Args) (_ object.Value, err error) {
	var points [2][]object.Value
	for i := range points {
		if args[i].Kind() == object.KindTuple {
			points[i] = args[i].Tuple().Items
		} else if points[i], err = t.Collect(args[i]); err != nil {
			return object.Nil, err
		}
	}
	if len(points[0]) != len(points[1]) {
		return object.Nil, t.Errorf(object.ValueError, "both points must have the same number of dimensions")
	}
	differences := make([]float64, 0, 4)
	for i, p := range points[0] {
		x, y, err := twoFloats(t, p, points[1][i])
		if err != nil {
			return object.Nil, err
		}
		differences = append(differences, x-y)
	}
	return t.Float(numeric.Hypot(differences...)), nil
}
