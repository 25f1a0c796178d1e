package py2

import (
	"runtime"
	"strings"

	"obtype/runtime/modules/weakref"
	"obtype/runtime/object"
	"obtype/runtime/source/lines"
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

// borrowing defines a module that is one of Python 3's native modules, as far as 2.7 has its names.
func borrowing(native string) func(*module) error {
	return func(m *module) error {
		_, err := m.borrow(native)
		return err
	}
}

var threadError = object.DeclareException("thread.error", object.ExceptionType)

func defineThreading(m *module) error {
	original, err := m.borrow("_thread")
	if err != nil {
		return err
	}
	for name, native := range map[string]string{"Lock": "allocate_lock", "local": "_local", "_get_ident": "get_ident", "_start_new_thread": "start_new_thread"} {
		m.set(name, original.GetString(native))
	}
	m.set("ThreadError", m.t.Type(threadError).Value())
	return nil
}

func defineTraceback(m *module) error {
	m.function("_source_line(filename, number, /)", "Return a line of source, stripped.", func(t *thread, _ value, args arguments) (value, error) {
		file, err := t.ToStr(args[0])
		if err != nil {
			return fail(err)
		}
		number, err := t.ToInt(args[1])
		return object.OrError(newStr(t, strings.TrimSpace(lines.Line(t, file.S, number))), err)
	})
	return nil
}

func amendDefaultDict(b *builder) {
	s := b.Slots
	s.Binary[object.Or] = nil
	initialize := s.Init
	s.Init = func(t *thread, self value, args []value, keywords *object.Tuple) error {
		factory := args[:min(len(args)-keywords.Len(), 1)]
		if err := initialize(t, self, factory, nil); err != nil {
			return err
		}
		return updateDict(t, self.Dict(), "dict", args[len(factory):], keywords)
	}
	s.Repr = func(t *thread, self value) (value, error) {
		items, err := dictRepr(t, self)
		if err != nil {
			return fail(err)
		}
		factory, err := t.GetAttrString(self, "default_factory")
		if err != nil || !t.EnterRepr(factory) {
			return object.OrError(t.Str("defaultdict(..., "+items.Str().S+")"), err)
		}
		defer t.LeaveRepr()
		shown, err := t.Repr(factory)
		if err != nil {
			return fail(err)
		}
		return t.Str("defaultdict(" + shown.S + ", " + items.Str().S + ")"), nil
	}
}

func init() {
	amendments["collections.defaultdict"] = amendDefaultDict
	amendments["collections.deque"] = func(b *builder) {
		b.Slots.Concat, b.Slots.Repeat, b.Slots.InPlaceRepeat = nil, nil, nil
	}
	amendments["functools.partial"] = func(b *builder) {
		vetArguments(b, func(t *thread, args arguments, _ *object.Tuple) error {
			if len(args) > 0 && !isCallable(t, args[0]) {
				return t.Errorf(object.TypeError, "the first argument must be callable")
			}
			return nil
		})
	}
}
