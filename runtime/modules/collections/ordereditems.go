package collections

import (
	"slices"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
	"obtype/runtime/types/dicts"
)

// CPython searches an OrderedDict again to keep its list in step. So do these, where a key's __hash__ or __eq__ could tell.

// valueOf looks up a key that has just been read from an entry. It is lost if its hash has changed.
func valueOf(t *object.Thread, d *object.Dict, e object.DictEntry) (object.Value, error) {
	if hasFixedHash(e.Key) {
		return e.Value, nil
	}
	value, err := d.Get(t, e.Key)
	if value.IsNil() && err == nil {
		err = lacking(t, e.Key)
	}
	return value, err
}

// lacking raises KeyError as OrderedDict's own methods do. Unlike dict's, they spread a tuple over its args.
func lacking(t *object.Thread, key object.Value) error {
	e, err := t.ExceptionFrom(t.Type(object.KeyError), key)
	if err != nil {
		return err
	}
	return t.Throw(e)
}

func hasFixedHash(key object.Value) bool {
	if !key.IsExactly(object.KindTuple) {
		return key.HasFixedHash()
	}
	return !slices.ContainsFunc(key.Tuple().Items, func(item object.Value) bool { return !item.HasFixedHash() })
}

func store(t *object.Thread, d *object.Dict, key object.Value, hash int64, value object.Value) error {
	err := d.SetHashed(t, key, hash, value)
	if err == nil {
		_, err = d.FindAgain(t, key, hash, 0)
	}
	return err
}

func orderedSetItem(t *object.Thread, self, key, value object.Value) error {
	d := self.Dict()
	if !value.IsNil() {
		hash, err := t.Hash(key)
		if err != nil {
			return err
		}
		return store(t, d, key, hash, value)
	}
	at, hash, err := d.Locate(t, key)
	if err == nil {
		at, err = d.FindAgain(t, key, hash, at)
	}
	if at >= 0 {
		d.RemoveAt(at)
	} else if err == nil {
		err = t.Raise(object.KeyError, key)
	}
	return err
}

func orderedSetDefault(t *object.Thread, self object.Value, args object.Args) (found object.Value, err error) {
	if t.TypeOf(self).Spec() != nil {
		found, err = self.Dict().Get(t, args[0])
	} else if has, failure := t.Contains(self, args[0]); has {
		found, err = t.GetItem(self, args[0])
	} else {
		err = failure
	}
	if !found.IsNil() || err != nil {
		return found, err
	}
	value := args.Opt(1).Or(object.None)
	return object.OrError(value, t.SetItem(self, args[0], value))
}

func orderedPop(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	d := self.Dict()
	at, hash, err := d.Locate(t, args[0])
	for more := 2; more > 0 && at >= 0; more-- {
		at, err = d.FindAgain(t, args[0], hash, at)
	}
	switch {
	case at >= 0:
		return d.RemoveAt(at), nil
	case err != nil:
		return object.Nil, err
	case args.Opt(1).IsNil():
		return object.Nil, lacking(t, args[0])
	}
	return args[1], nil
}

func orderedPopItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	d := self.Dict()
	switch last, err := t.Flag(args.Opt(0), true); {
	case err != nil:
		return object.Nil, err
	case d.Len() == 0:
		return object.Nil, t.Errorf(object.KeyError, "dictionary is empty")
	case last:
		e := d.PopLast()
		return t.Tuple(e.Key, e.Value), nil
	}
	key := d.Entries()[d.First()].Key
	return t.Tuple(key, d.RemoveAt(d.First())), nil
}

func orderedCopy(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	twin, err := t.Call(container.Class(t, self))
	defer t.Release(t.Hold(twin))
	for it := walkOrdered(t, self.Dict(), dicts.Keys, false); err == nil; {
		var e *object.DictEntry
		if e, err = it.advance(t); e == nil {
			break
		}
		err = copyItem(t, twin, self, *e)
	}
	return object.OrError(twin, err)
}

func copyItem(t *object.Thread, twin, source object.Value, e object.DictEntry) error {
	value, err := t.GetItem(source, e.Key)
	switch {
	case err != nil:
		return err
	case t.TypeOf(source).Spec() != nil:
		return store(t, twin.Dict(), e.Key, e.Hash, value)
	}
	return t.SetItem(twin, e.Key, value)
}

func moveToEnd(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	d, key := self.Dict(), args[0]
	last, err := t.Flag(args.Opt(1), true)
	switch {
	case err != nil:
		return object.Nil, err
	case d.Len() == 0:
		return object.Nil, lacking(t, key)
	case last && d.HasAt(d.Last(), key) || !last && d.HasAt(d.First(), key):
		return object.None, nil
	}
	switch at, _, err := d.Locate(t, key); {
	case err != nil:
		return object.Nil, err
	case at < 0:
		return object.Nil, lacking(t, key)
	case last:
		d.MoveToEnd(at)
	default:
		d.MoveToFront(at)
	}
	return object.None, nil
}
