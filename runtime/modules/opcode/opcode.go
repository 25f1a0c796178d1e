// Package opcode is the module _opcode.
package opcode

import (
	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

func init() {
	object.DeclareModule("_opcode", func(m *object.ModuleBuilder) error {
		m.Doc("Facts about instructions, for the modules opcode and dis.")
		m.Func("stack_effect($module, opcode, oparg=None, /, *, jump=None)", "Return by how much an instruction grows the stack.", stackEffect)
		m.Func("get_specialization_stats($module, /)", "Return None: no statistics are kept.",
			func(*object.Thread, object.Value, object.Args) (object.Value, error) { return object.None, nil })
		return nil
	})
}

// unemitted has the effects, without and with a jump, of the opcodes that
// CPython names but never leaves in co_code: instrumented and pseudo ones.
var unemitted = map[int][2]int{
	238: {}, 239: {}, 240: {}, 241: {}, 242: {-1, -1}, 243: {}, 244: {}, 245: {}, 246: {}, 247: {}, 248: {}, 249: {}, 250: {},
	251: {-2, -2}, 252: {-1, -1}, 253: {},
	256: {0, 1}, 257: {0, 2}, 258: {0, 1}, 259: {}, 260: {}, 261: {}, 262: {1, 1},
	263: {-1, -1}, 264: {-1, -1}, 265: {-1, -1}, 266: {-1, -1},
}

const (
	instrumentedLoadSuperAttr       = 237
	firstPseudo, firstPseudoWithArg = 256, 260
)

func stackEffect(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	number, err := t.ToInt(args[0])
	if err != nil {
		return object.Nil, err
	}
	arg := 0
	switch takesArg, given := number >= int(bytecode.StoreName) && (number < firstPseudo || number >= firstPseudoWithArg), args.Opt(1); {
	case takesArg && given.IsNilOrNone():
		return object.Nil, t.Errorf(object.ValueError, "stack_effect: opcode requires oparg but oparg was not specified")
	case takesArg:
		if arg, err = t.ToInt(given); err != nil {
			return object.Nil, err
		}
	case !given.IsNilOrNone():
		return object.Nil, t.Errorf(object.ValueError, "stack_effect: opcode does not permit oparg but oparg was specified")
	}
	jump := args.Opt(2)
	if !jump.IsNilOrNone() && !jump.IsBool() {
		return object.Nil, t.Errorf(object.ValueError, "stack_effect: jump must be False, True or None")
	}
	if number == instrumentedLoadSuperAttr {
		number = int(bytecode.LoadSuperAttr)
	}
	if op := bytecode.Op(number); int(op) == number && op.Valid() {
		return t.Int(op.StackEffect(arg)), nil
	}
	effects, known := unemitted[number]
	switch {
	case !known:
		return object.Nil, t.Errorf(object.ValueError, "invalid opcode or oparg")
	case jump.IsFalse():
		return t.Int(effects[0]), nil
	}
	return t.Int(effects[1]), nil
}
