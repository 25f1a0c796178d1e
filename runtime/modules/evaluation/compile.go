package evaluation

import (
	"unicode/utf8"

	"obtype/runtime/codec"
	"obtype/runtime/fd"
	"obtype/runtime/modules/ast"
	"obtype/runtime/object"
	"obtype/runtime/source"
	"obtype/runtime/syntax"
)

var modes = map[string]syntax.Mode{"exec": syntax.Exec, "eval": syntax.Eval, "single": syntax.Single, "func_type": syntax.FuncType}

// inheritedFlags returns the __future__ features of the running code.
func inheritedFlags(t *object.Thread) source.Flags {
	if t.Frame == nil {
		return 0
	}
	return source.Flags(t.Frame.Code.Flags) & source.Futures
}

func textOf(t *object.Thread, v object.Value, filename, complaint string) (string, error) {
	if v.Kind() == object.KindStr {
		if utf8.ValidString(v.Str().S) {
			return v.Str().S, nil
		}
		_, err := codec.Encode(t, v.Str(), "utf-8", "strict") // names the lone surrogate
		return "", err
	}
	data, err := t.BytesLike(v)
	if err != nil {
		return "", t.Errorf(object.TypeError, "%s", complaint)
	}
	return source.DecodeArgument(t, data, filename)
}

func compile(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	unit, err := unitOf(t, args)
	if err != nil {
		return object.Nil, err
	}
	onlyAST := unit.Flags&source.OnlyAST != 0
	if onlyAST && ast.IsNode(t, args[0]) {
		return args[0], nil
	}
	tree, err := treeOf(t, args[0], unit)
	if err != nil {
		return object.Nil, err
	} else if onlyAST {
		return ast.FromTree(t, tree)
	}
	code, err := unit.CompileTree(t, tree)
	if err != nil {
		return object.Nil, err
	}
	return code.Value(), nil
}

func treeOf(t *object.Thread, v object.Value, unit source.Unit) (syntax.Mod, error) {
	if v.Kind() == object.KindOther && ast.IsNode(t, v) {
		return ast.ToTree(t, v, unit.Mode)
	}
	text, err := textOf(t, v, unit.Filename, "compile() arg 1 must be a string, bytes or AST object")
	if err != nil {
		return nil, err
	}
	return unit.Parse(t, text)
}

func unitOf(t *object.Thread, args object.Args) (unit source.Unit, err error) {
	path, err := fd.Path(t, args[1])
	if err != nil {
		return unit, err
	}
	if args[2].Kind() != object.KindStr {
		return unit, t.ArgumentError("compile", "argument 'mode'", "str", args[2])
	}
	var flags, version int
	for i, target := range []*int{3: &flags, 5: &unit.Optimize, 6: &version} {
		if target != nil && !args.Opt(i).IsNil() {
			if *target, err = t.ToInt(args[i]); err != nil {
				return unit, err
			}
		}
	}
	dontInherit, err := t.Flag(args.Opt(4), false)
	if err != nil {
		return unit, err
	}
	const nested = 0x10 // "from __future__ import nested_scopes"
	const known = source.Futures | source.DontImplyDedent | source.OnlyAST | source.TypeComments | source.TopLevelAwait | source.AllowIncomplete | nested
	unit.Filename, unit.Flags = codec.FSDecode(t, path).Str().S, source.Flags(flags)
	mode, isMode := modes[args[2].Str().S]
	onlyAST := unit.Flags&source.OnlyAST != 0
	switch {
	case flags&^int(known) != 0:
		return unit, t.Errorf(object.ValueError, "compile(): unrecognised flags")
	case unit.Optimize < -1 || unit.Optimize > 2:
		return unit, t.Errorf(object.ValueError, "compile(): invalid optimize value")
	case mode == syntax.FuncType && !onlyAST:
		return unit, t.Errorf(object.ValueError, "compile() mode 'func_type' requires flag PyCF_ONLY_AST")
	case !isMode && onlyAST:
		return unit, t.Errorf(object.ValueError, "compile() mode must be 'exec', 'eval', 'single' or 'func_type'")
	case !isMode:
		return unit, t.Errorf(object.ValueError, "compile() mode must be 'exec', 'eval' or 'single'")
	}
	if unit.Mode = mode; onlyAST {
		unit.FeatureVersion = max(version, 0)
	}
	if !dontInherit {
		unit.Flags |= inheritedFlags(t)
	}
	if unit.Optimize < 0 || args.Opt(5).IsNil() {
		unit.Optimize = source.DefaultOptimize(t)
	}
	return unit, nil
}
