package collections

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
	"obtype/runtime/types/dicts"
)

var defaultDictType = object.Declare[object.Dict]("collections.defaultdict", object.DictType)

// factorySlot is where the type's only Field is stored.
const factorySlot = 0

func init() {
	defaultDictType.Define(func(b *object.Builder) {
		b.Doc("defaultdict(default_factory=None, /, [...]) --> dict with default factory\n\n" +
			"A dictionary in which d[key] gives a missing key the value default_factory().\nThe other arguments are those of dict.")
		b.Slots.GetAttr = object.GenericGetAttr
		b.Field("default_factory", "What __missing__ calls for a new value.")
		b.Slots.Repr, b.Slots.Init, b.Slots.Binary[object.Or] = defaultDictRepr, initDefaultDict, defaultDictUnion
		b.Method("__missing__($self, key, /)", "Store default_factory() under key and return it. Without a factory, raise KeyError.", missing)
		for _, name := range [...]string{"copy", "__copy__"} {
			b.Method(name+"($self, /)", "Return a new dictionary with the same factory and items.",
				func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
					return t.Call(container.Class(t, self), factoryOf(self), self)
				})
		}
		container.DefineReduce(b, func(t *object.Thread, self object.Value) (object.Value, error) {
			if factoryOf(self).IsNone() {
				return reduceMapping(t, self, t.Tuple(), object.None)
			}
			return reduceMapping(t, self, t.Tuple(factoryOf(self)), object.None)
		})
		b.Generic()
	})
}

func factoryOf(d object.Value) object.Value { return d.Header().Slot(factorySlot).Or(object.None) }

func reduceMapping(t *object.Thread, self, args, state object.Value) (object.Value, error) {
	items, err := t.CallMethod(self, "items")
	if err == nil {
		items, err = t.Iter(items)
	}
	return object.OrError(t.Tuple(container.Class(t, self), args, state, object.None, items), err)
}

func initDefaultDict(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) error {
	factory := object.None
	if len(args) > keywords.Len() {
		factory, args = args[0], args[1:]
	}
	if !factory.IsNone() && !t.IsCallable(factory) {
		return t.Errorf(object.TypeError, "first argument must be callable or None")
	}
	*self.Header().Slot(factorySlot) = factory
	return dicts.UpdateFromCall(t, self.Dict(), "dict", args, keywords)
}

func missing(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if factoryOf(self).IsNone() {
		return object.Nil, t.Raise(object.KeyError, args[0])
	}
	value, err := t.Call(factoryOf(self))
	if err != nil {
		return object.Nil, err
	}
	return object.OrError(value, t.SetItem(self, args[0], value))
}

func defaultDictRepr(t *object.Thread, self object.Value) (object.Value, error) {
	items, err := dicts.Repr(t, self)
	if err != nil {
		return object.Nil, err
	}
	w := container.NewText(t, t.TypeOf(self).ShortName()+"(")
	if factory := factoryOf(self); t.EnterRepr(factory) {
		w.Repr(factory)
		t.LeaveRepr()
	} else {
		w.Write("...")
	}
	return w.Close(", " + items.Str().S + ")")
}

func defaultDictUnion(t *object.Thread, a, b object.Value) (object.Value, error) {
	if a.Kind() != object.KindDict || b.Kind() != object.KindDict {
		return object.NotImplemented, nil
	}
	self := b
	if t.HasType(a, defaultDictType) {
		self = a
	}
	result, err := t.Call(container.Class(t, self), factoryOf(self), a)
	switch {
	case err != nil:
		return object.Nil, err
	case result.Kind() != object.KindDict:
		return object.Nil, t.Errorf(object.SystemError, "bad argument to internal function")
	}
	return object.OrError(result, result.Dict().Merge(t, b, nil))
}
