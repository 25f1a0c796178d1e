// Package exceptions gives the built-in exception types their behaviour.
package exceptions

import (
	"slices"

	"obtype/runtime/object"
)

func init() { object.BaseException.Define(defineBase) }

func defineBase(b *object.Builder) {
	b.Doc("The base class of every exception.")
	b.Slots.New, b.Slots.Init = newException, initException
	b.Slots.Repr, b.Slots.Str, b.Slots.GetAttr = baseRepr, baseStr, object.GenericGetAttr
	b.Method("__reduce__($self, /)", "Return what pickle needs to make the exception again.", baseReduce)
	b.Method("__setstate__($self, state, /)", "Set attributes from a dictionary.", setState)
	b.Method("with_traceback($self, tb, /)", "Set __traceback__ to tb and return the exception.",
		func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return self, setTraceback(t, self, args[0])
		})
	b.Method("add_note($self, note, /)", "Add a line of text to be shown under the exception's message.", addNote)
	b.Member("__suppress_context__", "", func(_ *object.Thread, self object.Value) (object.Value, error) {
		return object.Bool(self.Exception().SuppressContext), nil
	}, setSuppressContext)
	b.DictAttribute()
	b.GetSet("args", "", func(t *object.Thread, self object.Value) (object.Value, error) {
		return argsOf(t, self).Value(), nil
	}, setArgs)
	b.GetSet("__traceback__", "", func(_ *object.Thread, self object.Value) (object.Value, error) {
		return TracebackOf(self.Exception()), nil
	}, setTraceback)
	b.GetSet("__context__", "The exception that was being handled when this one was raised.",
		func(_ *object.Thread, self object.Value) (object.Value, error) {
			return OrNone(self.Exception().Context), nil
		},
		func(t *object.Thread, self, value object.Value) error {
			return setLink(t, &self.Exception().Context, "context", value)
		})
	b.GetSet("__cause__", "The exception named by 'raise ... from'.",
		func(_ *object.Thread, self object.Value) (object.Value, error) {
			return OrNone(self.Exception().Cause), nil
		},
		func(t *object.Thread, self, value object.Value) error {
			e := self.Exception()
			err := setLink(t, &e.Cause, "cause", value)
			e.SuppressContext = e.SuppressContext || err == nil
			return err
		})
}

// OrNone returns e as a value, or None if it is nil.
func OrNone(e *object.Exception) object.Value {
	if e == nil {
		return object.None
	}
	return e.Value()
}

// TracebackOf is e.__traceback__.
func TracebackOf(e *object.Exception) object.Value {
	if e.Traceback == nil {
		return object.None
	}
	return e.Traceback.Value()
}

func argsOf(t *object.Thread, self object.Value) *object.Tuple {
	if args := self.Exception().Args; args != nil {
		return args
	}
	return t.NewTuple()
}

func positional(args []object.Value, keywords *object.Tuple) []object.Value {
	return args[:len(args)-keywords.Len()]
}

func field(self object.Value, index int) *object.Value { return self.Header().Slot(index) }

func newException(t *object.Thread, class *object.Type, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	return t.MakeException(class, positional(args, keywords)).Value(), nil
}

func initException(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) error {
	e := self.Exception()
	if keywords.Len() > 0 {
		return t.CheckNoKeywords(e.Type().Name, keywords)
	}
	if e.Args == nil || !slices.EqualFunc(e.Args.Items, args, object.Value.Is) {
		e.Args = t.NewTuple(args...)
	}
	return nil
}

func strOf(t *object.Thread, v object.Value) (object.Value, error) {
	s, err := t.ToStr(v)
	if err != nil {
		return object.Nil, err
	}
	return s.Value(), nil
}

// texts returns str(v) for each value; a missing one reads as None.
func texts(t *object.Thread, values ...object.Value) ([]string, error) {
	result := make([]string, len(values))
	for i, v := range values {
		s, err := t.ToStr(v.Or(object.None))
		if err != nil {
			return nil, err
		}
		result[i] = s.S
	}
	return result, nil
}

func baseStr(t *object.Thread, self object.Value) (object.Value, error) {
	switch args := argsOf(t, self); args.Len() {
	case 0:
		return t.Str(""), nil
	case 1:
		return strOf(t, args.Items[0])
	default:
		return strOf(t, args.Value())
	}
}

