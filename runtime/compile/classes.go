package compile

import (
	"obtype/runtime/bytecode"
	"obtype/runtime/compile/scope"
	"obtype/runtime/syntax"
)

// class compiles a class statement as __build_class__(body, name, *bases, **keywords).
func (c *compiler) class(s *syntax.ClassDef) {
	firstLine := c.decorators(s.Span, s.DecoratorList)
	if len(s.TypeParams) == 0 {
		c.beginBuildClass(s, firstLine)
		c.callWith(s.Span, 2, s.Bases, s.Keywords)
	} else {
		c.genericClass(s, firstLine)
	}
	c.applyDecorators(s.DecoratorList)
	c.store(s.Span, s.Name)
}

// beginBuildClass pushes __build_class__ and its first two arguments.
func (c *compiler) beginBuildClass(s *syntax.ClassDef, firstLine int) {
	body := c.classBody(s, firstLine)
	if c.emit(s.Span, bytecode.PushNull); c.Python2 != nil {
		c.constant(s.Span, c.Python2.BuildClass)
	} else {
		c.emit(s.Span, bytecode.LoadBuildClass)
	}
	c.makeFunction(s.Span, body, 0)
	c.constant(s.Span, s.Name)
}

// classBody compiles the code that fills the namespace. It returns the
// __class__ cell, if there is one, for __build_class__ to check.
func (c *compiler) classBody(s *syntax.ClassDef, firstLine int) *bytecode.Code {
	c.enter(s.Name, c.scopes.Of(s), firstLine)
	at := lineStart(firstLine)
	c.load(at, "__name__")
	c.store(at, "__module__")
	if c.Python2 == nil {
		c.constant(at, c.code.QualName)
		c.store(at, "__qualname__")
	}
	if len(s.TypeParams) > 0 {
		c.load(at, ".type_params")
		c.store(at, "__type_params__")
	}
	if c.scope.NeedsClassDict {
		c.emit(at, bytecode.LoadLocals)
		c.emitArg(at, bytecode.StoreDeref, c.cellIndex(at, "__classdict__", scope.Cell))
	}
	c.namespaceBody(at, s.Body)
	if c.scope.NeedsClassDict {
		c.emitArg(nowhere, bytecode.LoadClosure, c.cellIndex(at, "__classdict__", scope.Cell))
		c.store(nowhere, "__classdictcell__")
	}
	if c.scope.NeedsClassCell {
		c.emitArg(nowhere, bytecode.LoadClosure, c.cellIndex(at, "__class__", scope.Cell))
		c.emitArg(nowhere, bytecode.Copy, 1)
		c.store(nowhere, "__classcell__")
	} else {
		c.constant(nowhere, nil)
	}
	c.emit(nowhere, bytecode.ReturnValue)
	return c.leave()
}
