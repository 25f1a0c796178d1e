// Package atexit is the atexit module.
package atexit

import (
	"slices"

	"obtype/runtime/object"
)

type callback struct {
	function object.Value
	args     *object.Tuple
	keywords *object.Dict
}

type state struct{ callbacks []*callback }

func init() {
	object.DeclareModule("atexit", func(m *object.ModuleBuilder) error {
		m.Doc("Functions to be called when the program ends, the last registered first.")
		m.RawFunc("register($module, func, /, *args, **kwargs)", "Have func called at the end with these arguments, and return it.", register)
		m.Func("unregister($module, func, /)", "Cancel every registration of func.", unregister)
		m.Func("_run_exitfuncs($module, /)", "Call the functions now, and forget them.",
			func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				Run(t)
				return object.None, nil
			})
		m.Func("_clear($module, /)", "Forget the functions.", func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			object.State[state](t).callbacks = nil
			return object.None, nil
		})
		m.Func("_ncallbacks($module, /)", "Count the functions.", func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			return t.Int(len(object.State[state](t).callbacks)), nil
		})
		return nil
	})
}

func register(t *object.Thread, _ object.Value, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	args, named := t.SplitArgs(args, keywords)
	if len(args) == 0 {
		return object.Nil, t.Errorf(object.TypeError, "register() takes at least 1 argument (0 given)")
	}
	if !t.IsCallable(args[0]) {
		return object.Nil, t.Errorf(object.TypeError, "the first argument must be callable")
	}
	s := object.State[state](t)
	s.callbacks = append(s.callbacks, &callback{args[0], t.NewTuple(args[1:]...), named})
	return args[0], nil
}

func unregister(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	s := object.State[state](t)
	for _, c := range slices.Clone(s.callbacks) {
		if same, err := t.Equal(c.function, args[0]); err != nil {
			return object.Nil, err
		} else if same {
			s.callbacks = slices.DeleteFunc(s.callbacks, func(other *callback) bool { return other == c })
		}
	}
	return object.None, nil
}

// Run calls the registered functions, and forgets them.
func Run(t *object.Thread) {
	s := object.State[state](t)
	for _, c := range slices.Backward(slices.Clone(s.callbacks)) {
		if !slices.Contains(s.callbacks, c) {
			continue // an earlier one unregistered it
		}
		if _, err := t.CallDict(c.function, c.args.Items, c.keywords); err != nil {
			t.Hooks.Unraisable(t, err, "in atexit callback", c.function)
		}
	}
	s.callbacks = nil
}
