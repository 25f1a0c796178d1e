package gc

import (
	"fmt"

	"obtype/runtime/heap"
	"obtype/runtime/object"
	"obtype/runtime/stdio"
)

// The debugging flags. Only Python 2 has those for instances and objects.
const (
	debugStats = 1 << iota
	debugCollectable
	debugUncollectable
	debugInstances
	debugObjects
	debugSaveAll
)

func hasClassicClasses(t *thread) bool { return heap.Of(t).Uncollectable != nil }

func (s *settings) defineDebugging(m *object.ModuleBuilder) {
	set := func(name string, flags int) { m.Set("DEBUG_"+name, m.T.Int(flags)) }
	leak := debugCollectable | debugUncollectable | debugSaveAll
	set("STATS", debugStats)
	set("COLLECTABLE", debugCollectable)
	set("UNCOLLECTABLE", debugUncollectable)
	if hasClassicClasses(m.T) {
		set("INSTANCES", debugInstances)
		set("OBJECTS", debugObjects)
		leak |= debugInstances | debugObjects
	}
	set("SAVEALL", debugSaveAll)
	set("LEAK", leak)
	m.Func("get_debug($module, /)", "Return the debugging flags.", func(t *thread, _ value, _ args) (value, error) { return t.Int(s.debug), nil })
	m.Func("set_debug($module, flags, /)", "Set the debugging flags; DEBUG_STATS is not supported.", s.setDebug)
}

func (s *settings) setDebug(t *thread, _ value, a args) (value, error) {
	flags, err := t.ToInt(a[0])
	if err != nil {
		return object.Nil, err
	} else if flags&debugStats != 0 {
		return object.Nil, t.Unsupported("gc.DEBUG_STATS: its collector does not count every object")
	}
	lifetimes := heap.Of(t)
	if s.debug, lifetimes.SaveTo, lifetimes.Report = flags, nil, s.report; flags&debugSaveAll != 0 {
		lifetimes.SaveTo = s.garbage
	}
	return object.None, nil
}

// report names an object that a collection has found, if the flags ask for it.
func (s *settings) report(t *thread, v value, collectable bool) {
	verdict, wanted := "uncollectable", debugUncollectable
	if collectable {
		verdict, wanted = "collectable", debugCollectable
	}
	name := t.TypeOf(v).Name
	if hasClassicClasses(t) {
		if name == "instance" && s.debug&debugInstances != 0 {
			class, _ := t.GetAttrString(v, "__class__")
			name = class.AsType().Name + " instance at"
		} else {
			wanted |= debugObjects
		}
	}
	if s.debug&wanted == wanted {
		stdio.Complain(t, fmt.Sprintf("gc: %s <%s %#x>\n", verdict, name, v.ID()))
	}
}
