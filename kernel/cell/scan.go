package cell

import "strings"

// A scanner follows Python's strings, brackets and comments from line to line: enough to tell
// where statements begin in text that the parser would refuse.
type scanner struct {
	quote     string // that closes the open string, if any
	opened    []int  // the offset of each open bracket
	offset    int    // of the next line
	continued bool   // the line ended with a backslash
	comment   bool   // the line ended in a comment
	last      byte   // the last byte outside comments and blanks
}

// open reports whether the statement goes on in the next line.
func (s *scanner) open() bool { return s.quote != "" || len(s.opened) > 0 || s.continued }

// scan reads one line, given without its newline.
func (s *scanner) scan(line string) {
	if s.quote != "" && len(s.quote) < 3 && !s.continued {
		s.quote = "" // it was never closed
	}
	s.continued, s.comment = false, false
	for i := 0; i < len(line) && !s.comment; i++ {
		c := line[i]
		switch {
		case c == '\\':
			i++
			s.continued = i == len(line)
		case s.quote != "":
			if strings.HasPrefix(line[i:], s.quote) {
				i += len(s.quote) - 1
				s.quote = ""
			}
		case c == '#':
			s.comment = true
		case c == '"' || c == '\'':
			if s.quote = line[i : i+1]; strings.HasPrefix(line[i:], strings.Repeat(s.quote, 3)) {
				s.quote = line[i : i+3]
				i += 2
			}
		case c == '(' || c == '[' || c == '{':
			s.opened = append(s.opened, s.offset+i)
		case (c == ')' || c == ']' || c == '}') && len(s.opened) > 0:
			s.opened = s.opened[:len(s.opened)-1]
		}
		if c != ' ' && c != '\t' && c != '\f' && !s.comment {
			s.last = c
		}
	}
	s.offset += len(line) + 1
}

// A Place describes the end of some code: where the cursor is.
type Place struct {
	InString, InComment bool
	StringSoFar         string // the text after the opening quote, if that is on the last line
	Opened              []int  // the offsets of the brackets that are open, outermost first
}

// PlaceAfter returns the place at the end of code.
func PlaceAfter(code string) Place {
	var s scanner
	var last string
	for last = range strings.SplitSeq(code, "\n") {
		s.scan(last)
	}
	place := Place{InString: s.quote != "", InComment: s.comment, Opened: s.opened}
	if at := strings.LastIndex(last, s.quote); place.InString && at >= 0 {
		place.StringSoFar = last[at+len(s.quote):]
	}
	return place
}

// lastStatement returns the first line of code's last statement, and the state after it.
func lastStatement(code string) (indent, statement string, s scanner) {
	for line := range strings.SplitSeq(code, "\n") {
		if !s.open() && !isBlank(line) {
			indent, statement = splitIndent(line)
		}
		s.scan(line)
	}
	return indent, statement, s
}

// NextIndent returns the indentation that the line after code most likely wants.
func NextIndent(code string) string {
	indent, statement, s := lastStatement(code)
	switch word, _, _ := strings.Cut(statement, " "); {
	case s.quote != "":
		return ""
	case s.open() || s.last == ':':
		return indent + "    "
	case word == "return" || word == "pass" || word == "raise" || word == "break" || word == "continue":
		return strings.TrimSuffix(indent, "    ")
	}
	return indent
}

func splitIndent(line string) (indent, rest string) {
	rest = strings.TrimLeft(line, " \t")
	return line[:len(line)-len(rest)], rest
}

// isBlank reports whether a line holds no code.
func isBlank(line string) bool {
	_, rest := splitIndent(line)
	return rest == "" || rest[0] == '#'
}

// Statement returns the statement of source that begins on a line, with its decorators and its body.
func Statement(source string, line int) string {
	lines := strings.Split(source, "\n")
	if line < 1 || line > len(lines) {
		return ""
	}
	isDecorator := func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "@") }
	start := line - 1
	for start > 0 && isDecorator(lines[start-1]) {
		start--
	}
	var s scanner
	own, _ := splitIndent(lines[start])
	end, decorating := start, true
	for i := start; i < len(lines); i++ {
		indent, _ := splitIndent(lines[i])
		if !s.open() && !isBlank(lines[i]) && len(indent) <= len(own) {
			if !decorating {
				break
			}
			decorating = isDecorator(lines[i])
		}
		if s.open() || !isBlank(lines[i]) {
			end = i + 1
		}
		s.scan(lines[i])
	}
	dedent(lines[start:end])
	return strings.Join(lines[start:end], "\n")
}

// EndsInBlock reports whether the last statement of code is indented, so that more may follow.
func EndsInBlock(code string) bool {
	indent, _, _ := lastStatement(code)
	return indent != ""
}
