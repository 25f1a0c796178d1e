// Package contextvars is the _contextvars module.
package contextvars

import "obtype/runtime/object"

// A context maps variables to values. Copies share the dict until one of them writes.
type context struct {
	object.Header
	values  *object.Dict
	shared  bool
	entered bool
}

// A view iterates over a snapshot of a context.
type view struct {
	object.Header
	items *object.Tuple
	next  int
}

// running is the state of a thread.
type running struct{ context *context }

var (
	contextType = object.Declare[context]("_contextvars.Context", nil)
	keysType    = object.Declare[view]("keys", nil)
	valuesType  = object.Declare[view]("values", nil)
	itemsType   = object.Declare[view]("items", nil)
)

func init() {
	contextType.Define(defineContext)
	for _, spec := range []*object.Spec{keysType, valuesType, itemsType} {
		spec.Define(defineView)
	}
	object.DeclareModule("_contextvars", func(m *object.ModuleBuilder) error {
		m.Doc("Variables whose values belong to a thread or an asynchronous task.")
		m.Func("copy_context($module, /)", "Return a copy of the current context.",
			func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return Copy(t), nil
			})
		m.Type(contextType)
		m.Type(variableType)
		m.Type(tokenType)
		return nil
	})
}

// Copy is copy_context().
func Copy(t *object.Thread) object.Value { return current(t).copy(t).Value() }

func newContext(t *object.Thread) *context {
	c := object.Make[context](t, contextType)
	c.values = t.NewDict()
	return c
}

func current(t *object.Thread) *context {
	state := object.ThreadState[running](t)
	if state.context == nil {
		state.context = newContext(t)
	}
	return state.context
}

func (c *context) copy(t *object.Thread) *context {
	twin := object.Make[context](t, contextType)
	twin.values, twin.shared, c.shared = c.values, true, true
	return twin
}

// set binds a variable; Nil unbinds it.
func (c *context) set(t *object.Thread, variable, value object.Value) error {
	if c.shared {
		c.values, c.shared = c.values.Copy(t), false
	}
	if value.IsNil() {
		_, err := c.values.Delete(t, variable)
		return err
	}
	return c.values.Set(t, variable, value)
}

func lookUp(t *object.Thread, self, key object.Value) (object.Value, error) {
	if !t.HasType(key, variableType) {
		return object.Nil, t.Errorf(object.TypeError, "a ContextVar key was expected, got %s", t.ReprOr(key))
	}
	return object.As[context](self).values.Get(t, key)
}

func defineContext(b *object.Builder) {
	b.Doc("A mapping from context variables to their values.")
	b.Slots.New = func(t *object.Thread, _ *object.Type, args []object.Value, _ *object.Tuple) (object.Value, error) {
		if len(args) > 0 {
			return object.Nil, t.Errorf(object.TypeError, "Context() does not accept any arguments")
		}
		return newContext(t).Value(), nil
	}
	b.Slots.Len = func(_ *object.Thread, self object.Value) (int, error) {
		return object.As[context](self).values.Len(), nil
	}
	b.Slots.GetItem = func(t *object.Thread, self, key object.Value) (object.Value, error) {
		value, err := lookUp(t, self, key)
		if err == nil && value.IsNil() {
			err = t.Raise(object.KeyError, key)
		}
		return value, err
	}
	b.Slots.Contains = func(t *object.Thread, self, key object.Value) (bool, error) {
		value, err := lookUp(t, self, key)
		return !value.IsNil(), err
	}
	b.Slots.Compare = func(t *object.Thread, self, other object.Value, op object.CompareOp) (object.Value, error) {
		if !op.IsEquality() || !t.HasType(other, contextType) {
			return object.NotImplemented, nil
		}
		return t.Compare(op, object.As[context](self).values.Value(), object.As[context](other).values.Value())
	}
	b.Slots.Iter = func(t *object.Thread, self object.Value) (object.Value, error) { return viewer(keysType)(t, self, nil) }
	b.Method("get($self, key, default=None, /)", "Return the value of a variable, or default if it has none here.",
		func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			value, err := lookUp(t, self, args[0])
			return value.Or(args.Opt(1)).Or(object.None), err
		})
	b.Method("items($self, /)", "Return the pairs of variable and value.", viewer(itemsType))
	b.Method("keys($self, /)", "Return the variables.", viewer(keysType))
	b.Method("values($self, /)", "Return the values.", viewer(valuesType))
	b.Method("copy($self, /)", "Return a shallow copy.", func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return object.As[context](self).copy(t).Value(), nil
	})
	b.RawMethod("run($self, callable, /, *args, **kwargs)", "Call a function with this as the current context.", run)
}

func run(t *object.Thread, self object.Value, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	c, state := object.As[context](self), object.ThreadState[running](t)
	if len(args) == keywords.Len() {
		return object.Nil, t.Errorf(object.TypeError, "run() missing 1 required positional argument")
	}
	if c.entered {
		return object.Nil, t.Errorf(object.RuntimeError, "cannot enter context: %s is already entered", t.ReprOr(self))
	}
	outer := state.context
	if outer != nil {
		t.Reserve(1)[0] = outer.Value() // so that its values stay alive meanwhile
		defer t.Release(1)
	}
	c.entered, state.context = true, c
	defer func() { c.entered, state.context = false, outer }()
	return t.CallKw(args[0], args[1:], keywords)
}

func viewer(kind *object.Spec) object.Native {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		var items []object.Value
		for item, value := range object.As[context](self).values.All {
			switch kind {
			case valuesType:
				item = value
			case itemsType:
				item = t.Tuple(item, value)
			}
			items = append(items, item)
		}
		v := object.Make[view](t, kind)
		v.items = t.NewTuple(items...)
		return v.Value(), nil
	}
}

func defineView(b *object.Builder) {
	b.Slots.Iter = object.SelfIter
	b.Slots.Len = func(_ *object.Thread, self object.Value) (int, error) { return object.As[view](self).items.Len(), nil }
	b.Slots.Next = func(_ *object.Thread, self object.Value) (object.Value, error) {
		v := object.As[view](self)
		v.next++
		return object.Args(v.items.Items).Opt(v.next - 1), nil
	}
}
