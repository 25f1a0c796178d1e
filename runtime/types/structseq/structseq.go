// Package structseq makes the native named tuples, such as sys.version_info and os.stat_result.
//
//	var sizeType = structseq.Declare(structseq.Description{
//		Name: "os.terminal_size", Doc: "...", Fields: "columns lines",
//	})
//
//	m.Type(sizeType.Spec)
//	size := sizeType.New(t, t.Int(80), t.Int(24))
package structseq

import (
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// Unnamed stands in Fields for an item that can be reached only by position.
const Unnamed = "_"

// Description says what a named tuple holds.
type Description struct {
	Name, Doc string
	// Fields names the items of the tuple, and Hidden the attributes that are
	// not items. Both are separated by spaces.
	Fields, Hidden string
	// Sealed says that programs cannot call the type.
	Sealed bool
	// Complete, if set, may fill in values that a calling program left as None.
	Complete func(values []object.Value)
}

// Type is a declared named tuple.
type Type struct {
	Spec        *object.Spec
	description Description
	names       []string
	visible     int
}

type instance struct {
	object.Tuple
	hidden []object.Value
}

// Declare declares a named tuple. Call it only to initialise a package variable.
func Declare(d Description) *Type {
	typ := &Type{Spec: object.Declare[instance](d.Name, object.TupleType), description: d, names: strings.Fields(d.Fields)}
	typ.visible = len(typ.names)
	typ.names = append(typ.names, strings.Fields(d.Hidden)...)
	typ.Spec.Define(typ.define)
	return typ
}

// New returns an instance with a copy of values: the items, then the hidden
// attributes. Those that are left out are None.
func (typ *Type) New(t *object.Thread, values ...object.Value) object.Value {
	return typ.wrap(t, typ.padded(values))
}

func (typ *Type) padded(values []object.Value) []object.Value {
	all := make([]object.Value, len(typ.names))
	for i := copy(all, values); i < len(all); i++ {
		all[i] = object.None
	}
	return all
}

func (typ *Type) wrap(t *object.Thread, all []object.Value) object.Value {
	self := object.Make[instance](t, typ.Spec)
	self.Items, self.hidden = all[:typ.visible:typ.visible], all[typ.visible:]
	return self.Value()
}

// Field returns value i of an instance, counting the items and then the hidden attributes.
func Field(v object.Value, i int) object.Value { return *object.As[instance](v).field(i) }

// SetField changes value i of an instance, as the runtime does to sys.flags.
func SetField(v object.Value, i int, value object.Value) { *object.As[instance](v).field(i) = value }

func (s *instance) field(i int) *object.Value {
	if i < len(s.Items) {
		return &s.Items[i]
	}
	return &s.hidden[i-len(s.Items)]
}

func (typ *Type) define(b *object.Builder) {
	t := b.T
	b.Doc(typ.description.Doc)
	b.Type.Flags &^= object.FlagBaseType
	if typ.description.Sealed {
		b.Type.Flags |= object.FlagNoInstances
	} else {
		b.Constructor("structseq(sequence, dict={})", typ.construct)
	}
	b.Slots.Repr = typ.repr
	container.DefineReduce(b, typ.reduce)
	var matchArgs []object.Value
	for i, name := range typ.names {
		if name == Unnamed {
			continue
		}
		container.DefineMember(b, name, "", func(s *instance) object.Value { return *s.field(i) })
		if i < typ.visible {
			matchArgs = append(matchArgs, t.Intern(name).Value())
		}
	}
	b.Set("n_sequence_fields", t.Int(typ.visible))
	b.Set("n_fields", t.Int(len(typ.names)))
	b.Set("n_unnamed_fields", t.Int(typ.visible-len(matchArgs)))
	b.Set("__match_args__", t.Tuple(matchArgs...))
}

func (typ *Type) construct(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if !t.IsIterable(args[0]) {
		return object.Nil, t.Errorf(object.TypeError, "constructor requires a sequence")
	}
	values, err := t.Items(args[0])
	if err != nil {
		return object.Nil, err
	}
	extra := args.Opt(1)
	if !extra.IsNil() && extra.Kind() != object.KindDict {
		return object.Nil, t.Errorf(object.TypeError, "%s() takes a dict as second arg, if any", typ.Spec.Name)
	}
	if err := typ.checkLength(t, len(values)); err != nil {
		return object.Nil, err
	}
	all := typ.padded(values)
	for i := len(values); i < len(all) && !extra.IsNil(); i++ {
		all[i] = extra.Dict().GetString(typ.names[i]).Or(object.None)
	}
	if typ.description.Complete != nil {
		typ.description.Complete(all)
	}
	return typ.wrap(t, all), nil
}

func (typ *Type) checkLength(t *object.Thread, given int) error {
	article, wanted := "a", min(max(given, typ.visible), len(typ.names))
	switch {
	case given == wanted:
		return nil
	case typ.visible == len(typ.names):
	case given < wanted:
		article = "an at least"
	default:
		article = "an at most"
	}
	return t.Errorf(object.TypeError, "%s() takes %s %d-sequence (%d-sequence given)", typ.Spec.Name, article, wanted, given)
}

// repr labels the items with the first names there are, which is how
// os.stat_result comes to show its unnamed whole seconds as st_atime.
func (typ *Type) repr(t *object.Thread, self object.Value) (object.Value, error) {
	w, items, i := container.NewText(t, typ.Spec.Name+"("), self.Tuple().Items, 0
	for _, name := range typ.names {
		if name != Unnamed && i < len(items) {
			w.Comma(i)
			w.Write(name + "=")
			w.Repr(items[i])
			i++
		}
	}
	return w.Close(")")
}

func (typ *Type) reduce(t *object.Thread, self object.Value) (object.Value, error) {
	s, hidden := object.As[instance](self), t.NewDict()
	for i, value := range s.hidden {
		hidden.SetString(t, typ.names[typ.visible+i], value)
	}
	return t.Tuple(container.Class(t, self), t.Tuple(t.Tuple(s.Items...), hidden.Value())), nil
}
