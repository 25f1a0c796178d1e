package vm

import (
	bc "obtype/runtime/bytecode"
	"obtype/runtime/object"
)

// Watching for the end of a generator is dear, and needless unless closing it would run some of its code.

// cleanup is what a generator's yields stand under.
type cleanup struct {
	// always says that some handler runs whatever the exception.
	always bool
	// excepted holds the global names of the classes that the other handlers catch.
	excepted []*object.Str
}

// isNeeded reports whether a generator that is being made could have to handle GeneratorExit.
func (c *cleanup) isNeeded(t *thread, function *object.Function) bool {
	for _, name := range c.excepted {
		class := function.Globals.GetStr(name)
		if class.IsNil() {
			class = function.BuiltinsDict.GetStr(name)
		}
		if class.IsNil() || !object.IsExceptionClass(class) || t.Type(object.GeneratorExit).IsSubtype(class.AsType()) {
			return true
		}
	}
	return c.always
}

// findCleanup returns nil if no yield is under a handler. Only foreign code's names are trusted to keep their meaning.
func (l *lowering) findCleanup() *cleanup {
	var c cleanup
	seen := map[int]bool{}
	for _, in := range l.source {
		if in.Op != bc.YieldValue {
			continue
		}
		for h := l.handlerAt(in.Offset); h != nil && !c.always && !seen[h.Target]; {
			seen[h.Target] = true
			h = l.passHandler(l.index(h.Target), &c)
		}
	}
	if !c.always && c.excepted == nil {
		return nil
	}
	c.always = c.always || !l.code.Foreign
	return &c
}

// passHandler follows an exception that the handler at an index does not catch, and returns the next.
func (l *lowering) passHandler(at int, c *cleanup) *bc.Handler {
	switch rest := l.source[at:]; {
	case rest[0].Op == bc.CallIntrinsic1: // the handler round the whole body only looks for StopIteration
		return nil
	case rest[0].Op == bc.CleanupThrow:
		return l.handlerAt(rest[0].Offset)
	case startsWith(rest, bc.Copy, bc.PopExcept, bc.Reraise):
		return l.handlerAt(rest[2].Offset)
	case rest[0].Op == bc.PushExcInfo:
		if end := l.passClauses(at+1, c); end != nil {
			return l.handlerAt(end.Offset)
		}
	}
	c.always = true
	return nil
}

// passClauses returns the RERAISE that follows except clauses which only name globals, or nil.
func (l *lowering) passClauses(at int, c *cleanup) *bc.Instruction {
	for l.source[at].Op != bc.Reraise {
		next := at
		for ; l.source[next].Op == bc.LoadGlobal && l.source[next].Arg&1 == 0; next++ {
			c.excepted = append(c.excepted, l.code.NameStrs.Items[l.source[next].Arg>>1].Str())
		}
		if l.source[next].Op == bc.BuildTuple {
			next++
		}
		if next == at || !startsWith(l.source[next:], bc.CheckExcMatch, bc.PopJumpIfFalse) || l.source[next+1].Target < l.source[next].Offset {
			return nil
		}
		at = l.index(l.source[next+1].Target)
	}
	return &l.source[at]
}
