package syntax

import (
	"obtype/runtime/bytecode"
	"obtype/runtime/syntax/token"
)

func (p *parser) primary() Expr {
	if p.memo != nil {
		return p.remember(primaryRule, (*parser).atomWithTrailers)
	}
	return p.atomWithTrailers()
}

func (p *parser) atomWithTrailers() Expr {
	start := p.pos
	e := p.atom()
	for e != nil {
		end := p.pos
		switch p.kind() {
		case token.Dot:
			p.pos++
			if attr := p.identifier(); attr != "" {
				e = p.attributes.put(Attribute{p.span(start), e, attr, Load})
				continue
			}
		case token.LParen:
			if args, keywords, ok := p.callArguments(); ok {
				e = p.calls.put(Call{p.span(start), e, args, keywords})
				continue
			}
		case token.LBrace:
			p.diagnose((*parser).badComprehension)
		case token.LBracket:
			p.diagnose((*parser).badComprehension)
			if index := p.after(token.LBracket, (*parser).slices); index != nil && p.accept(token.RBracket) {
				e = &Subscript{p.span(start), e, index, Load}
				continue
			}
		default:
			return e
		}
		p.reset(end)
		break
	}
	return e
}

func (p *parser) slices() Expr {
	e := p.bareTuple((*parser).slice, Load)
	if starred, ok := e.(*Starred); ok {
		return &Tuple{starred.Span, []Expr{e}, Load}
	}
	return e
}

func (p *parser) slice() Expr {
	if p.at(token.Star) {
		return p.unpacking()
	}
	if p.atPair(token.Name, token.ColonEqual) {
		return p.namedExpression()
	}
	start := p.pos
	lower := p.expression()
	if !p.accept(token.Colon) {
		if p.memo != nil || p.at(token.ColonEqual) {
			p.reset(start)
			p.diagnose((*parser).misplacedAssignment)
			if p.memo != nil {
				return p.expressionNotWalrus()
			}
			return nil
		}
		return lower
	}
	upper := p.expression()
	var step Expr
	if p.accept(token.Colon) {
		step = p.expression()
	}
	return &Slice{p.span(start), lower, upper, step}
}

func (p *parser) name(ctx Context) Expr {
	span := p.tokenSpan(p.pos)
	return p.names.put(Name{span, p.identifier(), ctx})
}

// constant consumes the token that stands for value.
func (p *parser) constant(value bytecode.Const) *Constant {
	p.pos++
	return p.constants.put(Constant{Span: p.tokenSpan(p.pos - 1), Value: value})
}

func (p *parser) atom() Expr {
	switch p.kind() {
	case token.Name:
		return p.name(Load)
	case token.True, token.False:
		return p.constant(p.at(token.True))
	case token.None:
		return p.constant(nil)
	case token.Ellipsis:
		return p.constant(bytecode.Ellipsis{})
	case token.Number:
		return p.constant(p.number())
	case token.String, token.FStringStart:
		return p.strings()
	case token.LParen:
		return p.display((*parser).parenthesized, (*parser).badParenthesized)
	case token.LBracket:
		return p.display((*parser).list, (*parser).badComprehension)
	case token.LBrace:
		return p.display((*parser).braces, (*parser).badBraces)
	}
	return nil
}

// display parses something in brackets, and diagnoses it if that fails.
func (p *parser) display(parse rule, check func(*parser)) Expr {
	start := p.pos
	if e := parse(p); e != nil {
		return e
	}
	p.reset(start)
	p.diagnose(check)
	return nil
}

func (p *parser) atComprehension(element Expr) bool {
	_, starred := element.(*Starred)
	return element != nil && !starred && (p.at(token.For) || p.at(token.Async))
}

