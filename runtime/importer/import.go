// Package importer is the import system.
//
// The first import statement starts the library's own importlib, which supplies
// specs, loaders, locks and sys.meta_path. While a program leaves that machinery
// as it was made, native modules and source files are found and run here, in Go;
// anything else is handed to importlib. With no library only the first half exists.
package importer

import (
	"strings"

	"obtype/runtime/object"
)

var (
	namePath = object.NewName("__path__")
	nameSpec = object.NewName("__spec__")
)

// Module returns the module with an absolute, dotted name.
func Module(t *object.Thread, name string) (object.Value, error) {
	if !object.IsNativeModule(name) {
		if err := Start(t); err != nil {
			return object.Nil, err
		}
	}
	return absolute(t, t.Intern(name))
}

// Import is __import__. globals and fromList may be Nil.
func Import(t *object.Thread, name, globals, fromList object.Value, level int) (object.Value, error) {
	switch {
	case name.Kind() != object.KindStr:
		return object.Nil, t.Errorf(object.TypeError, "module name must be a string")
	case level < 0:
		return object.Nil, t.Errorf(object.ValueError, "level must be >= 0")
	case level == 0 && name.Str().S == "":
		return object.Nil, t.Errorf(object.ValueError, "Empty module name")
	}
	if err := Start(t); err != nil {
		return object.Nil, err
	}
	written, full := name.Str().S, name.Str()
	if level > 0 {
		resolved, err := resolve(t, written, globals, level)
		if err != nil {
			return object.Nil, err
		}
		full = t.NewStr(resolved)
	}
	module, err := absolute(t, full)
	if err != nil {
		return object.Nil, err
	}
	if wanted, err := t.Flag(fromList, false); err != nil {
		return object.Nil, err
	} else if wanted {
		if path, err := pathOf(t, module); err != nil || path.IsNil() {
			return module, err
		}
		return module, importSubmodules(t, module, fromList, false)
	}
	// "import a.b.c" binds a.
	if dot := strings.IndexByte(written, '.'); dot >= 0 {
		return absolute(t, t.NewStr(full.S[:len(full.S)-len(written)+dot]))
	}
	return module, nil
}

// pathOf returns a package's __path__, or Nil. A plain module is spared the making of an AttributeError.
func pathOf(t *object.Thread, module object.Value) (object.Value, error) {
	if module.Exact() == object.KindModule {
		if names := object.As[object.Module](module).Dict(); names.GetStr(t.Name(object.NameGetAttr)).IsNil() {
			return names.GetStr(t.Name(namePath)), nil
		}
	}
	return t.OptionalAttr(module, t.Name(namePath))
}

// loaded returns sys.modules[name], or Nil.
func loaded(t *object.Thread, name *object.Str) (object.Value, error) {
	return t.Modules.Get(t, name.Value())
}

func absolute(t *object.Thread, name *object.Str) (object.Value, error) {
	module, err := loaded(t, name)
	if err != nil {
		return object.Nil, err
	}
	s := stateOf(t)
	if module.IsNilOrNone() {
		module, err = s.findAndLoad(t, name)
		return module, hideMachinery(t, err)
	}
	if len(t.Threads) > 1 && s.ready() && isInitializing(t, module) {
		_, err = t.CallMethod(s.bootstrap, "_lock_unlock_module", name.Value()) // wait for the thread that runs it
	}
	return module, hideMachinery(t, err)
}

func isInitializing(t *object.Thread, module object.Value) bool {
	spec, _ := t.OptionalAttr(module, t.Name(nameSpec))
	if spec.IsNilOrNone() {
		return false
	}
	flag, _ := t.OptionalAttr(spec, t.Intern("_initializing"))
	return flag.IsTrue()
}

// resolve makes a relative name absolute.
func resolve(t *object.Thread, name string, globals object.Value, level int) (string, error) {
	if globals.IsNil() {
		return "", t.Raise(object.KeyError, t.Str("'__name__' not in globals"))
	}
	if globals.Kind() != object.KindDict {
		return "", t.Errorf(object.TypeError, "globals must be a dict")
	}
	base, err := packageOf(t, globals.Dict())
	if err != nil {
		return "", err
	}
	if base == "" {
		return "", t.Errorf(object.ImportError, "attempted relative import with no known parent package")
	}
	for range level - 1 {
		dot := strings.LastIndexByte(base, '.')
		if dot < 0 {
			return "", t.Errorf(object.ImportError, "attempted relative import beyond top-level package")
		}
		base = base[:dot]
	}
	if name == "" {
		return base, nil
	}
	return base + "." + name, nil
}

