package scope

import (
	"slices"
	"strings"

	"obtype/runtime/syntax"
)

func (c *collector) statements(lists ...[]syntax.Stmt) {
	for _, list := range lists {
		for _, s := range list {
			c.statement(s)
		}
	}
}

func (c *collector) statement(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.FunctionDef:
		c.function(s, s, false)
	case *syntax.AsyncFunctionDef:
		c.function(s, (*syntax.FunctionDef)(s), true)
	case *syntax.ClassDef:
		c.class(s)
	case *syntax.TypeAlias:
		c.typeAlias(s)
	case *syntax.Return:
		c.expr(s.Value)
	case *syntax.Delete:
		c.exprs(s.Targets...)
	case *syntax.Assign:
		c.exprs(s.Targets...)
		c.expr(s.Value)
	case *syntax.AugAssign:
		c.exprs(s.Target, s.Value)
	case *syntax.AnnAssign:
		c.annotatedAssignment(s)
	case *syntax.For:
		c.exprs(s.Target, s.Iter)
		c.statements(s.Body, s.OrElse)
	case *syntax.AsyncFor:
		c.statement((*syntax.For)(s))
	case *syntax.While:
		c.expr(s.Test)
		c.statements(s.Body, s.OrElse)
	case *syntax.If:
		c.expr(s.Test)
		c.statements(s.Body, s.OrElse)
	case *syntax.With:
		for _, item := range s.Items {
			c.exprs(item.ContextExpr, item.OptionalVars)
		}
		c.statements(s.Body)
	case *syntax.AsyncWith:
		c.statement((*syntax.With)(s))
	case *syntax.Match:
		c.expr(s.Subject)
		for _, matchCase := range s.Cases {
			c.patterns(matchCase.Pattern)
			c.expr(matchCase.Guard)
			c.statements(matchCase.Body)
		}
	case *syntax.Raise:
		c.exprs(s.Exc, s.Cause)
	case *syntax.Try:
		c.statements(s.Body, s.OrElse)
		for _, handler := range s.Handlers {
			c.expr(handler.Type)
			c.bind(handler.Name, handler.Span)
			c.statements(handler.Body)
		}
		c.statements(s.FinalBody)
	case *syntax.TryStar:
		c.statement((*syntax.Try)(s))
	case *syntax.Assert:
		c.exprs(s.Test, s.Msg)
	case *syntax.Import:
		c.imports(s.Names)
	case *syntax.ImportFrom:
		c.imports(s.Names)
	case *syntax.Global:
		c.declaration("global", SaidGlobal, s.Names, s.Span)
	case *syntax.Nonlocal:
		c.declaration("nonlocal", SaidNonlocal, s.Names, s.Span)
	case *syntax.ExprStmt:
		c.expr(s.Value)
	}
}

func (c *collector) function(node syntax.Node, f *syntax.FunctionDef, async bool) {
	outer := c.scope
	c.bind(f.Name, f.Span)
	c.exprs(f.Args.Defaults...)
	c.exprs(f.Args.KwDefaults...)
	c.exprs(f.DecoratorList...)
	if len(f.TypeParams) > 0 {
		c.enterAnnotationScope(TypeParams, node, outer.Kind == Class)
		c.note(".defaults", Parameter, f.Span)
		if slices.ContainsFunc(f.Args.KwDefaults, func(e syntax.Expr) bool { return e != nil }) {
			c.note(".kwdefaults", Parameter, f.Span)
		}
		c.typeParams(f.TypeParams)
	}
	for arg := range f.Args.All() {
		c.annotation(arg.Annotation)
	}
	c.annotation(f.Returns)
	c.enter(Function, node).Coroutine = async
	c.parameters(f.Args)
	c.statements(f.Body)
	c.scope = outer
}

func (c *collector) parameters(args *syntax.Arguments) {
	for arg := range args.All() {
		c.note(arg.Arg, Parameter, arg.Span)
	}
}

func (c *collector) class(class *syntax.ClassDef) {
	outer, generic := c.scope, len(class.TypeParams) > 0
	c.bind(class.Name, class.Span)
	c.exprs(class.DecoratorList...)
	if generic {
		c.enterAnnotationScope(TypeParams, class, outer.Kind == Class)
		c.scope.className, c.scope.onlyMangled = class.Name, map[string]bool{}
		c.note(".type_params", Assigned|Read, class.Span)
		c.note(".generic_base", Assigned|Read, class.Span)
		c.typeParams(class.TypeParams)
	}
	c.arguments(class.Bases, class.Keywords)
	body := c.enter(Class, class)
	body.className, body.onlyMangled = class.Name, nil
	if generic {
		c.bind("__type_params__", class.Span)
		c.note(".type_params", Read, class.Span)
	}
	c.statements(class.Body)
	c.scope = outer
}

