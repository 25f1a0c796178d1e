package contextvars

import "obtype/runtime/object"

type variable struct {
	object.Header
	name, fallback object.Value
	lastPlace      int // among a context's values
}

// A token remembers what a variable was before a set.
type token struct {
	object.Header
	context       *context
	variable, old object.Value
	used          bool
}

var (
	variableType = object.Declare[variable]("_contextvars.ContextVar", nil)
	tokenType    = object.Declare[token]("_contextvars.Token", nil)
	missingType  = object.Declare[object.Header]("Token.MISSING", nil)
)

func init() {
	variableType.Define(defineVariable)
	tokenType.Define(defineToken)
	missingType.Define(func(b *object.Builder) {
		b.Slots.Repr = func(t *object.Thread, _ object.Value) (object.Value, error) { return t.Str("<Token.MISSING>"), nil }
	})
}

// NewVariable is ContextVar(name).
func NewVariable(t *object.Thread, name string) object.Value {
	v := object.Make[variable](t, variableType)
	v.name = t.Str(name)
	return v.Value()
}

// Get returns the value of a variable in the current context, or Nil.
func Get(t *object.Thread, v object.Value) (object.Value, error) {
	values, last := current(t).values, &object.As[variable](v).lastPlace
	if !values.HasAt(*last, v) {
		at, _, err := values.Locate(t, v)
		if at < 0 || err != nil {
			return object.Nil, err
		}
		*last = at
	}
	return values.Entries()[*last].Value, nil
}

// Set gives a variable a value in the current context.
func Set(t *object.Thread, v, value object.Value) error { return current(t).set(t, v, value) }

func defineVariable(b *object.Builder) {
	b.Doc("A variable that has its own value in each context.")
	b.Constructor("ContextVar(name, /, *, default=<unrepresentable>)", func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		if args[0].Kind() != object.KindStr {
			return object.Nil, t.Errorf(object.TypeError, "context variable name must be a str")
		}
		v := object.Make[variable](t, variableType)
		v.name, v.fallback = args[0], args.Opt(1)
		_, err := t.Hash(v.name)
		return v.Value(), err
	})
	b.Slots.Repr = func(t *object.Thread, self object.Value) (object.Value, error) {
		v := object.As[variable](self)
		if v.fallback.IsNil() {
			return t.Sprintf("<ContextVar name=%s at %#x>", v.name, self.ID())
		}
		return t.Sprintf("<ContextVar name=%s default=%s at %#x>", v.name, v.fallback, self.ID())
	}
	b.Method("get($self, default=<unrepresentable>, /)", "Return the value in the current context, or a default, or raise LookupError.",
		func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			value, err := Get(t, self)
			if value = value.Or(args.Opt(0)).Or(object.As[variable](self).fallback); err == nil && value.IsNil() {
				err = t.Raise(object.LookupError, self)
			}
			return value, err
		})
	b.Method("set($self, value, /)", "Set the value in the current context, and return a token that can undo that.",
		func(t *object.Thread, self object.Value, args object.Args) (_ object.Value, err error) {
			undo := object.Make[token](t, tokenType)
			undo.context, undo.variable = current(t), self
			if undo.old, err = undo.context.values.Get(t, self); err != nil {
				return object.Nil, err
			}
			return undo.Value(), undo.context.set(t, self, args[0])
		})
	b.Method("reset($self, token, /)", "Undo the set that returned the token.", reset)
	b.Generic()
	b.Member("name", "", func(_ *object.Thread, self object.Value) (object.Value, error) {
		return object.As[variable](self).name, nil
	}, nil)
}

func reset(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if !t.HasType(args[0], tokenType) {
		return object.Nil, t.Errorf(object.TypeError, "expected an instance of Token, got %s", t.ReprOr(args[0]))
	}
	switch undo := object.As[token](args[0]); {
	case undo.used:
		return object.Nil, t.Errorf(object.RuntimeError, "%s has already been used once", t.ReprOr(args[0]))
	case !undo.variable.Is(self):
		return object.Nil, t.Errorf(object.ValueError, "%s was created by a different ContextVar", t.ReprOr(args[0]))
	case undo.context != current(t):
		return object.Nil, t.Errorf(object.ValueError, "%s was created in a different Context", t.ReprOr(args[0]))
	default:
		undo.used = true
		return object.None, undo.context.set(t, self, undo.old)
	}
}

func defineToken(b *object.Builder) {
	b.Doc("What ContextVar.set returns, and ContextVar.reset takes.")
	b.Slots.New = func(t *object.Thread, _ *object.Type, _ []object.Value, _ *object.Tuple) (object.Value, error) {
		return object.Nil, t.Errorf(object.RuntimeError, "Tokens can only be created by ContextVars")
	}
	b.Slots.Repr = func(t *object.Thread, self object.Value) (object.Value, error) {
		undo, used := object.As[token](self), ""
		if undo.used {
			used = " used"
		}
		return t.Sprintf("<Token%s var=%s at %#x>", used, undo.variable, self.ID())
	}
	b.Unhashable()
	b.Generic()
	b.GetSet("var", "", func(_ *object.Thread, self object.Value) (object.Value, error) {
		return object.As[token](self).variable, nil
	}, nil)
	b.GetSet("old_value", "", func(t *object.Thread, self object.Value) (object.Value, error) {
		return object.As[token](self).old.Or(t.Type(tokenType).Dict.GetString("MISSING")), nil
	}, nil)
	b.Set("MISSING", object.Make[object.Header](b.T, missingType).Value())
}
