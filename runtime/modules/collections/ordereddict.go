package collections

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
	"obtype/runtime/types/dicts"
)

// An OrderedDict needs no list of its own: a Dict can move an item to either end.
var orderedDictType = object.Declare[object.Dict]("collections.OrderedDict", object.DictType)

func init() {
	orderedDictType.Define(func(b *object.Builder) {
		b.Doc("A dictionary that can be reordered, and whose order counts in comparisons with its like.")
		b.Slots.Repr, b.Slots.Compare, b.Slots.Init, b.Slots.SetItem = orderedRepr, orderedCompare, initOrdered, orderedSetItem
		b.Slots.Iter = func(t *object.Thread, self object.Value) (object.Value, error) {
			return newOrderedIterator(t, self.Dict(), dicts.Keys, false), nil
		}
		b.Slots.Binary[object.Or] = orderedUnion
		b.Slots.InPlace[object.Or] = func(t *object.Thread, self, other object.Value) (object.Value, error) {
			return object.OrError(self, updateFrom(t, self, other))
		}
		defineOrderedMethods(b)
		b.DictAttribute()
	})
}

func defineOrderedMethods(b *object.Builder) {
	b.ClassMethod("fromkeys($type, /, iterable, value=None)", "Make a dictionary that maps each item of iterable to value.", dicts.FromKeys)
	container.DefineSizeOf(b, func(d *object.Dict) int {
		const nodeSize = 32
		return dicts.TableSize(d) + dicts.TableCells(d)*container.PointerSize + d.Len()*nodeSize
	})
	container.DefineReduce(b, func(t *object.Thread, self object.Value) (object.Value, error) {
		state, err := t.State(self)
		if err != nil {
			return object.Nil, err
		}
		return reduceMapping(t, self, t.Tuple(), state)
	})
	b.Method("setdefault($self, /, key, default=None)", "Return the value of key, first setting it to default if there is none.", orderedSetDefault)
	b.Method("pop($self, /, key, default=<unrepresentable>)",
		"Remove key and return its value. If it is not there, return default or raise KeyError.", orderedPop)
	b.Method("popitem($self, /, last=True)", "Remove the last item, or else the first, and return it as (key, value).", orderedPopItem)
	b.Method("keys($self, /)", "Return a live view of the keys.", dicts.ViewMaker(orderedViewTypes[dicts.Keys]))
	b.Method("values($self, /)", "Return a live view of the values.", dicts.ViewMaker(orderedViewTypes[dicts.Values]))
	b.Method("items($self, /)", "Return a live view of the (key, value) pairs.", dicts.ViewMaker(orderedViewTypes[dicts.Items]))
	b.RawMethod("update", "update([other], **kwargs)\n\nSet the items of a mapping or of an iterable of pairs, then those of the keywords.",
		func(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) (object.Value, error) {
			return container.NoneOr(orderedUpdate(t, self, args, keywords))
		})
	b.Method("clear($self, /)", "Remove every item.", func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		self.Dict().Clear()
		return object.None, nil
	})
	b.Method("copy($self, /)", "Return a new dictionary of the same type and items.", orderedCopy)
	b.Method("__reversed__($self, /)", "Return an iterator from the last key to the first.",
		func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return newOrderedIterator(t, self.Dict(), dicts.Keys, true), nil
		})
	b.Method("move_to_end($self, /, key, last=True)", "Move an item to the end, or else to the start. Raise KeyError if it is not there.", moveToEnd)
}

func initOrdered(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) error {
	if given := len(args) - keywords.Len(); given > 1 {
		return t.Errorf(object.TypeError, "expected at most 1 arguments, got %d", given)
	}
	return orderedUpdate(t, self, args, keywords)
}

