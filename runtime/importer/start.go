package importer

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"obtype/runtime/codec"
	"obtype/runtime/fd"
	"obtype/runtime/object"
	"obtype/runtime/stdlib"
)

type state struct {
	started      bool
	library      string
	libraryErr   error
	libraryFirst bool

	// bootstrap and external are importlib's two modules, once both have run.
	bootstrap, external object.Value
	// metaPath and pathHooks are what those lists held when they were made.
	metaPath, pathHooks []object.Value
	importingZip        bool

	after     map[string][]func(*object.Thread, object.Value) error
	lock      globalLock
	permanent map[string]*object.Module
	claims    []*claim
}

func stateOf(t *object.Thread) *state { return object.State[state](t) }

func (s *state) ready() bool { return !s.bootstrap.IsNil() }

// AfterImport has f see the module with a name each time that it is loaded.
func AfterImport(t *object.Thread, name string, f func(t *object.Thread, module object.Value) error) {
	s := stateOf(t)
	if s.after == nil {
		s.after = map[string][]func(*object.Thread, object.Value) error{}
	}
	s.after[name] = append(s.after[name], f)
}

// MakePermanent fills in a native module around a namespace that the runtime
// itself uses. Importing it again, even after sys.modules is cleared, gives the same module.
func MakePermanent(t *object.Thread, name string, namespace *object.Dict) (*object.Module, error) {
	s, module := stateOf(t), t.NewModuleIn(name, namespace)
	if s.permanent == nil {
		s.permanent = map[string]*object.Module{}
	}
	s.permanent[name] = module
	t.Modules.SetString(t, name, module.Value())
	return module, t.FillNativeModule(name, module)
}

// PutLibraryFirst has the library go at the front of sys.path when it is found.
func PutLibraryFirst(t *object.Thread) { stateOf(t).libraryFirst = true }

// Start looks for the library, the first time, and sets importlib going if it is there.
func Start(t *object.Thread) error {
	s := stateOf(t)
	if s.started {
		return nil
	}
	s.started = true
	if s.library == "" {
		if s.library, s.libraryErr = stdlib.Find(); s.libraryErr != nil {
			return nil
		}
		s.publishLibrary(t)
	}
	// An observer of the importing code should see none of this, and that code's depth must not matter.
	defer t.Observe(t.Observe(nil))
	defer setLoadingLibrary(t, true)()
	limit := t.RecursionLimit
	t.SetRecursionLimit(max(limit, t.Depth+100))
	defer t.SetRecursionLimit(limit)
	err := s.startImportlib(t)
	s.started = err == nil // after an interrupt, try again
	return err
}

