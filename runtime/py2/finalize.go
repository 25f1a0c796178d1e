package py2

import (
	"strings"

	"obtype/runtime/heap"
	"obtype/runtime/object"
)

// shutDown ends a program as 2.7 does. It sets the globals to None, one by one, so a
// __del__ may find its own class gone. What outlives that is never finalised.
func shutDown(t *thread, main value, _ arguments) (value, error) {
	_, err := endLine(t, object.Nil, nil)
	for _, name := range [...]string{"stdout", "stderr"} { // a program's stand-in need not have flush
		t.Sys.SetString(t, name, t.Sys.GetString("__"+name+"__").Or(object.None))
	}
	globals := object.As[object.Module](main).Dict()
	for _, private := range [...]bool{true, false} {
		for _, e := range entriesOf(t, globals) {
			if !isStr(e.Key) || e.Key.Str().S == "__builtins__" {
				continue
			}
			if name := e.Key.Str(); !private || strings.HasPrefix(name.S, "_") && !strings.HasPrefix(name.S, "__") {
				if globals.SetStr(name, object.None); e.Value.IsHeap() {
					heap.Of(t).EndDead(t)
				}
			}
		}
	}
	worldOf(t).ended = true
	return object.OrError(object.None, err)
}

// finalize calls __del__, for both kinds of instance.
func finalize(t *thread, self value) (err error) {
	var method value
	switch name := t.Name(object.NameDel); {
	case worldOf(t).ended:
	case isInstance(self):
		method, err = object.As[instance](self).find(t, name)
	default:
		method, err = t.LookupSpecial(self, name)
	}
	if err == nil && !method.IsNil() {
		_, err = t.Call(method)
	}
	if err != nil {
		t.Hooks.Unraisable(t, err, "", method)
	}
	return nil
}
