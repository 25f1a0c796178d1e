package compile

import (
	"slices"

	"obtype/runtime/bytecode"
	"obtype/runtime/compile/unparse"
	"obtype/runtime/syntax"
)

// prepareAnnotations gives a module or class its __annotations__, if body has any.
func (c *compiler) prepareAnnotations(at syntax.Span, body []syntax.Stmt) {
	if annotates(body) {
		c.emit(at, bytecode.SetupAnnotations)
	}
}

func annotates(bodies ...[]syntax.Stmt) bool {
	return slices.ContainsFunc(bodies, func(body []syntax.Stmt) bool { return slices.ContainsFunc(body, statementAnnotates) })
}

func statementAnnotates(s syntax.Stmt) bool {
	switch s := s.(type) {
	case *syntax.AnnAssign:
		return true
	case *syntax.For:
		return annotates(s.Body, s.OrElse)
	case *syntax.AsyncFor:
		return annotates(s.Body, s.OrElse)
	case *syntax.While:
		return annotates(s.Body, s.OrElse)
	case *syntax.If:
		return annotates(s.Body, s.OrElse)
	case *syntax.With:
		return annotates(s.Body)
	case *syntax.AsyncWith:
		return annotates(s.Body)
	case *syntax.Try:
		return annotates(s.Body, s.OrElse, s.FinalBody) ||
			slices.ContainsFunc(s.Handlers, func(h *syntax.ExceptHandler) bool { return annotates(h.Body) })
	case *syntax.TryStar:
		return statementAnnotates((*syntax.Try)(s))
	case *syntax.Match:
		return slices.ContainsFunc(s.Cases, func(m *syntax.MatchCase) bool { return annotates(m.Body) })
	}
	return false
}

func (c *compiler) annotation(at syntax.Span, e syntax.Expr) {
	if c.lazyAnnotations() {
		c.constant(e.Pos(), unparse.Expr(e))
	} else if starred, ok := e.(*syntax.Starred); ok { // *args: *Ts
		c.expr(starred.Value)
		c.emitArg(at, bytecode.UnpackSequence, 1)
	} else {
		c.expr(e)
	}
}

// signatureAnnotations pushes a tuple of names and annotations, if f has any,
// and returns MAKE_FUNCTION's bit for it.
func (c *compiler) signatureAnnotations(at syntax.Span, f *syntax.FunctionDef) int {
	count := 0
	add := func(name string, annotation syntax.Expr) {
		if annotation != nil {
			c.constant(at, c.scope.Mangle(name))
			c.annotation(at, annotation)
			count += 2
		}
	}
	args := f.Args
	for _, group := range [...][]*syntax.Arg{args.Args, args.PosOnlyArgs, {args.VarArg}, args.KwOnlyArgs, {args.KwArg}} {
		for _, arg := range group {
			if arg != nil {
				add(arg.Arg, arg.Annotation)
			}
		}
	}
	add("return", f.Returns)
	if count == 0 {
		return 0
	}
	c.emitArg(at, bytecode.BuildTuple, count)
	return bytecode.HasAnnotations
}

// annotatedAssignment evaluates as much of the statement as it can, even where
// nothing is stored (PEP 526).
func (c *compiler) annotatedAssignment(s *syntax.AnnAssign) {
	at, inNamespace := s.Span, !c.scope.IsFunction()
	if s.Value != nil {
		c.expr(s.Value)
		c.expr(s.Target)
	}
	switch target := s.Target.(type) {
	case *syntax.Name:
		c.checkAssignable(at, target.ID)
		if s.Simple && inNamespace {
			c.annotation(at, s.Annotation)
			c.emitName(at, bytecode.LoadName, "__annotations__")
			c.constant(at, c.scope.Mangle(target.ID))
			c.emit(at, bytecode.StoreSubscr)
		}
	case *syntax.Attribute:
		c.checkAssignable(at, target.Attr)
		if s.Value == nil {
			c.discard(target.Value)
		}
	case *syntax.Subscript:
		if s.Value == nil {
			c.discard(target.Value)
			c.discardIndex(target.Slice)
		}
	}
	if !s.Simple && inNamespace && !c.lazyAnnotations() {
		c.discard(s.Annotation)
	}
}

// discard evaluates the expressions that are present, for their effects.
func (c *compiler) discard(list ...syntax.Expr) {
	for _, e := range list {
		if e != nil {
			c.expr(e)
			c.emit(e.Pos(), bytecode.PopTop)
		}
	}
}

func (c *compiler) discardIndex(index syntax.Expr) {
	switch index := index.(type) {
	case *syntax.Slice:
		c.discard(index.Lower, index.Upper, index.Step)
	case *syntax.Tuple:
		for _, item := range index.Elts {
			c.discardIndex(item)
		}
	default:
		c.discard(index)
	}
}
