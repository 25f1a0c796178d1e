package token

import (
	"strings"
	"unicode/utf8"

	"obtype/runtime/text"
)

// CPython's limits.
const (
	maxBrackets = 200
	maxIndents  = 100
)

// Config adjusts a Scanner.
type Config struct {
	Keywords     *Keywords // nil makes every word a Name
	TypeComments bool
	// Lenient is for tools: it yields Comment and NL, and lets pass some faults
	// in brackets, names and numbers.
	Lenient bool
	// Warn returns true to turn the warning into a Fault.
	Warn func(Warning) bool
	// ReadLine, if set, supplies the source line by line, and "" at its end.
	ReadLine func() string
}

// place is a position in the source.
type place struct{ pos, line, lineStart int }

// Bracket is an open bracket.
type Bracket struct {
	Char      byte
	Line, Col int
}

// indentation measures a line with tabs of 8 columns and of 1; the two must agree on order.
type indentation struct{ wide, narrow int }

// Scanner yields the tokens of one source.
type Scanner struct {
	Config
	Fault    *Fault    // set with the first Illegal token
	Brackets []Bracket // outermost first

	place
	src   string // up to the end of the current line
	whole string
	read  strings.Builder
	atEOF bool

	start       place // of the token being scanned
	end         int   // of its text, when that stops short of the cursor
	wide        bool
	atLineStart bool
	blank       bool // the current line holds no code
	indents     []indentation
	pending     int // Indents to yield, or Dedents if negative
	fstrings    []fstring
}

// NewScanner returns a scanner at the start of source.
func NewScanner(source string, config Config) *Scanner {
	return &Scanner{Config: config, whole: source, atLineStart: true, indents: make([]indentation, 1, 8)}
}

// Source returns the source up to the end of the current line.
func (s *Scanner) Source() string { return s.src }

// LineStart returns the offset at which the current line begins.
func (s *Scanner) LineStart() int { return s.lineStart }

// InFString reports whether an f-string is open.
func (s *Scanner) InFString() bool { return len(s.fstrings) > 0 }

// CloseBlocks makes the next tokens the Dedents of all open blocks.
func (s *Scanner) CloseBlocks() {
	s.pending = 1 - len(s.indents)
	s.indents = s.indents[:1]
}

// Next scans a token into t.
func (s *Scanner) Next(t *Token) {
	s.end, s.wide = -1, false
	var kind Kind
	if f := s.fstring(); f != nil && f.inText {
		kind = s.fstringText(f)
	} else {
		kind = s.code()
	}
	if s.end < 0 {
		s.end = s.pos
	}
	*t = Token{
		Kind: kind, Depth: uint8(len(s.Brackets)), Wide: s.wide,
		Start: int32(s.start.pos), End: int32(s.end),
		Line: int32(s.start.line), Col: int32(s.start.pos - s.start.lineStart),
		EndLine: int32(s.line), EndCol: int32(s.pos - s.lineStart),
	}
}

// more reports whether a character stands at the cursor, moving to the next line if need be.
func (s *Scanner) more() bool { return s.pos < len(s.src) || s.nextLine() }

func (s *Scanner) nextLine() bool {
	if s.atEOF {
		return false
	}
	if s.ReadLine != nil {
		s.read.WriteString(s.ReadLine())
		s.src = s.read.String()
	} else if i := strings.IndexByte(s.whole[s.pos:], '\n'); i >= 0 {
		s.src = s.whole[:s.pos+i+1]
	} else {
		s.src = s.whole
	}
	if s.atEOF = s.pos == len(s.src); s.atEOF {
		return false
	}
	s.line++
	s.lineStart = s.pos
	return true
}

// peek returns the byte n after the cursor, or 0 past the end of the line.
func (s *Scanner) peek(n int) byte {
	if i := s.pos + n; i < len(s.src) {
		return s.src[i]
	}
	return 0
}

