package exceptions

import (
	"slices"

	"obtype/runtime/object"
)

// The slots of BaseExceptionGroup.
const (
	groupMessage = iota
	groupExceptions
)

type groupClass struct{ class *object.Type }

// ExceptionGroup returns that class. It has two bases, so it is made as a class statement would make it.
func ExceptionGroup(t *object.Thread) (*object.Type, error) {
	state := object.State[groupClass](t)
	if state.class == nil {
		namespace := t.NewDict()
		namespace.SetStr(t.Name(object.NameModule), t.Intern("builtins").Value())
		bases := t.Tuple(t.Type(object.BaseExceptionGroup).Value(), t.Type(object.ExceptionType).Value())
		class, err := t.Call(t.Type(object.TypeType).Value(), t.Str("ExceptionGroup"), bases, namespace.Value())
		if err != nil {
			return nil, err
		}
		state.class = class.AsType()
	}
	return state.class, nil
}

// Members returns the exceptions of a group, or nil if e is not one.
func Members(t *object.Thread, e *object.Exception) []object.Value {
	if !t.Matches(e, object.BaseExceptionGroup) || e.Slot(groupExceptions).IsNil() {
		return nil
	}
	return e.Slot(groupExceptions).Tuple().Items
}

func defineBaseExceptionGroup(b *object.Builder) {
	b.Slots.New, b.Slots.Init = newGroup, initException
	b.Slots.Str = func(t *object.Thread, self object.Value) (object.Value, error) {
		message, err := texts(t, *field(self, groupMessage))
		if err != nil {
			return object.Nil, err
		}
		return t.Sprintf("%s (%s)", message[0], object.Count(len(Members(t, self.Exception())), "sub-exception"))
	}
	b.Generic()
	b.Method("derive($self, excs, /)", "Return a group with the same message and other exceptions.",
		func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			return t.Call(t.Type(object.BaseExceptionGroup).Value(), *field(self, groupMessage), args[0])
		})
	b.Method("split($self, condition, /)", "Return two groups: the exceptions that meet the condition, and the rest.",
		func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			match, rest, err := splitBy(t, self.Exception(), args[0], true)
			return t.Tuple(OrNone(match), OrNone(rest)), err
		})
	b.Method("subgroup($self, condition, /)", "Return a group of the exceptions that meet the condition, or None.",
		func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			match, _, err := splitBy(t, self.Exception(), args[0], false)
			return OrNone(match), err
		})
	readOnlyField(b, "message", "The message.")
	readOnlyField(b, "exceptions", "The exceptions in the group.")
}

func readOnlyField(b *object.Builder, name, doc string) {
	index := b.HiddenField()
	b.Member(name, doc, func(_ *object.Thread, self object.Value) (object.Value, error) {
		return field(self, index).Or(object.None), nil
	}, nil)
}

func newGroup(t *object.Thread, class *object.Type, args []object.Value, keywords *object.Tuple) (object.Value, error) {
	switch args = positional(args, keywords); {
	case len(args) != 2:
		return object.Nil, t.Errorf(object.TypeError, "BaseExceptionGroup.__new__() takes exactly 2 arguments (%d given)", len(args))
	case args[0].Kind() != object.KindStr:
		return object.Nil, t.ArgumentError("BaseExceptionGroup.__new__", "argument 1", "str", args[0])
	case !t.IsSequence(args[1]):
		return object.Nil, t.Errorf(object.TypeError, "second argument (exceptions) must be a sequence")
	}
	members, err := toTuple(t, args[1])
	if err != nil {
		return object.Nil, err
	}
	if members.Len() == 0 {
		return object.Nil, t.Errorf(object.ValueError, "second argument (exceptions) must be a non-empty sequence")
	}
	allErrors := true
	for i, member := range members.Items {
		if member.Kind() != object.KindException {
			return object.Nil, t.Errorf(object.ValueError, "Item %d of second argument (exceptions) is not an exception", i)
		}
		allErrors = allErrors && t.HasType(member, object.ExceptionType)
	}
	ordinary, err := ExceptionGroup(t)
	switch {
	case err != nil:
		return object.Nil, err
	case allErrors && class.Spec() == object.BaseExceptionGroup:
		class = ordinary
	case !allErrors && class == ordinary:
		return object.Nil, t.Errorf(object.TypeError, "Cannot nest BaseExceptions in an ExceptionGroup")
	case !allErrors && class.IsSubtype(t.Type(object.ExceptionType)):
		return object.Nil, t.Errorf(object.TypeError, "Cannot nest BaseExceptions in '%s'", class.Name)
	}
	group := object.New[object.Exception](t, class)
	group.Args = t.NewTuple(args...)
	*group.Slot(groupMessage), *group.Slot(groupExceptions) = args[0], members.Value()
	return group.Value(), nil
}

