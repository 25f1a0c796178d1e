package strs

import (
	"slices"
	"unicode/utf8"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

func translateText(t *thread, self value, args arguments) (value, error) {
	// As in CPython, the table is asked only once about an ASCII character that it maps to another or deletes.
	const known, deleted = 0x80, 0x7F
	var answers [0x100]byte
	s := self.Str().S
	var scratch text.Scratch
	defer scratch.Recycle()
	out := scratch.Start(len(s))
	for i := 0; i < len(s); {
		if answers[s[i]] != 0 {
			out = slices.Grow(out, len(s)-i)
			room, n := out[:cap(out)], len(out)
			for ; i < len(s) && answers[s[i]] != 0; i++ {
				answer := answers[s[i]]
				room[n] = answer &^ known
				n += int(answer / known)
			}
			out = room[:n]
			continue
		}
		r, width := text.Decode(s[i:])
		longer, err := appendTranslation(t, out, args[0], r)
		switch {
		case err != nil:
			return fail(err)
		case width == 1 && len(longer) == len(out):
			answers[r] = deleted
		case width == 1 && len(longer) == len(out)+1:
			answers[r] = longer[len(out)] | known
		}
		out, i = longer, i+width
	}
	return t.CopyStr(out), nil
}

func appendTranslation(t *thread, out []byte, table value, r rune) (_ []byte, err error) {
	var answer value
	if table.Exact() == object.KindDict {
		var at int
		if at, err = table.Dict().Find(t, t.Int(int(r)), int64(r)); at >= 0 {
			answer = table.Dict().Entries()[at].Value
		}
	} else if answer, err = t.GetItem(table, t.Int(int(r))); t.Matches(err, object.LookupError) {
		answer, err = object.Nil, nil
	}
	switch {
	case err != nil:
		return nil, err
	case answer.IsNil() && r < utf8.RuneSelf:
		return append(out, byte(r)), nil
	case answer.IsNil():
		return text.Append(out, r), t.Poll()
	case answer.IsNone():
		return out, nil
	case answer.Kind() == object.KindStr:
		return append(out, answer.Str().S...), t.CheckSize(len(out), 1)
	case answer.Kind() != object.KindInt:
		return nil, t.Errorf(object.TypeError, "character mapping must return integer, None or str")
	}
	code, _ := answer.Small()
	if code < 0 || code > text.MaxRune {
		return nil, t.Errorf(object.ValueError, "character mapping must be in range(0x110000)")
	}
	return text.Append(out, rune(code)), nil
}

func makeTextTable(t *thread, _ value, args arguments) (value, error) {
	if args.Opt(1).IsNil() {
		return tableFromDict(t, args[0])
	}
	var lists [3][]rune
	for _, i := range [...]int{1, 2, 0} {
		switch v := args.Opt(i); {
		case v.Kind() == object.KindStr:
			lists[i] = text.Runes(v.Str().S)
		case i == 0:
			return refuse(t, object.TypeError, "first maketrans argument must be a string if there is a second argument")
		case !v.IsNil():
			return fail(t.ArgumentError("maketrans", [...]string{1: "argument 2", 2: "argument 3"}[i], "str", v))
		}
	}
	if len(lists[0]) != len(lists[1]) {
		return refuse(t, object.ValueError, "the first two maketrans arguments must have equal length")
	}
	table := t.NewDict()
	for i, r := range append(lists[0], lists[2]...) {
		replacement := object.None
		if i < len(lists[1]) {
			replacement = t.Int(int(lists[1][i]))
		}
		if err := table.Set(t, t.Int(int(r)), replacement); err != nil {
			return fail(err)
		}
	}
	return table.Value(), nil
}

func tableFromDict(t *thread, source value) (value, error) {
	if source.Exact() != object.KindDict {
		return refuse(t, object.TypeError, "if you give only one argument to maketrans it must be a dict")
	}
	table := t.NewDict()
	for key, replacement := range source.Dict().All {
		switch {
		case key.Kind() == object.KindInt:
		case key.Kind() != object.KindStr:
			return refuse(t, object.TypeError, "keys in translate table must be strings or integers")
		case key.Str().Len() != 1:
			return refuse(t, object.ValueError, "string keys in translate table must be of length 1")
		default:
			key = t.Int(int(key.Str().At(0)))
		}
		if err := table.Set(t, key, replacement); err != nil {
			return fail(err)
		}
	}
	return table.Value(), nil
}

func identityTable() (table [256]byte) {
	for i := range table {
		table[i] = byte(i)
	}
	return table
}

func makeByteTable(t *thread, _ value, args arguments) (value, error) {
	from, err := bytesLike(t, args[0])
	if err != nil {
		return fail(err)
	}
	to, err := bytesLike(t, args[1])
	if err != nil {
		return fail(err)
	}
	if len(from) != len(to) {
		return refuse(t, object.ValueError, "maketrans arguments must have same length")
	}
	table := identityTable()
	for i := range len(from) {
		table[from[i]] = to[i]
	}
	return t.BytesFrom(table[:]), nil
}

func (f Family) translateBytes(t *thread, self value, args arguments) (value, error) {
	var table [256]byte
	if args[0].IsNone() {
		table = identityTable()
	} else if given, err := bytesLike(t, args[0]); err != nil {
		return fail(err)
	} else if copy(table[:], given); len(given) != len(table) {
		return refuse(t, object.ValueError, "translation table must be 256 characters long")
	}
	doomed, err := bytesLike(t, args.Opt(1).Or(t.Bytes("")))
	if err != nil {
		return fail(err)
	}
	var deleted [256]uint8
	for _, c := range []byte(doomed) {
		deleted[c] = 1
	}
	s := f.content(self)
	out, n := make([]byte, len(s)), 0
	for _, c := range []byte(s) {
		out[n] = table[c]
		n += 1 - int(deleted[c])
	}
	if f == Bytes && text.View(out[:n]) == s {
		return f.same(t, self), nil
	}
	return f.adopt(t, out[:n]), nil
}
