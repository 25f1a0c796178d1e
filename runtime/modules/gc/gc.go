// Package gc is the gc module, with sys.getrefcount and sys.getsizeof.
package gc

import (
	"slices"

	"obtype/runtime/heap"
	"obtype/runtime/object"
	"obtype/runtime/vm"
)

type (
	value  = object.Value
	thread = object.Thread
	args   = object.Args
)

// settings are remembered for the program to read back.
type settings struct {
	thresholds [3]int
	debug      int
	callbacks  *object.List
	garbage    *object.List
	// counted holds the variables' values that the heap has been told of.
	counted map[*object.Header]bool `ref:"-"`
}

func init() {
	object.DeclareModule("gc", define)
	object.DeclareModule("sys", func(m *object.ModuleBuilder) error {
		m.Func("getrefcount($module, object, /)", "Count the references to an object, the argument included.",
			func(t *thread, _ value, a args) (value, error) {
				return t.Int(heap.Of(t).CountOfArgument(t, a[0])), nil
			})
		m.Func("getsizeof($module, /, object, default=<unrepresentable>)", "Return an object's own size in bytes, as CPython lays it out.",
			func(t *thread, _ value, a args) (value, error) {
				size, err := heap.SizeOf(t, a[0])
				if !a.Opt(1).IsNil() && t.Matches(err, object.TypeError) {
					return a[1], nil
				}
				return object.OrError(t.Int(size), err)
			})
		return nil
	})
}

func define(m *object.ModuleBuilder) error {
	t, lifetimes := m.T, heap.Of(m.T)
	s := object.State[settings](t)
	*s = settings{thresholds: [3]int{lifetimes.Threshold, 10, 10}, callbacks: t.NewList(nil), garbage: t.NewList(nil), counted: map[*object.Header]bool{}}
	if lifetimes.Uncollectable != nil {
		s.garbage = lifetimes.Uncollectable
	}
	lifetimes.Notify = s.notify
	name := t.Intern("gc")
	t.Hooks.Census = func(t *thread) int { return s.census(t, name) }
	vm.WakeCheckpoints(t)

	m.Doc("The collector of reference cycles.")
	m.Set("garbage", s.garbage.Value())
	m.Set("callbacks", s.callbacks.Value())
	action := func(signature, doc string, f func(t *thread) value) {
		m.Func(signature+"($module, /)", doc, func(t *thread, _ value, _ args) (value, error) { return f(t).Or(object.None), nil })
	}
	automatic := func(on bool) func(*thread) value {
		return func(*thread) value {
			lifetimes.Automatic = on
			return object.None
		}
	}
	action("enable", "Collect cycles now and then.", automatic(true))
	action("disable", "Collect cycles only when asked.", automatic(false))
	action("isenabled", "Tell whether cycles are collected now and then.", func(*thread) value { return object.Bool(lifetimes.Automatic) })
	action("get_threshold", "Return the three thresholds.", func(t *thread) value {
		return t.Tuple(t.Int(s.thresholds[0]), t.Int(s.thresholds[1]), t.Int(s.thresholds[2]))
	})
	for _, name := range []string{"get_count", "get_stats", "freeze", "unfreeze", "get_freeze_count"} {
		m.Func(name+"($module, /)", "Not supported: obtype's collector does not count every object.", func(t *thread, _ value, _ args) (value, error) {
			return object.Nil, t.Unsupported("gc." + name + ": its collector does not count every object")
		})
	}
	m.Func("set_threshold($module, threshold0, threshold1=<unrepresentable>, threshold2=<unrepresentable>, /)", "Set the thresholds.", s.setThresholds).
		Worded(object.Takes)
	m.Func("collect($module, /, generation=2)", "End the objects that only cycles hold, and count them.", collect)
	s.defineDebugging(m)
	defineQueries(m)
	return nil
}

