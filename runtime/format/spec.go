// Package format is the format specification mini-language: what format(value,
// spec) does for str, int, float and complex, and the digits that % needs.
package format

import (
	"fmt"
	"math"
	"unicode/utf8"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// spec is [[fill]align][sign][z][#][0][width][grouping][.precision][verb].
type spec struct {
	fill, verb            rune
	align, sign, grouping byte
	noNegativeZero        bool
	alternate             bool
	width, precision      int // -1 if not given
}

// cursor is the unread part of a specification.
type cursor string

// take consumes and returns the next character if it is among choices.
func (c *cursor) take(choices string) byte {
	if rest := *c; rest != "" {
		for i := range len(choices) {
			if rest[0] == choices[i] {
				*c = rest[1:]
				return rest[0]
			}
		}
	}
	return 0
}

// number consumes decimal digits, and returns -1 if there are none.
func (c *cursor) number(t *object.Thread) (int, error) {
	n := -1
	for *c != "" {
		digit, width := int((*c)[0]-'0'), 1
		if (*c)[0] >= utf8.RuneSelf {
			var r rune
			r, width = text.Decode(string(*c))
			digit = text.DecimalValue(r)
		}
		if uint(digit) > 9 {
			break
		}
		if n > math.MaxInt32 && n > (math.MaxInt-digit)/10 {
			return 0, t.Errorf(object.ValueError, "Too many decimal digits in format string")
		}
		n, *c = max(n, 0)*10+digit, (*c)[width:]
	}
	return n, nil
}

// parse reads a source that is not empty; verb and align are the defaults.
func (s *spec) parse(t *object.Thread, subject object.Value, source string, verb rune, align byte) (err error) {
	const alignments = "<>=^"
	*s = spec{fill: ' ', verb: verb, precision: -1}
	first, width := text.Decode(source)
	rest := cursor(source[width:])
	s.align = rest.take(alignments)
	hasFill := s.align != 0
	if hasFill {
		s.fill = first
	} else {
		rest = cursor(source)
		s.align = rest.take(alignments)
	}
	if rest != "" && rest[0]-'.' > '9'-'.' { // the usual digit or point is no flag
		s.sign = rest.take("+- ")
		s.noNegativeZero = rest.take("z") != 0
		s.alternate = rest.take("#") != 0
	}
	if !hasFill && rest.take("0") != 0 {
		s.fill = '0'
		if align == '>' {
			align = '='
		}
	}
	if s.align == 0 {
		s.align = align
	}
	if s.width, err = rest.number(t); err != nil {
		return err
	}
	s.grouping = rest.take(",_")
	if s.grouping == ',' && rest.take("_") != 0 || s.grouping == '_' && rest.take(",") != 0 {
		return t.Errorf(object.ValueError, "Cannot specify both ',' and '_'.")
	}
	if rest.take(".") != 0 {
		if s.precision, err = rest.number(t); err != nil {
			return err
		}
		if s.precision < 0 {
			return t.Errorf(object.ValueError, "Format specifier missing precision")
		}
	}
	if rest != "" {
		if s.verb, width = text.Decode(string(rest)); width < len(rest) {
			return t.Errorf(object.ValueError, "Invalid format specifier '%s' for object of type '%s'", source, t.TypeName(subject))
		}
	}
	if s.grouping != 0 && !s.verbIsAmong("deEfFgG%\x00") && (s.grouping == ',' || !s.verbIsAmong("boxX")) {
		return t.Errorf(object.ValueError, "Cannot specify '%c' with '%s'.", s.grouping, s.verbName())
	}
	return nil
}

func (s *spec) verbIsAmong(verbs string) bool {
	for i := range len(verbs) {
		if rune(verbs[i]) == s.verb {
			return true
		}
	}
	return false
}

func (s *spec) verbName() string {
	if s.verb > ' ' && s.verb < 0x80 {
		return string(s.verb)
	}
	return fmt.Sprintf(`\x%x`, s.verb)
}

func (s *spec) unknownVerb(t *object.Thread, subject object.Value) (object.Value, error) {
	return refuse(t, "Unknown format code '%s' for object of type '%s'", s.verbName(), t.TypeName(subject))
}

func refuse(t *object.Thread, format string, args ...any) (object.Value, error) {
	return object.Nil, t.Errorf(object.ValueError, format, args...)
}

// plain is what an empty specification gives.
func plain(t *object.Thread, v object.Value) (object.Value, error) {
	s, err := t.ToStr(v)
	if err != nil {
		return object.Nil, err
	}
	return s.Value(), nil
}

// Str is str.__format__.
func Str(t *object.Thread, v object.Value, source string) (object.Value, error) {
	if source == "" {
		return plain(t, v)
	}
	var s spec
	err := s.parse(t, v, source, 's', '<')
	switch {
	case err != nil:
		return object.Nil, err
	case s.verb != 's':
		return s.unknownVerb(t, v)
	case s.sign == ' ':
		return refuse(t, "Space not allowed in string format specifier")
	case s.sign != 0:
		return refuse(t, "Sign not allowed in string format specifier")
	case s.noNegativeZero:
		return refuse(t, "Negative zero coercion (z) not allowed in string format specifier")
	case s.alternate:
		return refuse(t, "Alternate form (#) not allowed in string format specifier")
	case s.align == '=':
		return refuse(t, "'=' alignment not allowed in string format specifier")
	}
	str := v.Str()
	body, length := str.S, str.Len()
	if s.precision >= 0 && s.precision < length {
		body, length = body[:str.Offset(s.precision)], s.precision
	} else if s.width <= length && v.Exact() == object.KindStr {
		return v, nil
	}
	return pad(t, &s, body, length, 0)
}
