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
	holdsData func() bool
}

type state struct {
	open map[*object.Header]writer `ref:"-"`
}

// Add notes a stream that is writing to the file at path. holdsData tells whether it has any to flush.
func Add(t *object.Thread, stream *object.Header, path string, holdsData func() bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	s := object.State[state](t)
	if s.open == nil {
		s.open = map[*object.Header]writer{}
	}
	s.open[stream] = writer{info, holdsData}
}

// Remove notes that a stream is closed.
func Remove(t *object.Thread, stream *object.Header) { delete(object.State[state](t).open, stream) }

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
	for _, w := range object.State[state](t).open {
		if w.holdsData() && matters(w.file) {
			heap.Of(t).EndDead(t)
			return
		}
	}
}
