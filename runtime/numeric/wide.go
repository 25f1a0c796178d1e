package numeric

import "math"

// wide is a number of about 106 bits: the unevaluated sum of two floats.
//
// Go's elementary functions may be off in the last digit, where the C library
// under CPython nearly always rounds correctly. Python prints that digit, so
// ours compute in wide numbers and round once.
type wide struct{ hi, lo float64 }

// exactSum returns a + b.
func exactSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	return wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

// orderedSum returns a + b, where |a| >= |b|.
func orderedSum(a, b float64) wide {
	sum := a + b
	return wide{sum, b - (sum - a)}
}

// exactProduct returns a * b.
func exactProduct(a, b float64) wide {
	product := float64(a * b)
	return wide{product, math.FMA(a, b, -product)}
}

func (a wide) neg() wide { return wide{-a.hi, -a.lo} }

func (a wide) add(b wide) wide {
	sum := exactSum(a.hi, b.hi)
	return orderedSum(sum.hi, sum.lo+(a.lo+b.lo))
}

func (a wide) scale(b float64) wide {
	product := exactProduct(a.hi, b)
	return orderedSum(product.hi, product.lo+a.lo*b)
}

func (a wide) mul(b wide) wide {
	product := exactProduct(a.hi, b.hi)
	return orderedSum(product.hi, product.lo+(a.hi*b.lo+a.lo*b.hi))
}

func (a wide) div(b wide) wide {
	quotient := a.hi / b.hi
	return orderedSum(quotient, a.add(b.scale(-quotient)).hi/b.hi)
}

func (a wide) sqrt() wide {
	root := math.Sqrt(a.hi)
	return orderedSum(root, a.add(exactProduct(root, -root)).hi/(2*root))
}

// Dot is a sum of products, kept to three times a float's precision by the
// method of Ogita, Rump and Oishi.
type Dot struct{ high, middle, low float64 }

// Add adds x * y, unless the sum would not be finite.
func (d *Dot) Add(x, y float64) (added bool) {
	product := exactProduct(x, y)
	high, errors := exactSum(d.high, product.hi), exactSum(d.middle, product.lo)
	middle := exactSum(errors.hi, high.lo)
	if added = isFinite(high.hi); added {
		*d = Dot{high.hi, middle.hi, d.low + errors.lo + middle.lo}
	}
	return added
}

// Sum rounds the total.
func (d *Dot) Sum() float64 {
	top := exactSum(d.middle, d.high)
	return d.low + top.lo + top.hi
}

// taylorTerms calls visit with x**n / n! for each n that matters when |x| <= 1.
func taylorTerms(x wide, visit func(n int, term wide)) {
	term := wide{hi: 1}
	for n := 0; math.Abs(term.hi) > 1e-33; n++ {
		visit(n, term)
		term = term.mul(x).div(wide{hi: float64(n + 1)})
	}
}
