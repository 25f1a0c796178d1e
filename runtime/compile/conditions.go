package compile

import (
	"obtype/runtime/bytecode"
	"obtype/runtime/compile/flow"
	"obtype/runtime/syntax"
)

// The low bits of COMPARE_OP's argument are the outcomes that make it true.
const (
	ifUnordered = 1 << iota
	ifLess
	ifGreater
	ifEqual
)

var comparisons = [...]operation{
	syntax.Lt:    {bytecode.CompareOp, bytecode.CompareLess<<4 | ifLess},
	syntax.LtE:   {bytecode.CompareOp, bytecode.CompareLessEqual<<4 | ifLess | ifEqual},
	syntax.Eq:    {bytecode.CompareOp, bytecode.CompareEqual<<4 | ifEqual},
	syntax.NotEq: {bytecode.CompareOp, bytecode.CompareNotEqual<<4 | ifUnordered | ifLess | ifGreater},
	syntax.Gt:    {bytecode.CompareOp, bytecode.CompareGreater<<4 | ifGreater},
	syntax.GtE:   {bytecode.CompareOp, bytecode.CompareGreaterEqual<<4 | ifGreater | ifEqual},
	syntax.Is:    {bytecode.IsOp, 0},
	syntax.IsNot: {bytecode.IsOp, 1},
	syntax.In:    {bytecode.ContainsOp, 0},
	syntax.NotIn: {bytecode.ContainsOp, 1},
}

func (c *compiler) emitComparison(at syntax.Span, op syntax.CmpOperator) {
	c.emitArg(at, comparisons[op].op, comparisons[op].arg)
}

func popJumpIf(truth bool) bytecode.Op {
	if truth {
		return bytecode.PopJumpIfTrue
	}
	return bytecode.PopJumpIfFalse
}

// jumpIf jumps to target if the truth of e is truth, and leaves the stack as it was.
func (c *compiler) jumpIf(e syntax.Expr, truth bool, target *flow.Block) {
	switch e := e.(type) {
	case *syntax.UnaryOp:
		if e.Op == syntax.Not {
			c.jumpIf(e.Operand, !truth, target)
			return
		}
	case *syntax.BoolOp:
		decisive, decided, last := e.Op == syntax.Or, target, len(e.Values)-1
		if decisive != truth {
			decided = c.newLabel()
		}
		for _, operand := range e.Values[:last] {
			c.jumpIf(operand, decisive, decided)
		}
		c.jumpIf(e.Values[last], truth, target)
		if decided != target {
			c.label(decided)
		}
		return
	case *syntax.IfExp:
		c.conditional(e, func(branch syntax.Expr) { c.jumpIf(branch, truth, target) })
		return
	case *syntax.Compare:
		if len(e.Ops) > 1 {
			c.jumpIfChain(e, truth, target)
			return
		}
	}
	c.expr(e)
	c.jump(e.Pos(), popJumpIf(truth), target)
}

func (c *compiler) conditional(e *syntax.IfExp, compileBranch func(syntax.Expr)) {
	otherwise, end := c.newLabel(), c.newLabel()
	c.jumpIf(e.Test, false, otherwise)
	compileBranch(e.Body)
	c.goTo(end)
	c.label(otherwise)
	compileBranch(e.OrElse)
	c.label(end)
}

// shortCircuit jumps with the value on the stack if its truth is truth, and
// else pops it.
func (c *compiler) shortCircuit(at syntax.Span, truth bool, target *flow.Block) {
	c.emitArg(at, bytecode.Copy, 1)
	c.jump(at, popJumpIf(truth), target)
	c.emit(at, bytecode.PopTop)
}

func (c *compiler) boolOp(e *syntax.BoolOp) {
	end, last := c.newLabel(), len(e.Values)-1
	for _, operand := range e.Values[:last] {
		c.expr(operand)
		c.shortCircuit(e.Span, e.Op == syntax.Or, end)
	}
	c.expr(e.Values[last])
	c.label(end)
}

// compareChain pushes the result of the last comparison. After each earlier
// one, test consumes the result, which lies above the shared operand.
func (c *compiler) compareChain(e *syntax.Compare, test func()) {
	c.warnOfIdentityWithLiteral(e)
	c.expr(e.Left)
	last := len(e.Ops) - 1
	for i, op := range e.Ops[:last] {
		c.expr(e.Comparators[i])
		c.emitArg(e.Span, bytecode.Swap, 2)
		c.emitArg(e.Span, bytecode.Copy, 2)
		c.emitComparison(e.Span, op)
		test()
	}
	c.expr(e.Comparators[last])
	c.emitComparison(e.Span, e.Ops[last])
}

func (c *compiler) compare(e *syntax.Compare) {
	if len(e.Ops) == 1 {
		c.compareChain(e, nil)
		return
	}
	broken, end := c.newLabel(), c.newLabel()
	c.compareChain(e, func() { c.shortCircuit(e.Span, false, broken) })
	c.goTo(end)
	c.label(broken)
	c.dropSecond(e.Span)
	c.label(end)
}

func (c *compiler) jumpIfChain(e *syntax.Compare, truth bool, target *flow.Block) {
	broken, end := c.newLabel(), c.newLabel()
	c.compareChain(e, func() { c.jump(e.Span, bytecode.PopJumpIfFalse, broken) })
	c.jump(e.Span, popJumpIf(truth), target)
	c.goTo(end)
	c.label(broken)
	c.emit(e.Span, bytecode.PopTop)
	if !truth {
		c.goTo(target)
	}
	c.label(end)
}
