package token

import (
	"strings"
	"unicode/utf8"
)

func (s *Scanner) number() Kind {
	if s.peek(0) == '0' {
		switch s.peek(1) | 0x20 {
		case 'x':
			return s.prefixed("hexadecimal", func(c byte) bool { return isDigit(c) || (c|0x20)-'a' < 6 })
		case 'o':
			return s.prefixed("octal", func(c byte) bool { return c-'0' < 8 })
		case 'b':
			return s.prefixed("binary", func(c byte) bool { return c-'0' < 2 })
		}
	}
	first := s.pos
	if !s.digits() {
		return Illegal
	}
	if c := s.peek(0); c != '.' && c|0x20 != 'e' && c|0x20 != 'j' {
		if s.src[first] == '0' && !s.Lenient {
			if rest := strings.TrimLeft(s.src[first:s.pos], "0_"); rest != "" {
				s.failAt(s.start, Malformed, "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers")
				s.Fault.EndCol = s.pos - len(rest) - s.lineStart + 1
				return Illegal
			}
		}
		return s.endNumber("decimal")
	}
	if s.peek(0) == '.' {
		if s.pos++; !s.digits() {
			return Illegal
		}
	}
	if s.peek(0)|0x20 == 'e' {
		switch c := s.peek(1); {
		case c == '+' || c == '-':
			if s.pos += 2; !isDigit(s.peek(0)) {
				return s.fail(Malformed, "invalid decimal literal")
			}
		case isDigit(c):
			s.pos++
		}
		if !s.digits() {
			return Illegal
		}
	}
	if s.peek(0)|0x20 == 'j' {
		s.pos++
		return s.endNumber("imaginary")
	}
	return s.endNumber("decimal")
}

// digits consumes decimal digits, if any, with single underscores between them.
func (s *Scanner) digits() bool {
	for isDigit(s.peek(0)) {
		if s.pos++; s.peek(0) == '_' {
			if s.pos++; !isDigit(s.peek(0)) {
				s.fail(Malformed, "invalid decimal literal")
				return false
			}
		}
	}
	return true
}

func (s *Scanner) prefixed(base string, valid func(byte) bool) Kind {
	s.pos += 2
	for {
		if s.peek(0) == '_' {
			s.pos++
		}
		from := s.pos
		for valid(s.peek(0)) {
			s.pos++
		}
		switch c := s.peek(0); {
		case isDigit(c):
			s.pos++
			return s.fail(Malformed, "invalid digit '%c' in %s literal", c, base)
		case s.pos == from:
			return s.fail(Malformed, "invalid %s literal", base)
		case c != '_':
			return s.endNumber(base)
		}
	}
}

// endNumber refuses a letter straight after a number, but only warns of "1if x".
func (s *Scanner) endNumber(kind string) Kind {
	if c := s.peek(0); s.Lenient || c >= utf8.RuneSelf || !isNamePart(c) {
		return Number
	}
	msg := "invalid " + kind + " literal"
	for _, word := range []string{"and", "else", "for", "if", "in", "is", "or", "not"} {
		if strings.HasPrefix(s.src[s.pos:], word) && (word[0] == 'i' || !isNamePart(s.peek(len(word)))) {
			if s.warn(msg) {
				return Number
			}
			return Illegal
		}
	}
	return s.fail(Malformed, "%s", msg)
}
