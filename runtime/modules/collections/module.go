// Package collections is the module _collections.
package collections

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

func init() {
	object.DeclareModule("_collections", func(m *object.ModuleBuilder) error {
		m.Doc("The containers of the module collections that are written in Go.")
		m.Func("_count_elements($module, mapping, iterable, /)", "Add one to the count in mapping of each item of iterable.", countElements)
		for _, spec := range [...]*object.Spec{dequeType, defaultDictType, dequeIteratorType, dequeReverseIteratorType, tupleGetterType, orderedDictType} {
			m.Type(spec)
		}
		return nil
	})
}

var nameGet, nameSetItem = object.NewName("get"), object.NewName("__setitem__")

func countElements(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	mapping, dict := args[0], t.Type(object.DictType)
	inherits := func(name object.Name) bool {
		return t.Lookup(t.TypeOf(mapping), t.Name(name)).Is(t.Lookup(dict, t.Name(name)))
	}
	if mapping.Kind() == object.KindDict && inherits(nameGet) && inherits(nameSetItem) {
		return container.NoneOr(t.Each(args[1], func(key object.Value) error { return countInDict(t, mapping.Dict(), key) }))
	}
	get, err := t.GetAttr(mapping, t.Name(nameGet))
	if err != nil {
		return object.Nil, err
	}
	return container.NoneOr(t.Each(args[1], func(key object.Value) error {
		count, err := t.Call(get, key, t.Int(0))
		if err == nil {
			count, err = t.Binary(object.Add, count, t.Int(1))
		}
		if err != nil {
			return err
		}
		return t.SetItem(mapping, key, count)
	}))
}

func countInDict(t *object.Thread, d *object.Dict, key object.Value) error {
	at, hash, err := d.Locate(t, key)
	if err == nil && (at < 0 || d.Entries()[at].Value.IsInt()) { // any other count is searched for again once it is added to
		at, err = d.FindAgain(t, key, hash, at)
	}
	if at < 0 {
		if err == nil {
			d.Add(key, hash, t.Int(1))
		}
		return err
	}
	count := &d.Entries()[at].Value
	if count.IsInt() && count.Int()+1 > count.Int() {
		*count = t.Int(count.Int() + 1)
		return nil
	}
	more, err := t.Binary(object.Add, *count, t.Int(1))
	if err != nil {
		return err
	}
	return d.SetHashed(t, key, hash, more)
}
