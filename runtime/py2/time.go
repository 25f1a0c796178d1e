package py2

import (
	"runtime"

	"obtype/runtime/object"
)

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
	write := original.GetString("strftime")
	m.function("strftime(format, tuple=<unrepresentable>, /)", "Write a time, or the present, as a format such as '%Y-%m-%d' says.", func(t *thread, _ value, args arguments) (value, error) {
		layout, err := timeLayout(t, args[0], "string")
		if err != nil {
			return fail(err)
		}
		return t.Call(write, given(arguments{layout, args.Opt(1)})...)
	})
	return nil
}

// timeLayout reads the format of a strftime, which takes only bytes.
func timeLayout(t *thread, layout value, wanted string) (value, error) {
	if layout.Kind() != object.KindStr {
		return fail(t.ArgumentError("strftime", "argument 1", wanted, layout))
	}
	return toStr(t, layout)
}

func init() { amendments["time.struct_time"] = amendStructTime }

// amendStructTime follows 2.7, where a struct_time is a sequence of nine but no tuple, and has no zone.
func amendStructTime(b *builder) {
	const fields = 9
	repr, create := b.Slots.Repr, b.Slots.New
	*b.Slots = b.Type.Base.Slots
	b.Rebase(object.ObjectType)
	b.Slots.Repr, b.Slots.Iter, b.Slots.GetAttr = repr, nil, nil
	b.Constructor("structseq(sequence, dict=None)", func(t *thread, class value, args arguments) (_ value, err error) {
		source := args[0]
		if t.IsIterable(source) {
			if source, err = listOf(t, source); err != nil {
				return fail(err)
			} else if n := len(source.List().Items); n != fields {
				return typeError(t, "time.struct_time() takes a %d-sequence (%d-sequence given)", fields, n)
			}
		}
		return create(t, class.AsType(), given(arguments{source, args.Opt(1)}), nil)
	})
	b.Set("n_fields", b.T.Int(fields))
	b.Method("__reduce__($self, /)", "Say how to rebuild the value.", func(t *thread, self value, _ arguments) (value, error) {
		return t.Tuple(t.TypeOf(self).Value(), t.Tuple(t.Tuple(self.Tuple().Items...), t.NewDict().Value())), nil
	})
	defineSlicing(b)
}
