package shell

import (
	_ "embed"
	"strings"

	"github.com/google/uuid"

	"obtype/kernel/cell"
	"obtype/magics"
	"obtype/runtime/object"
	"obtype/runtime/source"
	"obtype/runtime/stdio"
	"obtype/runtime/syntax"
	"obtype/runtime/vm"
)

// This file is as much of IPython's interface as lessons use: get_ipython and IPython.display.

//go:embed display.py
var displaySource string

// attached is how native functions find the shell of their world. A script has none.
type attached struct {
	shell    *Shell `ref:"-"`
	proxy    object.Value
	settings *object.Type // the class InteractiveShell, once IPython is imported
}

func shellOf(t *object.Thread) *Shell { return object.State[attached](t).shell }

var proxyType = object.Declare[object.Header]("obtype.Shell", nil)

func init() {
	proxyType.Define(defineProxy)
	object.DeclareModule("IPython", defineIPython)
}

func (s *Shell) addBuiltins() {
	t := s.t
	*object.State[attached](t) = attached{shell: s}
	for _, def := range []*object.NativeDef{getIPythonDef(), displayDef()} {
		t.Builtins.SetString(t, def.Name, t.NewBuiltin(def, t.Modules.GetString("builtins")).Value())
	}
}

// shownExpressions reads InteractiveShell.ast_node_interactivity, which many lessons set to "all".
func (s *Shell) shownExpressions() string {
	if settings := object.State[attached](s.t).settings; settings != nil {
		if choice := settings.Dict.GetString("ast_node_interactivity"); choice.Kind() == object.KindStr {
			return choice.Str().S
		}
	}
	return "last_expr"
}

func getIPythonDef() *object.NativeDef {
	return object.NewNativeDef(cell.Hook+"($module, /)", "Return the shell that runs magics, or None in a script.",
		func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			state := object.State[attached](t)
			if state.shell != nil && state.proxy.IsNil() {
				state.proxy = object.Make[object.Header](t, proxyType).Value()
			}
			return state.proxy.Or(object.None), nil
		})
}

func defineProxy(b *object.Builder) {
	b.Doc("The shell. A line such as %mro A is short for a call of one of its methods.")
	method := func(signature, doc string, run func(h *host, args []string) error) {
		b.Method(signature, doc, func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			if t != t.Main {
				return object.Nil, t.Errorf(object.RuntimeError, "magics run only in the main thread")
			}
			texts := make([]string, len(args))
			for i, arg := range args {
				var err error
				if texts[i], err = textOf(t, arg); err != nil {
					return object.Nil, err
				}
			}
			here := t.Here()
			h := &host{Shell: shellOf(t), name: here.File, bodyLine: max(here.Line-1, 0)}
			if err := run(h, texts); err != nil {
				return object.Nil, raise(t, err)
			}
			return h.result.Or(object.None), nil
		})
	}
	method("run_line_magic($self, magic_name, line)", "Run %magic_name line.", func(h *host, args []string) error {
		if strings.HasPrefix(args[0], "%") {
			return magics.Usagef("%%%s must stand on the first line of its cell.", args[0])
		}
		return h.magics.RunLine(h, args[0], args[1])
	})
	method("run_cell_magic($self, magic_name, line, cell)", "Run %%magic_name line, with cell as its body.", func(h *host, args []string) error {
		*h = *h.hostFor(args[2])
		return h.magics.RunCell(h, args[0], args[1], args[2])
	})
	method("system($self, cmd)", "Run a command of the operating system, and print its output.", func(h *host, args []string) error {
		return h.system(args[0], stream{h.front, Stdout})
	})
	method("getoutput($self, cmd)", "Run a command of the operating system, and return the lines of its output.", func(h *host, args []string) error {
		return h.capture(args[0])
	})
}

func textOf(t *object.Thread, v object.Value) (string, error) {
	if v.Kind() != object.KindStr {
		return "", t.Errorf(object.TypeError, "expected str, not %s", t.TypeName(v))
	}
	return t.Readable(v.Str()), nil
}

