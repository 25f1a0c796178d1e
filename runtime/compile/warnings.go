package compile

import (
	"math/big"

	"obtype/runtime/bytecode"
	"obtype/runtime/syntax"
)

const missedComma = "; perhaps you missed a comma?"

// evidentType returns the name of e's type if the syntax shows it, or "".
func evidentType(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Constant:
		return constantType(e.Value)
	case *syntax.Tuple:
		return "tuple"
	case *syntax.List, *syntax.ListComp:
		return "list"
	case *syntax.Dict, *syntax.DictComp:
		return "dict"
	case *syntax.Set, *syntax.SetComp:
		return "set"
	case *syntax.GeneratorExp:
		return "generator"
	case *syntax.Lambda:
		return "function"
	case *syntax.JoinedStr, *syntax.FormattedValue:
		return "str"
	}
	return ""
}

func constantType(value bytecode.Const) string {
	switch value.(type) {
	case nil:
		return "NoneType"
	case bool:
		return "bool"
	case int64, *big.Int:
		return "int"
	case float64:
		return "float"
	case complex128:
		return "complex"
	case string:
		return "str"
	case bytecode.Bytes:
		return "bytes"
	case *bytecode.Tuple:
		return "tuple"
	case *bytecode.FrozenSet:
		return "frozenset"
	}
	return "ellipsis"
}

func (c *compiler) warnOfUncallable(callee syntax.Expr) {
	if name := evidentType(callee); name != "" && name != "function" {
		c.warn(callee.Pos(), "'%s' object is not callable"+missedComma, name)
	}
}

func (c *compiler) warnOfSubscript(e *syntax.Subscript) {
	switch container := evidentType(e.Value); container {
	case "", "dict":
	case "str", "bytes", "tuple", "list":
		if index := evidentType(e.Slice); index != "" && index != "int" && index != "bool" {
			c.warn(e.Value.Pos(), "%s indices must be integers or slices, not %s"+missedComma, container, index)
		}
	default:
		c.warn(e.Value.Pos(), "'%s' object is not subscriptable"+missedComma, container)
	}
}

// literalType returns the type of a constant that is no singleton, or "".
func literalType(e syntax.Expr) string {
	if constant, ok := e.(*syntax.Constant); ok {
		if name := constantType(constant.Value); name != "NoneType" && name != "bool" && name != "ellipsis" {
			return name
		}
	}
	return ""
}

func (c *compiler) warnOfIdentityWithLiteral(e *syntax.Compare) {
	left := e.Left
	for i, right := range e.Comparators {
		if op := e.Ops[i]; op == syntax.Is || op == syntax.IsNot {
			literal := literalType(left)
			if literal == "" {
				literal = literalType(right)
			}
			if literal != "" {
				written, meant := "is", "=="
				if op == syntax.IsNot {
					written, meant = "is not", "!="
				}
				c.warn(e.Span, `"%s" with '%s' literal. Did you mean "%s"?`, written, literal, meant)
				return
			}
		}
		left = right
	}
}

func (c *compiler) warnOfTupleAssertion(s *syntax.Assert) {
	constant, isConstant := s.Test.(*syntax.Constant)
	if evidentType(s.Test) == "tuple" && (!isConstant || bytecode.IsTrue(constant.Value)) {
		c.warn(s.Span, "assertion is always true, perhaps remove parentheses?")
	}
}
