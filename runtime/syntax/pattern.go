package syntax

import "obtype/runtime/syntax/token"

func (p *parser) match() Stmt {
	start, s := p.pos, &Match{}
	p.pos++
	s.Subject = p.bareTuple((*parser).starNamedExpression, Load)
	if _, starred := s.Subject.(*Starred); s.Subject == nil || starred {
		return nil
	}
	if !p.colon() || !p.at(token.Newline) || !p.indent("'match' statement", start) {
		return nil
	}
	for p.atWord("case") {
		matchCase := p.matchCase()
		if matchCase == nil {
			return nil
		}
		s.Cases = append(s.Cases, matchCase)
	}
	if s.Cases == nil || !p.accept(token.Dedent) {
		return nil
	}
	p.since(10, "Pattern matching is")
	s.Span = p.blockSpan(start)
	return s
}

func (p *parser) matchCase() *MatchCase {
	start, c := p.pos, &MatchCase{}
	p.pos++
	items, sequence := p.patternList()
	if items == nil {
		return nil
	}
	if c.Pattern = items[0]; sequence {
		c.Pattern = &MatchSequence{p.span(start + 1), items}
	} else if _, starred := c.Pattern.(*MatchStar); starred {
		return nil
	}
	if c.Guard = p.after(token.If, (*parser).namedExpression); !p.colon() {
		return nil
	}
	if c.Body = p.block("'case' statement", start); c.Body == nil {
		return nil
	}
	return c
}

// patternList parses the items of a sequence, and reports whether it met a comma.
func (p *parser) patternList() (items []Pattern, comma bool) {
	for item := p.sequenceItem(); item != nil; item = p.sequenceItem() {
		if items = append(items, item); !p.accept(token.Comma) {
			break
		}
		comma = true
	}
	return items, comma
}

func (p *parser) sequenceItem() Pattern {
	if !p.at(token.Star) {
		return p.pattern()
	}
	start := p.pos
	if p.pos++; p.atWord("_") {
		p.pos++
		return &MatchStar{p.span(start), ""}
	}
	if name := p.capture(); name != "" {
		return &MatchStar{p.span(start), name}
	}
	p.reset(start)
	return nil
}

// capture consumes a name that a pattern binds, or returns "".
func (p *parser) capture() string {
	if p.atWord("_") || p.atPair(token.Name, token.Dot) || p.atPair(token.Name, token.LParen) || p.atPair(token.Name, token.Equal) {
		return ""
	}
	return p.identifier()
}

func (p *parser) pattern() Pattern {
	start := p.pos
	pattern := p.alternatives()
	end := p.pos
	if pattern == nil || !p.accept(token.As) {
		return pattern
	}
	if name := p.capture(); name != "" {
		return &MatchAs{p.span(start), pattern, name}
	}
	p.diagnose((*parser).badCapture)
	p.reset(end)
	return pattern
}

func (p *parser) alternatives() Pattern {
	start := p.pos
	var patterns []Pattern
	for end := start; ; {
		pattern := p.closedPattern()
		if pattern == nil {
			p.reset(end)
			break
		}
		patterns = append(patterns, pattern)
		if end = p.pos; !p.accept(token.Bar) {
			break
		}
	}
	switch len(patterns) {
	case 0:
		return nil
	case 1:
		return patterns[0]
	}
	return &MatchOr{p.span(start), patterns}
}

// closedPattern may fail with the cursor anywhere.
func (p *parser) closedPattern() Pattern {
	start := p.pos
	switch p.kind() {
	case token.None, token.True, token.False:
		constant := p.atom().(*Constant)
		return &MatchSingleton{constant.Span, constant.Value}
	case token.Name:
		return p.namedPattern()
	case token.LBrace:
		return p.mappingPattern()
	case token.LBracket:
		p.pos++
		if items, _ := p.patternList(); p.accept(token.RBracket) {
			return &MatchSequence{p.span(start), items}
		}
	case token.LParen:
		p.pos++
		items, comma := p.patternList()
		if items == nil || comma {
			if p.accept(token.RParen) {
				return &MatchSequence{p.span(start), items}
			}
		} else if _, starred := items[0].(*MatchStar); !starred && p.accept(token.RParen) {
			return items[0]
		}
	default:
		if value := p.literal(); value != nil {
			return &MatchValue{p.span(start), value}
		}
	}
	return nil
}

