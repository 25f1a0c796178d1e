package format

import (
	"unicode/utf8"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// pad fills body, of length code points, out to the width. Under '=' the fill
// goes after the first lead bytes.
func pad[Text string | []byte](t *object.Thread, s *spec, body Text, length, lead int) (object.Value, error) {
	missing := max(s.width-length, 0)
	var storage [utf8.UTFMax]byte
	fill := text.Append(storage[:0], s.fill)
	if err := t.CheckSize(missing, len(fill)); err != nil {
		return object.Nil, err
	}
	before := missing
	switch s.align {
	case '<':
		before = 0
	case '^':
		before = missing / 2
	}
	if s.align != '=' {
		lead = 0
	}
	padded := t.BuildStr(len(body)+missing*len(fill), length+missing, func(out []byte) {
		out = out[copy(out, body[:lead]):]
		text.Tile(out[:before*len(fill)], text.View(fill))
		out = out[before*len(fill):]
		text.Tile(out[copy(out, body[lead:]):], text.View(fill))
	})
	if length+missing == 1 {
		return t.Str(padded.Str().S), nil // one character may be shared
	}
	return padded, nil
}

func appendSign(b []byte, sign byte, negative bool) []byte {
	switch {
	case negative:
		return append(b, '-')
	case sign == '+' || sign == ' ':
		return append(b, sign)
	}
	return b
}

// appendGrouped appends digits with a separator between groups of size, and
// with leading zeros until they are at least width characters long.
func appendGrouped(b, digits []byte, separator byte, size, width int) []byte {
	if separator == 0 || len(digits) == 0 {
		return append(b, digits...)
	}
	left := max(len(digits), width-(width-1)/(size+1))
	for inGroup := (left - 1) % size; left > 0; left, inGroup = left-1, inGroup-1 {
		if left > len(digits) {
			b = append(b, '0')
		} else {
			b = append(b, digits[len(digits)-left])
		}
		if left > 1 && inGroup == 0 {
			b, inGroup = append(b, separator), size
		}
	}
	return b
}

// layOut finishes a number: lead is its sign and prefix, and tail follows the digits to group.
func (s *spec) layOut(t *object.Thread, lead, digits, tail []byte, groupSize int) (object.Value, error) {
	zeroWidth := 0
	if s.fill == '0' && s.align == '=' {
		zeroWidth = max(s.width-len(lead)-len(tail), 0)
		if err := t.CheckSize(zeroWidth, 1); err != nil {
			return object.Nil, err
		}
	}
	body := append(appendGrouped(lead, digits, s.grouping, groupSize, zeroWidth), tail...)
	if s.width <= len(body) {
		return t.CopyStr(body), nil
	}
	return pad(t, s, body, len(body), len(lead))
}
