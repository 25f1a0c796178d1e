package compile

import (
	"obtype/runtime/bytecode"
	"obtype/runtime/compile/scope"
	"obtype/runtime/syntax"
	"obtype/runtime/text"
)

var binaryOps = [...]int{
	syntax.Add: bytecode.BinaryAdd, syntax.Sub: bytecode.BinarySubtract, syntax.Mult: bytecode.BinaryMultiply,
	syntax.MatMult: bytecode.BinaryMatrixMultiply, syntax.Div: bytecode.BinaryTrueDivide,
	syntax.Modulo: bytecode.BinaryRemainder, syntax.Pow: bytecode.BinaryPower, syntax.FloorDiv: bytecode.BinaryFloorDivide,
	syntax.LShift: bytecode.BinaryLeftShift, syntax.RShift: bytecode.BinaryRightShift,
	syntax.BitOr: bytecode.BinaryOr, syntax.BitXor: bytecode.BinaryXor, syntax.BitAnd: bytecode.BinaryAnd,
}

type operation struct {
	op  bytecode.Op
	arg int
}

var unaryOps = [...]operation{
	syntax.Invert: {op: bytecode.UnaryInvert}, syntax.Not: {op: bytecode.UnaryNot}, syntax.USub: {op: bytecode.UnaryNegative},
	syntax.UAdd: {bytecode.CallIntrinsic1, bytecode.IntrinsicUnaryPositive},
}

func (c *compiler) exprs(list []syntax.Expr) {
	for _, e := range list {
		c.expr(e)
	}
}

// exprOrNone pushes e, or None if it is absent.
func (c *compiler) exprOrNone(at syntax.Span, e syntax.Expr) {
	if e != nil {
		c.expr(e)
	} else {
		c.constant(at, nil)
	}
}

// expr pushes the value of e. If e is a target, it assigns or deletes instead.
func (c *compiler) expr(e syntax.Expr) {
	switch e := e.(type) {
	case *syntax.Name:
		c.reach(e.Line)
		c.variable(e.Span, e.ID, e.Ctx)
	case *syntax.Constant:
		c.reach(e.EndLine)
		c.constant(e.Span, e.Value)
	case *syntax.Attribute:
		c.attribute(e)
	case *syntax.Call:
		c.call(e)
	case *syntax.Subscript:
		if e.Ctx == syntax.Load {
			c.warnOfSubscript(e)
		}
		ops, _ := c.subscriptOperands(e)
		c.emit(e.Span, ops[e.Ctx])
	case *syntax.Slice:
		c.exprOrNone(e.Span, e.Lower)
		c.exprOrNone(e.Span, e.Upper)
		parts := 2
		if e.Step != nil {
			c.expr(e.Step)
			parts++
		}
		c.emitArg(e.Span, bytecode.BuildSlice, parts)
	case *syntax.BinOp:
		c.expr(e.Left)
		c.expr(e.Right)
		c.emitArg(e.Span, bytecode.BinaryOp, binaryOps[e.Op])
	case *syntax.UnaryOp:
		c.expr(e.Operand)
		c.emitArg(e.Span, unaryOps[e.Op].op, unaryOps[e.Op].arg)
	case *syntax.BoolOp:
		c.boolOp(e)
	case *syntax.Compare:
		c.compare(e)
	case *syntax.IfExp:
		c.conditional(e, c.expr)
	case *syntax.NamedExpr:
		c.expr(e.Value)
		c.emitArg(e.Span, bytecode.Copy, 1)
		c.expr(e.Target)
	case *syntax.Lambda:
		c.lambda(e)
	case *syntax.Tuple:
		c.sequence(e.Span, tupleDisplay, e.Elts, e.Ctx)
	case *syntax.List:
		c.sequence(e.Span, listDisplay, e.Elts, e.Ctx)
	case *syntax.Set:
		c.display(e.Span, setDisplay, 0, e.Elts)
	case *syntax.Dict:
		c.dict(e)
	case *syntax.Starred:
		if e.Ctx == syntax.Store {
			c.fail(e.Span, "starred assignment target must be in a list or tuple")
		}
		c.fail(e.Span, "can't use starred expression here")
	case *syntax.ListComp:
		c.comprehension(comprehension{e, "<listcomp>", bytecode.BuildList, bytecode.ListAppend, e.Generators, e.Elt, nil})
	case *syntax.SetComp:
		c.comprehension(comprehension{e, "<setcomp>", bytecode.BuildSet, bytecode.SetAdd, e.Generators, e.Elt, nil})
	case *syntax.DictComp:
		c.comprehension(comprehension{e, "<dictcomp>", bytecode.BuildMap, bytecode.MapAdd, e.Generators, e.Key, e.Value})
	case *syntax.GeneratorExp:
		c.comprehension(comprehension{node: e, name: "<genexpr>", loops: e.Generators, element: e.Elt})
	case *syntax.JoinedStr:
		c.joinedString(e)
	case *syntax.FormattedValue:
		c.formattedValue(e)
	case *syntax.Yield:
		c.requireFunction(e.Span, "yield")
		c.exprOrNone(e.Span, e.Value)
		c.yield(e.Span)
	case *syntax.YieldFrom:
		c.requireFunction(e.Span, "yield from")
		if c.async {
			c.fail(e.Span, "'yield from' inside async function")
		}
		c.expr(e.Value)
		c.emit(e.Span, bytecode.GetYieldFromIter)
		c.delegate(e.Span, bytecode.ResumeAfterYieldFrom)
	case *syntax.Await:
		if !c.mayAwait() {
			c.requireFunction(e.Span, "await")
			c.fail(e.Span, "'await' outside async function")
		}
		c.expr(e.Value)
		c.await(e.Span, awaitExpression)
	}
}

