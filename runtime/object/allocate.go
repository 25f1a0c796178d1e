package object

import (
	"reflect"
	"unsafe"
)

// New returns a zeroed instance of class, whose Go struct must be T.
func New[T any](t *Thread, class *Type) *T {
	if class.spare != nil {
		return reuse[T](class)
	} else if class.native.size > unsafe.Sizeof(*new(T)) {
		// A native subclass with a larger struct has inherited its base's New.
		return (*T)(unsafe.Pointer(t.allocate(class)))
	}
	object := new(T)
	t.Init((*Header)(unsafe.Pointer(object)), class)
	return object
}

// Make returns a zeroed instance of exactly the native type spec.
func Make[T any](t *Thread, spec *Spec) *T { return New[T](t, t.Type(spec)) }

func reuse[T any](class *Type) *T {
	h, object := class.spare, (*T)(unsafe.Pointer(class.spare))
	var zero T
	*object, class.spare = zero, nil
	h.shape = class.root
	return object
}

// NewEmpty is the New slot of a type that leaves its arguments to Init.
func NewEmpty[T any](t *Thread, class *Type, _ []Value, _ *Tuple) (Value, error) {
	return Value{p: unsafe.Pointer(New[T](t, class))}, nil
}

// Init makes the fresh struct that h starts an instance of class.
func (t *Thread) Init(h *Header, class *Type) {
	if class.wantedCapacity > class.root.capacity {
		class.growRoot()
	}
	h.Warm()
	if h.shape = class.root; h.shape.capacity > 0 {
		h.values = unsafe.SliceData(Warmed(make([]Value, h.shape.capacity)))
	}
	if class.Slots.Finalize != nil {
		t.noteBirth(h, class)
	}
}

// noteBirth is for an object with a finaliser. It leaves generators to the virtual machine, which knows whether they have anything to clean up.
func (t *Thread) noteBirth(h *Header, class *Type) {
	if t.Hooks.Watch != nil && (class.spec == nil || class.spec.Unfinished == nil) &&
		class.kind != KindGenerator && class.kind != KindCoroutine && class.kind != KindAsyncGenerator {
		t.Hooks.Watch(t, h)
	}
}

// allocate returns a zeroed instance of any class.
func (t *Thread) allocate(class *Type) *Header {
	if class.native.Struct == ObjectType.Struct {
		return t.NewInstance(class)
	}
	h := (*Header)(reflect.New(class.native.Struct).UnsafePointer())
	t.Init(h, class)
	return h
}

// NewInstance returns an instance of a class whose only native base is object,
// with its attributes in the same allocation.
func (t *Thread) NewInstance(class *Type) (h *Header) {
	if class.instances++; class.wantedCapacity > class.root.capacity {
		class.growRoot()
	}
	switch class.root.capacity {
	case 0:
		h = new(Header)
	case 1:
		h = withValues[[1]Value]()
	case 2:
		h = withValues[[2]Value]()
	case 3:
		h = withValues[[3]Value]()
	case 4:
		h = withValues[[4]Value]()
	case 5:
		h = withValues[[5]Value]()
	case 6:
		h = withValues[[6]Value]()
	case 7, 8:
		h = withValues[[8]Value]()
	case 9, 10, 11, 12:
		h = withValues[[12]Value]()
	default:
		return New[Header](t, class)
	}
	h.Warm()
	if h.shape = class.root; class.Slots.Finalize != nil {
		t.noteBirth(h, class)
	}
	return h
}

func withValues[Values any]() *Header {
	block := new(struct {
		Header
		inline Values
	})
	block.values = (*Value)(unsafe.Pointer(&block.inline))
	return &block.Header
}

// InitExact is Init for exactly the built-in type of a kind, whose instances have no attributes and are not watched.
func (t *Thread) InitExact(h *Header, kind Kind) { h.shape = t.exact[kind] }

// MakeExact is Make for such a type.
func MakeExact[T any](t *Thread, kind Kind) *T {
	if class := t.exact[kind].Type; class.spare != nil {
		return reuse[T](class)
	}
	object := new(T)
	h := (*Header)(unsafe.Pointer(object))
	h.Warm()
	t.InitExact(h, kind)
	return object
}

// liesBehind reports whether items start right after an object, as those that share its allocation do.
func liesBehind[Item, T any](items []Item, object *T) bool {
	return uintptr(unsafe.Pointer(unsafe.SliceData(items))) == uintptr(unsafe.Pointer(object))+unsafe.Sizeof(*object)
}