func baseRepr(t *object.Thread, self object.Value) (object.Value, error) {
	name, args := t.TypeOf(self).ShortName(), argsOf(t, self)
	if args.Len() == 1 {
		return t.Sprintf("%s(%s)", name, args.Items[0])
	}
	return t.Sprintf("%s%s", name, args.Value())
}

// stateOf returns the instance dict, or nil if the exception never needed one.
func stateOf(t *object.Thread, self object.Value) *object.Dict {
	for range self.Header().Attributes {
		return t.InstanceDict(self)
	}
	return self.Header().ExistingDict()
}

func reduction(t *object.Thread, self object.Value, args *object.Tuple, state *object.Dict) object.Value {
	if state == nil {
		return t.Tuple(t.TypeOf(self).Value(), args.Value())
	}
	return t.Tuple(t.TypeOf(self).Value(), args.Value(), state.Value())
}

func baseReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return reduction(t, self, argsOf(t, self), stateOf(t, self)), nil
}

func setState(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].IsNone() {
		return object.None, nil
	}
	if args[0].Kind() != object.KindDict {
		return object.Nil, t.Errorf(object.TypeError, "state is not a dictionary")
	}
	for name, value := range args[0].Dict().All {
		if name.Kind() != object.KindStr {
			return object.Nil, t.Errorf(object.TypeError, "attribute name must be string, not '%s'", t.TypeName(name))
		}
		if err := t.SetAttr(self, name.Str(), value); err != nil {
			return object.Nil, err
		}
	}
	return object.None, nil
}

func addNote(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].Kind() != object.KindStr {
		return object.Nil, t.Errorf(object.TypeError, "note must be a str, not '%s'", t.TypeName(args[0]))
	}
	name := t.Intern("__notes__")
	notes, err := t.OptionalAttr(self, name)
	switch {
	case err != nil:
		return object.Nil, err
	case notes.IsNil():
		notes = t.NewList(nil).Value()
		if err := t.SetAttr(self, name, notes); err != nil {
			return object.Nil, err
		}
	case notes.Kind() != object.KindList:
		return object.Nil, t.Errorf(object.TypeError, "Cannot add note: __notes__ is not a list")
	}
	notes.List().Append(args[0])
	return object.None, nil
}

func setSuppressContext(t *object.Thread, self, value object.Value) error {
	switch {
	case value.IsNil():
		return t.Errorf(object.TypeError, "can't delete numeric/char attribute")
	case !value.IsBool():
		return t.Errorf(object.TypeError, "attribute value type must be bool")
	}
	self.Exception().SuppressContext = value.IsTrue()
	return nil
}

func setArgs(t *object.Thread, self, value object.Value) error {
	if value.IsNil() {
		return t.Errorf(object.TypeError, "args may not be deleted")
	}
	args, err := toTuple(t, value)
	if err == nil {
		self.Exception().Args = args
	}
	return err
}

func toTuple(t *object.Thread, v object.Value) (*object.Tuple, error) {
	if v.Exact() == object.KindTuple {
		return v.Tuple(), nil
	}
	items, err := t.Items(v)
	return t.NewTuple(items...), err
}

func setTraceback(t *object.Thread, self, value object.Value) error {
	switch {
	case value.IsNil():
		return t.Errorf(object.TypeError, "__traceback__ may not be deleted")
	case value.IsNone():
		self.Exception().Traceback = nil
	case value.Kind() == object.KindTraceback:
		self.Exception().Traceback = object.As[object.Traceback](value)
	default:
		return t.Errorf(object.TypeError, "__traceback__ must be a traceback or None")
	}
	return nil
}

func setLink(t *object.Thread, link **object.Exception, name string, value object.Value) error {
	switch {
	case value.IsNil():
		return t.Errorf(object.TypeError, "__%s__ may not be deleted", name)
	case value.IsNone():
		*link = nil
	case value.Kind() == object.KindException:
		*link = value.Exception()
	default:
		return t.Errorf(object.TypeError, "exception %s must be None or derive from BaseException", name)
	}
	return nil
}
