package compile

import (
	"obtype/runtime/bytecode"
	"obtype/runtime/compile/scope"
	"obtype/runtime/syntax"
)

// accessOps holds the opcode for each syntax.Context: load, store, delete.
type accessOps [3]bytecode.Op

var (
	fastOps      = accessOps{bytecode.LoadFast, bytecode.StoreFast, bytecode.DeleteFast}
	cellOps      = accessOps{bytecode.LoadDeref, bytecode.StoreDeref, bytecode.DeleteDeref}
	globalOps    = accessOps{bytecode.LoadGlobal, bytecode.StoreGlobal, bytecode.DeleteGlobal}
	namespaceOps = accessOps{bytecode.LoadName, bytecode.StoreName, bytecode.DeleteName}
	itemOps      = accessOps{bytecode.BinarySubscr, bytecode.StoreSubscr, bytecode.DeleteSubscr}
)

func (c *compiler) load(at syntax.Span, name string) { c.variable(at, name, syntax.Load) }

func (c *compiler) store(at syntax.Span, name string) { c.variable(at, name, syntax.Store) }

func (c *compiler) checkAssignable(at syntax.Span, name string) {
	if name == "__debug__" {
		c.fail(at, "cannot assign to __debug__")
	}
}

func (c *compiler) variable(at syntax.Span, name string, context syntax.Context) {
	if context == syntax.Store {
		c.checkAssignable(at, name)
	} else if context == syntax.Del && name == "__debug__" {
		c.fail(at, "cannot delete __debug__")
	}
	s, loading := c.scope, context == syntax.Load
	name = s.Mangle(name)
	// A comprehension cannot see the namespace of the class that it runs in.
	skipsClass := s.Kind == scope.Class && c.inlinedDepth > 0

	switch storage := s.Lookup(name).Storage; {
	case storage == scope.Free || storage == scope.Cell:
		op := cellOps[context]
		if loading && (s.SeesClass || s.Kind == scope.Class && !skipsClass) {
			c.loadClassNamespace(at)
			op = bytecode.LoadFromDictOrDeref
		}
		c.emitArg(at, op, c.cellIndex(at, name, storage))
	case storage == scope.Local && (s.IsFunction() || c.hidden[name]):
		c.emitArg(at, fastOps[context], c.locals.add(name))
	case storage == scope.Global && loading && s.SeesClass:
		c.loadClassNamespace(at)
		c.emitArg(at, bytecode.LoadFromDictOrGlobals, c.names.add(name))
	case storage == scope.DeclaredGlobal || storage == scope.Global && s.IsFunction() && !c.openLocals || loading && skipsClass:
		index := c.names.add(name)
		if loading {
			index <<= 1
		}
		c.emitArg(at, globalOps[context], index)
	default:
		c.emitArg(at, namespaceOps[context], c.names.add(name))
	}
}

func (c *compiler) loadClassNamespace(at syntax.Span) {
	if c.scope.Kind == scope.Class {
		c.emit(at, bytecode.LoadLocals)
	} else {
		c.emitArg(at, bytecode.LoadDeref, c.cellIndex(at, "__classdict__", scope.Free))
	}
}

func (c *compiler) cellIndex(at syntax.Span, name string, storage scope.Storage) int {
	list, first := &c.cells, 0
	if storage != scope.Cell {
		list, first = &c.frees, len(c.cells.names)
	}
	i := list.find(name)
	if i < 0 {
		// CPython's rules for inlined comprehensions lose a few names in this way.
		c.fail(at, "no cell for the variable '%s' in %s", name, c.code.Name)
	}
	return first + i
}

// capturedStorage returns where the cell is that inner functions get for name.
func (c *compiler) capturedStorage(name string) scope.Storage {
	if c.scope.Kind == scope.Class && (name == "__class__" || name == "__classdict__") {
		return scope.Cell
	}
	return c.scope.Lookup(name).Storage
}

// makeFunction pushes a function. parts says what the stack already holds for it.
func (c *compiler) makeFunction(at syntax.Span, code *bytecode.Code, parts int) {
	captured := 0
	for i, name := range code.Locals {
		if code.LocalKinds[i]&bytecode.Free != 0 {
			c.emitArg(at, bytecode.LoadClosure, c.cellIndex(at, name, c.capturedStorage(name)))
			captured++
		}
	}
	if captured > 0 {
		c.emitArg(at, bytecode.BuildTuple, captured)
		parts |= bytecode.HasClosure
	}
	c.constant(at, code)
	c.emitArg(at, bytecode.MakeFunction, parts)
}
