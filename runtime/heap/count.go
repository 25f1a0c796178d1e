package heap

import (
	"slices"

	"obtype/runtime/object"
	"obtype/runtime/vm"
)

// ImmortalCount is the reference count that CPython 3.12 reports for an object that never goes.
const ImmortalCount = 1<<32 - 1

// IsImmortal reports whether CPython 3.12 has stopped counting references to v.
func IsImmortal(t *thread, v value) bool {
	if t.Dialect.Mortal {
		return false
	}
	switch v.Exact() {
	case object.KindInt:
		return v.IsInt() && v.Is(t.Int(v.Int()))
	case object.KindFloat:
		return false
	case object.KindStr:
		return len(v.Str().S) <= 2 && t.NewStr(v.Str().S) == v.Str() || t.IsInterned(v.Str()) && isName(t, v)
	case object.KindBytes:
		return len(v.Bytes().S) <= 1
	case object.KindTuple:
		return v.Tuple().Len() == 0
	case object.KindType:
		return !v.AsType().Has(object.FlagHeapType)
	}
	return !v.IsHeap()
}

// isName reports whether code or a native namespace uses an interned string as a name, which makes it immortal.
func isName(t *thread, s value) bool {
	for _, root := range t.NativeTypes() {
		if root.Dict.FindStr(s.Str()) >= 0 {
			return true
		}
	}
	return t.Builtins.FindStr(s.Str()) >= 0 || slices.ContainsFunc(Of(t).Objects(t), func(v value) bool {
		if v.Exact() != object.KindCode {
			return false
		}
		code, name := object.As[object.Code](v), s.Str().S
		return slices.Contains(code.Names, name) || slices.Contains(code.Locals, name) || code.Name == name
	})
}

// Holder is one holder of an object, and how many references it has to it.
type Holder struct {
	// Object is Nil for the interpreter itself; a running frame is given as its frame object.
	Object value
	Count  int
	// InCycle says that the holder is itself garbage, waiting for a collection.
	InCycle bool
}

// Holders returns who refers to v, nearest the running code first.
func (l *Lifetimes) Holders(t *thread, v value) []Holder {
	w, reachable := l.everything(t, object.KindStr)
	return l.holdersIn(w, reachable, v)
}

// holdersPastLibrary is Holders without a walk through the library. It declines if that may hold v, or lead to a holder.
func (l *Lifetimes) holdersPastLibrary(t *thread, v value) (_ []Holder, ok bool) {
	if l.t = t; !isBranch(v) || isConstant(v) {
		return nil, false
	}
	if l.renewLibrary(new(int)); l.library == nil || l.library.has(v) {
		return nil, false
	}
	w := &walk{graph: &l.graph, follow: isBranch, library: l.library}
	w.fromRoots()
	w.from(l.cycles)
	holders, known := l.holdersIn(w, len(w.queue), v), len(w.queue)
	l.library.noteWalk(w.cost)
	l.counting += l.library.findChanges()
	for _, member := range l.library.open {
		referents := l.referents(member)
		if slices.Contains(referents, v) {
			return nil, false
		}
		w.from(referents)
	}
	return holders, !slices.ContainsFunc(w.queue[known:], func(s step) bool { return slices.Contains(l.referents(s.object.Value()), v) })
}

// holdersIn looks among the roots and the steps of a walk, of which the first reachable are not garbage.
func (l *Lifetimes) holdersIn(w *walk, reachable int, v value) (holders []Holder) {
	l.counting += w.cost
	note := func(holder Holder, referents []value) {
		for _, referent := range referents {
			if referent == v {
				holder.Count++
			}
		}
		if holder.Count > 0 {
			holders = append(holders, holder)
		}
	}
	EachFrame(l.t, func(f, calling *object.Frame) {
		l.found = l.found[:0]
		l.addFrame(f, calling)
		note(Holder{Object: f.Value()}, l.found)
	})
	note(Holder{}, l.farRoots())
	for i, s := range w.queue {
		note(Holder{Object: s.object.Value(), InCycle: i >= reachable}, l.referents(s.object.Value()))
	}
	return holders
}

// everything walks to all objects but those of some kinds; the first reachable of them are not garbage.
func (l *Lifetimes) everything(t *thread, skipped ...object.Kind) (w *walk, reachable int) {
	l.t = t
	w = &walk{graph: &l.graph, follow: func(v value) bool { return !slices.Contains(skipped, v.Exact()) }}
	w.fromRoots()
	reachable = len(w.queue)
	w.from(l.cycles)
	return w, reachable
}