func (p *parser) parenthesized() Expr {
	start := p.pos
	p.pos++
	if p.at(token.Yield) {
		if e := p.yield(); p.accept(token.RParen) {
			return e
		}
		return nil
	}
	first := p.starNamedExpression()
	switch _, starred := first.(*Starred); {
	case first == nil || p.at(token.Comma):
		if elts := p.commaList(first, (*parser).starNamedExpression); p.accept(token.RParen) {
			return &Tuple{p.span(start), elts, Load}
		}
	case p.atComprehension(first):
		if clauses := p.comprehensions(); clauses != nil && p.accept(token.RParen) {
			return &GeneratorExp{p.span(start), first, clauses}
		}
	case !starred && p.accept(token.RParen):
		return first
	}
	return nil
}

func (p *parser) list() Expr {
	start := p.pos
	p.pos++
	first := p.starNamedExpression()
	if p.atComprehension(first) {
		if clauses := p.comprehensions(); clauses != nil && p.accept(token.RBracket) {
			return &ListComp{p.span(start), first, clauses}
		}
	} else if elts := p.commaList(first, (*parser).starNamedExpression); p.accept(token.RBracket) {
		return &List{p.span(start), elts, Load}
	}
	return nil
}

func (p *parser) braces() Expr {
	start := p.pos
	e := p.dictOrSet()
	if e == nil {
		p.reset(start)
		p.badDictItems()
	}
	return e
}

func (p *parser) dictOrSet() Expr {
	start := p.pos
	p.pos++
	if p.at(token.RBrace) || p.at(token.DoubleStar) {
		return p.dict(start, nil)
	}
	var first Expr
	if p.at(token.Star) || p.atPair(token.Name, token.ColonEqual) {
		first = p.starNamedExpression()
	} else if first = p.expression(); first != nil && p.at(token.Colon) {
		return p.dict(start, first)
	} else if p.memo != nil {
		p.reset(start + 1)
		first = p.namedExpression()
	}
	if p.atComprehension(first) {
		if clauses := p.comprehensions(); clauses != nil && p.accept(token.RBrace) {
			return &SetComp{p.span(start), first, clauses}
		}
	} else if elts := p.commaList(first, (*parser).starNamedExpression); elts != nil && p.accept(token.RBrace) {
		return &Set{p.span(start), elts}
	}
	return nil
}

// dict continues after the opening brace and, unless it is nil, the first key.
func (p *parser) dict(start int, key Expr) Expr {
	dict := &Dict{}
	for !p.accept(token.RBrace) {
		var value Expr
		if key == nil && p.at(token.DoubleStar) {
			value = p.after(token.DoubleStar, (*parser).bitwiseOr)
		} else {
			if key == nil {
				key = p.expression()
			}
			if key != nil {
				value = p.after(token.Colon, (*parser).expression)
			}
		}
		if value == nil {
			return nil
		}
		if dict.Keys == nil && key != nil && p.atComprehension(value) {
			if clauses := p.comprehensions(); clauses != nil && p.accept(token.RBrace) {
				return &DictComp{p.span(start), key, value, clauses}
			}
			return nil
		}
		dict.Keys, dict.Values, key = append(dict.Keys, key), append(dict.Values, value), nil
		if !p.accept(token.Comma) && !p.at(token.RBrace) {
			return nil
		}
	}
	dict.Span = p.span(start)
	return dict
}

// comprehensions parses as many "for" clauses as there are.
func (p *parser) comprehensions() (clauses []*Comprehension) {
	for {
		start := p.pos
		clause := &Comprehension{IsAsync: p.accept(token.Async)}
		if clause.Target = p.after(token.For, (*parser).targets); clause.Target == nil || !p.at(token.In) {
			p.reset(start)
			p.diagnose((*parser).badForTarget)
			return clauses
		}
		if clause.Iter = p.after(token.In, (*parser).disjunction); clause.Iter == nil {
			p.reset(start)
			return clauses
		}
		for test := p.after(token.If, (*parser).disjunction); test != nil; test = p.after(token.If, (*parser).disjunction) {
			clause.Ifs = append(clause.Ifs, test)
		}
		if clause.IsAsync {
			p.since(6, "Async comprehensions are")
		}
		clauses = append(clauses, clause)
	}
}
