package heap

import (
	"slices"

	"obtype/runtime/object"
)

// maxUntracked bounds the tuples that are remembered, and so kept, from one collection to the next.
const maxUntracked = 50_000

// untracked holds the tuples of atoms that have been through a collection, which is when CPython stops tracking them.
type untracked struct {
	tuples []value
	set    marks
}

// note is told of each tuple that survives a collection.
func (u *untracked) note(t *thread, tuple value) {
	if len(u.tuples) < maxUntracked && holdsOnlyAtoms(t, tuple) {
		u.tuples = append(u.tuples, tuple)
		u.set.add(tuple)
	}
}

// holdsOnlyAtoms looks only so far into nested tuples, which CPython too needs many collections to see through.
func holdsOnlyAtoms(t *thread, tuple value) bool {
	const maxNested = 100
	effort := tuple.Tuple().Len() + maxNested
	return isAtom(t, tuple, &effort)
}

func isAtom(t *thread, v value, effort *int) bool {
	if v.Exact() != object.KindTuple {
		return !canBeTracked(t, v)
	}
	*effort -= v.Tuple().Len()
	return *effort >= 0 && !slices.ContainsFunc(v.Tuple().Items, func(item value) bool { return !isAtom(t, item, effort) })
}

func canBeTracked(t *thread, v value) bool {
	return t.TypeOf(v).Has(object.FlagGC) && (v.Exact() != object.KindType || v.AsType().Has(object.FlagHeapType))
}

// IsTracked reports whether CPython's cycle collector would be tracking v.
func (l *Lifetimes) IsTracked(t *thread, v value) bool {
	switch v.Exact() {
	case object.KindFrame:
		return object.As[object.Frame](v).Finished
	case object.KindTuple:
		if len(l.untracked.tuples) == maxUntracked {
			return !holdsOnlyAtoms(t, v) // among so many, most are old
		}
		return v.Tuple().Len() > 0 && !l.untracked.set.has(v)
	case object.KindDict:
		return slices.ContainsFunc(v.Dict().Entries(), func(e object.DictEntry) bool {
			return !e.Key.IsNil() && (l.makesTracked(t, e.Key) || l.makesTracked(t, e.Value))
		})
	}
	return canBeTracked(t, v)
}

// Tracked is gc.get_objects. It leaves out what only code holds: a library's function gets its
// names and constants at its first call, which would look like a leak.
func (l *Lifetimes) Tracked(t *thread) []value {
	return slices.DeleteFunc(l.objectsExcept(t, object.KindStr, object.KindCode), func(v value) bool { return !l.IsTracked(t, v) })
}

// makesTracked reports whether a dict that holds v is tracked.
func (l *Lifetimes) makesTracked(t *thread, v value) bool {
	return canBeTracked(t, v) && (v.Exact() != object.KindTuple || l.IsTracked(t, v))
}
