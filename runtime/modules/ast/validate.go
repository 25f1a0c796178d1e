package ast

import (
	"math/big"
	"reflect"
	"slices"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
	"obtype/runtime/syntax"
)

// require is how a tree is refused that the parser could not have made.
func (c *converter) require(ok bool, format string, args ...any) {
	if !ok {
		c.fail(object.ValueError, format, args...)
	}
}

// validate checks a node, which stands where an expression would need ctx, and all below it.
func (c *converter) validate(pointer reflect.Value, ctx syntax.Context) {
	source := pointer.Elem()
	class := schema().byType[source.Type()]
	if n, ok := pointer.Interface().(syntax.Node); ok {
		c.validateSpan(n.Pos())
	}
	switch n := pointer.Interface().(type) {
	case syntax.Expr:
		c.validateContext(source, ctx)
		c.validateExpression(n)
	case syntax.Stmt:
		c.validateStatement(n, class.name)
	case syntax.Pattern:
		c.validatePattern(n)
	}
	fields := class.fields
	if last := len(fields) - 1; last > 0 && fields[last].name == "generators" {
		fields = slices.Concat(fields[last:], fields[:last]) // in the order of evaluation
	}
	for i := 0; i < len(fields) && c.err == nil; i++ {
		f := &fields[i]
		if f.kind != childField || f.class.isEnumeration() {
			continue
		}
		child, childCtx := source.Field(f.index), contextOf(class, f, ctx)
		if !f.list {
			c.validateChild(child, childCtx, class, f)
			continue
		}
		if child.Len() == 0 && slices.Contains(neverEmpty, f.name) {
			c.require(class.name == "Module" || class.name == "Interactive", "empty %s on %s", f.name, class.name)
		}
		for j := range child.Len() {
			c.validateChild(child.Index(j), childCtx, class, f)
		}
	}
	c.validatePart(pointer.Interface())
}

// neverEmpty names the lists that need an item, outside a module.
var neverEmpty = []string{"body", "targets", "items", "cases", "names"}

func (c *converter) validateChild(child reflect.Value, ctx syntax.Context, owner *class, f *field) {
	switch {
	case !child.IsNil():
		if _, star := child.Interface().(*syntax.MatchStar); star {
			c.require(owner.name == "MatchSequence", "can't use MatchStar here")
		}
		c.validate(reflect.ValueOf(child.Interface()), ctx)
	case f.optional, f.name == "kw_defaults", f.name == "keys" && owner.name == "Dict":
	case f.class.name == "stmt":
		c.require(false, "None disallowed in statement list")
	case f.class.name == "expr":
		c.require(false, "None disallowed in expression list")
	default:
		c.require(false, "None disallowed in %s list", f.class.name)
	}
}

// contextOf returns the context that a field's expressions need, in a node that needs ctx.
func contextOf(owner *class, f *field, ctx syntax.Context) syntax.Context {
	switch {
	case owner.name == "Delete":
		return syntax.Del
	case owner.name == "Starred", f.name == "elts":
		return ctx
	case f.name == "target", f.name == "targets", f.name == "optional_vars", f.name == "name":
		return syntax.Store
	}
	return syntax.Load
}

func (c *converter) validateSpan(s syntax.Span) {
	c.require(s.Line <= s.EndLine, "AST node line range (%d, %d) is not valid", s.Line, s.EndLine)
	c.require((s.Line >= 0 || s.EndLine == s.Line) && (s.Col >= 0 || s.EndCol == s.Col),
		"AST node column range (%d, %d) for line range (%d, %d) is not valid", s.Col, s.EndCol, s.Line, s.EndLine)
	c.require(s.Line != s.EndLine || s.Col <= s.EndCol, "line %d, column %d-%d is not a valid range", s.Line, s.Col, s.EndCol)
}

func (c *converter) validateContext(expression reflect.Value, wanted syntax.Context) {
	if ctx, ok := expression.Field(expression.NumField() - 1).Interface().(syntax.Context); ok {
		c.require(ctx == wanted, "expression must have %s context but has %s instead", wanted, ctx)
	} else {
		c.require(wanted == syntax.Load, "expression which can't be assigned to in %s context", wanted)
	}
}

func (c *converter) validateName(name string) {
	c.require(name != "None" && name != "True" && name != "False", "identifier field can't represent '%s' constant", name)
}

func (c *converter) requireName(e syntax.Expr, complaint string) {
	if _, ok := e.(*syntax.Name); !ok {
		c.fail(object.TypeError, "%s", complaint)
	}
}

func (c *converter) validateExpression(e syntax.Expr) {
	const noGenerators = "comprehension with no generators"
	switch e := e.(type) {
	case *syntax.Name:
		c.validateName(e.ID)
	case *syntax.BoolOp:
		c.require(len(e.Values) >= 2, "BoolOp with less than 2 values")
	case *syntax.Dict:
		c.require(len(e.Keys) == len(e.Values), "Dict doesn't have the same number of keys as values")
	case *syntax.ListComp:
		c.require(e.Generators != nil, noGenerators)
	case *syntax.SetComp:
		c.require(e.Generators != nil, noGenerators)
	case *syntax.DictComp:
		c.require(e.Generators != nil, noGenerators)
	case *syntax.GeneratorExp:
		c.require(e.Generators != nil, noGenerators)
	case *syntax.Compare:
		c.require(e.Comparators != nil, "Compare with no comparators")
		c.require(len(e.Comparators) == len(e.Ops), "Compare has a different number of comparators and operands")
	case *syntax.NamedExpr:
		c.requireName(e.Target, "NamedExpr target isn't a Name")
		if target, ok := e.Target.(*syntax.Name); ok {
			target.Ctx = syntax.Store // CPython does not look at it
		}
	}
}

