package numeric

import (
	"math"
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

func wideSincos(x float64) (sin, cos wide) {
	quarters := math.RoundToEven(x * (2 / math.Pi))
	angle := wide{hi: x}
	for _, part := range [...]float64{math.Pi / 2, 6.123233995736766e-17, -1.4973849048591698e-33} {
		angle = angle.add(exactProduct(-quarters, part))
	}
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
	for range int64(quarters) & 3 {
		sin, cos = cos, sin.neg()
	}
	return sin, cos
}

// Sincos is math.Sincos, all but always correctly rounded for |x| < 1e14.
func Sincos(x float64) (sin, cos float64) {
	if x == 0 || !(math.Abs(x) < maxReducible) {
		return math.Sincos(x)
	}
	wideSin, wideCos := wideSincos(x)
	return wideSin.hi, wideCos.hi
}

// Atan2 is math.Atan2, all but always correctly rounded.
func Atan2(y, x float64) float64 {
	angle := math.Copysign(math.Atan2(y, x), y)
	if x == 0 || y == 0 || !isFinite(x) || !isFinite(y) || math.Abs(angle) < 1e-100 {
		return angle
	}
	x, y, _ = normalize(x, y)
	// One step of Newton's method.
	sin, cos := wideSincos(angle)
	return angle + cos.scale(y).add(sin.scale(-x)).hi/(x*cos.hi+y*sin.hi)
}

// Hypot is math.Hypot, all but always correctly rounded.
func Hypot(x, y float64) float64 {
	if x == 0 || y == 0 || !isFinite(x) || !isFinite(y) {
		return math.Hypot(x, y)
	}
	x, y, exponent := normalize(x, y)
	square := exactProduct(x, x).add(exactProduct(y, y))
	root := math.Sqrt(square.hi)
	return math.Ldexp(root+square.add(exactProduct(root, -root)).hi/(2*root), exponent)
}

// normalize divides x and y by the power of two that brings the larger near 1.
func normalize(x, y float64) (scaledX, scaledY float64, exponent int) {
	_, exponent = math.Frexp(max(math.Abs(x), math.Abs(y)))
	return math.Ldexp(x, -exponent), math.Ldexp(y, -exponent), exponent
}
