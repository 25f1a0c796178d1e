package asyncio

import (
	"strconv"

	"obtype/runtime/modules/contextvars"
	"obtype/runtime/object"
)

// A task is a future that runs a coroutine, and ends as that does.
type task struct {
	future
	coroutine, context value
	name               value // an int until it is asked for
	awaited            value // the future that the coroutine is waiting for, or Nil
	cancelRequests     int
	// mustCancel says that the next step throws CancelledError.
	mustCancel, warnIfAbandoned bool
}

var taskType = object.Declare[task]("_asyncio.Task", futureType)

func init() {
	taskType.Unfinished = func(h *object.Header) bool {
		return taskOf(h.Value()).phase == pending || taskOf(h.Value()).unretrieved
	}
}

func taskOf(v value) *task { return object.As[task](v) }

func initTask(t *thread, self value, args object.Args) (value, error) {
	k, s := taskOf(self), stateOf(t)
	coroutine, name, context := args[0], args.Opt(2), args.Opt(3)
	eager, err := t.Flag(args.Opt(4), false)
	if err == nil {
		err = k.init(t, args.Opt(1))
	}
	if err == nil && coroutine.Exact() != object.KindCoroutine {
		err = checkCoroutine(t, coroutine)
	}
	if err != nil {
		return object.Nil, err
	}
	if name.IsNilOrNone() {
		s.tasksNamedSoFar++
		name = t.Int(s.tasksNamedSoFar)
	} else if name, err = object.StrResult(t.ToStr(name)); err != nil {
		return object.Nil, err
	}
	if context.IsNilOrNone() {
		context = contextvars.Copy(t)
	}
	*k = task{future: k.future, coroutine: coroutine, context: context, name: name, warnIfAbandoned: true}
	if k.Type().Spec() == taskType {
		watch(t, &k.future)
	}
	if eager {
		if running, err := t.CallMethod(k.loop, "is_running"); err != nil {
			return object.Nil, err
		} else if running.IsTrue() {
			return object.None, k.startEagerly(t, s)
		}
	}
	if err := k.scheduleStep(t, nil); err != nil {
		return object.Nil, err
	}
	s.scheduled.own[k] = struct{}{}
	return object.None, nil
}

func checkCoroutine(t *thread, v value) error {
	answer, err := callLibrary(t, "asyncio.coroutines", "iscoroutine", v)
	if err == nil && !answer.IsTrue() {
		err = t.Errorf(object.TypeError, "a coroutine was expected, got %s", t.ReprOr(v))
	}
	return err
}

func (k *task) startEagerly(t *thread, s *state) error {
	previous, err := s.swap(t, k.loop, k.Value())
	if err != nil {
		return err
	}
	s.scheduled.own[k] = struct{}{}
	_, err = t.CallMethod(k.context, "run", newStep(t, k, nil, eagerly))
	if _, failure := s.swap(t, k.loop, previous); err == nil {
		err = failure
	}
	if k.phase != pending {
		k.coroutine = object.Nil
	}
	return err
}

func (k *task) cancelAwaited(t *thread, message value) (bool, error) {
	cancel, err := t.GetAttrString(k.awaited, "cancel")
	if err != nil {
		return false, err
	}
	answer, err := t.CallKw(cancel, []value{message.Or(object.None)}, stateOf(t).messageKeyword)
	if err != nil {
		return false, err
	}
	return t.Truth(answer)
}

func cancelTask(t *thread, self value, args object.Args) (value, error) {
	k := taskOf(self)
	if k.unretrieved = false; k.phase != pending {
		return object.False, nil
	}
	k.cancelRequests++
	if !k.awaited.IsNil() {
		if passedOn, err := k.cancelAwaited(t, args.Opt(0)); passedOn || err != nil {
			return object.True, err
		}
	}
	k.mustCancel, k.cancelMessage = true, args.Opt(0)
	return object.True, nil
}

