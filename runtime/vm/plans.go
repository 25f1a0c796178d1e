package vm

import "obtype/runtime/object"

// cachedPlan is one entry of an attribute instruction's cache, which starts at the newest.
type cachedPlan struct {
	// key is the stamp of the object's shape. Classes share their metaclass's shape,
	// so a plan for one of them has its version instead.
	key uint64
	object.Plan
	stamp uint64
	name  *object.Str
	shape *object.Shape
	next  *cachedPlan
	// older holds the instruction's other plans, by key.
	older *planTable
	// uses counts the plans since the table was last emptied, and waits the runs that have since gone without one.
	uses, waits int32
	// restless says that the table has been emptied.
	restless bool
	// method is the __get__ or __set__ in Python of a descriptor with this stamp.
	method      *object.Function
	methodStamp uint64
	// entry is where name was in the last dict of PlanInDict.
	entry int
}

type planTable [16]*cachedPlan

const (
	// maxPlans bounds the table, and so the dead classes that it can keep.
	maxPlans = 64
	// Where classes keep changing or vary without end, one in so many runs without a plan makes one.
	restlessWaits = 8
)

// noPlan ends every list of plans, and is of no use. Like noPlans, it is never written.
var (
	noPlan  = cachedPlan{key: noKey, older: &noPlans}
	noPlans planTable
)

func init() {
	for i := range noPlans {
		noPlans[i] = &noPlan
	}
}

func findPlan(in *instr, key uint64) *cachedPlan {
	e := (*cachedPlan)(in.cache)
	if e.key != key {
		return e.findOlder(key)
	}
	return e
}

func (plan *cachedPlan) findOlder(key uint64) *cachedPlan {
	e := plan.older[key%uint64(len(plan.older))]
	for e.key != key && e != &noPlan {
		e = e.next
	}
	return e
}

// planFor returns the cached plan for v, making one if need be. It may be noPlan.
func planFor(t *thread, f *frame, in *instr, v value, makePlan func(*thread, value, *object.Str) object.Plan) *cachedPlan {
	if v.IsHeap() {
		v.Header().UpdateShape()
	}
	shape, isClass := t.ShapeOf(v), v.Kind() == object.KindType
	if isClass {
		if e := findPlan(in, v.AsType().Version()); e.stamp == shape.Stamp() && e != &noPlan {
			return e
		}
	}
	newest := (*cachedPlan)(in.cache)
	if e := findPlan(in, shape.Stamp()); e != &noPlan {
		return e
	} else if newest.restless && newest.waits < restlessWaits {
		newest.waits++
		return e
	} else if t.StampOf(v) == 0 {
		return e
	}
	fresh := &cachedPlan{Plan: makePlan(t, v, in.name(f)), name: in.name(f), shape: shape, next: &noPlan, uses: newest.uses + 1, restless: newest.restless}
	if fresh.key, fresh.stamp = shape.Stamp(), shape.Stamp(); isClass && !fresh.ForAllClasses {
		fresh.key = v.AsType().Version()
	}
	if fresh.key == 0 {
		return &noPlan
	}
	if fresh.uses > maxPlans {
		fresh.older, fresh.uses, fresh.restless = &noPlans, 0, true
	} else {
		fresh.older = newest.retire()
	}
	in.cache, in.key = cacheOf(fresh), noKey
	return fresh
}

// follow picks the fast path for a plan: sole, unless the instruction has others.
func (in *instr) follow(plan *cachedPlan, sole, general opcode) {
	if in.cache == cacheOf(plan) && plan.older == &noPlans {
		in.key, in.place = plan.key, int32(plan.Index)
		in.adapt(sole)
	} else {
		in.adapt(general)
	}
}

// retire returns a table with the plan among the older ones, if it is still of use.
func (plan *cachedPlan) retire() *planTable {
	table := plan.older
	if plan == &noPlan || plan.stamp != plan.shape.Stamp() {
		return table
	}
	if table == &noPlans {
		table = new(noPlans)
	}
	first := &table[plan.key%uint64(len(table))]
	for link := first; *link != &noPlan; {
		if e := *link; e.stamp != e.shape.Stamp() {
			*link = e.next
		} else {
			link = &e.next
		}
	}
	plan.next, *first = *first, plan
	return table
}
