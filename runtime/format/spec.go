package format

import (
	"fmt"
	"math"
	"unicode/utf8"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// Spec is [[fill]align][sign][z][#][0][width][grouping][.precision][verb]. It remembers
// what it last read, so one that is kept beside a specification spares reading it again.
type Spec struct {
	fill, verb            rune
	align, sign, grouping byte
	noNegativeZero        bool
	alternate             bool
	kind                  object.Kind // of the values that it was read for, if it was read well
	width, precision      int         // -1 if not given
}

// byteAt is zero past the end.
func byteAt(source string, at int) byte {
	if uint(at) < uint(len(source)) {
		return source[at]
	}
	return 0
}

func isAlignment(c byte) bool { return c-'<' <= '>'-'<' || c == '^' }

// readNumber returns the value of the decimal digits at a position, or -1 if there are none, and their end.
func readNumber(t *object.Thread, source string, at int) (n, end int, err error) {
	for n = -1; at < len(source); {
		digit, width := int(source[at]-'0'), 1
		if source[at] >= utf8.RuneSelf {
			var r rune
			r, width = text.Decode(source[at:])
			digit = text.DecimalValue(r)
		}
		if uint(digit) > 9 {
			break
		}
		if n > math.MaxInt32 && n > (math.MaxInt-digit)/10 {
			return 0, 0, t.Errorf(object.ValueError, "Too many decimal digits in format string")
		}
		n, at = max(n, 0)*10+digit, at+width
	}
	return n, at, nil
}

// readFlags reads all that comes before the width, and returns its end.
func (s *Spec) readFlags(source string, kind object.Kind) (at int) {
	if width := text.Width(source[0]); isAlignment(byteAt(source, width)) {
		s.fill, _ = text.Decode(source)
		s.align, at = source[width], width+1
	} else if isAlignment(source[0]) {
		s.align, at = source[0], 1
	}
	hasFill, hasAlign := at > 1, at > 0
	if c := byteAt(source, at); c == '+' || c == '-' || c == ' ' {
		s.sign, at = c, at+1
	}
	if byteAt(source, at) == 'z' {
		s.noNegativeZero, at = true, at+1
	}
	if byteAt(source, at) == '#' {
		s.alternate, at = true, at+1
	}
	if byteAt(source, at) == '0' && !hasFill {
		if s.fill, at = '0', at+1; !hasAlign && kind != object.KindStr {
			s.align = '='
		}
	}
	return at
}

// parse reads a source that is not empty, with the defaults for a kind of subject.
func (s *Spec) parse(t *object.Thread, subject object.Value, kind object.Kind, source string) (err error) {
	*s = Spec{fill: ' ', align: '>', width: -1, precision: -1}
	switch kind {
	case object.KindStr:
		s.verb, s.align = 's', '<'
	case object.KindInt:
		s.verb = 'd'
	}
	at := s.readFlags(source, kind)
	if byteAt(source, at) > '.' {
		if s.width, at, err = readNumber(t, source, at); err != nil {
			return err
		}
	}
	if c := byteAt(source, at); c == ',' || c == '_' {
		if s.grouping, at = c, at+1; byteAt(source, at) == ','+'_'-c {
			return t.Errorf(object.ValueError, "Cannot specify both ',' and '_'.")
		}
	}
	if byteAt(source, at) == '.' {
		if s.precision, at, err = readNumber(t, source, at+1); err != nil {
			return err
		}
		if s.precision < 0 {
			return t.Errorf(object.ValueError, "Format specifier missing precision")
		}
	}
	if at < len(source) {
		var width int
		if s.verb, width = text.Decode(source[at:]); at+width < len(source) {
			return t.Errorf(object.ValueError, "Invalid format specifier '%s' for object of type '%s'", source, t.TypeName(subject))
		}
	}
	if s.grouping != 0 && !s.verbIsAmong("dfeEFgG%\x00") && (s.grouping == ',' || !s.verbIsAmong("boxX")) {
		return t.Errorf(object.ValueError, "Cannot specify '%c' with '%s'.", s.grouping, s.verbName())
	}
	s.kind = kind
	return nil
}

func (s *Spec) verbIsAmong(verbs string) bool {
	for i := range len(verbs) {
		if rune(verbs[i]) == s.verb {
			return true
		}
	}
	return false
}

func (s *Spec) verbName() string {
	if s.verb > ' ' && s.verb < 0x80 {
		return string(s.verb)
	}
	return fmt.Sprintf(`\x%x`, s.verb)
}

func (s *Spec) unknownVerb(t *object.Thread, subject object.Value) ([]byte, error) {
	return refuse(t, "Unknown format code '%s' for object of type '%s'", s.verbName(), t.TypeName(subject))
}

func refuse(t *object.Thread, format string, args ...any) ([]byte, error) {
	return nil, t.Errorf(object.ValueError, format, args...)
}
