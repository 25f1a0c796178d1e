package vm

import (
	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

// send is one step of "yield from" or "await": it sends a to b, and jumps when b returns.
func send(t *thread, f *frame, in *instr) (*instr, error) {
	r := registersOf(f)
	receiver, sent := *r.at(in.b), *r.at(in.a)
	var result value
	var err error
	switch kind := receiver.Exact(); {
	case kind == object.KindGenerator || kind == object.KindCoroutine:
		g := object.As[generator](receiver)
		if g.state == suspended || g.state == created && sent.IsNone() {
			return g.resumeInLoop(t, sent)
		}
		result, err = g.send(t, sent)
	case t.TypeOf(receiver).Spec() == asendType && !t.Traced():
		step := object.As[asyncStep](receiver)
		if result, err = step.advance(t, sent); err == nil && step.gaveItem {
			*r.at(in.a) = result
			return in.target, nil
		}
	case sent.IsNone() && t.IsIterator(receiver):
		result, err = t.TypeOf(receiver).Slots.Next(t, receiver)
	default:
		result, err = t.CallMethod(receiver, "send", sent)
	}
	switch {
	case t.Matches(err, object.StopIteration):
		*r.at(in.a) = stopValue(err)
		return in.target, nil
	case result.IsNil() && err == nil:
		*r.at(in.a) = object.None
		return in.target, nil
	}
	return in.finish(f, result, err)
}

// cleanupThrow takes a delegate's StopIteration, after throw or close, as its return.
func cleanupThrow(t *thread, f *frame, in *instr) (*instr, error) {
	stack := in.stack(f, 3)
	e := stack[2].Exception()
	if !t.Matches(e, object.StopIteration) {
		return in, e
	}
	stack[0], stack[1] = object.None, stopValue(e)
	return in.next(), nil
}

func getYieldFromIter(t *thread, f *frame, in *instr) (*instr, error) {
	v := in.stack(f, 1)[0]
	if v.Exact() != object.KindCoroutine {
		iterator, err := t.Iter(v)
		if err == nil && f.Generator != nil {
			generatorOf(f).noteDelegate(t, v, iterator)
		}
		return in.finish(f, iterator, err)
	}
	if f.Code.Flags&(bytecode.Coroutine|bytecode.IterableCoroutine) == 0 {
		return nil, t.Errorf(object.TypeError, "cannot 'yield from' a coroutine object in a non-coroutine generator")
	}
	return in.next(), nil
}

func isCoroutine(v value) bool {
	return v.Exact() == object.KindCoroutine ||
		v.Exact() == object.KindGenerator && object.As[generator](v).code.Flags&bytecode.IterableCoroutine != 0
}

// Awaitable returns the iterator, or the coroutine, that "await v" drives.
func Awaitable(t *thread, v value) (value, error) {
	if isCoroutine(v) {
		return v, nil
	}
	await := t.TypeOf(v).Slots.Await
	if await == nil {
		return object.Nil, t.Errorf(object.TypeError, "object %s can't be used in 'await' expression", t.TypeName(v))
	}
	switch iterator, err := await(t, v); {
	case err != nil:
		return object.Nil, err
	case isCoroutine(iterator):
		return object.Nil, t.Errorf(object.TypeError, "__await__() returned a coroutine")
	case !t.IsIterator(iterator):
		return object.Nil, t.Errorf(object.TypeError, "__await__() returned non-iterator of type '%s'", t.TypeName(iterator))
	default:
		return iterator, nil
	}
}

// getAwaitable has in arg whether the value comes from __aenter__ (1) or __aexit__ (2).
func getAwaitable(t *thread, f *frame, in *instr) (*instr, error) {
	v := in.stack(f, 1)[0]
	if in.arg != 0 && !isCoroutine(v) && t.TypeOf(v).Slots.Await == nil {
		method := [...]object.Name{nameAsyncEnter, nameAsyncExit}[in.arg-1]
		return nil, t.Errorf(object.TypeError, "'async with' received an object from %s that does not implement __await__: %s", method, t.TypeName(v))
	}
	iterator, err := Awaitable(t, v)
	if iterator.Exact() == object.KindCoroutine && !object.As[generator](iterator).delegate().IsNil() {
		err = t.Errorf(object.RuntimeError, "coroutine is being awaited already")
	}
	return in.finish(f, iterator, err)
}

func getAIter(t *thread, f *frame, in *instr) (*instr, error) {
	v := in.stack(f, 1)[0]
	aiter := t.TypeOf(v).Slots.AIter
	if aiter == nil {
		return nil, t.Errorf(object.TypeError, "'async for' requires an object with __aiter__ method, got %s", t.TypeName(v))
	}
	iterator, err := aiter(t, v)
	if err == nil && t.TypeOf(iterator).Slots.ANext == nil {
		err = t.Errorf(object.TypeError, "'async for' received an object from __aiter__ that does not implement __anext__: %s", t.TypeName(iterator))
	}
	return in.finish(f, iterator, err)
}

func getANext(t *thread, f *frame, in *instr) (*instr, error) {
	stack := in.stack(f, 2)
	anext := t.TypeOf(stack[0]).Slots.ANext
	if anext == nil {
		return nil, t.Errorf(object.TypeError, "'async for' requires an iterator with __anext__ method, got %s", t.TypeName(stack[0]))
	}
	step, err := anext(t, stack[0])
	if err != nil {
		return nil, err
	}
	if stack[1], err = Awaitable(t, step); err != nil {
		return nil, object.Because(t.Errorf(object.TypeError, "'async for' received an invalid object from __anext__: %s", t.TypeName(step)), err)
	}
	return in.next(), nil
}

func endAsyncFor(t *thread, f *frame, in *instr) (*instr, error) {
	if e := in.stack(f, 2)[1].Exception(); !t.Matches(e, object.StopAsyncIteration) {
		return in, e
	}
	return in.next(), nil
}
