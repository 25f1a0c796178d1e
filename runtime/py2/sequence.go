package py2

import (
	"math"
	"slices"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
	"obtype/runtime/types/listsort"
)

// sliced is what a[i:j] subscripts in place of a, so that __getslice__ and its kin come first.
type sliced struct {
	object.Header
	sequence value
	written  [2]bool
}

// sortKey orders by a function like cmp.
type sortKey struct {
	object.Header
	item, compare value
}

var (
	slicedType  = object.Declare[sliced]("obtype.sliced", nil)
	sortKeyType = object.Declare[sortKey]("obtype.sortkey", nil)
)

func init() {
	slicedType.Define(func(b *builder) {
		b.Slots.GetItem = func(t *thread, self, key value) (value, error) {
			if result, err := object.As[sliced](self).try(t, "__getslice__", key); !result.IsNil() || err != nil {
				return result, err
			}
			return t.GetItem(object.As[sliced](self).sequence, key)
		}
		b.Slots.SetItem = func(t *thread, self, key, v value) error {
			s := object.As[sliced](self)
			if result, err := s.try(t, pick(v.IsNil(), "__delslice__", "__setslice__"), key, pick(v.IsNil(), nil, []value{v})...); !result.IsNil() || err != nil {
				return err
			}
			return t.SetItem(s.sequence, key, v)
		}
	})
	sortKeyType.Define(func(b *builder) { b.Slots.Compare = compareSortKeys })
	amendments["list"] = amendList
	amendments["tuple"] = func(b *builder) {
		b.Slots.Hash = hashTuple
		methodDef(b.Added("index")).Worded(object.Takes)
		nameParameters(b, "tuple(sequence=())")
		defineSlicing(b)
	}
	amendments["enumerate"] = func(b *builder) { nameParameters(b, "enumerate(sequence, start=0)") }
	amendments["slice"] = func(b *builder) {
		b.Slots.Hash = func(t *thread, _ value) (int64, error) { return 0, t.Errorf(object.TypeError, "unhashable type") }
	}
}

func sliceOf(t *thread, _ value, args arguments) (value, error) {
	if kind := args[0].Exact(); kind == object.KindStr || kind == object.KindList || kind == object.KindTuple || isExactUnicode(args[0]) {
		return args[0], nil
	}
	s := object.Make[sliced](t, slicedType)
	s.sequence, s.written = args[0], [2]bool{args[1].IsTrue(), args[2].IsTrue()}
	return s.Value(), nil
}

// try calls a slicing method with whole bounds, or returns Nil if there is none or the bounds are not indices.
func (s *sliced) try(t *thread, name string, key value, more ...value) (_ value, err error) {
	typ, slice := t.TypeOf(s.sequence), object.As[object.Slice](key)
	written := [...]value{slice.Start, slice.Stop}
	if t.Lookup(typ, t.Intern(name)).IsNil() || s.written[0] && !t.HasIndex(written[0]) || s.written[1] && !t.HasIndex(written[1]) {
		return object.Nil, nil
	}
	bounds := [...]int{0, math.MaxInt}
	for i := range bounds {
		if bounds[i], err = t.SliceIndex(written[i], bounds[i]); err != nil {
			return fail(err)
		}
	}
	length := 0
	if min(bounds[0], bounds[1]) < 0 && typ.Slots.Len != nil {
		if length, err = typ.Slots.Len(t, s.sequence); err != nil {
			return fail(err)
		}
	}
	for i, bound := range bounds {
		written[i] = t.Int(bound + pick(bound < 0, length, 0))
	}
	return t.CallSpecial(s.sequence, t.Intern(name), append(written[:], more...)...)
}

// plainSlice converts the bounds given to a native __getslice__, which do not count from the end.
func plainSlice(t *thread, args arguments) (value, error) {
	var bounds [2]value
	for i := range bounds {
		n, err := t.ToIndex(args[i], nil)
		if err != nil {
			return fail(err)
		}
		bounds[i] = t.Int(max(n, 0))
	}
	return t.NewSlice(bounds[0], bounds[1], object.None).Value(), nil
}

