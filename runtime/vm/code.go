package vm

import (
	"math"
	"math/big"
	"strings"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
	"obtype/runtime/types/sets"
)

// Install gives a world the hooks that need the virtual machine.
func Install(t *thread) {
	t.Hooks.CallFunction, t.Hooks.LetGo = callWithFew, closeIfOwned
	t.Hooks.Pour = func(t *thread, generator value, list *object.List) (value, error) {
		return NextNotTaken(t, generator, func(item value) bool {
			hasRoom := list.HasRoom()
			if hasRoom {
				list.AppendInRoom(item)
			}
			return hasRoom
		})
	}
	t.Hooks.Retune = retuneRunningFrames
	t.Hooks.RunBody = func(t *thread, body *object.Function, namespace value) (value, error) {
		return runWithLocals(t, body, namespace)
	}
}

// Eval runs a module's or an expression's code. Locals may be Nil, and closure nil.
func Eval(t *thread, code *object.Code, globals *object.Dict, locals value, closure *object.Tuple) (value, error) {
	function := NewFunction(t, code, globals)
	function.Closure = closure
	return runWithLocals(t, function, locals.Or(globals.Value()))
}

func runWithLocals(t *thread, function *object.Function, locals value) (value, error) {
	f, err := bind(t, function, nil, nil)
	if err != nil {
		return object.Nil, err
	}
	f.Locals, f.Kept = locals, true
	return runFrame(t, f)
}

// NewCode makes the code object for compiled code and all that it contains.
func NewCode(t *thread, compiled *bytecode.Code) *object.Code {
	return (&constantPool{t: t, lazy: t.LoadingLibrary}).code(compiled)
}

// constantPool makes equal constants of one compilation the same object, as CPython does.
type constantPool struct {
	t        *thread
	texts    map[string]*object.Str // that are not interned
	made     map[bytecode.Const]value
	filename *object.Str
	foreign  bool
	// lazy leaves functions unfinished: most of a library's are never called.
	lazy bool
}

func (p *constantPool) code(compiled *bytecode.Code) *object.Code {
	t := p.t
	if p.filename == nil || p.filename.S != compiled.Filename {
		p.filename = t.Intern(compiled.Filename)
		p.foreign = p.lazy || strings.Contains(compiled.Filename, "site-packages") || strings.Contains(compiled.Filename, "dist-packages")
	}
	code := object.Make[object.Code](t, object.CodeType)
	code.Code, code.NameStr, code.FilenameStr = compiled, t.Intern(compiled.Name), p.filename
	code.InLibrary, code.Foreign = p.lazy, p.foreign
	if code.QualNameStr = code.NameStr; compiled.QualName != compiled.Name {
		code.QualNameStr = t.NewStr(compiled.QualName)
	}
	if !p.lazy || compiled.Flags&bytecode.Optimized == 0 || len(compiled.Consts) == 0 {
		p.Finish(code)
		return code
	}
	// A function is made with only its docstring.
	code.Constants, code.Unfinished = t.MakeTuple(0), p
	if compiled.Consts[0] != nil {
		code.Constants = p.tuple(compiled.Consts[:1])
	}
	return code
}

// Finish makes the objects for a code object's constants and names.
func (p *constantPool) Finish(code *object.Code) {
	t, compiled := p.t, code.Code
	code.Constants, code.NameStrs = p.tuple(compiled.Consts), t.MakeTuple(len(compiled.Names))
	for i, name := range compiled.Names {
		code.NameStrs.Items[i] = t.Intern(name).Value()
	}
	code.LocalStrs = make([]*object.Str, len(compiled.Locals))
	for i, name := range compiled.Locals {
		code.LocalStrs[i] = t.Intern(name)
	}
}

func (p *constantPool) tuple(items []bytecode.Const) *object.Tuple {
	tuple := p.t.MakeTuple(len(items))
	for i, item := range items {
		tuple.Items[i] = p.constant(item)
	}
	return tuple
}

func (p *constantPool) constant(c bytecode.Const) value {
	key := c
	switch c := c.(type) {
	case nil:
		return object.None
	case bool:
		return object.Bool(c)
	case bytecode.Ellipsis:
		return object.Ellipsis
	case *bytecode.Code:
		if p.t.Dialect.OwnConstants {
			return NewCode(p.t, c).Value()
		}
		return p.code(c).Value()
	case string:
		return p.text(c).Value()
	case *big.Int:
		key = [1]string{c.Text(16)}
	case float64:
		key = bitsOf(complex(c, 0), false)
	case complex128:
		key = bitsOf(c, true)
	}
	v, ok := p.made[key]
	if !ok {
		if v = p.make(c); p.made == nil {
			p.made = map[bytecode.Const]value{}
		}
		p.made[key] = v
	}
	return v
}

func (p *constantPool) text(s string) *object.Str {
	if looksLikeName(s) {
		return p.t.Intern(s)
	}
	made := p.texts[s]
	if made == nil {
		if made = p.t.NewStr(s); p.texts == nil {
			p.texts = map[string]*object.Str{}
		}
		p.texts[s] = made
	}
	return made
}

func (p *constantPool) make(c bytecode.Const) value {
	switch t := p.t; c := c.(type) {
	case int64:
		return t.Int64(c)
	case *big.Int:
		return t.BigInt(c)
	case float64:
		return t.Float(c)
	case complex128:
		return t.Complex(c)
	case bytecode.Bytes:
		return t.Bytes(string(c))
	case *bytecode.Tuple:
		return p.tuple(c.Items).Value()
	case *bytecode.FrozenSet:
	default:
		return t.Dialect.Constant(t, c, p.constant)
	}
	// CPython builds the set again when it merges constants, which can change its order.
	// Constants are hashable, so none of this fails.
	first, _ := sets.NewFrozen(p.t, p.tuple(c.(*bytecode.FrozenSet).Items).Items)
	items, _ := p.t.Collect(first)
	second, _ := sets.NewFrozen(p.t, items)
	return second
}

// bitsOf tells 0.0 from -0.0.
func bitsOf(c complex128, isComplex bool) [3]uint64 {
	return [3]uint64{math.Float64bits(real(c)), math.Float64bits(imag(c)), uint64(count(isComplex))}
}

func looksLikeName(s string) bool {
	for _, c := range []byte(s) {
		if c != '_' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z') {
			return false
		}
	}
	return true
}
