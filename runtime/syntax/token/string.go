package token

import "strings"

// CPython's limits.
const (
	maxFStrings = 150
	maxFields   = 3
)

// fstring is the state of an open f-string (PEP 701).
type fstring struct {
	start    place
	quote    string
	raw      bool
	inText   bool // rather than in an expression
	inSpec   bool // the text directly follows a field's colon
	fields   int  // replacement fields open
	brackets int  // brackets open, the fields' own included
}

// fstring returns the innermost open f-string, or nil.
func (s *Scanner) fstring() *fstring {
	if len(s.fstrings) == 0 {
		return nil
	}
	return &s.fstrings[len(s.fstrings)-1]
}

// openQuote consumes one quote, or three.
func (s *Scanner) openQuote() string {
	width := 1
	if c := s.peek(0); s.peek(1) == c && s.peek(2) == c {
		width = 3
	}
	s.pos += width
	return s.src[s.pos-width : s.pos]
}

// quoted scans a string from its opening quote.
func (s *Scanner) quoted() Kind {
	quote := s.openQuote()
	for s.more() {
		src, i := s.src, s.pos
		for i < len(src) && src[i] != quote[0] && src[i] != '\\' && src[i] != '\n' {
			i++
		}
		if s.pos = i; i == len(src) {
			continue
		}
		if strings.HasPrefix(src[i:], quote) {
			s.pos += len(quote)
			return String
		}
		if src[i] == '\n' && len(quote) == 1 {
			break
		}
		if s.pos++; src[i] == '\\' {
			s.skipEscaped()
		}
	}
	if f := s.fstring(); f != nil && f.quote == quote {
		return s.failAt(s.start, Malformed, "f-string: expecting '}'")
	}
	return s.unterminated(s.start, quote, "string")
}

// skipEscaped consumes the character after a backslash.
func (s *Scanner) skipEscaped() {
	if s.peek(0) == '\r' {
		s.pos++
	}
	s.pos = min(s.pos+1, len(s.src))
}

func (s *Scanner) unterminated(start place, quote, what string) Kind {
	cause := Malformed
	if s.atEOF && (what == "string" || len(quote) == 3) {
		cause = UnclosedString
	}
	if len(quote) == 3 {
		what = "triple-quoted " + what
	}
	return s.failAt(start, cause, "unterminated %s literal (detected at line %d)", what, s.line)
}

func (s *Scanner) openFString(raw bool) Kind {
	quote := s.openQuote()
	if len(s.fstrings)+1 >= maxFStrings {
		return s.fail(Malformed, "too many nested f-strings")
	}
	s.fstrings = append(s.fstrings, fstring{start: s.start, quote: quote, raw: raw, inText: true})
	return FStringStart
}

// fstringText scans the literal part of an f-string, or what ends it.
func (s *Scanner) fstringText(f *fstring) Kind {
	s.more()
	s.start = s.place
	if s.peek(0) == '{' && s.peek(1) != '{' {
		if !s.openField(f) {
			return Illegal
		}
		return s.code()
	}
	if strings.HasPrefix(s.src[s.pos:], f.quote) {
		s.pos += len(f.quote)
		s.fstrings = s.fstrings[:len(s.fstrings)-1]
		return FStringEnd
	}
	inSpec, inName := f.inSpec && f.fields > 0, false
	for s.more() {
		c := s.src[s.pos]
		switch {
		case c == f.quote[0] && strings.HasPrefix(s.src[s.pos:], f.quote):
			return FStringMiddle
		case c == '\n' && len(f.quote) == 1:
			if !inSpec {
				return s.unterminated(f.start, f.quote, "f-string")
			}
			f.inText, f.inSpec = false, false
			return FStringMiddle
		case c == '}' && inName:
			s.pos++
			return FStringMiddle
		case (c == '{' && !inSpec || c == '}' && f.fields == 0) && s.peek(1) == c:
			s.end = s.pos + 1
			s.pos += 2
			return FStringMiddle
		case c == '{':
			if !s.openField(f) {
				return Illegal
			}
			return FStringMiddle
		case c == '}':
			f.inText, f.inSpec = false, false
			return FStringMiddle
		}
		if s.pos++; c != '\\' {
			continue
		}
		switch c = s.peek(0); {
		case c == '{' || c == '}':
			if !f.raw && !s.warn(`invalid escape sequence '\`+string(c)+`'`) {
				return Illegal
			}
		case c == 'N' && s.peek(1) == '{' && !f.raw:
			s.pos += 2
			inName = true
		default:
			s.skipEscaped()
		}
	}
	return s.unterminated(f.start, f.quote, "f-string")
}

func (s *Scanner) openField(f *fstring) bool {
	if f.fields++; f.fields > maxFields {
		s.fail(Malformed, "f-string: expressions nested too deeply")
		return false
	}
	f.inText, f.inSpec = false, false
	return true
}