func defineSlicing(b *builder) {
	b.Method("__getslice__($self, i, j, /)", "Return self[i:j].", func(t *thread, self value, args arguments) (value, error) {
		slice, err := plainSlice(t, args)
		if err != nil {
			return fail(err)
		}
		return b.Slots.GetItem(t, self, slice)
	})
}

func amendList(b *builder) {
	initialize := b.Slots.Init
	b.Initializer("list(sequence=())", func(t *thread, self value, args arguments) (value, error) {
		return container.NoneOr(initialize(t, self, given(args), nil))
	})
	methodDef(b.Added("index")).Worded(object.Takes)
	for _, name := range [...]string{"insert", "pop"} {
		def := methodDef(b.Added(name)).Worded(object.Takes)
		original := def.Fn
		def.Fn = func(t *thread, self value, args arguments) (_ value, err error) {
			if len(args) > 0 && !args[0].IsInt() {
				args = slices.Clone(args)
				if args[0], err = cIntegerValue(t, args[0]); err != nil {
					return fail(err)
				}
			}
			return original(t, self, args)
		}
	}
	defineSlicing(b)
	setItem := b.Slots.SetItem
	b.Slots.SetItem = func(t *thread, self, key, v value) error {
		if key.Exact() == object.KindSlice && !v.IsNil() && !t.IsIterable(v) {
			if step := object.As[object.Slice](key).Step; step.IsNone() || step.IsInt() && step.Int() == 1 {
				return t.Errorf(object.TypeError, "can only assign an iterable")
			}
		}
		return setItem(t, self, key, v)
	}
	store := func(t *thread, self value, args arguments) (value, error) {
		slice, err := plainSlice(t, args)
		if err != nil {
			return fail(err)
		}
		return container.NoneOr(b.Slots.SetItem(t, self, slice, args.Opt(2)))
	}
	b.Method("__setslice__($self, i, j, value, /)", "Set self[i:j].", store)
	b.Method("__delslice__($self, i, j, /)", "Delete self[i:j].", store)
	b.Method("__sizeof__($self, /)", "Return the bytes that CPython takes for the list.", func(t *thread, self value, _ arguments) (value, error) {
		if list := self.List(); list.Allocated > len(list.Items) {
			return fail(unsupported(t, "the size of a list that has grown"))
		}
		return sizeOf(t, self)
	})
	b.Method("sort($self, /, cmp=None, key=None, reverse=False)", "Sort the list in place. cmp(x, y) returns a negative, zero or positive int.", listSort)
}

func listSort(t *thread, self value, args arguments) (value, error) {
	reverse, err := cInteger(t, args.Opt(2).Or(object.False))
	if err != nil {
		return fail(err)
	}
	key := pick(args.Opt(1).IsNone(), object.Nil, args.Opt(1))
	if compare := args.Opt(0); !compare.IsNilOrNone() {
		key = t.NewBuiltin(object.NewNativeDef("key(item, /)", "", makeSortKey), t.Tuple(compare, key.Or(object.None))).Value()
	}
	return container.NoneOr(listsort.Sort(t, self.List(), key, reverse != 0))
}

func makeSortKey(t *thread, functions value, args arguments) (_ value, err error) {
	k := object.Make[sortKey](t, sortKeyType)
	k.compare, k.item = functions.Tuple().Items[0], args[0]
	if key := functions.Tuple().Items[1]; !key.IsNone() {
		k.item, err = t.Call(key, args[0])
	}
	return object.OrError(k.Value(), err)
}

func compareSortKeys(t *thread, a, b value, op object.CompareOp) (value, error) {
	order, err := t.Call(object.As[sortKey](a).compare, object.As[sortKey](a).item, object.As[sortKey](b).item)
	if err != nil {
		return fail(err)
	} else if order.Kind() != object.KindInt || isLong(order) {
		return typeError(t, "comparison function must return int, not %s", t.TypeName(order))
	}
	n, _ := order.Small()
	return object.Bool(op.Holds(n)), nil
}
