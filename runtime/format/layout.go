package format

import (
	"unicode/utf8"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// pad fills b[start:], of length code points, out to the width. Under '=' the fill goes at digits.
func (s *Spec) pad(t *object.Thread, b []byte, start, digits, length int) ([]byte, error) {
	if s.width <= length {
		return b, nil
	}
	missing, storage := s.width-length, [utf8.UTFMax]byte{byte(s.fill)}
	fill := storage[:1]
	if s.fill >= utf8.RuneSelf {
		fill = text.Append(storage[:0], s.fill)
	}
	if err := t.CheckSize(missing, len(fill)); err != nil {
		return nil, err
	}
	switch s.align {
	case '<':
		start = len(b)
	case '=':
		start = digits
	case '^':
		b, missing = text.InsertCopies(b, len(b), text.View(fill), missing-missing/2), missing/2
	}
	return text.InsertCopies(b, start, text.View(fill), missing), nil
}

// AppendSign appends what goes before a number, where sign is '+', ' ' or anything else for none.
func AppendSign(b []byte, sign byte, negative bool) []byte {
	switch {
	case negative:
		return append(b, '-')
	case sign == '+' || sign == ' ':
		return append(b, sign)
	}
	return b
}

// Capitalize changes the letters of a number to upper case.
func Capitalize(number []byte) {
	for i, c := range number {
		if c >= 'a' {
			number[i] -= 'a' - 'A'
		}
	}
}

// group puts a separator between groups of size in b[from:to], and zeros in front until that is width long.
func group(b []byte, from, to int, separator byte, size, width int) []byte {
	if separator == 0 || from == to {
		return b
	}
	count := to - from
	if width > count {
		count = max(count, width-(width-1)/(size+1))
		b, to = text.InsertCopies(b, from, "0", count-(to-from)), from+count
	}
	separators := (count - 1) / size
	b = text.InsertCopies(b, to, "0", separators)
	for ; separators > 0; separators-- {
		for range size {
			to--
			b[to+separators] = b[to]
		}
		b[to+separators-1] = separator
	}
	return b
}

// layOut finishes the number b[start:], whose digits to group are b[from:to].
func (s *Spec) layOut(t *object.Thread, b []byte, start, from, to, groupSize int) ([]byte, error) {
	if s.grouping != 0 {
		zeroWidth := 0
		if s.fill == '0' && s.align == '=' {
			zeroWidth = max(s.width-(from-start)-(len(b)-to), 0)
			if err := t.CheckSize(zeroWidth, 1); err != nil {
				return nil, err
			}
		}
		b = group(b, from, to, s.grouping, groupSize, zeroWidth)
	}
	return s.pad(t, b, start, from, len(b)-start)
}
