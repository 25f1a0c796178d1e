package compile

import (
	"obtype/runtime/bytecode"
	"obtype/runtime/compile/flow"
	"obtype/runtime/compile/scope"
	"obtype/runtime/syntax"
)

func (c *compiler) statements(list []syntax.Stmt) {
	for _, s := range list {
		c.graph.Floor = 0
		c.statement(s)
		c.reach(s.Pos().Line)
	}
}

func (c *compiler) statement(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		c.expressionStatement(s)
	case *syntax.Assign:
		c.expr(s.Value)
		for i, target := range s.Targets {
			if i < len(s.Targets)-1 {
				c.emitArg(s.Span, bytecode.Copy, 1)
			}
			c.expr(target)
		}
	case *syntax.AugAssign:
		c.augmentedAssignment(s)
	case *syntax.AnnAssign:
		c.annotatedAssignment(s)
	case *syntax.Delete:
		c.exprs(s.Targets)
	case *syntax.FunctionDef:
		c.function(s, s, false)
	case *syntax.AsyncFunctionDef:
		c.function(s, (*syntax.FunctionDef)(s), true)
	case *syntax.ClassDef:
		c.class(s)
	case *syntax.TypeAlias:
		c.typeAlias(s)
	case *syntax.If:
		c.ifStatement(s)
	case *syntax.While:
		c.whileLoop(s)
	case *syntax.For:
		c.forLoop(s)
	case *syntax.AsyncFor:
		c.asyncForLoop(s)
	case *syntax.Match:
		c.match(s)
	case *syntax.Try:
		c.try(s, c.tryExcept)
	case *syntax.TryStar:
		c.try((*syntax.Try)(s), c.tryExceptStar)
	case *syntax.With:
		c.with(s, s.Items, false)
	case *syntax.AsyncWith:
		c.requireAsync(s.Span, "'async with' outside async function")
		c.with((*syntax.With)(s), s.Items, true)
	case *syntax.Return:
		c.returnStatement(s)
	case *syntax.Break:
		c.breakStatement(s.Span)
	case *syntax.Continue:
		c.continueStatement(s.Span)
	case *syntax.Raise:
		operands := 0
		for _, e := range [...]syntax.Expr{s.Exc, s.Cause} {
			if e != nil {
				c.expr(e)
				operands++
			}
		}
		c.emitArg(s.Span, bytecode.RaiseVarargs, operands)
	case *syntax.Assert:
		c.assert(s)
	case *syntax.Import:
		c.importModules(s)
	case *syntax.ImportFrom:
		c.importFrom(s)
	case *syntax.Pass:
		c.emit(s.Span, bytecode.Nop)
	}
}

func (c *compiler) expressionStatement(s *syntax.ExprStmt) {
	prints := c.interactive && c.scope.Kind == scope.Module
	if _, isConstant := s.Value.(*syntax.Constant); isConstant && !prints {
		c.emit(s.Span, bytecode.Nop)
		return
	}
	c.expr(s.Value)
	if prints {
		c.emitArg(s.Span, bytecode.CallIntrinsic1, bytecode.IntrinsicPrint)
	}
	c.emit(nowhere, bytecode.PopTop)
}

// augmentedAssignment evaluates the parts of the target once, and keeps them
// on the stack for the store.
func (c *compiler) augmentedAssignment(s *syntax.AugAssign) {
	update := func() {
		c.expr(s.Value)
		c.emitArg(s.Span, bytecode.BinaryOp, binaryOps[s.Op]+bytecode.BinaryInPlace)
	}
	switch target := s.Target.(type) {
	case *syntax.Name:
		c.load(target.Span, target.ID)
		update()
		c.store(target.Span, target.ID)
	case *syntax.Attribute:
		at := c.fromAttributeName(target.Span, target)
		c.expr(target.Value)
		c.emitArg(target.Span, bytecode.Copy, 1)
		c.emitArg(at, bytecode.LoadAttr, c.nameIndex(target.Attr)<<1)
		update()
		c.emitArg(at, bytecode.Swap, 2)
		c.emitName(at, bytecode.StoreAttr, target.Attr)
	case *syntax.Subscript:
		ops, operands := c.subscriptOperands(target)
		for range operands {
			c.emitArg(target.Span, bytecode.Copy, operands)
		}
		c.emit(target.Span, ops[syntax.Load])
		update()
		c.rotate(target.Span, operands+1)
		c.emit(target.Span, ops[syntax.Store])
	}
}

