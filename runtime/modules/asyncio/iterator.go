package asyncio

import "obtype/runtime/object"

// An iterator is what awaiting a future drives: it yields the future once, and then returns its result.
type iterator struct {
	object.Header
	future *future // nil once closed
}

var iteratorType = object.Declare[iterator]("_asyncio.FutureIter", nil)

func newIterator(t *thread, self value) (value, error) {
	it := object.Make[iterator](t, iteratorType)
	it.future = futureOf(self)
	return it.Value(), it.future.checkReady(t)
}

func advance(t *thread, self value) (value, error) {
	f := object.As[iterator](self).future
	switch {
	case f == nil:
		return object.Nil, nil
	case f.phase == pending && f.blocking:
		return object.Nil, t.Errorf(object.RuntimeError, "await wasn't used with future")
	case f.phase == pending:
		f.blocking = true
		return f.Value(), nil
	}
	result, err := f.outcome(t)
	if err == nil && !result.IsNone() {
		err = t.Raise(object.StopIteration, result)
	}
	return object.Nil, err
}

func defineIterator(b *object.Builder) {
	b.Slots.Iter, b.Slots.Next = object.SelfIter, advance
	b.Method("send($self, value, /)", "Advance the iterator; the value is ignored.", func(t *thread, self value, _ object.Args) (value, error) {
		next, err := advance(t, self)
		if next.IsNil() && err == nil {
			err = t.Raise(object.StopIteration)
		}
		return next, err
	})
	b.Method("throw($self, type, value=None, traceback=None, /)", "Close the iterator and raise an exception.", throw)
	b.Method("close($self, /)", "Close the iterator.", func(_ *thread, self value, _ object.Args) (value, error) {
		object.As[iterator](self).future = nil
		return object.None, nil
	})
}

func throw(t *thread, self value, args object.Args) (_ value, err error) {
	thrown, detail, tb := args[0], args.Opt(1), args.Opt(2)
	if !detail.IsNil() {
		if err := t.Warnf(object.DeprecationWarning, "the (type, exc, tb) signature of throw() is deprecated, use the single-arg signature instead."); err != nil {
			return object.Nil, err
		}
	}
	switch isClass := object.IsExceptionClass(thrown); {
	case !tb.IsNilOrNone() && tb.Kind() != object.KindTraceback:
		err = t.Errorf(object.TypeError, "throw() third argument must be a traceback")
	case isClass && detail.IsNilOrNone():
		thrown, err = t.Call(thrown)
	case isClass && t.TypeOf(detail).IsSubtype(thrown.AsType()):
		thrown = detail
	case isClass:
		thrown, err = t.Call(thrown, detail)
	case thrown.Kind() == object.KindException && !detail.IsNilOrNone():
		err = t.Errorf(object.TypeError, "instance exception may not have a separate value")
	}
	if err != nil {
		return object.Nil, err
	} else if thrown.Kind() != object.KindException {
		return object.Nil, t.Errorf(object.TypeError, "exceptions must be classes deriving BaseException or instances of such a class")
	}
	if !tb.IsNilOrNone() {
		thrown.Exception().Traceback = object.As[object.Traceback](tb)
	}
	object.As[iterator](self).future = nil
	return object.Nil, thrown.Exception()
}
