package heap

import (
	"unsafe"

	"obtype/runtime/object"
)

// byAddress is a table keyed by objects. Neighbours in memory share a page,
// which makes it much faster than a map for objects made one after another.
type byAddress[Page any] struct {
	pages map[uintptr]*Page
	// recent spares the map where a walk goes to and fro, as between instances and their class.
	recent [8]struct {
		key  uintptr
		page *Page
	}
}

// cellOf numbers the 16-byte cells of memory; no object is smaller.
func cellOf(h *object.Header) uintptr { return uintptr(unsafe.Pointer(h)) >> 4 }

func (table *byAddress[Page]) page(key uintptr, create bool) *Page {
	recent := &table.recent[key%uintptr(len(table.recent))]
	if key != recent.key || recent.page == nil && create {
		recent.key, recent.page = key, table.pages[key]
		if recent.page == nil && create {
			if table.pages == nil {
				table.pages = map[uintptr]*Page{}
			}
			recent.page = new(Page)
			table.pages[key] = recent.page
		}
	}
	return recent.page
}

// marks is a set of objects.
type marks struct{ byAddress[[64]uint64] }

func (m *marks) has(v value) bool {
	cell := cellOf(v.Header())
	page := m.page(cell>>12, false)
	return page != nil && page[cell>>6&63]>>(cell&63)&1 != 0
}

// add reports whether v is new to the set.
func (m *marks) add(v value) bool {
	cell := cellOf(v.Header())
	word, bit := &m.page(cell>>12, true)[cell>>6&63], uint64(1)<<(cell&63)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

// watchTable maps objects to their watches.
type watchTable struct{ byAddress[watchPage] }

type watchPage struct {
	watches [pageCells]*watch
	count   int
}

const pageCells = 63

func (table *watchTable) get(h *object.Header) *watch {
	if page := table.page(cellOf(h)/pageCells, false); page != nil {
		return page.watches[cellOf(h)%pageCells]
	}
	return nil
}

func (table *watchTable) all(yield func(*watch) bool) {
	for _, page := range table.pages {
		for _, w := range &page.watches {
			if w != nil && !yield(w) {
				return
			}
		}
	}
}

func (table *watchTable) add(w *watch) {
	page := table.page(cellOf(w.object)/pageCells, true)
	page.watches[cellOf(w.object)%pageCells] = w
	page.count++
}

func (table *watchTable) remove(w *watch) {
	key := cellOf(w.object) / pageCells
	page := table.page(key, false)
	page.watches[cellOf(w.object)%pageCells] = nil
	if page.count--; page.count == 0 {
		delete(table.pages, key)
		clear(table.recent[:])
	}
}
