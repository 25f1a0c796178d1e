package asyncio

import (
	"obtype/runtime/object"
	"obtype/runtime/vm"
)

// A step is the callback by which the loop runs a task as far as its next wait.
type step struct {
	object.Header
	task   *task
	thrown *object.Exception
	manner manner
}

type manner bool

const scheduled, eagerly manner = false, true

var stepType = object.Declare[step]("_asyncio.TaskStepMethWrapper", nil)

func newStep(t *thread, k *task, thrown *object.Exception, how manner) value {
	s := object.Make[step](t, stepType)
	s.task, s.thrown, s.manner = k, thrown, how
	return s.Value()
}

func defineStep(b *object.Builder) {
	b.Slots.Call = func(t *thread, self value, args []value, _ *object.Tuple) (value, error) {
		if err := t.CheckArgCount("step", len(args), 0, 0); err != nil {
			return object.Nil, err
		}
		s := object.As[step](self)
		if s.manner == eagerly {
			return object.None, s.task.advance(t, nil)
		}
		return object.None, s.task.step(t, s.thrown)
	}
	b.GetSet("__self__", "", func(_ *thread, self value) (value, error) { return object.As[step](self).task.Value(), nil }, nil)
}

// wakeUp is the callback that a task adds to the future that it waits for.
func wakeUp(t *thread, self value, args object.Args) (_ value, err error) {
	if isPlain(args[0]) {
		_, err = futureOf(args[0]).outcome(t)
	} else {
		_, err = t.CallMethod(args[0], "result")
	}
	thrown, _ := err.(*object.Exception)
	return object.None, taskOf(self).step(t, thrown)
}

type wakeUpDef struct{ def *object.NativeDef }

func (k *task) waker(t *thread) value {
	w := object.State[wakeUpDef](t)
	if w.def == nil {
		w.def = object.NewNativeDef("task_wakeup($self, future, /)", "", wakeUp)
	}
	return t.NewBuiltin(w.def, k.Value()).Value()
}

func (k *task) scheduleStep(t *thread, thrown *object.Exception) error {
	return k.callSoon(t, newStep(t, k, thrown, scheduled), object.Nil, k.context)
}

func (k *task) step(t *thread, thrown *object.Exception) error {
	s := stateOf(t)
	if k.phase != pending {
		return invalidState(t, "_step(): already done: "+t.ReprOr(k.Value()))
	} else if err := s.enter(t, k.loop, k.Value()); err != nil {
		return err
	}
	vm.SetInTask(k.coroutine, true)
	err := k.advance(t, thrown)
	vm.SetInTask(k.coroutine, false)
	if failure := s.leave(t, k.loop, k.Value()); err == nil {
		err = failure
	}
	return err
}

// advance resumes the coroutine once, and acts on what comes of that.
func (k *task) advance(t *thread, thrown *object.Exception) (err error) {
	s := stateOf(t)
	if k.mustCancel && (thrown == nil || !thrown.Type().IsSubtype(s.cancelledError)) {
		if thrown, err = k.cancelledError(t); err != nil {
			return err
		}
	}
	k.mustCancel, k.awaited = false, object.Nil
	var yielded value
	switch {
	case thrown != nil:
		yielded, err = t.CallMethod(k.coroutine, "throw", thrown.Value())
	case k.coroutine.Exact() == object.KindCoroutine:
		yielded, err = t.CallSpecial(k.coroutine, t.Name(nameSend), object.None)
	default:
		yielded, err = t.CallMethod(k.coroutine, "send", object.None)
	}
	if err == nil {
		return k.waitFor(t, yielded)
	}
	delete(s.scheduled.own, k)
	switch e, returned := err.(*object.Exception), t.Matches(err, object.StopIteration); {
	case returned && k.mustCancel:
		k.mustCancel = false
		_, err = k.cancel(t, k.cancelMessage)
	case returned:
		err = k.setResult(t, e.Slot(object.StopIterationValue).Or(object.None))
	case e.Type().IsSubtype(s.cancelledError):
		k.cancellation = e
		_, err = k.cancel(t, object.Nil)
	default:
		// A request to stop must reach whoever runs the loop.
		if err = k.setException(t, e.Value()); err == nil && (t.Matches(e, object.KeyboardInterrupt) || t.Matches(e, object.SystemExit)) {
			err = e
		}
	}
	return err
}

// describeYield says whether a coroutine yielded a future, and if so which loop's and whether through await.
func describeYield(t *thread, v value) (loop value, blocking bool, err error) {
	if isPlain(v) {
		return futureOf(v).loop, futureOf(v).blocking, nil
	}
	flag, err := t.OptionalAttrString(v, "_asyncio_future_blocking")
	if err != nil || flag.IsNilOrNone() {
		return object.Nil, false, err
	}
	if loop, err = callLibrary(t, "asyncio.futures", "_get_loop", v); err == nil {
		blocking, err = t.Truth(flag)
	}
	return loop, blocking, err
}

// waitFor arranges the next step, after the coroutine has yielded v.
func (k *task) waitFor(t *thread, v value) error {
	if v.IsNone() {
		return k.scheduleStep(t, nil)
	}
	self := k.Value()
	refuse := func(format string, args ...any) error {
		message, err := t.Sprintf(format, args...)
		if err != nil {
			return err
		}
		return k.scheduleStep(t, t.Raise(object.RuntimeError, message).(*object.Exception))
	}
	loop, blocking, err := describeYield(t, v)
	switch {
	case err != nil:
		return err
	case loop.IsNil() && v.Kind() == object.KindGenerator:
		return refuse("yield was used instead of yield from for generator in task %s with %s", self, v)
	case loop.IsNil():
		return refuse("Task got bad yield: %s", v)
	case !loop.Is(k.loop):
		return refuse("Task %s got Future %s attached to a different loop", self, v)
	case !blocking:
		return refuse("yield was used instead of yield from in task %s with %s", self, v)
	case v.Is(self):
		return refuse("Task cannot await on itself: %s", self)
	}
	if err := k.subscribe(t, v); err != nil {
		return err
	}
	if k.awaited = v; k.mustCancel {
		passedOn, err := k.cancelAwaited(t, k.cancelMessage)
		k.mustCancel = !passedOn
		return err
	}
	return nil
}

func (k *task) subscribe(t *thread, v value) error {
	if isPlain(v) {
		futureOf(v).blocking = false
		return futureOf(v).addCallback(t, k.waker(t), k.context)
	}
	if err := t.SetAttrString(v, "_asyncio_future_blocking", object.False); err != nil {
		return err
	}
	add, err := t.GetAttrString(v, "add_done_callback")
	if err == nil {
		_, err = t.CallKw(add, []value{k.waker(t), k.context}, stateOf(t).contextKeyword)
	}
	return err
}
