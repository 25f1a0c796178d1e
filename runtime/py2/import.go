package py2

import (
	"embed"
	"maps"
	"slices"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/source"
	"obtype/runtime/source/lines"
	"obtype/runtime/syntax"
	"obtype/runtime/vm"
)

// library holds the modules that 2.7 too writes in Python.
//
//go:embed lib/*.py
var library embed.FS

// module is a module being filled in.
type module struct {
	t *thread
	*object.Module
	name  string
	facts *facts
}

func (m *module) set(name string, v value) { m.Dict().SetString(m.t, name, v) }

func (m *module) add(def *object.NativeDef) *object.NativeDef {
	m.share(def.Name, m.t.NewBuiltin(def, m.Value()).Value())
	return def
}

func (m *module) function(signature, doc string, f object.Native) *object.NativeDef {
	return m.add(object.NewNativeDef(signature, doc, f))
}

// share binds something that may have been made for Python 3.
func (m *module) share(name string, v value) {
	if v.Kind() == object.KindBuiltin {
		object.As[object.Builtin](v).Module = m.t.Str(m.name)
	}
	m.set(name, v)
}

// native returns the names of one of Python 3's native modules.
func (m *module) native(name string) (*object.Dict, error) {
	original := m.t.NewModule(name)
	return original.Dict(), m.t.FillNativeModule(name, original)
}

// borrow binds those of them that this module has in 2.7. It returns them all.
func (m *module) borrow(native string) (*object.Dict, error) {
	original, err := m.native(native)
	if err != nil {
		return nil, err
	}
	for name, v := range original.All {
		if m.facts.has(name.Str().S) && name.Str().S != "__name__" {
			m.share(name.Str().S, v)
		}
	}
	return original, nil
}

// nativeParts holds what Go defines of each module, before any source in lib runs.
func nativeParts() map[string]func(*module) error {
	return map[string]func(*module) error{
		builtinsName: defineBuiltins, "sys": defineSys, "exceptions": defineExceptions, "math": defineMath, "gc": borrowing("gc"),
		"operator": defineOperator, "itertools": defineItertools, "functools": borrowing("_functools"), "weakref": defineWeakRef,
		"time": defineTime, "collections": borrowing("_collections"), "threading": defineThreading, "traceback": defineSourceLine,
		"inspect": defineSourceLine, "warnings": defineSourceLine,
		"random": taking("_random", "Random", "_Twister"), "re": taking("_sre", "compile", "_make_pattern"),
		"heapq": borrowing("_heapq"), "bisect": borrowing("_bisect"), "datetime": borrowing("_datetime"), "atexit": taking("atexit", "register", "_call_at_end"),
		"_json_decoder": defineJSONReading, "_json_encoder": defineJSONWriting,
		"os": defineOS, "copy_reg": defineCopyReg, "_pickling": defineFloatPacking, "_unpickling": defineUnpickling,
	}
}

// helperModules are in lib only for the others to import.
const helperModules = "_abcoll _json_decoder _json_encoder _pickling _re_syntax _refusals _unpickling"

// Modules lists the modules that a program can import.
func Modules() (names []string) {
	for _, key := range slices.Sorted(maps.Keys(allFacts())) {
		if name, ok := strings.CutPrefix(key, "import "); ok && !among(helperModules, name) {
			names = append(names, name)
		}
	}
	return names
}

func importModule(t *thread, name string) (value, error) {
	if found := t.Modules.GetString(name); !found.IsNilOrNone() {
		return found, nil
	}
	if strings.HasPrefix(name, "IPython") && object.IsNativeModule("IPython") && t.Modules.GetString("IPython").IsNil() {
		shell := t.NewModule("IPython")
		t.Modules.SetString(t, "IPython", shell.Value())
		if err := t.FillNativeModule("IPython", shell); err != nil {
			return fail(err)
		}
		return importModule(t, name)
	}
	if outer, inner, dotted := strings.Cut(name, "."); dotted && allFacts()["import "+outer] != nil && !allFacts()["import "+outer].has(inner) {
		return fail(t.Errorf(object.ImportError, "No module named %s", inner))
	} else if allFacts()["import "+name] == nil && !among(helperModules, name) {
		return fail(t.Errorf(object.ImportError, "No module named %s (obtype's Python 2.7 has only %s)", name, strings.Join(Modules(), ", ")))
	}
	m := newModule(t, name, t.NewDict())
	err := m.fill()
	if err != nil {
		t.Modules.DeleteStr(t.Intern(name))
	}
	return object.OrError(m.Value(), err)
}

func newModule(t *thread, name string, namespace *object.Dict) *module {
	m := &module{t, t.NewModuleIn(name, namespace), name, allFacts()["import "+name]}
	m.Native = true
	forgetImportSystem(t, namespace)
	t.Modules.SetString(t, name, m.Value())
	return m
}

func forgetImportSystem(t *thread, namespace *object.Dict) {
	for _, name := range [...]string{"__loader__", "__spec__"} {
		namespace.DeleteStr(t.Intern(name))
	}
}

func (m *module) fill() error {
	t := m.t
	defer t.Observe(t.Observe(nil))
	defer func(before bool) { t.LoadingLibrary = before }(t.LoadingLibrary)
	t.LoadingLibrary = true
	if define := nativeParts()[m.name]; define != nil {
		if err := define(m); err != nil {
			return err
		}
	}
	program, err := library.ReadFile("lib/" + strings.Trim(m.name, "_") + ".py")
	if err != nil {
		return nil // it is all in Go
	}
	filename := "<module " + m.name + ">" // "<string>" is what exec runs
	lines.Remember(t, filename, string(program))
	code, err := source.Compile(t, string(program), filename, syntax.Exec)
	if err == nil {
		m.set("__builtins__", t.Builtins.Value())
		_, err = vm.Eval(t, code, m.Dict(), m.Dict().Value(), nil)
	}
	return err
}

func importBuiltin(t *thread, _ value, args arguments) (value, error) {
	if args[0].Kind() != object.KindStr {
		return fail(t.ArgumentError("__import__", "argument 1", "string", args[0]))
	} else if level := args.Opt(4); level.IsInt() && level.Int() > 0 {
		return valueError(t, "Attempted relative import in non-package")
	}
	found, err := importModule(t, args[0].Str().S)
	if top, _, dotted := strings.Cut(args[0].Str().S, "."); dotted && err == nil && args.Opt(3).IsNilOrNone() {
		return importModule(t, top)
	}
	return found, err
}

func callLibrary(t *thread, module, function string, args ...value) (value, error) {
	f, err := t.ImportFrom(module, function)
	if err != nil {
		return fail(err)
	}
	return t.Call(f, args...)
}

// reload is mostly used to get back sys.setdefaultencoding, which start-up removes.
func reload(t *thread, v value) (value, error) {
	if v.Kind() != object.KindModule {
		return typeError(t, "reload() argument must be module")
	} else if object.As[object.Module](v).Dict() != t.Sys {
		return fail(unsupported(t, "reloading any module but sys"))
	}
	m := &module{t: t, Module: object.As[object.Module](v), name: "sys"}
	m.function("setdefaultencoding(encoding, /)", "Set the encoding between str and unicode.", unary(func(t *thread, name value) (value, error) {
		if name.Kind() != object.KindStr {
			return fail(t.ArgumentError("setdefaultencoding", "argument 1", "string", name))
		}
		_, err := findCodec(t, name.Str().S)
		if err == nil {
			worldOf(t).encoding = name.Str().S
		}
		return object.OrError(object.None, err)
	}))
	return v, nil
}
