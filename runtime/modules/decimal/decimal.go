// Package decimal makes the library's _pydecimal read like CPython's _decimal,
// which obtype does not have: in the names of its types, in the arguments of its
// signals and in the repr of a context. It also does everyday arithmetic in Go. decimal.py asks for _decimal first, and
// that request does the work before it fails.
package decimal

import (
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/types/exceptions"
)

func init() {
	object.DeclareModule("_decimal", func(m *object.ModuleBuilder) error {
		if err := amendFallback(m.T); err != nil {
			return err
		}
		return exceptions.RaiseImportError(m.T, object.ModuleNotFoundError,
			"No module named '_decimal': obtype does not provide this part of CPython", m.T.Str("_decimal"), object.Nil, object.Nil)
	})
}

// originalSignal names the attribute that keeps the fallback's own _raise_error.
const originalSignal = "_signal"

func amendFallback(t *object.Thread) error {
	var classes [2]*object.Type
	for i, name := range [...]string{"Decimal", "Context"} {
		class, err := t.ImportFrom("_pydecimal", name)
		if err != nil || class.Kind() != object.KindType {
			return err
		}
		classes[i] = class.AsType()
		classes[i].Name = "decimal." + name
	}
	context := classes[1]
	original := context.Dict.GetString("_raise_error")
	if original.Kind() != object.KindFunction {
		return nil // it has been amended already
	}
	err := t.SetAttr(context.Value(), t.Intern(originalSignal), original)
	for _, def := range [...]*object.NativeDef{
		object.NewNativeDef("_raise_error($self, condition, /, *details)", "Flag a condition, and raise it if it is trapped.", signal),
		object.NewNativeDef("__repr__($self, /)", "Return repr(self).", contextRepr),
	} {
		if err == nil {
			err = addMethod(t, context, def)
		}
	}
	for _, signature := range [...]string{"__copy__($self, /)", "__deepcopy__($self, memo, /)"} {
		if err == nil {
			err = addMethod(t, classes[0], object.NewNativeDef(signature, "Return self, which cannot change.", itself))
		}
	}
	if err != nil {
		return err
	}
	return addShortcuts(t, classes[0], context)
}

func itself(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return self, nil
}

func addMethod(t *object.Thread, class *object.Type, def *object.NativeDef) error {
	method := object.Make[object.MethodDescriptor](t, object.MethodDescriptorType)
	method.Owner, method.Name, method.Def = class, def.Name, def
	return t.SetAttrString(class.Value(), def.Name, method.Value())
}

const signalOrder = "Clamped InvalidOperation DivisionByZero Inexact FloatOperation Overflow Rounded Subnormal Underflow"

func contextRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	var parts []string
	for name := range strings.FieldsSeq("prec rounding Emin Emax capitals clamp flags traps") {
		v, err := t.GetAttrString(self, name)
		if err != nil {
			return object.Nil, err
		}
		if v.Kind() == object.KindDict {
			v = t.Str("[" + strings.Join(raised(v.Dict()), ", ") + "]")
		}
		text, err := t.ToStr(v)
		if err != nil {
			return object.Nil, err
		}
		parts = append(parts, name+"="+text.S)
	}
	return t.Str("Context(" + strings.Join(parts, ", ") + ")"), nil
}

// raised names the signals that are set in a context's flags or traps.
func raised(signals *object.Dict) (names []string) {
	for name := range strings.FieldsSeq(signalOrder) {
		for class, set := range signals.All {
			if class.Kind() == object.KindType && class.AsType().ShortName() == name && set.Kind() == object.KindInt && set.Big().Sign() != 0 {
				names = append(names, name)
			}
		}
	}
	return names
}
