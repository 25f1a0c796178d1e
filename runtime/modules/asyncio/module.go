// Package asyncio is the _asyncio module: futures and tasks. The library has them
// in Python too, but there each has a finaliser, which is costly to watch for,
// and shows its own frames in tracebacks.
package asyncio

import "obtype/runtime/object"

type (
	thread = object.Thread
	value  = object.Value
)

var (
	nameCallSoon = object.NewName("call_soon")
	nameGetDebug = object.NewName("get_debug")
	nameSend     = object.NewName("send")
)

type state struct {
	cancelledError, invalidState *object.Type
	// current holds the running task of each loop.
	current         *object.Dict
	scheduled       *taskSet
	eager           value
	contextKeyword  *object.Tuple
	messageKeyword  *object.Tuple
	tasksNamedSoFar int
}

type runningLoop struct{ loop value }

// A taskSet holds tasks without keeping them alive. Ours leave it when they end.
type taskSet struct {
	object.Header
	own     map[*task]struct{} `ref:"-"`
	foreign value              // a WeakSet
}

var taskSetType = object.Declare[taskSet]("_asyncio.TaskSet", nil)

func stateOf(t *thread) *state { return object.State[state](t) }

func init() {
	futureType.Define(defineFuture)
	iteratorType.Define(defineIterator)
	taskType.Define(defineTask)
	stepType.Define(defineStep)
	taskSetType.Define(func(b *object.Builder) {
		b.Slots.Iter = func(t *thread, self value) (value, error) {
			set := object.As[taskSet](self)
			tasks, err := t.Collect(set.foreign)
			if err != nil {
				return object.Nil, err
			}
			for k := range set.own {
				tasks = append(tasks, k.Value())
			}
			return t.Iter(t.NewList(tasks).Value())
		}
		b.Method("add($self, task, /)", "Add a task.", func(t *thread, self value, args object.Args) (value, error) {
			return t.CallMethod(object.As[taskSet](self).foreign, "add", args[0])
		})
		b.Method("discard($self, task, /)", "Remove a task, if it is there.", func(t *thread, self value, args object.Args) (value, error) {
			set := object.As[taskSet](self)
			if t.HasType(args[0], taskType) {
				delete(set.own, taskOf(args[0]))
			}
			return t.CallMethod(set.foreign, "discard", args[0])
		})
	})
	object.DeclareModule("_asyncio", defineModule)
}

// callLibrary calls a function of a module.
func callLibrary(t *thread, module, name string, args ...value) (value, error) {
	f, err := t.ImportFrom(module, name)
	if err != nil {
		return object.Nil, err
	}
	return t.Call(f, args...)
}

func (s *state) fill(t *thread) (err error) {
	if s.current != nil {
		return nil
	}
	s.scheduled = object.Make[taskSet](t, taskSetType)
	s.scheduled.own = map[*task]struct{}{}
	if s.scheduled.foreign, err = callLibrary(t, "weakref", "WeakSet"); err != nil {
		return err
	}
	s.current = t.NewDict()
	s.contextKeyword, s.messageKeyword = t.NewTuple(t.Intern("context").Value()), t.NewTuple(t.Intern("msg").Value())
	s.eager, err = t.Call(t.Type(object.SetType).Value())
	return err
}

// findExceptions comes last, since importing asyncio may import this module.
func (s *state) findExceptions(t *thread) error {
	for name, class := range map[string]**object.Type{"CancelledError": &s.cancelledError, "InvalidStateError": &s.invalidState} {
		found, err := t.ImportFrom("asyncio.exceptions", name)
		if err != nil {
			return err
		} else if !object.IsExceptionClass(found) {
			return t.Errorf(object.ImportError, "asyncio.exceptions.%s is not an exception", name)
		}
		*class = found.AsType()
	}
	return nil
}

