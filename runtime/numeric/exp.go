package numeric

import (
	"math"
	"sync"
)

var ln2 = wide{math.Ln2, 2.3190468138462996e-17}

const (
	expSteps = 128
	logSteps = 256
	logFirst = logSteps * 3 / 4
)

// powersOfTwo holds 2 ** (i / expSteps).
var powersOfTwo = sync.OnceValue(func() *[expSteps]wide {
	var table [expSteps]wide
	for i := range table {
		taylorTerms(ln2.scale(float64(i)/expSteps), func(_ int, term wide) { table[i] = table[i].add(term) })
	}
	return &table
})

type logEntry struct {
	inverse float64
	log     wide // of 1 / inverse
}

// logarithms covers [0.75, 1.5] in steps of 1 / logSteps.
var logarithms = sync.OnceValue(func() *[logFirst + 1]logEntry {
	var table [logFirst + 1]logEntry
	for i := range table {
		inverse := logSteps / float64(logFirst+i)
		// log(1/v) is twice the inverse hyperbolic tangent of (1-v) / (1+v).
		power := exactSum(1, -inverse).div(exactSum(1, inverse))
		square, sum := power.mul(power), wide{}
		for n := 1.0; math.Abs(power.hi) > 1e-33; n += 2 {
			sum = sum.add(power.div(wide{hi: n}))
			power = power.mul(square)
		}
		table[i] = logEntry{inverse, sum.scale(2)}
	}
	return &table
})

// wideLog takes a positive, finite x.
func wideLog(x float64) wide {
	fraction, exponent := math.Frexp(x)
	if fraction < 0.75 {
		fraction, exponent = 2*fraction, exponent-1
	}
	entry := &logarithms()[int(fraction*logSteps+0.5)-logFirst]
	product := exactProduct(fraction, entry.inverse)
	offset := exactSum(product.hi-1, product.lo)
	r := offset.hi
	halfSquare := exactProduct(r, -r/2)
	tail := r * r * r * (1.0/3 - r*(1.0/4-r*(1.0/5-r*(1.0/6-r*(1.0/7-r*(1.0/8-r*(1.0/9)))))))
	series := orderedSum(r, halfSquare.hi)
	series.lo += tail + halfSquare.lo + offset.lo*(1-r)
	return ln2.scale(float64(exponent)).add(entry.log).add(series)
}

func roundedExp(x wide) float64 {
	if !(math.Abs(x.hi) < 750) {
		return math.Exp(x.hi)
	}
	steps := math.RoundToEven(x.hi * (expSteps / math.Ln2))
	offset := x.add(ln2.scale(-steps / expSteps))
	r := offset.hi
	tail := offset.lo + r*(offset.lo+r*(1.0/2+r*(1.0/6+r*(1.0/24+r*(1.0/120+r*(1.0/720+r*(1.0/5040)))))))
	base := powersOfTwo()[int(steps)&(expSteps-1)]
	result := base.add(base.mul(orderedSum(r, tail)))
	exponent := int(steps) >> 7
	if exponent < -1022 {
		// Adding 1 drops the bits that a subnormal lacks, so that we round once.
		tiny := result.scale(math.Ldexp(1, exponent+1022))
		return (tiny.add(wide{hi: 1}).hi - 1) * 0x1p-1022
	}
	if exponent < 1024 {
		return result.hi * powerOfTwo(exponent)
	}
	return math.Ldexp(result.hi, exponent)
}

// Exp is math.Exp, all but always correctly rounded.
func Exp(x float64) float64 { return roundedExp(wide{hi: x}) }

// Log is math.Log, all but always correctly rounded.
func Log(x float64) float64 {
	if !(x > 0 && isFinite(x)) {
		return math.Log(x)
	}
	return wideLog(x).hi
}

// Log2 is math.Log2, all but always correctly rounded.
func Log2(x float64) float64 {
	if !(x > 0 && isFinite(x)) {
		return math.Log(x)
	}
	return wideLog(x).div(ln2).hi
}

// Log10 is the common logarithm. It scales the exponent and the natural
// logarithm of the mantissa apart, and so rounds as C libraries do.
func Log10(x float64) float64 {
	const log2High, log2Low = 0x1.34413509f6p-2, math.Ln2/math.Ln10 - 0x1.34413509f6p-2
	if !(x > 0 && isFinite(x)) {
		return math.Log(x)
	}
	mantissa, exponent := math.Frexp(x)
	if exponent > 0 {
		mantissa, exponent = 2*mantissa, exponent-1
	}
	n := float64(exponent)
	return float64(n*log2Low) + float64(math.Log10E*Log(mantissa)) + float64(n*log2High)
}

// Pow is math.Pow, all but always correctly rounded.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case x == 0 || !isFinite(x) || !isFinite(y):
		return math.Pow(x, y)
	case y == 0.5:
		return math.Sqrt(x)
	case y == 3 && math.Abs(x) > 1e-50 && math.Abs(x) < 1e50:
		return exactProduct(x, x).scale(x).hi
	case x > 0:
		log := wideLog(x)
		if estimate := log.hi * y; math.Abs(estimate) > 750 {
			return math.Exp(estimate)
		}
		return roundedExp(log.scale(y))
	case y != math.Trunc(y):
		return math.NaN()
	case y/2 == math.Trunc(y/2):
		return Pow(-x, y)
	}
	return -Pow(-x, y)
}
