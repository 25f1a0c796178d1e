package compile

import (
	"slices"

	"obtype/runtime/bytecode"
	"obtype/runtime/compile/flow"
	"obtype/runtime/compile/fold"
	"obtype/runtime/syntax"
)

// function compiles a def. node is the statement, and f a view of its fields.
func (c *compiler) function(node syntax.Node, f *syntax.FunctionDef, async bool) {
	at := f.Span
	c.checkParameters(f.Args)
	c.checkAssignable(at, f.Name)
	firstLine := c.decorators(at, f.DecoratorList)
	define := func(defaults int) {
		parts := defaults | c.signatureAnnotations(at, f)
		c.enter(f.Name, c.scopes.Of(node), firstLine)
		c.async, c.openLocals = async, c.Python2 != nil && c.Python2.OpenLocals(f)
		c.functionBody(f)
		c.makeFunction(at, c.leave(), parts)
	}
	if len(f.TypeParams) == 0 {
		define(c.defaults(at, f.Args))
	} else {
		c.genericFunction(node, f, firstLine, define)
	}
	c.applyDecorators(f.DecoratorList)
	c.store(at, f.Name)
}

func (c *compiler) checkParameters(args *syntax.Arguments) {
	for arg := range args.All() {
		c.checkAssignable(arg.Span, arg.Arg)
	}
}

// decorators pushes the decorators of the definition at, and returns its first line.
func (c *compiler) decorators(at syntax.Span, list []syntax.Expr) int {
	c.exprs(list)
	if len(list) > 0 {
		at = list[0].Pos()
	}
	return int(at.Line)
}

func (c *compiler) applyDecorators(list []syntax.Expr) {
	for _, decorator := range slices.Backward(list) {
		c.emitArg(decorator.Pos(), bytecode.Call, 0)
	}
}

// defaults pushes the default values, and returns MAKE_FUNCTION's bits for them.
func (c *compiler) defaults(at syntax.Span, args *syntax.Arguments) (parts int) {
	if len(args.Defaults) > 0 {
		c.exprs(args.Defaults)
		c.emitArg(at, bytecode.BuildTuple, len(args.Defaults))
		parts |= bytecode.HasDefaults
	}
	var names []bytecode.Const
	for i, value := range args.KwDefaults {
		if value != nil {
			names = append(names, c.scope.Mangle(args.KwOnlyArgs[i].Arg))
			c.expr(value)
		}
	}
	if names != nil {
		c.constKeyMap(at, names)
		parts |= bytecode.HasKwDefaults
	}
	return parts
}

func (c *compiler) describeParameters(args *syntax.Arguments) {
	c.code.PosOnlyArgCount, c.code.KwOnlyArgCount = len(args.PosOnlyArgs), len(args.KwOnlyArgs)
	c.code.ArgCount = len(args.PosOnlyArgs) + len(args.Args)
	if args.VarArg != nil {
		c.code.Flags |= bytecode.VarArgs
	}
	if args.KwArg != nil {
		c.code.Flags |= bytecode.VarKeywords
	}
}

func (c *compiler) functionBody(f *syntax.FunctionDef) {
	c.describeParameters(f.Args)
	// The first constant is the docstring, or None.
	body := f.Body
	if docstring := fold.Docstring(body); docstring != nil && c.Optimize < 2 {
		c.graph.Const(docstring.Value)
		body = body[1:]
	} else {
		c.graph.Const(nil)
	}
	c.here()
	if c.scope.Generator || c.scope.Coroutine {
		c.open(nowhere, enclosure{})
		c.statements(body)
		c.endResumable()
	} else {
		c.statements(body)
		c.returnNone()
	}
}

// endResumable ends a generator or coroutine. A StopIteration that escapes
// from it becomes a RuntimeError (PEP 479).
func (c *compiler) endResumable() {
	if c.Python2 != nil {
		c.returnNone()
		return
	}
	escaped := c.newLabel()
	c.graph.Protect(escaped)
	c.returnNone()
	c.label(escaped)
	c.emitArg(nowhere, bytecode.CallIntrinsic1, bytecode.IntrinsicStopIterationError)
	c.emitArg(nowhere, bytecode.Reraise, 1)
}

func (c *compiler) lambda(e *syntax.Lambda) {
	c.checkParameters(e.Args)
	parts := c.defaults(e.Span, e.Args)
	c.enter("<lambda>", c.scopes.Of(e), int(e.Line))
	c.describeParameters(e.Args)
	c.graph.Const(nil) // no docstring
	c.expr(e.Body)
	if c.scope.Generator {
		c.emit(nowhere, bytecode.ReturnValue)
	} else {
		c.emit(e.Body.Pos(), bytecode.ReturnValue)
	}
	c.makeFunction(e.Span, c.leave(), parts)
}

func (c *compiler) yield(at syntax.Span) {
	if c.scope.Generator && c.scope.Coroutine {
		c.emitArg(at, bytecode.CallIntrinsic1, bytecode.IntrinsicAsyncGenWrap)
	}
	c.emit(at, bytecode.YieldValue)
	c.emitArg(at, bytecode.Resume, bytecode.ResumeAfterYield)
}

func (c *compiler) await(at syntax.Span, purpose int) {
	c.emitArg(at, bytecode.GetAwaitable, purpose)
	c.delegate(at, bytecode.ResumeAfterAwait)
}

// delegate passes on all that the iterator on the stack yields, and replaces
// it with its result.
func (c *compiler) delegate(at syntax.Span, resume int) {
	c.constant(at, nil)
	send, thrown, end := c.here(), c.newLabel(), c.newLabel()
	c.jump(at, bytecode.Send, end)
	c.jump(at, flow.SetupFinally, thrown)
	c.emit(at, bytecode.YieldValue)
	c.emit(nowhere, flow.PopBlock)
	c.emitArg(at, bytecode.Resume, resume)
	c.jump(at, flow.JumpNoInterrupt, send)
	c.label(thrown)
	c.emit(at, bytecode.CleanupThrow)
	c.label(end)
	c.emit(at, bytecode.EndSend)
}