func (c *collector) typeAlias(alias *syntax.TypeAlias) {
	outer := c.scope
	c.expr(alias.Name)
	if len(alias.TypeParams) > 0 {
		c.enterAnnotationScope(TypeParams, alias, outer.Kind == Class)
		c.typeParams(alias.TypeParams)
	}
	c.enterAnnotationScope(TypeAlias, alias, outer.Kind == Class)
	c.expr(alias.Value)
	c.scope = outer
}

func (c *collector) enterAnnotationScope(kind Kind, node syntax.Node, seesClass bool) {
	c.enter(kind, node).SeesClass = seesClass
	if seesClass {
		c.note("__classdict__", Read, node.Pos())
	}
}

func (c *collector) typeParams(params []syntax.TypeParam) {
	for _, param := range params {
		name := TypeParamName(param)
		if name == "__classdict__" {
			fail(param.Pos(), "reserved name '%s' cannot be used for type parameter", name)
		}
		if c.scope.onlyMangled != nil {
			c.scope.onlyMangled[name] = true
		}
		c.note(name, Assigned|typeParameter, param.Pos())
		if variable, ok := param.(*syntax.TypeVar); ok && variable.Bound != nil {
			c.enterAnnotationScope(TypeVarBound, variable, c.scope.SeesClass)
			c.expr(variable.Bound)
			c.leave()
		}
	}
}

// TypeParamName returns the name that a type parameter binds.
func TypeParamName(param syntax.TypeParam) string {
	switch param := param.(type) {
	case *syntax.TypeVar:
		return param.Name
	case *syntax.ParamSpec:
		return param.Name
	}
	return param.(*syntax.TypeVarTuple).Name
}

func (c *collector) annotation(e syntax.Expr) {
	if e != nil && c.LazyAnnotations {
		c.enter(annotation, e)
		defer c.leave()
	}
	c.expr(e)
}

func (c *collector) annotatedAssignment(s *syntax.AnnAssign) {
	switch name, isName := s.Target.(*syntax.Name); {
	case !isName:
		c.expr(s.Target)
	case s.Simple:
		if usage := c.usageIn(c.scope, name.ID); c.scope != c.Module {
			if usage&SaidGlobal != 0 {
				fail(s.Span, "annotated name '%s' can't be global", name.ID)
			} else if usage&SaidNonlocal != 0 {
				fail(s.Span, "annotated name '%s' can't be nonlocal", name.ID)
			}
		}
		c.note(name.ID, Assigned|Annotated, name.Span)
	case s.Value != nil:
		c.bind(name.ID, name.Span)
	}
	c.annotation(s.Annotation)
	c.expr(s.Value)
}

func (c *collector) imports(aliases []*syntax.Alias) {
	for _, alias := range aliases {
		name := alias.AsName
		if name == "" {
			name, _, _ = strings.Cut(alias.Name, ".")
		}
		if name != "*" {
			c.note(name, Imported, alias.Span)
		} else if c.scope != c.Module {
			fail(alias.Span, "import * only allowed at module level")
		}
	}
}

func (c *collector) declaration(keyword string, usage Usage, names []string, at syntax.Span) {
	for _, name := range names {
		switch before := c.usageIn(c.scope, name); {
		case before&Parameter != 0 && c.Python2:
			fail(c.scope.Node.Pos(), "name '%s' is local and global", name)
		case before&Parameter != 0:
			fail(at, "name '%s' is parameter and %s", name, keyword)
		case before&Read != 0 && (!c.Python2 || before&Assigned == 0):
			fail(at, "name '%s' is used prior to %s declaration", name, keyword)
		case before&Annotated != 0:
			fail(at, "annotated name '%s' can't be %s", name, keyword)
		case before&Assigned != 0:
			fail(at, "name '%s' is assigned to before %s declaration", name, keyword)
		}
		c.declare(name, usage, at)
	}
}

func (c *collector) patterns(patterns ...syntax.Pattern) {
	for _, p := range patterns {
		switch p := p.(type) {
		case *syntax.MatchValue:
			c.expr(p.Value)
		case *syntax.MatchSequence:
			c.patterns(p.Patterns...)
		case *syntax.MatchMapping:
			c.exprs(p.Keys...)
			c.patterns(p.Patterns...)
			c.bind(p.Rest, p.Span)
		case *syntax.MatchClass:
			c.expr(p.Cls)
			c.patterns(p.Patterns...)
			c.patterns(p.KwdPatterns...)
		case *syntax.MatchStar:
			c.bind(p.Name, p.Span)
		case *syntax.MatchAs:
			c.patterns(p.Pattern)
			c.bind(p.Name, p.Span)
		case *syntax.MatchOr:
			c.patterns(p.Patterns...)
		}
	}
}
