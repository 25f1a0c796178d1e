// Package weakref is the _weakref module: weak references and proxies.
package weakref

import (
	"obtype/runtime/heap"
	"obtype/runtime/object"
)

type (
	value  = object.Value
	thread = object.Thread
	args   = object.Args
)

// RefType is weakref.ref.
var RefType = object.Declare[heap.Ref]("weakref.ReferenceType", nil)

func refOf(v value) *heap.Ref { return object.As[heap.Ref](v) }

func init() {
	RefType.Define(defineRef)
	object.DeclareModule("_weakref", func(m *object.ModuleBuilder) error {
		m.Doc("References that do not keep an object alive.")
		m.Set("ref", m.T.Type(RefType).Value())
		m.Type(RefType)
		m.Type(proxyType)
		m.Type(callableProxyType)
		m.Func("getweakrefcount($module, object, /)", "Count the weak references to an object.",
			func(t *thread, _ value, a args) (value, error) { return t.Int(len(heap.Of(t).RefsTo(t, a[0]))), nil })
		m.Func("getweakrefs($module, object, /)", "List the weak references to an object.", func(t *thread, _ value, a args) (value, error) {
			list := t.NewList(nil)
			for _, ref := range heap.Of(t).RefsTo(t, a[0]) {
				list.Append(ref.Value())
			}
			return list.Value(), nil
		})
		m.Func("proxy($module, object, callback=None, /)", "Make a stand-in for an object that does not keep it alive.",
			func(t *thread, _ value, a args) (value, error) {
				if t.IsCallable(a[0]) {
					return New(t, t.Type(callableProxyType), a[0], a.Opt(1))
				}
				return New(t, t.Type(proxyType), a[0], a.Opt(1))
			})
		m.Func("_remove_dead_weakref($module, dct, key, /)", "Delete dct[key] if it is a dead weak reference.", removeIfDead)
		return nil
	})
}

// New returns a reference or proxy of a class to target; callback may be Nil or None.
func New(t *thread, class *object.Type, target, callback value) (value, error) {
	if t.TypeOf(target).WeakRefOffset == 0 {
		return object.Nil, t.Errorf(object.TypeError, "cannot create weak reference to '%s' object", t.TypeName(target))
	}
	lifetimes := heap.Of(t)
	if callback.IsNilOrNone() {
		callback = object.Nil
		if shared := lifetimes.Shared(t, target, class); shared != nil {
			return shared.Value(), nil
		}
	}
	ref := object.New[heap.Ref](t, class)
	ref.Callback = callback
	lifetimes.Attach(t, ref, target)
	return ref.Value(), nil
}

func removeIfDead(t *thread, _ value, a args) (value, error) {
	if a[0].Kind() != object.KindDict {
		return object.Nil, t.ArgumentError("_remove_dead_weakref", "argument 1", "dict", a[0])
	}
	ref, err := a[0].Dict().Get(t, a[1])
	switch {
	case ref.IsNil():
	case !t.HasType(ref, RefType):
		err = t.Errorf(object.TypeError, "not a weakref")
	case refOf(ref).Target.IsNil():
		_, err = a[0].Dict().Delete(t, a[1])
	}
	return object.OrError(object.None, err)
}

func defineRef(b *object.Builder) {
	b.Slots.New = func(t *thread, class *object.Type, all []value, keywords *object.Tuple) (value, error) {
		a := args(all[:len(all)-keywords.Len()])
		if err := t.CheckArgCount("__new__", len(a), 1, 2); err != nil {
			return object.Nil, err
		}
		return New(t, class, a[0], a.Opt(1))
	}
	b.Slots.Init = func(t *thread, _ value, a []value, keywords *object.Tuple) error {
		if err := t.CheckNoKeywords("ref", keywords); err != nil {
			return err
		}
		return t.CheckArgCount("__init__", len(a), 1, 2)
	}
	b.Slots.Call = func(t *thread, self value, a []value, keywords *object.Tuple) (value, error) {
		if len(a) == 0 {
			return heap.Of(t).Follow(t, refOf(self)).Or(object.None), nil
		} else if err := t.CheckNoKeywords("weakref", keywords); err != nil {
			return object.Nil, err
		}
		return object.Nil, t.CheckArgCount("weakref", len(a), 0, 0)
	}
	b.Slots.Repr, b.Slots.Hash, b.Slots.Compare = refRepr, refHash, refCompare
	b.Generic()
	b.ReadOnly("__callback__", "", func(self value) value { return refOf(self).Callback })
}

func refRepr(t *thread, self value) (value, error) { return Describe(t, self, t.LookupSpecial) }

// Describe is the repr of a weak reference; lookUp finds the name of its target.
func Describe(t *thread, self value, lookUp func(value, *object.Str) (value, error)) (value, error) {
	target := refOf(self).Target
	if target.IsNil() {
		return t.Sprintf("<weakref at %#x; dead>", self.ID())
	}
	suffix := ""
	if name, _ := lookUp(target, t.Name(object.NameName)); name.Kind() == object.KindStr {
		suffix = " (" + name.Str().S + ")"
	}
	return t.Sprintf("<weakref at %#x; to '%s' at %#x%s>", self.ID(), t.TypeName(target), target.ID(), suffix)
}

func refHash(t *thread, self value) (_ int64, err error) {
	ref := refOf(self)
	if !ref.Hashed {
		if ref.Target.IsNil() {
			return 0, t.Errorf(object.TypeError, "weak object has gone away")
		}
		ref.Hash, err = t.Hash(ref.Target)
		ref.Hashed = err == nil
	}
	return ref.Hash, err
}

func refCompare(t *thread, self, other value, op object.CompareOp) (value, error) {
	if !op.IsEquality() || !t.HasType(other, RefType) {
		return object.NotImplemented, nil
	}
	a, b := refOf(self).Target, refOf(other).Target
	if a.IsNil() || b.IsNil() {
		return object.Bool(self.Is(other) == (op == object.Eq)), nil
	}
	return t.Compare(op, a, b)
}
