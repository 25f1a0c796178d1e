package decimal

import (
	"obtype/runtime/modules/contextvars"
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// manager is what localcontext returns.
type manager struct {
	object.Header
	local, outer *context
}

func (s *state) current(t *object.Thread) (*context, error) {
	v, err := contextvars.Get(t, s.variable)
	switch {
	case err != nil:
		return nil, err
	case v.IsNil():
		c := s.fromTemplate(t, s.defaults)
		return c, contextvars.Set(t, s.variable, c.Value())
	case v.IsHeap() && v.Header().Type() == t.Type(contextType):
		return object.As[context](v), nil
	}
	return asContext(t, v, "argument") // a program can find the variable, and set it
}

func asContext(t *object.Thread, v object.Value, role string) (*context, error) {
	if !t.HasType(v, contextType) {
		return nil, t.Errorf(object.TypeError, "%s must be a context", role)
	}
	return object.As[context](v), nil
}

// contextOr returns the context that an optional argument stands for.
func (s *state) contextOr(t *object.Thread, given object.Value) (*context, error) {
	if given.IsNilOrNone() {
		return s.current(t)
	}
	return asContext(t, given, "optional argument")
}

func (s *state) fromTemplate(t *object.Thread, template *context) *context {
	c := s.newContext(t, template.settings)
	c.flags = 0
	return c
}

func (s *state) setCurrent(t *object.Thread, c *context) error {
	if c == s.defaults || c == s.basic || c == s.extended {
		c = s.fromTemplate(t, c)
	}
	return contextvars.Set(t, s.variable, c.Value())
}

func defineCurrent(m *object.ModuleBuilder) {
	s := object.State[state](m.T)
	m.Func("getcontext($module, /)", "Return the context of this thread or task.",
		func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			c, err := s.current(t)
			return object.OrNil(c), err
		})
	m.Func("setcontext($module, context, /)", "Make a context that of this thread or task.",
		func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			c, err := asContext(t, args[0], "argument")
			if err != nil {
				return object.Nil, err
			}
			return container.NoneOr(s.setCurrent(t, c))
		})
	bound := object.NewNativeDef("localcontext(ctx=None, "+contextParameters+")", "", s.localContext).Worded(object.Nameless)
	m.RawFunc("localcontext($module, /, ctx=None, **kwargs)",
		"Return a context manager that puts a copy of ctx, or of the current context, in force.\n\nKeywords change the copy's attributes.", bound.Call)
}

func (s *state) localContext(t *object.Thread, _ object.Value, args object.Args) (_ object.Value, err error) {
	m := object.Make[manager](t, managerType)
	if m.outer, err = s.current(t); err != nil {
		return object.Nil, err
	}
	model, err := s.contextOr(t, args.Opt(0))
	if err != nil {
		return object.Nil, err
	}
	m.local = s.newContext(t, model.settings)
	return object.OrError(m.Value(), s.configure(t, m.local, args[min(1, len(args)):]))
}

func defineManager(b *object.Builder) {
	s := object.State[state](b.T)
	b.Slots.GetAttr = object.GenericGetAttr
	b.Method("__enter__($self, /)", "Put the copy in force, and return it.", func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		local := object.As[manager](self).local
		return object.OrError(local.Value(), s.setCurrent(t, local))
	})
	b.Method("__exit__($self, /, *exception)", "Put the earlier context back.", func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return container.NoneOr(s.setCurrent(t, object.As[manager](self).outer))
	})
}
