package builtins

import (
	"obtype/runtime/heap"
	"obtype/runtime/object"
	"obtype/runtime/types/container"
	"obtype/runtime/vm"
)

func init() {
	object.DeclareModule("builtins", func(m *object.ModuleBuilder) error {
		m.Func("abs($module, x, /)", "Return the size of a number, without its sign.", abs)
		m.Func("ascii($module, obj, /)", "Return repr(obj) with everything beyond ASCII escaped.", ascii)
		m.Func("callable($module, obj, /)", "Tell whether the object's type has __call__.", callable)
		m.Func("delattr($module, obj, name, /)", "Delete an attribute: delattr(x, 'y') is del x.y.", delattr)
		m.Func("dir($module, object=<unrepresentable>, /)",
			"List, sorted, the names that object.__dir__() gives, or with no argument those of the current scope.", dir)
		m.Func("divmod($module, x, y, /)", "Return (x // y, x % y).", divmod).Role = object.Divides
		m.Func("format($module, value, format_spec='', /)", "Return type(value).__format__(value, format_spec).", format)
		m.Func("getattr($module, object, name, default=<unrepresentable>, /)",
			"Get an attribute: getattr(x, 'y') is x.y. A default replaces AttributeError.", getattr)
		m.Func("hasattr($module, obj, name, /)", "Tell whether getattr(obj, name) gets by without AttributeError.", hasattr)
		m.Func("hash($module, obj, /)", "Return the object's hash. Equal objects have equal hashes.", hash).Role = object.InspectsFirst
		m.Func("id($module, obj, /)", "Return a number that no other living object has.", id)
		m.Func("isinstance($module, obj, class_or_tuple, /)",
			"Tell whether obj is an instance of a class or of a subclass. A tuple or union means any of its classes.", isinstance).Role = object.InspectsSecond
		m.Func("issubclass($module, cls, class_or_tuple, /)",
			"Tell whether cls is a class or derives from it. A tuple or union means any of its classes.", issubclass)
		m.Func("len($module, obj, /)", "Count the items of a container.", length).Role = object.Measures
		m.Func("pow($module, /, base, exp, mod=None)", "Return base ** exp, or base ** exp % mod computed the quick way.", pow)
		m.Func("repr($module, obj, /)", "Return the text that shows the object to a programmer.", repr)
		m.Func("setattr($module, obj, name, value, /)", "Set an attribute: setattr(x, 'y', v) is x.y = v.", setattr)
		return nil
	})
}

func abs(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return t.Abs(args[0])
}

func ascii(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return object.StrResult(t.ASCII(args[0]))
}

func callable(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return object.Bool(t.IsCallable(args[0])), nil
}

func getattr(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	name, err := t.AttributeName(args[1])
	switch {
	case err != nil:
		return object.Nil, err
	case args.Opt(2).IsNil():
		return t.GetAttr(args[0], name)
	}
	value, err := t.OptionalAttr(args[0], name)
	return object.OrError(value.Or(args[2]), err)
}

func hasattr(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	name, err := t.AttributeName(args[1])
	if err != nil {
		return object.Nil, err
	}
	value, err := t.OptionalAttr(args[0], name)
	return container.BoolOr(!value.IsNil(), err)
}

func setattr(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	name, err := t.AttributeName(args[1])
	if err != nil {
		return object.Nil, err
	}
	if name.Exact() == object.KindStr {
		name = t.InternStr(name)
	}
	return container.NoneOr(t.SetAttr(args[0], name, args.Opt(2)))
}

func delattr(t *object.Thread, module object.Value, args object.Args) (object.Value, error) {
	return setattr(t, module, args)
}

func dir(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if !args.Opt(0).IsNil() {
		return t.Dir(args[0])
	}
	if t.Frame == nil {
		return object.Nil, t.Errorf(object.SystemError, "frame does not exist")
	}
	locals, err := vm.Locals(t, t.Frame)
	if err == nil {
		locals, err = t.MappingKeys(locals)
	}
	if err != nil {
		return object.Nil, err
	}
	return sorted(t, object.Nil, []object.Value{locals}, nil)
}

func divmod(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return t.Binary(object.DivMod, args[0], args[1])
}

func format(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	spec := args.Opt(1)
	if !spec.IsNil() && spec.Kind() != object.KindStr {
		return object.Nil, t.ArgumentError("format", "argument 2", "str", spec)
	}
	return object.StrResult(t.Format(args[0], spec.Str()))
}

func hash(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	h, err := t.Hash(args[0])
	if args[0].IsHeap() && h == object.HashIdentity(args[0]) {
		h = heap.Of(t).Hash(t, args[0])
	}
	return object.OrError(t.Int64(h), err)
}

func id(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return t.Int(heap.Of(t).ID(t, args[0])), nil
}

func isinstance(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return container.BoolOr(t.IsInstance(args[0], args[1]))
}

func issubclass(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return container.BoolOr(t.IsSubclass(args[0], args[1]))
}

func length(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	n, err := t.Len(args[0])
	return object.OrError(t.Int(n), err)
}

func pow(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return t.Power(args[0], args[1], args.Opt(2))
}

func repr(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return object.StrResult(t.Repr(args[0]))
}
