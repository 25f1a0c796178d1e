package compile

import (
	"obtype/runtime/bytecode"
	"obtype/runtime/compile/flow"
	"obtype/runtime/syntax"
)

// try compiles a try statement, leaving all but its finally clause to
// withHandlers. The clause is compiled once for each way of reaching it.
func (c *compiler) try(s *syntax.Try, withHandlers func(*syntax.Try)) {
	if len(s.FinalBody) == 0 {
		withHandlers(s)
		return
	}
	raised, end := c.newLabel(), c.newLabel()
	c.jump(s.Span, flow.SetupFinally, raised)
	c.here()
	c.open(s.Span, enclosure{kind: inTryFinally, finally: s.FinalBody})
	if len(s.Handlers) > 0 {
		withHandlers(s)
	} else {
		c.statements(s.Body)
	}
	c.emit(nowhere, flow.PopBlock)
	c.close()
	c.statements(s.FinalBody)
	c.goTo(end)

	failed := c.beginHandling(nowhere, raised)
	c.open(nowhere, enclosure{kind: inFinally})
	c.statements(s.FinalBody)
	c.close()
	c.emitArg(nowhere, bytecode.Reraise, 0)
	c.endHandling(failed)
	c.label(end)
}

// beginHandling places handler and makes its exception the one being handled.
// It returns the label for endHandling, to which any further exception leads.
func (c *compiler) beginHandling(at syntax.Span, handler *flow.Block) *flow.Block {
	failed := c.newLabel()
	c.label(handler)
	c.jump(at, flow.SetupCleanup, failed)
	c.emit(at, bytecode.PushExcInfo)
	return failed
}

// endHandling restores the exception that was being handled before, and lets
// the new one propagate.
func (c *compiler) endHandling(failed *flow.Block) {
	c.label(failed)
	c.emitArg(nowhere, bytecode.Copy, 3)
	c.emit(nowhere, bytecode.PopExcept)
	c.emitArg(nowhere, bytecode.Reraise, 1)
}

// tryBody compiles the try clause, and returns the label that its exceptions lead to.
func (c *compiler) tryBody(s *syntax.Try) *flow.Block {
	raised := c.newLabel()
	c.jump(s.Span, flow.SetupFinally, raised)
	c.here()
	c.open(s.Span, enclosure{kind: inTryExcept})
	c.statements(s.Body)
	c.close()
	c.emit(nowhere, flow.PopBlock)
	return raised
}

func (c *compiler) tryExcept(s *syntax.Try) {
	raised, end := c.tryBody(s), c.newLabel()
	c.statements(s.OrElse)
	c.goTo(end)

	failed := c.beginHandling(nowhere, raised)
	c.open(s.Span, enclosure{})
	for i, handler := range s.Handlers {
		at, next := handler.Span, c.newLabel()
		if handler.Type != nil {
			c.expr(handler.Type)
			c.emit(at, bytecode.CheckExcMatch)
			c.jump(at, bytecode.PopJumpIfFalse, next)
		} else if i < len(s.Handlers)-1 {
			c.fail(at, "default 'except:' must be last")
		}
		bodyFailed := c.handlerBody(handler, handler.Name != "")
		c.emit(nowhere, flow.PopBlock, bytecode.PopExcept)
		c.unbindException(nowhere, handler.Name)
		c.goTo(end)
		if bodyFailed != nil {
			c.label(bodyFailed)
			c.unbindException(nowhere, handler.Name)
			c.emitArg(nowhere, bytecode.Reraise, 1)
		}
		c.label(next)
	}
	c.close()
	c.emitArg(nowhere, bytecode.Reraise, 0)
	c.endHandling(failed)
	c.label(end)
}

// handlerBody consumes the exception on the stack and runs the handler. If
// protected, it returns the label that the handler's own exceptions lead to.
func (c *compiler) handlerBody(handler *syntax.ExceptHandler, protected bool) (failed *flow.Block) {
	c.storeOrDrop(handler.Span, handler.Name)
	if protected {
		failed = c.newLabel()
		c.jump(handler.Span, flow.SetupCleanup, failed)
	}
	c.here()
	c.open(handler.Span, enclosure{kind: inHandler, name: handler.Name})
	c.statements(handler.Body)
	c.close()
	if protected {
		c.emit(nowhere, flow.PopBlock)
	}
	return failed
}

func (c *compiler) storeOrDrop(at syntax.Span, name string) {
	if name != "" {
		c.store(at, name)
	} else {
		c.emit(at, bytecode.PopTop)
	}
}

// unbindException deletes the name of "except ... as name", even if the handler did.
func (c *compiler) unbindException(at syntax.Span, name string) {
	if name != "" {
		c.constant(at, nil)
		c.store(at, name)
		c.variable(at, name, syntax.Del)
	}
}

