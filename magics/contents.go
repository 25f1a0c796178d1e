package magics

import (
	"iter"
	"strconv"

	"obtype/runtime/heap"
	"obtype/runtime/object"
	"obtype/runtime/types/sets"
	"obtype/runtime/vm"
)

// A link is one reference that an object holds, and the way to it.
type link struct {
	value object.Value
	// Either name is an attribute or a variable, or key is a subscript, or else role says what it is.
	name string
	key  object.Value
	role string
}

func (s *scene) linkLabel(l link) string {
	switch {
	case l.name != "":
		return clip(l.name, longestValue)
	case l.key.IsInt():
		return "[" + strconv.Itoa(l.key.Int()) + "]"
	case !l.key.IsNil():
		return "[" + s.describeWithin(l.key, 1) + "]"
	}
	return l.role
}

// Roles of links that a picture of contents leaves out.
const (
	keyRole   = "a key"
	classRole = "its class"
)

// hiddenRole is that of a reference that only the C code of an iterator, a deque and the like can follow.
const hiddenRole = "holds"

// links yields the references of v, by the names that they have in Python.
func (s *scene) links(v object.Value) iter.Seq[link] {
	return func(yield func(link) bool) {
		if !v.IsHeap() {
			return
		}
		going := true
		give := func(l link) bool {
			going = going && (l.value.IsNil() || yield(l))
			return going
		}
		s.nativeLinks(v, give)
		h := v.Header()
		s.attributeLinks(h, give)
		if h.Type().Has(object.FlagHeapType) {
			give(link{value: h.Type().Value(), role: classRole})
		}
	}
}

// attributeLinks gives what an object has in its slots and its dict.
func (s *scene) attributeLinks(h *object.Header, give func(link) bool) {
	for c := h.Type(); c != nil; c = c.Base {
		for _, name := range c.SlotNames() {
			if member := c.Dict.GetStr(name); member.Kind() == object.KindMember && object.As[object.Accessor](member).Owner == c {
				give(link{value: *h.Slot(object.As[object.Accessor](member).Index), name: name.S})
			}
		}
	}
	for name, value := range h.Attributes {
		if name.Kind() == object.KindStr && !give(link{value: value, name: name.Str().S}) {
			return
		}
	}
}

func (s *scene) nativeLinks(v object.Value, give func(link) bool) {
	named := func(name string, value object.Value) { give(link{value: value, name: name}) }
	switch v.Kind() {
	case object.KindList, object.KindTuple:
		for i, item := range v.Tuple().Items { // a List starts like a Tuple
			if !give(link{value: item, key: s.t.Int(i)}) {
				return
			}
		}
	case object.KindDict:
		for key, value := range v.Dict().All {
			if !give(link{value: key, role: keyRole}) || !give(link{value: value, key: key}) {
				return
			}
		}
	case object.KindSet, object.KindFrozenSet:
		for item := range sets.Of(v).All {
			if !give(link{value: item, role: "an item"}) {
				return
			}
		}
	case object.KindCell:
		named("cell_contents", v.Cell().Contents)
	case object.KindMethod:
		named("__self__", object.As[object.Method](v).Self)
		named("__func__", object.As[object.Method](v).Func)
	case object.KindBuiltin:
		if self := object.As[object.Builtin](v).Self; self.Kind() != object.KindModule {
			named("__self__", self)
		}
	case object.KindFunction:
		if f := v.Function(); f.Closure.Len() > 0 {
			named("__closure__", f.Closure.Value())
		}
		if f := v.Function(); f.Defaults.Len() > 0 {
			named("__defaults__", f.Defaults.Value())
		}
	case object.KindProperty:
		p := object.As[object.Property](v)
		for i, f := range [...]object.Value{p.Getter, p.Setter, p.Deleter} {
			if !f.IsNone() {
				named([...]string{"fget", "fset", "fdel"}[i], f)
			}
		}
	case object.KindClassMethod, object.KindStaticMethod:
		named("__func__", object.As[object.Wrapped](v).Func)
	case object.KindType:
		named("__bases__", v.AsType().Bases.Value())
	case object.KindException:
		if e := v.Exception(); e.Args != nil {
			named("args", e.Args.Value())
		}
		if e := v.Exception(); e.Traceback != nil {
			named("__traceback__", e.Traceback.Value())
		}
	case object.KindTraceback:
		tb := object.As[object.Traceback](v)
		if named("tb_frame", tb.Frame.Value()); tb.Next != nil {
			named("tb_next", tb.Next.Value())
		}
	case object.KindFrame:
		f := object.As[object.Frame](v)
		for i, name := range f.Code.Locals {
			if i < len(f.Registers) && f.Registers[i].Kind() != object.KindCell {
				give(link{value: vm.Variable(f, i), role: clip(name, longestValue)})
			}
		}
	case object.KindModule, object.KindCode:
	default:
		s.hiddenLinks(v, give)
	}
}

