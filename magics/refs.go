package magics

import "obtype/runtime/object"

func (s *scene) referenceCount(v object.Value) text       { return nil }
func (s *scene) registered(v *object.Type) []*object.Type { return nil }
