package syntax

import "obtype/runtime/syntax/token"

// statements parses as many statements as there are.
func (p *parser) statements() []Stmt {
	from := p.stmts.mark()
	for {
		start := p.pos
		if s := p.compoundStatement(); s != nil {
			p.stmts.push(s)
		} else if p.reset(start); !p.simpleStatements() {
			return p.stmts.take(from)
		}
	}
}

// compoundStatement, like the rules for each statement, may fail with the cursor anywhere.
func (p *parser) compoundStatement() Stmt {
	start := p.pos
	switch p.kind() {
	case token.Def:
		return p.function(start, nil)
	case token.Class:
		return p.class(nil)
	case token.At:
		return p.decorated()
	case token.If:
		return p.ifStatement("'if' statement")
	case token.While:
		return p.while()
	case token.For:
		return p.forStatement(start)
	case token.With:
		return p.with(start)
	case token.Try:
		return p.try()
	case token.Async:
		switch p.pos++; p.kind() {
		case token.Def:
			return p.function(start, nil)
		case token.For:
			return p.forStatement(start)
		case token.With:
			return p.with(start)
		}
	case token.Name:
		if p.atWord("match") {
			return p.match()
		}
	}
	return nil
}

// colon accepts the end of a header.
func (p *parser) colon() bool {
	if p.diagnosing && p.at(token.Newline) {
		p.failAtLast(SyntaxError, "expected ':'")
	}
	return p.accept(token.Colon)
}

// block parses the body of what, whose keyword is the token at index keyword.
func (p *parser) block(what string, keyword int) []Stmt {
	if !p.at(token.Newline) {
		from := p.stmts.mark()
		p.simpleStatements()
		return p.stmts.take(from)
	}
	if !p.indent(what, keyword) {
		return nil
	}
	if body := p.statements(); body != nil && p.accept(token.Dedent) {
		return body
	}
	return nil
}

// indent consumes the Newline at the cursor and the Indent after it.
func (p *parser) indent(what string, keyword int) bool {
	p.pos++
	if p.diagnosing && !p.at(token.Indent) {
		if what == "" || p.tokens[p.pos-2].Kind == token.TypeComment {
			p.failAtLast(IndentationError, "expected an indented block")
		}
		p.failAtLast(IndentationError, "expected an indented block after %s on line %d", what, p.tokens[keyword].Line)
	}
	return p.accept(token.Indent)
}

// clause parses an "else" or "finally" clause, if a good one comes next.
func (p *parser) clause(kind token.Kind, what string) []Stmt {
	start := p.pos
	if !p.accept(kind) {
		return nil
	}
	p.require(token.Colon, ":")
	body := p.block(what, start)
	if body == nil {
		p.reset(start)
	}
	return body
}

func (p *parser) elseClause() []Stmt { return p.clause(token.Else, "'else' statement") }

// guarded parses a keyword, a condition and a block.
func (p *parser) guarded(what string) (test Expr, body []Stmt) {
	start := p.pos
	p.pos++
	if test = p.namedExpression(); test == nil || !p.colon() {
		return nil, nil
	}
	return test, p.block(what, start)
}

func (p *parser) ifStatement(what string) Stmt {
	start := p.pos
	test, body := p.guarded(what)
	if body == nil {
		return nil
	}
	var orElse []Stmt
	if p.at(token.Elif) {
		p.descend()
		elif := p.ifStatement("'elif' statement")
		if p.depth--; elif == nil {
			return nil
		}
		orElse = []Stmt{elif}
	} else {
		orElse = p.elseClause()
	}
	return &If{p.blockSpan(start), test, body, orElse}
}

func (p *parser) while() Stmt {
	start := p.pos
	test, body := p.guarded("'while' statement")
	if body == nil {
		return nil
	}
	orElse := p.elseClause()
	return &While{p.blockSpan(start), test, body, orElse}
}

// forStatement, with and function begin at start, which is before the cursor if they are async.
func (p *parser) forStatement(start int) Stmt {
	keyword, s := p.pos, &For{}
	if s.Target = p.after(token.For, (*parser).targets); s.Target == nil || !p.at(token.In) {
		p.reset(start)
		p.diagnose((*parser).badForTarget)
		return nil
	}
	if s.Iter = p.after(token.In, (*parser).starExpressions); s.Iter == nil || !p.colon() {
		return nil
	}
	s.TypeComment = p.typeComment()
	if s.Body = p.block("'for' statement", keyword); s.Body == nil {
		return nil
	}
	s.OrElse = p.elseClause()
	if s.Span = p.blockSpan(start); keyword == start {
		return s
	}
	p.since(5, "Async for loops are")
	return (*AsyncFor)(s)
}

func (p *parser) with(start int) Stmt {
	keyword, s := p.pos, &With{}
	p.pos++
	if s.Items = p.parenthesizedItems(); s.Items == nil {
		p.reset(keyword + 1)
		if s.Items = p.withItems(); s.Items == nil || !p.at(token.Colon) {
			p.reset(keyword + 1)
			p.diagnose((*parser).withoutColon)
			return nil
		}
	}
	p.pos++
	s.TypeComment = p.typeComment()
	if s.Body = p.block("'with' statement", keyword); s.Body == nil {
		return nil
	}
	if s.Span = p.blockSpan(start); keyword == start {
		return s
	}
	p.since(5, "Async with statements are")
	return (*AsyncWith)(s)
}