func (s *state) publishLibrary(t *object.Thread) {
	if path := t.Sys.GetString("path"); path.Kind() == object.KindList {
		at := len(path.List().Items)
		if s.libraryFirst {
			at = 0
		}
		path.List().Items = slices.Insert(path.List().Items, at, codec.FSDecode(t, s.library))
		if packages := filepath.Join(s.library, "site-packages"); isDir(packages) {
			path.List().Append(codec.FSDecode(t, packages))
		}
	}
	prefix := filepath.Dir(s.library)
	if runtime.GOOS != "windows" {
		prefix = filepath.Dir(prefix)
	}
	for _, name := range []string{"prefix", "base_prefix", "exec_prefix", "base_exec_prefix"} {
		t.Sys.SetString(t, name, codec.FSDecode(t, prefix))
	}
	t.Sys.SetString(t, "_stdlib_dir", codec.FSDecode(t, s.library))
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// script runs a series of calls into Python, and keeps the first error.
type script struct {
	t   *object.Thread
	err error
}

func (s *script) do(step func() (object.Value, error)) (result object.Value) {
	if s.err == nil {
		result, s.err = step()
	}
	return result.Or(object.None)
}

func (s *script) get(owner object.Value, name string) object.Value {
	return s.do(func() (object.Value, error) { return s.t.GetAttrString(owner, name) })
}

func (s *script) set(owner object.Value, name string, value object.Value) {
	s.do(func() (object.Value, error) { return object.Nil, s.t.SetAttr(owner, s.t.Intern(name), value) })
}

func (s *script) call(owner object.Value, name string, args ...object.Value) object.Value {
	return s.do(func() (object.Value, error) { return s.t.CallMethod(owner, name, args...) })
}

func (s *script) native(name string) object.Value {
	return s.do(func() (object.Value, error) { return Module(s.t, name) })
}

func (s *state) startImportlib(t *object.Thread) error {
	run := &script{t: t}
	frozen := func(name, file string) object.Value {
		return run.do(func() (object.Value, error) {
			module := t.NewModule(name)
			t.Modules.SetString(t, name, module.Value())
			path := filepath.Join(s.library, "importlib", file+".py")
			return module.Value(), runFile(t, module, path, "<frozen importlib."+file+">")
		})
	}
	if runtime.GOOS == "windows" {
		// importlib imports this for a finder that is never installed.
		t.Modules.SetString(t, "winreg", t.NewModule("winreg").Value())
		defer t.Modules.DeleteStr(t.Intern("winreg"))
	}
	bootstrap := frozen("_frozen_importlib", "_bootstrap")
	external := frozen("_frozen_importlib_external", "_bootstrap_external")
	sys := run.native("sys")
	run.native("_thread")
	run.native("_weakref")
	run.call(bootstrap, "_setup", sys, run.native("_imp"))
	run.set(bootstrap, "_bootstrap_external", external)
	run.call(external, "_set_bootstrap_module", bootstrap)

	// No loader of bytecode files is listed, and source comes before an extension that could not be run.
	list := func(items ...object.Value) object.Value { return t.NewList(slices.Clone(items)).Value() }
	archives := t.NewBuiltin(object.NewNativeDef("zipimporter($module, path, /)", "Return the finder of a zip archive.", openArchive), sys)
	s.pathHooks = []object.Value{archives.Value(), run.call(run.get(external, "FileFinder"), "path_hook",
		t.Tuple(run.get(external, "SourceFileLoader"), run.get(external, "SOURCE_SUFFIXES")),
		t.Tuple(run.get(external, "ExtensionFileLoader"), run.get(external, "EXTENSION_SUFFIXES")))}
	s.metaPath = []object.Value{run.get(bootstrap, "BuiltinImporter"), run.get(bootstrap, "FrozenImporter"), run.get(external, "PathFinder")}
	run.set(sys, "meta_path", list(s.metaPath...))
	run.set(sys, "path_hooks", list(s.pathHooks...))

	for _, module := range []object.Value{bootstrap, external} {
		spec := run.call(bootstrap, "ModuleSpec", run.get(module, "__name__"), s.metaPath[1])
		run.set(spec, "origin", t.Intern("frozen").Value())
		run.call(bootstrap, "_init_module_attrs", spec, module)
	}
	if main := t.Modules.GetString("__main__"); main.Kind() == object.KindModule {
		names := object.As[object.Module](main).Dict()
		if file := names.GetString("__file__"); !file.IsNil() && names.GetString("__loader__").IsNone() {
			names.SetString(t, "__loader__", run.call(external, "SourceFileLoader", t.Str("__main__"), file))
		}
	}
	if run.err == nil {
		s.bootstrap, s.external = bootstrap, external
	}
	return run.err
}

// isPristine reports whether the program has left the finders alone.
func (s *state) isPristine(t *object.Thread) bool {
	holds := func(name string, items []object.Value) bool {
		list := t.Sys.GetString(name)
		return list.Kind() == object.KindList && slices.EqualFunc(list.List().Items, items, object.Value.Is)
	}
	return holds("meta_path", s.metaPath) && holds("path_hooks", s.pathHooks)
}

// openArchive stands in sys.path_hooks for zipimporter, which it imports only when a path leads into a file.
func openArchive(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	s := stateOf(t)
	if path, err := fd.Path(t, args[0]); err != nil || s.importingZip || !leadsIntoFile(path) {
		return object.Nil, t.Errorf(object.ImportError, "not a Zip file")
	}
	s.importingZip = true
	hook, err := t.ImportFrom("zipimport", "zipimporter")
	if s.importingZip = false; err != nil {
		return object.Nil, err
	}
	return t.Call(hook, args[0])
}
