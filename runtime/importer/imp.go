package importer

import (
	"crypto/sha256"

	"obtype/runtime/object"
	"obtype/runtime/types/exceptions"
)

// globalLock is the reentrant lock under which importlib makes its module locks.
type globalLock struct {
	free  chan struct{}
	owner *object.Thread `ref:"-"`
	depth int
}

func init() {
	object.DeclareModule("_imp", defineImp)
	object.DeclareModule("builtins", func(m *object.ModuleBuilder) error {
		m.Func("__import__($module, /, name, globals=None, locals=None, fromlist=(), level=0)",
			"Import a module, as the import statement does. To import one by name, use importlib.import_module.",
			func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
				level, err := t.ToInt(args.Opt(4).Or(object.False))
				if err != nil {
					return object.Nil, err
				}
				return Import(t, args[0], args.Opt(1), args.Opt(3), level)
			})
		return nil
	})
}

func always(result object.Value) object.Native {
	return func(*object.Thread, object.Value, object.Args) (object.Value, error) { return result, nil }
}

func defineImp(m *object.ModuleBuilder) error {
	m.Doc("What importlib needs from the interpreter. No module is frozen, and no extension can be loaded.")
	m.Set("check_hash_based_pycs", m.T.Str("default"))
	m.Func("acquire_lock($module, /)", "Take the import lock.", acquireLock)
	m.Func("release_lock($module, /)", "Release the import lock.", releaseLock)
	m.Func("lock_held($module, /)", "Return whether any thread has the import lock.",
		func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			return object.Bool(stateOf(t).lock.depth > 0), nil
		})
	m.Func("is_builtin($module, name, /)", "Return 1 if a native module has this name, and otherwise 0.",
		func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			if args[0].Kind() != object.KindStr {
				return object.Nil, t.ArgumentError("is_builtin", "argument", "str", args[0])
			}
			return t.Int(object.Bool(object.IsNativeModule(args[0].Str().S)).Int()), nil
		})
	m.Func("create_builtin($module, spec, /)", "Make the native module that a spec names.", createBuiltin)
	m.Func("exec_builtin($module, mod, /)", "Finish a native module; create_builtin has done everything.", always(m.T.Int(0)))
	m.Func("extension_suffixes($module, /)", "Return the endings of the files of C extensions.",
		func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			list := t.NewList(nil)
			for _, suffix := range extensionSuffixes() {
				list.Append(t.Str(suffix))
			}
			return list.Value(), nil
		})
	m.Func("create_dynamic($module, spec, file=<unrepresentable>, /)", "Refuse to load a C extension.",
		func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			run := &script{t: t}
			if name, file := run.get(args[0], "name"), run.get(args[0], "origin"); run.err == nil {
				run.err = refuseExtension(t, name, file)
			}
			return object.Nil, run.err
		})
	m.Func("exec_dynamic($module, mod, /)", "Finish a C extension; none is ever loaded.", always(m.T.Int(0)))
	m.Func("is_frozen($module, name, /)", "Return whether a module is frozen.", always(object.False))
	m.Func("find_frozen($module, name, /, *, withdata=False)", "Describe a frozen module, or return None.", always(object.None))
	m.Func("init_frozen($module, name, /)", "Run a frozen module, or return None.", always(object.None))
	m.Func("_override_frozen_modules_for_tests($module, override, /)", "Switch frozen modules on or off.", always(object.None))
	m.Func("is_frozen_package($module, name, /)", "Return whether a frozen module is a package.", noSuchFrozen)
	m.Func("get_frozen_object($module, name, data=None, /)", "Return the code of a frozen module.", noSuchFrozen)
	m.Func("_frozen_module_names($module, /)", "List the frozen modules.",
		func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			return t.NewList(nil).Value(), nil
		})
	m.Func("_fix_co_filename($module, code, path, /)", "Change the file name in a code object and those inside it.",
		func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			if args[0].Kind() != object.KindCode || args[1].Kind() != object.KindStr {
				return object.Nil, t.Errorf(object.TypeError, "_fix_co_filename() takes a code object and a str")
			}
			rename(object.As[object.Code](args[0]), args[1].Str())
			return object.None, nil
		})
	m.Func("source_hash($module, /, key, source)", "Return eight bytes that identify some source.",
		func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			data, err := t.BytesLike(args[1])
			sum := sha256.Sum256(data)
			return t.BytesFrom(sum[:8]), err
		})
	return nil
}

func noSuchFrozen(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	message := "No such frozen object named " + t.ReprOr(args[0])
	return object.Nil, exceptions.RaiseImportError(t, object.ImportError, message, args[0], object.Nil, object.Nil)
}

func rename(code *object.Code, filename *object.Str) {
	renamed := *code.Finished().Code // what came from the cache must not be changed
	renamed.Filename = filename.S
	code.Code, code.FilenameStr = &renamed, filename
	for i := range code.Constants.Len() {
		if inner := code.Constants.Items[i]; inner.Kind() == object.KindCode {
			rename(object.As[object.Code](inner), filename)
		}
	}
}

func createBuiltin(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	name, err := t.GetAttrString(args[0], "name")
	switch {
	case err != nil:
		return object.Nil, err
	case name.Kind() != object.KindStr:
		return object.Nil, t.Errorf(object.TypeError, "name must be string, not %s", t.TypeName(name))
	case !object.IsNativeModule(name.Str().S):
		return object.None, nil
	case stateOf(t).permanent[name.Str().S] != nil:
		return stateOf(t).permanent[name.Str().S].Value(), nil
	}
	module := t.NewModule(name.Str().S)
	return module.Value(), t.FillNativeModule(name.Str().S, module)
}

func acquireLock(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	lock := &stateOf(t).lock
	for lock.depth > 0 && lock.owner != t {
		if lock.free == nil {
			lock.free = make(chan struct{})
		}
		if _, err := t.Wait(lock.free, object.Forever); err != nil {
			return object.Nil, err
		}
	}
	lock.owner = t
	lock.depth++
	return object.None, nil
}

func releaseLock(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	lock := &stateOf(t).lock
	if lock.depth == 0 || lock.owner != t {
		return object.Nil, t.Errorf(object.RuntimeError, "not holding the import lock")
	}
	if lock.depth--; lock.depth == 0 && lock.free != nil {
		close(lock.free)
		lock.free = nil
	}
	return object.None, nil
}
