// Package dicts is dict with its views and iterators, and mappingproxy.
package dicts

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

func init() {
	object.DictType.Define(func(b *object.Builder) {
		b.Doc("dict() -> an empty dictionary\ndict(mapping) -> a dictionary of the mapping's items\n" +
			"dict(iterable) -> a dictionary of the iterable's (key, value) pairs\ndict(**kwargs) -> a dictionary of the keywords\n\n" +
			"A mapping from hashable keys to values that remembers the order of insertion.")
		b.Slots.GetAttr = object.GenericGetAttr
		b.Slots.New, b.Slots.From = newDict, dictFrom
		b.Slots.Init = func(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) error {
			return UpdateFromCall(t, self.Dict(), "dict", args, keywords)
		}
		b.Unhashable()
		b.Slots.Repr, b.Slots.Compare, b.Slots.GetItem, b.Slots.SetItem = Repr, Compare, getItem, SetItem
		b.Slots.Iter = func(t *object.Thread, self object.Value) (object.Value, error) {
			return newIterator(t, self.Dict(), Keys, false), nil
		}
		b.Slots.Len = func(_ *object.Thread, self object.Value) (int, error) { return self.Dict().Len(), nil }
		b.Slots.Contains = contains
		b.Slots.Spill = func(t *object.Thread, self object.Value, items []object.Value) { Keys.spill(t, self.Dict(), items) }
		b.Slots.Binary[object.Or] = union
		b.Slots.InPlace[object.Or] = func(t *object.Thread, self, other object.Value) (object.Value, error) {
			return object.OrError(self, Update(t, self.Dict(), other))
		}
		defineMethods(b)
	})
}

// newDict makes room for the few items that Init is about to set.
func newDict(t *object.Thread, class *object.Type, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	if class.Spec() == object.DictType && len(args) > 0 &&
		(len(args) == keywords.Len() || args[0].IsExactly(object.KindDict) && args[0].Dict().Len() > 0 && args[0].Dict().Len() <= object.SmallestDictRoom) {
		return t.NewDictSized(object.SmallestDictRoom).Value(), nil
	}
	return object.NewEmpty[object.Dict](t, class, args, keywords)
}

// dictFrom makes room for all the pairs of an iterator such as zip.
func dictFrom(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	if source := args.Opt(0); source.Sources() != nil {
		d := t.NewDictExpecting(source.ItemsLeft())
		defer d.Trim()
		return object.OrError(d.Value(), Update(t, d, source))
	}
	d, _ := newDict(t, class.AsType(), args, nil)
	return object.OrError(d, UpdateFromCall(t, d.Dict(), "dict", args, nil))
}

func defineMethods(b *object.Builder) {
	b.Method("__getitem__($self, key, /)", "Return self[key].",
		func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return getItem(t, self, args[0])
		})
	b.Method("__contains__($self, key, /)", "Return key in self.",
		func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return container.BoolOr(contains(t, self, args[0]))
		})
	container.DefineSizeOf(b, TableSize)
	b.Method("get($self, key, default=None, /)", "Return the value of key, or default if there is none.", get).Role = object.Gets
	b.Method("setdefault($self, key, default=None, /)", "Return the value of key, first setting it to default if there is none.", setDefault).Role = object.SetsDefault
	b.Method("pop($self, key, default=<unrepresentable>, /)",
		"Remove key and return its value. If it is not there, return default or raise KeyError.", pop)
	b.Method("popitem($self, /)", "Remove the newest item and return it as (key, value).", popItem)
	b.Method("keys($self, /)", "Return a live view of the keys.", ViewMaker(ViewTypes[Keys])).Role = object.Views
	b.Method("items($self, /)", "Return a live view of the (key, value) pairs.", ViewMaker(ViewTypes[Items])).Role = object.Views
	b.Method("values($self, /)", "Return a live view of the values.", ViewMaker(ViewTypes[Values])).Role = object.Views
	b.RawMethod("update", "update([other], **kwargs)\n\nSet the items of a mapping or of an iterable of pairs, then those of the keywords.",
		func(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) (object.Value, error) {
			return container.NoneOr(UpdateFromCall(t, self.Dict(), "update", args, keywords))
		})
	b.ClassMethod("fromkeys($type, iterable, value=None, /)", "Make a dictionary that maps each item of iterable to value.", FromKeys)
	b.Method("clear($self, /)", "Remove every item.", func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		self.Dict().Clear()
		self.Dict().OwnKeys()
		return object.None, nil
	})
	b.Method("copy($self, /)", "Return a new dictionary of the same items.", container.Nullary(copyDict))
	b.Method("__reversed__($self, /)", "Return an iterator from the newest key to the oldest.",
		func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return newIterator(t, self.Dict(), Keys, true), nil
		})
	b.Generic()
}

