package format

import (
	"obtype/runtime/object"
	"obtype/runtime/text"
)

// DecimalSpec is a specification that CPython's Decimal follows by itself. It leaves any other to _pydecimal.
type DecimalSpec struct {
	Spec
	padsWithZeros bool
}

// Read reports whether source is such a specification.
func (s *DecimalSpec) Read(t *object.Thread, subject object.Value, source string) bool {
	if source == "" {
		s.Spec = Spec{precision: -1}
		return true
	}
	end := new(Spec).readFlags(source, object.KindFloat)
	hasAlign := isAlignment(source[0]) || isAlignment(byteAt(source, text.Width(source[0])))
	s.padsWithZeros = byteAt(source, end-1) == '0'
	if s.padsWithZeros && hasAlign || byteAt(source, end) == '0' || s.parse(t, subject, object.KindFloat, source) != nil {
		return false
	}
	hasNoVerb := s.verb == 0 && source[len(source)-1] != 0
	return (hasNoVerb || s.verbIsAmong("eEfFgG%nN")) && !s.alternate && !s.noNegativeZero && s.grouping != '_'
}

// Notation returns the verb, or zero, and the precision, or -1.
func (s *DecimalSpec) Notation() (verb byte, precision int) { return byte(s.verb), s.precision }

// Width is -1 if none is given.
func (s *DecimalSpec) Width() int { return s.width }

// AppendSign appends what goes before the digits.
func (s *DecimalSpec) AppendSign(b []byte, negative bool) []byte {
	return AppendSign(b, s.sign, negative)
}

// LayOut groups and pads a number, whose sign ends at digits.
func (s *DecimalSpec) LayOut(t *object.Thread, number []byte, digits int, isFinite bool) ([]byte, error) {
	switch {
	case s.padsWithZeros && isFinite:
		return s.layOutReal(t, number, 0, digits)
	case s.padsWithZeros:
		s.fill, s.align = ' ', '>'
	}
	number = group(number, digits, digits+leadingDigits(number[digits:]), s.grouping, 3, 0)
	return s.pad(t, number, 0, digits, len(number))
}
