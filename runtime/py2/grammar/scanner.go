package grammar

import (
	"regexp"
	"strings"
	"sync"

	"obtype/runtime/source/lines"
	"obtype/runtime/syntax"
)

type kind uint8

const (
	end kind = iota
	name
	number
	quoted
	operator
	newline
	indent
	dedent
)

type token struct {
	syntax.Span
	kind kind
	text string
}

// closing returns the token's last character, or a space if it has none.
func (t token) closing() string { return (" " + t.text)[len(t.text):] }

type scanner struct {
	src, filename        string
	pos, line, lineStart int
	brackets             int
	indents              []int
	dedents              int // that are still to be given
	lineBegins           bool
}

func (s *scanner) fail(kind syntax.ErrorKind, line, offset int, message string) {
	panic(s.fault(kind, line, offset, message))
}

func (s *scanner) fault(kind syntax.ErrorKind, line, offset int, message string) *syntax.Error {
	text, _ := lines.Pick(s.src, line)
	if last, _ := s.lastLine(); line != last || line < s.line || strings.Contains(s.src[s.lineStart:], "\n") {
		text += "\n"
	}
	return &syntax.Error{Kind: kind, Msg: message, Filename: s.filename, Line: line, Offset: offset, EndLine: -1, Text: text}
}

func (s *scanner) failHere(message string) {
	s.fail(syntax.SyntaxError, s.line, s.pos-s.lineStart, message)
}

func (s *scanner) lastLine() (number, length int) {
	body := strings.TrimSuffix(s.src, "\n")
	return 1 + strings.Count(body, "\n"), len(s.src) - strings.LastIndexByte(body, '\n') - 1
}

// failAtEnd reports a fault that more lines could mend.
func (s *scanner) failAtEnd(message string) {
	line, length := s.lastLine()
	fault := s.fault(syntax.SyntaxError, line, length, message)
	fault.Incomplete = true
	panic(fault)
}

func (s *scanner) peek() byte {
	if s.pos < len(s.src) {
		return s.src[s.pos]
	}
	return 0
}

func (s *scanner) passNewline() {
	s.pos++
	s.line, s.lineStart = s.line+1, s.pos
}

func (s *scanner) skipComment() {
	if s.peek() == '#' {
		rest, _, _ := strings.Cut(s.src[s.pos:], "\n")
		s.pos += len(rest)
	}
}

func (s *scanner) next() token {
	k := operator
	if s.lineBegins {
		k = s.indentation()
	}
	if k == operator && s.dedents > 0 {
		s.dedents--
		k = dedent
	}
	if k == operator {
		s.skipSpace()
	}
	start := s.pos
	t := token{kind: k, Span: syntax.Span{Line: int32(s.line), Col: int32(start - s.lineStart)}}
	if k == operator {
		t.kind = s.scan()
	}
	t.text, t.EndLine, t.EndCol = s.src[start:s.pos], int32(s.line), int32(s.pos-s.lineStart)
	if t.kind == newline {
		s.line, s.lineStart, s.lineBegins = s.line+1, s.pos, true
	}
	return t
}

// indentation passes blank lines, and compares the next with the open blocks.
func (s *scanner) indentation() kind {
	const tabSize = 8
	s.lineBegins = false
	width := 0
	for blank := true; blank; {
		switch s.peek() {
		case ' ':
			width++
		case '\t':
			width += tabSize - width%tabSize
		case '\f':
			width = 0
		case '#':
			s.skipComment()
			continue
		case '\n':
			s.passNewline()
			width = 0
			continue
		default:
			blank = false
			continue
		}
		s.pos++
	}
	if s.pos == len(s.src) {
		width = 0
	}
	current := func() int {
		if n := len(s.indents); n > 0 {
			return s.indents[n-1]
		}
		return 0
	}
	if width > current() {
		s.indents = append(s.indents, width)
		return indent
	}
	for width < current() {
		s.indents, s.dedents = s.indents[:len(s.indents)-1], s.dedents+1
	}
	if width != current() {
		text, _ := lines.Pick(s.src, s.line)
		s.fail(syntax.IndentationError, s.line, len(text)+1, "unindent does not match any outer indentation level")
	}
	return operator
}

func (s *scanner) skipSpace() {
	for {
		switch c := s.peek(); {
		case c == ' ' || c == '\t' || c == '\f':
			s.pos++
		case c == '#':
			s.skipComment()
		case c == '\n' && s.brackets > 0:
			s.passNewline()
		case c == '\\':
			if s.pos++; s.peek() != '\n' {
				text, _ := lines.Pick(s.src, s.line)
				s.fail(syntax.SyntaxError, s.line, len(text)+1, "unexpected character after line continuation character")
			}
			s.passNewline()
		default:
			return
		}
	}
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLetter(c byte) bool { return c == '_' || c|0x20 >= 'a' && c|0x20 <= 'z' }

var numeral = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i:0x[\da-f]*l?|0o[0-7]*l?|0b[01]*l?|(\d+\.\d*|\.\d+)(e[-+]?\d+)?j?|\d+e[-+]?\d+j?|\d+[jl]?)`)
})

func (s *scanner) scan() kind {
	rest := s.src[s.pos:]
	switch c := s.peek(); {
	case rest == "":
		return end
	case c == '\n':
		s.pos++
		return newline
	case isDigit(c) || c == '.' && len(rest) > 1 && isDigit(rest[1]):
		s.pos += len(numeral().FindString(rest))
		return number
	case c == '\'' || c == '"':
		return s.scanString()
	case isLetter(c):
		start := s.pos
		for isLetter(s.peek()) || isDigit(s.peek()) {
			s.pos++
		}
		if c := s.peek(); c == '\'' || c == '"' {
			switch strings.ToLower(s.src[start:s.pos]) {
			case "r", "u", "b", "ur", "br":
				return s.scanString()
			}
		}
		return name
	case strings.IndexByte("([{", c) >= 0:
		s.brackets++
	case strings.IndexByte(")]}", c) >= 0:
		s.brackets--
	}
	s.pos += operatorLength(rest)
	return operator
}

func operatorLength(s string) int {
	switch s[:min(2, len(s))] {
	case "**", "//", "<<", ">>":
		if strings.HasPrefix(s[2:], "=") {
			return 3
		}
		return 2
	case "<=", ">=", "==", "!=", "<>", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=":
		return 2
	}
	return 1
}

func (s *scanner) scanString() kind {
	quote := s.src[s.pos : s.pos+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(s.src[s.pos:], triple) {
		quote = triple
	}
	for s.pos += len(quote); !strings.HasPrefix(s.src[s.pos:], quote); {
		escaped := s.peek() == '\\'
		if escaped {
			s.pos++
		}
		switch {
		case s.pos == len(s.src) && len(quote) > 1:
			s.failAtEnd("EOF while scanning triple-quoted string literal")
		case s.pos == len(s.src), s.peek() == '\n' && !escaped && len(quote) == 1:
			s.failHere("EOL while scanning string literal")
		case s.peek() == '\n':
			s.passNewline()
		default:
			s.pos++
		}
	}
	s.pos += len(quote)
	return quoted
}
