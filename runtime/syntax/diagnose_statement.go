package syntax

import "obtype/runtime/syntax/token"

// refuseTarget fails if e, which may be nil, has a part that cannot be assigned or deleted.
func (p *parser) refuseTarget(e Expr, ctx Context, loop bool) {
	if e == nil {
		return
	}
	verb := "assign to"
	if ctx == Del {
		verb = "delete"
	}
	if invalid := invalidTarget(e, ctx, loop); invalid != nil {
		p.failAt(invalid.Pos(), "cannot %s %s", verb, describe(invalid))
	}
}

func (p *parser) badAssignment() {
	p.lookAhead((*parser).badAnnotation)
	start := p.pos
	for {
		yield := p.at(token.Yield)
		target := p.value()
		if target == nil || !p.at(token.Equal) {
			break
		}
		if yield {
			p.failAt(target.Pos(), "assignment to yield expression not possible")
		}
		p.refuseTarget(target, Store, false)
		p.pos++
	}
	p.reset(start)
	target := p.starExpressions()
	if _, ok := augmented(p.kind()); ok && target != nil && p.after(p.kind(), (*parser).value) != nil {
		p.failAt(target.Pos(), "'%s' is an illegal expression for augmented assignment", describe(target))
	}
}

func (p *parser) badAnnotation() {
	start := p.pos
	annotated := func() bool { return p.after(token.Colon, (*parser).expression) != nil }
	if p.at(token.LParen) || p.at(token.LBracket) {
		switch e := p.atom().(type) {
		case *List, *Tuple:
			if annotated() {
				p.failAt(e.Pos(), "only single target (not %s) can be annotated", describe(e))
			}
		}
	}
	p.reset(start)
	if first := p.starNamedExpression(); first != nil && p.at(token.Comma) {
		p.commaList(first, (*parser).starNamedExpression)
		for p.commaList(p.starNamedExpression(), (*parser).starNamedExpression) != nil {
		}
		if annotated() {
			p.failAt(first.Pos(), "only single target (not tuple) can be annotated")
		}
	}
	p.reset(start)
	if e := p.expression(); e != nil && annotated() {
		p.failAt(e.Pos(), "illegal target for annotation")
	}
}

func (p *parser) badForTarget() {
	p.accept(token.Async)
	p.refuseTarget(p.after(token.For, (*parser).starExpressions), Store, true)
}

func (p *parser) badWithTarget() {
	if target := p.after(token.As, (*parser).expression); p.atItemEnd() {
		p.refuseTarget(target, Store, false)
	}
}

// withoutColon looks at what follows "with".
func (p *parser) withoutColon() {
	start := p.pos
	skipItems := func(item rule) bool {
		for item(p) != nil {
			if p.after(token.As, (*parser).target); !p.accept(token.Comma) {
				return true
			}
		}
		return false
	}
	if skipItems((*parser).expression) {
		p.colon()
	}
	if p.reset(start); p.accept(token.LParen) {
		if skipItems((*parser).expressions); p.pos > start+1 && p.accept(token.RParen) {
			p.colon()
		}
	}
}

func (p *parser) reversedImport() {
	start := p.pos
	for more := true; more; more = p.at(token.Comma) {
		if p.pos++; p.dottedName() == "" {
			return
		}
	}
	if p.accept(token.From) && p.dottedName() != "" {
		p.failFrom(p.tokenSpan(start), "Did you mean to use 'from ... import ...' instead?")
	}
}

// badHandler checks the header of a handler, in a statement whose first handler is "except*" or not.
func (p *parser) badHandler(group bool) {
	start := p.pos
	p.pos++
	star := p.accept(token.Star)
	keywords := p.span(start)
	types := p.expression()
	if types == nil && star && (p.at(token.Newline) || p.at(token.Colon)) {
		p.failAtLast(SyntaxError, "expected one or more exception types")
	}
	several := types != nil && p.after(token.Comma, (*parser).expressions) != nil
	if types != nil {
		p.alias()
	}
	if several {
		if p.at(token.Colon) {
			p.failFrom(types.Pos(), "multiple exception types must be parenthesized")
		}
	} else if p.colon() && star != group {
		p.failAt(keywords, "cannot have both 'except' and 'except*' on the same 'try'")
	}
}

// badCapture looks at what follows "as" in a pattern.
func (p *parser) badCapture() {
	if p.atWord("_") {
		p.failAt(p.tokenSpan(p.pos), "cannot use '_' as a target")
	}
	if p.at(token.Name) {
		return
	}
	if e := p.expression(); e != nil {
		p.failAt(e.Pos(), "invalid pattern target")
	}
}

func (p *parser) latePositionalPatterns() {
	first := p.pattern()
	if first == nil {
		return
	}
	last := first
	for p.accept(token.Comma) {
		next := p.pattern()
		if next == nil {
			break
		}
		last = next
	}
	p.failAt(join(first.Pos(), last.Pos()), "positional patterns follow keyword patterns")
}
