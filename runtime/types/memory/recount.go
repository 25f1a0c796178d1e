package memory

import (
	"obtype/runtime/heap"
	"obtype/runtime/object"
)

// falseAlarms counts the resizes that only dropped views stood in the way of.
type falseAlarms struct{ count int }

// recount finds out which views of some memory can still be reached.
//
// That takes a walk of the heap. A loop that keeps dropping views and resizing
// is checked ever more rarely, and trusted in between: a view that is missed
// keeps the old memory, which is safe.
func recount(t *thread, exports *object.Exports) {
	const alwaysChecked = 64
	alarms := object.State[falseAlarms](t)
	live := map[*lease]bool{}
	if n := alarms.count; n < alwaysChecked || n&(n-1) == 0 {
		for _, candidate := range heap.Of(t).Objects(t) {
			if v, ok := asView(t, candidate); ok && v.lease != nil && v.lease.exports == exports {
				live[v.lease] = true
			}
		}
	}
	if exports.Views = int32(len(live)); exports.Views == 0 {
		alarms.count++
	}
}
