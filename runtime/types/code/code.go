// Package code is the Python face of code objects.
package code

import (
	"bytes"
	"math"
	"slices"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

func init() { object.CodeType.Define(define) }

func define(b *object.Builder) {
	b.Doc("code" + constructorParameters + "\n--\n\nA compiled module, class body or function.")
	b.Constructor("code"+constructorParameters, construct)
	b.Slots.Repr, b.Slots.Hash, b.Slots.Compare = repr, hash, compare
	b.Method("__sizeof__($self, /)", "", func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return t.Int(t.TypeOf(self).BasicSize + (len(unwrap(self).Code.Code)+7)&^7), nil
	})
	b.Method("co_lines($self, /)", "Iterate over (start, end, line) for the ranges of the bytecode.", lines)
	b.Method("co_positions($self, /)", "Iterate over (line, end line, column, end column) for every two bytes of the bytecode.", positions)
	b.Method(replaceSignature(), "Return a copy with other values for the given attributes.", replace)
	b.Method("_varname_from_oparg($self, /, oparg)", "Return the name of the variable in a slot.", variableName)
	for _, name := range members {
		b.Member(name, "", getter(name), nil)
	}
	b.GetSet("co_lnotab", "", lineNumberTable, nil)
	b.GetSet("_co_code_adaptive", "", getter("co_code"), nil)
	for _, name := range [...]string{"co_varnames", "co_cellvars", "co_freevars", "co_code"} {
		b.GetSet(name, "", getter(name), nil)
	}
}

func unwrap(v object.Value) *object.Code { return object.As[object.Code](v).Finished() }

var members = [...]string{
	"co_argcount", "co_posonlyargcount", "co_kwonlyargcount", "co_stacksize", "co_flags", "co_nlocals", "co_consts",
	"co_names", "co_filename", "co_name", "co_qualname", "co_firstlineno", "co_linetable", "co_exceptiontable",
}

func getter(name string) object.UnaryFunc {
	return func(t *object.Thread, self object.Value) (object.Value, error) {
		return attribute(t, unwrap(self), name), nil
	}
}

func attribute(t *object.Thread, c *object.Code, name string) object.Value {
	switch name {
	case "co_argcount":
		return t.Int(c.ArgCount)
	case "co_posonlyargcount":
		return t.Int(c.PosOnlyArgCount)
	case "co_kwonlyargcount":
		return t.Int(c.KwOnlyArgCount)
	case "co_stacksize":
		return t.Int(c.StackSize)
	case "co_flags":
		return t.Int(int(c.Flags))
	case "co_nlocals":
		return t.Int(variables(t, c, bytecode.Local).Len())
	case "co_firstlineno":
		return t.Int(c.FirstLine)
	case "co_consts":
		return c.Constants.Value()
	case "co_names":
		return c.NameStrs.Value()
	case "co_varnames":
		return variables(t, c, bytecode.Local).Value()
	case "co_cellvars":
		return variables(t, c, bytecode.Cell).Value()
	case "co_freevars":
		return variables(t, c, bytecode.Free).Value()
	case "co_filename":
		return c.FilenameStr.Value()
	case "co_name":
		return c.NameStr.Value()
	case "co_qualname":
		return c.QualNameStr.Value()
	case "co_linetable":
		return t.Bytes(string(c.LineTable))
	case "co_exceptiontable":
		return t.Bytes(string(c.ExceptionTable))
	}
	return t.Bytes(string(c.Code.Code))
}

func variables(t *object.Thread, c *object.Code, kind bytecode.LocalKind) *object.Tuple {
	var names []object.Value
	for i, name := range c.LocalStrs {
		if c.LocalKinds[i]&kind != 0 {
			names = append(names, name.Value())
		}
	}
	return t.NewTuple(names...)
}

