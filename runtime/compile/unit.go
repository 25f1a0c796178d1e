package compile

import (
	"slices"

	"obtype/runtime/bytecode"
	"obtype/runtime/compile/flow"
	"obtype/runtime/compile/scope"
	"obtype/runtime/syntax"
)

var nowhere = flow.Nowhere

func lineStart(line int) syntax.Span { return syntax.Span{Line: int32(line), EndLine: int32(line)} }

// nameList numbers names in the order of their first use.
type nameList struct {
	names []string
	index map[string]int // once they are many
}

const maxScannedNames = 16

// find returns the number of name, or -1.
func (l *nameList) find(name string) int {
	if len(l.names) <= maxScannedNames {
		return slices.Index(l.names, name)
	}
	if l.index == nil {
		l.index = make(map[string]int, 2*len(l.names))
	}
	for i := len(l.index); i < len(l.names); i++ {
		l.index[l.names[i]] = i
	}
	if i, ok := l.index[name]; ok {
		return i
	}
	return -1
}

func (l *nameList) add(name string) int {
	if i := l.find(name); i >= 0 {
		return i
	}
	l.names = append(l.names, name)
	return len(l.names) - 1
}

// unit is a code object under construction.
type unit struct {
	openLocals bool // see Python2.OpenLocals

	graph *flow.Graph
	code  *bytecode.Code
	scope *scope.Scope
	outer *unit

	names, locals, cells, frees nameList

	// hidden has the variables of the comprehensions inlined in a module or
	// class, which live in the frame. They map to true while one is running.
	hidden       map[string]bool
	inlinedDepth int

	async      bool // an "async def"
	enclosures []enclosure
}

// enter begins a code object, and directs instructions into it until leave.
func (c *compiler) enter(name string, s *scope.Scope, firstLine int) {
	var u *unit
	if n := len(c.spareUnits); n > 0 {
		u, c.spareUnits = c.spareUnits[n-1], c.spareUnits[:n-1]
	} else {
		u = &unit{graph: &flow.Graph{}}
	}
	*u = unit{
		graph: u.graph, scope: s, outer: c.unit, enclosures: u.enclosures[:0],
		code:  &bytecode.Code{Name: name, Filename: c.filename, FirstLine: firstLine},
		names: nameList{names: u.names.names[:0]}, locals: nameList{names: append(u.locals.names[:0], s.Parameters...)},
		cells: nameList{names: s.Cells()}, frees: nameList{names: s.Frees()},
	}
	u.graph.Reset(&c.pool)
	u.code.QualName = u.qualifiedName()
	c.unit = u
	at := lineStart(firstLine)
	if s.Kind == scope.Module {
		at.Line = 0
	}
	c.emitArg(at, bytecode.Resume, bytecode.ResumeAtStart)
}

func (u *unit) qualifiedName() string {
	name, parent := u.code.Name, u.outer
	if parent != nil && (parent.scope.Kind == scope.TypeParams || parent.scope.Kind == scope.TypeVarBound) {
		parent = parent.outer
	}
	switch {
	case parent == nil || parent.scope.Kind == scope.Module:
		return name
	case u.scope.Kind != scope.TypeVarBound && parent.scope.Lookup(parent.scope.Mangle(name)).Storage == scope.DeclaredGlobal:
		return name
	case parent.scope.Kind == scope.Function || parent.scope.Kind == scope.TypeAlias:
		return parent.code.QualName + ".<locals>." + name
	}
	return parent.code.QualName + "." + name
}

// leave finishes the code object, whose every path must have ended.
func (c *compiler) leave() *bytecode.Code {
	u := c.unit
	u.code.Flags |= c.Future | c.scopeFlags()
	u.code.Names = slices.Clone(u.names.names)
	u.graph.Assemble(u.code, flow.Variables{
		Locals: u.locals.names, Cells: u.cells.names, Frees: u.frees.names,
		Parameters: len(u.scope.Parameters), Hidden: u.hidden,
	})
	code := u.code
	c.unit, c.spareUnits = u.outer, append(c.spareUnits, u)
	u.code, u.scope, u.outer = nil, nil, nil
	return code
}

func (c *compiler) scopeFlags() (flags bytecode.Flags) {
	s := c.scope
	switch {
	case !s.IsFunction() && !c.mayAwaitAtTopLevel():
		return 0
	case s.Generator && s.Coroutine:
		flags = bytecode.AsyncGenerator
	case s.Generator:
		flags = bytecode.Generator
	case s.Coroutine:
		flags = bytecode.Coroutine
	}
	if s.IsFunction() {
		flags |= bytecode.Optimized | bytecode.NewLocals
	}
	if s.Nested {
		flags |= bytecode.Nested
	}
	return flags
}

func (c *compiler) mayAwaitAtTopLevel() bool { return c.TopLevelAwait && c.scope.Kind == scope.Module }

// emit adds instructions that take no argument.
// reach notes a line that has been compiled. Within a statement, the line numbers of Python 2 never go back.
func (c *compiler) reach(line int32) {
	if c.Python2 != nil {
		c.graph.Floor = max(c.graph.Floor, line)
	}
}

func (u *unit) emit(at syntax.Span, ops ...bytecode.Op) {
	for _, op := range ops {
		u.graph.Emit(at, op, 0)
	}
}

func (u *unit) emitArg(at syntax.Span, op bytecode.Op, arg int) { u.graph.Emit(at, op, arg) }

func (u *unit) emitName(at syntax.Span, op bytecode.Op, name string) {
	u.emitArg(at, op, u.nameIndex(name))
}

func (u *unit) nameIndex(name string) int { return u.names.add(u.scope.Mangle(name)) }

func (u *unit) constant(at syntax.Span, value bytecode.Const) {
	u.emitArg(at, bytecode.LoadConst, u.graph.Const(value))
}

func (u *unit) jump(at syntax.Span, op bytecode.Op, target *flow.Block) {
	u.graph.EmitJump(at, op, target)
}

// goTo adds a jump that stands for no source.
func (u *unit) goTo(target *flow.Block) { u.jump(nowhere, flow.Jump, target) }

func (u *unit) newLabel() *flow.Block { return u.graph.NewLabel() }

// label makes jumps to b lead to the next instruction.
func (u *unit) label(b *flow.Block) { u.graph.Start(b) }

// here returns a new label for the next instruction.
func (u *unit) here() *flow.Block {
	b := u.newLabel()
	u.label(b)
	return b
}

func (u *unit) returnNone() {
	u.constant(nowhere, nil)
	u.emit(nowhere, bytecode.ReturnValue)
}

func tupleOf(items ...bytecode.Const) *bytecode.Tuple { return &bytecode.Tuple{Items: items} }
