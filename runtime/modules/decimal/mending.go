package decimal

import (
	"strings"

	"obtype/runtime/object"
)

// A mender corrects the outcome of one of the library's methods where CPython's own differs.
type mender func(l *library, t *object.Thread, args []object.Value, result object.Value, err error) (object.Value, error)

var menders = map[string]mender{
	"__floordiv__": fitQuotient, "__divmod__": fitQuotient,
	"__new__": rewordConstruction, "quantize": rewordQuantizing, "__format__": rewordFormatting,
}

// fitQuotient clamps or overflows a whole quotient, which the library checks only against the precision.
func fitQuotient(l *library, t *object.Thread, args []object.Value, result object.Value, err error) (object.Value, error) {
	if err != nil || result.Is(object.NotImplemented) {
		return result, err
	}
	context := object.Args(args).Opt(1)
	if context.IsNilOrNone() {
		if context, err = t.Call(l.getContext); err != nil {
			return object.Nil, err
		}
	}
	if result.Kind() != object.KindTuple {
		return t.CallMethod(result, "_fix", context)
	}
	pair := result.Tuple().Items
	quotient, err := t.CallMethod(pair[0], "_fix", context)
	if err != nil {
		return object.Nil, err
	}
	return t.Tuple(quotient, pair[1]), nil
}

// says reports whether err is of a class, with a message that starts so.
func says(t *object.Thread, err error, class *object.Spec, start string) bool {
	if !t.Matches(err, class) {
		return false
	}
	message := object.Args(err.(*object.Exception).Args.Items).Opt(0)
	return message.Kind() == object.KindStr && strings.HasPrefix(message.Str().S, start)
}

func cannotConvert(t *object.Thread, v object.Value) error {
	return t.Errorf(object.TypeError, "conversion from %s to Decimal is not supported", t.TypeName(v))
}

func rewordConstruction(l *library, t *object.Thread, args []object.Value, result object.Value, err error) (object.Value, error) {
	isContext := func(v object.Value) bool { return v.IsNone() || t.TypeOf(v).IsSubtype(l.context) }
	switch {
	case len(args) == 2 && says(t, err, object.TypeError, "Cannot convert"):
		err = cannotConvert(t, args[1])
	case says(t, err, object.ValueError, "Invalid tuple size"):
		err = t.Errorf(object.ValueError, "argument must be a sequence of length 3")
	case len(args) == 3 && !isContext(args[1]) && !isContext(args[2]): // as keywords they come in either order
		return object.Nil, t.Errorf(object.TypeError, "optional argument must be a context")
	}
	return result, err
}

func rewordQuantizing(_ *library, t *object.Thread, args []object.Value, result object.Value, err error) (object.Value, error) {
	if says(t, err, object.TypeError, "Unable to convert") {
		err = cannotConvert(t, args[0])
	} else if t.Matches(err, object.KeyError) {
		err = t.Errorf(object.TypeError, "valid values for rounding are:\n  [ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,\n"+
			"   ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,\n   ROUND_05UP]")
	}
	return result, err
}

func rewordFormatting(_ *library, t *object.Thread, _ []object.Value, result object.Value, err error) (object.Value, error) {
	if says(t, err, object.ValueError, "Invalid format specifier") {
		err = t.Errorf(object.ValueError, "invalid format string")
	}
	return result, err
}
