package bigint

import (
	"errors"
	"math/big"
	"math/rand"
	"testing"

	"obtype/runtime/numeric"
)

// budget fails once it has been polled so many times.
type budget int

var errSpent = errors.New("interrupted")

func (b *budget) Poll() error {
	if *b--; *b < 0 {
		return errSpent
	}
	return nil
}

// operand favours runs of zeros and ones, which provoke carries and corrections.
func operand(random *rand.Rand) *big.Int {
	words := make([]big.Word, 1+random.Intn(150))
	for i := range words {
		words[i] = [...]big.Word{0, ^big.Word(0), big.Word(random.Uint64())}[random.Intn(3)]
	}
	words[len(words)-1] |= 1
	x := new(big.Int).SetBits(words)
	if random.Intn(2) == 0 {
		x.Neg(x)
	}
	return x
}

func TestAgreesWithMathBig(t *testing.T) {
	defer func(usual int) { step = usual }(step)
	step = 12
	random, p := rand.New(rand.NewSource(1)), new(budget(1<<60))
	expect := func(what string, got, want *big.Int, err error) {
		t.Helper()
		if err != nil || got.Cmp(want) != 0 {
			t.Fatalf("%s: got %v, %v; want %v", what, got, err, want)
		}
	}
	for range 300 {
		x, y, n := operand(random), operand(random), big.NewInt(random.Int63n(9))
		z, err := Mul(p, x, y)
		expect("Mul", z, new(big.Int).Mul(x, y), err)
		quotient, remainder, err := DivMod(p, x, y)
		wantQuotient, wantRemainder := numeric.BigDivMod(x, y)
		expect("quotient", quotient, wantQuotient, err)
		expect("remainder", remainder, wantRemainder, err)
		z, err = Pow(p, x, int(n.Int64()))
		expect("Pow", z, new(big.Int).Exp(x, n, nil), err)
		z, err = PowMod(p, x, n, magnitude(y))
		expect("PowMod", z, new(big.Int).Exp(x, n, magnitude(y)), err)
		x = magnitude(x)
		z, err = Sqrt(p, x)
		expect("Sqrt", z, new(big.Int).Sqrt(x), err)
		base := 2 + random.Intn(35)
		z, err = Parse(p, x.Text(base), base)
		expect("Parse", z, x, err)
		if digits, err := AppendDigits(p, nil, x, 10); err != nil || string(digits) != x.String() {
			t.Fatalf("AppendDigits: got %s, %v; want %v", digits, err, x)
		}
	}
}

func TestAHugePowerStops(t *testing.T) {
	if _, err := Pow(new(budget(60)), big.NewInt(7), 1e9); !errors.Is(err, errSpent) {
		t.Fatalf("got %v, want the poller's error", err)
	}
}
