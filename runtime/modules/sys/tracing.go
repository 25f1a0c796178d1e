package sys

import (
	"obtype/runtime/object"
	"obtype/runtime/types/structseq"
	"obtype/runtime/vm"
)

var generatorHooks = structseq.Declare(structseq.Description{Name: "asyncgen_hooks",
	Doc: "How an event loop is told of asynchronous generators.", Fields: "firstiter finalizer"})

type originTracking struct{ depth int }

// defineTracer adds the functions that get and set one of a thread's tracers.
func defineTracer(m *object.ModuleBuilder, what string, field func(*vm.Tracers) *object.Value) {
	set := func(function object.Value, threads ...*object.Thread) (object.Value, error) {
		if function.IsNone() {
			function = object.Nil
		}
		for _, t := range threads {
			tracers := vm.TracersOf(t)
			*field(&tracers) = function
			vm.SetTracers(t, tracers)
		}
		return object.None, nil
	}
	m.Func("get"+what+"($module, /)", "Return this thread's "+what+" function, or None.", getter(func(t *object.Thread) object.Value {
		tracers := vm.TracersOf(t)
		return field(&tracers).Or(object.None)
	}))
	m.Func("set"+what+"($module, function, /)", "Have function(frame, event, arg) told of what this thread runs.",
		func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) { return set(args[0], t) })
	m.Func("_set"+what+"allthreads($module, function, /)", "Set the "+what+" function of every thread.",
		func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			return set(args[0], t.Threads...)
		})
}

func defineTracing(m *object.ModuleBuilder) {
	defineTracer(m, "trace", func(tracers *vm.Tracers) *object.Value { return &tracers.Trace })
	defineTracer(m, "profile", func(tracers *vm.Tracers) *object.Value { return &tracers.Profile })
	m.Func("call_tracing($module, func, args, /)", "Call func(*args) with tracing on, even from inside a trace function.",
		func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			if args[1].Kind() != object.KindTuple {
				return object.Nil, t.ArgumentError("call_tracing", "argument 2", "tuple", args[1])
			}
			return vm.CallTracing(t, args[0], args[1].Tuple().Items)
		})
	m.Func("get_asyncgen_hooks($module, /)", "Return the functions that are told of this thread's asynchronous generators.", getter(func(t *object.Thread) object.Value {
		hooks := vm.AsyncGeneratorHooks(t)
		return generatorHooks.New(t, hooks[0].Or(object.None), hooks[1].Or(object.None))
	}))
	m.Func("set_asyncgen_hooks($module, /, firstiter=<unrepresentable>, finalizer=<unrepresentable>)",
		"Set the functions that are called when an asynchronous generator starts, and when it is abandoned.", setGeneratorHooks)
	// asyncio's debug mode sets this, and works without the origins.
	m.Func("get_coroutine_origin_tracking_depth($module, /)", "Return the depth last set.",
		getter(func(t *object.Thread) object.Value { return t.Int(object.ThreadState[originTracking](t).depth) }))
	m.Func("set_coroutine_origin_tracking_depth($module, /, depth)", "Keep a depth. Coroutines do not record their origin.",
		func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			depth, err := t.ToInt(args[0])
			if err != nil {
				return object.Nil, err
			} else if depth < 0 {
				return object.Nil, t.Errorf(object.ValueError, "depth must be >= 0")
			}
			object.ThreadState[originTracking](t).depth = depth
			return object.None, nil
		})
}

func setGeneratorHooks(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	hooks := vm.AsyncGeneratorHooks(t)
	for i, name := range [...]string{"firstiter", "finalizer"} {
		switch hook := args.Opt(i); {
		case hook.IsNil():
		case hook.IsNone():
			hooks[i] = object.Nil
		case t.IsCallable(hook):
			hooks[i] = hook
		default:
			return object.Nil, t.Errorf(object.TypeError, "callable %s expected, got %s", name, t.TypeName(hook))
		}
	}
	vm.SetAsyncGeneratorHooks(t, hooks)
	return object.None, nil
}
