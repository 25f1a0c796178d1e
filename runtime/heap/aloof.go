package heap

import "obtype/runtime/object"

// isAloof reports whether foreign code is running, far from the few watched objects, none of which has moved. That spares most of its checks.
func (l *Lifetimes) isAloof(t *thread) bool {
	const few = 16
	f := t.Frame
	if !f.Code.Foreign || f.Back == nil || !f.Back.Code.Foreign || len(l.watched) > few {
		return false
	}
	for _, w := range l.watched {
		if w.noticeable && (w.isSpent() || !w.inCycle && !leadsFrom(t, w.witness, f.Back.Back)) {
			return false
		}
	}
	return true
}

// leadsFrom reports whether a witness is in place all the way from sys.modules, or from a variable of a frame or its callers.
// No budget pays for this, so it gives up on a long chain or a deep stack.
func leadsFrom(t *thread, k *link, f *object.Frame) bool {
	steps := 100
	for ; k != nil && k.holder != nil && k.holder.object.Exact() != object.KindFrame && k.isInPlace() && steps > 0; steps-- {
		k = k.holder
	}
	if k == nil || k.holder == nil {
		return k != nil && k.object == &t.Modules.Header
	}
	for ; f != nil && steps > 0; f, steps = f.Back, steps-1 {
		if &f.Header == k.holder.object {
			return k.isVariableOf(f)
		}
	}
	return false
}
