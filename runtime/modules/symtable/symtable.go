// Package symtable is the module _symtable: the compiler's scopes as objects.
package symtable

import (
	"obtype/runtime/compile"
	"obtype/runtime/compile/scope"
	"obtype/runtime/object"
	"obtype/runtime/source"
	"obtype/runtime/syntax"
)

type entry struct {
	object.Header
	name, symbols, parameters, children, nested, kind, line object.Value
}

var entryType = object.Declare[entry]("symtable entry", nil)

// kinds gives the number of each kind of scope.
var kinds = map[scope.Kind]int{
	scope.Function: 0, scope.Comprehension: 0, scope.Class: 1, scope.Module: 2,
	scope.TypeVarBound: 4, scope.TypeAlias: 5, scope.TypeParams: 6,
}

func init() {
	entryType.Define(func(b *object.Builder) {
		b.Slots.Repr = func(t *object.Thread, self object.Value) (object.Value, error) {
			e := object.As[entry](self)
			return t.Sprintf("<symtable entry %s(%d), line %d>", e.name.Str().S, self.ID(), e.line.Int())
		}
		b.Member("id", "", func(t *object.Thread, self object.Value) (object.Value, error) { return t.Int(self.ID()), nil }, nil)
		member := func(name string, get func(*entry) object.Value) {
			b.ReadOnly(name, "", func(self object.Value) object.Value { return get(object.As[entry](self)) })
		}
		member("name", func(e *entry) object.Value { return e.name })
		member("symbols", func(e *entry) object.Value { return e.symbols })
		member("varnames", func(e *entry) object.Value { return e.parameters })
		member("children", func(e *entry) object.Value { return e.children })
		member("nested", func(e *entry) object.Value { return e.nested })
		member("type", func(e *entry) object.Value { return e.kind })
		member("lineno", func(e *entry) object.Value { return e.line })
	})
	object.DeclareModule("_symtable", func(m *object.ModuleBuilder) error {
		m.Func("symtable($module, source, filename, startstr, /)", "Return the outermost scope of some source.", symtable)
		for _, constant := range []struct {
			name  string
			value int
		}{
			{"USE", int(scope.Read)}, {"DEF_GLOBAL", int(scope.SaidGlobal)}, {"DEF_NONLOCAL", int(scope.SaidNonlocal)},
			{"DEF_LOCAL", int(scope.Assigned)}, {"DEF_PARAM", int(scope.Parameter)}, {"DEF_FREE", 32}, {"DEF_FREE_CLASS", 64},
			{"DEF_IMPORT", int(scope.Imported)}, {"DEF_BOUND", int(scope.Assigned | scope.Parameter | scope.Imported)},
			{"DEF_ANNOT", int(scope.Annotated)},
			{"TYPE_FUNCTION", kinds[scope.Function]}, {"TYPE_CLASS", kinds[scope.Class]}, {"TYPE_MODULE", kinds[scope.Module]},
			{"TYPE_ANNOTATION", 3}, {"TYPE_TYPE_VAR_BOUND", kinds[scope.TypeVarBound]},
			{"TYPE_TYPE_ALIAS", kinds[scope.TypeAlias]}, {"TYPE_TYPE_PARAM", kinds[scope.TypeParams]},
			{"LOCAL", int(scope.Local)}, {"GLOBAL_EXPLICIT", int(scope.DeclaredGlobal)}, {"GLOBAL_IMPLICIT", int(scope.Global)},
			{"FREE", int(scope.Free)}, {"CELL", int(scope.Cell)}, {"SCOPE_OFF", scope.StorageShift}, {"SCOPE_MASK", 15},
		} {
			m.Set(constant.name, m.T.Int(constant.value))
		}
		return nil
	})
}

func symtable(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	fsdecode, err := t.ImportFrom("os", "fsdecode")
	if err != nil {
		return object.Nil, err
	}
	filename, err := t.Call(fsdecode, args[1])
	if err != nil {
		return object.Nil, err
	}
	if args[2].Kind() != object.KindStr {
		return object.Nil, t.ArgumentError("symtable", "argument 3", "str", args[2])
	}
	mode, known := map[string]syntax.Mode{"exec": syntax.Exec, "eval": syntax.Eval, "single": syntax.Single}[args[2].Str().S]
	if !known {
		return object.Nil, t.Errorf(object.ValueError, "symtable() arg 3 must be 'exec' or 'eval' or 'single'")
	}
	unit := source.Unit{Filename: filename.Str().S, Mode: mode}
	text, err := textOf(t, args[0], unit.Filename)
	if err != nil {
		return object.Nil, err
	}
	tree, err := unit.Parse(t, text)
	if err != nil {
		return object.Nil, err
	}
	module, err := compile.Scopes(tree, unit.Filename)
	if err != nil {
		return object.Nil, source.Raise(t, err)
	}
	return newEntry(t, module), nil
}

func textOf(t *object.Thread, v object.Value, filename string) (string, error) {
	if v.Kind() == object.KindStr {
		return v.Str().S, nil
	}
	data, err := t.BytesLike(v)
	if err != nil {
		return "", t.Errorf(object.TypeError, "symtable() arg 1 must be a string or bytes object")
	}
	return source.DecodeArgument(t, data, filename)
}

func newEntry(t *object.Thread, s *scope.Scope) object.Value {
	symbols, parameters, children := t.NewDict(), t.NewList(nil), t.NewList(nil)
	for _, symbol := range s.Symbols {
		symbols.SetString(t, symbol.Name, t.Int(symbol.Flags()))
	}
	for _, name := range s.Parameters {
		parameters.Append(t.Str(name))
	}
	for _, child := range s.Children() {
		children.Append(newEntry(t, child))
	}
	e := object.Make[entry](t, entryType)
	e.name, e.symbols, e.parameters, e.children = t.Str(nameOf(s.Node)), symbols.Value(), parameters.Value(), children.Value()
	e.nested, e.kind, e.line = t.Int(object.Bool(s.Nested).Int()), t.Int(kinds[s.Kind]), t.Int(0)
	if s.Node != nil {
		e.line = t.Int(int(s.Node.Pos().Line))
	}
	return e.Value()
}

func nameOf(node syntax.Node) string {
	switch node := node.(type) {
	case *syntax.FunctionDef:
		return node.Name
	case *syntax.AsyncFunctionDef:
		return node.Name
	case *syntax.ClassDef:
		return node.Name
	case *syntax.TypeVar:
		return node.Name
	case *syntax.TypeAlias:
		return node.Name.(*syntax.Name).ID
	case *syntax.Lambda:
		return "lambda"
	case *syntax.GeneratorExp:
		return "genexpr"
	}
	return "top"
}
