package importer

import (
	"slices"

	"obtype/runtime/object"
)

// A claim is an import in progress. Other threads that want the module must
// wait, but importlib's lock for it is only made if there are any.
type claim struct {
	name *object.Str
	lock object.Value
}

func (s *state) loadLocked(t *object.Thread, name *object.Str) (object.Value, error) {
	if !s.ready() || object.IsNativeModule(name.S) {
		return s.load(t, name)
	}
	c := &claim{name: name}
	if len(t.Threads) > 1 {
		if err := s.lockClaim(t, c); err != nil {
			return object.Nil, err
		}
	}
	s.claims = append(s.claims, c)
	module, err := s.load(t, name)
	s.claims = slices.DeleteFunc(s.claims, func(other *claim) bool { return other == c })
	if !c.lock.IsNil() {
		if _, failure := t.CallMethod(c.lock, "release"); err == nil {
			err = failure
		}
	}
	return module, err
}

func (s *state) lockClaim(t *object.Thread, c *claim) error {
	run := &script{t: t}
	lock := run.call(s.bootstrap, "_get_module_lock", c.name.Value())
	if run.call(lock, "acquire"); run.err == nil {
		c.lock = lock
	}
	return run.err
}

// PrepareForThread must be called before a thread is started.
func PrepareForThread(t *object.Thread) error {
	s := stateOf(t)
	for _, c := range slices.Clone(s.claims) {
		if !c.lock.IsNil() {
			continue
		} else if err := s.lockClaim(t, c); err != nil {
			return err
		}
	}
	return nil
}
