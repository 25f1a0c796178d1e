package syntax

import (
	"slices"

	"obtype/runtime/syntax/token"
)

// generatorArgument parses "(x for ...)" after a callee, in the second pass.
func (p *parser) generatorArgument() Expr {
	start := p.pos
	p.pos++
	if element := p.unnamedArgument(); element != nil {
		if clauses := p.comprehensions(); clauses != nil && p.accept(token.RParen) {
			return &GeneratorExp{p.span(start), element, clauses}
		}
	}
	p.reset(start)
	p.diagnose((*parser).badComprehension)
	return nil
}

func (p *parser) badKeyword() {
	start := p.pos
	if p.atSingleton() && p.atPair(p.kind(), token.Equal) {
		p.failAt(join(p.tokenSpan(start), p.tokenSpan(start+1)), "cannot assign to %s", p.text(p.token()))
	}
	if p.atPair(token.Name, token.Equal) {
		if p.pos += 2; p.expression() != nil && p.comprehensions() != nil {
			p.failAt(join(p.tokenSpan(start), p.tokenSpan(start+1)), maybeComparison)
		}
	} else if p.at(token.DoubleStar) {
		p.assignedUnpacking()
	} else if e := p.expression(); e != nil && p.at(token.Equal) {
		p.failAt(join(e.Pos(), p.tokenSpan(p.pos)), `expression cannot contain assignment, perhaps you meant "=="?`)
	}
}

// refuseBareGenerator fails if "for" clauses follow element, and a comma if one is wanted.
func (p *parser) refuseBareGenerator(element Expr, comma bool) {
	if element == nil {
		return
	}
	clauses := p.comprehensions()
	if clauses == nil || comma && !p.accept(token.Comma) {
		return
	}
	if comma {
		p.arguments()
	}
	last := clauses[len(clauses)-1]
	end := last.Iter
	if last.Ifs != nil {
		end = last.Ifs[len(last.Ifs)-1]
	}
	p.failAt(join(element.Pos(), end.Pos()), "Generator expression must be parenthesized")
}

func (p *parser) badArguments() {
	start := p.pos
	args, keywords := p.arguments()
	end := p.pos
	more := end > start && p.accept(token.Comma)
	next := p.pos
	if more && keywords != nil && p.unpacking() != nil && !p.at(token.Equal) {
		for p.accept(token.Comma) && p.unpacking() != nil {
		}
		p.failFrom(p.tokenSpan(end), "iterable argument unpacking follows keyword argument unpacking")
	}
	p.reset(start)
	p.refuseBareGenerator(p.expression(), true)
	if p.reset(next); (more || end == start) && p.atPair(token.Name, token.Equal) {
		if p.pos += 2; p.at(token.Comma) || p.at(token.RParen) {
			p.failAt(p.span(next), "expected argument value expression")
		}
	}
	if p.reset(end); len(args) > 1 {
		p.refuseBareGenerator(args[len(args)-1], false)
	}
	if !more {
		return
	}
	p.reset(next)
	p.refuseBareGenerator(p.expression(), false)
	p.reset(next)
	if p.arguments(); p.pos == next {
		return
	}
	if slices.ContainsFunc(keywords, func(k *Keyword) bool { return k.Arg == "" }) {
		p.failAtLast(SyntaxError, "positional argument follows keyword argument unpacking")
	}
	p.failAtLast(SyntaxError, "positional argument follows keyword argument")
}

// skipParameters passes good parameters, and counts them.
func (p *parser) skipParameters(closer token.Kind) (n int) {
	for arg, _ := p.parameter(closer); arg != nil; arg, _ = p.parameter(closer) {
		n++
	}
	return n
}

// skipStar passes "*," or "*args,".
func (p *parser) skipStar(closer token.Kind) bool {
	return p.accept(token.Star) && (p.accept(token.Comma) || p.endParameter(p.declaration(closer, (*parser).expression), closer))
}

func (p *parser) badParameterOrder(closer token.Kind) {
	start := p.pos
	if p.atPair(token.Slash, token.Comma) {
		p.failAt(p.tokenSpan(start), "at least one argument must precede /")
	}
	var defaults, slash bool
	for {
		arg, value := p.parameter(closer)
		if arg != nil && value == nil && defaults {
			p.failAt(arg.Span, "parameter without a default follows parameter with a default")
		}
		if defaults = defaults || value != nil; arg != nil {
			continue
		}
		if p.pos == start || !p.at(token.Slash) {
			break
		}
		if slash {
			p.failAt(p.tokenSpan(p.pos), "/ may appear only once")
		}
		if p.pos++; p.at(token.Star) {
			p.failAt(p.tokenSpan(p.pos), "expected comma between / and *")
		}
		if slash = true; !p.accept(token.Comma) {
			return
		}
	}
	if !defaults && !slash && p.at(token.LParen) {
		p.parenthesizedParameters(closer)
	} else if p.skipStar(closer) {
		if p.skipParameters(closer); p.at(token.Slash) {
			p.failAt(p.tokenSpan(p.pos), "/ must be ahead of *")
		}
	}
}

func (p *parser) parenthesizedParameters(closer token.Kind) {
	start := p.pos
	for p.pos++; p.declaration(closer, (*parser).expression) != nil && p.accept(token.Comma); {
	}
	if p.pos == start+1 || !p.at(token.RParen) {
		return
	}
	what := "Function"
	if closer == token.Colon {
		what = "Lambda expression"
	}
	p.failAt(join(p.tokenSpan(start), p.tokenSpan(p.pos)), "%s parameters cannot be parenthesized", what)
}

func (p *parser) missingDefault() {
	if p.atPair(token.Equal, token.RParen) || p.atPair(token.Equal, token.Comma) {
		p.failAt(p.tokenSpan(p.pos), "expected default value expression")
	}
}

func (p *parser) badStarParameter(closer token.Kind) {
	start := p.pos
	if p.pos++; p.at(closer) || p.atPair(token.Comma, closer) || p.atPair(token.Comma, token.DoubleStar) {
		if closer == token.Colon {
			p.failAtLast(SyntaxError, "named arguments must follow bare *")
		}
		p.failAt(p.tokenSpan(start), "named arguments must follow bare *")
	}
	if p.atPair(token.Comma, token.TypeComment) {
		p.failAtLast(SyntaxError, "bare * has associated type comment")
	}
	if p.declaration(closer, (*parser).expression) != nil && p.at(token.Equal) {
		p.failAt(p.tokenSpan(p.pos), "var-positional argument cannot have default value")
	}
	if p.reset(start); p.skipStar(closer) {
		p.skipParameters(closer)
		if second := p.pos; p.skipStar(closer) {
			p.failAt(p.tokenSpan(second), "* argument may appear only once")
		}
	}
}

func (p *parser) badKeywordsParameter(closer token.Kind) {
	if p.pos++; p.declaration(closer, (*parser).expression) == nil {
		return
	}
	if p.at(token.Equal) {
		p.failAt(p.tokenSpan(p.pos), "var-keyword argument cannot have default value")
	}
	if !p.accept(token.Comma) {
		return
	}
	start := p.pos
	if p.declaration(closer, (*parser).expression) != nil || p.accept(token.Star) || p.accept(token.DoubleStar) || p.accept(token.Slash) {
		p.failAt(p.span(start), "arguments cannot follow var-keyword argument")
	}
}