func finalizeTask(t *thread, self value) error {
	k := taskOf(self)
	defer delete(stateOf(t).scheduled.own, k)
	if k.phase == pending && k.warnIfAbandoned {
		return k.complain(t, "Task was destroyed but it is pending!", map[string]value{"task": self})
	}
	return finalizeFuture(t, self)
}

func defineTask(b *object.Builder) {
	const signature = "Task(coro, *, loop=None, name=None, context=None, eager_start=False)"
	b.Doc(signature + "\n--\n\nA future that runs a coroutine on an event loop.")
	b.Slots.New, b.Slots.Finalize = object.NewEmpty[task], finalizeTask
	b.Slots.Iter, b.Slots.Await = newIterator, newIterator
	b.Initializer(signature, initTask)
	b.Slots.Repr = func(t *thread, self value) (value, error) {
		return callLibrary(t, "asyncio.base_tasks", "_task_repr", self)
	}
	for _, name := range []string{"set_result", "set_exception"} {
		b.Method(name+"($self, value, /)", "Refuse: only its coroutine ends a task.", func(t *thread, _ value, _ object.Args) (value, error) {
			return object.Nil, t.Errorf(object.RuntimeError, "Task does not support %s operation", name)
		})
	}
	b.Method("cancel($self, /, msg=None)", "Have CancelledError thrown into the coroutine, which may catch it.", cancelTask)
	b.Method("get_stack($self, /, *, limit=None)", "Return the frames where the coroutine waits, or where it failed.",
		func(t *thread, self value, args object.Args) (value, error) {
			return callLibrary(t, "asyncio.base_tasks", "_task_get_stack", self, args.Opt(0).Or(object.None))
		})
	b.Method("print_stack($self, /, *, limit=None, file=None)", "Print what get_stack returns.", func(t *thread, self value, args object.Args) (value, error) {
		return callLibrary(t, "asyncio.base_tasks", "_task_print_stack", self, args.Opt(0).Or(object.None), args.Opt(1).Or(object.None))
	})
	b.Method("set_name($self, value, /)", "Name the task.", func(t *thread, self value, args object.Args) (value, error) {
		name, err := t.ToStr(args[0])
		if err == nil {
			taskOf(self).name = name.Value()
		}
		return object.None, err
	})
	query := func(name, doc string, get func(t *thread, k *task) value) {
		b.Method(name+"($self, /)", doc, func(t *thread, self value, _ object.Args) (value, error) {
			return get(t, taskOf(self)).Or(object.None), nil
		})
	}
	query("cancelling", "Return how many requests to cancel are outstanding.", func(t *thread, k *task) value { return t.Int(k.cancelRequests) })
	query("uncancel", "Withdraw one request to cancel, and return how many are left.", func(t *thread, k *task) value {
		k.cancelRequests = max(k.cancelRequests-1, 0)
		return t.Int(k.cancelRequests)
	})
	query("get_name", "Return the name of the task.", func(t *thread, k *task) value {
		if k.name.IsInt() {
			k.name = t.Str("Task-" + strconv.Itoa(k.name.Int()))
		}
		return k.name
	})
	query("get_coro", "Return the coroutine.", func(_ *thread, k *task) value { return k.coroutine })
	query("get_context", "Return the context that the coroutine runs in.", func(_ *thread, k *task) value { return k.context })
	b.Generic()
	attribute := func(name string, get func(k *task) value, set object.SetterFunc) {
		b.GetSet(name, "", func(_ *thread, self value) (value, error) { return get(taskOf(self)).Or(object.None), nil }, set)
	}
	attribute("_log_destroy_pending", func(k *task) value { return object.Bool(k.warnIfAbandoned) }, flagSetter(func(_ *thread, self value, on bool) error {
		taskOf(self).warnIfAbandoned = on
		return nil
	}))
	attribute("_must_cancel", func(k *task) value { return object.Bool(k.mustCancel) }, nil)
	attribute("_coro", func(k *task) value { return k.coroutine }, nil)
	attribute("_fut_waiter", func(k *task) value { return k.awaited }, nil)
}