// CountOfArgument is sys.getrefcount, whose argument may be in the hands of a built-in such as map.
func (l *Lifetimes) CountOfArgument(t *thread, v value) int {
	count := l.Count(t, v)
	if f := t.Frame; f != nil && count != ImmortalCount && !vm.IsUnpackingArguments(f) {
		if stack := vm.AppendStack(t, nil, f, nil); !vm.IsAtCall(f) || len(stack) == 0 || !stack[len(stack)-1].Is(v) {
			count++
		}
	}
	return count
}

// Count counts the references to v.
func (l *Lifetimes) Count(t *thread, v value) (count int) {
	if IsImmortal(t, v) {
		return ImmortalCount
	}
	holders, ok := l.holdersPastLibrary(t, v)
	if !ok {
		l.wholeWalks++
		holders = l.Holders(t, v)
	}
	for _, holder := range holders {
		count += holder.Count
	}
	if l.Script != nil && isLiteralOf(l.Script.Value(), v) {
		count++
	}
	return max(count+heldByCalls(t, v), 1)
}

// heldByCalls counts the references that CPython's C code has to an object while that is being made, entered or ended.
func heldByCalls(t *thread, v value) (count int) {
	EachFrame(t, func(f, _ *object.Frame) {
		if f.Code.ArgCount == 0 || vm.Variable(f, 0) != v {
			return
		}
		if name := f.Code.Name; name != "__init__" && name != "__del__" {
			if vm.CalledByWith(f) {
				count++ // a bound method
			}
			return
		}
		if f.Back != nil && f.Back.Code.Name == f.Code.Name && f.Back.Code.ArgCount > 0 && vm.Variable(f.Back, 0) == v {
			return // a subclass has called it
		}
		if vm.CalledFromGo(f) && (f.Code.Name == "__del__" || slices.Contains(t.Borrowed(), v)) {
			count++
		}
		if t.Dialect.UnboundMethods {
			count += 2 // a bound method, and a tuple of arguments
		}
	})
	return count
}

// isLiteralOf reports whether v is written out in a code object or in a constant tuple.
func isLiteralOf(outer, v value) bool {
	switch outer.Exact() {
	case object.KindCode:
		outer = object.As[object.Code](outer).Constants.Value()
	case object.KindTuple:
	default:
		return false
	}
	return slices.ContainsFunc(outer.Tuple().Items, func(item value) bool {
		return item == v && v.Exact() != object.KindCode || isLiteralOf(item, v)
	})
}

// Objects returns every object that can be found, strings aside.
func (l *Lifetimes) Objects(t *thread) []value { return l.objectsExcept(t, object.KindStr) }

func (l *Lifetimes) objectsExcept(t *thread, skipped ...object.Kind) []value {
	w, _ := l.everything(t, skipped...)
	objects := make([]value, len(w.queue))
	for i, s := range w.queue {
		objects[i] = s.object.Value()
	}
	return objects
}

// Referents returns the objects that v holds.
func (l *Lifetimes) Referents(t *thread, v value) []value {
	if l.t = t; !v.IsHeap() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(l.referents(v)), value.IsNil)
}

// SizeOf is sys.getsizeof: __sizeof__, and what CPython keeps in front of the object.
func SizeOf(t *thread, v value) (int, error) {
	const collectorHeader, managedHeader = 16, 16
	result, err := t.CallSpecial(v, t.Intern("__sizeof__"))
	switch {
	case err != nil:
		return 0, err
	case result.IsNil():
		return 0, t.Errorf(object.TypeError, "Type %s doesn't define __sizeof__", t.TypeName(v))
	case result.Kind() != object.KindInt:
		return 0, t.Errorf(object.TypeError, "an integer is required")
	}
	size, err := t.ToInt(result)
	if size < 0 {
		return 0, t.Errorf(object.ValueError, "__sizeof__() should return >= 0")
	}
	class := t.TypeOf(v)
	if class.Has(object.FlagGC) {
		size += collectorHeader
	}
	if class.Has(object.FlagManagedDict | object.FlagManagedWeakRef) {
		size += managedHeader
	}
	return size, err
}

// IsFinalized reports whether v has had its __del__ run.
func (l *Lifetimes) IsFinalized(t *thread, v value) bool {
	return t.TypeOf(v).SlotIsDynamic(object.SlotFinalize) &&
		!slices.ContainsFunc(l.watched, func(w *watch) bool { return w.object == v.Header() && w.finalizes })
}
