package interaction

import (
	"runtime"

	"obtype/runtime/object"
	"obtype/runtime/stdio"
)

// A notice is one of the objects that CPython's site module adds: its repr is a message.
type notice struct {
	object.Header
	text string
}

var (
	quitterType = object.Declare[notice]("_sitebuiltins.Quitter", nil)
	printerType = object.Declare[notice]("_sitebuiltins._Printer", nil)
	helperType  = object.Declare[notice]("_sitebuiltins._Helper", nil)
)

func init() {
	define := func(spec *object.Spec, doc string, call object.CallFunc) {
		spec.Define(func(b *object.Builder) {
			b.Doc(doc)
			b.Slots.Call = call
			b.Slots.Repr = func(t *object.Thread, self object.Value) (object.Value, error) {
				return t.Str(object.As[notice](self).text), nil
			}
		})
	}
	quit := func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		return object.Nil, t.Raise(object.SystemExit, args.Opt(0).Or(object.None))
	}
	define(quitterType, "Leave the interpreter, by raising SystemExit.", func(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) (object.Value, error) {
		return object.NewNativeDef("__call__(code=None)", "", quit).Call(t, self, args, keywords)
	})
	define(printerType, "Print a notice.", func(t *object.Thread, self object.Value, _ []object.Value, _ *object.Tuple) (object.Value, error) {
		return object.None, stdio.Write(t, stdio.Stream(t, stdio.Out).Or(object.None), t.NewStr(object.As[notice](self).text+"\n"))
	})
	define(helperType, "Show the documentation of an object, through pydoc.", func(t *object.Thread, _ object.Value, args []object.Value, keywords *object.Tuple) (object.Value, error) {
		help, err := t.ImportFrom("pydoc", "help")
		if err != nil {
			return object.Nil, err
		}
		return t.CallKw(help, args, keywords)
	})
}

func addSiteObjects(m *object.ModuleBuilder) {
	add := func(name string, spec *object.Spec, text string) {
		n := object.Make[notice](m.T, spec)
		n.text = text
		m.Set(name, n.Value())
	}
	endOfFile := "Ctrl-D (i.e. EOF)"
	if runtime.GOOS == "windows" {
		endOfFile = "Ctrl-Z plus Return"
	}
	for _, name := range []string{"quit", "exit"} {
		add(name, quitterType, "Use "+name+"() or "+endOfFile+" to exit")
	}
	add("copyright", printerType, "Copyright (c) the authors of obtype.\nThe standard library is copyright (c) Python Software Foundation and others.")
	add("credits", printerType, "obtype runs the language and the library that Python's developers made. See www.python.org.")
	add("license", printerType, "obtype is under the MIT License. The standard library is under the PSF License: see https://docs.python.org/3.12/license.html")
	add("help", helperType, "Type help() for interactive help, or help(object) for help about object.")
}