func packageOf(t *object.Thread, globals *object.Dict) (name string, err error) {
	declared, parent := globals.GetString("__package__"), object.Nil
	if !declared.IsNilOrNone() && declared.Kind() != object.KindStr {
		return "", t.Errorf(object.TypeError, "package must be a string")
	}
	if spec := globals.GetStr(t.Name(nameSpec)); !spec.IsNilOrNone() {
		if parent, err = t.GetAttrString(spec, "parent"); err != nil {
			return "", err
		}
	}
	switch {
	case !declared.IsNilOrNone():
		if !parent.IsNil() && (parent.Kind() != object.KindStr || parent.Str().S != declared.Str().S) {
			err = t.Warnf(object.DeprecationWarning, "__package__ != __spec__.parent")
		}
		return declared.Str().S, err
	case parent.Kind() == object.KindStr:
		return parent.Str().S, nil
	case !parent.IsNil():
		return "", t.Errorf(object.TypeError, "__spec__.parent must be a string")
	}
	err = t.Warnf(object.ImportWarning, "can't resolve package from __spec__ or __package__, falling back on __name__ and __path__")
	switch own := globals.GetStr(t.Name(object.NameName)); {
	case err != nil:
		return "", err
	case own.IsNil():
		return "", t.Raise(object.KeyError, t.Str("'__name__' not in globals"))
	case own.Kind() != object.KindStr:
		return "", t.Errorf(object.TypeError, "__name__ must be a string")
	case globals.GetStr(t.Name(namePath)).IsNil():
		name, _ = splitName(own.Str().S)
		return name, nil
	default:
		return own.Str().S, nil
	}
}

// splitName divides a dotted name at its last dot.
func splitName(name string) (parent, child string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}

// importSubmodules imports those of the names after "from package import" that the package lacks.
func importSubmodules(t *object.Thread, pkg, names object.Value, inAll bool) error {
	return t.Each(names, func(name object.Value) error {
		if name.Kind() == object.KindStr && name.Str().S == "*" {
			all, err := t.OptionalAttr(pkg, t.Intern("__all__"))
			if err != nil || all.IsNil() || inAll {
				return err
			}
			return importSubmodules(t, pkg, all, true)
		}
		if name.Kind() == object.KindStr {
			if present, err := t.OptionalAttr(pkg, name.Str()); err != nil || !present.IsNil() {
				return err
			}
		}
		own, err := t.GetAttr(pkg, t.Name(object.NameName))
		if err != nil {
			return err
		}
		prefix, err := t.ToStr(own)
		if err != nil {
			return err
		}
		if name.Kind() != object.KindStr {
			where := "``from list''"
			if inAll {
				where = prefix.S + ".__all__"
			}
			return t.Errorf(object.TypeError, "Item in %s must be str, not %s", where, t.TypeOf(name).ShortName())
		}
		full := t.NewStr(prefix.S + "." + name.Str().S)
		if _, err = absolute(t, full); isNotFound(t, err, full.S) && !t.Modules.GetStr(full).IsNone() {
			return nil // the statement itself will report the missing name
		}
		return err
	})
}

// hideMachinery takes importlib's frames out of a traceback, unless the fault may be importlib's own.
func hideMachinery(t *object.Thread, err error) error {
	e, ok := err.(*object.Exception)
	if !ok {
		return err
	}
	always := t.Matches(err, object.ImportError)
	kept := &e.Traceback // the link to the current run of importlib's frames
	for tb := e.Traceback; tb != nil; tb = tb.Next {
		switch code := tb.Frame.Code; {
		case !strings.HasPrefix(code.Filename, "<frozen importlib._bootstrap"):
			kept = &tb.Next
		case always || code.Name == "_call_with_frames_removed":
			*kept = tb.Next
		}
	}
	return err
}
