package numeric

import (
	"math"
	"math/big"
	"sync"
)

// Angles are tabled in steps of 1 / angleSteps, and lastStep of those pass pi/4.
const angleSteps, lastStep = 64, 51

// sines holds, for each step on either side of zero, the sine after none to three more quarter turns.
var sines = sync.OnceValue(func() *[2*lastStep + 1][4]wide {
	var table [2*lastStep + 1][4]wide
	for i := range lastStep + 1 {
		var sums [4]wide
		taylorTerms(wide{hi: float64(i) / angleSteps}, func(n int, term wide) { sums[n&3] = sums[n&3].add(term) })
		sin, cos := sums[1].add(sums[3].neg()), sums[0].add(sums[2].neg())
		table[lastStep-i] = [4]wide{sin.neg(), cos, sin, cos.neg()}
		table[lastStep+i] = [4]wide{sin, cos, sin.neg(), cos.neg()}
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
		second := exactProduct(turns, -6.123233995736766e-17)
		angle = exactSum(math.FMA(turns, -math.Pi/2, x), second.hi) // the first loses nothing, since its top bits cancel
		angle.lo += second.lo + turns*1.4973849048591698e-33
		return int64(turns) & 3, angle
	}
	return reduceLong(x)
}

func reduceLong(x float64) (quarters int64, angle wide) {
	scaled, _ := new(big.Float).SetMantExp(big.NewFloat(x), longBits).Int(nil)
	eighth := new(big.Int).Rsh(longHalfPi(), 1)
	turns, rest := BigDivMod(scaled.Add(scaled, eighth), longHalfPi())
	exact := new(big.Float).SetInt(rest.Sub(rest, eighth))
	angle.hi, _ = exact.SetMantExp(exact, -longBits).Float64()
	angle.lo, _ = exact.Sub(exact, big.NewFloat(angle.hi)).Float64()
	return turns.And(turns, big.NewInt(3)).Int64(), angle
}

// wideSin is the sine of an angle that reduce gave, after so many quarter turns.
func wideSin(quarters int64, angle wide) wide {
	step := math.RoundToEven(angle.hi * angleSteps)
	entry := &sines()[int(step)+lastStep]
	sin, cos := entry[quarters&3], entry[(quarters+1)&3]
	r := angle.hi - step/angleSteps
	square := r * r
	// These are what sin(r) has beyond r, and cos(r) beyond 1.
	sinTail := angle.lo - r*square*(1.0/6-square*(1.0/120-square*(1.0/5040))) - square*angle.lo/2
	cosTail := -r*angle.lo - square*(1.0/2-square*(1.0/24-square*(1.0/720-square*(1.0/40320))))
	slope := exactProduct(cos.hi, r)
	sum := orderedSum(sin.hi, slope.hi)
	return orderedSum(sum.hi, sum.lo+slope.lo+sin.lo+cos.lo*r+cos.hi*sinTail+sin.hi*cosTail)
}

func wideSincos(x float64) (sin, cos wide) {
	quarters, angle := reduce(x)
	return wideSin(quarters, angle), wideSin(quarters+1, angle)
}

// Sin is math.Sin, all but always correctly rounded.
func Sin(x float64) float64 {
	if x == 0 || !isFinite(x) {
		return math.Sin(x)
	}
	return wideSin(reduce(x)).hi
}

// Cos is math.Cos, all but always correctly rounded.
func Cos(x float64) float64 {
	if !isFinite(x) {
		return math.Cos(x)
	}
	quarters, angle := reduce(x)
	return wideSin(quarters+1, angle).hi
}

// Sincos is math.Sincos, all but always correctly rounded.
func Sincos(x float64) (sin, cos float64) { return Sin(x), Cos(x) }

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
