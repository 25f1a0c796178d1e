package math

import (
	"math"

	"obtype/runtime/numeric"
)

// Lanczos's approximation with the 13 coefficients that Boost publishes for 53
// bits. CPython has the same, so our last digits are its last digits.
const lanczosG = 6.024680040776729583740234375

var (
	lanczosNumerator = [...]float64{
		23531376880.410759688572007674451636754734846804940, 42919803642.649098768957899047001988850926355848959,
		35711959237.355668049440185451547166705960488635843, 17921034426.037209699919755754458931112671403265390,
		6039542586.3520280050642916443072979210699388420708, 1439720407.3117216736632230727949123939715485786772,
		248874557.86205415651146038641322942321632125127801, 31426415.585400194380614231628318205362874684987640,
		2876370.6289353724412254090516208496135991145378768, 186056.26539522349504029498971604569928220784236328,
		8071.6720023658162106380029022722506138218516325024, 210.82427775157934587250973392071336271166969580291,
		2.5066282746310002701649081771338373386264310793408,
	}
	lanczosDenominator = [...]float64{0, 39916800, 120543840, 150917976, 105258076, 45995730, 13339535, 2637558, 357423, 32670, 1925, 66, 1}
)

// polynomial evaluates by Horner's rule; for large x, divided by its highest power.
func polynomial(coefficients []float64, x float64) (sum float64) {
	for i, c := range coefficients {
		if x < 5 {
			sum = float64(sum*x) + coefficients[len(coefficients)-1-i]
		} else {
			sum = sum/x + c
		}
	}
	return sum
}

func lanczosSum(x float64) float64 {
	return polynomial(lanczosNumerator[:], x) / polynomial(lanczosDenominator[:], x)
}

// sinPi is sin(pi * x) for x >= 0, reduced before it is multiplied.
func sinPi(x float64) float64 {
	turn := numeric.Fmod(x, 2)
	quarters := math.Round(2 * turn)
	sin, cos := numeric.Sincos(math.Pi * (turn - quarters/2))
	return [...]float64{sin, cos, -sin, -cos}[int(quarters)%4]
}

// nearZero is where gamma(x) is 1/x to a float's precision.
const nearZero = 1e-20

// gamma is NaN at the poles.
func gamma(x float64) float64 {
	const exactUpTo, outOfRange, powerOverflows = 23, 200, 140
	size, whole := math.Abs(x), x == math.Floor(x)
	switch {
	case math.IsNaN(x) || whole && x <= 0:
		return math.NaN()
	case whole && x <= exactUpTo:
		product := 1.0
		for n := 2.0; n < x; n++ {
			product *= n
		}
		return product
	case size < nearZero:
		return 1 / x
	case x > outOfRange:
		return math.Inf(1)
	case x < -outOfRange:
		return math.Copysign(0, -sinPi(size))
	}
	const shift = lanczosG - 0.5
	shifted := size + shift
	correction := (shifted - max(size, shift) - min(size, shift)) * lanczosG / shifted // for rounding shifted
	power, again := numeric.Pow(shifted, size-0.5), 1.0
	if size >= powerOverflows {
		power = numeric.Pow(shifted, size/2-0.25)
		again = power
	}
	if x < 0 {
		reflected := math.Pi / sinPi(size) / x * numeric.Exp(shifted) / lanczosSum(size)
		return (reflected - float64(correction*reflected)) / power / again
	}
	estimate := lanczosSum(size) / numeric.Exp(shifted)
	return (estimate + float64(correction*estimate)) * power * again
}

// logGamma is NaN at the poles.
func logGamma(x float64) float64 {
	const logPi = 1.144729885849400174143427351353058711647
	size := math.Abs(x)
	switch {
	case !isFinite(x):
		return size
	case x == 1 || x == 2:
		return 0
	case x <= 0 && x == math.Floor(x):
		return math.NaN()
	case size < nearZero:
		return -numeric.Log(size)
	}
	y := numeric.Log(lanczosSum(size)) - lanczosG + float64((size-0.5)*(numeric.Log(size+lanczosG-0.5)-1))
	if x < 0 {
		return logPi - numeric.Log(math.Abs(sinPi(size))) - numeric.Log(size) - y
	}
	return y
}
