package builtins

import (
	"obtype/runtime/object"
	"obtype/runtime/types/container"
	"obtype/runtime/vm"
)

// defaulted is what anext returns when it is given a default.
type defaulted struct {
	object.Header
	awaitable, fallback object.Value
}

var defaultedType = object.Declare[defaulted]("anext_awaitable", nil)

func init() {
	defaultedType.Define(func(b *object.Builder) {
		b.Slots.Await = object.SelfIter
		container.DefineIterator(b, func(t *object.Thread, self object.Value) (object.Value, error) {
			return object.As[defaulted](self).drive(t, t.Pull)
		})
		forward := func(name, parameters, doc string) {
			b.Method(name+parameters, doc, func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return object.As[defaulted](self).drive(t, func(iterator object.Value) (object.Value, error) {
					return t.CallMethod(iterator, name, args...)
				})
			})
		}
		forward("send", "($self, arg, /)", "Resume the awaitable with a value.")
		forward("throw", "($self, /, *exception)", "Raise an exception inside the awaitable.")
		forward("close", "($self, /)", "Raise GeneratorExit inside the awaitable.")
	})
	object.DeclareModule("builtins", func(m *object.ModuleBuilder) error {
		m.Func("aiter($module, async_iterable, /)", "Return an asynchronous iterator over the object.", aiter)
		m.Func("anext($module, aiterator, default=<unrepresentable>, /)",
			"Return an awaitable for the next item. At the end it gives default or raises StopAsyncIteration.", anext)
		return nil
	})
}

func aiter(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	start := t.TypeOf(args[0]).Slots.AIter
	if start == nil {
		return object.Nil, t.Errorf(object.TypeError, "'%s' object is not an async iterable", t.TypeName(args[0]))
	}
	iterator, err := start(t, args[0])
	if err == nil && t.TypeOf(iterator).Slots.ANext == nil {
		return object.Nil, t.Errorf(object.TypeError, "aiter() returned not an async iterator of type '%s'", t.TypeName(iterator))
	}
	return iterator, err
}

func anext(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	advance := t.TypeOf(args[0]).Slots.ANext
	if advance == nil {
		return object.Nil, t.Errorf(object.TypeError, "'%s' object is not an async iterator", t.TypeName(args[0]))
	}
	awaitable, err := advance(t, args[0])
	if err != nil || args.Opt(1).IsNil() {
		return awaitable, err
	}
	d := object.Make[defaulted](t, defaultedType)
	d.awaitable, d.fallback = awaitable, args[1]
	return d.Value(), nil
}

// drive takes one step of the awaitable, and turns the end of the iteration into the default.
func (d *defaulted) drive(t *object.Thread, step func(iterator object.Value) (object.Value, error)) (object.Value, error) {
	iterator, err := awaitIterator(t, d.awaitable)
	if err != nil {
		return object.Nil, err
	}
	result, err := step(iterator)
	if t.Matches(err, object.StopAsyncIteration) {
		err = t.Raise(object.StopIteration, d.fallback)
	}
	return result, err
}

func awaitIterator(t *object.Thread, awaitable object.Value) (object.Value, error) {
	iterator, err := vm.Awaitable(t, awaitable)
	if err == nil && !t.IsIterator(iterator) {
		return t.TypeOf(iterator).Slots.Await(t, iterator)
	}
	return iterator, err
}
