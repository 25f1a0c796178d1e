// Package evaluation adds to builtins the functions that run code or look at the running frame.
package evaluation

import (
	"strings"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
	"obtype/runtime/source"
	"obtype/runtime/syntax"
	"obtype/runtime/vm"
)

func init() {
	object.DeclareModule("builtins", func(m *object.ModuleBuilder) error {
		m.Func("compile($module, /, source, filename, mode, flags=0, dont_inherit=False, optimize=-1, *, _feature_version=-1)",
			"Compile source to a code object. The mode is 'exec' for statements, 'eval' for an\nexpression, or 'single' for one statement as typed at a prompt.", compile)
		m.Func("eval($module, source, globals=None, locals=None, /)",
			"Return the value of an expression, given as text or as a code object.\n\nThe namespaces default to the caller's; if only globals is given, it serves as both.", eval)
		m.Func("exec($module, source, globals=None, locals=None, /, *, closure=None)",
			"Run statements, given as text or as a code object.\n\nThe namespaces default to the caller's; if only globals is given, it serves as both.", exec)
		m.Func("globals($module, /)", "Return the dictionary that holds the current module's variables.",
			func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				if t.Frame == nil {
					return object.Nil, errNoFrame(t)
				}
				return t.Frame.Func.Globals.Value(), nil
			})
		m.Func("locals($module, /)", "Return the current scope's variables. In a function this is a snapshot.", locals)
		m.Func("vars($module, object=<unrepresentable>, /)", "Return object.__dict__ or, with no argument, locals().", vars)
		return nil
	})
}

func errNoFrame(t *object.Thread) error { return t.Errorf(object.SystemError, "frame does not exist") }

func locals(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	if t.Frame == nil {
		return object.Nil, errNoFrame(t)
	}
	return vm.Locals(t, t.Frame)
}

func vars(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args.Opt(0).IsNil() {
		return locals(t, self, nil)
	}
	names, err := t.OptionalAttr(args[0], t.Name(object.NameDict))
	if err == nil && names.IsNil() {
		err = t.Errorf(object.TypeError, "vars() argument must have __dict__ attribute")
	}
	return names, err
}

// namespaces fills in the defaults of eval's and exec's second and third arguments.
func namespaces(t *object.Thread, args object.Args) (globals, names object.Value, err error) {
	globals, names = args.Opt(1), args.Opt(2)
	switch {
	case !globals.IsNilOrNone() && names.IsNilOrNone():
		names = globals
	case !globals.IsNilOrNone():
	case t.Frame == nil:
		err = t.Errorf(object.SystemError, "globals and locals cannot be NULL")
	case names.IsNilOrNone():
		names, err = vm.Locals(t, t.Frame)
		fallthrough
	default:
		globals = t.Frame.Func.Globals.Value()
	}
	return globals, names, err
}

func supplyBuiltins(t *object.Thread, globals *object.Dict) {
	if name := t.Name(object.NameBuiltins); globals.GetStr(name).IsNil() {
		builtins := t.Builtins.Value()
		if t.Frame != nil {
			builtins = t.Frame.Func.Builtins
		}
		globals.SetStr(name, builtins)
	}
}

func freeVariables(code *object.Code) (count int) {
	for _, kind := range code.LocalKinds {
		if kind&bytecode.Free != 0 {
			count++
		}
	}
	return count
}

// codeOf compiles the argument of eval or exec, unless it is code already.
func codeOf(t *object.Thread, v object.Value, function string, mode syntax.Mode) (*object.Code, error) {
	if v.Kind() == object.KindCode {
		return object.As[object.Code](v), nil
	}
	unit := source.Unit{Filename: "<string>", Mode: mode, Flags: inheritedFlags(t), Optimize: source.DefaultOptimize(t)}
	text, err := textOf(t, v, unit.Filename, function+"() arg 1 must be a string, bytes or code object")
	if err != nil {
		return nil, err
	}
	if mode == syntax.Eval {
		text = strings.TrimLeft(text, " \t")
	}
	return unit.Compile(t, text)
}

func eval(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if names := args.Opt(2); !names.IsNilOrNone() && !t.IsMapping(names) {
		return object.Nil, t.Errorf(object.TypeError, "locals must be a mapping")
	}
	globals, names, err := namespaces(t, args)
	switch {
	case err != nil:
		return object.Nil, err
	case globals.Kind() != object.KindDict && t.IsMapping(globals):
		return object.Nil, t.Errorf(object.TypeError, "globals must be a real dict; try eval(expr, {}, mapping)")
	case globals.Kind() != object.KindDict:
		return object.Nil, t.Errorf(object.TypeError, "globals must be a dict")
	}
	supplyBuiltins(t, globals.Dict())
	code, err := codeOf(t, args[0], "eval", syntax.Eval)
	if err != nil {
		return object.Nil, err
	}
	if freeVariables(code) > 0 {
		return object.Nil, t.Errorf(object.TypeError, "code object passed to eval() may not contain free variables")
	}
	return vm.Eval(t, code, globals.Dict(), names, nil)
}

func exec(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	globals, names, err := namespaces(t, args)
	switch {
	case err != nil:
		return object.Nil, err
	case globals.Kind() != object.KindDict:
		return object.Nil, t.Errorf(object.TypeError, "exec() globals must be a dict, not %s", t.TypeName(globals))
	case !t.IsMapping(names):
		return object.Nil, t.Errorf(object.TypeError, "locals must be a mapping or None, not %s", t.TypeName(names))
	case !args.Opt(3).IsNilOrNone() && args[0].Kind() != object.KindCode:
		return object.Nil, t.Errorf(object.TypeError, "closure can only be used when source is a code object")
	}
	supplyBuiltins(t, globals.Dict())
	code, err := codeOf(t, args[0], "exec", syntax.Exec)
	if err != nil {
		return object.Nil, err
	}
	closure, err := closureFor(t, code, args.Opt(3))
	if err == nil {
		_, err = vm.Eval(t, code, globals.Dict(), names, closure)
	}
	return object.None, err
}

func closureFor(t *object.Thread, code *object.Code, closure object.Value) (*object.Tuple, error) {
	wanted := freeVariables(code)
	if wanted == 0 && closure.IsNilOrNone() {
		return nil, nil
	} else if wanted == 0 {
		return nil, t.Errorf(object.TypeError, "cannot use a closure with this code object")
	}
	fits := closure.Exact() == object.KindTuple && closure.Tuple().Len() == wanted
	for i := 0; fits && i < wanted; i++ {
		fits = closure.Tuple().Items[i].Kind() == object.KindCell
	}
	if !fits {
		return nil, t.Errorf(object.TypeError, "code object requires a closure of exactly length %d", wanted)
	}
	return closure.Tuple(), nil
}
