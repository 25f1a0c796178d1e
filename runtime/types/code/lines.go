package code

import (
	"slices"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

type spanIterator struct {
	object.Header
	spans []bytecode.Span // those still to come
}

var (
	lineIteratorType      = object.Declare[spanIterator]("line_iterator", nil)
	positionsIteratorType = object.Declare[spanIterator]("positions_iterator", nil)
)

func init() {
	lineIteratorType.Define(func(b *object.Builder) { b.Slots.Iter, b.Slots.Next = object.SelfIter, nextLine })
	positionsIteratorType.Define(func(b *object.Builder) { b.Slots.Iter, b.Slots.Next = object.SelfIter, nextPosition })
}

func iterate(t *object.Thread, spec *object.Spec, code object.Value) (object.Value, error) {
	iterator := object.Make[spanIterator](t, spec)
	iterator.spans = slices.Collect(unwrap(code).Spans())
	return iterator.Value(), nil
}

func lines(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return iterate(t, lineIteratorType, self)
}

func positions(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return iterate(t, positionsIteratorType, self)
}

func intOrNone(t *object.Thread, n int) object.Value {
	if n == -1 {
		return object.None
	}
	return t.Int(n)
}

func nextLine(t *object.Thread, self object.Value) (object.Value, error) {
	it := object.As[spanIterator](self)
	if len(it.spans) == 0 {
		return object.Nil, nil
	}
	run := it.spans[0]
	for len(it.spans) > 0 && it.spans[0].Line == run.Line {
		run.End, it.spans = it.spans[0].End, it.spans[1:]
	}
	return t.Tuple(t.Int(run.Start), t.Int(run.End), intOrNone(t, run.Line)), nil
}

func nextPosition(t *object.Thread, self object.Value) (object.Value, error) {
	it := object.As[spanIterator](self)
	if len(it.spans) == 0 {
		return object.Nil, nil
	}
	span := &it.spans[0]
	if span.Start += 2; span.Start == span.End {
		it.spans = it.spans[1:]
	}
	return t.Tuple(intOrNone(t, span.Line), intOrNone(t, span.EndLine), intOrNone(t, span.Col), intOrNone(t, span.EndCol)), nil
}

// lineNumberTable is co_lnotab: pairs of steps in offset and in line.
func lineNumberTable(t *object.Thread, self object.Value) (object.Value, error) {
	if err := t.Warnf(object.DeprecationWarning, "co_lnotab is deprecated, use co_lines instead."); err != nil {
		return object.Nil, err
	}
	var table []byte
	offset, line := 0, unwrap(self).FirstLine
	for span := range unwrap(self).Spans() {
		for span.Line != -1 && span.Line != line {
			if span.Start-offset > 255 {
				table, offset = append(table, 255, 0), offset+255
				continue
			}
			step := max(-128, min(span.Line-line, 127))
			table = append(table, byte(span.Start-offset), byte(step))
			offset, line = span.Start, line+step
		}
	}
	return t.BytesFrom(table), nil
}
