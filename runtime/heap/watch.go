package heap

import (
	"slices"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/stdlib"
	"obtype/runtime/vm"
)

// Lifetimes watches the objects of one world whose end can be noticed: those
// with a finaliser or weak references.
//
// Before each statement and call, until that has run often, it checks that the
// chain of references last found to each is intact, and searches again if not.
// All that is paid for from a budget, so in a hot loop objects end late.
type Lifetimes struct {
	// Uncollectable, if set, takes the garbage that has a __del__, which Python 2 will not end.
	Uncollectable *object.List `ref:"-"`

	graph
	watched []*watch
	// Only a collection ends these: classes, which always refer to themselves, and
	// what a module took weak references to while it was being imported.
	lasting []*watch
	weakly  watchTable

	// cycles holds unreachable objects that wait for a collection.
	cycles []value
	// suspects are objects that may have become garbage, and may hold watched ones.
	suspects []value

	budget       [2]int // for code that has run before, and for code that has not
	limit        int    // how many may be watched before a check is forced
	lastingLimit int
	busy         bool
	addresses    addresses
	// deliberate says that the program has used __del__ or weak references on objects of its own.
	deliberate bool
	// Hurried says that the user has pressed stop. Walks then share hurriedBudget, and what they cannot reach ends late.
	Hurried bool
	hurry   int // how much of that is spent
	// Automatic is gc.isenabled().
	Automatic bool
	// SaveTo, if set, takes what collections find, which then lives on.
	SaveTo *object.List
}

type watch struct {
	object *object.Header
	// serial orders watches, weak references and calls from Go in time.
	serial    int
	finalizes bool
	refs      []*Ref
	// witness is the chain of references from a root that last led to the object.
	witness []value
	inCycle bool
}

type watchesByObject map[*object.Header][]*watch

const (
	// The budgets count references visited; a few nanoseconds each.
	fullBudget = 12_000_000
	// maxWitnessed is how many objects are worth following one by one.
	maxWitnessed = 256
	minLimit     = 2000
	// hurriedBudget is enough for a lesson's heap.
	hurriedBudget = 200_000
	// cycleThreshold stands for CPython's threshold of its youngest generation.
	cycleThreshold = 700
)

var (
	income = [2]int{10, 10_000}
	// incidentalBudget is what generators and files alone may use: many programs have them, and few look.
	incidentalBudget = [2]int{150_000, 2_000_000}
)

// Of returns the world's Lifetimes.
func Of(t *thread) *Lifetimes { return object.State[Lifetimes](t) }

// Install starts watching new objects.
func Install(t *thread) {
	l := Of(t)
	*l = Lifetimes{limit: minLimit, lastingLimit: minLimit, Automatic: true, Uncollectable: l.Uncollectable}
	l.bySpec = map[*object.Spec]*fields{}
	l.refill()
	t.Hooks.Watch = func(t *thread, h *object.Header) { l.watch(t, h, false).finalizes = true }
	t.Hooks.WatchInstances = func(t *thread, class *object.Type) {
		for _, v := range l.Objects(t) {
			if v.Header().Type() == class {
				t.Hooks.Watch(t, v.Header())
			}
		}
	}
	t.Hooks.Checkpoint = l.checkpoint
	t.Hooks.FirstWeakRef = func(t *thread, v value) value {
		if refs := l.RefsTo(t, v); len(refs) > 0 {
			return refs[0].Value()
		}
		return object.None
	}
}

func (l *Lifetimes) refill() { l.budget = [2]int{fullBudget, fullBudget} }

func (l *Lifetimes) watch(t *thread, h *object.Header, lasting bool) *watch {
	t.Watches++
	w, class := &watch{object: h, serial: t.Watches}, h.Type()
	if lasting || t.LoadingLibrary || h.Value().Kind() == object.KindType {
		if l.lasting = append(l.lasting, w); len(l.lasting) == l.lastingLimit {
			t.Request(l.catchUp)
		}
		return w
	}
	l.deliberate = l.deliberate || isProgramsOwn(class)
	if l.watched = append(l.watched, w); len(l.watched) == l.limit {
		t.Request(l.catchUp)
	}
	return w
}

// isProgramsOwn tells the objects that a program may watch the end of from generators, files and the library's machinery.
func isProgramsOwn(class *object.Type) bool {
	module, _, _ := strings.Cut(class.ModuleName(), ".")
	if module == "builtins" {
		return class.Slots.Finalize == nil
	}
	return !stdlib.IsModule(module)
}

// catchUp keeps dead objects from piling up in code too hot for checkpoints.
func (l *Lifetimes) catchUp(t *thread) error {
	l.dropSpent()
	switch {
	case l.busy:
	case len(l.lasting) >= l.lastingLimit && l.Automatic:
		l.Collect(t)
	case len(l.watched) >= l.limit/2:
		l.check(t, &l.budget[0])
	}
	l.limit, l.lastingLimit = max(l.limit, 2*len(l.watched)), max(minLimit, 2*len(l.lasting))
	return nil
}

func (w *watch) pending() bool {
	if spec := w.object.Type().Spec(); spec != nil && spec.Unfinished != nil {
		return w.finalizes && spec.Unfinished(w.object)
	}
	return w.finalizes && (!vm.IsResumable(w.object.Value()) || vm.MayNeedFinalizing(w.object.Value()))
}

func (l *Lifetimes) dropSpent() {
	l.watched = slices.DeleteFunc(l.watched, func(w *watch) bool { return !w.pending() && w.refs == nil })
}