// census tells the heap of the variables of code that uses gc, so that a
// collection can count the cycles that they were part of.
func (s *settings) census(t *thread, name *object.Str) (cost int) {
	const maxSuspects = 20_000
	f, lifetimes := t.Frame, heap.Of(t)
	if f.Func.Globals.GetStr(name).IsNil() || lifetimes.Suspects() > maxSuspects {
		return 0
	}
	note := func(v value) {
		if cost += 4; v.IsHeap() && v.Header().Type().Has(object.FlagGC) && !s.counted[v.Header()] {
			s.counted[v.Header()] = true
			lifetimes.Suspect(v)
		}
	}
	for _, v := range f.Registers[:len(f.Code.Locals)] {
		note(v)
	}
	if f.Locals.Exact() == object.KindDict {
		for _, e := range f.Locals.Dict().Entries() {
			note(e.Value)
		}
	}
	return cost
}

func (s *settings) setThresholds(t *thread, _ value, a args) (_ value, err error) {
	for i, v := range a {
		if s.thresholds[i], err = t.ToInt(v); err != nil {
			return object.Nil, err
		}
	}
	heap.Of(t).Threshold = s.thresholds[0]
	return object.None, nil
}

func collect(t *thread, _ value, a args) (value, error) {
	generation, err := t.ToInt(a.Opt(0).Or(t.Int(heap.Oldest)))
	if err != nil {
		return object.Nil, err
	}
	if generation < 0 || generation > heap.Oldest {
		return object.Nil, t.Errorf(object.ValueError, "invalid generation")
	}
	return t.Int(heap.Of(t).Collect(t, generation)), nil
}

func (s *settings) notify(t *thread, phase string, generation, collected int) {
	clear(s.counted)
	for _, callback := range slices.Clone(s.callbacks.Items) {
		info := t.NewDict()
		info.SetString(t, "generation", t.Int(generation))
		info.SetString(t, "collected", t.Int(collected))
		info.SetString(t, "uncollectable", t.Int(0))
		if _, err := t.Call(callback, t.Str(phase), info.Value()); err != nil {
			t.Hooks.Unraisable(t, err, "", callback)
		}
	}
}

func defineQueries(m *object.ModuleBuilder) {
	m.Func("is_tracked($module, obj, /)", "Tell whether the object could be part of a cycle.",
		func(t *thread, _ value, a args) (value, error) {
			return object.Bool(heap.Of(t).IsTracked(t, a[0])), nil
		})
	m.Func("is_finalized($module, obj, /)", "Tell whether the object's __del__ has run.",
		func(t *thread, _ value, a args) (value, error) {
			return object.Bool(heap.Of(t).IsFinalized(t, a[0])), nil
		})
	m.Func("get_objects($module, /, generation=None)", "List the objects that could be part of a cycle.",
		func(t *thread, _ value, a args) (value, error) {
			if !a.Opt(0).IsNilOrNone() {
				return object.Nil, t.Unsupported("gc.get_objects of one generation: its collector does not sort every object into one")
			}
			return handOver(t, heap.Of(t).Tracked(t)), nil
		})
	m.Func("get_referrers($module, /, *objs)", "List the objects that refer to any of these.", func(t *thread, _ value, a args) (value, error) {
		var found []value
		for _, v := range a {
			for _, holder := range heap.Of(t).Holders(t, v) {
				if !holder.Object.IsNil() && heap.Of(t).IsTracked(t, holder.Object) && (len(a) == 1 || !slices.Contains(found, holder.Object)) {
					found = append(found, holder.Object)
				}
			}
		}
		return handOver(t, found), nil
	})
	m.Func("get_referents($module, /, *objs)", "List the objects that these refer to.", func(t *thread, _ value, a args) (value, error) {
		var found []value
		for _, v := range a {
			found = append(found, heap.Of(t).Traverse(t, v)...)
		}
		return handOver(t, found), nil
	})
}

// handOver gives a program objects that a walk has found.
func handOver(t *thread, found []value) value {
	for _, v := range found {
		vm.Share(v)
	}
	return t.NewList(found).Value()
}
