package object

// Wrapped is a classmethod or a staticmethod.
type Wrapped struct {
	Header
	Func Value
}

func (t *Thread) wrap(kind *Spec, f Value) Value {
	w := Make[Wrapped](t, kind)
	w.Func = f
	return w.Value()
}

func init() {
	ClassMethodType.Define(func(b *Builder) {
		defineWrapped(b, "Make a function receive the class, not the instance, as its first argument.")
		b.Slots.Get = classMethodGet
	})
	StaticMethodType.Define(func(b *Builder) {
		defineWrapped(b, "Keep a function in a class from being bound to anything.")
		b.Slots.Get = func(t *Thread, self, _, _ Value) (Value, error) { return t.unwrap(self) }
		b.Slots.Call = func(t *Thread, self Value, args []Value, keywords *Tuple) (Value, error) {
			f, err := t.unwrap(self)
			if err != nil {
				return Nil, err
			}
			return t.CallKw(f, args, keywords)
		}
	})
}

func defineWrapped(b *Builder, doc string) {
	name := b.Type.Name
	function := func(self Value) Value { return As[Wrapped](self).Func }
	b.Doc(name + "(function, /)\n--\n\n" + doc)
	b.Slots.New = NewEmpty[Wrapped]
	b.Initializer(name+"(function, /)", wrappedInit)
	b.Slots.Repr = func(t *Thread, self Value) (Value, error) {
		if function(self).IsNil() {
			return t.Str("<" + name + "(<NULL>)>"), nil
		}
		return t.Sprintf("<%s(%s)>", name, function(self))
	}
	b.ReadOnly("__func__", "", function)
	b.ReadOnly("__wrapped__", "", function)
	b.GetSet("__isabstractmethod__", "", func(t *Thread, self Value) (Value, error) { return t.anyAbstract(function(self)) }, nil)
	b.DictAttribute()
}

func wrappedInit(t *Thread, self Value, args Args) (Value, error) {
	w := As[Wrapped](self)
	if !w.Func.IsNil() {
		t.descriptorsChanged()
	}
	w.Func = args[0]
	for _, name := range [...]Name{NameModule, NameName, NameQualName, NameDoc, NameAnnotations} {
		value, err := t.OptionalAttr(w.Func, t.Name(name))
		if !value.IsNil() {
			err = t.SetAttr(self, t.Name(name), value)
		}
		if err != nil {
			return Nil, err
		}
	}
	return None, nil
}

func (t *Thread) unwrap(self Value) (Value, error) {
	if f := As[Wrapped](self).Func; !f.IsNil() {
		return f, nil
	}
	return Nil, t.Errorf(RuntimeError, "uninitialized %s object", pick(self.Kind() == KindClassMethod, "classmethod", "staticmethod"))
}

func classMethodGet(t *Thread, self, instance, class Value) (Value, error) {
	f, err := t.unwrap(self)
	if err != nil {
		return Nil, err
	}
	if class.IsNil() {
		class = t.TypeOf(instance).Value()
	}
	// In 3.12 a classmethod still chains to the descriptor it wraps.
	if get := t.TypeOf(f).Slots.Get; get != nil {
		return get(t, f, class, class)
	}
	return t.NewMethod(f, class), nil
}
