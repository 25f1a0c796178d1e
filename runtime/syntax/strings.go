package syntax

import (
	"slices"
	"strings"

	"obtype/runtime/bytecode"
	"obtype/runtime/syntax/token"
)

// strings parses adjacent string literals into one expression.
func (p *parser) strings() Expr {
	start, from := p.pos, p.exprs.mark()
	var formatted, hasBytes, hasText bool
	for {
		if p.at(token.String) {
			value, prefix := p.stringValue()
			var constant *Constant
			if prefix.bytes {
				constant, hasBytes = p.constant(bytecode.Bytes(value)), true
			} else {
				constant, hasText = p.constant(value), true
			}
			if prefix.unicode {
				constant.Kind = "u"
			}
			p.exprs.push(constant)
		} else if p.at(token.FStringStart) && p.fstring() {
			formatted = true
		} else {
			break
		}
	}
	if p.pos == start {
		return nil
	}
	if p.pos == start+1 {
		return p.exprs.pop()
	}
	parts := p.exprs.take(from)
	switch {
	case hasBytes && (hasText || formatted):
		p.failAtLast(SyntaxError, "cannot mix bytes and nonbytes literals")
	case formatted:
		return &JoinedStr{p.span(start), mergeText(parts)}
	}
	return concatenate(parts)
}

// concatenate joins constants, all of text or all of bytes, in the first of them.
func concatenate(parts []Expr) *Constant {
	first := parts[0].(*Constant)
	if len(parts) == 1 {
		return first
	}
	var joined strings.Builder
	for _, part := range parts {
		switch value := part.(*Constant).Value.(type) {
		case string:
			joined.WriteString(value)
		case bytecode.Bytes:
			joined.WriteString(string(value))
		}
	}
	if _, ok := first.Value.(string); ok {
		first.Value = joined.String()
	} else {
		first.Value = bytecode.Bytes(joined.String())
	}
	first.Span = join(first.Span, parts[len(parts)-1].Pos())
	return first
}

// mergeText joins each run of constants among the parts of an f-string, and drops empty ones.
func mergeText(parts []Expr) []Expr {
	merged := parts[:0]
	for len(parts) > 0 {
		run := 0
		for ; run < len(parts); run++ {
			if _, ok := parts[run].(*Constant); !ok {
				break
			}
		}
		if run == 0 {
			merged, run = append(merged, parts[0]), 1
		} else if constant := concatenate(parts[:run]); constant.Value != "" {
			merged = append(merged, constant)
		}
		parts = parts[run:]
	}
	return merged
}

// fstring pushes the parts of one f-string, or none.
func (p *parser) fstring() bool {
	start, from := p.pos, p.exprs.mark()
	prefix, _ := splitString(p.text(p.token()))
	p.pos++
	// Text is decoded last, which decides where a bad escape is reported.
	var texts []pendingText
	for {
		if p.at(token.FStringMiddle) {
			texts = append(texts, pendingText{p.exprs.mark(), p.pos})
			p.exprs.push(p.constant(nil))
		} else if !p.field(prefix) {
			break
		}
	}
	if !p.at(token.FStringEnd) {
		p.exprs.take(from)
		p.reset(start)
		return false
	}
	for _, t := range texts {
		p.exprs.stack[t.part].(*Constant).Value = p.unescape(p.text(&p.tokens[t.token]), prefix, t.token)
	}
	p.exprs.stack = p.exprs.stack[:from+len(slices.DeleteFunc(p.exprs.stack[from:], isEmptyText))]
	p.pos++
	return true
}

type pendingText struct{ part, token int }

func isEmptyText(e Expr) bool {
	constant, ok := e.(*Constant)
	return ok && constant.Value == ""
}

// field pushes a replacement field, after its own text if it ends in "=".
func (p *parser) field(prefix stringPrefix) bool {
	start := p.pos
	if !p.accept(token.LBrace) {
		return false
	}
	p.diagnose((*parser).emptyField)
	field := &FormattedValue{Value: p.value(), Conversion: -1}
	p.expectInField(field.Value != nil, "expecting a valid expression after '{'")
	p.expectInField(p.at(token.Equal) || p.at(token.Exclamation) || p.atSpecOrEnd(), "expecting '=', or '!', or ':', or '}'")
	if field.Value == nil {
		p.reset(start)
		return false
	}
	debug := p.accept(token.Equal)
	p.expectInField(p.at(token.Exclamation) || p.atSpecOrEnd(), "expecting '!', or ':', or '}'")
	expressionEnd := p.pos
	conversion := p.conversion()
	p.expectInField(p.atSpecOrEnd(), "expecting ':' or '}'")
	if p.at(token.Colon) {
		field.FormatSpec = p.formatSpec(prefix)
		p.expectInField(p.at(token.RBrace), "expecting '}', or format specs")
	}
	if !p.at(token.RBrace) {
		p.reset(start)
		return false
	}
	switch {
	case conversion == "s" || conversion == "r" || conversion == "a":
		field.Conversion = int(conversion[0])
	case conversion != "":
		p.failAt(p.tokenSpan(expressionEnd+1), "f-string: invalid conversion character '%s': expected 's', 'r', or 'a'", conversion)
	case debug && field.FormatSpec == nil:
		field.Conversion = 'r'
	}
	p.pos++
	field.Span = p.span(start)
	if debug {
		p.exprs.push(p.debugText(start, expressionEnd))
	}
	p.exprs.push(field)
	return true
}

func (p *parser) atSpecOrEnd() bool { return p.at(token.Colon) || p.at(token.RBrace) }

func (p *parser) expectInField(found bool, complaint string) {
	if p.diagnosing && !found {
		p.failAt(p.tokenSpan(p.pos), "f-string: %s", complaint)
	}
}

func (p *parser) conversion() string {
	start := p.pos
	if !p.accept(token.Exclamation) {
		return ""
	}
	p.expectInField(!p.atSpecOrEnd(), "missing conversion character")
	p.expectInField(p.at(token.Name), "invalid conversion character")
	if !p.at(token.Name) {
		p.reset(start)
		return ""
	}
	if p.token().Start != p.tokens[start].End {
		// The spelling is CPython's.
		p.failAt(join(p.tokenSpan(start), p.tokenSpan(p.pos)), "f-string: conversion type must come right after the exclamanation mark")
	}
	return p.identifier()
}

func (p *parser) formatSpec(prefix stringPrefix) Expr {
	start, from := p.pos, p.exprs.mark()
	for p.pos++; ; {
		if p.at(token.FStringMiddle) {
			if value := p.unescape(p.text(p.token()), prefix, p.pos); value != "" {
				p.exprs.push(p.constant(value))
			} else {
				p.pos++
			}
		} else if !p.field(prefix) {
			return &JoinedStr{p.span(start), mergeText(p.exprs.take(from))}
		}
	}
}

// debugText is the source between two tokens, without its comments.
func (p *parser) debugText(open, end int) *Constant {
	var source strings.Builder
	for i := open + 1; i <= end; i++ {
		t := &p.tokens[i]
		for line := range strings.Lines(p.src[p.tokens[i-1].End:t.Start]) {
			space, _, comment := strings.Cut(line, "#")
			if source.WriteString(space); comment {
				source.WriteByte('\n')
			}
		}
		if i < end {
			source.WriteString(p.text(t))
		}
	}
	first, last := &p.tokens[open], &p.tokens[end]
	return &Constant{Span: Span{first.EndLine, first.EndCol, last.Line, last.Col}, Value: source.String()}
}
