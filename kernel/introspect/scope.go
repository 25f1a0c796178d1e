// Package introspect answers questions about a running program's names, for completion and help.
// It runs none of the program's code: no property, __getattr__, __dir__ or __repr__.
package introspect

import (
	"cmp"
	"slices"
	"strings"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
	"obtype/runtime/syntax"
)

// A Scope is a module's names and the built-ins.
type Scope struct {
	T       *object.Thread
	Globals *object.Dict
}

// A guess is what is known of an expression's value: the object, only its class, or nothing.
type guess struct {
	value object.Value
	class *object.Type
	// getter is the descriptor that would have had to run to give the value.
	getter object.Value
}

func (s Scope) known(v object.Value) guess {
	if v.IsNil() {
		return guess{}
	}
	return guess{value: v, class: s.T.TypeOf(v)}
}

// Find returns the value of an expression, if that can be told by looking. For a property it
// returns the property, which is what has the documentation.
func (s Scope) Find(expression string) (object.Value, bool) {
	g := s.guessText(expression)
	v := g.value.Or(g.getter)
	return v, !v.IsNil()
}

func (s Scope) guessText(expression string) guess {
	tree, err := syntax.Parse(expression, "", syntax.Eval, syntax.Options{})
	if err != nil {
		return guess{}
	}
	return s.guess(tree.(*syntax.Expression).Body)
}

func (s Scope) guess(node syntax.Expr) guess {
	t := s.T
	instance := func(spec *object.Spec) guess { return guess{class: t.Type(spec)} }
	switch node := node.(type) {
	case *syntax.Name:
		return s.known(s.Globals.GetString(node.ID).Or(t.Builtins.GetString(node.ID)))
	case *syntax.Attribute:
		return s.attribute(s.guess(node.Value), t.NewStr(node.Attr))
	case *syntax.Subscript:
		return s.item(s.guess(node.Value).value, s.guess(node.Slice).value)
	case *syntax.Call:
		return s.call(node)
	case *syntax.Constant:
		return s.constant(node.Value)
	case *syntax.UnaryOp:
		if n := s.guess(node.Operand).value; node.Op == syntax.USub && n.IsInt() {
			return s.known(t.Int(-n.Int()))
		}
	case *syntax.JoinedStr:
		return instance(object.StrType)
	case *syntax.List, *syntax.ListComp:
		return instance(object.ListType)
	case *syntax.Tuple:
		return instance(object.TupleType)
	case *syntax.Dict, *syntax.DictComp:
		return instance(object.DictType)
	case *syntax.Set, *syntax.SetComp:
		return instance(object.SetType)
	}
	return guess{}
}

func (s Scope) constant(value any) guess {
	switch value := value.(type) {
	case nil:
		return s.known(object.None)
	case bool:
		return s.known(object.Bool(value))
	case int64:
		return s.known(s.T.Int64(value))
	case float64:
		return s.known(s.T.Float(value))
	case string:
		return s.known(s.T.Str(value))
	case bytecode.Bytes:
		return s.known(s.T.Bytes(string(value)))
	}
	return guess{}
}

// call supposes that calling a class gives an instance of it.
func (s Scope) call(node *syntax.Call) guess {
	callee := s.guess(node.Func).value
	if callee.Kind() != object.KindType {
		return guess{}
	}
	if callee.AsType().Spec() == object.TypeType && len(node.Args) == 1 {
		if class := s.guess(node.Args[0]).class; class != nil {
			return s.known(class.Value())
		}
	}
	return guess{class: callee.AsType()}
}

func (s Scope) item(container, key object.Value) guess {
	var items []object.Value
	switch container.Exact() {
	case object.KindList:
		items = container.List().Items
	case object.KindTuple:
		items = container.Tuple().Items
	case object.KindDict:
		if key.Exact() == object.KindStr {
			return s.known(container.Dict().GetStr(key.Str()))
		}
	}
	if n := len(items); key.IsInt() && -n <= key.Int() && key.Int() < n {
		return s.known(items[(key.Int()+n)%n])
	}
	return guess{}
}

