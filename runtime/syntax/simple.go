package syntax

import (
	"strings"

	"obtype/runtime/syntax/token"
)

// simpleStatements pushes the statements of one line, or none.
func (p *parser) simpleStatements() bool {
	start, from := p.pos, p.stmts.mark()
	for {
		next := p.pos
		s := p.simpleStatement()
		if s == nil {
			p.reset(next)
			break
		}
		if p.stmts.push(s); !p.accept(token.Semicolon) {
			break
		}
	}
	if p.pos > start && p.accept(token.Newline) {
		return true
	}
	p.stmts.take(from)
	p.reset(start)
	return false
}

// simpleStatement, like the rules for each statement, may fail with the cursor anywhere.
func (p *parser) simpleStatement() Stmt {
	start := p.pos
	switch p.kind() {
	case token.Pass:
		p.pos++
		return &Pass{p.span(start)}
	case token.Break:
		p.pos++
		return &Break{p.span(start)}
	case token.Continue:
		p.pos++
		return &Continue{p.span(start)}
	case token.Return:
		p.pos++
		value := p.starExpressions()
		return &Return{p.span(start), value}
	case token.Raise:
		p.pos++
		var cause Expr
		exc := p.expression()
		if exc != nil {
			cause = p.after(token.From, (*parser).expression)
		}
		return &Raise{p.span(start), exc, cause}
	case token.Assert:
		if test := p.after(token.Assert, (*parser).expression); test != nil {
			msg := p.after(token.Comma, (*parser).expression)
			return &Assert{p.span(start), test, msg}
		}
	case token.Global:
		if names := p.declaredNames(); names != nil {
			return &Global{p.span(start), names}
		}
	case token.Nonlocal:
		if names := p.declaredNames(); names != nil {
			return &Nonlocal{p.span(start), names}
		}
	case token.Del:
		return p.del()
	case token.Import:
		return p.importModules()
	case token.From:
		return p.importFrom()
	default:
		if s := p.typeAlias(); s != nil {
			return s
		}
		return p.expressionStatement()
	}
	return nil
}

func (p *parser) declaredNames() (names []string) {
	for more := true; more; more = p.at(token.Comma) {
		p.pos++
		name := p.identifier()
		if name == "" {
			return nil
		}
		names = append(names, name)
	}
	return names
}

func (p *parser) del() Stmt {
	start := p.pos
	p.pos++
	targets := p.commaList(p.deletion(), (*parser).deletion)
	if targets != nil && (p.at(token.Semicolon) || p.at(token.Newline)) {
		return &Delete{p.span(start), targets}
	}
	p.reset(start + 1)
	p.diagnose(func(p *parser) { p.refuseTarget(p.starExpressions(), Del, false) })
	return nil
}

func (p *parser) typeAlias() Stmt {
	if !p.atWord("type") || !p.atPair(token.Name, token.Name) {
		return nil
	}
	start := p.pos
	p.pos++
	name := p.name(Store)
	params := p.typeParameters()
	if value := p.after(token.Equal, (*parser).expression); value != nil {
		p.since(12, "Type statement is")
		return &TypeAlias{p.span(start), name, params, value}
	}
	p.reset(start)
	return nil
}

func (p *parser) expressionStatement() Stmt {
	start := p.pos
	first := p.value()
	end := p.pos
	if first != nil {
		if s := p.assignment(start, first); s != nil {
			return s
		}
	}
	p.reset(start)
	p.diagnose((*parser).badAssignment)
	if p.reset(end); first == nil {
		return nil
	}
	return &ExprStmt{p.span(start), first}
}

// augmented maps the tokens such as "+=" to their operators.
func augmented(kind token.Kind) (Operator, bool) {
	switch {
	case kind >= token.PlusEqual && kind <= token.DoubleStarEqual:
		return [...]Operator{Add, Sub, Mult, Div, Modulo, BitAnd, BitOr, BitXor, LShift, RShift, Pow}[kind-token.PlusEqual], true
	case kind == token.DoubleSlashEqual:
		return FloorDiv, true
	}
	return MatMult, kind == token.AtEqual
}

// assignment continues a statement that began with the expression first.
func (p *parser) assignment(start int, first Expr) Stmt {
	kind := p.kind()
	if kind == token.Equal {
		return p.plainAssignment(start, first)
	}
	if !isSingleTarget(first) {
		return nil
	}
	if op, ok := augmented(kind); ok {
		if op == MatMult {
			p.since(5, "The '@' operator is")
		}
		if value := p.after(kind, (*parser).value); value != nil {
			setContext(first, Store)
			return &AugAssign{p.span(start), first, op, value}
		}
		return nil
	}
	simple := p.pos == start+1
	annotation := p.after(token.Colon, (*parser).expression)
	if annotation == nil {
		return nil
	}
	value := p.after(token.Equal, (*parser).value)
	if simple {
		p.since(6, "Variable annotation syntax is")
	}
	p.since(6, "Variable annotations syntax is")
	setContext(first, Store)
	return &AnnAssign{p.span(start), first, annotation, value, simple}
}

func (p *parser) plainAssignment(start int, value Expr) Stmt {
	from := p.exprs.mark()
	for value != nil && p.at(token.Equal) && bind(value, Store) {
		p.exprs.push(value)
		p.pos++
		value = p.value()
	}
	targets := p.exprs.take(from)
	if value == nil || p.at(token.Equal) {
		return nil
	}
	comment := p.typeComment()
	return p.assigns.put(Assign{p.span(start), targets, value, comment})
}

func (p *parser) dottedName() string {
	name := p.identifier()
	if name == "" || !p.at(token.Dot) {
		return name
	}
	parts := []string{name}
	for p.atPair(token.Dot, token.Name) {
		p.pos++
		parts = append(parts, p.identifier())
	}
	return strings.Join(parts, ".")
}

// aliases parses a list of "name as other", without a trailing comma.
func (p *parser) aliases(name func(*parser) string) (aliases []*Alias) {
	for end := p.pos; ; {
		start := p.pos
		imported := name(p)
		if imported == "" {
			p.reset(end)
			return aliases
		}
		as := p.alias()
		aliases = append(aliases, &Alias{p.span(start), imported, as})
		if end = p.pos; !p.accept(token.Comma) {
			return aliases
		}
	}
}

func (p *parser) importModules() Stmt {
	p.diagnose((*parser).reversedImport)
	start := p.pos
	p.pos++
	if names := p.aliases((*parser).dottedName); names != nil {
		return &Import{p.span(start), names}
	}
	return nil
}

func (p *parser) importFrom() Stmt {
	start, s := p.pos, &ImportFrom{}
	for p.pos++; p.at(token.Dot) || p.at(token.Ellipsis); p.pos++ {
		s.Level += len(p.text(p.token()))
	}
	if s.Module = p.dottedName(); s.Module == "" && s.Level == 0 || !p.accept(token.Import) {
		return nil
	}
	switch {
	case p.accept(token.Star):
		s.Names = []*Alias{{Span: p.tokenSpan(p.pos - 1), Name: "*"}}
	case p.accept(token.LParen):
		if s.Names = p.aliases((*parser).identifier); s.Names == nil {
			return nil
		}
		if p.accept(token.Comma); !p.accept(token.RParen) {
			return nil
		}
	default:
		if s.Names = p.aliases((*parser).identifier); s.Names == nil {
			return nil
		}
		if p.diagnosing && p.atPair(token.Comma, token.Newline) {
			p.failAtLast(SyntaxError, "trailing comma not allowed without surrounding parentheses")
		}
	}
	s.Span = p.span(start)
	return s
}
