// Package cmath is the cmath module.
package cmath

import (
	"math"
	"math/cmplx"

	realmath "obtype/runtime/modules/math"
	"obtype/runtime/numeric"
	"obtype/runtime/object"
	"obtype/runtime/types/numbers"
)

// fault is why a function has no value.
type fault uint8

const (
	none fault = iota
	domain
	overflow
)

type function func(z complex128) (complex128, fault)

func init() { object.DeclareModule("cmath", define) }

func define(m *object.ModuleBuilder) error {
	m.Doc("Mathematical functions of complex numbers.")
	cosh := coshSpecials.around(rotating(numeric.Cosh, numeric.Sinh))
	sinh := sinhSpecials.around(rotating(numeric.Sinh, numeric.Cosh))
	for _, f := range [...]struct {
		name, doc string
		compute   function
	}{
		{"acos", "the inverse cosine", acosSpecials.around(acos)},
		{"acosh", "the inverse hyperbolic cosine", acoshSpecials.around(acosh)},
		{"asin", "the inverse sine", circular(asinhSpecials.around(asinh))},
		{"asinh", "the inverse hyperbolic sine", asinhSpecials.around(asinh)},
		{"atan", "the inverse tangent", circular(atanhWithPoles)},
		{"atanh", "the inverse hyperbolic tangent", atanhWithPoles},
		{"cos", "the cosine", func(z complex128) (complex128, fault) { return cosh(timesI(z)) }},
		{"cosh", "the hyperbolic cosine", cosh},
		{"exp", "e to the power", expSpecials.around(rotating(numeric.Exp, numeric.Exp))},
		{"log10", "the logarithm to the base 10", log10},
		{"sin", "the sine", circular(sinh)},
		{"sinh", "the hyperbolic sine", sinh},
		{"sqrt", "the square root", sqrtSpecials.around(sqrt)},
		{"tan", "the tangent", circular(tanhSpecials.around(tanh))},
		{"tanh", "the hyperbolic tangent", tanhSpecials.around(tanh)},
	} {
		m.Func(f.name+"($module, z, /)", "Return "+f.doc+" of z.", ofComplex(f.compute.apply))
	}
	m.Func("log($module, z, base=<unrepresentable>, /)", "Return the logarithm of z to a base, or to e.", logToBase)
	m.Func("phase($module, z, /)", "Return the angle of z, from -pi to pi.", ofComplex(phase))
	m.Func("polar($module, z, /)", "Return the absolute value and the angle of z.", ofComplex(polar))
	m.Func("rect($module, r, phi, /)", "Return the number of absolute value r and angle phi.", fromPolar)
	m.Func("isfinite($module, z, /)", "Say whether both parts of z are finite.", predicate(isFinite))
	m.Func("isinf($module, z, /)", "Say whether either part of z is infinite.", predicate(cmplx.IsInf))
	m.Func("isnan($module, z, /)", "Say whether either part of z is NaN.",
		predicate(func(z complex128) bool { return math.IsNaN(real(z)) || math.IsNaN(imag(z)) }))
	realmath.DefineIsClose(m, numbers.ToComplex)
	realmath.DefineConstants(m)
	m.Set("infj", m.T.Complex(complex(0, math.Inf(1))))
	m.Set("nanj", m.T.Complex(complex(0, numeric.NaN())))
	return nil
}

func isFinite(z complex128) bool { return max(math.Abs(real(z)), math.Abs(imag(z))) <= math.MaxFloat64 }

func timesI(z complex128) complex128 { return complex(-imag(z), real(z)) }

// circular turns an odd hyperbolic function into its circular one.
func circular(f function) function {
	return func(z complex128) (complex128, fault) {
		w, problem := f(timesI(z))
		return -timesI(w), problem
	}
}

func atanhWithPoles(z complex128) (complex128, fault) {
	if z == 1 || z == -1 {
		return 0, domain
	}
	return atanhSpecials.around(atanh)(z)
}

func log10(z complex128) (complex128, fault) {
	w, problem := log(z)
	return complex(real(w)/math.Ln10, imag(w)/math.Ln10), problem
}

func (f function) apply(t *object.Thread, z complex128) (object.Value, error) {
	switch w, problem := f(z); problem {
	case domain:
		return object.Nil, realmath.DomainError(t)
	case overflow:
		return object.Nil, realmath.RangeError(t)
	default:
		return t.Complex(w), nil
	}
}

func ofComplex(f func(t *object.Thread, z complex128) (object.Value, error)) object.Native {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		z, err := numbers.ToComplex(t, args[0])
		if err != nil {
			return object.Nil, err
		}
		return f(t, z)
	}
}

func predicate(holds func(complex128) bool) object.Native {
	return ofComplex(func(_ *object.Thread, z complex128) (object.Value, error) { return object.Bool(holds(z)), nil })
}

func logToBase(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	z, err := numbers.ToComplex(t, args[0])
	if err != nil {
		return object.Nil, err
	}
	if args.Opt(1).IsNil() {
		return function(log).apply(t, z)
	}
	base, err := numbers.ToComplex(t, args[1])
	if err != nil {
		return object.Nil, err
	}
	// CPython forgets an error in the logarithm of z once it takes that of the base.
	dividend, _ := log(z)
	divisor, problem := log(base)
	if problem != none || divisor == 0 {
		return object.Nil, realmath.DomainError(t)
	}
	return t.Complex(numeric.ComplexDiv(dividend, divisor)), nil
}

func phase(t *object.Thread, z complex128) (object.Value, error) {
	return t.Float(numeric.Atan2(imag(z), real(z))), nil
}

func polar(t *object.Thread, z complex128) (object.Value, error) {
	radius := numeric.Hypot(real(z), imag(z))
	if isFinite(z) && math.IsInf(radius, 0) {
		return object.Nil, realmath.RangeError(t)
	}
	return t.Tuple(t.Float(radius), t.Float(numeric.Atan2(imag(z), real(z)))), nil
}

func fromPolar(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	radius, err := t.ToFloat(args[0])
	if err != nil {
		return object.Nil, err
	}
	angle, err := t.ToFloat(args[1])
	if err != nil {
		return object.Nil, err
	}
	return rectSpecials.around(rect).apply(t, complex(radius, angle))
}