// hiddenLinks gives what the built-in part of any other object holds.
func (s *scene) hiddenLinks(v object.Value, give func(link) bool) {
	h, native := v.Header(), s.t.TypeOf(v)
	for native.Spec() == nil && native.Base != nil {
		native = native.Base
	}
	if native.Base == nil {
		return
	}
	named := map[object.Value]int{h.Type().Value(): 1}
	if d := h.ExistingDict(); d != nil {
		named[d.Value()]++
	}
	s.attributeLinks(h, func(l link) bool { named[l.value]++; return true })
	for _, held := range heap.Of(s.t).Referents(s.t, v) {
		_, simple := literal(held)
		switch {
		case named[held] > 0:
			named[held]--
		case held.Kind() == object.KindFrame: // a generator's
			s.nativeLinks(held, give)
		case held.Kind() == object.KindCode || simple && native.ShortName() != "deque": // bookkeeping
		case !give(link{value: held, role: hiddenRole}):
			return
		}
	}
}

// A survey knows a short way from the notebook's variables to each object near them.
type survey struct {
	*scene
	steps  map[int]surveyStep   // by id
	owners map[int]object.Value // of instance dicts, by the dict's id
}

type surveyStep struct {
	from object.Value // Nil for a variable
	link
}

// isScenery reports whether v belongs to Python more than to the learner's data, and so is not looked into.
func (s *scene) isScenery(v object.Value) bool {
	return v.Kind() == object.KindModule || v.Kind() == object.KindType && !s.ownClass(v.AsType())
}

func (s *scene) survey() *survey {
	const mostLinks = 200_000
	u := &survey{scene: s, steps: map[int]surveyStep{}, owners: map[int]object.Value{}}
	var queue []object.Value
	reach := func(from object.Value, l link) {
		if _, seen := u.steps[l.value.ID()]; l.value.IsHeap() && l.value.Exact() != object.KindStr && !seen {
			u.steps[l.value.ID()], queue = surveyStep{from, l}, append(queue, l.value)
		}
	}
	for key, v := range s.host.Globals().All {
		if key.Kind() == object.KindStr && !isDunder(key.Str().S) {
			reach(object.Nil, link{value: v, name: key.Str().S})
		}
	}
	reach(object.Nil, link{value: s.t.Builtins.GetString("Out"), name: "Out"})
	for budget := mostLinks; len(queue) > 0 && budget > 0; queue = queue[1:] {
		v := queue[0]
		if d := v.Header().ExistingDict(); d != nil {
			u.owners[d.Value().ID()] = v
		}
		if s.isScenery(v) {
			continue
		}
		n := 0
		for l := range s.links(v) {
			reach(v, l)
			if budget, n = budget-1, n+1; n > mostLinks/20 {
				break
			}
		}
	}
	return u
}

// path returns an expression for v, or "" if there is no short one.
func (u *survey) path(v object.Value) string {
	path := ""
	for range 8 {
		st, seen := u.steps[v.ID()]
		switch {
		case !seen || st.role != "":
			return ""
		case st.from.IsNil():
			return clip(st.name+path, longestName)
		}
		path, v = choose(st.name != "", ".", "")+u.linkLabel(st.link)+path, st.from
	}
	return ""
}

// container returns an expression for the nearest object that v is inside, or "".
func (u *survey) container(v object.Value) string {
	for range 8 {
		if v = u.steps[v.ID()].from; v.IsNil() {
			break
		} else if path := u.path(v); path != "" {
			return path
		}
	}
	return ""
}