// classesIn returns the classes that a pattern names; ok is false if it names anything else.
func classesIn(pattern object.Value) (classes []object.Value, ok bool) {
	classes = []object.Value{pattern}
	if pattern.Kind() == object.KindTuple {
		classes = pattern.Tuple().Items
	}
	return classes, !slices.ContainsFunc(classes, func(v object.Value) bool { return !object.IsExceptionClass(v) })
}

func isOneOf(e *object.Exception, classes []object.Value) bool {
	return slices.ContainsFunc(classes, func(class object.Value) bool { return e.Type().IsSubtype(class.AsType()) })
}

type predicate func(*object.Exception) (bool, error)

func splitBy(t *object.Thread, group *object.Exception, condition object.Value, wantRest bool) (match, rest *object.Exception, err error) {
	if condition.Kind() == object.KindFunction {
		return split(t, group, func(e *object.Exception) (bool, error) {
			verdict, err := t.Call(condition, e.Value())
			if err != nil {
				return false, err
			}
			return t.Truth(verdict)
		}, wantRest)
	}
	classes, ok := classesIn(condition)
	if !ok {
		return nil, nil, t.Errorf(object.TypeError, "expected a function, exception type or tuple of exception types")
	}
	return split(t, group, func(e *object.Exception) (bool, error) { return isOneOf(e, classes), nil }, wantRest)
}

// split divides a tree of exceptions in two that keep its nesting.
func split(t *object.Thread, e *object.Exception, matches predicate, wantRest bool) (match, rest *object.Exception, err error) {
	if whole, err := matches(e); whole || err != nil {
		return e, nil, err
	}
	members := Members(t, e)
	if members == nil {
		return nil, e, nil
	}
	if err := t.Enter(" in exceptiongroup_split_recursive"); err != nil {
		return nil, nil, err
	}
	defer t.Leave()
	var matched, others []object.Value
	for _, member := range members {
		yes, no, err := split(t, member.Exception(), matches, wantRest)
		if err != nil {
			return nil, nil, err
		}
		if yes != nil {
			matched = append(matched, yes.Value())
		}
		if no != nil && wantRest {
			others = append(others, no.Value())
		}
	}
	if match, err = derive(t, e, matched); err != nil {
		return nil, nil, err
	}
	rest, err = derive(t, e, others)
	return match, rest, err
}

// derive makes a part of a group, with the history of the whole. No members make nil.
func derive(t *object.Thread, whole *object.Exception, members []object.Value) (*object.Exception, error) {
	if len(members) == 0 {
		return nil, nil
	}
	result, err := t.CallMethod(whole.Value(), "derive", t.NewList(members).Value())
	if err != nil {
		return nil, err
	}
	if !t.HasType(result, object.BaseExceptionGroup) {
		return nil, t.Errorf(object.TypeError, "derive must return an instance of BaseExceptionGroup")
	}
	part := result.Exception()
	if whole.Traceback != nil {
		part.Traceback = whole.Traceback
	}
	part.Context, part.Cause, part.SuppressContext = whole.Context, whole.Cause, true
	name := t.Intern("__notes__")
	notes, err := t.OptionalAttr(whole.Value(), name)
	if err != nil || notes.IsNil() || !t.IsSequence(notes) {
		return part, err
	}
	copied, err := t.Collect(notes)
	if err != nil {
		return nil, err
	}
	return part, t.SetAttr(result, name, t.NewList(copied).Value())
}
