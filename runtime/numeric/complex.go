package numeric

import "math"

// Products below are converted to float64, which stops Go from fusing them
// with a sum on some processors and so rounding differently.

// ComplexMul returns a * b.
func ComplexMul(a, b complex128) complex128 {
	return complex(
		float64(real(a)*real(b))-float64(imag(a)*imag(b)),
		float64(real(a)*imag(b))+float64(imag(a)*real(b)))
}

// ComplexDiv returns a / b by Smith's method.
func ComplexDiv(a, b complex128) complex128 {
	if math.Abs(real(b)) >= math.Abs(imag(b)) {
		ratio := imag(b) / real(b)
		scale := real(b) + float64(imag(b)*ratio)
		return complex((real(a)+float64(imag(a)*ratio))/scale, (imag(a)-float64(real(a)*ratio))/scale)
	}
	ratio := real(b) / imag(b)
	scale := float64(real(b)*ratio) + imag(b)
	return complex((float64(real(a)*ratio)+imag(a))/scale, (float64(imag(a)*ratio)-real(a))/scale)
}

// ComplexPow returns a ** b, or ErrZeroDivision or ErrOverflow.
func ComplexPow(a, b complex128) (complex128, error) {
	var result complex128
	switch n := real(b); {
	case imag(b) == 0 && n == math.Trunc(n) && math.Abs(n) <= 100:
		result = complexPowBySquaring(a, int(math.Abs(n)))
		if n < 0 {
			if result == 0 {
				return 0, ErrZeroDivision
			}
			result = ComplexDiv(1, result)
		}
	case a == 0:
		if imag(b) != 0 || n < 0 {
			return 0, ErrZeroDivision
		}
	default:
		radius, angle := Hypot(real(a), imag(a)), Atan2(imag(a), real(a))
		length, phase := Pow(radius, n), float64(angle*n)
		if imag(b) != 0 {
			length /= Exp(angle * imag(b))
			phase += float64(imag(b) * Log(radius))
		}
		if math.IsInf(phase, 0) {
			return 0, ErrZeroDivision // how CPython reports any domain error here
		}
		sin, cos := Sincos(phase)
		result = complex(length*cos, length*sin)
	}
	if math.IsInf(real(result), 0) || math.IsInf(imag(result), 0) {
		return 0, ErrOverflow
	}
	return result, nil
}

func complexPowBySquaring(base complex128, n int) complex128 {
	result := complex128(1)
	for ; n > 0; n >>= 1 {
		if n&1 != 0 {
			result = ComplexMul(result, base)
		}
		base = ComplexMul(base, base)
	}
	return result
}

// ComplexRepr returns repr(z).
func ComplexRepr(z complex128) string {
	if real(z) == 0 && !math.Signbit(real(z)) {
		return string(appendShortest(nil, imag(z))) + "j"
	}
	b := appendShortest([]byte{'('}, real(z))
	if !math.Signbit(imag(z)) || math.IsNaN(imag(z)) {
		b = append(b, '+')
	}
	return string(appendShortest(b, imag(z))) + "j)"
}
