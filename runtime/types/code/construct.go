package code

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
	"obtype/runtime/vm"
)

const constructorParameters = "(argcount, posonlyargcount, kwonlyargcount, nlocals, stacksize, flags, codestring, constants, " +
	"names, varnames, filename, name, qualname, firstlineno, linetable, exceptiontable, freevars=(), cellvars=(), /)"

// The places of the constructor's arguments.
const (
	argCount = iota
	posOnlyArgCount
	kwOnlyArgCount
	localCount
	stackSize
	flags
	instructions
	constants
	names
	localNames
	filename
	name
	qualName
	firstLine
	lineTable
	exceptionTable
	freeNames
	cellNames
	partCount
)

// parts gives the attribute that each argument becomes, and its type.
var parts = [partCount]struct {
	attribute string
	spec      *object.Spec
}{
	{"co_argcount", object.IntType}, {"co_posonlyargcount", object.IntType}, {"co_kwonlyargcount", object.IntType},
	{"co_nlocals", object.IntType}, {"co_stacksize", object.IntType}, {"co_flags", object.IntType},
	{"co_code", object.BytesType}, {"co_consts", object.TupleType}, {"co_names", object.TupleType},
	{"co_varnames", object.TupleType}, {"co_filename", object.StrType}, {"co_name", object.StrType},
	{"co_qualname", object.StrType}, {"co_firstlineno", object.IntType}, {"co_linetable", object.BytesType},
	{"co_exceptiontable", object.BytesType}, {"co_freevars", object.TupleType}, {"co_cellvars", object.TupleType},
}

type values [partCount]object.Value

// check converts a part to its type. Errors call it argument, of function.
func (v *values) check(t *object.Thread, part int, function, argument string) error {
	spec := parts[part].spec
	if spec != object.IntType {
		if !t.HasType(v[part], spec) {
			return t.ArgumentError(function, argument, spec.Name, v[part])
		}
		return nil
	}
	n, err := t.ToIndex(v[part], nil)
	if err == nil && (n < math.MinInt32 || n > math.MaxInt32) {
		err = t.Errorf(object.OverflowError, "Python int too large to convert to C int")
	}
	v[part] = t.Int(n)
	return err
}

func construct(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	var v values
	for part := range v {
		v[part] = args.Opt(part).Or(t.Tuple())
		if err := v.check(t, part, "code", fmt.Sprint("argument ", part+1)); err != nil {
			return object.Nil, err
		}
	}
	for part := range localCount + 1 {
		if v[part].Int() < 0 {
			return object.Nil, t.Errorf(object.ValueError, "code: %s must not be negative", strings.TrimPrefix(parts[part].attribute, "co_"))
		}
	}
	return v.build(t)
}

func replaceSignature() string {
	signature := "replace($self, /, *"
	for _, part := range parts {
		signature += ", " + part.attribute + "=<unrepresentable>"
	}
	return signature + ")"
}

func replace(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	var v values
	for i, part := range parts {
		v[i] = args.Opt(i).Or(attribute(t, unwrap(self), part.attribute))
		if err := v.check(t, i, "replace", "argument '"+part.attribute+"'"); err != nil {
			return object.Nil, err
		}
		if v[i].IsInt() && v[i].Int() < 0 {
			return object.Nil, t.Errorf(object.ValueError, "%s must be a positive integer", part.attribute)
		}
		if part.spec == object.TupleType && i != constants {
			if _, err := Names(t, v[i].Tuple()); err != nil {
				return object.Nil, t.Errorf(object.SystemError, "non-string found in code slot")
			}
		}
	}
	return v.build(t)
}

// Names unwraps a tuple of names.
func Names(t *object.Thread, tuple *object.Tuple) ([]string, error) {
	list := make([]string, tuple.Len())
	for i, item := range tuple.Items {
		if item.Kind() != object.KindStr {
			return nil, t.Errorf(object.TypeError, "name tuples must contain only strings, not '%s'", t.TypeName(item))
		}
		list[i] = item.Str().S
	}
	return list, nil
}

func (v *values) build(t *object.Thread) (_ object.Value, err error) {
	var lists [partCount][]string
	for _, part := range [...]int{names, localNames, freeNames, cellNames} {
		if lists[part], err = Names(t, v[part].Tuple()); err != nil {
			return object.Nil, err
		}
	}
	c := &bytecode.Code{
		Name: v[name].Str().S, QualName: v[qualName].Str().S, Filename: v[filename].Str().S,
		FirstLine: v[firstLine].Int(), Flags: bytecode.Flags(v[flags].Int()), StackSize: v[stackSize].Int(),
		ArgCount: v[argCount].Int(), PosOnlyArgCount: v[posOnlyArgCount].Int(), KwOnlyArgCount: v[kwOnlyArgCount].Int(),
		Code: []byte(v[instructions].Bytes().S), LineTable: []byte(v[lineTable].Bytes().S),
		ExceptionTable: []byte(v[exceptionTable].Bytes().S), Names: lists[names],
	}
	if v[localCount].Int() != len(lists[localNames]) {
		return object.Nil, t.Errorf(object.ValueError, "code: co_nlocals != len(co_varnames)")
	}
	layOut(c, lists[localNames], lists[cellNames], lists[freeNames])
	return New(t, c, v[constants].Tuple())
}

func layOut(c *bytecode.Code, locals, cells, frees []string) {
	add := func(name string, kind bytecode.LocalKind) {
		c.Locals, c.LocalKinds = append(c.Locals, name), append(c.LocalKinds, kind)
	}
	for _, name := range locals {
		add(name, bytecode.Local)
	}
	for _, name := range cells {
		if i := slices.Index(locals, name); i >= 0 {
			c.LocalKinds[i] |= bytecode.Cell
		} else {
			add(name, bytecode.Cell)
		}
	}
	for _, name := range frees {
		add(name, bytecode.Free)
	}
	if c.Flags&bytecode.Optimized == 0 {
		for _, in := range c.Instructions() {
			if in.Op == bytecode.LoadFastAndClear && in.Arg < len(locals) {
				c.LocalKinds[in.Arg] |= bytecode.Hidden
			}
		}
	}
}

// New makes a code object of parts that a program supplied, with any objects as constants.
func New(t *object.Thread, c *bytecode.Code, constants *object.Tuple) (object.Value, error) {
	locals := 0
	for _, kind := range c.LocalKinds {
		if kind&bytecode.Local != 0 {
			locals++
		}
	}
	parameters := c.ArgCount + c.KwOnlyArgCount + bits.OnesCount(uint(c.Flags&(bytecode.VarArgs|bytecode.VarKeywords)))
	switch {
	case c.ArgCount < c.PosOnlyArgCount || min(c.PosOnlyArgCount, c.KwOnlyArgCount, c.StackSize, int(int32(c.Flags))) < 0 ||
		len(c.Locals) != len(c.LocalKinds):
		return object.Nil, t.Errorf(object.SystemError, "bad argument to internal function")
	case len(c.Code)%2 != 0:
		return object.Nil, t.Errorf(object.ValueError, "code: co_code is malformed")
	case parameters > locals:
		return object.Nil, t.Errorf(object.ValueError, "code: co_varnames is too small")
	}
	code := vm.NewCode(t, c).Finished()
	code.Constants = constants
	return code.Value(), nil
}