func (p *parser) literal() Expr {
	switch p.kind() {
	case token.String, token.FStringStart, token.None, token.True, token.False:
		return p.atom()
	}
	start := p.pos
	negative := p.accept(token.Minus)
	if !p.at(token.Number) {
		return p.retreat(start)
	}
	number := p.constant(p.number())
	var left Expr = number
	if negative {
		left = &UnaryOp{p.span(start), USub, number}
	}
	if !p.at(token.Plus) && !p.at(token.Minus) {
		return left
	}
	if _, imaginary := number.Value.(complex128); imaginary {
		p.failAt(number.Span, "real number required in complex literal")
	}
	op := infix[p.kind()].operator
	if p.pos++; !p.at(token.Number) {
		return p.retreat(start)
	}
	right := p.constant(p.number())
	if _, imaginary := right.Value.(complex128); !imaginary {
		p.failAt(right.Span, "imaginary number required in complex literal")
	}
	return &BinOp{p.span(start), left, op, right}
}

// dotted parses a name and its attributes.
func (p *parser) dotted() Expr {
	start := p.pos
	e := p.name(Load)
	for p.atPair(token.Dot, token.Name) {
		p.pos++
		attr := p.identifier()
		e = &Attribute{p.span(start), e, attr, Load}
	}
	return e
}

func (p *parser) namedPattern() Pattern {
	start := p.pos
	if p.atWord("_") {
		p.pos++
		return &MatchAs{Span: p.span(start)}
	}
	if name := p.capture(); name != "" {
		return &MatchAs{Span: p.span(start), Name: name}
	}
	value := p.dotted()
	switch {
	case p.accept(token.LParen):
		return p.classPattern(start, value)
	case p.at(token.Dot) || p.at(token.Equal):
		return nil
	}
	return &MatchValue{p.span(start), value}
}

func (p *parser) classPattern(start int, class Expr) Pattern {
	c := &MatchClass{Cls: class}
	for !p.accept(token.RParen) {
		keyword := p.atPair(token.Name, token.Equal)
		if keyword {
			c.KwdAttrs = append(c.KwdAttrs, p.identifier())
			p.pos++
		} else if c.KwdAttrs != nil {
			p.diagnose((*parser).latePositionalPatterns)
			return nil
		}
		switch pattern := p.pattern(); {
		case pattern == nil, !p.accept(token.Comma) && !p.at(token.RParen):
			return nil
		case keyword:
			c.KwdPatterns = append(c.KwdPatterns, pattern)
		default:
			c.Patterns = append(c.Patterns, pattern)
		}
	}
	c.Span = p.span(start)
	return c
}

func (p *parser) mappingPattern() Pattern {
	start, m := p.pos, &MatchMapping{}
	for p.pos++; !p.accept(token.RBrace); {
		if m.Rest != "" {
			return nil
		}
		if p.accept(token.DoubleStar) {
			if m.Rest = p.capture(); m.Rest == "" {
				return nil
			}
		} else if !p.mappingItem(m) {
			return nil
		}
		if !p.accept(token.Comma) && !p.at(token.RBrace) {
			return nil
		}
	}
	m.Span = p.span(start)
	return m
}

func (p *parser) mappingItem(m *MatchMapping) bool {
	var key Expr
	if p.atPair(token.Name, token.Dot) {
		key = p.dotted()
	} else {
		key = p.literal()
	}
	if key == nil || !p.accept(token.Colon) {
		return false
	}
	pattern := p.pattern()
	m.Keys, m.Patterns = append(m.Keys, key), append(m.Patterns, pattern)
	return pattern != nil
}
