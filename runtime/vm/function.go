package vm

import (
	"math/bits"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

// NewFunction makes a function, which takes its builtins from globals or else from the running frame.
func NewFunction(t *thread, code *object.Code, globals *object.Dict) *object.Function {
	function := object.Make[object.Function](t, object.FunctionType)
	function.Code, function.Globals, function.Name, function.QualName = code, globals, code.NameStr, code.QualNameStr
	function.Module, function.Doc = globals.GetStr(t.Name(object.NameName)), object.None
	if constants := code.Constants.Items; len(constants) > 0 && constants[0].Kind() == object.KindStr {
		function.Doc = constants[0]
	}
	builtins := globals.GetStr(t.Name(object.NameBuiltins))
	switch {
	case builtins.Kind() == object.KindModule:
		builtins = object.As[object.Module](builtins).Dict().Value()
	case builtins.IsNil() && t.Frame != nil:
		builtins = t.Frame.Func.Builtins
	case builtins.IsNil():
		builtins = t.Builtins.Value()
	}
	if function.Builtins, function.BuiltinsDict = builtins, builtins.Dict(); builtins.Exact() != object.KindDict {
		function.BuiltinsDict = t.NewDict()
		if odd := t.Dialect.OddBuiltins; odd != nil && builtins.Kind() != object.KindDict {
			function.Builtins = odd(t, globals)
			function.BuiltinsDict = function.Builtins.Dict()
		}
	}
	return function
}

// functionModel is what NewFunction gives while two entries of the globals stay as they were.
type functionModel struct {
	function         object.Function
	stamp            uint64
	module, builtins *value
	builtinsWas      value
}

// newFunction is NewFunction for an instruction that may run often. It counts its runs in sub.
func (in *instr) newFunction(t *thread, code *object.Code, globals *object.Dict, closure value) *object.Function {
	const runsPerModel = 16
	if m := (*functionModel)(in.cache); m != nil && m.stamp == globals.Stamp() && m.function.Code == code && *m.module == m.function.Module && *m.builtins == m.builtinsWas {
		return copyFunction(t, &m.function, closure)
	}
	function := NewFunction(t, code, globals)
	if in.sub++; in.sub%runsPerModel == 0 {
		module, builtins := globals.FindStr(t.Name(object.NameName)), globals.FindStr(t.Name(object.NameBuiltins))
		if entries := globals.Entries(); min(module, builtins) >= 0 && function.Builtins.Exact() == object.KindDict {
			in.cache = cacheOf(&functionModel{*function, globals.Watch(t), &entries[module].Value, &entries[builtins].Value, entries[builtins].Value})
		}
	}
	closure.Expose()
	function.Closure = closure.Tuple()
	return function
}

// copyFunction reuses the function of a generator expression that has ended, since no program can have seen it.
func copyFunction(t *thread, model *object.Function, closure value) (function *object.Function) {
	p, cells := programOf(model.Code), 0
	if closure.IsTemporary() {
		cells = closure.Tuple().Len()
	}
	isExpression := p != nil && p.isExpression && p.listed && (cells > 0 || closure.IsNil())
	if isExpression && p.free != nil && p.free.Func == p.lastFunction && p.lastFunction != nil && p.lastFunction.Closure.Len() == cells {
		function, p.free.Func = p.lastFunction, nil
	} else if function = t.MakeFunction(cells); isExpression {
		p.lastFunction = function
	}
	own := function.Closure
	if *function = *model; cells == 0 {
		function.Closure = closure.Tuple()
		return function
	}
	function.Closure = own
	object.CopyFew(own.Items, closure.Tuple().Items)
	t.RecycleTuple(closure)
	return function
}

func makeFunction(t *thread, f *frame, in *instr) (*instr, error) {
	parts := in.stack(f, 1+bits.OnesCount8(uint8(in.arg&0xF)))
	code, closure := parts[len(parts)-1], object.Nil
	if in.arg&bytecode.HasClosure != 0 {
		closure = parts[len(parts)-2]
	}
	function := in.newFunction(t, object.As[object.Code](code), f.Func.Globals, closure)
	if in.arg&bytecode.HasDefaults != 0 {
		function.Defaults, parts = parts[0].Tuple(), parts[1:]
	}
	if in.arg&bytecode.HasKwDefaults != 0 {
		function.KwDefaults, parts = parts[0].Dict(), parts[1:]
	}
	if in.arg&bytecode.HasAnnotations != 0 {
		function.Annotations = parts[0]
	}
	return in.finish(f, function.Value(), nil)
}

// FreeCount counts a code object's free variables.
func FreeCount(code *object.Code) (n int) {
	for _, kind := range code.LocalKinds {
		n += count(kind&bytecode.Free != 0)
	}
	return n
}