// code scans a token outside the text of an f-string.
func (s *Scanner) code() Kind {
	for {
		if s.atLineStart && !s.measureIndent() {
			s.start = s.place
			return Illegal
		}
		if s.pending != 0 {
			s.start = s.place
			if s.pending > 0 {
				s.pending--
				return Indent
			}
			s.pending++
			return Dedent
		}
		for c := s.peek(0); c == ' ' || c == '\t' || c == '\f'; c = s.peek(0) {
			s.pos++
		}
		s.start = s.place
		if s.peek(0) == '#' {
			if kind, ok := s.comment(); ok {
				return kind
			}
		}
		if s.pos == len(s.src) {
			if s.nextLine() {
				continue
			}
			if len(s.Brackets) > 0 {
				return s.fail(UnexpectedEOF, "unexpected EOF while parsing")
			}
			s.start = s.place
			return EndMarker
		}
		c := s.src[s.pos]
		if c == '\r' && s.pos+1 < len(s.src) {
			s.pos++
			c = s.src[s.pos]
		}
		switch {
		case isNameStart(c):
			return s.word()
		case c == '\n':
			s.pos++
			s.atLineStart = true
			if !s.blank && len(s.Brackets) == 0 {
				return Newline
			}
			if s.Lenient {
				return NL
			}
		case isDigit(c) || c == '.' && isDigit(s.peek(1)):
			return s.number()
		case c == '"' || c == '\'':
			return s.quoted()
		case c == '\\':
			if !s.continueLine() {
				return Illegal
			}
		default:
			return s.operator(c)
		}
	}
}

// measureIndent consumes the start of a line and sets s.pending.
func (s *Scanner) measureIndent() bool {
	s.atLineStart = false
	var width indentation
	continued := 0 // a backslash fixes the indentation where it stands
measure:
	for s.more() {
		switch s.src[s.pos] {
		case ' ':
			width.wide++
			width.narrow++
		case '\t':
			width.wide = (width.wide/8 + 1) * 8
			width.narrow++
		case '\f':
			width = indentation{}
		case '\\':
			if continued == 0 {
				continued = width.wide
			}
			if !s.continueLine() {
				return false
			}
			continue
		default:
			break measure
		}
		s.pos++
	}
	c := s.peek(0)
	if s.blank = c == '#' || c == '\n' || c == '\r'; s.blank || len(s.Brackets) > 0 {
		return true
	}
	if continued != 0 {
		width = indentation{continued, continued}
	}
	return s.indentTo(width)
}

func (s *Scanner) indentTo(width indentation) bool {
	refuse := func(cause Cause, msg string) bool {
		s.pos = len(s.src)
		s.fail(cause, "%s", msg)
		return false
	}
	const mixed = "inconsistent use of tabs and spaces in indentation"
	top := len(s.indents) - 1
	if width.wide > s.indents[top].wide {
		if len(s.indents) >= maxIndents {
			return refuse(TooMuchIndent, "too many levels of indentation")
		}
		if width.narrow <= s.indents[top].narrow {
			return refuse(MixedTabs, mixed)
		}
		s.indents = append(s.indents, width)
		s.pending++
		return true
	}
	for ; width.wide < s.indents[top].wide; top-- {
		s.pending--
	}
	s.indents = s.indents[:top+1]
	if width.wide != s.indents[top].wide {
		return refuse(BadDedent, "unindent does not match any outer indentation level")
	}
	return width.narrow == s.indents[top].narrow || refuse(MixedTabs, mixed)
}

// continueLine consumes a backslash and the line end after it.
func (s *Scanner) continueLine() bool {
	s.pos++
	if s.peek(0) == '\r' {
		s.pos++
	}
	c := s.peek(0)
	s.pos = min(s.pos+1, len(s.src))
	if c != '\n' {
		s.fail(BadContinuation, "unexpected character after line continuation character")
		return false
	}
	if !s.more() {
		s.fail(UnexpectedEOF, "unexpected EOF while parsing")
		return false
	}
	return true
}

// comment consumes a comment, and reports whether it is a token.
func (s *Scanner) comment() (Kind, bool) {
	body := s.src[s.pos+1:]
	if i := strings.IndexByte(body, '\n'); i >= 0 {
		body = body[:i]
	}
	if i := strings.IndexByte(body, '\r'); i >= 0 {
		body = body[:i]
	}
	s.pos += 1 + len(body)
	if !s.TypeComments {
		return Comment, s.Lenient
	}
	body, ok := strings.CutPrefix(strings.TrimLeft(body, " \t"), "type:")
	if !ok {
		return Comment, s.Lenient
	}
	body = strings.TrimLeft(body, " \t")
	tag, ok := strings.CutPrefix(body, "ignore")
	if ok && (tag == "" || tag[0] == '_' || !isNamePart(tag[0])) {
		s.start.pos = s.pos - len(tag)
		return TypeIgnore, true
	}
	s.start.pos = s.pos - len(body)
	s.blank = false
	return TypeComment, true
}

func isDigit(c byte) bool { return c-'0' < 10 }

