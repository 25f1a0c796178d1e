package object

// Event is something that a rule of the object model did. Each kind is a
// pointer to a struct declared beside its rule.
type Event any

// Observer is told of events as they happen. It must run no Python code.
type Observer interface {
	Observe(t *Thread, event Event)
}

// Observer returns the current observer, or nil.
func (w *World) Observer() Observer { return w.observer }

// Observe installs an observer, or none, and returns the previous one. While
// there is one, nothing is cached, so every rule takes its one slow path.
func (t *Thread) Observe(observer Observer) Observer {
	previous := t.observer
	t.observer = observer
	if observer != nil {
		t.Type(ObjectType).Modified()
		t.fastDepth.Store(0)
		if t.Hooks.Retune != nil {
			t.Hooks.Retune(t)
		}
	}
	return previous
}

// Emit reports an event. On a hot path, test Observer before building one.
func (t *Thread) Emit(event Event) {
	if t.observer != nil {
		t.observer.Observe(t, event)
	}
}

// fail reports an event that ends in a TypeError, which keeps it for a view to explain.
func (t *Thread) fail(event Event, format string, args ...any) error {
	t.Emit(event)
	err := t.Errorf(TypeError, format, args...)
	err.(*Exception).Why = event
	return err
}
