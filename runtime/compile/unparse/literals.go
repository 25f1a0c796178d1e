package unparse

import (
	"fmt"
	"math/big"
	"strings"

	"obtype/runtime/bytecode"
	"obtype/runtime/numeric"
	"obtype/runtime/syntax"
	"obtype/runtime/text"
)

// Repr returns repr() of a constant that is not a container.
func Repr(value bytecode.Const) string {
	switch v := value.(type) {
	case nil:
		return "None"
	case bool:
		if v {
			return "True"
		}
		return "False"
	case float64:
		return numeric.FloatRepr(v)
	case complex128:
		return numeric.ComplexRepr(v)
	case string:
		return text.Quote(v)
	case bytecode.Bytes:
		return text.QuoteBytes(string(v))
	case bytecode.Ellipsis:
		return "Ellipsis"
	}
	return fmt.Sprint(value)
}

// literal returns source that evaluates to value.
func literal(value bytecode.Const) string {
	switch v := value.(type) {
	case bytecode.Ellipsis:
		return "..."
	case float64, complex128:
		return strings.ReplaceAll(Repr(v), "inf", "1e309")
	case *bytecode.Tuple:
		items := make([]syntax.Expr, len(v.Items))
		for i, item := range v.Items {
			items[i] = &syntax.Constant{Value: item}
		}
		return Expr(&syntax.Tuple{Elts: items})
	}
	return Repr(value)
}

func isInteger(e syntax.Expr) bool {
	if constant, ok := e.(*syntax.Constant); ok {
		switch constant.Value.(type) {
		case int64, *big.Int:
			return true
		}
	}
	return false
}
