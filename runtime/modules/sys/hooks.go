package sys

import (
	"os"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/stdio"
	"obtype/runtime/traceback"
	"obtype/runtime/types/exceptions"
	"obtype/runtime/types/structseq"
)

var unraisableArgs = structseq.Declare(structseq.Description{Name: "UnraisableHookArgs",
	Doc: "What sys.unraisablehook is given.", Fields: "exc_type exc_value exc_traceback err_msg object"})

func defineHooks(m *object.ModuleBuilder) {
	m.Func("displayhook($module, object, /)", "Print the repr of anything but None, and keep it in builtins._.", displayHook)
	m.Func("excepthook($module, exctype, value, traceback, /)", "Print an exception and its traceback to sys.stderr.", exceptHook)
	m.Func("unraisablehook($module, unraisable, /)", "Report an exception that has nowhere to go, such as one from __del__.", unraisableHook)
	m.RawFunc("breakpointhook($module, /, *args, **kwargs)", "Start the debugger that $PYTHONBREAKPOINT names, or pdb.", breakpointHook)
	for _, name := range []string{"displayhook", "excepthook", "breakpointhook", "unraisablehook"} {
		m.Set("__"+name+"__", m.Module.Dict().GetString(name))
	}
}

func displayHook(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[0].IsNone() {
		return object.None, nil
	}
	t.Builtins.SetString(t, "_", object.None)
	file := stdio.Stream(t, stdio.Out)
	if file.IsNilOrNone() {
		return object.Nil, t.Errorf(object.RuntimeError, "lost sys.stdout")
	}
	shown, err := t.Repr(args[0])
	if err != nil {
		return object.Nil, err
	}
	if err = stdio.Write(t, file, shown); t.Matches(err, object.UnicodeEncodeError) {
		if shown, err = t.ASCII(args[0]); err == nil {
			err = stdio.Write(t, file, shown)
		}
	}
	if err != nil {
		return object.Nil, err
	}
	t.Builtins.SetString(t, "_", args[0])
	return object.None, stdio.Write(t, file, t.Char('\n'))
}

func exceptHook(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	_ = stdio.Flush(t, stdio.Out) // only to keep the order of the output
	stdio.Complain(t, Describe(t, args[1], args[2]))
	return object.None, nil
}

// Describe words what an exception hook was given.
func Describe(t *object.Thread, value, tb object.Value) string {
	if value.IsNone() {
		return "NoneType: None\n"
	} else if value.Kind() != object.KindException {
		return "TypeError: print_exception(): Exception expected for value, " + t.TypeName(value) + " found\n"
	}
	e := value.Exception()
	if e.Traceback == nil && tb.Kind() == object.KindTraceback {
		e.Traceback = object.As[object.Traceback](tb)
	}
	return traceback.Describe(t, e).Text()
}

// Uncaught gives an exception that ended the program to sys.excepthook.
// It returns the SystemExit that the hook raised, if it did.
func Uncaught(t *object.Thread, e *object.Exception) error {
	triple := Triple(e)
	for i, name := range []string{"last_type", "last_value", "last_traceback"} {
		t.Sys.SetString(t, name, triple[i])
	}
	t.Sys.SetString(t, "last_exc", e.Value())
	hook := t.Sys.GetString("excepthook")
	if hook.IsNil() {
		stdio.Complain(t, "sys.excepthook is missing\n"+traceback.Describe(t, e).Text())
		return nil
	}
	_, err := t.Call(hook, triple...)
	if err != nil && !t.Matches(err, object.SystemExit) {
		stdio.Complain(t, "Error in sys.excepthook:\n"+traceback.Describe(t, err.(*object.Exception)).Text()+
			"\nOriginal exception was:\n"+traceback.Describe(t, e).Text())
		return nil
	}
	return err
}

// Unraisable is object.Hooks.Unraisable.
func Unraisable(t *object.Thread, err error, context string, culprit object.Value) {
	describe := func(e *object.Exception, context string, culprit object.Value) object.Value {
		if e.Traceback == nil && t.Frame != nil {
			e.Traceback = object.Make[object.Traceback](t, object.TracebackType)
			e.Traceback.Frame, e.Traceback.Offset = object.As[object.Frame](t.Frame.Keep()), t.Frame.Offset()
		}
		message := object.None
		if context != "" {
			message = t.Str("Exception ignored " + context)
		}
		return unraisableArgs.New(t, e.Type().Value(), e.Value(), exceptions.TracebackOf(e), message, culprit.Or(object.None))
	}
	args := describe(err.(*object.Exception), context, culprit)
	if hook := t.Sys.GetString("unraisablehook"); !hook.IsNilOrNone() {
		if _, err = t.Call(hook, args); err == nil {
			return
		}
		args = describe(err.(*object.Exception), "in sys.unraisablehook", hook)
	}
	printUnraisable(t, args.Tuple().Items)
}

func unraisableHook(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if !t.HasType(args[0], unraisableArgs.Spec) {
		return object.Nil, t.Errorf(object.TypeError, "sys.unraisablehook argument type must be UnraisableHookArgs")
	}
	printUnraisable(t, args[0].Tuple().Items)
	return object.None, nil
}

func printUnraisable(t *object.Thread, fields []object.Value) {
	var class *object.Type
	var tb *object.Traceback
	var heading string
	if fields[0].Kind() == object.KindType {
		class = fields[0].AsType()
	}
	if fields[2].Kind() == object.KindTraceback {
		tb = object.As[object.Traceback](fields[2])
	}
	if fields[3].Kind() == object.KindStr {
		heading = fields[3].Str().S
	}
	stdio.Complain(t, traceback.Ignored(t, class, fields[1], tb, heading, fields[4]))
}

func breakpointHook(t *object.Thread, _ object.Value, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	target := os.Getenv("PYTHONBREAKPOINT")
	switch target {
	case "0":
		return object.None, nil
	case "":
		target = "pdb.set_trace"
	}
	module, name := "builtins", target
	if dot := strings.LastIndexByte(target, '.'); dot > 0 {
		module, name = target[:dot], target[dot+1:]
	}
	hook, err := t.ImportFrom(module, name)
	if t.Matches(err, object.ImportError) || t.Matches(err, object.AttributeError) {
		return object.None, t.Warnf(object.RuntimeWarning, "Ignoring unimportable $PYTHONBREAKPOINT: \"%s\"", target)
	} else if err != nil {
		return object.Nil, err
	}
	return t.CallKw(hook, args, keywords)
}
