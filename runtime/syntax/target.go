package syntax

import (
	"obtype/runtime/bytecode"
	"obtype/runtime/syntax/token"
)

// Targets are parsed as expressions, then checked and given their context.

// targets parses what "for" binds.
func (p *parser) targets() Expr { return p.bareTuple((*parser).target, Store) }

func (p *parser) target() Expr {
	start := p.pos
	var e Expr
	if p.at(token.Star) {
		e = p.starred((*parser).primary)
	} else {
		e = p.primary()
	}
	if e == nil || !bind(e, Store) {
		return p.retreat(start)
	}
	return e
}

func (p *parser) deletion() Expr {
	start := p.pos
	if e := p.primary(); e != nil && bind(e, Del) {
		return e
	}
	return p.retreat(start)
}

// bind makes e a target, if it can be one.
func bind(e Expr, ctx Context) bool {
	if invalidTarget(e, ctx, false) != nil {
		return false
	}
	setContext(e, ctx)
	return true
}

// invalidTarget returns the first part of e that cannot be assigned or deleted.
// In a loop header, e may have swallowed the "in" that follows it.
func invalidTarget(e Expr, ctx Context, loop bool) Expr {
	var parts []Expr
	switch e := e.(type) {
	case *Name, *Attribute, *Subscript:
		return nil
	case *Tuple:
		parts = e.Elts
	case *List:
		parts = e.Elts
	case *Starred:
		if ctx == Del {
			return e
		}
		return invalidTarget(e.Value, ctx, loop)
	case *Compare:
		if !loop {
			return e
		}
		if e.Ops[0] == In {
			return invalidTarget(e.Left, ctx, loop)
		}
	default:
		return e
	}
	for _, part := range parts {
		if invalid := invalidTarget(part, ctx, loop); invalid != nil {
			return invalid
		}
	}
	return nil
}

func setContext(e Expr, ctx Context) {
	var parts []Expr
	switch e := e.(type) {
	case *Name:
		e.Ctx = ctx
	case *Attribute:
		e.Ctx = ctx
	case *Subscript:
		e.Ctx = ctx
	case *Starred:
		e.Ctx = ctx
		setContext(e.Value, ctx)
	case *Tuple:
		e.Ctx, parts = ctx, e.Elts
	case *List:
		e.Ctx, parts = ctx, e.Elts
	}
	for _, part := range parts {
		setContext(part, ctx)
	}
}

func isSingleTarget(e Expr) bool {
	switch e.(type) {
	case *Name, *Attribute, *Subscript:
		return true
	}
	return false
}

// describe names the kind of an expression as error messages do.
func describe(e Expr) string {
	switch e := e.(type) {
	case *Attribute:
		return "attribute"
	case *Subscript:
		return "subscript"
	case *Starred:
		return "starred"
	case *Name:
		return "name"
	case *List:
		return "list"
	case *Tuple:
		return "tuple"
	case *Lambda:
		return "lambda"
	case *Call:
		return "function call"
	case *GeneratorExp:
		return "generator expression"
	case *Yield, *YieldFrom:
		return "yield expression"
	case *Await:
		return "await expression"
	case *ListComp:
		return "list comprehension"
	case *SetComp:
		return "set comprehension"
	case *DictComp:
		return "dict comprehension"
	case *Dict:
		return "dict literal"
	case *Set:
		return "set display"
	case *JoinedStr, *FormattedValue:
		return "f-string expression"
	case *Compare:
		return "comparison"
	case *IfExp:
		return "conditional expression"
	case *NamedExpr:
		return "named expression"
	case *Constant:
		switch e.Value {
		case nil:
			return "None"
		case true:
			return "True"
		case false:
			return "False"
		case bytecode.Ellipsis{}:
			return "ellipsis"
		}
		return "literal"
	}
	return "expression"
}
