package numeric

import (
	"math"
	"math/big"
	"sync"
)

const angleSteps = 64

// sines holds the sine and cosine of i / angleSteps, up to pi/4.
var sines = sync.OnceValue(func() *[52][2]wide {
	var table [52][2]wide
	for i := range table {
		taylorTerms(wide{hi: float64(i) / angleSteps}, func(n int, term wide) {
			if n&2 != 0 {
				term = term.neg()
			}
			sum := &table[i][1-n&1]
			*sum = sum.add(term)
		})
	}
	return &table
})

// maxReducible bounds the angles that 160 bits of pi reduce accurately.
const maxReducible = 1e14

// longBits is enough of pi to reduce the largest float.
const longBits = 1280

// longHalfPi is pi/2 times 2 ** longBits, summed as n! / (2n+1)!!.
var longHalfPi = sync.OnceValue(func() *big.Int {
	sum, term := new(big.Int), new(big.Int).Lsh(big.NewInt(1), longBits)
	for n := int64(1); term.Sign() > 0; n++ {
		sum.Add(sum, term)
		term.Quo(term.Mul(term, big.NewInt(n)), big.NewInt(2*n+1))
	}
	return sum
})

// reduce splits the finite x into quarter turns, modulo four, and an angle within pi/4 of zero.
func reduce(x float64) (quarters int64, angle wide) {
	if math.Abs(x) < maxReducible {
		turns := math.RoundToEven(x * (2 / math.Pi))
		angle = wide{hi: x}
		for _, part := range [...]float64{math.Pi / 2, 6.123233995736766e-17, -1.4973849048591698e-33} {
			angle = angle.add(exactProduct(-turns, part))
		}
		return int64(turns) & 3, angle
	}
	scaled, _ := new(big.Float).SetMantExp(big.NewFloat(x), longBits).Int(nil)
	eighth := new(big.Int).Rsh(longHalfPi(), 1)
	turns, rest := BigDivMod(scaled.Add(scaled, eighth), longHalfPi())
	exact := new(big.Float).SetInt(rest.Sub(rest, eighth))
	angle.hi, _ = exact.SetMantExp(exact, -longBits).Float64()
	angle.lo, _ = exact.Sub(exact, big.NewFloat(angle.hi)).Float64()
	return turns.And(turns, big.NewInt(3)).Int64(), angle
}

func wideSincos(x float64) (sin, cos wide) {
	quarters, angle := reduce(x)
	negative := angle.hi < 0
	if negative {
		angle = angle.neg()
	}
	step := int(angle.hi*angleSteps + 0.5)
	r := exactSum(angle.hi-float64(step)/angleSteps, angle.lo)
	square := r.hi * r.hi
	sinR := orderedSum(r.hi, r.lo-r.hi*square*(1.0/6-square*(1.0/120-square*(1.0/5040))))
	cosR := orderedSum(1, -r.hi*r.lo-square*(1.0/2-square*(1.0/24-square*(1.0/720-square*(1.0/40320)))))
	entry := &sines()[step]
	sin = entry[0].mul(cosR).add(entry[1].mul(sinR))
	cos = entry[1].mul(cosR).add(entry[0].mul(sinR).neg())
	if negative {
		sin = sin.neg()
	}
	for range quarters {
		sin, cos = cos, sin.neg()
	}
	return sin, cos
}

// Sincos is math.Sincos, all but always correctly rounded.
func Sincos(x float64) (sin, cos float64) {
	if x == 0 || !isFinite(x) {
		return math.Sincos(x)
	}
	wideSin, wideCos := wideSincos(x)
	return wideSin.hi, wideCos.hi
}

// Tan is math.Tan, all but always correctly rounded.
func Tan(x float64) float64 {
	if x == 0 || !isFinite(x) {
		return math.Tan(x)
	}
	sin, cos := wideSincos(x)
	return sin.div(cos).hi
}

// Asin is math.Asin, all but always correctly rounded.
func Asin(x float64) float64 {
	if !(math.Abs(x) < 1 && math.Abs(x) > 1e-100) {
		return math.Asin(x)
	}
	return angleOf(wide{hi: x}, otherLeg(x))
}

// Acos is math.Acos, all but always correctly rounded.
func Acos(x float64) float64 {
	if !(math.Abs(x) < 1) {
		return math.Acos(x)
	}
	return angleOf(otherLeg(x), wide{hi: x})
}

// otherLeg is the square root of 1 - x*x.
func otherLeg(x float64) wide { return exactSum(1, x).mul(exactSum(1, -x)).sqrt() }

// angleOf improves on math.Atan2 with one step of Newton's method.
func angleOf(y, x wide) float64 {
	angle := math.Atan2(y.hi, x.hi)
	sin, cos := wideSincos(angle)
	return angle + cos.mul(y).add(sin.mul(x).neg()).hi/(x.hi*cos.hi+y.hi*sin.hi)
}

// Atan2 is math.Atan2, all but always correctly rounded.
func Atan2(y, x float64) float64 {
	angle := math.Copysign(math.Atan2(y, x), y)
	if x == 0 || y == 0 || !isFinite(x) || !isFinite(y) || math.Abs(angle) < 1e-100 {
		return angle
	}
	if size := math.Abs(x) + math.Abs(y); size > 1e100 || size < 1e-100 {
		_, exponent := math.Frexp(max(math.Abs(x), math.Abs(y)))
		x, y = math.Ldexp(x, -exponent), math.Ldexp(y, -exponent)
	}
	return math.Copysign(angleOf(wide{hi: math.Abs(y)}, wide{hi: x}), y)
}

// Hypot is the length of a vector, all but always correctly rounded.
func Hypot(coordinates ...float64) float64 {
	largest := 0.0
	for _, x := range coordinates {
		if math.IsInf(x, 0) {
			return math.Inf(1)
		}
		largest = max(largest, math.Abs(x))
	}
	if !(largest > 0) {
		return largest
	}
	exponent, square := 0, wide{}
	if largest > 1e100 || largest < 1e-100 {
		_, exponent = math.Frexp(largest)
	}
	for _, x := range coordinates {
		if exponent != 0 {
			x = math.Ldexp(x, -exponent)
		}
		square = square.add(exactProduct(x, x))
	}
	if exponent == 0 {
		return square.sqrt().hi
	}
	return math.Ldexp(square.sqrt().hi, exponent)
}