func isNameStart(c byte) bool { return (c|0x20)-'a' < 26 || c == '_' || c >= utf8.RuneSelf }

func isNamePart(c byte) bool { return isNameStart(c) || isDigit(c) }

// word scans a name, a keyword, or a string with a prefix.
func (s *Scanner) word() Kind {
	src, i := s.src, s.pos
	var bits byte
	for i < len(src) && isNamePart(src[i]) {
		bits |= src[i]
		i++
	}
	word := src[s.pos:i]
	s.pos = i
	if c := s.peek(0); (c == '"' || c == '\'') && len(word) <= 2 {
		switch prefix := strings.ToLower(word); prefix {
		case "r", "u", "b", "br", "rb":
			return s.quoted()
		case "f", "fr", "rf":
			return s.openFString(prefix != "f")
		}
	}
	if s.wide = bits >= utf8.RuneSelf; s.wide {
		return s.wideName(word)
	}
	if s.Keywords == nil {
		return Name
	}
	return s.Keywords.lookup(word)
}

func (s *Scanner) wideName(word string) Kind {
	if s.Lenient {
		return Name
	}
	for i, r := range word {
		if i == 0 && !text.IsIdentifierStart(r) || !text.IsIdentifierPart(r) {
			s.pos += i + utf8.RuneLen(r) - len(word)
			return s.badCharacter(r)
		}
	}
	return Name
}

func (s *Scanner) badCharacter(r rune) Kind {
	if text.IsPrintable(r) {
		return s.fail(Malformed, "invalid character '%c' (U+%04X)", r, r)
	}
	return s.fail(Malformed, "invalid non-printable character U+%04X", r)
}

func (s *Scanner) operator(c byte) Kind {
	s.pos++
	kinds, next := &operators[c], s.peek(0)
	switch c {
	case '(', '[', '{':
		if len(s.Brackets) >= maxBrackets {
			return s.fail(Malformed, "too many nested parentheses")
		}
		s.Brackets = append(s.Brackets, Bracket{c, s.line, s.pos - 1 - s.lineStart})
		if f := s.fstring(); f != nil {
			f.brackets++
		}
		return kinds[0]
	case ')', ']', '}':
		return s.closeBracket(c)
	case '.':
		if next == '.' && s.peek(1) == '.' {
			s.pos += 2
			return Ellipsis
		}
		return Dot
	case ':':
		if f := s.fstring(); f != nil && f.fields > 0 && f.brackets == f.fields {
			f.inText, f.inSpec = true, true
			return Colon
		}
	case '-', '<':
		if next == '>' {
			s.pos++
			if c == '-' {
				return Arrow
			}
			return NotEqual
		}
	}
	switch {
	case next == '=' && kinds[1] != 0:
		s.pos++
		return kinds[1]
	case next == c && kinds[2] != 0:
		if s.pos++; s.peek(0) == '=' {
			s.pos++
			return kinds[3]
		}
		return kinds[2]
	case kinds[0] != 0:
		return kinds[0]
	case c < ' ' || c == 0x7F:
		return s.badCharacter(rune(c))
	}
	return Op
}

func (s *Scanner) closeBracket(c byte) Kind {
	f := s.fstring()
	if f != nil && f.brackets == 0 && c == '}' {
		return s.fail(Malformed, "f-string: single '}' is not allowed")
	}
	if top := len(s.Brackets) - 1; top >= 0 {
		open := s.Brackets[top]
		s.Brackets = s.Brackets[:top]
		switch {
		case s.Lenient || operators[open.Char][0]+1 == operators[c][0]:
		case f != nil && open.Char == '{' && f.brackets == f.fields:
			return s.fail(Malformed, "f-string: unmatched '%c'", c)
		case open.Line != s.line:
			return s.fail(Malformed, "closing parenthesis '%c' does not match opening parenthesis '%c' on line %d", c, open.Char, open.Line)
		default:
			return s.fail(Malformed, "closing parenthesis '%c' does not match opening parenthesis '%c'", c, open.Char)
		}
	} else if !s.Lenient {
		return s.fail(Malformed, "unmatched '%c'", c)
	}
	if f != nil {
		if f.brackets--; f.brackets < 0 {
			return s.fail(Malformed, "f-string: unmatched '%c'", c)
		}
		if c == '}' && f.brackets == f.fields-1 {
			f.fields--
			f.inText, f.inSpec = true, false
		}
	}
	return operators[c][0]
}
