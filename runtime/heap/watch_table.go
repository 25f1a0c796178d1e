package heap

import "obtype/runtime/object"

// watchTable maps objects to their watches. Neighbours in memory share a page,
// which makes it much faster than a map for objects made one after another.
type watchTable struct {
	pages map[uintptr]*watchPage
	// recent spares the map where a program goes to and fro among a few objects.
	recent [8]struct {
		key  uintptr
		page *watchPage
	}
}

type watchPage struct {
	watches [pageCells]*watch
	count   int
}

const pageCells = 63

func (table *watchTable) page(key uintptr, create bool) *watchPage {
	recent := &table.recent[key%uintptr(len(table.recent))]
	if key != recent.key || recent.page == nil && create {
		recent.key, recent.page = key, table.pages[key]
		if recent.page == nil && create {
			if table.pages == nil {
				table.pages = map[uintptr]*watchPage{}
			}
			recent.page = new(watchPage)
			table.pages[key] = recent.page
		}
	}
	return recent.page
}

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
