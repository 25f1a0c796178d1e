package ast

import (
	"math/big"
	"reflect"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
	"obtype/runtime/syntax"
)

// maxDepth is about where CPython's conversions raise RecursionError.
const maxDepth = 10000

// converter carries a conversion, in either direction, to its first error.
type converter struct {
	t *thread
	*classes
	depth int
	err   error
}

func newConverter(t *thread) *converter {
	c := &converter{t: t}
	c.classes, c.err = loadClasses(t)
	return c
}

func (c *converter) fail(kind *object.Spec, format string, args ...any) {
	if c.err == nil {
		c.err = c.t.Errorf(kind, format, args...)
	}
}

// FromTree makes the Python objects for a tree.
func FromTree(t *thread, tree syntax.Mod) (value, error) {
	c := newConverter(t)
	root := c.exportNode(reflect.ValueOf(tree))
	return root, c.err
}

func (c *converter) exportNode(pointer reflect.Value) value {
	if c.depth > maxDepth {
		c.fail(object.RecursionError, "maximum recursion depth exceeded during ast construction")
	}
	if c.err != nil {
		return object.None
	}
	c.depth++
	source := pointer.Elem()
	class := schema().byType[source.Type()]
	made := &c.made[class.index]
	result := object.New[node](c.t, made.typ).Value()
	for i := range class.fields {
		f := &class.fields[i]
		c.set(result, made.fields.Items[i], c.exportField(f, source.Field(f.index)))
	}
	if class.positioned {
		span := pointer.Interface().(syntax.Node).Pos()
		for i, n := range [...]int32{span.Line, span.Col, span.EndLine, span.EndCol} {
			c.set(result, c.positions.Items[i], c.t.Int(int(n)))
		}
	}
	c.depth--
	return result
}

func (c *converter) set(target, name, v value) {
	if c.err == nil {
		c.err = c.t.SetAttr(target, name.Str(), v)
	}
}

func (c *converter) exportField(f *field, v reflect.Value) value {
	switch v.Kind() {
	case reflect.Slice:
		items := make([]value, v.Len())
		for i := range items {
			items[i] = c.exportField(f, v.Index(i))
		}
		return c.t.NewList(items).Value()
	case reflect.Uint8:
		return c.made[f.class.members[v.Uint()].index].singleton
	case reflect.Int:
		return c.t.Int64(v.Int())
	case reflect.Bool:
		return c.t.Int(object.Bool(v.Bool()).Int())
	}
	switch {
	case v.IsZero() && (f.optional || v.Kind() != reflect.String):
		return object.None
	case f.kind == identifierField:
		return c.t.Intern(v.String()).Value()
	case f.kind == stringField:
		return c.t.Str(v.String())
	case f.kind == constantField:
		return exportLiteral(c.t, v.Interface())
	case v.Kind() == reflect.Interface:
		return c.exportNode(v.Elem())
	}
	return c.exportNode(v)
}

// exportLiteral converts the constants that the parser makes.
func exportLiteral(t *thread, literal bytecode.Const) value {
	switch literal := literal.(type) {
	case bool:
		return object.Bool(literal)
	case int64:
		return t.Int64(literal)
	case *big.Int:
		return t.BigInt(literal)
	case float64:
		return t.Float(literal)
	case complex128:
		return t.Complex(literal)
	case string:
		return t.Str(literal)
	case bytecode.Bytes:
		return t.Bytes(string(literal))
	}
	return object.Ellipsis
}
