package cmath

import (
	"math"

	"obtype/runtime/numeric"
)

// The formulas are Kahan's, from "Branch Cuts for Complex Elementary Functions".
// Each takes the real and the imaginary part. Products are converted to float64
// so that no processor fuses them with a sum.

const (
	large    = math.MaxFloat64 / 4
	logLarge = 708.3964185322641
	smallest = 0x1p-1022
	// Scaling by 2 ** mantissaBits makes any subnormal normal.
	mantissaBits = 53
)

func sqrt(x, y float64) complex128 {
	if x == 0 && y == 0 {
		return complex(0, y)
	}
	a, b := math.Abs(x), math.Abs(y)
	major := 2 * math.Sqrt(a/8+numeric.Hypot(a/8, b/8))
	if max(a, b) < smallest {
		const up = 1 << mantissaBits
		major = math.Ldexp(math.Sqrt(a*up+numeric.Hypot(a*up, b*up)), -(mantissaBits+1)/2)
	}
	minor := b / (2 * major)
	if x < 0 {
		major, minor = minor, major
	}
	return complex(major, math.Copysign(minor, y))
}

func isLarge(x, y float64) bool { return max(math.Abs(x), math.Abs(y)) > large }

// logOfDouble is log(2 * |z|) for a large z.
func logOfDouble(x, y float64) float64 { return numeric.Log(numeric.Hypot(x/2, y/2)) + 2*math.Ln2 }

// cross is the imaginary part of conj(p) * q.
func cross(p, q complex128) float64 { return float64(real(p)*imag(q)) - float64(imag(p)*real(q)) }

func acos(x, y float64) complex128 {
	if isLarge(x, y) {
		return complex(numeric.Atan2(math.Abs(y), x), -math.Copysign(logOfDouble(x, y), y))
	}
	p, q := sqrt(1-x, -y), sqrt(1+x, y)
	return complex(2*numeric.Atan2(real(p), real(q)), numeric.Asinh(cross(q, p)))
}

func acosh(x, y float64) complex128 {
	if isLarge(x, y) {
		return complex(logOfDouble(x, y), numeric.Atan2(y, x))
	}
	p, q := sqrt(x-1, y), sqrt(x+1, y)
	return complex(numeric.Asinh(float64(real(p)*real(q))+float64(imag(p)*imag(q))), 2*numeric.Atan2(imag(p), real(q)))
}

func asinh(x, y float64) complex128 {
	if isLarge(x, y) {
		return complex(math.Copysign(logOfDouble(x, y), x), numeric.Atan2(y, math.Abs(x)))
	}
	p, q := sqrt(1+y, -x), sqrt(1-y, x)
	return complex(numeric.Asinh(cross(p, q)), numeric.Atan2(y, real(numeric.ComplexMul(p, q))))
}

func atanh(x, y float64) complex128 {
	switch b := math.Abs(y); {
	case x < 0:
		return -atanh(-x, -y)
	case max(x, b) > math.Sqrt(large):
		half := numeric.Hypot(x/2, y/2)
		return complex(x/4/half/half, math.Copysign(math.Pi/2, y))
	case x == 1 && b < math.Sqrt(smallest):
		return complex(-numeric.Log(math.Sqrt(b)/math.Sqrt(numeric.Hypot(b, 2))), math.Copysign(numeric.Atan2(2, -b)/2, y))
	}
	square := float64(y * y)
	return complex(math.Log1p(4*x/(float64((1-x)*(1-x))+square))/4, -numeric.Atan2(-2*y, float64((1-x)*(1+x))-square)/2)
}

// rotating makes f(x) cos(y) + g(x) sin(y) i, for f and g that grow as exp does.
func rotating(f, g func(float64) float64) func(x, y float64) complex128 {
	return func(x, y float64) complex128 {
		sin, cos := numeric.Sincos(y)
		if math.Abs(x) > logLarge && math.Abs(f(x)) > 1 {
			// The product may be finite though a factor is not.
			x -= math.Copysign(1, x)
			return complex(cos*f(x)*math.E, sin*g(x)*math.E)
		}
		return complex(cos*f(x), sin*g(x))
	}
}

func tanh(x, y float64) complex128 {
	if math.Abs(x) > logLarge {
		sin, cos := numeric.Sincos(y)
		return complex(math.Copysign(1, x), 4*sin*cos*numeric.Exp(-2*math.Abs(x)))
	}
	p, q, sech := numeric.Tanh(x), numeric.Tan(y), 1/numeric.Cosh(x)
	divisor := 1 + float64((p*q)*(p*q))
	return complex(p*(1+float64(q*q))/divisor, q/divisor*sech*sech)
}

func rect(radius, angle float64) complex128 {
	sin, cos := numeric.Sincos(angle)
	return complex(radius*cos, radius*sin)
}

func log(z complex128) (complex128, fault) {
	x, y := math.Abs(real(z)), math.Abs(imag(z))
	major, minor, radius := max(x, y), min(x, y), numeric.Hypot(x, y)
	size := numeric.Log(radius)
	switch {
	case z == 0:
		return complex(size, numeric.Atan2(imag(z), real(z))), domain
	case major > large:
		size = numeric.Log(numeric.Hypot(x/2, y/2)) + math.Ln2
	case major < smallest:
		size = numeric.Log(numeric.Hypot(x*(1<<mantissaBits), y*(1<<mantissaBits))) - mantissaBits*float64(math.Ln2)
	case radius >= 0.71 && radius <= 1.73:
		size = math.Log1p(float64((major-1)*(major+1))+float64(minor*minor)) / 2
	}
	return complex(size, numeric.Atan2(imag(z), real(z))), none
}
