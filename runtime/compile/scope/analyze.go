package scope

import (
	"fmt"

	"obtype/runtime/syntax"
)

// Table holds the scopes of a module.
type Table struct {
	Module *Scope
	scopes map[opener]*Scope
}

// opener identifies a scope. A generic definition opens two.
type opener struct {
	node       syntax.Node
	typeParams bool
}

// Of returns the scope of a function, class, lambda, comprehension, type alias
// or bounded type variable.
func (t *Table) Of(node syntax.Node) *Scope { return t.scopes[opener{node, false}] }

// OfTypeParams returns the scope of the type parameters of a generic definition.
func (t *Table) OfTypeParams(node syntax.Node) *Scope { return t.scopes[opener{node, true}] }

// Error is a misuse of names or scopes: a SyntaxError.
type Error struct {
	Msg string
	At  syntax.Span
}

func (e *Error) Error() string { return e.Msg }

func fail(at syntax.Span, format string, args ...any) {
	panic(&Error{fmt.Sprintf(format, args...), at})
}

// Options adjusts Analyze.
type Options struct {
	LazyAnnotations bool // "from __future__ import annotations"
	Python2         bool // list comprehensions have no scope, and super is a name like any other
}

// Analyze finds the scopes of a tree, which must be shallow enough to recurse
// over.
func Analyze(tree syntax.Mod, options Options) (table *Table, fault *Error) {
	defer func() {
		if r := recover(); r != nil {
			var ours bool
			if fault, ours = r.(*Error); !ours {
				panic(r)
			}
		}
	}()
	c := collector{Table: &Table{Module: &Scope{}, scopes: map[opener]*Scope{}}, Options: options}
	c.scope = c.Module
	switch tree := tree.(type) {
	case *syntax.Module:
		c.statements(tree.Body)
	case *syntax.Interactive:
		c.statements(tree.Body)
	case *syntax.Expression:
		c.expr(tree.Body)
	}
	resolve(c.Module, nil)
	return c.Table, nil
}

// collector walks the tree, recording what each scope does with each name.
type collector struct {
	*Table
	scope *Scope
	Options
}

func (c *collector) enter(kind Kind, node syntax.Node) *Scope {
	parent := c.scope
	c.scope = &Scope{
		Kind: kind, Node: node, Nested: parent.Nested || parent.IsFunction(), parent: parent,
		className: parent.className, onlyMangled: parent.onlyMangled, inIterable: parent.inIterable,
	}
	if kind != annotation {
		parent.children = append(parent.children, c.scope)
		c.scopes[opener{node, kind == TypeParams}] = c.scope
	}
	return c.scope
}

func (c *collector) leave() { c.scope = c.scope.parent }

func (c *collector) note(name string, usage Usage, at syntax.Span) {
	c.noteIn(c.scope, name, usage, at)
}

func (c *collector) noteIn(s *Scope, name string, usage Usage, at syntax.Span) {
	symbol := s.Entry(c.scope.Mangle(name))
	switch repeated := symbol.Usage & usage; {
	case repeated&Parameter != 0:
		fail(at, "duplicate argument '%s' in function definition", name)
	case repeated&typeParameter != 0:
		fail(at, "duplicate type parameter '%s'", name)
	}
	symbol.Usage |= usage
	if s.inLoopTargets {
		if symbol.Usage&(SaidGlobal|SaidNonlocal) != 0 {
			fail(at, "comprehension inner loop cannot rebind assignment expression target '%s'", name)
		}
		symbol.Usage |= loopVariable
	}
	if usage&Parameter != 0 {
		s.Parameters = append(s.Parameters, symbol.Name)
	} else if usage&SaidGlobal != 0 {
		c.Module.Entry(symbol.Name).Usage |= SaidGlobal
	}
}

// bind notes an assignment to a name that may be absent.
func (c *collector) bind(name string, at syntax.Span) {
	if name != "" {
		c.note(name, Assigned, at)
	}
}

func (c *collector) usageIn(s *Scope, name string) Usage { return s.Lookup(c.scope.Mangle(name)).Usage }

// declare notes that name is global or nonlocal.
func (c *collector) declare(name string, usage Usage, at syntax.Span) {
	c.note(name, usage, at)
	s, mangled := c.scope, c.scope.Mangle(name)
	if s.declarations == nil {
		s.declarations = map[string]syntax.Span{}
	}
	if _, declared := s.declarations[mangled]; !declared {
		s.declarations[mangled] = at
	}
}
