package importer

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"obtype/runtime/codec"
	"obtype/runtime/object"
	"obtype/runtime/source"
	"obtype/runtime/text"
	"obtype/runtime/vm"
)

// CacheTag is sys.implementation.cache_tag. It keeps importlib away from CPython's .pyc files.
const CacheTag = "obtype-312"

// findAndLoad imports a module that is not in sys.modules.
func (s *state) findAndLoad(t *object.Thread, name *object.Str) (module object.Value, err error) {
	if t.Modules.GetStr(name).IsNone() {
		return object.Nil, missing(t, name, "import of "+name.S+" halted; None in sys.modules")
	}
	if s.ready() && !s.isPristine(t) && !s.isFrozen(name.S) {
		module, err = s.delegate(t, name)
	} else {
		defer setLoadingLibrary(t, true)()
		module, err = s.loadLocked(t, name)
	}
	for _, f := range s.after[name.S] {
		if err == nil {
			err = f(t, module)
		}
	}
	return module, err
}

func setLoadingLibrary(t *object.Thread, loading bool) (restore func()) {
	before := t.LoadingLibrary
	t.LoadingLibrary = loading
	return func() { t.LoadingLibrary = before }
}

// inLibrary reports whether a file is part of the standard library.
func (s *state) inLibrary(path string) bool {
	rest, inside := strings.CutPrefix(path, s.library+string(filepath.Separator))
	return inside && s.library != "" && !strings.HasPrefix(rest, "site-packages")
}

func (s *state) delegate(t *object.Thread, name *object.Str) (object.Value, error) {
	return t.CallMethod(s.bootstrap, "_find_and_load", name.Value(), t.Builtins.GetString("__import__").Or(object.None))
}

func (s *state) load(t *object.Thread, name *object.Str) (module object.Value, err error) {
	parentName, child := splitName(name.S)
	parent, path := object.Nil, t.Sys.GetString("path")
	if parentName != "" {
		if parent, err = absolute(t, t.NewStr(parentName)); err != nil {
			return object.Nil, err
		}
	}
	// Importing the parent may have done it, or another thread.
	if module = t.Modules.GetStr(name); !module.IsNilOrNone() {
		return module, nil
	}
	if !parent.IsNil() {
		if path, err = pathOf(t, parent); err != nil {
			return object.Nil, err
		} else if path.IsNil() {
			return object.Nil, missing(t, name, "No module named "+text.Quote(name.S)+"; "+text.Quote(parentName)+" is not a package")
		}
	}
	if object.IsNativeModule(name.S) {
		module, err = s.loadNative(t, name)
	} else {
		module, err = s.loadFrom(t, path.Or(t.Tuple()), name, parent)
	}
	if err != nil || parent.IsNil() {
		return module, err
	}
	parent = t.Modules.GetString(parentName).Or(parent) // it may have been replaced meanwhile
	if err = t.SetAttr(parent, t.Intern(child), module); t.Matches(err, object.AttributeError) {
		err = t.Warnf(object.ImportWarning, "Cannot set an attribute on %s for child module %s", text.Quote(parentName), text.Quote(child))
	}
	return module, err
}

func (s *state) loadFrom(t *object.Thread, path object.Value, name *object.Str, parent object.Value) (object.Value, error) {
	_, child := splitName(name.S)
	frozen := s.isFrozen(name.S)
	if frozen {
		path = t.Tuple(codec.FSDecode(t, s.library))
	}
	found, err := s.search(t, path, child)
	switch {
	case err != nil:
		return object.Nil, err
	case found.unusual || s.ready() && !frozen && !s.isPristine(t):
		return s.delegate(t, name)
	case found.extension != "":
		return object.Nil, refuseExtension(t, name.Value(), codec.FSDecode(t, found.extension))
	case found.file == "" && found.dirs == nil:
		return object.Nil, s.notFound(t, name)
	}
	defer markUnfinished(t, parent, child)()
	module, err := s.newModule(t, name, found)
	if err != nil {
		return object.Nil, err
	}
	return s.execute(t, name, module, func() error {
		if found.file == "" {
			return nil
		}
		defer setLoadingLibrary(t, s.inLibrary(found.file))()
		return runFile(t, module, found.file, codec.FSDecode(t, found.file).Str().S)
	})
}