// Repr is dict.__repr__.
func Repr(t *object.Thread, self object.Value) (object.Value, error) {
	if !t.EnterRepr(self) {
		return t.Str("{...}"), nil
	}
	defer t.LeaveRepr()
	w, written := container.NewText(t, "{"), 0
	for key, value := range self.Dict().All {
		w.Comma(written)
		w.Repr(key)
		w.Write(": ")
		w.Repr(value)
		written++
	}
	return w.Close("}")
}

// Compare is the comparison slot of dict.
func Compare(t *object.Thread, self, other object.Value, op object.CompareOp) (object.Value, error) {
	if other.Kind() != object.KindDict || !op.IsEquality() {
		return object.NotImplemented, nil
	}
	a, b := self.Dict(), other.Dict()
	equal := a.Len() == b.Len()
	for i := 0; equal && i < len(a.Entries()); i++ {
		if e := a.Entries()[i]; !e.Key.IsNil() {
			var err error
			if equal, err = hasItem(t, b, e); err != nil {
				return object.Nil, err
			}
		}
	}
	return object.Bool(equal == (op == object.Eq)), nil
}

func hasItem(t *object.Thread, d *object.Dict, item object.DictEntry) (bool, error) {
	at, err := d.Find(t, item.Key, item.Hash)
	if at < 0 {
		return false, err
	}
	return t.Equal(item.Value, d.Entries()[at].Value)
}

func getItem(t *object.Thread, self, key object.Value) (object.Value, error) {
	value, err := self.Dict().Get(t, key)
	if value.IsNil() && err == nil {
		return t.MissingItem(self, key)
	}
	return value, err
}

// SetItem is dict.__setitem__, or __delitem__ if value is Nil.
func SetItem(t *object.Thread, self, key, value object.Value) error {
	if !value.IsNil() {
		return self.Dict().Set(t, key, value)
	}
	old, err := self.Dict().Delete(t, key)
	if old.IsNil() && err == nil {
		err = t.Raise(object.KeyError, key)
	}
	return err
}

func contains(t *object.Thread, self, key object.Value) (bool, error) {
	value, err := self.Dict().Get(t, key)
	return !value.IsNil(), err
}

func copyDict(t *object.Thread, self object.Value) (object.Value, error) {
	if self.Exact() == object.KindDict && self.Dict().IsDense() {
		twin := self.Dict().Copy(t)
		twin.ShareKeysOf(self.Dict())
		return twin.Value(), nil
	}
	twin := t.NewDict()
	if self.Dict().Len() == 0 {
		return twin.Value(), nil
	}
	return object.OrError(twin.Value(), twin.Merge(t, self, nil))
}

func union(t *object.Thread, a, b object.Value) (object.Value, error) {
	if a.Kind() != object.KindDict || b.Kind() != object.KindDict {
		return object.NotImplemented, nil
	}
	result, err := copyDict(t, a)
	if err != nil {
		return object.Nil, err
	}
	return object.OrError(result, Update(t, result.Dict(), b))
}

// TableCells is the size of CPython's index, which a dict that has never had an item lacks.
func TableCells(d *object.Dict) int {
	if cap(d.Entries()) == 0 {
		return 0
	}
	return d.Cells()
}

// TableSize is the bytes that CPython's table of the same capacity takes.
func TableSize(d *object.Dict) int {
	const tableHeader = 32
	if room := d.SharedKeys(); room > 0 {
		return room * container.PointerSize
	}
	cells := TableCells(d)
	if cells == 0 {
		return 0
	}
	cellSize, entrySize := 1, 2*container.PointerSize
	for cells >= 1<<(8*cellSize) {
		cellSize *= 2
	}
	if d.IsMixed() {
		entrySize += container.PointerSize // for the hash, which a str keeps itself
	}
	return tableHeader + cells*cellSize + cells*2/3*entrySize
}

func get(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	value, err := self.Dict().Get(t, args[0])
	if value.IsNil() && err == nil {
		return args.Opt(1).Or(object.None), nil
	}
	return value, err
}

func setDefault(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	hash, err := t.Hash(args[0])
	if err != nil {
		return object.Nil, err
	}
	d := self.Dict()
	switch at, err := d.Find(t, args[0], hash); {
	case err != nil:
		return object.Nil, err
	case at >= 0:
		return d.Entries()[at].Value, nil
	}
	value := args.Opt(1).Or(object.None)
	d.Add(args[0], hash, value)
	return value, nil
}

func pop(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if self.Dict().Len() > 0 {
		if value, err := self.Dict().Delete(t, args[0]); !value.IsNil() || err != nil {
			return value, err
		}
	}
	if args.Opt(1).IsNil() {
		return object.Nil, t.Raise(object.KeyError, args[0])
	}
	return args[1], nil
}

func popItem(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if self.Dict().Len() == 0 {
		return object.Nil, t.Errorf(object.KeyError, "popitem(): dictionary is empty")
	}
	e := self.Dict().PopLast()
	return t.Tuple(e.Key, e.Value), nil
}
