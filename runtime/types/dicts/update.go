package dicts

import (
	"obtype/runtime/object"
	"obtype/runtime/types/sets"
)

// UpdateFromCall is d.update(*args, **keywords) for a function of the given name.
func UpdateFromCall(t *object.Thread, d *object.Dict, name string, args []object.Value, keywords *object.Tuple) error {
	given := len(args) - keywords.Len()
	err := t.CheckArgCount(name, given, 0, 1)
	if err == nil && given == 1 {
		err = Update(t, d, args[0])
	}
	if d.Len() == 0 && given < len(args) {
		d.OwnKeys() // CPython takes over a copy of the keywords' table
	}
	for i := given; i < len(args) && err == nil; i++ {
		err = d.Set(t, keywords.Items[i-given], args[i])
	}
	return err
}

// Update is d.update(source): what has a keys method is a mapping, and the rest are iterables of pairs.
func Update(t *object.Thread, d *object.Dict, source object.Value) error {
	if source.Exact() == object.KindDict {
		return d.Merge(t, source, nil)
	}
	defer t.Release(t.Hold(d.Value()))
	switch keys, err := t.OptionalAttr(source, t.Name(object.NameKeys)); {
	case err != nil:
		return err
	case !keys.IsNil():
		return d.Merge(t, source, nil)
	}
	if class := t.TypeOf(source); class.Slots.NextPair != nil && class.Spec() != nil && t.Observer() == nil {
		if declined, err := setPairs(t, d, source); !declined {
			return err
		}
	}
	position := -1
	return t.Each(source, func(element object.Value) error {
		position++
		pair, err := itemsOfPair(t, element)
		switch {
		case err != nil && t.Matches(err, object.TypeError):
			return t.Errorf(object.TypeError, "cannot convert dictionary update sequence element #%d to a sequence", position)
		case err != nil:
			return err
		case len(pair) != 2:
			return t.Errorf(object.ValueError, "dictionary update sequence element #%d has length %d; 2 is required", position, len(pair))
		}
		return d.Set(t, pair[0], pair[1])
	})
}

// itemsOfPair is Items, but asks for no __len__.
func itemsOfPair(t *object.Thread, pair object.Value) (_ []object.Value, err error) {
	if kind := pair.Exact(); kind != object.KindTuple && kind != object.KindList {
		if pair, err = t.Iter(pair); err != nil {
			return nil, err
		}
	}
	return t.Items(pair)
}

// setPairs is Update from an iterator such as zip, which then need not make tuples.
func setPairs(t *object.Thread, d *object.Dict, iterator object.Value) (declined bool, err error) {
	held, nextPair := t.Reserve(2), t.TypeOf(iterator).Slots.NextPair
	defer t.Release(len(held))
	for clear(held); err == nil; err = t.PollInSight() {
		if held[0], held[1], declined, err = nextPair(t, iterator); held[0].IsNil() {
			if t.Matches(err, object.StopIteration) {
				err = nil
			}
			break
		}
		if err = d.Set(t, held[0], held[1]); err != nil {
			break
		}
	}
	return declined, err
}

// FromKeys is dict.fromkeys.
func FromKeys(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	result, err := t.Call(class)
	if err != nil {
		return object.Nil, err
	}
	defer t.Release(t.Hold(result))
	keys, value := args[0], args.Opt(1).Or(object.None)
	if result.Exact() != object.KindDict {
		return object.OrError(result, t.Each(keys, func(key object.Value) error { return t.SetItem(result, key, value) }))
	}
	d := result.Dict()
	switch keys.Exact() {
	case object.KindDict:
		d.MakeRoom(keys.Dict().Len(), keys.Dict().IsMixed())
		for i := 0; i < len(keys.Dict().Entries()) && err == nil; i++ {
			if e := keys.Dict().Entries()[i]; !e.Key.IsNil() {
				err = d.SetHashed(t, e.Key, e.Hash, value)
			}
		}
	case object.KindSet, object.KindFrozenSet:
		d.MakeRoom(sets.Of(keys).Len(), true)
		for key, hash := range sets.Of(keys).Hashed {
			if err = d.SetHashed(t, key, hash, value); err != nil {
				break
			}
		}
	default:
		err = t.Each(keys, func(key object.Value) error { return d.Set(t, key, value) })
	}
	return object.OrError(result, err)
}
