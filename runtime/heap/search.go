package heap

import (
	"slices"

	"obtype/runtime/object"
	"obtype/runtime/vm"
)

// searcher is what one search leaves for the next.
type searcher struct {
	verifier
	library *library
	// wholeWalks counts the searches that have entered the library since it was last copied.
	wholeWalks int
	// quiet counts the searches since an object ended.
	quiet int
	// steps is room for findNearby.
	steps []step
}

// longRound is how many searches after a death get a discount, since more deaths may follow in a loop.
const longRound = 100

// search looks for the objects whose witnesses are broken. Unless it finds them all, it returns the whole walk.
func (l *Lifetimes) search(budget *int, kind checkKind) *walk {
	l.dropSpent()
	if !l.Hurried {
		l.hurry = 0
	}
	if len(l.watched) == 0 || l.Hurried && (l.hurry >= hurriedBudget || len(l.watched) > fewWatched) {
		return nil
	}
	if len(l.watched) > manyWatched || kind == thorough && len(l.watched) > fewWatched {
		w := l.markLive()
		*budget -= w.cost + len(l.watched)
		return w
	}
	var room [8]*watch
	l.effort = len(l.watched)
	lost := l.appendLost(room[:0], kind)
	if len(lost) > 0 {
		lost = l.findNearby(lost)
	}
	if l.quiet++; l.quiet < longRound && l.isLooking() {
		l.effort = l.effort/16 + 1
	}
	if *budget -= l.effort; len(lost) == 0 {
		return nil
	}
	byObject := watchesByObject{}
	for _, w := range lost {
		byObject[w.object] = append(byObject[w.object], w)
	}
	return l.searchFar(byObject, budget)
}

// IsLost reports whether a watched object is dead, or else in the hands of Go code alone.
func (l *Lifetimes) IsLost(t *thread, h *object.Header) bool {
	at := slices.IndexFunc(l.watched, func(w *watch) bool { return w.object == h })
	if at < 0 || l.busy {
		return false
	}
	l.t = t
	l.startVerifying()
	return !l.intact(l.watched[at].witness) && l.searchFar(watchesByObject{h: {l.watched[at]}}, new(int)) != nil
}

func (l *Lifetimes) appendLost(lost []*watch, kind checkKind) []*watch {
	started, before := false, 0
	for _, w := range l.watched {
		if !w.noticeable && kind == routine {
			continue
		}
		if w.inCycle || w.refs == nil && w.object.Exact() == object.KindGenerator && !vm.IsSuspended(w.object.Value()) {
			continue // such a generator is running, or has nothing to undo
		}
		if !started {
			started, before = true, horizon(l.t)
			l.startVerifying()
		}
		if w.serial > before && !l.intact(w.witness) {
			lost = append(lost, w)
		}
	}
	return lost
}

// findNearby returns the watches that are still lost. Most objects are found in a few steps
// from a variable of the innermost frames, without entering any code or library.
func (l *Lifetimes) findNearby(lost []*watch) []*watch {
	const fewSteps, fewLost, fewItems = 48, 16, 8
	if len(lost) > fewLost {
		return lost
	}
	w := walk{queue: l.steps[:0]}
	defer func() {
		clear(w.queue)
		l.steps = w.queue
	}()
	for next, values := -1, l.near; ; values = l.referents(w.queue[next].object.Value()) {
		first := 0
		if next < 0 {
			first = 1 // past sys.modules
		} else if w.queue[next].object.Kind() == object.KindList {
			first = max(len(values)-fewItems, 0) // new items go at the end
		}
		l.effort += 8 + len(values) - first
		for i, v := range values[first:] {
			if !isData(v) {
				continue
			}
			isIt := func(watch *watch) bool { return watch.object == v.Header() }
			found := slices.ContainsFunc(lost, isIt)
			if !found && (len(w.queue) >= fewSteps || slices.ContainsFunc(w.queue, func(s step) bool { return s.object == v.Header() })) {
				continue
			}
			if w.queue = append(w.queue, step{v.Header(), int32(next), int32(first + i)}); !found {
				continue
			}
			for _, watch := range lost {
				if isIt(watch) {
					watch.witness = w.linkTo(len(w.queue)-1, false)
				}
			}
			if lost = slices.DeleteFunc(lost, isIt); len(lost) == 0 {
				return nil
			}
		}
		if next++; next == len(w.queue) {
			return lost
		}
	}
}

func isData(v value) bool {
	switch v.Kind() {
	case object.KindModule, object.KindType, object.KindFunction, object.KindCode, object.KindBuiltin:
		return false
	}
	return isBranch(v)
}

// searchFar is search for objects that may be anywhere. It enters the library only if that may hold one of them.
func (l *Lifetimes) searchFar(lost watchesByObject, budget *int) *walk {
	var quick *walk
	if l.renewLibrary(budget); l.library != nil {
		var missed bool
		if quick, missed = l.findAll(lost, l.library, budget); !missed {
			return nil
		}
		before := quick.cost
		l.sweepPastLibrary(quick)
		*budget -= l.price(quick.cost - before)
		if !lost.anyIn(quick) {
			return quick
		}
	}
	l.wholeWalks++
	w, missed := l.findAll(lost, nil, budget)
	if !missed {
		return nil
	}
	if quick != nil && lost.anyIn(quick) {
		l.library = nil // it has members that are dead
	}
	return w
}

func (lost watchesByObject) anyIn(w *walk) bool {
	for h := range lost {
		if w.has(h.Value()) {
			return true
		}
	}
	return false
}

// renewLibrary takes a snapshot once walks have become a habit, and another after imports.
func (l *Lifetimes) renewLibrary(budget *int) {
	const habit = 2
	if l.library != nil && l.library.modules != l.t.Modules.Len() {
		l.library = nil
	}
	if l.library == nil && l.wholeWalks >= habit && !l.Hurried {
		l.library, l.wholeWalks = l.snapshotLibrary(), 0
		*budget -= l.price(l.library.cost)
	}
}

// price is what a search takes from the budget. Keeping paths makes it dearer
// than a sweep, but a lesson on lifetimes, whose heap is small, gets a discount.
func (l *Lifetimes) price(cost int) int {
	const smallHeap = 1_000_000
	if l.isLooking() && cost < smallHeap {
		return cost / 4
	}
	return cost * 2
}

// findAll gives the lost objects new witnesses, and reports whether it has been everywhere and missed one.
func (l *Lifetimes) findAll(lost watchesByObject, skipped *library, budget *int) (w *walk, missed bool) {
	w = &walk{graph: &l.graph, follow: isBranch, library: skipped}
	if l.Hurried {
		w.limit = max(hurriedBudget-l.hurry, 1)
	}
	var wanted marks
	for h := range lost {
		wanted.add(h.Value())
	}
	fromAfar := false
	w.reached = func(index int) bool {
		if !wanted.has(w.queue[index].object.Value()) {
			return false
		}
		for _, watch := range lost[w.queue[index].object] {
			watch.witness = w.linkTo(index, fromAfar)
			delete(lost, watch.object)
		}
		return len(lost) == 0
	}
	stopped := w.from(w.nearRoots())
	if fromAfar = true; !stopped {
		stopped = w.from(w.farRoots()) || w.from(w.borrowed())
	}
	if l.Hurried {
		l.hurry += w.cost
	}
	*budget -= l.price(w.cost)
	w.reached, w.limit = nil, 0
	return w, !stopped
}
