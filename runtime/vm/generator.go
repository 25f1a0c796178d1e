package vm

import (
	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

// generator is a generator, a coroutine or an async generator: a frame that can be resumed.
type generator struct {
	object.Header
	frame          *frame // nil once it has ended
	code           *object.Code
	name, qualName *object.Str
	handling       object.Handling
	loop           *value `ref:"-"` // the register of the loop that owns it, if one does
	state          generatorState
	inTask         bool
	owned, watched bool

	// These are for async generators.
	hooked, closed, awaited bool
	finalizer               value
}

type generatorState uint8

const (
	created generatorState = iota
	suspended
	running
	ended
)

func generatorOf(f *frame) *generator { return object.As[generator](f.Generator.Value()) }

func (g *generator) noun() string {
	switch g.Exact() {
	case object.KindCoroutine:
		return "coroutine"
	case object.KindAsyncGenerator:
		return "async generator"
	}
	return "generator"
}

// makeGenerator ends the call of a generator function, and hands its frame to the result.
func makeGenerator(t *thread, f *frame, _ *instr) (*instr, error) {
	kind := object.KindGenerator
	switch flags := f.Code.Flags; {
	case flags&bytecode.AsyncGenerator != 0:
		kind = object.KindAsyncGenerator
	case flags&bytecode.Coroutine != 0:
		kind = object.KindCoroutine
	}
	g := object.MakeExact[generator](t, kind)
	g.frame, g.code, g.name, g.qualName = f, f.Code, f.Func.Name, f.Func.QualName
	g.owned = isOwnedByCaller(f)
	cleanup := programOf(f.Code).cleanup
	if kind == object.KindAsyncGenerator || cleanup != nil && cleanup.isNeeded(t, f.Func) || t.Traced() || kind == object.KindCoroutine && !isAwaitedAtOnce(f) {
		g.watch(t)
	}
	suspend(t, f)
	f.Generator, f.Back = &g.Header, nil
	return deliver(t, f.Caller, g.Value())
}

func (g *generator) watch(t *thread) {
	if t.Hooks.Watch != nil && !g.watched {
		g.watched = true
		t.Hooks.Watch(t, &g.Header)
	}
}

// isAwaitedAtOnce reports whether the coroutine that a frame is making cannot go unawaited.
func isAwaitedAtOnce(f *frame) bool {
	if f.Caller != toInstruction {
		return false
	}
	next := current(f.Back).next()
	return next.op != opTrap && bytecode.Op(f.Back.Code.Code.Code[next.Offset]) == bytecode.GetAwaitable && next.a == current(f.Back).a
}

// enter makes the generator's frame the running one, at the instruction where it stopped.
func (g *generator) enter(t *thread, caller uint8) error {
	if t.CanCallFast() {
		g.push(t, caller)
		g.frame.Watches = t.Watches
		return nil
	}
	err := enter(t, g.frame, caller)
	if err == nil {
		g.state, g.handling.Outer, t.Handling = running, t.Handling, &g.handling
	}
	return err
}

// push is enter where the thread can call fast.
func (g *generator) push(t *thread, caller uint8) {
	f := g.frame
	t.Depth++
	g.state, f.Caller, f.Back, t.Frame, g.handling.Outer, t.Handling = running, caller, t.Frame, f, t.Handling, &g.handling
}

func (g *generator) resumeInLoop(t *thread, sent value) (*instr, error) {
	if err := g.enter(t, toLoop); err != nil {
		return nil, err
	}
	return current(g.frame).finish(g.frame, sent, nil)
}

func yield(t *thread, f *frame, in *instr) (*instr, error) {
	result := *registersOf(f).at(in.b)
	generatorOf(f).pause(t)
	return deliver(t, f.Caller, result)
}

// pause undoes enter.
func (g *generator) pause(t *thread) {
	f := g.frame
	t.Depth--
	g.state, t.Frame, t.Handling, g.handling.Outer, f.Back = suspended, f.Back, g.handling.Outer, nil, nil
}

func (g *generator) ended(t *thread) {
	t.Handling = g.handling.Outer
	g.detach()
}

func (g *generator) detach() {
	g.frame.Generator = nil
	g.state, g.frame, g.handling = ended, nil, object.Handling{}
}

// abandon ends a generator that is not running, without running it.
func (g *generator) abandon(t *thread) {
	if f := g.frame; f != nil {
		g.detach()
		clear(f.Registers[:len(f.Code.Locals)])
		retire(t, f)
	}
}

// resume runs the generator until it yields or, with done, returns. It is sent a value, or else thrown an exception.
func (g *generator) resume(t *thread, sent value, thrown error) (result value, done bool, err error) {
	switch {
	case g.state == created && thrown == nil && !sent.IsNone():
		return object.Nil, false, t.Errorf(object.TypeError, "can't send non-None value to a just-started %s", g.noun())
	case g.state == running:
		return object.Nil, false, t.Errorf(object.ValueError, "%s already executing", g.noun())
	case g.state == ended && g.Exact() == object.KindCoroutine:
		return object.Nil, false, t.Errorf(object.RuntimeError, "cannot reuse already awaited coroutine")
	case g.state == ended:
		return object.None, true, thrown
	}
	if err = t.Enter(""); err != nil {
		return object.Nil, false, err
	}
	f := g.frame
	if err = g.enter(t, toGo); err == nil {
		var in *instr
		if thrown == nil {
			in, _ = current(f).finish(f, sent, nil)
		} else {
			if handled := g.handling.Exception; handled != nil {
				thrown.(*object.Exception).Chain(handled)
			}
			in, err = unwind(t, nil, thrown)
		}
		if in != nil {
			result, err = run(t, in, nil)
		}
	}
	t.Leave()
	return result, g.state == ended, err
}

func nextOfGenerator(t *thread, self value) (value, error) { return NextNotTaken(t, self, nil) }

// NextNotTaken is a generator's Next slot, but it first offers items to take, which spares the generator a pause.
// Take must run no Python code. Any item may go unoffered.
func NextNotTaken(t *thread, self value, take func(item value) bool) (result value, err error) {
	g := object.As[generator](self)
	if f := g.frame; g.state <= suspended && t.CanCallFast() && t.Enter("") == nil {
		g.push(t, toGo)
		f.Watches, *registersOf(f).at(current(f).a) = t.Watches, object.None
		result, err = run(t, current(f).next(), take)
		t.Leave()
	} else {
		result, _, err = g.resume(t, object.None, nil)
	}
	switch {
	case err != nil:
		return object.Nil, err
	case g.state != ended:
		return result, nil
	case result.IsNone():
		return object.Nil, nil
	}
	return object.Nil, stopWith(t, result)
}

// asStep turns the outcome of resume into that of send or throw.
func (g *generator) asStep(t *thread, result value, done bool, err error) (value, error) {
	switch {
	case err != nil:
		return object.Nil, err
	case !done:
		return result, nil
	case g.Exact() == object.KindAsyncGenerator:
		return object.Nil, t.Raise(object.StopAsyncIteration)
	}
	return object.Nil, stopWith(t, result)
}

func stopWith(t *thread, result value) error {
	if result.IsNone() {
		return t.Raise(object.StopIteration)
	}
	return t.Raise(object.StopIteration, result)
}

func stopValue(err error) value {
	return err.(*object.Exception).Slot(object.StopIterationValue).Or(object.None)
}

func (g *generator) send(t *thread, sent value) (value, error) {
	result, done, err := g.resume(t, sent, nil)
	return g.asStep(t, result, done, err)
}

// delegate returns the iterator that the generator is waiting on in "yield from" or "await", or Nil.
func (g *generator) delegate() value {
	if g.state != suspended || current(g.frame).sub == 0 {
		return object.Nil
	}
	return *registersOf(g.frame).at(current(g.frame).c)
}

// throw raises in the generator what args describe, as its throw method does.
// The delegate hears first; GeneratorExit closes it if closing is set.
func (g *generator) throw(t *thread, args []value, closing bool) (value, error) {
	var thrown error
	switch inner := g.delegate(); {
	case inner.IsNil():
	case closing && isGeneratorExit(t, args[0]):
		thrown = g.closeDelegate(t, inner)
	default:
		result, err := g.throwIntoDelegate(t, inner, args, closing)
		if !result.IsNil() {
			return result, nil
		}
		thrown = err
	}
	if thrown == nil {
		e, err := exceptionToThrow(t, args)
		if err != nil {
			return object.Nil, err
		}
		thrown = e
	}
	result, done, err := g.resume(t, object.None, thrown)
	return g.asStep(t, result, done, err)
}

func isGeneratorExit(t *thread, v value) bool {
	class := t.TypeOf(v)
	if object.IsExceptionClass(v) {
		class = v.AsType()
	}
	return class.IsSubtype(t.Type(object.GeneratorExit))
}

// throwIntoDelegate returns Nil and no error if the delegate has no throw method.
func (g *generator) throwIntoDelegate(t *thread, inner value, args []value, closing bool) (value, error) {
	if err := t.Enter(""); err != nil {
		return object.Nil, err
	}
	outer := t.Frame
	g.state, g.frame.Back, t.Frame = running, outer, g.frame
	defer func() {
		g.state, g.frame.Back, t.Frame = suspended, nil, outer
		t.Leave()
	}()
	if kind := inner.Exact(); kind == object.KindGenerator || kind == object.KindCoroutine {
		return object.As[generator](inner).throw(t, args, closing)
	}
	method, err := t.OptionalAttrString(inner, "throw")
	if method.IsNil() {
		return object.Nil, err
	}
	return t.Call(method, args...)
}

func (g *generator) closeDelegate(t *thread, inner value) error {
	method, err := t.OptionalAttrString(inner, "close")
	if err != nil {
		t.Hooks.Unraisable(t, err, "", inner)
	}
	if method.IsNil() {
		return nil
	}
	g.state = running
	_, err = t.Call(method)
	g.state = suspended
	return err
}

// exceptionToThrow reads throw's arguments: an exception, or a class with a value and a traceback.
func exceptionToThrow(t *thread, args object.Args) (e *object.Exception, err error) {
	first, detail, traceback := args[0], args.Opt(1), args.Opt(2)
	switch {
	case !traceback.IsNilOrNone() && traceback.Kind() != object.KindTraceback:
		return nil, t.Errorf(object.TypeError, "throw() third argument must be a traceback object")
	case first.Kind() == object.KindException && !detail.IsNilOrNone():
		return nil, t.Errorf(object.TypeError, "instance exception may not have a separate value")
	case first.Kind() == object.KindException:
		e = first.Exception()
		e.Expose()
	case !object.IsExceptionClass(first):
		return nil, t.Errorf(object.TypeError, "exceptions must be classes or instances deriving from BaseException, not %s", t.TypeName(first))
	default:
		e, err = t.ExceptionFrom(first.AsType(), detail)
	}
	if err != nil {
		return err.(*object.Exception), nil // the failure is thrown in its place
	}
	if !traceback.IsNilOrNone() {
		e.Traceback = object.As[object.Traceback](traceback)
	}
	return e, nil
}

func (g *generator) close(t *thread) error {
	if g.state == created || g.state == ended {
		g.abandon(t)
		return nil
	}
	defer closeIfOwned(t, g.source())
	var thrown error
	if inner := g.delegate(); !inner.IsNil() {
		thrown = g.closeDelegate(t, inner)
	}
	if thrown == nil {
		thrown = t.Raise(object.GeneratorExit)
	}
	_, done, err := g.resume(t, object.None, thrown)
	switch {
	case err == nil && !done:
		return t.Errorf(object.RuntimeError, "%s ignored GeneratorExit", g.noun())
	case t.Matches(err, object.GeneratorExit):
		return nil
	}
	return err
}

// disguiseStop keeps a StopIteration that escapes a generator from passing for its end.
func disguiseStop(t *thread, f *frame, e *object.Exception) *object.Exception {
	g, name := generatorOf(f), "StopIteration"
	if g.Exact() == object.KindAsyncGenerator && t.Matches(e, object.StopAsyncIteration) {
		name = "StopAsyncIteration"
	} else if !t.Matches(e, object.StopIteration) {
		return e
	}
	return object.Because(t.Errorf(object.RuntimeError, "%s raised %s", g.noun(), name), e).(*object.Exception)
}
