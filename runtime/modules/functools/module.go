// Package functools is the module _functools.
package functools

import (
	"obtype/runtime/object"
)

func init() {
	object.DeclareModule("_functools", func(m *object.ModuleBuilder) error {
		m.Doc("The parts of the module functools that are written in Go.")
		m.Func("reduce($module, function, iterable, initial=<unrepresentable>, /)",
			"Combine the items from left to right: reduce(f, [a, b, c]) is f(f(a, b), c).\nIf initial is given, it goes first.", reduce)
		m.Func("cmp_to_key($module, /, mycmp)", "Make a key function from one that compares two items.",
			func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
				return newKey(t, args[0], object.Nil), nil
			})
		m.Type(partialType)
		m.Type(cacheType)
		return nil
	})
}

func reduce(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	iterator, err := t.Iter(args[1])
	if t.Matches(err, object.TypeError) {
		err = t.Errorf(object.TypeError, "reduce() arg 2 must support iteration")
	}
	defer t.Release(t.Hold(iterator))
	result := args.Opt(2)
	for err == nil {
		var item object.Value
		held := t.Hold(result)
		item, err = t.Next(iterator)
		t.Release(held)
		if item.IsNil() {
			break
		}
		if result.IsNil() {
			result = item
		} else {
			result, err = t.Call(args[0], result, item)
		}
	}
	if err == nil && result.IsNil() {
		err = t.Errorf(object.TypeError, "reduce() of empty iterable with no initial value")
	}
	return object.OrError(result, err)
}
