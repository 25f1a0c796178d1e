package lsprof

// ledger adds up the calls that a profiler hears of. A function is known by its index.
type ledger struct {
	// labels holds each function's code object, or a built-in's description.
	labels    []value
	functions []*function         `ref:"-"`
	indexes   map[any]int         `ref:"-"`
	pairs     map[[2]int]*account `ref:"-"` // by caller and callee
	running   []call              `ref:"-"`
}

type function struct {
	account
	callees []int
}

type account struct {
	calls, recursive, depth int
	// total counts the time of a recursion once; own leaves out that of callees.
	total, own float64
}

type call struct {
	function         int
	pair             *account // nil if the caller is not recorded
	start, inCallees float64
}

func (l *ledger) functionFor(key any, label func() value) int {
	index, known := l.indexes[key]
	if !known {
		if l.indexes == nil {
			l.indexes, l.pairs = map[any]int{}, map[[2]int]*account{}
		}
		index = len(l.functions)
		l.indexes[key], l.functions, l.labels = index, append(l.functions, &function{}), append(l.labels, label())
	}
	return index
}

func (l *ledger) enter(callee int, withCaller bool, now float64) {
	c := call{function: callee, start: now}
	l.functions[callee].depth++
	if withCaller && len(l.running) > 0 {
		caller := l.running[len(l.running)-1].function
		key := [2]int{caller, callee}
		if l.pairs[key] == nil {
			l.pairs[key] = &account{}
			l.functions[caller].callees = append(l.functions[caller].callees, callee)
		}
		c.pair = l.pairs[key]
		c.pair.depth++
	}
	l.running = append(l.running, c)
}

func (l *ledger) leave(now float64) {
	last := len(l.running) - 1
	if last < 0 {
		return // the timer has cleared the profiler
	}
	c := l.running[last]
	if l.running = l.running[:last]; last > 0 {
		l.running[last-1].inCallees += now - c.start
	}
	if l.functions[c.function].close(c, now); c.pair != nil {
		c.pair.close(c, now)
	}
}

func (a *account) close(c call, now float64) {
	a.calls++
	a.own += now - c.start - c.inCallees
	if a.depth--; a.depth == 0 {
		a.total += now - c.start
	} else {
		a.recursive++
	}
}
