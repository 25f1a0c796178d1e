package heap

import (
	"slices"

	"obtype/runtime/object"
)

// Ref is a weak reference or a proxy.
type Ref struct {
	object.Header
	// Target is Nil once the object has gone.
	Target   value `ref:"-"`
	Callback value
	Hash     int64
	Hashed   bool
	serial   int
}

// Attach makes ref refer to target, whose type allows it.
func (l *Lifetimes) Attach(t *thread, ref *Ref, target value) {
	ref.Target = target
	if target.Kind() == object.KindType && target.AsType().Spec() != nil {
		// A native type never goes, but its references are still listed.
		if l.weakly[target.Header()] == nil {
			l.weakly[target.Header()] = &watch{object: target.Header()}
		}
	} else if l.weakly[target.Header()] == nil {
		l.weakly[target.Header()] = l.watch(t, target.Header(), isImporting(t))
	}
	w := l.weakly[target.Header()]
	if n := len(w.refs); n >= minLimit && n == cap(w.refs) {
		l.RefsTo(t, target) // drops those that nothing holds
		w.refs = slices.Grow(w.refs, len(w.refs))
	}
	t.Watches++
	ref.serial, w.refs = t.Watches, append(w.refs, ref)
}

func isImporting(t *thread) bool {
	for f := t.Frame; f != nil && f.Back != nil; f = f.Back {
		if f.Code.Name == "<module>" && f.Func.Globals != f.Back.Func.Globals && !f.Func.Globals.GetString("__spec__").IsNilOrNone() {
			return true
		}
	}
	return false
}

// Shared returns the reference of this type and without a callback that target already has, or nil.
func (l *Lifetimes) Shared(target value, class *object.Type) *Ref {
	if w := l.weakly[target.Header()]; w != nil {
		for _, ref := range w.refs {
			if ref.Type() == class && ref.Callback.IsNil() {
				return ref
			}
		}
	}
	return nil
}

// RefsTo returns the live weak references to v: the shared ones, then the newest first.
func (l *Lifetimes) RefsTo(t *thread, v value) []*Ref {
	w := l.weakly[v.Header()]
	if w == nil {
		return nil
	}
	l.t = t
	live, horizon := &walk{graph: &l.graph, follow: isBranch}, horizon(t)
	live.fromRoots()
	live.from(l.cycles)
	w.refs = slices.DeleteFunc(w.refs, func(ref *Ref) bool { return ref.serial > horizon && !live.has(ref.Value()) })
	refs := slices.Clone(w.refs)
	slices.Reverse(refs)
	slices.SortStableFunc(refs, func(a, b *Ref) int { return a.rank() - b.rank() })
	return refs
}

func (ref *Ref) rank() int {
	switch class := ref.Type(); {
	case !ref.Callback.IsNil() || class.Spec() == nil:
		return 2
	case class.Has(object.FlagBaseType):
		return 0 // a ref, before a proxy
	}
	return 1
}

func (l *Lifetimes) clearRefs(w *watch) []*Ref {
	refs := w.refs
	if refs != nil {
		w.refs = nil
		delete(l.weakly, w.object)
	}
	for _, ref := range refs {
		ref.Target = object.Nil
	}
	return refs
}
