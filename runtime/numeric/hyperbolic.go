package numeric

import "math"

// C libraries do not round these functions correctly. They all build them from
// the exponential and the logarithm by the identities below, and so we agree.

// negligibleFrom is where exp(-x) no longer shows beside exp(x).
const negligibleFrom = 22

// halfExp is exp(x) / 2, which may be finite though exp(x) is not.
func halfExp(x float64) float64 {
	if whole := Exp(x); isFinite(whole) {
		return whole / 2
	}
	root := Exp(x / 2)
	return root / 2 * root
}

// Sinh is the hyperbolic sine.
func Sinh(x float64) float64 {
	size := math.Abs(x)
	switch e := math.Expm1(size); {
	case size < 0x1p-28:
		return x
	case size < 1:
		return math.Copysign((2*e-e*e/(e+1))/2, x)
	case size < negligibleFrom:
		return math.Copysign((e+e/(e+1))/2, x)
	}
	return math.Copysign(halfExp(size), x)
}

// Cosh is the hyperbolic cosine.
func Cosh(x float64) float64 {
	switch x = math.Abs(x); {
	case x < math.Ln2/2:
		e := math.Expm1(x)
		return 1 + e*e/(2*(1+e))
	case x < negligibleFrom:
		e := Exp(x)
		return e/2 + 0.5/e
	}
	return halfExp(x)
}

// Tanh is the hyperbolic tangent.
func Tanh(x float64) float64 {
	size := math.Abs(x)
	if size < 1 {
		e := math.Expm1(-2 * size)
		return math.Copysign(e/(e+2), x)
	}
	return math.Copysign(1-2/(math.Expm1(2*size)+2), x)
}

// Asinh is the inverse of Sinh.
func Asinh(x float64) float64 {
	switch size := math.Abs(x); {
	case size > 1<<28:
		return math.Copysign(Log(size)+math.Ln2, x)
	case size > 2:
		return math.Copysign(Log(2*size+1/(math.Sqrt(float64(x*x)+1)+size)), x)
	}
	return math.Asinh(x)
}

// Acosh is the inverse of Cosh.
func Acosh(x float64) float64 {
	switch {
	case x >= 1<<28:
		return Log(x) + math.Ln2
	case x > 2:
		return Log(2*x - 1/(x+math.Sqrt(float64(x*x)-1)))
	}
	return math.Acosh(x)
}
