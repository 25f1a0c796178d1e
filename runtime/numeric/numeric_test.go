package numeric

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"obtype/test/oracle"
)

func powerAnswer(z complex128, err error) string {
	switch {
	case errors.Is(err, ErrZeroDivision):
		return "ZeroDivisionError"
	case errors.Is(err, ErrOverflow):
		return "OverflowError"
	}
	return ComplexRepr(z)
}

func answer(operation string, operands []string) string {
	var x [4]float64
	var n [4]big.Int
	for i, operand := range operands {
		x[i], _ = strconv.ParseFloat(operand, 64)
		n[i].SetString(operand, 10)
	}
	sin, cos := Sincos(x[0])
	switch operation {
	case "float**":
		result, err := FloatPow(x[0], x[1])
		if errors.Is(err, ErrComplex) {
			return powerAnswer(ComplexPow(complex(x[0], 0), complex(x[1], 0)))
		} else if err != nil {
			return powerAnswer(0, err)
		}
		return FloatRepr(result)
	case "complex":
		return ComplexRepr(complex(x[0], x[1]))
	case "complex/":
		return ComplexRepr(ComplexDiv(complex(x[0], x[1]), complex(x[2], x[3])))
	case "complex**":
		return powerAnswer(ComplexPow(complex(x[0], x[1]), complex(x[2], 0)))
	case "int/":
		if result, ok := BigTrueDiv(&n[0], &n[1]); ok {
			return FloatRepr(result)
		}
		return "OverflowError"
	case "divmod":
		if n[0].IsInt64() && n[1].IsInt64() {
			return fmt.Sprintf("'%d,%d'", FloorDiv(n[0].Int64(), n[1].Int64()), Mod(n[0].Int64(), n[1].Int64()))
		}
		quotient, remainder := BigDivMod(&n[0], &n[1])
		return fmt.Sprintf("'%d,%d'", quotient, remainder)
	}
	return FloatRepr(map[string]float64{
		"float//": FloatFloorDiv(x[0], x[1]), "float%": FloatMod(x[0], x[1]), "atan2": Atan2(x[0], x[1]),
		"exp": Exp(x[0]), "log": Log(x[0]), "sin": sin, "cos": cos,
	}[operation])
}

func TestAgreesWithCPython(t *testing.T) {
	output, err := exec.Command(oracle.Python(t), "testdata/answers.py").Output()
	if err != nil {
		t.Fatal(err)
	}
	// C libraries misround a few results in a thousand, so those may differ.
	tolerated := map[string]int{"float**": 40, "complex**": 40, "atan2": 20, "exp": 20, "log": 20, "sin": 20, "cos": 20}
	for line := range strings.Lines(string(output)) {
		fields := strings.Fields(line)
		operation, want := fields[0], fields[len(fields)-1]
		if got := answer(operation, fields[1:len(fields)-1]); got != want {
			t.Logf("%v: got %s", fields, got)
			if tolerated[operation]--; tolerated[operation] < 0 {
				t.Fail()
			}
		}
	}
}

func TestOverflowIsDetected(t *testing.T) {
	edges := []int64{0, 1, -1, 2, -2, 3037000500, -3037000500, 1 << 32, 1 << 62, math.MaxInt64, math.MinInt64}
	operations := []struct {
		small func(a, b int64) (int64, bool)
		exact func(z, a, b *big.Int) *big.Int
	}{{Add, (*big.Int).Add}, {Sub, (*big.Int).Sub}, {Mul, (*big.Int).Mul}}
	for i, operation := range operations {
		for _, a := range edges {
			for _, b := range edges {
				want := operation.exact(new(big.Int), big.NewInt(a), big.NewInt(b))
				if got, ok := operation.small(a, b); ok != want.IsInt64() || ok && got != want.Int64() {
					t.Errorf("operation %d on %d, %d = %d, %t; want %d", i, a, b, got, ok, want)
				}
			}
		}
	}
}
