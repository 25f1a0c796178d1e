package iterators

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// applier is a map or a filter.
type applier struct {
	object.Header
	function object.Value
	sources  *object.Tuple
	// One with a single iterable needs no other allocation.
	room struct {
		tuple    object.Tuple
		source   object.Value
		iterator object.TupleIterator
	} `ref:"-"`
}

var (
	mapType    = object.Declare[applier]("map", nil)
	filterType = object.Declare[applier]("filter", nil)
)

func init() {
	mapType.Define(func(b *object.Builder) {
		b.Doc("map(func, *iterables) --> map object\n\nYield what func returns for one item from each iterable, until the shortest ends.")
		b.Slots.GetAttr = object.GenericGetAttr
		b.Constructor("map(*arguments)", func(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
			if len(args) < 2 {
				return object.Nil, t.Errorf(object.TypeError, "map() must have at least two arguments.")
			}
			return newApplier(t, class, args)
		})
		container.DefineIterator(b, mapNext)
		b.Slots.Sources, b.Slots.Left = applierSources, leftInShortest
		container.DefineReduce(b, reduceApplier)
	})
	filterType.Define(func(b *object.Builder) {
		b.Doc("filter(function or None, iterable) --> filter object\n\nYield the items for which function is true; with None, those that are true.")
		b.Slots.GetAttr = object.GenericGetAttr
		b.Constructor("filter(function, iterable, /)", newApplier)
		container.DefineIterator(b, filterNext)
		b.Slots.Sources = applierSources
		container.DefineReduce(b, reduceApplier)
	})
}

func newApplier(t *object.Thread, class object.Value, args object.Args) (_ object.Value, err error) {
	if len(args) == 2 && class.AsType().Spec() != nil {
		a := object.New[applier](t, class.AsType())
		t.InitExact(&a.room.tuple.Header, object.KindTuple)
		a.function, a.sources, a.room.tuple.Items = args[0], &a.room.tuple, object.Only(&a.room.source)
		a.room.source, err = iterIn(t, &a.room.iterator, args[1])
		return object.OrError(a.Value(), err)
	}
	sources, err := IterEach(t, args[1:])
	if err != nil {
		return object.Nil, err
	}
	a := object.New[applier](t, class.AsType())
	a.function, a.sources = args[0], sources
	return a.Value(), nil
}

func applierSources(self object.Value) []object.Value { return object.As[applier](self).sources.Items }

func reduceApplier(t *object.Thread, self object.Value) (object.Value, error) {
	a := object.As[applier](self)
	return t.Tuple(container.Class(t, self), t.Tuple(append([]object.Value{a.function}, a.sources.Items...)...)), nil
}

func mapNext(t *object.Thread, self object.Value) (object.Value, error) {
	m := object.As[applier](self)
	if m.sources.Len() == 1 {
		item, err := t.Pull(m.sources.Items[0])
		if item.IsNil() {
			return object.Nil, err
		}
		return t.Call(m.function, item)
	}
	args := t.Reserve(m.sources.Len())
	defer t.Release(len(args))
	clear(args)
	for i, source := range m.sources.Items {
		var err error
		if args[i], err = t.Pull(source); args[i].IsNil() {
			return object.Nil, err
		}
	}
	return t.CallKw(m.function, args, nil)
}

func filterNext(t *object.Thread, self object.Value) (object.Value, error) {
	f := object.As[applier](self)
	return NextWhere(t, f.sources.Items[0], f.function, true)
}

// NextWhere advances source to the next item for which predicate's truth is as wanted.
func NextWhere(t *object.Thread, source, predicate object.Value, wanted bool) (object.Value, error) {
	for {
		item, err := t.Pull(source)
		if item.IsNil() {
			return object.Nil, err
		}
		if verdict, err := container.Test(t, predicate, item); verdict == wanted || err != nil {
			return object.OrError(item, err)
		}
	}
}
