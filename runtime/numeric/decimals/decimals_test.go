package decimals

import (
	"errors"
	"strings"
	"testing"
)

// The results are checked against CPython's by the programs in test/cases/numbers.

var errStopped = errors.New("stopped")

// budget is a host that refuses once it has been asked so many times.
type budget int

func (b *budget) Poll() error {
	if *b--; *b < 0 {
		return errStopped
	}
	return nil
}

func (b *budget) CheckSize(_, _ int) error { return b.Poll() }

func TestAnOperationStopsWhereverTheHostRefuses(t *testing.T) {
	unary := func(f func(*Calculator, Number) Number) func(*Calculator, Number, Number) Number {
		return func(c *Calculator, a, _ Number) Number { return f(c, a) }
	}
	for name, operation := range map[string]func(*Calculator, Number, Number) Number{
		"add": (*Calculator).Add, "multiply": (*Calculator).Multiply, "divide": (*Calculator).Divide, "power": (*Calculator).Power,
		"remainder": (*Calculator).RemainderNear, "quantize": (*Calculator).Quantize, "next": (*Calculator).NextToward,
		"sqrt": unary((*Calculator).Sqrt), "exp": unary((*Calculator).Exp), "ln": unary((*Calculator).Ln), "log10": unary((*Calculator).Log10),
		"normalize":   unary((*Calculator).Normalize),
		"whole power": func(c *Calculator, a, _ Number) Number { return c.Power(a, FromInt(-77)) },
		"invert":      func(c *Calculator, _, _ Number) Number { return c.Invert(one) },
	} {
		run := func(c *Calculator, host budget) (string, error) {
			c.Context, c.Host, c.Err = Context{400, -999_999, 999_999, HalfEven, false}, &host, nil
			result := operation(c, c.Parse("23."+strings.Repeat("71", 300)), c.Parse("0."+strings.Repeat("3", 350)))
			return string(c.AppendMagnitude(nil, result, Scientific, 'E')), c.Err
		}
		const plenty = 1 << 30
		want, _ := run(new(Calculator), plenty)
		for host := budget(0); ; host += 1 + host/8 {
			c := new(Calculator)
			got, err := run(c, host)
			if again, _ := run(c, plenty); again != want {
				t.Fatalf("%s, after a refusal at %d: got %s, want %s", name, host, again, want)
			} else if err != nil {
				continue
			} else if got != want || host == 0 {
				t.Fatalf("%s passed over a refusal at %d", name, host)
			}
			break
		}
	}
}
