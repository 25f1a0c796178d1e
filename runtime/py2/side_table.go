package py2

import (
	"maps"
	"unsafe"
	"weak"
)

// sideTable keeps a note about each of some objects, without keeping them alive. The zero table is empty.
type sideTable[Object, Note any] struct {
	byAddress map[uintptr]*sideEntry[Object, Note]
	sweepAt   int
}

type sideEntry[Object, Note any] struct {
	owner weak.Pointer[Object]
	note  Note
}

// find returns nil for an object that has no note.
func (s *sideTable[Object, Note]) find(owner *Object) *Note {
	if e := s.byAddress[uintptr(unsafe.Pointer(owner))]; e != nil && e.owner.Value() == owner {
		return &e.note
	}
	return nil
}

func (s *sideTable[Object, Note]) add(owner *Object, note Note) *Note {
	if s.byAddress == nil {
		s.byAddress = map[uintptr]*sideEntry[Object, Note]{}
	}
	if len(s.byAddress) >= s.sweepAt {
		maps.DeleteFunc(s.byAddress, func(_ uintptr, e *sideEntry[Object, Note]) bool { return e.owner.Value() == nil })
		s.sweepAt = 2*len(s.byAddress) + 1024
	}
	e := &sideEntry[Object, Note]{weak.Make(owner), note}
	s.byAddress[uintptr(unsafe.Pointer(owner))] = e
	return &e.note
}
