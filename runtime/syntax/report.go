package syntax

import (
	"fmt"
	"strings"

	"obtype/runtime/syntax/token"
	"obtype/runtime/text"
)

// CPython scans on demand, so its errors depend on how far it has read. We scan
// ahead, and recover that point from the parser's high-water mark.

// lastIndex is the furthest token that the parser has looked at.
func (p *parser) lastIndex() int { return min(max(p.furthest, p.pos), len(p.tokens)-2) }

func (p *parser) last() *token.Token { return &p.tokens[p.lastIndex()] }

// reachedEnd reports whether the parser needed to look past the end of the source.
func (p *parser) reachedEnd() bool {
	t := p.last()
	if t.Kind == token.Illegal {
		return p.scanner.Fault.Cause == token.UnexpectedEOF || p.scanner.Fault.Cause == token.UnclosedString
	}
	if int(t.End) < len(p.src) {
		return false
	}
	switch t.Kind {
	case token.Newline:
		return t.Start == t.End
	case token.String, token.FStringEnd, token.Ellipsis, token.DoubleStarEqual, token.DoubleSlashEqual, token.LeftShiftEqual, token.RightShiftEqual:
		return false // these end without a look at the next character
	}
	return true
}

// explain returns the best error for a first pass that failed, with err or with no match.
func (p *parser) explain(err *Error) *Error {
	blamed := p.lastIndex()
	if err == nil && p.last().Kind != token.Illegal {
		p.diagnosing, p.memo = true, map[memoKey]parsed{}
		_, err = p.pass()
	}
	switch kind := p.tokens[blamed].Kind; {
	case p.last().Kind == token.Illegal:
		return p.scannerError()
	case err != nil && p.reachedEnd():
		return err
	case err != nil:
	case kind == token.Indent:
		return p.errorAtLast(IndentationError, "unexpected indent")
	case kind == token.Dedent:
		return p.errorAtLast(IndentationError, "unexpected unindent")
	default:
		err = p.errorAt(SyntaxError, p.tokenSpan(blamed), "invalid syntax")
	}
	// A bad token further on, or a bracket left open on an earlier line, is the likelier cause.
	fault, open := p.scanner.Fault, p.scanner.Brackets
	if fault == nil || p.scanner.InFString() || err.Kind == TooDeep {
		return err
	}
	if fault.Cause <= token.UnclosedString {
		return p.scannerError()
	}
	if len(open) > 0 && open[len(open)-1].Line < int(p.last().Line) {
		p.furthest = len(p.tokens)
		return p.unclosedBracket()
	}
	return err
}

func (p *parser) unclosedBracket() *Error {
	open := p.scanner.Brackets[len(p.scanner.Brackets)-1]
	return p.newError(SyntaxError, fmt.Sprintf("'%c' was never closed", open.Char), open.Line, open.Col+1, open.Line, 0)
}

func (p *parser) scannerError() *Error {
	switch fault := p.scanner.Fault; fault.Cause {
	case token.UnexpectedEOF:
		if len(p.scanner.Brackets) > 0 {
			return p.unclosedBracket()
		}
		return p.newError(SyntaxError, fault.Msg, fault.Line, fault.Col, fault.Line, -1)
	case token.BadDedent:
		return p.newError(IndentationError, fault.Msg, fault.Line, fault.Col, fault.Line, -1)
	case token.BadContinuation:
		return p.newError(SyntaxError, fault.Msg, fault.Line, fault.Col, fault.Line, 0)
	case token.TooMuchIndent:
		return p.newError(IndentationError, fault.Msg, fault.Line, 1, fault.Line, 0)
	case token.MixedTabs:
		return p.newError(TabError, fault.Msg, fault.Line, 1, fault.Line, 0)
	default:
		return FaultError(fault, p.src, p.filename)
	}
}

// FaultError words a malformed token, or an unclosed string, in source.
func FaultError(fault *token.Fault, source, filename string) *Error {
	line, _, _ := strings.Cut(source[fault.LineStart:], "\n")
	return &Error{
		Msg: fault.Msg, Filename: filename, Text: line,
		Line: fault.Line, Offset: characters(line, fault.Col),
		EndLine: fault.Line, EndOffset: characters(line, fault.EndCol),
	}
}

// characters converts an offset in bytes, which may point just past the line.
func characters(line string, offset int) int {
	switch {
	case offset <= 0:
		return offset
	case offset > len(line):
		return text.Len(line) + 1
	}
	return text.Len(line[:offset])
}

// newError takes offsets in bytes, from 1.
func (p *parser) newError(kind ErrorKind, msg string, line, offset, endLine, endOffset int) *Error {
	source, n := "", 0
	for source = range strings.Lines(p.src) {
		if n++; n >= line {
			break
		}
	}
	if int(p.last().EndLine) > line {
		source = strings.TrimSuffix(source, "\n")
	}
	return &Error{
		Kind: kind, Msg: msg, Filename: p.filename, Text: source,
		Line: line, Offset: characters(source, offset), EndLine: endLine, EndOffset: characters(source, endOffset),
	}
}

func (p *parser) errorAt(kind ErrorKind, at Span, msg string) *Error {
	if t := p.last(); t.Start == t.End && t.Kind != token.FStringMiddle && at == p.tokenSpan(p.lastIndex()) {
		at.Col, at.EndCol = -1, -1
	}
	return p.newError(kind, msg, int(at.Line), int(at.Col)+1, int(at.EndLine), int(at.EndCol)+1)
}

func (p *parser) errorAtLast(kind ErrorKind, msg string) *Error {
	t := p.last()
	if t.Kind == token.Illegal || t.Start == t.End && t.Kind != token.FStringMiddle {
		line, col := int(t.EndLine), int(t.EndCol)
		if fault := p.scanner.Fault; t.Kind == token.Illegal {
			line, col = fault.Line, fault.Col
		}
		return p.newError(kind, msg, line, col, line, -1)
	}
	return p.errorAt(kind, p.tokenSpan(p.lastIndex()), msg)
}

// The fail methods unwind to pass.

func (p *parser) failAt(at Span, format string, args ...any) {
	panic(p.errorAt(SyntaxError, at, fmt.Sprintf(format, args...)))
}

func (p *parser) failAtLast(kind ErrorKind, format string, args ...any) {
	panic(p.errorAtLast(kind, fmt.Sprintf(format, args...)))
}

// failFrom blames everything from first to as far as the parser has looked.
func (p *parser) failFrom(first Span, format string, args ...any) {
	last := p.last()
	p.failAt(Span{first.Line, first.Col, last.EndLine, last.EndCol - 1}, format, args...)
}