func (c *converter) validateStatement(s syntax.Stmt, name string) {
	switch s := s.(type) {
	case *syntax.AnnAssign:
		if s.Simple {
			c.requireName(s.Target, "AnnAssign with simple non-Name target")
		}
	case *syntax.TypeAlias:
		c.requireName(s.Name, "TypeAlias with non-Name name")
	case *syntax.Raise:
		c.require(s.Exc != nil || s.Cause == nil, "Raise with cause but no exception")
	case *syntax.Try:
		c.validateTry(s, name)
	case *syntax.TryStar:
		c.validateTry((*syntax.Try)(s), name)
	case *syntax.ImportFrom:
		c.require(s.Level >= 0, "Negative ImportFrom level")
	case *syntax.Global:
		c.require(s.Names != nil, "empty names on Global")
	case *syntax.Nonlocal:
		c.require(s.Names != nil, "empty names on Nonlocal")
	}
}

func (c *converter) validateTry(s *syntax.Try, name string) {
	if s.Body == nil || slices.Contains(s.Body, nil) {
		return // reported with the body
	}
	c.require(s.Handlers != nil || s.FinalBody != nil, "%s has neither except handlers nor finalbody", name)
	c.require(s.Handlers != nil || s.OrElse == nil, "%s has orelse but no except handlers", name)
}

func (c *converter) validatePart(part any) {
	switch part := part.(type) {
	case *syntax.Arguments:
		c.require(len(part.Defaults) <= len(part.PosOnlyArgs)+len(part.Args), "more positional defaults than args on arguments")
		c.require(len(part.KwDefaults) == len(part.KwOnlyArgs), "length of kwonlyargs is not the same as kw_defaults on arguments")
	case *syntax.TypeVar:
		c.validateName(part.Name)
	case *syntax.ParamSpec:
		c.validateName(part.Name)
	case *syntax.TypeVarTuple:
		c.validateName(part.Name)
	}
}

func (c *converter) validateCapture(name string) {
	c.require(name != "_", "can't capture name '_' in patterns")
	c.validateName(name)
}

func (c *converter) validatePattern(p syntax.Pattern) {
	switch p := p.(type) {
	case *syntax.MatchValue:
		c.validatePatternValue(p.Value)
	case *syntax.MatchSingleton:
		c.require(isSingleton(p.Value), "MatchSingleton can only contain None, True and False")
	case *syntax.MatchMapping:
		c.require(len(p.Keys) == len(p.Patterns), "MatchMapping doesn't have the same number of keys as patterns")
		c.validateCapture(p.Rest)
		for _, key := range p.Keys {
			if constant, ok := key.(*syntax.Constant); !ok || !isSingleton(constant.Value) {
				c.validatePatternValue(key)
			}
		}
	case *syntax.MatchClass:
		c.require(len(p.KwdAttrs) == len(p.KwdPatterns), "MatchClass doesn't have the same number of keyword attributes as patterns")
		class := p.Cls
		for attribute, ok := class.(*syntax.Attribute); ok; attribute, ok = class.(*syntax.Attribute) {
			class = attribute.Value
		}
		_, named := class.(*syntax.Name)
		c.require(named, "MatchClass cls field can only contain Name or Attribute nodes.")
		for _, name := range p.KwdAttrs {
			c.validateName(name)
		}
	case *syntax.MatchStar:
		c.validateCapture(p.Name)
	case *syntax.MatchAs:
		c.validateCapture(p.Name)
		c.require(p.Pattern == nil || p.Name != "", "MatchAs must specify a target name if a pattern is given")
	case *syntax.MatchOr:
		c.require(len(p.Patterns) >= 2, "MatchOr requires at least 2 patterns")
	}
}

func isSingleton(constant bytecode.Const) bool {
	return constant == nil || constant == true || constant == false
}

func (c *converter) validatePatternValue(e syntax.Expr) {
	var literal bool
	switch e := e.(type) {
	case *syntax.Constant:
		c.require(holds[string](e) || holds[bytecode.Bytes](e) || isReal(e) || isImaginary(e), "unexpected constant inside of a literal pattern")
		return
	case *syntax.Attribute, *syntax.JoinedStr:
		return
	case *syntax.UnaryOp:
		literal = e.Op == syntax.USub && (isReal(e.Operand) || isImaginary(e.Operand))
	case *syntax.BinOp:
		left := e.Left
		if negative, ok := left.(*syntax.UnaryOp); ok && negative.Op == syntax.USub {
			left = negative.Operand
		}
		literal = (e.Op == syntax.Add || e.Op == syntax.Sub) && isReal(left) && isImaginary(e.Right)
	}
	c.require(literal, "patterns may only match literals and attribute lookups")
}

func isReal(e syntax.Expr) bool { return holds[int64](e) || holds[float64](e) || holds[*big.Int](e) }

func isImaginary(e syntax.Expr) bool { return holds[complex128](e) }

func holds[T any](e syntax.Expr) bool {
	constant, ok := e.(*syntax.Constant)
	if ok {
		_, ok = constant.Value.(T)
	}
	return ok
}
