package vm

import (
	"strconv"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
	"obtype/runtime/text"
)

// buildString joins strs, and the ints that formatValue has left to it.
func buildString(t *thread, f *frame, in *instr) (*instr, error) {
	const longestInt = 20
	r, operands, size := registersOf(f), *(*[]reg)(in.cache), 0
	for _, operand := range operands {
		if piece := *r.at(operand); piece.IsInt() {
			size += longestInt
		} else {
			size += len(piece.Str().S)
		}
	}
	if err := t.CheckSize(size, 1); err != nil {
		return nil, err
	}
	join := func(joined []byte) []byte {
		for _, operand := range operands {
			if piece := *r.at(operand); piece.IsInt() {
				joined = strconv.AppendInt(joined, int64(piece.Int()), 10)
			} else {
				joined = append(joined, piece.Str().S...)
			}
		}
		return joined
	}
	if room := [256]byte{}; size <= len(room) {
		return in.finish(f, t.CopyFreshStr(join(room[:0])), nil)
	}
	return in.finish(f, t.StrFromBytes(join(text.Uninitialized(size)[:0])), nil)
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
