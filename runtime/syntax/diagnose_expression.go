package syntax

import (
	"obtype/runtime/syntax/token"
)

// diagnose runs a check for a known mistake, in the second pass only. A check
// fails the parse or returns, with the cursor anywhere.
func (p *parser) diagnose(check func(*parser)) {
	if p.diagnosing {
		p.lookAhead(check)
	}
}

// lookAhead runs a check and puts the cursor back.
func (p *parser) lookAhead(check func(*parser)) {
	start := p.pos
	check(p)
	p.reset(start)
}

// The checks read the same tokens many times, so the second pass remembers these rules.
const (
	expressionRule = iota
	primaryRule
	displayRule
)

type memoKey struct{ rule, pos int }

type parsed struct {
	node Expr
	end  int
}

func (p *parser) remember(id int, parse rule) Expr {
	key := memoKey{id, p.pos}
	result, known := p.memo[key]
	if !known {
		result.node = parse(p)
		result.end = p.pos
		p.memo[key] = result
	}
	p.reset(result.end)
	return result.node
}

func (p *parser) checkedExpression() Expr {
	p.diagnose((*parser).missingComma)
	p.diagnose((*parser).missingElse)
	p.diagnose((*parser).lambdaInField)
	p.diagnose((*parser).legacyStatement)
	return p.conditional()
}

func isLegacyKeyword(e Expr) bool {
	name, ok := e.(*Name)
	return ok && (name.ID == "print" || name.ID == "exec")
}

func (p *parser) atSoftKeyword() bool {
	return p.atWord("_") || p.atWord("case") || p.atWord("match") || p.atWord("type")
}

func (p *parser) missingComma() {
	if p.atPair(token.Name, token.String) || p.atSoftKeyword() {
		return
	}
	first := p.disjunction()
	if first == nil {
		return
	}
	p.diagnosing = false
	second := p.conditional()
	p.diagnosing = true
	if second != nil && !isLegacyKeyword(first) && p.tokens[p.pos-1].Depth > 0 {
		p.failAt(join(first.Pos(), second.Pos()), "invalid syntax. Perhaps you forgot a comma?")
	}
}

func (p *parser) missingElse() {
	body := p.disjunction()
	if body == nil {
		return
	}
	if test := p.after(token.If, (*parser).disjunction); test != nil && !p.at(token.Else) && !p.at(token.Colon) {
		p.failAt(join(body.Pos(), test.Pos()), "expected 'else' after 'if' expression")
	}
}

func (p *parser) lambdaInField() {
	start := p.pos
	if !p.accept(token.Lambda) {
		return
	}
	p.descend()
	args := p.parameters(token.Colon)
	if p.depth--; args != nil && p.atPair(token.Colon, token.FStringMiddle) {
		p.pos++
		p.failAt(p.span(start), "f-string: lambda expressions are not allowed without parentheses")
	}
}

func (p *parser) legacyStatement() {
	if !p.at(token.Name) || p.atPair(token.Name, token.LParen) {
		return
	}
	name := p.name(Load).(*Name)
	if rest := p.nested((*parser).starExpressions); rest != nil && isLegacyKeyword(name) {
		p.failAt(join(name.Span, rest.Pos()), "Missing parentheses in call to '%s'. Did you mean %[1]s(...)?", name.ID)
	}
}

const maybeComparison = "invalid syntax. Maybe you meant '==' or ':=' instead of '='?"

// misplacedAssignment finds "=" and ":=" where a value is wanted.
func (p *parser) misplacedAssignment() {
	start := p.pos
	if target := p.expression(); target != nil && p.after(token.ColonEqual, (*parser).expression) != nil {
		p.failAt(target.Pos(), "cannot use assignment expressions with %s", describe(target))
	}
	p.reset(start)
	named := p.atPair(token.Name, token.Equal)
	if !named && p.atDisplayOrSingleton() {
		return
	}
	target := p.bitwiseOr()
	if target == nil {
		return
	}
	value := p.after(token.Equal, (*parser).bitwiseOr)
	switch {
	case value == nil || p.at(token.Equal) || p.at(token.ColonEqual):
	case named:
		p.failAt(join(target.Pos(), value.Pos()), maybeComparison)
	default:
		p.failAt(target.Pos(), "cannot assign to %s here. Maybe you meant '==' instead of '='?", describe(target))
	}
}

