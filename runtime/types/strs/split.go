package strs

import (
	"math"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/text/ucd"
	"obtype/runtime/types/container"
)

// usualPieces is how many pieces are gathered without a thought for their size.
const usualPieces = 32

// pieceLists hold the pieces of a split until their number is known.
var pieceLists = sync.Pool{New: func() any { return new([]string) }}

func borrowPieces() *[]string { return pieceLists.Get().(*[]string) }

// listOf is list for pieces that grew from borrowed, which it gives back.
func (f Family) listOf(t *thread, self value, borrowed *[]string, pieces []string, room int) value {
	list := f.list(t, self, pieces, room)
	clear(pieces)
	*borrowed = container.Kept(pieces)
	pieceLists.Put(borrowed)
	return list
}

// pieceSize is what each piece of a split costs.
const pieceSize = int(unsafe.Sizeof("") + unsafe.Sizeof(value{}) + unsafe.Sizeof(object.Str{}))

func (f Family) splitter(from side) object.Native {
	return func(t *thread, self value, args arguments) (value, error) {
		cuts, err := container.IntOr(t, args.Opt(1), -1)
		if err != nil {
			return fail(err)
		}
		if cuts < 0 {
			cuts = math.MaxInt
		}
		pieces, room := borrowPieces(), f.reserved(self, args.Opt(0), cuts)
		if args.Opt(0).IsNilOrNone() {
			if from == left || cuts == math.MaxInt {
				return f.listOf(t, self, pieces, f.appendWords(*pieces, f.content(self), cuts), room), nil
			}
			return f.listOf(t, self, pieces, f.appendLastWords(*pieces, f.content(self), cuts), room), nil
		}
		if f == Text && args[0].Kind() != object.KindStr {
			return refuse(t, object.TypeError, "must be str or None, not %s", t.TypeName(args[0]))
		}
		sep, err := f.separator(t, args[0])
		if err != nil {
			return fail(err)
		}
		s := f.content(self)
		if len(s) > 8*cap(*pieces) && cuts > usualPieces {
			count := min(cuts, countOf(s, sep)) + 1
			if err := t.CheckSize(count, pieceSize); err != nil {
				return fail(err)
			}
			*pieces = slices.Grow(*pieces, count)
		}
		return f.listOf(t, self, pieces, appendFields(*pieces, s, sep, cuts, from), room), nil
	}
}

// reserved is the room that CPython gives the list before it splits.
func (f Family) reserved(self, sep value, cuts int) int {
	const most = 12
	switch {
	case f == Text && sep.Kind() == object.KindStr && cannotHold(self.Str(), sep.Str()):
		return 1
	case f != Text || cuts != math.MaxInt:
	case sep.Kind() == object.KindStr:
		cuts = int(uint32(self.Str().Len())/uint32(max(sep.Str().Len(), 1))) + 1
	default:
		cuts = (self.Str().Len()-1)/2 + 1
	}
	return min(cuts, most-1) + 1
}

// cannotHold reports whether CPython sees, without searching, that sep is not in s.
func cannotHold(s, sep *object.Str) bool {
	return s.Len() < sep.Len() || !sep.IsASCII() && charSize(s) < charSize(sep)
}

func (f Family) separator(t *thread, v value) (string, error) {
	sep, err := f.operand(t, v)
	if err == nil && sep == "" {
		err = t.Errorf(object.ValueError, "empty separator")
	}
	return sep, err
}

func appendFields(pieces []string, s, sep string, cuts int, from side) []string {
	if cuts == math.MaxInt && strings.IndexByte(sep[1:], sep[0]) < 0 {
		from = left // sep cannot overlap itself, so the direction does not show
	}
	if len(sep) == 1 && from == left && cuts >= len(s) {
		return appendBetween(pieces, s, sep[0])
	}
	for ; cuts > 0; cuts-- {
		at := from.index(s, sep)
		if at < 0 {
			break
		}
		if from == left {
			pieces, s = gather(pieces, s[:at]), s[at+len(sep):]
		} else {
			pieces, s = gather(pieces, s[at+len(sep):]), s[:at]
		}
	}
	if pieces = append(pieces, s); from == right {
		slices.Reverse(pieces)
	}
	return pieces
}

// appendBetween splits at every sep.
func appendBetween(pieces []string, s string, sep byte) []string {
	for at := indexNear(s, sep); at >= 0; at = indexNear(s, sep) {
		pieces, s = gather(pieces, s[:at]), s[at+1:]
	}
	return append(pieces, s)
}

// gather appends a piece, doubling the room for them: append alone grows long slices too slowly.
func gather(pieces []string, piece string) []string {
	if len(pieces) == cap(pieces) {
		pieces = slices.Grow(pieces, len(pieces))
	}
	return append(pieces, piece)
}

func (f Family) appendWords(pieces []string, s string, cuts int) []string {
	for ; ; cuts-- {
		if len(s) > 1 && s[0] == ' ' && f.byteClasses()[s[1]]&ucd.Space == 0 {
			s = s[1:]
		} else if s = s[f.skip(s, ucd.Space, true):]; s == "" {
			return pieces
		}
		if cuts == 0 {
			return append(pieces, s)
		}
		end := f.indexClass(s, ucd.Space)
		pieces, s = gather(pieces, s[:end]), s[end:]
	}
}