func (l *Lifetimes) checkpoint(t *thread, firstTime bool) {
	if len(l.watched) == 0 && t.Hooks.Census == nil || l.busy {
		return
	}
	pool := 0
	if firstTime {
		pool = 1
	}
	budget := &l.budget[pool]
	reserved := 0
	if !l.deliberate {
		reserved = fullBudget - incidentalBudget[pool]
	}
	if *budget = min(*budget+income[pool], fullBudget); *budget > reserved {
		if t.Hooks.Census != nil {
			*budget -= t.Hooks.Census(t)
		}
		l.check(t, budget)
	}
}

// Settle finalises what a cell let go of last, and renews the budget for the next.
func (l *Lifetimes) Settle(t *thread) {
	if l.refill(); !l.busy {
		l.check(t, &l.budget[1])
	}
}

// horizon returns the serial up to which objects may be in the hands of Go code
// that has called back into Python. Later ones cannot be: it has not run since.
func horizon(t *thread) (serial int) {
	EachFrame(t, func(f, _ *object.Frame) {
		if f.Back != nil && vm.CalledFromGo(f) {
			serial = max(serial, f.Watches)
		}
	})
	return serial
}

// check finalises the watched objects that have lost their last reference.
func (l *Lifetimes) check(t *thread, budget *int) {
	l.t, l.busy = t, true
	defer func() { l.busy = false }()
	for again := true; again; {
		w := l.search(budget)
		if w == nil {
			break
		}
		// A finaliser may have let go of more.
		again = l.reclaim(t, w, budget, false).acted && *budget > 0
		l.limit = max(minLimit, 2*len(l.watched), w.cost/8)
	}
	if len(l.cycles) > cycleThreshold && l.Automatic {
		l.collect(t)
	}
}

// search looks for the objects whose witnesses are broken. Unless it finds them all, it returns the whole walk.
func (l *Lifetimes) search(budget *int) *walk {
	l.dropSpent()
	if !l.Hurried {
		l.hurry = 0
	}
	if len(l.watched) == 0 || l.Hurried && (l.hurry >= hurriedBudget || len(l.watched) > maxWitnessed) {
		return nil
	}
	*budget -= len(l.watched)
	if len(l.watched) > maxWitnessed {
		w := l.markLive()
		*budget -= w.cost
		return w
	}
	w := &walk{graph: &l.graph, follow: isBranch}
	defer func() { *budget -= l.price(w.cost) }()
	if l.Hurried {
		w.limit = hurriedBudget - l.hurry
		defer func() { l.hurry += w.cost }()
	}
	var lost watchesByObject
	var near []value
	for _, watch := range l.watched[l.firstAfter(horizon(l.t)):] {
		if !watch.inCycle && !l.intact(watch.witness, &near, budget) {
			if lost == nil {
				lost = watchesByObject{}
			}
			lost[watch.object] = append(lost[watch.object], watch)
		}
	}
	if lost == nil {
		return nil
	}
	// Most are found in a few steps from a variable, without entering any code or library.
	const fewSteps = 300
	nearby := &walk{graph: &l.graph}
	nearby.follow = func(v value) bool { return len(nearby.queue) < fewSteps && isData(v) && !v.Is(l.t.Modules.Value()) }
	defer func() { *budget -= nearby.cost }()
	if nearby.findAll(lost, func() bool { return nearby.from(l.nearRoots()) }) || w.findAll(lost, w.fromRoots) {
		return nil
	}
	w.limit = 0
	return w
}

// price is what a search takes from the budget. Keeping paths makes it dearer
// than a sweep, but a lesson on lifetimes, whose heap is small, gets a discount.
func (l *Lifetimes) price(cost int) int {
	const smallHeap = 200_000
	if l.deliberate && cost < smallHeap {
		return cost / 2
	}
	return cost * 2
}

// findAll gives the lost objects new witnesses, and reports whether it found the last.
func (w *walk) findAll(lost watchesByObject, search func() bool) bool {
	var wanted marks
	for h := range lost {
		wanted.add(h.Value())
	}
	w.reached = func(index int) bool {
		if !wanted.has(w.queue[index].object.Value()) {
			return false
		}
		for _, watch := range lost[w.queue[index].object] {
			watch.witness = w.path(index)
			delete(lost, watch.object)
		}
		return len(lost) == 0
	}
	defer func() { w.reached = nil }()
	return search()
}

func isData(v value) bool {
	switch v.Kind() {
	case object.KindModule, object.KindType, object.KindFunction, object.KindCode, object.KindBuiltin:
		return false
	}
	return isBranch(v)
}

func (l *Lifetimes) firstAfter(serial int) int {
	index, _ := slices.BinarySearchFunc(l.watched, serial+1, func(w *watch, serial int) int { return w.serial - serial })
	return index
}

// intact reports whether each object of a chain still holds the next; near caches the nearRoots.
func (l *Lifetimes) intact(chain []value, near *[]value, budget *int) bool {
	if len(chain) == 0 {
		return false
	}
	holds := func(referents []value, v value) bool {
		at := slices.IndexFunc(referents, func(other value) bool { return other.Header() == v.Header() })
		*budget -= 8 + len(referents)/2
		return at >= 0
	}
	if *near == nil {
		*near = slices.Clone(l.nearRoots())
	}
	if !holds(*near, chain[0]) && !holds(l.borrowed(), chain[0]) {
		const reflection = 2000
		if *budget -= reflection; !holds(l.farRoots(), chain[0]) {
			return false
		}
	}
	for i, v := range chain[1:] {
		if !holds(l.referents(chain[i]), v) {
			return false
		}
	}
	return true
}
