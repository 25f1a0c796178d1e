package py2

import (
	"math"

	"obtype/runtime/object"
)

func defineMath(m *module) error {
	if _, err := m.borrow("math"); err != nil {
		return err
	}
	for name, f := range map[string]func(float64) float64{"floor": math.Floor, "ceil": math.Ceil} {
		m.function(name+"(x, /)", "Return the "+name+" of x, as a float.", unary(func(t *thread, v value) (value, error) {
			x, err := t.ToFloat(v)
			return object.OrError(t.Float(f(x)), err)
		}))
	}
	exp := m.Dict().GetString("exp")
	for name, doc := range map[string]string{"erf": "Return the error function of x.", "erfc": "Return 1 - erf(x)."} {
		m.function(name+"(x, /)", doc, unary(func(t *thread, v value) (value, error) {
			x, err := t.ToFloat(v)
			if err != nil {
				return fail(err)
			}
			gaussian, err := t.Call(exp, t.Float(-x*x))
			if err != nil {
				return fail(err)
			}
			return t.Float(errorFunction(x, gaussian.Real(), name == "erfc")), nil
		}))
	}
	hypot := m.Dict().GetString("hypot")
	m.function("hypot(x, y, /)", "Return the distance of (x, y) from the origin.", func(t *thread, _ value, args arguments) (value, error) {
		return t.Call(hypot, args...)
	})
	m.function("trunc(x, /)", "Return x.__trunc__().", unary(func(t *thread, v value) (value, error) { return t.CallMethod(v, "__trunc__") }))
	factorial := m.Dict().GetString("factorial")
	m.function("factorial(x, /)", "Return x!.", unary(func(t *thread, v value) (_ value, err error) {
		if v.Kind() == object.KindFloat && v.Real() != math.Floor(v.Real()) {
			return valueError(t, "factorial() only accepts integral values")
		} else if v, err = numberAsInt(t, v); err != nil {
			return fail(err)
		}
		return t.Call(factorial, v)
	}))
	return nil
}

// errorFunction returns erf(x) or erfc(x), to the last digit as 2.7 has them: it sums a Maclaurin
// series near zero and a continued fraction further out, where Python 3 asks the C library.
// gaussian is exp(-x*x). The conversions keep Go from fusing a product with a sum.
func errorFunction(x, gaussian float64, complement bool) float64 {
	const seriesBelow, vanishesAt, seriesTerms, fractionTerms = 1.5, 30, 25, 50
	square, size := float64(x*x), math.Abs(x)
	if math.IsNaN(x) {
		return x
	} else if size < seriesBelow {
		sum := 0.0
		for k := seriesTerms + 0.5; k > 1; k-- {
			sum = 2 + square*sum/k
		}
		erf := float64(sum * x * gaussian / math.SqrtPi)
		return pick(complement, 1-erf, erf)
	}
	tail := 0.0
	if size < vanishesAt {
		// The last two convergents, each a numerator and a denominator.
		older, newer := [2]float64{0, 1}, [2]float64{1, 0.5 + square}
		for k := 1.0; k <= fractionTerms; k++ {
			a, b := k*(k-0.5), 2*k+0.5+square
			older, newer = newer, [2]float64{float64(b*newer[0]) - float64(a*older[0]), float64(b*newer[1]) - float64(a*older[1])}
		}
		tail = newer[0] / newer[1] * size * gaussian / math.SqrtPi
	}
	if complement {
		return pick(x > 0, tail, 2-tail)
	}
	return pick(x > 0, 1-tail, tail-1)
}
