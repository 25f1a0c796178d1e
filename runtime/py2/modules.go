package py2

import (
	"runtime"

	"obtype/runtime/modules/weakref"
	"obtype/runtime/object"
)

func defineExceptions(m *module) error {
	for name, v := range m.t.Builtins.All {
		if object.IsExceptionClass(v) && m.facts.has(name.Str().S) {
			m.set(name.Str().S, v)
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
		if isInstance(args[0]) && !isCallable(t, args[0]) {
			return weakref.New(t, original.GetString("weakproxy").AsType(), args[0], args.Opt(1))
		}
		return t.Call(proxy, args...)
	})
	return nil
}

// defineTime leaves out what depends on the library, and so on its version.
func defineTime(m *module) error {
	original, err := m.borrow("time")
	if err != nil {
		return err
	}
	m.Dict().DeleteStr(m.t.Intern("strptime"))
	clock := original.GetString(pick(runtime.GOOS == "windows", "perf_counter", "process_time"))
	m.function("clock()", "Return the processor time used, in seconds; on Windows, the time that has passed.", func(t *thread, _ value, _ arguments) (value, error) {
		return t.Call(clock)
	})
	return nil
}

func defineFunctools(m *module) error {
	_, err := m.borrow("_functools")
	return err
}

func init() {
	amendments["functools.partial"] = func(b *builder) {
		vetArguments(b, func(t *thread, args arguments, _ *object.Tuple) error {
			if len(args) > 0 && !isCallable(t, args[0]) {
				return t.Errorf(object.TypeError, "the first argument must be callable")
			}
			return nil
		})
	}
}

func defineGC(m *module) error {
	_, err := m.borrow("gc")
	m.set("garbage", worldOf(m.t).garbage.Value())
	return err
}
