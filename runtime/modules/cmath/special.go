package cmath

import (
	"math"
	"strings"

	"obtype/runtime/numeric"
)

// specials gives a function's values where its argument is not finite, after
// Annex G of C99. Rows are by the real part and columns by the imaginary one,
// both in the order -inf, negative, -0, 0, positive, inf, NaN. "!" is a domain
// error, and "." is computed.
type specials string

const (
	acosSpecials specials = `
		3π/4,inf   π,inf      π,inf      π,-inf     π,-inf     3π/4,-inf  nan,inf
		π/2,inf    .          .          .          .          π/2,-inf   nan,nan
		π/2,inf    .          .          .          .          π/2,-inf   π/2,nan
		π/2,inf    .          .          .          .          π/2,-inf   π/2,nan
		π/2,inf    .          .          .          .          π/2,-inf   nan,nan
		π/4,inf    0,inf      0,inf      0,-inf     0,-inf     π/4,-inf   nan,inf
		nan,inf    nan,nan    nan,nan    nan,nan    nan,nan    nan,-inf   nan,nan`
	acoshSpecials specials = `
		inf,-3π/4  inf,-π     inf,-π     inf,π      inf,π      inf,3π/4   inf,nan
		inf,-π/2   .          .          .          .          inf,π/2    nan,nan
		inf,-π/2   .          .          .          .          inf,π/2    nan,nan
		inf,-π/2   .          .          .          .          inf,π/2    nan,nan
		inf,-π/2   .          .          .          .          inf,π/2    nan,nan
		inf,-π/4   inf,-0     inf,-0     inf,0      inf,0      inf,π/4    inf,nan
		inf,nan    nan,nan    nan,nan    nan,nan    nan,nan    inf,nan    nan,nan`
	asinhSpecials specials = `
		-inf,-π/4  -inf,-0    -inf,-0    -inf,0     -inf,0     -inf,π/4   -inf,nan
		-inf,-π/2  .          .          .          .          -inf,π/2   nan,nan
		-inf,-π/2  .          .          .          .          -inf,π/2   nan,nan
		inf,-π/2   .          .          .          .          inf,π/2    nan,nan
		inf,-π/2   .          .          .          .          inf,π/2    nan,nan
		inf,-π/4   inf,-0     inf,-0     inf,0      inf,0      inf,π/4    inf,nan
		inf,nan    nan,nan    nan,-0     nan,0      nan,nan    inf,nan    nan,nan`
	atanhSpecials specials = `
		-0,-π/2    -0,-π/2    -0,-π/2    -0,π/2     -0,π/2     -0,π/2     -0,nan
		-0,-π/2    .          .          .          .          -0,π/2     nan,nan
		-0,-π/2    .          .          .          .          -0,π/2     -0,nan
		0,-π/2     .          .          .          .          0,π/2      0,nan
		0,-π/2     .          .          .          .          0,π/2      nan,nan
		0,-π/2     0,-π/2     0,-π/2     0,π/2      0,π/2      0,π/2      0,nan
		0,-π/2     nan,nan    nan,nan    nan,nan    nan,nan    0,π/2      nan,nan`
	coshSpecials specials = `
		!          .          inf,0      inf,-0     .          !          inf,nan
		!          .          .          .          .          !          nan,nan
		!          .          .          .          .          !          nan,0
		!          .          .          .          .          !          nan,0
		!          .          .          .          .          !          nan,nan
		!          .          inf,-0     inf,0      .          !          inf,nan
		nan,nan    nan,nan    nan,0      nan,0      nan,nan    nan,nan    nan,nan`
	expSpecials specials = `
		0,0        .          0,-0       0,0        .          0,0        0,0
		!          .          .          .          .          !          nan,nan
		!          .          .          .          .          !          nan,nan
		!          .          .          .          .          !          nan,nan
		!          .          .          .          .          !          nan,nan
		!          .          inf,-0     inf,0      .          !          inf,nan
		nan,nan    nan,nan    nan,-0     nan,0      nan,nan    nan,nan    nan,nan`
	rectSpecials specials = `
		!          .          -inf,0     -inf,-0    .          !          inf,nan
		!          .          .          .          .          !          nan,nan
		0,0        .          .          .          .          0,0        0,0
		0,0        .          .          .          .          0,0        0,0
		!          .          .          .          .          !          nan,nan
		!          .          inf,-0     inf,0      .          !          inf,nan
		nan,nan    nan,nan    nan,0      nan,0      nan,nan    nan,nan    nan,nan`
	sinhSpecials specials = `
		!          .          -inf,-0    -inf,0     .          !          inf,nan
		!          .          .          .          .          !          nan,nan
		!          .          .          .          .          !          0,nan
		!          .          .          .          .          !          0,nan
		!          .          .          .          .          !          nan,nan
		!          .          inf,-0     inf,0      .          !          inf,nan
		nan,nan    nan,nan    nan,-0     nan,0      nan,nan    nan,nan    nan,nan`
	sqrtSpecials specials = `
		inf,-inf   0,-inf     0,-inf     0,inf      0,inf      inf,inf    nan,inf
		inf,-inf   .          .          .          .          inf,inf    nan,nan
		inf,-inf   .          .          .          .          inf,inf    nan,nan
		inf,-inf   .          .          .          .          inf,inf    nan,nan
		inf,-inf   .          .          .          .          inf,inf    nan,nan
		inf,-inf   inf,-0     inf,-0     inf,0      inf,0      inf,inf    inf,nan
		inf,-inf   nan,nan    nan,nan    nan,nan    nan,nan    inf,inf    nan,nan`
	tanhSpecials specials = `
		-1,0       .          -1,-0      -1,0       .          -1,0       -1,0
		!          .          .          .          .          !          nan,nan
		!          .          .          .          .          !          nan,nan
		!          .          .          .          .          !          nan,nan
		!          .          .          .          .          !          nan,nan
		1,0        .          1,-0       1,0        .          1,0        1,0
		nan,nan    nan,nan    nan,-0     nan,0      nan,nan    nan,nan    nan,nan`
)

func classify(x float64) int {
	const positiveZero, notANumber = 3, 6
	distance := 1
	switch {
	case math.IsNaN(x):
		return notANumber
	case math.IsInf(x, 0):
		distance = 2
	case x == 0:
		distance = 0
	}
	if math.Signbit(x) {
		return positiveZero - 1 - distance
	}
	return positiveZero + distance
}

func specialPart(name string) float64 {
	if rest, negative := strings.CutPrefix(name, "-"); negative {
		return -specialPart(rest)
	}
	return map[string]float64{
		"1": 1, "inf": math.Inf(1), "nan": numeric.NaN(), "π": math.Pi, "π/2": math.Pi / 2, "π/4": math.Pi / 4, "3π/4": 3 * math.Pi / 4,
	}[name]
}

// around completes f, which is left the arguments that the table does not answer.
func (table specials) around(f func(x, y float64) complex128) function {
	return func(z complex128) (complex128, fault) {
		x, y := real(z), imag(z)
		if isFinite(z) {
			w := f(x, y)
			if !isFinite(w) {
				return w, overflow
			}
			return w, none
		}
		switch entry := strings.Fields(string(table))[7*classify(x)+classify(y)]; entry {
		case ".":
			return f(x, y), none
		case "!":
			return 0, domain
		default:
			first, second, _ := strings.Cut(entry, ",")
			return complex(specialPart(first), specialPart(second)), none
		}
	}
}
