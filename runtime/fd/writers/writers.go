// Package writers keeps a program from seeing a file before it has been flushed.
//
// After open(path, "w").write(text), CPython has closed the file. Here it may
// end later, so whatever is about to look at it first has the dead ended.
package writers

import (
	"os"
	"sync"

	"obtype/runtime/heap"
	"obtype/runtime/object"
)

type writer struct {
	file      os.FileInfo
	stream    object.Value
	holdsData func() bool
}

type state struct {
	open map[*object.Header]writer `ref:"-"`
}

// Add notes a stream that is writing through raw to the file at path. holdsData tells whether it has any to flush.
func Add(t *object.Thread, raw *object.Header, stream object.Value, path string, holdsData func() bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	s := object.State[state](t)
	if s.open == nil {
		s.open = map[*object.Header]writer{}
	}
	s.open[raw] = writer{info, stream, holdsData}
}

// Remove notes that a raw file is closed.
func Remove(t *object.Thread, raw *object.Header) { delete(object.State[state](t).open, raw) }

// Settle closes the dropped streams that write to the file at path. It may run finalisers.
func Settle(t *object.Thread, path string) {
	stat := sync.OnceValues(func() (os.FileInfo, error) { return os.Stat(path) })
	settle(t, func(file os.FileInfo) bool {
		wanted, err := stat()
		return err == nil && os.SameFile(file, wanted)
	})
}

// SettleAll is Settle for every file, as before another program starts.
func SettleAll(t *object.Thread) { settle(t, func(os.FileInfo) bool { return true }) }

func settle(t *object.Thread, matters func(os.FileInfo) bool) {
	ended := false
	for raw, w := range object.State[state](t).open {
		if !w.holdsData() || !matters(w.file) {
			continue
		}
		if !ended {
			ended = true
			heap.Of(t).EndDead(t)
		}
		// Under a callback it must stay open, since Go code may hold it.
		if w.holdsData() && heap.Of(t).IsLost(t, raw) {
			_, _ = t.CallMethod(w.stream, "flush") // as when it is finalised, a failure has no one to go to
		}
	}
}
