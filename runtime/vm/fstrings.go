package vm

import (
	"obtype/runtime/bytecode"
	"obtype/runtime/format"
	"obtype/runtime/object"
	"obtype/runtime/text"
)

// buildString joins strs, and the ints that formatValue has left to it.
func buildString(t *thread, f *frame, in *instr) (*instr, error) {
	var room [object.MaxCopiedStr]byte
	r, operands, joined := registersOf(f), *(*[]reg)(in.cache), room[:0]
	for _, operand := range operands {
		switch piece := *r.at(operand); {
		case piece.IsInt():
			joined = format.AppendInt(joined, piece.Int())
		case len(piece.Str().S) == 1:
			joined = append(joined, piece.Str().S[0])
		case len(piece.Str().S) > cap(joined)-len(joined):
			return buildLongString(t, f, in)
		default:
			joined = append(joined, piece.Str().S...)
		}
	}
	return in.finish(f, t.CopyFreshStr(joined), nil)
}

// buildLongString measures first, so as to copy once.
func buildLongString(t *thread, f *frame, in *instr) (*instr, error) {
	var room [32]byte
	operands, size := *(*[]reg)(in.cache), 0
	textOf := func(operand reg) string {
		piece := *registersOf(f).at(operand)
		if piece.IsInt() {
			return text.View(format.AppendInt(room[:0], piece.Int()))
		}
		return piece.Str().S
	}
	for _, operand := range operands {
		size += len(textOf(operand))
	}
	if err := t.CheckSize(size, 1); err != nil {
		return nil, err
	}
	joined, rest := t.BlankStr(size, 0)
	for _, operand := range operands {
		rest = text.Put(rest, textOf(operand))
	}
	return in.finish(f, joined, nil)
}

// lastSpec is the cache of formatValue.
type lastSpec struct {
	source *object.Str
	format.Spec
}

func (in *instr) specFor(source *object.Str) *format.Spec {
	if in.cache == nil {
		in.cache = cacheOf(new(lastSpec))
	}
	last := (*lastSpec)(in.cache)
	if last.source != source {
		*last = lastSpec{source: source}
	}
	return &last.Spec
}

// formatValue has in sub whether buildString takes its result.
func formatValue(t *thread, f *frame, in *instr) (*instr, error) {
	v := *registersOf(f).at(in.b)
	if in.arg <= bytecode.FormatStr && (v.Exact() == object.KindStr || v.IsInt() && in.sub != 0) && t.Observer() == nil {
		return in.finish(f, v, nil)
	}
	var spec *object.Str
	if in.arg&bytecode.FormatHasSpec != 0 {
		spec = registersOf(f).at(in.c).Str()
	}
	if in.arg == bytecode.FormatHasSpec && format.IsPlain(v) && t.Observer() == nil {
		formatted, err := in.specFor(spec).Format(t, v, spec.S)
		return in.finish(f, formatted, err)
	}
	var err error
	switch in.arg &^ bytecode.FormatHasSpec {
	case bytecode.FormatStr:
		v, err = object.StrResult(t.ToStr(v))
	case bytecode.FormatRepr:
		v, err = object.StrResult(t.Repr(v))
	case bytecode.FormatASCII:
		v, err = object.StrResult(t.ASCII(v))
	}
	if err == nil {
		v, err = object.StrResult(t.Format(v, spec))
	}
	return in.finish(f, v, err)
}
