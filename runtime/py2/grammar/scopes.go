package grammar

import (
	"cmp"
	"slices"
	"strings"

	"obtype/runtime/compile/scope"
	"obtype/runtime/syntax"
)

func (p *parser) warn(at syntax.Span, message string) {
	if p.Warn != nil {
		p.Warn(int(at.Line), message)
	}
}

func (b *block) noteDeleted(targets []syntax.Expr) {
	for _, target := range targets {
		switch target := target.(type) {
		case *syntax.Name:
			b.deleted = append(b.deleted, target.ID)
		case *syntax.Tuple:
			b.noteDeleted(target.Elts)
		case *syntax.List:
			b.noteDeleted(target.Elts)
		}
	}
}

// checkScopes applies the rules about names that 2.7 has and Python 3 does not.
func (p *parser) checkScopes(tree *syntax.Module) {
	if p.declarations == nil && p.suspects == nil {
		return
	}
	scopes, fault := scope.Analyze(tree, scope.Options{Python2: true})
	for fault != nil && p.forgive(fault) {
		scopes, fault = scope.Analyze(tree, scope.Options{Python2: true})
	}
	if fault != nil {
		return // the compiler will report it
	}
	for _, b := range p.suspects {
		s := scopes.Of(b.function)
		p.checkOpen(b, s, scopes.Module)
		for _, name := range b.deleted {
			if s.Lookup(s.Mangle(name)).Storage == scope.Cell {
				panic(&syntax.Error{Kind: syntax.SyntaxError, Msg: "can not delete variable '" + s.Mangle(name) + "' referenced in nested scope", Line: -1})
			}
		}
	}
}

// forgive makes a warning of a fault in a late "global", and takes the name out of it. A copy stands at the top of the block.
func (p *parser) forgive(fault *scope.Error) bool {
	for _, s := range p.declarations {
		if at := slices.IndexFunc(s.Names, func(name string) bool { return strings.Contains(fault.Msg, "'"+name+"'") }); at >= 0 && s.Span == fault.At {
			s.Names = slices.Delete(s.Names, at, at+1)
			p.warn(s.Span, fault.Msg)
			return true
		}
	}
	return false
}

// checkOpen refuses a function that can gain variables, if that could change what a name means in a closure.
func (p *parser) checkOpen(b *block, s, module *scope.Scope) {
	reason := "contains a nested function with free variables"
	if !anyLooksOutward(s.Children(), module) {
		if reason = "is a nested function"; !anyLooksOutward([]*scope.Scope{s}, module) {
			return
		}
	}
	switch name := b.function.Name; {
	case b.execs != nil && b.importsAll != nil:
		first := slices.MinFunc([]syntax.Span{*b.execs, *b.importsAll}, func(x, y syntax.Span) int { return cmp.Compare(x.Line, y.Line) })
		p.refuse(first, "function '%s' uses import * and bare exec, which are illegal because it %s", name, reason)
	case b.execs != nil:
		p.refuse(*b.execs, "unqualified exec is not allowed in function '%s' because it %s", name, reason)
	case b.importsAll != nil:
		p.refuse(*b.importsAll, "import * is not allowed in function '%s' because it %s", name, reason)
	}
}

// anyLooksOutward reports whether one of the scopes, or one inside them, uses a name that a function
// around it could bind. A name that is declared global anywhere does not count.
func anyLooksOutward(scopes []*scope.Scope, module *scope.Scope) bool {
	return slices.ContainsFunc(scopes, func(s *scope.Scope) bool {
		return anyLooksOutward(s.Children(), module) || slices.ContainsFunc(s.Symbols, func(symbol scope.Symbol) bool {
			return symbol.Storage == scope.Free ||
				symbol.Storage == scope.Global && s.Nested && module.Lookup(symbol.Name).Storage != scope.DeclaredGlobal
		})
	})
}
