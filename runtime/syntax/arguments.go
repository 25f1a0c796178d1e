package syntax

import "obtype/runtime/syntax/token"

// callArguments parses the parentheses of a call, where a lone generator needs no others.
func (p *parser) callArguments() (args []Expr, keywords []*Keyword, ok bool) {
	start := p.pos
	if p.memo != nil {
		// The diagnoses for a generator come before those for arguments.
		if generator := p.generatorArgument(); generator != nil {
			return []Expr{generator}, nil, true
		}
		return p.classArguments()
	}
	p.pos++
	args, keywords = p.arguments()
	if len(args) == 1 && keywords == nil && p.atComprehension(args[0]) {
		clauses := p.comprehensions()
		ok = clauses != nil && p.accept(token.RParen)
		args[0] = &GeneratorExp{p.span(start), args[0], clauses}
		return args, nil, ok
	}
	return args, keywords, p.closeArguments(args, keywords)
}

// classArguments parses arguments in their parentheses.
func (p *parser) classArguments() (args []Expr, keywords []*Keyword, ok bool) {
	p.pos++
	start := p.pos
	args, keywords = p.arguments()
	if ok = p.closeArguments(args, keywords); !ok {
		p.reset(start)
		p.diagnose((*parser).badArguments)
	}
	return args, keywords, ok
}

func (p *parser) closeArguments(args []Expr, keywords []*Keyword) bool {
	if args != nil || keywords != nil {
		p.accept(token.Comma)
	}
	return p.accept(token.RParen)
}

// arguments parses as many arguments as stand in a legal order, without a trailing comma.
func (p *parser) arguments() (args []Expr, keywords []*Keyword) {
	from, end := p.exprs.mark(), p.pos
	for unpackedKeywords := false; ; {
		if arg := p.positional(keywords != nil, unpackedKeywords); arg != nil {
			p.exprs.push(arg)
		} else if keyword := p.keyword(); keyword != nil {
			keywords = append(keywords, keyword)
			unpackedKeywords = unpackedKeywords || keyword.Arg == ""
		} else {
			p.reset(end)
			break
		}
		if end = p.pos; !p.accept(token.Comma) {
			break
		}
	}
	return p.exprs.take(from), keywords
}

func (p *parser) positional(afterKeyword, afterUnpackedKeywords bool) Expr {
	switch {
	case p.at(token.Star) && !afterUnpackedKeywords:
		return p.unpacking()
	case afterKeyword || p.atPair(token.Name, token.Equal):
		return nil
	}
	start := p.pos
	arg := p.unnamedArgument()
	if p.at(token.Equal) {
		return p.retreat(start)
	}
	return arg
}

func (p *parser) unnamedArgument() Expr {
	if e := p.walrus(); e != nil {
		return e
	}
	return p.expressionNotWalrus()
}

func (p *parser) keyword() *Keyword {
	p.diagnose((*parser).badKeyword)
	start := p.pos
	name, sign := p.identifier(), token.Equal
	if name == "" {
		sign = token.DoubleStar
	}
	if value := p.after(sign, (*parser).expression); value != nil {
		return &Keyword{p.span(start), name, value}
	}
	p.reset(start)
	return nil
}