func (f Family) appendLastWords(pieces []string, s string, cuts int) []string {
	for ; ; cuts-- {
		if s = s[:f.skipBack(s, ucd.Space, true)]; s == "" {
			slices.Reverse(pieces)
			return pieces
		}
		start := 0
		if cuts > 0 {
			start = f.skipBack(s, ucd.Space, false)
		}
		pieces, s = gather(pieces, s[start:]), s[:start]
	}
}

func (f Family) splitLines(t *thread, self value, args arguments) (value, error) {
	keepEnds, err := t.Flag(args.Opt(0), false)
	if err != nil {
		return fail(err)
	}
	borrowed := borrowPieces()
	lines := *borrowed
	for s := f.content(self); s != ""; {
		end := f.indexClass(s, ucd.LineBreak)
		next := end
		if strings.HasPrefix(s[end:], "\r\n") {
			next += 2
		} else if end < len(s) {
			next += text.Width(s[end])
		}
		if keepEnds {
			end = next
		}
		lines, s = gather(lines, s[:end]), s[next:]
	}
	return f.listOf(t, self, borrowed, lines, 0), nil
}

func (f Family) partitioner(from side) object.Native {
	return func(t *thread, self value, args arguments) (value, error) {
		sep, err := f.separator(t, args[0])
		if err != nil {
			return fail(err)
		}
		s, whole, middle := f.content(self), self, args[0]
		at := from.index(s, sep)
		switch {
		case f != ByteArray:
		case at < 0:
			whole = f.wrap(t, s)
		default:
			middle = f.wrap(t, sep)
		}
		switch {
		case at >= 0:
			return t.Tuple(f.part(t, self, s[:at]), middle, f.part(t, self, s[at+len(sep):])), nil
		case from == left:
			return t.Tuple(whole, f.wrap(t, ""), f.wrap(t, "")), nil
		}
		return t.Tuple(f.wrap(t, ""), f.wrap(t, ""), whole), nil
	}
}

func (f Family) stripper(name string, ends side) object.Native {
	return func(t *thread, self value, args arguments) (value, error) {
		if args.Opt(0).IsNilOrNone() {
			s := f.content(self)
			if ends&left != 0 {
				s = s[f.skip(s, ucd.Space, true):]
			}
			if ends&right != 0 {
				s = s[:f.skipBack(s, ucd.Space, true)]
			}
			return f.part(t, self, s), nil
		}
		if f == Text && args[0].Kind() != object.KindStr {
			return refuse(t, object.TypeError, "%s arg must be None or str", name)
		}
		chars, err := f.operand(t, args[0])
		if err != nil {
			return fail(err)
		}
		s := f.content(self)
		for ends&left != 0 && s != "" {
			_, width := f.first(s)
			if !strings.Contains(chars, s[:width]) {
				break
			}
			s = s[width:]
		}
		for ends&right != 0 && s != "" {
			_, width := f.last(s)
			if !strings.Contains(chars, s[len(s)-width:]) {
				break
			}
			s = s[:len(s)-width]
		}
		return f.part(t, self, s), nil
	}
}

func (f Family) join(t *thread, self value, args arguments) (value, error) {
	if f == ByteArray {
		array(self).Exports.Calls++
		defer func() { array(self).Exports.Calls-- }()
	}
	source := args[0]
	if kind := source.Exact(); kind != object.KindList && kind != object.KindTuple && kind != object.KindStr {
		var err error
		if source, err = t.Iter(source); t.Matches(err, object.TypeError) {
			return refuse(t, object.TypeError, "can only join an iterable")
		} else if err != nil {
			return fail(err)
		}
	}
	items, err := t.Items(source)
	switch {
	case err != nil:
		return fail(err)
	case len(items) == 1 && f != ByteArray && items[0].Exact() == f.kind():
		return items[0], nil
	case f != Text:
		return f.joinBytes(t, self, items)
	}
	sep := self.Str().S
	size := len(sep) * max(len(items)-1, 0)
	for i, item := range items {
		if item.Kind() != object.KindStr {
			return refuse(t, object.TypeError, "sequence item %d: expected str instance, %s found", i, t.TypeName(item))
		}
		size += len(item.Str().S)
	}
	if err := t.CheckSize(size, 1); err != nil {
		return fail(err)
	}
	return t.BuildStr(size, 0, func(out []byte) {
		for i, item := range items {
			if i > 0 {
				out = put(out, sep)
			}
			out = put(out, item.Str().S)
		}
	}), nil
}

// put copies s to the start of out and returns the rest of out.
func put(out []byte, s string) []byte {
	switch len(s) {
	case 0:
		return out
	case 1:
		out[0] = s[0]
		return out[1:]
	}
	return out[copy(out, s):]
}

func (f Family) joinBytes(t *thread, self value, items []value) (value, error) {
	pieces := slices.Grow(make([]string, 0, usualPieces), len(items))
	sep := f.content(self)
	size := len(sep) * max(len(items)-1, 0)
	for i, item := range items {
		piece, err := bytesLike(t, item)
		if err != nil {
			return refuse(t, object.TypeError, "sequence item %d: expected a bytes-like object, %s found", i, t.TypeName(item))
		}
		pieces, size = append(pieces, piece), size+len(piece)
	}
	if err := t.CheckSize(size, 1); err != nil {
		return fail(err)
	}
	return f.build(t, size, size, func(out []byte) {
		for i, piece := range pieces {
			if i > 0 {
				out = put(out, sep)
			}
			out = put(out, piece)
		}
	}), nil
}
