package compile

import (
	"slices"

	"obtype/runtime/bytecode"
	"obtype/runtime/compile/flow"
	"obtype/runtime/syntax"
)

// enclosure is a construct that break, continue and return must clean up
// after when they jump out of it.
type enclosure struct {
	kind       enclosureKind
	start, end *flow.Block   // where continue and break lead
	finally    []syntax.Stmt // of inTryFinally
	name       string        // that inHandler binds, if any
	at         syntax.Span   // of the context manager of inWith
}

type enclosureKind uint8

const (
	inOther enclosureKind = iota // needs nothing, but counts towards maxEnclosures
	inWhile
	inFor
	inTryExcept
	inTryFinally
	inFinally // the copy that runs while an exception propagates
	inHandler
	inGroupHandlers
	inWith
	inAsyncWith
	inReturn // a finally clause that runs above the value being returned
)

const maxEnclosures = 21

func (c *compiler) open(at syntax.Span, e enclosure) {
	if len(c.enclosures) >= maxEnclosures {
		c.fail(at, "too many statically nested blocks")
	}
	c.enclosures = append(c.enclosures, e)
}

func (c *compiler) close() { c.enclosures = c.enclosures[:len(c.enclosures)-1] }

// unwinding is a jump out of enclosures.
type unwinding struct {
	at       syntax.Span // the position for what is emitted next
	keepTop  bool        // a value on top of the stack must survive
	onlyLoop bool        // stop inside the innermost loop
}

// unwind cleans up after the enclosures, innermost first. It returns the loop
// at which it stopped, if it did.
func (c *compiler) unwind(u *unwinding) *enclosure {
	all := c.enclosures
	defer func() { c.enclosures = all }()
	for i, e := range slices.Backward(all) {
		if e.kind == inGroupHandlers {
			c.fail(u.at, "'break', 'continue' and 'return' cannot appear in an except* block")
		}
		if u.onlyLoop && (e.kind == inWhile || e.kind == inFor) {
			return &all[i]
		}
		c.enclosures = all[:i:i] // a finally clause runs outside its try
		c.cleanUp(e, u)
	}
	return nil
}

func (c *compiler) cleanUp(e enclosure, u *unwinding) {
	liftSecond := func() {
		if u.keepTop {
			c.emitArg(u.at, bytecode.Swap, 2)
		}
	}
	switch e.kind {
	case inFor, inReturn:
		liftSecond()
		c.emit(u.at, bytecode.PopTop)
	case inTryExcept:
		c.emit(u.at, flow.PopBlock)
	case inTryFinally:
		c.emit(u.at, flow.PopBlock)
		if u.keepTop {
			c.open(u.at, enclosure{kind: inReturn})
		}
		c.statements(e.finally)
		u.at = nowhere // so that a tracer sees the clause last
	case inFinally:
		liftSecond()
		c.emit(u.at, bytecode.PopTop)
		liftSecond()
		c.emit(u.at, flow.PopBlock, bytecode.PopExcept)
	case inHandler:
		if e.name != "" {
			c.emit(u.at, flow.PopBlock)
		}
		liftSecond()
		c.emit(u.at, flow.PopBlock, bytecode.PopExcept)
		c.unbindException(u.at, e.name)
	case inWith, inAsyncWith:
		u.at = e.at
		c.emit(u.at, flow.PopBlock)
		liftSecond()
		c.exitContext(u.at, e.kind == inAsyncWith)
		u.at = nowhere
	}
}

func (c *compiler) returnStatement(s *syntax.Return) {
	if !c.scope.IsFunction() {
		c.fail(s.Span, "'return' outside function")
	}
	if s.Value != nil && c.scope.Coroutine && c.scope.Generator {
		c.fail(s.Span, "'return' with value in async generator")
	}
	// A constant is loaded after the clean-up, which is then simpler.
	constant, isConstant := s.Value.(*syntax.Constant)
	u := unwinding{at: s.Span, keepTop: s.Value != nil && !isConstant}
	if u.keepTop {
		c.expr(s.Value)
	} else if isConstant {
		u.at = constant.Span
		c.emit(u.at, bytecode.Nop)
	}
	if s.Value == nil || s.Value.Pos().Line != s.Line {
		u.at = s.Span
		c.emit(u.at, bytecode.Nop)
	}
	c.unwind(&u)
	if isConstant {
		c.constant(u.at, constant.Value)
	} else if s.Value == nil {
		c.constant(u.at, nil)
	}
	c.emit(u.at, bytecode.ReturnValue)
}

func (c *compiler) breakStatement(at syntax.Span) {
	loop, u := c.unwindToLoop(at, "'break' outside loop")
	c.cleanUp(*loop, &u)
	c.jump(u.at, flow.Jump, loop.end)
}

func (c *compiler) continueStatement(at syntax.Span) {
	loop, u := c.unwindToLoop(at, "'continue' not properly in loop")
	c.jump(u.at, flow.Jump, loop.start)
}

func (c *compiler) unwindToLoop(at syntax.Span, complaint string) (*enclosure, unwinding) {
	c.emit(at, bytecode.Nop)
	u := unwinding{at: at, onlyLoop: true}
	loop := c.unwind(&u)
	if loop == nil {
		c.fail(at, "%s", complaint)
	}
	return loop, u
}
