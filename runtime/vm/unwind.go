package vm

import (
	"cmp"

	"obtype/runtime/object"
)

// unwind finds the handler of an exception, ending frames on the way. If it is
// being raised again, at is where; otherwise the top frame joins its traceback.
//
//go:noinline
func unwind(t *thread, at *instr, err error) (*instr, error) {
	e, ok := err.(*object.Exception)
	if !ok {
		e = t.Errorf(object.SystemError, "internal error in obtype, please report it: %v", err).(*object.Exception)
	}
	var remains *frame // of the frame that has just ended, if it left any
	for {
		f := t.Frame
		c, caller := runningIn(f).catcherAt(cmp.Or(at, current(f)).Offset), f.Caller
		if p := runningIn(f); p.failures < checkedRuns && (at == nil && t.NeedsCheckpoints() || p.owningLoops != nil) {
			shown := f.At
			f.At = cmp.Or(at, current(f)).Address() // raising again has put back the first offset, which has another stack
			checkFailure(t, f, c, e)
			f.At = shown
		}
		if runningIn(f).owningLoops != nil {
			closeLoops(t, f, c.floor())
		}
		if at == nil && c == nil && !f.Kept && f.Generator == nil && !t.Traced() {
			remains = leaveRemains(t, f, remains)
			e.Expose()
			addTraceback(t, e, remains)
		} else {
			if remains != nil {
				remains, f.Kept = nil, true
			}
			if e = meet(t, e, f, c, at == nil); c != nil {
				return c.receive(t, f, e), nil
			}
		}
		suspend(t, f)
		end(t, f)
		outer := t.Frame
		switch at = nil; {
		case caller == toAttribute:
			_ = t.Blame(e, *registersOf(outer).at(current(outer).b), current(outer).name(outer))
		case caller == toLoop && t.Matches(e, object.StopIteration): // only Python 2 lets one out
			return current(outer).target, nil
		case caller == toGo:
			if remains != nil && outer != nil {
				outer.Kept = true
			}
			return nil, e
		}
	}
}

// meet brings an exception to a frame, whose catcher may be nil. A tracer may replace it.
func meet(t *thread, e *object.Exception, f *frame, c *catcher, isNew bool) *object.Exception {
	if isNew {
		if addTraceback(t, e, f); isTracing(t) {
			e.Expose()
			e = traceException(t, f, e)
		}
	}
	if c == nil || !c.discards {
		e.Expose()
	}
	if c == nil && isTracing(t) {
		e = traceUnwind(t, f, e)
	}
	return e
}

// floor is the lowest register of the stack that an exception empties on its way to the catcher, which may be nil.
func (c *catcher) floor() reg {
	if c == nil {
		return 0
	}
	return c.top
}

func (c *catcher) receive(t *thread, f *frame, e *object.Exception) *instr {
	stack := registersOf(f).span(c.top, 2)
	if c.lasti {
		stack[0], stack = t.Int(f.Offset()), stack[1:]
	}
	stack[0] = e.Value()
	return c.target
}

// leaveRemains returns what a traceback needs of a frame that is ending, which is much smaller
// and lets the frame go back to its pool. Inner is that of the frame that it called, or nil.
func leaveRemains(t *thread, f, inner *frame) *frame {
	variables := f.Registers[:len(f.Code.Locals)]
	remains := allocateFrame(len(variables))
	t.InitExact(&remains.Header, object.KindFrame)
	remains.Back, remains.Func, remains.Code, remains.At, remains.Kept, remains.Finished = f.Back, f.Func, f.Code, f.At, true, true
	remains.Registers = registersOf(remains).span(0, len(variables))
	for i := range variables {
		variables[i].Expose()
		remains.Registers[i] = variables[i]
		variables[i].Clear()
	}
	if inner != nil {
		inner.Back = remains
	}
	return remains
}

func addTraceback(t *thread, e *object.Exception, f *frame) {
	tb := new(object.Traceback)
	tb.Warm()
	t.InitExact(&tb.Header, object.KindTraceback)
	tb.Next, tb.Frame, tb.Offset = e.Traceback, f, f.Offset()
	if e.Traceback != nil {
		e.Expose()
	}
	e.Traceback, f.Kept = tb, f.Kept || !e.Unseen
}

func (p *program) catcherAt(offset int32) *catcher {
	const few = 8
	rest := p.catchers
	for len(rest) > few {
		if half := len(rest) / 2; rest[half].start <= offset {
			rest = rest[half:]
		} else {
			rest = rest[:half]
		}
	}
	for i := range rest {
		if c := &rest[i]; c.start <= offset && offset < c.end {
			return c
		}
	}
	return nil
}
