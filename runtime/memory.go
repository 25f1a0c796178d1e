package runtime

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"obtype/runtime/heap"
	"obtype/runtime/object"
	"obtype/runtime/vm"
)

// DefaultMemoryLimit is how many bytes of live objects a program may have: 2 GiB, or what there is room for.
func DefaultMemoryLimit() int {
	const usual, least = 2 << 30, 64 << 20
	return max(min(usual, capacity()), least)
}

// heapWatcher paces Go's collector, and turns a heap that has outgrown its limit
// into MemoryError. There is one heap, so there is one for the process.
type heapWatcher struct {
	mutex   sync.Mutex
	started sync.Once
	// refusedAt holds, for each world, the size of the heap when it last had a MemoryError.
	refusedAt map[*object.World]int
	limits    map[*object.World]int
	// smallest is the least that the heap has been since it last had swollen.
	smallest int
}

var memory heapWatcher

func (h *heapWatcher) watch(w *object.World) {
	h.started.Do(func() {
		h.refusedAt, h.limits = map[*object.World]int{}, map[*object.World]int{}
		pace(0, w.MemoryLimit)
		h.awaitCollection()
	})
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.limits[w] = w.MemoryLimit
}

func (h *heapWatcher) forget(w *object.World) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	delete(h.limits, w)
	delete(h.refusedAt, w)
}

// awaitCollection drops an object, to be told when the collector has run.
func (h *heapWatcher) awaitCollection() {
	runtime.AddCleanup(new(*byte), (*heapWatcher).collected, h)
}

func liveBytes() int {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}

func (h *heapWatcher) collected() {
	defer h.awaitCollection()
	h.mutex.Lock()
	defer h.mutex.Unlock()
	live, lowest := liveBytes(), 0
	hasSwollen := h.hasSwollen(live)
	for w, limit := range h.limits {
		if lowest == 0 || limit < lowest {
			lowest = limit
		}
		if live <= limit {
			delete(h.refusedAt, w)
		}
		if t := w.Running(); t != nil && h.isOver(w, live) {
			t.Request(heap.InSight(h.refuse))
		} else if t != nil && hasSwollen {
			t.Request(heap.InSight(h.endDead))
		} else if t != nil {
			t.Request(dropSpareFrames)
		}
	}
	object.NoteLiveBytes(live)
	pace(live, lowest)
}

// hasSwollen reports a large heap that has doubled. In a hot loop, dead objects with finalisers may be what fills it.
func (h *heapWatcher) hasSwollen(live int) bool {
	const large = 64 << 20
	swollen := live > max(large, 2*h.smallest)
	if swollen || live < h.smallest {
		h.smallest = live
	}
	return swollen
}

func (h *heapWatcher) endDead(t *object.Thread) error {
	if heap.Of(t).EndDead(t) {
		h.mutex.Lock()
		h.smallest = 0 // that size was not the program's own
		h.mutex.Unlock()
	}
	return dropSpareFrames(t)
}

func dropSpareFrames(t *object.Thread) error {
	vm.DropSpareFrames(t)
	return nil
}

// isOver leaves a program that was refused some room, to look at its variables and delete them.
func (h *heapWatcher) isOver(w *object.World, live int) bool {
	const roomPerLimit = 16
	return live > h.limits[w] && live > h.refusedAt[w]+h.limits[w]/roomPerLimit
}

// refuse raises MemoryError if the heap is still too big without its garbage.
func (h *heapWatcher) refuse(t *object.Thread) error {
	_ = h.endDead(t)
	runtime.GC()
	h.mutex.Lock()
	defer h.mutex.Unlock()
	live := liveBytes()
	if _, watched := h.limits[t.World]; !watched || !h.isOver(t.World, live) {
		return nil
	}
	h.refusedAt[t.World] = live
	return t.Errorf(object.MemoryError, "the program's objects take more than the limit of %d MB; delete some, or raise $OBTYPE_MEMORY_LIMIT", h.limits[t.World]>>20)
}

// pace leaves room for garbage in proportion to what a collection has to mark, and less near the limit.
// Live is zero before the first collection.
func pace(live, limit int) {
	const leastRoom, mostRoom = 12 << 20, 32 << 20
	const firstRoom = 16 << 20 // the usual first imports fit in it, and are nearly all alive
	const usualPercent, leastPercent = 100, 10
	const smallestHeap = 4 << 20 // Go's own floor, which the percentage scales
	if os.Getenv("GOGC") != "" {
		return
	}
	room := min(max(2*live, leastRoom), mostRoom)
	if live == 0 {
		room = firstRoom
	}
	live = max(live, smallestHeap)
	percent := max(room*100/live, usualPercent)
	if limit > 0 {
		percent = min(percent, max((limit-live)*100/live+leastPercent, leastPercent))
	}
	debug.SetGCPercent(percent)
}
