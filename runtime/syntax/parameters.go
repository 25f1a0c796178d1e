package syntax

import "obtype/runtime/syntax/token"

// parameters parses those of a def, up to RParen, or of a lambda, up to Colon.
// It leaves the closing token, and returns nil unless it gets that far.
func (p *parser) parameters(closer token.Kind) *Arguments {
	start, args := p.pos, &Arguments{}
	p.diagnose(func(p *parser) { p.badParameterOrder(closer) })
	if p.positionalParameters(args, closer) && p.starParameters(args, closer) && p.at(closer) {
		return args
	}
	p.reset(start)
	return nil
}

func (p *parser) positionalParameters(args *Arguments, closer token.Kind) bool {
	for {
		if args.Args != nil && args.PosOnlyArgs == nil && p.accept(token.Slash) {
			if !p.accept(token.Comma) && !p.at(closer) {
				return false
			}
			p.since(8, "Positional-only parameters are")
			args.PosOnlyArgs, args.Args = args.Args, nil
		}
		arg, value := p.parameter(closer)
		switch {
		case arg == nil:
			return true
		case value != nil:
			args.Defaults = append(args.Defaults, value)
		case args.Defaults != nil:
			if p.tokens[p.pos-1].Kind == token.Comma {
				p.pos-- // the fault was plain at the comma
			}
			return false
		}
		args.Args = append(args.Args, arg)
	}
}

func (p *parser) starParameters(args *Arguments, closer token.Kind) bool {
	if p.at(token.Star) {
		p.diagnose(func(p *parser) { p.badStarParameter(closer) })
		if p.pos++; !p.accept(token.Comma) {
			if args.VarArg = p.declaration(closer, (*parser).starExpression); !p.endParameter(args.VarArg, closer) {
				return false
			}
		}
		for arg, value := p.parameter(closer); arg != nil; arg, value = p.parameter(closer) {
			args.KwOnlyArgs, args.KwDefaults = append(args.KwOnlyArgs, arg), append(args.KwDefaults, value)
		}
		if args.VarArg == nil && args.KwOnlyArgs == nil {
			return false
		}
	}
	if !p.at(token.DoubleStar) {
		return true
	}
	p.diagnose(func(p *parser) { p.badKeywordsParameter(closer) })
	p.pos++
	args.KwArg = p.declaration(closer, (*parser).expression)
	return p.endParameter(args.KwArg, closer)
}

// parameter parses a name with any annotation, default and comma.
func (p *parser) parameter(closer token.Kind) (arg *Arg, value Expr) {
	start := p.pos
	if arg = p.declaration(closer, (*parser).expression); arg == nil {
		return nil, nil
	}
	if value = p.after(token.Equal, (*parser).expression); value == nil {
		p.diagnose((*parser).missingDefault)
	}
	if !p.endParameter(arg, closer) {
		p.reset(start)
		return nil, nil
	}
	return arg, value
}

func (p *parser) declaration(closer token.Kind, annotation rule) *Arg {
	start := p.pos
	arg := Arg{Arg: p.identifier()}
	if arg.Arg == "" {
		return nil
	}
	if closer == token.RParen {
		arg.Annotation = p.after(token.Colon, annotation)
	}
	arg.Span = p.span(start)
	return p.args.put(arg)
}

func (p *parser) endParameter(arg *Arg, closer token.Kind) bool {
	if arg == nil {
		return false
	}
	comma := p.accept(token.Comma)
	if closer == token.RParen {
		arg.TypeComment = p.typeComment()
	}
	return comma || p.at(closer)
}

func (p *parser) typeComment() string {
	if !p.accept(token.TypeComment) {
		return ""
	}
	return p.text(&p.tokens[p.pos-1])
}

// typeParameters parses "[T, *Ts, **P]", if that comes next.
func (p *parser) typeParameters() (params []TypeParam) {
	start := p.pos
	if !p.accept(token.LBracket) {
		return nil
	}
	for param := p.typeParameter(); param != nil; param = p.typeParameter() {
		if params = append(params, param); !p.accept(token.Comma) {
			break
		}
	}
	if params == nil || !p.at(token.RBracket) {
		p.reset(start)
		return nil
	}
	p.since(12, "Type parameter lists are")
	p.pos++
	return params
}

func (p *parser) typeParameter() TypeParam {
	start, kind := p.pos, p.kind()
	if !p.accept(token.Star) {
		p.accept(token.DoubleStar)
	}
	name := p.identifier()
	if name == "" {
		p.reset(start)
		return nil
	}
	colon := p.pos
	bound := p.after(token.Colon, (*parser).expression)
	var param TypeParam = &TypeVarTuple{p.span(start), name}
	what := "TypeVarTuple"
	switch kind {
	case token.Name:
		return &TypeVar{p.span(start), name, bound}
	case token.DoubleStar:
		param, what = &ParamSpec{p.span(start), name}, "ParamSpec"
	}
	if _, several := bound.(*Tuple); several {
		p.failFrom(p.tokenSpan(colon), "cannot use constraints with %s", what)
	} else if bound != nil {
		p.failFrom(p.tokenSpan(colon), "cannot use bound with %s", what)
	}
	return param
}
