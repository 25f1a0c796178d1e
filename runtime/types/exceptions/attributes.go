package exceptions

import (
	"slices"

	"obtype/runtime/object"
)

// The slots of SystemExit and ImportError.
const (
	SystemExitCode = 0

	ImportErrorMsg      = 0
	ImportErrorName     = 1
	ImportErrorPath     = 2
	ImportErrorNameFrom = 3
)

func defineStopIteration(b *object.Builder) {
	b.Field("value", "What the generator returned.")
	b.Slots.Init = func(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) error {
		err := initException(t, self, args, keywords)
		if err == nil {
			*field(self, object.StopIterationValue) = object.Args(args).Opt(0).Or(object.None)
		}
		return err
	}
}

func defineSystemExit(b *object.Builder) {
	b.Field("code", "The exit status, or a message to print.")
	b.Slots.Init = func(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) error {
		switch err := initException(t, self, args, keywords); {
		case err != nil:
			return err
		case len(args) == 1:
			*field(self, SystemExitCode) = args[0]
		case len(args) > 1:
			*field(self, SystemExitCode) = self.Exception().Args.Value()
		}
		return nil
	}
}

func defineKeyError(b *object.Builder) {
	b.Slots.Init = initException
	// The key is shown by its repr, so that an empty string can be seen.
	b.Slots.Str = func(t *object.Thread, self object.Value) (object.Value, error) {
		if args := argsOf(t, self); args.Len() == 1 {
			return t.Sprintf("%s", args.Items[0])
		}
		return baseStr(t, self)
	}
}

// initWithKeywords is __init__ for a class whose fields, from first on, are set by keyword.
func initWithKeywords(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple,
	class string, first int, names ...string) error {
	given := positional(args, keywords)
	if err := initException(t, self, given, nil); err != nil {
		return err
	}
	if keywords.Len() > len(names) {
		return t.Errorf(object.TypeError, "%s() takes at most %s (%d given)", class, object.Count(len(names), "keyword argument"), keywords.Len())
	}
	var values [3]object.Value
	for i, value := range args[len(given):] {
		name := keywords.Items[i].Str().S
		at := slices.Index(names, name)
		if at < 0 {
			return t.Errorf(object.TypeError, "'%s' is an invalid keyword argument for %s()", name, class)
		}
		values[at] = value
	}
	for i := range names {
		*field(self, first+i) = values[i]
	}
	return nil
}

// stateWith returns a copy of the instance dict with the named fields that are set, or nil if that is nothing.
func stateWith(t *object.Thread, self object.Value, first int, names ...string) *object.Dict {
	state := stateOf(t, self)
	if state != nil {
		state = state.Copy(t)
	}
	for i, name := range names {
		if value := *field(self, first+i); !value.IsNil() {
			if state == nil {
				state = t.NewDict()
			}
			state.SetString(t, name, value)
		}
	}
	return state
}

func defineNameError(b *object.Builder) {
	b.Field("name", "The name that was not found.")
	b.Slots.Init, b.Slots.Str = initNameError, baseStr
}

func initNameError(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) error {
	return initWithKeywords(t, self, args, keywords, "NameError", object.NameErrorName, "name")
}

func defineAttributeError(b *object.Builder) {
	b.Field("name", "The name of the attribute.")
	b.Field("obj", "The object that was asked for it.")
	b.Slots.Str = baseStr
	b.Slots.Init = func(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) error {
		return initWithKeywords(t, self, args, keywords, "AttributeError", object.AttributeErrorName, "name", "obj")
	}
	b.Method("__getstate__($self, /)", "Return the attributes to pickle.",
		func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return attributeErrorState(t, self).Value(), nil
		})
	b.Method("__reduce__($self, /)", "Return what pickle needs to make the exception again.",
		func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return reduction(t, self, argsOf(t, self), attributeErrorState(t, self)), nil
		})
}

// attributeErrorState leaves obj out, since it often cannot be pickled.
func attributeErrorState(t *object.Thread, self object.Value) *object.Dict {
	state := stateWith(t, self, object.AttributeErrorName, "name")
	if state == nil {
		state = t.NewDict()
	}
	state.SetString(t, "args", argsOf(t, self).Value())
	return state
}

func defineImportError(b *object.Builder) {
	b.Field("msg", "The message.")
	b.Field("name", "The name of the module.")
	b.Field("path", "The file of the module.")
	b.Field("name_from", "The name that was wanted from the module.")
	b.Slots.Init = initImportError
	b.Slots.Str = func(t *object.Thread, self object.Value) (object.Value, error) {
		if msg := *field(self, ImportErrorMsg); msg.Exact() == object.KindStr {
			return msg, nil
		}
		return baseStr(t, self)
	}
	b.Method("__reduce__($self, /)", "Return what pickle needs to make the exception again.",
		func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return reduction(t, self, argsOf(t, self), stateWith(t, self, ImportErrorName, "name", "path", "name_from")), nil
		})
}

func initImportError(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) error {
	if err := initWithKeywords(t, self, args, keywords, "ImportError", ImportErrorName, "name", "path", "name_from"); err != nil {
		return err
	}
	*field(self, ImportErrorMsg) = object.Nil
	if len(args)-keywords.Len() == 1 {
		*field(self, ImportErrorMsg) = args[0]
	}
	return nil
}

// RaiseImportError raises ImportError or ModuleNotFoundError. Any of name, path and nameFrom may be Nil.
func RaiseImportError(t *object.Thread, class *object.Spec, message string, name, path, nameFrom object.Value) error {
	err := t.Raise(class, t.Str(message))
	e := err.(*object.Exception)
	*e.Slot(ImportErrorName), *e.Slot(ImportErrorPath), *e.Slot(ImportErrorNameFrom) = name, path, nameFrom
	return err
}
