package fold

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"obtype/runtime/bytecode"
	"obtype/runtime/numeric"
	"obtype/runtime/syntax"
	"obtype/runtime/text"
)

// An operation that would raise, or whose result might exceed one of these
// sizes, is left to run time.
const (
	maxIntBits     = 128
	maxTupleLength = 256
	maxNestedItems = 1024
	maxTextLength  = 4096
)

func asInt(c bytecode.Const) (*big.Int, bool) {
	switch c := c.(type) {
	case bool:
		if c {
			return big.NewInt(1), true
		}
		return new(big.Int), true
	case int64:
		return big.NewInt(c), true
	case *big.Int:
		return c, true
	}
	return nil, false
}

func asFloat(c bytecode.Const) (float64, bool) {
	if n, ok := asInt(c); ok {
		return numeric.BigToFloat(n)
	}
	x, ok := c.(float64)
	return x, ok
}

func asComplex(c bytecode.Const) (complex128, bool) {
	if x, ok := asFloat(c); ok {
		return complex(x, 0), true
	}
	z, ok := c.(complex128)
	return z, ok
}

func fromInt(n *big.Int) (bytecode.Const, bool) {
	if n.IsInt64() {
		return n.Int64(), true
	}
	return n, true
}

func unary(op syntax.UnaryOperator, operand bytecode.Const) (bytecode.Const, bool) {
	if op == syntax.Not {
		return !bytecode.IsTrue(operand), true
	}
	if n, ok := asInt(operand); ok {
		switch op {
		case syntax.USub:
			n = new(big.Int).Neg(n)
		case syntax.Invert:
			n = new(big.Int).Not(n)
		}
		return fromInt(n)
	}
	var negated bytecode.Const
	switch x := operand.(type) {
	case float64:
		negated = -x
	case complex128:
		negated = -x
	default:
		return nil, false
	}
	if op == syntax.USub {
		return negated, true
	}
	return operand, op == syntax.UAdd
}

func binary(op syntax.Operator, left, right bytecode.Const) (bytecode.Const, bool) {
	a, leftIsInt := asInt(left)
	b, rightIsInt := asInt(right)
	if leftIsInt && rightIsInt && (op != syntax.Pow || b.Sign() >= 0) {
		result, ok := intBinary(op, a, b)
		_, leftIsBool := left.(bool)
		_, rightIsBool := right.(bool)
		if leftIsBool && rightIsBool && (op == syntax.BitAnd || op == syntax.BitOr || op == syntax.BitXor) {
			result = bytecode.IsTrue(result)
		}
		return result, ok
	}
	if x, ok := asFloat(left); ok {
		if y, ok := asFloat(right); ok {
			return floatBinary(op, x, y)
		}
	}
	if x, ok := asComplex(left); ok {
		if y, ok := asComplex(right); ok {
			return complexBinary(op, x, y)
		}
	}
	switch {
	case op == syntax.Add:
		return concatenate(left, right)
	case op == syntax.Mult && leftIsInt:
		return repeat(right, a)
	case op == syntax.Mult && rightIsInt:
		return repeat(left, b)
	}
	return nil, false
}

func intBinary(op syntax.Operator, a, b *big.Int) (bytecode.Const, bool) {
	result := new(big.Int)
	trivial := a.Sign() == 0 || b.Sign() == 0
	smallRight := b.IsInt64() && b.Int64() <= maxIntBits
	switch {
	case op == syntax.Add:
		result.Add(a, b)
	case op == syntax.Sub:
		result.Sub(a, b)
	case op == syntax.BitAnd:
		result.And(a, b)
	case op == syntax.BitOr:
		result.Or(a, b)
	case op == syntax.BitXor:
		result.Xor(a, b)
	case op == syntax.Mult && (trivial || a.BitLen()+b.BitLen() <= maxIntBits):
		result.Mul(a, b)
	case op == syntax.Div && b.Sign() != 0:
		return numeric.BigTrueDiv(a, b)
	case op == syntax.FloorDiv && b.Sign() != 0:
		result, _ = numeric.BigDivMod(a, b)
	case op == syntax.Modulo && b.Sign() != 0:
		_, result = numeric.BigDivMod(a, b)
	case op == syntax.Pow && (trivial || smallRight && a.BitLen() <= maxIntBits/int(b.Int64())):
		result.Exp(a, b, nil)
	case op == syntax.LShift && b.Sign() >= 0 && trivial:
		result = a
	case op == syntax.LShift && b.Sign() >= 0 && smallRight && a.BitLen()+int(b.Int64()) <= maxIntBits:
		result.Lsh(a, uint(b.Int64()))
	case op == syntax.RShift && b.Sign() >= 0:
		shift := int64(a.BitLen())
		if b.IsInt64() {
			shift = min(shift, b.Int64())
		}
		result.Rsh(a, uint(shift))
	default:
		return nil, false
	}
	return fromInt(result)
}

