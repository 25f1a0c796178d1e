package ast

import (
	"math"
	"reflect"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
	"obtype/runtime/syntax"
)

// ToTree converts Python objects to a tree that is safe to compile in the given mode.
func ToTree(t *thread, root value, mode syntax.Mode) (syntax.Mod, error) {
	c := newConverter(t)
	mod := schema().byType[reflect.TypeFor[syntax.Mod]()]
	wanted := mod.members[[...]int{syntax.Exec: 0, syntax.Single: 1, syntax.Eval: 2, syntax.FuncType: 3}[mode]]
	if c.err == nil && !c.isInstance(root, wanted) {
		c.fail(object.TypeError, "expected %s node, got %s", wanted.name, t.TypeOf(root).ShortName())
	}
	var tree syntax.Mod
	if c.importNode(reflect.ValueOf(&tree).Elem(), root, mod); c.err == nil {
		c.validate(reflect.ValueOf(tree), syntax.Load)
	}
	return tree, c.err
}

func (c *converter) isInstance(v value, class *class) bool {
	return c.t.TypeOf(v).IsSubtype(c.made[class.index].typ)
}

func (c *converter) get(v, name value) (found value) {
	if c.err == nil {
		found, c.err = c.t.OptionalAttr(v, name.Str())
	}
	return found
}

// importNode stores in target the node for v, which should be an instance of declared.
func (c *converter) importNode(target reflect.Value, v value, declared *class) {
	if c.depth > maxDepth {
		c.fail(object.RecursionError, "maximum recursion depth exceeded while traversing '%s' node", declared.name)
	}
	if c.err != nil || v.IsNone() && declared.members != nil && !declared.isEnumeration() {
		return
	}
	var span syntax.Span
	class := declared
	if declared.members != nil {
		span = c.importSpan(v, declared)
		if class = c.memberOf(v, declared); class == nil {
			return
		}
	}
	if declared.isEnumeration() {
		target.SetUint(uint64(class.index - declared.index - 1))
		return
	}
	c.depth++
	result := reflect.New(class.node)
	for i := range class.fields {
		f := &class.fields[i]
		c.importField(result.Elem().Field(f.index), c.get(v, c.made[class.index].fields.Items[i]), f, class)
	}
	if declared.members == nil {
		span = c.importSpan(v, declared)
	}
	if class.positioned {
		result.Elem().Field(0).Set(reflect.ValueOf(span))
	}
	target.Set(result)
	c.depth--
}

func (c *converter) memberOf(v value, sum *class) *class {
	for _, member := range sum.members {
		if c.isInstance(v, member) {
			return member
		}
	}
	c.fail(object.TypeError, "expected some sort of %s, but got %s", sum.name, c.t.ReprOr(v))
	return nil
}

func (c *converter) importSpan(v value, class *class) syntax.Span {
	var n [len(positionNames)]int32
	for i := 0; class.positioned && i < len(n); i++ {
		switch position := c.get(v, c.positions.Items[i]); {
		case i >= 2 && position.IsNilOrNone() && class.endIsOptional():
			n[i] = n[i-2]
		case position.IsNil():
			c.fail(object.TypeError, "required field %q missing from %s", positionNames[i], class.name)
		default:
			n[i] = int32(c.importInt(position))
		}
	}
	return syntax.Span{Line: n[0], Col: n[1], EndLine: n[2], EndCol: n[3]}
}

func (c *converter) importInt(v value) int {
	if v.Kind() != object.KindInt {
		c.fail(object.ValueError, "invalid integer value: %s", c.t.ReprOr(v))
		return 0
	}
	n, fits := v.Small()
	if !fits || n < math.MinInt32 || n > math.MaxInt32 {
		c.fail(object.OverflowError, "Python int too large to convert to C int")
	}
	return n
}

func (c *converter) importField(target reflect.Value, v value, f *field, owner *class) {
	switch {
	case c.err != nil, v.IsNil() && f.list, v.IsNilOrNone() && f.optional:
	case v.IsNil():
		c.fail(object.TypeError, "required field %q missing from %s", f.name, owner.name)
	case !f.list:
		if c.importItem(target, v, f); v.IsNone() && f.kind != constantField {
			c.fail(object.ValueError, "field '%s' is required for %s", f.name, owner.name)
		}
	case v.Kind() != object.KindList:
		c.fail(object.TypeError, "%s field %q must be a list, not a %s", owner.name, f.name, c.t.TypeOf(v).ShortName())
	case len(v.List().Items) > 0:
		count := len(v.List().Items)
		target.Set(reflect.MakeSlice(target.Type(), count, count))
		for i := 0; i < count && c.err == nil; i++ {
			if c.importItem(target.Index(i), v.List().Items[i], f); len(v.List().Items) != count {
				c.fail(object.RuntimeError, "%s field %q changed size during iteration", owner.name, f.name)
			}
		}
	}
}

func (c *converter) importItem(target reflect.Value, v value, f *field) {
	switch {
	case f.kind == childField:
		c.importNode(target, v, f.class)
	case f.kind == constantField:
		if constant := c.importConstant(v); constant != nil {
			target.Set(reflect.ValueOf(constant))
		}
	case target.Kind() == reflect.Bool:
		target.SetBool(c.importInt(v) != 0)
	case f.kind == intField:
		target.SetInt(int64(c.importInt(v)))
	case v.Exact() == object.KindStr:
		target.SetString(v.Str().S)
	case f.kind == stringField && v.Exact() != object.KindBytes:
		c.fail(object.TypeError, "AST string must be of type str")
	case f.kind == identifierField && (f.list || !v.IsNone()):
		c.fail(object.TypeError, "AST identifier must be of type str")
	}
}

func (c *converter) importConstant(v value) bytecode.Const {
	switch {
	case v.IsNone():
		return nil
	case v.IsBool():
		return v.IsTrue()
	case v.Is(object.Ellipsis):
		return bytecode.Ellipsis{}
	}
	switch v.Exact() {
	case object.KindInt:
		if n, fits := v.Small(); fits {
			return int64(n)
		}
		return v.Big()
	case object.KindFloat:
		return v.Real()
	case object.KindComplex:
		return object.As[object.Complex](v).C
	case object.KindStr:
		return v.Str().S
	case object.KindBytes:
		return bytecode.Bytes(v.Bytes().S)
	case object.KindTuple:
		return &bytecode.Tuple{Items: c.importConstants(v)}
	case object.KindFrozenSet:
		return &bytecode.FrozenSet{Items: c.importConstants(v)}
	}
	c.fail(object.TypeError, "got an invalid type in Constant: %s", c.t.TypeOf(v).ShortName())
	return nil
}

func (c *converter) importConstants(container value) (constants []bytecode.Const) {
	if c.depth > maxDepth {
		c.fail(object.RecursionError, "maximum recursion depth exceeded during compilation")
	}
	if c.err != nil {
		return nil
	}
	var items []value
	items, c.err = c.t.Items(container)
	c.depth++
	for _, item := range items {
		constants = append(constants, c.importConstant(item))
	}
	c.depth--
	return constants
}