func (c *compiler) requireFunction(at syntax.Span, keyword string) {
	if !c.scope.IsFunction() {
		c.fail(at, "'%s' outside function", keyword)
	}
}

func (c *compiler) mayAwait() bool {
	return c.async || c.scope.Kind == scope.Comprehension || c.mayAwaitAtTopLevel()
}

func (c *compiler) attribute(e *syntax.Attribute) {
	if e.Ctx == syntax.Load && c.superAttribute(e, false) {
		return
	}
	c.expr(e.Value)
	switch at := c.fromAttributeName(e.Span, e); e.Ctx {
	case syntax.Load:
		c.emitArg(at, bytecode.LoadAttr, c.nameIndex(e.Attr)<<1)
	case syntax.Store:
		c.checkAssignable(at, e.Attr)
		c.emitName(at, bytecode.StoreAttr, e.Attr)
	case syntax.Del:
		c.emitName(at, bytecode.DeleteAttr, e.Attr)
	}
}

// fromAttributeName makes at begin with the attribute's name if that is on a
// later line, so that a traceback points to the right link of a chain of calls.
func (c *compiler) fromAttributeName(at syntax.Span, e *syntax.Attribute) syntax.Span {
	if at.Line == e.EndLine || c.Python2 != nil {
		return at
	}
	at.Line, at.Col = e.EndLine, e.EndCol-int32(text.Len(e.Attr))
	if at.Col < 0 {
		at.Col, at.EndCol = -1, -1
	}
	if at.EndLine = max(at.Line, at.EndLine); at.EndLine == at.Line {
		at.EndCol = max(at.Col, at.EndCol)
	}
	return at
}

// subscriptOperands pushes the container and the index, which for a[i:j] is
// just the two bounds. It returns the opcodes that take them, and their number.
func (c *compiler) subscriptOperands(e *syntax.Subscript) (accessOps, int) {
	c.expr(e.Value)
	if slice, ok := e.Slice.(*syntax.Slice); ok && slice.Step == nil && e.Ctx != syntax.Del {
		c.exprOrNone(slice.Span, slice.Lower)
		c.exprOrNone(slice.Span, slice.Upper)
		return accessOps{bytecode.BinarySlice, bytecode.StoreSlice}, 3
	}
	c.expr(e.Slice)
	return itemOps, 2
}

func (c *compiler) joinedString(e *syntax.JoinedStr) {
	if len(e.Values) <= maxStackedItems {
		c.exprs(e.Values)
		if len(e.Values) != 1 {
			c.emitArg(e.Span, bytecode.BuildString, len(e.Values))
		}
		return
	}
	c.constant(e.Span, "")
	c.emitArg(e.Span, bytecode.LoadAttr, c.nameIndex("join")<<1|1)
	c.emitArg(e.Span, bytecode.BuildList, 0)
	for _, part := range e.Values {
		c.expr(part)
		c.emitArg(e.Span, bytecode.ListAppend, 1)
	}
	c.emitArg(e.Span, bytecode.Call, 1)
}

func (c *compiler) formattedValue(e *syntax.FormattedValue) {
	c.expr(e.Value)
	arg := bytecode.FormatPlain
	switch e.Conversion {
	case 's':
		arg = bytecode.FormatStr
	case 'r':
		arg = bytecode.FormatRepr
	case 'a':
		arg = bytecode.FormatASCII
	}
	if e.FormatSpec != nil {
		c.expr(e.FormatSpec)
		arg |= bytecode.FormatHasSpec
	}
	c.emitArg(e.Span, bytecode.FormatValue, arg)
}
