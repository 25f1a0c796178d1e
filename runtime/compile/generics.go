package compile

import (
	"math/bits"
	"slices"

	"obtype/runtime/bytecode"
	"obtype/runtime/compile/scope"
	"obtype/runtime/syntax"
)

// A generic definition (PEP 695) runs inside a function of its own, which
// binds the type parameters and is called at once.

func (c *compiler) enterTypeParams(name string, node syntax.Node, firstLine int) {
	c.enter("<generic parameters of "+name+">", c.scopes.OfTypeParams(node), firstLine)
}

// callTypeParams leaves that function, and calls it with the arguments on the stack.
func (c *compiler) callTypeParams(at syntax.Span, arguments int) {
	c.code.ArgCount = arguments
	c.emit(nowhere, bytecode.ReturnValue)
	c.makeFunction(at, c.leave(), 0)
	if arguments > 0 {
		c.emitArg(at, bytecode.Swap, arguments+1)
	}
	c.emitArg(at, bytecode.Call, arguments)
}

// genericFunction evaluates the defaults outside the scope of the type
// parameters, and passes them in for define.
func (c *compiler) genericFunction(node syntax.Node, f *syntax.FunctionDef, firstLine int, define func(defaults int)) {
	at := f.Span
	c.emit(at, bytecode.PushNull)
	defaults := c.defaults(at, f.Args)
	arguments := bits.OnesCount(uint(defaults))
	if arguments == 2 {
		c.emitArg(at, bytecode.Swap, 2)
	}
	c.enterTypeParams(f.Name, node, firstLine)
	c.typeParams(f.TypeParams)
	for i := range arguments {
		c.emitArg(at, bytecode.LoadFast, i)
	}
	define(defaults)
	c.emitArg(at, bytecode.Swap, 2)
	c.emitArg(at, bytecode.CallIntrinsic2, bytecode.IntrinsicSetFunctionTypeParams)
	c.callTypeParams(at, arguments)
}

// genericClass adds Generic[parameters] to the bases.
func (c *compiler) genericClass(s *syntax.ClassDef, firstLine int) {
	at := s.Span
	c.emit(at, bytecode.PushNull)
	c.enterTypeParams(s.Name, s, firstLine)
	c.typeParams(s.TypeParams)
	c.store(at, ".type_params")
	c.beginBuildClass(s, firstLine)
	c.load(at, ".type_params")
	c.emitArg(at, bytecode.CallIntrinsic1, bytecode.IntrinsicSubscriptGeneric)
	c.store(at, ".generic_base")
	c.callWith(at, 2, append(slices.Clip(s.Bases), &syntax.Name{Span: at, ID: ".generic_base"}), s.Keywords)
	c.callTypeParams(at, 0)
}

func (c *compiler) typeAlias(s *syntax.TypeAlias) {
	at, name, generic := s.Span, s.Name.(*syntax.Name).ID, len(s.TypeParams) > 0
	if generic {
		c.emit(at, bytecode.PushNull)
		c.enterTypeParams(name, s, int(at.Line))
		c.constant(at, name)
		c.typeParams(s.TypeParams)
	} else {
		c.constant(at, name)
		c.constant(at, nil)
	}
	c.enter(name, c.scopes.Of(s), int(at.Line))
	c.graph.Const(nil) // no docstring
	c.expr(s.Value)
	c.emit(at, bytecode.ReturnValue)
	c.makeFunction(at, c.leave(), 0)
	c.emitArg(at, bytecode.BuildTuple, 3)
	c.emitArg(at, bytecode.CallIntrinsic1, bytecode.IntrinsicTypeAlias)
	if generic {
		c.callTypeParams(at, 0)
	}
	c.store(at, name)
}

// typeParams binds the parameters and pushes a tuple of them.
func (c *compiler) typeParams(params []syntax.TypeParam) {
	for _, param := range params {
		at, name := param.Pos(), scope.TypeParamName(param)
		c.constant(at, name)
		switch param := param.(type) {
		case *syntax.TypeVar:
			c.typeVar(param)
		case *syntax.ParamSpec:
			c.emitArg(at, bytecode.CallIntrinsic1, bytecode.IntrinsicParamSpec)
		case *syntax.TypeVarTuple:
			c.emitArg(at, bytecode.CallIntrinsic1, bytecode.IntrinsicTypeVarTuple)
		}
		c.emitArg(at, bytecode.Copy, 1)
		c.store(at, name)
	}
	c.emitArg(params[0].Pos(), bytecode.BuildTuple, len(params))
}

func (c *compiler) typeVar(param *syntax.TypeVar) {
	if param.Bound == nil {
		c.emitArg(param.Span, bytecode.CallIntrinsic1, bytecode.IntrinsicTypeVar)
		return
	}
	c.enter(param.Name, c.scopes.Of(param), int(param.Bound.Pos().Line))
	c.expr(param.Bound)
	c.emit(param.Span, bytecode.ReturnValue)
	c.returnNone()
	c.makeFunction(param.Span, c.leave(), 0)
	intrinsic := bytecode.IntrinsicTypeVarWithBound
	if _, isTuple := param.Bound.(*syntax.Tuple); isTuple {
		intrinsic = bytecode.IntrinsicTypeVarWithConstraints
	}
	c.emitArg(param.Span, bytecode.CallIntrinsic2, intrinsic)
}