func floatBinary(op syntax.Operator, a, b float64) (bytecode.Const, bool) {
	switch op {
	case syntax.Add:
		return a + b, true
	case syntax.Sub:
		return a - b, true
	case syntax.Mult:
		return a * b, true
	case syntax.Div:
		return a / b, b != 0
	case syntax.FloorDiv:
		return numeric.FloatFloorDiv(a, b), b != 0
	case syntax.Modulo:
		return numeric.FloatMod(a, b), b != 0
	case syntax.Pow:
		result, err := numeric.FloatPow(a, b)
		if err == numeric.ErrComplex {
			return complexBinary(op, complex(a, 0), complex(b, 0))
		}
		return result, err == nil
	}
	return nil, false
}

func complexBinary(op syntax.Operator, a, b complex128) (bytecode.Const, bool) {
	switch op {
	case syntax.Add:
		return a + b, true
	case syntax.Sub:
		return a - b, true
	case syntax.Mult:
		return numeric.ComplexMul(a, b), true
	case syntax.Div:
		return numeric.ComplexDiv(a, b), b != 0
	case syntax.Pow:
		result, err := numeric.ComplexPow(a, b)
		return result, err == nil
	}
	return nil, false
}

func concatenate(left, right bytecode.Const) (bytecode.Const, bool) {
	switch a := left.(type) {
	case string:
		b, ok := right.(string)
		return a + b, ok
	case bytecode.Bytes:
		b, ok := right.(bytecode.Bytes)
		return a + b, ok
	case *bytecode.Tuple:
		if b, ok := right.(*bytecode.Tuple); ok {
			return &bytecode.Tuple{Items: slices.Concat(a.Items, b.Items)}, true
		}
	}
	return nil, false
}

func repeat(sequence bytecode.Const, times *big.Int) (bytecode.Const, bool) {
	if !times.IsInt64() {
		return nil, false
	}
	n := int(times.Int64())
	fits := func(length, limit int) bool { return length == 0 || 0 <= n && n <= limit/length }
	switch s := sequence.(type) {
	case string:
		if fits(text.Len(s), maxTextLength) {
			return strings.Repeat(s, max(n, 0)), true
		}
	case bytecode.Bytes:
		if fits(len(s), maxTextLength) {
			return bytecode.Bytes(strings.Repeat(string(s), max(n, 0))), true
		}
	case *bytecode.Tuple:
		if len(s.Items) == 0 {
			return s, true
		}
		if fits(len(s.Items), maxTupleLength) && (n == 0 || countItems(s) <= maxNestedItems/n) {
			return &bytecode.Tuple{Items: slices.Repeat(s.Items, n)}, true
		}
	}
	return nil, false
}

// countItems counts the items of a tuple and of the tuples inside it.
func countItems(tuple *bytecode.Tuple) int {
	n := len(tuple.Items)
	for _, item := range tuple.Items {
		if inner, ok := item.(*bytecode.Tuple); ok && n <= maxNestedItems {
			n += countItems(inner)
		}
	}
	return n
}

func item(sequence, index bytecode.Const) (bytecode.Const, bool) {
	n, ok := asInt(index)
	if !ok || !n.IsInt64() {
		return nil, false
	}
	switch s := sequence.(type) {
	case string:
		r, ok := at(text.Runes(s), n.Int64())
		return string(text.Append(nil, r)), ok
	case bytecode.Bytes:
		b, ok := at([]byte(s), n.Int64())
		return int64(b), ok
	case *bytecode.Tuple:
		return at(s.Items, n.Int64())
	}
	return nil, false
}

func at[T any](items []T, i int64) (found T, ok bool) {
	if i < 0 {
		i += int64(len(items))
	}
	if i < 0 || i >= int64(len(items)) {
		return found, false
	}
	return items[i], true
}

// EqualityKey returns a map key that equal literals share, such as 1, 1.0 and True.
func EqualityKey(literal bytecode.Const) any {
	type integer string
	if z, ok := literal.(complex128); ok && imag(z) == 0 {
		literal = real(z)
	}
	if x, ok := literal.(float64); ok && x == math.Trunc(x) && !math.IsInf(x, 0) {
		literal, _ = big.NewFloat(x).Int(nil)
	}
	if n, ok := asInt(literal); ok {
		return integer(n.Text(16))
	}
	return literal
}