func variableName(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	slot, err := t.ToInt(args[0])
	if err != nil {
		return object.Nil, err
	}
	if names := unwrap(self).LocalStrs; slot >= 0 && slot < len(names) {
		return names[slot].Value(), nil
	}
	return object.Nil, t.Errorf(object.IndexError, "tuple index out of range")
}

func repr(t *object.Thread, self object.Value) (object.Value, error) {
	c := unwrap(self)
	line := c.FirstLine
	if line == 0 {
		line = -1
	}
	return t.Sprintf(`<code object %s at %#x, file "%s", line %d>`, c.Name, self.ID(), c.Filename, line)
}

func numbers(c *object.Code) [5]int {
	return [...]int{c.ArgCount, c.PosOnlyArgCount, c.KwOnlyArgCount, int(c.Flags), c.FirstLine}
}

func hash(t *object.Thread, self object.Value) (int64, error) {
	c := unwrap(self)
	parts := []object.Value{c.NameStr.Value(), c.Constants.Value(), c.NameStrs.Value()}
	for _, name := range [...]string{"co_varnames", "co_code", "co_linetable", "co_exceptiontable"} {
		parts = append(parts, attribute(t, c, name))
	}
	for _, n := range numbers(c) {
		parts = append(parts, t.Int(n))
	}
	return t.Hash(t.Tuple(parts...))
}

// compare ignores the file, the qualified name and the stack size.
func compare(t *object.Thread, self, other object.Value, op object.CompareOp) (object.Value, error) {
	if !op.IsEquality() || other.Kind() != object.KindCode {
		return object.NotImplemented, nil
	}
	a, b := unwrap(self), unwrap(other)
	equal := a.Name == b.Name && numbers(a) == numbers(b) && slices.Equal(a.Names, b.Names) && slices.Equal(a.Locals, b.Locals) &&
		bytes.Equal(a.Code.Code, b.Code.Code) && bytes.Equal(a.LineTable, b.LineTable) && bytes.Equal(a.ExceptionTable, b.ExceptionTable)
	var err error
	if equal {
		equal, err = sameConstant(t, a.Constants.Value(), b.Constants.Value())
	}
	return object.Bool(equal == (op == object.Eq)), err
}

// sameConstant is equality that tells 1 from 1.0 and 0.0 from -0.0.
func sameConstant(t *object.Thread, a, b object.Value) (same bool, err error) {
	if a.Is(b) || t.TypeOf(a) != t.TypeOf(b) {
		return a.Is(b), nil
	}
	if err := t.Enter(" in comparison"); err != nil {
		return false, err
	}
	defer t.Leave()
	sameFloat := func(x, y float64) bool { return x == y && math.Signbit(x) == math.Signbit(y) }
	switch a.Exact() {
	case object.KindInt, object.KindStr, object.KindBytes, object.KindCode:
		return t.Equal(a, b)
	case object.KindFloat:
		return sameFloat(a.Real(), b.Real()), nil
	case object.KindComplex:
		x, y := object.As[object.Complex](a).C, object.As[object.Complex](b).C
		return sameFloat(real(x), real(y)) && sameFloat(imag(x), imag(y)), nil
	case object.KindTuple:
		same = a.Tuple().Len() == b.Tuple().Len()
		for i := 0; same && i < a.Tuple().Len(); i++ {
			same, err = sameConstant(t, a.Tuple().Items[i], b.Tuple().Items[i])
		}
		return same, err
	case object.KindFrozenSet:
		return sameMembers(t, a, b)
	}
	return false, nil
}

func sameMembers(t *object.Thread, a, b object.Value) (bool, error) {
	same, err := t.Equal(a, b)
	if !same {
		return false, err
	}
	members := t.NewDict()
	if err := t.Each(a, func(member object.Value) error { return members.Set(t, member, member) }); err != nil {
		return false, err
	}
	err = t.Each(b, func(member object.Value) error {
		twin, err := members.Get(t, member)
		if same && err == nil {
			same, err = sameConstant(t, twin.Or(object.None), member)
		}
		return err
	})
	return same, err
}