// rotate moves the top of the stack down to the nth place.
func (c *compiler) rotate(at syntax.Span, n int) {
	for ; n > 1; n-- {
		c.emitArg(at, bytecode.Swap, n)
	}
}

// dropSecond pops the value under the top of the stack.
func (c *compiler) dropSecond(at syntax.Span) {
	c.emitArg(at, bytecode.Swap, 2)
	c.emit(at, bytecode.PopTop)
}

func (c *compiler) ifStatement(s *syntax.If) {
	otherwise, end := c.newLabel(), c.newLabel()
	c.jumpIf(s.Test, false, otherwise)
	c.statements(s.Body)
	if len(s.OrElse) > 0 {
		c.goTo(end)
	}
	c.label(otherwise)
	c.statements(s.OrElse)
	c.label(end)
}

// whileLoop repeats the test after the body, which saves a jump each time round.
func (c *compiler) whileLoop(s *syntax.While) {
	start, otherwise, end := c.here(), c.newLabel(), c.newLabel()
	c.open(s.Span, enclosure{kind: inWhile, start: start, end: end})
	c.jumpIf(s.Test, false, otherwise)
	body := c.here()
	c.statements(s.Body)
	c.graph.Floor = 0
	c.jumpIf(s.Test, true, body)
	c.close()
	c.label(otherwise)
	c.statements(s.OrElse)
	c.label(end)
}

func (c *compiler) forLoop(s *syntax.For) {
	start, exhausted, end := c.newLabel(), c.newLabel(), c.newLabel()
	c.open(s.Span, enclosure{kind: inFor, start: start, end: end})
	c.expr(s.Iter)
	c.emit(s.Iter.Pos(), bytecode.GetIter)
	c.label(start)
	c.jump(s.Iter.Pos(), bytecode.ForIter, exhausted)
	c.emit(s.Target.Pos(), bytecode.Nop)
	c.here()
	c.expr(s.Target)
	c.statements(s.Body)
	c.goTo(start)
	c.label(exhausted)
	c.emit(nowhere, bytecode.EndFor)
	c.close()
	c.statements(s.OrElse)
	c.label(end)
}

func (c *compiler) asyncForLoop(s *syntax.AsyncFor) {
	c.requireAsync(s.Span, "'async for' outside async function")
	c.expr(s.Iter)
	c.emit(s.Iter.Pos(), bytecode.GetAIter)
	start, end := c.here(), c.newLabel()
	c.open(s.Span, enclosure{kind: inFor, start: start, end: end})
	exhausted := c.awaitNext(s.Span)
	c.expr(s.Target)
	c.statements(s.Body)
	c.goTo(start)
	c.close()
	c.label(exhausted)
	c.emit(s.Iter.Pos(), bytecode.EndAsyncFor)
	c.statements(s.OrElse)
	c.label(end)
}

// awaitNext pushes the next item of an asynchronous iterator, and returns the
// label that an exception leads to.
func (c *compiler) awaitNext(at syntax.Span) *flow.Block {
	exhausted := c.newLabel()
	c.jump(at, flow.SetupFinally, exhausted)
	c.emit(at, bytecode.GetANext)
	c.delegate(at, bytecode.ResumeAfterAwait)
	c.emit(at, flow.PopBlock)
	return exhausted
}

func (c *compiler) requireAsync(at syntax.Span, complaint string) {
	if c.mayAwaitAtTopLevel() {
		c.scope.Coroutine = true
	} else if !c.async {
		c.fail(at, "%s", complaint)
	}
}

func (c *compiler) assert(s *syntax.Assert) {
	c.warnOfTupleAssertion(s)
	if c.Optimize > 0 {
		return
	}
	end := c.newLabel()
	c.jumpIf(s.Test, true, end)
	c.emit(s.Span, bytecode.LoadAssertionError)
	if s.Msg != nil {
		c.expr(s.Msg)
		c.emitArg(s.Span, bytecode.Call, 0)
	}
	c.emitArg(s.Test.Pos(), bytecode.RaiseVarargs, 1)
	c.label(end)
}