func (p *parser) atSingleton() bool { return p.at(token.True) || p.at(token.False) || p.at(token.None) }

// atDisplayOrSingleton looks for a list, tuple, generator, True, False or None.
func (p *parser) atDisplayOrSingleton() bool {
	if !p.at(token.LParen) && !p.at(token.LBracket) {
		return p.atSingleton()
	}
	start := p.pos
	defer p.reset(start)
	switch e := p.remember(displayRule, (*parser).atom).(type) {
	case *List, *Tuple, *GeneratorExp:
		return e.Pos() == p.span(start)
	}
	return false
}

func (p *parser) assignedUnpacking() {
	start := p.pos
	if p.after(p.kind(), (*parser).expression) == nil {
		return
	}
	if value := p.after(token.Equal, (*parser).expression); value != nil {
		what := "keyword"
		if p.tokens[start].Kind == token.Star {
			what = "iterable"
		}
		p.failAt(join(p.tokenSpan(start), value.Pos()), "cannot assign to %s argument unpacking", what)
	}
}

func (p *parser) badParenthesized() {
	p.lookAhead(func(p *parser) {
		p.pos++
		start := p.pos
		if e := p.unpacking(); e != nil && p.at(token.RParen) {
			p.failAt(e.Pos(), "cannot use starred expression here")
		}
		p.reset(start)
		if p.after(token.DoubleStar, (*parser).expression) != nil && p.at(token.RParen) {
			p.failAt(p.tokenSpan(start), "cannot use double starred expression here")
		}
	})
	p.badComprehension()
}

func (p *parser) badComprehension() {
	parenthesized := p.at(token.LParen)
	p.pos++
	start := p.pos
	if e := p.unpacking(); e != nil && p.comprehensions() != nil {
		p.failAt(e.Pos(), "iterable unpacking cannot be used in comprehension")
	}
	if p.reset(start); parenthesized {
		return
	}
	first := p.starNamedExpression()
	if first == nil || !p.at(token.Comma) {
		return
	}
	end := p.tokenSpan(p.pos)
	if items := p.commaList(first, (*parser).starNamedExpression); len(items) > 1 {
		end = items[len(items)-1].Pos()
	}
	if p.comprehensions() != nil {
		p.failAt(join(first.Pos(), end), "did you forget parentheses around the comprehension target?")
	}
}

func (p *parser) badBraces() {
	p.lookAhead(func(p *parser) {
		p.pos++
		stars := p.pos
		if p.after(token.DoubleStar, (*parser).bitwiseOr) != nil && p.comprehensions() != nil && p.at(token.RBrace) {
			p.failAt(p.tokenSpan(stars), "dict unpacking cannot be used in dict comprehension")
		}
	})
	p.badComprehension()
}

// badDictItems is the one check that CPython makes in the first pass too.
func (p *parser) badDictItems() {
	if p.memo == nil {
		p.memo = map[memoKey]parsed{}
	}
	p.pos++
	for first := true; first || p.accept(token.Comma); first = false {
		if p.after(token.DoubleStar, (*parser).bitwiseOr) != nil {
			continue
		}
		key := p.expression()
		if key == nil {
			return
		}
		colon := p.pos
		if !p.accept(token.Colon) {
			if at := key.Pos(); !first {
				p.failAt(Span{at.Line, at.EndCol - 1, at.EndLine, -1}, "':' expected after dictionary key")
			}
			return
		}
		if p.expression() != nil {
			continue
		}
		if p.after(token.Star, (*parser).bitwiseOr) != nil {
			p.failFrom(p.tokenSpan(colon+1), "cannot use a starred expression in a dictionary value")
		}
		if p.at(token.RBrace) || p.at(token.Comma) {
			p.failAt(p.tokenSpan(colon), "expression expected after dictionary key and ':'")
		}
		return
	}
}

func (p *parser) emptyField() {
	if p.at(token.Equal) || p.at(token.Exclamation) || p.atSpecOrEnd() {
		p.failAt(p.tokenSpan(p.pos), "f-string: valid expression required before '%s'", p.text(p.token()))
	}
}
