package heap

import (
	"reflect"
	"sync"
	"unsafe"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

// fields says where a Go type holds references. It is worked out by reflection,
// so that no native type has to describe itself.
type fields struct {
	values, objects []uintptr
	indirect        []indirection
	size            uintptr
	// spans covers all of those.
	spans []span
}

type span struct{ start, end uintptr }

// indirection is a slice, map or interface, or a pointer to something that is not an object.
type indirection struct {
	offset uintptr
	typ    reflect.Type
	inner  *fields // of a slice's elements or a pointer's target
}

var (
	valueType  = reflect.TypeFor[value]()
	headerType = reflect.TypeFor[object.Header]()

	// These hold no references that a program could follow.
	opaque = map[reflect.Type]bool{
		headerType: true, reflect.TypeFor[object.Thread](): true, reflect.TypeFor[object.World](): true,
		reflect.TypeFor[object.Shape](): true, reflect.TypeFor[object.Spec](): true, reflect.TypeFor[object.NativeDef](): true,
		reflect.TypeFor[object.Slots](): true, reflect.TypeFor[bytecode.Code](): true, reflect.TypeFor[Lifetimes](): true,
	}

	fieldsLock  sync.Mutex
	knownFields = map[reflect.Type]*fields{}
)

func fieldsOf(typ reflect.Type) *fields {
	fieldsLock.Lock()
	defer fieldsLock.Unlock()
	return describe(typ)
}

func describe(typ reflect.Type) *fields {
	f := knownFields[typ]
	if f == nil {
		f = &fields{size: typ.Size()}
		knownFields[typ] = f
		f.add(typ, 0)
	}
	return f
}

func (f *fields) add(typ reflect.Type, offset uintptr) {
	switch kind := typ.Kind(); {
	case typ == valueType:
		f.values = append(f.values, offset)
		f.cover(offset, typ)
	case !mayRefer(typ):
	case kind == reflect.Struct:
		for field := range typ.Fields() {
			if field.Tag.Get("ref") != "-" {
				f.add(field.Type, offset+field.Offset)
			}
		}
	case kind == reflect.Array:
		for i := range uintptr(typ.Len()) {
			f.add(typ.Elem(), offset+i*typ.Elem().Size())
		}
	case kind == reflect.Pointer && isObject(typ.Elem()):
		f.objects = append(f.objects, offset)
		f.cover(offset, typ)
	case kind == reflect.Pointer || kind == reflect.Slice:
		f.indirect = append(f.indirect, indirection{offset, typ, describe(typ.Elem())})
		f.cover(offset, typ)
	default:
		f.indirect = append(f.indirect, indirection{offset, typ, nil})
		f.cover(offset, typ)
	}
}

// cover adds a field to the spans. A small gap is cheaper to include than to skip.
func (f *fields) cover(offset uintptr, typ reflect.Type) {
	const smallGap = 32
	if n := len(f.spans) - 1; n >= 0 && offset <= f.spans[n].end+smallGap {
		f.spans[n].end = offset + typ.Size()
	} else if offset <= smallGap {
		f.spans = append(f.spans, span{0, offset + typ.Size()})
	} else {
		f.spans = append(f.spans, span{offset, offset + typ.Size()})
	}
}

// mayRefer rules out plain data and other modules' types, which cannot hold objects.
func mayRefer(typ reflect.Type) bool {
	const module = "obtype/"
	if path := typ.PkgPath(); opaque[typ] || path != "" && (len(path) < len(module) || path[:len(module)] != module) {
		return false
	}
	switch typ.Kind() {
	case reflect.Struct, reflect.Interface:
		return true
	case reflect.Pointer:
		return isObject(typ.Elem()) || mayRefer(typ.Elem())
	case reflect.Slice, reflect.Array:
		return mayRefer(typ.Elem())
	case reflect.Map:
		return mayRefer(typ.Key()) || mayRefer(typ.Elem())
	}
	return false
}

func isObject(typ reflect.Type) bool {
	return typ == headerType || typ.Kind() == reflect.Struct && typ.NumField() > 0 && typ.Field(0).Anonymous && isObject(typ.Field(0).Type)
}

// scanner collects the references in Go data.
type scanner struct {
	found []value
	// Pointers are followed from a list, since they may form long chains or loops.
	pending []target
	seen    map[unsafe.Pointer]bool
	record  *recorder // if set, is told of the memory that is read
}

type target struct {
	at     unsafe.Pointer
	fields *fields
}

func (s *scanner) scanAll(at unsafe.Pointer, f *fields) {
	s.scan(at, f)
	for len(s.pending) > 0 {
		next := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		s.scan(next.at, next.fields)
	}
	s.seen = nil
}

func (s *scanner) scan(at unsafe.Pointer, f *fields) {
	if s.record != nil {
		for _, span := range f.spans {
			s.record.note(unsafe.Add(at, span.start), span.end-span.start)
		}
	}
	for _, offset := range f.values {
		s.found = append(s.found, *(*value)(unsafe.Add(at, offset)))
	}
	for _, offset := range f.objects {
		switch h := *(**object.Header)(unsafe.Add(at, offset)); {
		case h == nil:
		case h.Shape() == nil: // a bare table
			s.scanDict(h.Value().Dict())
		default:
			s.found = append(s.found, h.Value())
		}
	}
	for _, in := range f.indirect {
		s.follow(unsafe.Add(at, in.offset), in)
	}
}

func (s *scanner) scanDict(d *object.Dict) {
	if s.record != nil {
		s.record.note(unsafe.Pointer(d), unsafe.Sizeof(*d))
		noteSlice(s.record, d.Entries())
	}
	for _, e := range d.Entries() {
		s.found = append(s.found, e.Key, e.Value)
	}
}

func (s *scanner) follow(at unsafe.Pointer, in indirection) {
	switch in.typ.Kind() {
	case reflect.Slice:
		elements := *(*[]byte)(at)
		for i := range uintptr(len(elements)) {
			s.scan(unsafe.Add(unsafe.Pointer(unsafe.SliceData(elements)), i*in.inner.size), in.inner)
		}
	case reflect.Pointer:
		if pointer := *(*unsafe.Pointer)(at); pointer != nil && !s.seen[pointer] {
			if s.seen == nil {
				s.seen = map[unsafe.Pointer]bool{}
			}
			s.seen[pointer] = true
			s.pending = append(s.pending, target{pointer, in.inner})
		}
	case reflect.Map:
		if s.record != nil {
			s.record.sawMap = true
		}
		for key, element := range reflect.NewAt(in.typ, at).Elem().Seq2() {
			s.scanCopy(key)
			s.scanCopy(element)
		}
	case reflect.Interface:
		if held := reflect.NewAt(in.typ, at).Elem(); !held.IsNil() {
			s.scanCopy(held.Elem())
		}
	}
}

func (s *scanner) scanCopy(v reflect.Value) {
	if f := fieldsOf(v.Type()); len(f.values)+len(f.objects)+len(f.indirect) > 0 {
		box := reflect.New(v.Type())
		box.Elem().Set(v)
		s.scan(box.UnsafePointer(), f)
	}
}
