package warnings

import "obtype/runtime/object"

// The warnings module words a warning about an object differently if tracemalloc
// cannot be imported. This is that module as it is until it has been started.
func init() {
	object.DeclareModule("_tracemalloc", func(m *object.ModuleBuilder) error {
		t := m.T
		m.Doc("The tracing of allocations, which cannot be started.")
		m.Func("start($module, nframe=1, /)", "Refuse to start.", func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			return object.Nil, t.Unsupported("tracemalloc; sys.getsizeof and %heap show what objects take")
		})
		for _, f := range []struct {
			signature string
			answer    object.Value
		}{
			{"is_tracing($module, /)", object.False}, {"stop($module, /)", object.None},
			{"get_traced_memory($module, /)", t.Tuple(t.Int(0), t.Int(0))},
			{"_get_traces($module, /)", t.Tuple()}, {"_get_object_traceback($module, obj, /)", object.None},
		} {
			m.Func(f.signature, "Answer that nothing is being traced.", func(*object.Thread, object.Value, object.Args) (object.Value, error) { return f.answer, nil })
		}
		return nil
	})
}