func defineIPython(m *object.ModuleBuilder) error {
	t := m.T
	m.Doc("The parts of IPython that obtype provides: get_ipython and display.")
	display, core := t.NewModule("IPython.display"), t.NewModule("IPython.core")
	for _, def := range []*object.NativeDef{getIPythonDef(), displayDef(), updateDisplayDef(), clearOutputDef()} {
		display.Dict().SetString(t, def.Name, t.NewBuiltin(def, display.Value()).Value())
	}
	m.Set(cell.Hook, display.Dict().DeleteStr(t.Intern(cell.Hook)))
	code, err := source.Compile(t, displaySource, "<IPython.display>", syntax.Exec)
	if err != nil {
		return err
	}
	display.Dict().SetStr(t.Name(object.NameBuiltins), t.Builtins.Value())
	if _, err := vm.Eval(t, code, display.Dict(), display.Dict().Value(), nil); err != nil {
		return err
	}
	for _, parent := range []*object.Module{m.Module, core} {
		parent.Dict().SetString(t, "__path__", t.NewList(nil).Value())
		parent.Dict().SetString(t, "display", display.Value())
	}
	settings, err := t.NewClass("InteractiveShell", nil, t.NewDict())
	if err != nil {
		return err
	}
	object.State[attached](t).settings = settings
	interactive := t.NewModule("IPython.core.interactiveshell")
	interactive.Dict().SetString(t, settings.Name, settings.Value())
	core.Dict().SetString(t, "interactiveshell", interactive.Value())
	m.Set(settings.Name, settings.Value())
	m.Set("core", core.Value())
	t.Modules.SetString(t, "IPython.core.interactiveshell", interactive.Value())
	t.Modules.SetString(t, "IPython.core", core.Value())
	t.Modules.SetString(t, "IPython.display", display.Value())
	t.Modules.SetString(t, "IPython.core.display", display.Value())
	return nil
}

func displayDef() *object.NativeDef {
	return object.NewNativeDef("display($module, /, *objs, raw=False, metadata=None, display_id=None, clear=False)",
		"Show each object in its richest form.\n\nWith raw, each is a dict of forms by MIME type. With a display_id, or True for a new one,\nreturn a handle whose update method replaces what was shown.",
		func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			id := args[2]
			if id.IsTrue() {
				id = t.Str(uuid.NewString())
			}
			if s := shellOf(t); s != nil && args[3].IsTrue() {
				s.front.Clear(true)
			}
			for _, v := range args[4:] {
				if err := show(t, v, showing{raw: args[0], metadata: args[1], id: id}); err != nil {
					return object.Nil, err
				}
			}
			if id.IsNilOrNone() || id.IsFalse() {
				return object.None, nil
			}
			handle, err := t.ImportFrom("IPython.display", "DisplayHandle")
			if err != nil {
				return object.Nil, err
			}
			return t.Call(handle, id)
		})
}

func updateDisplayDef() *object.NativeDef {
	return object.NewNativeDef("update_display($module, /, obj, *, display_id, raw=False, metadata=None)", "Replace what was shown under display_id.",
		func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			return object.OrError(object.None, show(t, args[0], showing{id: args[1], raw: args.Opt(2), metadata: args.Opt(3), update: true}))
		})
}

func clearOutputDef() *object.NativeDef {
	return object.NewNativeDef("clear_output($module, /, wait=False)", "Clear the cell's output; with wait, only when there is more to show.",
		func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			wait, err := t.Flag(args.Opt(0), false)
			if s := shellOf(t); s != nil && err == nil {
				s.front.Clear(wait)
			}
			return object.OrError(object.None, err)
		})
}

// showing holds the options of display and update_display; any may be absent.
type showing struct {
	raw, metadata, id object.Value
	update            bool
}

func show(t *object.Thread, v object.Value, how showing) error {
	s := shellOf(t)
	if s == nil {
		text, err := t.Repr(v)
		if err != nil {
			return err
		}
		return stdio.Write(t, stdio.Stream(t, stdio.Out).Or(object.None), t.NewStr(text.S+"\n"))
	}
	d := Display{Data: Bundle{}, Metadata: map[string]any{}}
	raw, err := t.Flag(how.raw, false)
	if err != nil {
		return err
	}
	if raw {
		err = addForms(t, d.Data, v)
	} else if shown, failure := displaysItself(t, v); shown || failure != nil {
		return failure
	} else {
		d, err = represent(t, v)
	}
	if err == nil {
		err = addItems(t, d.Metadata, how.metadata)
	}
	if err == nil && !how.id.IsNilOrNone() && !how.id.IsFalse() {
		d.ID, err = textOf(t, how.id)
	}
	if d.Update = how.update; err == nil {
		s.front.Display(d)
	}
	return err
}