// tryExceptStar compiles except* (PEP 654). Between its handlers the stack
// holds the original group, a list of what they raised, and the unmatched rest.
func (c *compiler) tryExceptStar(s *syntax.Try) {
	raised, otherwise, end := c.tryBody(s), c.newLabel(), c.newLabel()
	c.goTo(otherwise)

	failed := c.beginHandling(nowhere, raised)
	c.open(s.Span, enclosure{kind: inGroupHandlers})
	c.emitArg(s.Handlers[0].Span, bytecode.BuildList, 0)
	c.emitArg(s.Handlers[0].Span, bytecode.Copy, 2)
	for _, handler := range s.Handlers {
		c.groupHandler(handler)
	}
	c.close()
	combine, reraise := c.newLabel(), c.newLabel()
	c.emitArg(nowhere, bytecode.ListAppend, 1)
	c.goTo(combine)

	c.label(combine)
	c.emitArg(nowhere, bytecode.CallIntrinsic2, bytecode.IntrinsicPrepReraiseStar)
	c.emitArg(nowhere, bytecode.Copy, 1)
	c.jump(nowhere, bytecode.PopJumpIfNotNone, reraise)
	c.emit(nowhere, bytecode.PopTop, flow.PopBlock, bytecode.PopExcept)
	c.goTo(end)

	c.label(reraise)
	c.emit(nowhere, flow.PopBlock)
	c.emitArg(nowhere, bytecode.Swap, 2)
	c.emit(nowhere, bytecode.PopExcept)
	c.emitArg(nowhere, bytecode.Reraise, 0)
	c.endHandling(failed)

	c.label(otherwise)
	c.statements(s.OrElse)
	c.label(end)
}

func (c *compiler) groupHandler(handler *syntax.ExceptHandler) {
	at, handled, unmatched, next := handler.Span, c.newLabel(), c.newLabel(), c.newLabel()
	if handler.Type == nil {
		c.fail(at, "expected one or more exception types")
	}
	c.expr(handler.Type)
	c.emit(at, bytecode.CheckEGMatch)
	c.emitArg(at, bytecode.Copy, 1)
	c.jump(at, bytecode.PopJumpIfNone, unmatched)
	failed := c.handlerBody(handler, true)
	c.unbindException(nowhere, handler.Name)
	c.goTo(handled)

	c.label(failed)
	c.unbindException(nowhere, handler.Name)
	c.emitArg(nowhere, bytecode.ListAppend, 3)
	c.emit(nowhere, bytecode.PopTop)
	c.goTo(next)

	c.label(handled)
	c.emit(nowhere, bytecode.Nop) // inherits the handler's last line
	c.goTo(next)

	c.label(unmatched)
	c.emit(at, bytecode.PopTop)
	c.label(next)
}

// The arguments of GET_AWAITABLE, which choose its error message.
const (
	awaitExpression = iota
	awaitEnter
	awaitExit
)

// with compiles the body of s inside the given items.
func (c *compiler) with(s *syntax.With, items []*syntax.WithItem, async bool) {
	item := items[0]
	at, kind := item.ContextExpr.Pos(), inWith
	c.expr(item.ContextExpr)
	if async {
		kind = inAsyncWith
		c.emit(at, bytecode.BeforeAsyncWith)
		c.await(at, awaitEnter)
	} else {
		c.emit(at, bytecode.BeforeWith)
	}
	raised, suppress, suppressed, end := c.newLabel(), c.newLabel(), c.newLabel(), c.newLabel()
	c.jump(at, flow.SetupWith, raised)
	c.here()
	c.open(at, enclosure{kind: kind, at: at})
	if item.OptionalVars != nil {
		c.expr(item.OptionalVars)
	} else {
		c.emit(at, bytecode.PopTop)
	}
	if len(items) > 1 {
		c.with(s, items[1:], async)
	} else {
		c.statements(s.Body)
	}
	c.close()
	if async {
		c.emit(at, flow.PopBlock)
	} else {
		c.emit(nowhere, flow.PopBlock)
	}
	c.exitContext(at, async)
	c.jump(at, flow.Jump, end)

	failed := c.beginHandling(at, raised)
	c.emit(at, bytecode.WithExceptStart)
	if async {
		c.await(at, awaitExit)
	}
	c.jump(nowhere, bytecode.PopJumpIfTrue, suppress)
	c.emitArg(nowhere, bytecode.Reraise, 2)
	c.label(suppress)
	c.emit(nowhere, bytecode.PopTop, flow.PopBlock, bytecode.PopExcept, bytecode.PopTop, bytecode.PopTop)
	c.goTo(suppressed)
	c.endHandling(failed)
	c.label(suppressed)
	c.label(end)
}

// exitContext calls the __exit__ on top of the stack, for no exception.
func (c *compiler) exitContext(at syntax.Span, async bool) {
	for range 3 {
		c.constant(at, nil)
	}
	c.emitArg(at, bytecode.Call, 2)
	if async {
		c.await(at, awaitExit)
	}
	c.emit(at, bytecode.PopTop)
}
