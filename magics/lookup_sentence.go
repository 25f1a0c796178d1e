package magics

import (
	"slices"

	"obtype/runtime/compile/scope"
	"obtype/runtime/object"
)

// own returns what the subject's own dict has under a name, or Nil.
func (a *access) own(name string) object.Value {
	if !a.subject.IsHeap() {
		return object.Nil
	}
	return a.subject.Header().OwnAttribute(a.t.Intern(name))
}

func (a *access) servedByModule() bool {
	return a.subject.Kind() == object.KindModule && a.choice != nil && a.choice.Winner == object.Nowhere && !a.own("__getattr__").IsNil()
}

func (a *access) sentence(root *step) text {
	c, name := a.choice, clip(a.name.S, longestName)
	hook := a.className(a.hookOwner) + "." + a.hookName()
	end := say(".")
	if a.err != nil {
		end = say("; it raises `{}`.", errorClass(a.err))
	}
	found := c != nil && c.Winner != object.Nowhere
	switch {
	case a.fallback != nil && found && a.role(c.Inherited) == "slot":
		return say("`{}` is a slot, and nothing has been put in it, so `__getattr__` is the last resort{}", a.qualified(c.InheritedFrom), end)
	case a.fallback != nil && a.fallback.Swallowed != nil && found:
		return say("`{}` is found, but an `AttributeError` escapes from it. Python takes that for a missing attribute and calls `__getattr__`, which hides the real error.", name)
	case a.fallback != nil && a.missedAgain(root) != "":
		return say("No place has `{}`, so `__getattr__` runs. That reads `{}`, which is missing too, and so it calls itself without end.", name, a.missedAgain(root))
	case a.fallback != nil && c == nil:
		return say("`{}` raises `AttributeError`, so `__getattr__` is the last resort{}", hook, end)
	case a.fallback != nil:
		return say("No place has `{}`, so `__getattr__` is the last resort{}", name, end)
	case c == nil && a.isClass() && a.verb != "get" && a.subject.AsType().Has(object.FlagImmutable):
		return say("`{}` is built in, and a built-in class cannot be changed.", a.label)
	case c == nil:
		return say("`{}` takes over, and the usual places are not tried{}", hook, end)
	case a.verb != "get":
		return a.changeSentence(name, end)
	case found && c.Winner == object.InDataDescriptor && a.t.Matches(a.err, object.AttributeError) && a.role(c.Inherited) == "slot":
		return say("`{}` is a slot, and nothing has been put in it.", a.qualified(c.InheritedFrom))
	case found && a.t.Matches(a.err, object.AttributeError):
		return say("`{}` is found, but an `AttributeError` escapes from it, which `hasattr` would take for a missing attribute.", name)
	case found:
		return a.foundSentence(name, end)
	case a.servedByModule():
		return say("No place has `{}`, so the module's own `__getattr__` is the last resort{}", name, end)
	case a.err == nil:
		return say("The usual places have no `{}`, but `{}` finds one by a rule of its own.", name, hook)
	}
	return a.missingSentence(name)
}

// missedAgain returns the name for which __getattr__ kept calling itself, or "".
func (a *access) missedAgain(root *step) string {
	if !a.t.Matches(a.err, object.RecursionError) {
		return ""
	}
	for st := range root.all {
		if st.name == "__getattr__" && st.parent.name == st.name && len(st.args) == 2 && st.self().Is(a.subject) && st.args[1].Kind() == object.KindStr {
			return clip(st.args[1].Str().S, longestName)
		}
	}
	return ""
}

// dataDescriptor says that the class's attribute is one.
func (a *access) dataDescriptor() text {
	role := a.role(a.choice.Inherited)
	return say("`{}` is a {}", a.qualified(a.choice.InheritedFrom), choose(role == "data descriptor", role, role+", and so a data descriptor"))
}