func (p *parser) parenthesizedItems() []*WithItem {
	if !p.accept(token.LParen) {
		return nil
	}
	items := p.withItems()
	if items == nil {
		return nil
	}
	if p.accept(token.Comma); !p.accept(token.RParen) || !p.at(token.Colon) {
		return nil
	}
	return items
}

// withItems leaves a trailing comma.
func (p *parser) withItems() (items []*WithItem) {
	for end := p.pos; ; {
		item := &WithItem{ContextExpr: p.expression()}
		if item.ContextExpr == nil {
			p.reset(end)
			return items
		}
		as := p.pos
		if item.OptionalVars = p.after(token.As, (*parser).target); item.OptionalVars == nil || !p.atItemEnd() {
			p.reset(as)
			p.diagnose((*parser).badWithTarget)
		}
		items = append(items, item)
		if end = p.pos; !p.accept(token.Comma) {
			return items
		}
	}
}

func (p *parser) atItemEnd() bool {
	return p.at(token.Comma) || p.at(token.RParen) || p.at(token.Colon)
}

func (p *parser) try() Stmt {
	start, s := p.pos, &Try{}
	if s.Body = p.clause(token.Try, "'try' statement"); s.Body == nil {
		return nil
	}
	if p.diagnosing && !p.at(token.Except) && !p.at(token.Finally) {
		p.failAtLast(SyntaxError, "expected 'except' or 'finally' block")
	}
	group := p.atPair(token.Except, token.Star)
	for p.at(token.Except) {
		handler := p.handler(group)
		if handler == nil {
			return nil
		}
		s.Handlers = append(s.Handlers, handler)
	}
	if s.Handlers != nil {
		s.OrElse = p.elseClause()
	}
	if s.FinalBody = p.clause(token.Finally, "'finally' statement"); s.FinalBody == nil && s.Handlers == nil {
		return nil
	}
	if s.Span = p.blockSpan(start); !group {
		return s
	}
	p.since(11, "Except* expressions are")
	return (*TryStar)(s)
}

func (p *parser) handler(group bool) *ExceptHandler {
	p.diagnose(func(p *parser) { p.badHandler(group) })
	start, handler, what := p.pos, &ExceptHandler{}, "'except' statement"
	if p.pos++; group {
		if what = "'except*' statement"; !p.accept(token.Star) {
			return nil
		}
	}
	if handler.Type = p.expression(); handler.Type != nil {
		handler.Name = p.alias()
	} else if group {
		return nil
	}
	if !p.accept(token.Colon) {
		return nil
	}
	if handler.Body = p.block(what, start); handler.Body == nil {
		return nil
	}
	handler.Span = p.blockSpan(start)
	return handler
}

func (p *parser) decorated() Stmt {
	var decorators []Expr
	for p.at(token.At) {
		decorator := p.after(token.At, (*parser).namedExpression)
		if decorator == nil || !p.accept(token.Newline) {
			return nil
		}
		decorators = append(decorators, decorator)
	}
	if p.at(token.Class) {
		return p.class(decorators)
	}
	start := p.pos
	if p.accept(token.Async); !p.at(token.Def) {
		return nil
	}
	return p.function(start, decorators)
}

func (p *parser) function(start int, decorators []Expr) Stmt {
	keyword, s := p.pos, &FunctionDef{DecoratorList: decorators}
	p.pos++
	if s.Name = p.identifier(); s.Name == "" {
		return nil
	}
	s.TypeParams = p.typeParameters()
	p.require(token.LParen, "(")
	if s.Args = p.parameters(token.RParen); s.Args == nil {
		return nil
	}
	p.pos++
	s.Returns = p.after(token.Arrow, (*parser).expression)
	p.require(token.Colon, ":")
	s.TypeComment = p.signatureComment()
	if s.Body = p.block("function definition", keyword); s.Body == nil {
		return nil
	}
	if s.Span = p.blockSpan(start); keyword == start {
		return s
	}
	p.since(5, "Async functions are")
	return (*AsyncFunctionDef)(s)
}

// signatureComment takes the type comment on the line of a def, or on the next.
func (p *parser) signatureComment() string {
	comment := p.typeComment()
	if !p.TypeComments || !p.atPair(token.Newline, token.TypeComment) {
		return comment
	}
	start := p.pos
	p.pos++
	second := p.typeComment()
	if p.atPair(token.Newline, token.Indent) {
		if comment == "" {
			return second
		}
		p.failAtLast(SyntaxError, "Cannot have two type comments on def")
	}
	p.reset(start)
	return comment
}

func (p *parser) class(decorators []Expr) Stmt {
	start, s := p.pos, &ClassDef{DecoratorList: decorators}
	p.pos++
	if s.Name = p.identifier(); s.Name == "" {
		return nil
	}
	s.TypeParams = p.typeParameters()
	if p.at(token.LParen) {
		var ok bool
		if s.Bases, s.Keywords, ok = p.classArguments(); !ok {
			return nil
		}
	}
	if !p.colon() {
		return nil
	}
	if s.Body = p.block("class definition", start); s.Body == nil {
		return nil
	}
	s.Span = p.blockSpan(start)
	return s
}