// attribute follows the usual order of lookup, but stops at anything written in Python.
func (s Scope) attribute(owner guess, name *object.Str) guess {
	if owner.class == nil {
		return guess{}
	}
	t := s.T
	inClass, _ := owner.class.Find(name)
	if owner.value.IsNil() {
		if isPlain(t, inClass) {
			return s.known(inClass)
		}
		return guess{getter: inClass}
	}
	if inClass.IsNil() || t.Lookup(t.TypeOf(inClass), t.Intern("__set__")).IsNil() {
		if owner.value.Kind() == object.KindType {
			if own, _ := owner.value.AsType().Find(name); !own.IsNil() {
				return s.bind(own, func() (object.Value, error) { return t.BindToClass(own, owner.value.AsType()) })
			}
		} else if owner.value.IsHeap() {
			if own := owner.value.Header().OwnAttribute(name); !own.IsNil() {
				return s.known(own)
			}
		}
	}
	return s.bind(inClass, func() (object.Value, error) { return t.Bind(inClass, owner.value) })
}

// bind applies a descriptor if it is one of the runtime's own, which run no user code.
func (s Scope) bind(found object.Value, get func() (object.Value, error)) guess {
	if isPlain(s.T, found) {
		return s.known(found)
	}
	harmless := isNativeClassMethod(found)
	switch found.Exact() {
	case object.KindClassMethod:
		harmless = object.As[object.Wrapped](found).Func.Kind() == object.KindFunction
	case object.KindFunction, object.KindStaticMethod, object.KindMethodDescriptor, object.KindSlotWrapper, object.KindMember, object.KindGetSet:
		harmless = true
	}
	if harmless {
		if v, err := get(); err == nil {
			return s.known(v)
		}
	}
	return guess{getter: found}
}

// isPlain reports whether v is no descriptor.
func isPlain(t *object.Thread, v object.Value) bool {
	return v.IsNil() || t.Lookup(t.TypeOf(v), t.Intern("__get__")).IsNil()
}

// A Name is something that could be typed. Its kind is one of those that JupyterLab has icons for.
type Name struct{ Text, Kind string }

// Parameter is the kind of a keyword argument or an option.
const Parameter = "param"

// Names returns, in order, the attributes of an expression that begin with prefix; for an empty
// expression, the names in scope.
func (s Scope) Names(expression, prefix string) []Name {
	var names []Name
	add := func(key, value object.Value) bool {
		if key.Kind() == object.KindStr && strings.HasPrefix(key.Str().S, prefix) {
			names = append(names, Name{key.Str().S, kindOf(value)})
		}
		return true
	}
	addClass := func(class *object.Type) {
		for _, base := range class.MRO {
			base.Dict.All(add)
		}
	}
	if expression == "" {
		s.Globals.All(add)
		s.T.Builtins.All(add)
		return sorted(names)
	}
	owner := s.guessText(expression)
	if owner.value.Kind() == object.KindType {
		addClass(owner.value.AsType()) // and then its metaclass, unlike dir()
	} else if owner.value.IsHeap() {
		owner.value.Header().Attributes(add)
	}
	if owner.class != nil {
		addClass(owner.class)
	}
	return sorted(names)
}

func kindOf(v object.Value) string {
	switch v.Kind() {
	case object.KindType:
		return "class"
	case object.KindModule:
		return "module"
	case object.KindProperty, object.KindMember, object.KindGetSet:
		return "property"
	case object.KindFunction, object.KindMethod, object.KindBuiltin, object.KindMethodDescriptor,
		object.KindSlotWrapper, object.KindClassMethod, object.KindStaticMethod:
		return "function"
	}
	if isNativeClassMethod(v) {
		return "function"
	}
	return "instance"
}

func isNativeClassMethod(v object.Value) bool {
	return v.IsHeap() && v.Header().Type().Spec() == object.ClassMethodDescriptorType
}

// sorted puts public names first, and keeps the first of any that repeat.
func sorted(names []Name) []Name {
	underscores := func(n Name) int { return len(n.Text) - len(strings.TrimLeft(n.Text, "_")) }
	slices.SortStableFunc(names, func(a, b Name) int {
		return cmp.Or(underscores(a)-underscores(b), strings.Compare(a.Text, b.Text))
	})
	return slices.CompactFunc(names, func(a, b Name) bool { return a.Text == b.Text })
}
