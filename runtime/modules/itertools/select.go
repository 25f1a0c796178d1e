package itertools

import (
	"math"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
	"obtype/runtime/types/iterators"
)

// The tools here let only some items through.

var (
	compressType    = object.Declare[compress]("itertools.compress", nil)
	dropWhileType   = object.Declare[dropWhile]("itertools.dropwhile", nil)
	filterFalseType = object.Declare[filterFalse]("itertools.filterfalse", nil)
	isliceType      = object.Declare[islice]("itertools.islice", nil)
	takeWhileType   = object.Declare[takeWhile]("itertools.takewhile", nil)
)

func init() {
	define[compress](compressType, "(data, selectors)", "Yield the items of data whose counterparts in selectors are true.")
	define[dropWhile](dropWhileType, "(predicate, iterable, /)", "Yield the items from the first one for which predicate is false.")
	define[filterFalse](filterFalseType, "(function, iterable, /)", "Yield the items for which function is false; with None, those that are false.")
	define[islice](isliceType, "(iterable, start_or_stop, stop=None, step=None, /)", "Yield the items that a slice would select from a list.")
	define[takeWhile](takeWhileType, "(predicate, iterable, /)", "Yield the items before the first one for which predicate is false.")
}

// applied starts the tools that are made from a function and an iterable.
type applied struct {
	object.Header
	function, source object.Value
}

func (a *applied) start(t *object.Thread, args object.Args) (err error) {
	a.function = args[0]
	a.source, err = t.Iter(args[1])
	return err
}

func (a *applied) wrapped() *object.Value { return &a.source }

func (a *applied) save(t *object.Thread) (args, state object.Value) {
	return t.Tuple(a.function, a.source), object.Nil
}

type filterFalse struct{ applied }

func (f *filterFalse) next(t *object.Thread) (object.Value, error) {
	return iterators.NextWhere(t, f.source, f.function, false)
}

// gate watches for the first item for which its function is false.
type gate struct {
	applied
	reached bool
}

func (g *gate) advance(t *object.Thread) (object.Value, error) {
	item, err := t.Pull(g.source)
	if item.IsNil() || g.reached {
		return item, err
	}
	verdict, err := t.Call(g.function, item)
	if err != nil {
		return object.Nil, err
	}
	holds, err := t.Truth(verdict)
	g.reached = !holds && err == nil
	return object.OrError(item, err)
}

func (g *gate) save(t *object.Thread) (args, state object.Value) {
	return t.Tuple(g.function, g.source), flag(t, g.reached)
}

func (g *gate) restore(t *object.Thread, state object.Value) (err error) {
	g.reached, err = t.Truth(state)
	return err
}

type dropWhile struct{ gate }

func (d *dropWhile) next(t *object.Thread) (object.Value, error) {
	for {
		if item, err := d.advance(t); item.IsNil() || d.reached {
			return item, err
		}
	}
}

type takeWhile struct{ gate }

func (w *takeWhile) next(t *object.Thread) (object.Value, error) {
	if !w.reached {
		if item, err := w.advance(t); !w.reached {
			return item, err
		}
	}
	return object.Nil, nil
}

type compress struct {
	object.Header
	data, selectors object.Value
}

func (c *compress) start(t *object.Thread, args object.Args) (err error) {
	if c.data, err = t.Iter(args[0]); err == nil {
		c.selectors, err = t.Iter(args[1])
	}
	return err
}

func (c *compress) next(t *object.Thread) (object.Value, error) {
	for {
		item, err := t.Pull(c.data)
		if item.IsNil() {
			return object.Nil, err
		}
		held := t.Hold(item)
		selector, err := t.Pull(c.selectors)
		t.Release(held)
		if selector.IsNil() {
			return object.Nil, err
		}
		if selected, err := t.Truth(selector); selected || err != nil {
			return object.OrError(item, err)
		}
	}
}

func (c *compress) save(t *object.Thread) (args, state object.Value) {
	return t.Tuple(c.data, c.selectors), object.Nil
}

type islice struct {
	object.Header
	source                    object.Value // Nil once it is exhausted
	taken, wanted, stop, step int
}

const noStop = math.MaxInt

func (s *islice) start(t *object.Thread, args object.Args) (err error) {
	// bound gives a negative number for whatever will not do.
	bound := func(v object.Value, fallback int) int {
		if v.IsNilOrNone() {
			return fallback
		}
		if n, err := t.ToIndex(v, object.OverflowError); err == nil {
			return n
		}
		return -1
	}
	first, stop := args[1], args.Opt(2)
	if stop.IsNil() {
		first, stop = object.None, first
	}
	const advice = "for islice() must be None or an integer: 0 <= x <= sys.maxsize."
	s.stop, s.wanted, s.step = bound(stop, noStop), bound(first, 0), bound(args.Opt(3), 1)
	switch {
	case s.stop == -1:
		return t.Errorf(object.ValueError, "Stop argument "+advice)
	case s.stop < 0 || s.wanted < 0:
		return t.Errorf(object.ValueError, "Indices "+advice)
	case s.step < 1:
		return t.Errorf(object.ValueError, "Step for islice() must be a positive integer or None.")
	}
	s.source, err = t.Iter(args[0])
	return err
}

func (s *islice) next(t *object.Thread) (item object.Value, err error) {
	for !s.source.IsNil() && (s.taken < s.wanted || s.taken < s.stop) {
		if item, err = t.Pull(s.source); item.IsNil() {
			break
		}
		if s.taken++; s.taken > s.wanted {
			s.wanted += min(s.step, s.stop-s.wanted)
			return item, nil
		}
	}
	source := s.source
	s.source = object.Nil
	t.Hooks.LetGo(t, source)
	return object.Nil, err
}

func (s *islice) wrapped() *object.Value { return &s.source }

func (s *islice) save(t *object.Thread) (args, state object.Value) {
	if s.source.IsNil() {
		nothing := object.Make[object.ListIterator](t, object.ListIteratorType)
		return t.Tuple(nothing.Value(), t.Int(0)), t.Int(0)
	}
	stop := object.None
	if s.stop != noStop {
		stop = t.Int(s.stop)
	}
	return t.Tuple(s.source, t.Int(s.wanted), stop, t.Int(s.step)), t.Int(s.taken)
}

func (s *islice) restore(t *object.Thread, state object.Value) (err error) {
	s.taken, err = container.StateInt(t, state)
	return err
}