func defineModule(m *object.ModuleBuilder) error {
	s := stateOf(m.T)
	if err := s.fill(m.T); err != nil {
		return err
	}
	m.Doc("Futures, tasks and the running loop, under the asyncio module.")
	m.Type(futureType)
	m.Type(taskType)
	m.Set("_scheduled_tasks", s.scheduled.Value())
	m.Set("_eager_tasks", s.eager)
	m.Set("_current_tasks", s.current.Value())
	add := func(signature, doc string, f func(t *thread, s *state, args object.Args) (value, error)) {
		m.Func(signature, doc, func(t *thread, _ value, args object.Args) (value, error) { return f(t, stateOf(t), args) })
	}
	add("get_event_loop($module, /)", "Return the running event loop, or else the policy's.",
		func(t *thread, _ *state, _ object.Args) (value, error) { return eventLoop(t) })
	add("get_running_loop($module, /)", "Return this thread's running event loop, or raise RuntimeError.",
		func(t *thread, _ *state, _ object.Args) (value, error) { return requireLoop(t) })
	add("_get_running_loop($module, /)", "Return this thread's running event loop, or None.", func(t *thread, _ *state, _ object.Args) (value, error) {
		return object.ThreadState[runningLoop](t).loop.Or(object.None), nil
	})
	add("_set_running_loop($module, loop, /)", "Say which event loop runs in this thread.", func(t *thread, _ *state, args object.Args) (value, error) {
		object.ThreadState[runningLoop](t).loop = args[0]
		return object.None, nil
	})
	add("current_task($module, /, loop=None)", "Return the task that is running, or None.", func(t *thread, s *state, args object.Args) (_ value, err error) {
		loop := args.Opt(0)
		if loop.IsNilOrNone() {
			if loop, err = requireLoop(t); err != nil {
				return object.Nil, err
			}
		}
		running, err := s.current.Get(t, loop)
		return running.Or(object.None), err
	})
	for _, verb := range [...]struct{ prefix, method, doc string }{{"_register", "add", "Add a task to"}, {"_unregister", "discard", "Remove a task from"}} {
		add(verb.prefix+"_task($module, /, task)", verb.doc+" those that all_tasks lists.", func(t *thread, s *state, args object.Args) (value, error) {
			return t.CallMethod(s.scheduled.Value(), verb.method, args[0])
		})
		add(verb.prefix+"_eager_task($module, /, task)", verb.doc+" those that are starting eagerly.", func(t *thread, s *state, args object.Args) (value, error) {
			return t.CallMethod(s.eager, verb.method, args[0])
		})
	}
	add("_enter_task($module, /, loop, task)", "Make a task the one that a loop is running.",
		func(t *thread, s *state, args object.Args) (value, error) {
			return object.None, s.enter(t, args[0], args[1])
		})
	add("_leave_task($module, /, loop, task)", "Undo _enter_task.",
		func(t *thread, s *state, args object.Args) (value, error) {
			return object.None, s.leave(t, args[0], args[1])
		})
	add("_swap_current_task($module, /, loop, task)", "Make a task, or None, the running one, and return the one before.",
		func(t *thread, s *state, args object.Args) (value, error) { return s.swap(t, args[0], args[1]) })
	return s.findExceptions(m.T)
}

func requireLoop(t *thread) (value, error) {
	if loop := object.ThreadState[runningLoop](t).loop; !loop.IsNilOrNone() {
		return loop, nil
	}
	return object.Nil, t.Errorf(object.RuntimeError, "no running event loop")
}

func eventLoop(t *thread) (value, error) {
	if loop := object.ThreadState[runningLoop](t).loop; !loop.IsNilOrNone() {
		return loop, nil
	}
	policy, err := callLibrary(t, "asyncio.events", "get_event_loop_policy")
	if err != nil {
		return object.Nil, err
	}
	return t.CallMethod(policy, "get_event_loop")
}

func (s *state) enter(t *thread, loop, k value) error {
	if running, err := s.current.Get(t, loop); err != nil {
		return err
	} else if !running.IsNil() {
		return t.Errorf(object.RuntimeError, "Cannot enter into task %s while another task %s is being executed.", t.ReprOr(k), t.ReprOr(running))
	}
	return s.current.Set(t, loop, k)
}

func (s *state) leave(t *thread, loop, k value) error {
	if running, err := s.current.Get(t, loop); err != nil {
		return err
	} else if !running.Is(k) {
		return t.Errorf(object.RuntimeError, "Leaving task %s does not match the current task %s.", t.ReprOr(k), t.ReprOr(running.Or(object.None)))
	}
	_, err := s.current.Delete(t, loop)
	return err
}

func (s *state) swap(t *thread, loop, k value) (value, error) {
	previous, err := s.current.Delete(t, loop)
	if err == nil && !k.IsNone() {
		err = s.current.Set(t, loop, k)
	}
	return previous.Or(object.None), err
}