func (a *access) foundSentence(name string, end text) text {
	c := a.choice
	switch {
	case c.Winner == object.InDataDescriptor:
		return say("{}, which {} `{}` holds itself{}", a.dataDescriptor(), choose(c.Own.IsNil(), "comes before anything that", "wins over what"), a.label, end)
	case c.Winner == object.InObject && c.OwnFrom != nil:
		return say("`{}` is a class, so its own MRO is searched before its metaclass; `{}` has `{}`{}", a.label, a.className(c.OwnFrom), name, end)
	case c.Winner == object.InObject && c.InheritedFrom != nil:
		return say("`{}` has its own `{}`. That shadows `{}`, which {}.", a.label, name, a.qualified(c.InheritedFrom),
			choose(a.t.TypeOf(c.Inherited).Slots.Set == nil, say("is not a data descriptor"), say("has no `__get__`")))
	case c.Winner == object.InObject && a.t.TypeOf(c.Own).Slots.Get != nil && a.subject.Kind() != object.KindModule:
		return say("`{}` is in the `__dict__` of `{}` itself, so it comes back as it is: only what a class holds has its `__get__` called.", name, a.label)
	case c.Winner == object.InObject:
		return say("`{}` is in the `__dict__` of `{}` itself.", name, a.label)
	}
	start := say("`{}` has no `{}` of its own, so it comes from the {} `{}`", a.label, name, choose(a.isClass(), "metaclass", "class"), a.className(c.InheritedFrom))
	switch role := a.role(c.Inherited); {
	case a.err != nil:
	case role == "function" || role == "built-in method":
		return say("{}, and is bound into a method.", start)
	case role == "classmethod" || role == "built-in classmethod":
		return say("{}. As a classmethod it is bound to the class.", start)
	case role == "staticmethod":
		return say("{}. As a staticmethod it is bound to nothing.", start)
	case role == "built-in function":
		return say("{}. A built-in function has no `__get__`, so it is not bound.", start)
	case role == "non-data descriptor" && !a.isClass() && !a.own(a.name.S).IsNil():
		return say("{}. Its `__get__` leaves the value in `{}.__dict__`, which will win from now on.", start, a.label)
	case role == "non-data descriptor":
		return say("{}, through the descriptor's `__get__`.", start)
	}
	return say("{}{}", start, end)
}

func (a *access) missingSentence(name string) text {
	if mangled := a.mangledName(); mangled != "" {
		return say("No place has `{}`. Inside a class that name is mangled, so the attribute is called `{}`.", name, clip(mangled, longestName))
	}
	if _, owner := a.class.Type().Find(a.name); owner != nil && !a.isClass() {
		return say("No place has `{}`. The metaclass `{}` does, but that serves the class and never its instances.", name, a.className(owner))
	}
	for _, base := range a.virtualBases(a.class.MRO) {
		if _, owner := base.Find(a.name); owner != nil {
			return say("No place has `{}`. `{}` does, but `{}` is only registered with `{}`, and inherits nothing from it.", name, a.className(owner), a.className(a.class), a.className(base))
		}
	}
	if newer := a.successor(a.class); newer != nil && slices.ContainsFunc(newer.MRO, func(c *object.Type) bool { return !c.Dict.GetStr(a.name).IsNil() }) {
		return say("No place has `{}`. `{}` does, but `{}` was made before the class was defined again.", name, a.className(newer), a.label)
	}
	return say("No place has `{}`, and there is no `__getattr__` to fall back on.", name)
}

// mangledName returns the name under which a private attribute does exist, or "".
func (a *access) mangledName() string {
	classes := a.class.MRO
	if a.isClass() {
		classes = a.subject.AsType().MRO
	}
	for _, c := range classes {
		if name := scope.Mangle(c.ShortName(), a.name.S); name != a.name.S && (!c.Dict.GetString(name).IsNil() || !a.own(name).IsNil()) {
			return name
		}
	}
	return ""
}

func (a *access) changeSentence(name string, end text) text {
	c, method := a.choice, choose(a.verb == "set", "__set__", "__delete__")
	switch {
	case c.Winner == object.InDataDescriptor && a.t.Lookup(a.t.TypeOf(c.Inherited), a.t.Intern(method)).IsNil():
		return say("{}, so it takes every change, but it has no `{}` for this one.", a.dataDescriptor(), method)
	case c.Winner == object.InDataDescriptor && a.verb == "set" && c.Inherited.Exact() == object.KindProperty && object.As[object.Property](c.Inherited).Setter.IsNilOrNone():
		return say("`{}` is a property with no setter. It is a data descriptor all the same, so it takes the value, and refuses it.", a.qualified(c.InheritedFrom))
	case c.Winner == object.InDataDescriptor:
		return say("{}: its `{}` is called{}{}", a.dataDescriptor(), method, choose(a.class.HasDict(), say(" in place of changing `{}.__dict__`", a.label), nil), end)
	case c.Winner == object.Nowhere:
		return say("`{}` has no `__dict__`, and its class has no slot or other data descriptor called `{}`.", a.label, name)
	case a.verb == "del" && c.Own.IsNil():
		return say("`del` looks only in `{}.__dict__`, which has no `{}`.", a.label, name)
	case a.verb == "del" && c.InheritedFrom != nil:
		return say("`{}` is removed from `{}.__dict__`, which uncovers `{}`{}", name, a.label, a.qualified(c.InheritedFrom), end)
	case a.verb == "del":
		return say("`{}` is removed from `{}.__dict__`{}", name, a.label, end)
	case c.InheritedFrom != nil && !a.isClass():
		return say("The value goes into `{}.__dict__`, where it shadows `{}` and leaves it unchanged{}", a.label, a.qualified(c.InheritedFrom), end)
	}
	return say("No data descriptor claims `{}`, so the value goes into `{}.__dict__`{}", name, a.label, end)
}
