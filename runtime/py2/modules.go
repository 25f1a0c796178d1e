package py2

import (
	"math"

	"obtype/runtime/modules/weakref"
	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

func defineExceptions(m *module) error {
	for name, v := range m.t.Builtins.All {
		if object.IsExceptionClass(v) && m.facts.has(name.Str().S) {
			m.set(name.Str().S, v)
		}
	}
	return nil
}

func defineMath(m *module) error {
	if _, err := m.borrow("math"); err != nil {
		return err
	}
	for name, f := range map[string]func(float64) float64{"floor": math.Floor, "ceil": math.Ceil} {
		m.function(name+"(x, /)", "Return the "+name+" of x, as a float.", unary(func(t *thread, v value) (value, error) {
			x, err := t.ToFloat(v)
			return object.OrError(t.Float(f(x)), err)
		}))
	}
	hypot := m.Dict().GetString("hypot")
	m.function("hypot(x, y, /)", "Return the distance of (x, y) from the origin.", func(t *thread, _ value, args arguments) (value, error) {
		return t.Call(hypot, args...)
	})
	m.function("trunc(x, /)", "Return x.__trunc__().", unary(func(t *thread, v value) (value, error) { return t.CallMethod(v, "__trunc__") }))
	factorial := m.Dict().GetString("factorial")
	m.function("factorial(x, /)", "Return x!.", unary(func(t *thread, v value) (_ value, err error) {
		if v.Kind() == object.KindFloat && v.Real() != math.Floor(v.Real()) {
			return valueError(t, "factorial() only accepts integral values")
		} else if v, err = numberAsInt(t, v); err != nil {
			return fail(err)
		}
		return t.Call(factorial, v)
	}))
	return nil
}

func defineItertools(m *module) error {
	_, err := m.borrow("itertools")
	for _, name := range [...]string{"imap", "ifilter", "izip"} {
		m.set(name, worldOf(m.t).builtins3.GetString(name))
	}
	return err
}

func defineOperator(m *module) error {
	if _, err := m.borrow("_operator"); err != nil {
		return err
	}
	binary := func(name, doc string, f object.BinaryFunc) {
		m.function(name+"(a, b, /)", doc, func(t *thread, _ value, args arguments) (value, error) { return f(t, args[0], args[1]) })
	}
	binary("div", "Return a / b, without true division.", func(t *thread, a, b value) (value, error) { return t.Binary(division, a, b) })
	binary("idiv", "Return a after a /= b, without true division.", func(t *thread, a, b value) (value, error) { return t.InPlace(division, a, b) })
	binary("sequenceIncludes", "Return b in a.", func(t *thread, a, b value) (value, error) { return container.BoolOr(t.Contains(a, b)) })
	m.function("index(a, /)", "Return a.__index__().", unary((*thread).Index))
	m.function("isCallable(a, /)", "Return callable(a).", unary(callable))
	m.function("isNumberType(a, /)", "Tell whether a converts to int or float.", unary(func(t *thread, v value) (value, error) {
		return object.Bool(isNumber(t, v)), nil
	}))
	for verb, parameters := range map[string]string{"get": "", "set": " value,", "del": ""} {
		m.function(verb+"slice(a, i, j,"+parameters+" /)", "Serve a[i:j].", func(t *thread, _ value, args arguments) (value, error) {
			target, _ := sliceOf(t, object.Nil, arguments{args[0], object.True, object.True})
			slice := t.NewSlice(args[1], args[2], object.None).Value()
			if verb == "get" {
				return t.GetItem(target, slice)
			}
			return container.NoneOr(t.SetItem(target, slice, args.Opt(3)))
		})
	}
	for _, name := range m.facts.names {
		if len(name) > 4 && name[:2] == "__" && m.Dict().GetString(name).IsNil() {
			plain := name[2 : len(name)-2]
			if f := m.Dict().GetString(plain).Or(m.Dict().GetString(plain + "_")); !f.IsNil() {
				m.set(name, f)
			}
		}
	}
	return nil
}

func defineWeakRef(m *module) error {
	original, err := m.borrow("_weakref")
	if err != nil {
		return err
	}
	for name, typeName := range map[string]string{"ReferenceType": "weakref", "ProxyType": "weakproxy", "CallableProxyType": "weakcallableproxy"} {
		m.set(name, original.GetString(typeName))
	}
	proxy := m.Dict().GetString("proxy")
	m.function("proxy(object, callback=None, /)", "Make a stand-in for an object that does not keep it alive.", func(t *thread, _ value, args arguments) (value, error) {
		if can, _ := callable(t, args[0]); isInstance(args[0]) && can.IsFalse() {
			return weakref.New(t, original.GetString("weakproxy").AsType(), args[0], args.Opt(1))
		}
		return t.Call(proxy, args...)
	})
	return nil
}

func defineGC(m *module) error {
	_, err := m.borrow("gc")
	m.set("garbage", worldOf(m.t).garbage.Value())
	return err
}