// markUnfinished tells a package that a submodule is being imported, which explains an AttributeError meanwhile.
func markUnfinished(t *object.Thread, parent object.Value, child string) (unmark func()) {
	if !parent.IsNil() {
		run := &script{t: t}
		if list := run.get(run.get(parent, "__spec__"), "_uninitialized_submodules"); list.Kind() == object.KindList {
			list.List().Append(t.Str(child))
			return func() { run.call(list, "pop") }
		}
	}
	return func() {}
}

var nativeNames = sync.OnceValue(object.NativeModuleNames)

func (s *state) loadNative(t *object.Thread, name *object.Str) (object.Value, error) {
	if module := s.permanent[name.S]; module != nil {
		t.Modules.SetStr(name, module.Value())
		return module.Value(), nil
	}
	var found finding
	if slices.ContainsFunc(nativeNames(), func(other string) bool { return strings.HasPrefix(other, name.S+".") }) {
		found.dirs = []string{}
	}
	module, err := s.newModule(t, name, found)
	if err != nil {
		return object.Nil, err
	}
	return s.execute(t, name, module, func() error { return t.FillNativeModule(name.S, module) })
}

// newModule returns an empty module with the attributes that describe where it comes from.
func (s *state) newModule(t *object.Thread, name *object.Str, found finding) (*object.Module, error) {
	module := t.NewModule(name.S)
	names := module.Dict()
	pkg, child := splitName(name.S)
	path, origin := object.None, t.Intern("built-in").Value()
	if found.dirs != nil {
		pkg, child, path = name.S, "__init__", t.NewList(nil).Value()
		for _, dir := range found.dirs {
			path.List().Append(codec.FSDecode(t, dir))
		}
		names.SetStr(t.Name(namePath), path)
	}
	names.SetString(t, "__package__", t.Str(pkg))
	if found.file != "" {
		origin = codec.FSDecode(t, found.file)
		names.SetString(t, "__file__", origin)
		names.SetString(t, "__cached__", t.Str(filepath.Join(filepath.Dir(origin.Str().S), "__pycache__", child+"."+CacheTag+".pyc")))
	}
	if !s.ready() {
		return module, nil
	}
	run, loader := &script{t: t}, s.metaPath[0]
	if found.file != "" {
		loader = run.call(s.external, "SourceFileLoader", name.Value(), origin)
	}
	spec := run.call(s.bootstrap, "ModuleSpec", name.Value(), loader)
	run.set(spec, "origin", origin)
	run.set(spec, "submodule_search_locations", path)
	run.set(spec, "_set_fileattr", object.Bool(found.file != ""))
	names.SetString(t, "__loader__", loader)
	names.SetStr(t.Name(nameSpec), spec)
	return module, run.err
}

// execute keeps a module in sys.modules while fill runs, and for good if that succeeds.
func (s *state) execute(t *object.Thread, name *object.Str, module *object.Module, fill func() error) (object.Value, error) {
	if spec := module.Dict().GetStr(t.Name(nameSpec)); !spec.IsNone() {
		run := &script{t: t}
		run.set(spec, "_initializing", object.True)
		defer run.set(spec, "_initializing", object.False)
	}
	t.Modules.SetStr(name, module.Value())
	err := t.Protect(fill)
	result := t.Modules.DeleteStr(name) // the module may have put something else in its place
	if err != nil {
		return object.Nil, err
	} else if result.IsNil() {
		return object.Nil, t.Raise(object.KeyError, name.Value())
	}
	t.Modules.SetStr(name, result)
	return result, nil
}

func runFile(t *object.Thread, module *object.Module, path, shownAs string) error {
	code, err := source.CompileModule(t, path, shownAs)
	if err != nil {
		return err
	}
	names := module.Dict()
	names.SetStr(t.Name(object.NameBuiltins), t.Builtins.Value())
	_, err = vm.Eval(t, code, names, names.Value(), nil)
	return err
}
