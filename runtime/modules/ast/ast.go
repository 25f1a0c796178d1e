// Package ast is _ast: the node classes, and conversion between their instances
// and the trees of package syntax.
package ast

import (
	"slices"

	"obtype/runtime/object"
)

type (
	thread = object.Thread
	value  = object.Value
)

// The flags of compile() that this module names.
const (
	OnlyAST            = 0x400
	TypeComments       = 0x1000
	AllowTopLevelAwait = 0x2000
)

type node struct{ object.Header }

var nodeType = object.Declare[node]("ast.AST", nil)

func init() {
	nodeType.Define(func(b *object.Builder) {
		b.Slots.New, b.Slots.Init = object.NewEmpty[node], initNode
		b.Slots.GetAttr, b.Slots.SetAttr = object.GenericGetAttr, object.GenericSetAttr
		b.Method("__reduce__($self, /)", "", reduceNode)
		b.DictAttribute()
		for _, name := range [...]string{"_fields", "__match_args__", "_attributes"} {
			b.Set(name, b.T.Tuple())
		}
	})
	object.DeclareModule("_ast", func(m *object.ModuleBuilder) error {
		classes, err := loadClasses(m.T)
		if err != nil {
			return err
		}
		m.Type(nodeType)
		m.Set("PyCF_ALLOW_TOP_LEVEL_AWAIT", m.T.Int(AllowTopLevelAwait))
		m.Set("PyCF_ONLY_AST", m.T.Int(OnlyAST))
		m.Set("PyCF_TYPE_COMMENTS", m.T.Int(TypeComments))
		for i, c := range schema().classes {
			m.Set(c.name, classes.made[i].typ.Value())
		}
		return nil
	})
}

// IsNode reports whether v is an instance of ast.AST.
func IsNode(t *thread, v value) bool { return t.HasType(v, nodeType) }

func initNode(t *thread, self value, args []value, keywords *object.Tuple) error {
	declared, err := t.OptionalAttr(t.TypeOf(self).Value(), t.Intern("_fields"))
	if err != nil {
		return err
	}
	fields, err := t.Collect(declared.Or(t.Tuple()))
	if err != nil {
		return err
	}
	given := len(args) - keywords.Len()
	if given > len(fields) {
		return t.Errorf(object.TypeError, "%s constructor takes at most %s", t.TypeOf(self).ShortName(), object.Count(len(fields), "positional argument"))
	}
	for i, arg := range args {
		var name value
		if i < given {
			name = fields[i]
		} else {
			name = keywords.Items[i-given]
		}
		if name.Kind() != object.KindStr {
			return t.Errorf(object.TypeError, "attribute name must be string, not '%s'", t.TypeName(name))
		}
		if i >= given && slices.ContainsFunc(fields[:given], func(f value) bool { return f.Str().S == name.Str().S }) {
			return t.Errorf(object.TypeError, "%s got multiple values for argument '%s'", t.TypeName(self), name.Str().S)
		}
		if err := t.SetAttr(self, name.Str(), arg); err != nil {
			return err
		}
	}
	return nil
}

func reduceNode(t *thread, self value, _ object.Args) (value, error) {
	state, err := t.GetAttrString(self, "__dict__")
	if err != nil {
		return object.Nil, err
	}
	return t.Tuple(t.TypeOf(self).Value(), t.Tuple(), state), nil
}

// classes holds one world's node classes, indexed like the schema's.
type classes struct {
	made      []madeClass
	positions *object.Tuple
}

type madeClass struct {
	typ       *object.Type
	fields    *object.Tuple
	singleton value // of an operator or context
}

func loadClasses(t *thread) (*classes, error) {
	state := object.State[classes](t)
	if state.made != nil {
		return state, nil
	}
	state.positions = t.MakeTuple(len(positionNames))
	for i, name := range positionNames {
		state.positions.Items[i] = t.Intern(name).Value()
	}
	made := make([]madeClass, len(schema().classes))
	for i, c := range schema().classes {
		base := t.Type(nodeType)
		if c.base != nil {
			base = made[c.base.index].typ
		}
		var err error
		if made[i], err = state.makeClass(t, c, base); err != nil {
			return nil, err
		}
	}
	state.made = made
	return state, nil
}

func (state *classes) makeClass(t *thread, c *class, base *object.Type) (made madeClass, err error) {
	made.fields = t.MakeTuple(len(c.fields))
	namespace := t.NewDict()
	namespace.SetString(t, "_fields", made.fields.Value())
	namespace.SetString(t, "__match_args__", made.fields.Value())
	namespace.SetString(t, "__module__", t.Intern("ast").Value())
	namespace.SetString(t, "__doc__", t.Str(c.doc()))
	if c.base == nil {
		namespace.SetString(t, "_attributes", t.Tuple())
	}
	for i, f := range c.fields {
		if made.fields.Items[i] = t.Intern(f.name).Value(); f.optional {
			namespace.SetString(t, f.name, object.None)
		}
	}
	if c.base == nil && c.positioned {
		namespace.SetString(t, "_attributes", state.positions.Value())
		if c.endIsOptional() {
			namespace.SetString(t, "end_lineno", object.None)
			namespace.SetString(t, "end_col_offset", object.None)
		}
	}
	typ, err := t.Call(t.Type(object.TypeType).Value(), t.Str(c.name), t.Tuple(base.Value()), namespace.Value())
	if err != nil {
		return made, err
	}
	if made.typ = typ.AsType(); c.base != nil && c.node == nil {
		made.singleton = object.New[node](t, made.typ).Value()
	}
	return made, nil
}

// endIsOptional is false for the sums that are younger than end positions.
func (c *class) endIsOptional() bool { return c.name != "pattern" && c.name != "type_param" }
