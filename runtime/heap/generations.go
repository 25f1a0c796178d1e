package heap

import (
	"slices"

	"obtype/runtime/object"
)

// Oldest is the last generation. Collecting it collects all.
const Oldest = 2

// survivor is an object that a collection knew of and found alive.
type survivor struct {
	object     value
	generation int
}

// spareOlder marks as live the survivors that a collection of this generation does not look at, and suspects the rest.
func (l *Lifetimes) spareOlder(live *walk, generation int) {
	for _, s := range l.survivors {
		if s.generation > generation {
			live.sweep([]value{s.object})
		} else {
			l.Suspect(s.object)
		}
	}
}

// promote moves what has outlived a collection to the next generation. Only suspects and watched objects are followed.
func (l *Lifetimes) promote(live *walk, generation int, suspects []value) {
	var listed marks
	older := slices.DeleteFunc(l.survivors, func(s survivor) bool { return s.generation <= generation || !listed.add(s.object) })
	for _, w := range l.watched[:min(len(l.watched), fewWatched)] {
		suspects = append(suspects, w.object.Value())
	}
	for _, v := range suspects {
		if len(older) < manyWatched && live.has(v) && listed.add(v) {
			older = append(older, survivor{v, min(generation+1, Oldest)})
		}
	}
	l.survivors = older
}

// leftByImports marks the garbage that the library made as it was imported. CPython's automatic collections have taken that.
func (g *garbage) leftByImports(cycles []value, doomed []*watch) *walk {
	w := &walk{graph: &g.graph, follow: func(v value) bool { return isBranch(v) && !g.live.has(v) }}
	roots := slices.DeleteFunc(slices.Clone(cycles), func(v value) bool { return v.Kind() != object.KindType || !isLibraryName(v.AsType().ModuleName()) })
	for _, watch := range doomed {
		if watch.imported {
			roots = append(roots, watch.object.Value())
		}
	}
	w.from(roots)
	return w
}
