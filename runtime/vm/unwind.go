package vm

import "obtype/runtime/object"

// unwind finds the handler of an exception, ending frames on the way. If it is
// being raised again, at is where; otherwise the top frame joins its traceback.
func unwind(t *thread, at *instr, err error) (*instr, error) {
	e, ok := err.(*object.Exception)
	if !ok {
		e = t.Errorf(object.SystemError, "internal error in obtype, please report it: %v", err).(*object.Exception)
	}
	for {
		f := t.Frame
		if at == nil {
			at = current(f)
			if addTraceback(t, e, f); isTracing(t) {
				e.Expose()
				e = traceException(t, f, e)
			}
		}
		c := runningIn(f).catcherAt(at.Offset)
		if c == nil || !c.discards {
			e.Expose()
		}
		if c != nil {
			stack := registersOf(f).span(c.top, 2)
			if c.lasti {
				stack[0], stack = t.Int(f.Offset()), stack[1:]
			}
			stack[0] = e.Value()
			return c.target, nil
		}
		if isTracing(t) {
			e = traceUnwind(t, f, e)
		}
		caller := f.Caller
		suspend(t, f)
		end(t, f)
		if caller == toGo {
			return nil, e
		} else if outer := t.Frame; caller == toAttribute {
			_ = t.Blame(e, *registersOf(outer).at(current(outer).b), current(outer).name(outer))
		} else if caller == toLoop && t.Matches(e, object.StopIteration) { // only Python 2 lets one out
			return current(outer).target, nil
		}
		at = nil
	}
}

func addTraceback(t *thread, e *object.Exception, f *frame) {
	tb := new(object.Traceback)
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