// orderedUpdate goes through __setitem__, unlike dict.update.
func orderedUpdate(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) (err error) {
	given := len(args) - keywords.Len()
	if given > 1 {
		return t.Errorf(object.TypeError, "update() takes at most 1 positional argument (%d given)", given)
	}
	if given == 1 {
		err = updateFrom(t, self, args[0])
	}
	for i := given; i < len(args) && err == nil; i++ {
		err = t.SetItem(self, keywords.Items[i-given], args[i])
	}
	return err
}

// callIfPresent is v.name(), or Nil if v has no such attribute.
func callIfPresent(t *object.Thread, v object.Value, name string) (object.Value, error) {
	method, err := t.OptionalAttr(v, t.Intern(name))
	if method.IsNil() {
		return object.Nil, err
	}
	return t.Call(method)
}

func updateFrom(t *object.Thread, self, source object.Value) error {
	if source.Exact() == object.KindDict {
		items := source.Dict().Copy(t)
		defer t.Release(t.Hold(items.Value()))
		for key, value := range items.All {
			if err := t.SetItem(self, key, value); err != nil {
				return err
			}
		}
		return nil
	}
	keys, err := callIfPresent(t, source, "keys")
	if err != nil {
		return err
	}
	if !keys.IsNil() {
		return copyItems(t, self, source, keys)
	}
	pairs, err := callIfPresent(t, source, "items")
	if err != nil {
		return err
	}
	return t.Each(pairs.Or(source), func(pair object.Value) error {
		key, value, err := unpackPair(t, pair)
		if err != nil {
			return err
		}
		return t.SetItem(self, key, value)
	})
}

func copyItems(t *object.Thread, target, source, keys object.Value) error {
	return t.Each(keys, func(key object.Value) error {
		value, err := t.GetItem(source, key)
		if err != nil {
			return err
		}
		return t.SetItem(target, key, value)
	})
}

func unpackPair(t *object.Thread, pair object.Value) (key, value object.Value, err error) {
	var parts [2]object.Value
	n := 0
	err = t.Each(pair, func(part object.Value) error {
		if n == len(parts) {
			return t.Errorf(object.ValueError, "too many values to unpack (expected 2)")
		}
		parts[n] = part
		n++
		return nil
	})
	if err == nil && n < len(parts) {
		err = t.Errorf(object.ValueError, "need more than %s to unpack", object.Count(n, "value"))
	}
	return parts[0], parts[1], err
}

func orderedRepr(t *object.Thread, self object.Value) (object.Value, error) {
	name := t.TypeOf(self).ShortName()
	if self.Dict().Len() == 0 {
		return t.Str(name + "()"), nil
	}
	if !t.EnterRepr(self) {
		return t.Str("..."), nil
	}
	defer t.LeaveRepr()
	plain := t.NewDict()
	if err := plain.Merge(t, self, nil); err != nil {
		return object.Nil, err
	}
	return t.Sprintf("%s(%s)", name, plain.Value())
}

func orderedCompare(t *object.Thread, self, other object.Value, op object.CompareOp) (object.Value, error) {
	result, err := dicts.Compare(t, self, other, op)
	if !result.IsBool() || result.IsTrue() != (op == object.Eq) || !t.HasType(other, orderedDictType) {
		return result, err
	}
	a, b := self.Dict(), other.Dict()
	ours, theirs, ourStamp, theirStamp := a.Keys(), b.Keys(), a.Watch(t), b.Watch(t)
	result, err = container.CompareItems(t, &ours, &theirs, op)
	if err == nil && (a.Stamp() != ourStamp || b.Stamp() != theirStamp) {
		return object.Nil, orderedMutated(t)
	}
	return result, err
}

func orderedUnion(t *object.Thread, a, b object.Value) (object.Value, error) {
	if a.Kind() != object.KindDict || b.Kind() != object.KindDict {
		return object.NotImplemented, nil
	}
	self := b
	if t.HasType(a, orderedDictType) {
		self = a
	}
	result, err := t.Call(container.Class(t, self), a)
	if err != nil {
		return object.Nil, err
	}
	return object.OrError(result, updateFrom(t, result, b))
}
