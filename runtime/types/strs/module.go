package strs

import "obtype/runtime/object"

type templateIterator struct {
	object.Header
	rest template
}

type accessorIterator struct {
	object.Header
	rest accessors
}

var (
	templateIteratorType = object.Declare[templateIterator]("formatteriterator", nil)
	accessorIteratorType = object.Declare[accessorIterator]("fieldnameiterator", nil)
)

func init() {
	templateIteratorType.Define(func(b *object.Builder) { b.Slots.Iter, b.Slots.Next = object.SelfIter, nextSegment })
	accessorIteratorType.Define(func(b *object.Builder) { b.Slots.Iter, b.Slots.Next = object.SelfIter, nextAccessor })
	object.DeclareModule("_string", func(m *object.ModuleBuilder) error {
		m.Doc("The parser of str.format, for string.Formatter.")
		m.Func("formatter_field_name_split($module, name, /)", "Return a field's argument and an iterator over its accessors.", splitField)
		m.Func("formatter_parser($module, template, /)", "Iterate over (literal, name, spec, conversion).", parseTemplate)
		return nil
	})
}

func parseTemplate(t *thread, _ value, args arguments) (value, error) {
	if args[0].Kind() != object.KindStr {
		return refuse(t, object.TypeError, "expected str, got %s", t.TypeName(args[0]))
	}
	it := object.Make[templateIterator](t, templateIteratorType)
	it.rest = template(args[0].Str().S)
	return it.Value(), nil
}

func nextSegment(t *thread, self value) (value, error) {
	it := object.As[templateIterator](self)
	if it.rest == "" {
		return object.Nil, nil
	}
	var seg segment
	err := it.rest.next(t, &seg)
	if err != nil {
		return fail(err)
	}
	name, spec, conversion := object.None, object.None, object.None
	if seg.hasField {
		name, spec = t.Str(seg.name), t.Str(seg.spec)
	}
	if seg.conversion != 0 {
		conversion = t.Char(seg.conversion).Value()
	}
	return t.Tuple(t.Str(seg.literal), name, spec, conversion), nil
}

func splitField(t *thread, _ value, args arguments) (value, error) {
	if args[0].Kind() != object.KindStr {
		return refuse(t, object.TypeError, "expected str, got %s", t.TypeName(args[0]))
	}
	first, rest := splitFieldName(args[0].Str().S)
	number, err := fieldNumber(t, first)
	if err != nil {
		return fail(err)
	}
	it := object.Make[accessorIterator](t, accessorIteratorType)
	it.rest = rest
	return t.Tuple(numberOrName(t, number, first), it.Value()), nil
}

func nextAccessor(t *thread, self value) (value, error) {
	it := object.As[accessorIterator](self)
	if it.rest == "" {
		return object.Nil, nil
	}
	isAttribute, key, err := it.rest.next(t)
	if err != nil {
		return fail(err)
	}
	return t.Tuple(object.Bool(isAttribute), key), nil
}
